//! Where a world's blocks come from.

use super::cells::CellRange;
use super::ray_search::{Entry, RaySearch};
use super::window::Window;
use crate::ray::Ray;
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

/// Cells that come one after another.
pub trait CellPath {
    /// The current cell.
    fn cell(&self) -> [i32; 3];

    /// Goes on to the next. False if there is none.
    fn advance(&mut self) -> bool;

    /// May go on to a later cell of the same section.
    fn skip_section(&mut self) {}
}

/// What a path has come to.
pub enum Crossed<'shapes> {
    /// The block that fills the cell.
    Cube,
    /// Any other, which may be empty.
    Other(Found<'shapes>),
}

/// Where a [`World`](super::World) gets its blocks: a function from a cell to a [`Placed`], or
/// [`Sections`](super::Sections). It cannot be implemented elsewhere.
///
/// It is for code that works with both kinds of world. `'shapes` is `'static` unless some shapes are
/// built at run time.
///
/// ```
/// # use blockshapes::{BlockSource, QueryError, World};
/// fn can_see(world: &World<'_, impl BlockSource<'static>>, eyes: [f64; 3], target: [f64; 3]) -> Result<bool, QueryError> {
///     Ok(world.raycast(eyes, target)?.is_none())
/// }
/// # let empty = World::new(blockshapes::Aabb::CELL, |cell| blockshapes::Shape::empty().at(cell));
/// # assert_eq!(can_see(&empty, [0.0; 3], [9.0; 3]), Ok(true));
/// ```
pub trait BlockSource<'shapes>: Source<'shapes> {}

impl<'shapes, T: Source<'shapes>> BlockSource<'shapes> for T {}

/// What a [`BlockSource`] does.
///
/// Each method visits blocks in any order. It may leave out those that are empty, and must not call
/// into the store while it is visiting one, so that a store may hold a lock meanwhile.
pub trait Source<'shapes> {
    /// Visits the blocks of `cells` that may touch `region`.
    fn scan(&self, cells: CellRange, region: Aabb, visit: impl FnMut(Found<'shapes>));

    /// Visits the blocks of a window that may meet the inside of `region`, but for the cubes, which are
    /// returned as its bits. Bits outside the window mean nothing.
    fn scan_window(&self, window: Window, region: &Aabb, visit: impl FnMut(Found<'shapes>)) -> u64;

    /// Shows the search each block that its ray may pass near, up to its horizon.
    fn scan_ray(&self, reach: &Aabb, search: &mut RaySearch);

    /// The face that a ray hits, if there is one, by any quicker way that the store has. The outer
    /// `None` means that it cannot tell.
    fn quick_ray(&self, reach: &Aabb, ray: &Ray) -> Option<Option<Entry>>;

    /// Follows a path over the empty cells, from its current one. `None` if it ends first.
    fn next_block(&self, path: &mut impl CellPath) -> Option<Crossed<'shapes>>;
}
