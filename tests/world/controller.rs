//! The character controller: its hard cases, and its promise.

use blockshapes::{Aabb, Advance, BlockSource, Controller, QueryError, Shape, ShapeMap, World};
use fastrand::Rng;

use crate::common::{assert_near, one_box, rules};
use crate::level::Level;
use crate::scene::{erased, vector};

const REST: [f64; 3] = [0.0, -0.01, 0.0];
const EAST: [f64; 3] = [0.07, -0.01, 0.0];

fn player_at(feet: [f64; 3]) -> Controller {
    Controller::new(Aabb::from_feet(feet, 0.6, 1.8))
}

fn cubes(first: [i32; 3], size: [u32; 3]) -> ShapeMap {
    let mut map = ShapeMap::new();
    map.fill(first, size, |cell| Shape::cube().at(cell))
        .unwrap();
    map
}

#[track_caller]
fn assert_at(player: &Controller, feet: [f64; 3]) {
    assert_near(player.aabb.feet(), feet, 1e-6);
}

/// Moves each obstacle, and then the player.
fn tick(
    player: &mut Controller,
    map: &ShapeMap,
    obstacles: &mut [Aabb],
    moves: &[[f64; 3]],
    delta: [f64; 3],
) -> Advance {
    for (obstacle, &delta) in obstacles.iter_mut().zip(moves) {
        *obstacle = obstacle.translate(delta);
    }
    player
        .advance(&map.world().with_boxes(obstacles), delta, moves)
        .unwrap()
}

fn step(player: &mut Controller, map: &ShapeMap, delta: [f64; 3]) -> Advance {
    tick(player, map, &mut [], &[], delta)
}

#[test]
fn it_keeps_to_stairs_both_ways_but_jumps_and_falls_off_a_ledge() {
    let stairs = crate::common::shape(&[
        [0.0, 0.0, 0.0, 1.0, 0.5, 1.0],
        [0.0, 0.0, 0.0, 0.5, 1.0, 1.0],
    ]);
    let mut map = cubes([-1, 0, 0], [1, 1, 1]);
    for x in 0..6 {
        map.set(stairs.at([x, -x, 0]));
    }
    let mut player = player_at([0.0, 1.0, 0.5]);
    player.snap_distance = 0.5;
    for (dx, end) in [(0.07, [5.6, -4.0, 0.5]), (-0.07, [0.0, 1.0, 0.5])] {
        for tick in 0..80 {
            let advance = step(&mut player, &map, [dx, -0.01, 0.0]);
            assert!(
                player.on_ground && advance.blocked == [false, true, false],
                "tick {tick}"
            );
        }
        assert_at(&player, end);
    }
    step(&mut player, &map, [0.0, 0.15, 0.0]);
    assert!(!player.on_ground && player.aabb.min[1] == 1.15);

    let mut map = cubes([0, -1, 0], [4, 1, 1]);
    map.set(Shape::cube().at([0, 0, 0]));
    let mut player = player_at([1.2, 1.0, 0.5]);
    for is_on_the_ledge in [true, false] {
        step(&mut player, &map, EAST);
        assert_eq!(
            (player.on_ground, player.aabb.min[1]),
            (is_on_the_ledge, 1.0)
        );
    }
}

#[test]
fn it_keeps_to_an_edge_even_if_a_wall_stops_it_short_of_the_ground_beyond() {
    let mut map = cubes([0, -1, 0], [1, 1, 1]);
    let mut player = player_at([0.5, 0.0, 0.5]);
    (player.keeps_to_edges, player.on_ground) = (true, true);
    (0..40).for_each(|_| _ = step(&mut player, &map, EAST));
    assert!(player.on_ground && (1.25..1.3).contains(&player.aabb.feet()[0]));

    map.fill([3, -1, 0], [1, 3, 1], |cell| Shape::cube().at(cell))
        .unwrap();
    let before = player;
    step(&mut player, &map, [2.0, -0.01, 0.0]);
    assert_eq!(player, before);
}

