//! Up to 4 x 4 x 4 cells, as the bits of a `u64`. That is enough for the move of a player or a mob.

use core::array::from_fn;

use super::cells::CellRange;
use crate::aabb::on_every_axis;

pub(super) const SIDE: u32 = 4;
/// Cell `(x, y, z)` is bit `x + 4 * y + 16 * z`.
pub(super) const STRIDES: [u32; 3] = [1, 4, 16];

/// For each axis and each index from 0, the cells that are below that index.
static BELOW: [[u64; 8]; 3] = {
    let mut masks = [[0; 8]; 3];
    let mut entry = 0;
    while entry < 3 * 8 * 64 {
        let [axis, index, bit] = [entry / 512, entry / 64 % 8, entry % 64];
        if bit / STRIDES[axis] as usize % 4 < index {
            masks[axis][index] |= 1 << bit;
        }
        entry += 1;
    }
    masks
};

/// The cells whose index on `axis` is less than `index`, which is from 0 to 7.
#[inline(always)]
pub(super) fn below(axis: usize, index: i32) -> u64 {
    debug_assert!((0..8).contains(&index));
    BELOW[axis][index as usize % 8]
}

/// A range of cells that is small enough.
#[derive(Clone, Copy)]
pub struct Window(CellRange);

impl Window {
    #[inline(always)]
    pub(super) fn new(cells: CellRange) -> Option<Window> {
        let fits = on_every_axis(|axis| (cells.end[axis] - cells.first[axis]) as u32 <= SIDE);
        fits.then_some(Window(cells))
    }

    #[inline(always)]
    pub(super) fn cells(self) -> CellRange {
        self.0
    }

    #[inline(always)]
    pub(super) fn all(self) -> u64 {
        let [x, y, z] = from_fn(|axis| self.below(axis, self.0.end[axis]));
        x & y & z
    }

    /// The cells whose coordinate on `axis` is less than `plane`, which must be within the window.
    #[inline(always)]
    pub(super) fn below(self, axis: usize, plane: i32) -> u64 {
        below(axis, plane - self.0.first[axis])
    }

    /// The bits of a range that is within the window.
    #[inline(always)]
    pub(super) fn bits(self, cells: CellRange) -> u64 {
        let [x, y, z] = from_fn(|axis| {
            self.below(axis, cells.end[axis]) & !self.below(axis, cells.first[axis])
        });
        x & y & z
    }

    #[inline(always)]
    pub(super) fn cell(self, bit: u32) -> [i32; 3] {
        from_fn(|axis| self.0.first[axis] + (bit / STRIDES[axis] % SIDE) as i32)
    }
}

/// Which of the four slices across `axis` have any of these cells, as four bits.
#[inline(always)]
pub(super) fn occupied_slices(cells: u64, axis: usize) -> u32 {
    let slice =
        |index: u32| u32::from(cells & below(axis, 1) << (index * STRIDES[axis]) != 0) << index;
    slice(0) | slice(1) | slice(2) | slice(3)
}

/// The positions of the set bits, lowest first.
#[inline(always)]
pub(super) fn ones(mut bits: u64) -> impl Iterator<Item = u32> {
    core::iter::from_fn(move || {
        let position = (bits != 0).then(|| bits.trailing_zeros())?;
        bits &= bits - 1;
        Some(position)
    })
}
