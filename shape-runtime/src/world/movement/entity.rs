//! What comes before and after each slide and each walk, so that a game may store the outcome however it likes.

use super::Movement;
use super::slide::margin_for;
use crate::math::{add, greater, on_every_axis};
use crate::rounding::Rounding;
use crate::world::BlockSource;
use crate::world::depenetration::LEEWAY;
use crate::world::neighbourhood::Nearby;
use crate::{Aabb, QueryError};

/// Within twice this of the origin, a move changes the size of a box by less than 1e-12.
const LEAST_DRIFTING: f64 = 2048.0;

impl<'shapes, F: BlockSource<'shapes>> Nearby<'_, F> {
    /// Has `go` make a move, from the box's place after [depenetration](Nearby::depenetrate). `go` must begin with a
    /// [slide](Nearby::slide), which finds out at almost no cost that most boxes are free.
    #[inline]
    pub(super) fn move_entity(
        &mut self,
        aabb: &Aabb,
        delta: &[f64; 3],
        depth: f64,
        go: impl Fn(&mut Self, &Aabb) -> Result<Movement, QueryError>,
    ) -> Result<Movement, QueryError> {
        let allows_for_rounding = self.query.settings().rounding != Rounding::Never;
        self.needs_a_free_start = allows_for_rounding;
        let mut outcome = go(self, aabb);
        if allows_for_rounding
            && (self.needs_a_free_start || may_drift(aabb.expand_towards(*delta)))
            && let Ok(movement) = &mut outcome
        {
            self.finish_move(movement, aabb, depth, go)?;
        }
        outcome
    }

    /// Makes the move if its first slide has given up, and undoes any drift in the size of the box.
    #[inline(never)]
    fn finish_move(
        &mut self,
        movement: &mut Movement,
        aabb: &Aabb,
        depth: f64,
        go: impl Fn(&mut Self, &Aabb) -> Result<Movement, QueryError>,
    ) -> Result<(), QueryError> {
        if core::mem::take(&mut self.needs_a_free_start) {
            self.query.settings().check(*aabb)?;
            let freed = self.depenetrate(*aabb, depth)?;
            *movement = go(self, &freed.aabb)?;
            if freed.shift != [0.0; 3] {
                movement.delta = add(movement.delta, freed.shift);
            }
            if freed.is_trimmed {
                movement.aabb = aabb.translate(movement.delta);
            }
        }
        match may_drift(movement.aabb.union(*aabb)) && self.query.rounding(*aabb) != Rounding::Never
        {
            true => self.restore_size(movement, aabb),
            false => Ok(()),
        }
    }

    /// How far past its path a slide gathers. A box may be put back by as much as the tolerance, or be put out.
    #[inline]
    pub(super) fn margin_of_gather(&self, tolerance: f64) -> f64 {
        margin_for(tolerance) + if self.needs_a_free_start { LEEWAY } else { 0.0 }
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

/// Does the path of a box straddle a power of two, so far out that its size may drift by enough to matter?
#[inline]
fn may_drift(Aabb { min, max }: Aabb) -> bool {
    let exponent = |at: f64| greater(at.abs(), LEAST_DRIFTING).to_bits() >> 52;
    !on_every_axis(|axis| exponent(min[axis]) == exponent(max[axis]))
}