#[test]
fn it_rides_a_lift_in_any_direction() {
    let map = ShapeMap::new();
    for speed in [
        [0.0, 0.01, 0.0],
        [0.0, -0.9, 0.0],
        [0.3, 2.5, -0.2],
        [-0.2, -0.01, 0.0],
    ] {
        let mut lifts = [
            Aabb::new([0.0, -0.25, 0.0], [1.0, 0.0, 1.0]),
            Aabb::CELL.translate([-500.0, 0.0, 0.0]),
        ];
        let mut moves = [speed, [0.0; 3]];
        let mut player = player_at([0.5, 0.0, 0.5]);
        for _ in 0..100 {
            let advance = tick(&mut player, &map, &mut lifts, &moves, REST);
            assert!(player.on_ground && !advance.is_crushed);
            assert_near(advance.delta, speed, 1e-9);
            assert_near(advance.carried, speed, 1e-9);
            let lift = moves.iter().position(|&delta| delta == speed);
            assert_eq!(
                (advance.ground.unwrap().obstacle, advance.stepped),
                (lift, 0.0)
            );
            lifts.reverse();
            moves.reverse();
        }
        assert_at(
            &player,
            [
                0.5 + 100.0 * speed[0],
                100.0 * speed[1],
                0.5 + 100.0 * speed[2],
            ],
        );
    }
}

#[test]
fn it_rides_what_it_mostly_stands_on() {
    let quay = cubes([-1, -1, 0], [1, 1, 1]);
    let carried = |x: f64| {
        // The deck is two boxes, each of which holds less of the player than the quay does.
        let mut deck = [
            Aabb::new([0.0, -1.0, -5.0], [1.0, 0.0, 0.5]),
            Aabb::new([0.0, -1.0, 0.5], [1.0, 0.0, 5.0]),
        ];
        tick(
            &mut player_at([x, 0.0, 0.5]),
            &quay,
            &mut deck,
            &[[0.0, 0.0, 0.1]; 2],
            REST,
        )
        .delta[2]
    };
    assert_eq!([-0.05, 0.05].map(carried), [0.0, 0.1]);
}

#[test]
fn on_many_things_it_rides_the_move_that_holds_the_most() {
    let random = &mut Rng::with_seed(1);
    // Each of 64 tiles has a move of its own, but for 8 that sail together.
    let mut tiles = Vec::from_iter((0..64).map(|index| {
        let [x, z] = [index % 8, index / 8].map(|at| f64::from(at) / 8.0);
        let delta = [
            0.0,
            0.0,
            if index % 8 == 3 {
                0.5
            } else {
                f64::from(index + 1) / 256.0
            },
        ];
        (
            Aabb::new([x, -1.0, z], [x + 0.125, 0.0, z + 0.125]).translate(delta),
            delta,
        )
    }));
    for _ in 0..20 {
        random.shuffle(&mut tiles);
        let giant = Controller::new(Aabb::CELL);
        assert_eq!(
            advanced(giant, ShapeMap::new().world(), &tiles, REST)
                .1
                .carried,
            [0.0, 0.0, 0.5]
        );
    }
}

#[test]
fn a_push_takes_it_up_steps_but_not_up_a_wall() {
    let pallet = Aabb::new([4.0, 0.0, -1.0], [9.0, 0.55, 2.0]);
    let mut map = cubes([-4, -1, 0], [20, 1, 1]);
    map.set(one_box([0.0, 0.0, 0.0, 16.0, 1.0, 16.0]).at([2, 0, 0]));
    map.set(one_box([0.0, 0.0, 0.0, 16.0, 8.0, 16.0]).at([3, 0, 0]));
    map.fill([8, 0, 0], [1, 2, 1], |cell| Shape::cube().at(cell))
        .unwrap();
    for speed in [0.03125, 0.25, 3.5] {
        let mut obstacles = [Aabb::new([-1.0, 0.0, -1.0], [0.0, 4.0, 2.0]), pallet];
        let (mut player, mut stepped) = (player_at([0.3, 0.0, 0.5]), 0.0);
        while obstacles[0].max[0] < 7.5 {
            let advance = tick(
                &mut player,
                &map,
                &mut obstacles,
                &[[speed, 0.0, 0.0]],
                REST,
            );
            assert_eq!(
                advance.is_crushed,
                obstacles[0].max[0] > 7.4,
                "{obstacles:?}"
            );
            assert_eq!(advance.carried[1], 0.0);
            stepped += advance.stepped;
        }
        assert_at(&player, [7.7, 0.55, 0.5]);
        assert!((stepped - 0.55).abs() < 1e-9);
    }
    // With no room over the step, the body is crushed.
    map.fill([0, 2, 0], [8, 1, 1], |cell| Shape::cube().at(cell))
        .unwrap();
    let mut wall = [Aabb::new([-1.0, 0.0, -1.0], [0.0, 2.0, 2.0])];
    let mut player = player_at([0.3, 0.0, 0.5]);
    assert!(tick(&mut player, &map, &mut wall, &[[3.0, 0.0, 0.0]], REST).is_crushed);
    assert_at(&player, [2.7, 0.0625, 0.5]);
}

