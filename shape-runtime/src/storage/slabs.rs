//! The shortcut for a ray through a world: the slab method of Kay and Kajiya, in `f32`.
//!
//! Each box is widened by more than the error of that. A ray that does not come near the widened box
//! misses. One that enters well away from every edge has only one face to hit.

use wide::{CmpLe, f32x4};

use super::batch::{Batch, splat};
use super::{StoredShape, Vector};
use crate::aabb::{greater_f32, lesser_f32};
use crate::{Aabb, Axis};

/// More than the relative error of the few roundings to `f32`, and than the 1e-7 of a face.
const MARGIN: f32 = 1e-6;

/// A ray, from time 0 to time 1, in a frame whose origin is near it.
#[derive(Clone, Copy)]
pub(crate) struct Slabs {
    pub(crate) from: Vector,
    pub(crate) delta: Vector,
    pub(crate) inverse: Vector,
    pub(crate) margin: Vector,
}

/// For each axis, when the ray enters and leaves a widened box.
#[derive(Clone, Copy)]
pub(crate) struct Passage {
    enters: Vector,
    leaves: Vector,
}

impl Slabs {
    #[inline(always)]
    pub(crate) fn new(from: [f64; 3], delta: [f64; 3]) -> Slabs {
        let from = Vector::rounded(from);
        let delta = Vector::rounded(delta);
        Slabs {
            from,
            delta,
            inverse: delta.reciprocal(),
            margin: (from.abs() + delta.abs() + Vector::splat(1.0)) * Vector::splat(MARGIN),
        }
    }

    /// The same ray, in a frame that has its origin at this point.
    #[inline(always)]
    pub(crate) fn seen_from(self, origin: [f64; 3]) -> Slabs {
        let origin = Vector::rounded(origin);
        Slabs {
            from: self.from - origin,
            margin: self.margin + (self.margin + origin.abs() * Vector::splat(MARGIN)),
            ..self
        }
    }

    /// A bit for each axis on which the ray descends.
    #[inline(always)]
    pub(crate) fn descending(&self) -> u32 {
        self.inverse.below(Vector::splat(0.0))
    }

    #[inline(always)]
    pub(crate) fn passage(&self, min: Vector, max: Vector) -> Passage {
        let low = (min - (self.from + self.margin)) * self.inverse;
        let high = (max - (self.from - self.margin)) * self.inverse;
        Passage {
            enters: low.min(high),
            leaves: low.max(high),
        }
    }

    /// The axis of the face that the ray enters by, and a time by which it surely has. `None` unless
    /// it is well within the box on the other two axes, for as long as it is near that face.
    #[inline(always)]
    pub(crate) fn clean_entry(&self, passage: Passage) -> Option<(Axis, f32)> {
        let slack = (self.margin + self.margin) * self.inverse.abs();
        let approach = passage.enters.greatest();
        let surely_in = passage.enters + slack;
        let entered = surely_in.greatest();
        let last = !surely_in.below(Vector::splat(approach)) & 7;
        let stays = Vector::splat(entered).below(passage.leaves - slack) | last;
        let is_clean =
            (last & last.wrapping_sub(1) == 0) & (stays == 7) & (approach > 0.0) & (entered < 1.0);
        is_clean.then(|| (Axis::ALL[(last as usize / 2).min(2)], entered))
    }
}

impl Passage {
    /// When the ray is near the box, from its start up to `end`. It never is if the first time is the
    /// later one.
    #[inline(always)]
    pub(crate) fn times(self, end: f32) -> [f32; 2] {
        [
            greater_f32(self.enters.greatest(), 0.0),
            lesser_f32(self.leaves.least(), end),
        ]
    }
}

impl StoredShape {
    /// Visits each box that the ray comes near before the time `end`.
    #[inline(always)]
    pub(crate) fn for_each_box_along(&self, slabs: &Slabs, end: f32, visit: impl FnMut(Aabb)) {
        let early = slabs.from + slabs.margin;
        let late = slabs.from - slabs.margin;
        let is_near = |batch: Batch<'_>| {
            let on = |axis: usize| {
                let inverse = splat(slabs.inverse.get(axis));
                let low = (splat(-early.get(axis)) - batch.row(axis + 3)) * inverse;
                let high = (batch.row(axis) - splat(late.get(axis))) * inverse;
                [low.fast_min(high), low.fast_max(high)]
            };
            let [x, y, z] = [on(0), on(1), on(2)];
            let enters = x[0].fast_max(y[0]).fast_max(z[0].fast_max(f32x4::ZERO));
            let leaves = x[1].fast_min(y[1]).fast_min(z[1].fast_min(splat(end)));
            enters.cmp_le(leaves)
        };
        self.for_each_box_where(is_near, visit);
    }
}
