//! Which cells a query must look at.

use core::array::from_fn;
use core::hint::select_unpredictable as select;

use crate::Aabb;
use crate::storage::{ROUNDER, cell_bounds};

/// Regions are widened by this, which is more than faces are widened by, and more than any rounding
/// within the range of a world.
pub(super) const MARGIN: f64 = 1e-6;

/// The nearest integer to a number that fits an `i32`.
#[inline(always)]
pub(super) fn nearest(value: f64) -> i32 {
    debug_assert!(value.abs() < f64::from(i32::MAX));
    (value + ROUNDER).to_bits() as i32
}

/// The floor of a number that fits an `i32`.
#[inline(always)]
pub(super) fn floor(value: f64) -> i32 {
    debug_assert!(value.abs() < f64::from(i32::MAX));
    let nearest = value + ROUNDER;
    nearest.to_bits() as i32 - i32::from(nearest - ROUNDER > value)
}

/// The cells from `first` up to, but not including, `end`.
#[derive(Clone, Copy)]
pub struct CellRange {
    pub(super) first: [i32; 3],
    pub(super) end: [i32; 3],
}

impl CellRange {
    /// The cells that meet the inside of `region`, exactly.
    #[inline(always)]
    pub(super) fn meeting(region: Aabb) -> CellRange {
        let [first, end] = cell_bounds(region);
        CellRange { first, end }
    }

    /// The cells whose `reach` touches `region`, or nearly does. Both boxes must have been checked.
    #[inline(always)]
    pub(super) fn reaching(region: Aabb, reach: Aabb) -> CellRange {
        // The nearest integer to `x + 0.5` is the ceiling of `x`, but for ties, which the margin covers.
        CellRange {
            first: from_fn(|axis| nearest(region.min[axis] - reach.max[axis] + (0.5 - MARGIN))),
            end: from_fn(|axis| nearest(region.max[axis] - reach.min[axis] + (0.5 + MARGIN))),
        }
    }

    /// The positions of the sections that have any of these cells.
    #[inline(always)]
    pub(super) fn sections(self) -> CellRange {
        CellRange {
            first: from_fn(|axis| self.first[axis] >> 4),
            end: from_fn(|axis| (self.end[axis] + 15) >> 4),
        }
    }

    #[inline(always)]
    pub(super) fn shared_with(self, other: CellRange) -> CellRange {
        CellRange {
            first: from_fn(|axis| self.first[axis].max(other.first[axis])),
            end: from_fn(|axis| self.end[axis].min(other.end[axis])),
        }
    }

    pub(super) fn single(cell: [i32; 3]) -> CellRange {
        CellRange {
            first: cell,
            end: cell.map(|index| index.saturating_add(1)),
        }
    }

    /// Removes up to `length` slices from the low or the high end of `axis`, and returns them.
    pub(super) fn split_off(&mut self, axis: usize, low_end: bool, length: i32) -> CellRange {
        let mut taken = *self;
        if low_end {
            self.first[axis] = self.end[axis].min(self.first[axis] + length);
            taken.end[axis] = self.first[axis];
        } else {
            self.end[axis] = self.first[axis].max(self.end[axis] - length);
            taken.first[axis] = self.end[axis];
        }
        taken
    }

    #[inline(always)]
    pub(super) fn size(self) -> [u32; 3] {
        from_fn(|axis| (self.end[axis] - self.first[axis]).max(0) as u32)
    }

    #[inline]
    pub(super) fn count(self) -> u64 {
        let [x, y, z] = self.size();
        (u64::from(x) * u64::from(y)).saturating_mul(z.into())
    }

    /// For a range that is not empty, and usually has one cell. That takes no set-up.
    #[inline(always)]
    pub(super) fn for_each_usually_one(self, mut visit: impl FnMut([i32; 3])) {
        debug_assert!(self.count() > 0);
        let [mut x, mut y, mut z] = self.first;
        loop {
            visit([x, y, z]);
            if (x + 1 - self.end[0]) | (y + 1 - self.end[1]) | (z + 1 - self.end[2]) == 0 {
                return;
            }
            [x, y, z] = self.after([x, y, z]);
        }
    }

    /// Visits the sections of a range that has from 1 to 16 cells on each axis.
    #[inline(always)]
    pub(super) fn for_each_section(self, mut visit: impl FnMut([i32; 3])) {
        debug_assert!(self.size().iter().all(|size| (1..=16).contains(size)));
        let crosses =
            |axis: usize| ((self.first[axis] ^ (self.end[axis] - 1)) as u32 >> 4 & 1) << axis;
        let crossed = crosses(0) | crosses(1) | crosses(2);
        let mut subset = 0;
        loop {
            visit(from_fn(|axis| {
                (self.first[axis] >> 4) + (subset >> axis & 1) as i32
            }));
            if subset == crossed {
                return;
            }
            subset = subset.wrapping_sub(crossed) & crossed;
        }
    }

    /// x varies fastest, and y slowest.
    #[inline(always)]
    fn after(self, [x, y, z]: [i32; 3]) -> [i32; 3] {
        let is_row_done = x + 1 == self.end[0];
        let z = z + i32::from(is_row_done);
        let is_layer_done = z == self.end[2];
        [
            select(is_row_done, self.first[0], x + 1),
            y + i32::from(is_layer_done),
            select(is_layer_done, self.first[2], z),
        ]
    }

    /// One flat loop: three nested ones of two or three rounds each mispredict at every level.
    #[inline(always)]
    pub(super) fn cells(self) -> impl Iterator<Item = [i32; 3]> {
        let mut next = self.first;
        (0..self.count()).map(move |_| {
            let cell = next;
            next = self.after(cell);
            cell
        })
    }
}
