//! Which cells a query must look at, and the checks that keep that number sane.

use core::array::from_fn;
use core::hint::select_unpredictable as select;

use crate::aabb::on_every_axis;
use crate::{Aabb, QueryError};

/// Further out, an `f64` is too coarse for the tolerance.
const FURTHEST: f64 = (1 << 28) as f64;
pub(super) const MOST_CELLS: u64 = 1 << 20;

#[inline]
pub(super) fn check_point(point: [f64; 3]) -> Result<(), QueryError> {
    if on_every_axis(|axis| point[axis].abs() <= FURTHEST) {
        Ok(())
    } else if on_every_axis(|axis| point[axis].is_finite()) {
        Err(QueryError::OutOfRange)
    } else {
        Err(QueryError::NotFinite)
    }
}

#[inline]
pub(super) fn check_box(aabb: Aabb) -> Result<(), QueryError> {
    check_point(aabb.min)?;
    check_point(aabb.max)?;
    if aabb.is_ordered() {
        Ok(())
    } else {
        Err(QueryError::Inverted)
    }
}

/// The floor of a number that fits an `i32`.
#[inline]
pub(super) fn floor(value: f64) -> i32 {
    // A sum with this has the nearest integer in its low bits, which is cheaper than a cast.
    const ROUNDER: f64 = (3_u64 << 51) as f64;
    let nearest = value + ROUNDER;
    nearest.to_bits() as i32 - i32::from(nearest - ROUNDER > value)
}

/// The cells from `first` up to, but not including, `end`.
#[derive(Clone, Copy)]
pub struct CellRange {
    first: [i32; 3],
    end: [i32; 3],
}

impl CellRange {
    /// The cells whose `reach` meets the inside of `region`. Both boxes must have been checked.
    #[inline]
    pub(super) fn reaching(region: Aabb, reach: Aabb) -> CellRange {
        CellRange {
            first: from_fn(|axis| floor(region.min[axis] - reach.max[axis]) + 1),
            end: from_fn(|axis| -floor(reach.min[axis] - region.max[axis])),
        }
    }

    /// The part of the range that has this index on `axis`.
    #[inline]
    pub(super) fn slice(self, axis: usize, index: i32) -> CellRange {
        let pick =
            |own: [i32; 3], given: i32| from_fn(|side| select(side == axis, given, own[side]));
        CellRange {
            first: pick(self.first, index),
            end: pick(self.end, index + 1),
        }
    }

    #[inline]
    pub(super) fn count(self) -> u64 {
        let along = |axis: usize| (self.end[axis] - self.first[axis]).max(0) as u64;
        (along(0) * along(1)).saturating_mul(along(2))
    }

    /// One flat loop: three nested ones of two or three rounds each mispredict at every level.
    #[inline(always)]
    pub(super) fn try_for_each<E>(
        self,
        mut visit: impl FnMut([i32; 3]) -> Result<(), E>,
    ) -> Result<(), E> {
        let [mut x, mut y, mut z] = self.first;
        for _ in 0..self.count() {
            visit([x, y, z])?;
            let row_done = x + 1 == self.end[0];
            x = select(row_done, self.first[0], x + 1);
            z += i32::from(row_done);
            let layer_done = z == self.end[2];
            z = select(layer_done, self.first[2], z);
            y += i32::from(layer_done);
        }
        Ok(())
    }
}
