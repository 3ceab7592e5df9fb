//! A shape against a point or a box.

use core::array::from_fn;

use wide::{CmpEq, CmpGe, CmpGt, f32x4};

use super::Shape;
use super::quads::{LANES, Probe, Quad, greatest};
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

    #[inline(always)]
    pub(crate) fn overlaps_beyond(&self, aabb: Aabb, tolerance: f64) -> bool {
        self.meets(aabb.inflate(-tolerance))
    }

    /// Does the shape share some volume with `aabb`?
    #[inline(always)]
    pub(super) fn meets(&self, aabb: Aabb) -> bool {
        if aabb.has_modest_volume() {
            let probe = Probe::new(aabb);
            // Nearly every shape has one quad, so the first is tested without a loop.
            let mut margins = self.quad(0).meeting(&probe);
            if self.header.box_count() > LANES {
                for quad in self.later_quads() {
                    margins = margins.fast_max(Quad(quad).meeting(&probe));
                }
            }
            if margins.cmp_eq(f32x4::ZERO).none() {
                return margins.cmp_gt(f32x4::ZERO).any();
            }
        }
        let ([x0, y0, z0], [x1, y1, z1]) = (aabb.min, aabb.max);
        self.meets_plainly(x0, y0, z0, x1, y1, z1)
    }

    /// Takes numbers, which go in registers: a box would have to be in memory on the fast path too.
    #[cold]
    #[inline(never)]
    fn meets_plainly(&self, x0: f64, y0: f64, z0: f64, x1: f64, y1: f64, z1: f64) -> bool {
        self.boxes()
            .any(|part| part.intersects(Aabb::new([x0, y0, z0], [x1, y1, z1])))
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
        let gap = match aabb.is_modest_and_ordered() {
            true => self.gap(aabb, axis, delta.is_sign_positive(), EPSILON),
            false => self.gap_plainly(afresh(aabb), axis, delta > 0.0),
        };
        // Adding zero turns -0 into 0.
        lesser(gap, delta.abs()) * 1.0_f64.copysign(delta) + 0.0
    }

    /// The distance from a modest, ordered box to the nearest face that stops it on `axis`, or infinity.
    #[inline(always)]
    pub(crate) fn gap(&self, aabb: Aabb, axis: Axis, positive: bool, tolerance: f64) -> f64 {
        // Indexed and not branched on, as the direction is unpredictable.
        let front = axis as usize + 3 * usize::from(positive);
        let probe = Probe::new(aabb.inflate(-tolerance));
        let ([x0, y0, z0], [x1, y1, z1]) = (aabb.min, aabb.max);
        let quad = self.quad(0);
        let margins = quad.blocking(&probe, axis, front);

        if self.header.quads_are_exact() {
            // A product with infinity keeps or discards a face by its sign.
            let mut faces = quad.row(front).fast_min(margins * f32::INFINITY);
            let mut is_close = margins.cmp_eq(f32x4::ZERO);
            if self.header.box_count() > LANES {
                for quad in self.later_quads().iter().map(Quad) {
                    let margins = quad.blocking(&probe, axis, front);
                    faces = faces.fast_max(quad.row(front).fast_min(margins * f32::INFINITY));
                    is_close |= margins.cmp_eq(f32x4::ZERO);
                }
            }
            if is_close.none() {
                return [x0, y0, z0, -x1, -y1, -z1][front] - f64::from(greatest(faces));
            }
        } else if self.header.box_count() <= LANES && margins.cmp_ge(f32x4::ZERO).none() {
            return f64::INFINITY;
        }
        self.gap_to_candidates(&afresh(aabb), axis, positive, tolerance)
    }

    /// The plain rule, on the boxes that the quads cannot rule out.
    #[inline(never)]
    fn gap_to_candidates(&self, aabb: &Aabb, axis: Axis, positive: bool, tolerance: f64) -> f64 {
        let (probe, front) = (
            Probe::new(aabb.inflate(-tolerance)),
            axis as usize + 3 * usize::from(positive),
        );
        let candidates =
            self.parts_where(|quad| quad.blocking(&probe, axis, front).cmp_ge(f32x4::ZERO));
        candidates
            .map(|part| gap_to_box(part, *aabb, axis, positive, tolerance))
            .fold(f64::INFINITY, lesser)
    }

    #[cold]
    fn gap_plainly(&self, aabb: Aabb, axis: Axis, positive: bool) -> f64 {
        let gaps = self
            .boxes()
            .map(|part| gap_to_box(part, aabb, axis, positive, EPSILON));
        gaps.filter(|_| aabb.is_ordered())
            .fold(f64::INFINITY, lesser)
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

/// A copy for a slow path. Passing the original would keep it in memory on the fast path too.
#[inline(always)]
pub(crate) fn afresh(Aabb { min, max }: Aabb) -> Aabb {
    Aabb::new([min[0], min[1], min[2]], [max[0], max[1], max[2]])
}

/// [`Shape::gap`] for one box: the plain rule, which the quads must match.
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
