//! Every block of one section that a ray comes near, by conservative scanline rasterization.
//!
//! The ray passes some layers; in each it passes some rows; and in each row some cells. Each of those
//! is a range of bits, so a layer or a row that has nothing in that range costs one test.

use core::hint::select_unpredictable as select;

use super::{Open, Section, Sections};
use crate::aabb::{greater_f32, lesser_f32};
use crate::storage::{Group, Vector};
use crate::world::cell_walk::WideReach;
use crate::world::ray_search::RaySearch;
use crate::{Aabb, Placed};

impl<'shapes, S, F, D> Sections<F, D>
where
    S: Section,
    F: Fn([i32; 3]) -> Option<S>,
    D: Fn(u32, [i32; 3]) -> Option<Placed<'shapes>>,
{
    /// Most sections have nothing in the layers that the ray passes, so that test is made in line.
    #[inline(always)]
    pub(super) fn scan_within(&self, open: &Open<'_, S>, search: &mut RaySearch) {
        let line = Scanline::new(search, open.corner, WideReach::new(Aabb::CELL, search));
        if let Some(layers) = line.layers(open, Group::Within, search.horizon) {
            self.scan_layers_within(open, &line, layers, search);
        }
    }

    #[inline(never)]
    fn scan_layers_within(
        &self,
        open: &Open<'_, S>,
        line: &Scanline,
        layers: (u16, [f32; 2]),
        search: &mut RaySearch,
    ) {
        self.scan_layers(open, Group::Within, line, layers, search);
    }

    #[inline(never)]
    pub(super) fn scan_overhangs(&self, open: &Open<'_, S>, reach: &Aabb, search: &mut RaySearch) {
        let line = Scanline::new(search, open.corner, WideReach::new(*reach, search));
        if let Some(layers) = line.layers(open, Group::Overhanging, search.horizon) {
            self.scan_layers(open, Group::Overhanging, &line, layers, search);
        }
    }

    #[inline(always)]
    fn scan_layers(
        &self,
        open: &Open<'_, S>,
        group: Group,
        line: &Scanline,
        (layers, in_section): (u16, [f32; 2]),
        search: &mut RaySearch,
    ) {
        let descending = search.slabs.descending();
        let bits = open.mask.bits();
        for y in in_order(layers, descending & 2 != 0) {
            let in_layer = line.times_at(1, y, in_section);
            if in_layer[0] > search.horizon {
                return;
            }
            let [columns, _, rows] = line.passed(in_layer);
            for z in in_order(
                rows & bits.rows_with(y, columns, group),
                descending & 4 != 0,
            ) {
                let in_row = line.times_at(2, z, in_layer);
                if in_row[0] > search.horizon {
                    break;
                }
                let row = bits.row(y, z);
                for x in in_order(
                    line.passed(in_row)[0] & row.of(group) as u16,
                    descending & 1 != 0,
                ) {
                    self.consider_cell(
                        open,
                        open.cell([x, y, z]),
                        row.cubes() >> x & 1 == 1,
                        search,
                    );
                }
            }
        }
    }

    /// Out of line, or the compiler would prepare for it in every section.
    #[inline(never)]
    fn consider_cell(
        &self,
        open: &Open<'_, S>,
        cell: [i32; 3],
        is_cube: bool,
        search: &mut RaySearch,
    ) {
        if is_cube {
            search.consider_cube(cell);
        } else {
            search.consider(self.look_up(open.section, cell));
        }
    }
}

/// A ray in the frame of one section. At time `t`, the cells within reach of it on each axis are
/// those from `low + t * delta` to `high + t * delta`.
struct Scanline {
    low: Vector,
    high: Vector,
    delta: Vector,
    inverse: Vector,
    /// When cell 0 comes within reach, and when it falls out.
    enters: Vector,
    leaves: Vector,
}

impl Scanline {
    #[inline(always)]
    fn new(search: &RaySearch, corner: [i32; 3], reach: WideReach) -> Scanline {
        let slabs = &search.slabs;
        let from = slabs.from - search.corner(corner);
        let [low, high] = [from - reach.max, from - reach.min];
        let [a, b] = [-low * slabs.inverse, -high * slabs.inverse];
        Scanline {
            low,
            high,
            delta: slabs.delta,
            inverse: slabs.inverse,
            enters: a.min(b),
            leaves: a.max(b),
        }
    }

    /// The layers with a cell of `group` that the ray passes before `end`, if there are any, and the
    /// times between which it is in the section.
    #[inline(always)]
    fn layers<S>(&self, open: &Open<'_, S>, group: Group, end: f32) -> Option<(u16, [f32; 2])> {
        let times = self.times_in_section(end);
        let layers = self.passed(times)[1] & open.mask.layers(group);
        ((layers != 0) & (times[0] <= times[1])).then_some((layers, times))
    }

    #[inline(always)]
    fn times_in_section(&self, end: f32) -> [f32; 2] {
        let across = Vector::splat(15.0) * self.inverse;
        let enters = self.enters + across.min(Vector::splat(0.0));
        let leaves = self.leaves + across.max(Vector::splat(0.0));
        [
            greater_f32(enters.greatest(), 0.0),
            lesser_f32(leaves.least(), end),
        ]
    }

    /// The part of `times` in which one index on an axis is within reach.
    #[inline(always)]
    fn times_at(&self, axis: usize, index: u32, times: [f32; 2]) -> [f32; 2] {
        let delay = index as f32 * self.inverse.get(axis);
        [
            greater_f32(self.enters.get(axis) + delay, times[0]),
            lesser_f32(self.leaves.get(axis) + delay, times[1]),
        ]
    }

    /// For each axis, a bit for each index that is within reach between two times.
    #[inline(always)]
    fn passed(&self, [start, end]: [f32; 2]) -> [u16; 3] {
        let [a, b] = [
            Vector::splat(start) * self.delta,
            Vector::splat(end) * self.delta,
        ];
        spans(self.low + a.min(b), self.high + a.max(b))
    }
}

/// For each axis, a bit for each index of a section that is from `low` to `high`.
#[inline(always)]
fn spans(low: Vector, high: Vector) -> [u16; 3] {
    let index = |at: Vector| {
        (at + Vector::splat(0.5))
            .max(Vector::splat(0.0))
            .min(Vector::splat(16.0))
            .nearest()
    };
    let [first, end] = [index(low), index(high)];
    let below = |index: i32| 1_u32.wrapping_shl(index as u32);
    let span = |axis: usize| below(end[axis]).wrapping_sub(below(first[axis])) as u16;
    [span(0), span(1), span(2)]
}

/// The positions of the set bits, from one end.
#[inline(always)]
fn in_order(bits: u16, descending: bool) -> impl Iterator<Item = u32> {
    let mut bits = u32::from(bits);
    core::iter::from_fn(move || {
        let highest = bits.checked_ilog2()?;
        let position = select(descending, highest, bits.trailing_zeros());
        bits ^= 1 << position;
        Some(position)
    })
}
