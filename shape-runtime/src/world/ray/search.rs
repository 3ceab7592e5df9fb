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
    pub(super) stretch: &'a Ray,
    /// What the ray comes near only after this time cannot change the outcome.
    pub(super) horizon: f32,
    /// The ray hits nothing before this.
    pub(super) approach: f32,
    /// By when it has had its first chance of a hit.
    settled: f32,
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
    Doubt([f64; 2]),
}

impl<'a> RaySearch<'a> {
    /// `stretch` is the part of `ray` between `times`. It must be within some thousands of blocks of
    /// whatever is considered.
    #[inline]
    pub(super) fn new(ray: &'a Ray, times: [f64; 2], stretch: &'a Ray) -> RaySearch<'a> {
        RaySearch {
            ray,
            times,
            stretch,
            horizon: 1.0,
            approach: f32::INFINITY,
            settled: f32::INFINITY,
            entry: None,
            has_touched: false,
        }
    }

    #[inline]
    pub(super) fn is_first_stretch(&self) -> bool {
        self.times[0] == 0.0
    }

    #[inline(never)]
    pub(super) fn consider(&mut self, block: Placed<'_>) {
        let Ray { from, delta, .. } = *self.stretch;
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
        block.for_each_box_near(self.stretch.bounds(0.0, 1.0).inflate(MARGIN), |part| {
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
        let [approach, settled] = [(time - slack) as f32, (time + slack) as f32];
        self.entry = entry.filter(|_| settled < self.approach);
        self.approach = lesser_f32(greater_f32(approach, 0.0), self.approach);
        self.settled = lesser_f32(settled, self.settled);
        self.horizon = lesser_f32(self.settled, 1.0);
    }

    #[inline]
    pub(super) fn is_sure(&self) -> bool {
        self.entry.is_some()
    }

    /// Leaves the entry that has been found in doubt.
    pub(super) fn doubt(&mut self) {
        self.entry = None;
    }

    #[inline(always)]
    pub(super) fn finding(&self) -> Finding {
        if self.approach > 1.0 {
            return Finding::Nothing;
        }
        match self.entry {
            Some(Entry::Face { axis, plane, cell }) => match self.ray.crossing(axis, plane) {
                Some(crossing) => Finding::Hit(self.ray.hit(crossing, cell)),
                None => self.as_doubt(),
            },
            Some(Entry::Start(cell)) => Finding::Hit(self.ray.hit_from_inside(cell)),
            Some(Entry::Exact(hit)) => Finding::Hit(hit),
            None => self.as_doubt(),
        }
    }

    #[inline]
    fn as_doubt(&self) -> Finding {
        let last = greater_f32(self.settled, self.approach);
        Finding::Doubt([
            self.whole_time(self.approach.into()),
            self.whole_time(last.into()),
        ])
    }

    /// A time of the stretch, as one of the whole ray.
    #[inline]
    pub(super) fn whole_time(&self, time: f64) -> f64 {
        let [start, end] = self.times;
        start + time * (end - start)
    }
}
