//! Predicates and faces, against point sampling.

use crate::common::solids::{Solid, blocks, planes, samples, seeded, solid};
use crate::common::{px, shape};
use blockshapes::Direction::{self, Down, East, North, South, Up, West};
use blockshapes::{Shape, Support};
use proptest::prelude::*;

const BLOCK: i64 = 14_400_000;
const PIXEL: i64 = BLOCK / 16;

/// Bit `a + 2 * b` is set if some point is in the solids as `a` and `b` say.
fn occurring(a: &Solid, b: &Solid) -> u8 {
    samples(&[a, b]).into_iter().fold(1, |seen, point| {
        seen | 1 << (u8::from(a.holds(point)) + 2 * u8::from(b.holds(point)))
    })
}

fn predicate(table: u8) -> impl Fn(bool, bool) -> bool {
    move |a, b| table >> (u8::from(a) + 2 * u8::from(b)) & 1 == 1
}

/// Unrelated solids seldom contain one another, so most pairs here are related.
fn pair() -> impl Strategy<Value = (Solid, Solid)> {
    (solid(), solid(), 0..4).prop_map(|(a, b, relation)| match relation {
        0 => (a, b),
        1 => (Solid([a.0, b.0.clone()].concat()), b),
        2 => (Solid(a.0.iter().skip(1).copied().collect()), a),
        _ => (
            Solid::of(
                &shape(&[[-6.0, -6.0, -6.0, 7.0, 7.0, 7.0]])
                    .combine(&a.shape(), |all, a| all && !a)
                    .unwrap(),
            ),
            Solid(
                a.0.into_iter()
                    .chain(b.0.first().copied().filter(|_| b.0.len() % 2 == 0))
                    .collect(),
            ),
        ),
    })
}

/// For points spread over the square, their place on it and whether each solid's face has them.
fn face_samples(
    a: &Solid,
    a_side: Direction,
    b: &Solid,
    b_side: Direction,
) -> Vec<([i64; 2], bool, bool)> {
    let axis = a_side.axis() as usize;
    let [u, v] = [[2, 1], [0, 2], [0, 1]][axis];
    let cuts = |side| {
        planes(&[a, b], side)
            .into_iter()
            .chain([2, 7, 9, 10, 14].map(|pixels| pixels * PIXEL))
            .filter(|cut| (0..BLOCK).contains(cut))
            .collect::<Vec<_>>()
    };
    let mut found = Vec::new();
    for across in cuts(u) {
        for up in cuts(v) {
            let holds = |solid: &Solid, side: Direction| {
                let mut point = [if side.offset()[axis] > 0 {
                    BLOCK - 1
                } else {
                    0
                }; 3];
                (point[u], point[v]) = (across, up);
                solid.holds(point)
            };
            found.push((
                [across / PIXEL, up / PIXEL],
                holds(a, a_side),
                holds(b, b_side),
            ));
        }
    }
    found
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn all_sixteen_predicates_in_one_cell((a, b) in pair()) {
let seen = occurring(&a, &b);
let a = a.shape();
let b = b.shape();
        for table in 0..16 {
            prop_assert_eq!(a.any(&b, predicate(table)), seen & table != 0, "table {}", table);
        }
        prop_assert_eq!((a.intersects(&b), b.intersects(&a)), (seen & 8 != 0, seen & 8 != 0));
        prop_assert_eq!((a.contains(&b), b.contains(&a)), (seen & 4 == 0, seen & 2 == 0));
        prop_assert!(a.contains(&a));
    }

    #[test]
    fn all_sixteen_predicates_at_an_offset(
        (a, b) in pair(),
        offset in prop::array::uniform3(prop::sample::select(vec![0, 0, 0, BLOCK, -BLOCK, 3 * PIXEL, -PIXEL / 2, 4_800_000])),
        keep_aligned: bool,
    ) {
        let b = if keep_aligned { b.moved(offset.map(|ticks| -ticks)) } else { b };
let shape_a = a.shape();
let shape_b = b.shape();
        let seen = occurring(&a, &Solid::of(&shape_b).moved(offset));
        for table in 0..16 {
            prop_assert_eq!(shape_a.any_at(&shape_b, offset.map(blocks), predicate(table)), seen & table != 0, "table {}", table);
        }
    }

    #[test]
    fn all_face_queries((a, b) in pair()) {
let shape_a = a.shape();
let shape_b = b.shape();
        for (a_side, b_side) in Direction::ALL.into_iter().flat_map(|side| [(side, side), (side, side.opposite())]) {
            let points = face_samples(&a, a_side, &b, b_side);
            let all = |test: &dyn Fn([i64; 2], bool, bool) -> bool| points.iter().all(|&(at, a, b)| test(at, a, b));
let ours = shape_a.face(a_side);
let theirs = shape_b.face(b_side);
            prop_assert_eq!(ours.is_full(), all(&|_, a, _| a));
            prop_assert_eq!(ours.is_empty(), all(&|_, a, _| !a));
            prop_assert_eq!(ours.contains(theirs), all(&|_, a, b| a || !b));
            prop_assert_eq!(theirs.contains(ours), all(&|_, a, b| b || !a));
            prop_assert_eq!(ours.seals(theirs), all(&|_, a, b| a || b));
            prop_assert_eq!(ours == theirs, all(&|_, a, b| a == b));
            if a_side != b_side {
                prop_assert_eq!(shape_a.hidden_by(&shape_b, a_side), !all(&|_, a, _| !a) && all(&|_, a, b| b || !a));
            }
            let level = matches!(a_side, Up | Down);
            let is_centre = |[u, v]: [i64; 2]| (7..9).contains(&u) && if level { (7..9).contains(&v) } else { v < 10 };
            let is_rim = |[u, v]: [i64; 2]| !level || !(2..14).contains(&u) || !(2..14).contains(&v);
            prop_assert_eq!(ours.supports(Support::Full), all(&|_, a, _| a));
            prop_assert_eq!(ours.supports(Support::Center), all(&|at, a, _| a || !is_centre(at)));
            prop_assert_eq!(ours.supports(Support::Rigid), all(&|at, a, _| a || !is_rim(at)));
        }
    }
}

