//! A character's own move.
//!
//! On the ground the body walks each leg from one event to the next: a riser that stops it, or the edge of what it stands on.
//! So it goes the same way at any speed.

use super::footprint::{TREAD, height_of_riser};
use super::{Controller, Displaced};
use crate::math::{add, greater, lesser};
use crate::world::BlockSource;
use crate::world::cells::MARGIN;
use crate::world::depenetration::Depenetrated;
use crate::world::movement::Heading;
use crate::world::neighbourhood::Nearby;
use crate::{Aabb, Axis, Contact, EPSILON, Movement, QueryError};

/// How much of a body that keeps to an edge stays over the ground. It is well over the rounding of an `f32` position.
const TOEHOLD: f64 = 0.025;
/// A walk goes this far past an edge before it looks for the ground again.
const PAST_THE_EDGE: f64 = 3.0 * EPSILON;
/// What each event costs the budget, since it may look only at boxes that have been gathered.
const EVENT_COST: u64 = 64;

/// A walk that is under way.
struct Walk<'a> {
    controller: &'a Controller,
    movement: Movement,
    /// How far rounding may have moved each side of the body.
    error: [f64; 3],
    /// The height of a step whose tread the body may not be over yet, or else 0.
    last_step: f64,
}

impl Walk<'_> {
    fn follow(&mut self, piece: &Movement) {
        self.movement.aabb = piece.aabb;
        self.movement.delta = add(self.movement.delta, piece.delta);
    }

    /// How far down the body follows the ground.
    fn snap(&self) -> f64 {
        let Controller {
            snap_distance,
            edge_drop,
            keeps_to_edges,
            ..
        } = *self.controller;
        let furthest = greater(snap_distance, if keeps_to_edges { edge_drop } else { 0.0 });
        greater(furthest, self.last_step) + self.error[1] + MARGIN
    }
}

