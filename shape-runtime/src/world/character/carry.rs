//! How moving obstacles carry and push a character.
//!
//! They are taken to move one axis at a time. On one axis, each obstacle that is level with the body is either behind
//! it or ahead of it, and must stay so. That gives the least and the most that the body can move, whatever the order
//! of the obstacles, and nothing can pass through it.

use core::array::from_fn;

use super::Displaced;
use super::footprint::height_of_riser;
use crate::math::{add, greater, lesser};
use crate::world::BlockSource;
use crate::world::movement::Heading;
use crate::world::neighbourhood::Nearby;
use crate::{Aabb, Axis, EPSILON, QueryError};

/// Where an obstacle was before it made these parts of its move.
pub(super) fn before(obstacle: Aabb, parts: [f64; 3]) -> Aabb {
    obstacle.translate(parts.map(|part| -part))
}

/// The obstacles' moves along one axis.
#[derive(Clone, Copy)]
struct Phase<'a> {
    moves: &'a [[f64; 3]],
    axis: Axis,
    /// 1 for each axis along which the obstacles had yet to move when the phase began.
    pending: [f64; 3],
    /// How far the body may be into an obstacle, and still be beside it.
    margins: [f64; 3],
}

impl Phase<'_> {
    /// Where an obstacle is when the phase begins, and when it ends.
    fn places(&self, now: Aabb, delta: [f64; 3]) -> [Aabb; 2] {
        let mut parts = from_fn(|axis| self.pending[axis] * delta[axis]);
        let old = before(now, parts);
        parts[self.axis as usize] = 0.0;
        [old, before(now, parts)]
    }
}

