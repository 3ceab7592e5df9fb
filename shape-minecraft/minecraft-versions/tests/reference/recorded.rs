//! Moves of the real client, and arrows on a real server.

use blockshapes::World;
use blockshapes_minecraft::{
    Body, Fluids, Shapes, Version, v1_20_1, v1_21_8, v1_21_11, v26_1, v26_2,
};

use crate::scene::{aabb, cell, chunk_map, distance, lines, numbers, states};

#[test]
fn moves() {
    for case in lines("recorded/moves.jsonl", 670) {
        // The nearest version that we have on the same side of 1.21, where the step changed.
        let version: &'static Version = match case["version"].as_str().unwrap() {
            "1.17" | "1.19.2" | "1.20.4" => &v1_20_1::VERSION,
            "1.21.3" => &v1_21_8::VERSION,
            "1.21.11" => &v1_21_11::VERSION,
            "26.1" => &v26_1::VERSION,
            other => panic!("{other}"),
        };
        let (state_at, body) = (states(version, &case), aabb(&case["box"]));
        let [step, fall_distance] =
            ["step", "fall_distance"].map(|key| case[key].as_f64().unwrap());
        let on_ground = case["on_ground"] == true;
        let mut mover = version.mover(body.min[1]);
        mover.is_descending = case["sneaking"] == true;
        mover.fall_distance = fall_distance;
        mover.walks_on_powder_snow = case.get("boots").is_some();
        let world = World::new(version.collision().reach(), |cell| {
            mover.shape_at(state_at(cell), cell).unwrap()
        });
        let world = world.with_step_rule(version.step_rule());

        let mut delta = numbers(&case["delta"]);
        if mover.is_descending {
            delta = version
                .sneak(&world, body, delta, step, on_ground, fall_distance)
                .unwrap();
        }
        let moved = world.walk(body, delta, step, on_ground).unwrap();
        let feet = numbers::<3>(&case["feet"]);
        let end = |moved: [f64; 3]| [0, 1, 2].map(|axis| feet[axis] + moved[axis]);
        assert_eq!(
            (end(moved.delta), moved.on_ground),
            (end(numbers(&case["moved"])), case["lands"] == true),
            "{case}"
        );

        let mut player = Body::player(feet);
        (player.height, player.step_height) = (body.size()[1] as f32, step as f32);
        (player.on_ground, player.fall_distance) = (on_ground, fall_distance);
        (player.is_sneaking, player.walks_on_powder_snow) =
            (mover.is_descending, mover.walks_on_powder_snow);
        assert_eq!(player.aabb(), body, "{case}");
        let map = chunk_map(version, &case, feet, |state| state);
        let whole = map
            .level()
            .move_body(&mut player, numbers::<3>(&case["delta"]), &[])
            .unwrap();
        assert_eq!(
            (whole.delta, player.on_ground),
            (numbers(&case["moved"]), moved.on_ground),
            "{case}"
        );

        if let Some(expected) = cell(&case["supporting"]) {
            assert_eq!(
                whole.supporting.map(|block| block.cell),
                Some(expected),
                "{case}"
            );
            assert_eq!(
                version.supporting(&world, moved.aabb, moved.delta),
                Ok(Some(expected)),
                "{case}"
            );
        }
    }
}

#[test]
fn arrows() {
    let version = &v26_2::VERSION;
    for case in lines("recorded/rays.jsonl", 10) {
        let (from, to) = (numbers(&case["from"]), numbers(&case["to"]));
        let hit = version
            .clip(
                states(version, &case),
                from,
                to,
                Shapes::Collision,
                Fluids::None,
            )
            .unwrap();
        assert_eq!(hit.is_none(), case["hit"].is_null(), "{case}");
        assert!(
            hit.is_none_or(|hit| distance(hit.point, numbers(&case["hit"])) < 1e-12),
            "{hit:?} for {case}"
        );
    }
}
