//! Two bits for each of 16 x 16 x 16 cells.
//!
//! ```text
//! two planes, 512 bytes each:   is the cell a cube or partial?   must it be looked up?
//! layer y, 32 bytes:            16 rows of u16
//! row z:                        bit x
//! ```
//!
//! Four rows are one unaligned load, and a test of all sixteen is two vectors. Most queries read the
//! first plane alone, which halves what they need in the cache.

use core::array::from_fn;

use bytemuck::cast;
use wide::{CmpEq, i8x16, i16x8};

use super::bytes::read;

/// What a query needs to know of a block before it looks the block up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CellKind {
    Empty = 0,
    Cube = 1,
    /// It may be anywhere within the reach.
    Overhanging = 2,
    /// Any other shape that stays within its cell.
    Partial = 3,
}

impl CellKind {
    pub(crate) const ALL: [CellKind; 4] = [
        CellKind::Empty,
        CellKind::Cube,
        CellKind::Overhanging,
        CellKind::Partial,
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
        self.low & self.high
    }

    #[inline(always)]
    pub(crate) fn of(self, group: Group) -> u64 {
        match group {
            Group::Within => self.low,
            Group::Overhanging => self.high & !self.low,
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

const LAYER: usize = 32;
/// Where the second plane is.
const HIGH: usize = 16 * LAYER;
/// A brick may be read from a little outside the section.
const PADDING: usize = 8;
const SIZE: usize = PADDING + 2 * HIGH + 64;

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct CellBits([u8; SIZE]);

static UNIFORM: [CellBits; 4] = {
    let mut all = [const { CellBits([0; SIZE]) }; 4];
    let mut index = 0;
    while index < 4 * 2 * HIGH {
        let [kind, byte] = [index / (2 * HIGH), index % (2 * HIGH)];
        all[kind].0[PADDING + byte] = u8::MAX * (kind >> (byte / HIGH) & 1) as u8;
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
                    let at = at + row_at(y.into(), z.into());
                    bits.0[at..at + 2].copy_from_slice(&row.to_le_bytes());
                }
            }
        }
        bits
    }

    /// Returns the kind that the cell had. Each coordinate is below 16.
    pub(crate) fn replace(&mut self, [x, y, z]: [usize; 3], kind: CellKind) -> CellKind {
        let mut old = 0;
        for (bit, at) in [0, HIGH].into_iter().enumerate() {
            let byte = &mut self.0[at + row_at(y, z) + x / 8];
            old |= usize::from(*byte >> (x % 8) & 1) << bit;
            *byte = *byte & !(1 << (x % 8)) | (kind as u8 >> bit & 1) << (x % 8);
        }
        CellKind::ALL[old]
    }

    /// Bit `x` is cell `(x, y, z)`.
    #[inline(always)]
    pub(crate) fn row(&self, y: u32, z: u32) -> Kinds {
        let row = |at: usize| {
            u16::from_le_bytes(*read(&self.0, at + row_at(y as usize, z as usize))).into()
        };
        Kinds {
            low: row(0),
            high: row(HIGH),
        }
    }

    /// A bit for each row of a layer that has a cell of `group` among `columns`.
    #[inline(always)]
    pub(crate) fn rows_with(&self, y: u32, columns: u16, group: Group) -> u16 {
        let layer =
            |at: usize| -> [i16x8; 2] { cast(*read::<LAYER>(&self.0, at + row_at(y as usize, 0))) };
        let [[low_0, low_1], [high_0, high_1]] = [layer(0), layer(HIGH)];
        let columns = i16x8::splat(i16::from_ne_bytes(columns.to_le_bytes()));
        let are_empty = |low: i16x8, high: i16x8| {
            let cells = match group {
                Group::Within => low,
                Group::Overhanging => high & (low ^ high),
            };
            (cells & columns).cmp_eq(i16x8::ZERO).move_mask() as u16
        };
        !(are_empty(low_0, high_0) | are_empty(low_1, high_1) << 8)
    }

