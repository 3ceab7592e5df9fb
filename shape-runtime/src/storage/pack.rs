//! Turns a canonical form into the data that queries read, at compile time or at run time.

use alloc::{borrow::Cow, collections::BTreeMap, vec::Vec};

use super::bytes::{read, write};
use super::face_mask::{self, FaceMask};
use super::layout::{Fields, HEADER_SIZE, Header, PoolLayout, StoredFace, encode_exact_box};
use super::occupancy::Occupancy;
use super::{CellKind, StoredShape, batch};
use crate::form::{Form, fingerprint};
use crate::ticks::{TICKS_PER_BLOCK, Tick, TickBox, to_blocks};
use crate::{Aabb, Direction};

/// Any number of shapes, as the macro emits them.
#[derive(Default)]
pub struct PackedShapes {
    /// Each shape's header.
    pub headers: Vec<u8>,
    /// Each shape's number of voxel words, in four bytes.
    pub word_counts: Vec<u8>,
    /// What the headers point to.
    pub pool: Vec<u8>,
    /// All the voxels.
    pub words: Vec<u32>,
    /// Where each distinct face mask is in the pool.
    masks: BTreeMap<[u8; face_mask::SIZE], usize>,
}

impl PackedShapes {
    /// Adds a shape after the others.
    pub(crate) fn push(&mut self, form: &Form) {
        let boxes: Vec<Aabb> = form.boxes.iter().map(|part| part.to_aabb()).collect();
        let planes = form.planes.concat();
        let is_f32 = |blocks: f64| f64::from(blocks as f32) == blocks;
        let pool_layout = PoolLayout {
            start: self.pool.len(),
            box_count: boxes.len(),
            fits_f32: planes.iter().all(|&plane| is_f32(to_blocks(plane))),
        };
        self.pool.resize(pool_layout.plane_at(planes.len()), 0);
        write_solid(&mut self.pool, pool_layout, &boxes, &planes);

        let fields = Fields {
            fingerprint: form.fingerprint(),
            occupancy: Occupancy::of(&form.boxes),
            plane_counts: [0, 1, 2].map(|axis| form.planes[axis].len() as u16),
            bounds: form.bounds().map_or(Aabb::NOWHERE, TickBox::to_aabb),
            faces: Direction::ALL.map(|direction| self.push_face(form, direction)),
            pool_layout,
            cell_kind: match form.bounds() {
                None => CellKind::Empty,
                Some(_) if form.boxes == [TickBox::CELL] => CellKind::Cube,
                Some(bounds) if TickBox::CELL.contains_box(bounds) => CellKind::Partial,
                Some(_) => CellKind::Overhanging,
            },
        };
        self.headers.extend_from_slice(&fields.encode());
        self.word_counts
            .extend_from_slice(&(form.voxels.len() as u32).to_le_bytes());
        self.words.extend_from_slice(&form.voxels);
    }

    /// The shapes, with data that is never freed.
    pub(crate) fn leak(self) -> impl Iterator<Item = StoredShape> {
        let pool: &'static [u8] = self.pool.leak();
        let mut words: &'static [u32] = self.words.leak();
        (0..self.headers.len() / HEADER_SIZE).map(move |index| {
            let count = u32::from_le_bytes(*read(&self.word_counts, 4 * index));
            let voxels;
            (voxels, words) = words.split_at(count as usize);
            StoredShape::borrowed(read(&self.headers, HEADER_SIZE * index), pool, voxels)
        })
    }

    fn push_face(&mut self, form: &Form, direction: Direction) -> StoredFace {
        let face = FaceMask::of(&form.boxes, direction);
        let bytes = face.mask.encode();
        let mask_at = *self.masks.entry(bytes).or_insert_with(|| {
            self.pool.extend_from_slice(&bytes);
            self.pool.len() - bytes.len()
        });
        StoredFace::new(mask_at, face.is_empty, face.is_on_grid)
    }
}

/// Writes a shape's boxes and planes where `layout` says.
const fn write_solid(pool: &mut [u8], layout: PoolLayout, boxes: &[Aabb], planes: &[Tick]) {
    let mut index = 0;
    while index < layout.batch_count() {
        let rest = boxes.split_at(index * batch::LANES).1;
        write(pool, layout.batch_at(index), &batch::encode(rest));
        index += 1;
    }
    let mut index = 0;
    while !layout.fits_f32 && index < boxes.len() {
        let bytes = encode_exact_box(boxes[index]);
        write(pool, layout.exact_box_at(index), &bytes);
        index += 1;
    }
    let mut index = 0;
    while index < planes.len() {
        let bytes = (planes[index] as i32).to_le_bytes();
        write(pool, layout.plane_at(index), &bytes);
        index += 1;
    }
}

