//! The slab method in `f32`, four boxes at a time. It decides the rays that are clear hits or misses.

use bytemuck::cast;
use wide::{CmpGe, CmpLe, CmpLt, f32x4, i32x4};

use super::StoredShape;
use super::batch::{Batch, LANES};
use crate::form::MAX_BOXES;
use crate::lanes::{greatest, least, splat};
use crate::ray::Crossing;
use crate::{Axis, EPSILON};

/// Twice the relative error of the five roundings to `f32` in the rough pass, and some more.
const RELATIVE_SLACK: f32 = 1e-6;
/// The rough pass would overflow, or rule out nothing, on rays that go much further out.
const FURTHEST: f32 = 1e4;
/// A box's index replaces the low bits of the time at which it is entered.
const INDEX_BITS: u32 = MAX_BOXES as u32 - 1;
const NEVER: f32 = f32::MAX;

/// How a ray passes a shape.
pub(crate) enum Passage {
    /// It does not come near.
    Miss,
    /// It enters by this face, well away from any other.
    Entry(Crossing),
    TooClose,
}

impl StoredShape {
    #[inline]
    pub(crate) fn passage(&self, from: [f64; 3], delta: [f64; 3]) -> Passage {
        let rough = RoughRay::new(from, delta);
        if !rough.is_usable {
            return Passage::TooClose;
        }
        if self.box_count() == 1 {
            return self.passage_of_bounds(from, delta, &rough);
        }
        let [entry, exit] = rough.times(self.batch(0));
        let mut first = tagged([entry, exit], 0);
        let mut second = splat(NEVER);
        let mut may_hit = entry.cmp_le(exit);
        if self.box_count() > LANES {
            for (index, batch) in (1..).zip(self.batches_from(1)) {
                let entries = tagged(rough.times(batch), index);
                second = second.fast_min(first.fast_max(entries));
                first = first.fast_min(entries);
            }
            may_hit = first.cmp_lt(splat(NEVER));
        }
        if may_hit.none() {
            return Passage::Miss;
        }
        self.clear_crossing(from, delta, &rough, two_least(first, second))
            .map_or(Passage::TooClose, Passage::Entry)
    }

    /// One box needs no search, so the lanes are its axes.
    #[inline]
    fn passage_of_bounds(&self, from: [f64; 3], delta: [f64; 3], rough: &RoughRay) -> Passage {
        let bounds = self.bounds();
        let low = narrow(bounds.min) ^ rough.mirror;
        let high = narrow(bounds.max) ^ rough.mirror;
        let [near, far] = [low.fast_min(high), low.fast_max(high)];
        let entries = (near - rough.early_start) * rough.inverse_length;
        let exits = (far - rough.late_start) * rough.inverse_length;
        let entry = greatest(entries.fast_max(splat(f32::MIN_POSITIVE)));
        if entry > least(exits.fast_min(splat(1.0))) {
            return Passage::Miss;
        }
        let plane_on = |axis: usize| [bounds.min, bounds.max][rough.descending >> axis & 1][axis];
        rough
            .clear_crossing(from, delta, [near, far], (entry, NEVER), plane_on)
            .map_or(Passage::TooClose, Passage::Entry)
    }

    /// The hit on the box that is entered `first`, if it is clear.
    #[inline]
    fn clear_crossing(
        &self,
        from: [f64; 3],
        delta: [f64; 3],
        rough: &RoughRay,
        (first, second): (f32, f32),
    ) -> Option<Crossing> {
        let untagged = |entry: f32| f32::from_bits(entry.to_bits() & !INDEX_BITS);
        let index = (first.to_bits() & INDEX_BITS) as usize;
        let batch = self.batch(index / LANES);
        let lane = index % LANES;
        let [x, y, z] = [rough.rows(0), rough.rows(1), rough.rows(2)];
        let get = |row: usize| batch.get(row, lane);
        let near = -f32x4::new([get(x[0]), get(y[0]), get(z[0]), get(z[0])]);
        let far = f32x4::new([get(x[1]), get(y[1]), get(z[1]), get(z[1])]);
        let plane_on = |axis: usize| match self.header.pool_layout().fits_f32 {
            true => f64::from((near ^ rough.mirror).to_array()[axis]),
            false => {
                [self.box_at(index).min, self.box_at(index).max][rough.descending >> axis & 1][axis]
            }
        };
        let entries = (untagged(first), untagged(second));
        rough.clear_crossing(from, delta, [near, far], entries, plane_on)
    }
}

#[inline]
fn narrow([x, y, z]: [f64; 3]) -> f32x4 {
    f32x4::new([x as f32, y as f32, z as f32, z as f32])
}

/// The ray, mirrored so that it ascends on every axis. The fourth lanes repeat the third.
#[derive(Clone, Copy)]
struct RoughRay {
    is_usable: bool,
    /// A bit for each axis that is mirrored.
    descending: usize,
    /// The sign bit in each lane that is mirrored.
    mirror: f32x4,
    /// The start, moved forward by the slack and backward by it.
    early_start: f32x4,
    late_start: f32x4,
    inverse_length: f32x4,
}

