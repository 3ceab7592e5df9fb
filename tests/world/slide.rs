//! Sliding and stepping up.

use blockshapes::{Aabb, Direction, Shape};
use blockshapes_minecraft::v26_1::COLLISION;
use fastrand::Rng;

use crate::common::rules::{self};
use crate::common::{aabb, assert_near, px};
use crate::scene::erased;
use crate::scene::*;

#[test]
fn nothing_falls_through_a_fence_and_rays_find_its_top() {
    let post = px(&[[6, 0, 6, 10, 24, 10]]);
    let blocks = [([0, 0, 0], &post)];
    let landed = on_a_floor(&blocks)
        .slide(player([0.5, 1.55, 0.5]), [0.0, -0.1, 0.0])
        .unwrap();
    assert_near(landed.delta, [0.0, -0.05, 0.0], 1e-15);
    assert_eq!(
        (landed.on_ground, landed.blocked),
        (true, [false, true, false])
    );
    let hit = on_a_floor(&blocks)
        .raycast([-1.0, 1.25, 0.5], [2.0, 1.25, 0.5])
        .unwrap()
        .unwrap();
    assert_eq!(
        (hit.point[0], hit.face, hit.cell),
        (0.375, Direction::West, [0, 0, 0])
    );
}

#[test]
fn nothing_creeps_into_a_wall_at_a_power_of_two() {
    for edge in [2, 32, 512, 8192] {
        let blocks = [([edge - 1, 0, 0], Shape::cube())];
        let mut x = f64::from(edge) + 0.3;
        for _ in 0..100 {
            x += on_a_floor(&blocks)
                .slide(player([x, 0.0, 0.5]), [-0.1, 0.0, 0.0])
                .unwrap()
                .delta[0];
            assert!((x - 0.3 - f64::from(edge)).abs() < 1e-9, "{x}");
        }
    }
}

#[test]
fn a_player_stops_where_the_game_does() {
    let blocks = [([5, 0, 0], Shape::cube())];
    let entity = Aabb::from_feet([4.0, 0.0, 0.5], 2.0 * 0.300_000_011_920_928_96, 1.8);
    assert_eq!(
        4.0 + on_a_floor(&blocks)
            .slide(entity, [1.0, 0.0, 0.0])
            .unwrap()
            .delta[0],
        4.699_999_988_079_071
    );
}

#[test]
fn steps_go_up_slabs_and_under_ceilings() {
    let slab = px(&[[0, 0, 0, 16, 8, 16]]);
    let carpet = px(&[[0, 0, 0, 16, 1, 16]]);
    let cube = Shape::cube();
    let mut blocks = vec![([1, 0, 0], &slab)];
    blocks.extend((0..6).map(|index| ([index % 2, index / 2, 1], cube)));
    let obstacles = [
        aabb([1.0, 0.0, 0.0, 2.0, 0.5, 1.0]),
        aabb([0.0, 0.0, 1.0, 2.0, 3.0, 2.0]),
    ];
    for world in [
        on_a_floor(&blocks).with_boxes(&[]),
        on_a_floor(&[]).with_boxes(&obstacles),
    ] {
        let walk = |step| {
            world
                .walk(player([0.7, 0.0, 0.7]), [0.2, -0.08, 0.1], step, true)
                .unwrap()
        };
        assert_near(walk(0.6).delta, [0.2, 0.5, 0.0], 1e-15);
        assert_eq!(
            (walk(0.6).on_ground, walk(0.6).blocked),
            (true, [false, true, true])
        );
        assert_near(walk(0.6).aabb.feet(), [0.9, 0.5, 0.7], 1e-15);
        assert_near(walk(0.4).delta, [0.0; 3], 1e-15);
    }
    let low_room = [([1, 0, 0], &carpet), ([0, 2, 0], cube), ([1, 2, 0], cube)];
    let walked = on_a_floor(&low_room)
        .walk(player([0.7, 0.0, 0.5]), [0.2, -0.08, 0.0], 0.6, true)
        .unwrap();
    assert_near(walked.delta, [0.2, 0.0625, 0.0], 1e-15);
}

#[test]
fn a_game_with_f32_positions_needs_the_documented_tolerance() {
    let walls_passed = |tolerance: f64| {
        let passes = |&wall: &i32| {
            let blocks = [([wall, 0, 0], Shape::cube())];
            let world = on_a_floor(&blocks).with_tolerance(tolerance);
            let step = |x: f32, _| {
                (f64::from(x)
                    + world
                        .slide(player([x.into(), 0.0, 0.5]), [0.2, -0.08, 0.0])
                        .unwrap()
                        .delta[0]) as f32
            };
            (0..12).fold(wall as f32 - 1.0, step) > wall as f32
        };
        (1..=1000).filter(passes).count()
    };
    assert_eq!(walls_passed(f64::from(f32::EPSILON) * 1000.0), 0);
    assert!(walls_passed(1e-7) > 500);
}

