//! The cells that a ray crosses, by the grid traversal of Amanatides and Woo.
//!
//! Values of `t` are encoded as integers, with the axis in their two lowest bits. So the least of three numbers
//! is both the next step and its axis, and a step takes no branch. These values are not exact. Where two steps
//! are close and their order matters, the traversal stops, and its caller decides.

use core::array::from_fn;
use core::hint::select_unpredictable as select;

use crate::math::{greater, lesser};
use crate::world::cells::nearest;
use crate::world::mask::CellBits;

/// A bound on the error in the difference of two values of `t`.
///
/// An encoded `t_delta` is off by under 4 units of 2^-48: half a unit from rounding, and up to 3 from clearing
/// the bits of the axis. A ray takes at most 2^20 steps in all, so the errors add up to 2^-26, or 1.5e-8.
/// Minecraft's own running sums are off by at most 2^20 roundings of 2^-53, or 1.2e-10.
pub(super) const ERROR: f64 = 5e-8;
/// On a ray that crosses more cells than this, it pays to skip the empty part of a section.
pub(super) const LONG: f64 = 16.0;

/// A `t` is encoded as the bits of its sum with this constant. From 16 to 32, those bits count in equal units of 2^-48.
const EPOCH: f64 = 16.0;
/// Later values of `t` are clamped to this, which is past the end of any ray, so that their encodings do not
/// overflow.
const NEVER: f64 = 3.0;

#[inline]
fn encode_time(time: f64) -> u64 {
    (time + EPOCH).to_bits()
}

#[inline]
fn encode_duration(time: f64) -> u64 {
    encode_time(time) - encode_time(0.0)
}

#[inline]
fn decode_time(encode_time: u64) -> f64 {
    f64::from_bits(encode_time) - EPOCH
}

/// A position in a section is one number. Its low half is a cell's index in a mask. Its high half has a
/// byte for each coordinate, plus 16, so that a step out of the section clears that bit.
const STRIDES: [i64; 3] = {
    let [x, y, z] = CellBits::STRIDES;
    [x as i64 | 1 << 32, y as i64 | 1 << 40, z as i64 | 1 << 48]
};
const INSIDE: i64 = 16 << 32 | 16 << 40 | 16 << 48;
/// The extra bit keeps a step down from borrowing from the high half.
const ORIGIN: i64 = INSIDE | 1 << 20;

#[derive(Clone, Copy)]
pub(super) struct Traversal {
    pub(super) cell: [i32; 3],
    axes: [AxisState; 3],
    /// The encoded `t` of the step into `cell`, or 0 in the first cell.
    last: u64,
    /// Steps are close if they are less than this apart.
    slack: u64,
}

/// The state of a traversal on one axis. If each field were an array of three, the compiler would put them into
/// vectors, where comparing them takes three times the instructions.
#[derive(Clone, Copy)]
struct AxisState {
    t_max: u64,
    /// -1 if the ray descends on this axis, and otherwise 1.
    sign: i32,
    t_delta: u64,
}

/// Why a traversal of a section has stopped.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stop {
    /// The current cell is not of the kind that was being passed.
    Block,
    /// The current cell is in the next section.
    Border,
    /// The next steps are close, and taken in some order they might lead to a block.
    Edge,
    End,
}

impl Traversal {
    /// A traversal from `cell`. `first` is the `t` at which the ray leaves that cell on each axis.
    #[inline]
    pub(super) fn new(
        cell: [i32; 3],
        delta: [f64; 3],
        first: [f64; 3],
        t_deltas: [f64; 3],
        slack: f64,
    ) -> Traversal {
        let state = |axis: usize| AxisState {
            t_max: encode_time(lesser(first[axis], NEVER)) & !3 | axis as u64,
            sign: 1 - 2 * i32::from(delta[axis] < 0.0),
            t_delta: encode_duration(lesser(t_deltas[axis], NEVER)) & !3,
        };
        Traversal {
            cell,
            axes: [state(0), state(1), state(2)],
            last: 0,
            slack: encode_duration(slack),
        }
    }

    #[inline]
    pub(super) fn slack(&self) -> f64 {
        decode_time(self.slack + encode_time(0.0))
    }

    /// The `t` and the axis of the step into the current cell, unless that is the first cell.
    #[inline]
    pub(super) fn last_step(&self) -> Option<(f64, usize)> {
        (self.last != 0).then(|| (decode_time(self.last), (self.last as usize % 4).min(2)))
    }