impl<'shapes, F: BlockSource<'shapes>> Nearby<'_, F> {
    /// Moves the body with the obstacles. Returns whether an obstacle has squeezed the body against something.
    #[inline(never)]
    pub(super) fn carry(
        &mut self,
        body: &mut Displaced,
        moves: &[[f64; 3]],
        step_height: f64,
    ) -> Result<bool, QueryError> {
        // Both the body and the obstacles may have been rounded. Where an obstacle was is worked out from where it is, so
        // faces need some margin even with no tolerance.
        let (error, size) = (
            self.query.rounding(body.aabb).error(body.aabb),
            body.aabb.size(),
        );
        let tolerance = greater(self.query.settings().tolerance, EPSILON);
        let margins: [f64; 3] =
            from_fn(|axis| lesser(3.0 * error[axis], size[axis] / 3.0) + tolerance);
        if self.longest_move_at(body.aabb, margins, moves)? == 0.0 {
            return Ok(false);
        }
        let ride = self.ride(body.aabb, margins, moves)?;
        let (mut pending, mut is_squeezed) = ([1.0; 3], false);
        for axis in [Axis::Y, Axis::X, Axis::Z] {
            let phase = Phase {
                moves,
                axis,
                pending,
                margins,
            };
            is_squeezed |= self.carry_along(body, &phase, ride[axis as usize], step_height)?;
            pending[axis as usize] = 0.0;
        }
        Ok(is_squeezed)
    }

    /// The longest part of the move of any obstacle that has touched the body. No obstacle can push the body further.
    fn longest_move_at(
        &self,
        aabb: Aabb,
        margins: [f64; 3],
        moves: &[[f64; 3]],
    ) -> Result<f64, QueryError> {
        let (mut longest, region) = (0.0, aabb.inflate(margins.into_iter().fold(0.0, greater)));
        self.query
            .for_each_moving_obstacle(region, moves, |_, delta| {
                longest = delta.map(f64::abs).into_iter().fold(longest, greater);
            })?;
        Ok(longest)
    }

    /// Moves the body along one axis, by `ride` if it can. Returns whether the body is squeezed.
    fn carry_along(
        &mut self,
        body: &mut Displaced,
        phase: &Phase<'_>,
        ride: f64,
        step_height: f64,
    ) -> Result<bool, QueryError> {
        let (index, margin) = (phase.axis as usize, phase.margins[phase.axis as usize]);
        let (mut start, mut moved) = (body.aabb, 0.0);
        loop {
            let [least, most] = self.room(start, phase, ride)?;
            let mut target = match least <= most {
                true => ride.clamp(least, most),
                // No move satisfies both limits, so take the shortest that lies between them.
                false => 0.0_f64.clamp(most, least),
            };
            if target * moved < moved * moved {
                // A step has lifted the body clear of the obstacle that was pushing it.
                target = moved;
            }
            let gone = self.slide_among_blocks(body, index, target - moved)?;
            moved += gone;
            if (least - margin..=most + margin).contains(&moved) {
                return Ok(false);
            }
            let is_pushed_both_ways = least > margin && most < -margin;
            if phase.axis == Axis::Y || is_pushed_both_ways {
                return Ok(true);
            }
            let heading = Heading {
                axis: phase.axis,
                positive: least > margin,
            };
            let Some(rise) = self.step_when_pushed(body, phase, heading, start, step_height)?
            else {
                return Ok(true);
            };
            start = start.translate([0.0, rise, 0.0]);
        }
    }

    /// Returns how far the body has gone along that axis.
    fn slide_among_blocks(
        &mut self,
        body: &mut Displaced,
        axis: usize,
        length: f64,
    ) -> Result<f64, QueryError> {
        if length == 0.0 {
            return Ok(0.0);
        }
        let delta = from_fn(|side| if side == axis { length } else { 0.0 });
        let movement = self.among_blocks(|blocks| blocks.slide_entity(body.aabb, delta, 0.0))?;
        body.follow(&movement);
        Ok(movement.delta[axis])
    }

    /// Lifts a body that is being pushed against a riser, and returns by how much. The body was at `start` before the push.
    #[cold]
    fn step_when_pushed(
        &mut self,
        body: &mut Displaced,
        phase: &Phase<'_>,
        heading: Heading,
        start: Aabb,
        step_height: f64,
    ) -> Result<Option<f64>, QueryError> {
        let (aabb, tolerance) = (body.aabb, self.query.settings().tolerance);
        let top_in = |region: Aabb| {
            let mut top = self.among_blocks(|blocks| blocks.top_in(region))?;
            self.query
                .for_each_moving_obstacle(region, phase.moves, |now, delta| {
                    let [old, new] = phase.places(now, delta);
                    let is_ahead = heading.back(old)
                        >= heading.front(start) - phase.margins[phase.axis as usize];
                    if is_ahead && new.intersects_box(region) {
                        top = greater(new.max[1], top);
                    }
                })?;
            Ok(top)
        };
        let Some(rise) = height_of_riser(aabb, heading, step_height, tolerance, top_in)? else {
            return Ok(None);
        };
        let upward = Phase {
            axis: Axis::Y,
            ..*phase
        };
        let mut risen = Displaced::at(aabb);
        if self.room(aabb.union(start), &upward, rise)?[1] < rise - EPSILON
            || self.slide_among_blocks(&mut risen, 1, rise)? < rise - EPSILON
        {
            return Ok(None);
        }
        (body.aabb, body.stepped) = (risen.aabb, body.stepped + risen.delta[1]);
        body.delta = add(body.delta, risen.delta);
        Ok(Some(risen.delta[1]))
    }

    /// The least and the most that a body can move along the phase's axis, and stay on its side of each obstacle. A limit
    /// that is beyond both `ride` and any push may be left out.
    fn room(&self, aabb: Aabb, phase: &Phase<'_>, ride: f64) -> Result<[f64; 2], QueryError> {
        let (index, [u, v], margins) = (phase.axis as usize, phase.axis.others(), phase.margins);
        let reach = greater(
            self.longest_move_at(aabb, margins, phase.moves)?,
            ride.abs(),
        ) + margins[index];
        let mut region = aabb;
        [region.min[index], region.max[index]] = [aabb.min[index] - reach, aabb.max[index] + reach];
        let [mut least, mut most] = [f64::NEG_INFINITY, f64::INFINITY];
        self.query
            .for_each_moving_obstacle(region, phase.moves, |now, delta| {
                let [old, _] = phase.places(now, delta);
                let is_behind = |side: usize| old.max[side] <= aabb.min[side] + margins[side];
                let is_ahead = |side: usize| old.min[side] >= aabb.max[side] - margins[side];
                if is_behind(u) | is_ahead(u) | is_behind(v) | is_ahead(v) {
                    return;
                }
                // What is not coming closer does not push, even if it is a little in the body.
                if is_behind(index) {
                    let push = now.max[index] - aabb.min[index];
                    least = greater(
                        if delta[index] > 0.0 {
                            push
                        } else {
                            lesser(push, 0.0)
                        },
                        least,
                    );
                } else if is_ahead(index) {
                    let push = now.min[index] - aabb.max[index];
                    most = lesser(
                        if delta[index] < 0.0 {
                            push
                        } else {
                            greater(push, 0.0)
                        },
                        most,
                    );
                }
            })?;
        Ok([least, most])
    }
}