#[test]
fn it_is_not_on_the_ground_that_it_has_landed_on_and_left() {
    let mut player = player_at([1.25, 0.05, 0.5]);
    let advance = step(&mut player, &cubes([0, -1, 0], [1; 3]), [0.1, -0.08, 0.0]);
    assert!(!player.on_ground && advance.ground.is_none() && advance.blocked[1]);
}

#[test]
fn its_ground_is_the_contact_with_the_most_area() {
    let mut stands = 0;
    crate::scene::for_each_scene(&crate::scene::CORNERS, |scene, random| {
        let flat = cubes(scene.corner, [6, 1, 6]);
        for round in 0..40 {
            let width = [0.6, 1.0, 2.5][random.usize(..3)];
            let mut player = Controller::new(Aabb::from_feet(scene.point(random), width, 0.9));
            let blocks = |cell| {
                if round % 2 == 0 {
                    scene.block(cell)
                } else {
                    flat.get(cell)
                }
            };
            let world = World::new(Aabb::CELL.inflate(1.0), erased(blocks)).with_tolerance(1e-7);
            for _ in 0..2 {
                let Some(ground) = player
                    .advance(&world, [0.1, -2.0, 0.05], &[])
                    .unwrap()
                    .ground
                else {
                    continue;
                };
                let below = world
                    .contacts(player.aabb)
                    .flatten()
                    .filter(|contact| contact.side == ground.side);
                let areas = Vec::from_iter(below.map(|contact| (contact.cell, contact.area)));
                assert!(
                    areas.iter().all(|&(_, area)| area < ground.area + 1e-9),
                    "{player:?}"
                );
                assert!(
                    areas
                        .iter()
                        .any(|&(cell, area)| cell == ground.cell && area > ground.area - 1e-9),
                    "{player:?}: {ground:?} among {areas:?}"
                );
                stands += 1;
            }
        }
    });
    assert!(stands > 500, "{stands}");
}

#[test]
fn moves_keep_its_size_across_a_power_of_two() {
    for seam in [1, 1024, 1 << 24, -(1 << 24)] {
        let mut map = cubes([seam - 4, -1, -4], [8, 1, 12]);
        for x in [seam - 1, seam + 1] {
            map.fill([x, 0, 2], [1, 2, 1], |cell| Shape::cube().at(cell))
                .unwrap();
        }
        let random = &mut Rng::with_seed(3);
        let mut player = Controller::new(Aabb::from_feet([seam.into(), 0.0, 0.5], 1.0, 2.0));
        let mut item = player.aabb;
        for tick in 0..400 {
            let delta = [
                [0.1, -0.1][tick % 2] + 0.01 * random.f64() - 0.005,
                -0.08,
                0.0,
            ];
            step(&mut player, &map, delta);
            item = map.world().slide(item, delta).unwrap().aabb;
            assert_eq!(player.aabb.size(), [1.0, 2.0, 1.0]);
            assert_near(item.size(), [1.0, 2.0, 1.0], 1e-10);
        }
        let to_the_door = f64::from(seam) - player.aabb.min[0];
        step(&mut player, &map, [to_the_door, -0.08, 0.0]);
        assert!(!step(&mut player, &map, [0.0, -0.08, 4.0]).blocked[2]);
    }
}

#[test]
fn a_lift_does_not_carry_it_through_a_wall() {
    let map = cubes([2, 0, 0], [1, 2, 1]);
    let mut lift = [Aabb::new([-9.0, -0.25, 0.0], [1.0, 0.0, 1.0])];
    let mut player = player_at([0.5, 0.0, 0.5]);
    for _ in 0..40 {
        assert!(!tick(&mut player, &map, &mut lift, &[[0.1, 0.0, 0.0]], REST).is_crushed);
    }
    assert_at(&player, [1.7, 0.0, 0.5]);
}

