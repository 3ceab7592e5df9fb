//! The quick search along one segment of a ray, among blocks that come in any order.
//!
//! If the ray enters a box well away from its edges, and before it could hit any other, that face is the
//! answer. Any closer call is ambiguous, and is left to the exact rule.

use crate::math::{greater_f32, keep_least, lesser_f32, sub};
use crate::ray::{Crossing, Ray};
use crate::storage::Passage;
use crate::world::budget::Budget;
use crate::world::cells::MARGIN;
use crate::{Axis, Hit, Placed};

/// A bound on the error of a `t` from 0 to 1, apart from any error in a position.
///
/// Working it out in `f64`, or by up to 64 steps of a traversal, costs under 1e-11. Keeping it as an `f32`
/// costs up to 6e-8, and a comparison has two such values, which makes 1.2e-7.
pub(super) const LEAST_SLACK: f64 = 1e-6;

/// What has been found along a segment. The segment has its own `t`, from 0 to 1.
pub(super) struct RaySearch<'a> {
    /// The search skips any block that the budget cannot pay for, so check the budget afterwards.
    budget: &'a Budget<'a>,
    pub(super) ray: &'a Ray,
    /// The values of the whole ray's `t` at which the segment starts and ends.
    times: [f64; 2],
    pub(super) segment: &'a Ray,
    /// A block that the ray comes near only after this `t` cannot change the outcome. The value is `t_upper`, capped at 1.
    pub(super) t_limit: f32,
    /// A lower bound on the `t` of the earliest possible hit that has been found.
    pub(super) t_lower: f32,
    /// An upper bound on the `t` of that possible hit.
    t_upper: f32,
    entry: Option<Entry>,
    /// Whether the ray may have touched a box without hitting it, such as one that it starts on.
    pub(super) has_touched: bool,
}

/// A hit that is certain.
#[derive(Clone, Copy)]
pub(super) enum Entry {
    /// The ray starts inside the block of this cell.
    Start([i32; 3]),
    Face {
        axis: Axis,
        plane: f64,
        cell: [i32; 3],
    },
    /// The exact rule has found this hit.
    Exact(Hit),
}

pub(super) enum Finding {
    Nothing,
    Hit(Hit),
    /// Nothing is hit before this range of the whole ray's `t`, and the exact rule must decide within it.
    Ambiguous([f64; 2]),
}

impl<'a> RaySearch<'a> {
    /// `segment` is the part of `ray` between `times`. The segment must be within some thousands of blocks of
    /// whatever is considered.
    #[inline]
    pub(super) fn new(
        budget: &'a Budget<'a>,
        ray: &'a Ray,
        times: [f64; 2],
        segment: &'a Ray,
    ) -> RaySearch<'a> {
        RaySearch {
            budget,
            ray,
            times,
            segment,
            t_limit: 1.0,
            t_lower: f32::INFINITY,
            t_upper: f32::INFINITY,
            entry: None,
            has_touched: false,
        }
    }

    #[inline]
    pub(super) fn is_first_segment(&self) -> bool {
        self.times[0] == 0.0
    }

    #[inline(never)]
    pub(super) fn consider(&mut self, block: Placed<'_>) {
        if !self.budget.admits(block) {
            return;
        }
        let Ray { from, delta, .. } = *self.segment;
        match block
            .shape()
            .stored
            .passage(sub(from, block.origin()), delta)
        {
            Passage::Miss => {}
            Passage::Entry(Crossing { t, axis, plane }) => {
                let entry = Entry::Face {
                    axis,
                    plane: block.plane(axis as usize, plane),
                    cell: block.cell(),
                };
                let slack = MARGIN / delta[axis as usize].abs() + LEAST_SLACK;
                self.record(t, slack, block.fault().is_none().then_some(entry));
            }
            Passage::TooClose => self.consider_exactly(block),
        }
    }

    #[cold]
    fn consider_exactly(&mut self, block: Placed<'_>) {
        let [start, end] = self.times;
        let mut first = None;
        self.budget.for_each_box_near(
            block,
            self.segment.bounds(0.0, 1.0).inflate(MARGIN),
            |part| {
                if let Some(time) = self.ray.first_chance(part, start) {
                    keep_least(&mut first, time);
                }
            },
        );
        self.has_touched = true;
        match first {
            Some(0.0) if block.fault().is_none() => self.start_inside(block.cell()),
            Some(time) => self.record((time - start) / (end - start), LEAST_SLACK, None),
            None => {}
        }
    }

    #[inline]
    pub(super) fn start_inside(&mut self, cell: [i32; 3]) {
        self.record(0.0, 0.0, Some(Entry::Start(cell)));
    }

    /// Notes that the ray may hit something within `slack` of `time`. If that hit is certain, `entry` describes
    /// it.
    #[inline]
    pub(super) fn record(&mut self, time: f64, slack: f64, entry: Option<Entry>) {
        let [t_lower, t_upper] = [(time - slack) as f32, (time + slack) as f32];
        self.entry = entry.filter(|_| t_upper < self.t_lower);
        self.t_lower = lesser_f32(greater_f32(t_lower, 0.0), self.t_lower);
        self.t_upper = lesser_f32(t_upper, self.t_upper);
        self.t_limit = lesser_f32(self.t_upper, 1.0);
    }

    #[inline]
    pub(super) fn has_certain_entry(&self) -> bool {
        self.entry.is_some()
    }

    /// Forgets the certain hit, so that the exact rule is asked.
    pub(super) fn mark_ambiguous(&mut self) {
        self.entry = None;
    }

    #[inline(always)]
    pub(super) fn finding(&self) -> Finding {
        if self.t_lower > 1.0 {
            return Finding::Nothing;
        }
        match self.entry {
            Some(Entry::Face { axis, plane, cell }) => match self.ray.crossing(axis, plane) {
                Some(crossing) => Finding::Hit(self.ray.hit(crossing, cell)),
                None => self.as_ambiguous(),
            },
            Some(Entry::Start(cell)) => Finding::Hit(self.ray.hit_from_inside(cell)),
            Some(Entry::Exact(hit)) => Finding::Hit(hit),
            None => self.as_ambiguous(),
        }
    }

    #[inline]
    fn as_ambiguous(&self) -> Finding {
        let last = greater_f32(self.t_upper, self.t_lower);
        Finding::Ambiguous([
            self.time_on_ray(self.t_lower.into()),
            self.time_on_ray(last.into()),
        ])
    }

    /// Converts a `t` of the segment into one of the whole ray.
    #[inline]
    pub(super) fn time_on_ray(&self, time: f64) -> f64 {
        let [start, end] = self.times;
        start + time * (end - start)
    }
}
