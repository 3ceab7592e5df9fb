//! The cubes of a small area, copied to the stack so that a query can look at them again and again.

use core::array::from_fn;
use core::hint::select_unpredictable as select;

use super::brick::{Brick, SIDE, STRIDES};
use super::scan::{look_up_all, scan};
use super::{Group, Layer, Lent, Source};
use crate::world::cells::{CellRange, near_span, ones};
use crate::world::reach::Area;
use crate::{Axis, Placed};

/// The ranges that a window is asked about must be within the cells that its area touches.
pub(in crate::world) trait Window {
    /// The most cells on each axis.
    const SIDE: u32;

    /// A window with no cubes.
    fn at(first: [i32; 3]) -> Self;

    /// Takes in the cubes that an area touches, and visits each other block that may reach into it.
    fn fill<'shapes>(
        &mut self,
        source: &impl Source<'shapes>,
        area: &Area,
        others: impl FnMut(Placed<'shapes>),
    );

    /// Is there a cube in the layers of these cells, anywhere in the area?
    fn has_cube_level_with(&self, cells: CellRange) -> bool;

    /// The plane at which `cells` would run into a cube, going up or down an axis. If they would not, it
    /// is any plane beyond the window.
    fn first_face(&self, cells: CellRange, axis: Axis, positive: bool) -> i32;
}

/// Enough for the move of a player or of most mobs.
pub(in crate::world) struct SmallWindow {
    brick: Brick,
    cubes: u64,
}

impl SmallWindow {
    #[inline]
    pub(in crate::world) fn cubes(&self) -> impl Iterator<Item = [i32; 3]> {
        ones(self.cubes).map(|bit| self.brick.cell(bit))
    }

    #[inline]
    pub(in crate::world) fn has_cube_among(&self, cells: CellRange) -> bool {
        self.cubes & self.brick.bits(cells) != 0
    }

    /// The cubes with a bare face in a plane: those just `above` it, or just below, with none across it.
    #[inline]
    pub(in crate::world) fn exposed(
        &self,
        axis: Axis,
        plane: i32,
        above: bool,
    ) -> impl Iterator<Item = [i32; 3]> {
        let axis = axis as usize;
        let slice =
            |at: i32| self.cubes & self.brick.below(axis, at + 1) & !self.brick.below(axis, at);
        let [low, high] = [slice(plane - 1), slice(plane)];
        let bare = select(
            above,
            high & !(low << STRIDES[axis]),
            low & !(high >> STRIDES[axis]),
        );
        ones(bare).map(|bit| self.brick.cell(bit))
    }
}

impl Window for SmallWindow {
    const SIDE: u32 = 4;

    #[inline]
    fn at(first: [i32; 3]) -> SmallWindow {
        SmallWindow {
            brick: Brick(first),
            cubes: 0,
        }
    }

    #[inline(always)]
    fn fill<'shapes>(
        &mut self,
        source: &impl Source<'shapes>,
        area: &Area,
        mut others: impl FnMut(Placed<'shapes>),
    ) {
        if !has_masks(source) {
            let cubes = |brick: Brick, bits: u64| self.cubes |= self.brick.adopt(brick, bits);
            return look_up_all(source, area, cubes, others);
        }
        area.reached.for_each_section(
            #[inline(always)]
            |position| {
                self.cubes |= source.lend(
                    position,
                    #[inline(always)]
                    |section| section.cubes_of(self.brick, area, &mut others),
                );
            },
        );
        self.cubes &= self.brick.up_to(area.touched.end);
    }

    #[inline]
    fn has_cube_level_with(&self, cells: CellRange) -> bool {
        self.cubes & self.brick.level_with(cells, 1) != 0
    }

    #[inline(always)]
    fn first_face(&self, cells: CellRange, axis: Axis, positive: bool) -> i32 {
        let [u, v] = axis.others();
        let axis = axis as usize;
        let level = self.brick.level_with(cells, u) & self.brick.level_with(cells, v);
        let ahead = select(
            positive,
            !self.brick.below(axis, cells.end[axis]),
            self.brick.below(axis, cells.first[axis]),
        );
        self.brick
            .outer_plane(self.cubes & level & ahead, axis, positive)
    }
}

fn has_masks<'shapes, F: Source<'shapes>>(_: &F) -> bool {
    F::HAS_MASKS
}

