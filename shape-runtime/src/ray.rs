//! A ray, and the point where it crosses a plane.

use core::array::from_fn;

use crate::math::{greater, lesser, sub};
use crate::{Aabb, Axis, EPSILON};

/// Where a ray crosses a plane.
#[derive(Clone, Copy)]
pub(crate) struct Crossing {
    /// Greater than 0 and less than 1.
    pub(crate) t: f64,
    pub(crate) axis: Axis,
    /// The exact coordinate of the point on that axis.
    pub(crate) plane: f64,
}

/// A ray. It is at `from` when `t` is 0, and at `to` when `t` is 1.
#[derive(Clone, Copy)]
pub(crate) struct Ray {
    pub(crate) from: [f64; 3],
    pub(crate) to: [f64; 3],
    /// `to - from`. It is rounded, but its signs are exact.
    pub(crate) delta: [f64; 3],
}

impl Ray {
    #[inline]
    pub(crate) fn new(from: [f64; 3], to: [f64; 3]) -> Ray {
        let delta = sub(to, from);
        Ray { from, to, delta }
    }

    /// False if the ray is too short, or not finite.
    #[inline]
    pub(crate) fn can_hit(self) -> bool {
        let [x, y, z] = self.delta;
        (EPSILON..f64::INFINITY).contains(&(x * x + y * y + z * z))
    }

    #[inline]
    pub(crate) fn point_at(self, t: f64) -> [f64; 3] {
        from_fn(|axis| self.from[axis] + t * self.delta[axis])
    }

    /// About how many planes of the grid the ray crosses.
    #[inline]
    pub(crate) fn crossings(self) -> f64 {
        let [x, y, z] = self.delta;
        x.abs() + y.abs() + z.abs()
    }

    /// The box around the part of the ray between two times.
    #[inline]
    pub(crate) fn bounds(self, start: f64, end: f64) -> Aabb {
        let [a, b] = [self.point_at(start), self.point_at(end)];
        Aabb::new(a, a).union(Aabb::new(b, b))
    }

    /// `None` unless the plane is strictly between the ends. That is decided without rounding.
    #[inline]
    pub(crate) fn crossing(self, axis: Axis, plane: f64) -> Option<Crossing> {
        let from = self.from[axis as usize];
        let to = self.to[axis as usize];
        let is_between = (lesser(from, to) < plane) & (plane < greater(from, to));
        let t = (plane - from) / (to - from);
        let t = lesser(greater(t, f64::MIN_POSITIVE), 1.0_f64.next_down());
        is_between.then_some(Crossing { t, axis, plane })
    }

    /// The plane of `aabb` that the ray comes to first on `axis`.
    #[inline]
    pub(crate) fn near_plane(self, aabb: Aabb, axis: usize) -> f64 {
        [aabb.min, aabb.max][usize::from(self.delta[axis] < 0.0)][axis]
    }

    /// The axis that the ray moves furthest along. Ties go to y, then z, as in Minecraft.
    #[inline]
    pub(crate) fn main_axis(self) -> Axis {
        let [x, y, z] = self.delta.map(f64::abs);
        Axis::ALL[usize::from((x <= y) | (x <= z)) << usize::from(z > y)]
    }
}
