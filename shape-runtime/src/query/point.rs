//! A shape against a point.

use core::array::from_fn;

use crate::math::{on_every_axis, squared_distance};
use crate::{Aabb, Shape};

impl Shape {
    /// Is the point in the solid? The west, bottom and north surfaces count, and the other three do
    /// not, so a point between two touching shapes is in exactly one. A NaN is in none.
    ///
    /// ```
    /// # use blockshapes::Shape;
    /// assert!(Shape::cube().contains_point([0.5, 0.0, 0.5]));
    /// assert!(!Shape::cube().contains_point([0.5, 1.0, 0.5]));
    /// ```
    #[must_use]
    pub fn contains_point(&self, point: impl Into<[f64; 3]>) -> bool {
        contains_point(self.boxes(), point.into())
    }

    /// The point of the shape, surface included, that is nearest to `point`: that point itself if
    /// it is inside. `None` if the shape is empty or the point is not finite. Among points equally
    /// near, the one with the least x, then y, then z.
    #[doc(alias = "closestPointTo")]
    #[must_use]
    pub fn closest_point(&self, point: impl Into<[f64; 3]>) -> Option<[f64; 3]> {
        closest_point(self.boxes(), point.into())
    }
}

pub(super) fn contains_point(mut boxes: impl Iterator<Item = Aabb>, point: [f64; 3]) -> bool {
    boxes.any(|part| part.contains_point(point))
}

pub(super) fn closest_point(
    boxes: impl Iterator<Item = Aabb>,
    point: [f64; 3],
) -> Option<[f64; 3]> {
    if !on_every_axis(|axis| point[axis].is_finite()) {
        return None;
    }
    let candidates = boxes.map(|part| {
        let near: [f64; 3] = from_fn(|axis| point[axis].clamp(part.min[axis], part.max[axis]));
        (squared_distance(near, point), near)
    });
    let nearest = candidates.reduce(|best, next| if next < best { next } else { best });
    nearest.map(|(_, near)| near)
}
