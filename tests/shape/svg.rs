//! Pictures, against rays: what is painted last at a point is the face that the eye meets first.

use crate::common::solids::{seeded, solid};
use blockshapes::Direction;
use proptest::prelude::*;

/// The corners and the colour of each filled path, in the order that they are painted.
fn polygons(svg: &str) -> Vec<(Vec<[f64; 2]>, &str)> {
    let paths = svg
        .split("<path d='M")
        .skip(1)
        .map(|path| path.split_once("z' fill='").unwrap());
    let corners = |outline: &str| {
        outline
            .split(' ')
            .map(|number| number.parse().unwrap())
            .collect::<Vec<f64>>()
            .as_chunks()
            .0
            .to_vec()
    };
    paths
        .map(|(outline, rest)| (corners(outline), &rest[..7]))
        .collect()
}

fn colour_at<'a>(polygons: &[(Vec<[f64; 2]>, &'a str)], [x, y]: [f64; 2]) -> Option<&'a str> {
    let holds = |corners: &[[f64; 2]]| {
        let sides = [0, 1, 2, 3].map(|at| {
            let [x0, y0] = corners[at];
            let [x1, y1] = corners[(at + 1) % 4];
            (x1 - x0) * (y - y0) - (y1 - y0) * (x - x0)
        });
        sides.iter().all(|&side| side > 0.0) || sides.iter().all(|&side| side < 0.0)
    };
    polygons
        .iter()
        .rev()
        .find(|(corners, _)| holds(corners))
        .map(|polygon| polygon.1)
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn nearer_faces_are_painted_over_further_ones(solid in solid(), seed: u64) {
let shape = solid.shape();
let mut random = fastrand::Rng::with_seed(seed);
        let svg = shape.svg().to_string();
        let polygons = polygons(&svg);
        let seen = |point: [f64; 3]| shape.raycast(point.map(|at| at + 20.0), point.map(|at| at - 20.0)).map(|hit| hit.face);
        for _ in 0..100 {
            let point @ [x, y, z] = [0; 3].map(|_| random.f64() * 1.5 - 0.25);
            // Corners are rounded in the drawing, so points right beside an edge prove nothing.
            let nudged = |axis: usize, by: f64| std::array::from_fn(|side| point[side] + if side == axis { by } else { 0.0 });
            if (0..3).all(|axis| [-0.004, -0.002, 0.002, 0.004].iter().all(|&by| seen(nudged(axis, by)) == seen(point))) {
                let expected = seen(point).map(|face| match face {
                    Direction::East => "#3f7fbf",
                    Direction::Up => "#a9d2f5",
                    _ => "#68a5dd",
                });
                prop_assert_eq!(colour_at(&polygons, [(x - z) * 554.0, (x + z - 2.0 * y) * 320.0]), expected);
            }
        }
    }
}
