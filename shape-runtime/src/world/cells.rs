//! Which cells a query must look at.

use core::array::from_fn;
use core::hint::select_unpredictable as select;

use crate::Aabb;

/// Regions are widened by this, which is more than faces are widened by, and more than any rounding
/// within the range of a world.
pub(super) const MARGIN: f64 = 1e-6;

/// A sum with this has the nearest integer in its low bits, which is cheaper than a cast.
const ROUNDER: f64 = (3_u64 << 51) as f64;

/// The floor of a number that fits an `i32`.
#[inline(always)]
pub(super) fn floor(value: f64) -> i32 {
    debug_assert!(value.abs() < f64::from(i32::MAX));
    let nearest = value + ROUNDER;
    nearest.to_bits() as i32 - i32::from(nearest - ROUNDER > value)
}

/// The ceiling of a number that fits an `i32`.
#[inline(always)]
pub(super) fn ceil(value: f64) -> i32 {
    debug_assert!(value.abs() < f64::from(i32::MAX));
    let nearest = value + ROUNDER;
    nearest.to_bits() as i32 + i32::from(nearest - ROUNDER < value)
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
        CellRange {
            first: from_fn(|axis| floor(region.min[axis])),
            end: from_fn(|axis| ceil(region.max[axis])),
        }
    }

    /// The cells whose `reach` touches `region`, or nearly does. Both boxes must have been checked.
    #[inline(always)]
    pub(super) fn reaching(region: Aabb, reach: Aabb) -> CellRange {
        let on =
            |axis: usize| CellRange::reaching_on(axis, region.min[axis], region.max[axis], reach);
        CellRange {
            first: from_fn(|axis| on(axis)[0]),
            end: from_fn(|axis| on(axis)[1]),
        }
    }

    /// The same on one axis: the first index and the end.
    #[inline(always)]
    pub(super) fn reaching_on(axis: usize, min: f64, max: f64, reach: Aabb) -> [i32; 2] {
        // The nearest integer to `x + 0.5` is the ceiling of `x`, but for ties, which the margin covers.
        let nearest = |value: f64| (value + ROUNDER).to_bits() as i32;
        [
            nearest(min + (0.5 - MARGIN - reach.max[axis])),
            nearest(max + (0.5 + MARGIN - reach.min[axis])),
        ]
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

    /// One flat loop: three nested ones of two or three rounds each mispredict at every level.
    #[inline(always)]
    pub(super) fn cells(self) -> impl Iterator<Item = [i32; 3]> {
        let [mut x, mut y, mut z] = self.first;
        (0..self.count()).map(move |_| {
            let cell = [x, y, z];
            let row_done = x + 1 == self.end[0];
            x = select(row_done, self.first[0], x + 1);
            z += i32::from(row_done);
            let layer_done = z == self.end[2];
            z = select(layer_done, self.first[2], z);
            y += i32::from(layer_done);
            cell
        })
    }
}