#[test]
fn moves_match_the_plain_rules_among_real_blocks() {
    let mut random = Rng::with_seed(1);
    let mut steps = 0;
    for case in 0..3000 {
        let state_at = random_state(case, [15, 40, 100][case as usize % 3]);
        // Giants touch more blocks than a query keeps on its stack.
        let (width, height) = if case % 10 == 0 {
            (3.5, 3.0)
        } else {
            (0.6, 0.9)
        };
        let entity = Aabb::from_feet(anywhere(50.0, &mut random), width, height);
        let delta = anywhere(0.9, &mut random);
        let step = random.f64() * 1.2;
        let on_ground = random.bool();
        let boats =
            [Aabb::from_feet(entity.feet(), 1.0, 0.5).translate(anywhere(2.0, &mut random))];
        let mut solids: Vec<Vec<Aabb>> = around(entity, state_at)
            .iter()
            .map(|block| block.boxes().collect())
            .collect();
        solids.push(boats.to_vec());

        let world = COLLISION.world(erased(state_at)).with_boxes(&boats);
        let slid = world.slide(entity, delta).unwrap();
        let walked = world.walk(entity, delta, step, on_ground).unwrap();
        let expected = rules::slide(&solids.concat(), entity, delta);
        assert_eq!(
            world.overlaps(entity),
            Ok(rules::overlaps(&solids.concat(), entity))
        );
        assert_near(slid.delta, expected, 1e-12);
        assert_eq!(
            slid.blocked,
            [0, 1, 2].map(|axis| expected[axis] != delta[axis])
        );
        assert_near(
            walked.delta,
            rules::walk(&solids, entity, delta, step, on_ground),
            1e-12,
        );
        assert_near(walked.aabb.min, entity.translate(walked.delta).min, 1e-12);
        steps += usize::from(walked != slid);
    }
    assert!(steps > 100, "only {steps} cases stepped up");
}

/// `SOAK_TICKS=1000000 cargo test --release --test world soak` runs it long.
#[test]
fn soak() {
    let ticks: u32 = std::env::var("SOAK_TICKS").map_or(2_000, |ticks| ticks.parse().unwrap());
    for base in [0.0, 29_999_984.0] {
        let mut random = Rng::with_seed(3);
        let state_at = random_state(7, 25);
        let world = COLLISION.world(erased(state_at));
        let mut feet = [0.0; 3];
        let mut velocity = [0.0; 3];
        let mut on_ground = false;
        let mut size = (0.6, 1.8);
        let mut contacts = 0;
        for tick in 0..ticks {
            let mut needs_a_place = tick % 200 == 0;
            while needs_a_place {
                (feet, size) = (
                    anywhere(200.0, &mut random),
                    [(0.6, 1.8), (0.25, 0.25), (1.4, 0.9)][random.usize(..3)],
                );
                feet[0] += base;
                needs_a_place = world
                    .overlaps(Aabb::from_feet(feet, size.0, size.1))
                    .unwrap();
            }
            if random.u8(..8) == 0 {
                velocity = anywhere(0.7, &mut random);
            }
            velocity[1] = (velocity[1] - 0.08) * 0.98;
            let moved = world
                .walk(
                    Aabb::from_feet(feet, size.0, size.1),
                    velocity,
                    0.6,
                    on_ground,
                )
                .unwrap();
            feet = [0, 1, 2].map(|axis| feet[axis] + moved.delta[axis]);
            on_ground = moved.on_ground;
            velocity[1] *= f64::from(!moved.blocked[1]);
            contacts += u32::from(moved.blocked.contains(&true));

            let entity = Aabb::from_feet(feet, size.0, size.1);
            let boxes: Vec<Aabb> = around(entity.inflate(-0.1), state_at)
                .iter()
                .flat_map(|block| block.boxes())
                .collect();
            assert!(
                !rules::overlaps(&boxes, entity),
                "inside a block at tick {tick}: {entity:?}"
            );
        }
        assert!(
            contacts > ticks / 2,
            "only {contacts} ticks touched anything"
        );
    }
}

#[test]
fn an_infinite_border_stops_moves_and_rays() {
    let border = [Aabb::new(
        [3.0, f64::NEG_INFINITY, f64::NEG_INFINITY],
        [f64::INFINITY; 3],
    )];
    let world = on_a_floor(&[]).with_boxes(&border);
    assert_eq!(
        world
            .walk(player([2.5, 0.0, 0.5]), [9.0, -0.1, 1.0], 0.6, true)
            .unwrap()
            .aabb
            .max[0],
        3.0
    );
    assert_eq!(world.overlaps(player([1e6, 5.0, 0.0])), Ok(true));
    let hit = world
        .raycast([0.0, 1.0, 0.0], [9.0, 1.0, 0.0])
        .unwrap()
        .unwrap();
    assert_eq!((hit.point, hit.obstacle()), ([3.0, 1.0, 0.0], Some(0)));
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
fn a_step_of_any_height_clears_its_ledge() {
    for ledge in 1..=12 {
        for tolerance in [0.0, 1e-7] {
            let world = cubes(|[x, y, _]| x >= 1 && y < ledge).with_tolerance(tolerance);
            for tenths in 0..10 {
                let start = player([0.7, f64::from(tenths) / 10.0, 0.5]);
                let moved = world
                    .walk(start, [0.2, 0.0, 0.0], f64::from(ledge) + 1.0, true)
                    .unwrap();
                assert_near(moved.aabb.feet(), [0.9, ledge.into(), 0.5], 1e-6);
                assert_eq!(world.overlaps(moved.aabb), Ok(false));
            }
        }
    }
}
