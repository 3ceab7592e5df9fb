//! The limit on a query's work, which is counted in cells.
//!
//! Work is paid for with [`Budget::spend`], and nearly always before it is done. Two things cannot be counted until they are
//! over, and are paid for then: the planes that a step has looked at, and the part of a segment that a ray has searched
//! before it hit. The first is bounded by the blocks that were paid for, and the second by [`Budget::remaining`].
//!
//! The price is that of the cells in question, and not that of the lookups which a source needs for them. So every kind
//! of world refuses the same queries.

use core::cell::Cell;

use crate::aabb::lesser;
use crate::{Aabb, QueryError};

/// The cells that one box may cover, or that one leg of a move may sweep.
const MOST_CELLS: u64 = 1 << 20;
/// The most cells along one axis from which the shapes of a module can reach a point.
const WIDEST_REACH: f64 = 131.0;

pub(super) struct Budget<'w> {
    /// A wide reach puts more cells around any box, so it earns a larger budget.
    reach: &'w Aabb,
    /// How many times [`MOST_CELLS`] it has.
    multiple: u64,
    spent: Cell<u64>,
}

impl<'w> Budget<'w> {
    /// For the cells around one box, or along one leg of a move.
    #[inline]
    pub(super) fn for_a_region(reach: &'w Aabb) -> Budget<'w> {
        Budget {
            reach,
            multiple: 1,
            spent: Cell::new(0),
        }
    }

    /// A move looks where it starts and along three legs, so it has four times as much. So do other queries that travel.
    #[inline]
    pub(super) fn for_a_move(reach: &'w Aabb) -> Budget<'w> {
        Budget {
            multiple: 4,
            ..Budget::for_a_region(reach)
        }
    }

    /// Fails if rays cross too many cells, whatever the reach. `cells` may have a fraction.
    #[inline]
    pub(super) fn admit_rays(cells: f64) -> Result<(), QueryError> {
        match cells <= MOST_CELLS as f64 {
            true => Ok(()),
            false => Err(QueryError::TooManyCells),
        }
    }

    #[inline]
    fn limit(&self) -> u64 {
        let [x, y, z] = self
            .reach
            .size()
            .map(|size| lesser(size, WIDEST_REACH) as u64);
        self.multiple * (MOST_CELLS + 16 * x * y * z)
    }

    #[inline]
    pub(super) fn remaining(&self) -> u64 {
        self.limit().saturating_sub(self.spent.get())
    }

    #[inline]
    pub(super) fn spend(&self, cells: u64) -> Result<(), QueryError> {
        self.spent.set(self.spent.get().saturating_add(cells));
        self.check()
    }

    /// Pays for one look at each of some obstacles.
    #[inline]
    pub(super) fn spend_on_obstacles(&self, count: usize) -> Result<(), QueryError> {
        self.spend(count.div_ceil(4) as u64)
    }

    /// Fails if any earlier call of [`Budget::spend`] has. It is for code that could not pass that error on.
    #[inline]
    pub(super) fn check(&self) -> Result<(), QueryError> {
        // The first test settles nearly every query, with no need to work out the limit.
        match self.spent.get() <= MOST_CELLS || self.spent.get() <= self.limit() {
            true => Ok(()),
            false => Err(QueryError::TooManyCells),
        }
    }
}
