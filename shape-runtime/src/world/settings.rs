//! What can be set on a world, and whether what has been set is valid.

use core::ops::Range;

use super::checks::{check_box, check_point, is_well_within_range};
use super::obstacles::LeftOut;
use super::reach::Reach;
use super::{BlockSource, World};
use crate::ray::Ray;
use crate::rounding::Rounding;
use crate::{Aabb, EPSILON, QueryError, StepRule, Table};

const TOLERANCES: Range<f64> = 0.0..0.5;

#[derive(Clone, Copy)]
pub(super) struct Settings {
    pub(super) reach: Reach,
    pub(super) tolerance: f64,
    pub(super) rounding: Rounding,
    /// Whether the world knows no table, so that only a block can say whether the world is Minecraft's, and `rounding` does
    /// not hold.
    pub(super) asks_blocks_for_rounding: bool,
    pub(super) left_out: LeftOut,
    pub(super) rays_see_obstacles: bool,
    pub(super) step_rule: StepRule,
    /// The label of the table that the world was made from, or else 0.
    pub(super) label: u32,
    /// What is wrong with the obstacles, for each query to report.
    pub(super) obstacles_check: Result<(), QueryError>,
    /// Whether the reach is short and all the other settings are valid, so that a query need check none of them.
    pub(super) fit_the_fast_path: bool,
}

impl Settings {
    #[inline]
    pub(super) fn new(reach: Reach, rounding: Rounding) -> Settings {
        Settings {
            reach,
            tolerance: EPSILON,
            rounding,
            asks_blocks_for_rounding: false,
            left_out: LeftOut::NONE,
            rays_see_obstacles: true,
            step_rule: StepRule::Current,
            label: 0,
            obstacles_check: Ok(()),
            fit_the_fast_path: reach.is_short,
        }
    }

    #[inline]
    pub(super) fn of(table: &Table) -> Settings {
        Settings {
            step_rule: table.step_rule(),
            label: table.label(),
            ..Settings::new(Reach::of(table), Rounding::of_blocks(table.is_minecrafts()))
        }
    }

    #[inline]
    pub(super) fn changed(mut self, change: impl FnOnce(&mut Settings)) -> Settings {
        change(&mut self);
        self.fit_the_fast_path = self.reach.is_short && self.check_movement().is_ok();
        self
    }

    /// Checks the reach, and the ends of a ray.
    #[inline]
    pub(super) fn check_ray(&self, ray: &Ray) -> Result<(), QueryError> {
        if !(self.reach.is_short & is_well_within_range(ray.from, ray.to)) {
            self.reach.check()?;
            check_point(ray.from)?;
            check_point(ray.to)?;
        }
        Ok(())
    }

    /// Checks the settings, and the box of a query.
    #[inline(always)]
    pub(super) fn check(&self, aabb: Aabb) -> Result<(), QueryError> {
        match self.fit_the_fast_path & is_well_within_range(aabb.min, aabb.max) & aabb.is_ordered()
        {
            true => Ok(()),
            false => self.check_each(aabb.copied_for_slow_path()),
        }
    }

    #[cold]
    fn check_each(&self, aabb: Aabb) -> Result<(), QueryError> {
        self.reach.check()?;
        self.check_movement()?;
        check_box(aabb)
    }

    /// Checks the obstacles and the tolerance.
    #[inline]
    fn check_movement(&self) -> Result<(), QueryError> {
        self.obstacles_check?;
        match TOLERANCES.contains(&self.tolerance) {
            true => Ok(()),
            false => Err(QueryError::InvalidTolerance),
        }
    }
}

impl<'shapes, F: BlockSource<'shapes>> World<'_, F> {
    /// Borrows the world, as one that is `Copy`. You can then give each entity its own obstacles or settings,
    /// even if the world owns something that cannot be copied.
    ///
    /// ```
    /// # use blockshapes::Aabb;
    /// # blockshapes::shapes! { mod blocks { block Air = empty; } }
    /// let world = blocks::COLLISION.world(|_| 0);
    /// let boat = [Aabb::CELL];
    /// assert_eq!(world.by_ref().with_boxes(&boat).overlaps(Aabb::CELL), Ok(true));
    /// assert_eq!(world.overlaps(Aabb::CELL), Ok(false));
    /// ```
    #[inline]
    pub fn by_ref(&self) -> World<'_, impl BlockSource<'shapes> + Copy> {
        World {
            source: self.source_ref(),
            obstacles: self.obstacles,
            settings: self.settings,
        }
    }

    /// Sets exactly how far, in blocks, a box may be into a solid and still count as touching it. A box that is any further
    /// in is not stopped by that solid. Rays are not affected.
    ///
    /// Few games need it. With no setting, a world suits `f64` positions, and `f32` ones out to 65,536 blocks:
    ///
    /// - A box touches what it is within 1e-7 of, plus the rounding where it is. That is `f32::EPSILON` times the
    ///   coordinate, at least 3e-5, and at most 1/128 or a quarter of the box. Beyond 262,144 it is 3e-5 again.
    /// - A [slide](World::slide) or a [walk](World::walk) first puts out a box that is at most a pixel, 1/16, into the solid.
    ///
    /// Minecraft's tables, built in or imported, have neither: their worlds start with that game's tolerance of 1e-7.
    ///
    /// Any tolerance of at least 0 and less than 0.5 keeps out an entity whose position is not rounded. With any other,
    /// each query but a ray fails.
    #[inline]
    pub fn with_tolerance(mut self, tolerance: f64) -> Self {
        self.settings = self.settings.changed(|new| new.tolerance = tolerance);
        if self.settings.rounding == Rounding::Usual {
            self.settings.rounding = Rounding::Never;
        }
        self.settings.asks_blocks_for_rounding = false;
        self
    }

    /// For a game that rounds positions to `f32` further out than 65,536 blocks, or among Minecraft's blocks, or with a
    /// [tolerance](World::with_tolerance) of its own. Any other needs no setting.
    ///
    /// Queries then allow for a rounding of up to 0.25, besides the tolerance. It is tested out to 1,000,000 blocks, where
    /// an `f32` counts in whole pixels. A [`Placed`](crate::Placed) knows nothing of it.
    #[inline]
    pub fn with_f32_positions(mut self) -> Self {
        self.settings.rounding = Rounding::Far;
        self.settings.asks_blocks_for_rounding = false;
        self
    }

    /// Sets the rule by which [`World::walk`] steps up. The default is [`StepRule::Current`], except that a world of
    /// one of Minecraft's built-in tables has the rule of that version.
    #[inline]
    pub fn with_step_rule(mut self, step_rule: StepRule) -> Self {
        self.settings.step_rule = step_rule;
        self
    }
}