    #[inline]
    fn t_max(&self) -> [u64; 3] {
        [self.axes[0].t_max, self.axes[1].t_max, self.axes[2].t_max]
    }

    #[inline]
    pub(super) fn next_step(&self) -> (f64, usize) {
        let t_max = least(self.t_max());
        (decode_time(t_max), (t_max as usize % 4).min(2))
    }

    /// Are the next two steps close to each other?
    #[inline]
    pub(super) fn is_near_an_edge(&self) -> bool {
        let [x, y, z] = self.t_max();
        x.max(y).min(x.min(y).max(z)) - least([x, y, z]) < self.slack
    }

    /// Takes one step. It branches on purpose: that lets the processor run ahead to the next lookups, which
    /// pays when those are slow.
    #[inline]
    pub(super) fn step_on(&mut self, axis: usize) {
        let [x, y, z] = &mut self.axes;
        let mut step = |state: &mut AxisState, cell: &mut i32| {
            self.last = state.t_max;
            state.t_max += state.t_delta;
            *cell += state.sign;
        };
        match axis {
            0 => step(x, &mut self.cell[0]),
            1 => step(y, &mut self.cell[1]),
            _ => step(z, &mut self.cell[2]),
        }
    }

    /// Steps on from the current cell, which is in this section, up to `t = end`. It passes only empty cells,
    /// or with `over_cubes` only cubes.
    #[inline(always)]
    pub(super) fn advance_in_section(
        &mut self,
        bits: &CellBits,
        over_cubes: bool,
        end: f64,
    ) -> Stop {
        let stride = |axis: usize| STRIDES[axis] * i64::from(self.axes[axis].sign);
        let strides = [stride(0), stride(1), stride(2), 0];
        let along = |axis: usize| i64::from(self.cell[axis] & 15) * STRIDES[axis];
        let mut position = ORIGIN + along(0) + along(1) + along(2);
        let end = encode_time(end);
        let mut t_max = self.t_max();
        let mut step = least(t_max);
        let stop = loop {
            if bits.is_other_than(position as u32, over_cubes) {
                break Stop::Block;
            }
            if step > end {
                break Stop::End;
            }
            let after = |axis: usize| {
                select(
                    t_max[axis] == step,
                    step + self.axes[axis].t_delta,
                    t_max[axis],
                )
            };
            t_max = [after(0), after(1), after(2)];
            let following = least(t_max);
            if following - step < self.slack {
                let close = close_axes(t_max, step + self.slack) | 1 << (step % 4);
                if !is_edge_clear(bits, position, &strides, close, over_cubes) {
                    t_max = from_fn(|axis| select(axis as u64 == step % 4, step, t_max[axis]));
                    break Stop::Edge;
                }
            }
            position += strides[step as usize % 4];
            (self.last, step) = (step, following);
            if position & INSIDE != INSIDE {
                break Stop::Border;
            }
        };
        for (axis, t_max) in t_max.into_iter().enumerate() {
            self.axes[axis].t_max = t_max;
            self.cell[axis] =
                (self.cell[axis] & !15) + i32::from((position >> (32 + 8 * axis)) as u8) - 16;
        }
        stop
    }

    /// Is the ray past all these layers of its section? It is not past the layer that it is in.
    #[inline]
    pub(super) fn is_past_all_of(&self, layers: u16) -> bool {
        let y = self.cell[1] & 15;
        let ahead = select(self.axes[1].sign < 0, (2_u32 << y) - 1, u32::MAX << y);
        u32::from(layers) & ahead == 0
    }