#[test]
fn a_thin_lift_crushes_its_rider_against_a_ceiling() {
    let map = cubes([-4, 3, -4], [9, 1, 9]);
    for speed in [0.05_f64, 0.7, 4.0] {
        let mut lift = [Aabb::new([-2.0, -0.125, -2.0], [3.0, 0.0, 3.0])];
        let mut player = player_at([0.5, 0.0, 0.5]);
        while lift[0].max[1] < 3.0 - speed.min(1.0) {
            let advance = tick(&mut player, &map, &mut lift, &[[0.0, speed, 0.0]], REST);
            assert_eq!(advance.is_crushed, lift[0].max[1] > 1.2 + 1e-7, "{lift:?}");
            assert_at(&player, [0.5, lift[0].max[1].min(1.2), 0.5]);
        }
    }
}

/// One wide and two high, along x, with a door from x = 1 to 1.1875.
fn corridor() -> ShapeMap {
    let mut map = ShapeMap::solid();
    map.fill([-4, 0, 0], [9, 2, 1], |cell| Shape::empty().at(cell))
        .unwrap();
    let door = one_box([0.0, 0.0, 0.0, 3.0, 16.0, 16.0]);
    map.fill([1, 0, 0], [1, 2, 1], |cell| door.at(cell))
        .unwrap();
    map
}

#[test]
fn nothing_gets_it_through_a_door() {
    let mut player = player_at([0.7, 0.0, 0.5]);
    let mut piston = [Aabb::new([-1.0, 0.0, 0.0], [0.0, 2.0, 1.0])];
    for index in 0..10 {
        let advance = tick(
            &mut player,
            &corridor(),
            &mut piston,
            &[[0.125, 0.0, 0.0]],
            REST,
        );
        assert_eq!(advance.is_crushed, index >= 3);
        assert_at(&player, [0.7, 0.0, 0.5]);
    }

    let mut map = corridor();
    map.set(Shape::cube().at([0, 0, 0]));
    assert!(!step(&mut player, &map, REST).is_crushed);
    assert_at(&player, [-0.3, 0.0, 0.5]);

    let mut player = player_at([0.7, 0.0, 0.5]);
    map.set(Shape::cube().at([-1, 0, 0]));
    let advance = step(&mut player, &map, EAST);
    assert_eq!(
        (advance.is_crushed, advance.delta, advance.blocked),
        (true, [0.0; 3], [true; 3])
    );
}

#[test]
fn it_gets_out_of_a_floor_a_block_and_a_corner() {
    let mut map = cubes([-3, -1, -3], [7, 1, 7]);
    let mut player = player_at([0.6, -0.001, 0.5]);
    step(&mut player, &map, REST);
    assert_at(&player, [0.6, 0.0, 0.5]);

    map.set(Shape::cube().at([0, 0, 0]));
    step(&mut player, &map, REST);
    assert_at(&player, [1.3, 0.0, 0.5]);

    let mut room = ShapeMap::solid();
    room.fill([0; 3], [3; 3], |cell| Shape::empty().at(cell))
        .unwrap();
    let mut player = player_at([0.2, -0.1, 0.2]);
    step(&mut player, &room, REST);
    assert_at(&player, [0.3, 0.0, 0.3]);
}

#[test]
fn it_crouches_and_stands_up_only_where_there_is_room() {
    let mut map = cubes([-3, -1, 0], [7, 1, 1]);
    map.set(one_box([0.0, 8.0, 0.0, 16.0, 16.0, 16.0]).at([1, 1, 0]));
    let mut player = player_at([0.5, 0.0, 0.5]);
    assert!(step(&mut player, &map, [1.0, -0.01, 0.0]).blocked[0]);
    assert_eq!(player.resize(&map.world(), 0.6, 1.5), Ok(true));
    step(&mut player, &map, [1.0, -0.01, 0.0]);
    let crouched = player;
    assert_eq!(player.resize(&map.world(), 0.6, 1.8), Ok(false));
    assert_eq!(
        player.resize(&map.world(), -1.0, 1.8),
        Err(QueryError::Inverted)
    );
    assert_eq!(player, crouched);
    assert_at(&player, [1.7, 0.0, 0.5]);
}

