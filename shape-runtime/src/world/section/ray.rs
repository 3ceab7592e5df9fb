//! The blocks of a game's sections that are near a ray.
//!
//! Within a section this is conservative scanline rasterization. The ray passes some layers; in each
//! it passes some rows; and in each row some cells. Each of those is a range of bits, so a layer or a
//! row that has nothing in that range costs one test.

use core::hint::select_unpredictable as select;

use super::region::span;
use super::{Open, Section, Sections};
use crate::aabb::{add, greater, lesser};
use crate::storage::Group;
use crate::world::cell_walk::CellWalk;
use crate::world::cells::CellRange;
use crate::world::ray_search::RaySearch;
use crate::{Aabb, Placed};

impl<'shapes, S, F, D> Sections<F, D>
where
    S: Section,
    F: Fn([i32; 3]) -> Option<S>,
    D: Fn(u32, [i32; 3]) -> Option<Placed<'shapes>>,
{
    #[inline(always)]
    pub(super) fn scan_sections_along(&self, reach: Aabb, search: &mut RaySearch) {
        let (mut walk, mut positions) = CellWalk::new(search, of_section(reach), 16.0);
        loop {
            for position in positions.cells() {
                self.open(
                    position,
                    #[inline(always)]
                    |open| {
                        if open.mask.layers(Group::Within) != 0 {
                            self.scan_layers(open, Group::Within, Aabb::CELL, search);
                        }
                        if open.mask.layers(Group::Overhanging) != 0 {
                            self.scan_overhangs(open, reach, search);
                        }
                    },
                );
            }
            match walk.advance(search.horizon()) {
                Some(next) => positions = next,
                None => return,
            }
        }
    }

    #[inline(never)]
    fn scan_overhangs(&self, open: &Open<'_, S>, reach: Aabb, search: &mut RaySearch) {
        self.scan_layers(open, Group::Overhanging, reach, search);
    }

    /// `reach` holds each block of the group.
    #[inline(always)]
    fn scan_layers(&self, open: &Open<'_, S>, group: Group, reach: Aabb, search: &mut RaySearch) {
        let ray = search.ray();
        let corner = open.corner.map(f64::from);
        let in_section = search.times_in(of_section(reach).translate(corner));
        if in_section[0] > in_section[1] {
            return;
        }
        // The indices on one axis that the ray is within reach of between two times.
        let passed = |axis: usize, [start, end]: [f64; 2]| {
            let [a, b] = [start, end].map(|t| ray.from[axis] - corner[axis] + t * ray.delta[axis]);
            let [first, end] = CellRange::reaching_on(axis, lesser(a, b), greater(a, b), reach);
            span(first, end)
        };
        // The part of `times` in which the ray is within reach of one index on an axis.
        let during = |search: &RaySearch, axis: usize, index: u32, times: [f64; 2]| {
            let at = corner[axis] + f64::from(index);
            let [enters, leaves] =
                search.times_on(axis, at + reach.min[axis], at + reach.max[axis]);
            [greater(enters, times[0]), lesser(leaves, times[1])]
        };
        let in_order = |axis: usize, indices: u16| along(indices, ray.delta[axis] < 0.0);

        let bits = open.mask.bits();
        for y in in_order(1, passed(1, in_section) & open.mask.layers(group)) {
            let in_layer = during(search, 1, y, in_section);
            if in_layer[0] > search.horizon() {
                return;
            }
            for z in in_order(
                2,
                passed(2, in_layer) & bits.rows_with(y, passed(0, in_layer), group),
            ) {
                let in_row = during(search, 2, z, in_layer);
                if in_row[0] > search.horizon() {
                    break;
                }
                let row = bits.row(y, z);
                for x in in_order(0, passed(0, in_row) & row.of(group) as u16) {
                    let cell = open.cell([x, y, z]);
                    if row.cubes() >> x & 1 == 1 {
                        search.consider_box(Aabb::CELL.translate(cell.map(f64::from)), cell);
                    } else {
                        search.consider(self.look_up(open, cell));
                    }
                }
            }
        }
    }
}

/// The reach of a whole section, from that of a cell.
#[inline(always)]
fn of_section(reach: Aabb) -> Aabb {
    Aabb::new(reach.min, add(reach.max, [15.0; 3]))
}

/// The positions of the set bits, from one end.
#[inline(always)]
fn along(bits: u16, descending: bool) -> impl Iterator<Item = u32> {
    let mut bits = u32::from(bits);
    core::iter::from_fn(move || {
        let highest = bits.checked_ilog2()?;
        let position = select(descending, highest, bits.trailing_zeros());
        bits ^= 1 << position;
        Some(position)
    })
}
