//! The blocks of an area of any size: its cubes as rows of bits, and the others one at a time.

use core::array::from_fn;

use super::brick::{Brick, SIDE};
use super::{Group, Layer, Lent, Source};
use crate::Placed;
use crate::storage::CellKind;
use crate::world::cells::{CellRange, ones, span};
use crate::world::reach::Area;

/// Some of 16 cells along x. There is at least one.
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

/// Visits the cubes that an area touches, and each other block that may reach into it, in any order.
#[inline]
pub(in crate::world) fn scan<'shapes, F: Source<'shapes>>(
    source: &F,
    area: &Area,
    mut cubes: impl FnMut(Row),
    mut others: impl FnMut(Placed<'shapes>),
) {
    if !F::HAS_MASKS {
        let each_cube = |brick: Brick, bits: u64| {
            ones(bits).for_each(|bit| {
                cubes(Row {
                    first: brick.cell(bit),
                    bits: 1,
                })
            });
        };
        return look_up_all(source, area, each_cube, others);
    }
    let touched = area.touched.shared_with(area.reached);
    for position in area.reached.sections().cells() {
        source.lend(position, |section| {
            section.for_each_row(Group::Cubes, touched, &mut cubes);
            section.for_each_block(Group::Partial, touched, &mut others);
            section.for_each_block(Group::Overhanging, area.reached, &mut others);
        });
    }
}

/// The scan of a source with no masks. It looks each cell up once, and gives the cubes a brick at a time.
#[inline(always)]
pub(super) fn look_up_all<'shapes>(
    source: &impl Source<'shapes>,
    area: &Area,
    mut cubes: impl FnMut(Brick, u64),
    mut others: impl FnMut(Placed<'shapes>),
) {
    let bricks = CellRange {
        first: [0; 3],
        end: area
            .reached
            .size()
            .map(|size| size.div_ceil(SIDE as u32) as i32),
    };
    for index in bricks.cells() {
        let brick = Brick(from_fn(|axis| {
            area.reached.first[axis] + SIDE * index[axis]
        }));
        let touched = brick.clamp(area.touched);
        let [x, y, z] = from_fn(|axis| brick.level_with(touched, axis));
        let in_reach = if area.is_cross {
            x & y | y & z | z & x
        } else {
            u64::MAX
        };
        let mut found = 0;
        for bit in ones(brick.bits(brick.clamp(area.reached)) & in_reach) {
            let cell = brick.cell(bit);
            let block = source.block(cell);
            // Air and stone alternate unpredictably, so they share a branch.
            match block.kind_in(cell) {
                kind @ (CellKind::Empty | CellKind::Cube) => found |= (kind as u64) << bit,
                CellKind::Partial if (x & y & z) >> bit & 1 == 0 => {}
                _ => visit_rarely(&mut others, block),
            }
        }
        cubes(brick, found & x & y & z);
    }
}

/// Out of line, or the compiler would prepare for it in every query.
#[inline(never)]
fn visit_rarely<'shapes>(visit: &mut impl FnMut(Placed<'shapes>), block: Placed<'shapes>) {
    visit(block);
}

impl<'shapes> Lent<'_, 'shapes> {
    /// A bit for each index on an axis that is among `cells`.
    #[inline]
    pub(in crate::world) fn span(&self, cells: CellRange, axis: usize) -> u16 {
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

    /// Looks up the blocks of a group that has no cubes.
    #[inline(always)]
    pub(super) fn for_each_block(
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
