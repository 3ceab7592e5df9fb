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
use core::ops::{BitAnd, BitXor};

use bytemuck::cast;
use wide::{i8x16, i16x8, u8x16, u16x8};

use super::layer::Layer;
use crate::storage::{CellKind, read};

/// The cells that a query looks for at once.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Group {
    Cubes,
    Partial,
    /// Cubes and partial blocks together: every block that stays within its cell.
    Within,
    Overhanging,
}

impl Group {
    /// Picks out the group's cells, given the same bits of both planes.
    #[inline]
    pub(crate) fn pick<T: Copy + BitAnd<Output = T> + BitXor<Output = T>>(
        self,
        low: T,
        high: T,
    ) -> T {
        match self {
            Group::Cubes => low & (low ^ high),
            Group::Partial => low & high,
            Group::Within => low,
            Group::Overhanging => high & (low ^ high),
        }
    }
}

/// The kinds of the cells of a row, which are empty at first.
#[derive(Clone, Copy, Default)]
pub(crate) struct RowKinds([u16; 2]);

impl RowKinds {
    /// Gives the cell at `x` a kind. The cell must still be empty.
    #[inline]
    pub(crate) fn with(self, x: usize, kind: CellKind) -> RowKinds {
        let [low, high] = self.0;
        RowKinds([low | (kind as u16 & 1) << x, high | (kind as u16 >> 1) << x])
    }
}

