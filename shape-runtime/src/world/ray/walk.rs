//! The cells that a ray crosses, by the grid traversal of Amanatides and Woo.
//!
//! Times are integers, with the axis in their two lowest bits. So the least of three numbers is both the
//! next step and its axis, and a step takes no branch. The times are not exact: where two steps are
//! close and their order matters, the walk stops, and its caller decides.

use core::array::from_fn;
use core::hint::select_unpredictable as select;

use crate::aabb::{greater, lesser};
use crate::world::cells::nearest;
use crate::world::source::CellBits;

/// More than the error of a time, after up to 2^20 steps.
pub(super) const ERROR: f64 = 5e-8;
/// On a ray that crosses more cells than this, it pays to skip what is empty of a section.
pub(super) const LONG: f64 = 16.0;

/// A time is the bits of its sum with this, which count in units of 2^-48.
const EPOCH: f64 = 16.0;
/// Any time past the end of the ray is as good as another.
const NEVER: f64 = 3.0;

#[inline]
fn instant(time: f64) -> u64 {
    (time + EPOCH).to_bits()
}

#[inline]
fn duration(time: f64) -> u64 {
    instant(time) - instant(0.0)
}

#[inline]
fn time_of(instant: u64) -> f64 {
    f64::from_bits(instant) - EPOCH
}

/// A position in a section is one number. Its low half is a cell's index in a mask. Its high half has a
/// byte for each coordinate, plus 16, so that a step out of the section clears that bit.
const STRIDES: [i64; 3] = {
    let [x, y, z] = CellBits::STRIDES;
    [x as i64 | 1 << 32, y as i64 | 1 << 40, z as i64 | 1 << 48]
};
const INSIDE: i64 = 16 << 32 | 16 << 40 | 16 << 48;
/// Keeps the index from borrowing from the high half.
const ORIGIN: i64 = INSIDE | 1 << 20;

#[derive(Clone, Copy)]
pub(super) struct Walk {
    pub(super) cell: [i32; 3],
    axes: [Pace; 3],
    /// The step into its cell, or 0.
    last: u64,
    /// Steps are close if they are less than this apart.
    slack: u64,
}

/// How a walk goes along one axis. Were each field an array of three, the compiler would put them into
/// vectors, where comparing them takes three times the instructions.
#[derive(Clone, Copy)]
struct Pace {
    next: u64,
    /// -1 if it descends, and otherwise 1.
    sign: i32,
    period: u64,
}

/// Why a walk through a section has stopped.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stop {
    /// Its cell is not of the kind that it was passing.
    Block,
    /// Its cell is in the next section.
    Border,
    /// Its next steps are close, and in some order they might lead to a block.
    Edge,
    End,
}

impl Walk {
    /// A walk from `cell`, which the ray leaves across each axis at the times `first`.
    #[inline(always)]
    pub(super) fn new(
        cell: [i32; 3],
        delta: [f64; 3],
        first: [f64; 3],
        periods: [f64; 3],
        slack: f64,
    ) -> Walk {
        let pace = |axis: usize| Pace {
            next: instant(lesser(first[axis], NEVER)) & !3 | axis as u64,
            sign: 1 - 2 * i32::from(delta[axis] < 0.0),
            period: duration(lesser(periods[axis], NEVER)) & !3,
        };
        Walk {
            cell,
            axes: [pace(0), pace(1), pace(2)],
            last: 0,
            slack: duration(slack),
        }
    }

    #[inline]
    pub(super) fn slack(&self) -> f64 {
        time_of(self.slack + instant(0.0))
    }

    /// The time and the axis of the step into its cell, unless that is the first.
    #[inline]
    pub(super) fn last_step(&self) -> Option<(f64, usize)> {
        (self.last != 0).then(|| (time_of(self.last), (self.last as usize % 4).min(2)))
    }

    #[inline]
    fn next(&self) -> [u64; 3] {
        [self.axes[0].next, self.axes[1].next, self.axes[2].next]
    }

    #[inline]
    pub(super) fn next_step(&self) -> (f64, usize) {
        let next = least(self.next());
        (time_of(next), (next as usize % 4).min(2))
    }

    /// Is the step after the next one close to it?
    #[inline]
    pub(super) fn is_near_an_edge(&self) -> bool {
        let [x, y, z] = self.next();
        x.max(y).min(x.min(y).max(z)) - least([x, y, z]) < self.slack
    }

