//! A shape against a point or a box.

use core::array::from_fn;

use super::header::decode_box;
use super::{Shape, lanes};
use crate::aabb::{lesser, on_every_axis, sub};
use crate::{Aabb, Axis, EPSILON};

impl Shape {
    /// Does `aabb` reach into the shape by more than 1e-7 blocks on all three axes?
    ///
    /// A box that is inverted, has a NaN, or is no thicker than 2e-7 overlaps nothing.
    ///
    /// ```
    /// # use blockshapes::{Aabb, Shape};
    /// assert!(!Shape::cube().overlaps(Aabb::from_feet([0.5, 1.0, 0.5], 0.6, 1.8)));
    /// assert!(Shape::cube().overlaps(Aabb::from_feet([0.5, 0.999, 0.5], 0.6, 1.8)));
    /// ```
    #[inline]
    #[must_use]
    pub fn overlaps(&self, aabb: Aabb) -> bool {
        self.overlaps_beyond(aabb, EPSILON)
    }

    #[inline]
    pub(crate) fn overlaps_beyond(&self, aabb: Aabb, tolerance: f64) -> bool {
        let core = aabb.inflate(-tolerance);
        if !core.has_volume() {
            return false;
        }
        let lanes = self.header.lanes().meeting(core);
        if self.header.lanes_are_exact() {
            lanes != 0
        } else {
            self.meets_in_lanes(lanes, core)
        }
    }

    #[inline(never)]
    fn meets_in_lanes(&self, lanes: u16, core: Aabb) -> bool {
        self.boxes_in_lanes(lanes).any(|part| part.meets(core))
    }

    /// How much of a move by `delta` along `axis` the box can make before the shape stops it.
    ///
    /// These are Minecraft's rules. A box that is up to 1e-7 into a face is put back onto it, so
    /// the result may point backwards by that much; one that is deeper inside one of the shape's
    /// [boxes](Shape::boxes) is not stopped by that one. A move of less than 1e-7 gives 0, unless
    /// the shape is empty. Nothing stops a box that is inverted or has a NaN, and a NaN move stays
    /// NaN.
    ///
    /// ```
    /// # use blockshapes::{Aabb, Axis, Shape};
    /// let falling = Aabb::from_feet([0.5, 1.25, 0.5], 0.6, 1.8);
    /// assert_eq!(Shape::cube().sweep(falling, Axis::Y, -1.0), -0.25);
    /// assert_eq!(Shape::cube().sweep(falling, Axis::X, -1.0), -1.0);
    /// ```
    #[inline]
    #[must_use]
    pub fn sweep(&self, aabb: Aabb, axis: Axis, delta: f64) -> f64 {
        if delta.abs() < EPSILON {
            return if self.is_empty() { delta } else { 0.0 };
        }
        if !aabb.is_ordered() {
            return delta;
        }
        let gap = self.gap(aabb, axis, delta > 0.0, EPSILON);
        // Adding zero turns -0 into 0.
        lesser(gap, delta.abs()) * 1.0_f64.copysign(delta) + 0.0
    }

    /// The distance from an ordered box to the nearest face that stops it on `axis`, or infinity.
    #[inline]
    pub(crate) fn gap(&self, aabb: Aabb, axis: Axis, positive: bool, tolerance: f64) -> f64 {
        if !self.header.lanes_are_exact() {
            return self.gap_in_lanes(aabb, axis, positive, tolerance);
        }
        let lanes = self.header.lanes();
        let face = lanes.nearest_ahead(aabb.inflate(-tolerance), axis, positive);
        // Indexed and not branched on, as the direction is unpredictable.
        face - [-aabb.min[axis as usize], aabb.max[axis as usize]][usize::from(positive)]
    }

    #[inline(never)]
    fn gap_in_lanes(&self, aabb: Aabb, axis: Axis, positive: bool, tolerance: f64) -> f64 {
        let mut corridor = aabb.inflate(tolerance + EPSILON);
        match positive {
            true => corridor.max[axis as usize] = f64::INFINITY,
            false => corridor.min[axis as usize] = f64::NEG_INFINITY,
        }
        self.boxes_in_lanes(self.header.lanes().meeting(corridor))
            .map(|part| gap_to_box(part, aabb, axis, positive, tolerance))
            .fold(f64::INFINITY, lesser)
    }

    #[inline]
    fn boxes_in_lanes(&self, mut lanes: u16) -> impl Iterator<Item = Aabb> {
        let boxes = self.stored_boxes();
        let run = lanes::run_length(boxes.len());
        let runs = core::iter::from_fn(move || {
            (lanes != 0).then(|| {
                let first = lanes.trailing_zeros() as usize * run;
                lanes &= lanes - 1;
                &boxes[first..boxes.len().min(first + run)]
            })
        });
        runs.flatten().map(decode_box)
    }

    /// Is the point in the solid? The west, bottom and north surfaces count, and the other three do
    /// not, so a point between two touching shapes is in exactly one. A NaN is in none.
    ///
    /// ```
    /// # use blockshapes::Shape;
    /// assert!(Shape::cube().contains_point([0.5, 0.0, 0.5]));
    /// assert!(!Shape::cube().contains_point([0.5, 1.0, 0.5]));
    /// ```
    #[must_use]
    pub fn contains_point(&self, point: impl Into<[f64; 3]>) -> bool {
        let point = point.into();
        self.boxes().any(|part| {
            on_every_axis(|axis| (part.min[axis] <= point[axis]) & (point[axis] < part.max[axis]))
        })
    }

    /// The point of the shape, surface included, that is nearest to `point`: that point itself if
    /// it is inside. `None` if the shape is empty or the point is not finite. Among points equally
    /// near, the one with the least x, then y, then z.
    #[must_use]
    pub fn closest_point(&self, point: impl Into<[f64; 3]>) -> Option<[f64; 3]> {
        let point = point.into();
        if !on_every_axis(|axis| point[axis].is_finite()) {
            return None;
        }
        let candidates = self.boxes().map(|part| {
            let near: [f64; 3] = from_fn(|axis| point[axis].clamp(part.min[axis], part.max[axis]));
            let [x, y, z] = sub(near, point);
            (x * x + y * y + z * z, near)
        });
        let nearest = candidates.reduce(|best, next| if next < best { next } else { best });
        nearest.map(|(_, near)| near)
    }
}

/// [`Shape::gap`] for one box: the plain rule, which the lanes must match.
#[inline]
pub(crate) fn gap_to_box(
    obstacle: Aabb,
    aabb: Aabb,
    axis: Axis,
    positive: bool,
    tolerance: f64,
) -> f64 {
    let core = aabb.inflate(-tolerance);
    let level = |side: usize| {
        (obstacle.max[side] > core.min[side]) & (obstacle.min[side] <= core.max[side])
    };
    let ([u, v], axis) = (axis.others(), axis as usize);
    let (ahead, gap) = match positive {
        true => (
            obstacle.min[axis] > core.max[axis],
            obstacle.min[axis] - aabb.max[axis],
        ),
        false => (
            obstacle.max[axis] <= core.min[axis],
            aabb.min[axis] - obstacle.max[axis],
        ),
    };
    if ahead & level(u) & level(v) {
        gap
    } else {
        f64::INFINITY
    }
}
