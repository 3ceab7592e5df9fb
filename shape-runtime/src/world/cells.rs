//! Ranges of cells, and of sections. Without SSE4.1, `f64::floor` is a function call, so this file rounds by
//! addition.

use core::array::from_fn;
use core::hint::select_unpredictable as select;

use bytemuck::cast;
use wide::{CmpGt, f64x2, i64x2};

use crate::Aabb;
use crate::math::on_every_axis;
use crate::ticks::ROUNDER;

/// Regions are widened by this, so that no rounding makes a search miss a block.
///
/// Coordinates and reaches are within 2^28, so their sums are within 2^30, where one rounding is at most 6e-8. A bound of
/// a region takes four roundings and a plane of a block takes one, which makes 3e-7. A face is widened by 1e-7 more.
pub(super) const MARGIN: f64 = 1e-6;

/// The nearest integer to a number that fits an `i32`.
#[inline]
pub(super) fn nearest(value: f64) -> i32 {
    debug_assert!(value.abs() < f64::from(i32::MAX));
    (value + ROUNDER).to_bits() as i32
}

/// The floor of a number that fits an `i32`.
#[inline]
pub(super) fn floor(value: f64) -> i32 {
    debug_assert!(value.abs() < f64::from(i32::MAX));
    let nearest = value + ROUNDER;
    nearest.to_bits() as i32 - i32::from(nearest - ROUNDER > value)
}

/// The floors of two numbers at once.
#[inline(always)]
fn floors(pair: [f64; 2]) -> [i32; 2] {
    let pair = f64x2::new(pair);
    let rounder = f64x2::new([ROUNDER; 2]);
    let nearest = pair + rounder;
    let is_above: i64x2 = cast((nearest - rounder).cmp_gt(pair));
    let [a, b] = (cast::<f64x2, i64x2>(nearest) + is_above).to_array();
    [a as i32, b as i32]
}

/// The cells from `first` up to, but not including, `end`.
#[derive(Clone, Copy)]
pub struct CellRange {
    /// The lowest cell.
    pub first: [i32; 3],
    /// The cell that is one past the highest on each axis.
    pub end: [i32; 3],
}

impl CellRange {
    /// The floor of a number that fits an `i32`.
    #[inline(always)]
    pub fn floor(value: f64) -> i32 {
        floor(value)
    }

    /// Exactly the cells that intersect the interior of a region.
    #[inline(always)]
    pub fn intersecting(Aabb { min, max }: Aabb) -> CellRange {
        let [x0, y0] = floors([min[0], min[1]]);
        let [z0, x1] = floors([min[2], -max[0]]);
        let [y1, z1] = floors([-max[1], -max[2]]);
        CellRange {
            first: [x0, y0, z0],
            end: [-x1, -y1, -z1],
        }
    }

    /// The cells from the floor of a region's low corner to the floor of its high one.
    #[inline(always)]
    pub fn holding(Aabb { min, max }: Aabb) -> CellRange {
        let [x0, y0] = floors([min[0], min[1]]);
        let [z0, x1] = floors([min[2], max[0]]);
        let [y1, z1] = floors([max[1], max[2]]);
        CellRange {
            first: [x0, y0, z0],
            end: [x1 + 1, y1 + 1, z1 + 1],
        }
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
    #[inline]
    pub fn sections(self) -> CellRange {
        CellRange {
            first: from_fn(|axis| self.first[axis] >> 4),
            end: from_fn(|axis| (self.end[axis] + 15) >> 4),
        }
    }

    /// The cells that are in both ranges.
    #[inline]
    pub fn intersection(self, other: CellRange) -> CellRange {
        CellRange {
            first: from_fn(|axis| self.first[axis].max(other.first[axis])),
            end: from_fn(|axis| self.end[axis].min(other.end[axis])),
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

    /// How many cells the range has on each axis.
    #[inline]
    pub fn size(self) -> [u32; 3] {
        from_fn(|axis| (self.end[axis] - self.first[axis]).max(0) as u32)
    }

    /// How many cells the range has.
    #[inline]
    pub fn count(self) -> u64 {
        let [x, y, z] = self.size();
        (u64::from(x) * u64::from(y)).saturating_mul(z.into())
    }

    /// The price of searching the range. If it is flat on an axis, it counts as one cell thick there, since the
    /// cells beside it are looked at.
    #[inline]
    pub(super) fn cost(self) -> u64 {
        let [x, y, z] = self.size().map(|size| u64::from(size.max(1)));
        (x * y).saturating_mul(z)
    }

    /// [`CellRange::cost`], for a range that has from 1 to 15 cells on each axis. The compiler can see that a fresh budget
    /// covers it.
    #[inline]
    pub(super) fn cost_within_a_section(self) -> u64 {
        debug_assert!(self.fits(15));
        let size = |axis: usize| (self.end[axis] - self.first[axis]) as u64 % 16;
        size(0) * size(1) * size(2)
    }

    /// Does the range have from 1 to `side` cells on each axis?
    #[inline]
    pub fn fits(self, side: u32) -> bool {
        on_every_axis(|axis| ((self.end[axis] - self.first[axis] - 1) as u32) < side)
    }

    /// Visits the cells of a range that is not empty. The loop has no set-up, so it is the quickest for a range of one
    /// cell.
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
    pub fn for_each_section(self, mut visit: impl FnMut([i32; 3])) {
        debug_assert!(self.fits(16));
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

    /// The next cell. x varies fastest, and y slowest.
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

    /// Every cell, with x varying fastest and y slowest.
    ///
    /// This is one flat loop. Three nested loops of two or three rounds each would be mispredicted at every
    /// level.
    #[inline]
    pub fn cells(self) -> impl Iterator<Item = [i32; 3]> {
        let mut next = self.first;
        (0..self.count()).map(move |_| {
            let cell = next;
            next = self.after(cell);
            cell
        })
    }
}

/// The positions of the set bits, lowest first.
#[inline]
pub(super) fn ones(mut bits: u64) -> impl Iterator<Item = u32> {
    core::iter::from_fn(move || {
        let position = (bits != 0).then(|| bits.trailing_zeros())?;
        bits &= bits - 1;
        Some(position)
    })
}

/// A bit for each index in `first..end`, leaving out any that is not from 0 to 15.
#[inline]
pub(super) fn span(first: i32, end: i32) -> u16 {
    (u32::MAX << first.clamp(0, 16) & !(u32::MAX << end.clamp(0, 16))) as u16
}

/// A quicker [`span`], for ends from -16 to 47.
#[inline]
pub(super) fn near_span(first: i32, end: i32) -> u16 {
    debug_assert!(-16 <= first && first <= end && end < 48);
    let below = |index: i32| 1_u64.wrapping_shl((index + 16) as u32);
    (below(end).wrapping_sub(below(first)) >> 16) as u16
}
