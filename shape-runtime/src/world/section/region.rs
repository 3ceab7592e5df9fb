//! The blocks of one section that are near a box.

use core::array::from_fn;

use super::{Open, Section, Sections};
use crate::storage::Group;
use crate::world::cells::CellRange;
use crate::world::source::Found;
use crate::world::window::{STRIDES, Window, below, ones};
use crate::{Aabb, Placed, Shape};

/// A bit for each index from `first` up to `end` that is within a section.
#[inline(always)]
pub(super) fn span(first: i32, end: i32) -> u16 {
    (u32::MAX << first.clamp(0, 16) & !(u32::MAX << end.clamp(0, 16))) as u16
}

impl<'shapes, S, F, D> Sections<F, D>
where
    S: Section,
    F: Fn([i32; 3]) -> Option<S>,
    D: Fn(u32, [i32; 3]) -> Option<Placed<'shapes>>,
{
    /// Visits the blocks that stay within their cells in the first range, and the others in the second.
    #[inline(always)]
    pub(super) fn scan_rows(
        &self,
        open: &Open<'_, S>,
        ranges: [CellRange; 2],
        visit: &mut impl FnMut(Found<'shapes>),
    ) {
        let bits = open.mask.bits();
        for (group, range) in [Group::Within, Group::Overhanging].into_iter().zip(ranges) {
            let [columns, layers, rows] = from_fn(|axis| {
                span(
                    range.first[axis] - open.corner[axis],
                    range.end[axis] - open.corner[axis],
                )
            });
            for y in ones((layers & open.mask.layers(group)).into()) {
                for z in ones((rows & bits.rows_with(y, columns, group)).into()) {
                    let row = bits.row(y, z);
                    for x in ones(row.of(group) & u64::from(columns)) {
                        let cell = open.cell([x, y, z]);
                        visit(match row.cubes() >> x & 1 == 1 {
                            true => Ok(Shape::cube().at(cell)),
                            false => self.look_up(open, cell),
                        });
                    }
                }
            }
        }
    }

    /// Returns the cubes that this section has in the window, and visits its other blocks there.
    #[inline(always)]
    pub(super) fn scan_brick(
        &self,
        open: &Open<'_, S>,
        window: Window,
        region: Aabb,
        visit: &mut impl FnMut(Found<'shapes>),
    ) -> u64 {
        // The brick that is read must be inside the section, so it may be shifted from the window.
        let CellRange { first, end } = window.cells();
        let start: [i32; 3] = from_fn(|axis| (first[axis] - open.corner[axis]).clamp(0, 12));
        let brick = open.mask.bits().brick(from_fn(|axis| start[axis] as usize));
        let mut shared = u64::MAX;
        let mut shift = 0;
        for axis in 0..3 {
            let origin = open.corner[axis] + start[axis];
            shared &= below(axis, end[axis] - origin) & !below(axis, (first[axis] - origin).max(0));
            shift += (origin - first[axis]) * STRIDES[axis] as i32;
        }
        let in_window = |cells: u64| (cells & shared).rotate_left(shift as u32);

        let partial = in_window(brick.partial());
        let overhanging = in_window(brick.of(Group::Overhanging));
        if partial | overhanging != 0 {
            let within = window.bits(CellRange::reaching(region, Aabb::CELL));
            for bit in ones(partial & within | overhanging) {
                visit(self.look_up(open, window.cell(bit)));
            }
        }
        in_window(brick.cubes())
    }
}

impl<S> Open<'_, S> {
    #[inline(always)]
    pub(super) fn cell(&self, local: [u32; 3]) -> [i32; 3] {
        from_fn(|axis| self.corner[axis] + local[axis] as i32)
    }
}
