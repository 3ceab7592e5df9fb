//! Shortcuts for a shape against a box: four of its boxes at a time, in `f32`.

use wide::{CmpEq, CmpGe, CmpGt, f32x4};

use super::StoredShape;
use super::batch::{Batch, LANES, Probe};
use crate::lanes::greatest;
use crate::math::{lesser, sub};
use crate::{Aabb, Axis};

/// A box that is smaller than this cannot span the whole range of `f32`, so it cannot intersect the
/// placeholders in the unused lanes.
const LARGEST_PROBE: f64 = 1e30;

/// Is this box fit for the `f32` shortcuts? `allows` is given the box's shortest side.
#[inline(always)]
fn is_usable(aabb: Aabb, allows: impl Fn(f64) -> bool) -> bool {
    let [x, y, z] = sub(aabb.max, aabb.min);
    allows(lesser(lesser(x, y), z)) & (x + y + z < LARGEST_PROBE)
}

/// The row of the faces that a move runs into. It is worked out and not branched on, because the
/// direction of a move is unpredictable.
#[inline]
fn front_row(axis: Axis, positive: bool) -> usize {
    axis as usize + 3 * usize::from(positive)
}

impl StoredShape {
    /// Does the shape share some volume with `aabb`? `None` if that is too close to call.
    #[inline(always)]
    pub(crate) fn quick_meets(&self, aabb: Aabb) -> Option<bool> {
        if !is_usable(aabb, |size| size > 0.0) {
            return None;
        }
        let probe = Probe::new(aabb);
        let mut margins = self.batch(0).meeting(&probe);
        if self.box_count() > LANES {
            for batch in self.batches_from(1) {
                margins = margins.fast_max(batch.meeting(&probe));
            }
        }
        let is_clear = margins.cmp_eq(f32x4::ZERO).none();
        is_clear.then(|| margins.cmp_gt(f32x4::ZERO).any())
    }

    /// Do the shapes share some volume? `None` if that is too close to call.
    #[inline]
    pub(crate) fn quick_meets_shape(&self, other: &StoredShape) -> Option<bool> {
        let mut touches = false;
        for theirs in other.batches_from(0) {
            for ours in self.batches_from(0) {
                let margins = ours.meeting_any(theirs);
                if margins.cmp_gt(f32x4::ZERO).any() {
                    return Some(true);
                }
                touches |= margins.cmp_eq(f32x4::ZERO).any();
            }
        }
        let is_exact = self.header.pool_layout().fits_f32 & other.header.pool_layout().fits_f32;
        (is_exact | !touches).then_some(false)
    }

    /// Visits every box that touches `aabb`, and perhaps some that nearly do.
    #[inline]
    pub(crate) fn for_each_box_near(&self, aabb: Aabb, visit: impl FnMut(Aabb)) {
        let probe = Probe::new(aabb);
        self.for_each_box_where(|batch| batch.meeting(&probe).cmp_ge(f32x4::ZERO), visit);
    }

    /// The index of a box that contains all of `aabb`. The search begins near `start`.
    #[inline(always)]
    pub(crate) fn holder(&self, aabb: Aabb, start: usize) -> Option<usize> {
        if let Some(index) = (start..self.box_count())
            .take(2)
            .find(|&index| self.box_at(index).contains_box(aabb))
        {
            return Some(index);
        }
        // A box contains `aabb` if it reaches from one corner of `aabb` to the opposite one.
        let probe = Probe::new(Aabb::new(aabb.max, aabb.min));
        let batch_count = self.header.pool_layout().batch_count();
        let mut batch = start / LANES % batch_count;
        for _ in 0..batch_count {
            let mut lanes = self
                .batch(batch)
                .meeting(&probe)
                .cmp_ge(f32x4::ZERO)
                .move_mask();
            while lanes != 0 {
                let index = batch * LANES + lanes.trailing_zeros() as usize;
                if self.box_at(index).contains_box(aabb) {
                    return Some(index);
                }
                lanes &= lanes - 1;
            }
            batch = if batch + 1 == batch_count {
                0
            } else {
                batch + 1
            };
        }
        None
    }

    /// The distance from `aabb` to the nearest box that is ahead of `shrunk` on `axis`, or infinity.
    /// `None` if it is too close to call which boxes those are.
    #[inline]
    pub(crate) fn quick_gap(
        &self,
        aabb: Aabb,
        shrunk: Aabb,
        axis: Axis,
        positive: bool,
    ) -> Option<f64> {
        if !is_usable(aabb, |size| size >= 0.0) {
            return None;
        }
        let front = front_row(axis, positive);
        let probe = Probe::new(shrunk);
        let first = self.batch(0);
        let margins = first.blocking(&probe, axis, front);
        if !self.header.pool_layout().fits_f32 {
            let is_free = self.box_count() <= LANES && margins.cmp_ge(f32x4::ZERO).none();
            return is_free.then_some(f64::INFINITY);
        }

        // Multiplying by infinity keeps or discards a face by the sign of its margin, with no branch.
        let in_the_way =
            |batch: Batch<'_>, margins: f32x4| batch.row(front).fast_min(margins * f32::INFINITY);
        let mut faces = in_the_way(first, margins);
        let mut is_close = margins.cmp_eq(f32x4::ZERO);
        if self.box_count() > LANES {
            for batch in self.batches_from(1) {
                let margins = batch.blocking(&probe, axis, front);
                faces = faces.fast_max(in_the_way(batch, margins));
                is_close |= margins.cmp_eq(f32x4::ZERO);
            }
        }
        let [x0, y0, z0] = aabb.min;
        let [x1, y1, z1] = aabb.max;
        let gap = || [x0, y0, z0, -x1, -y1, -z1][front] - f64::from(greatest(faces));
        is_close.none().then(gap)
    }

    /// Visits every box that is ahead of `shrunk` on `axis`, and perhaps some that nearly are.
    #[inline]
    pub(crate) fn for_each_box_ahead(
        &self,
        shrunk: Aabb,
        axis: Axis,
        positive: bool,
        visit: impl FnMut(Aabb),
    ) {
        let front = front_row(axis, positive);
        let probe = Probe::new(shrunk);
        self.for_each_box_where(
            |batch| batch.blocking(&probe, axis, front).cmp_ge(f32x4::ZERO),
            visit,
        );
    }
}
