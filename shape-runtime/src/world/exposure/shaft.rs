//! The space between a box and a point, in which all the rays from the one to the other lie.

use core::array::from_fn;

use crate::Aabb;
use crate::aabb::{greater, lesser};
use crate::world::cells::CellRange;

/// At the share `s` of the way from the point to the box, the shaft is the box scaled by `s`.
pub(super) struct Shaft {
    pub(super) apex: [f64; 3],
    /// The box, as seen from the point.
    base: Aabb,
    /// The reciprocals of its low sides and of its high ones, which are finite.
    inverses: [[f64; 3]; 2],
    /// On each axis, more than the rounding of anything that is worked out about a ray, also in `f32`.
    pub(super) margins: [f64; 3],
}

impl Shaft {
    #[inline]
    pub(super) fn new(base: Aabb, apex: [f64; 3]) -> Shaft {
        let base = base.relative_to(apex);
        let inverse = |side: f64| 1.0 / greater(side.abs(), 1e-100).copysign(side + 0.0);
        Shaft {
            apex,
            base,
            inverses: [
                from_fn(|axis| inverse(base.min[axis])),
                from_fn(|axis| inverse(base.max[axis])),
            ],
            margins: from_fn(|axis| {
                let length = greater(base.min[axis].abs(), base.max[axis].abs());
                // The first term is above Minecraft's 1e-7, and the second above a few roundings to `f32`. The third is
                // for Minecraft's probe, at 0.1% of the ray: unless that is a whole rounding from the start, it may stay
                // on a face that the ray starts on, and then the ray does not hit that block.
                1e-6 + 5e-7 * length + 1000.0 * f64::EPSILON * apex[axis].abs()
            }),
        }
    }

    /// The part of `t_range` in which the shaft comes near the slab from `min` to `max` on an axis.
    #[inline]
    pub(super) fn overlap_on_axis(
        &self,
        axis: usize,
        [min, max]: [f64; 2],
        mut t_range: [f64; 2],
    ) -> [f64; 2] {
        let mut keep_below = |limit: f64, inverse: f64| match inverse > 0.0 {
            true => t_range[1] = lesser(limit * inverse, t_range[1]),
            false => t_range[0] = greater(limit * inverse, t_range[0]),
        };
        // Its low side must be below `max`, and its high side above `min`.
        keep_below(
            max + self.margins[axis] - self.apex[axis],
            self.inverses[0][axis],
        );
        keep_below(
            self.apex[axis] - min + self.margins[axis],
            -self.inverses[1][axis],
        );
        t_range
    }

    /// The shares between which it comes near a box, if it does.
    #[inline]
    pub(super) fn near(&self, Aabb { min, max }: Aabb) -> Option<[f64; 2]> {
        let level = |axis: usize, t_range: [f64; 2]| {
            self.overlap_on_axis(axis, [min[axis], max[axis]], t_range)
        };
        Some(level(0, level(1, level(2, [0.0, 1.0])))).filter(|[first, last]| first <= last)
    }

    /// The cells that it comes near between two shares.
    #[inline]
    pub(super) fn cells(&self, [first, last]: [f64; 2]) -> CellRange {
        let Aabb { min, max } = self.base;
        CellRange::intersecting(Aabb::new(
            from_fn(|axis| {
                self.apex[axis] + lesser(first * min[axis], last * min[axis]) - self.margins[axis]
            }),
            from_fn(|axis| {
                self.apex[axis] + greater(first * max[axis], last * max[axis]) + self.margins[axis]
            }),
        ))
    }

    /// Those of some slices across `axis` that it comes near.
    #[inline]
    pub(super) fn cells_among(&self, slices: CellRange, axis: usize) -> CellRange {
        let t_range = self.overlap_on_axis(
            axis,
            [slices.first[axis].into(), slices.end[axis].into()],
            [0.0, 1.0],
        );
        self.cells(t_range.map(|t| t.clamp(0.0, 1.0)))
            .intersection(slices)
    }
}
