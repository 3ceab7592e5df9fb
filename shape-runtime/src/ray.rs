//! A ray, and the point where it crosses a plane.

use core::array::from_fn;

use crate::{Axis, EPSILON};

/// Where a ray crosses a plane.
#[derive(Clone, Copy)]
pub(crate) struct Crossing {
    /// 0 only for a start inside.
    pub(crate) t: f64,
    pub(crate) axis: Axis,
    /// The exact coordinate of the point on that axis.
    pub(crate) plane: f64,
}

/// A ray, from `from` to `from + delta`.
#[derive(Clone, Copy)]
pub(crate) struct Ray {
    pub(crate) from: [f64; 3],
    pub(crate) delta: [f64; 3],
}

impl Ray {
    /// `None` if it is too short to hit anything, or not finite.
    #[inline]
    pub(crate) fn new(from: [f64; 3], delta: [f64; 3]) -> Option<Ray> {
        let [x, y, z] = delta;
        (EPSILON..f64::INFINITY)
            .contains(&(x * x + y * y + z * z))
            .then_some(Ray { from, delta })
    }

    #[inline]
    pub(crate) fn point_at(self, t: f64) -> [f64; 3] {
        from_fn(|axis| self.from[axis] + t * self.delta[axis])
    }

    /// The axis that the ray moves furthest along. Ties go to y, then z, as in the game.
    #[inline]
    pub(crate) fn main_axis(self) -> Axis {
        let x = self.delta[0].abs();
        let y = self.delta[1].abs();
        let z = self.delta[2].abs();
        Axis::ALL[usize::from((x <= y) | (x <= z)) << usize::from(z > y)]
    }
}
