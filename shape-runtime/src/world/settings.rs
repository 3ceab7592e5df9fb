//! What can be set on a world, and whether what has been set is valid.

use core::ops::Range;

use super::checks::{check_box, check_obstacle, check_point, is_well_within_range};
use super::reach::Reach;
use super::{BlockSource, World};
use crate::ray::Ray;
use crate::{Aabb, EPSILON, QueryError, StepRule, Table};

const TOLERANCES: Range<f64> = 0.0..0.5;

#[derive(Clone, Copy)]
pub(super) struct Settings {
    pub(super) reach: Reach,
    pub(super) tolerance: f64,
    pub(super) has_f32_positions: bool,
    pub(super) step_rule: StepRule,
    /// The label of the table that the world was made from, or else 0.
    pub(super) label: u32,
    /// What is wrong with the obstacles, for each query to report.
    obstacles_check: Result<(), QueryError>,
    /// Whether the reach is short and all the rest is valid, so that a query need check none of it.
    pub(super) fit_the_fast_path: bool,
}

impl Settings {
    #[inline]
    pub(super) fn new(reach: Reach) -> Settings {
        Settings {
            reach,
            tolerance: EPSILON,
            has_f32_positions: false,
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
            ..Settings::new(Reach::of(table))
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

    /// Checks the obstacles and the tolerance, which only rays do without.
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
    /// The world with these obstacles, in place of any that it had. An obstacle is a solid box that is not a
    /// block, such as a lift, a vehicle or the edge of the map.
    ///
    /// They stop moves and casts, can be stepped onto and count as overlaps. Rays ignore them. They may be
    /// infinite; if one is inverted or has a NaN, each query but a ray fails.
    #[inline]
    pub fn with_boxes(self, boxes: &[Aabb]) -> World<'_, F> {
        let check = boxes.iter().copied().try_for_each(check_obstacle);
        World {
            source: self.source,
            obstacles: boxes,
            settings: self.settings.changed(|new| new.obstacles_check = check),
        }
    }

    /// The obstacles that the world was [given](World::with_boxes).
    #[inline]
    #[must_use]
    pub fn obstacles(&self) -> &[Aabb] {
        self.obstacles
    }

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

    /// Sets how far, in blocks, a box may be into a solid and still count as touching it. Rays are
    /// not affected.
    ///
    /// The default of 1e-7 suits `f64` positions. For `f32` ones, see [`World::with_f32_positions`].
    ///
    /// Any tolerance of at least 0 and less than 0.5 keeps entities out. With any other, each query
    /// but a ray fails.
    #[inline]
    pub fn with_tolerance(mut self, tolerance: f64) -> Self {
        self.settings = self.settings.changed(|new| new.tolerance = tolerance);
        self
    }

    /// For a game that rounds positions to `f32` between moves. Without this, rounding puts an entity
    /// a little inside a wall, which then does not stop it.
    ///
    /// Each query allows for the rounding where it is: `f32::EPSILON` times the coordinate, and at
    /// least 3e-5. A box that is no further than that into a solid does not overlap it. A move first
    /// puts such a box back out, so its `delta` may differ by that much on any axis, and it costs
    /// about one overlap test more. Rays are not affected.
    ///
    /// It is tested out to 1,000,000 blocks, where an `f32` counts in whole pixels.
    #[inline]
    pub fn with_f32_positions(mut self) -> Self {
        self.settings.has_f32_positions = true;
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
