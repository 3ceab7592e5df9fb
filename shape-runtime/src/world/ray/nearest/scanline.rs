//! Every block of one section that a ray comes near, by conservative scanline rasterization.
//!
//! The ray passes some layers; in each it passes some rows; and in each row some cells. Each of those
//! is a range of bits, so a layer or a row that has nothing in that range costs one test.

use core::hint::select_unpredictable as select;

use super::search::RaySearch;
use super::vector::Vector;
use crate::Aabb;
use crate::math::{greater_f32, lesser_f32, sub};
use crate::ray::Ray;
use crate::world::cells::CellRange;
use crate::world::mask::{Group, Layer, SectionView};

/// Shows the search the blocks of a group that are within `reach` of its ray. The section's corner is at
/// `offset` in the frame of `ray`. Most sections have nothing in the layers that the ray passes, so that test
/// is inlined.
#[inline]
pub(super) fn search_section(
    section: &SectionView<'_, '_>,
    group: Group,
    ray: &RayF32,
    offset: Vector,
    reach: WideReach,
    search: &mut RaySearch<'_>,
) {
    let line = Scanline::new(ray, offset, reach);
    let (layers, times) = line.layers(search.t_limit);
    if layers & section.mask.layers(group) != 0 {
        search_layers(section, group, &line, layers, times, search);
    }
}

/// Searches the blocks that overhang, when a short ray comes near only these `cells`.
#[inline]
pub(super) fn search_overhangs(
    section: &SectionView<'_, '_>,
    cells: CellRange,
    reach: &Aabb,
    search: &mut RaySearch<'_>,
) {
    let mut has_any = false;
    section.for_each_row(Group::Overhanging, cells, |_| has_any = true);
    if has_any {
        let ray = RayF32::new(search.segment, section.corner);
        search_section(
            section,
            Group::Overhanging,
            &ray,
            Vector::splat(0.0),
            WideReach::new(*reach, &ray),
            search,
        );
    }
}

#[inline(never)]
fn search_layers(
    section: &SectionView<'_, '_>,
    group: Group,
    line: &Scanline,
    layers: u16,
    in_section: [f32; 2],
    search: &mut RaySearch<'_>,
) {
    let descends = |axis: usize| line.descending >> axis & 1 == 1;
    let bits = section.mask.bits();
    for y in in_order(layers & section.mask.layers(group), descends(1)) {
        let in_layer = line.times_at(1, y, in_section);
        if in_layer[0] > search.t_limit {
            return;
        }
        let [columns, _, rows] = line.passed(in_layer);
        let occupied = (bits.layer(y, group) & Layer::of_columns(columns)).rows();
        for z in in_order(rows & occupied, descends(2)) {
            let in_row = line.times_at(2, z, in_layer);
            if in_row[0] > search.t_limit {
                break;
            }
            for x in in_order(line.passed(in_row)[0] & bits.row(y, z, group), descends(0)) {
                let [x0, y0, z0] = section.corner;
                search.consider(section.block([x0 + x as i32, y0 + y as i32, z0 + z as i32]));
            }
        }
    }
}

/// A ray in `f32`, from `t = 0` to `t = 1`, relative to a cell near it.
pub(super) struct RayF32 {
    pub(super) from: Vector,
    pub(super) delta: Vector,
    pub(super) inverse: Vector,
    /// A bound on the error of a position on each axis: `(|from| + |delta| + 1) * 1e-6`.
    ///
    /// Going between a position and a `t` takes six roundings to `f32`: `from`, `delta`, its reciprocal, a
    /// difference, a product and a sum. Each is at most 6e-8 of `|from| + |delta|`, which makes 3.6e-7 of that.
    /// The 1 covers the 1e-7 by which a face is widened.
    margin: Vector,
}

