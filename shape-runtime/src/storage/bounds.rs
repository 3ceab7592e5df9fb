//! Shortcuts that look at a shape's bounds alone, two coordinates at a time.

use core::array::from_fn;

use wide::{CmpGt, CmpLt, f64x2};

use super::StoredShape;
use crate::math::{greater, lesser};
use crate::{Aabb, Axis};

impl StoredShape {
    /// Do the bounds intersect the interior of `aabb`?
    #[inline]
    pub(crate) fn bounds_meet(&self, aabb: Aabb) -> bool {
        let [lows, highs] = facing_planes(self.bounds(), aabb);
        (lows[0].cmp_lt(highs[0]) & lows[1].cmp_lt(highs[1]) & lows[2].cmp_lt(highs[2])).all()
    }

    /// True only if the bounds do not even touch the path of a move.
    #[inline]
    pub(crate) fn is_out_of_the_way(&self, aabb: Aabb, axis: Axis, delta: f64) -> bool {
        // The unit vector is loaded from memory, because a branch on the axis would be unpredictable.
        static UNITS: [[f64; 3]; 3] = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];
        let unit = UNITS[axis as usize];
        let [back, ahead] = [lesser(delta, 0.0), greater(delta, 0.0)];
        let path = Aabb::new(
            from_fn(|side| aabb.min[side] + unit[side] * back),
            from_fn(|side| aabb.max[side] + unit[side] * ahead),
        );
        let [lows, highs] = facing_planes(self.bounds(), path);
        (lows[0].cmp_gt(highs[0]) | lows[1].cmp_gt(highs[1]) | lows[2].cmp_gt(highs[2])).any()
    }
}

/// Each low plane of either box, and in the same lanes the high planes of the other.
#[inline]
fn facing_planes(a: Aabb, b: Aabb) -> [[f64x2; 3]; 2] {
    let lanes = |a: [f64; 3], b: [f64; 3]| {
        [
            f64x2::new([a[0], a[1]]),
            f64x2::new([b[0], b[1]]),
            f64x2::new([a[2], b[2]]),
        ]
    };
    [lanes(a.min, b.min), lanes(b.max, a.max)]
}
