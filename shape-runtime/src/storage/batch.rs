//! A shape's boxes as `f32`s, in batches of four that are tested at once with no branch.
//!
//! A batch is a structure of arrays, six rows of four lanes: `max.x`, `max.y`, `max.z`, `-min.x`,
//! `-min.y`, `-min.z`. The minima are negated so that every test is the sign of `row - threshold`.
//! Rounding to `f32` never reverses the order of two numbers, so that sign is the exact one unless
//! it is zero.

use core::array::from_fn;

use wide::f32x4;

use super::bytes::write;
use crate::lanes::splat;
use crate::{Aabb, Axis};

pub(super) const LANES: usize = 4;
pub(super) const SIZE: usize = 6 * 4 * LANES;

/// Fills the lanes that have no box. It is below any threshold that a shortcut accepts.
const UNUSED: f32 = -f32::MAX;

/// Encodes the first four boxes, or as many as there are.
pub(super) const fn encode(boxes: &[Aabb]) -> [u8; SIZE] {
    let mut bytes = [0; SIZE];
    let mut slot = 0;
    while slot < 6 * LANES {
        let value = match (slot / LANES, slot % LANES) {
            (_, lane) if lane >= boxes.len() => UNUSED,
            (row @ 0..3, lane) => boxes[lane].max[row] as f32,
            (row, lane) => -boxes[lane].min[row - 3] as f32,
        };
        write(&mut bytes, 4 * slot, &value.to_le_bytes());
        slot += 1;
    }
    bytes
}

#[derive(Clone, Copy)]
pub(super) struct Batch<'a>(pub(super) &'a [u8; SIZE]);

impl Batch<'_> {
    #[inline]
    pub(super) fn get(self, row: usize, lane: usize) -> f32 {
        f32::from_le_bytes(self.0.as_chunks().0[row * LANES + lane % LANES])
    }

    #[inline]
    pub(super) fn row(self, row: usize) -> f32x4 {
        let lanes: &[[u8; 4]; LANES] = &self.0.as_chunks().0.as_chunks().0[row];
        f32x4::new(from_fn(|lane| f32::from_le_bytes(lanes[lane])))
    }

    /// One box, rounded.
    #[inline]
    pub(super) fn aabb(self, lane: usize) -> Aabb {
        Aabb::new(
            from_fn(|axis| -f64::from(self.get(axis + 3, lane))),
            from_fn(|axis| self.get(axis, lane).into()),
        )
    }

    /// For each box, a number that is positive if the box intersects the probe's interior, and negative if not.
    #[inline(always)]
    pub(super) fn meeting(self, probe: &Probe) -> f32x4 {
        self.across(probe, 0)
            .fast_min(self.across(probe, 1))
            .fast_min(self.across(probe, 2))
    }

    /// Some lane is positive if one of these boxes intersects one of `other`'s, and all are negative if none
    /// does.
    #[inline]
    pub(super) fn meeting_any(self, other: Batch<'_>) -> f32x4 {
        let meeting = |lane| self.meeting(&Probe(from_fn(|row| -other.get((row + 3) % 6, lane))));
        meeting(0)
            .fast_max(meeting(1))
            .fast_max(meeting(2).fast_max(meeting(3)))
    }

    /// For each box: positive if it is in the way of the probe, and negative if not. `front` is the
    /// row of the faces that the move would run into.
    #[inline]
    pub(super) fn blocking(self, probe: &Probe, axis: Axis, front: usize) -> f32x4 {
        let [u, v] = axis.others();
        let ahead = splat(probe.0[front]) - self.row(front);
        self.across(probe, u)
            .fast_min(self.across(probe, v))
            .fast_min(ahead)
    }

    #[inline]
    fn across(self, probe: &Probe, axis: usize) -> f32x4 {
        (self.row(axis) - splat(probe.0[axis]))
            .fast_min(self.row(axis + 3) - splat(probe.0[axis + 3]))
    }
}

/// A box as a threshold for each row.
pub(super) struct Probe([f32; 6]);

impl Probe {
    #[inline]
    pub(super) fn new(Aabb { min, max }: Aabb) -> Probe {
        Probe([
            min[0] as f32,
            min[1] as f32,
            min[2] as f32,
            -max[0] as f32,
            -max[1] as f32,
            -max[2] as f32,
        ])
    }
}