impl RayF32 {
    #[inline]
    pub(super) fn new(ray: &Ray, [x, y, z]: [i32; 3]) -> RayF32 {
        let from = Vector::rounded(sub(ray.from, [x.into(), y.into(), z.into()]));
        let delta = Vector::rounded(ray.delta);
        let margin = (from.abs() + delta.abs() + Vector::splat(1.0)) * Vector::splat(1e-6);
        RayF32 {
            from,
            delta,
            inverse: delta.reciprocal(),
            margin,
        }
    }
}

/// A reach in `f32`, widened by more than the error of a search, so that no block is missed.
///
/// The ray's margin counts twice, since a search turns a plane into a `t`, and then that into a position on
/// another axis. The reach has roundings of its own, when it is converted and when a section's 16 cells are
/// added, and 1e-6 of their size covers sixteen such roundings.
#[derive(Clone, Copy)]
pub(super) struct WideReach {
    pub(super) min: Vector,
    pub(super) max: Vector,
}

impl WideReach {
    /// The result is at least a cell wide, so that some cell is always within reach.
    #[inline]
    pub(super) fn new(reach: Aabb, line: &RayF32) -> WideReach {
        let min = Vector::rounded(reach.min);
        let max = Vector::rounded(reach.max).max(min + Vector::splat(1.0));
        let rounding = ((max - min) + min.abs() + Vector::splat(16.0)) * Vector::splat(1e-6);
        let margin = line.margin + line.margin + rounding;
        WideReach {
            min: min - margin,
            max: max + margin,
        }
    }

    /// The reach of a whole section, each of whose cells has this reach.
    #[inline]
    pub(super) fn of_section(self) -> WideReach {
        let max = self.max + Vector::splat(15.0);
        WideReach { max, ..self }
    }
}

/// A ray in the frame of one section. At time `t`, the cells within reach of it on each axis are
/// those from `low + t * delta` to `high + t * delta`.
struct Scanline {
    low: Vector,
    high: Vector,
    descending: u32,
    delta: Vector,
    inverse: Vector,
    /// For each axis, the `t` at which index 0 comes within reach, and the `t` at which it falls out of reach.
    enters: Vector,
    leaves: Vector,
}

impl Scanline {
    #[inline]
    fn new(ray: &RayF32, offset: Vector, reach: WideReach) -> Scanline {
        let from = ray.from - offset;
        let [low, high] = [from - reach.max, from - reach.min];
        let [a, b] = [-low * ray.inverse, -high * ray.inverse];
        Scanline {
            low,
            high,
            descending: ray.inverse.below(Vector::splat(0.0)),
            delta: ray.delta,
            inverse: ray.inverse,
            enters: a.min(b),
            leaves: a.max(b),
        }
    }

    /// The layers that the ray passes before `end`, and the times between which it is in the section.
    #[inline]
    fn layers(&self, end: f32) -> (u16, [f32; 2]) {
        let times = self.times_in_section(end);
        (
            select(times[0] <= times[1], self.passed(times)[1], 0),
            times,
        )
    }

    #[inline]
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
    #[inline]
    fn times_at(&self, axis: usize, index: u32, times: [f32; 2]) -> [f32; 2] {
        let delay = index as f32 * self.inverse.get(axis);
        [
            greater_f32(self.enters.get(axis) + delay, times[0]),
            lesser_f32(self.leaves.get(axis) + delay, times[1]),
        ]
    }

    /// For each axis, a bit for each index that is within reach between two times.
    #[inline]
    fn passed(&self, [start, end]: [f32; 2]) -> [u16; 3] {
        let [a, b] = [
            Vector::splat(start) * self.delta,
            Vector::splat(end) * self.delta,
        ];
        spans(self.low + a.min(b), self.high + a.max(b))
    }
}

/// For each axis, a bit for each index of a section that is from `low` to `high`.
#[inline]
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

/// The positions of the set bits, from the lowest or from the highest.
#[inline]
fn in_order(bits: u16, descending: bool) -> impl Iterator<Item = u32> {
    let mut bits = u32::from(bits);
    core::iter::from_fn(move || {
        let highest = bits.checked_ilog2()?;
        let position = select(descending, highest, bits.trailing_zeros());
        bits ^= 1 << position;
        Some(position)
    })
}
