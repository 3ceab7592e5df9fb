//! Cutting a move back, so that it does not go over an edge.

use core::array::from_fn;

use super::ground::{SOLE, under};
use super::nearby::{Boxes, Nearby};
use crate::aabb::{add, greater, lesser, sub};
use crate::world::cells::MARGIN;
use crate::world::checks::{check_box, check_point};
use crate::world::query::Query;
use crate::world::{BlockSource, CellSet, World};
use crate::{Aabb, QueryError};

/// A sneaking move is cut back by this much at a time.
const BACK_OFF: f64 = 0.05;

impl<'shapes, F: BlockSource<'shapes>> World<'_, F> {
    /// `delta`, cut back so that a sneaking entity's move ends over ground. Pass the result to
    /// [`World::walk`].
    ///
    /// Ground is any block or obstacle within `step_height` under the feet, so a wall is none. The
    /// move shrinks by 0.05 at a time until it ends over ground: x alone, then z alone, then both.
    /// It is left as it is if the entity is rising, or has no ground under it to begin with.
    ///
    /// Only the end of the move is tested. If a wall stops it short, over a gap, the entity still falls.
    ///
    /// A Minecraft server needs `Version::sneak` in `blockshapes-minecraft`, which also depends on the entity's
    /// fall.
    ///
    /// # Errors
    ///
    /// As for [`World::overlaps`]. If all the places that it tries have more than 2^22 cells together, as when
    /// the move must be cut back by thousands of blocks. If the step height or the move is not finite.
    #[doc(alias = "crouch")]
    pub fn sneak(
        &self,
        aabb: Aabb,
        delta: impl Into<[f64; 3]>,
        step_height: f64,
    ) -> Result<[f64; 3], QueryError> {
        self.move_query().sneak(aabb, delta.into(), step_height)
    }
}

impl<'shapes, F: BlockSource<'shapes>> Query<'_, F> {
    #[inline]
    pub(in crate::world) fn sneak(
        &self,
        aabb: Aabb,
        delta @ [_, dy, _]: [f64; 3],
        step_height: f64,
    ) -> Result<[f64; 3], QueryError> {
        self.settings().check(aabb)?;
        check_point([0.0, step_height, 0.0])?;
        check_box(aabb.translate(delta))?;
        let footing = self.footing(aabb)?;
        let aabb = aabb.translate(footing.shift);
        if dy > 0.0 {
            return Ok(delta);
        }
        let at_start = under(aabb, greater(step_height, SOLE), footing.tolerance);
        // Enough of the box must stay over the ground that it is still there after its position is rounded.
        let (mut strip, core) = (at_start, self.core(aabb));
        for axis in [0, 2] {
            [strip.min[axis], strip.max[axis]] = [core.min[axis], core.max[axis]];
        }
        back_off(
            self.world(),
            strip,
            delta,
            || self.intersects_box(at_start),
            |dx, dz| Ok(!self.intersects_box(strip.translate([dx, 0.0, dz]))?),
        )
    }
}

/// Cuts a sneaking move back for as long as the entity can fall at its end: x alone, then z alone, then both. It
/// does so only if the rule `applies`.
///
/// `strip` is the space under the entity in which ground counts. The blocks around a short move are gathered once,
/// and `can_fall` is asked only about a level move that leaves the strip barely touching them.
#[inline]
pub fn back_off<'shapes>(
    world: &World<'_, impl BlockSource<'shapes>>,
    strip: Aabb,
    delta @ [mut dx, dy, mut dz]: [f64; 3],
    applies: impl FnOnce() -> Result<bool, QueryError>,
    mut can_fall: impl FnMut(f64, f64) -> Result<bool, QueryError>,
) -> Result<[f64; 3], QueryError> {
    let query = world.query();
    let level = [dx, 0.0, dz];
    let region = strip.expand_towards(level).inflate(2.0 * MARGIN);
    // Most moves stay over one block all the way.
    let throughout = Aabb::new(
        from_fn(|axis| strip.min[axis] + greater(level[axis], 0.0)),
        from_fn(|axis| strip.max[axis] + lesser(level[axis], 0.0)),
    );
    if surely_has_a_block(world, region, query.core(throughout).inflate(-MARGIN)) || !applies()? {
        return Ok(delta);
    }
    let mut boxes = Boxes::new();
    let nearby = Nearby::around(&query, &region, &mut boxes);
    let surely_has_ground = |strip: Aabb| {
        let core = query.core(strip).inflate(-MARGIN);
        nearby
            .as_ref()
            .is_some_and(|nearby| core.has_volume() && nearby.intersects_box(core))
    };
    let mut can_fall = |dx: f64, dz: f64| {
        let strip = strip.translate([dx, 0.0, dz]);
        let margins = [MARGIN, 0.0, MARGIN];
        let wider = Aabb::new(sub(strip.min, margins), add(strip.max, margins));
        match nearby
            .as_ref()
            .is_some_and(|nearby| wider.has_volume() && !nearby.intersects_box(wider))
        {
            true => Ok(true),
            false => Ok(!surely_has_ground(strip) && can_fall(dx, dz)?),
        }
    };
    while dx != 0.0 && can_fall(dx, 0.0)? {
        dx = backed_off(dx);
    }
    while dz != 0.0 && can_fall(0.0, dz)? {
        dz = backed_off(dz);
    }
    while dx != 0.0 && dz != 0.0 && can_fall(dx, dz)? {
        [dx, dz] = [dx, dz].map(backed_off);
    }
    Ok([dx, dy, dz])
}

/// Does a block of the region's own cells intersect `core`, which is within the region? It says no if any of them is
/// faulty.
#[inline(always)]
fn surely_has_a_block<'shapes>(
    world: &World<'_, impl BlockSource<'shapes>>,
    region: Aabb,
    core: Aabb,
) -> bool {
    let mut has_another = false;
    core.has_volume()
        && CellSet::of_cubes(world, region, |block| {
            has_another = has_another || block.intersects_box(core);
        })
        .is_some_and(|mut cubes| has_another | !cubes.split_off(core).is_empty())
}

#[inline]
fn backed_off(part: f64) -> f64 {
    if part.abs() <= BACK_OFF {
        0.0
    } else {
        part - BACK_OFF.copysign(part)
    }
}
