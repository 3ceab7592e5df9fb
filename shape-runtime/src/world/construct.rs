//! Making a world.

use super::World;
use super::reach::Reach;
use super::settings::Settings;
use crate::{Aabb, Placed};

impl<'shapes, F: Fn([i32; 3]) -> Placed<'shapes>> World<'static, F> {
    /// A world in which `block_at` says what stands in a cell: for a game's own block type, for
    /// unloaded chunks, and for shapes that depend on the entity or are built at run time.
    ///
    /// `reach` must hold every shape as seen from its own cell, or what sticks out of it may be
    /// missed. A module's `REACH` does. If it is inverted or not finite, each query fails.
    ///
    /// `block_at` must place its shape in the cell that it is given: `shape.at(cell)`. In a debug build,
    /// a query that runs into a cell whose block is out of reach elsewhere fails with
    /// [`MisplacedBlock`](crate::QueryError::MisplacedBlock). A release build does not check.
    #[inline]
    pub fn new(reach: Aabb, block_at: F) -> Self {
        World::with_source(Reach::within(reach), block_at)
    }
}

impl<F> World<'static, F> {
    #[inline]
    pub(super) fn with_source(reach: Reach, source: F) -> Self {
        World {
            source,
            obstacles: &[],
            settings: Settings::new(reach),
        }
    }
}
