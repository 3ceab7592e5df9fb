//! Entities whose positions are rounded to `f32` after every move.

use blockshapes::{
    Aabb, Axis, Controller, Direction, Shape, ShapeMap, StepRule, TableBuilder, World,
};
use blockshapes_minecraft::v26_1;
use fastrand::Rng;

use crate::common::one_box;
use crate::scene::{Blocks, CORNERS, Scene, cubes, erased, for_each_scene, player, vector};

fn rounded(feet: [f64; 3], delta: [f64; 3]) -> [f64; 3] {
    [0, 1, 2].map(|axis| f64::from(feet[axis] as f32 + delta[axis] as f32))
}

/// The box as a game works it out in `f32`, so that each side has a rounding error of its own.
fn box_in_f32(feet: [f64; 3], width: f64, height: f64) -> Aabb {
    let half = width / 2.0;
    Aabb::new(
        rounded(feet, [-half, 0.0, -half]),
        rounded(feet, [half, height, half]),
    )
}

fn box_by_its_centre(feet: [f64; 3], width: f64, height: f64) -> Aabb {
    Aabb::from_center(
        rounded(feet, [0.0, height / 2.0, 0.0]),
        [width, height, width],
    )
}

/// The same solid, in shapes that are from no table of Minecraft's.
fn as_a_games_own(scene: &Scene) -> ShapeMap {
    let mut map = ShapeMap::new();
    for block in scene.states.keys().map(|&cell| scene.block(cell)) {
        let offset = [0, 1, 2].map(|axis| block.origin()[axis] - f64::from(block.cell()[axis]));
        let shape = Shape::from_boxes(block.shape().boxes()).unwrap();
        let placed = shape.at(block.cell());
        map.set(if offset == [0.0; 3] {
            placed
        } else {
            placed.translate(offset)
        });
    }
    map
}

/// Coordinates out to 65,536: all the small ones, those around each power of two, and some others.
fn places() -> impl Iterator<Item = i32> {
    let mut random = Rng::with_seed(7);
    let seams = (7..=16).flat_map(|power| (-2..=0).map(move |offset| (1 << power) + offset));
    let positive = (0..130)
        .chain(seams)
        .chain((0..60).map(move |_| random.i32(..65_536).abs() % 65_536));
    positive.flat_map(|at| [at, -at])
}

fn widths_that_pass(world: &Blocks, wall: f64) -> usize {
    let passes = |&index: &u32| {
        let mut feet = [wall - 2.0, 0.0, 0.5];
        for _ in 0..12 {
            let aabb = Aabb::from_feet(feet, f64::from(index) / 100.0, 1.0);
            feet = rounded(feet, world.slide(aabb, [0.3, 0.0, 0.0]).unwrap().delta);
        }
        feet[0] > wall + 0.01 - f64::from(index) / 200.0
    };
    (1..=200).filter(passes).count()
}

#[test]
fn no_width_passes_through_a_wall() {
    for wall in [12, -12, 1024, 100_000, -100_000] {
        let world = || cubes(move |[x, ..]| x == wall);
        assert!(widths_that_pass(&world().with_tolerance(1e-7), wall.into()) > 20);
        assert_eq!(widths_that_pass(&world(), wall.into()), 0);
        assert_eq!(
            widths_that_pass(&world().with_f32_positions(), wall.into()),
            0
        );
    }
}

