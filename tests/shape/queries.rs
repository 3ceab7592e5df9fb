//! One shape against boxes, points and rays. The vector paths must give the plain rules' answers bit
//! for bit, so the inputs crowd around the thresholds.

use crate::common::rules::{self, EPS};
use crate::common::solids::{blocks, seeded, solid};
use crate::common::{aabb, px, shape};
use blockshapes::{Aabb, Axis, Direction, Shape};
use fastrand::Rng;
use proptest::prelude::*;

/// Mostly one of the shape's own planes, or within a rounding of a threshold on either side of one.
fn coordinate(shape: &Shape, axis: usize, random: &mut Rng) -> f64 {
    let planes: Vec<f64> = shape.boundaries(Axis::ALL[axis]).collect();
    match random.choice(planes) {
        Some(plane) if random.u8(..4) > 0 => {
            let near = plane + [0.0, 0.0, EPS, -EPS, EPS / 2.0, -2.0 * EPS][random.usize(..6)];
            [near, near, near.next_up(), near.next_down()][random.usize(..4)]
        }
        _ => (random.f64() - 0.4) * [2.0, 3.0, 14.0][random.usize(..3)],
    }
}

fn point(shape: &Shape, random: &mut Rng) -> [f64; 3] {
    [0, 1, 2].map(|axis| coordinate(shape, axis, random))
}

fn entity(shape: &Shape, random: &mut Rng) -> Aabb {
    let [a, b] = [point(shape, random), point(shape, random)];
    Aabb::new(a, a).union(Aabb::new(b, b))
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn overlaps_and_sweeps_follow_the_rules(solid in solid(), seed: u64) {
let shape = solid.shape();
let mut random = Rng::with_seed(seed);
        let boxes: Vec<Aabb> = shape.boxes().collect();
        for _ in 0..100 {
            let entity = entity(&shape, &mut random);
            prop_assert_eq!(shape.overlaps(entity), rules::overlaps(&boxes, entity), "{:?}", entity);
            for axis in Axis::ALL {
                let delta = [0.0, 0.9e-7, EPS, 0.3, 20.0][random.usize(..5)] * if random.bool() { 1.0 } else { -1.0 };
                let expected = rules::sweep(&boxes, entity, axis as usize, delta);
                prop_assert_eq!(shape.sweep(entity, axis, delta), expected, "{:?} {:?} {}", entity, axis, delta);
            }
        }
    }

    #[test]
    fn a_ray_hits_between_the_first_box_that_it_touches_and_the_first_that_it_enters(solid in solid(), seed: u64) {
        let shape = solid.shape();
        let mut random = Rng::with_seed(seed);
        for _ in 0..30 {
            let (mut from, mut to) = (point(&shape, &mut random), point(&shape, &mut random));
            // From far off, `f32` is at its worst; further still, it is not used.
            let stretch = [0.0, 0.0, 1.0, 300.0, 1e5][random.usize(..5)];
            for axis in 0..3 {
                let along = to[axis] - from[axis];
                (from[axis], to[axis]) = (from[axis] - stretch * along, to[axis] + stretch * along);
            }
            // The boxes as they were written, one at a time: `Aabb` has no vector path.
            let first = |margin: f64| {
                let boxes = solid.0.iter().map(|part| aabb(part.map(blocks)).inflate(margin));
                boxes.filter_map(|part| part.raycast(from, to)).map(|hit| hit.t).fold(f64::INFINITY, f64::min)
            };
            let t = shape.raycast(from, to).map_or(f64::INFINITY, |hit| hit.t);
            prop_assert!(first(0.0) <= t && t <= first(-2.0 * EPS), "{:?} to {:?}: {}", from, to, t);
        }
    }

    #[test]
    fn no_point_of_the_solid_is_closer_than_the_closest(solid in solid(), seed: u64) {
let shape = solid.shape();
let mut random = Rng::with_seed(seed);
        let from = point(&shape, &mut random);
        let distance = |to: [f64; 3]| (0..3).map(|axis| (to[axis] - from[axis]).powi(2)).sum::<f64>();
        let nearest_in = |part: &[i64; 6]| [0, 1, 2].map(|axis| from[axis].clamp(blocks(part[axis]), blocks(part[axis + 3])));
        let least = solid.0.iter().map(nearest_in).map(distance).reduce(f64::min);
        prop_assert_eq!(shape.closest_point(from).map(distance), least);
    }
}

#[test]
fn a_thin_panel_stops_a_long_ray() {
    let hit = shape(&[[0.5, 0.0, 0.0, 8.01 / 16.0, 1.0, 1.0]])
        .raycast([-5.0, 0.5, 0.5], [5.0, 0.5, 0.5])
        .unwrap();
    assert_eq!(
        (hit.point, hit.face, hit.inside),
        ([0.5; 3], Direction::West, false)
    );
}

