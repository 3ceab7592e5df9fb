//! One scene for each rule of a tick.

use blockshapes::Aabb;
use blockshapes_minecraft::{Body, ChunkMap, Moved, v1_20_1, v1_21_8, v1_21_11, v26_2, v26_3};

use crate::{ALL, map_of, state};

fn entered(map: &ChunkMap, body: &Body, moves: &[Moved]) -> Vec<[i32; 3]> {
    map.level()
        .entered(body, moves)
        .map(|entered| entered.unwrap().cell)
        .collect()
}

fn cells_entered(map: &ChunkMap, mut body: Body, delta: [f64; 3]) -> Vec<[i32; 3]> {
    let moved = map.level().move_body(&mut body, delta, &[]).unwrap();
    entered(map, &body, &[moved])
}

#[test]
fn leaving_a_cobweb_enters_it_only_from_1_21_11() {
    let leave = |version| {
        cells_entered(
            &map_of(version, &[([0; 3], "cobweb")]),
            Body::player([1.25, 0.0, 0.5]),
            [0.1, 0.0, 0.0],
        )
    };
    assert!(leave(&v1_20_1::VERSION).is_empty() && leave(&v1_21_8::VERSION).is_empty());
    assert_eq!(
        [leave(&v1_21_11::VERSION), leave(&v26_2::VERSION)],
        [[[0; 3]]; 2]
    );
}

#[test]
fn a_move_enters_blocks_one_axis_at_a_time() {
    let map = map_of(
        &v26_2::VERSION,
        &[
            ([8, 5, 5], "fire"),
            ([5, 5, 8], "soul_fire"),
            ([7, 5, 7], "fire"),
        ],
    );
    let body = Body::player([5.5, 5.0, 5.5]);
    assert_eq!(cells_entered(&map, body, [3.1, 0.0, 3.0]), [[8, 5, 5]]);
    assert_eq!(cells_entered(&map, body, [3.0, 0.0, 3.1]), [[5, 5, 8]]);
}

#[test]
fn a_cell_is_entered_once_in_a_tick_however_many_there_are() {
    for &version in ALL {
        let mut map = map_of(version, &[]);
        for position in [[0, 0, 0], [-1, 0, 0], [0, 0, -1], [-1, 0, -1]] {
            map.fill(position, |_| state(version, "cobweb")).unwrap();
        }
        for width in [0.6, 4.0, 9.0] {
            let mut body = Body::new([0.25, 2.0, 0.25], width, width);
            let there_and_back = [[3.0, 1.0, -2.0], [-3.0, -1.0, 2.0], [0.5, 0.0, 0.0]];
            let moves =
                there_and_back.map(|delta| map.level().move_body(&mut body, delta, &[]).unwrap());
            let mut cells = entered(&map, &body, &moves);
            assert!(
                body.aabb()
                    .inflate(-0.001)
                    .cells()
                    .all(|cell| cells.contains(&cell))
            );
            let count = cells.len();
            cells.sort_unstable();
            cells.dedup();
            // 1.20.1 looks after each move, and so acts again.
            assert!(
                cells.len() == count || version.name() == "1.20.1",
                "{version:?} {width}"
            );
        }
    }
}

#[test]
fn what_is_climbed() {
    for &version in ALL {
        let climbs = |block: &str, is_gliding: bool| {
            let map = map_of(
                version,
                &[([0, 15, 0], "ladder[facing=north]"), ([0, 16, 0], block)],
            );
            let mut body = Body::player([0.5, 16.5, 0.4]);
            body.is_gliding = is_gliding;
            map.level().surroundings(&body).unwrap().is_climbing
        };
        for block in [
            "ladder",
            "scaffolding",
            "oak_trapdoor[open=true,facing=north]",
        ] {
            assert!(
                climbs(block, false) && climbs(block, true),
                "{version:?} {block}"
            );
        }
        for block in [
            "vine",
            "weeping_vines",
            "twisting_vines_plant",
            "cave_vines",
        ] {
            assert!(
                climbs(block, false) && !climbs(block, true),
                "{version:?} {block}"
            );
        }
        for block in [
            "air",
            "oak_trapdoor[open=false,facing=north]",
            "oak_trapdoor[open=true,facing=east]",
        ] {
            assert!(!climbs(block, false), "{version:?} {block}");
        }
    }
}

#[test]
fn a_fall_is_ended_by_water_and_broken_by_a_ladder() {
    for &version in ALL {
        let fell = |block: &str| {
            let map = map_of(version, &[([0, -1, 0], "stone"), ([0, 0, 0], block)]);
            let mut body = Body::player([0.5, 2.0, 0.4]);
            body.fall_distance = 20.0;
            let moved = map
                .level()
                .move_body(&mut body, [0.0, -3.0, 0.0], &[])
                .unwrap();
            assert!(body.on_ground && body.fall_distance == 0.0);
            moved.fell
        };
        assert!(fell("air") >= 20.0 && fell("lava") >= 20.0);
        assert!(
            ["water", "ladder", "cobweb"]
                .iter()
                .all(|block| fell(block) <= 2.0),
            "{version:?}"
        );
    }
}

