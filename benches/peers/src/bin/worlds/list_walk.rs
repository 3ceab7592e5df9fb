//! The cells that the list's ray crosses.

use std::array::from_fn;

use blockshapes_peers::list::ListHit;

/// `f64::floor` is a library call without SSE4.1.
#[inline(always)]
pub fn floor(value: f64) -> i32 {
    const ROUNDER: f64 = (3_u64 << 51) as f64;
    let nearest = value + ROUNDER;
    nearest.to_bits() as i32 - i32::from(nearest - ROUNDER > value)
}

/// The grid traversal of Amanatides and Woo.
pub struct Walk {
    pub from: [f64; 3],
    delta: [f64; 3],
    pub inverse: [f64; 3],
    sign: [i32; 3],
    pub cell: [i32; 3],
    next: [f64; 3],
    /// When the ray came into the cell, and across which axis.
    pub entry: ListHit,
}

impl Walk {
    #[inline(always)]
    pub fn new(from: [f64; 3], to: [f64; 3]) -> Walk {
        let delta: [f64; 3] = from_fn(|axis| to[axis] - from[axis]);
        let mut walk = Walk {
            from,
            delta,
            inverse: from_fn(|axis| 1.0 / delta[axis]),
            sign: from_fn(|axis| 1 - 2 * i32::from(delta[axis] < 0.0)),
            cell: from_fn(|axis| floor(from[axis])),
            next: [0.0; 3],
            entry: (0.0, 3),
        };
        walk.next = from_fn(|axis| walk.time_of_leaving(axis, 0));
        walk
    }

    /// When the ray leaves its cell, or with a mask of 15 its section.
    #[inline(always)]
    fn time_of_leaving(&self, axis: usize, mask: i32) -> f64 {
        let plane = (self.cell[axis] & !mask) + i32::from(self.sign[axis] > 0) * (mask + 1);
        (f64::from(plane) - self.from[axis]) * self.inverse[axis]
    }

    /// Returns whether the step was into another section, or `None` at the end of the ray.
    #[inline(always)]
    pub fn step(&mut self) -> Option<bool> {
        let [x, y, z] = self.next;
        let mut along = |axis: usize| {
            self.entry = (self.next[axis], axis);
            self.next[axis] += self.inverse[axis].abs();
            let before = self.cell[axis];
            self.cell[axis] += self.sign[axis];
            (self.entry.0 < 1.0).then_some(before >> 4 != self.cell[axis] >> 4)
        };
        if x < y && x < z {
            along(0)
        } else if y < z {
            along(1)
        } else {
            along(2)
        }
    }

    #[inline(always)]
    pub fn leave_section(&mut self) -> Option<()> {
        let [x, y, z] = from_fn(|axis| self.time_of_leaving(axis, 15));
        let t = x.min(y).min(z);
        let axis = usize::from(t != x) << usize::from(t != y);
        self.entry = (t, axis);
        self.cell = from_fn(|side| {
            let corner = self.cell[side] & !15;
            let within = floor(self.from[side] + t * self.delta[side]).clamp(corner, corner + 15);
            within + i32::from(side == axis) * self.sign[side]
        });
        self.next = from_fn(|axis| self.time_of_leaving(axis, 0));
        (t < 1.0).then_some(())
    }
}
