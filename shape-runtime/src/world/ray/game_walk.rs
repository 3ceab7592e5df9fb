//! Minecraft's own walk from cell to cell, in its own arithmetic. It decides where the order of two
//! steps, or of a step and the end, depends on rounding.

use core::array::from_fn;

use super::walk::{ERROR, Walk};
use crate::EPSILON;
use crate::aabb::greater;
use crate::ray::Ray;
use crate::world::cells::floor;

pub(super) struct GameWalk {
    cell: [i32; 3],
    delta: [f64; 3],
    /// When it next steps on each axis: a running sum of the periods.
    next: [f64; 3],
    periods: [f64; 3],
    /// When it came into its cell.
    entered: f64,
}

impl GameWalk {
    /// Minecraft lengthens the ray at both ends.
    #[inline(always)]
    pub(super) fn new(ray: &Ray) -> GameWalk {
        let from: [f64; 3] = from_fn(|axis| ray.from[axis] - EPSILON * ray.delta[axis]);
        let delta: [f64; 3] =
            from_fn(|axis| (ray.to[axis] + EPSILON * ray.delta[axis]) - from[axis]);
        let cell: [i32; 3] = from_fn(|axis| floor(from[axis]));
        let periods: [f64; 3] = from_fn(|axis| 1.0 / greater(delta[axis].abs(), 1e-300));
        let next = from_fn(|axis| {
            // The distance is `fraction` down the axis and `1 - fraction` up it. On a still axis it is never 0.
            let fraction = from[axis] - f64::from(cell[axis]);
            let wall = i32::from(delta[axis] >= 0.0) + i32::from(delta[axis] == 0.0);
            periods[axis] * (f64::from(wall) - fraction).abs()
        });
        GameWalk {
            cell,
            delta,
            next,
            periods,
            entered: 0.0,
        }
    }

    /// A quicker walk, over the same cells wherever its steps are not close.
    #[inline]
    pub(super) fn quick(&self) -> Walk {
        Walk::new(self.cell, self.delta, self.next, self.periods, ERROR)
    }

    /// The axis of the step out of `cell`. On a tie z goes first, then y, then x.
    #[inline(never)]
    pub(super) fn axis_from(&mut self, cell: [i32; 3]) -> usize {
        self.catch_up(cell);
        let [x, y, z] = self.next;
        if x < y && x < z {
            0
        } else if y <= x && y < z {
            1
        } else {
            2
        }
    }

    /// Does it get to `cell` before the ray ends?
    #[cold]
    pub(super) fn reaches(&mut self, cell: [i32; 3]) -> bool {
        self.catch_up(cell);
        self.entered <= 1.0
    }

    #[inline]
    fn catch_up(&mut self, cell: [i32; 3]) {
        for (axis, at) in cell.into_iter().enumerate() {
            for _ in 0..at.abs_diff(self.cell[axis]) {
                self.entered = greater(self.next[axis], self.entered);
                self.next[axis] += self.periods[axis];
            }
        }
        self.cell = cell;
    }
}
