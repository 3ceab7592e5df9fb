//! Random expressions, compiled by the macro and evaluated by the run-time builder.

use crate::common::scratch::Scratch;
use blockshapes::{Aabb, Shape};
use fastrand::Rng;

/// An expression, and the shape that it should come to.
fn expression(random: &mut Rng, depth: u32) -> (String, Shape) {
    if depth == 0 {
        let step = [1.0, 0.5, 0.37, 1.0 / 3.0][random.usize(..4)];
        let [x, y, z] = [0; 3].map(|_| f64::from(random.u8(..10)) * step);
        let [x1, y1, z1] = [x, y, z].map(|low| low + f64::from(random.u8(1..12)) * step);
        return (
            format!("box({x}, {y}, {z}, {x1}, {y1}, {z1})"),
            Shape::from_boxes([Aabb::pixels(x, y, z, x1, y1, z1)]).unwrap(),
        );
    }
    let (mut text, mut shape) = expression(random, depth - 1);
    let (operator, table) = [
        ("|", 0b1110),
        ("|", 0b1110),
        ("^", 0b0110),
        ("-", 0b0010),
        ("&", 0b1000),
    ][random.usize(..5)];
    for _ in 0..random.u8(1..4) {
        let (operand, other) = expression(random, depth - 1);
        text = format!("{text} {operator} {operand}");
        shape = shape
            .combine(&other, |a, b| {
                table >> (u8::from(a) + 2 * u8::from(b)) & 1 == 1
            })
            .unwrap();
    }
    let (method, moved) = match random.u8(..5) {
        0 => (".rotate_x(90)", shape.rotate_x(90)),
        1 => (".rotate_y(270)", shape.rotate_y(270)),
        2 => (".mirror_z()", shape.mirror_z()),
        3 => (
            ".translate(1, -0.3, 0)",
            shape.translate([1.0 / 16.0, -0.3 / 16.0, 0.0]),
        ),
        _ => ("", Ok(shape)),
    };
    (format!("({text}){method}"), moved.unwrap())
}

#[test]
fn the_macro_and_the_builder_agree() {
    let mut random = Rng::with_seed(4);
    let cases = (0..200).map(|case| expression(&mut random, 1 + case % 3));
    let (texts, shapes): (Vec<String>, Vec<Shape>) =
        cases.filter(|(_, shape)| !shape.is_empty()).unzip();
    let blocks: String = texts
        .iter()
        .enumerate()
        .map(|(index, text)| format!("block B{index} = {text};\n"))
        .collect();
    let program = format!(
        "blockshapes::shapes! {{ mod m {{ #![unit = 16] {blocks} }} }}
         fn main() {{ for state in 0..m::COLLISION.len() {{ println!(\"{{0:?}} {{0}}\", m::COLLISION.shape(state as u32)); }} }}"
    );
    let printed = Scratch::new("generated")
        .write("src/main.rs", program)
        .succeed("run --quiet");
    assert!(shapes.len() > 100);
    assert_eq!(
        printed,
        shapes
            .iter()
            .map(|shape| format!("{shape:?} {shape}\n"))
            .collect::<String>()
    );
}