#[test]
fn an_error_leaves_it_as_it_was() {
    let (map, start) = (ShapeMap::new(), player_at([0.5; 3]));
    let lift = [Aabb::new([0.0; 3], [1.0, 0.6, 1.0])];
    let refusal = |mut player: Controller, delta: [f64; 3], carried: [f64; 3]| {
        let error = player
            .advance(&map.world().with_boxes(&lift), delta, &[carried])
            .unwrap_err();
        assert_eq!(player.aabb, start.aabb);
        error
    };
    let mut broken = start;
    broken.snap_distance = f64::NAN;
    assert_eq!(refusal(broken, REST, [0.0; 3]), QueryError::NotFinite);
    assert_eq!(
        refusal(start, [f64::NAN; 3], [0.0; 3]),
        QueryError::NotFinite
    );
    assert_eq!(
        refusal(start, REST, [f64::INFINITY; 3]),
        QueryError::NotFinite
    );
    let mut player = start;
    assert_eq!(
        player.advance(&map.world().with_boxes(&lift), REST, &[[0.0; 3]; 2]),
        Err(QueryError::NoSuchObstacle { index: 1 })
    );
    assert_eq!(
        refusal(start, REST, [0.0, f64::NAN, 0.0]),
        QueryError::NotFinite
    );
    assert_eq!(
        refusal(start, [1e8, 0.0, 0.0], [0.0, 0.1, 0.0]),
        QueryError::TooManyCells
    );
}

blockshapes::shapes! {
    mod parts {
        block Air = empty;
        block Cube = cube;
        block Pane { toward: Direction } = box(0, 0, 0, 16, 16, 0.25).facing(toward);
        block Slab = box(0, 0, 0, 16, 8, 16);
        block Post = box(6, 0, 6, 10, 24, 10);
    }
}

/// A room of 4 x 4 x 4 cells, sealed by thin panes, with open air beyond them.
fn sealed_room(corner: [i32; 3]) -> Level {
    let mut level = Level::new(parts::COLLISION);
    let room = Aabb::new([0.0; 3], [4.0; 3]).translate(corner.map(f64::from));
    for side in blockshapes::Direction::ALL {
        let beyond = room.translate(side.offset().map(f64::from)).cells();
        for cell in beyond.filter(|cell| !room.contains_point(cell.map(f64::from))) {
            level.set(
                cell,
                parts::Pane {
                    toward: side.opposite(),
                }
                .state(),
            );
        }
    }
    level
}

fn advanced<'a>(
    mut player: Controller,
    world: World<'_, impl BlockSource<'a>>,
    obstacles: &[(Aabb, [f64; 3])],
    delta: [f64; 3],
) -> (Controller, Advance) {
    let (boxes, moves): (Vec<Aabb>, Vec<[f64; 3]>) = obstacles.iter().copied().unzip();
    let mut advance = player
        .advance(&world.with_boxes(&boxes), delta, &moves)
        .unwrap();
    assert_eq!(advance.ground.is_some(), player.on_ground);
    // The index changes when the obstacles are shuffled.
    if let Some(ground) = &mut advance.ground
        && let Some(index) = ground.obstacle.take()
    {
        assert!((boxes[index].max[1] - player.aabb.min[1]).abs() < 0.02);
    }
    (player, advance)
}

