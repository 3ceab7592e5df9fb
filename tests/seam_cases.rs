//! Rays and moves that sit on a seam, or are very long, each with its right answer.

mod common;

use std::cell::Cell;

use blockshapes::{Aabb, Direction, Placed, QueryError, Shape, World};
use common::{px, shape};
use fastrand::Rng;

blockshapes::shapes! {
    mod blocks {
        block Air = empty;
        block Stone = cube;
        block Fence = box(6, 0, 6, 10, 24, 10);
    }
}
use blocks::COLLISION;

fn cubes(
    is_solid: impl Fn([i32; 3]) -> bool,
) -> World<'static, impl Fn([i32; 3]) -> Placed<'static>> {
    World::new(Aabb::CELL, move |cell| {
        COLLISION.at(is_solid(cell).into(), cell)
    })
}

fn alone<'a>(block: &'a Shape, at: [i32; 3]) -> World<'static, impl Fn([i32; 3]) -> Placed<'a>> {
    World::new(Aabb::CELL, move |cell| {
        if cell == at { block } else { Shape::empty() }.at(cell)
    })
}

fn player(feet: [f64; 3]) -> Aabb {
    Aabb::from_feet(feet, 0.6, 1.8)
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
fn with_no_tolerance_a_box_stops_at_a_wall_and_falls_along_it() {
    let wall = cubes(|[x, _, _]| x >= 1).with_tolerance(0.0);
    let first = wall
        .slide(Aabb::from_feet([0.5; 3], 0.5, 0.5), [0.5, 0.0, 0.0])
        .unwrap();
    let second = wall.slide(first.aabb, [0.5, 0.0, 0.0]).unwrap();
    assert_eq!([first.delta[0], second.delta[0]], [0.25, 0.0]);
    assert_eq!(
        wall.slide(second.aabb, [0.5, -3.0, 0.0]).unwrap().delta,
        [0.0, -3.0, 0.0]
    );
}

#[test]
fn a_box_thinner_than_twice_the_tolerance_lands_on_a_seam_and_stops_at_a_wall() {
    for (size, tolerance) in [
        (0.0, 0.0),
        (0.0, 1e-7),
        (0.25, 0.2),
        (0.5, 0.25),
        (0.6, 0.49),
    ] {
        let room = cubes(|[x, y, _]| y < 0 || x >= 3).with_tolerance(tolerance);
        let landed = room
            .slide(Aabb::from_feet([1.0; 3], size, size), [5.0, -2.0, 0.0])
            .unwrap();
        assert_eq!(
            [landed.aabb.min[1], landed.aabb.max[0]],
            [0.0, 3.0],
            "{size} {tolerance}"
        );
        assert_eq!(
            room.slide(landed.aabb, [0.0, 5.0, 0.0]).unwrap().delta[1],
            5.0
        );
    }
}

#[test]
fn a_long_move_costs_lookups_in_proportion() {
    let lookups = Cell::new(0_u32);
    let world = COLLISION.world(|[x, y, _]| {
        lookups.set(lookups.get() + 1);
        u32::from(y < -9 || (x == 2000 && y == -9)) + u32::from(y == -10 && x == 1500)
    });
    for delta in [
        [50.0; 3],
        [99.0; 3],
        [1000.0, 0.0, 1000.0],
        [-5000.0, 5000.0, -5000.0],
    ] {
        assert_eq!(world.slide(player([0.5; 3]), delta).unwrap().delta, delta);
        let length: f64 = delta.iter().map(|part| part.abs()).sum();
        assert!(f64::from(lookups.replace(0)) < 8.0 * length, "{delta:?}");
    }
    // What is beyond the floor is not looked at.
    assert_eq!(
        world
            .slide(player([0.5; 3]), [0.0, -1e8, 0.0])
            .unwrap()
            .delta[1],
        -9.5
    );
    assert!(lookups.replace(0) < 100);
    // It steps onto a row of fence posts, and stops at a row of cubes.
    let walked = world
        .walk(player([0.5, -9.0, 0.5]), [3000.0, -0.1, 2000.0], 0.6, true)
        .unwrap();
    common::assert_near(walked.aabb.feet(), [1999.7, -8.5, 2000.5], 1e-9);
    assert!(lookups.get() < 200_000, "{lookups:?}");
}

#[test]
fn a_step_of_any_height_clears_its_ledge() {
    for ledge in 1..=12 {
        for tolerance in [0.0, 1e-7] {
            let world = cubes(|[x, y, _]| x >= 1 && y < ledge).with_tolerance(tolerance);
            for tenths in 0..10 {
                let start = player([0.7, f64::from(tenths) / 10.0, 0.5]);
                let moved = world
                    .walk(start, [0.2, 0.0, 0.0], f64::from(ledge) + 1.0, true)
                    .unwrap();
                common::assert_near(moved.aabb.feet(), [0.9, ledge.into(), 0.5], 1e-6);
                assert_eq!(world.overlaps(moved.aabb), Ok(false));
            }
        }
    }
}

#[test]
fn an_unknown_state_fails_only_what_runs_into_it() {
    let with_unknown = |at: [i32; 3]| {
        COLLISION.world(move |cell| {
            if cell == at {
                99
            } else {
                u32::from(cell[1] < 0 || cell[0] == 4)
            }
        })
    };
    let start = player([0.5, 0.0, 0.5]);
    let queries = |at: [i32; 3]| {
        let world = with_unknown(at);
        [
            world.slide(start, [2.0, -0.1, 1.0]).err(),
            world.walk(start, [9.0, -0.1, 0.0], 0.6, true).err(),
            world.overlaps(start).err(),
            world.raycast([0.5; 3], [9.5, 0.5, 0.5]).err(),
        ]
        .map(|error| matches!(error, Some(QueryError::UnknownState { state: 99, cell, .. }) if cell == at))
    };
    // The corner that a diagonal move does not take, behind a wall, under the floor, and overhead.
    for aside in [[0, 0, 1], [5, 0, 0], [1, -1, 0], [0, -2, 0], [1, 3, 0]] {
        assert_eq!(queries(aside), [false; 4], "{aside:?}");
    }
    assert_eq!(queries([0, 0, 0]), [true; 4]);
    assert_eq!(queries([2, 0, 0]), [true, true, false, true]);
    assert_eq!(queries([0, -1, 0]), [true, true, false, false]);
}
