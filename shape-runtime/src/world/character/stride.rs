//! A character's own move.

use super::{Controller, Displaced};
use crate::aabb::greater;
use crate::world::BlockSource;
use crate::world::cells::MARGIN;
use crate::world::neighbourhood::{Detail, Nearby};
use crate::{Aabb, EPSILON, Movement, QueryError};

impl<'shapes, F: BlockSource<'shapes>> Nearby<'_, F> {
    /// Frees the body and then walks it. Returns the walk, or `None` if the body cannot be freed.
    #[inline(always)]
    pub(super) fn escape_and_stride(
        &mut self,
        controller: &Controller,
        body: &mut Displaced,
        delta: [f64; 3],
        obstacle_moves: &[[f64; 3]],
    ) -> Result<Option<Movement>, QueryError> {
        let keeps_to_ground = controller.on_ground & (delta[1] <= 0.0);
        // The margin takes in a floor that is exactly that far down.
        let snap = greater(controller.snap_distance, 0.0) + MARGIN;

        // What is gathered here usually serves the whole tick: whether the body is free, its slide, and the ground after.
        let below = if keeps_to_ground { snap } else { 0.0 };
        let region = body
            .aabb
            .expand_towards([delta[0], delta[1] - below, delta[2]]);
        let region = region.inflate(self.query.settings().tolerance + MARGIN);
        self.cover_in(Detail::Solid, region);
        if self.intersects_box(self.query.core(body.aabb))? {
            let Some(way_out) = self.escape(body.aabb, obstacle_moves)? else {
                return Ok(None);
            };
            body.follow(&way_out);
        }

        let drop =
            |near: &mut Self, aabb: Aabb, depth: f64| near.slide_entity(aabb, [0.0, -depth, 0.0]);
        let keeps_to_edges = keeps_to_ground & controller.keeps_to_edges;
        let mut wanted = match keeps_to_edges {
            true => self.sneak(body.aabb, delta, controller.step_height)?,
            false => delta,
        };
        loop {
            let (step_height, on_ground) = (controller.step_height, controller.on_ground);
            let mut walked = self.walk_entity(body.aabb, wanted, step_height, on_ground)?;
            let deepest_step = greater(controller.step_height, 0.0) + MARGIN;
            if keeps_to_edges
                && [wanted[0], wanted[2]] != [0.0; 2]
                && !drop(self, walked.aabb, deepest_step)?.on_ground
                && drop(self, body.aabb, deepest_step)?.on_ground
            {
                // There was ground where it meant to go, but a wall has stopped it short of that, over a gap.
                wanted = [0.0, delta[1], 0.0];
                continue;
            }
            body.follow(&walked);
            // A move that ends at a stair may be cut short by a rounding error, which must not stop the character.
            for axis in [0, 2] {
                walked.blocked[axis] &= (wanted[axis] - walked.delta[axis]).abs() > EPSILON;
            }
            if keeps_to_ground {
                // A move goes down before it goes across, so it may end over the next stair, or over nothing.
                let down = drop(self, walked.aabb, snap)?;
                walked.on_ground = down.on_ground;
                if down.on_ground {
                    walked.blocked[1] = true;
                    body.follow(&down);
                }
            }
            return Ok(Some(walked));
        }
    }
}
