//! Answers from Minecraft's own code.

use std::collections::BTreeSet;

use blockshapes::{Aabb, Placed, World};
use blockshapes_minecraft::v26_2::{COLLISION, EFFECTS, INSIDE, OCCLUSION, VERSION};
use blockshapes_minecraft::{Fluids, Shapes, v1_20_1};
use serde_json::Value;

use crate::scene::{
    aabb, assert_hit, cell, direction, distance, lines, number, numbers, state, states,
};

/// The lines of a file in `game/`, and of its namesake in `game/rare/`.
fn with_rare(name: &str, count: usize) -> Vec<Value> {
    [
        lines(&format!("game/{name}.jsonl"), count),
        lines(&format!("game/rare/{name}.jsonl"), 4),
    ]
    .concat()
}

fn walked(case: &Value) -> [f64; 3] {
    let world = COLLISION.world(states(&VERSION, case));
    let moved = world.walk(
        aabb(&case["box"]),
        numbers::<3>(&case["delta"]),
        number(case, "step"),
        case["on_ground"] == true,
    );
    moved.unwrap().delta
}

#[test]
fn walk() {
    for case in lines("game/walk.jsonl", 800) {
        assert!(
            distance(walked(&case), numbers(&case["moved"])) <= 1e-8,
            "{case}"
        );
    }
}

/// These walks were picked because we differ. Each must have one of the manual's causes.
#[test]
fn rare_walks_turn_on_a_hair_or_on_inner_planes() {
    for case in lines("game/rare/walk.jsonl", 35) {
        let (world, body) = (COLLISION.world(states(&VERSION, &case)), aabb(&case["box"]));
        let ends = [[0.0; 3], numbers(&case["delta"]), numbers(&case["moved"])]
            .map(|delta| body.translate(delta));
        let parts: Vec<Aabb> = world
            .collisions(
                body.expand_towards(numbers::<3>(&case["delta"]))
                    .expand_towards([0.0, number(&case, "step"), 0.0])
                    .inflate(1e-6),
            )
            .flat_map(|block| block.unwrap().boxes())
            .collect();
        let is_a_hair_from = |end: &Aabb, part: &Aabb| {
            let mut gaps = (0..3).flat_map(|axis| {
                [
                    part.min[axis] - end.max[axis],
                    end.min[axis] - part.max[axis],
                ]
            });
            gaps.any(|gap| gap != 0.0 && gap.abs() < 1e-7)
        };
        let has_hair = ends
            .iter()
            .any(|end| parts.iter().any(|part| is_a_hair_from(end, part)));
        let is_at_no_plane = parts
            .iter()
            .all(|part| ![part.min[1], part.max[1]].contains(&ends[2].min[1]));
        let has_stepped = case["moved"][1] != case["delta"][1];
        assert!(
            has_hair || has_stepped && is_at_no_plane,
            "{:?} for {case}",
            walked(&case)
        );
    }
}

#[test]
fn sneak() {
    let current = with_rare("sneak", 500)
        .into_iter()
        .map(|case| (&VERSION, case));
    let old = lines("game/sneak-1.20.1.jsonl", 134)
        .into_iter()
        .map(|case| (&v1_20_1::VERSION, case));
    for (version, case) in current.chain(old) {
        let world = version.collision().world(states(version, &case));
        let (step, on_ground) = (number(&case, "step"), case["on_ground"] == true);
        let delta = version.sneak(
            &world,
            aabb(&case["box"]),
            numbers(&case["delta"]),
            step,
            on_ground,
            number(&case, "fall_distance"),
        );
        assert_eq!(delta, Ok(numbers(&case["backed_off"])), "{case}");
    }
}

#[test]
fn ground() {
    for case in with_rare("ground", 300) {
        let (state_at, body) = (states(&VERSION, &case), aabb(&case["box"]));
        let supporting = VERSION
            .supporting(&COLLISION.world(&state_at), body, numbers(&case["moved"]))
            .unwrap();
        let friction = VERSION.friction_cell(&state_at, body.feet(), supporting);
        assert_eq!(
            (supporting, Some(friction)),
            (cell(&case["supporting"]), cell(&case["friction_cell"])),
            "{case}"
        );
    }
}

