//! Where a world's blocks come from.

use super::World;
use super::cells::CellRange;
use crate::storage::StoredShape;
use crate::{Placed, QueryError, Shape, Table};

/// A store of blocks that a [`World`] can read.
pub trait Source<'shapes> {
    /// What stands in one cell.
    fn block(&self, cell: [i32; 3]) -> Result<Placed<'shapes>, QueryError>;

    /// Visits the blocks of `cells`, in any order. It may leave out the empty ones.
    #[inline(always)]
    fn scan(
        &self,
        cells: CellRange,
        mut visit: impl FnMut(Placed<'shapes>),
    ) -> Result<(), QueryError> {
        cells.try_for_each(|cell| self.block(cell).map(&mut visit))
    }
}

/// Users name the result of [`Table::world`] as a world over a closure that returns a [`Placed`], so
/// that closure cannot return a `Result`. For an id that the table lacks it returns this shape, at
/// an x of that id. Only this file knows that.
static UNKNOWN_STATE: Shape = Shape::new(StoredShape::EMPTY);

impl<'shapes, F: Fn([i32; 3]) -> Placed<'shapes>> Source<'shapes> for F {
    #[inline(always)]
    fn block(&self, cell: [i32; 3]) -> Result<Placed<'shapes>, QueryError> {
        let block = self(cell);
        if core::ptr::eq(block.shape(), &UNKNOWN_STATE) {
            let state = block.cell()[0].cast_unsigned();
            return Err(QueryError::UnknownState { state, cell });
        }
        Ok(block)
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
        World::with_valid_reach(
            self.reach(),
            #[inline(always)]
            move |cell| {
                let state = state_at(cell);
                if (state as usize) < table.len() {
                    table.at(state, cell)
                } else {
                    UNKNOWN_STATE.at([state.cast_signed(), 0, 0])
                }
            },
        )
    }
}
