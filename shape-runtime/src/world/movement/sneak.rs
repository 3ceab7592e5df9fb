//! Cutting a move back, so that it does not go over an edge.

use super::ground::{SOLE, under};
use crate::math::{add, greater, sub};
use crate::rounding::Rounding;
use crate::world::cells::MARGIN;
use crate::world::checks::{check_box, check_point};
use crate::world::depenetration::{LEEWAY, PIXEL};
use crate::world::neighbourhood::{Detail, Nearby, Neighbourhood};
use crate::world::{BlockSource, World};
use crate::{Aabb, QueryError};

/// A sneaking move is cut back by this much at a time.
const BACK_OFF: f64 = 0.05;
const MOST_TRIES: u32 = 1 << 20;

impl<'shapes, F: BlockSource<'shapes>> World<'_, F> {
    /// `delta`, cut back so that a sneaking entity's move ends over ground. Pass the result to
    /// [`World::walk`].
    ///
    /// Ground is any block or obstacle within `step_height` under the feet, so a wall is none. The
    /// move shrinks by 0.05 at a time until it ends over ground: x alone, then z alone, then both.
    /// The move is unchanged if the entity is rising, or has no ground under it to begin with.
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
    fn sneak(
        &mut self,
        mut aabb: Aabb,
        delta @ [dx, dy, dz]: [f64; 3],
        step_height: f64,
    ) -> Result<[f64; 3], QueryError> {
        let settings = self.query.settings();
        settings.check(aabb)?;
        check_point([0.0, step_height, 0.0])?;
        check_box(aabb.translate(delta))?;
        if dy > 0.0 {
            return Ok(delta);
        }
        // Enough of the box must stay over the ground that it is still there after its position is rounded.
        let (rounding, mut depth, mut insets) = (
            self.query.rounding(aabb),
            greater(step_height, SOLE),
            [0.0; 3],
        );
        if rounding == Rounding::Far || rounding == Rounding::Usual && looks_rounded(aabb) {
            insets = rounding.allowance(aabb).map(|allowance| 1.5 * allowance);
            depth += insets[1];
        }
        if rounding != Rounding::Never {
            let region = aabb.expand_towards([dx, -depth, dz]);
            self.cover_in(Detail::Solid, region.inflate(settings.tolerance + LEEWAY));
            if self.intersects_box(aabb.inflate(-settings.tolerance))? {
                aabb = self.depenetrate(aabb, PIXEL)?.aabb;
            }
        }
        let at_start = under(aabb, depth, settings.tolerance);
        // A coordinate that does not change is not rounded again.
        let strip = |dx: f64, dz: f64| {
            let inset = |axis: usize, part: f64| if part == 0.0 { 0.0 } else { insets[axis] };
            let insets = [inset(0, dx), 0.0, inset(2, dz)];
            Aabb::new(add(at_start.min, insets), sub(at_start.max, insets))
        };
        if rounding == Rounding::Never && self.has_ground_throughout(at_start, delta) {
            return Ok(delta);
        }
        self.cover(at_start.expand_towards([dx, 0.0, dz]).inflate(MARGIN));
        if !self.intersects_box(at_start)? {
            return Ok(delta);
        }
        Neighbourhood::back_off(delta, |dx, dz| {
            Ok(!self.intersects_box(strip(dx, dz).translate([dx, 0.0, dz]))?)
        })
    }
}

/// Is a box where a game with `f32` positions could have put it? On both level axes, its middle or its low side must then
/// be an `f32`. That is seldom so in a game with `f64`s, which may use the last hair of an edge.
fn looks_rounded(aabb: Aabb) -> bool {
    let is_f32 =
        |at: f64| (f64::from(at as f32) - at).abs() <= 4.0 * f64::EPSILON * greater(at.abs(), 4.0);
    [0, 2]
        .into_iter()
        .all(|axis| is_f32(aabb.center()[axis]) || is_f32(aabb.min[axis]))
}

impl Neighbourhood {
    /// Cuts a sneaking move back for as long as the entity can fall at its end: x alone, then z alone, then both.
    /// `can_fall` is given the x and the z of a move.
    #[inline(always)]
    pub fn back_off(
        [mut dx, dy, mut dz]: [f64; 3],
        can_fall: impl Fn(f64, f64) -> Result<bool, QueryError>,
    ) -> Result<[f64; 3], QueryError> {
        // A try that finds its answer with no lookup costs the budget nothing, so the tries are counted too.
        let mut tries = 0..MOST_TRIES;
        let mut can_fall = |dx: f64, dz: f64| match tries.next() {
            Some(_) => can_fall(dx, dz),
            None => Err(QueryError::TooManyCells),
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
}

#[inline]
fn backed_off(part: f64) -> f64 {
    if part.abs() <= BACK_OFF {
        0.0
    } else {
        part - BACK_OFF.copysign(part)
    }
}
