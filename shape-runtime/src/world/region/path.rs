//! A shrunk box that moves along a straight line: when it intersects a box, and where to look for such boxes.

use super::batch::AT_START;
use crate::Aabb;
use crate::math::{greater, lesser, on_every_axis};
use crate::world::cells::MARGIN;

/// The least length of the segments in which a path is scanned.
const SHORTEST_SEGMENT: f64 = 2.0;

/// A box that moves by `delta` from time 0 to time 1.
#[derive(Clone, Copy)]
pub(super) struct Path {
    pub(super) shrunk: Aabb,
    pub(super) delta: [f64; 3],
}

impl Path {
    /// If the moving box intersects `part` on its way, the time at which they start to overlap on each axis. They intersect
    /// from the latest of those times. This is the slab method, with each slab widened by the moving box.
    #[inline(always)]
    pub(super) fn entries(self, part: Aabb) -> Option<[f64; 3]> {
        let mut entries = [f64::NEG_INFINITY; 3];
        let mut exit = 1.0;
        for (axis, speed) in self.delta.into_iter().enumerate() {
            let low = part.min[axis] - self.shrunk.max[axis];
            let high = part.max[axis] - self.shrunk.min[axis];
            if speed != 0.0 {
                entries[axis] = lesser(low / speed, high / speed);
                exit = lesser(greater(low / speed, high / speed), exit);
            } else if low >= 0.0 || high <= 0.0 {
                return None;
            }
        }
        (part.intersects_box(self.shrunk) | (entries.into_iter().fold(0.0, greater) < exit))
            .then_some(entries)
    }

    /// When the moving box first intersects `part`, or [`AT_START`] if it does so from the start.
    #[inline]
    pub(super) fn first_time(self, part: Aabb) -> Option<f64> {
        let time = self.entries(part)?.into_iter().fold(0.0, greater);
        Some(if part.intersects_box(self.shrunk) {
            AT_START
        } else {
            time
        })
    }

    /// The segment that begins at the time `start`: when it ends, and a region that contains the moving box throughout the
    /// segment.
    #[inline(always)]
    pub(super) fn segment_from(self, start: f64) -> (f64, Aabb) {
        if (start == 0.0) & on_every_axis(|axis| self.delta[axis].abs() <= SHORTEST_SEGMENT) {
            return (1.0, self.shrunk.expand_towards(self.delta).inflate(MARGIN));
        }
        let sizes = self.shrunk.size();
        let time_on = |axis: usize| greater(sizes[axis], SHORTEST_SEGMENT) / self.delta[axis].abs();
        let end = lesser(start + (0..3).map(time_on).fold(f64::INFINITY, lesser), 1.0);
        let [from, to] =
            [start, end].map(|t| self.shrunk.translate(self.delta.map(|part| t * part)));
        (end, from.union(to).inflate(MARGIN))
    }
}
