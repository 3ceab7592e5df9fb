//! The shape type, and what can be read straight off it.

mod build;
mod collide;
mod edges;
mod face;
mod face_mask;
mod grid;
mod header;

mod occupancy;
mod pack;
mod predicates;
mod quads;
mod raycast;
mod svg;
mod text;

use alloc::borrow::Cow;
use core::array::from_fn;
use core::hash::{Hash, Hasher};

use bitvec::{order::Lsb0, slice::BitSlice};
use wide::f32x4;

use crate::bytes::read;
use crate::ticks::{TICKS_PER_BLOCK, TickBox, to_blocks};
use crate::{Aabb, Axis};
pub(crate) use collide::{afresh, gap_to_box};
pub use face::{Face, Support};
use grid::Grid;
use header::Header;
use occupancy::Verdict;
pub use pack::{PackedShapes, shapes};
use quads::{LANES, Quad};

const EXACT_BOX_SIZE: usize = 6 * 8;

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
#[derive(Clone)]
#[repr(C, align(64))]
pub struct Shape {
    header: Header,
    /// Holds what the header points to. All the shapes of a module share one.
    pool: Cow<'static, [u8]>,
    voxels: Cow<'static, [u32]>,
}

impl Shape {
    /// The shape with nothing in it.
    #[inline]
    #[must_use]
    pub const fn empty() -> &'static Shape {
        &pack::EMPTY
    }

    /// The shape that fills its cell.
    #[inline]
    #[must_use]
    pub const fn cube() -> &'static Shape {
        &pack::CUBE
    }

    /// Does the shape cover no point at all?
    #[inline]
    #[must_use]
    pub const fn is_empty(&self) -> bool {
        self.header.box_count() == 0
    }

    /// Is the shape its cell, no more and no less?
    #[inline]
    #[must_use]
    pub fn is_cube(&self) -> bool {
        (self.header.box_count() == 1) & (self.header.bounds() == Aabb::CELL)
    }

    /// The smallest box that holds the shape. The empty shape has none.
    #[inline]
    #[must_use]
    pub const fn bounds(&self) -> Option<Aabb> {
        if self.is_empty() {
            None
        } else {
            Some(self.header.bounds())
        }
    }

    /// The volume, in cubic blocks.
    #[must_use]
    pub fn volume(&self) -> f64 {
        let ticks: u128 = self.tick_boxes().map(TickBox::volume).sum();
        ticks as f64 / (TICKS_PER_BLOCK as u128).pow(3) as f64
    }

    /// A short list of disjoint boxes that make up the shape.
    ///
    /// Equal shapes give the same list. Which list that is may change from one release to the next.
    #[inline]
    pub fn boxes(&self) -> impl ExactSizeIterator<Item = Aabb> + Clone {
        (0..self.header.box_count()).map(|index| self.part(index))
    }

    /// The planes on `axis` across which the solid changes, in ascending order. The empty shape has
    /// none, and any other has at least two.
    pub fn boundaries(&self, axis: Axis) -> impl ExactSizeIterator<Item = f64> + Clone {
        self.grid().planes[axis as usize].iter().map(to_blocks)
    }

    /// A bit for each cell between the [boundaries](Shape::boundaries), set where the cell is
    /// solid. With `ny` cells along y and `nz` along z, cell `(x, y, z)` is bit
    /// `(x * ny + y) * nz + z`.
    #[must_use]
    pub fn voxels(&self) -> &BitSlice<u32, Lsb0> {
        &BitSlice::from_slice(&self.voxels)[..self.grid().size().iter().product()]
    }

    /// The bounds, which for the empty shape are inverted so that they meet nothing.
    #[inline]
    pub(crate) const fn extent(&self) -> Aabb {
        self.header.bounds()
    }

    #[inline(always)]
    fn quad(&self, index: usize) -> Quad<'_> {
        Quad(read(
            &self.pool,
            self.header.boxes_at() + index * quads::SIZE,
        ))
    }

    /// All but the first.
    #[inline(always)]
    fn later_quads(&self) -> &[[u8; quads::SIZE]] {
        self.pool[self.header.boxes_at() + quads::SIZE..self.end_of_quads()]
            .as_chunks()
            .0
    }

    /// One of the boxes, exactly.
    #[inline(always)]
    fn part(&self, index: usize) -> Aabb {
        if self.header.quads_are_exact() {
            return self.quad(index / LANES).aabb(index % LANES);
        }
        let stored: &[u8; EXACT_BOX_SIZE] =
            read(&self.pool, self.end_of_quads() + index * EXACT_BOX_SIZE);
        let coordinate = |at: usize| f64::from_le_bytes(stored.as_chunks().0[at]);
        Aabb::new(from_fn(coordinate), from_fn(|axis| coordinate(axis + 3)))
    }

    /// The boxes in the lanes that `select` sets in each quad.
    #[inline(always)]
    fn parts_where(&self, select: impl Fn(Quad<'_>) -> f32x4) -> impl Iterator<Item = Aabb> {
        let (mut later, mut first, mut lanes) = (
            self.later_quads().iter(),
            0,
            select(self.quad(0)).move_mask(),
        );
        core::iter::from_fn(move || {
            while lanes == 0 {
                (first, lanes) = (first + LANES, select(Quad(later.next()?)).move_mask());
            }
            let index = first + lanes.trailing_zeros() as usize;
            lanes &= lanes - 1;
            (index < self.header.box_count()).then(|| self.part(index))
        })
    }

    #[inline]
    fn tick_boxes(&self) -> impl ExactSizeIterator<Item = TickBox> + Clone {
        self.boxes().map(TickBox::from_stored)
    }

    #[inline]
    fn end_of_quads(&self) -> usize {
        self.header.boxes_at() + quads::SIZE * quads::count(self.header.box_count())
    }

    #[inline]
    fn grid(&self) -> Grid<'_> {
        let exact_boxes = if self.header.quads_are_exact() {
            0
        } else {
            self.header.box_count()
        };
        let planes_at = self.end_of_quads() + EXACT_BOX_SIZE * exact_boxes;
        let counts = [0, 1, 2].map(|axis| self.header.plane_count(axis));
        Grid::new(&self.pool[planes_at..], counts, &self.voxels)
    }

    #[inline(never)]
    fn has_the_form_of(&self, other: &Shape) -> bool {
        self.grid() == other.grid()
    }
}

impl PartialEq for Shape {
    #[inline]
    fn eq(&self, other: &Shape) -> bool {
        let verdict = Verdict {
            surely: core::ptr::eq(self, other),
            possibly: self.header.fingerprint() == other.header.fingerprint(),
        };
        verdict.or_decide(|| self.has_the_form_of(other))
    }
}

impl Eq for Shape {}

impl Hash for Shape {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.header.fingerprint());
    }
}

/// The empty shape.
impl Default for Shape {
    fn default() -> Shape {
        Shape::empty().clone()
    }
}
