//! Where a world's blocks come from. A source lends sections, whose masks give cell kinds and rows of
//! bits, and looks blocks up. It walks no ray and knows no query.

mod borrowed;
mod brick;
mod cell_bits;
mod closure;
mod layer;
mod map;
mod mask;
#[cfg(debug_assertions)]
mod provenance;
mod scan;
mod sections;
mod store;
mod window;

use crate::storage::CellKind;
use crate::{Placed, Shape};
pub(super) use borrowed::Borrowed;
pub(super) use cell_bits::{CellBits, Group};
pub(super) use layer::Layer;
pub use map::ShapeMap;
pub use mask::SectionMask;
pub(super) use scan::{Row, scan};
pub use sections::{Section, Sections};
pub use store::{InStore, SectionReader, SectionStore};
pub(super) use window::{LargeWindow, SmallWindow, Window};

/// Where a [`World`](super::World) gets its blocks: a [`&ShapeMap`](ShapeMap), [`Sections`], or a
/// function from a cell to a [`Placed`]. It cannot be implemented elsewhere.
///
/// It is for code that works with every kind of world. `'shapes` is how long the blocks live: `'static`
/// for those of a table, and the borrow of a map for its own.
///
/// ```
/// # use blockshapes::{BlockSource, QueryError, World};
/// fn can_see<'a>(world: &World<'_, impl BlockSource<'a>>, eyes: [f64; 3], target: [f64; 3]) -> Result<bool, QueryError> {
///     Ok(world.raycast(eyes, target)?.is_none())
/// }
/// # let empty = World::new(blockshapes::Aabb::CELL, |cell| blockshapes::Shape::empty().at(cell));
/// # assert_eq!(can_see(&empty, [0.0; 3], [9.0; 3]), Ok(true));
/// ```
pub trait BlockSource<'shapes>: Source<'shapes> {}

impl<'shapes, T: Source<'shapes>> BlockSource<'shapes> for T {}

/// The mask of a section that is missing, if that is air and if it is solid.
static MISSING: [SectionMask; 2] = [
    SectionMask::of_kind(CellKind::Empty),
    SectionMask::of_kind(CellKind::Cube),
];
/// Says nothing of any cell, so each must be looked up.
static NO_MASK: SectionMask = SectionMask::of_kind(CellKind::Overhanging);

/// What a [`BlockSource`] does.
pub trait Source<'shapes> {
    /// If not, every cell must be looked up, and [`Source::block`] is the quicker way.
    const HAS_MASKS: bool;

    /// Lends the section at `position`, by one call of `read`. That must not call into the source, which may hold a lock.
    fn lend<R>(&self, position: [i32; 3], read: impl FnMut(&Lent<'_, 'shapes>) -> R) -> R;

    /// What stands in one cell.
    fn block(&self, cell: [i32; 3]) -> Placed<'shapes> {
        self.lend(cell.map(|at| at >> 4), |section| section.block(cell))
    }
}

/// A section that a query is looking at.
pub struct Lent<'a, 'shapes> {
    /// Its first cell.
    pub(super) corner: [i32; 3],
    pub(super) mask: &'a SectionMask,
    /// Only for a cell of this section that the mask has as neither empty nor a cube.
    pub(super) look_up: &'a dyn Fn([i32; 3]) -> Placed<'shapes>,
}

impl<'a, 'shapes> Lent<'a, 'shapes> {
    #[inline]
    fn new(
        [x, y, z]: [i32; 3],
        mask: &'a SectionMask,
        look_up: &'a dyn Fn([i32; 3]) -> Placed<'shapes>,
    ) -> Self {
        Lent {
            corner: [x << 4, y << 4, z << 4],
            mask,
            look_up,
        }
    }

    #[inline]
    pub(super) fn kind(&self, cell: [i32; 3]) -> CellKind {
        self.mask.bits().kind(local(cell))
    }

    #[inline]
    pub(super) fn block(&self, cell: [i32; 3]) -> Placed<'shapes> {
        match self.kind(cell) {
            CellKind::Empty => Shape::empty().at(cell),
            CellKind::Cube => Shape::cube().at(cell),
            _ => (self.look_up)(cell),
        }
    }
}

/// Where a cell is within its section.
#[inline]
fn local([x, y, z]: [i32; 3]) -> [u8; 3] {
    [x as u8 % 16, y as u8 % 16, z as u8 % 16]
}