#[test]
fn a_wandering_entity_is_never_inside_a_block() {
    let corners = [
        [-3, -1, -3],
        [9, 61, 1021],
        [99_994, 64, -100_000],
        [65_533, 99_000, 5],
        [65_530, 125, -65_536],
        [-8195, 30, 32_765],
        [-1_000_000, 0, 0],
    ];
    let mut grounded = 0;
    for_each_scene(&corners, |scene, random| {
        let own = as_a_games_own(scene);
        let is_far_out = scene.corner.iter().any(|at| at.abs() > 65_536);
        for round in 0..12 {
            let rule = [StepRule::Current, StepRule::Legacy][round % 2];
            let make_box = [box_in_f32, Aabb::from_feet, box_by_its_centre][round / 2 % 3];
            let world = own.world().with_step_rule(rule);
            let world = if is_far_out {
                world.with_f32_positions()
            } else {
                world
            };
            let width = [0.6, 0.5, 1.0, 0.3 + random.f64()][random.usize(..4)];
            let mut feet = rounded(scene.point(random), [0.0; 3]);
            let ulp =
                f64::from(f32::EPSILON) * feet.iter().fold(256.0, |most, at| at.abs().max(most));
            if !scene
                .cells_overlapping(make_box(feet, width, 0.9), 0.0)
                .is_empty()
            {
                continue;
            }
            for _ in 0..8 {
                // Moves of a few ulps creep into corners that larger ones stop at.
                let speed = [0.3, 0.3, 3.0 * ulp][random.usize(..3)];
                let [dx, _, dz] = vector(1.0, random).map(|part| part * speed);
                for _ in 0..8 {
                    let moved = world
                        .walk(make_box(feet, width, 0.9), [dx, -0.2, dz], 0.6, true)
                        .unwrap();
                    feet = rounded(feet, moved.delta);
                    let aabb = make_box(feet, width, 0.9);
                    assert!(
                        scene.cells_overlapping(aabb, 2.0 * ulp).is_empty(),
                        "{aabb:?}"
                    );
                    assert_eq!(world.overlaps(aabb), Ok(false), "{aabb:?}");
                    grounded += usize::from(moved.on_ground);
                }
            }
        }
    });
    assert!(grounded > 500);
}

#[test]
fn rounding_neither_snags_on_a_floor_nor_drops_a_sneaking_entity() {
    let low = crate::common::one_box([0.0, 0.0, 0.0, 16.0, 11.3, 16.0]);
    for corner in [0, 1000, 65_000, 100_000] {
        let is_floor = |[x, y, _]: [i32; 3]| y == corner && x < corner + 3;
        let world = crate::scene::world(|cell| {
            if is_floor(cell) {
                &low
            } else {
                blockshapes::Shape::empty()
            }
            .at(cell)
        });
        let world = if corner > 65_536 {
            world.with_f32_positions()
        } else {
            world
        };
        for width in [0.3, 0.6, 0.61, 0.98] {
            let mut feet = rounded([corner.into(), corner.into(), 0.5], [0.0, 0.75, 0.0]);
            for _ in 0..60 {
                let aabb = Aabb::from_feet(feet, width, 1.8);
                let delta = world.sneak(aabb, [0.07, -0.08, 0.0], 0.6).unwrap();
                let moved = world.slide(aabb, delta).unwrap();
                assert_eq!(moved.blocked, [false, true, false]);
                feet = rounded(feet, moved.delta);
                let below = world.supporting(Aabb::from_feet(feet, width, 1.8));
                assert_eq!(below.unwrap().unwrap()[1], corner);
            }
            assert!(feet[0] > f64::from(corner) + 3.0);
        }
    }
}

