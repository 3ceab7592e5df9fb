//! Where each field of a shape is. Whatever reads or writes one gets its offset here.
//!
//! ```text
//! header    0  fingerprint    u64              line 1: comparing two shapes
//!           8  occupancy      3 x u128
//!          56  plane counts   3 x u16
//!          62  is Minecraft's u8, 1 spare
//!          64  bounds         6 x f64          line 2: is the shape near a move?
//!         112  faces          6 x u32 ------+
//!         136  start          u32 ---+      |  line 3, with the two slices of a `StoredShape`
//!         140  box count      u16    |      |
//!         142  fits f32       u8     |      |
//!         143  cell kind      u8     |      |
//!                                    |      |
//! pool         batches   <-----------+      |  96 bytes for each four boxes; at least one
//!              exact boxes                  |  6 x f64 each; left out if the shape fits f32
//!              planes                       |  i32 ticks: those of x, then y, then z
//!              face masks  <----------------+  32 bytes each, shared between shapes
//! ```
//!
//! rustc reads a byte string many times faster than a list of numbers, so the macro emits bytes, and
//! each field is decoded where it is used. That costs one ordinary load. Numbers are little-endian on
//! every platform.

use super::batch;
use super::bytes::{read, write};
use super::occupancy::{self, Occupancy};
use crate::{Aabb, Direction};

const FINGERPRINT: usize = 0;
const OCCUPANCY: usize = FINGERPRINT + 8;
const PLANE_COUNTS: usize = OCCUPANCY + occupancy::SIZE;
const IS_MINECRAFTS: usize = PLANE_COUNTS + 6;
const BOUNDS: usize = PLANE_COUNTS + 8;
const FACES: usize = BOUNDS + EXACT_BOX_SIZE;
const START: usize = FACES + 6 * 4;
const BOX_COUNT: usize = START + 4;
const FITS_F32: usize = BOX_COUNT + 2;
const CELL_KIND: usize = FITS_F32 + 1;
pub(crate) const HEADER_SIZE: usize = CELL_KIND + 1;

const EXACT_BOX_SIZE: usize = 6 * 8;
const PLANE_SIZE: usize = 4;

/// What a query needs to know of a block before it looks the block up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CellKind {
    Empty = 0,
    Cube = 1,
    /// The block's shape may be anywhere within the reach.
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

/// Where one shape's data is in the pool.
#[derive(Clone, Copy)]
pub(super) struct PoolLayout {
    pub(super) start: usize,
    pub(super) box_count: usize,
    /// Whether every coordinate is exact as an `f32`, as on any grid of 1/2^n.
    pub(super) fits_f32: bool,
}

impl PoolLayout {
    /// Even the empty shape has a batch, so that no query has to branch on emptiness.
    #[inline]
    pub(super) const fn batch_count(self) -> usize {
        self.box_count.saturating_sub(1) / batch::LANES + 1
    }

    #[inline]
    pub(super) const fn batch_at(self, index: usize) -> usize {
        self.start + index * batch::SIZE
    }

    #[inline]
    pub(super) const fn exact_box_at(self, index: usize) -> usize {
        self.batch_at(self.batch_count()) + index * EXACT_BOX_SIZE
    }

    #[inline]
    pub(super) const fn planes_at(self) -> usize {
        self.plane_at(0)
    }

    /// `index` counts the planes of all three axes.
    #[inline]
    pub(super) const fn plane_at(self, index: usize) -> usize {
        self.exact_box_at(if self.fits_f32 { 0 } else { self.box_count }) + index * PLANE_SIZE
    }
}

pub(super) const fn encode_exact_box(aabb: Aabb) -> [u8; EXACT_BOX_SIZE] {
    let mut bytes = [0; EXACT_BOX_SIZE];
    let mut axis = 0;
    while axis < 3 {
        write(&mut bytes, 8 * axis, &aabb.min[axis].to_le_bytes());
        write(&mut bytes, 8 * (axis + 3), &aabb.max[axis].to_le_bytes());
        axis += 1;
    }
    bytes
}

#[inline]
pub(super) const fn decode_exact_box(bytes: &[u8; EXACT_BOX_SIZE]) -> Aabb {
    #[inline]
    const fn number(bytes: &[u8; EXACT_BOX_SIZE], index: usize) -> f64 {
        f64::from_le_bytes(*read(bytes, 8 * index))
    }
    Aabb::new(
        [number(bytes, 0), number(bytes, 1), number(bytes, 2)],
        [number(bytes, 3), number(bytes, 4), number(bytes, 5)],
    )
}

/// Where a face's mask is in the pool. That is a multiple of four, so the two lowest bits are flags.
#[derive(Clone, Copy)]
pub(crate) struct StoredFace(u32);

impl StoredFace {
    const NOT_EMPTY: u32 = 1;
    const OFF_GRID: u32 = 2;

