//! A box in fixed point, from which several ranges of cells can be had for an addition and a shift each.

use core::array::from_fn;

use blockshapes::__private::shared::CellRange;

use crate::Body;

const FRACTION_BITS: u32 = 20;
/// Adding this constant to a number within 2^31 leaves that number in the low bits of the sum, with 20 bits of fraction.
const ROUNDER: f64 = (3_u64 << 31) as f64;
/// More than the error of a side of a span, which is the sum of at most three roundings of half a unit each.
pub(super) const ROUNDING: i64 = 2;

/// A number within 2^31, in units of 2^-20 blocks, rounded to the nearest.
#[inline]
pub(super) const fn fixed(value: f64) -> i64 {
    (value + ROUNDER)
        .to_bits()
        .cast_signed()
        .wrapping_sub(ROUNDER.to_bits().cast_signed())
}

/// The cell that a coordinate is in.
#[inline]
pub(super) const fn cell_of(fixed: i64) -> i32 {
    (fixed >> FRACTION_BITS) as i32
}

/// A box, each of whose sides is within [`ROUNDING`] of where it really is.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub(super) min: [i64; 3],
    pub(super) max: [i64; 3],
}

impl Span {
    /// The box of a body at a position. Both must have been checked.
    #[inline]
    pub(super) fn of(body: &Body, [x, y, z]: [f64; 3]) -> Span {
        let [x, y, z] = [fixed(x), fixed(y), fixed(z)];
        let (half, height) = (
            fixed(f64::from(body.width) / 2.0),
            fixed(body.height.into()),
        );
        Span {
            min: [x - half, y, z - half],
            max: [x + half, y + height, z + half],
        }
    }

    #[inline]
    pub(super) fn expand_towards(self, [x, y, z]: [f64; 3]) -> Span {
        let delta = [fixed(x), fixed(y), fixed(z)];
        Span {
            min: from_fn(|axis| self.min[axis] + delta[axis].min(0)),
            max: from_fn(|axis| self.max[axis] + delta[axis].max(0)),
        }
    }

    /// The cells that hold the box, once it is grown by `margin` on every side.
    #[inline]
    pub(super) fn cells(self, margin: i64) -> CellRange {
        CellRange {
            first: from_fn(|axis| cell_of(self.min[axis] - margin)),
            end: from_fn(|axis| cell_of(self.max[axis] + margin) + 1),
        }
    }
}
