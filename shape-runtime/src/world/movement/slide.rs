//! Sliding, by Minecraft's rules.

use super::Movement;
use super::corridor::Corridor;
use super::leg::{Floor, Surroundings};
use crate::math::{greater, lesser};
use crate::world::cells::CellRange;
use crate::world::checks::check_box;
use crate::world::depenetration::PIXEL;
use crate::world::neighbourhood::{Detail, Nearby};
use crate::world::query::Query;
use crate::world::reach::Area;
use crate::world::{BlockSource, World};
use crate::{Aabb, Axis, EPSILON, QueryError};

impl<'shapes, F: BlockSource<'shapes>> World<'_, F> {
    /// Moves a box by `delta` as far as it goes, one axis at a time: y, then the longer of x and z
    /// (x if they are equal), then the other.
    ///
    /// On each axis it stops at the first face that it would come to [overlap](World::overlaps), so nothing
    /// tunnels at any speed, and a box that is free stays free. Next to a block, any component of the move that
    /// is under 1e-7 becomes 0. The cost is linear in the distance moved.
    ///
    /// A box that is at most a pixel into the solid is first put out by the shortest way, so `delta` may differ by that
    /// much on any axis. **One that is deeper in a block is not stopped by it**, so it can leave, and can fall through a
    /// floor. A [`Controller`](crate::Controller) frees it first. Among Minecraft's blocks, or with a
    /// [tolerance](World::with_tolerance), no box is put out.
    ///
    /// [`Shape::sweep`](crate::Shape::sweep) makes such a move along one axis, against one shape. The two may
    /// differ for a box that is inside a face by exactly 1e-7.
    ///
    /// # Errors
    ///
    /// If the box is inverted, or a number is not finite. If the move starts or ends beyond 2^28. If
    /// the box sweeps more than 2^20 cells along one axis, or 2^22 in all. If it starts in the cell of
    /// an unknown state, or runs into one.
    #[doc(alias = "collideBoundingBox")]
    #[inline]
    pub fn slide(&self, aabb: Aabb, delta: impl Into<[f64; 3]>) -> Result<Movement, QueryError> {
        Nearby::new(self.move_query()).slide_entity(aabb, delta.into(), PIXEL)
    }
}

impl<'shapes, F: BlockSource<'shapes>> Nearby<'_, F> {
    /// [`World::slide`], by the world's settings, of a box that is put out if it is in the solid by at most `depth`.
    #[inline]
    pub(in crate::world) fn slide_entity(
        &mut self,
        aabb: Aabb,
        delta: [f64; 3],
        depth: f64,
    ) -> Result<Movement, QueryError> {
        let tolerance = self.query.settings().tolerance;
        self.move_entity(&aabb, &delta, depth, |near, aabb| {
            near.slide(aabb, &delta, tolerance)
        })
    }

    /// Slides among the gathered boxes, or along corridors if the move is too large to gather. A slide that [needs a free
    /// start](Nearby::needs_a_free_start) and may not have one gives up, and goes nowhere.
    pub(in crate::world) fn slide(
        &mut self,
        aabb: &Aabb,
        delta: &[f64; 3],
        mut tolerance: f64,
    ) -> Result<Movement, QueryError> {
        let [x, y, z] = aabb.size();
        let survives_shrinking = lesser(lesser(x, y), z) > 2.0 * margin_for(tolerance);
        let region = aabb
            .expand_towards(*delta)
            .inflate(self.margin_of_gather(tolerance));
        let is_gathered = survives_shrinking && self.cover_in(Detail::Solid, region);
        let query = &self.query;
        let drops_tiny =
            |is_blocked: bool| Ok(is_blocked || query.is_next_to_a_block(aabb, delta)?);
        let shrunk = aabb.inflate(-tolerance);
        if let Some(top) = self
            .bare_floor_under(shrunk)
            .filter(|_| is_gathered & (tolerance >= EPSILON))
        {
            self.needs_a_free_start = false;
            return three_legs(&Floor(top), *aabb, *delta, tolerance, drops_tiny);
        }
        if self.needs_a_free_start {
            if !is_gathered || self.near.intersects(shrunk) {
                return Ok(Movement::begun(*aabb, [0.0; 3]));
            }
            self.needs_a_free_start = false;
        } else if !is_gathered || self.may_be_in_a_row(shrunk) {
            return query.slide_along_corridors(aabb, delta, tolerance);
        }
        if tolerance < EPSILON {
            tolerance = query.tolerance_for_rounding(aabb, tolerance)?;
        }
        three_legs(&self.near, *aabb, *delta, tolerance, drops_tiny)
    }
}

