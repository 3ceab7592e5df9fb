//! The blocks of one section that are near a box.

use core::array::from_fn;

use super::{Open, Section, Sections, local};
use crate::storage::Group;
use crate::world::cells::CellRange;
use crate::world::source::Found;
use crate::world::window::{Window, ones};
use crate::{Aabb, Placed, Shape};

/// A bit for each index from `first` up to `end` that is within a section.
#[inline(always)]
fn span(first: i32, end: i32) -> u16 {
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
                            false => self.look_up(open.section, cell),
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
        window: &Window,
        region: &Aabb,
        visit: &mut impl FnMut(Found<'shapes>),
    ) -> u64 {
        let first = window.cells().first;
        let corner = from_fn(|axis| first[axis] - open.corner[axis]);
        match open.section {
            Some(section) if open.mask.needs_lookups(corner[1]) => {
                let [x, y, z] = corner;
                self.look_up_all(section, [x as i8, y as i8, z as i8], window, region, visit)
            }
            _ => open.mask.bits().brick_within(corner),
        }
    }

    /// Out of line, or the compiler would prepare for it in every query.
    #[inline(never)]
    fn look_up_all(
        &self,
        section: &S,
        [x, y, z]: [i8; 3],
        window: &Window,
        region: &Aabb,
        visit: &mut impl FnMut(Found<'shapes>),
    ) -> u64 {
        let brick = section.mask().bits().brick([x.into(), y.into(), z.into()]);
        let within = window.bits(CellRange::meeting(*region));
        for bit in ones((brick.partial() & within | brick.of(Group::Overhanging)) & window.all()) {
            let cell = window.cell(bit);
            let state = section.state(local(cell));
            match self.table.fixed_shape(state) {
                Some(shape) => visit(Ok(shape.at(cell))),
                None => self.visit_unfixed(state, cell, visit),
            }
        }
        brick.cubes()
    }

    #[cold]
    fn visit_unfixed(&self, state: u32, cell: [i32; 3], visit: &mut impl FnMut(Found<'shapes>)) {
        visit(self.place(state, cell));
    }
}

impl<S> Open<'_, S> {
    #[inline(always)]
    pub(super) fn cell(&self, local: [u32; 3]) -> [i32; 3] {
        from_fn(|axis| self.corner[axis] + local[axis] as i32)
    }
}