#[test]
fn a_body_that_leans_on_a_wall_and_stands_on_a_floor_touches_both() {
    let (ladder, low) = (
        one_box([0.0, 0.0, 0.0, 3.3, 16.0, 16.0]),
        one_box([0.0, 0.0, 0.0, 16.0, 11.3, 16.0]),
    );
    for (index, at) in places().enumerate() {
        let (wall, floor, top) = [
            (Shape::cube(), Shape::cube(), 1.0),
            (&ladder, &low, 11.3 / 16.0),
        ][index / 2 % 2];
        let [x, y] = [at, at / [1, 1, 500][index % 3]];
        let mut map = ShapeMap::new();
        map.fill([x - 2, y - 1, 0], [3, 1, 1], |cell| floor.at(cell))
            .unwrap();
        map.fill([x, y, 0], [1, 9, 1], |cell| wall.at(cell))
            .unwrap();
        let world = map.world();
        for make_box in [box_in_f32, Aabb::from_feet, box_by_its_centre] {
            for [width, height] in [[0.6, 1.8], [0.3; 2], [0.7, 1.3]] {
                let feet = rounded(
                    [f64::from(x) - width / 2.0, f64::from(y) - 1.0 + top, 0.5],
                    [0.0; 3],
                );
                let body = make_box(feet, width, height);
                let context = format!("{body:?}");
                assert_eq!(world.overlaps(body), Ok(false), "{context}");
                assert_eq!(
                    world.collisions(body).count()
                        + world.collisions_along(body, [0.0, 0.0, 0.1]).count(),
                    0,
                    "{context}"
                );
                assert_eq!(world.push_out(body, 1.0), Ok(Some([0.0; 3])), "{context}");
                assert_eq!(
                    world.supporting(body),
                    Ok(Some([x - 1, y - 1, 0])),
                    "{context}"
                );
                assert!(
                    !wall.at([x, y, 0]).overlaps(body)
                        && !floor.at([x - 1, y - 1, 0]).overlaps(body),
                    "{context}"
                );
                assert!(
                    wall.at([x, y, 0])
                        .overlaps(body.translate([0.03, 0.3, 0.0])),
                    "{context}"
                );
                assert!(
                    wall.at([x, y, 0])
                        .sweep(body.translate([0.0, 0.3, 0.0]), Axis::X, 0.1)
                        .abs()
                        < 0.01,
                    "{context}"
                );
                let sides =
                    Vec::from_iter(world.contacts(body).map(|contact| contact.unwrap().side));
                assert!(
                    sides.contains(&Direction::Down)
                        && (sides.contains(&Direction::East) || height < 0.4),
                    "{context}"
                );
                assert_eq!(world.cast(body, [-0.9, 0.0, 0.0]), Ok(None), "{context}");
                let hit = world.cast(body, [0.0, -1.0, 0.0]).unwrap().unwrap();
                assert!(!hit.inside && hit.face == Direction::Up, "{context}");
                let walked = world
                    .walk(body.translate([0.0, 1.0, 0.0]), [0.1, -2.0, 0.0], 0.0, true)
                    .unwrap();
                assert!(
                    walked.on_ground && world.slide(body, [0.0, -0.08, 0.0]).unwrap().on_ground,
                    "{context}"
                );
                // High up the wall, the tops of its blocks hold nothing up.
                let climbing = make_box([feet[0], f64::from(y) + 3.0, 0.5], width, height);
                assert_eq!(world.supporting(climbing), Ok(None), "{context}");
                assert!(
                    world.slide(climbing, [0.1, 0.0, 0.0]).unwrap().blocked[0],
                    "{context}"
                );
                assert_eq!(
                    Controller::new(body).resize(&world, width, 2.0),
                    Ok(true),
                    "{context}"
                );
            }
        }
    }
}

#[test]
fn a_point_is_stopped_by_what_it_was_rounded_into_even_at_a_seam() {
    let low = one_box([0.0, 0.0, 0.0, 16.0, 11.3, 16.0]);
    for y in places() {
        let mut map = ShapeMap::new();
        map.fill([-1, y, -1], [2, 1, 2], |cell| low.at(cell))
            .unwrap();
        let at = rounded([0.0, f64::from(y) + 11.3 / 16.0, 0.0], [0.0; 3]);
        assert!(
            map.world()
                .slide(Aabb::new(at, at), [0.0, -1.0, 0.0])
                .unwrap()
                .on_ground,
            "{at:?}"
        );
    }
}

#[test]
fn a_blast_on_the_floor_sees_feet_that_were_rounded_into_it() {
    for y in 0..200 {
        let world = cubes(|cell| cell[1] < y);
        let body = box_by_its_centre([0.5, y.into(), 0.5], 0.6, 1.8);
        assert_eq!(
            world.exposure(body, [4.3, y.into(), 0.7]),
            Ok(1.0),
            "{body:?}"
        );
    }
}

