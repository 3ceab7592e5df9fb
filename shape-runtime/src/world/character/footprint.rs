//! What a character's body finds under it and just ahead of it.

use core::cmp::Reverse;

use crate::math::{greater, keep_least, lesser};
use crate::world::BlockSource;
use crate::world::cells::{MARGIN, floor};
use crate::world::movement::Heading;
use crate::world::neighbourhood::{Nearby, Part};
use crate::world::region::Body;
use crate::{Aabb, Contact, Direction, EPSILON, QueryError};

/// The least tread of a stair. A ledge that is any narrower is part of a wall, such as one of crates whose positions have
/// been rounded.
pub(in crate::world) const TREAD: f64 = 0.01;

/// Orders what a body stands on: the most area first, and then by place, so that the order of the visits is irrelevant.
type Rank = (Reverse<f64>, [i32; 3], Option<usize>);

impl<'shapes, F: BlockSource<'shapes>> Nearby<'_, F> {
    /// Visits each part whose top is at most `depth` below the feet of `aabb`, and under the box once that is shrunk by its
    /// margins.
    #[inline]
    fn for_each_under(
        &self,
        aabb: Aabb,
        depth: f64,
        mut visit: impl FnMut(&Part),
    ) -> Result<(), QueryError> {
        let mut sole = aabb.inflate(-self.query.settings().tolerance);
        let highest = sole.min[1];
        [sole.min[1], sole.max[1]] = [aabb.min[1] - depth - EPSILON, aabb.min[1] + EPSILON];
        self.for_each_solid_in(sole, |part| {
            if part.aabb().max[1] <= highest {
                visit(part);
            }
        })
    }

    /// The block or obstacle that is under the most of a body.
    #[inline]
    pub(super) fn ground_under(&self, aabb: Aabb) -> Result<Option<Contact>, QueryError> {
        let (mut best, mut block): (Option<Rank>, _) = (None, ([0; 3], 0.0));
        self.for_each_under(aabb, 0.0, |part| {
            let (mut solid, mut cell) = (part.aabb(), part.cell);
            if self.has_rows() && part.is_cube() && solid.min == cell.map(f64::from) {
                [cell[0], cell[2]] = [0, 2].map(|axis| most_covered_cell(aabb, solid, axis));
                solid = Aabb::of_cell(cell);
            }
            let shared = |axis: usize| {
                lesser(solid.max[axis], aabb.max[axis]) - greater(solid.min[axis], aabb.min[axis])
            };
            let mut area = shared(0) * shared(2);
            if part.is_obstacle() {
                cell = Body::new(aabb, [0.0; 3]).cell_beyond(Direction::Down, solid);
            } else {
                // The boxes of one block come together.
                area += if block.0 == cell { block.1 } else { 0.0 };
                block = (cell, area);
            }
            keep_least(&mut best, (Reverse(area), cell, part.obstacle_index()));
        })?;
        let contact = |(Reverse(area), cell, obstacle): Rank| Contact {
            side: Direction::Down,
            cell,
            obstacle,
            area,
        };
        Ok(best.map(contact).filter(|contact| contact.area > 0.0))
    }

    /// How far a body can go before it has left all the ground that is now at most `depth` under it. With `has_stepped`, the
    /// tread that the body is about to walk onto counts too. `None` if there is no such ground.
    pub(super) fn distance_to_edge(
        &self,
        aabb: Aabb,
        heading: Heading,
        depth: f64,
        has_stepped: bool,
    ) -> Result<Option<f64>, QueryError> {
        let tolerance = self.query.settings().tolerance;
        let ahead = if has_stepped {
            TREAD + 2.0 * tolerance
        } else {
            0.0
        };
        let footprint = heading.between(aabb, heading.back(aabb), heading.front(aabb) + ahead);
        let mut edge = f64::NEG_INFINITY;
        self.for_each_under(footprint, depth, |part| {
            edge = greater(heading.front(part.aabb()), edge)
        })?;
        Ok((edge > f64::NEG_INFINITY).then_some(edge - heading.back(aabb) - tolerance))
    }
}

/// How far a body must rise to get onto the tread in front of it. `None` if the rise is more than `highest`, or nothing is
/// in the way. `margin` is how far the body may be into what it only touches, and `top_in` gives the highest top of the
/// solids that intersect a region.
pub(super) fn height_of_riser(
    aabb: Aabb,
    heading: Heading,
    highest: f64,
    margin: f64,
    mut top_in: impl FnMut(Aabb) -> Result<f64, QueryError>,
) -> Result<Option<f64>, QueryError> {
    let (shrunk, feet) = (aabb.inflate(-margin), aabb.min[1]);
    let mut ahead = heading.between(
        shrunk,
        heading.front(shrunk),
        heading.front(aabb) + margin + TREAD,
    );
    let mut rise = None;
    loop {
        let top = top_in(ahead)?;
        if top == f64::NEG_INFINITY {
            return Ok(rise);
        }
        if top - feet > highest + MARGIN {
            return Ok(None);
        }
        // A slide would drop a smaller rise, and rounding must not leave the feet under the top.
        let height = greater(top - feet, 2.0 * EPSILON);
        rise = Some(if feet + height < top {
            height.next_up()
        } else {
            height
        });
        [ahead.min[1], ahead.max[1]] = [top + margin, shrunk.max[1] + height];
    }
}

/// The cell, in a row of cubes, that a body covers the most of along one axis. The first such cell wins a tie.
#[inline]
fn most_covered_cell(aabb: Aabb, row: Aabb, axis: usize) -> i32 {
    let [low, high] = [
        greater(row.min[axis], aabb.min[axis]),
        lesser(row.max[axis], aabb.max[axis]),
    ];
    let first = floor(low);
    let seam = f64::from(first + 1);
    first + i32::from(lesser(high - seam, 1.0) > seam - low)
}
