//! The limit on the work of one call.

use core::cell::Cell;

use blockshapes::QueryError;

/// As many as a move may look at in any world.
const MOST_CELLS: u64 = 1 << 22;

/// What one call has spent, in cells. A box or an entity that the call looks at counts as a cell.
#[derive(Default)]
pub(crate) struct Budget(Cell<u64>);

impl Budget {
    /// The price of a cell whose section must be found for that cell alone.
    pub(crate) const LOOKUP: u64 = 4;

    #[inline]
    pub(crate) fn spend(&self, cells: u64) -> Result<(), QueryError> {
        self.0.set(self.0.get().saturating_add(cells));
        match self.0.get() <= MOST_CELLS {
            true => Ok(()),
            false => Err(QueryError::TooManyCells),
        }
    }
}
