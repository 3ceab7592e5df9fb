//! Minecraft's own grid traversal, in its own arithmetic. This traversal is asked wherever rounding decides the order of
//! two steps, or whether a step comes before the end of the ray.

use core::array::from_fn;

use crate::EPSILON;
use crate::math::greater;
use crate::ray::Ray;
use crate::world::cells::floor;
use crate::world::ray::traversal::{ERROR, Traversal};

pub(in crate::world::ray) struct MinecraftStepping {
    cell: [i32; 3],
    delta: [f64; 3],
    /// For each axis, the `t` of the next step. It is a running sum of `t_deltas`, whose roundings must be
    /// Minecraft's.
    t_max: [f64; 3],
    t_deltas: [f64; 3],
    /// The `t` at which the ray came into `cell`.
    entered: f64,
}

impl MinecraftStepping {
    /// Minecraft lengthens the ray at both ends.
    #[inline]
    pub(in crate::world::ray) fn new(ray: &Ray) -> MinecraftStepping {
        let from: [f64; 3] = from_fn(|axis| ray.from[axis] - EPSILON * ray.delta[axis]);
        let delta: [f64; 3] =
            from_fn(|axis| (ray.to[axis] + EPSILON * ray.delta[axis]) - from[axis]);
        let cell: [i32; 3] = from_fn(|axis| floor(from[axis]));
        let t_deltas: [f64; 3] = from_fn(|axis| 1.0 / greater(delta[axis].abs(), 1e-300));
        let t_max = from_fn(|axis| {
            // The distance to the next plane is `fraction` going down the axis, and `1 - fraction` going up. On
            // an axis along which the ray does not move the distance must not be 0, so it is `2 - fraction`.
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

    /// Our own quicker traversal. It visits the cells that Minecraft's does, except where two steps are close.
    #[inline]
    pub(in crate::world::ray) fn to_traversal(&self) -> Traversal {
        Traversal::new(self.cell, self.delta, self.t_max, self.t_deltas, ERROR)
    }

    /// The axis of the step out of `cell`. On a tie z goes first, then y, then x.
    #[inline(never)]
    pub(in crate::world::ray) fn axis_from(&mut self, cell: [i32; 3]) -> usize {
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

    /// Does Minecraft get to `cell` before the ray ends?
    #[cold]
    pub(in crate::world::ray) fn reaches(&mut self, cell: [i32; 3]) -> bool {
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