const LAYER: usize = 32;
/// Where the second plane is.
const HIGH: usize = 16 * LAYER;
/// A brick may be read from a little outside the section.
const PADDING: usize = 16;
const SIZE: usize = PADDING + 2 * HIGH + 56;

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
                let kinds: i16x8 = cast::<[u8; 16], _>(from_fn(|x| kind_at([x as u8, y, z]) as u8));
                // A shift takes one bit of each byte to its top, where a single instruction collects it.
                let plane = |shift: u32| cast::<i16x8, i8x16>(kinds << shift).move_mask() as u16;
                bits.replace_row(y.into(), z.into(), u16::MAX, RowKinds([plane(7), plane(6)]));
            }
        }
        bits
    }

    /// Sets some columns of a row. Returns a bit for each of those cells that needed a lookup before, or needs
    /// one now.
    #[inline]
    pub(crate) fn replace_row(
        &mut self,
        y: u32,
        z: u32,
        columns: u16,
        RowKinds([low, high]): RowKinds,
    ) -> u16 {
        let mut replace = |plane: usize, new: u16| {
            let at = plane + row_at(y as usize, z as usize);
            let old = u16::from_le_bytes(*read(&self.0, at));
            self.0[at..at + 2].copy_from_slice(&(old & !columns | new & columns).to_le_bytes());
            (old | new) & columns
        };
        replace(0, low);
        replace(HIGH, high)
    }

    /// Bit `x` is cell `(x, y, z)`.
    #[inline]
    pub(crate) fn row(&self, y: u32, z: u32, group: Group) -> u16 {
        let row =
            |at: usize| u16::from_le_bytes(*read(&self.0, at + row_at(y as usize, z as usize)));
        group.pick(row(0), row(HIGH))
    }

    #[inline]
    pub(crate) fn layer(&self, y: u32, group: Group) -> Layer {
        let layer = |at: usize| Layer::from_bytes(*read(&self.0, at + row_at(y as usize, 0)));
        group.pick(layer(0), layer(HIGH))
    }

    /// The 4 x 4 x 4 cells from a corner that is from -8 to 23 on each axis. Bit `x + 4 * y + 16 * z` is
    /// the cell at that offset, and what is outside the section is empty.
    #[inline(always)]
    pub(crate) fn brick(&self, corner: [i32; 3], group: Group) -> u64 {
        debug_assert!(corner.iter().all(|at| (-8..24).contains(at)));
        let [x, y, z] = from_fn(|axis| (corner[axis] + 8) as usize % 32);
        // The four layers that are read are all in the section, and are then moved into place.
        let lowest = corner[1].clamp(0, 12);
        let at = PADDING - 16 + 2 * z + LAYER * lowest as usize;
        let mut cells = 0;
        for dy in 0..4 {
            let plane = |plane: usize| u64::from_le_bytes(*read(&self.0, plane + at + LAYER * dy));
            let rows = group.pick(plane(0), plane(HIGH));
            cells |= (rows.rotate_right(corner[0] as u32) & 0x000f_000f_000f_000f) << (4 * dy);
        }
        cells.rotate_right((4 * (corner[1] - lowest)) as u32)
            & INSIDE[0][x]
            & INSIDE[1][y]
            & INSIDE[2][z]
    }

    /// The 8 x 8 cells of a layer from an x and a z that are from -7 to 15, in each of the two planes. Bit `x + 8 * z` is the
    /// cell at that offset. The rows that are outside the section are garbage.
    #[inline]
    pub(crate) fn square(&self, [x, y, z]: [i32; 3]) -> [u64; 2] {
        let at = PADDING - 16 + 2 * ((z + 8) as usize % 32) + LAYER * (y as usize % 16);
        let plane = |plane: usize| {
            let rows: u16x8 = cast::<[u8; 16], _>(*read(&self.0, at + plane));
            let rows = if cfg!(target_endian = "big") {
                rows << 8 | rows >> 8
            } else {
                rows
            };
            cast((rows >> x.max(0) << (-x).max(0)) & u16x8::splat(0xff))
        };
        cast::<u8x16, [u64; 2]>(u8x16::narrow_i16x8(plane(0), plane(HIGH))).map(u64::from_le)
    }

    /// Might these columns have a cell to look up, in the four layers from `y` and the four rows from `z`? A yes may be
    /// wrong, but a no is certain. `y` and `z` may be outside the section.
    #[inline]
    pub(crate) fn has_lookups_from(&self, y: i32, z: i32, columns: u16) -> bool {
        let at = HIGH + row_at(y.clamp(0, 12) as usize, z.clamp(0, 12) as usize);
        let layer = |dy: usize| u64::from_le_bytes(*read(&self.0, at + LAYER * dy));
        (layer(0) | layer(1) | layer(2) | layer(3)) & (u64::from(columns) * 0x0001_0001_0001_0001)
            != 0
    }

    /// What a step along each axis adds to the index of a cell.
    pub(crate) const STRIDES: [u32; 3] = [1, 8 * LAYER as u32, 16];

    /// Is the cell with this index anything but empty? If `cube` is set: is the cell anything but a cube?
    #[inline]
    pub(crate) fn is_other_than(&self, index: u32, cube: bool) -> bool {
        let [low, high] = self.words_at(index);
        (low ^ u32::from(cube).wrapping_neg() | high) >> (index % 32) & 1 == 1
    }

    #[inline]
    pub(crate) fn kind(&self, [x, y, z]: [u8; 3]) -> CellKind {
        let index = u32::from(x) + 16 * u32::from(z) + 256 * u32::from(y);
        let [low, high] = self.words_at(index);
        CellKind::ALL[(low >> (index % 32) & 1 | (high >> (index % 32) & 1) << 1) as usize]
    }

    #[inline]
    fn words_at(&self, index: u32) -> [u32; 2] {
        let at = PADDING + 4 * (index as usize / 32 % 128);
        [
            u32::from_le_bytes(*read(&self.0, at)),
            u32::from_le_bytes(*read(&self.0, at + HIGH)),
        ]
    }
}

/// For each axis and each corner of a brick from -8, the cells of the brick that are in the section.
static INSIDE: [[u64; 32]; 3] = {
    let mut masks = [[0; 32]; 3];
    let mut entry = 0;
    while entry < 3 * 32 * 64 {
        let [axis, corner, bit] = [entry / 2048, entry / 64 % 32, entry % 64];
        let index = corner + (bit >> (2 * axis)) % 4;
        if 8 <= index && index < 24 {
            masks[axis][corner] |= 1 << bit;
        }
        entry += 1;
    }
    masks
};

/// Where a row's low bits are.
#[inline]
const fn row_at(y: usize, z: usize) -> usize {
    PADDING + LAYER * (y % 16) + 2 * (z % 16)
}