#[test]
fn a_slow_fall_ends_in_the_move_that_reaches_water() {
    let map = map_of(&v26_2::VERSION, &[([0; 3], "water")]);
    let after = |mut body: Body| {
        body.fall_distance = 2.0;
        map.level()
            .move_body(&mut body, [0.0, -0.5, 0.0], &[])
            .unwrap();
        body.fall_distance
    };
    assert_eq!(
        [Body::player([0.5, 1.0, 0.5]), Body::item([0.5, 1.0, 0.5])].map(after),
        [0.0, 2.5]
    );
}

#[test]
fn a_strider_stands_on_still_lava() {
    for &version in ALL {
        let height = |block: &str, walks_on_lava: bool| {
            let mut body = Body::new([0.5, 1.0, 0.5], 0.9, 1.7);
            body.walks_on_lava = walks_on_lava;
            map_of(version, &[([0; 3], block)])
                .level()
                .move_body(&mut body, [0.0, -0.75, 0.0], &[])
                .unwrap();
            body.position[1]
        };
        assert_eq!(
            [
                height("lava", true),
                height("lava[level=1]", true),
                height("lava", false)
            ],
            [0.5, 0.25, 0.25]
        );
    }
}

#[test]
fn water_below_the_top_of_a_boat_does_not_count() {
    let (map, mut rider) = (
        map_of(&v26_2::VERSION, &[([0; 3], "water")]),
        Body::player([0.5; 3]),
    );
    assert_eq!(map.level().surroundings(&rider).unwrap().water.cells, 1);
    rider.boat_top = Some(1.05);
    assert_eq!(map.level().surroundings(&rider).unwrap().water.cells, 0);
}

#[test]
fn the_side_that_does_not_steer_keeps_the_ground_and_the_fall() {
    let after = |version, delta: [f64; 3]| {
        let mut body = Body::player([0.5, 5.0, 0.5]);
        (body.is_remote, body.on_ground) = (true, true);
        map_of(version, &[])
            .level()
            .move_body(&mut body, delta, &[])
            .unwrap();
        (body.on_ground, body.fall_distance)
    };
    let (level, down) = ([0.1, 0.0, 0.0], [0.0, -0.5, 0.0]);
    assert_eq!(
        [level, down].map(|delta| after(&v26_2::VERSION, delta)),
        [(true, 0.0), (false, 0.0)]
    );
    assert_eq!(
        [level, down].map(|delta| after(&v1_20_1::VERSION, delta)),
        [(false, 0.0), (false, 0.5)]
    );
}

#[test]
fn from_26_3_an_entity_overhead_prevents_a_step() {
    let height = |version| {
        let (map, mut body) = (
            map_of(version, &[([0, -1, 0], "stone"), ([1, 0, 0], "oak_slab")]),
            Body::player([0.5, 0.0, 0.5]),
        );
        let overhead = Aabb::new([0.0, 2.0, 0.0], [2.0, 3.0, 1.0]);
        map.level()
            .move_body(&mut body, [0.4, -0.08, 0.0], &[overhead])
            .unwrap();
        body.position[1]
    };
    assert_eq!([&v26_2::VERSION, &v26_3::VERSION].map(height), [0.5, 0.0]);
}

#[test]
fn from_26_3_a_source_under_a_ceiling_covers_the_eyes() {
    let covers = |version| {
        let map = map_of(version, &[([0; 3], "water"), ([0, 1, 0], "stone")]);
        let mut body = Body::new([0.5, 0.25, 0.5], 0.6, 0.75);
        body.eye_height = 0.7;
        map.level().surroundings(&body).unwrap().water.covers_eyes
    };
    assert_eq!(
        [&v26_2::VERSION, &v26_3::VERSION].map(covers),
        [false, true]
    );
}

#[test]
fn an_obstacle_holds_a_body_but_supports_none() {
    let (map, boxes) = (
        map_of(&v26_2::VERSION, &[]),
        [Aabb::new([0.0; 3], [1.0, 0.5, 1.0])],
    );
    let mut body = Body::player([0.5, 1.0, 0.5]);
    body.is_sneaking = true;
    let level = map.level().with_boxes(&boxes);
    let moved = level.move_body(&mut body, [0.0, -1.0, 0.0], &[]).unwrap();
    assert!(body.on_ground && body.on_ground_no_block && moved.supporting.is_none());
    level.move_body(&mut body, [2.0, -0.08, 0.0], &[]).unwrap();
    assert!(body.on_ground && (1.2..1.3).contains(&body.position[0]));
    level.push_body(&mut body, [0.5, 0.0, 0.0], &[]).unwrap();
    assert!(body.position[0] > 1.7);
}

#[test]
fn what_overhangs_a_section_stops_a_body_in_the_next() {
    for &version in ALL {
        let map = map_of(
            version,
            &[
                ([5, -1, 5], "oak_fence"),
                ([0, 5, 5], "piston_head[facing=east,short=false]"),
            ],
        );
        let mut item = Body::item([5.5, 2.0, 5.5]);
        let moved = map
            .level()
            .move_body(&mut item, [0.0, -1.6, 0.0], &[])
            .unwrap();
        assert_eq!(
            (item.position[1], moved.supporting.unwrap().cell),
            (0.5, [5, -1, 5])
        );
        let mut item = Body::item([-0.75, 5.4, 5.5]);
        map.level()
            .move_body(&mut item, [0.5, 0.0, 0.0], &[])
            .unwrap();
        assert_eq!(item.position[0], -0.375);
    }
}
