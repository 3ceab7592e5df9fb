//! The blocks that an iterator has found and not yet given out. They are found a batch at a time, so that no
//! section is held between one item and the next.

use core::cmp::Ordering;
use core::iter;

use arrayvec::ArrayVec;

use crate::{Placed, QueryError};

const CAPACITY: usize = 32;
/// A region with at most this many cells within reach is searched in one go, in the hope that its blocks fit
/// one batch. If they do not, little work is lost.
pub(super) const MOST_CELLS_AT_ONCE: u64 = 1024;
/// Blocks that a box is in from the start come in strips of this many cells along z, on a fixed grid.
pub(super) const STRIP: i32 = 4;
/// The time of a block that a box is in from the start.
pub(super) const AT_START: f64 = f64::NEG_INFINITY;

/// A block, and when a moving box first meets it.
#[derive(Clone, Copy)]
pub(super) struct Meeting<'shapes> {
    pub(super) time: f64,
    pub(super) block: Placed<'shapes>,
}

/// A meeting's place in the order of the items.
pub(super) type Rank = (f64, [i32; 4]);

impl Meeting<'_> {
    #[inline]
    pub(super) fn rank(&self) -> Rank {
        let [x, y, z] = self.block.cell();
        let strip = if self.time == AT_START { z & -STRIP } else { z };
        (self.time, [y, strip, x, z])
    }
}

pub(super) struct Batch<'shapes> {
    /// Once they are sorted, the last is the next item.
    meetings: ArrayVec<Meeting<'shapes>, CAPACITY>,
    has_overflowed: bool,
}

impl<'shapes> Batch<'shapes> {
    /// Adds a meeting in any order. [`Batch::sort`] must follow.
    #[inline]
    pub(super) fn add(&mut self, time: f64, block: Placed<'shapes>) {
        self.has_overflowed |= self.meetings.try_push(Meeting { time, block }).is_err();
    }

    /// Puts what has been added in order. If it did not all fit, this empties the batch and returns false.
    #[inline]
    pub(super) fn sort(&mut self) -> bool {
        if core::mem::take(&mut self.has_overflowed) {
            self.meetings.clear();
            return false;
        }
        if self.meetings.len() > 1 {
            self.meetings
                .sort_unstable_by(|a, b| b.rank().partial_cmp(&a.rank()).unwrap_or(Ordering::Equal));
        }
        true
    }

    /// Adds a meeting at its place. A full batch keeps the earliest ones.
    pub(super) fn insert(&mut self, meeting: Meeting<'shapes>) {
        let rank = meeting.rank();
        let mut index = self.meetings.partition_point(|other| other.rank() > rank);
        if self.meetings.is_full() && index > 0 {
            self.meetings.remove(0);
            index -= 1;
        }
        _ = self.meetings.try_insert(index, meeting);
    }

    pub(super) fn is_full(&self) -> bool {
        self.meetings.is_full()
    }

    /// The rank of the item that comes last.
    pub(super) fn last_rank(&self) -> Option<Rank> {
        self.meetings.first().map(Meeting::rank)
    }
}

/// The blocks of each batch in turn. `refill` is given an empty batch, and returns whether to call it again.
/// An error that it returns is the last item.
#[inline]
pub(super) fn in_batches<'shapes>(
    mut refill: impl FnMut(&mut Batch<'shapes>) -> Result<bool, QueryError>,
) -> impl Iterator<Item = Result<Placed<'shapes>, QueryError>> {
    let mut batch = Batch {
        meetings: ArrayVec::new(),
        has_overflowed: false,
    };
    let mut has_more = true;
    iter::from_fn(move || {
        while batch.meetings.is_empty() && core::mem::take(&mut has_more) {
            match refill(&mut batch) {
                Ok(more) => has_more = more,
                Err(error) => return Some(Err(error)),
            }
        }
        Some(batch.meetings.pop()?.block.checked())
    })
}
