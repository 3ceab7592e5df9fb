//! The quick search along a stretch of a ray, among blocks that come in any order.
//!
//! If the ray enters a box cleanly, before it could hit any other, that face is the
//! answer. Anything closer is left in doubt, for the exact rule to decide.

use crate::aabb::{greater_f32, keep_least, lesser_f32, sub};
use crate::ray::{Crossing, Ray};
use crate::storage::Passage;
use crate::world::cells::MARGIN;
use crate::{Axis, Hit, Placed};

/// More than the error of a time, also once it is an `f32`.
pub(super) const LEAST_SLACK: f64 = 1e-6;

/// What has been found along a stretch. Its own time runs from 0 to 1.
pub(super) struct RaySearch<'a> {
    pub(super) ray: &'a Ray,
    /// The times of the whole ray at which the stretch starts and ends.
    times: [f64; 2],
    pub(super) segment: &'a Ray,
    /// What the ray comes near only after this time cannot change the outcome.
    pub(super) t_limit: f32,
    /// The ray hits nothing before this.
    pub(super) t_lower: f32,
    /// By when it has had its first chance of a hit.
    t_upper: f32,
    entry: Option<Entry>,
    /// Whether it may have touched a box without hitting it, as one that it starts on.
    pub(super) has_touched: bool,
}

/// How the ray surely gets into a block.
#[derive(Clone, Copy)]
pub(super) enum Entry {
    /// It starts inside the block of this cell.
    Start([i32; 3]),
    Face {
        axis: Axis,
        plane: f64,
        cell: [i32; 3],
    },
    /// As the exact rule has said.
    Exact(Hit),
}

pub(super) enum Finding {
    Nothing,
    Hit(Hit),
    /// Nothing is hit before the first of these times of the whole ray. The exact rule must decide
    /// up to the second.
    Ambiguous([f64; 2]),
}

impl<'a> RaySearch<'a> {
    /// `segment` is the part of `ray` between `times`. It must be within some thousands of blocks of
    /// whatever is considered.
    #[inline]
    pub(super) fn new(ray: &'a Ray, times: [f64; 2], segment: &'a Ray) -> RaySearch<'a> {
        RaySearch {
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
        block.for_each_box_near(self.segment.bounds(0.0, 1.0).inflate(MARGIN), |part| {
            if let Some(time) = self.ray.first_chance(part, start) {
                keep_least(&mut first, time);
            }
        });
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

    /// Notes something that the ray may hit within `slack` of a time, and the entry if it surely does.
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

    /// Leaves the entry that has been found in doubt.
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

    /// A time of the stretch, as one of the whole ray.
    #[inline]
    pub(super) fn time_on_ray(&self, time: f64) -> f64 {
        let [start, end] = self.times;
        start + time * (end - start)
    }
}
