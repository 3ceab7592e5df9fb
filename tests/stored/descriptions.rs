//! The first version of descriptions.

blockshapes::shapes! {
    mod blocks {
        enum Cut { InnerLeft, Level2, TNT }
        block Air = empty;
        block CutMarble { type: Cut, toward: Direction, wet: bool = false, age: 0..=2 } = cube;
    }
}
use blocks::COLLISION;

#[test]
fn saved_descriptions() {
    for (state, text) in [
        (0, "air"),
        (1, "cut_marble[type=inner_left,toward=down,wet=true,age=0]"),
        (48, "cut_marble[type=level2,toward=up,wet=false,age=2]"),
        (104, "cut_marble[type=tnt,toward=east,wet=true,age=1]"),
    ] {
        assert_eq!(COLLISION.state(text), Ok(state));
        assert_eq!(COLLISION.describe(state).unwrap().to_string(), text);
    }
    assert_eq!(
        COLLISION.state("minecraft:cut_marble[ age=1, type=tnt ]"),
        Ok(77)
    );
    assert_eq!(COLLISION.state("cut_marble[#1]"), Ok(2));
    assert_eq!(COLLISION.default_state("cut_marble"), Some(4));
    assert_eq!(COLLISION.with(4, "age", "2"), Ok(6));
    let value: Option<&'static str> = COLLISION.property(48, "toward");
    assert_eq!(value, Some("up"));
    let pairs: Vec<(&'static str, &'static str)> = COLLISION.properties(48).collect();
    assert_eq!(pairs[0], ("type", "level2"));
}
