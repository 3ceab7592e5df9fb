//! Minecraft's own walk from cell to cell, in its own arithmetic. It decides where the order of two
//! steps, or of a step and the end, depends on rounding.

use core::array::from_fn;

use crate::EPSILON;
use crate::aabb::greater;
use crate::ray::Ray;
use crate::world::cells::floor;
use crate::world::ray::traversal::{ERROR, Traversal};

pub(super) struct MinecraftStepping {
    cell: [i32; 3],
    delta: [f64; 3],
    /// When it next steps on each axis: a running sum of the periods.
    t_max: [f64; 3],
    t_deltas: [f64; 3],
    /// When it came into its cell.
    entered: f64,
}

impl MinecraftStepping {
    /// Minecraft lengthens the ray at both ends.
    #[inline(always)]
    pub(super) fn new(ray: &Ray) -> MinecraftStepping {
        let from: [f64; 3] = from_fn(|axis| ray.from[axis] - EPSILON * ray.delta[axis]);
        let delta: [f64; 3] =
            from_fn(|axis| (ray.to[axis] + EPSILON * ray.delta[axis]) - from[axis]);
        let cell: [i32; 3] = from_fn(|axis| floor(from[axis]));
        let t_deltas: [f64; 3] = from_fn(|axis| 1.0 / greater(delta[axis].abs(), 1e-300));
        let t_max = from_fn(|axis| {
            // The distance is `fraction` down the axis and `1 - fraction` up it. On a still axis it is never 0.
            let fraction = from[axis] - f64::from(cell[axis]);
            let wall = i32::from(delta[axis] >= 0.0) + i32::from(delta[axis] == 0.0);
            t_deltas[axis] * (f64::from(wall) - fraction).abs()
        });
        MinecraftStepping {
            cell,
            delta,
            t_max,
            t_deltas,
            entered: 0.0,
        }
    }

    /// A quicker walk, over the same cells wherever its steps are not close.
    #[inline]
    pub(super) fn to_traversal(&self) -> Traversal {
        Traversal::new(self.cell, self.delta, self.t_max, self.t_deltas, ERROR)
    }

    /// The axis of the step out of `cell`. On a tie z goes first, then y, then x.
    #[inline(never)]
    pub(super) fn axis_from(&mut self, cell: [i32; 3]) -> usize {
        self.catch_up(cell);
        let [x, y, z] = self.t_max;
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
                self.entered = greater(self.t_max[axis], self.entered);
                self.t_max[axis] += self.t_deltas[axis];
            }
        }
        self.cell = cell;
    }
}
