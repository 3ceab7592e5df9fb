//! The space between a box and a point, which contains every ray from the one to the other.

use core::array::from_fn;

use crate::Aabb;
use crate::math::{greater, lesser};
use crate::world::cells::CellRange;

/// `t` runs from 0 at the apex to 1 at the box. The shaft's cross-section at `t` is the box, scaled by `t`
/// about the apex.
pub(super) struct Shaft {
    pub(super) apex: [f64; 3],
    /// The box, relative to the apex.
    base: Aabb,
    /// The reciprocals of the low sides of `base`, and of its high sides. All are finite.
    inverses: [[f64; 3]; 2],
    /// For each axis, a bound on the error in the position of a ray.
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
                // The first term is more than the 1e-7 by which Minecraft widens a face.
                //
                // The second is for `t`. It takes five roundings to `f32` of 6e-8 each: the ray's length, its
                // reciprocal, the plane, a shift and a product. Minecraft also lengthens a ray by 1e-7 of
                // itself. That makes 4e-7 of the length.
                //
                // The third is for Minecraft's probe, at 0.1% of the ray. If that is less than one rounding
                // from the start, it may stay on the face that the ray starts on, and then the ray does not hit
                // that block.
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
        // The shaft's low side must be below `max`, and its high side above `min`.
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

    /// The range of `t` in which the shaft comes near a box, if it ever does.
    #[inline]
    pub(super) fn near(&self, Aabb { min, max }: Aabb) -> Option<[f64; 2]> {
        let level = |axis: usize, t_range: [f64; 2]| {
            self.overlap_on_axis(axis, [min[axis], max[axis]], t_range)
        };
        Some(level(0, level(1, level(2, [0.0, 1.0])))).filter(|[first, last]| first <= last)
    }

    /// The cells that the shaft comes near in a range of `t`.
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

    /// The cells of `slices` that the shaft comes near. `slices` is a short range on `axis`, and a wide one on
    /// the other two.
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
