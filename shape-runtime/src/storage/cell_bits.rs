//! Two bits for each of 16 x 16 x 16 cells.
//!
//! ```text
//! layer y, one cache line:   low bits: 16 rows of u16   high bits: 16 rows of u16
//! row z:                     bit x
//! ```
//!
//! Four rows are one unaligned load, and a test of all sixteen is two vectors.

use core::array::from_fn;

use bytemuck::cast;
use wide::{CmpEq, i8x16, i16x8};

use super::bytes::read;

/// What a query needs to know of a block before it looks the block up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CellKind {
    Empty = 0,
    Cube = 1,
    /// Any other shape that stays within its cell.
    Partial = 2,
    /// It may be anywhere within the reach.
    Overhanging = 3,
}

impl CellKind {
    pub(crate) const ALL: [CellKind; 4] = [
        CellKind::Empty,
        CellKind::Cube,
        CellKind::Partial,
        CellKind::Overhanging,
    ];
}

/// The kinds of several cells, with one bit of each word for each cell.
#[derive(Clone, Copy)]
pub(crate) struct Kinds {
    low: u64,
    high: u64,
}

impl Kinds {
    #[inline(always)]
    pub(crate) fn cubes(self) -> u64 {
        self.low & !self.high
    }

    #[inline(always)]
    pub(crate) fn partial(self) -> u64 {
        self.high & !self.low
    }

    #[inline(always)]
    pub(crate) fn of(self, group: Group) -> u64 {
        match group {
            Group::Within => self.low ^ self.high,
            Group::Overhanging => self.low & self.high,
        }
    }
}

/// The cells that are not empty fall into two groups, which queries search separately.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Group {
    /// Cubes and partial blocks.
    Within,
    Overhanging,
}

const HIGH: usize = 32;

#[derive(Clone, PartialEq, Eq)]
#[repr(align(64))]
pub(crate) struct CellBits([[u8; 2 * HIGH]; 16]);

static UNIFORM: [CellBits; 4] = {
    let mut all = [const { CellBits([[0; 2 * HIGH]; 16]) }; 4];
    let mut index = 0;
    while index < 4 * 16 * 2 * HIGH {
        let [kind, y, byte] = [index / 1024, index / 64 % 16, index % 64];
        all[kind].0[y][byte] = u8::MAX * (kind >> (byte / HIGH) & 1) as u8;
        index += 1;
    }
    all
};

impl CellBits {
    #[inline]
    pub(crate) const fn uniform(kind: CellKind) -> &'static CellBits {
        &UNIFORM[kind as usize]
    }

    /// Asks for each cell once, with x varying fastest and y slowest.
    #[inline]
    pub(crate) fn new(mut kind_at: impl FnMut([u8; 3]) -> CellKind) -> CellBits {
        let mut bits = CellBits::uniform(CellKind::Empty).clone();
        for y in 0..16 {
            for z in 0..16 {
                let kinds: [u8; 16] = from_fn(|x| kind_at([x as u8, y, z]) as u8);
                // A shift takes one bit of each byte to its top, where a single instruction collects it.
                let kinds: i16x8 = cast(kinds);
                for (at, shift) in [(0, 7), (HIGH, 6)] {
                    let row = cast::<i16x8, i8x16>(kinds << shift).move_mask() as u16;
                    let at = at + 2 * usize::from(z);
                    bits.0[usize::from(y)][at..at + 2].copy_from_slice(&row.to_le_bytes());
                }
            }
        }
        bits
    }

    /// Returns the kind that the cell had. Each coordinate is below 16.
    pub(crate) fn replace(&mut self, [x, y, z]: [usize; 3], kind: CellKind) -> CellKind {
        let mut old = 0;
        for (bit, at) in [0, HIGH].into_iter().enumerate() {
            let byte = &mut self.0[y][at + 2 * z + x / 8];
            old |= usize::from(*byte >> (x % 8) & 1) << bit;
            *byte = *byte & !(1 << (x % 8)) | (kind as u8 >> bit & 1) << (x % 8);
        }
        CellKind::ALL[old]
    }

    /// Bit `x` is cell `(x, y, z)`.
    #[inline(always)]
    pub(crate) fn row(&self, y: u32, z: u32) -> Kinds {
        let layer = &self.0[y as usize % 16];
        let row = |at: usize| u16::from_le_bytes(*read(layer, at + 2 * (z as usize % 16))).into();
        Kinds {
            low: row(0),
            high: row(HIGH),
        }
    }

    /// A bit for each row of a layer that has a cell of `group` among `columns`.
    #[inline(always)]
    pub(crate) fn rows_with(&self, y: u32, columns: u16, group: Group) -> u16 {
        let [low_0, low_1, high_0, high_1]: [i16x8; 4] = cast(self.0[y as usize % 16]);
        let columns = i16x8::splat(i16::from_ne_bytes(columns.to_le_bytes()));
        let are_empty = |low: i16x8, high: i16x8| {
            let cells = match group {
                Group::Within => low ^ high,
                Group::Overhanging => low & high,
            };
            (cells & columns).cmp_eq(i16x8::ZERO).move_mask() as u16
        };
        !(are_empty(low_0, high_0) | are_empty(low_1, high_1) << 8)
    }

    /// The 4 x 4 x 4 cells from a corner that is at most 12 on each axis. Bit `x + 4 * y + 16 * z` is
    /// the cell at that offset.
    #[inline(always)]
    pub(crate) fn brick(&self, [x, y, z]: [usize; 3]) -> Kinds {
        debug_assert!(x <= 12 && y <= 12 && z <= 12);
        let layers = &self.0[y.min(12)..];
        let gather = |at: usize| {
            let layer = |dy: usize| {
                let rows = u64::from_le_bytes(*read(&layers[dy], at + 2 * z.min(12)));
                (rows >> x & 0x000f_000f_000f_000f) << (4 * dy)
            };
            layer(0) | layer(1) | layer(2) | layer(3)
        };
        Kinds {
            low: gather(0),
            high: gather(HIGH),
        }
    }
}
