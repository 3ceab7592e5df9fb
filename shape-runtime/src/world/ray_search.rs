//! The shortcut for a ray through a world: the slab method of Kay and Kajiya, on widened boxes.
//!
//! If the ray enters a box well away from its edges, before it comes near any other, that face is
//! the answer. Anything closer is left in doubt, for the exact rule to decide.

use core::array::from_fn;

use super::cells::MARGIN;
use super::source::Found;
use crate::aabb::{greater, lesser, on_every_axis};
use crate::ray::{Crossing, Ray};
use crate::{Aabb, Axis, Hit, Placed};

/// Stands for the reciprocal of zero. It is finite, so that its product with zero is no NaN.
const HUGE: f64 = 1e280;

/// What has been found along a part of a ray.
pub struct RaySearch {
    ray: Ray,
    inverse: [f64; 3],
    start: f64,
    horizon: f64,
    /// The first clean entry so far.
    best: Option<Entry>,
    /// The first time at which the ray is near any box but that of `best`.
    doubt: f64,
}

#[derive(Clone, Copy)]
struct Entry {
    crossing: Crossing,
    cell: [i32; 3],
    /// When the ray comes near the box.
    approach: f64,
}

pub(super) enum Outcome {
    Miss,
    Hit(Hit),
    /// Nothing is hit before this time, and then it is too close to call.
    Doubt(f64),
}

impl RaySearch {
    /// A search between two times.
    #[inline(always)]
    pub(super) fn new(ray: Ray, start: f64, end: f64) -> RaySearch {
        // Adding zero turns -0 into 0, so that each reciprocal is negative only if the ray descends.
        let inverse = |axis: usize| lesser(greater(1.0 / (ray.delta[axis] + 0.0), -HUGE), HUGE);
        RaySearch {
            ray,
            inverse: from_fn(inverse),
            start,
            horizon: end,
            best: None,
            doubt: f64::INFINITY,
        }
    }

    #[inline(always)]
    pub(super) fn ray(&self) -> Ray {
        self.ray
    }

    /// For each axis, the reciprocal of how far the ray moves.
    #[inline(always)]
    pub(super) fn inverse(&self) -> [f64; 3] {
        self.inverse
    }

    #[inline(always)]
    pub(super) fn start(&self) -> f64 {
        self.start
    }

    /// What the ray comes near only after this time cannot change the outcome.
    #[inline(always)]
    pub(super) fn horizon(&self) -> f64 {
        self.horizon
    }

    /// On one axis, when the ray enters and leaves the range from `min` to `max`, widened.
    #[inline(always)]
    pub(super) fn times_on(&self, axis: usize, min: f64, max: f64) -> [f64; 2] {
        let a = (min - (self.ray.from[axis] + MARGIN)) * self.inverse[axis];
        let b = (max - (self.ray.from[axis] - MARGIN)) * self.inverse[axis];
        [lesser(a, b), greater(a, b)]
    }

    /// When the ray enters and leaves the widened box, within the search. It misses the box if the
    /// first time is the later one.
    #[inline(always)]
    pub(super) fn times_in(&self, aabb: Aabb) -> [f64; 2] {
        let [x, y, z] = from_fn(|axis| self.times_on(axis, aabb.min[axis], aabb.max[axis]));
        [
            greater(greater(x[0], y[0]), greater(z[0], self.start)),
            lesser(lesser(x[1], y[1]), lesser(z[1], self.horizon)),
        ]
    }

    #[inline(always)]
    pub(super) fn passes_near(&self, aabb: Aabb) -> bool {
        let [enters, leaves] = self.times_in(aabb);
        enters <= leaves
    }

    /// The block must not be empty.
    #[inline(always)]
    pub(super) fn consider(&mut self, found: Found<'_>) {
        match found {
            Ok(block) => {
                let bounds = block.shape().stored.bounds().translate(block.origin());
                if self.passes_near(bounds) {
                    self.consider_boxes(block);
                }
            }
            Err(unknown) => {
                let [enters, leaves] = self.times_in(unknown.bounds());
                if enters <= leaves {
                    self.doubt_from(enters);
                }
            }
        }
    }

    #[inline(never)]
    fn consider_boxes(&mut self, block: Placed<'_>) {
        let region = self.ray.bounds(self.start, self.horizon).inflate(MARGIN);
        block.for_each_box_near(region, |part| self.consider_box(part, block.cell()));
    }

    #[inline(always)]
    pub(super) fn consider_box(&mut self, part: Aabb, cell: [i32; 3]) {
        let [approach, leaves] = self.times_in(part);
        if approach <= leaves {
            match self.clean_crossing(part) {
                Some(crossing) if crossing.t <= self.horizon => {
                    let entry = Entry {
                        crossing,
                        cell,
                        approach,
                    };
                    if let Some(later) = self.best.replace(entry) {
                        self.doubt = lesser(later.approach, self.doubt);
                    }
                    self.horizon = crossing.t;
                }
                _ => self.doubt_from(approach),
            }
        }
    }

    /// The face that the ray enters by, if it is well within the box on the other two axes all the
    /// time that it is near that face.
    #[inline(always)]
    fn clean_crossing(&self, part: Aabb) -> Option<Crossing> {
        let times: [[f64; 2]; 3] =
            from_fn(|axis| self.times_on(axis, part.min[axis], part.max[axis]));
        let [x, y, z] = times.map(|[enters, _]| enters);
        let axis = usize::from((y > x) | (z > x)) << usize::from(z > y);
        let approach = greater(greater(x, y), z);
        let crossing = self
            .ray
            .crossing(Axis::ALL[axis], self.ray.near_plane(part, axis))?;
        let is_clean = on_every_axis(|side| {
            let slack = 2.0 * MARGIN * self.inverse[side].abs();
            let [enters, leaves] = times[side];
            (side == axis) | ((enters + slack < approach) & (crossing.t < leaves - slack))
        });
        (is_clean & (crossing.t >= self.start)).then_some(crossing)
    }

    #[inline(always)]
    fn doubt_from(&mut self, time: f64) {
        self.doubt = lesser(time, self.doubt);
        self.horizon = lesser(time, self.horizon);
    }

    #[inline(always)]
    pub(super) fn outcome(&self) -> Outcome {
        match self.best {
            Some(best) if best.crossing.t < self.doubt => {
                Outcome::Hit(self.ray.hit(best.crossing, best.cell))
            }
            Some(best) => Outcome::Doubt(lesser(best.approach, self.doubt)),
            None if self.doubt.is_finite() => Outcome::Doubt(self.doubt),
            None => Outcome::Miss,
        }
    }
}