    /// Takes many steps at once: all those that come before `end`, and well before the ray leaves the section.
    #[inline(never)]
    pub(super) fn skip_section(&mut self, end: f64) {
        let leaves = |axis: usize| {
            let AxisState {
                t_max,
                sign,
                t_delta,
            } = self.axes[axis];
            t_max + ((self.cell[axis] ^ !(sign >> 1)) & 15) as u64 * t_delta
        };
        let limit = least([leaves(0), leaves(1), leaves(2)]).min(encode_time(end)) - self.slack;
        for (state, cell) in self.axes.iter_mut().zip(&mut self.cell) {
            let t_deltas = (limit as i64 - state.t_max as i64) as f64 / state.t_delta as i64 as f64;
            let taken = nearest(greater(t_deltas + 0.5, 0.0));
            state.t_max += taken as u64 * state.t_delta;
            *cell += taken * state.sign;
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

/// If the steps on the `close` axes are taken in any order, do they all stay in the section, and in cells of
/// the kind that is being passed?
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

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use fastrand::Rng;

    use super::*;
    use crate::storage::CellKind;

    /// A traversal of a ray that starts in the section at the origin, and the cells that the ray crosses. Those come from
    /// sorting all of its crossings of the grid's planes.
    fn any_ray(random: &mut Rng) -> (Traversal, Vec<[i32; 3]>) {
        let from: [f64; 3] = from_fn(|_| 16.0 * random.f64());
        let delta: [f64; 3] =
            from_fn(|_| (random.f64() - 0.5) * [1e-3, 4.0, 60.0][random.usize(..3)]);
        let time_at = |axis: usize, plane: i32| (f64::from(plane) - from[axis]) / delta[axis];
        let mut crossings = Vec::from_iter(
            (0..3).flat_map(|axis| (-40..60).map(move |plane| (time_at(axis, plane), axis))),
        );
        crossings.retain(|(time, _)| (0.0..=1.0).contains(time));
        crossings.sort_by(|a, b| a.0.total_cmp(&b.0));

        let start = from.map(|at| at as i32);
        let mut cells = Vec::from([start]);
        for (_, axis) in crossings {
            let mut cell = cells[cells.len() - 1];
            cell[axis] += delta[axis].signum() as i32;
            cells.push(cell);
        }
        let t_max = from_fn(|axis| time_at(axis, start[axis] + i32::from(delta[axis] > 0.0)));
        (
            Traversal::new(
                start,
                delta,
                t_max,
                delta.map(|part| 1.0 / part.abs()),
                ERROR,
            ),
            cells,
        )
    }

    #[test]
    fn single_steps_cross_the_cells_in_order() {
        let random = &mut Rng::with_seed(1);
        for _ in 0..500 {
            let (mut traversal, expected) = any_ray(random);
            let mut cells = Vec::from([traversal.cell]);
            while let (..=1.0, axis) = traversal.next_step() {
                traversal.step_on(axis);
                cells.push(traversal.cell);
            }
            assert_eq!(cells, expected);
        }
    }

    #[test]
    fn it_stops_at_the_first_block_or_border_and_a_skip_passes_neither_border_nor_end() {
        let random = &mut Rng::with_seed(2);
        let is_cube = |[x, y, z]: [i32; 3]| (7 * x + 13 * y + 29 * z) % 17 == 0;
        let is_outside = |cell: [i32; 3]| cell.iter().any(|at| !(0..16).contains(at));
        let kind = |local: [u8; 3]| {
            if is_cube(local.map(i32::from)) {
                CellKind::Cube
            } else {
                CellKind::Empty
            }
        };
        let (bits, air) = (CellBits::new(kind), CellBits::uniform(CellKind::Empty));
        for _ in 0..1000 {
            let (start, cells) = any_ray(random);
            let expected = |is_block: &dyn Fn([i32; 3]) -> bool| match cells
                .iter()
                .find(|&&cell| is_outside(cell) || is_block(cell))
            {
                Some(&cell) if is_outside(cell) => (Stop::Border, cell),
                Some(&cell) => (Stop::Block, cell),
                None => (Stop::End, cells[cells.len() - 1]),
            };
            let mut traversal = start;
            assert!(
                (
                    traversal.advance_in_section(&bits, false, 1.0),
                    traversal.cell
                ) == expected(&is_cube)
            );

            let mut traversal = start;
            traversal.skip_section(1.0);
            assert!(cells.contains(&traversal.cell) && !is_outside(traversal.cell));
            assert!(
                (
                    traversal.advance_in_section(air, false, 1.0),
                    traversal.cell
                ) == expected(&|_| false)
            );
        }
    }

    #[test]
    fn it_stops_short_of_an_edge_only_if_a_block_is_beside_that() {
        let diagonal = Traversal::new(
            [0; 3],
            [4.0, 0.0, 4.0],
            [0.125, 9.0, 0.125],
            [0.25, 9.0, 0.25],
            ERROR,
        );
        for (cube, expected) in [
            ([2, 0, 1], (Stop::Edge, [1, 0, 1])),
            ([3, 0, 1], (Stop::End, [4, 0, 4])),
        ] {
            let bits = CellBits::new(|local| {
                if local == cube {
                    CellKind::Cube
                } else {
                    CellKind::Empty
                }
            });
            let mut traversal = diagonal;
            assert!(
                (
                    traversal.advance_in_section(&bits, false, 1.0),
                    traversal.cell
                ) == expected
            );
        }
    }
}
