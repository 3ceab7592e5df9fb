//! The blocks of an area of any size: its cubes as rows of bits, and the others one at a time.

use core::array::from_fn;

use super::mask::{Brick, Group, Row};
use super::source::{Internal, Postponed, Source};
use crate::Placed;
use crate::storage::CellKind;
use crate::world::cells::{CellRange, ones};
use crate::world::reach::Area;

/// Visits the cubes that an area touches, and each other block that may reach into it, in any order.
#[inline]
pub(super) fn scan<'shapes, F: Source<'shapes>, V>(
    source: &F,
    area: &Area,
    visitor: &mut V,
    cubes: impl Fn(&mut V, Row),
    others: impl Fn(&mut V, Placed<'shapes>),
) {
    if !F::HAS_MASKS {
        let rows = |visitor: &mut V, brick: Brick, mut bits: u64| {
            while bits != 0 {
                let start = bits.trailing_zeros() & !3;
                let (first, row) = (brick.cell(start), (bits >> start) as u16 & 0b1111);
                cubes(visitor, Row { first, bits: row });
                bits &= !(0b1111 << start);
            }
        };
        return look_up_all(source, area, visitor, rows, others);
    }
    let touched = area.touched.intersection(area.reached);
    for position in area.reached.sections().cells() {
        let postponed = Postponed::new();
        source.view_section(Internal, position, &postponed, |section| {
            section.for_each_row(Group::Cubes, touched, |row| cubes(visitor, row));
            let mut other = |block| others(visitor, block);
            section.for_each_block(Group::Partial, touched, &mut other);
            section.for_each_block(Group::Overhanging, area.reached, &mut other);
            section.for_each_stale(area.reached, &mut other);
        });
        postponed.for_each_block(source, position, &mut |block| others(visitor, block));
    }
}

/// The scan of a source with no masks. It looks each cell up once, and gives the cubes a brick at a time.
#[inline]
pub(super) fn look_up_all<'shapes, V>(
    source: &impl Source<'shapes>,
    area: &Area,
    visitor: &mut V,
    mut cubes: impl FnMut(&mut V, Brick, u64),
    others: impl Fn(&mut V, Placed<'shapes>),
) {
    let bricks = CellRange {
        first: [0; 3],
        end: area
            .reached
            .size()
            .map(|size| size.div_ceil(Brick::SIDE as u32) as i32),
    };
    for index in bricks.cells() {
        let brick = Brick(from_fn(|axis| {
            area.reached.first[axis] + Brick::SIDE * index[axis]
        }));
        let touched = brick.clamp(area.touched);
        let [x, y, z] = from_fn(|axis| brick.overlap_on_axis(touched, axis));
        let in_reach = if area.is_cross {
            x & y | y & z | z & x
        } else {
            u64::MAX
        };
        let mut found = 0;
        for bit in ones(brick.bits(brick.clamp(area.reached)) & in_reach) {
            let cell = brick.cell(bit);
            let block = source.unchecked_block(Internal, cell);
            // Air and stone alternate unpredictably, so they share a branch.
            match block.kind_in(cell) {
                kind @ (CellKind::Empty | CellKind::Cube) => found |= (kind as u64) << bit,
                CellKind::Partial if (x & y & z) >> bit & 1 == 0 => {}
                _ => visit_rarely(
                    &mut |block| others(visitor, source.checked(Internal, block, cell)),
                    block,
                ),
            }
        }
        cubes(visitor, brick, found & x & y & z);
    }
}

/// If this function were inlined, the compiler would set up its registers in every query.
#[inline(never)]
fn visit_rarely<'shapes>(visit: &mut impl FnMut(Placed<'shapes>), block: Placed<'shapes>) {
    visit(block);
}
