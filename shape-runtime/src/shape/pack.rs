//! Turns a canonical form into the data that queries read, at compile time or at run time.

use alloc::{borrow::Cow, collections::BTreeMap, vec::Vec};

use super::face_mask::{self, Mask, NOT_EMPTY};
use super::header::{self, BOX_SIZE, Fields, Header, NOWHERE, encode_box};
use super::occupancy::Occupancy;
use super::{Shape, lanes};
use crate::bytes::write;
use crate::form::{Form, fingerprint};
use crate::ticks::{TICKS_PER_BLOCK, TickBox};
use crate::{Aabb, Direction};

/// The variable-size data of any number of shapes: boxes, planes, and face masks, which they share.
#[derive(Default)]
pub struct Pool {
    bytes: Vec<u8>,
    masks: BTreeMap<[u8; face_mask::SIZE], u32>,
}

impl Pool {
    /// Stores a form, and returns the header and the voxels that [`shape`] takes with the pool.
    pub fn add<'a>(&mut self, form: &'a Form) -> ([u8; header::SIZE], &'a [u32]) {
        let boxes_at = self.bytes.len() as u32;
        for part in &form.boxes {
            self.bytes.extend_from_slice(&encode_box(part.to_aabb()));
        }
        for &plane in form.planes.iter().flatten() {
            self.bytes.extend_from_slice(&(plane as i32).to_le_bytes());
        }
        let faces = Direction::ALL.map(|direction| {
            let (mask, flags) = Mask::of(&form.boxes, direction);
            self.intern(mask.encode()) | flags
        });
        let (lanes, lanes_are_exact) = lanes::encode(&form.boxes);
        let fields = Fields {
            fingerprint: form.fingerprint(),
            boxes_at,
            box_count: form.boxes.len() as u16,
            plane_counts: [0, 1, 2].map(|axis| form.planes[axis].len() as u16),
            bounds: form.bounds().map_or(NOWHERE, TickBox::to_aabb),
            occupancy: Occupancy::of(&form.boxes).encode(),
            lanes,
            lanes_are_exact,
            faces,
        };
        (fields.encode(), &form.voxels)
    }

    fn intern(&mut self, mask: [u8; face_mask::SIZE]) -> u32 {
        *self.masks.entry(mask).or_insert_with(|| {
            self.bytes.extend_from_slice(&mask);
            (self.bytes.len() - mask.len()) as u32
        })
    }

    /// All that has been stored.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }
}

/// A shape from the parts that a [`Pool`] made.
pub const fn shape(
    header: &[u8; header::SIZE],
    pool: &'static [u8],
    voxels: &'static [u32],
) -> Shape {
    Shape {
        header: Header(*header),
        pool: Cow::Borrowed(pool),
        voxels: Cow::Borrowed(voxels),
    }
}

impl Form {
    /// A shape that owns its data.
    pub fn to_shape(&self) -> Shape {
        let mut pool = Pool::default();
        let (header, voxels) = pool.add(self);
        Shape {
            header: Header(header),
            pool: Cow::Owned(pool.bytes),
            voxels: Cow::Owned(voxels.to_vec()),
        }
    }
}

pub(super) static EMPTY: Shape = {
    let fields = Fields {
        fingerprint: fingerprint([&[]; 3], &[]),
        boxes_at: 0,
        box_count: 0,
        plane_counts: [0; 3],
        bounds: NOWHERE,
        occupancy: Occupancy::EMPTY.encode(),
        lanes: lanes::EMPTY,
        lanes_are_exact: true,
        faces: [0; 6],
    };
    shape(&fields.encode(), &[0; face_mask::SIZE], &[])
};

pub(super) static CUBE: Shape = {
    const MASK_AT: usize = BOX_SIZE + 6 * 4;
    const POOL: [u8; MASK_AT + face_mask::SIZE] = {
        let mut pool = [u8::MAX; MASK_AT + face_mask::SIZE];
        write(&mut pool, 0, &encode_box(Aabb::CELL));
        let planes = [0_i32.to_le_bytes(), (TICKS_PER_BLOCK as i32).to_le_bytes()];
        write(
            &mut pool,
            BOX_SIZE,
            [planes; 3].as_flattened().as_flattened(),
        );
        pool
    };
    let fields = Fields {
        fingerprint: fingerprint([&[0, TICKS_PER_BLOCK]; 3], &[1]),
        boxes_at: 0,
        box_count: 1,
        plane_counts: [2; 3],
        bounds: Aabb::CELL,
        occupancy: Occupancy::CUBE.encode(),
        lanes: lanes::CUBE,
        lanes_are_exact: true,
        faces: [MASK_AT as u32 | NOT_EMPTY; 6],
    };
    shape(&fields.encode(), &POOL, &[1])
};

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_built_in_shapes_are_what_packing_gives() {
        for (built_in, form) in [
            (&EMPTY, Form::default()),
            (&CUBE, Form::from_box(TickBox::CELL)),
        ] {
            let packed = form.to_shape();
            assert_eq!(built_in.header.0, packed.header.0);
            assert_eq!(built_in.pool, packed.pool);
            assert_eq!(built_in.voxels, packed.voxels);
        }
    }

    #[test]
    fn a_shared_fingerprint_does_not_make_shapes_equal() {
        let slab = Shape::from_boxes([Aabb::new([0.0; 3], [1.0, 0.5, 1.0])]).unwrap();
        let mut forged = slab.clone();
        forged.header.0[..8].copy_from_slice(&CUBE.header.0[..8]);
        assert_eq!(forged.header.fingerprint(), CUBE.header.fingerprint());
        assert_ne!(forged, CUBE);
        assert!(!forged.is_cube());
    }
}
