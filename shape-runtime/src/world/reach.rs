//! How far a world's shapes stick out of their cells, and so which cells a query must look at.

use super::cells::CellRange;
use super::checks::check_box;
use crate::{Aabb, QueryError, Table};

/// How far past its cell a short reach goes.
const SHORT: f64 = 4.0;

#[derive(Clone, Copy)]
pub(super) struct Reach {
    /// A box that contains every shape, relative to that shape's own cell.
    pub(super) bounds: Aabb,
    /// Whether no box leaves its cell on two axes at once, so that the corners of `bounds` are empty.
    pub(super) is_cross: bool,
    /// Whether `bounds` contains the cell, and at most a few blocks more. A short query is then within any
    /// budget.
    pub(super) is_short: bool,
}

impl Reach {
    #[inline]
    pub(super) fn within(bounds: Aabb) -> Reach {
        Reach {
            bounds,
            is_cross: false,
            is_short: bounds.contains_box(Aabb::CELL)
                & Aabb::CELL.inflate(SHORT).contains_box(bounds),
        }
    }

    #[inline]
    pub(super) fn of(table: &Table) -> Reach {
        Reach {
            is_cross: table.has_cross_reach(),
            ..Reach::within(table.reach())
        }
    }

    /// A reach that holds `bounds` too. If that is not valid, nor is the result.
    #[inline]
    pub(super) fn and(self, bounds: Aabb) -> Reach {
        Reach::within(match check_box(bounds) {
            Ok(()) => self.bounds.union(bounds),
            Err(_) => bounds,
        })
    }

    pub(super) fn check(&self) -> Result<(), QueryError> {
        check_box(self.bounds)
    }

    /// The cells whose blocks may meet the inside of `region`.
    #[inline(always)]
    pub(super) fn around(&self, region: Aabb) -> Area {
        Area {
            touched: CellRange::intersecting(region),
            reached: CellRange::reaching(region, self.bounds),
            is_cross: self.is_cross,
            is_whole: true,
        }
    }

    /// A quicker [`Reach::around`], for a caller that does not mind if a cell which is nearly touched counts as
    /// touched.
    #[inline(always)]
    pub(super) fn roughly_around(&self, region: Aabb) -> Area {
        Area {
            touched: CellRange::reaching(region, Aabb::CELL),
            ..self.around(region)
        }
    }
}

/// The cells that matter to a region.
#[derive(Clone, Copy)]
pub(super) struct Area {
    /// The cells that the region intersects.
    pub(super) touched: CellRange,
    /// The cells whose blocks may overhang into the region.
    pub(super) reached: CellRange,
    /// See [`Reach::is_cross`].
    pub(super) is_cross: bool,
    /// False if `reached` has been cut down to a part of those cells.
    pub(super) is_whole: bool,
}

impl Area {
    /// These cells alone, for a rule that pays no heed to what overhangs into them.
    #[inline]
    pub(super) fn of_cells(cells: CellRange) -> Area {
        Area {
            touched: cells,
            reached: cells,
            is_cross: false,
            is_whole: true,
        }
    }

    /// The part of the area that is in `cells`, which must be within `reached`.
    #[inline]
    pub(super) fn part(self, cells: CellRange) -> Area {
        Area {
            reached: cells,
            is_whole: false,
            ..self
        }
    }
}