    /// Does a layer have a cell that is neither empty nor a cube?
    pub(crate) fn has_lookups(&self, y: u32) -> bool {
        *read(&self.0, HIGH + row_at(y as usize, 0)) != [0; LAYER]
    }

    /// The 4 x 4 x 4 cells from a corner that is from -3 to 15 on each axis. Bit `x + 4 * y + 16 * z` is
    /// the cell at that offset, and what is outside the section is empty.
    #[inline(always)]
    pub(crate) fn brick(&self, corner: [i32; 3]) -> Kinds {
        Kinds {
            low: self.brick_in_plane(corner, 0),
            high: self.brick_in_plane(corner, HIGH),
        }
    }

    /// The cells of that brick that are in [`Group::Within`].
    #[inline(always)]
    pub(crate) fn brick_within(&self, corner: [i32; 3]) -> u64 {
        self.brick_in_plane(corner, 0)
    }

    #[inline(always)]
    fn brick_in_plane(&self, corner: [i32; 3], plane: usize) -> u64 {
        debug_assert!(corner.iter().all(|at| (-3..16).contains(at)));
        let [x, y, z] = from_fn(|axis| (corner[axis] + 3) as usize % 32);
        // The four layers that are read are all in the section, and are then moved into place.
        let lowest = corner[1].clamp(0, 12);
        let at = plane + PADDING - 6 + 2 * z + LAYER * lowest as usize;
        let layer = |dy: usize| {
            let rows = u64::from_le_bytes(*read(&self.0, at + LAYER * dy));
            (rows.rotate_right(corner[0] as u32) & 0x000f_000f_000f_000f) << (4 * dy)
        };
        let cells = layer(0) | layer(1) | layer(2) | layer(3);
        cells.rotate_right((4 * (corner[1] - lowest)) as u32)
            & INSIDE[0][x]
            & INSIDE[1][y]
            & INSIDE[2][z]
    }

    /// What a step along each axis adds to the index of a cell.
    pub(crate) const STRIDES: [u32; 3] = [1, 8 * LAYER as u32, 16];

    #[inline(always)]
    pub(crate) fn local(index: u32) -> [u32; 3] {
        from_fn(|axis| index / CellBits::STRIDES[axis] % 16)
    }

    #[inline(always)]
    pub(crate) fn index([x, y, z]: [u32; 3]) -> u32 {
        x * CellBits::STRIDES[0] + y * CellBits::STRIDES[1] + z * CellBits::STRIDES[2]
    }

    /// Is the cell with this index in [`Group::Within`]?
    #[inline(always)]
    pub(crate) fn is_within(&self, index: u32) -> bool {
        self.words_at(index)[0] >> (index % 32) & 1 == 1
    }

    #[inline(always)]
    pub(crate) fn kind(&self, index: u32) -> CellKind {
        let [low, high] = self.words_at(index);
        CellKind::ALL[(low >> (index % 32) & 1 | (high >> (index % 32) & 1) << 1) as usize]
    }

    #[inline(always)]
    fn words_at(&self, index: u32) -> [u32; 2] {
        let at = PADDING + 4 * (index as usize / 32 % 128);
        [
            u32::from_le_bytes(*read(&self.0, at)),
            u32::from_le_bytes(*read(&self.0, at + HIGH)),
        ]
    }
}

/// For each axis and each corner of a brick from -3, the cells of the brick that are in the section.
static INSIDE: [[u64; 32]; 3] = {
    let mut masks = [[0; 32]; 3];
    let mut entry = 0;
    while entry < 3 * 32 * 64 {
        let [axis, corner, bit] = [entry / 2048, entry / 64 % 32, entry % 64];
        let index = corner + (bit >> (2 * axis)) % 4;
        if 3 <= index && index < 19 {
            masks[axis][corner] |= 1 << bit;
        }
        entry += 1;
    }
    masks
};

/// Where a row's low bits are.
#[inline(always)]
const fn row_at(y: usize, z: usize) -> usize {
    PADDING + LAYER * (y % 16) + 2 * (z % 16)
}
