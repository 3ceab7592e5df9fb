//! What several test programs share. Each uses a part of it.
#![allow(dead_code)]

pub mod boxes;
pub mod exact;
pub mod rules;
pub mod scratch;
pub mod solids;

use blockshapes::{Aabb, Shape};

pub fn aabb([x0, y0, z0, x1, y1, z1]: [f64; 6]) -> Aabb {
    Aabb::new([x0, y0, z0], [x1, y1, z1])
}

/// A shape from boxes in blocks.
pub fn shape(boxes: &[[f64; 6]]) -> Shape {
    Shape::from_boxes(boxes.iter().copied().map(aabb)).unwrap()
}

/// A shape from boxes in pixels.
pub fn px(boxes: &[[i32; 6]]) -> Shape {
    Shape::from_boxes(
        boxes
            .iter()
            .map(|part| aabb(part.map(|pixels| f64::from(pixels) / 16.0))),
    )
    .unwrap()
}

#[track_caller]
pub fn assert_near(found: [f64; 3], expected: [f64; 3], tolerance: f64) {
    let is_near = (0..3).all(|axis| (found[axis] - expected[axis]).abs() <= tolerance);
    assert!(is_near, "found {found:?}, expected {expected:?}");
}

/// A shape from one box in pixels.
pub fn one_box(pixels: [f64; 6]) -> Shape {
    shape(&[pixels.map(|at| at / 16.0)])
}
