//! Turns a canonical form into the data that queries read, at compile time or at run time.

use alloc::{borrow::Cow, collections::BTreeMap, vec::Vec};
use core::mem;

use super::face_mask::{self, Mask, NOT_EMPTY};
use super::header::{self, Fields, Header, NOWHERE};
use super::occupancy::Occupancy;
use super::{Shape, quads};
use crate::bytes::{read, write};
use crate::form::{Form, fingerprint};
use crate::ticks::{TICKS_PER_BLOCK, TickBox, to_blocks};
use crate::{Aabb, Direction};

/// Any number of shapes, as the arguments of [`shapes`].
#[derive(Default)]
pub struct PackedShapes {
    /// Each shape's header.
    pub headers: Vec<u8>,
    /// Each shape's number of voxel words, in four bytes.
    pub word_counts: Vec<u8>,
    /// What the headers point to: boxes, planes, and face masks, which shapes share.
    pub pool: Vec<u8>,
    /// All the voxels.
    pub words: Vec<u32>,
    masks: BTreeMap<[u8; face_mask::SIZE], u32>,
}

impl PackedShapes {
    /// Adds a shape after the others.
    pub fn push(&mut self, form: &Form) {
        let boxes_at = self.pool.len() as u32;
        let boxes: Vec<Aabb> = form.boxes.iter().map(|part| part.to_aabb()).collect();
        for quad in 0..quads::count(boxes.len()) {
            self.pool
                .extend_from_slice(&quads::encode(&boxes[quad * quads::LANES..]));
        }
        let mut planes = form.planes.iter().flatten().map(|&plane| to_blocks(plane));
        let quads_are_exact = planes.all(|plane| f64::from(plane as f32) == plane);
        for part in boxes.iter().filter(|_| !quads_are_exact) {
            for coordinate in [part.min, part.max].as_flattened() {
                self.pool.extend_from_slice(&coordinate.to_le_bytes());
            }
        }
        for &plane in form.planes.iter().flatten() {
            self.pool.extend_from_slice(&(plane as i32).to_le_bytes());
        }
        let faces = Direction::ALL.map(|direction| {
            let (mask, flags) = Mask::of(&form.boxes, direction);
            self.intern(mask.encode()) | flags
        });

        let fields = Fields {
            fingerprint: form.fingerprint(),
            boxes_at,
            box_count: form.boxes.len() as u16,
            quads_are_exact,
            plane_counts: [0, 1, 2].map(|axis| form.planes[axis].len() as u16),
            bounds: form.bounds().map_or(NOWHERE, TickBox::to_aabb),
            occupancy: Occupancy::of(&form.boxes).encode(),

            faces,
        };
        self.headers.extend_from_slice(&fields.encode());
        self.word_counts
            .extend_from_slice(&(form.voxels.len() as u32).to_le_bytes());
        self.words.extend_from_slice(&form.voxels);
    }

    fn intern(&mut self, mask: [u8; face_mask::SIZE]) -> u32 {
        *self.masks.entry(mask).or_insert_with(|| {
            self.pool.extend_from_slice(&mask);
            (self.pool.len() - mask.len()) as u32
        })
    }
}

/// The shapes of a module, when the compiler evaluates it. They are made in a loop because rustc
/// takes quadratic time over an array of calls.
pub const fn shapes<const N: usize>(
    headers: &[u8],
    word_counts: &[u8],
    pool: &'static [u8],
    mut words: &'static [u32],
) -> [Shape; N] {
    let (headers, word_counts) = (headers.as_chunks().0, word_counts.as_chunks().0);
    let mut shapes = [const { shape(&[0; header::SIZE], &[], &[]) }; N];
    let mut index = 0;
    while index < N {
        let voxels;
        (voxels, words) = words.split_at(u32::from_le_bytes(word_counts[index]) as usize);
        // Assigning would drop the placeholder, which a `const fn` may not. It owns nothing.
        mem::forget(mem::replace(
            &mut shapes[index],
            shape(&headers[index], pool, voxels),
        ));
        index += 1;
    }
    shapes
}

const fn shape(header: &[u8; header::SIZE], pool: &'static [u8], voxels: &'static [u32]) -> Shape {
    Shape {
        header: Header(*header),
        pool: Cow::Borrowed(pool),
        voxels: Cow::Borrowed(voxels),
    }
}

impl Form {
    /// A shape that owns its data.
    pub fn to_shape(&self) -> Shape {
        let mut packed = PackedShapes::default();
        packed.push(self);
        Shape {
            header: Header(*read(&packed.headers, 0)),
            pool: Cow::Owned(packed.pool),
            voxels: Cow::Owned(packed.words),
        }
    }
}

pub(super) static EMPTY: Shape = {
    const POOL: [u8; quads::SIZE + face_mask::SIZE] = {
        let mut pool = [0; quads::SIZE + face_mask::SIZE];
        write(&mut pool, 0, &quads::encode(&[]));
        pool
    };
    let fields = Fields {
        fingerprint: fingerprint([&[]; 3], &[]),
        boxes_at: 0,
        box_count: 0,
        quads_are_exact: true,
        plane_counts: [0; 3],
        bounds: NOWHERE,
        occupancy: Occupancy::EMPTY.encode(),
        faces: [quads::SIZE as u32; 6],
    };
    shape(&fields.encode(), &POOL, &[])
};

pub(super) static CUBE: Shape = {
    const MASK_AT: usize = quads::SIZE + 6 * 4;
    const POOL: [u8; MASK_AT + face_mask::SIZE] = {
        let mut pool = [u8::MAX; MASK_AT + face_mask::SIZE];
        write(&mut pool, 0, &quads::encode(&[Aabb::CELL]));
        let planes = [0_i32.to_le_bytes(), (TICKS_PER_BLOCK as i32).to_le_bytes()];
        write(
            &mut pool,
            quads::SIZE,
            [planes; 3].as_flattened().as_flattened(),
        );
        pool
    };
    let fields = Fields {
        fingerprint: fingerprint([&[0, TICKS_PER_BLOCK]; 3], &[1]),
        boxes_at: 0,
        box_count: 1,
        quads_are_exact: true,
        plane_counts: [2; 3],
        bounds: Aabb::CELL,
        occupancy: Occupancy::CUBE.encode(),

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
