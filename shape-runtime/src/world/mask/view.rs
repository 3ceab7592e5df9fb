//! One section as a query sees it: its mask, and a way to look up the blocks that the mask does not describe.

use core::array::from_fn;

use super::{Brick, Group, Layer, SectionMask};
use crate::storage::CellKind;
use crate::world::cells::{CellRange, near_span, ones, span};
use crate::world::reach::Area;
use crate::{Placed, Shape};

/// A section that a query is looking at.
pub struct SectionView<'a, 'shapes> {
    /// The section's first cell.
    pub(in crate::world) corner: [i32; 3],
    pub(in crate::world) mask: &'a SectionMask,
    /// Finds the block of a cell of this section. Call it for a cell that the mask says is neither empty nor a cube, and for
    /// [checking](SectionView::for_each_stale) the mask.
    pub(in crate::world) look_up: &'a dyn Fn([i32; 3]) -> Placed<'shapes>,
}

impl<'a, 'shapes> SectionView<'a, 'shapes> {
    #[inline]
    pub(in crate::world) fn new(
        [x, y, z]: [i32; 3],
        mask: &'a SectionMask,
        look_up: &'a dyn Fn([i32; 3]) -> Placed<'shapes>,
    ) -> Self {
        SectionView {
            corner: [x << 4, y << 4, z << 4],
            mask,
            look_up,
        }
    }

    #[inline]
    pub(in crate::world) fn kind(&self, cell: [i32; 3]) -> CellKind {
        self.mask.bits().kind(local(cell))
    }

