//! Where a world's blocks come from. A source gives a view of a section, or the block of one cell. It knows no query.

mod closure;
mod map;
mod postponed;
mod reference;
mod sections;
mod store;

use super::cells::CellRange;
use super::mask::{SectionMask, SectionView};
use crate::Placed;
use crate::storage::CellKind;
pub use closure::world_of_shapes;
pub use map::ShapeMap;
pub(super) use postponed::Postponed;
pub(super) use reference::SourceRef;
pub use sections::{Section, Sections, with_dynamic_shapes_at_once};
pub use store::{InStore, SectionReader, SectionStore};

/// Where a [`World`](super::World) gets its blocks: a [`&ShapeMap`](ShapeMap), [`Sections`], or a
/// function from a cell to a [`Placed`]. It cannot be implemented elsewhere.
///
/// The trait is for code that works with every kind of world. `'shapes` is how long the blocks live: `'static`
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
///
/// A source has no methods for you to call. Ask the world instead.
///
/// ```compile_fail,E0061
/// fn peek<'a>(source: impl blockshapes::BlockSource<'a>) {
///     source.block([0, 0, 0]);
/// }
/// ```
pub trait BlockSource<'shapes>: Source<'shapes> {}

impl<'shapes, T: Source<'shapes>> BlockSource<'shapes> for T {}

/// The mask of a missing section: first if missing sections are air, and then if they are solid.
static MISSING: [SectionMask; 2] = [
    SectionMask::of_kind(CellKind::Empty),
    SectionMask::of_kind(CellKind::Cube),
];
/// A mask that says nothing about any cell, so that each must be looked up.
static NO_MASK: SectionMask = SectionMask::of_kind(CellKind::Overhanging);

/// Other crates can see the methods of [`Source`] through a [`BlockSource`]. Each method takes this token, which other
/// crates cannot name, so they cannot call any.
pub struct Internal;

/// What a [`BlockSource`] does.
pub trait Source<'shapes> {
    /// Whether the source has masks. If not, every cell must be looked up, and [`Source::block`] is the quicker way to do that.
    const HAS_MASKS: bool;

    /// Calls `read` once, with a view of the section at `position`. `read` must not call into the source, which
    /// may hold a lock. Some of the blocks that it looks up may be [postponed](Postponed).
    fn view_section<R>(
        &self,
        _: Internal,
        position: [i32; 3],
        postponed: &Postponed,
        read: impl FnMut(&SectionView<'_, 'shapes>) -> R,
    ) -> R;

    /// Does any of these cells have a cube only because it is not loaded?
    #[inline]
    fn has_unloaded_cubes(&self, _: Internal, _cells: CellRange) -> bool {
        false
    }

    /// [`Source::block`], but perhaps out of reach. A block that is not plainly within `cell` must then be [checked](Source::checked).
    ///
    /// Use this method in a loop over many cells, most of which are air or cubes. If each block could be replaced by a
    /// fault, the loop would have to keep each block in memory, and would take half as long again.
    #[inline(always)]
    fn unchecked_block(&self, _: Internal, cell: [i32; 3]) -> Placed<'shapes> {
        self.block(Internal, cell)
    }

    /// The block that was given for `cell`, or the fault if queries may miss part of it.
    #[inline]
    fn checked(&self, _: Internal, block: Placed<'shapes>, _cell: [i32; 3]) -> Placed<'shapes> {
        block
    }

    /// What stands in one cell. A source that postpones lookups must have its own way to do this.
    fn block(&self, _: Internal, cell: [i32; 3]) -> Placed<'shapes> {
        self.view_section(
            Internal,
            cell.map(|at| at >> 4),
            &Postponed::new(),
            |section| section.block(cell),
        )
    }
}
