//! The blocks that an iterator has found and not yet given out. They are found a batch at a time, so that no
//! section is held between one item and the next.

use core::iter;

use arrayvec::ArrayVec;

use crate::world::BlockSource;
use crate::world::query::Query;
use crate::world::reach::Area;
use crate::{Placed, QueryError};

const CAPACITY: usize = 32;
/// A region with at most this many cells within reach is searched in one go, in the hope that its blocks fit
/// one batch. If they do not, little work is lost.
const MOST_CELLS_AT_ONCE: u64 = 1024;
/// Blocks that a box is in from the start come in strips of this many cells along z, on a fixed grid.
pub(super) const STRIP: i32 = 4;
/// The time of a block that a box is in from the start.
pub(super) const AT_START: f64 = f64::NEG_INFINITY;

impl<'shapes, F: BlockSource<'shapes>> Query<'_, F> {
    #[inline]
    pub(super) fn may_fit_a_batch(&self, area: &Area) -> bool {
        self.fits_a_window(area) || area.reached.cost() <= MOST_CELLS_AT_ONCE
    }
}

/// A block's place in the order of the items: when the box first meets it, and then its cell.
#[derive(Clone, Copy)]
pub(super) struct Rank(f64, u128);

impl Rank {
    /// A rank that comes after every block that a box is in from the start.
    pub(super) const AFTER_THE_START: Rank = Rank(AT_START, u128::MAX);

    #[inline]
    pub(super) fn is_before(self, other: Rank) -> bool {
        (self.0 < other.0) | (self.0 == other.0) & (self.1 < other.1)
    }

    #[inline]
    pub(super) fn new(time: f64, [x, y, z]: [i32; 3]) -> Rank {
        // Flipping the sign bit keeps the order of the coordinates, once they are unsigned.
        let widened = |at: i32| u128::from(at.cast_unsigned() ^ 1 << 31);
        let strip = if time == AT_START { z & -STRIP } else { z };
        Rank(
            time,
            widened(y) << 96 | widened(strip) << 64 | widened(x) << 32 | widened(z),
        )
    }
}

pub(super) struct Batch<'shapes> {
    blocks: ArrayVec<Placed<'shapes>, CAPACITY>,
    /// The rank of each block, and its index. The last is the next item. Blocks are large, so they are not moved.
    order: ArrayVec<(Rank, u8), CAPACITY>,
    has_overflowed: bool,
}

impl<'shapes> Batch<'shapes> {
    /// Adds a block at its place in the order. A full batch keeps the earliest ones.
    #[inline(always)]
    pub(super) fn add(&mut self, time: f64, block: Placed<'shapes>) {
        let new = (Rank::new(time, block.cell()), self.blocks.len() as u8);
        if self.blocks.try_push(block).is_err() {
            return self.replace_the_latest(new.0, block);
        }
        self.insert(new);
    }

    #[inline]
    fn insert(&mut self, new: (Rank, u8)) {
        let mut place = self.order.len();
        self.order.push(new);
        while place > 0 && self.order[place - 1].0.is_before(new.0) {
            self.order[place] = self.order[place - 1];
            place -= 1;
        }
        self.order[place] = new;
    }

    #[cold]
    fn replace_the_latest(&mut self, rank: Rank, block: Placed<'shapes>) {
        self.has_overflowed = true;
        if rank.is_before(self.order[0].0) {
            let (_, index) = self.order.remove(0);
            self.blocks[usize::from(index)] = block;
            self.insert((rank, index));
        }
    }

    /// Were more blocks added than the batch holds?
    #[inline]
    pub(super) fn has_overflowed(&self) -> bool {
        self.has_overflowed
    }

    pub(super) fn is_full(&self) -> bool {
        self.order.is_full()
    }

    /// The rank of the item that comes last.
    pub(super) fn last_rank(&self) -> Option<Rank> {
        self.order.first().map(|&(rank, _)| rank)
    }

    #[inline]
    pub(super) fn clear(&mut self) {
        self.blocks.clear();
        self.order.clear();
        self.has_overflowed = false;
    }
}

/// The blocks of each batch in turn. `refill` is given an empty batch, and returns whether to call it again.
/// An error that it returns is the last item. Faulty blocks are given as they are.
#[inline]
pub(super) fn in_batches<'shapes>(
    mut refill: impl FnMut(&mut Batch<'shapes>) -> Result<bool, QueryError>,
) -> impl Iterator<Item = Result<Placed<'shapes>, QueryError>> {
    let mut batch = Batch {
        blocks: ArrayVec::new(),
        order: ArrayVec::new(),
        has_overflowed: false,
    };
    let mut has_more = true;
    iter::from_fn(move || {
        while batch.order.is_empty() && core::mem::take(&mut has_more) {
            batch.clear();
            match refill(&mut batch) {
                Ok(more) => has_more = more,
                Err(error) => {
                    batch.clear();
                    return Some(Err(error));
                }
            }
        }
        let (_, index) = batch.order.pop()?;
        Some(Ok(batch.blocks[usize::from(index)]))
    })
}
