//! The limit on the work of one call, which pays for cells, boxes and obstacles alike.
//!
//! The unit is about the work of testing one box, and a call has 2^22. Cells and obstacles are paid for before they are
//! looked at, and each block before its boxes are. Two things are paid for afterwards: the boxes that turn out to be near
//! in a shape that has many, and the part of a segment that a ray has searched before it hit.
//!
//! The price of an area is that of its cells, and not that of the lookups which a source needs for them. So every kind of
//! world refuses the same boxes and moves.

use core::cell::Cell;

use super::reach::{Area, Reach};
use crate::math::lesser;
use crate::{Aabb, Placed, QueryError};

/// The cells that one box may cover, or that one leg of a move may sweep.
const MOST_CELLS: u64 = 1 << 20;
/// A little is added, so that a box with the most cells can also pay for some blocks.
const MOST_WORK: u64 = 4 * MOST_CELLS + (1 << 16);
/// The most cells along one axis from which the shapes of a module can reach a point.
const WIDEST_REACH: f64 = 131.0;

/// The price of looking at an area, apart from its cells.
const LOOK: u64 = 8;
/// The price of a block that is not a cube. It covers the block's first four boxes.
const BLOCK: u64 = 4;

pub(super) struct Budget<'w> {
    reach: &'w Reach,
    price_of_a_cell: u64,
    spent: Cell<u64>,
    /// A mistake of the game's that has been seen, which makes any answer doubtful. The budget is then spent.
    mistake: Cell<Option<QueryError>>,
}

impl<'w> Budget<'w> {
    /// The budget for the cells around one box, or along one leg of a move. It pays for [`MOST_CELLS`].
    #[inline]
    pub(super) fn for_a_region(reach: &'w Reach) -> Budget<'w> {
        Budget {
            price_of_a_cell: 4,
            ..Budget::for_a_move(reach)
        }
    }

    /// The budget of a move, or of any other query that travels. A move looks where it starts and along three legs, so its
    /// budget pays for four times as many cells as a region's.
    #[inline]
    pub(super) fn for_a_move(reach: &'w Reach) -> Budget<'w> {
        Budget {
            reach,
            price_of_a_cell: 1,
            spent: Cell::new(0),
            mistake: Cell::new(None),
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

    /// How many cells are charged as one. A wide reach puts many cells around even a small box, and without a discount such
    /// a world could not be used. The result is nearly 1 unless shapes reach across tens of blocks.
    #[inline]
    fn discount(&self) -> f64 {
        let [x, y, z] = (self.reach.bounds.size()).map(|size| lesser(size, WIDEST_REACH));
        1.0 + x * y * z * (16.0 / MOST_CELLS as f64)
    }

    /// How many more cells within reach the budget can pay for.
    #[inline]
    pub(super) fn affordable_cells(&self) -> f64 {
        (MOST_WORK.saturating_sub(self.spent.get()) / self.price_of_a_cell) as f64 * self.discount()
    }

    /// Pays for cells within reach that have been searched, and were [affordable](Budget::affordable_cells).
    #[inline]
    pub(super) fn add_searched_cells(&self, cells: f64) {
        self.add((cells / self.discount()) as u64 * self.price_of_a_cell);
    }

    #[inline]
    pub(super) fn spent(&self) -> u64 {
        self.spent.get()
    }

    #[inline]
    fn add(&self, work: u64) {
        self.spent.set(self.spent.get().saturating_add(work));
    }

    #[inline]
    pub(super) fn spend(&self, work: u64) -> Result<(), QueryError> {
        self.add(work);
        self.check()
    }

    /// Pays for one look at some cells.
    #[inline]
    pub(super) fn spend_on_cells(&self, cells: u64) -> Result<(), QueryError> {
        self.spend(LOOK + cells.min(MOST_WORK) * self.price_of_a_cell)
    }

    /// Pays for one look at an area.
    #[inline]
    pub(super) fn spend_on_area(&self, area: &Area) -> Result<(), QueryError> {
        self.spend_on_cells(match self.reach.is_short {
            true => area.reached.cost(),
            false => self.discounted_cells(area),
        })
    }

    #[cold]
    fn discounted_cells(&self, area: &Area) -> u64 {
        let touched = area.touched.intersection(area.reached).count();
        touched.max((area.reached.cost() as f64 / self.discount()) as u64)
    }

    /// Pays for passing over some obstacles. Each that is near must be paid for as a box too.
    #[inline]
    pub(super) fn spend_on_obstacles(&self, count: usize) -> Result<(), QueryError> {
        self.spend(count.div_ceil(4) as u64)
    }

    /// Pays for a block that is not a cube, and for passing over its boxes. If this returns false, the caller skips the
    /// block, and must [check](Budget::check) the budget before it gives an answer.
    #[inline]
    pub(super) fn admits(&self, block: Placed<'_>) -> bool {
        if block.fault().is_some() {
            self.note_fault(block);
        }
        self.add(BLOCK + block.shape().stored.box_count() as u64 / 8);
        self.spent.get() <= MOST_WORK
    }

    #[cold]
    fn note_fault(&self, block: Placed<'_>) {
        if let Some(fault) = block.fault().filter(|fault| fault.fails_on_sight()) {
            self.mistake
                .set(self.mistake.get().or(Some(fault.error(block.cell()))));
            self.spent.set(u64::MAX);
        }
    }

    /// [`Placed::for_each_box_near`], which pays for the boxes that it visits. The block must have been
    /// [admitted](Budget::admits).
    #[inline(always)]
    pub(super) fn for_each_box_near(
        &self,
        block: Placed<'_>,
        region: Aabb,
        mut visit: impl FnMut(Aabb),
    ) {
        if !block.for_each_of_few_boxes(&mut visit) {
            self.for_each_of_many_boxes(block, &region.copied_for_slow_path(), &mut visit);
        }
    }

    #[inline(never)]
    pub(super) fn for_each_of_many_boxes(
        &self,
        block: Placed<'_>,
        region: &Aabb,
        visit: &mut impl FnMut(Aabb),
    ) {
        let mut visited = 0;
        block.for_each_of_many_boxes(region, &mut |part| {
            visited += 1;
            visit(part);
        });
        self.add(visited);
    }

    /// Fails if more has been spent than there is, or a mistake has been seen.
    #[inline]
    pub(super) fn check(&self) -> Result<(), QueryError> {
        match self.spent.get() <= MOST_WORK {
            true => Ok(()),
            false => Err(self.mistake.get().unwrap_or(QueryError::TooManyCells)),
        }
    }
}