    #[inline]
    pub(in crate::world) fn block(&self, cell: [i32; 3]) -> Placed<'shapes> {
        match self.kind(cell) {
            CellKind::Empty => Shape::empty().at(cell),
            CellKind::Cube => Shape::cube().at(cell),
            _ => (self.look_up)(cell),
        }
    }

    /// In a debug build, visits a faulty block for each of these cells that a game's mask has wrong.
    #[inline(always)]
    pub(in crate::world) fn for_each_stale(
        &self,
        cells: CellRange,
        visit: &mut impl FnMut(Placed<'shapes>),
    ) {
        if !(cfg!(debug_assertions) && self.mask.knows_its_table()) {
            return;
        }
        let own = CellRange {
            first: self.corner,
            end: self.corner.map(|at| at + 16),
        };
        for cell in cells.intersection(own).cells() {
            if self.kind(cell) != CellKind::Overhanging {
                let block = (self.look_up)(cell);
                if block.fault().is_some() {
                    visit(block);
                }
            }
        }
    }

    /// Returns the cubes that this section has in the brick, and visits its other blocks in the area.
    #[inline]
    pub(in crate::world) fn cubes_of(
        &self,
        brick: Brick,
        area: &Area,
        others: &mut impl FnMut(Placed<'shapes>),
    ) -> u64 {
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

    /// Might any of these cells need a lookup? A yes may be wrong, but a no is certain. The cells must be within a few
    /// cells of the section.
    #[inline(always)]
    fn may_need_lookups(&self, cells: CellRange) -> bool {
        let first: [i32; 3] = from_fn(|axis| cells.first[axis] - self.corner[axis]);
        let span = |axis: usize| near_span(first[axis], cells.end[axis] - self.corner[axis]);
        let layers = self.mask.layers_to_look_up();
        let is_large =
            (cells.end[1] - cells.first[1]).max(cells.end[2] - cells.first[2]) > Brick::SIDE;
        layers & span(1) != 0
            && (is_large
                | self
                    .mask
                    .bits()
                    .has_lookups_from(first[1], first[2], span(0)))
    }

    /// Visits the blocks that need a lookup, and returns the bits of the brick's partial blocks. If this function were
    /// inlined, the compiler would set up its registers in every query.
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

    /// Gives `cubes` each layer of this section in an area whose reach is at most 8 cells along x and z. Bit `x + 8 * z` is
    /// the cell at that offset from the first that is reached. Visits each other block that may reach into the area.
    #[inline]
    pub(in crate::world) fn for_each_square<V>(
        &self,
        Area {
            touched, reached, ..
        }: &Area,
        visitor: &mut V,
        cubes: impl Fn(&mut V, i32, u64),
        others: impl Fn(&mut V, Placed<'shapes>),
    ) {
        let [x, _, z] = reached.first;
        let square_of = |cells: &CellRange| {
            let [columns, rows] = [0, 2].map(|axis| {
                let [first, end] = [
                    cells.first[axis].max(self.corner[axis]),
                    cells.end[axis].min(self.corner[axis] + 16),
                ];
                [first, end.max(first)].map(|at| (at - reached.first[axis]) as u32)
            });
            let below = |bits: u32| 1_u64.unbounded_shl(bits).wrapping_sub(1);
            ((below(columns[1]) ^ below(columns[0])) * 0x0101_0101_0101_0101)
                & (below(8 * rows[1]) ^ below(8 * rows[0]))
        };
        let (layers, touched_layers) = (
            self.mask.layers(Group::Cubes) | self.mask.layers_to_look_up(),
            self.span(*touched, 1),
        );
        let [in_touch, in_reach] = [touched, reached].map(square_of);
        for local_y in ones((layers & self.span(*reached, 1)).into()) {
            let y = self.corner[1] + local_y as i32;
            let [low, high] =
                self.mask
                    .bits()
                    .square([x - self.corner[0], local_y as i32, z - self.corner[2]]);
            let in_touch = in_touch & u64::from(touched_layers >> local_y & 1).wrapping_neg();
            cubes(visitor, y, Group::Cubes.pick(low, high) & in_touch);
            for bit in ones(high & (in_touch | in_reach & !low)) {
                others(
                    visitor,
                    (self.look_up)([x + bit as i32 % 8, y, z + bit as i32 / 8]),
                );
            }
        }
    }

    /// A bit for each index on an axis that is among `cells`.
    #[inline]
    fn span(&self, cells: CellRange, axis: usize) -> u16 {
        span(
            cells.first[axis] - self.corner[axis],
            cells.end[axis] - self.corner[axis],
        )
    }

    #[inline(always)]
    pub(in crate::world) fn for_each_row(
        &self,
        group: Group,
        cells: CellRange,
        mut visit: impl FnMut(Row),
    ) {
        let layers = self.span(cells, 1) & self.mask.layers(group);
        if layers == 0 {
            return;
        }
        let [columns, rows] = [self.span(cells, 0), self.span(cells, 2)];
        let bits = self.mask.bits();
        for y in ones(layers.into()) {
            let occupied = (bits.layer(y, group) & Layer::of_columns(columns)).rows();
            for z in ones((occupied & rows).into()) {
                visit(Row {
                    first: [
                        self.corner[0],
                        self.corner[1] + y as i32,
                        self.corner[2] + z as i32,
                    ],
                    bits: bits.row(y, z, group) & columns,
                });
            }
        }
    }

    /// Looks up each block of a group, which must not include cubes.
    #[inline]
    pub(in crate::world) fn for_each_block(
        &self,
        group: Group,
        cells: CellRange,
        visit: &mut impl FnMut(Placed<'shapes>),
    ) {
        self.for_each_row(group, cells, |row| {
            row.cells().for_each(|cell| visit((self.look_up)(cell)))
        });
    }
}

/// Where a cell is within its section.
#[inline]
pub(in crate::world) fn local([x, y, z]: [i32; 3]) -> [u8; 3] {
    [x as u8 % 16, y as u8 % 16, z as u8 % 16]
}

/// A selection from a row of 16 cells along x. It has at least one.
#[derive(Clone, Copy)]
pub(crate) struct Row {
    /// The cell of bit 0.
    pub(crate) first: [i32; 3],
    pub(crate) bits: u16,
}

impl Row {
    #[inline]
    pub(crate) fn cells(self) -> impl Iterator<Item = [i32; 3]> {
        let [x, y, z] = self.first;
        ones(self.bits.into()).map(move |bit| [x + bit as i32, y, z])
    }
}
