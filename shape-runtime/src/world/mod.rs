//! Queries that span many cells.

mod cells;
mod movement;
mod nearby;
mod raycast;
mod source;

use core::fmt;

use crate::{Aabb, EPSILON, Placed, QueryError};
use cells::{CellRange, MOST_CELLS, check_box};
pub use movement::Movement;
use source::Source;

/// The blocks of a game, as something to move through and to cast rays at.
///
/// A world holds only a function from a cell to what stands there, so it costs nothing to make one
/// for each query. [`Table::world`](crate::Table::world) makes one from state ids. The function may
/// be asked about a cell more than once, and must give the same answer throughout a query.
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
    boxes: &'boxes [Aabb],
    tolerance: f64,
    /// What is wrong with the reach and with the boxes, for each query to report.
    reach_check: Result<(), QueryError>,
    boxes_check: Result<(), QueryError>,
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
            ..World::with_valid_reach(reach, block_at)
        }
    }

    #[inline]
    pub(crate) fn with_valid_reach(reach: Aabb, block_at: F) -> Self {
        World {
            source: block_at,
            reach,
            boxes: &[],
            tolerance: EPSILON,
            reach_check: Ok(()),
            boxes_check: Ok(()),
        }
    }
}

impl<'shapes, F: Source<'shapes>> World<'_, F> {
    /// The world with these obstacles, in place of any that it had: boats, shulkers, the border.
    ///
    /// They stop moves, can be stepped onto and count as overlaps. Rays ignore them. They may be
    /// infinite; if one is inverted or has a NaN, each query but a ray fails.
    #[inline]
    pub fn with_boxes(self, boxes: &[Aabb]) -> World<'_, F> {
        let faulty = boxes.iter().find(|obstacle| !obstacle.is_ordered());
        let boxes_check = faulty.map_or(Ok(()), |faulty| {
            let has_nan = [faulty.min, faulty.max]
                .as_flattened()
                .iter()
                .any(|n| n.is_nan());
            Err(if has_nan {
                QueryError::NotFinite
            } else {
                QueryError::Inverted
            })
        });
        World {
            source: self.source,
            reach: self.reach,
            boxes,
            tolerance: self.tolerance,
            reach_check: self.reach_check,
            boxes_check,
        }
    }

    /// Sets how far, in blocks, a box may be into a solid and still count as touching it. Rays are
    /// not affected.
    ///
    /// The default of 1e-7 suits `f64` positions. A game that rounds positions to `f32` needs more
    /// than the rounding error, or entities end up inside walls, which then do not stop them: use
    /// `f32::EPSILON` times the largest coordinate, such as 1.2e-4 for a world within 1,000 blocks.
    /// Unless the tolerance is at least 0 and less than 0.5, each query but a ray fails.
    #[inline]
    pub fn with_tolerance(self, tolerance: f64) -> Self {
        World { tolerance, ..self }
    }

    /// Does `aabb` reach into any block or obstacle by more than the tolerance on all three axes?
    ///
    /// # Errors
    ///
    /// If the box is inverted, not finite, beyond 2^28 or spans more than 2^20 cells, or if a cell
    /// that it spans holds an unknown state.
    pub fn overlaps(&self, aabb: Aabb) -> Result<bool, QueryError> {
        self.check(aabb)?;
        let core = aabb.inflate(-self.tolerance);
        let mut found = self.boxes.iter().any(|obstacle| obstacle.meets(core)) & core.has_volume();
        self.scan(aabb, |block| {
            let local = aabb.relative_to(block.origin());
            found |= block.shape().meets(local.inflate(-self.tolerance));
        })?;
        Ok(found)
    }

    /// Checks the world's own settings, and the box of a query.
    #[inline]
    fn check(&self, aabb: Aabb) -> Result<(), QueryError> {
        self.reach_check?;
        self.boxes_check?;
        if !(0.0..0.5).contains(&self.tolerance) {
            return Err(QueryError::InvalidTolerance);
        }
        check_box(aabb)
    }

    /// Visits every block that could reach into `region`, and returns how many there were.
    #[inline(always)]
    fn scan(&self, region: Aabb, visit: impl FnMut(Placed<'shapes>)) -> Result<u64, QueryError> {
        let cells = CellRange::reaching(region, self.reach);
        if cells.count() > MOST_CELLS {
            return Err(QueryError::TooManyCells);
        }
        self.source.scan(cells, visit)?;
        Ok(cells.count())
    }
}

impl<F> fmt::Debug for World<'_, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("World")
            .field("reach", &self.reach)
            .field("boxes", &self.boxes)
            .field("tolerance", &self.tolerance)
            .finish_non_exhaustive()
    }
}
