//! Coarse masks that settle most questions about two shapes in one cell without a branch.
//!
//! The cell is cut into 5 x 5 x 5 zones, a bit for each. A shape records the zones that it touches,
//! those that it fills, and those whose sample point it covers. Each mask can prove one answer;
//! where none does, the boxes decide.

use super::bytes::{read, write};
use crate::ticks::{TICKS_PER_PIXEL, Tick, TickBox};

pub(super) const SIZE: usize = 48;

/// The cuts in pixels. They are where posts, panels and slabs usually have their faces.
const CUTS: [[Tick; 6]; 3] = [
    [0, 3, 6, 10, 13, 16],
    [0, 3, 6, 8, 13, 16],
    [0, 3, 6, 10, 13, 16],
];
const STRIDES: [u32; 3] = [25, 5, 1];
const ALL_ZONES: u128 = (1 << 125) - 1;
/// One more zone: all that is outside the cell. It can be touched, but never filled.
const OUTSIDE: u128 = 1 << 125;
/// Its sample is just above the middle of the cell, where fences and walls stand.
const ABOVE: TickBox = TickBox {
    min: [
        8 * TICKS_PER_PIXEL,
        22 * TICKS_PER_PIXEL,
        8 * TICKS_PER_PIXEL,
    ],
    max: [
        8 * TICKS_PER_PIXEL + 1,
        22 * TICKS_PER_PIXEL + 1,
        8 * TICKS_PER_PIXEL + 1,
    ],
};

/// The zones of each slice along each axis.
const SLICES: [[u128; 5]; 3] = {
    let mut slices = [[0; 5]; 3];
    let mut zone = 0;
    while zone < 125 {
        let mut axis = 0;
        while axis < 3 {
            slices[axis][(zone / STRIDES[axis] % 5) as usize] |= 1 << zone;
            axis += 1;
        }
        zone += 1;
    }
    slices
};

#[derive(Clone, Copy)]
pub(crate) struct Occupancy {
    touched: u128,
    filled: u128,
    sampled: u128,
}

impl Occupancy {
    pub(super) const EMPTY: Occupancy = Occupancy::uniform(0);
    pub(super) const CUBE: Occupancy = Occupancy::uniform(ALL_ZONES);

    const fn uniform(zones: u128) -> Occupancy {
        Occupancy {
            touched: zones,
            filled: zones,
            sampled: zones,
        }
    }

    pub(super) fn of(boxes: &[TickBox]) -> Occupancy {
        let mut all = Occupancy::EMPTY;
        for &part in boxes {
            let mut zones = Occupancy::CUBE;
            for axis in 0..3 {
                let slices = Occupancy::along(axis, part.min[axis], part.max[axis]);
                zones.touched &= slices.touched;
                zones.filled &= slices.filled;
                zones.sampled &= slices.sampled;
            }
            all.touched |= zones.touched
                | if TickBox::CELL.contains_box(part) {
                    0
                } else {
                    OUTSIDE
                };
            all.filled |= zones.filled;
            all.sampled |= zones.sampled | if part.contains_box(ABOVE) { OUTSIDE } else { 0 };
        }
        all
    }

    /// The occupancy of the slab between `min` and `max`.
    fn along(axis: usize, min: Tick, max: Tick) -> Occupancy {
        let mut slab = Occupancy::EMPTY;
        for (index, &zones) in SLICES[axis].iter().enumerate() {
            let from = CUTS[axis][index] * TICKS_PER_PIXEL;
            let to = CUTS[axis][index + 1] * TICKS_PER_PIXEL;
            let sample = (from + to) / 2;
            let given = |holds: bool| if holds { zones } else { 0 };
            slab.touched |= given(min < to && from < max);
            slab.filled |= given(min <= from && to <= max);
            slab.sampled |= given(min <= sample && sample < max);
        }
        slab
    }

    pub(super) const fn encode(self) -> [u8; SIZE] {
        let mut bytes = [0; SIZE];
        write(&mut bytes, 0, &self.touched.to_le_bytes());
        write(&mut bytes, 16, &self.filled.to_le_bytes());
        write(&mut bytes, 32, &self.sampled.to_le_bytes());
        bytes
    }

    #[inline]
    pub(super) fn decode(bytes: &[u8; SIZE]) -> Occupancy {
        Occupancy {
            touched: u128::from_le_bytes(*read(bytes, 0)),
            filled: u128::from_le_bytes(*read(bytes, 16)),
            sampled: u128::from_le_bytes(*read(bytes, 32)),
        }
    }

    #[inline]
    pub(crate) fn intersects(self, other: Occupancy) -> Verdict {
        let proof = (self.sampled & other.sampled)
            | (self.filled & other.touched)
            | (self.touched & other.filled);
        Verdict {
            surely: proof != 0,
            possibly: self.touched & other.touched != 0,
        }
    }

    #[inline]
    pub(crate) fn contains(self, inner: Occupancy) -> Verdict {
        let disproof = (inner.sampled & !self.sampled) | (inner.touched & !self.touched);
        Verdict {
            surely: inner.touched & !self.filled == 0,
            possibly: disproof == 0,
        }
    }
}

/// Two bounds on an answer: `surely` implies it, and it implies `possibly`.
pub(crate) struct Verdict {
    pub(crate) surely: bool,
    pub(crate) possibly: bool,
}

impl Verdict {
    /// The only branch is on whether the bounds agree, which is predictable; the answer is not.
    #[inline]
    pub(crate) fn or_decide(self, exact: impl FnOnce() -> bool) -> bool {
        debug_assert!(self.possibly || !self.surely);
        if self.surely == self.possibly {
            self.surely
        } else {
            exact()
        }
    }
}
