//! How a sneaking player backs off from an edge.

use blockshapes::__private::shared::{Neighbourhood, Solids};
use blockshapes::{Aabb, BlockSource, QueryError, World};

use super::MARGIN;
use crate::checks::{check, check_finite};
use crate::version::Layer;
use crate::{EPSILON, Version};

/// Before this version, a sneaking player's whole body was tested for ground.
const TESTS_UNDER_THE_FEET_SINCE: [u8; 3] = [1, 20, 5];

impl Version {
    /// `delta`, cut back as Minecraft does for a sneaking player, so that it does not walk off an edge. Pass
    /// the result to [`World::walk`]. Call it only for a player that moves itself, and is not flying.
    /// [`Level::move_body`](crate::Level::move_body) does all that for you.
    ///
    /// The rule applies if the player is not rising, and is `on_ground`, or has fallen less than a step and has
    /// ground within the rest of one. The move then shrinks by 0.05 at a time until there is a block or an
    /// obstacle within `step_height` under its end: x alone, then z alone, then both. So a wall beyond a
    /// gap can still stop the player over nothing.
    ///
    /// From 1.21.5 a full cube that is exactly one step down counts as ground, and no other shape does. In 1.20.1
    /// the whole body is lowered and tested, so a wall beside it counts as ground, and it may walk off toward one.
    /// Minecraft's step height is `0.6_f32`, widened.
    ///
    /// # Errors
    ///
    /// As for [`World::sneak`]. If the fall distance is not finite. If the world is of another version, or of another
    /// layer than collision.
    #[doc(alias = "maybeBackOffFromEdge")]
    pub fn sneak<'shapes>(
        &self,
        world: &World<'_, impl BlockSource<'shapes>>,
        aabb: Aabb,
        delta: impl Into<[f64; 3]>,
        step_height: f64,
        on_ground: bool,
        fall_distance: f64,
    ) -> Result<[f64; 3], QueryError> {
        let delta @ [dx, dy, dz] = delta.into();
        let mut near = Neighbourhood::of_world(world);
        self.check_label(near.label(), Layer::Collision)?;
        check(aabb, [dx, dy, dz, step_height])?;
        check_finite(fall_distance)?;
        if dy > 0.0 || [dx, dz] == [0.0; 2] {
            return Ok(delta);
        }
        let probe = self.sneak_probe(aabb, [0.0, -step_height, 0.0]);
        if near.has_ground_throughout(near.without_rounding(probe), delta) {
            return Ok(delta);
        }
        near.cover(probe.expand_towards([dx, 0.0, dz]).inflate(MARGIN));
        let is_clear = |probe: Aabb| match near.without_rounding(probe) {
            // Rounding may leave nothing of a small body's probe.
            probe if !probe.contains(probe) => Ok(true),
            probe => is_clear(&near, probe),
        };
        self.back_off(aabb, delta, step_height, on_ground, fall_distance, is_clear)
    }

    /// The rule itself, for a move that does not rise. `is_clear` says whether nothing collides with a box.
    #[inline(always)]
    pub(crate) fn back_off(
        &self,
        aabb: Aabb,
        delta: [f64; 3],
        step_height: f64,
        on_ground: bool,
        fall_distance: f64,
        is_clear: impl Fn(Aabb) -> Result<bool, QueryError>,
    ) -> Result<[f64; 3], QueryError> {
        let can_fall =
            |dx: f64, dz: f64, depth: f64| is_clear(self.sneak_probe(aabb, [dx, -depth, dz]));
        if !on_ground {
            let rest_of_a_step = match self.is_since(TESTS_UNDER_THE_FEET_SINCE) {
                true => step_height - fall_distance,
                false => f64::from(step_height as f32 - fall_distance as f32),
            };
            if fall_distance >= step_height || can_fall(0.0, 0.0, rest_of_a_step)? {
                return Ok(delta);
            }
        }
        Neighbourhood::back_off(delta, |dx, dz| can_fall(dx, dz, step_height))
    }

    /// The box to test for ground. A player can fall by this offset if nothing collides with that box.
    #[inline(always)]
    fn sneak_probe(&self, aabb: Aabb, offset @ [dx, dy, dz]: [f64; 3]) -> Aabb {
        if !self.is_since(TESTS_UNDER_THE_FEET_SINCE) {
            return aabb.translate(offset);
        }
        let (inward, downward) = match self.is_since([1, 21, 5]) {
            true => (EPSILON, EPSILON),
            false => (0.0, f64::from(1e-5_f32)),
        };
        let Aabb { min, max } = aabb;
        let low = [
            min[0] + inward + dx,
            min[1] + dy - downward,
            min[2] + inward + dz,
        ];
        let high = [max[0] - inward + dx, min[1], max[2] - inward + dz];
        Aabb::new(low, low).union(Aabb::new(high, high))
    }
}

/// Does nothing collide with `probe`, by Minecraft's test?
#[inline]
pub(crate) fn is_clear(near: &impl Solids, probe: Aabb) -> Result<bool, QueryError> {
    let mut collides = false;
    near.for_each_part(probe, |part| collides |= part.reaches_into(&probe, EPSILON))?;
    Ok(!collides)
}

#[cfg(test)]
mod tests {
    use blockshapes::{Aabb, StepRule};

    use crate::{Version, v1_20_1, v1_21_8};

    #[test]
    fn the_rules_of_movement_change_with_the_version() {
        let rules = |version: &Version| {
            let world = version
                .collision()
                .world(|cell| u32::from(matches!(cell, [0, -1, 0] | [1, -2, 0])));
            let body = Aabb::new([0.95, 0.0, 0.2], [1.55, 1.8, 0.8]);
            (
                version.step_rule(),
                version.sneak(&world, body, [0.1, 0.0, 0.0], 1.0, true, 0.0),
            )
        };
        assert_eq!(rules(&v1_20_1::VERSION), (StepRule::Legacy, Ok([0.0; 3])));
        assert_eq!(
            rules(&v1_21_8::VERSION),
            (StepRule::Current, Ok([0.1, 0.0, 0.0]))
        );
    }

    #[test]
    fn a_wall_beside_the_body_was_ground() {
        let dx = |version: &Version| {
            let world = version
                .collision()
                .world(|cell| u32::from(matches!(cell, [0, -1, 0] | [2, 0, 0])));
            let body = Aabb::from_feet([1.25, 0.0, 0.5], 0.6, 1.5);
            version
                .sneak(&world, body, [0.5, -0.08, 0.0], 0.6, true, 0.0)
                .map(|[dx, ..]| dx > 0.05)
        };
        assert_eq!(
            [&v1_20_1::VERSION, &v1_21_8::VERSION].map(dx),
            [Ok(true), Ok(false)]
        );
    }
}