impl RoughRay {
    #[inline]
    fn new(from: [f64; 3], delta: [f64; 3]) -> RoughRay {
        let from = narrow(from);
        let delta = narrow(delta);
        let mirror = delta & splat(-0.0);
        let start = from ^ mirror;
        let length = delta.abs();
        let extent = from.abs() + length;
        let slack = extent * RELATIVE_SLACK + 4.0 * EPSILON as f32;
        RoughRay {
            is_usable: extent.cmp_le(splat(FURTHEST)).all(),
            descending: delta.move_mask() as usize,
            mirror,
            early_start: start + slack,
            late_start: start - slack,
            inverse_length: splat(1.0) / length.fast_max(splat(1e-20)),
        }
    }

    /// The hit on a mirrored box, if it is on one face and nowhere near another. The ray enters this
    /// box no earlier than `first`, and any other no earlier than `second`.
    #[inline]
    fn clear_crossing(
        &self,
        from: [f64; 3],
        delta: [f64; 3],
        [near, far]: [f32x4; 2],
        (first, second): (f32, f32),
        plane_on: impl FnOnce(usize) -> f64,
    ) -> Option<Crossing> {
        // These use the slack in the other direction. On each axis, the ray has certainly entered the slab by
        // the first, and does not leave it before the second.
        let entered = (near - self.late_start) * self.inverse_length;
        let left = (far - self.early_start) * self.inverse_length;
        let last_entered = entered.cmp_ge(splat(first)).move_mask() & 7;
        if last_entered == 0 || last_entered & (last_entered - 1) != 0 {
            return None;
        }
        let axis = Axis::ALL[last_entered as usize / 2];
        let along = delta[axis as usize];
        let plane = plane_on(axis as usize);
        let t = (plane - from[axis as usize]) / along;
        let is_clear = splat(t as f32)
            .cmp_lt(left.fast_min(splat(second)).fast_min(splat(1.0)))
            .all();
        // If the ray starts inside a box, that box has the least possible entry. A real entry must be clearly
        // later than that.
        let is_ahead = t > f32::MIN_POSITIVE.into();
        // A ray this long on one axis is long enough to hit.
        (is_clear && is_ahead && along.abs() > 1e-3).then_some(Crossing { t, axis, plane })
    }

    /// The negated row of the faces that the ray comes to first on an axis, and the row of the opposite faces.
    #[inline]
    fn rows(&self, axis: usize) -> [usize; 2] {
        let flip = 3 * (self.descending >> axis & 1);
        [axis + 3 - flip, axis + flip]
    }

    /// For each box, a lower bound on the `t` at which the ray enters it, and an upper bound on that at which
    /// it leaves.
    #[inline]
    fn times(&self, batch: Batch<'_>) -> [f32x4; 2] {
        let on = |axis: usize| {
            let [near, far] = self.rows(axis);
            let own = |lanes: f32x4| splat(lanes.to_array()[axis]);
            let inverse = own(self.inverse_length);
            (
                (batch.row(near) + own(self.early_start)) * inverse,
                (batch.row(far) - own(self.late_start)) * inverse,
            )
        };
        let x = on(0);
        let y = on(1);
        let z = on(2);
        let minus_entry =
            x.0.fast_min(y.0)
                .fast_min(z.0.fast_min(splat(-f32::MIN_POSITIVE)));
        [
            minus_entry.abs(),
            x.1.fast_min(y.1).fast_min(z.1.fast_min(splat(1.0))),
        ]
    }
}

/// The entries of the boxes that may be hit, each tagged with its index, and [`NEVER`] for the rest.
#[inline]
fn tagged([entry, exit]: [f32x4; 2], batch: usize) -> f32x4 {
    let first = (batch * LANES) as i32;
    let indices = i32x4::new([first, first + 1, first + 2, first + 3]);
    let tagged = cast::<f32x4, i32x4>(entry) & i32x4::splat(!INDEX_BITS as i32) | indices;
    entry.cmp_le(exit).blend(cast(tagged), splat(NEVER))
}

/// The least and the next least of eight numbers, where no lane of `first` exceeds that of `second`.
#[inline]
fn two_least(first: f32x4, second: f32x4) -> (f32, f32) {
    let merge = |(first, second): (f32x4, f32x4), [i, j, k, l]: [usize; 4]| {
        let shuffled = |lanes: [f32; 4]| f32x4::new([lanes[i], lanes[j], lanes[k], lanes[l]]);
        let other_first = shuffled(first.to_array());
        let other_second = shuffled(second.to_array());
        (
            first.fast_min(other_first),
            first
                .fast_max(other_first)
                .fast_min(second.fast_min(other_second)),
        )
    };
    let (first, second) = merge(merge((first, second), [2, 3, 0, 1]), [1, 0, 3, 2]);
    (first.to_array()[0], second.to_array()[0])
}
