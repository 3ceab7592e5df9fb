//! The fixed-size part of a shape, as bytes.
//!
//! rustc reads a byte string many times faster than the literals that it stands for, so the macro
//! emits bytes, and each field is decoded where it is used. That costs one ordinary load. Numbers
//! are little-endian on every platform.

use super::occupancy;
use crate::bytes::{read, write};
use crate::{Aabb, Direction};

// With its two pointers a shape fills three cache lines: one for comparing shapes, one for finding
// those near a move, and one for getting at the faces and the boxes.
const FINGERPRINT: usize = 0;
const OCCUPANCY: usize = FINGERPRINT + 8;
const PLANE_COUNTS: usize = OCCUPANCY + occupancy::SIZE;
const BOUNDS: usize = PLANE_COUNTS + 8;
const FACES: usize = BOUNDS + 6 * 8;
const BOXES_AT: usize = FACES + 6 * 4;
const BOX_COUNT: usize = BOXES_AT + 4;
const QUADS_ARE_EXACT: usize = BOX_COUNT + 2;
pub(super) const SIZE: usize = QUADS_ARE_EXACT + 2;

/// The bounds of the empty shape: no box meets them.
pub(super) const NOWHERE: Aabb = Aabb::new([f64::INFINITY; 3], [f64::NEG_INFINITY; 3]);

#[derive(Clone)]
pub(super) struct Header(pub(super) [u8; SIZE]);

/// A header before it is encoded.
pub(super) struct Fields {
    pub(super) fingerprint: u64,
    /// Where the quads start in the pool. Unless they are exact, the boxes follow them as six `f64`s
    /// each. Then come the planes, as `i32`s: x, then y, then z.
    pub(super) boxes_at: u32,
    pub(super) box_count: u16,
    /// Whether every coordinate is an `f32`, as on any grid of 1/2^n.
    pub(super) quads_are_exact: bool,
    pub(super) plane_counts: [u16; 3],
    pub(super) bounds: Aabb,
    pub(super) occupancy: [u8; occupancy::SIZE],

    /// For each direction, where its mask starts in the pool, with flags in the two lowest bits.
    pub(super) faces: [u32; 6],
}

impl Fields {
    pub(super) const fn encode(&self) -> [u8; SIZE] {
        let mut bytes = [0; SIZE];
        write(&mut bytes, FINGERPRINT, &self.fingerprint.to_le_bytes());
        write(&mut bytes, BOXES_AT, &self.boxes_at.to_le_bytes());
        write(&mut bytes, BOX_COUNT, &self.box_count.to_le_bytes());

        bytes[QUADS_ARE_EXACT] = self.quads_are_exact as u8;
        write(&mut bytes, OCCUPANCY, &self.occupancy);

        let mut index = 0;
        while index < 6 {
            write(
                &mut bytes,
                FACES + 4 * index,
                &self.faces[index].to_le_bytes(),
            );
            let bound = [self.bounds.min, self.bounds.max][index / 3][index % 3];
            write(&mut bytes, BOUNDS + 8 * index, &bound.to_le_bytes());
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
    pub(super) fn quads_are_exact(&self) -> bool {
        self.0[QUADS_ARE_EXACT] != 0
    }

    #[inline]
    pub(super) fn plane_count(&self, axis: usize) -> usize {
        u16::from_le_bytes(*read(&self.0, PLANE_COUNTS + 2 * axis)).into()
    }

    #[inline]
    pub(super) const fn bounds(&self) -> Aabb {
        Aabb::new(
            [self.bound(0), self.bound(1), self.bound(2)],
            [self.bound(3), self.bound(4), self.bound(5)],
        )
    }

    #[inline]
    const fn bound(&self, index: usize) -> f64 {
        f64::from_le_bytes(*read(&self.0, BOUNDS + 8 * index))
    }

    #[inline]
    pub(super) fn occupancy(&self) -> occupancy::Occupancy {
        occupancy::Occupancy::decode(read(&self.0, OCCUPANCY))
    }

    #[inline]
    pub(super) fn face(&self, direction: Direction) -> u32 {
        u32::from_le_bytes(*read(&self.0, FACES + 4 * direction as usize))
    }
}
