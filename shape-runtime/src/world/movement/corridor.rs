//! The solid around any move, looked up along each leg as it is needed. The cost is linear in the
//! distance that the box really goes.

use super::leg::{Heading, Surroundings};
use crate::math::{greater, keep_least, lesser};
use crate::query::Fault;
use crate::world::BlockSource;
use crate::world::budget::Budget;
use crate::world::cells::MARGIN;
use crate::world::depenetration::side_of;
use crate::world::query::Query;
use crate::{Aabb, QueryError};

/// A leg is scanned in segments that double in length, up to this many cells.
const LONGEST_SEGMENT: i32 = 16;

pub(super) struct Corridor<'a, 'w, F>(pub(super) &'a Query<'w, F>);

impl<'shapes, F: BlockSource<'shapes>> Surroundings for Corridor<'_, '_, F> {
    fn first_stop(&self, shrunk: Aabb, heading: Heading, limit: f64) -> Result<f64, QueryError> {
        let is_thin = |side: usize| shrunk.min[side] >= shrunk.max[side];
        if heading.axis.others().into_iter().any(is_thin) {
            self.first_stop_of_thin(shrunk, heading, limit)
        } else {
            self.first_face(shrunk, heading, limit)
        }
    }

    fn is_surely_clear(&self, _: Aabb) -> bool {
        false
    }
}

impl<'shapes, F: BlockSource<'shapes>> Corridor<'_, '_, F> {
    fn first_face(&self, shrunk: Aabb, heading: Heading, limit: f64) -> Result<f64, QueryError> {
        let query = self.0;
        let axis = heading.axis as usize;
        let path = heading
            .between(shrunk, heading.front(shrunk), limit)
            .in_order()
            .inflate(MARGIN);
        let area = query.around(path);
        let mut left = area.reached;
        let mut stop = f64::INFINITY;
        query.for_each_obstacle(path, |_, part| {
            stop = lesser(heading.stop(shrunk, part), stop)
        })?;
        let mut fault: Option<(f64, [i32; 3], Fault)> = None;
        // Each leg has a limit of its own, besides the limit of the whole move.
        let leg_budget = Budget::for_a_region(&query.settings().reach);
        let mut length = 2;
        while left.first[axis] < left.end[axis] {
            let segment = left.split_off(axis, heading.positive, length);
            length = LONGEST_SEGMENT.min(2 * length);
            let nearest_cell = if heading.positive {
                segment.first[axis]
            } else {
                segment.end[axis] - 1
            };
            let nearest_face =
                heading.signed(nearest_cell.into()) + heading.back(query.settings().reach.bounds);
            if nearest_face - MARGIN > lesser(stop, fault.map_or(stop, |(at, ..)| at)) {
                break;
            }
            leg_budget.spend_on_area(&area.part(segment))?;
            query.for_each_block(&area.part(segment), |block| {
                query.budget.for_each_box_near(block, path, |part| {
                    match (heading.stop(shrunk, part), block.fault()) {
                        (at, None) => stop = lesser(at, stop),
                        (at, Some(found)) => keep_least(&mut fault, (at, block.cell(), found)),
                    }
                });
            })?;
        }
        match fault {
            Some((at, cell, fault)) if at < lesser(stop, limit) => Err(fault.error(cell)),
            _ => Ok(stop),
        }
    }

    /// A box that is no wider than twice the tolerance shrinks to nothing, and would slip between any two boxes. Such a box
    /// stops where the solid is on both sides of it, however many boxes that takes.
    #[cold]
    fn first_stop_of_thin(
        &self,
        shrunk: Aabb,
        heading: Heading,
        limit: f64,
    ) -> Result<f64, QueryError> {
        let [u, v] = heading.axis.others();
        let probes =
            [0, 1, 2, 3].map(|corner| side_of(side_of(shrunk, u, corner & 1 == 0), v, corner < 2));
        let is_solid = |probe: Aabb, back: f64, front: f64| {
            self.0.is_occupied(heading.between(probe, back, front))
        };
        let is_inside = |at: f64| {
            probes
                .iter()
                .all(|&probe| is_solid(probe, at.next_down(), at) == Ok(true))
        };
        // If the box is thin along the leg too, its shrunk front may be in a wall behind it.
        let front = heading.front(shrunk);
        let starts = [front, greater(heading.back(shrunk).next_up(), front)];
        let Some(mut position) = starts.into_iter().find(|&start| !is_inside(start)) else {
            // The box is inside a block already, and may leave.
            return self.first_face(shrunk, heading, limit);
        };
        while position <= limit {
            let mut next = position;
            for probe in probes {
                if !is_solid(probe, position, position.next_up())? {
                    let probe = heading.between(probe, position, position);
                    next = greater(self.first_face(probe, heading, limit)?, next);
                }
            }
            if next == position {
                break;
            }
            position = next;
        }
        self.0.budget.check().map(|()| position)
    }
}