impl StoredShape {
    /// A shape that owns its data.
    pub(crate) fn new(form: &Form) -> StoredShape {
        let mut packed = PackedShapes::default();
        packed.push(form);
        StoredShape {
            header: Header(*read(&packed.headers, 0)),
            pool: Cow::Owned(packed.pool),
            voxels: Cow::Owned(packed.words),
        }
    }

    /// The canonical form that the shape was packed from.
    pub(crate) fn to_form(&self) -> Form {
        Form {
            planes: self.grid().planes.map(|planes| planes.iter().collect()),
            voxels: self.voxels.to_vec(),
            boxes: self.tick_boxes().collect(),
        }
    }

    /// The most bytes that the form can add to a pool.
    pub(crate) fn most_bytes(&self) -> usize {
        let layout = self.header.pool_layout();
        let planes = (0..3).map(|axis| self.plane_count(axis)).sum();
        layout.plane_at(planes) - layout.start + 6 * face_mask::SIZE
    }

    pub(crate) const EMPTY: StoredShape = {
        const LAYOUT: PoolLayout = first_in_pool(0);
        const MASK_AT: usize = LAYOUT.plane_at(0);
        const POOL: [u8; MASK_AT + face_mask::SIZE] = {
            let mut pool = [0; MASK_AT + face_mask::SIZE];
            write_solid(&mut pool, LAYOUT, &[], &[]);
            pool
        };
        let fields = Fields {
            fingerprint: fingerprint([&[]; 3], &[]),
            occupancy: Occupancy::EMPTY,
            plane_counts: [0; 3],
            bounds: Aabb::NOWHERE,
            faces: [StoredFace::new(MASK_AT, true, true); 6],
            cell_kind: CellKind::Empty,
            pool_layout: LAYOUT,
        };
        StoredShape::borrowed(&fields.encode(), &POOL, &[])
    };

    pub(crate) const CUBE: StoredShape = {
        const PLANES: [Tick; 2] = [0, TICKS_PER_BLOCK];
        const LAYOUT: PoolLayout = first_in_pool(1);
        const MASK_AT: usize = LAYOUT.plane_at(6);
        const POOL: [u8; MASK_AT + face_mask::SIZE] = {
            let mut pool = [u8::MAX; MASK_AT + face_mask::SIZE];
            write_solid(&mut pool, LAYOUT, &[Aabb::CELL], [PLANES; 3].as_flattened());
            pool
        };
        let fields = Fields {
            fingerprint: fingerprint([&PLANES; 3], &[1]),
            occupancy: Occupancy::CUBE,
            plane_counts: [2; 3],
            bounds: Aabb::CELL,
            faces: [StoredFace::new(MASK_AT, false, true); 6],
            cell_kind: CellKind::Cube,
            pool_layout: LAYOUT,
        };
        StoredShape::borrowed(&fields.encode(), &POOL, &[1])
    };
}

const fn first_in_pool(box_count: usize) -> PoolLayout {
    PoolLayout {
        start: 0,
        box_count,
        fits_f32: true,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Shape;

    #[test]
    fn the_built_in_shapes_are_what_packing_gives() {
        for (built_in, form) in [
            (StoredShape::EMPTY, Form::default()),
            (StoredShape::CUBE, Form::from_box(TickBox::CELL)),
        ] {
            let packed = StoredShape::new(&form);
            assert_eq!(built_in.header.0, packed.header.0);
            assert_eq!(built_in.pool, packed.pool);
            assert_eq!(built_in.voxels, packed.voxels);
        }
    }

    #[test]
    fn a_shared_fingerprint_does_not_make_shapes_equal() {
        let mut forged = Shape::from_boxes([Aabb::new([0.0; 3], [1.0, 0.5, 1.0])]).unwrap();
        forged.stored.header.0[..8].copy_from_slice(&StoredShape::CUBE.header.0[..8]);
        assert_eq!(forged.stored.fingerprint(), StoredShape::CUBE.fingerprint());
        assert_ne!(&forged, Shape::cube());
        assert!(!forged.is_cube());
    }
}
