//! The cells that a ray crosses, by the grid traversal of Amanatides and Woo.
//!
//! Times are integers, each with a tag below it that says what the step is. So the least of three
//! numbers is both the next crossing and its axis, and a step takes no branch.

use core::array::from_fn;
use core::hint::{black_box, select_unpredictable as select};

use super::cells::{MARGIN, nearest};
use crate::aabb::{greater, lesser, on_every_axis};
use crate::ray::Ray;

/// The time of the whole ray.
const SCALE: f64 = (1 << 28) as f64;
/// A period is off by up to half a unit, so this bounds the error of a time for 500 steps.
const ERROR: f64 = 256.0;

/// The crossing of a plane, or just a time.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Step(i64);

impl Step {
    pub(super) const START: Step = Step(0);
    pub(super) const END: Step = Step((SCALE as i64) << 32);

    #[inline(always)]
    pub(super) fn at(time: f64) -> Step {
        Step(i64::from(nearest(time * SCALE)) << 32)
    }

    #[inline(always)]
    pub(super) fn time(self) -> f64 {
        f64::from((self.0 >> 32) as i32) / SCALE
    }

    /// The axis's stride, negated if the ray descends.
    #[inline(always)]
    pub(super) fn tag(self) -> i32 {
        self.0 as i32
    }
}

pub(super) struct Steps {
    next: [i64; 3],
    periods: [i64; 3],
    previous: i64,
    least_gap: i64,
    /// Two crossings are close if the ray is within the margin of one plane at the time of the other.
    slack: i64,
}

impl Steps {
    /// The walk and its first cell, unless the ray starts close to a plane. The strides must differ.
    #[inline(always)]
    pub(super) fn new(ray: Ray, strides: [i32; 3]) -> Option<(Steps, [i32; 3])> {
        let cell: [i32; 3] = from_fn(|axis| nearest(ray.from[axis] - 0.5));
        let off_centre: [f64; 3] = from_fn(|axis| ray.from[axis] - 0.5 - f64::from(cell[axis]));
        if !on_every_axis(|axis| off_centre[axis].abs() < 0.5 - MARGIN) {
            return None;
        }
        let mut steps = Steps {
            next: [0; 3],
            periods: [0; 3],
            previous: -1 << 61,
            least_gap: i64::MAX,
            slack: 0,
        };
        // Any time past the end of the ray is as good as another.
        let scaled = |time: f64| i64::from(nearest(lesser(time, 3.0 * SCALE))) << 32;
        let mut slowest = 0.0;
        for axis in 0..3 {
            let delta = ray.delta[axis];
            let period = SCALE / greater(delta.abs(), 1e-30);
            let distance = 0.5 - off_centre[axis] * 1.0_f64.copysign(delta);
            let tag = select(delta.is_sign_negative(), -strides[axis], strides[axis]);
            steps.next[axis] = scaled(distance * period) | i64::from(tag as u32);
            steps.periods[axis] = scaled(period);
            let comes_near = distance - MARGIN < delta.abs();
            slowest = greater(if comes_near { period } else { 0.0 }, slowest);
        }
        steps.slack = scaled(slowest * MARGIN + 2.0 * ERROR);
        // Otherwise the compiler puts two axes into one vector, where comparing them takes ten instructions.
        for axis in 1..3 {
            steps.next[axis] = black_box(steps.next[axis]);
            steps.periods[axis] = black_box(steps.periods[axis]);
        }
        Some((steps, cell))
    }

    /// The next crossing, without taking it.
    #[inline(always)]
    pub(super) fn peek(&self) -> Step {
        let [x, y, z] = self.next;
        Step(x.min(y).min(z))
    }

    /// The crossing that led into the current cell, unless that is the first.
    #[inline(always)]
    pub(super) fn last(&self) -> Option<Step> {
        (self.previous >= 0).then_some(Step(self.previous))
    }

    #[inline(always)]
    pub(super) fn advance(&mut self) {
        let [x, y, z] = self.next;
        let step = self.peek().0;
        self.least_gap = self.least_gap.min(step - self.previous);
        self.previous = step;
        let after = |next: i64, axis: usize| select(next == step, next + self.periods[axis], next);
        self.next = [after(x, 0), after(y, 1), after(z, 2)];
    }

    /// [`Steps::advance`], and the same step from `cell`, unless it is not before `end`. The branches
    /// let a processor run ahead to the next lookups, which pays when those are slow.
    #[inline(always)]
    pub(super) fn advance_from(&mut self, cell: &mut [i32; 3], end: Step) -> bool {
        let [x, y, z] = self.next;
        if x < y && x < z {
            self.advance_on(0, cell, end)
        } else if y < z {
            self.advance_on(1, cell, end)
        } else {
            self.advance_on(2, cell, end)
        }
    }

    #[inline(always)]
    fn advance_on(&mut self, axis: usize, cell: &mut [i32; 3], end: Step) -> bool {
        let step = self.next[axis];
        if step >= end.0 {
            return false;
        }
        self.least_gap = self.least_gap.min(step - self.previous);
        self.previous = step;
        self.next[axis] += self.periods[axis];
        cell[axis] += Step(step).tag() >> 31 | 1;
        true
    }

    /// Takes at once the steps from `cell` that stay in its section and come before `end`. Returns the
    /// cell that they lead to.
    #[inline(always)]
    pub(super) fn skip_section(&mut self, cell: [i32; 3], end: Step) -> [i32; 3] {
        let descends: [bool; 3] = from_fn(|axis| Step(self.next[axis]).tag() < 0);
        let to_border = from_fn(|axis| (cell[axis] ^ select(descends[axis], 0, 15)) & 15);
        let taken = self.skip(to_border, end);
        from_fn(|axis| cell[axis] + select(descends[axis], -taken[axis], taken[axis]))
    }

    /// Takes at once each step that comes before `end`, until an axis has had its count and is due
    /// for another. Returns how many it took on each.
    #[inline(always)]
    fn skip(&mut self, counts: [i32; 3], end: Step) -> [i32; 3] {
        self.least_gap = self.least_gap.min(self.peek().0 - self.previous);
        let next = |axis: usize| self.next[axis] >> 32;
        let period = |axis: usize| self.periods[axis] >> 32;
        let last = |axis: usize| next(axis) + i64::from(counts[axis]) * period(axis);
        let limit = last(0).min(last(1)).min(last(2).min(end.0 >> 32));
        let taken: [i32; 3] = from_fn(|axis| {
            ((limit - next(axis)).max(0) as u32).div_ceil(period(axis) as u32) as i32
        });
        for (axis, taken) in taken.into_iter().enumerate() {
            self.next[axis] += i64::from(taken) * self.periods[axis];
            let latest = self.next[axis] - self.periods[axis];
            self.previous = self.previous.max(select(taken > 0, latest, i64::MIN));
        }
        taken
    }

    /// Has the ray stayed well away from the edges of its cells up to `end`, and from all their
    /// sides at `end` but one that it has just crossed? Then it grazes nothing in any other cell.
    #[inline(always)]
    pub(super) fn is_clear_until(&self, end: Step) -> bool {
        self.least_gap.min(self.peek().0 - end.0.max(self.previous)) > self.slack
    }

    /// How long before and after a crossing the ray is near its plane.
    #[inline(always)]
    pub(super) fn slack(&self) -> f64 {
        Step(self.slack).time()
    }
}