    /// The branches let a processor run ahead to the next lookups, which pays when those are slow.
    #[inline(always)]
    pub(super) fn step_on(&mut self, axis: usize) {
        let [x, y, z] = &mut self.axes;
        let mut step = |pace: &mut Pace, cell: &mut i32| {
            self.last = pace.next;
            pace.next += pace.period;
            *cell += pace.sign;
        };
        match axis {
            0 => step(x, &mut self.cell[0]),
            1 => step(y, &mut self.cell[1]),
            _ => step(z, &mut self.cell[2]),
        }
    }

    /// Walks on from its cell, which is in this section, up to the time `end`. It passes empty cells, or
    /// with `over_cubes` only cubes.
    #[inline(always)]
    pub(super) fn through(&mut self, bits: &CellBits, over_cubes: bool, end: f64) -> Stop {
        let stride = |axis: usize| STRIDES[axis] * i64::from(self.axes[axis].sign);
        let strides = [stride(0), stride(1), stride(2), 0];
        let along = |axis: usize| i64::from(self.cell[axis] & 15) * STRIDES[axis];
        let mut position = ORIGIN + along(0) + along(1) + along(2);
        let end = instant(end);
        let mut next = self.next();
        let mut step = least(next);
        let stop = loop {
            if bits.is_other_than(position as u32, over_cubes) {
                break Stop::Block;
            }
            if step > end {
                break Stop::End;
            }
            let after = |axis: usize| {
                select(
                    next[axis] == step,
                    step + self.axes[axis].period,
                    next[axis],
                )
            };
            next = [after(0), after(1), after(2)];
            let following = least(next);
            if following - step < self.slack {
                let close = close_axes(next, step + self.slack) | 1 << (step % 4);
                if !is_edge_clear(bits, position, &strides, close, over_cubes) {
                    next = from_fn(|axis| select(axis as u64 == step % 4, step, next[axis]));
                    break Stop::Edge;
                }
            }
            position += strides[step as usize % 4];
            (self.last, step) = (step, following);
            if position & INSIDE != INSIDE {
                break Stop::Border;
            }
        };
        for (axis, next) in next.into_iter().enumerate() {
            self.axes[axis].next = next;
            self.cell[axis] =
                (self.cell[axis] & !15) + i32::from((position >> (32 + 8 * axis)) as u8) - 16;
        }
        stop
    }

    /// Has a section none of these layers from the walk's own onward?
    #[inline]
    pub(super) fn is_past(&self, layers: u16) -> bool {
        let y = self.cell[1] & 15;
        let ahead = select(self.axes[1].sign < 0, (2_u32 << y) - 1, u32::MAX << y);
        u32::from(layers) & ahead == 0
    }

    /// Takes at once each step that is not close to its leaving the section, and is before `end`.
    #[inline(never)]
    pub(super) fn skip_section(&mut self, end: f64) {
        let leaves = |axis: usize| {
            let Pace { next, sign, period } = self.axes[axis];
            next + ((self.cell[axis] ^ !(sign >> 1)) & 15) as u64 * period
        };
        let limit = least([leaves(0), leaves(1), leaves(2)]).min(instant(end)) - self.slack;
        for (pace, cell) in self.axes.iter_mut().zip(&mut self.cell) {
            let periods = (limit as i64 - pace.next as i64) as f64 / pace.period as i64 as f64;
            let taken = nearest(greater(periods + 0.5, 0.0));
            pace.next += taken as u64 * pace.period;
            *cell += taken * pace.sign;
        }
    }
}

#[inline]
fn least([x, y, z]: [u64; 3]) -> u64 {
    x.min(y).min(z)
}

#[inline]
fn close_axes([x, y, z]: [u64; 3], limit: u64) -> u32 {
    u32::from(x < limit) | u32::from(y < limit) << 1 | u32::from(z < limit) << 2
}

/// Do steps on the `close` axes, in any order, stay in the section and among what is being passed?
#[inline(never)]
fn is_edge_clear(
    bits: &CellBits,
    position: i64,
    strides: &[i64; 4],
    close: u32,
    over_cubes: bool,
) -> bool {
    let is_blocked = |offset: i64| bits.is_other_than((position + offset) as u32, over_cubes);
    let [a, b] = [close.trailing_zeros(), close.ilog2()].map(|axis| strides[axis as usize % 4]);
    let c = select(close == 7, strides[1], 0);
    let is_edge_blocked = |c: i64| is_blocked(a + c) | is_blocked(b + c) | is_blocked(a + b + c);
    let is_blocked = is_edge_blocked(0) || (c != 0 && (is_blocked(c) | is_edge_blocked(c)));
    ((position + a + b + c) & INSIDE == INSIDE) & !is_blocked
}
