//! Which obstacle a character goes with.

use core::cmp::Reverse;

use arrayvec::ArrayVec;

use super::carry::before;
use crate::math::keep_least;
use crate::world::BlockSource;
use crate::world::neighbourhood::Nearby;
use crate::world::region::Body;
use crate::{Aabb, Direction, QueryError};

/// How many different moves are weighed against each other.
const MOST_CANDIDATES: usize = 16;

/// Moves, each with the area that makes it. Areas are in fixed point, so that their sums do not depend on their order.
type Candidates = ArrayVec<([f64; 3], u128), { MOST_CANDIDATES + 1 }>;

impl<'shapes, F: BlockSource<'shapes>> Nearby<'_, F> {
    /// The move of what the body stood on, before the obstacles moved. If the body stood on several things, the one that was
    /// under the most of it counts. Obstacles that move alike count as one, and so do blocks and all that stands still.
    ///
    /// So that the cost is linear, a move counts only if it has a sixteenth of all that moves, or is the move of the largest
    /// single box. That leaves none out, unless the body is on more than sixteen things that all move differently.
    pub(super) fn ride(
        &self,
        aabb: Aabb,
        margins: [f64; 3],
        moves: &[[f64; 3]],
    ) -> Result<[f64; 3], QueryError> {
        let body = Body::new(aabb, margins);
        let area_under = |part: Aabb| {
            let area = body
                .touch(Direction::Down, part)
                .map_or(0.0, |(_, area)| area);
            u128::from((area * f64::from(1 << 30)) as u64)
        };
        let mut sole = aabb;
        [sole.min[1], sole.max[1]] = [
            aabb.min[1] - 2.0 * margins[1],
            aabb.min[1] + 2.0 * margins[1],
        ];

        let (mut candidates, mut largest, mut moving, mut still) = (Candidates::new(), None, 0, 0);
        self.query
            .for_each_moving_obstacle(sole, moves, |obstacle, delta| {
                let area = area_under(before(obstacle, delta));
                if delta == [0.0; 3] {
                    still += area;
                } else if area > 0 {
                    moving += area;
                    keep_least(&mut largest, (Reverse(area), delta));
                    nominate(&mut candidates, delta, area);
                }
            })?;
        let Some((_, of_largest)) = largest else {
            return Ok([0.0; 3]);
        };
        candidates.push((of_largest, 0));
        candidates.iter_mut().for_each(|(_, area)| *area = 0);
        self.query
            .for_each_moving_obstacle(sole, moves, |obstacle, delta| {
                if let Some((_, area)) = candidates.iter_mut().find(|(known, _)| *known == delta) {
                    *area += area_under(before(obstacle, delta));
                }
            })?;
        let mut best = None;
        for (delta, area) in candidates {
            if delta == of_largest || area * MOST_CANDIDATES as u128 >= moving {
                keep_least(&mut best, (Reverse(area), delta));
            }
        }
        self.query.for_each_block_in(sole, |block| {
            self.query
                .budget
                .for_each_box_near(block, sole, |part| still += area_under(part));
        })?;
        let ridden = best.filter(|&(Reverse(area), _)| area > still);
        Ok(ridden.map_or([0.0; 3], |(_, delta)| delta))
    }
}

/// One step of Misra and Gries's count. In the end, each move that has over a seventeenth of the area is a candidate.
fn nominate(candidates: &mut Candidates, delta: [f64; 3], area: u128) {
    match candidates.iter_mut().find(|(known, _)| *known == delta) {
        Some((_, sum)) => *sum += area,
        None => candidates.push((delta, area)),
    }
    if candidates.is_full() {
        let least = candidates
            .iter()
            .fold(area, |least, &(_, sum)| least.min(sum));
        candidates.retain(|(_, sum)| {
            *sum -= least;
            *sum > 0
        });
    }
}
