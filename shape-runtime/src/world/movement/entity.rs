//! What comes before and after each slide and each walk, so that a game may store the outcome however it likes.

use super::Movement;
use crate::aabb::{add, squared_distance};
use crate::rounding::Rounding;
use crate::world::BlockSource;
use crate::world::footing::LEEWAY;
use crate::world::neighbourhood::{Detail, Nearby};
use crate::{Aabb, QueryError};

/// A move keeps a smaller change in the size of a box, which is no more than the rounding of any move near the origin.
const LEAST_DRIFT: f64 = 1e-12;

impl<'shapes, F: BlockSource<'shapes>> Nearby<'_, F> {
    /// Has `go` make a move, from the box's [footing](Nearby::footing). `region` is what the move usually needs.
    #[inline(always)]
    pub(super) fn move_entity(
        &mut self,
        aabb: Aabb,
        region: Aabb,
        depth: f64,
        go: impl Fn(&mut Self, &Aabb) -> Result<Movement, QueryError>,
    ) -> Result<Movement, QueryError> {
        let settings = self.query.settings();
        if settings.rounding == Rounding::Never {
            return go(self, &aabb);
        }
        let core = aabb.inflate(-settings.tolerance);
        let is_free = core.has_volume()
            && self.cover_in(Detail::Solid, region.inflate(settings.tolerance + LEEWAY))
            && !self.near.intersects(core);
        let mut outcome = match is_free {
            true => go(self, &aabb),
            false => self.move_from_footing(&aabb.copied_for_slow_path(), depth, go),
        };
        if let Ok(movement) = &mut outcome
            && squared_distance(movement.aabb.size(), aabb.size()) > LEAST_DRIFT * LEAST_DRIFT
            && self.query.rounding(aabb) != Rounding::Never
        {
            self.restore_size(movement, &{ aabb })?;
        }
        outcome
    }

    #[inline(never)]
    fn move_from_footing(
        &mut self,
        aabb: &Aabb,
        depth: f64,
        go: impl Fn(&mut Self, &Aabb) -> Result<Movement, QueryError>,
    ) -> Result<Movement, QueryError> {
        self.query.settings().check(*aabb)?;
        let footing = self.footing(*aabb, depth)?;
        let mut movement = go(self, &footing.aabb)?;
        if footing.shift != [0.0; 3] {
            movement.delta = add(movement.delta, footing.shift);
        }
        if footing.is_trimmed {
            movement.aabb = aabb.translate(movement.delta);
        }
        Ok(movement)
    }

    /// Undoes the drift in the size of a box that has moved from `start`. Where a box straddles a power of two, its sides
    /// are rounded differently, and a game that keeps the box would add those errors up.
    #[inline(never)]
    pub(in crate::world) fn restore_size(
        &self,
        movement: &mut Movement,
        start: &Aabb,
    ) -> Result<(), QueryError> {
        let (size, mut kept) = (start.size(), movement.aabb);
        for axis in (0..3).filter(|&axis| movement.aabb.size()[axis] != size[axis]) {
            let (min, max) = (kept.min[axis], kept.max[axis]);
            let (from_min, from_max) = ([min, min + size[axis]], [max - size[axis], max]);
            // A side that has been stopped stays on the face that stopped it.
            let stays_on_min = movement.on_ground & (axis == 1);
            [kept.min[axis], kept.max[axis]] = match movement.blocked[axis] {
                true if stays_on_min || movement.delta[axis] < 0.0 => from_min,
                true => from_max,
                false if from_min[1] - min == size[axis] => from_min,
                false => from_max,
            };
        }
        if !self.intersects_box(kept.inflate(-self.query.settings().tolerance))? {
            movement.aabb = kept;
        }
        Ok(())
    }
}