#[test]
fn a_move_puts_out_a_body_that_is_at_most_a_pixel_deep() {
    let world = cubes(|[x, y, _]| y < 0 || x > 0);
    let fall = |x: f64, y: f64| {
        world
            .slide(Aabb::from_feet([x, y, 0.26], 0.5, 1.75), [0.0, -0.5, 0.0])
            .unwrap()
            .delta
    };
    assert_eq!(fall(0.25, -0.001), [0.0, 0.001, 0.0]);
    assert_eq!(fall(0.8125, -0.0625), [-0.0625, 0.0625, 0.0]);
    assert_eq!(fall(0.25, -0.07), [0.0, -0.5, 0.0]);
}

#[test]
fn rounding_does_not_drop_a_body_whose_head_is_in_a_block() {
    for y in places() {
        let world = cubes(|cell| cell[1] < y || cell == [0, y + 1, 0]);
        let body = box_by_its_centre([0.5, y.into(), 0.5], 0.6, 1.8);
        let moved = world.slide(body, [2.0, -0.08, 0.0]).unwrap();
        assert_eq!(moved.blocked, [false, true, false], "{body:?}");
    }
}

#[test]
fn a_free_body_moves_as_it_does_with_minecrafts_tolerance() {
    let mut free = 0;
    for_each_scene(
        &[CORNERS[0], CORNERS[1], CORNERS[2], [29_999_000, 0, 7]],
        |scene, random| {
            let own = as_a_games_own(scene);
            let (usual, exact) = (own.world(), own.world().with_tolerance(1e-7));
            for _ in 0..300 {
                let body = Aabb::from_feet(
                    scene.point(random),
                    [0.6, 0.005, 2.0][random.usize(..3)],
                    0.9,
                );
                let body = exact
                    .slide(body, [0.01 * random.f64(), -3.0, 0.0])
                    .unwrap()
                    .aabb;
                let delta = vector([0.3, 2.0][random.usize(..2)], random);
                if exact.overlaps(body) == Ok(false) {
                    assert_eq!(usual.cast(body, delta), exact.cast(body, delta));
                    assert_eq!(
                        usual.sneak(body, delta, 0.6),
                        exact.sneak(body, delta, 0.6),
                        "{body:?} by {delta:?}"
                    );
                    let [ours, theirs] =
                        [usual, exact].map(|world| world.walk(body, delta, 0.6, true).unwrap());
                    assert_eq!(
                        (ours.delta, ours.blocked, ours.on_ground),
                        (theirs.delta, theirs.blocked, theirs.on_ground)
                    );
                    free += 1;
                }
            }
        },
    );
    assert!(free > 2000, "{free}");
}

#[test]
fn far_out_a_small_overlap_and_a_small_body_still_count() {
    for (x, depth) in [
        (0, 1e-4),
        (65_000, 0.01),
        (200_000, 0.01),
        (30_000_000, 1e-4),
    ] {
        let world = cubes(|cell| cell[0] == x);
        assert_eq!(
            world.overlaps(player([f64::from(x) - 0.3 + depth, 0.0, 0.5])),
            Ok(true)
        );
        assert_eq!(
            world.overlaps(Aabb::from_center([f64::from(x) + 0.5, 0.5, 0.5], [1e-5; 3])),
            Ok(true)
        );
    }
}

blockshapes::shapes! {
    mod imported {
        import minecraft_data(shapes = "tests/fixtures/named/shapes.json", blocks = "tests/fixtures/named/blocks.json");
    }
}

