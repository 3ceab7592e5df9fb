//! Minecraft's rays from a grid of points to one target, tested against a box all at once.
//!
//! The range of `t` in which a ray overlaps a box on one axis depends on only one coordinate of the ray's
//! point. So the slab method is worked out once for each coordinate, and the three ranges are intersected for
//! each point. A ray that gets well inside a box is blocked, and one that never comes near any box is free. The
//! few others are ambiguous, and are cast one by one.
//!
//! ```text
//! t       0 END                         PAST_PROBE    1 - END 1
//! target  +--+--------------------------------+-----------+---+  point
//!         |<------ well inside: blocked ----->|
//!            |<----------- near: ambiguous -------------->|
//! ```
//!
//! Points and targets often lie on a face, and a ray does not hit a face that it starts or ends on. So the very
//! ends of each ray are left out of the test, and a ray that crosses the plane of a face there is ambiguous.

use arrayvec::ArrayVec;
use wide::{CmpLe, CmpLt, f32x4};

use super::shaft::Shaft;
use crate::lanes::splat;
use crate::math::lesser;
use crate::world::budget::Budget;
use crate::world::cells::{floor, nearest, ones, span};
use crate::world::mask::Row;
use crate::{Aabb, Placed, QueryError};

pub(super) const MOST_POINTS: usize = 16;

/// How much of each end of a ray is left out. Crossings are looked for in twice as much, so the two parts overlap by far
/// more than `t` can be off, which is 3e-7: see [`Shaft::new`].
const END: f64 = 1e-4;
/// Minecraft ignores a block that a ray has left by 0.1% of its length, which is `t = 0.999` here. This stops
/// short of that by far more than `t` can be off.
const PAST_PROBE: f32 = 0.998;
/// A ray that goes no further than this on any axis may be too short to hit anything.
const SHORT: f64 = 1e-3;

/// The coordinates of the points on one axis, ascending.
#[derive(Default)]
pub(super) struct Points {
    pub(super) at: ArrayVec<f64, MOST_POINTS>,
    /// For each point, one over its distance from the target, with its sign.
    inverses: [f32; MOST_POINTS],
    /// For a point with the target's coordinate, and zero for any other: the distance to the
    /// middle of their cell. Minecraft keeps such a ray in that one cell even if it runs along the cell's wall,
    /// so against cubes it is moved to the middle.
    to_middles: [f32; MOST_POINTS],
}

impl Points {
    #[inline]
    pub(super) fn push(&mut self, point: f64, target: f64) {
        let index = self.at.len() % MOST_POINTS;
        let offset = (point - target) as f32;
        self.inverses[index] = 1.0 / offset.abs().max(1e-25).copysign(offset);
        self.to_middles[index] = match point == target {
            true => (f64::from(floor(point)) + 0.5 - point) as f32,
            false => 0.0,
        };
        self.at.push(point);
    }
}

/// A bit for each ray. The ray from the point with the indices x, y and z is bit `4 * y + z % 4` of the word
/// `[z / 4][x]`.
type Rays = [[u64; MOST_POINTS]; MOST_POINTS / 4];
/// In one word of [`Rays`], the bit of each y at the first of the word's four values of z.
const EVERY_Y: u64 = 0x1111_1111_1111_1111;

pub(super) struct Fan<'a> {
    /// The fan skips any box that the budget cannot pay for, so check the budget before counting the rays.
    budget: &'a Budget<'a>,
    /// What it costs to test all the rays against one box.
    price_of_a_box: u64,
    grid: &'a [Points; 3],
    shaft: &'a Shaft,
    /// The layers in which a cube may matter.
    layers: core::ops::Range<i32>,
    /// The rays that are not known to be blocked, and whether there are any.
    unblocked: Rays,
    has_unblocked: bool,
    ambiguous: Rays,
    /// Whether every ray is to be cast by itself.
    casts_every_ray: bool,
    /// Whether some rays stay so close to a plane across x that Minecraft's roundings may take them between the cubes on
    /// either side of it. A run of cubes is then not the same as one long box.
    hugs_a_seam: bool,
}

