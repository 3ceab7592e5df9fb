//! The checks on a query's input, and on how much work it may be.

use super::cells::CellRange;
use crate::aabb::{lesser, on_every_axis, sub};
use crate::{Aabb, QueryError};

/// Further out, an `f64` is too coarse for the tolerance.
const FURTHEST: f64 = (1 << 28) as f64;
pub(super) const MOST_CELLS: u64 = 1 << 20;
/// The most cells along one axis that the shapes of a module can reach a point from.
const WIDEST_REACH: f64 = 131.0;

#[inline(always)]
fn is_in_range(point: [f64; 3]) -> bool {
    on_every_axis(|axis| point[axis].abs() <= FURTHEST)
}

#[inline]
pub(super) fn check_point(point: [f64; 3]) -> Result<(), QueryError> {
    if is_in_range(point) {
        Ok(())
    } else if on_every_axis(|axis| point[axis].is_finite()) {
        Err(QueryError::OutOfRange)
    } else {
        Err(QueryError::NotFinite)
    }
}

/// A quick test that two points pass [`check_point`]. It holds anywhere in a Minecraft world.
#[inline(always)]
pub(super) fn is_well_within_range(a: [f64; 3], b: [f64; 3]) -> bool {
    let on = |axis: usize| a[axis].abs() + b[axis].abs();
    on(0) + on(1) + on(2) < FURTHEST
}

#[inline]
pub(super) fn check_box(aabb: Aabb) -> Result<(), QueryError> {
    check_point(aabb.min)?;
    check_point(aabb.max)?;
    check_obstacle(aabb)
}

/// An obstacle may be infinite.
#[inline]
pub(super) fn check_obstacle(aabb: Aabb) -> Result<(), QueryError> {
    if aabb.is_ordered() {
        Ok(())
    } else if on_every_axis(|axis| !aabb.min[axis].is_nan() & !aabb.max[axis].is_nan()) {
        Err(QueryError::Inverted)
    } else {
        Err(QueryError::NotFinite)
    }
}

/// How many more cells a query may cover. It counts the cells in question and not the lookups, so
/// every source of blocks refuses the same queries.
pub(super) struct CellBudget(u64);

impl CellBudget {
    /// 2^20 cells, and enough more for the widest reach that a module can have.
    pub(super) fn new(reach: Aabb) -> CellBudget {
        let [x, y, z] = sub(reach.max, reach.min).map(|size| lesser(size, WIDEST_REACH) as u64);
        CellBudget(MOST_CELLS + 16 * x * y * z)
    }

    pub(super) fn times(self, factor: u64) -> CellBudget {
        CellBudget(self.0 * factor)
    }

    pub(super) fn left(&self) -> u64 {
        self.0
    }

    /// A range that is empty on one axis counts as one cell thick, as the next may well be.
    pub(super) fn spend_on(&mut self, cells: CellRange) -> Result<(), QueryError> {
        let sizes = cells.size().map(|size| u64::from(size.max(1)));
        self.spend(sizes.into_iter().fold(1, u64::saturating_mul))
    }

    pub(super) fn spend(&mut self, cells: u64) -> Result<(), QueryError> {
        self.0 = self.0.checked_sub(cells).ok_or(QueryError::TooManyCells)?;
        Ok(())
    }
}

/// Does a reach hold the cell, and at most a few blocks more? Then a short query is within any budget.
#[inline]
pub(super) fn is_usual(reach: Aabb) -> bool {
    reach.holds(Aabb::CELL) & Aabb::CELL.inflate(4.0).holds(reach)
}