    pub(super) const fn new(mask_at: usize, is_empty: bool, is_on_grid: bool) -> StoredFace {
        debug_assert!(mask_at.is_multiple_of(4));
        let not_empty = if is_empty { 0 } else { StoredFace::NOT_EMPTY };
        let off_grid = if is_on_grid { 0 } else { StoredFace::OFF_GRID };
        StoredFace(mask_at as u32 | not_empty | off_grid)
    }

    #[inline]
    pub(crate) fn is_empty(self) -> bool {
        self.0 & StoredFace::NOT_EMPTY == 0
    }

    /// Whether every edge is on a pixel line. If not, the mask may be less than the face.
    #[inline]
    pub(crate) const fn is_on_grid(self) -> bool {
        self.0 & StoredFace::OFF_GRID == 0
    }

    #[inline]
    pub(super) const fn mask_at(self) -> usize {
        (self.0 & !(StoredFace::NOT_EMPTY | StoredFace::OFF_GRID)) as usize
    }
}

/// A header before it is encoded.
pub(super) struct Fields {
    pub(super) fingerprint: u64,
    pub(super) occupancy: Occupancy,
    pub(super) plane_counts: [u16; 3],
    pub(super) bounds: Aabb,
    pub(super) faces: [StoredFace; 6],
    pub(super) pool_layout: PoolLayout,
    pub(super) cell_kind: CellKind,
}

impl Fields {
    pub(super) const fn encode(&self) -> [u8; HEADER_SIZE] {
        let layout = self.pool_layout;
        debug_assert!(layout.start <= u32::MAX as usize && layout.box_count <= u16::MAX as usize);
        let mut bytes = [0; HEADER_SIZE];
        write(&mut bytes, FINGERPRINT, &self.fingerprint.to_le_bytes());
        write(&mut bytes, OCCUPANCY, &self.occupancy.encode());
        write(&mut bytes, BOUNDS, &encode_exact_box(self.bounds));
        write(&mut bytes, START, &(layout.start as u32).to_le_bytes());
        let box_count = layout.box_count as u16;
        write(&mut bytes, BOX_COUNT, &box_count.to_le_bytes());
        bytes[FITS_F32] = layout.fits_f32 as u8;
        bytes[CELL_KIND] = self.cell_kind as u8;
        let mut axis = 0;
        while axis < 3 {
            let count = self.plane_counts[axis].to_le_bytes();
            write(&mut bytes, PLANE_COUNTS + 2 * axis, &count);
            axis += 1;
        }
        let mut direction = 0;
        while direction < 6 {
            let face = self.faces[direction].0.to_le_bytes();
            write(&mut bytes, FACES + 4 * direction, &face);
            direction += 1;
        }
        bytes
    }
}

/// The part of a shape that has a fixed size.
#[derive(Clone)]
pub(super) struct Header(pub(super) [u8; HEADER_SIZE]);

impl Header {
    #[inline]
    pub(super) const fn is_minecrafts(&self) -> bool {
        self.0[IS_MINECRAFTS] != 0
    }

    pub(super) const fn set_is_minecrafts(&mut self, is_minecrafts: bool) {
        self.0[IS_MINECRAFTS] = is_minecrafts as u8;
    }

    #[inline]
    pub(super) fn fingerprint(&self) -> u64 {
        u64::from_le_bytes(*read(&self.0, FINGERPRINT))
    }

    #[inline]
    pub(super) fn occupancy(&self) -> Occupancy {
        Occupancy::decode(read(&self.0, OCCUPANCY))
    }

    #[inline]
    pub(super) fn plane_count(&self, axis: usize) -> usize {
        u16::from_le_bytes(*read(&self.0, PLANE_COUNTS + 2 * axis)).into()
    }

    #[inline]
    pub(super) const fn bounds(&self) -> Aabb {
        decode_exact_box(read(&self.0, BOUNDS))
    }

    #[inline]
    pub(super) const fn face(&self, direction: Direction) -> StoredFace {
        let at = FACES + 4 * direction as usize;
        StoredFace(u32::from_le_bytes(*read(&self.0, at)))
    }

    #[inline]
    pub(super) const fn box_count(&self) -> usize {
        u16::from_le_bytes(*read(&self.0, BOX_COUNT)) as usize
    }

    #[inline]
    pub(super) const fn cell_kind(&self) -> CellKind {
        match self.0[CELL_KIND] % 4 {
            0 => CellKind::Empty,
            1 => CellKind::Cube,
            2 => CellKind::Overhanging,
            _ => CellKind::Partial,
        }
    }

    #[inline]
    pub(super) fn pool_layout(&self) -> PoolLayout {
        PoolLayout {
            start: u32::from_le_bytes(*read(&self.0, START)) as usize,
            box_count: self.box_count(),
            fits_f32: self.0[FITS_F32] != 0,
        }
    }
}
