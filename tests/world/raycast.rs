//! The exact ray.

use blockshapes::{Aabb, Direction, Shape};
use blockshapes_minecraft::v26_1::COLLISION;
use fastrand::Rng;

use crate::common::{one_box, px, shape};
use crate::level::Level;
use crate::scene::erased;
use crate::scene::*;

#[test]
fn a_ray_along_the_floor_hits_only_what_stands_on_it() {
    let blocks = [([4, 0, 0], Shape::cube())];
    let hit = on_a_floor(&blocks)
        .raycast([0.5, 0.0, 0.5], [9.0, 0.0, 0.5])
        .unwrap()
        .unwrap();
    assert_eq!((hit.cell, hit.face), ([4, 0, 0], Direction::West));
    // An edge that is in the open is still grazed.
    let hit = on_a_floor(&blocks)
        .raycast([5.0, 3.0, 0.5], [5.0, -3.0, 0.5])
        .unwrap()
        .unwrap();
    assert_eq!((hit.cell, hit.face), ([4, 0, 0], Direction::Up));
}

#[test]
fn a_ray_hits_the_first_of_all_the_blocks_around_it() {
    let mut random = Rng::with_seed(2);
    for case in 0..3000 {
        let state_at = random_state(case, [3, 20][case as usize % 2]);
        let base = if case % 3 == 0 { 29_999_984.0 } else { 0.0 };
        // Half of the rays run along, start on or end on the planes that blocks are made of.
        let mut end = || {
            anywhere(3.0, &mut random).map(|at| {
                base + if case % 4 < 2 {
                    (at * 2.0).round() / 2.0
                } else {
                    at
                }
            })
        };
        let from = end();
        let to = end();
        let hits: Vec<_> = around(Aabb::new(from, from).union(Aabb::new(to, to)), state_at)
            .iter()
            .filter_map(|block| block.raycast(from, to))
            .collect();
        let found = COLLISION.world(erased(state_at)).raycast(from, to).unwrap();
        // A ray that skims a surface passes over the faces that are buried under it.
        let is_level = (0..3).any(|axis| from[axis] == to[axis]);
        let first = hits.iter().map(|hit| hit.t).reduce(f64::min);
        if is_level {
            assert!(found.is_none_or(|hit| first.unwrap() <= hit.t));
        } else {
            assert_eq!(found.map(|hit| hit.t), first, "{from:?} to {to:?}");
        }
    }
}

#[test]
fn a_ray_at_the_seam_of_two_blocks_hits_their_surface() {
    for (dx, dz) in [
        (1.0, 0.0),
        (-1.0, 0.0),
        (0.0, 1.0),
        (0.0, -2.0),
        (1.0, 1.0),
        (-2.0, 0.5),
        (0.5, -0.5),
    ] {
        let hit = on_a_floor(&[])
            .raycast([-dx, 1.0, -dz], [dx, -1.0, dz])
            .unwrap()
            .unwrap();
        assert_eq!(
            (hit.face, hit.point),
            (Direction::Up, [0.0; 3]),
            "{dx} {dz}"
        );
    }
}

#[test]
fn a_shallow_ray_does_not_pass_through_a_wall() {
    let hit = cubes(|[x, _, _]| x >= 1).raycast([0.5, 0.5, 5e-7], [10.5, 0.5, 100.000_000_5]);
    assert_eq!(
        hit.unwrap().map(|hit| (hit.face, hit.point[0])),
        Some((Direction::West, 1.0))
    );
}

#[test]
fn level_rays_from_f32_hit_a_wall() {
    let wall = cubes(|[x, _, _]| x >= 5);
    let mut random = Rng::with_seed(1);
    let mut tenth = |low: u8, high: u8| f32::from(random.u8(low..high)) / 10.0;
    let others = (0..3000).map(|_| [tenth(0, 50), tenth(0, 200), tenth(51, 100), tenth(0, 200)]);
    for [x0, z0, x1, z1] in others.chain([[4.0, 17.4, 8.5, 2.1]]) {
        let [from, to] = [[x0, 1.62, z0], [x1, 1.62, z1]].map(|end| end.map(f64::from));
        let hit = wall
            .raycast(from, to)
            .unwrap()
            .map(|hit| (hit.face, hit.point[0]));
        assert_eq!(hit, Some((Direction::West, 5.0)), "{from:?} to {to:?}");
    }
}

