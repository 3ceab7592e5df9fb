//! Minecraft's rule for a ray against one block, comparison for comparison.

use core::array::from_fn;
use core::hint::select_unpredictable as select;

use crate::math::on_every_axis;
use crate::ray::{Crossing, Ray};
use crate::world::budget::Budget;
use crate::world::cells::MARGIN;
use crate::{Aabb, Axis, EPSILON, Hit, Placed};

/// Minecraft takes a ray to start inside a block if the point this far along it is inside.
pub(in crate::world) const PROBE: f64 = 0.001;

impl Ray {
    #[inline(never)]
    pub(super) fn clip_cube(&self, cell: [i32; 3]) -> Option<Hit> {
        let cube = Aabb::CELL.translate(cell.map(f64::from));
        if cube.contains_point(self.point_at(PROBE)) {
            return Some(self.clip_from_inside(cell));
        }
        Some(self.hit(self.clip_box(cube, 1.0)?, cell))
    }

    #[inline(always)]
    pub(super) fn clip(&self, budget: &Budget<'_>, block: Placed<'_>) -> Option<Hit> {
        let mut is_inside = false;
        let mut first: Option<Crossing> = None;
        budget.for_each_box_near(block, self.bounds(0.0, 1.0).inflate(MARGIN), |part| {
            is_inside |= part.contains_point(self.point_at(PROBE));
            first = self
                .clip_box(part, first.map_or(1.0, |first| first.t))
                .or(first);
        });
        if is_inside {
            return Some(self.clip_from_inside(block.cell()));
        }
        Some(self.hit(first?, block.cell()))
    }

    /// The first face of a box that is crossed before `limit`, within 1e-7 of its edges.
    #[inline]
    pub(super) fn clip_box(&self, part: Aabb, limit: f64) -> Option<Crossing> {
        let planes: [f64; 3] = from_fn(|axis| self.near_plane(part, axis));
        let wide = part.inflate(EPSILON);
        let time_on = |axis: usize| {
            let t = (planes[axis] - self.from[axis]) / self.delta[axis];
            let point = self.point_at(t);
            let is_on_face = on_every_axis(|side| {
                (side == axis) | (wide.min[side] < point[side]) & (point[side] < wide.max[side])
            });
            // Positive floats sort as their bits do, and choosing between integers takes no branch.
            select(
                is_on_face & (t > 0.0) & (self.delta[axis].abs() > EPSILON),
                t.to_bits(),
                u64::MAX,
            )
        };
        let [x, y, z] = [time_on(0), time_on(1), time_on(2)];
        let first = x.min(y).min(z);
        let axis = usize::from(first != x) << usize::from(first != y);
        (first < limit.to_bits()).then(|| Crossing {
            t: f64::from_bits(first),
            axis: Axis::ALL[axis],
            plane: planes[axis],
        })
    }

    /// Minecraft finds the ray's longest axis in `f32`, so a near tie must be rounded in the same way.
    #[cold]
    fn clip_from_inside(&self, cell: [i32; 3]) -> Hit {
        let delta = self.delta.map(|part| f64::from(part as f32));
        Ray { delta, ..*self }.hit_from_inside(cell)
    }
}