#[test]
fn minecrafts_blocks_keep_its_rule_in_every_kind_of_world() {
    let extended = TableBuilder::from_table(&imported::COLLISION).leak();
    let own = crate::scene::small::COLLISION;
    for (table, is_minecrafts) in [
        (v26_1::COLLISION, true),
        (imported::COLLISION, true),
        (extended, true),
        (own, false),
    ] {
        // State 0 is air in each, and state 1 has a level top.
        let (air, stone) = (0, 1);
        let state_at = |cell: [i32; 3]| if cell == [0, -1, 0] { stone } else { air };
        let mut map = ShapeMap::new();
        map.fill([-2; 3], [5; 3], |cell| table.at(state_at(cell), cell))
            .unwrap();
        let sunk = player([
            0.5,
            table.at(stone, [0, -1, 0]).bounds().unwrap().max[1] - 1e-6,
            0.5,
        ]);
        macro_rules! check {
            ($($world:expr),*) => {$(
                assert_eq!($world.overlaps(sunk), Ok(is_minecrafts));
                assert_eq!($world.collisions(sunk).count(), usize::from(is_minecrafts));
                assert_eq!($world.slide(sunk, [0.0, -0.5, 0.0]).unwrap().on_ground, !is_minecrafts);
                assert_eq!($world.with_tolerance(1e-7).overlaps(sunk), Ok(true));
                assert_eq!($world.with_f32_positions().with_tolerance(1e-7).overlaps(sunk), Ok(false));
            )*};
        }
        check!(
            table.world(erased(state_at)),
            map.world(),
            World::new(Aabb::CELL, erased(|cell| map.get(cell)))
        );
        check!(World::new(
            Aabb::CELL,
            erased(|cell| table.shape(state_at(cell)).at(cell))
        ));
        for block in [table.at(stone, [0, -1, 0]), map.get([0, -1, 0])] {
            assert_eq!(block.overlaps(sunk), is_minecrafts);
        }
    }
}

#[test]
fn riders_stay_on_decks_that_are_rounded_too() {
    let (sea, random) = (ShapeMap::new(), &mut Rng::with_seed(1));
    for at in places().step_by(5) {
        let (mut centre, size) = (
            [at as f32 + 0.37, (at % 300) as f32 + 0.11, 5.3],
            [5.0, 0.3, 5.0],
        );
        let deck = |centre: [f32; 3]| Aabb::from_center(centre.map(f64::from), size);
        let velocity = [0; 3].map(|_| 0.2 * random.f32() - 0.1);
        let mut rider = Controller::new(player(deck(centre).center()).translate([0.0, 0.15, 0.0]));
        for _ in 0..100 {
            rider.aabb = box_by_its_centre(rider.aabb.feet(), 0.6, 1.8);
            centre = [0, 1, 2].map(|axis| centre[axis] + velocity[axis]);
            let (decks, moves) = ([deck(centre)], [velocity.map(f64::from)]);
            let advance = rider
                .advance(&sea.world().with_boxes(&decks), [0.0, -0.01, 0.0], &moves)
                .unwrap();
            assert!(rider.on_ground && !advance.is_crushed, "{rider:?}");
            crate::common::assert_near(advance.carried, moves[0], 0.01);
        }
        assert!((rider.aabb.feet()[0] - f64::from(centre[0])).abs() < 0.5);
    }
}

#[test]
fn the_way_out_of_a_block_does_not_lead_through_the_next() {
    let upright = one_box([8.0, 0.0, 0.0, 16.0, 16.0, 16.0]);
    for x in [419_429, 419_430, 900_000, 65_000, 17] {
        let mut map = ShapeMap::new();
        map.set(upright.at([x, 0, 0]));
        map.fill([x + 1, -2, -2], [1, 6, 5], |cell| Shape::cube().at(cell))
            .unwrap();
        for world in [map.world(), map.world().with_f32_positions()] {
            let mut body = Controller::new(player([f64::from(x) + 0.75, 0.0, 0.5]));
            body.advance(&world, [3.0, 0.0, 0.0], &[]).unwrap();
            assert!(body.aabb.feet()[0] < f64::from(x + 1), "{body:?}");
        }
    }
}