impl<'shapes, F: BlockSource<'shapes>> Nearby<'_, F> {
    /// Moves a body that is free. Returns its move, and its ground.
    #[inline]
    pub(super) fn stride(
        &mut self,
        controller: &Controller,
        body: &mut Displaced,
        freed: &Depenetrated,
        wanted @ [dx, dy, dz]: [f64; 3],
    ) -> Result<(Movement, Option<Contact>), QueryError> {
        let mut movement = self.slide(&freed.aabb, &wanted, self.query.settings().tolerance)?;
        let mut ground = None;
        if movement.on_ground | controller.on_ground & (dy <= 0.0) {
            // Most moves stay on one level, and are too short to pass over a dip.
            let [width, _, depth] = freed.aabb.size();
            let is_short = (dx.abs() < width) & (dz.abs() < depth);
            if is_short & !(movement.blocked[0] | movement.blocked[2] | controller.keeps_to_edges) {
                ground = self.ground_under(movement.aabb)?;
            }
            if ground.is_none() {
                (movement, ground) =
                    self.walk_over_steps(controller, body, &freed.aabb, &wanted)?;
            } else {
                (movement.blocked[1], movement.on_ground) = (true, true);
            }
        }
        if freed.is_trimmed {
            movement.aabb = body.aabb.translate(movement.delta);
        }
        Ok((movement, ground))
    }

    /// The move and the ground of a body that lands in this move, or that was standing and is not moving up.
    #[inline(never)]
    fn walk_over_steps(
        &mut self,
        controller: &Controller,
        body: &mut Displaced,
        aabb: &Aabb,
        wanted: &[f64; 3],
    ) -> Result<(Movement, Option<Contact>), QueryError> {
        let tolerance = self.query.settings().tolerance;
        let mut walk = Walk {
            controller,
            movement: self.slide(aabb, &[0.0, wanted[1], 0.0], tolerance)?,
            error: self.query.rounding(*aabb).error(*aabb),
            last_step: 0.0,
        };
        let fall = walk.movement.delta[1];
        if !(walk.movement.on_ground || self.follow_the_ground_down(&mut walk)?) {
            return Ok((self.slide(aabb, wanted, tolerance)?, None));
        }
        let axes = match wanted[0].abs() < wanted[2].abs() {
            true => [Axis::Z, Axis::X],
            false => [Axis::X, Axis::Z],
        };
        for axis in axes {
            self.walk_leg(&mut walk, axis, wanted[axis as usize])?;
        }
        walk.movement.on_ground = self.follow_the_ground_down(&mut walk)?;
        walk.movement.blocked[1] |= walk.movement.on_ground;
        let stepped = walk.movement.delta[1] - fall;
        if stepped.abs() > walk.error[1] + MARGIN {
            body.stepped += stepped;
        }
        let ground = match walk.movement.on_ground {
            true => self.ground_under(walk.movement.aabb)?,
            false => None,
        };
        Ok((walk.movement, ground))
    }

    fn walk_leg(&mut self, walk: &mut Walk<'_>, axis: Axis, wanted: f64) -> Result<(), QueryError> {
        let (index, tolerance) = (axis as usize, self.query.settings().tolerance);
        let heading = Heading {
            axis,
            positive: wanted > 0.0,
        };
        let (mut left, mut has_stepped) = (wanted.abs(), false);
        while left > 0.0 {
            self.query.budget.spend(EVENT_COST)?;
            let mut edge = self.distance_to_edge(walk.movement.aabb, heading, 0.0, has_stepped)?;
            if edge.is_none() && self.follow_the_ground_down(walk)? {
                edge = self.distance_to_edge(walk.movement.aabb, heading, 0.0, false)?;
            }
            let mut length = edge.map_or(left, |edge| lesser(edge + PAST_THE_EDGE, left));
            if walk.controller.keeps_to_edges {
                length = lesser(self.safe_distance(walk, heading, has_stepped)?, length);
                if length < EPSILON {
                    return Ok(());
                }
            }
            let mut delta = [0.0; 3];
            delta[index] = heading.signed(length);
            let piece = self.slide(&walk.movement.aabb, &delta, tolerance)?;
            walk.follow(&piece);
            // A move that ends at a stair may be cut short by a rounding error, which must not stop the character.
            let gone = heading.signed(piece.delta[index]);
            if gone >= TREAD {
                walk.last_step = 0.0;
            }
            if length - gone <= EPSILON {
                (left, has_stepped) = (left - length, false);
            } else if (gone > 0.0 || !has_stepped) && self.step_onto_the_tread(walk, heading)? {
                (left, has_stepped) = (left - gone, true);
            } else {
                walk.movement.blocked[index] = true;
                return Ok(());
            }
        }
        // The sum of the pieces may be off by a rounding error.
        if (walk.movement.delta[index] - wanted).abs() < 1e-12 {
            walk.movement.delta[index] = wanted;
        }
        Ok(())
    }

    /// How far a body that keeps to edges can go on the ground that it has now.
    fn safe_distance(
        &self,
        walk: &Walk<'_>,
        heading: Heading,
        has_stepped: bool,
    ) -> Result<f64, QueryError> {
        let (aabb, axis) = (walk.movement.aabb, heading.axis as usize);
        let depth = greater(walk.controller.edge_drop, 0.0) + walk.error[1] + MARGIN;
        let toehold = lesser(
            greater(TOEHOLD, 2.0 * walk.error[axis]),
            aabb.size()[axis] / 2.0,
        );
        let edge = self.distance_to_edge(aabb, heading, depth, has_stepped)?;
        Ok(edge.map_or(f64::INFINITY, |edge| edge - toehold))
    }

    /// Lifts a body that a riser has stopped. Returns false if the riser is too high, or there is no room.
    fn step_onto_the_tread(
        &mut self,
        walk: &mut Walk<'_>,
        heading: Heading,
    ) -> Result<bool, QueryError> {
        let (aabb, tolerance) = (walk.movement.aabb, self.query.settings().tolerance);
        let highest = greater(walk.controller.step_height, 0.0) + walk.error[1];
        let Some(rise) = height_of_riser(aabb, heading, highest, tolerance, |region| {
            self.top_in(region)
        })?
        else {
            return Ok(false);
        };
        let risen = self.slide(&aabb, &[0.0, rise, 0.0], tolerance)?;
        let has_room = rise - risen.delta[1] <= EPSILON;
        if has_room {
            walk.follow(&risen);
            walk.last_step = rise;
        }
        Ok(has_room)
    }

    /// The highest top of the solids that intersect a region, or negative infinity.
    pub(super) fn top_in(&self, region: Aabb) -> Result<f64, QueryError> {
        let mut top = f64::NEG_INFINITY;
        self.query.budget.spend(EVENT_COST)?;
        self.for_each_solid_in(region, |part| top = greater(part.aabb().max[1], top))?;
        Ok(top)
    }

    /// Puts the body onto the ground, if that is within its snap. Returns whether the body has landed.
    fn follow_the_ground_down(&mut self, walk: &mut Walk<'_>) -> Result<bool, QueryError> {
        let down = self.slide(
            &walk.movement.aabb,
            &[0.0, -walk.snap(), 0.0],
            self.query.settings().tolerance,
        )?;
        if down.on_ground {
            walk.follow(&down);
        }
        walk.last_step = 0.0;
        Ok(down.on_ground)
    }
}
