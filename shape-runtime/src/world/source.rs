//! Where a world's blocks come from.

use super::cells::CellRange;
use super::ray_search::RaySearch;
use super::window::Window;
use crate::{Aabb, Placed, QueryError, Shape};

/// A state id that the table lacks. Queries take it for a cube, and fail if they run into it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Unknown {
    pub(super) cell: [i32; 3],
    pub(super) state: u32,
}

impl Unknown {
    pub(super) fn stand_in(self) -> Placed<'static> {
        Shape::cube().at(self.cell)
    }

    pub(super) fn bounds(self) -> Aabb {
        Aabb::CELL.translate(self.cell.map(f64::from))
    }
}

impl From<Unknown> for QueryError {
    fn from(Unknown { cell, state }: Unknown) -> QueryError {
        QueryError::UnknownState { state, cell }
    }
}

/// What stands in a cell.
pub type Found<'shapes> = Result<Placed<'shapes>, Unknown>;

/// A store of blocks that a [`World`](super::World) can read.
///
/// Each method visits blocks in any order. It may leave out those that are empty, and must not call
/// into the store while it is visiting one, so that a store may hold a lock meanwhile.
pub trait Source<'shapes> {
    /// Visits the blocks of `cells` that may touch `region`.
    fn scan(&self, cells: CellRange, region: Aabb, visit: impl FnMut(Found<'shapes>));

    /// The same for the few cells of a window, but the cubes are returned as its bits.
    fn scan_window(&self, window: Window, region: Aabb, visit: impl FnMut(Found<'shapes>)) -> u64;

    /// Shows the search each block that its ray may pass near, up to its horizon.
    fn scan_ray(&self, reach: Aabb, search: &mut RaySearch);
}
