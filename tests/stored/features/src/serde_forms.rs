//! The first version of the serde forms.

use blockshapes::{Aabb, Axis, Direction, Shape};
use serde_json::{from_str, to_string};

blockshapes::shapes! {
    mod furniture {
        #![derive(serde::Serialize, serde::Deserialize)]
        #![all_blocks = Block]
        #[serde(rename_all = "snake_case")]
        enum Wood { #[serde(alias = "fir")] DarkOak }
        block Air = empty;
        #[serde(default)]
        block Chair { wood: Wood = DarkOak, #[serde(rename = "to")] toward: Direction = Up, legs: 3..=4 = 4 } = cube;
    }
}

#[test]
fn the_librarys_forms() {
    let slab = Aabb::new([0.0; 3], [1.0, 0.5, 1.0]);
    let value = (
        slab,
        Axis::ALL,
        Direction::ALL,
        Shape::from_boxes([slab]).unwrap(),
        Shape::default(),
    );
    let text = concat!(
        r#"[{"min":[0.0,0.0,0.0],"max":[1.0,0.5,1.0]},["x","y","z"],"#,
        r#"["down","up","north","south","west","east"],"#,
        r#"[{"min":[0.0,0.0,0.0],"max":[1.0,0.5,1.0]}],[]]"#,
    );
    assert_eq!(to_string(&value).unwrap(), text);
    assert_eq!(value, from_str(text).unwrap());
}

#[test]
fn the_forms_of_generated_types() {
    use furniture::{Air, Block, Chair};
    let blocks: [Block; 2] = [Air.into(), Chair::default().into()];
    let text = r#"[{"Air":null},{"Chair":{"wood":"dark_oak","to":"up","legs":4}}]"#;
    assert_eq!(to_string(&blocks).unwrap(), text);
    assert_eq!(from_str::<[Block; 2]>(text).unwrap(), blocks);
    assert_eq!(
        from_str::<Chair>(r#"{"wood":"fir"}"#).unwrap(),
        Chair::default()
    );
}
