//! Sixteen boxes tested at once, as bytes on a grid of 1/32 block.
//!
//! There are six rows of 16 lanes: `max.x`, `max.y`, `max.z`, `-min.x`, `-min.y`, `-min.z`. With
//! the minima negated, every test reads `lane > threshold`, and a lane on the grid passes it for a
//! real threshold exactly when it passes for that threshold's floor. So the lanes are exact for a
//! shape of at most 16 boxes on the grid. For any other shape, each lane holds the bounds of a run
//! of boxes, rounded outward, and only tells which runs to look at.

use wide::{CmpGt, f64x2, i8x16};

use crate::ticks::{TICKS_PER_BLOCK, Tick, TickBox};
use crate::{Aabb, Axis};

const COUNT: usize = 16;
pub(super) const SIZE: usize = 6 * COUNT;

const STEPS_PER_BLOCK: f64 = 32.0;
const TICKS_PER_STEP: Tick = TICKS_PER_BLOCK / 32;

/// Thresholds lie in -127..=126, so an unused lane passes none and a saturated one passes all.
const UNUSED: u8 = i8::MIN as u8;
const EXACT_STEPS: core::ops::RangeInclusive<Tick> = -126..=126;

pub(super) const EMPTY: [u8; SIZE] = [UNUSED; SIZE];
pub(super) const CUBE: [u8; SIZE] = {
    let mut lanes = EMPTY;
    let mut row = 0;
    while row < 6 {
        lanes[row * COUNT] = if row < 3 { 32 } else { 0 };
        row += 1;
    }
    lanes
};

/// How many boxes share a lane.
#[inline]
pub(super) fn run_length(box_count: usize) -> usize {
    box_count.div_ceil(COUNT).max(1)
}

/// The lanes for a box list, and whether they are exact.
pub(super) fn encode(boxes: &[TickBox]) -> ([u8; SIZE], bool) {
    let mut lanes = EMPTY;
    let mut exact = boxes.len() <= COUNT;
    let run = run_length(boxes.len());
    for (index, part) in boxes.iter().enumerate() {
        for row in 0..6 {
            let ticks = if row < 3 {
                part.max[row]
            } else {
                -part.min[row - 3]
            };
            let steps = (ticks + TICKS_PER_STEP - 1).div_euclid(TICKS_PER_STEP);
            exact &= ticks % TICKS_PER_STEP == 0 && EXACT_STEPS.contains(&steps);
            let lane = &mut lanes[row * COUNT + index / run];
            *lane = (steps.clamp(-126, 127) as i8).max(*lane as i8) as u8;
        }
    }
    (lanes, exact)
}

#[derive(Clone, Copy)]
pub(super) struct Lanes<'a>(pub(super) &'a [u8; SIZE]);

impl Lanes<'_> {
    /// A bit for each lane whose box meets the inside of `probe`, which must have no NaN.
    #[inline]
    pub(super) fn meeting(self, probe: Aabb) -> u16 {
        let on = |axis: usize| {
            let [low, high] = floor_steps([probe.min[axis], -probe.max[axis]]);
            self.above(axis, low) & self.above(axis + 3, high)
        };
        (on(0) & on(1) & on(2)).move_mask() as u16
    }

    /// For exact lanes, the nearest face ahead of `probe` as it moves along `axis`: its coordinate,
    /// negated if the move is toward the negative end. Infinite if there is none.
    #[inline]
    pub(super) fn nearest_ahead(self, probe: Aabb, axis: Axis, positive: bool) -> f64 {
        let mut level = [i8x16::splat(0); 6];
        for axis in 0..3 {
            let [low, high] = floor_steps([probe.min[axis], probe.max[axis]]);
            level[axis] = self.above(axis, low);
            // min <= high, which is -min > -high - 1
            level[axis + 3] = self.above(axis + 3, !high);
        }
        let [u, v] = axis.others();
        let front = axis as usize + 3 * usize::from(positive);
        let in_line = level[u] & level[u + 3] & level[v] & level[v + 3];
        let blocking = in_line & (level[front] ^ i8x16::splat(-1));

        // Biased to be unsigned, so that a masked lane is the least.
        let faces = (self.row(front) ^ i8x16::splat(i8::MIN)) & blocking;
        let nearest = faces
            .to_array()
            .iter()
            .fold(0, |best, &lane| best.max(lane as u8));
        FACE_POSITIONS[usize::from(nearest)].into()
    }

    #[inline(always)]
    fn above(self, row: usize, threshold: i8) -> i8x16 {
        self.row(row).cmp_gt(i8x16::splat(threshold))
    }

    #[inline(always)]
    fn row(self, row: usize) -> i8x16 {
        let bytes: &[u8; COUNT] = &self.0.as_chunks().0[row];
        i8x16::new(core::array::from_fn(|lane| bytes[lane] as i8))
    }
}

/// Undoes the bias and the negation of a lane. A lookup, so that "none" needs no branch.
static FACE_POSITIONS: [f32; 256] = {
    let mut positions = [f32::INFINITY; 256];
    let mut biased = 1;
    while biased < 256 {
        positions[biased] = (128 - biased as i32) as f32 / STEPS_PER_BLOCK as f32;
        biased += 1;
    }
    positions
};

/// The floor of two coordinates in grid steps, clamped to -127..=126.
#[inline(always)]
fn floor_steps(blocks: [f64; 2]) -> [i8; 2] {
    // A sum with this has one grid step as its last bit.
    let rounder = f64x2::splat((3_u64 << 46) as f64);
    let clamped = f64x2::new(blocks)
        .fast_max(f64x2::splat(-127.0 / STEPS_PER_BLOCK))
        .fast_min(f64x2::splat(126.0 / STEPS_PER_BLOCK));
    let nearest = clamped + rounder;
    let excess = (nearest - rounder).cmp_gt(clamped) & f64x2::splat(1.0 / STEPS_PER_BLOCK);
    let [a, b] = (nearest - excess).to_array();
    [a.to_bits() as i8, b.to_bits() as i8]
}
