//! Descriptions, and tables that are built at run time.

use std::error::Error;
use std::ops::Range;

use blockshapes::{
    Aabb, BlockSpec, BuildError, Shape, ShapeError, StateError, StateErrorKind, Table, TableBuilder,
};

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

#[test]
fn what_is_wrong_with_a_description() {
    use StateErrorKind::*;
    for (text, kind) in [
        ("air[", Malformed),
        ("granite", UnknownBlock),
        ("cut_marble[hue=red]", UnknownProperty),
        ("cut_marble[age=9]", UnknownValue),
        ("cut_marble[age=1,age=1]", RepeatedProperty),
    ] {
        let error: StateError = COLLISION.state(text).unwrap_err();
        assert_eq!(error.kind(), kind);
    }
    assert_eq!(
        COLLISION.with(999, "age", "1").unwrap_err().kind(),
        UnknownState
    );
    let error = COLLISION.state("granite").unwrap_err();
    let boxed: Box<dyn Error + Send + Sync> = error.into();
    assert!(error.part() == "granite" && boxed.to_string().contains("granite"));
}

#[test]
fn blocks_from_mods() -> Result<(), Box<dyn Error + Send + Sync>> {
    let mut builder = TableBuilder::from_table(&COLLISION);
    let reed: BlockSpec = BlockSpec::new("marsh:reed")
        .property("dry", [true, false])
        .property(String::from("age"), 1..=2)
        .default_value("dry", false)
        .jitter(0.25, 0.0);
    let states: Range<u32> = builder.add_block(&reed.clone(), |values: &[&str]| {
        Shape::from_boxes([Aabb::pixels(
            6.0,
            0.0,
            6.0,
            10.0,
            12.0 * values[1].parse::<f64>().unwrap(),
            10.0,
        )])
    })?;
    assert_eq!(states, 109..113);

    let mut refusal =
        |spec: BlockSpec| builder.add_block(&spec, |_| Ok(Shape::cube())).unwrap_err();
    let plain = || BlockSpec::new("a");
    assert_eq!(refusal(reed), BuildError::Duplicate("marsh:reed".into()));
    assert_eq!(
        refusal(BlockSpec::new("a b")),
        BuildError::InvalidWord("a b".into())
    );
    assert_eq!(
        refusal(plain().property("p", 0..0)),
        BuildError::NoValues("p".into())
    );
    assert_eq!(
        refusal(plain().default_value("p", 1)),
        BuildError::UnknownDefault("p=1".into())
    );
    assert_eq!(refusal(plain().jitter(2.0, 0.0)), BuildError::InvalidJitter);
    let huge = plain().property("p", 0..2000).property("q", 0..2000);
    assert_eq!(refusal(huge), BuildError::TooManyStates);
    let failed = builder
        .add_block(&plain(), |_| Shape::cube().rotate_y(1))
        .unwrap_err();
    assert_ne!(failed, BuildError::TooManyShapes);
    assert!(
        matches!(failed, BuildError::ShapeFailed { state, error: ShapeError::NotAQuarterTurn, .. } if state == "a")
    );

    let table: Table = builder.leak();
    assert_eq!(table.state("marsh:reed")?, 111);
    assert_eq!(table.reach().max[1], 1.5);
    assert_eq!(table.at(111, [0, 0, 0]).origin(), [-0.25, 0.0, -0.25]);
    assert!(TableBuilder::new().leak().is_empty() && TableBuilder::default().leak().is_empty());
    Ok(())
}