#[test]
fn clip() {
    let mut other_faces = 0;
    for case in with_rare("clip", 1200) {
        let shapes = match case["shapes"].as_str().unwrap() {
            "collider" => Shapes::Collision,
            "outline" => Shapes::Outline,
            "visual" => Shapes::Visual,
            other => panic!("{other}"),
        };
        let fluids = match case["fluids"].as_str().unwrap() {
            "none" => Fluids::None,
            "source" => Fluids::Sources,
            "any" => Fluids::Any,
            "water" => Fluids::Water,
            other => panic!("{other}"),
        };
        let hit = VERSION
            .clip(
                states(&VERSION, &case),
                numbers(&case["from"]),
                numbers(&case["to"]),
                shapes,
                fluids,
            )
            .unwrap();
        let table = match shapes {
            Shapes::Collision => VERSION.collision(),
            Shapes::Outline => VERSION.outline(),
            _ => VERSION.visual(),
        };
        let (state_at, from, to) = (
            states(&VERSION, &case),
            numbers(&case["from"]),
            numbers(&case["to"]),
        );
        assert_eq!(
            VERSION.clip_in(&table.world(&state_at), &state_at, from, to, fluids),
            Ok(hit),
            "{case}"
        );
        let theirs = &case["hit"];
        let expected = cell(&theirs["cell"]).map(|cell| (cell, theirs["inside"] == true));
        assert_eq!(hit.map(|hit| (hit.cell, hit.inside)), expected, "{case}");
        let Some(hit) = hit else { continue };
        assert!(
            distance(hit.point, numbers(&theirs["point"])) <= 1e-9,
            "{hit:?} for {case}"
        );
        if hit.face != direction(&theirs["face"]) {
            // Exactly on an edge, the order of a shape's boxes decides.
            let axis = direction(&theirs["face"]).axis() as usize;
            let mut parts = COLLISION
                .at(states(&VERSION, &case)(hit.cell), hit.cell)
                .boxes();
            assert!(
                parts.any(|part| [part.min[axis], part.max[axis]].contains(&hit.point[axis])),
                "{hit:?} for {case}"
            );
            other_faces += 1;
        }
    }
    assert!(other_faces <= 1, "{other_faces}");
}

#[test]
fn exposure() {
    for case in with_rare("exposure", 300) {
        let seen = COLLISION
            .world(states(&VERSION, &case))
            .exposure(aabb(&case["box"]), numbers(&case["centre"]));
        assert_eq!(
            seen.map(|seen| f64::from(seen as f32)),
            Ok(number(&case, "seen")),
            "{case}"
        );
    }
}

#[test]
fn inside() {
    for case in lines("game/inside.jsonl", 300) {
        let (state_at, delta) = (states(&VERSION, &case), numbers::<3>(&case["delta"]));
        let world = INSIDE.world(&state_at);
        let body = aabb(&case["box"]).inflate(-f64::from(1e-5_f32));
        let blocks = world
            .collisions_along(body, delta)
            .map(|block| block.map(Placed::cell).unwrap());
        let ours: BTreeSet<[i32; 3]> = blocks.filter(|&cell| state_at(cell) != 0).collect();
        let theirs: BTreeSet<[i32; 3]> = serde_json::from_value(case["cells"].clone()).unwrap();
        if delta.iter().filter(|&&part| part != 0.0).count() <= 1 {
            assert_eq!(ours, theirs, "{case}");
        }
        // On a diagonal Minecraft skips some cells, and adds some where an `f32` no longer counts in blocks.
        let is_far_out = |cell: &[i32; 3]| cell.iter().any(|at| at.abs() >= 1 << 24);
        assert!(
            theirs.difference(&ours).all(is_far_out),
            "{ours:?} for {case}"
        );
    }
}

/// Each line is one straight leg, and a move is made of legs along the axes. So a line along one axis is a whole
/// move, and any other has only its start and its end in common with one.
#[test]
fn entered() {
    let mut counts = [0; 2];
    for case in lines("game/inside.jsonl", 300) {
        let (state_at, delta) = (states(&VERSION, &case), numbers::<3>(&case["delta"]));
        let (world, body) = (EFFECTS.world(&state_at), aabb(&case["box"]));
        let entered = |body: Aabb, delta: [f64; 3]| {
            let cells = Vec::from_iter(
                VERSION
                    .entered(&world, body, delta, delta)
                    .map(Result::unwrap),
            );
            let distinct = BTreeSet::from_iter(cells.clone());
            assert_eq!(distinct.len(), cells.len(), "{case}");
            distinct
        };
        let mut theirs: BTreeSet<[i32; 3]> = serde_json::from_value(case["cells"].clone()).unwrap();
        theirs.retain(|&cell| !EFFECTS.shape(state_at(cell)).is_empty());
        let is_straight = delta.iter().filter(|&&part| part != 0.0).count() <= 1;
        if is_straight {
            assert_eq!(entered(body, delta), theirs, "{case}");
        } else {
            let ends = &entered(body, [0.0; 3]) | &entered(body.translate(delta), [0.0; 3]);
            assert!(
                ends.is_subset(&theirs) && ends.is_subset(&entered(body, delta)),
                "{case}"
            );
        }
        counts[usize::from(is_straight)] += theirs.len();
    }
    assert!(counts.iter().all(|&count| count > 100), "{counts:?}");
}

