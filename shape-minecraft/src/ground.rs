//! What is under an entity's feet, as Minecraft finds it.

use blockshapes::__private::shared::{SOLE, back_off, block_underfoot, cell_of};
use blockshapes::{Aabb, BlockSource, QueryError, World};

use crate::facts::Quirk;
use crate::{EPSILON, Version};

/// How far under the feet friction comes from.
const FRICTION_DEPTH: f64 = 0.500_001_f32 as f64;
/// Before this version, a sneaking player's whole body was tested for ground.
const TESTS_UNDER_THE_FEET_SINCE: [u8; 3] = [1, 20, 5];
/// The most places that a sneaking move tries.
const MOST_TRIES: u32 = 1 << 16;

impl Version {
    /// `delta`, cut back as Minecraft does for a sneaking player, so that it does not walk off an edge. Pass
    /// the result to [`World::walk`]. Call it only for a player that moves itself, and is not flying.
    ///
    /// It applies if the player is not rising, and is `on_ground`, or has fallen less than a step and has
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
    /// As for [`World::overlaps`], of each place that it tries. If a number is not finite, or the move must
    /// be cut back by thousands of blocks.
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
        check(aabb, [dx, dy, dz, step_height, fall_distance])?;
        let probe = |dx: f64, dz: f64, depth: f64| self.sneak_probe(aabb, [dx, -depth, dz]);
        let rest_of_a_step = match self.number < TESTS_UNDER_THE_FEET_SINCE {
            true => f64::from(step_height as f32 - fall_distance as f32),
            false => step_height - fall_distance,
        };
        let mut tries = 0;
        let mut can_fall = |dx: f64, dz: f64, depth: f64| {
            tries += 1;
            if tries > MOST_TRIES {
                return Err(QueryError::TooManyCells);
            }
            is_clear(world, probe(dx, dz, depth))
        };
        let is_above_ground = dy <= 0.0
            && (on_ground || fall_distance < step_height && !can_fall(0.0, 0.0, rest_of_a_step)?);
        if !is_above_ground || [dx, dz] == [0.0; 2] {
            return Ok(delta);
        }
        let strip = probe(0.0, 0.0, step_height);
        back_off(
            world,
            strip,
            delta,
            || Ok(true),
            |dx, dz| can_fall(dx, dz, step_height),
        )
    }

    /// A player can fall by this offset if nothing collides with the box that this returns.
    #[inline]
    fn sneak_probe(&self, aabb: Aabb, offset @ [dx, dy, dz]: [f64; 3]) -> Aabb {
        if self.number < TESTS_UNDER_THE_FEET_SINCE {
            return aabb.translate(offset);
        }
        let (inward, downward) = match self.number < [1, 21, 5] {
            true => (0.0, f64::from(1e-5_f32)),
            false => (EPSILON, EPSILON),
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

    /// The cell of the block that an entity on the ground stands on. `aabb` is where it is after it has `moved`.
    ///
    /// Of the blocks within 1e-6 under the feet, it is the one whose cell has its centre nearest to them.
    /// Ties go to the greatest y, then z, then x. If there is none, it looks again where the entity was
    /// before the level part of its move, so a block that it has just walked off still counts.
    ///
    /// Minecraft does not look again if it also found nothing in the last tick. In that case, give a move of
    /// zero. An entity that is not on the ground has no supporting block, so do not call this for one.
    ///
    /// # Errors
    ///
    /// As for [`World::collisions`], of the places where it looks. If the move is not finite.
    #[doc(alias = "checkSupportingBlock", alias = "mainSupportingBlockPos")]
    pub fn supporting<'shapes>(
        &self,
        world: &World<'_, impl BlockSource<'shapes>>,
        aabb: Aabb,
        moved: impl Into<[f64; 3]>,
    ) -> Result<Option<[i32; 3]>, QueryError> {
        let moved @ [dx, _, dz] = moved.into();
        check(aabb, moved)?;
        let mut sole = aabb;
        [sole.min[1], sole.max[1]] = [aabb.min[1] - SOLE, aabb.min[1]];
        let feet = aabb.feet();
        let mut found = block_underfoot(world, sole, feet)?;
        if found.is_none() {
            // In a world of `f32` positions, the sole is too thin to meet anything.
            found = world.supporting(aabb)?;
        }
        if found.is_none() && [dx, dz] != [0.0; 2] {
            found = nearest_block(world, &sole.translate([-dx, 0.0, -dz]), &feet)?;
        }
        Ok(found)
    }

    /// The cell whose block gives an entity its friction, speed and jump, given its [`supporting`](Version::supporting)
    /// block. It is just over half a block under the feet, so it is the ice under a carpet.
    ///
    /// The cell is in the column of the supporting block, if there is one. If that block is a wall or a fence
    /// gate, it is the block's own cell. Items and orbs look further down, and are not covered. A coordinate
    /// that is out of the range of a cell is clamped to it, and a NaN counts as 0.
    #[doc(alias = "getBlockPosBelowThatAffectsMyMovement", alias = "getOnPos")]
    #[inline]
    #[must_use]
    pub fn friction_cell(
        &self,
        state_at: impl Fn([i32; 3]) -> u32,
        feet: impl Into<[f64; 3]>,
        supporting: Option<[i32; 3]>,
    ) -> [i32; 3] {
        let [x, y, z] = feet.into();
        let below = cell_of(y - FRICTION_DEPTH);
        match supporting {
            Some(cell) if cell[1] == below || self.facts(state_at(cell)).has(Quirk::Raised) => cell,
            Some([x, _, z]) => [x, below, z],
            None => [cell_of(x), below, cell_of(z)],
        }
    }
}

