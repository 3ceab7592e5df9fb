//! The cells that Minecraft visits for the moves of a tick, to find the blocks that an entity enters.
//!
//! A move is made of legs, and a leg visits a few ranges of cells, which overlap. Three rules have been in use.
//!
//! | Since | A leg visits |
//! | --- | --- |
//! | 1.21.9 | the box at its start; the box wherever one corner enters a cell; and the box at its end. A move has 16 such steps. |
//! | 1.21.2 | the box wherever its least corner enters a cell, if the leg is a block long; and the box at its end |
//! | | the box at the end of the whole move |

use core::array::from_fn;

use arrayvec::ArrayVec;
use blockshapes::__private::shared::CellRange;
use blockshapes::Aabb;

use super::corner_walk::{corner_for, corner_walk, into_cell};
use super::sweep::{Rule, SKIN, Sweep, centre};
use crate::EPSILON;
use crate::tick::columns::{grown, holds};
use crate::vector::{add, along, axes_in_order, cell_of, scaled, squared_length, sub};

/// The steps that one move has for all its legs.
const STEPS: i32 = 16;
/// The most cells that the least corner was walked through, before there were steps.
const MOST_CORNER_CELLS: usize = 17;

/// One move of an entity's position.
#[derive(Clone, Copy)]
pub(crate) struct Path {
    pub(crate) from: [f64; 3],
    pub(crate) to: [f64; 3],
    /// The move that was wanted, if the move was made an axis at a time. `None` for a move that is one straight leg.
    pub(crate) wanted: Option<[f64; 3]>,
}

/// A range that holds the cells of every visit, if the entity's box stays within `swept`.
#[inline]
pub(crate) fn cells_around(swept: Aabb) -> CellRange {
    let cells = CellRange::holding(swept.inflate(SKIN));
    if !is_far_out(cells) {
        return cells;
    }
    // An `f32` is off by at most half of its last place.
    let rounding = from_fn(|axis| cells.first[axis].abs().max(cells.end[axis].abs()) >> 24);
    grown(cells, rounding, rounding)
}

/// Might some of these cells be beyond 2^24? The corner that is walked is moved into its cell in `f32`, which out there
/// can move it by whole cells.
#[inline]
pub(crate) fn is_far_out(CellRange { first, end }: CellRange) -> bool {
    let biased = |at: i32| (at + (1 << 24)).cast_unsigned();
    (0..3).fold(0, |all, axis| all | biased(first[axis]) | biased(end[axis])) >= 1 << 25
}

/// A range of cells, and the order in which they are visited.
#[derive(Clone, Copy)]
pub(crate) struct Visit {
    pub(crate) cells: CellRange,
    /// From the outermost axis to the fastest.
    axes: [u8; 3],
    is_descending: [bool; 3],
}

impl Visit {
    fn x_fastest(cells: CellRange) -> Visit {
        Visit {
            cells,
            axes: [2, 1, 0],
            is_descending: [false; 3],
        }
    }

    fn z_fastest(cells: CellRange) -> Visit {
        Visit {
            axes: [0, 1, 2],
            ..Visit::x_fastest(cells)
        }
    }

    fn toward(cells: CellRange, travel: [f64; 3]) -> Visit {
        let axes = axes_in_order(travel).map(|axis| axis as u8);
        Visit {
            cells,
            axes,
            is_descending: travel.map(|part| part < 0.0),
        }
    }

    /// The coordinate at which an axis starts.
    #[inline]
    fn start_on(&self, axis: usize) -> i32 {
        [self.cells.first[axis], self.cells.end[axis] - 1][usize::from(self.is_descending[axis])]
    }

    #[inline]
    pub(crate) fn first_cell(&self) -> [i32; 3] {
        from_fn(|axis| self.start_on(axis))
    }