#[test]
fn clip_for_an_entity() {
    for case in lines("game/clip-entity.jsonl", 134) {
        let mut mover = VERSION.mover(number(&case, "feet"));
        mover.is_descending = case["descending"] == true;
        mover.fall_distance = number(&case, "fall_distance");
        mover.walks_on_powder_snow = case["walks_on_powder_snow"] == true;
        mover.is_falling_block = case["falling_block"] == true;
        let state_at = states(&VERSION, &case);
        let world = World::new(COLLISION.reach(), |cell| {
            mover.shape_at(state_at(cell), cell).unwrap()
        });
        let (from, to) = (numbers(&case["from"]), numbers(&case["to"]));
        let hit = VERSION
            .clip_in(&world, &state_at, from, to, Fluids::None)
            .unwrap();
        assert_hit(hit, &case);
    }
}

#[test]
fn a_free_position_is_never_further_than_minecrafts() {
    let mut nearer = 0;
    for case in lines("game/free.jsonl", 200) {
        let (world, centre) = (
            COLLISION.world(states(&VERSION, &case)),
            numbers::<3>(&case["centre"]),
        );
        let body = Aabb::from_center(centre, numbers::<3>(&case["size"]));
        let moves = aabb(&case["search"]).translate(centre.map(|at| -at));
        let ours = world.nearest_free(body, moves).unwrap();
        assert!(
            ours.is_none_or(|delta| world.overlaps(body.translate(delta)) == Ok(false)),
            "{case}"
        );
        let length = |delta: [f64; 3]| delta.iter().map(|part| part * part).sum::<f64>().sqrt();
        let to_theirs = |free: [f64; 3]| length([0, 1, 2].map(|axis| free[axis] - centre[axis]));
        let theirs = if case["free"].is_null() {
            f64::MAX
        } else {
            to_theirs(numbers(&case["free"]))
        };
        let ours = ours.map_or(f64::MAX, length);
        assert!(ours <= theirs + 2e-7, "{ours} for {case}");
        if ours < theirs - 1e-6 {
            // Minecraft misses a place where the box only just fits, among the blocks or within the search.
            let roomy = world
                .nearest_free(body.inflate(1e-6), moves)
                .unwrap()
                .map_or(f64::MAX, length);
            assert!(
                roomy >= theirs - 1e-5 || moves.size().iter().any(|&size| size < 1e-7),
                "{ours} for {case}"
            );
            nearer += 1;
        }
    }
    assert_eq!(nearer, 10);
}

#[test]
fn flow() {
    for case in lines("game/flow.jsonl", 267) {
        let flow = VERSION.flow(states(&VERSION, &case), cell(&case["cell"]).unwrap());
        assert_eq!(flow, numbers(&case["flow"]), "{case}");
    }
}

#[test]
fn fluid_between_two_cells() {
    for case in lines("game/pass.jsonl", 200) {
        let ([a, b], side) = (
            ["a", "b"].map(|key| state(&VERSION, &case[key])),
            direction(&case["direction"]),
        );
        let stops = [
            VERSION.stops_fluid(a, b, side),
            VERSION.stops_fluid(b, a, side.opposite()),
        ];
        assert_eq!(stops, [case["passes"] == false; 2], "{case}");
    }
}

#[test]
fn faces() {
    for case in lines("game/faces.jsonl", 600) {
        let [a, b] = ["a", "b"].map(|key| state(&VERSION, &case[key]));
        let side = direction(&case["direction"]);
        assert_eq!(
            VERSION.stops_light(a, b, side),
            case["light_blocked"] == true,
            "{case}"
        );

        let [own, other] = [a, b].map(|state| OCCLUSION.shape(state));
        let is_hidden = other.face(side.opposite()).is_full() || own.hidden_by(other, side);
        // Minecraft does not know every full face as one, and then draws what nobody can see.
        let is_drawn_unseen = is_hidden && own.face(side).is_empty() && !other.is_cube();
        assert!(
            is_hidden == (case["hidden"] == true) || is_drawn_unseen,
            "{case}"
        );
    }
}
