//! A function from a cell to a block, as a source of blocks.

use super::{Lent, SectionMask, Source};
use crate::storage::CellKind;
use crate::world::World;
use crate::world::reach::Reach;
use crate::{Placed, Table};

/// Nothing is known of a cell until it is looked up.
static NO_MASK: SectionMask = SectionMask::of_kind(CellKind::Overhanging);

impl<'shapes, F: Fn([i32; 3]) -> Placed<'shapes>> Source<'shapes> for F {
    const HAS_MASKS: bool = false;

    fn lend<R>(&self, position: [i32; 3], read: impl FnOnce(&Lent<'_, 'shapes>) -> R) -> R {
        read(&Lent::new(position, &NO_MASK, self))
    }

    #[inline(always)]
    fn block(&self, cell: [i32; 3]) -> Placed<'shapes> {
        self(cell)
    }
}

impl Table {
    /// A world of this table's blocks, in which `state_at` says which state is in a cell. An id that
    /// the table lacks makes the query fail with [`UnknownState`](crate::QueryError::UnknownState).
    #[inline]
    pub fn world<F: Fn([i32; 3]) -> u32>(
        &self,
        state_at: F,
    ) -> World<'static, impl Fn([i32; 3]) -> Placed<'static> + use<F>> {
        let table = *self;
        World::with_source(
            Reach::of(self),
            #[inline(always)]
            move |cell| table.at_or_fault(state_at(cell), cell),
        )
    }
}
