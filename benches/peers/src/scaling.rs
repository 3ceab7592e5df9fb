//! Cost against the number of boxes, for shapes that are on no grid.

use blockshapes::{Aabb, Axis, Direction, Shape};
use fastrand::Rng;

use crate::Report;
use crate::list::{self, Box6};
use crate::mixes::between;
use crate::rivals::corners;
use crate::single::{list_digest, our_digest, ray};
use crate::timing::{INPUTS, contender};

const SHAPES: usize = 64;

/// Separate boxes of odd sizes, in random places of a lattice that fills the cell.
fn scattered(count: usize, random: &mut Rng) -> Shape {
    let side = (1..)
        .find(|side| side * side * side >= 2 * count)
        .unwrap_or(1);
    let mut places: Vec<usize> = (0..side * side * side).collect();
    random.shuffle(&mut places);
    let boxes = places[..count].iter().map(|place| {
        let corner =
            [place % side, place / side % side, place / side / side].map(|index| index as f64);
        let (min, max) = (
            corner.map(|at| at / side as f64),
            corner.map(|at| (at + [0.53, 0.71, 0.93][random.usize(..3)]) / side as f64),
        );
        Aabb::new(min, max)
    });
    Shape::from_boxes(boxes).expect("the lattice is within the limits")
}

pub fn run(report: &mut Report) {
    for count in [1, 4, 16, 64, 250, 1000] {
        println!("\n{count} boxes off the grid");
        let random = &mut Rng::with_seed(5);
        let shapes: Vec<Shape> = (0..SHAPES).map(|_| scattered(count, random)).collect();
        let lists: Vec<Vec<Box6>> = shapes
            .iter()
            .map(|shape| shape.boxes().map(corners).collect())
            .collect();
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