#[test]
fn far_and_unreal_offsets_put_shapes_apart() {
    let cube = Shape::cube();
    let huge = shape(&[[-64., -64., -64., 65., 65., 65.]]);
    for far in [129.0, -130.0, 1e9, f64::MAX, f64::NEG_INFINITY, f64::NAN] {
        for table in 0..16 {
            assert_eq!(
                huge.any_at(&huge, [0.0, far, 0.0], predicate(table)),
                table & 7 != 0
            );
            assert_eq!(
                cube.any_at(Shape::empty(), [far; 3], predicate(table)),
                table & 3 != 0
            );
        }
    }
    assert!(huge.any_at(&huge, [128.999; 3], |a, b| a && b));
}

#[test]
fn the_faces_of_known_blocks() {
    let supports = |shape: &Shape| {
        [Support::Full, Support::Center, Support::Rigid].map(|kind| shape.face(Up).supports(kind))
    };
    let hopper = px(&[[0, 10, 0, 16, 16, 16]])
        .combine(&px(&[[2, 11, 2, 14, 16, 14]]), |a, b| a && !b)
        .unwrap();
    let bottom = px(&[[0, 0, 0, 16, 8, 16]]);
    let top = px(&[[0, 8, 0, 16, 16, 16]]);
    assert_eq!(
        supports(&px(&[[6, 0, 6, 10, 24, 10]])),
        [false, true, false]
    );
    assert_eq!(supports(&hopper), [false, false, true]);
    assert_eq!(supports(&bottom), [false; 3]);

    // However stairs are cut, the back or the bottom is made of two boxes.
    let stairs = px(&[[0, 0, 0, 16, 8, 16], [0, 8, 0, 16, 16, 8]]);
    assert_eq!(
        [Down, Up, North, South, West, East].map(|side| stairs.face(side).is_full()),
        [true, false, true, false, false, false]
    );

    assert!(bottom.face(East).seals(top.face(West)));
    assert!(!bottom.face(East).seals(bottom.face(West)));
}

#[test]
fn faces_on_different_axes_never_relate() {
    let full = Shape::cube().face(Up);
    let none = Shape::empty().face(North);
    assert!(!full.contains(none) && !full.seals(none) && !full.seals(Shape::cube().face(East)));
    assert_ne!(Shape::empty().face(Up), none);
}

#[test]
fn an_overlap_that_f32_cannot_see_still_counts() {
    let posts = |from: f64, to: f64| {
        crate::common::shape(&[
            [from, 0.0, 0.0, to, 1.0, 0.3],
            [50.0, 0.0, from - 59.0, 64.0, 0.1, from - 58.9],
        ])
    };
    for (start, intersects) in [(60.2 - 5e-7, true), (60.2, false), (60.2 + 5e-7, false)] {
        assert_eq!(start as f32, 60.2_f32);
        assert_eq!(
            posts(59.7, 60.2).intersects(&posts(start, 61.0)),
            intersects
        );
    }
}
