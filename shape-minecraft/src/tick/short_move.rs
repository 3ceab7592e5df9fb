//! The visits of a move of under a block, by a body of a few blocks. Nearly every tick has just one such move.
//!
//! The move's cells are the bits of one word, and no corner is walked. Wherever the corner enters a cell, the box is in no cell
//! that it is not also in at one end of the leg. A leg that short finds at most one new slice of cells, and their order does
//! not depend on which visit finds them. The exception is a box whose size is nearly whole, since Minecraft shifts the box
//! by up to its skin to put the corner in its cell, which may then put the opposite side over a border too.

use blockshapes::__private::shared::CellRange;
use blockshapes::Aabb;

use super::route::{Path, is_far_out, is_tiny, shrunk};
use super::sweep::{Rule, SKIN, Sweep};
use crate::EPSILON;
use crate::vector::{add, along, axes_in_order, scaled, squared_length, sub};

/// The most cells on each axis. The cell at `[x, y, z]` from the first is the bit `x + 4 * y + 16 * z`.
const SIDE: u32 = 4;
/// The longest that a move may be along an axis.
const LONGEST: f64 = 0.99;
/// A size that is at least this far from a whole number is safe from the shift of the corner.
const LEAST_FRACTION: f64 = 10.0 * SKIN;
/// More than the rounding of any side of a box, and well under the skin.
const DOUBT: f64 = 1e-6;

/// The bits of the four slices across one axis, in the order in which they are visited.
type Slices = [u64; 4];

/// For each axis, its slices from the lowest up, and from the highest down.
static SLICES: [[Slices; 2]; 3] = {
    const fn both(low: u64, stride: u32) -> [Slices; 2] {
        let [b, c, d] = [low << stride, low << (2 * stride), low << (3 * stride)];
        [[low, b, c, d], [d, c, b, low]]
    }
    [
        both(0x1111_1111_1111_1111, 1),
        both(0x000f_000f_000f_000f, 4),
        both(0xffff, 16),
    ]
};

/// For each axis and each index, the bits of the cells below that index.
static BELOW: [[u64; 8]; 3] = {
    let (mut below, mut entry) = ([[u64::MAX; 8]; 3], 0);
    while entry < 12 {
        let [axis, index] = [entry / 4, entry % 4];
        below[axis][index] = match index {
            0 => 0,
            _ => below[axis][index - 1] | SLICES[axis][0][index - 1],
        };
        entry += 1;
    }
    below
};

/// The bit of a cell, in a word that begins at `first`.
#[inline]
pub(crate) fn bit_of(cell: [i32; 3], first: [i32; 3]) -> u64 {
    let [x, y, z] = [0, 1, 2].map(|axis| (cell[axis] - first[axis]).cast_unsigned());
    1_u64.wrapping_shl(x + 4 * y + 16 * z)
}

/// Gives the cells that may act, as often and in the order that Minecraft visits them.
pub(crate) struct ShortMove {
    /// The leg that the last cell was on.
    pub(crate) sweep: Sweep,
    /// The entity's box, as seen from its position.
    body: Aabb,
    /// Where the next leg begins.
    position: [f64; 3],
    moved: [f64; 3],
    /// The axes whose legs are still to come, as bits; and the order of the axes. With no such bits, the move has one leg
    /// that goes nowhere.
    axes_left: u8,
    axes: [usize; 3],
    first: [i32; 3],
    /// The cells that may act and have not been dealt with.
    pending: u64,
    /// The cells that are left of the present visit, and the cells that the leg visits afterwards.
    visits: [u64; 2],
    /// The order of the present leg's visits, from the outermost axis to the fastest.
    order: [&'static Slices; 3],
    /// The bit of the cell that was given last.
    last: u64,
}

impl ShortMove {
    /// A range that has the cells of every visit, if the move is short. `body` is the box as seen from the position.
    #[inline(always)]
    pub(crate) fn cells_of(body: Aabb, path: &Path, rule: Rule) -> Option<CellRange> {
        let skin = [SKIN, EPSILON][usize::from(rule == Rule::EndOnly)];
        let swept = body.translate(path.from).union(body.translate(path.to));
        let cells = CellRange::holding(swept.inflate(DOUBT - skin));
        let (size, moved) = (body.size(), sub(path.to, path.from));
        let is_usual = |axis: usize| {
            let whole = f64::from(CellRange::floor(size[axis] + 0.5));
            (moved[axis].abs() < LONGEST) & ((size[axis] - whole).abs() > LEAST_FRACTION)
        };
        (is_usual(0) & is_usual(1) & is_usual(2) & cells.fits(SIDE) & !is_far_out(cells))
            .then_some(cells)
    }

