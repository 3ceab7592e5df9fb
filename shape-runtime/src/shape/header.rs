//! The fixed-size part of a shape, as bytes.
//!
//! rustc reads a byte string many times faster than the literals that it stands for, so the macro
//! emits bytes, and each field is decoded where it is used. That costs one ordinary load. Numbers
//! are little-endian on every platform.

use super::{lanes, occupancy};
use crate::bytes::{read, write};
use crate::{Aabb, Direction};

const FINGERPRINT: usize = 0;
const BOXES_AT: usize = 8;
const BOX_COUNT: usize = 12;
const LANES_ARE_EXACT: usize = 14;
const OCCUPANCY: usize = 16;
const BOUNDS: usize = OCCUPANCY + occupancy::SIZE;
const LANES: usize = BOUNDS + BOX_SIZE;
const FACES: usize = LANES + lanes::SIZE;
const PLANE_COUNTS: usize = FACES + 6 * 4;
pub(super) const SIZE: usize = PLANE_COUNTS + 8;

/// A box is stored as six `f64`s, low corner first.
pub(super) const BOX_SIZE: usize = 48;

/// The bounds of the empty shape: no box meets them.
pub(super) const NOWHERE: Aabb = Aabb::new([f64::INFINITY; 3], [f64::NEG_INFINITY; 3]);

#[derive(Clone)]
#[repr(align(16))]
pub(super) struct Header(pub(super) [u8; SIZE]);

/// A header before it is encoded.
pub(super) struct Fields {
    pub(super) fingerprint: u64,
    /// Where the boxes start in the pool. The planes follow them, as `i32`s: x, then y, then z.
    pub(super) boxes_at: u32,
    pub(super) box_count: u16,
    pub(super) plane_counts: [u16; 3],
    pub(super) bounds: Aabb,
    pub(super) occupancy: [u8; occupancy::SIZE],
    pub(super) lanes: [u8; lanes::SIZE],
    pub(super) lanes_are_exact: bool,
    /// For each direction, where its mask starts in the pool, with flags in the two lowest bits.
    pub(super) faces: [u32; 6],
}

impl Fields {
    pub(super) const fn encode(&self) -> [u8; SIZE] {
        let mut bytes = [0; SIZE];
        write(&mut bytes, FINGERPRINT, &self.fingerprint.to_le_bytes());
        write(&mut bytes, BOXES_AT, &self.boxes_at.to_le_bytes());
        write(&mut bytes, BOX_COUNT, &self.box_count.to_le_bytes());
        bytes[LANES_ARE_EXACT] = self.lanes_are_exact as u8;
        write(&mut bytes, OCCUPANCY, &self.occupancy);
        write(&mut bytes, BOUNDS, &encode_box(self.bounds));
        write(&mut bytes, LANES, &self.lanes);
        let mut index = 0;
        while index < 6 {
            write(
                &mut bytes,
                FACES + 4 * index,
                &self.faces[index].to_le_bytes(),
            );
            if index < 3 {
                let count = self.plane_counts[index].to_le_bytes();
                write(&mut bytes, PLANE_COUNTS + 2 * index, &count);
            }
            index += 1;
        }
        bytes
    }
}

impl Header {
    #[inline]
    pub(super) fn fingerprint(&self) -> u64 {
        u64::from_le_bytes(*read(&self.0, FINGERPRINT))
    }

    #[inline]
    pub(super) fn boxes_at(&self) -> usize {
        u32::from_le_bytes(*read(&self.0, BOXES_AT)) as usize
    }

    #[inline]
    pub(super) const fn box_count(&self) -> usize {
        u16::from_le_bytes(*read(&self.0, BOX_COUNT)) as usize
    }

    #[inline]
    pub(super) fn plane_count(&self, axis: usize) -> usize {
        u16::from_le_bytes(*read(&self.0, PLANE_COUNTS + 2 * axis)).into()
    }

    #[inline]
    pub(super) const fn bounds(&self) -> Aabb {
        decode_box(read(&self.0, BOUNDS))
    }

    #[inline]
    pub(super) fn occupancy(&self) -> occupancy::Occupancy {
        occupancy::Occupancy::decode(read(&self.0, OCCUPANCY))
    }

    #[inline]
    pub(super) fn lanes(&self) -> lanes::Lanes<'_> {
        lanes::Lanes(read(&self.0, LANES))
    }

    #[inline]
    pub(super) fn lanes_are_exact(&self) -> bool {
        self.0[LANES_ARE_EXACT] != 0
    }

    #[inline]
    pub(super) fn face(&self, direction: Direction) -> u32 {
        u32::from_le_bytes(*read(&self.0, FACES + 4 * direction as usize))
    }
}

pub(super) const fn encode_box(aabb: Aabb) -> [u8; BOX_SIZE] {
    let mut bytes = [0; BOX_SIZE];
    let mut axis = 0;
    while axis < 3 {
        write(&mut bytes, 8 * axis, &aabb.min[axis].to_le_bytes());
        write(&mut bytes, 24 + 8 * axis, &aabb.max[axis].to_le_bytes());
        axis += 1;
    }
    bytes
}

#[inline]
pub(super) const fn decode_box(bytes: &[u8; BOX_SIZE]) -> Aabb {
    let min = [
        coordinate(bytes, 0),
        coordinate(bytes, 1),
        coordinate(bytes, 2),
    ];
    let max = [
        coordinate(bytes, 3),
        coordinate(bytes, 4),
        coordinate(bytes, 5),
    ];
    Aabb::new(min, max)
}

/// One of a stored box's six numbers.
#[inline]
pub(super) const fn coordinate(bytes: &[u8; BOX_SIZE], index: usize) -> f64 {
    f64::from_le_bytes(bytes.as_chunks().0[index])
}