    /// The cell that is visited after this one.
    #[inline]
    pub(crate) fn after(&self, mut cell: [i32; 3]) -> Option<[i32; 3]> {
        let mut advance = |axis: usize| {
            cell[axis] += 1 - 2 * i32::from(self.is_descending[axis]);
            let is_within =
                (self.cells.first[axis] <= cell[axis]) & (cell[axis] < self.cells.end[axis]);
            if !is_within {
                cell[axis] = self.start_on(axis);
            }
            is_within
        };
        let [outer, middle, inner] = self.axes.map(|axis| usize::from(axis).min(2));
        (advance(inner) || advance(middle) || advance(outer)).then_some(cell)
    }
}

/// One straight part of a move.
pub(crate) struct Leg {
    pub(crate) visits: ArrayVec<Visit, { MOST_CORNER_CELLS + 1 }>,
    pub(crate) sweep: Sweep,
}

impl Leg {
    /// A leg that visits nothing.
    #[inline]
    pub(crate) fn new(rule: Rule) -> Leg {
        Leg {
            visits: ArrayVec::new(),
            sweep: Sweep {
                rule,
                start: Aabb::CELL,
                travel: [0.0; 3],
            },
        }
    }

    /// Does one of the first `count` visits have this cell?
    pub(crate) fn has_visited(&self, count: usize, cell: [i32; 3]) -> bool {
        self.visits
            .iter()
            .take(count)
            .any(|visit| holds(&visit.cells, cell))
    }

    /// Does a range have a cell that the leg has not visited yet? The ranges advance one way, so if any cell of the
    /// range is new, one of its corners is.
    fn finds_more_in(&self, CellRange { first, end }: CellRange) -> bool {
        let corner = |index: usize| from_fn(|axis| [first[axis], end[axis] - 1][index >> axis & 1]);
        (0..8).any(|index| !self.has_visited(usize::MAX, corner(index)))
    }

    /// The visits of [`Rule::Steps`], to the box `end`. Returns how many of `steps` the leg has used, which is worked out
    /// only if `counts` is set.
    fn visit_in_steps(&mut self, end: Aabb, steps: i32, counts: bool) -> i32 {
        let travel = self.sweep.travel;
        if steps <= 0 {
            return 1;
        }
        if is_tiny(travel) {
            self.visits.push(Visit::x_fastest(CellRange::holding(end)));
            return 1;
        }
        let (mut step, mut last_useful_step) = (0, 0);
        let mut visit = |cells: CellRange| {
            if step < steps {
                if counts && self.finds_more_in(cells) {
                    last_useful_step = step;
                }
                let is_repeat =
                    |last: &Visit| (last.cells.first, last.cells.end) == (cells.first, cells.end);
                if !self.visits.last().is_some_and(is_repeat) {
                    self.visits.push(Visit::toward(cells, travel));
                }
            }
            step += 1;
        };
        visit(CellRange::holding(end.translate(scaled(travel, -1.0))));

        let (size, side, middle) = (end.size(), corner_for(travel), centre(end));
        let to = from_fn(|axis| middle[axis] + size[axis] * 0.5 * side[axis]);
        // Rounding can make the corner miss a cell that it steps into, but not many.
        let corner_cells = corner_walk(sub(to, travel), to, travel).take(4 * STEPS as usize);
        for (cell, point) in corner_cells.flatten().take(STEPS as usize) {
            let opposite = cell_of(from_fn(|axis| {
                let low = f64::from(cell[axis] as f32 + SKIN as f32);
                into_cell(point[axis], low, cell[axis]) - size[axis] * side[axis]
            }));
            visit(CellRange {
                first: from_fn(|axis| cell[axis].min(opposite[axis])),
                end: from_fn(|axis| cell[axis].max(opposite[axis]) + 1),
            });
        }
        visit(CellRange::holding(end));
        last_useful_step + 1
    }

    /// The visits of [`Rule::LeastCorner`], to the box `end`.
    fn visit_by_least_corner(&mut self, end: Aabb) {
        if squared_length(self.sweep.travel) >= f64::from(0.99999_f32 * 0.99999_f32) {
            let (from, size) = (sub(end.min, self.sweep.travel), end.size());
            let corner_cells =
                corner_walk(from, end.min, sub(end.min, from)).take(MOST_CORNER_CELLS);
            for (first, point) in corner_cells.flatten() {
                let last = cell_of(from_fn(|axis| {
                    into_cell(point[axis], f64::from(first[axis]) + SKIN, first[axis]) + size[axis]
                }));
                let end = from_fn(|axis| last[axis].max(first[axis]) + 1);
                self.visits.push(Visit::z_fastest(CellRange { first, end }));
            }
        }
        self.visits.push(Visit::x_fastest(CellRange::holding(end)));
    }
}

