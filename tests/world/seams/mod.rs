//! Rays and moves where games put them: on seams, edges and round numbers. Random solids are cut into
//! blocks in several ways, and judged by exact arithmetic on their voxels.
//!
//! `SEAM_SCENES=20000 cargo test --release --test world seams` runs it long.

mod moves;
mod rays;

use std::collections::BTreeMap;

use blockshapes::{Aabb, Shape};
use fastrand::Rng;

use crate::common::exact::{Voxels, representable};
use crate::level::{AnyWorld, Level};

/// Both tenths and sixteenths are whole numbers of these.
const PARTS: i64 = 160;

struct Scene {
    corner: [i32; 3],
    /// The planes of the voxels, in parts from the corner.
    parts: [Vec<i64>; 3],
    voxels: Voxels,
    /// A bound on the rounding of a coordinate here.
    rounding: f64,
}

fn scenes(seed: u64, count: u64) -> impl Iterator<Item = (Scene, Rng)> {
    let count = std::env::var("SEAM_SCENES").map_or(count, |count| count.parse().unwrap());
    (0..count).map(move |case| {
        let mut random = Rng::with_seed(seed << 32 | case);
        let corner =
            [[-1; 3], [0; 3], [5, 62, -9], [29_999_984, 62, -29_999_984]][case as usize % 4];
        (Scene::new(corner, &mut random), random)
    })
}

impl Scene {
    /// Three cells each way, some of them cut by a plane on a tenth or a sixteenth.
    fn new(corner: [i32; 3], random: &mut Rng) -> Scene {
        // Some scenes are all cubes, for which masks have shortcuts of their own.
        let most_cuts = [0, 2, 2][random.usize(..3)];
        let parts = [0; 3].map(|_| {
            let mut parts: Vec<i64> = (0..=3).map(|cell| cell * PARTS).collect();
            for _ in 0..random.u8(..=most_cuts) {
                let step = [10, 16][random.usize(..2)];
                parts.push(random.i64(0..3 * PARTS / step) * step);
            }
            parts.sort_unstable();
            parts.dedup();
            parts
        });
        let planes = [0, 1, 2].map(|axis| {
            parts[axis]
                .iter()
                .map(|&part| at(corner[axis], part))
                .collect()
        });
        let percent = [15, 35, 60][random.usize(..3)];
        let has_floor = random.bool();
        let mut solid = Vec::new();
        for x in 0..parts[0].len() - 1 {
            for y in 0..parts[1].len() - 1 {
                let row = (0..parts[2].len() - 1).map(|z| [x, y, z]);
                solid.extend(row.filter(|_| (has_floor && y == 0) || random.u8(..100) < percent));
            }
        }
        Scene {
            corner,
            parts,
            voxels: Voxels { planes, solid },
            rounding: (f64::from(corner[0].abs().max(corner[1])) + 16.0) * f64::EPSILON,
        }
    }

    /// The solid as blocks. `owner` gives a voxel's cell, from the one that it is in.
    fn cut(&self, mut owner: impl FnMut([i64; 3]) -> [i64; 3]) -> BTreeMap<[i32; 3], Shape> {
        let mut boxes: BTreeMap<[i32; 3], Vec<Aabb>> = BTreeMap::new();
        for voxel in &self.voxels.solid {
            let cell = owner([0, 1, 2].map(|axis| self.parts[axis][voxel[axis]] / PARTS));
            let corner = |high: usize| {
                [0, 1, 2]
                    .map(|axis| at(0, self.parts[axis][voxel[axis] + high] - cell[axis] * PARTS))
            };
            let cell = [0, 1, 2].map(|axis| self.corner[axis] + cell[axis] as i32);
            boxes
                .entry(cell)
                .or_default()
                .push(Aabb::new(corner(0), corner(1)));
        }
        let shape = |(cell, boxes)| (cell, Shape::from_boxes(boxes).unwrap());
        boxes.into_iter().map(shape).collect()
    }

    /// Each voxel in its own cell; some in the next; and all in the middle one.
    fn cuts(&self, random: &mut Rng) -> [BTreeMap<[i32; 3], Shape>; 3] {
        [
            self.cut(|cell| cell),
            self.cut(|cell| cell.map(|index| index - i64::from(random.u8(..3) == 0))),
            self.cut(|_| [1; 3]),
        ]
    }

    fn coordinate(&self, axis: usize, random: &mut Rng) -> f64 {
        let corner = self.corner[axis];
        let plane = *random.choice(&self.voxels.planes[axis]).unwrap();
        let anywhere = f64::from(corner) - 0.5 + 4.0 * random.f64();
        representable(match random.u8(..10) {
            0..3 => plane,
            3 => plane + f64::from(random.i8(-3..=3)) * (plane.abs() + 0.1) * f64::EPSILON / 2.0,
            4 => plane + [3e-8, -3e-8, 2e-7, -2e-7, 5e-7][random.usize(..5)],
            5 | 6 => at(corner, 16 * random.i64(-5..35)),
            7 => at(corner, 10 * random.i64(-8..56)),
            8 => f64::from(corner) + f64::from((anywhere - f64::from(corner)) as f32),
            _ => anywhere,
        })
    }

    fn point(&self, random: &mut Rng) -> [f64; 3] {
        [0, 1, 2].map(|axis| self.coordinate(axis, random))
    }

    /// Many are level or parallel to an axis, and many are aimed through a seam.
    fn ray(&self, random: &mut Rng) -> [[f64; 3]; 2] {
        let from = self.point(random);
        let target = self.point(random);
        let beyond = [0.0, 0.25, 0.5][random.usize(..3)];
        let to = [0, 1, 2].map(|axis| match random.u8(..4) {
            0 => from[axis],
            _ => representable(target[axis] + beyond * (target[axis] - from[axis])),
        });
        [from, to]
    }
}

fn at(cell: i32, parts: i64) -> f64 {
    (i64::from(cell) * PARTS + parts) as f64 / PARTS as f64
}

/// Every kind of world, over each of these levels.
fn worlds(levels: &[Level], tolerance: f64) -> Vec<Box<dyn AnyWorld + '_>> {
    levels
        .iter()
        .flat_map(|level| level.worlds(tolerance))
        .collect()
}