    /// `pending` has a bit for each cell that may act, of the range that begins at `first`. The move must have been made
    /// an axis at a time, or else go nowhere.
    #[inline]
    pub(crate) fn new(body: Aabb, path: &Path, rule: Rule, first: [i32; 3], pending: u64) -> Self {
        let moved @ [x, y, z] = sub(path.to, path.from);
        let has_legs = (rule != Rule::EndOnly) & (squared_length(moved) > 0.0);
        let steers = path.wanted.filter(|_| rule == Rule::Steps);
        let mut short = ShortMove {
            sweep: Sweep {
                rule,
                start: body,
                travel: [0.0; 3],
            },
            body,
            position: if rule == Rule::EndOnly {
                path.to
            } else {
                path.from
            },
            moved,
            axes_left: u8::from(x != 0.0) | u8::from(y != 0.0) << 1 | u8::from(z != 0.0) << 2,
            axes: axes_in_order(steers.unwrap_or(moved)),
            first,
            pending,
            visits: [0; 2],
            order: [&SLICES[0][0]; 3],
            last: 0,
        };
        if !has_legs {
            short.axes_left = 0;
            short.begin_leg(path.to);
        }
        short
    }

    /// The next cell that may act.
    #[inline(always)]
    pub(crate) fn next_cell(&mut self) -> Option<[i32; 3]> {
        while self.visits[0] == 0 {
            if self.visits[1] != 0 {
                self.visits = [self.visits[1], 0];
            } else if (self.pending == 0) | (self.axes_left == 0) {
                return None;
            } else {
                let is_left = |axis: &usize| self.axes_left >> axis & 1 == 1;
                let axis = self.axes.into_iter().find(is_left)? % 3;
                self.axes_left ^= 1 << axis;
                self.begin_leg(add(self.position, along(axis, self.moved[axis])));
            }
        }
        let first_slice = |bits: u64, slices: &Slices| {
            let earlier = |later: u64, slice: &u64| match bits & slice {
                0 => later,
                within => within,
            };
            slices[..3].iter().rev().fold(bits, earlier)
        };
        self.last = self.order.into_iter().fold(self.visits[0], first_slice);
        self.visits[0] ^= self.last;
        let bit = self.last.trailing_zeros().cast_signed();
        let [x, y, z] = self.first;
        Some([x + (bit & 3), y + (bit >> 2 & 3), z + (bit >> 4)])
    }

    /// Notes that the cell which was given last is not to be given again.
    #[inline]
    pub(crate) fn dismiss(&mut self) {
        self.pending ^= self.last;
    }

    fn begin_leg(&mut self, to: [f64; 3]) {
        let (rule, travel) = (self.sweep.rule, sub(to, self.position));
        (self.sweep.start, self.sweep.travel) = (self.body.translate(self.position), travel);
        self.position = to;
        let skin = [SKIN, EPSILON][usize::from(rule == Rule::EndOnly)];
        let end = shrunk(self.body.translate(to), skin);
        let at_end = self.pending_in(end);
        if rule == Rule::Steps && !is_tiny(travel) {
            let at_start = self.pending_in(end.translate(scaled(travel, -1.0)));
            self.visits = [at_start, at_end & !at_start];
            let slices = |axis: usize| &SLICES[axis][usize::from(travel[axis] < 0.0)];
            self.order = axes_in_order(travel).map(slices);
        } else {
            let axes = if rule == Rule::EndOnly {
                [0, 1, 2]
            } else {
                [2, 1, 0]
            };
            (self.visits, self.order) = ([at_end, 0], axes.map(|axis| &SLICES[axis][0]));
        }
    }

