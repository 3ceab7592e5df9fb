//! 4 x 4 x 4 cells, as the bits of a `u64`. Cell `(x, y, z)` is bit `x + 4 * y + 16 * z`.

use core::array::from_fn;

use crate::world::cells::CellRange;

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

/// Where a brick is: its first cell.
#[derive(Clone, Copy)]
pub(in crate::world) struct Brick(pub(in crate::world) [i32; 3]);

impl Brick {
    pub(in crate::world) const SIDE: i32 = 4;
    /// What a step along each axis adds to the position of a cell's bit.
    pub(in crate::world) const STRIDES: [u32; 3] = STRIDES;

    /// The cells that are below a plane, which is within the brick.
    #[inline]
    pub(in crate::world) fn below(self, axis: usize, plane: i32) -> u64 {
        debug_assert!((0..=Brick::SIDE).contains(&(plane - self.0[axis])));
        BELOW[axis][(plane - self.0[axis]) as usize % 8]
    }

    #[inline]
    pub(in crate::world) fn up_to(self, [x, y, z]: [i32; 3]) -> u64 {
        self.below(0, x) & self.below(1, y) & self.below(2, z)
    }

    /// The brick's cells whose coordinate on one axis is within the range of `cells` on that axis.
    #[inline]
    pub(in crate::world) fn overlap_on_axis(self, cells: CellRange, axis: usize) -> u64 {
        self.below(axis, cells.end[axis]) & !self.below(axis, cells.first[axis])
    }

    /// The bits of a range that is within the brick.
    #[inline]
    pub(in crate::world) fn bits(self, cells: CellRange) -> u64 {
        self.overlap_on_axis(cells, 0)
            & self.overlap_on_axis(cells, 1)
            & self.overlap_on_axis(cells, 2)
    }

    /// Each bound of a range, moved to the nearest that is within the brick.
    #[inline]
    pub(in crate::world) fn clamp(self, CellRange { first, end }: CellRange) -> CellRange {
        let clamp = |planes: [i32; 3]| {
            from_fn(|axis| {
                planes[axis]
                    .max(self.0[axis])
                    .min(self.0[axis] + Brick::SIDE)
            })
        };
        CellRange {
            first: clamp(first),
            end: clamp(end),
        }
    }

    #[inline]
    pub(in crate::world) fn cell(self, bit: u32) -> [i32; 3] {
        let along = |axis: usize| self.0[axis] + (bit / STRIDES[axis] % 4) as i32;
        [along(0), along(1), along(2)]
    }

    /// Converts bits of another brick into bits of this one. Each of those cells must be in both.
    #[inline]
    pub(in crate::world) fn adopt(self, other: Brick, bits: u64) -> u64 {
        let shift = |axis: usize| (other.0[axis] - self.0[axis]) * STRIDES[axis] as i32;
        bits.rotate_left((shift(0) + shift(1) + shift(2)) as u32)
    }
}