/// For four rays, the range of `t` in which each is near a box, and the range in which it is well inside.
#[derive(Clone, Copy)]
struct Intervals {
    near: [f32x4; 2],
    inside: [f32x4; 2],
}

impl Intervals {
    /// The ranges for one slab. On entry, `self` holds the planes of that slab, and not values of `t`.
    #[inline]
    fn of_slab(self, inverses: f32x4, shifts: f32x4) -> Intervals {
        let between = |[low, high]: [f32x4; 2]| {
            let [a, b] = [(low - shifts) * inverses, (high - shifts) * inverses];
            [a.fast_min(b), a.fast_max(b)]
        };
        Intervals {
            near: between(self.near),
            inside: between(self.inside),
        }
    }

    #[inline]
    fn intersection(self, other: Intervals) -> Intervals {
        let shared = |a: [f32x4; 2], b: [f32x4; 2]| [a[0].fast_max(b[0]), a[1].fast_min(b[1])];
        Intervals {
            near: shared(self.near, other.near),
            inside: shared(self.inside, other.inside),
        }
    }
}

impl<'a> Fan<'a> {
    #[inline]
    pub(super) fn new(budget: &'a Budget<'a>, grid: &'a [Points; 3], shaft: &'a Shaft) -> Fan<'a> {
        let cells = shaft.cells([END, 1.0 - END]);
        Fan {
            budget,
            price_of_a_box: 2
                + (grid[0].at.len() * grid[1].at.len() * grid[2].at.len().div_ceil(4)) as u64 / 4,
            grid,
            shaft,
            layers: cells.first[1]..cells.end[1],
            unblocked: Rays::default(),
            has_unblocked: true,
            ambiguous: Rays::default(),
            casts_every_ray: true,
            hugs_a_seam: false,
        }
    }

    /// Starts with no ray blocked. A ray that crosses a plane of the grid near either end is ambiguous, since
    /// any cube might have a face there.
    #[inline]
    pub(super) fn begin(&mut self) {
        self.unblock_all();
        for axis in 0..3 {
            let target = self.shaft.apex[axis];
            let mut has_short = false;
            for (index, &point) in self.grid[axis].at.iter().enumerate() {
                let length = (point - target).abs();
                has_short |= length <= SHORT;
                for (end, other) in [(point, target), (target, point)] {
                    let plane = next_plane(end, other);
                    if (plane - end).abs() <= 2.0 * END * length {
                        self.mark_crossing_near_an_end(axis, index, plane);
                    }
                }
                if (axis == 0) & (length <= SHORT) & (length > 0.0) {
                    self.hugs_a_seam |= (f64::from(nearest(point)) - point).abs() <= SHORT;
                }
            }
            self.casts_every_ray &= has_short;
        }
    }

    #[inline]
    fn unblock_all(&mut self) {
        let [xs, ys, zs] = self.grid;
        for (lanes, words) in self
            .unblocked
            .iter_mut()
            .enumerate()
            .take(zs.at.len().div_ceil(4))
        {
            let of_one_y = (1 << (zs.at.len() - 4 * lanes).min(4)) - 1;
            words[..xs.at.len()].fill((EVERY_Y * of_one_y) >> (64 - 4 * ys.at.len()));
        }
    }

    /// Marks as ambiguous all the rays that have one coordinate, if they cross `plane` near either end.
    #[inline(never)]
    fn mark_crossing_near_an_end(&mut self, axis: usize, index: usize, plane: f64) {
        let [point, target] = [self.grid[axis].at[index], self.shaft.apex[axis]];
        let sign = 1.0_f64.copysign(target - point);
        let nearer = lesser((plane - point) * sign, (target - plane) * sign);
        if (nearer > 0.0) & (nearer <= 2.0 * END * (target - point).abs()) {
            match axis {
                0 => self
                    .ambiguous
                    .iter_mut()
                    .for_each(|words| words[index] = u64::MAX),
                1 => self
                    .ambiguous
                    .as_flattened_mut()
                    .iter_mut()
                    .for_each(|word| *word |= 15 << (4 * index)),
                _ => self.ambiguous[index / 4]
                    .iter_mut()
                    .for_each(|word| *word |= EVERY_Y << (index % 4)),
            }
        }
    }

    #[inline]
    pub(super) fn add_cubes(&mut self, row: Row) {
        if self.has_unblocked & self.layers.contains(&row.first[1]) {
            self.add_runs(row);
        }
    }

    /// Tests each run of these cubes that is in the shaft, as one box.
    #[inline(never)]
    fn add_runs(
        &mut self,
        Row {
            first: [x, y, z],
            bits,
        }: Row,
    ) {
        let t_range = self
            .shaft
            .overlap_on_axis(1, [y.into(), (y + 1).into()], [END, 1.0 - END]);
        let t_range = self
            .shaft
            .overlap_on_axis(2, [z.into(), (z + 1).into()], t_range);
        if t_range[0] > t_range[1] {
            return;
        }
        let near = self.shaft.cells(t_range);
        let mut bits = u32::from(bits & span(near.first[0] - x, near.end[0] - x));
        while bits != 0 && self.budget.spend(self.price_of_a_box).is_ok() {
            let first = bits.trailing_zeros();
            let end = first
                + if self.hugs_a_seam {
                    1
                } else {
                    (bits >> first).trailing_ones()
                };
            bits &= u32::MAX << end;
            let run = Aabb::new(
                [x + first as i32, y, z].map(f64::from),
                [x + end as i32, y + 1, z + 1].map(f64::from),
            );
            self.add_box::<true>(run, run);
        }
    }

    #[inline(never)]
    pub(super) fn add_block(&mut self, block: Placed<'_>) {
        // A faulty block fails the query only if a ray gets as far as it, and only casting the rays can tell.
        self.casts_every_ray |= block.fault().is_some();
        let shaft = self.shaft;
        if !(self.has_unblocked
            && block
                .bounds()
                .is_some_and(|bounds| shaft.near(bounds).is_some())
            && self
                .budget
                .spend(block.shape().stored.box_count() as u64)
                .is_ok())
        {
            return;
        }
        let cell = Aabb::CELL.translate(block.cell().map(f64::from));
        for part in block.boxes() {
            // Minecraft sees what overhangs only if the ray crosses the block's own cell.
            let within = part.intersection(cell);
            self.add_part(part, within.unwrap_or(Aabb::new(cell.max, cell.min)));
        }
    }

    /// Adds a box that is not a run of cubes. Only a ray that gets into `sure` is surely blocked.
    #[inline]
    pub(super) fn add_part(&mut self, part: Aabb, sure: Aabb) {
        let Some([first, last]) = self.shaft.near(part) else {
            return;
        };
        if self.budget.spend(self.price_of_a_box).is_err() {
            return;
        }
        if (first <= 2.0 * END) | (last >= 1.0 - 2.0 * END) {
            self.mark_faces_near_an_end(part);
        }
        if (last >= END) & (first <= 1.0 - END) {
            self.add_box::<false>(part, sure);
        }
    }

    fn mark_faces_near_an_end(&mut self, part: Aabb) {
        for axis in 0..3 {
            let target = self.shaft.apex[axis];
            for (index, &point) in self.grid[axis].at.iter().enumerate() {
                let plane = if target < point {
                    part.max[axis]
                } else {
                    part.min[axis]
                };
                if lesser((plane - point).abs(), (plane - target).abs())
                    <= 2.0 * END * (point - target).abs()
                {
                    self.mark_crossing_near_an_end(axis, index, plane);
                }
            }
        }
    }

    /// A ray is blocked if it gets well inside `sure`. Otherwise it is ambiguous if it comes near `part`.
    #[inline]
    fn add_box<const IS_CUBES: bool>(&mut self, part: Aabb, sure: Aabb) {
        let (grid, Shaft { apex, margins, .. }) = (self.grid, self.shaft);
        let slab = |axis: usize| {
            let side = |plane: f64| splat((plane - apex[axis]) as f32);
            Intervals {
                near: [
                    side(part.min[axis] - margins[axis]),
                    side(part.max[axis] + margins[axis]),
                ],
                inside: [
                    side(sure.min[axis] + margins[axis]),
                    side(sure.max[axis] - margins[axis]),
                ],
            }
        };
        let slabs = [slab(0), slab(1), slab(2)];
        let of_one = |axis: usize, index: usize| {
            let shift = if IS_CUBES {
                grid[axis].to_middles[index % MOST_POINTS]
            } else {
                0.0
            };
            slabs[axis].of_slab(
                splat(grid[axis].inverses[index % MOST_POINTS]),
                splat(shift),
            )
        };
        let is_thick =
            IS_CUBES || (0..3).all(|axis| sure.max[axis] - sure.min[axis] > 2.0 * margins[axis]);
        let whole = Intervals {
            near: [splat(END as f32), splat(1.0 - END as f32)],
            inside: [f32x4::ZERO, splat(if is_thick { PAST_PROBE } else { 0.0 })],
        };
        let mut of_ys = ArrayVec::<Intervals, MOST_POINTS>::new();
        (0..grid[1].at.len())
            .rev()
            .for_each(|y| of_ys.push(of_one(1, y)));

        let mut unblocked = 0;
        for lanes in (0..grid[2].at.len().div_ceil(4)).map(|lanes| lanes % 4) {
            let of_four = |numbers: &[f32; MOST_POINTS]| f32x4::new(numbers.as_chunks().0[lanes]);
            let shifts = if IS_CUBES {
                of_four(&grid[2].to_middles)
            } else {
                f32x4::ZERO
            };
            let of_zs = slabs[2]
                .of_slab(of_four(&grid[2].inverses), shifts)
                .intersection(whole);
            for x in (0..grid[0].at.len()).map(|x| x % MOST_POINTS) {
                let of_column = of_one(0, x).intersection(of_zs);
                let (mut are_near, mut are_inside) = (0, 0);
                for of_y in &of_ys {
                    let Intervals { near, inside } = of_column.intersection(*of_y);
                    are_near = are_near << 4 | near[0].cmp_le(near[1]).move_mask() as u32 as u64;
                    are_inside =
                        are_inside << 4 | inside[0].cmp_lt(inside[1]).move_mask() as u32 as u64;
                }
                self.ambiguous[lanes][x] |= are_near;
                self.unblocked[lanes][x] &= !are_inside;
                unblocked |= self.unblocked[lanes][x];
            }
        }
        self.has_unblocked = unblocked != 0;
    }

    /// Returns how many rays are certainly free, and calls `cast` with the indices of each ambiguous one.
    #[inline]
    pub(super) fn count_free(
        &mut self,
        mut cast: impl FnMut([usize; 3]) -> Result<(), QueryError>,
    ) -> Result<usize, QueryError> {
        if self.casts_every_ray {
            self.unblock_all();
            self.ambiguous = self.unblocked;
        }
        let mut free = 0;
        for lanes in 0..self.grid[2].at.len().div_ceil(4) {
            for x in 0..self.grid[0].at.len() {
                let [unblocked, ambiguous] = [self.unblocked[lanes][x], self.ambiguous[lanes][x]];
                free += (unblocked & !ambiguous).count_ones() as usize;
                for bit in ones(unblocked & ambiguous).map(|bit| bit as usize) {
                    cast([x, bit / 4, 4 * lanes + bit % 4])?;
                }
            }
        }
        Ok(free)
    }
}

/// The first plane of the grid after `from`, on the way to `to`.
#[inline]
fn next_plane(from: f64, to: f64) -> f64 {
    let sign = 1.0_f64.copysign(to - from);
    sign * f64::from(floor(sign * from) + 1)
}
