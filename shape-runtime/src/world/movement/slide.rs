//! Sliding, by Minecraft's rules.

use super::corridor::Corridor;
use super::first_face::FirstFace;
use super::leg::{Leg, Surroundings};
use super::nearby::{Boxes, Nearby};
use crate::aabb::{add, greater, lesser, sub};
use crate::world::cells::CellRange;
use crate::world::checks::{check_box, is_well_within_range};
use crate::world::query::Query;
use crate::world::reach::Area;
use crate::world::settings::Settings;
use crate::world::window::{LargeWindow, SmallWindow, Window};
use crate::world::{BlockSource, World};
use crate::{Aabb, Axis, EPSILON, QueryError};

/// What became of a move.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Movement {
    /// How far the box moved. On a blocked axis it may point backwards, by up to the tolerance.
    pub delta: [f64; 3],
    /// Where the box ended up.
    pub aabb: Aabb,
    /// For x, y and z, whether a solid changed the move. Games zero the velocity on those axes.
    pub blocked: [bool; 3],
    /// Whether a downward move was cut short. Keep applying gravity to an entity at rest, or this
    /// turns false.
    pub on_ground: bool,
}

impl<'shapes, F: BlockSource<'shapes>> World<'_, F> {
    /// Moves a box by `delta` as far as it goes, one axis at a time: y, then the longer of x and z
    /// (x if they are equal), then the other.
    ///
    /// On each axis it stops at the first face that it would come to [overlap](World::overlaps), so nothing
    /// tunnels at any speed, and a box that is free stays free. Next to a block, any component of the move that
    /// is under 1e-7 becomes 0. The cost is linear in the distance moved.
    ///
    /// **A box that is already inside a block is not stopped by it**, so it can leave, and can fall
    /// through a floor that it has sunk into. A [`Controller`](crate::Controller) frees it first.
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
        self.move_query().slide_entity(aabb, delta.into())
    }
}

impl<'shapes, F: BlockSource<'shapes>> Query<'_, F> {
    /// [`World::slide`], by the world's settings.
    #[inline]
    pub(in crate::world) fn slide_entity(
        &self,
        aabb: Aabb,
        delta: [f64; 3],
    ) -> Result<Movement, QueryError> {
        if self.settings().has_f32_positions {
            return self.move_rounded(aabb, |aabb, tolerance| self.slide(&aabb, &delta, tolerance));
        }
        self.slide(&aabb, &delta, self.settings().tolerance)
    }

    /// Shifts the box out of whatever rounding to `f32` has put it into, and then has `go` make the move. `go`
    /// gets the box and the tolerance.
    #[inline(never)]
    pub(super) fn move_rounded(
        &self,
        aabb: Aabb,
        go: impl FnOnce(Aabb, f64) -> Result<Movement, QueryError>,
    ) -> Result<Movement, QueryError> {
        self.settings().check(aabb)?;
        let footing = self.footing(aabb)?;
        let mut movement = go(aabb.translate(footing.shift), footing.tolerance)?;
        movement.delta = add(movement.delta, footing.shift);
        Ok(movement)
    }

    /// Slides among what is nearby if that fits a window, and otherwise along corridors.
    pub(super) fn slide(
        &self,
        aabb: &Aabb,
        delta: &[f64; 3],
        mut tolerance: f64,
    ) -> Result<Movement, QueryError> {
        // A box may be put back by as much as the tolerance.
        let margin = tolerance + 2.0 * EPSILON;
        let region = aabb.expand_towards(*delta).inflate(margin);
        let [x, y, z] = sub(aabb.max, aabb.min);
        let has_core = lesser(lesser(x, y), z) > 2.0 * margin;
        if !(self.settings().fit_the_fast_path
            & is_well_within_range(region.min, region.max)
            & has_core)
        {
            return self.slide_along_corridors(aabb, delta, tolerance);
        }
        if tolerance < EPSILON {
            tolerance = self.tolerance_for_rounding(aabb, tolerance)?;
        }
        let area = self.settings().reach.roughly_around(region);
        if area.touched.fits(SmallWindow::SIDE) {
            self.slide_in::<SmallWindow>(&region, &area, aabb, delta, tolerance)
        } else {
            self.slide_far(&region, &area, aabb, delta, tolerance)
        }
    }

    #[inline(never)]
    fn slide_far(
        &self,
        region: &Aabb,
        area: &Area,
        aabb: &Aabb,
        delta: &[f64; 3],
        tolerance: f64,
    ) -> Result<Movement, QueryError> {
        if area.touched.fits(LargeWindow::SIDE) {
            self.slide_in::<LargeWindow>(region, area, aabb, delta, tolerance)
        } else {
            self.slide_along_corridors(aabb, delta, tolerance)
        }
    }

    #[inline(always)]
    fn slide_in<W: FirstFace>(
        &self,
        region: &Aabb,
        area: &Area,
        aabb: &Aabb,
        delta: &[f64; 3],
        tolerance: f64,
    ) -> Result<Movement, QueryError> {
        let mut boxes = Boxes::new();
        let Some(nearby) = Nearby::<W>::gather(self, region, area, &mut boxes) else {
            return self.slide_along_corridors(aabb, delta, tolerance);
        };
        slide(&nearby, *aabb, *delta, tolerance, |is_blocked| {
            Ok(is_blocked || self.is_next_to_a_block(aabb, delta)?)
        })
    }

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
        // The answer is not needed. This fails if the box starts in a faulty block.
        self.intersects_box(aabb.inflate(-tolerance))?;
        slide(&Corridor(self), *aabb, *delta, tolerance, |_| {
            self.is_next_to_a_block(aabb, delta)
        })
    }

    /// A game that works a box out from a position may put it into a wall by a rounding error. With
    /// a tolerance under that, the box would then be inside, and pass through.
    #[cold]
    fn tolerance_for_rounding(&self, aabb: &Aabb, tolerance: f64) -> Result<f64, QueryError> {
        let corners = [aabb.min, aabb.max];
        let furthest = corners
            .as_flattened()
            .iter()
            .fold(1024.0, |far, at| greater(at.abs(), far));
        let rounding = lesser(2.0 * f64::EPSILON * furthest, EPSILON);
        let is_needed = tolerance < rounding && self.intersects_box(self.core(*aabb))?;
        Ok(if is_needed { rounding } else { tolerance })
    }

    #[cold]
    fn is_next_to_a_block(&self, aabb: &Aabb, delta: &[f64; 3]) -> Result<bool, QueryError> {
        let whole = aabb.expand_towards(*delta);
        let region = if is_small(whole) { whole } else { *aabb }.inflate(EPSILON);
        let mut found = self
            .obstacles()
            .iter()
            .any(|obstacle| obstacle.intersects_box(region));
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
#[inline(always)]
fn slide(
    around: &impl Surroundings,
    aabb: Aabb,
    wanted: [f64; 3],
    tolerance: f64,
    drops_tiny: impl Fn(bool) -> Result<bool, QueryError>,
) -> Result<Movement, QueryError> {
    let mut movement = Movement {
        delta: wanted,
        aabb,
        blocked: [false; 3],
        on_ground: false,
    };
    if wanted[1] <= -EPSILON {
        // Most moves are downward, and this copy of the call is compiled for that case.
        movement.advance(around, Axis::Y, wanted, tolerance)?;
    } else {
        if is_tiny(wanted[1]) && drops_tiny(false)? {
            movement.delta[1] = 0.0;
        }
        movement.advance(around, Axis::Y, wanted, tolerance)?;
    }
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
        movement.advance(around, Axis::Z, wanted, tolerance)?;
        movement.advance(around, Axis::X, wanted, tolerance)?;
    } else {
        movement.advance(around, Axis::X, wanted, tolerance)?;
        movement.advance(around, Axis::Z, wanted, tolerance)?;
    }
    Ok(movement)
}

