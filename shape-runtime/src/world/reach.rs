//! How far a world's shapes stick out of their cells, and so which cells a query must look at.

use super::cells::CellRange;
use super::checks::check_box;
use crate::query::Fault;
use crate::{Aabb, Placed, QueryError, Table};

/// How far past its cell a short reach goes.
const SHORT: f64 = 4.0;

#[derive(Clone, Copy)]
pub(super) struct Reach {
    /// A box that contains every shape, relative to that shape's own cell.
    pub(super) bounds: Aabb,
    /// Whether no block's box leaves its cell on two axes at once, so that the corners of `bounds` are empty.
    pub(super) is_cross: bool,
    /// Whether `bounds` contains the cell, and at most a few blocks more. A short query is then within any
    /// budget.
    pub(super) is_short: bool,
    /// Whether the reach is a table's own, and so surely holds every block.
    pub(super) is_known: bool,
    /// Whether the reach is for dynamic shapes that no state can have. Such a reach is never short, so every query
    /// checks it, and fails.
    is_for_no_state: bool,
}

impl Reach {
    #[inline]
    pub(super) fn within(bounds: Aabb) -> Reach {
        Reach {
            bounds,
            is_cross: false,
            is_known: false,
            is_for_no_state: false,
            is_short: bounds.contains_box(Aabb::CELL)
                & Aabb::CELL.inflate(SHORT).contains_box(bounds),
        }
    }

    #[inline]
    pub(super) fn of(table: &Table) -> Reach {
        Reach {
            is_cross: table.has_cross_reach(),
            is_known: true,
            ..Reach::within(table.reach())
        }
    }

    /// A reach that a game has stated, with the cell itself added. If `bounds` are not valid, the result is not valid.
    #[inline]
    pub(super) fn stated(bounds: Aabb) -> Reach {
        Reach::within(if bounds.is_ordered() {
            bounds.union(Aabb::CELL)
        } else {
            bounds
        })
    }

    /// What is wrong with a block that a game has given for the cell `asked`, if it is not within `bounds` of that cell.
    pub(super) fn fault(bounds: Aabb, block: Placed<'_>, asked: [i32; 3]) -> Option<Fault> {
        // The margin is for the rounding of a translated block.
        let allowed = bounds.translate(asked.map(f64::from)).inflate(1e-6);
        match allowed.contains_box(block.bounds()?) {
            true => None,
            false if block.cell() == asked => Some(Fault::OutOfReach),
            false => Some(Fault::Misplaced),
        }
    }

    /// The reach of a table whose dynamic states have shapes within `bounds`. If those are not valid, or the table
    /// has no such states, the result is not valid.
    #[inline]
    pub(super) fn with_dynamic_shapes(table: &Table, bounds: Aabb) -> Reach {
        let mut reach = Reach::within(match check_box(bounds) {
            Ok(()) => table.reach().union(bounds),
            Err(_) => bounds,
        });
        reach.is_for_no_state = !table.has_dynamic_states();
        reach.is_short &= table.has_dynamic_states();
        reach
    }

    pub(super) fn check(&self) -> Result<(), QueryError> {
        match self.is_for_no_state {
            true => Err(QueryError::NoDynamicStates),
            false => check_box(self.bounds),
        }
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
