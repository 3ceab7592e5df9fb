//! Exact coordinates: integer ticks, and boxes made of them.

use core::array::from_fn;

use crate::{Aabb, Axis, EPSILON, ShapeError};

/// A coordinate in ticks. Those of a shape fit an `i32`; those of a shape moved by an offset may not.
pub type Tick = i64;

/// Exact for five decimals of a pixel, for 1/512 of a block, and for thirds and ninths.
pub const TICKS_PER_BLOCK: Tick = 14_400_000;
pub(crate) const TICKS_PER_PIXEL: Tick = TICKS_PER_BLOCK / 16;

const LOWEST: Tick = -64 * TICKS_PER_BLOCK;
const HIGHEST: Tick = 65 * TICKS_PER_BLOCK;

/// Adding this constant to a small number leaves the nearest integer, ties to even, in the low bits.
pub(crate) const ROUNDER: f64 = (3_u64 << 51) as f64;

#[inline]
fn round(value: f64) -> i64 {
    (value + ROUNDER).to_bits() as i64 - ROUNDER.to_bits() as i64
}

/// Rounds blocks to ticks, snapping float noise to hundredths of a pixel. `None` for a NaN, and
/// beyond 130 blocks, which is further than any two shapes can be from each other.
pub fn to_ticks(blocks: f64) -> Option<Tick> {
    const SNAPS_PER_BLOCK: Tick = 1600;
    (blocks.abs() <= 130.0).then(|| {
        let snaps = round(blocks * SNAPS_PER_BLOCK as f64);
        if (blocks - snaps as f64 / SNAPS_PER_BLOCK as f64).abs() <= EPSILON {
            snaps * (TICKS_PER_BLOCK / SNAPS_PER_BLOCK)
        } else {
            round(blocks * TICKS_PER_BLOCK as f64)
        }
    })
}

/// A number that [`to_ticks`] takes to this stored plane. That is the plane itself, unless it is one tick from a hundredth
/// of a pixel. Snapping reaches 1.44 ticks and rounding 1.5, so such a plane is moved out to between the two.
#[cfg(feature = "serde")]
pub(crate) fn clear_of_snapping(plane: f64) -> f64 {
    let exact = round(plane * TICKS_PER_BLOCK as f64);
    let away = exact - to_ticks(plane).unwrap_or(exact);
    plane + 0.47 * to_blocks(away)
}

/// Divides, because the reciprocal of the tick count is inexact.
#[inline]
pub fn to_blocks(ticks: Tick) -> f64 {
    ticks as f64 / TICKS_PER_BLOCK as f64
}

/// A stored plane moved by `offset` blocks. The sum is taken in ticks, where it is exact for any cell
/// within 2^29 of the origin, so the result is rounded only once.
#[inline]
pub(crate) fn moved_in_ticks(plane: f64, offset: f64) -> f64 {
    let scale = TICKS_PER_BLOCK as f64;
    (offset * scale + round(plane * scale) as f64) / scale
}

/// A box in ticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct TickBox {
    /// The low corner.
    pub min: [Tick; 3],
    /// The high corner.
    pub max: [Tick; 3],
}

impl TickBox {
    /// One whole cell.
    pub const CELL: TickBox = TickBox {
        min: [0; 3],
        max: [TICKS_PER_BLOCK; 3],
    };

    /// Checks and rounds the box at position `index` of some input.
    pub fn from_input(aabb: Aabb, index: usize) -> Result<TickBox, ShapeError> {
        let mut rounded = TickBox::CELL;
        for axis in 0..3 {
            if !(aabb.min[axis].is_finite() && aabb.max[axis].is_finite()) {
                return Err(ShapeError::NotFinite);
            }
            rounded.min[axis] = to_ticks(aabb.min[axis]).ok_or(ShapeError::OutOfRange)?;
            rounded.max[axis] = to_ticks(aabb.max[axis]).ok_or(ShapeError::OutOfRange)?;
        }
        for axis in Axis::ALL {
            match rounded.max[axis as usize] - rounded.min[axis as usize] {
                ..0 => return Err(ShapeError::Inverted { index, axis }),
                0 => return Err(ShapeError::Flat { index, axis }),
                _ => {}
            }
        }
        rounded.within_range()
    }

    /// Undoes [`TickBox::to_aabb`], exactly.
    #[inline]
    pub(crate) fn from_stored(aabb: Aabb) -> TickBox {
        let ticks = |blocks: f64| round(blocks * TICKS_PER_BLOCK as f64);
        TickBox {
            min: from_fn(|axis| ticks(aabb.min[axis])),
            max: from_fn(|axis| ticks(aabb.max[axis])),
        }
    }

    /// The box in blocks.
    #[inline]
    pub fn to_aabb(self) -> Aabb {
        Aabb::new(
            from_fn(|axis| to_blocks(self.min[axis])),
            from_fn(|axis| to_blocks(self.max[axis])),
        )
    }

    pub(crate) fn within_range(self) -> Result<TickBox, ShapeError> {
        let range = TickBox {
            min: [LOWEST; 3],
            max: [HIGHEST; 3],
        };
        if range.contains_box(self) {
            Ok(self)
        } else {
            Err(ShapeError::OutOfRange)
        }
    }

    /// Is `inner` wholly inside this box?
    #[inline]
    pub fn contains_box(self, inner: TickBox) -> bool {
        crate::math::on_every_axis(|axis| {
            (self.min[axis] <= inner.min[axis]) & (inner.max[axis] <= self.max[axis])
        })
    }

    /// The box moved by `offset`, in range or not.
    #[inline]
    pub fn translate(self, offset: [Tick; 3]) -> TickBox {
        TickBox {
            min: from_fn(|axis| self.min[axis] + offset[axis]),
            max: from_fn(|axis| self.max[axis] + offset[axis]),
        }
    }

    /// How far the boxes overlap on one axis; 0 if they do not.
    #[inline]
    pub(crate) fn overlap(self, other: TickBox, axis: usize) -> u64 {
        (self.max[axis].min(other.max[axis]) - self.min[axis].max(other.min[axis])).max(0) as u64
    }

    /// The part of this box that is within `other`.
    #[inline]
    pub(crate) fn cut_to(self, other: TickBox) -> TickBox {
        debug_assert!(self.intersects_box(other));
        TickBox {
            min: from_fn(|axis| self.min[axis].max(other.min[axis])),
            max: from_fn(|axis| self.max[axis].min(other.max[axis])),
        }
    }

    #[inline]
    pub(crate) fn intersects_box(self, other: TickBox) -> bool {
        crate::math::on_every_axis(|axis| {
            (self.min[axis] < other.max[axis]) & (other.min[axis] < self.max[axis])
        })
    }

    #[inline]
    pub(crate) fn shared_volume(self, other: TickBox) -> u128 {
        u128::from(self.overlap(other, 0) * self.overlap(other, 1))
            * u128::from(self.overlap(other, 2))
    }

    #[inline]
    pub(crate) fn volume(self) -> u128 {
        self.shared_volume(self)
    }
}
