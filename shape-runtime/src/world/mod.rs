//! Queries that span many cells.

mod cast;
mod cell_walk;
mod cells;
mod checks;
mod closure;
mod collisions;
mod corridor;
mod crossed;
mod ground;
mod leg;
mod legacy_step;
mod nearby;
mod overlap;
mod ray_search;
mod raycast;
mod rounding;
mod section;
mod slide;
mod source;
mod step;
mod steps;
mod window;

use core::{fmt, ops::Range};

use crate::{Aabb, EPSILON, Placed, QueryError};
use cells::CellRange;
use checks::{check_box, check_obstacle, is_usual, is_well_within_range};
pub use section::{Section, SectionMask, Sections};
pub use slide::Movement;
pub use source::BlockSource;
use source::Found;
pub use step::StepRule;

const TOLERANCES: Range<f64> = 0.0..0.5;

/// The blocks of a game, as something to move through and to cast rays at.
///
/// A world holds only a way to find blocks, so it costs nothing to make one for each query.
/// [`Table::sections`](crate::Table::sections) makes the fastest kind, from a game's chunks.
/// [`Table::world`](crate::Table::world) needs only a function from a cell to its state, and
/// [`World::new`] one from a cell to any shape. A function may be asked the same thing more than once,
/// and must give the same answer throughout a query.
///
/// Queries look at neighbouring cells as far as the shapes reach, never allocate, and never panic:
/// whatever a client sends, the outcome is an answer or a [`QueryError`].
///
/// ```
/// # use blockshapes::{Aabb, Shape, World};
/// let flat = World::new(Aabb::CELL, |cell| {
///     if cell[1] < 0 { Shape::cube() } else { Shape::empty() }.at(cell)
/// });
/// let player = Aabb::from_feet([0.5, 0.25, 0.5], 0.6, 1.8);
/// let moved = flat.slide(player, [0.5, -1.0, 0.0])?;
/// assert_eq!(moved.delta, [0.5, -0.25, 0.0]);
/// assert!(moved.on_ground);
/// # Ok::<(), blockshapes::QueryError>(())
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct World<'boxes, F> {
    source: F,
    reach: Aabb,
    /// Whether the reach holds the cell and at most a few blocks more, as the shortcuts assume.
    has_usual_reach: bool,
    boxes: &'boxes [Aabb],
    tolerance: f64,
    has_f32_positions: bool,
    step_rule: StepRule,
    /// What is wrong with the reach and with the boxes, for each query to report.
    reach_check: Result<(), QueryError>,
    boxes_check: Result<(), QueryError>,
    /// Whether the boxes and the tolerance are both valid.
    has_sound_settings: bool,
}

impl<'shapes, F: Fn([i32; 3]) -> Placed<'shapes>> World<'static, F> {
    /// A world in which `block_at` says what stands in a cell: for a game's own block type, for
    /// unloaded chunks, and for shapes that depend on the entity or are built at run time.
    ///
    /// `reach` must hold every shape as seen from its own cell, or what sticks out of it may be
    /// missed. A module's `REACH` does. If it is inverted or not finite, each query fails.
    #[inline]
    pub fn new(reach: Aabb, block_at: F) -> Self {
        World {
            reach_check: check_box(reach),
            ..World::with_source(reach, block_at)
        }
    }
}

impl<F> World<'static, F> {
    #[inline]
    fn with_source(reach: Aabb, source: F) -> Self {
        World {
            source,
            reach,
            has_usual_reach: is_usual(reach),
            boxes: &[],
            tolerance: EPSILON,
            has_f32_positions: false,
            step_rule: StepRule::Current,
            reach_check: Ok(()),
            boxes_check: Ok(()),
            has_sound_settings: true,
        }
    }
}

impl<'shapes, F: BlockSource<'shapes>> World<'_, F> {
    /// The world with these obstacles, in place of any that it had: boats, shulkers, the border.
    ///
    /// They stop moves and casts, can be stepped onto and count as overlaps. Rays ignore them. They may be
    /// infinite; if one is inverted or has a NaN, each query but a ray fails.
    #[inline]
    pub fn with_boxes(self, boxes: &[Aabb]) -> World<'_, F> {
        let boxes_check = boxes.iter().copied().try_for_each(check_obstacle);
        World {
            source: self.source,
            reach: self.reach,
            has_usual_reach: self.has_usual_reach,
            boxes,
            tolerance: self.tolerance,
            has_f32_positions: self.has_f32_positions,
            step_rule: self.step_rule,
            reach_check: self.reach_check,
            boxes_check,
            has_sound_settings: boxes_check.is_ok() && TOLERANCES.contains(&self.tolerance),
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
    pub fn with_tolerance(self, tolerance: f64) -> Self {
        World {
            tolerance,
            has_sound_settings: self.boxes_check.is_ok() && TOLERANCES.contains(&tolerance),
            ..self
        }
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
    pub fn with_f32_positions(self) -> Self {
        World {
            has_f32_positions: true,
            ..self
        }
    }

    /// Sets the rule by which [`World::walk`] steps up. The default is [`StepRule::Current`].
    #[inline]
    pub fn with_step_rule(self, step_rule: StepRule) -> Self {
        World { step_rule, ..self }
    }

    /// Checks the world's own settings, and the box of a query.
    fn check(&self, aabb: Aabb) -> Result<(), QueryError> {
        self.reach_check?;
        self.boxes_check?;
        if !TOLERANCES.contains(&self.tolerance) {
            return Err(QueryError::InvalidTolerance);
        }
        check_box(aabb)
    }

    /// Whether a query of this region can skip its checks and take a shortcut.
    #[inline(always)]
    fn is_ordinary(&self, region: Aabb) -> bool {
        self.has_usual_reach
            & self.has_sound_settings
            & is_well_within_range(region.min, region.max)
    }

    /// Visits every block that touches `region`, and perhaps others.
    #[inline(always)]
    fn scan(&self, region: Aabb, visit: impl FnMut(Found<'shapes>)) {
        self.source
            .scan(CellRange::reaching(region, self.reach), region, visit);
    }
}

impl<F> fmt::Debug for World<'_, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("World")
            .field("reach", &self.reach)
            .field("boxes", &self.boxes)
            .field("tolerance", &self.tolerance)
            .field("has_f32_positions", &self.has_f32_positions)
            .field("step_rule", &self.step_rule)
            .finish_non_exhaustive()
    }
}
