//! Whether a box reaches into a shape.

use crate::{Aabb, EPSILON, Shape};

impl Shape {
    /// Does `aabb` reach into the shape by more than 1e-7 blocks on all three axes?
    ///
    /// A box that is inverted, has a NaN, or is no thicker than 2e-7 overlaps nothing.
    ///
    /// ```
    /// # use blockshapes::{Aabb, Shape};
    /// assert!(!Shape::cube().overlaps(Aabb::from_feet([0.5, 1.0, 0.5], 0.6, 1.8)));
    /// assert!(Shape::cube().overlaps(Aabb::from_feet([0.5, 0.999, 0.5], 0.6, 1.8)));
    /// ```
    #[inline]
    #[must_use]
    pub fn overlaps(&self, aabb: Aabb) -> bool {
        let shrunk = aabb.inflate(-EPSILON);
        // Callers branch on the answer, and testing the bounds first gives them most answers sooner.
        self.stored.bounds_meet(shrunk) && self.intersects_box(shrunk)
    }

    /// Does the shape share some volume with `aabb`?
    #[inline(always)]
    pub(crate) fn intersects_box(&self, aabb: Aabb) -> bool {
        let quick = self.stored.quick_meets(aabb);
        quick.unwrap_or_else(|| self.intersects_box_exactly(aabb.copied_for_slow_path()))
    }

    #[cold]
    fn intersects_box_exactly(&self, aabb: Aabb) -> bool {
        self.boxes().any(|part| part.intersects(aabb))
    }
}
