//! Cutting a move back, so that it does not go over an edge.

use super::ground::{SOLE, under};
use crate::aabb::greater;
use crate::world::cells::MARGIN;
use crate::world::checks::{check_box, check_point};
use crate::world::neighbourhood::{Nearby, Neighbourhood};
use crate::world::{BlockSource, World};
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
        Nearby::new(self.move_query()).sneak(aabb, delta.into(), step_height)
    }
}

impl<'shapes, F: BlockSource<'shapes>> Nearby<'_, F> {
    #[inline]
    pub(in crate::world) fn sneak(
        &mut self,
        aabb: Aabb,
        delta @ [dx, dy, dz]: [f64; 3],
        step_height: f64,
    ) -> Result<[f64; 3], QueryError> {
        let query = &self.query;
        query.settings().check(aabb)?;
        check_point([0.0, step_height, 0.0])?;
        check_box(aabb.translate(delta))?;
        let footing = query.footing(aabb)?;
        let aabb = aabb.translate(footing.shift);
        if dy > 0.0 {
            return Ok(delta);
        }
        let at_start = under(aabb, greater(step_height, SOLE), footing.tolerance);
        // Enough of the box must stay over the ground that it is still there after its position is rounded.
        let (mut strip, core) = (at_start, query.core(aabb));
        for axis in [0, 2] {
            [strip.min[axis], strip.max[axis]] = [core.min[axis], core.max[axis]];
        }
        if self.has_ground_throughout(strip, delta) {
            return Ok(delta);
        }
        self.cover(at_start.expand_towards([dx, 0.0, dz]).inflate(MARGIN));
        if !self.intersects_box(at_start)? {
            return Ok(delta);
        }
        Neighbourhood::back_off(delta, |dx, dz| {
            Ok(!self.intersects_box(strip.translate([dx, 0.0, dz]))?)
        })
    }
}

impl Neighbourhood {
    /// Cuts a sneaking move back for as long as the entity can fall at its end: x alone, then z alone, then both.
    /// `can_fall` is given the x and the z of a move.
    #[inline(always)]
    pub fn back_off(
        [mut dx, dy, mut dz]: [f64; 3],
        can_fall: impl Fn(f64, f64) -> Result<bool, QueryError>,
    ) -> Result<[f64; 3], QueryError> {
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
}

#[inline]
fn backed_off(part: f64) -> f64 {
    if part.abs() <= BACK_OFF {
        0.0
    } else {
        part - BACK_OFF.copysign(part)
    }
}
