//! The stored forms. Every later release must read these texts, so they are never edited.

mod common;

use blockshapes::{Aabb, Axis, Direction, Shape, ShapeError};
use common::scratch::{Scratch, package};
use serde_core::Deserialize;
use serde_core::de::value::SeqDeserializer;
use serde_json::{from_str, to_string};

#[test]
fn version_1_is_written_and_read() {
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
fn every_shape_comes_back_equal() {
    for shape in blockshapes_minecraft::v26_1::COLLISION.shapes() {
        for shape in [shape, &shape.translate([0.1, 1.0 / 3.0, -60.7]).unwrap()] {
            assert_eq!(
                &from_str::<Shape>(&to_string(shape).unwrap()).unwrap(),
                shape
            );
        }
    }
}

#[test]
fn a_shape_is_reduced_and_checked_when_read() {
    let halves = r#"[{"min":[0,0,0],"max":[1,0.75,1]},{"min":[0,0.5,0],"max":[1,1,1]}]"#;
    assert!(from_str::<Shape>(halves).unwrap().is_cube());
    for max in [[1.0, -1.0, 1.0], [1.0, 0.0, 1.0], [99.0, 1.0, 1.0]] {
        let boxes = [Aabb::CELL, Aabb::new([0.0; 3], max)];
        let message = from_str::<Shape>(&to_string(&boxes).unwrap())
            .unwrap_err()
            .to_string();
        assert!(
            message.starts_with(&Shape::from_boxes(boxes).unwrap_err().to_string()),
            "{message}"
        );
    }
}

/// In a crate of its own, so that the other tests need not build serde's derives.
#[test]
fn generated_types_take_serdes_derives_and_attributes() {
    let package = package("derived", "2024", "blockshapes", ", features = [\"serde\"]");
    let dependencies = "serde = { version = \"1\", features = [\"derive\"] }\nserde_json = \"1\"";
    Scratch::with_manifest("derived", &format!("[workspace]\n{package}{dependencies}"))
        .write("src/main.rs", include_str!("fixtures/derived.rs"))
        .succeed("run --quiet");
}

#[test]
fn a_shape_of_endless_boxes_is_refused() {
    let cell = serde_json::to_value(Aabb::CELL).unwrap();
    let endless = SeqDeserializer::<_, serde_json::Error>::new(std::iter::repeat(cell));
    let error = Shape::deserialize(endless).unwrap_err();
    assert_eq!(error.to_string(), ShapeError::TooManyBoxes.to_string());
    assert!(from_str::<Shape>(r#"[{"min":[0,0,0],"max":[1,1,1]},{"min":[0,0,0]}]"#).is_err());
}

#[test]
fn a_box_that_json_cannot_hold_is_not_written() {
    for side in [f64::INFINITY, f64::NEG_INFINITY, f64::NAN] {
        for aabb in [
            Aabb::new([0.0, side, 0.0], [1.0; 3]),
            Aabb::new([0.0; 3], [1.0, 1.0, side]),
        ] {
            assert!(
                to_string(&aabb)
                    .unwrap_err()
                    .to_string()
                    .contains("not finite")
            );
        }
    }
}

#[test]
fn planes_beside_a_hundredth_of_a_pixel_come_back_equal() {
    const TICK: f64 = 1.0 / 14_400_000.0;
    let random = &mut fastrand::Rng::with_seed(1);
    for _ in 0..5_000 {
        // Each term is too far from a hundredth of a pixel to be snapped, and their sum may be a tick from one.
        let [top, offset] = [random.i32(1..1600), random.i32(-100_000..100_000)]
            .map(|hundredths| f64::from(hundredths) / 1600.0);
        let (top, offset) = (
            top + 40.0 * TICK,
            offset - f64::from(random.i32(37..=43)) * TICK,
        );
        let shape = Shape::from_boxes([Aabb::new([0.0; 3], [top; 3])])
            .unwrap()
            .translate([offset; 3])
            .unwrap();
        assert_eq!(
            from_str::<Shape>(&to_string(&shape).unwrap()).unwrap(),
            shape
        );
    }
    // Noise in a text that is already written is still snapped.
    let noisy = from_str::<Shape>(r#"[{"min":[0,0,0],"max":[1,0.5000000694444444,1]}]"#).unwrap();
    assert_eq!(noisy.volume(), 0.5);
}