/// The legs of some moves, in order.
#[derive(Clone)]
pub(crate) struct Legs<P> {
    paths: P,
    /// The entity's box, as seen from its position.
    body: Aabb,
    /// The move whose legs are being given.
    path: Path,
    /// Where the next leg begins.
    position: [f64; 3],
    /// How many of the move's three axes are done. Checking the end of the move counts as a fourth.
    done: usize,
    steps_left: i32,
}

impl<P: Iterator<Item = Path>> Legs<P> {
    #[inline]
    pub(crate) fn new(paths: P, body: Aabb) -> Legs<P> {
        let path = Path {
            from: [0.0; 3],
            to: [0.0; 3],
            wanted: None,
        };
        Legs {
            paths,
            body,
            path,
            position: path.to,
            done: 4,
            steps_left: STEPS,
        }
    }

    /// Puts the next leg in `leg`, or returns false if there is none.
    pub(crate) fn next_into(&mut self, leg: &mut Leg) -> bool {
        let Some([from, to]) = self.next_ends(leg.sweep.rule) else {
            return false;
        };
        leg.visits.clear();
        (leg.sweep.start, leg.sweep.travel) = (self.body.translate(from), sub(to, from));
        let end = self.body.translate(to);
        match leg.sweep.rule {
            Rule::EndOnly => leg
                .visits
                .push(Visit::z_fastest(CellRange::holding(shrunk(end, EPSILON)))),
            Rule::LeastCorner => leg.visit_by_least_corner(shrunk(end, SKIN)),
            Rule::Steps => {
                // A leg takes at most 3 steps more than its length, so a short move never runs out.
                let counts = sub(self.path.to, self.path.from)
                    .iter()
                    .map(|part| part.abs())
                    .sum::<f64>()
                    > 6.0;
                self.steps_left -= leg.visit_in_steps(shrunk(end, SKIN), self.steps_left, counts);
            }
        }
        true
    }

    /// The positions at which the next leg starts and ends.
    #[inline]
    fn next_ends(&mut self, rule: Rule) -> Option<[[f64; 3]; 2]> {
        loop {
            if self.done > 3 {
                self.path = self.paths.next()?;
                (self.position, self.done, self.steps_left) = (self.path.from, 0, STEPS);
            }
            let Path { from, to, wanted } = self.path;
            let moved = sub(to, from);
            self.done += 1;
            match (rule, wanted) {
                _ if self.done == 4 && self.steps_left > 0 => {}
                _ if self.done == 4 => {
                    // The move has run out of steps, and only its end is still looked at.
                    self.steps_left = 1;
                    return Some([to; 2]);
                }
                (Rule::Steps | Rule::LeastCorner, Some(wanted)) if squared_length(moved) > 0.0 => {
                    let axis = axes_in_order(if rule == Rule::Steps { wanted } else { moved })
                        [self.done - 1];
                    if moved[axis] != 0.0 {
                        let start = self.position;
                        self.position = add(start, along(axis, moved[axis]));
                        return Some([start, self.position]);
                    }
                }
                _ => {
                    self.done = 3;
                    return Some([if rule == Rule::EndOnly { to } else { from }, to]);
                }
            }
        }
    }
}

/// Is a leg so short that only the cells at its end are visited?
#[inline]
pub(crate) fn is_tiny(travel: [f64; 3]) -> bool {
    squared_length(travel) < f64::from(1e-5_f32 * 1e-5_f32)
}

/// The box shrunk on every side. If that turns it inside out, its sides are swapped, as in any box of Minecraft's.
#[inline]
pub(crate) fn shrunk(aabb: Aabb, margin: f64) -> Aabb {
    let Aabb { min, max } = aabb.inflate(-margin);
    Aabb::new(min, min).union(Aabb::new(max, max))
}
