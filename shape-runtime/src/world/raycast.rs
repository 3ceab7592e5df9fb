//! A ray through the cells of a world.
//!
//! A block may overhang, so the cells that matter are those whose *reach* the ray passes through.
//! They are taken a slice at a time along the ray's main axis, so each is visited once, and the walk
//! stops at the first slice that is wholly beyond a hit.

use core::array::from_fn;

use super::cells::{CellRange, MOST_CELLS, check_point, floor};
use super::{Source, World};
use crate::aabb::{greater, lesser, on_every_axis, sub};
use crate::ray::Ray;
use crate::{Aabb, EPSILON, Hit, Placed, QueryError};

/// More than faces are widened by, to allow for rounding far from the origin.
const MARGIN: f64 = 4.0 * EPSILON;

impl<'shapes, F: Source<'shapes>> World<'_, F> {
    /// The first block that the ray from `from` to `to` hits, by the rules of
    /// [`Shape::raycast`](crate::Shape::raycast). Unlike Minecraft's, it finds what overhangs from
    /// cells that the ray does not cross, such as the top of a fence.
    ///
    /// Where several blocks are hit at once, the cell that comes first along the ray wins. A level
    /// ray that only skims a surface does not hit the sides that are buried under it, so one cast
    /// from an entity's feet runs along the floor.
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
        let from = from.into();
        let to = to.into();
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
        let sign = 1.0_f64.copysign(ray.delta[main]);
        let length = ray.delta[main].abs();
        let [a, b] =
            [self.reach.min[main], self.reach.max[main]].map(|edge| (ray.from[main] - edge) * sign);
        let behind = lesser(a, b) - MARGIN;
        let ahead = greater(a, b) + MARGIN;

        let mut first = None;
        let mut limit = 1.0;
        let mut visits = 0;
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
                let block = self.source.block(cell)?;
                if block
                    .shape()
                    .stored
                    .bounds()
                    .meets(stretch.relative_to(block.origin()))
                {
                    self.keep_earlier(&mut first, block, cell, ray)?;
                }
                Ok(())
            })?;
            limit = first.map_or(1.0, |hit| hit.t);
        }
        Ok(first)
    }

    #[inline(never)]
    fn keep_earlier(
        &self,
        first: &mut Option<Hit>,
        block: Placed<'_>,
        cell: [i32; 3],
        ray: Ray,
    ) -> Result<(), QueryError> {
        // Of two hits at one time, the later cell's may be on a face that is buried in the earlier.
        let progress = |hit: &Hit| -> i64 {
            let along = |axis: usize| {
                i64::from(hit.cell[axis]) * if ray.delta[axis] > 0.0 { 1 } else { -1 }
            };
            along(0) + along(1) + along(2)
        };
        if let Some(hit) = block.cast(ray)
            && first.is_none_or(|first| (hit.t, progress(&hit)) < (first.t, progress(&first)))
            && (on_every_axis(|axis| ray.delta[axis].abs() > EPSILON)
                || !self.is_buried(hit, block, cell)?)
        {
            *first = Some(hit);
        }
        Ok(())
    }

    /// Is the face that was hit against the next block? Only a ray that skims both gets there.
    fn is_buried(&self, hit: Hit, block: Placed<'_>, cell: [i32; 3]) -> Result<bool, QueryError> {
        let within = block
            .shape()
            .stored
            .bounds()
            .translate(block.origin())
            .inflate(-MARGIN);
        let outward = hit.face.offset();
        let in_front: [f64; 3] = from_fn(|axis| match outward[axis] {
            0 => lesser(greater(hit.point[axis], within.min[axis]), within.max[axis]),
            step => hit.point[axis] + f64::from(step) * MARGIN,
        });
        let neighbour = from_fn(|axis| cell[axis] + outward[axis]);
        Ok(!hit.inside && self.source.block(neighbour)?.contains_point(in_front))
    }
}