impl<'shapes> Lent<'_, 'shapes> {
    /// Returns the cubes that this section has in the brick, and visits its other blocks in the area.
    #[inline]
    fn cubes_of(&self, brick: Brick, area: &Area, others: &mut impl FnMut(Placed<'shapes>)) -> u64 {
        if self.mask.is_empty() {
            return 0;
        }
        let corner = from_fn(|axis| brick.0[axis] - self.corner[axis]);
        // Where nothing is to be looked up, the first plane alone says which cells are cubes.
        let within = self.mask.bits().brick(corner, Group::Within);
        if !self.may_need_lookups(area.reached) {
            return within;
        }
        within & !self.visit_others(brick, area, others)
    }

    /// False only if there is nothing to look up among some cells that are within a few of the section.
    #[inline(always)]
    fn may_need_lookups(&self, cells: CellRange) -> bool {
        let first: [i32; 3] = from_fn(|axis| cells.first[axis] - self.corner[axis]);
        let span = |axis: usize| near_span(first[axis], cells.end[axis] - self.corner[axis]);
        let layers = self.mask.layers_to_look_up();
        let is_large = (cells.end[1] - cells.first[1]).max(cells.end[2] - cells.first[2]) > SIDE;
        layers & span(1) != 0
            && (is_large
                | self
                    .mask
                    .bits()
                    .has_lookups_from(first[1], first[2], span(0)))
    }

    /// Returns the partial blocks of the brick. Out of line, or the compiler would prepare for it in
    /// every query.
    #[inline(never)]
    fn visit_others(
        &self,
        brick: Brick,
        area: &Area,
        visit: &mut impl FnMut(Placed<'shapes>),
    ) -> u64 {
        let corner = from_fn(|axis| brick.0[axis] - self.corner[axis]);
        let partial = self.mask.bits().brick(corner, Group::Partial);
        for bit in ones(partial & brick.up_to(area.touched.end)) {
            visit((self.look_up)(brick.cell(bit)));
        }
        self.for_each_block(Group::Overhanging, area.reached, visit);
        partial
    }
}

/// Enough for a body of 8 blocks that moves by 4.
pub(in crate::world) struct LargeWindow {
    first: [i32; 3],
    /// A bit for each layer that has a cube.
    layers: u16,
    rows: [[[u8; 2]; 16]; 16],
}

impl LargeWindow {
    /// A bit for each index on an axis that is among `cells`.
    #[inline]
    fn span(&self, cells: CellRange, axis: usize) -> u16 {
        let below = |plane: i32| 1_u32.wrapping_shl((plane - self.first[axis]) as u32);
        below(cells.end[axis]).wrapping_sub(below(cells.first[axis])) as u16
    }

    #[inline]
    fn layer(&self, y: u32) -> Layer {
        Layer::from_bytes(bytemuck::cast(self.rows[y as usize % 16]))
    }

    /// The layers that are level with `cells`, laid over one another.
    #[inline]
    fn flattened(&self, cells: CellRange) -> Layer {
        let layers = ones((self.layers & self.span(cells, 1)).into());
        layers.fold(Layer::EMPTY, |all, y| all | self.layer(y))
    }
}

impl Window for LargeWindow {
    const SIDE: u32 = 16;

    #[inline]
    fn at(first: [i32; 3]) -> LargeWindow {
        LargeWindow {
            first,
            layers: 0,
            rows: [[[0; 2]; 16]; 16],
        }
    }

    #[inline]
    fn fill<'shapes>(
        &mut self,
        source: &impl Source<'shapes>,
        area: &Area,
        others: impl FnMut(Placed<'shapes>),
    ) {
        let add = |row: super::Row| {
            let [x, y, z] = from_fn(|axis| row.first[axis] - self.first[axis]);
            let bits = &mut self.rows[y as usize % 16][z as usize % 16];
            *bits = (u16::from_le_bytes(*bits) | row.bits.rotate_left(x as u32)).to_le_bytes();
            self.layers |= 1 << (y as u32 % 16);
        };
        scan(source, area, add, others);
    }

    #[inline]
    fn has_cube_level_with(&self, cells: CellRange) -> bool {
        self.layers & self.span(cells, 1) != 0
    }

    #[inline(always)]
    fn first_face(&self, cells: CellRange, axis: Axis, positive: bool) -> i32 {
        let columns = Layer::of_columns(self.span(cells, 0));
        let rows = self.span(cells, 2);
        let slices: u32 = match axis {
            Axis::X => (self.flattened(cells) & Layer::of_rows(rows))
                .columns()
                .into(),
            Axis::Y => ones(self.layers.into())
                .map(|y| u32::from((self.layer(y) & columns).rows() & rows != 0) << y)
                .sum(),
            Axis::Z => (self.flattened(cells) & columns).rows().into(),
        };
        let axis = axis as usize;
        let from = |plane: i32| u32::MAX.wrapping_shl((plane - self.first[axis]) as u32);
        let low = (slices & from(cells.end[axis])).trailing_zeros() as i32;
        let high = (u64::from(slices & !from(cells.first[axis])) << 32 | 1).ilog2() as i32 - 31;
        self.first[axis] + select(positive, low, high)
    }
}
