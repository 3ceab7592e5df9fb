//! A shape against a ray.

use super::Shape;
use super::header::coordinate;
use crate::Hit;
use crate::aabb::sub;
use crate::ray::Ray;

impl Shape {
    /// Where the ray from `from` to `to` first enters the shape.
    ///
    /// - A ray that is in the solid immediately after its start hits at `t = 0`, flagged
    ///   [`inside`](Hit::inside). One that starts on the surface and leaves does not.
    /// - A ray that ends exactly on the surface misses.
    /// - Faces are widened by 1e-7, so a ray that grazes an edge hits and none slips through a seam.
    /// - A ray whose squared length is under 1e-7, or not finite, misses.
    ///
    /// ```
    /// # use blockshapes::{Direction, Shape};
    /// let hit = Shape::cube().raycast([0.5, 3.0, 0.5], [0.5, -1.0, 0.5]).unwrap();
    /// assert_eq!((hit.point, hit.face, hit.t), ([0.5, 1.0, 0.5], Direction::Up, 0.5));
    /// assert_eq!(Shape::cube().raycast([0.5, 3.0, 0.5], [0.5, 1.0, 0.5]), None);
    /// assert!(Shape::cube().raycast([0.5, 1.0, 0.5], [0.5, 0.0, 0.5]).unwrap().inside);
    /// ```
    #[inline]
    #[must_use]
    pub fn raycast(&self, from: impl Into<[f64; 3]>, to: impl Into<[f64; 3]>) -> Option<Hit> {
        let from = from.into();
        if self.is_empty() {
            return None;
        }
        self.cast(Ray::new(from, sub(to.into(), from))?)
    }

    pub(crate) fn cast(&self, ray: Ray) -> Option<Hit> {
        ray.cast(self.stored_boxes(), coordinate, |point| {
            self.contains_point(point)
        })
    }
}
