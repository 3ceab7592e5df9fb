//! A face as 16 x 16 bits, one for each pixel that it covers completely.

use core::ops::Range;

use super::read;
use crate::ticks::{TICKS_PER_BLOCK, TICKS_PER_PIXEL, Tick, TickBox};
use crate::{Axis, Direction};

pub(super) const SIZE: usize = 32;

/// Pixel `(u, v)` is bit `16 * v + u`. On a side of the cell, `v` is the height.
///
/// These are plain words because bitvec's `|` and `all` take 40 times as long on 256 bits.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct FaceMask([u64; 4]);

impl FaceMask {
    pub(crate) const EMPTY: FaceMask = FaceMask([0; 4]);
    pub(crate) const FULL: FaceMask = FaceMask([u64::MAX; 4]);

    pub(crate) const fn rectangle(u: Range<Tick>, v: Range<Tick>) -> FaceMask {
        let mut words = [0; 4];
        let mut row = v.start as usize;
        while u.start < u.end && row < v.end as usize {
            words[row / 4] |= ((1 << u.end) - (1 << u.start)) << (row % 4 * 16);
            row += 1;
        }
        FaceMask(words)
    }

    #[inline]
    pub(crate) const fn union(self, other: FaceMask) -> FaceMask {
        let a = self.0;
        let b = other.0;
        FaceMask([a[0] | b[0], a[1] | b[1], a[2] | b[2], a[3] | b[3]])
    }

    #[inline]
    pub(crate) const fn complement(self) -> FaceMask {
        let [a, b, c, d] = self.0;
        FaceMask([!a, !b, !c, !d])
    }

    #[inline]
    pub(crate) const fn is_full(self) -> bool {
        let [a, b, c, d] = self.0;
        a & b & c & d == u64::MAX
    }

    #[inline]
    pub(crate) const fn contains(self, inner: FaceMask) -> bool {
        self.union(inner.complement()).is_full()
    }

    #[inline]
    pub(super) const fn decode(bytes: &[u8; SIZE]) -> FaceMask {
        FaceMask([
            u64::from_le_bytes(*read(bytes, 0)),
            u64::from_le_bytes(*read(bytes, 8)),
            u64::from_le_bytes(*read(bytes, 16)),
            u64::from_le_bytes(*read(bytes, 24)),
        ])
    }

    pub(crate) const fn words(self) -> [u64; 4] {
        self.0
    }

    pub(super) fn encode(self) -> [u8; SIZE] {
        let mut bytes = [0; SIZE];
        bytes
            .as_chunks_mut()
            .0
            .copy_from_slice(&self.0.map(u64::to_le_bytes));
        bytes
    }

    /// One face of a list of disjoint boxes.
    pub(super) fn of(boxes: &[TickBox], direction: Direction) -> PaintedFace {
        let rectangles = || {
            boxes
                .iter()
                .filter_map(|&part| Rectangle::of(part, direction))
        };
        let mut mask = FaceMask::EMPTY;
        let mut is_on_grid = true;
        for rectangle in rectangles() {
            let inner = rectangle.pixels(Rounding::Inward);
            is_on_grid &= inner == rectangle.pixels(Rounding::Outward);
            let [u, v] = inner;
            mask = mask.union(FaceMask::rectangle(u, v));
        }
        // Several rectangles may cover a pixel together.
        if !is_on_grid && rectangles().nth(1).is_some() {
            let mut covered = [0_u64; 256];
            for rectangle in rectangles() {
                let [us, vs] = rectangle.pixels(Rounding::Outward);
                for (u, v) in vs.flat_map(|v| us.clone().map(move |u| (u, v))) {
                    let area = &mut covered[(16 * v + u) as usize];
                    *area += rectangle.shared_area(Rectangle::pixel(u, v));
                    if *area == TICKS_PER_PIXEL.pow(2) as u64 {
                        mask = mask.union(FaceMask::rectangle(u..u + 1, v..v + 1));
                    }
                }
            }
        }
        PaintedFace {
            mask,
            is_empty: rectangles().next().is_none(),
            is_on_grid,
        }
    }
}

/// A mask, and what the mask alone cannot say of its face.
pub(super) struct PaintedFace {
    pub(super) mask: FaceMask,
    pub(super) is_empty: bool,
    pub(super) is_on_grid: bool,
}

#[derive(Clone, Copy)]
enum Rounding {
    Inward,
    Outward,
}

/// The slice of the cell, one tick thick, that a face is the cross-section of.
pub(crate) fn face_layer(direction: Direction) -> TickBox {
    let mut layer = TickBox::CELL;
    let axis = direction.axis() as usize;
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
pub(crate) struct Rectangle {
    pub(crate) min: [Tick; 2],
    pub(crate) max: [Tick; 2],
}

impl Rectangle {
    /// The box's cross-section just inside a wall of the cell, cut to the cell, if it has one.
    pub(crate) fn of(part: TickBox, direction: Direction) -> Option<Rectangle> {
        let layer = face_layer(direction);
        let part = part.intersects_box(layer).then(|| part.cut_to(layer))?;
        let (u, v) = match direction.axis() {
            Axis::X => (2, 1),
            Axis::Y => (0, 2),
            Axis::Z => (0, 1),
        };
        Some(Rectangle {
            min: [part.min[u], part.min[v]],
            max: [part.max[u], part.max[v]],
        })
    }

    fn pixel(u: Tick, v: Tick) -> Rectangle {
        Rectangle {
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

    fn shared_area(self, other: Rectangle) -> u64 {
        let along = |side: usize| {
            (self.max[side].min(other.max[side]) - self.min[side].max(other.min[side])).max(0)
        };
        (along(0) * along(1)) as u64
    }
}
