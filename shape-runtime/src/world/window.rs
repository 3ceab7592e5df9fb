//! Up to 4 x 4 x 4 cells, as the bits of a `u64`. That is enough for the move of a player or a mob.

use core::array::from_fn;

use super::cells::CellRange;
use crate::aabb::on_every_axis;

pub(super) const SIDE: u32 = 4;
/// Cell `(x, y, z)` is bit `x + 4 * y + 16 * z`.
const STRIDES: [u32; 3] = [1, 4, 16];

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
fn below(axis: usize, index: i32) -> u64 {
    debug_assert!((0..8).contains(&index));
    BELOW[axis][index as usize % 8]
}

/// A range of cells that is small enough.
#[derive(Clone, Copy)]
pub struct Window {
    cells: CellRange,
    all: u64,
}

impl Window {
    #[inline(always)]
    pub(super) fn new(cells: CellRange) -> Option<Window> {
        let size: [i32; 3] = from_fn(|axis| cells.end[axis] - cells.first[axis]);
        debug_assert!(on_every_axis(|axis| size[axis] > 0));
        if ((size[0] - 1) | (size[1] - 1) | (size[2] - 1)) as u32 >= SIDE {
            return None;
        }
        let all = below(0, size[0]) & below(1, size[1]) & below(2, size[2]);
        Some(Window { cells, all })
    }

    #[inline(always)]
    pub(super) fn cells(self) -> CellRange {
        self.cells
    }

    /// See [`Aabb::copied_for_slow_path`](crate::Aabb::copied_for_slow_path).
    #[inline(always)]
    pub(super) fn copied_for_slow_path(self) -> Window {
        let CellRange {
            first: [a, b, c],
            end: [d, e, f],
        } = self.cells;
        Window {
            cells: CellRange {
                first: [a, b, c],
                end: [d, e, f],
            },
            all: self.all,
        }
    }

    #[inline(always)]
    pub(super) fn all(self) -> u64 {
        self.all
    }

    /// The cells whose coordinate on `axis` is less than `plane`, which must be within the window.
    #[inline(always)]
    pub(super) fn below(self, axis: usize, plane: i32) -> u64 {
        below(axis, plane - self.cells.first[axis])
    }

    /// The bits of a range that is within the window.
    #[inline(always)]
    pub(super) fn bits(self, cells: CellRange) -> u64 {
        self.columns(cells) & self.slices(cells, 1)
    }

    /// The same at every height.
    #[inline(always)]
    pub(super) fn columns(self, cells: CellRange) -> u64 {
        self.slices(cells, 0) & self.slices(cells, 2)
    }

    #[inline(always)]
    fn slices(self, cells: CellRange, axis: usize) -> u64 {
        self.below(axis, cells.end[axis]) & !self.below(axis, cells.first[axis])
    }

    #[inline(always)]
    pub(super) fn cell(self, bit: u32) -> [i32; 3] {
        from_fn(|axis| self.cells.first[axis] + (bit / STRIDES[axis] % SIDE) as i32)
    }
}

/// Which of the four slices across `axis` have any of these cells, as four bits.
#[inline(always)]
pub(super) fn occupied_slices(cells: u64, axis: usize) -> u32 {
    // Fold the other two axes onto the first row, and let a multiplication line its four bits up.
    let fold = |cells: u64, side: usize| {
        let half = cells | cells >> (2 * STRIDES[side]);
        half | half >> STRIDES[side]
    };
    let spaced = |step: u32| 1 | 1 << step | 1 << (2 * step) | 1 << (3 * step);
    let stride = STRIDES[axis];
    let row = fold(fold(cells, (axis + 1) % 3), (axis + 2) % 3) & spaced(stride);
    (row.wrapping_mul(spaced(stride - 1)) >> (3 * (stride - 1))) as u32 % 16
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
