//! A ray through the cells of a world.
//!
//! A block may overhang, so the cells that matter are those whose *reach* the ray passes through.
//! They are taken a slice at a time along the ray's main axis, so each is visited once, and the walk
//! stops at the first slice that is wholly beyond a hit.

use super::World;
use super::cells::{CellRange, MOST_CELLS, check_point, floor};
use crate::aabb::{greater, lesser, on_every_axis, sub};
use crate::ray::Ray;
use crate::{Aabb, EPSILON, Hit, Placed, QueryError};

/// More than faces are widened by, to allow for rounding far from the origin.
const MARGIN: f64 = 4.0 * EPSILON;

impl<'shapes, F: Fn([i32; 3]) -> Placed<'shapes>> World<'_, F> {
    /// The first block that the ray from `from` to `to` hits, by the rules of
    /// [`Shape::raycast`](crate::Shape::raycast). Unlike Minecraft's, it finds what overhangs from
    /// cells that the ray does not cross, such as the top of a fence.
    ///
    /// Where several blocks are hit at once, the cell that comes first along the ray wins. A ray
    /// that runs level along the top, south or east wall of a cell is in the next one, as in
    /// Minecraft, so one cast from an entity's feet does not graze the floor.
    ///
    /// # Errors
    ///
    /// If an end is not finite or is beyond 2^28; if the ray crosses more than 2^20 cells, or has to
    /// look at more than that before it hits; or if it meets an unknown state on the way.
    pub fn raycast(
        &self,
        from: impl Into<[f64; 3]>,
        to: impl Into<[f64; 3]>,
    ) -> Result<Option<Hit>, QueryError> {
        let (from, to) = (from.into(), to.into());
        self.reach_check?;
        check_point(from)?;
        check_point(to)?;
        let Some(ray) = Ray::new(from, sub(to, from)) else {
            return Ok(None);
        };
        let [x, y, z] = ray.delta.map(f64::abs);
        if x + y + z > MOST_CELLS as f64 {
            return Err(QueryError::TooManyCells);
        }
        self.walk_ray(ray, ray.main_axis() as usize)
    }

    fn walk_ray(&self, ray: Ray, main: usize) -> Result<Option<Hit>, QueryError> {
        // The main axis is mirrored if need be, so that the ray ascends on it. Slice `i` is then
        // within reach while `i` is between `behind` and `ahead`, each plus `t * length`.
        let (sign, length) = (1.0_f64.copysign(ray.delta[main]), ray.delta[main].abs());
        let [a, b] =
            [self.reach.min[main], self.reach.max[main]].map(|edge| (ray.from[main] - edge) * sign);
        let (behind, ahead) = (lesser(a, b) - MARGIN, greater(a, b) + MARGIN);

        let (mut first, mut limit, mut visits) = (None, 1.0, 0);
        for slice in floor(behind) + 1.. {
            let enters = greater((f64::from(slice) - ahead) / length, 0.0);
            if enters > limit {
                break;
            }
            let leaves = lesser((f64::from(slice) - behind) / length, limit);
            let [a, b] = [ray.point_at(enters), ray.point_at(leaves)];
            let stretch = Aabb::new(a, a).union(Aabb::new(b, b)).inflate(MARGIN);
            let cells = CellRange::reaching(stretch, self.reach).slice(main, slice * sign as i32);
            visits += cells.count().max(1);
            if visits > MOST_CELLS {
                return Err(QueryError::TooManyCells);
            }
            cells.try_for_each(|cell| {
                let block = self.block(cell)?;
                if block
                    .shape()
                    .extent()
                    .meets(stretch.relative_to(block.origin()))
                {
                    keep_earlier(&mut first, block, ray);
                }
                Ok(())
            })?;
            limit = first.map_or(1.0, |hit| hit.t);
        }
        Ok(first)
    }
}

#[inline(never)]
fn keep_earlier(first: &mut Option<Hit>, block: Placed<'_>, ray: Ray) {
    // Of two hits at one time, the later cell's may be on a face that is buried in the earlier.
    let progress = |hit: &Hit| -> i64 {
        let along =
            |axis: usize| i64::from(hit.cell[axis]) * if ray.delta[axis] > 0.0 { 1 } else { -1 };
        along(0) + along(1) + along(2)
    };
    let extent = block.shape().extent().union(Aabb::CELL);
    let from = sub(ray.from, block.origin());
    let is_not_skimming = |axis: usize| {
        ray.delta[axis].abs() > EPSILON
            || (extent.min[axis]..extent.max[axis]).contains(&from[axis])
    };
    if let Some(hit) = block.cast(ray)
        && on_every_axis(is_not_skimming)
        && first.is_none_or(|first| (hit.t, progress(&hit)) < (first.t, progress(&first)))
    {
        *first = Some(hit);
    }
}
