//! The offset that a block such as bamboo gets from its position, bit for bit as in Minecraft.

use crate::Aabb;

/// How far a block may be shifted, in blocks. Minecraft holds both limits as `f32`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Jitter {
    /// In either direction along x and z. At most a quarter of a block.
    pub horizontal: f32,
    /// Downward.
    pub vertical: f32,
}

impl Jitter {
    pub(super) const STILL: Jitter = Jitter {
        horizontal: 0.0,
        vertical: 0.0,
    };
    /// The hash never shifts a block further sideways than this.
    const WIDEST: f32 = 0.25;

    /// Limits that give the same shifts are made equal.
    pub fn new(horizontal: f32, vertical: f32) -> Jitter {
        // Adding zero turns -0 into 0.
        Jitter {
            horizontal: horizontal.min(Jitter::WIDEST) + 0.0,
            vertical: vertical + 0.0,
        }
    }

    pub(super) fn is_still(self) -> bool {
        self.horizontal + self.vertical == 0.0
    }

    /// The shift in a column of cells.
    pub fn offset(self, x: i32, z: i32) -> [f64; 3] {
        let a = i64::from(x.wrapping_mul(3_129_871)) ^ (i64::from(z) * 116_129_781);
        let seed = a
            .wrapping_mul(a)
            .wrapping_mul(42_317_861)
            .wrapping_add(a.wrapping_mul(11))
            >> 16;
        let fraction = |shift: u32| f64::from((seed >> shift & 15) as f32 / 15.0);
        let limit = f64::from(self.horizontal);
        let sideways = |shift: u32| ((fraction(shift) - 0.5) * 0.5).clamp(-limit, limit);
        [
            sideways(0),
            (fraction(4) - 1.0) * f64::from(self.vertical),
            sideways(8),
        ]
    }

    /// On how many axes a box may leave its cell, under any shift and any rounding of that.
    pub(super) fn overhung_axes(self, part: Aabb) -> usize {
        let Aabb { min, max } = self.reach(part);
        // A limit on a coarse grid is added to a cell exactly.
        let margin = |limit: f32| {
            if limit * 256.0 % 1.0 == 0.0 {
                0.0
            } else {
                1e-6
            }
        };
        let margins = [self.horizontal, self.vertical, self.horizontal].map(margin);
        (0..3)
            .filter(|&axis| min[axis] < margins[axis] || max[axis] > 1.0 - margins[axis])
            .count()
    }

    /// A box that holds `bounds` under every shift.
    pub fn reach(self, bounds: Aabb) -> Aabb {
        let sideways = f64::from(self.horizontal);
        let down = f64::from(self.vertical);
        bounds
            .expand_towards([-sideways, -down, -sideways])
            .expand_towards([sideways, 0.0, sideways])
    }
}