/// `CONTROLLER_RUNS=20000 cargo test --release --test world promise` runs it long.
#[test]
fn its_promise_holds_among_thin_walls_moving_obstacles_and_new_blocks() {
    let runs = std::env::var("CONTROLLER_RUNS").map_or(120, |runs| runs.parse().unwrap());
    let (mut crushes, mut escapes, mut free_ticks) = (0, 0, 0);
    for seed in 0..runs {
        let random = &mut Rng::with_seed(seed);
        let has_f32_positions = seed % 2 == 1;
        let far = if has_f32_positions {
            [65_530, 4094, -65_534]
        } else {
            [29_999_000, 0, 7]
        };
        let corner = [[-2; 3], [14, 62, -18], far][random.usize(..3)];
        // A body may be left as far in a solid as the world allows for rounding.
        let slack = if corner[0] == 65_530 { 0.008 } else { 4e-5 };
        let room = Aabb::new([0.0; 3], [4.0; 3]).translate(corner.map(f64::from));
        let mut level = sealed_room(corner);
        let [width, height] = [[0.6, 1.8], [0.25; 2], [1.0; 2], [1.5, 0.9]][random.usize(..4)];
        let mut player = Controller::new(Aabb::from_feet(room.center(), width, height));
        let mut obstacles = Vec::from_iter((0..random.u8(..4)).map(|_| {
            let size = [0; 3].map(|_| [0.01, 0.25, 1.0, 9.0, 9.0][random.usize(..5)]);
            (
                Aabb::from_center(room.center(), size).translate(vector(3.0, random)),
                vector(0.3, random),
            )
        }));
        for tick in 0..40 {
            if random.u8(..4) == 0 {
                let cell = player
                    .aabb
                    .translate(vector(0.7, random))
                    .center()
                    .map(|at| at.floor() as i32);
                if room.contains_point(cell.map(f64::from)) {
                    level.set(
                        cell,
                        random
                            .u32(..parts::COLLISION.len() as u32 + 4)
                            .saturating_sub(4),
                    );
                }
            }
            for (obstacle, delta) in &mut obstacles {
                if random.u8(..6) == 0 {
                    *delta = vector([0.0, 0.2, 2.5][random.usize(..3)], random);
                }
                if !obstacle.intersects(room) {
                    *delta =
                        [0, 1, 2].map(|axis| (room.center()[axis] - obstacle.center()[axis]) / 4.0);
                }
                *obstacle = obstacle.translate(*delta);
            }
            player.step_height = [0.6, 0.6, 0.0, 1.1][random.usize(..4)];
            player.keeps_to_edges = random.u8(..4) == 0;
            let mut delta = vector([0.2, 0.2, 3.0][random.usize(..3)], random);
            delta[1] -= 0.1;

            let context =
                format!("seed {seed}, tick {tick}: {player:?} by {delta:?} among {obstacles:?}");
            let (moved, advance) = advanced(player, level.map.world(), &obstacles, delta);
            random.shuffle(&mut obstacles);
            let sections = parts::COLLISION.sections_in(&level);
            let closure = parts::COLLISION.world(erased(|cell| level.state(cell).unwrap_or(0)));
            assert_eq!(
                advanced(player, sections, &obstacles, delta),
                (moved, advance),
                "{context}"
            );
            assert_eq!(
                advanced(player, closure, &obstacles, delta),
                (moved, advance),
                "{context}"
            );
            assert_near(
                player.aabb.translate(advance.delta).min,
                moved.aabb.min,
                1e-7,
            );

            assert!(
                room.inflate(slack).contains(moved.aabb),
                "it left the room: {context}"
            );
            let blocks = Vec::from_iter(room.cells().flat_map(|cell| level.map.get(cell).boxes()));
            let is_in = |part: &Aabb, body: Aabb| rules::overlaps(&[*part], body.inflate(-slack));
            let was_in = |part: &Aabb| rules::overlaps(&[*part], player.aabb.inflate(slack));
            assert!(
                blocks
                    .iter()
                    .all(|part| !is_in(part, moved.aabb) || was_in(part)),
                "{context}"
            );
            if !advance.is_crushed {
                let mut solid = blocks
                    .iter()
                    .chain(obstacles.iter().map(|(obstacle, _)| obstacle));
                assert!(!solid.any(|part| is_in(part, moved.aabb)), "{context}");
                // An obstacle that spans the room cannot be got round.
                for &(obstacle, delta) in &obstacles {
                    let old = obstacle.translate(delta.map(|part| -part));
                    for axis in 0..3 {
                        let spans = |wall: Aabb| {
                            (0..3).all(|side| {
                                side == axis
                                    || wall.min[side] < room.min[side]
                                        && room.max[side] < wall.max[side]
                            })
                        };
                        let side =
                            |wall: Aabb, body: Aabb| wall.center()[axis] < body.center()[axis];
                        if spans(old) && spans(obstacle) && !old.intersects(player.aabb) {
                            assert_eq!(
                                side(old, player.aabb),
                                side(obstacle, moved.aabb),
                                "{context}"
                            );
                        }
                    }
                }
                let sole = moved.aabb.expand_towards([0.0, -2.0 * slack, 0.0]);
                let mut solid = blocks
                    .iter()
                    .chain(obstacles.iter().map(|(obstacle, _)| obstacle));
                assert!(
                    !moved.on_ground
                        || sole.min[1] < room.min[1]
                        || solid.any(|part| part.intersects(sole)),
                    "{context}"
                );
                assert_near(moved.aabb.size(), [width, height, width], 1e-8);
                escapes += usize::from(blocks.iter().any(|part| is_in(part, player.aabb)));
            }
            *if advance.is_crushed {
                &mut crushes
            } else {
                &mut free_ticks
            } += 1;
            player = moved;
            if has_f32_positions {
                player.aabb = Aabb::from_feet(
                    player.aabb.feet().map(|at| f64::from(at as f32)),
                    width,
                    height,
                );
            }
        }
    }
    assert!(
        crushes > 100 && escapes > 100 && free_ticks > 2000,
        "{crushes} {escapes} {free_ticks}"
    );
}