/// How far past its path a slide may look, since a box may be put back by as much as the tolerance.
#[inline]
pub(super) fn margin_for(tolerance: f64) -> f64 {
    tolerance + 2.0 * EPSILON
}

impl<'shapes, F: BlockSource<'shapes>> Query<'_, F> {
    #[inline(never)]
    fn slide_along_corridors(
        &self,
        aabb: &Aabb,
        delta: &[f64; 3],
        tolerance: f64,
    ) -> Result<Movement, QueryError> {
        self.settings().check(*aabb)?;
        check_box(aabb.translate(*delta))?;
        let tolerance = self.tolerance_for_rounding(aabb, tolerance)?;
        // The answer is not needed: the call is made because it fails if the box starts in a faulty block.
        self.intersects_box(aabb.inflate(-tolerance))?;
        three_legs(&Corridor(self), *aabb, *delta, tolerance, |_| {
            self.is_next_to_a_block(aabb, delta)
        })
    }

    /// A game that works a box out from a position may put the box into a wall by a rounding error. With a tolerance smaller
    /// than that error, the box would then be inside, and pass through.
    #[cold]
    fn tolerance_for_rounding(&self, aabb: &Aabb, tolerance: f64) -> Result<f64, QueryError> {
        let corners = [aabb.min, aabb.max];
        let furthest = corners
            .as_flattened()
            .iter()
            .fold(1024.0, |far, at| greater(at.abs(), far));
        let rounding = lesser(2.0 * f64::EPSILON * furthest, EPSILON);
        let is_needed = tolerance < rounding && self.intersects_box(aabb.inflate(-tolerance))?;
        Ok(if is_needed { rounding } else { tolerance })
    }

    #[cold]
    fn is_next_to_a_block(&self, aabb: &Aabb, delta: &[f64; 3]) -> Result<bool, QueryError> {
        let whole = aabb.expand_towards(*delta);
        let region = if is_small(whole) { whole } else { *aabb }.inflate(EPSILON);
        let mut found = false;
        self.for_each_obstacle(region, |_, obstacle| {
            found |= obstacle.intersects_box(region)
        })?;
        // A shape's bounds may have a corner where it has no box.
        let area = Area {
            is_cross: false,
            ..self.around(region)
        };
        self.for_each_block(&area, |block| {
            found |= block.fault().is_none()
                && block
                    .bounds()
                    .is_some_and(|bounds| bounds.intersects_box(region));
        })?;
        Ok(found)
    }
}

/// Minecraft looks at the whole box around a move. We do too, up to 4,096 cells: on a long diagonal
/// that box grows with the square of the length.
pub(super) fn is_small(region: Aabb) -> bool {
    CellRange::intersecting(region).cost() <= 4096
}

#[inline]
fn is_tiny(part: f64) -> bool {
    (part.abs() < EPSILON) & (part != 0.0)
}

/// A component that is under 1e-7 is dropped if `drops_tiny` says so. That function is told whether the box has
/// already run into something. A dropped component still counts as blocked if it points at a face.
#[inline]
fn three_legs(
    around: &impl Surroundings,
    aabb: Aabb,
    wanted: [f64; 3],
    tolerance: f64,
    drops_tiny: impl Fn(bool) -> Result<bool, QueryError>,
) -> Result<Movement, QueryError> {
    let mut movement = Movement::begun(aabb, wanted);
    if is_tiny(wanted[1]) && drops_tiny(false)? {
        movement.delta[1] = 0.0;
    }
    movement.go(around, Axis::Y, wanted, tolerance)?;
    movement.on_ground = movement.blocked[1] & (wanted[1] < 0.0);
    if (is_tiny(wanted[0]) | is_tiny(wanted[2]))
        && drops_tiny(movement.blocked[1] & !is_tiny(wanted[1]))?
    {
        for axis in [0, 2] {
            movement.delta[axis] = if is_tiny(wanted[axis]) {
                0.0
            } else {
                wanted[axis]
            };
        }
    }

    let level = [movement.delta[0], 0.0, movement.delta[2]];
    let mut path = movement.aabb.expand_towards(level).inflate(EPSILON);
    path.min[1] = movement.aabb.min[1] + tolerance;
    path.max[1] = movement.aabb.max[1] - tolerance;
    if around.is_surely_clear(path) {
        movement.aabb = movement.aabb.translate(level);
    } else if wanted[0].abs() < wanted[2].abs() {
        movement.go(around, Axis::Z, wanted, tolerance)?;
        movement.go(around, Axis::X, wanted, tolerance)?;
    } else {
        movement.go(around, Axis::X, wanted, tolerance)?;
        movement.go(around, Axis::Z, wanted, tolerance)?;
    }
    Ok(movement)
}