#[test]
fn a_ray_at_a_seam_of_the_floor_hits_its_top() {
    let floor = cubes(|[_, y, _]| y < 0);
    for tenths in 1..30 {
        let y = f64::from(tenths) / 10.0;
        for to in [[2.0, -2.0 * y, 0.7], [1.5, -y, 1.5], [-0.5, -y, 0.5]] {
            let hit = floor.raycast([0.5, y, 0.5], to).unwrap().unwrap();
            assert_eq!((hit.face, hit.point[1]), (Direction::Up, 0.0));
        }
    }
}

#[test]
fn a_ray_along_a_flat_top_misses() {
    let corner = px(&[[0, 0, 0, 16, 16, 8], [0, 0, 8, 8, 16, 16]]);
    for [from, to] in [
        [[0.1, 1.0, 0.25], [0.9, 1.0, 0.25]],
        [[0.25, 1.0, 0.1], [0.25, 1.0, 0.9]],
    ] {
        assert_eq!(alone(&corner, [0; 3]).raycast(from, to), Ok(None));
        assert_eq!(corner.raycast(from, to), None);
        assert_eq!(corner.raycast(to, from), None);
    }
}

#[test]
fn a_ray_from_a_face_off_the_grid_misses() {
    let block = shape(&[[0.1, 0.0, 0.1, 0.9, 0.7, 0.9]]);
    let world = alone(&block, [1, 0, 0]);
    let hit = world
        .raycast([4.0, 0.5, 0.5], [1.5, 0.5, 0.5])
        .unwrap()
        .unwrap();
    assert_eq!(hit.point, [1.9, 0.5, 0.5]);
    assert_eq!(world.raycast(hit.point, [4.0, 0.5, 0.5]), Ok(None));
    assert_eq!(
        block.at([1, 0, 0]).raycast(hit.point, [4.0, 0.5, 0.5]),
        None
    );
}

#[test]
fn a_ray_back_from_a_grazed_edge_misses() {
    let hit = Shape::cube()
        .raycast([-1.0, 5e-8, 0.5], [1.0, 2.000_000_05, 0.5])
        .unwrap();
    assert!(hit.face == Direction::West && hit.point[1] > 1.0);
    assert_eq!(Shape::cube().raycast(hit.point, [-1.0, 5e-8, 0.5]), None);
}

#[test]
fn a_start_just_under_a_seam_is_inside_one_block() {
    let z = 0.3 - 0.1 - 0.2;
    let hit = cubes(|_| true)
        .raycast([0.5, 0.5, z], [50.5, 0.5, z])
        .unwrap()
        .unwrap();
    assert_eq!((hit.inside, hit.cell), (true, [0, 0, -1]));
    let holds = [-1, 0].map(|cell| Shape::cube().at([0, 0, cell]).contains_point([0.5, 0.5, z]));
    assert_eq!(holds, [true, false]);
}

#[test]
fn adjacent_is_in_front_of_the_point() {
    let adjacent =
        |shape: &Shape, from, to| shape.at([-4, 0, 0]).raycast(from, to).unwrap().adjacent();
    let boulder = one_box([0.0, 0.0, 0.0, 32.0, 32.0, 32.0]);
    assert_eq!(
        adjacent(&boulder, [9.0, 0.5, 0.5], [-9.0, 0.5, 0.5]),
        [-2, 0, 0]
    );
    assert_eq!(
        adjacent(&boulder, [-9.0, 1.5, 1.5], [9.0, 1.5, 1.5]),
        [-5, 1, 1]
    );
    let [above, below] = [[-3.5, 5.0, 0.5], [-3.5, -5.0, 0.5]];
    assert_eq!(adjacent(&one_box(POST), above, below), [-4, 1, 0]);
    assert_eq!(
        adjacent(&one_box([0.0, 0.0, 0.0, 16.0, 8.0, 16.0]), above, below),
        [-4, 1, 0]
    );
    assert_eq!(adjacent(Shape::cube(), below, above), [-4, -1, 0]);
    for x in [-3.0, -3.0 + 5e-8, -4.0, -4.0 - 5e-8] {
        assert_eq!(
            adjacent(Shape::cube(), [x, 5.0, 1.0], [x, -5.0, 1.0]),
            [-4, 1, 0]
        );
    }
}

#[test]
fn a_ray_in_a_plane_grazes_a_face_below_it_just_before_a_wall() {
    let blocks = [
        ([0, 0, 0], Shape::cube().clone()),
        ([0, -1, 0], px(&[[0, 0, 0, 8, 16, 16]])),
    ];
    for world in Level::of_shapes(&blocks.into()).worlds(1e-7) {
        let hit = world
            .raycast([0.5 + 1e-8, 0.0, -3e-8], [-0.1, 0.0, 1.0])
            .unwrap()
            .unwrap();
        assert_eq!((hit.cell, hit.face), ([0, -1, 0], Direction::East));
    }
}
