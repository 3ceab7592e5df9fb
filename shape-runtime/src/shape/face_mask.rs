//! A face as 16 x 16 bits, one for each pixel that it covers completely.

use core::ops::Range;

use crate::ticks::{TICKS_PER_BLOCK, TICKS_PER_PIXEL, Tick, TickBox};
use crate::{Axis, Direction};

pub(super) const SIZE: usize = 32;

/// Flags that share a word with the mask's place in the pool, which is a multiple of four.
pub(super) const NOT_EMPTY: u32 = 1;
/// The face has an edge between pixel lines, so that its mask may be less than the face.
pub(super) const OFF_GRID: u32 = 2;
pub(super) const FLAGS: u32 = NOT_EMPTY | OFF_GRID;

/// Pixel `(u, v)` is bit `16 * v + u`. On a side of the cell, `v` is the height.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Mask([u64; 4]);

impl Mask {
    pub(super) const EMPTY: Mask = Mask([0; 4]);
    pub(super) const FULL: Mask = Mask([u64::MAX; 4]);

    pub(super) const fn rectangle(u: Range<Tick>, v: Range<Tick>) -> Mask {
        let mut words = [0; 4];
        let mut row = v.start as usize;
        while u.start < u.end && row < v.end as usize {
            words[row / 4] |= ((1 << u.end) - (1 << u.start)) << (row % 4 * 16);
            row += 1;
        }
        Mask(words)
    }

    #[inline]
    pub(super) const fn union(self, other: Mask) -> Mask {
        let (a, b) = (self.0, other.0);
        Mask([a[0] | b[0], a[1] | b[1], a[2] | b[2], a[3] | b[3]])
    }

    #[inline]
    pub(super) const fn complement(self) -> Mask {
        let [a, b, c, d] = self.0;
        Mask([!a, !b, !c, !d])
    }

    #[inline]
    pub(super) const fn is_full(self) -> bool {
        let [a, b, c, d] = self.0;
        a & b & c & d == u64::MAX
    }

    #[inline]
    pub(super) const fn contains(self, inner: Mask) -> bool {
        self.union(inner.complement()).is_full()
    }

    #[inline]
    pub(super) fn decode(bytes: &[u8; SIZE]) -> Mask {
        let words = bytes.as_chunks().0;
        Mask(core::array::from_fn(|index| {
            u64::from_le_bytes(words[index])
        }))
    }

    pub(super) fn encode(self) -> [u8; SIZE] {
        let mut bytes = [0; SIZE];
        bytes
            .as_chunks_mut()
            .0
            .copy_from_slice(&self.0.map(u64::to_le_bytes));
        bytes
    }

    /// The mask and the flags of one face of a list of disjoint boxes.
    pub(super) fn of(boxes: &[TickBox], direction: Direction) -> (Mask, u32) {
        let patches = || boxes.iter().filter_map(|&part| Patch::of(part, direction));
        let (mut mask, mut flags) = (Mask::EMPTY, 0);
        for patch in patches() {
            let (inner, outer) = (
                patch.pixels(Rounding::Inward),
                patch.pixels(Rounding::Outward),
            );
            flags |= if inner == outer {
                NOT_EMPTY
            } else {
                NOT_EMPTY | OFF_GRID
            };
            let [u, v] = inner;
            mask = mask.union(Mask::rectangle(u, v));
        }
        // Several patches may cover a pixel between them.
        if flags & OFF_GRID != 0 && patches().nth(1).is_some() {
            let mut covered = [0_u64; 256];
            for patch in patches() {
                let [us, vs] = patch.pixels(Rounding::Outward);
                for (u, v) in vs.flat_map(|v| us.clone().map(move |u| (u, v))) {
                    let area = &mut covered[(16 * v + u) as usize];
                    *area += patch.shared_area(Patch::pixel(u, v));
                    if *area == TICKS_PER_PIXEL.pow(2) as u64 {
                        mask = mask.union(Mask::rectangle(u..u + 1, v..v + 1));
                    }
                }
            }
        }
        (mask, flags)
    }
}

#[derive(Clone, Copy)]
enum Rounding {
    Inward,
    Outward,
}

/// The slice of the cell, one tick thick, that a face is the cross-section of.
pub(super) fn layer(direction: Direction) -> TickBox {
    let (mut layer, axis) = (TickBox::CELL, direction.axis() as usize);
    layer.min[axis] = if direction.is_positive() {
        TICKS_PER_BLOCK - 1
    } else {
        0
    };
    layer.max[axis] = layer.min[axis] + 1;
    layer
}

/// The rectangle that one box adds to a face, in ticks along `u` and `v`.
#[derive(Clone, Copy)]
pub(super) struct Patch {
    pub(super) min: [Tick; 2],
    pub(super) max: [Tick; 2],
}

impl Patch {
    /// The box's cross-section just inside a wall of the cell, cut to the cell, if it has one.
    pub(super) fn of(part: TickBox, direction: Direction) -> Option<Patch> {
        let layer = layer(direction);
        let part = part.meets(layer).then(|| part.cut_to(layer))?;
        let (u, v) = match direction.axis() {
            Axis::X => (2, 1),
            Axis::Y => (0, 2),
            Axis::Z => (0, 1),
        };
        Some(Patch {
            min: [part.min[u], part.min[v]],
            max: [part.max[u], part.max[v]],
        })
    }

    fn pixel(u: Tick, v: Tick) -> Patch {
        Patch {
            min: [u * TICKS_PER_PIXEL, v * TICKS_PER_PIXEL],
            max: [(u + 1) * TICKS_PER_PIXEL, (v + 1) * TICKS_PER_PIXEL],
        }
    }

    fn pixels(self, rounding: Rounding) -> [Range<Tick>; 2] {
        let (low, high) = match rounding {
            Rounding::Inward => (TICKS_PER_PIXEL - 1, 0),
            Rounding::Outward => (0, TICKS_PER_PIXEL - 1),
        };
        let along = |side: usize| {
            (self.min[side] + low) / TICKS_PER_PIXEL..(self.max[side] + high) / TICKS_PER_PIXEL
        };
        [along(0), along(1)]
    }

    fn shared_area(self, other: Patch) -> u64 {
        let along = |side: usize| {
            (self.max[side].min(other.max[side]) - self.min[side].max(other.min[side])).max(0)
        };
        (along(0) * along(1)) as u64
    }
}