impl Nearby<'_, SmallWindow> {
    /// Is what was gathered for `region` all that a slide needs, and does the slide go by the usual rule?
    #[inline(always)]
    fn serves(settings: &Settings, region: &Aabb, aabb: Aabb, delta: [f64; 3]) -> bool {
        let margin = settings.tolerance + 2.0 * EPSILON;
        !settings.has_f32_positions
            & (settings.tolerance >= EPSILON)
            & aabb.inflate(-margin).has_volume()
            & region.contains_box(aabb.expand_towards(delta).inflate(margin))
    }

    /// A slide, if that needs only what was gathered for `region`.
    #[inline(always)]
    pub(in crate::world) fn slide<'shapes>(
        &self,
        query: &Query<'_, impl BlockSource<'shapes>>,
        region: &Aabb,
        aabb: Aabb,
        delta: [f64; 3],
    ) -> Option<Movement> {
        if !Self::serves(query.settings(), region, aabb, delta) {
            return None;
        }
        let drops_tiny = |is_blocked| Ok(is_blocked || query.is_next_to_a_block(&aabb, &delta)?);
        slide(self, aabb, delta, query.settings().tolerance, drops_tiny).ok()
    }

    /// A slide straight down by at least 1e-7, if that needs only what was gathered for `region`.
    #[inline(always)]
    pub(in crate::world) fn drop(
        &self,
        settings: &Settings,
        region: &Aabb,
        aabb: Aabb,
        depth: f64,
    ) -> Option<Movement> {
        let (delta, tolerance) = ([0.0, -depth, 0.0], settings.tolerance);
        if !Self::serves(settings, region, aabb, delta) {
            return None;
        }
        let mut movement = Movement {
            delta,
            aabb,
            blocked: [false; 3],
            on_ground: false,
        };
        movement.advance(self, Axis::Y, delta, tolerance).ok()?;
        movement.on_ground = movement.blocked[1];
        Some(movement)
    }
}

impl Movement {
    /// Does this move get further across the ground?
    pub(super) fn gets_further_than(&self, other: &Movement) -> bool {
        let squared = |[x, _, z]: [f64; 3]| x * x + z * z;
        squared(self.delta) > squared(other.delta)
    }

    /// Makes the part of the move that is along `axis`.
    #[inline(always)]
    fn advance(
        &mut self,
        around: &impl Surroundings,
        axis: Axis,
        wanted: [f64; 3],
        tolerance: f64,
    ) -> Result<(), QueryError> {
        let index = axis as usize;
        if wanted[index] != 0.0 {
            let leg = Leg::go(around, self.aabb, axis, wanted[index], tolerance)?;
            let delta = if self.delta[index] == 0.0 {
                0.0
            } else {
                leg.delta
            };
            self.blocked[index] = leg.blocked;
            self.delta[index] = delta;
            self.aabb.min[index] += delta;
            self.aabb.max[index] += delta;
        }
        Ok(())
    }
}