#[test]
fn a_flat_top_is_a_top_at_every_seam() {
    let cross = px(&[[0, 0, 6, 16, 16, 10], [6, 0, 0, 10, 16, 16]]);
    for (x, z) in [(0.375, 0.5), (0.625, 0.5), (0.5, 0.375), (0.5, 0.625)] {
        for (dx, dz) in [(1.0, 0.0), (-1.0, 0.0), (0.0, 1.0), (0.0, -1.0)] {
            let hit = cross
                .raycast([x - dx, 2.0, z - dz], [x + dx, 0.0, z + dz])
                .unwrap();
            assert_eq!((hit.face, hit.point), (Direction::Up, [x, 1.0, z]));
        }
    }
}

#[test]
fn a_ray_that_starts_a_hair_inside_one_box_is_not_a_hit_on_the_next() {
    let stacked = px(&[[0, 0, 0, 16, 8, 16], [4, -8, 4, 12, 0, 12]]);
    let mirrored = px(&[[0, -8, 0, 16, 0, 16], [4, 0, 4, 12, 8, 12]]);
    for (shape, up) in [
        (&stacked, 1.0),
        (&stacked, -1.0),
        (&mirrored, 1.0),
        (&mirrored, -1.0),
    ] {
        assert!(
            shape
                .raycast([0.5, -up * 1e-300, 0.5], [0.6, up, 0.6])
                .unwrap()
                .inside
        );
    }
}

#[test]
fn a_ray_from_inside_reports_the_face_behind_it() {
    let face = |to: [f64; 3]| {
        Shape::cube()
            .raycast([0.5; 3], to.map(|step| step + 0.5))
            .unwrap()
            .face
    };
    assert_eq!(face([2.0, 1.0, -1.0]), Direction::West);
    assert_eq!(face([1.0, -1.0, 1.0]), Direction::Up);
    assert_eq!(face([1.0, 0.0, -1.0]), Direction::South);
}

#[test]
fn a_placed_shape_answers_in_world_coordinates() {
    let slab = px(&[[0, 0, 0, 16, 8, 16]]);
    let placed = slab.at([29_999_984, 64, -7]).translate([0.0, 0.25, 0.0]);
    let solid = aabb([29_999_984.0, 64.25, -7.0, 29_999_985.0, 64.75, -6.0]);
    assert_eq!(
        (placed.boxes().collect::<Vec<_>>(), placed.bounds()),
        (vec![solid], Some(solid))
    );
    assert!(placed.overlaps(solid) && !placed.overlaps(solid.translate([0.0, 0.5, 0.0])));
    assert!(placed.contains_point(solid.min) && !placed.contains_point(solid.max));
    assert_eq!(
        placed.closest_point([0.0, 64.3, 0.0]),
        Some([29_999_984.0, 64.3, -6.0])
    );
    assert_eq!(placed.edges().next().unwrap()[0], solid.min);
    let from = [29_999_984.5, 66.0, -6.5];
    let to = [29_999_984.5, 60.0, -6.5];
    let hit = placed.raycast(from, to).unwrap();
    assert_eq!((hit.point[1], hit.cell), (64.75, [29_999_984, 64, -7]));
    assert_eq!(solid.raycast(from, to).unwrap().point, hit.point);
}

#[test]
fn unreal_input_meets_nothing() {
    let odd = [
        f64::NAN,
        f64::INFINITY,
        f64::NEG_INFINITY,
        f64::MAX,
        f64::MIN,
        0.5,
    ];
    for shape in [Shape::cube(), &shape(&[[0.0, 0.0, 0.0, 0.99, 1.0, 1.0]])] {
        for (a, b) in odd.into_iter().flat_map(|a| odd.map(|b| (a, b))) {
            let entity = aabb([a, 2.0, 0.0, b, 3.0, 1.0]);
            let spans_it = a <= 0.5 && 0.5 <= b;
            assert_eq!(
                shape.sweep(entity, Axis::Y, -5.0),
                if spans_it { -1.0 } else { -5.0 }
            );
            assert_eq!(
                shape.overlaps(entity.translate([0.0, -2.0, 0.0])),
                spans_it && a < b
            );
            assert_eq!(
                shape.raycast([a, 2.0, 0.5], [b, 0.0, 0.5]).is_some(),
                a == 0.5 && b == 0.5
            );
            assert_eq!(
                shape.closest_point([a, b, 0.0]).is_some(),
                a.is_finite() && b.is_finite()
            );
        }
        assert!(
            shape
                .sweep(Aabb::CELL.translate([0.0, 2.0, 0.0]), Axis::Y, f64::NAN)
                .is_nan()
        );
    }
}