    /// The pending cells that hold some of a box.
    #[inline]
    fn pending_in(&self, aabb: Aabb) -> u64 {
        let CellRange { first, end } = CellRange::holding(aabb);
        let below = |axis: usize, at: i32| BELOW[axis][(at - self.first[axis]) as usize % 8];
        let on = |axis: usize| below(axis, end[axis]) & !below(axis, first[axis]);
        self.pending & on(0) & on(1) & on(2)
    }
}

#[cfg(test)]
mod tests {
    extern crate std;

    use core::iter;
    use std::vec::Vec;

    use blockshapes::{Aabb, QueryError};

    use super::{ShortMove, bit_of};
    use crate::tick::entered::{Effects, Entering, Found, Search, lazily};
    use crate::tick::route::{Legs, Path};
    use crate::tick::sweep::{SKIN, Sweep};
    use crate::{v1_20_1, v1_21_8, v26_1};

    /// Every cell acts. Some are touched only by a leg that reaches their lowest quarter.
    struct Everywhere;

    impl Effects for Everywhere {
        type Item = ([i32; 3], Aabb, [f64; 3]);

        fn find(&self, cell: [i32; 3], sweep: &Sweep) -> Result<Found<Self::Item>, QueryError> {
            let low = Aabb::new([0.0; 3], [0.25; 3]).translate(cell.map(f64::from));
            let is_whole = (cell[0] + 2 * cell[1] + cell[2]) % 3 != 0;
            Ok(match is_whole || sweep.touches(low) {
                true => Found::Entered((cell, sweep.start, sweep.travel)),
                false => Found::Missed,
            })
        }
    }

    #[test]
    fn it_enters_what_the_walk_of_the_corner_does() {
        let mut seed = 1_u64;
        let mut pick = |count: usize| {
            seed = seed.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(1);
            (seed >> 33) as usize % count
        };
        let hairs = [0.0, 0.0, 1e-7, -1e-7, SKIN, -SKIN, 1.5 * SKIN, -0.5 * SKIN];
        let mut short_moves = 0;
        for case in 0..9000 {
            let version = [&v1_20_1::VERSION, &v1_21_8::VERSION, &v26_1::VERSION][case % 3];
            let sizes = [0.25, 0.6, 0.98, 0.9998, 1.0002, 1.4, 1.8, 1.0];
            let body = Aabb::from_feet([0.0; 3], sizes[pick(8)], sizes[pick(8)]);
            let corner = [0.0, -17.0, 4095.0, 3e6][pick(4)];
            let from = [0; 3].map(|_| corner + pick(20) as f64 / 20.0 + hairs[pick(8)]);
            let mut part = || (pick(39) as f64 - 19.0) / 20.0 * pick(2) as f64 + hairs[pick(8)];
            let (to, wanted) = (from.map(|at| at + part()), [0; 3].map(|_| part()));
            let path = Path {
                from,
                to,
                wanted: Some(wanted),
            };
            let rule = version.entering_rule();
            let Some(cells) = ShortMove::cells_of(body, &path, rule) else {
                continue;
            };
            let all = cells.cells().map(|cell| bit_of(cell, cells.first)).sum();
            let short = Search::Short(
                ShortMove::new(body, &path, rule, cells.first, all),
                Everywhere,
            );
            let legs = Legs::new(iter::once(path), body);
            let long = Search::Long(Entering::new(version, legs, Everywhere, None));
            let [short, long] = [short, long].map(|begun| {
                Vec::from_iter(lazily(|search| {
                    *search = begun;
                    Ok(())
                }))
            });
            assert_eq!(short, long, "case {case}: {body:?}, {from:?} to {to:?}");
            short_moves += 1;
        }
        assert!(short_moves > 5000, "{short_moves}");
    }
}
