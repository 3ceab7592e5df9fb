//! A function from a cell to a block, as a source of blocks.

use super::{Lent, NO_MASK, Source};
use crate::world::World;
use crate::world::reach::Reach;
use crate::{Placed, Table};

impl<'shapes, F: Fn([i32; 3]) -> Placed<'shapes>> Source<'shapes> for F {
    const HAS_MASKS: bool = false;

    fn lend<R>(&self, position: [i32; 3], mut read: impl FnMut(&Lent<'_, 'shapes>) -> R) -> R {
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
    ///
    /// Its type hides the function, so it is not `Copy` even if that is. [`World::by_ref`] gives one that is.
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
