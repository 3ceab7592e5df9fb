//! Cost against the number of boxes, for shapes that are on no grid.

use blockshapes::{Aabb, Axis, Direction, Shape};
use fastrand::Rng;

use crate::Report;
use crate::list::{self, Box6};
use crate::mixes::between;
use crate::single::ray;
use crate::timing::{INPUTS, contender};
use blockshapes_peers::common_forms::{corners, list_digest, our_digest};

const SHAPES: usize = 64;

/// Separate boxes of odd sizes, in random places of a lattice that fills the cell; the same without
/// one box; and as many boxes in the other places. No mask can settle a question about those two.
fn scattered(count: usize, random: &mut Rng) -> [Shape; 3] {
    let side = (1..)
        .find(|side| side * side * side >= 2 * count)
        .unwrap_or(1);
    let mut places: Vec<usize> = (0..side * side * side).collect();
    random.shuffle(&mut places);
    let boxes = places.iter().map(|place| {
        let corner =
            [place % side, place / side % side, place / side / side].map(|index| index as f64);
        let max = corner.map(|at| (at + [0.53, 0.71, 0.93][random.usize(..3)]) / side as f64);
        Aabb::new(corner.map(|at| at / side as f64), max)
    });
    let boxes: Vec<Aabb> = boxes.collect();
    [0..count, usize::from(count > 1)..count, count..2 * count].map(|range| {
        Shape::from_boxes(boxes[range].iter().copied()).expect("the lattice is within the limits")
    })
}

pub fn run(report: &mut Report) {
    for count in [1, 4, 16, 64, 250, 1000] {
        if !report.start(&format!("{count} boxes off the grid")) {
            continue;
        }
        let random = &mut Rng::with_seed(5);
        let families: Vec<[Shape; 3]> = (0..SHAPES).map(|_| scattered(count, random)).collect();
        let [shapes, subsets, interleaved]: [Vec<Shape>; 3] = [0, 1, 2].map(|index| {
            families
                .iter()
                .map(|family| family[index].clone())
                .collect()
        });
        let [lists, subset_lists, interleaved_lists]: [Vec<Vec<Box6>>; 3] =
            [&shapes, &subsets, &interleaved].map(|shapes| {
                shapes
                    .iter()
                    .map(|shape| shape.boxes().map(corners).collect())
                    .collect()
            });
        let case = |_| {
            let item = Aabb::from_feet(between([-0.2; 3], [1.2; 3], random), 0.25, 0.25);
            (
                random.usize(..SHAPES),
                random.usize(..SHAPES),
                item,
                random.usize(..3),
                random.f64() * 2.0 - 1.0,
                ray(random),
            )
        };
        let cases: Vec<_> = (0..INPUTS / count.div_ceil(16)).map(case).collect();
        report.row("intersects", || {
            vec![
                contender("ours", &cases, |&(a, b, ..)| {
                    shapes[a].intersects(&shapes[b])
                }),
                contender("list", &cases, |&(a, b, ..)| {
                    list::intersects(&lists[a], &lists[b])
                }),
            ]
        });
        report.row("contains", || {
            vec![
                contender("ours", &cases, |&(a, b, ..)| shapes[a].contains(&shapes[b])),
                contender("list", &cases, |&(a, b, ..)| {
                    list::contains(&lists[a], &lists[b])
                }),
            ]
        });
        let few = &cases[..(cases.len() / count).max(SHAPES)];
        report.row("intersects, interleaved", || {
            vec![
                contender("ours", few, |&(a, ..)| {
                    shapes[a].intersects(&interleaved[a])
                }),
                contender("list", few, |&(a, ..)| {
                    list::intersects(&lists[a], &interleaved_lists[a])
                }),
            ]
        });
        report.row("contains, a subset", || {
            vec![
                contender("ours", few, |&(a, ..)| shapes[a].contains(&subsets[a])),
                contender("list", few, |&(a, ..)| {
                    list::contains(&lists[a], &subset_lists[a])
                }),
            ]
        });
        report.row("face contains", || {
            vec![
                contender("ours", &cases, |&(a, b, ..)| {
                    shapes[a]
                        .face(Direction::Down)
                        .contains(shapes[b].face(Direction::Down))
                }),
                contender("list", &cases, |&(a, b, ..)| {
                    list::face_contains(&lists[a], (1, false), &lists[b], (1, false))
                }),
            ]
        });
        report.row("overlaps", || {
            vec![
                contender("ours", &cases, |&(a, _, item, ..)| shapes[a].overlaps(item)),
                contender("list", &cases, |&(a, _, item, ..)| {
                    list::overlaps(&lists[a], &corners(item))
                }),
            ]
        });
        report.row("sweep", || {
            vec![
                contender("ours", &cases, |&(a, _, item, axis, delta, _)| {
                    shapes[a].sweep(item, Axis::ALL[axis], delta)
                }),
                contender("list", &cases, |&(a, _, item, axis, delta, _)| {
                    list::sweep(&lists[a], &corners(item), axis, delta)
                }),
            ]
        });
        report.row("raycast", || {
            vec![
                contender("ours", &cases, |&(a, .., [from, to])| {
                    our_digest(shapes[a].raycast(from, to))
                }),
                contender("slabs", &cases, |&(a, .., [from, to])| {
                    list_digest(list::raycast_by_slabs(&lists[a], from, to), [from, to])
                }),
                contender("list", &cases, |&(a, .., [from, to])| {
                    list_digest(list::raycast(&lists[a], from, to), [from, to])
                }),
            ]
        });
    }
}
