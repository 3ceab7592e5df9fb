//! A function from a cell to a block, as a source of blocks.

use super::{Internal, NO_MASK, Postponed, SectionView, Source};
use crate::query::Fault;
use crate::world::World;
use crate::world::settings::Settings;
use crate::{Placed, Table};

impl<'shapes, F: Fn([i32; 3]) -> Placed<'shapes>> Source<'shapes> for F {
    const HAS_MASKS: bool = false;

    fn view_section<R>(
        &self,
        _: Internal,
        position: [i32; 3],
        _: &Postponed,
        mut read: impl FnMut(&SectionView<'_, 'shapes>) -> R,
    ) -> R {
        read(&SectionView::new(position, &NO_MASK, self))
    }

    #[inline(always)]
    fn block(&self, _: Internal, cell: [i32; 3]) -> Placed<'shapes> {
        self(cell)
    }
}

impl Table {
    /// A world of this table's blocks, in which `state_at` says which state is in a cell. An id that
    /// the table lacks makes the query fail with [`UnknownState`](crate::QueryError::UnknownState).
    ///
    /// The world's source is a function from a cell to a [`Placed`]. Its type hides `state_at`, so the world is not `Copy`
    /// even if `state_at` is. [`World::by_ref`] gives a world that is.
    #[inline]
    pub fn world<F: Fn([i32; 3]) -> u32>(
        &self,
        state_at: F,
    ) -> World<'static, impl Fn([i32; 3]) -> Placed<'static> + use<F>> {
        let table = *self;
        World::with_source(
            Settings::of(self),
            #[inline(always)]
            move |cell| table.at_or_fault(state_at(cell), cell),
        )
    }
}

/// [`Table::world`], with other shapes for some states. `shape_at` gives `None` for a state that the table lacks, and
/// otherwise a block within the table's reach.
#[inline]
pub fn world_of_shapes<F: Fn([i32; 3]) -> u32, G: Fn(u32, [i32; 3]) -> Option<Placed<'static>>>(
    table: &Table,
    state_at: F,
    shape_at: G,
) -> World<'static, impl Fn([i32; 3]) -> Placed<'static> + use<F, G>> {
    World::with_source(Settings::of(table), move |cell| {
        let state = state_at(cell);
        shape_at(state, cell).unwrap_or_else(|| Fault::UnknownState(state).at(cell))
    })
}
