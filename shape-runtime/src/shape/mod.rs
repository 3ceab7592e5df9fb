//! The shape type: how to get one, what can be read straight off it, and how to show it.

mod build;
#[cfg(feature = "serde")]
mod serde;
mod svg;
mod text;

use core::hash::{Hash, Hasher};
use core::mem;

use bitvec::{order::Lsb0, slice::BitSlice};

use crate::form::Form;
use crate::storage::{CellKind, HEADER_SIZE, StoredShape, Verdict};
use crate::ticks::{TICKS_PER_BLOCK, TickBox, to_blocks};
use crate::{Aabb, Axis};

/// A solid made of axis-aligned boxes, in canonical form.
///
/// Two shapes are equal, and hash alike, exactly when they cover the same points: however they
/// were written, whichever table they are in, and whether they were built by the macro or at run
/// time. Coordinates are in blocks, with the shape's own cell from 0 to 1.
///
/// No query on a shape allocates or panics. `Debug` lists its boxes, and `Display` draws it.
///
/// ```
/// # use blockshapes::{Aabb, Shape};
/// let halves = Shape::from_boxes([
///     Aabb::new([0.0, 0.0, 0.0], [1.0, 0.5, 1.0]),
///     Aabb::new([0.0, 0.5, 0.0], [1.0, 1.0, 1.0]),
/// ])?;
/// assert_eq!(&halves, Shape::cube());
/// assert_eq!(halves.boxes().len(), 1);
/// # Ok::<(), blockshapes::ShapeError>(())
/// ```
#[doc(alias = "VoxelShape")]
#[derive(Clone)]
pub struct Shape {
    pub(crate) stored: StoredShape,
}

static EMPTY: Shape = Shape::new(StoredShape::EMPTY);
static CUBE: Shape = Shape::new(StoredShape::CUBE);

/// The shapes of a module, from the fields of a `PackedShapes`, for the compiler to evaluate. They
/// are made in a loop because rustc takes quadratic time over an array of calls.
pub const fn shapes<const N: usize>(
    headers: &[u8],
    word_counts: &[u8],
    pool: &'static [u8],
    mut words: &'static [u32],
    is_minecrafts: bool,
) -> [Shape; N] {
    let headers = headers.as_chunks::<HEADER_SIZE>().0;
    let word_counts = word_counts.as_chunks().0;
    let mut shapes = [const { Shape::new(StoredShape::borrowed(&[0; HEADER_SIZE], &[], &[])) }; N];
    let mut index = 0;
    while index < N {
        let voxels;
        (voxels, words) = words.split_at(u32::from_le_bytes(word_counts[index]) as usize);
        let stored = StoredShape::borrowed(&headers[index], pool, voxels);
        let shape = Shape::new(stored.marked_as_minecrafts(is_minecrafts));
        // Assigning would drop the placeholder, which a `const fn` may not do. The placeholder owns nothing, so forgetting
        // it leaks nothing.
        mem::forget(mem::replace(&mut shapes[index], shape));
        index += 1;
    }
    shapes
}

impl Form {
    /// A shape that owns its data.
    pub fn to_shape(&self) -> Shape {
        Shape::new(StoredShape::new(self))
    }
}

impl Shape {
    pub(crate) const fn new(stored: StoredShape) -> Shape {
        Shape { stored }
    }

    /// The shape with nothing in it.
    #[inline]
    #[must_use]
    pub const fn empty() -> &'static Shape {
        &EMPTY
    }

    /// The shape that fills its cell.
    #[doc(alias = "block")]
    #[inline]
    #[must_use]
    pub const fn cube() -> &'static Shape {
        &CUBE
    }

    /// Does the shape cover no point at all?
    #[inline]
    #[must_use]
    pub const fn is_empty(&self) -> bool {
        self.stored.box_count() == 0
    }

    /// Is the shape its cell, no more and no less?
    #[doc(alias = "isShapeFullBlock")]
    #[inline]
    #[must_use]
    pub const fn is_cube(&self) -> bool {
        matches!(self.stored.cell_kind(), CellKind::Cube)
    }

    /// The smallest box that holds the shape. The empty shape has none.
    #[inline]
    #[must_use]
    pub const fn bounds(&self) -> Option<Aabb> {
        if self.is_empty() {
            None
        } else {
            Some(self.stored.bounds())
        }
    }

    /// The volume, in cubic blocks.
    #[must_use]
    pub fn volume(&self) -> f64 {
        let ticks: u128 = self.stored.tick_boxes().map(TickBox::volume).sum();
        ticks as f64 / (TICKS_PER_BLOCK as u128).pow(3) as f64
    }

    /// A short list of disjoint boxes that make up the shape.
    ///
    /// Equal shapes give the same list. Which list that is may change from one release to the next.
    #[doc(alias = "toAabbs", alias = "forAllBoxes")]
    #[inline]
    #[expect(
        clippy::implied_bounds_in_impls,
        reason = "rustdoc shows the item type only on `Iterator`"
    )]
    pub fn boxes(&self) -> impl Iterator<Item = Aabb> + ExactSizeIterator + Clone {
        self.stored.boxes()
    }

    /// The planes on `axis` across which the solid changes, in ascending order. The empty shape has
    /// none, and any other has at least two.
    #[doc(alias = "getCoords")]
    #[expect(
        clippy::implied_bounds_in_impls,
        reason = "rustdoc shows the item type only on `Iterator`"
    )]
    pub fn boundaries(&self, axis: Axis) -> impl Iterator<Item = f64> + ExactSizeIterator + Clone {
        self.stored.grid().planes[axis as usize]
            .iter()
            .map(to_blocks)
    }

    /// A bit for each cell between the [boundaries](Shape::boundaries), set where the cell is
    /// solid. With `ny` cells along y and `nz` along z, cell `(x, y, z)` is bit
    /// `(x * ny + y) * nz + z`.
    #[must_use]
    pub fn voxels(&self) -> &BitSlice<u32, Lsb0> {
        self.stored.grid().voxels()
    }

    #[inline(never)]
    fn has_the_form_of(&self, other: &Shape) -> bool {
        self.stored.grid() == other.stored.grid()
    }
}

impl PartialEq for Shape {
    #[inline]
    fn eq(&self, other: &Shape) -> bool {
        let verdict = Verdict {
            surely: core::ptr::eq(self, other),
            possibly: self.stored.fingerprint() == other.stored.fingerprint(),
        };
        verdict.or_decide(|| self.has_the_form_of(other))
    }
}

impl Eq for Shape {}

impl Hash for Shape {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.stored.fingerprint());
    }
}

/// The empty shape.
impl Default for Shape {
    fn default() -> Shape {
        Shape::empty().clone()
    }
}
