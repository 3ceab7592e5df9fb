//! How far a box can move along one axis.

use crate::math::lesser;
use crate::{Aabb, Axis, EPSILON, Shape};

impl Shape {
    /// How much of a move by `delta` along `axis` the box can make before the shape stops it.
    ///
    /// These are Minecraft's rules. A box that is up to 1e-7 into a face is put back onto it, so
    /// the result may point backwards by that much; one that is deeper inside one of the shape's
    /// [boxes](Shape::boxes) is not stopped by that one. A move of less than 1e-7 gives 0, unless
    /// the shape is empty. Nothing stops a box that is inverted or has a NaN, and a NaN move stays
    /// NaN.
    ///
    /// ```
    /// # use blockshapes::{Aabb, Axis, Shape};
    /// let falling = Aabb::from_feet([0.5, 1.25, 0.5], 0.6, 1.8);
    /// assert_eq!(Shape::cube().sweep(falling, Axis::Y, -1.0), -0.25);
    /// assert_eq!(Shape::cube().sweep(falling, Axis::X, -1.0), -1.0);
    /// ```
    #[doc(alias = "collide")]
    #[inline]
    #[must_use]
    pub fn sweep(&self, aabb: Aabb, axis: Axis, delta: f64) -> f64 {
        if delta.abs() < EPSILON {
            return if self.is_empty() { delta } else { 0.0 };
        }
        if self.stored.is_out_of_the_way(aabb, axis, delta) {
            return delta;
        }
        let gap = self.gap(aabb, axis, delta.is_sign_positive());
        // Adding zero turns -0 into 0.
        lesser(gap, delta.abs()) * 1.0_f64.copysign(delta) + 0.0
    }

    /// The distance from a box to the nearest face that stops it on `axis`, or infinity.
    #[inline]
    fn gap(&self, aabb: Aabb, axis: Axis, positive: bool) -> f64 {
        let shrunk = aabb.inflate(-EPSILON);
        let quick = self.stored.quick_gap(aabb, shrunk, axis, positive);
        quick.unwrap_or_else(|| self.exact_gap(aabb.copied_for_slow_path(), axis, positive))
    }

    #[inline(never)]
    fn exact_gap(&self, aabb: Aabb, axis: Axis, positive: bool) -> f64 {
        if !aabb.is_ordered() {
            return f64::INFINITY;
        }
        let mut gap = f64::INFINITY;
        self.stored
            .for_each_box_ahead(aabb.inflate(-EPSILON), axis, positive, |part| {
                gap = lesser(gap_to_box(part, aabb, axis, positive), gap);
            });
        gap
    }
}

/// [`Shape::gap`] for one box.
#[inline]
fn gap_to_box(obstacle: Aabb, aabb: Aabb, axis: Axis, positive: bool) -> f64 {
    let shrunk = aabb.inflate(-EPSILON);
    let level = |side: usize| {
        (obstacle.max[side] > shrunk.min[side]) & (obstacle.min[side] <= shrunk.max[side])
    };
    let [u, v] = axis.others();
    let axis = axis as usize;
    let (ahead, gap) = match positive {
        true => (
            obstacle.min[axis] > shrunk.max[axis],
            obstacle.min[axis] - aabb.max[axis],
        ),
        false => (
            obstacle.max[axis] <= shrunk.min[axis],
            aabb.min[axis] - obstacle.max[axis],
        ),
    };
    if ahead & level(u) & level(v) {
        gap
    } else {
        f64::INFINITY
    }
}