/// Refuses a box or a number that is not finite, and a box that is inverted.
#[inline]
pub(crate) fn check<const N: usize>(aabb: Aabb, numbers: [f64; N]) -> Result<(), QueryError> {
    // A sum is finite only if all its terms are. One that overflows is left to the full test.
    let sum = aabb
        .size()
        .iter()
        .chain(&numbers)
        .fold(0.0, |sum, number| sum + number);
    match sum.is_finite() & (0..3).fold(true, |all, axis| all & (aabb.min[axis] <= aabb.max[axis]))
    {
        true => Ok(()),
        // Copying number by number lets the usual case keep them in registers.
        false => check_each(&Aabb::new(copy(aabb.min), copy(aabb.max)), &copy(numbers)),
    }
}

#[inline(always)]
fn copy<const N: usize>(numbers: [f64; N]) -> [f64; N] {
    core::array::from_fn(|index| numbers[index])
}

#[cold]
fn check_each(aabb: &Aabb, numbers: &[f64]) -> Result<(), QueryError> {
    if !aabb
        .min
        .iter()
        .chain(&aabb.max)
        .chain(numbers)
        .all(|number| number.is_finite())
    {
        return Err(QueryError::NotFinite);
    }
    match aabb.contains(*aabb) {
        true => Ok(()),
        false => Err(QueryError::Inverted),
    }
}

fn is_clear<'shapes>(
    world: &World<'_, impl BlockSource<'shapes>>,
    probe: Aabb,
) -> Result<bool, QueryError> {
    // This sees obstacles too, and settles all but the blocks that barely reach the probe.
    let core = probe.inflate(-EPSILON);
    if probe.intersects(core) && world.overlaps(core)? {
        return Ok(false);
    }
    Ok(nearest_block(world, &probe, &probe.max)?.is_none())
}

/// A copy that is not inlined, for the searches that are rarely made.
#[inline(never)]
fn nearest_block<'shapes>(
    world: &World<'_, impl BlockSource<'shapes>>,
    probe: &Aabb,
    feet: &[f64; 3],
) -> Result<Option<[i32; 3]>, QueryError> {
    block_underfoot(world, *probe, *feet)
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

    #[test]
    fn placing_empties_scaffolding_and_powder_snow_only_in_later_versions() {
        let are_empty = |version: &Version| {
            let mut mover = version.mover(1.0);
            (mover.is_placing, mover.walks_on_powder_snow) = (true, true);
            ["scaffolding", "powder_snow", "stone"].map(|block| {
                let state = version.collision().state(block).unwrap();
                mover.shape_at(state, [0; 3]).unwrap().shape().is_empty()
            })
        };
        assert_eq!(are_empty(&v1_20_1::VERSION), [false; 3]);
        assert_eq!(are_empty(&v1_21_8::VERSION), [true, true, false]);
    }
}
