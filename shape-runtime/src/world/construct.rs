//! Making a world.

use super::World;
use super::reach::Reach;
use super::settings::Settings;
use crate::rounding::Rounding;
use crate::{Aabb, Placed};

impl<'shapes, F: Fn([i32; 3]) -> Placed<'shapes>> World<'static, F> {
    /// A world in which `block_at` says what stands in a cell: for a game's own block type, for
    /// unloaded chunks, and for shapes that depend on the entity or are built at run time.
    ///
    /// `reach` is a box that must contain every shape, relative to that shape's own cell. A module's `REACH` is such a
    /// box. A query that is given a block which sticks out of it fails with
    /// [`OutOfReach`](crate::QueryError::OutOfReach). If it is inverted or not finite, each query fails.
    ///
    /// `block_at` must place its shape in the cell that it is given: `shape.at(cell)`. A query that is given a shape which
    /// is elsewhere, out of reach, fails with [`MisplacedBlock`](crate::QueryError::MisplacedBlock).
    ///
    /// A query has Minecraft's [tolerance](World::with_tolerance) if the middle of its box is in a cell whose shape, even
    /// that of air, is from one of Minecraft's tables.
    #[inline]
    pub fn new(reach: Aabb, block_at: F) -> Self {
        let mut settings = Settings::new(Reach::stated(reach), Rounding::Usual);
        settings.asks_blocks_for_rounding = true;
        World::with_source(settings, block_at)
    }
}

impl<F> World<'static, F> {
    #[inline]
    pub(super) fn with_source(settings: Settings, source: F) -> Self {
        World {
            source,
            obstacles: &[],
            settings,
        }
    }
}
