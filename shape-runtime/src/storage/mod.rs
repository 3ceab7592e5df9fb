//! How a shape is stored. Only this folder knows a shape's bytes; [`layout`] draws them.
//!
//! Queries see a [`StoredShape`]: its boxes and its grid, which are exact, and shortcuts, which are
//! quick. A shortcut gives the exact answer or says that it cannot tell.

mod batch;
mod bounds;
mod box_lanes;
mod bytes;
mod face_mask;
mod grid;
mod layout;
mod occupancy;
mod pack;
mod ray_lanes;

use alloc::borrow::Cow;
use core::array::from_fn;

use crate::ticks::TickBox;
use crate::{Aabb, Direction};
use batch::{Batch, LANES};
pub(crate) use bytes::read;
pub(crate) use face_mask::{FaceMask, Rectangle, face_layer};
pub(crate) use grid::Grid;
use layout::Header;
pub(crate) use layout::{CellKind, HEADER_SIZE, StoredFace};
use occupancy::Occupancy;
pub(crate) use occupancy::Verdict;
pub use pack::PackedShapes;
pub(crate) use ray_lanes::Passage;

/// A shape's data.
#[derive(Clone)]
#[repr(C, align(64))]
pub(crate) struct StoredShape {
    header: Header,
    /// Holds what the header points to. All the shapes of a module share one.
    pool: Cow<'static, [u8]>,
    voxels: Cow<'static, [u32]>,
}

impl StoredShape {
    /// A shape whose data the macro has emitted.
    pub(crate) const fn borrowed(
        header: &[u8; HEADER_SIZE],
        pool: &'static [u8],
        voxels: &'static [u32],
    ) -> StoredShape {
        StoredShape {
            header: Header(*header),
            pool: Cow::Borrowed(pool),
            voxels: Cow::Borrowed(voxels),
        }
    }

    /// Whether the shape is from one of Minecraft's tables, which allow for no rounding of positions. The flag has no part in
    /// equality.
    #[inline]
    pub(crate) const fn is_minecrafts(&self) -> bool {
        self.header.is_minecrafts()
    }

    pub(crate) const fn marked_as_minecrafts(mut self, is_minecrafts: bool) -> StoredShape {
        self.header.set_is_minecrafts(is_minecrafts);
        self
    }

    #[inline]
    pub(crate) const fn box_count(&self) -> usize {
        self.header.box_count()
    }

    /// The bounds. Those of the empty shape are inverted, so that they intersect nothing.
    #[inline]
    pub(crate) const fn bounds(&self) -> Aabb {
        self.header.bounds()
    }

    /// What the shape is to a section's mask, if it is not shifted from its cell.
    #[inline]
    pub(crate) const fn cell_kind(&self) -> CellKind {
        self.header.cell_kind()
    }

    /// Is every plane on a grid of 1/2^n? Then adding a cell to one is exact.
    #[inline]
    pub(crate) fn is_dyadic(&self) -> bool {
        self.header.pool_layout().fits_f32
    }

    /// Equal for equal shapes.
    #[inline]
    pub(crate) fn fingerprint(&self) -> u64 {
        self.header.fingerprint()
    }

    #[inline]
    pub(crate) fn occupancy(&self) -> Occupancy {
        self.header.occupancy()
    }

    #[inline]
    pub(crate) const fn face(&self, direction: Direction) -> StoredFace {
        self.header.face(direction)
    }

    #[inline]
    pub(crate) const fn face_mask(&self, direction: Direction) -> FaceMask {
        // A `const fn` may not dereference a `Cow`.
        let pool = match &self.pool {
            Cow::Borrowed(pool) => pool,
            Cow::Owned(pool) => pool.as_slice(),
        };
        FaceMask::decode(read(pool, self.face(direction).mask_at()))
    }

    #[inline]
    pub(crate) fn plane_count(&self, axis: usize) -> usize {
        self.header.plane_count(axis)
    }

    #[inline]
    pub(crate) fn grid(&self) -> Grid<'_> {
        let planes = &self.pool[self.header.pool_layout().planes_at()..];
        Grid::new(planes, from_fn(|axis| self.plane_count(axis)), &self.voxels)
    }

    #[inline]
    pub(crate) fn boxes(&self) -> impl ExactSizeIterator<Item = Aabb> + Clone {
        (0..self.box_count()).map(|index| self.box_at(index))
    }

    /// The box of a dyadic shape that has just one. The pool is not read.
    #[inline]
    pub(crate) fn only_dyadic_box(&self) -> Option<Aabb> {
        (self.is_dyadic() & (self.box_count() == 1)).then(|| self.bounds())
    }

    /// The boxes, if the shape is dyadic and they are too few to be worth filtering.
    #[inline]
    pub(crate) fn few_dyadic_boxes(&self) -> Option<impl Iterator<Item = Aabb>> {
        let count = self.box_count();
        let batch = self.batch(0);
        (self.is_dyadic() & (count <= LANES)).then(|| (0..count).map(move |lane| batch.aabb(lane)))
    }

    /// Visits the boxes of a dyadic shape, each as `[max, -min]` on each axis.
    #[inline]
    pub(crate) fn for_each_dyadic_box(&self, mut visit: impl FnMut([[f64; 2]; 3])) {
        debug_assert!(self.is_dyadic());
        for index in 0..self.box_count() {
            let batch = self.batch(index / LANES);
            let plane = |row: usize| f64::from(batch.get(row, index));
            visit(from_fn(|axis| [plane(axis), plane(axis + 3)]));
        }
    }

    #[inline]
    pub(crate) fn tick_boxes(&self) -> impl ExactSizeIterator<Item = TickBox> + Clone {
        self.boxes().map(TickBox::from_stored)
    }

    #[inline(always)]
    fn box_at(&self, index: usize) -> Aabb {
        debug_assert!(index < self.box_count());
        let layout = self.header.pool_layout();
        if layout.fits_f32 {
            return self.batch(index / LANES).aabb(index % LANES);
        }
        self.exact_box(index)
    }

    #[inline]
    fn exact_box(&self, index: usize) -> Aabb {
        let at = self.header.pool_layout().exact_box_at(index);
        layout::decode_exact_box(read(&self.pool, at))
    }

    #[inline]
    fn batch(&self, index: usize) -> Batch<'_> {
        Batch(read(&self.pool, self.header.pool_layout().batch_at(index)))
    }

    /// Nearly every shape has one batch, so callers test that one without a loop, and start here at 1.
    #[inline]
    fn batches_from(&self, first: usize) -> impl Iterator<Item = Batch<'_>> {
        let layout = self.header.pool_layout();
        let bytes = &self.pool[layout.batch_at(first)..layout.exact_box_at(0)];
        bytes.as_chunks().0.iter().map(Batch)
    }

    /// Visits the boxes whose lanes are set in what `select` gives for their batch.
    #[inline]
    fn for_each_box_where(
        &self,
        select: impl Fn(Batch<'_>) -> wide::f32x4,
        mut visit: impl FnMut(Aabb),
    ) {
        let layout = self.header.pool_layout();
        let mut first = 0;
        while first < layout.box_count {
            let batch = self.batch(first / LANES);
            let used = (1 << (layout.box_count - first).min(LANES)) - 1;
            let mut lanes = select(batch).move_mask() & used;
            while lanes != 0 {
                let lane = lanes.trailing_zeros() as usize;
                lanes &= lanes - 1;
                visit(if layout.fits_f32 {
                    batch.aabb(lane)
                } else {
                    self.exact_box(first + lane)
                });
            }
            first += LANES;
        }
    }
}
