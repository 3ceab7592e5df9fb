//! Random solids as bare box lists, and the point sampling that they are judged by.

use blockshapes::{Aabb, Shape};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(20_261_225),
        failure_persistence: None,
        ..Config::default()
    }
}

/// Planes to draw from, in ticks of 1/14,400,000 block: whole pixels, half pixels, none of those,
/// and some far outside the cell.
const PALETTES: [&[i64]; 4] = [
    &[
        0, 1_800_000, 2_700_000, 5_400_000, 7_200_000, 9_000_000, 12_600_000, 14_400_000,
    ],
    &[
        -3_600_000, 0, 450_000, 5_850_000, 7_200_000, 8_550_000, 14_400_000, 21_600_000,
    ],
    &[
        0, 2, 2_628_000, 4_800_000, 6_300_000, 7_200_002, 8_100_000, 14_399_000, 14_400_000,
    ],
    &[
        -72_000_000,
        -57_150_000,
        -56_700_000,
        0,
        7_200_000,
        14_400_000,
        56_700_000,
        57_150_000,
        86_400_000,
    ],
];

pub fn blocks(ticks: i64) -> f64 {
    ticks as f64 / 14_400_000.0
}

/// Boxes in ticks, which may overlap.
#[derive(Clone, Debug)]
pub struct Solid(pub Vec<[i64; 6]>);

impl Solid {
    pub fn shape(&self) -> Shape {
        Shape::from_boxes(self.0.iter().map(|part| super::aabb(part.map(blocks)))).unwrap()
    }

    /// The boxes of a shape, in ticks.
    pub fn of(shape: &Shape) -> Solid {
        let ticks = |part: Aabb| {
            std::array::from_fn(|at| {
                ([part.min, part.max].as_flattened()[at] * 14_400_000.0).round() as i64
            })
        };
        Solid(shape.boxes().map(ticks).collect())
    }

    /// Is the cube of one tick that starts at `point` solid?
    pub fn holds(&self, point: [i64; 3]) -> bool {
        self.0.iter().any(|part| {
            (0..3).all(|axis| part[axis] <= point[axis] && point[axis] < part[axis + 3])
        })
    }

    pub fn moved(&self, offset: [i64; 3]) -> Solid {
        Solid(
            self.0
                .iter()
                .map(|part| std::array::from_fn(|at| part[at] + offset[at % 3]))
                .collect(),
        )
    }
}

pub fn planes(solids: &[&Solid], axis: usize) -> Vec<i64> {
    let mut planes: Vec<i64> = solids
        .iter()
        .flat_map(|solid| &solid.0)
        .flat_map(|part| [part[axis], part[axis + 3]])
        .collect();
    planes.push(0);
    planes.sort_unstable();
    planes.dedup();
    planes
}

/// A point in every region that the solids' planes cut out, and some outside them all.
pub fn samples(solids: &[&Solid]) -> Vec<[i64; 3]> {
    let [xs, ys, zs] = [0, 1, 2].map(|axis| planes(solids, axis));
    let mut points = Vec::new();
    for &x in &xs {
        for &y in &ys {
            points.extend(zs.iter().map(|&z| [x, y, z]));
        }
    }
    points
}

/// A few large boxes, or enough small ones to need several boxes to a lane and the bitset walk.
pub fn solid() -> impl Strategy<Value = Solid> {
    (
        0..PALETTES.len(),
        prop_oneof![4 => Just((0..5, 8_usize)), 1 => Just((40..120, 1))],
    )
        .prop_flat_map(|(palette, (count, longest))| {
            let planes = PALETTES[palette];
            let last = planes.len() - 1;
            let span = (0..last, 1..=longest).prop_map(move |(from, length): (usize, usize)| {
                (planes[from], planes[last.min(from + length)])
            });
            let part = [span.clone(), span.clone(), span]
                .prop_map(|[x, y, z]| [x.0, y.0, z.0, x.1, y.1, z.1]);
            prop::collection::vec(part, count).prop_map(Solid)
        })
}
