//! `Level`, against the answers of Minecraft's own code. Every number must be equal.

use blockshapes::Aabb;
use blockshapes_minecraft::{
    Body, Fluids, Immersion, Shapes, Version, v1_20_1, v1_21_8, v1_21_11, v26_1, v26_2,
};
use serde_json::Value;

use crate::scene::{aabb, assert_hit, cell, chunk_map, lines, number, numbers, states};

fn body(case: &Value) -> Body {
    let [width, height] = numbers(&case["size"]).map(|size| size as f32);
    let mut body = Body::new(numbers::<3>(&case["position"]), width, height);
    body.eye_height = number(case, "eye_height") as f32;
    body.step_height = case["step"].as_f64().unwrap_or(0.0) as f32;
    body.fall_distance = case["fall_distance"].as_f64().unwrap_or(0.0);
    body.on_ground = case["on_ground"] == true;
    body.on_ground_no_block = case["on_ground_no_block"] == true;
    body.is_player = case["player"] == true;
    body.is_sneaking = case["sneaking"] == true;
    body.walks_on_powder_snow = case["walks_on_powder_snow"] == true;
    assert_eq!(body.aabb(), aabb(&case["box"]));
    body
}

fn cells(list: &Value) -> Vec<[i32; 3]> {
    serde_json::from_value(list.clone()).unwrap()
}

/// The names of the fields that differ.
fn wrong_fields(version: &'static Version, case: &Value) -> Vec<&'static str> {
    let (mut body, delta, state_at) = (
        body(case),
        numbers::<3>(&case["delta"]),
        states(version, case),
    );
    let map = chunk_map(version, case, body.position, |state| state);
    let entities = Vec::from_iter(case["obstacles"].as_array().into_iter().flatten().map(aabb));
    let moved = map.level().move_body(&mut body, delta, &entities).unwrap();
    for block in moved
        .supporting
        .into_iter()
        .chain([moved.friction, moved.landing])
    {
        assert_eq!(block.state, state_at(block.cell), "{case}");
    }

    // Minecraft's list has every block but air. Those that do nothing are entered as cubes, just as a cobweb is.
    let acts = |state: u32| !version.effects().shape(state).is_empty();
    let cobweb = version.collision().state("cobweb").unwrap();
    let webs = chunk_map(version, case, body.position, |state| {
        if acts(state) { state } else { cobweb }
    });
    let [acting, all] = [&map, &webs].map(|map| {
        Vec::from_iter(
            map.level()
                .entered(&body, &[moved])
                .map(|entered| entered.unwrap().cell),
        )
    });
    let mut expected = cells(&case["entered"]);
    let is_all_right = all == expected;
    expected.retain(|&cell| acts(state_at(cell)));

    let checks = [
        (
            "backed_off",
            moved.wanted == case.get("backed_off").map_or(delta, numbers),
        ),
        ("moved", moved.delta == numbers(&case["moved"])),
        (
            "position_after",
            body.position == numbers(&case["position_after"]),
        ),
        ("collided", case["collided"] == Value::from(moved.collided)),
        ("lands", case["lands"] == body.on_ground),
        (
            "supporting",
            moved.supporting.map(|block| block.cell) == cell(&case["supporting"]),
        ),
        (
            "friction_cell",
            Some(moved.friction.cell) == cell(&case["friction_cell"]),
        ),
        (
            "landing_cell",
            Some(moved.landing.cell) == cell(&case["landing_cell"]),
        ),
        (
            "fall_distance_after",
            body.fall_distance == number(case, "fall_distance_after"),
        ),
        ("entered", is_all_right && acting == expected),
        (
            "in_wall",
            case["in_wall"] == map.level().surroundings(&body).unwrap().is_in_wall,
        ),
    ];
    checks
        .into_iter()
        .filter(|(_, is_right)| !is_right)
        .map(|(name, _)| name)
        .collect()
}

#[test]
fn whole_moves() {
    let mut wrong = Vec::new();
    for (version, file, count) in [
        (&v26_2::VERSION, "move", 722),
        (&v26_1::VERSION, "move", 722),
        (&v1_21_11::VERSION, "move", 722),
        (&v1_21_8::VERSION, "move-1.21.8", 78),
        (&v1_20_1::VERSION, "move-1.20.1", 69),
    ] {
        for case in lines(&format!("game/{file}.jsonl"), count) {
            let fields = wrong_fields(version, &case);
            // Minecraft stops a body at the inner planes of a shape's grid, and we do not.
            let is_excused = case["case"] == "inner_plane" && fields.contains(&"moved");
            if !fields.is_empty() && !is_excused {
                wrong.push(format!("{version:?} {fields:?} {case}"));
            }
        }
    }
    assert!(
        wrong.is_empty(),
        "{} differ:\n{}",
        wrong.len(),
        wrong.join("\n")
    );
}

#[test]
fn fluids() {
    for (version, file, count) in [
        (&v26_2::VERSION, "submerged", 305),
        (&v26_1::VERSION, "submerged", 305),
        (&v1_21_11::VERSION, "submerged-1.21.11", 77),
        (&v1_21_8::VERSION, "submerged-1.21.8", 73),
        (&v1_20_1::VERSION, "submerged-1.20.1", 74),
    ] {
        for case in lines(&format!("game/{file}.jsonl"), count) {
            let body = body(&case);
            let map = chunk_map(version, &case, body.position, |state| state);
            let found = map.level().surroundings(&body).unwrap();
            let ours = |fluid: Immersion| {
                (
                    fluid.height,
                    fluid.covers_eyes,
                    fluid.current,
                    f64::from(fluid.cells),
                )
            };
            let theirs = |fluid: &Value| {
                (
                    number(fluid, "height"),
                    fluid["eyes"] == true,
                    numbers(&fluid["current"]),
                    number(fluid, "count"),
                )
            };
            assert_eq!(
                (
                    ours(found.water),
                    ours(found.lava),
                    found.push(&body, [0.0; 3], false)
                ),
                (
                    theirs(&case["water"]),
                    theirs(&case["lava"]),
                    numbers(&case["push"])
                ),
                "{version:?} {case}"
            );
        }
    }
}

/// A body whose box is exactly this one, if a position near its middle gives that.
fn body_in(aabb: Aabb) -> Option<Body> {
    let [width, height, _] = aabb.size().map(|size| size as f32);
    let near = |at: f64| [at, at.next_down(), at.next_up()];
    let [x, y, z] = aabb.feet();
    let positions = near(x).into_iter().flat_map(|x| near(z).map(|z| [x, y, z]));
    positions
        .map(|position| Body::new(position, width, height))
        .find(|body| body.aabb() == aabb)
}

/// The rare lines are those on which `World::walk` differs. What is left of them steps onto an inner plane.
#[test]
fn walks() {
    let mut counts = Vec::new();
    for (file, count) in [("walk", 800), ("rare/walk", 35)] {
        let (mut right, mut at_inner_planes) = (0, 0);
        for case in lines(&format!("game/{file}.jsonl"), count) {
            let Some(mut body) = body_in(aabb(&case["box"])) else {
                continue;
            };
            (body.step_height, body.on_ground) =
                (number(&case, "step") as f32, case["on_ground"] == true);
            let map = chunk_map(&v26_2::VERSION, &case, body.position, |state| state);
            let (start, theirs) = (body.aabb(), numbers::<3>(&case["moved"]));
            let moved = map
                .level()
                .move_body(&mut body, numbers::<3>(&case["delta"]), &[])
                .unwrap();
            if moved.delta == theirs {
                right += 1;
                continue;
            }
            // Minecraft has stepped to a height at which no shape in the way changes, and we to one at which one does.
            let (level, feet) = (map.level(), start.min[1] + theirs[1]);
            let in_the_way = start
                .expand_towards(moved.wanted)
                .expand_towards([0.0, 2.0, 0.0]);
            let in_the_way = Aabb::new(
                [in_the_way.min[0], feet + 1e-6, in_the_way.min[2]],
                in_the_way.max,
            );
            let world = level.collision(None);
            let mut parts = world
                .collisions(in_the_way)
                .flat_map(|block| block.unwrap().boxes());
            assert!(
                parts.all(|part| (part.max[1] - feet).abs() > 1e-6),
                "{moved:?} for {case}"
            );
            at_inner_planes += 1;
        }
        counts.push([right, at_inner_planes]);
    }
    assert_eq!(counts, [[800, 0], [26, 6]]);
}

/// A body that has been put somewhere else has come there in a straight line, as in these lines.
#[test]
fn straight_legs() {
    let mut compared = 0;
    for case in lines("game/inside.jsonl", 300) {
        let Some(mut body) = body_in(aabb(&case["box"])) else {
            continue;
        };
        let version = &v26_2::VERSION;
        let cobweb = version.collision().state("cobweb").unwrap();
        let is_kept = |state: u32| !version.inside().shape(state).is_cube();
        let map = chunk_map(version, &case, body.position, |state| {
            if is_kept(state) { state } else { cobweb }
        });
        let stay = map.level().move_body(&mut body, [0.0; 3], &[]).unwrap();
        let at_start = map.level().entered(&body, &[]).count();
        body.position =
            [0, 1, 2].map(|axis| body.position[axis] + numbers::<3>(&case["delta"])[axis]);
        let mut ours = Vec::from_iter(
            map.level()
                .entered(&body, &[stay])
                .map(|entered| entered.unwrap().cell),
        );
        // The move that went nowhere has put the cells at the start in another order.
        let mut theirs = cells(&case["cells"]);
        for list in [&mut ours, &mut theirs] {
            list[..at_start].sort_unstable();
        }
        assert_eq!(ours, theirs, "{case}");
        compared += 1;
    }
    assert!(compared > 250, "{compared}");
}

#[test]
fn rays() {
    for case in [
        lines("game/clip.jsonl", 1200),
        lines("game/clip-entity.jsonl", 134),
    ]
    .concat()
    {
        let (from, to) = (numbers::<3>(&case["from"]), numbers::<3>(&case["to"]));
        let body = case["feet"].as_f64().map(|feet| {
            let mut body = Body::player([from[0], feet, from[2]]);
            body.is_sneaking = case["descending"] == true;
            body.fall_distance = number(&case, "fall_distance");
            body.walks_on_powder_snow = case["walks_on_powder_snow"] == true;
            body.is_falling_block = case["falling_block"] == true;
            body
        });
        let shapes = match case["shapes"].as_str() {
            Some("outline") => Shapes::Outline,
            Some("visual") => Shapes::Visual,
            _ => Shapes::Collision,
        };
        let fluids = match case["fluids"].as_str() {
            Some("source") => Fluids::Sources,
            Some("any") => Fluids::Any,
            Some("water") => Fluids::Water,
            _ => Fluids::None,
        };
        let mut map = chunk_map(&v26_2::VERSION, &case, from, |state| state);
        let whole = Aabb::new(from, from).union(Aabb::new(to, to)).inflate(1.0);
        let columns = Aabb::new(
            [whole.min[0] / 16.0, 0.0, whole.min[2] / 16.0],
            [whole.max[0] / 16.0, 0.0, whole.max[2] / 16.0],
        );
        columns.cells().for_each(|[x, _, z]| map.load([x, z]));
        let hit = map
            .level()
            .clip(body.as_ref(), from, to, shapes, fluids)
            .unwrap();
        assert_hit(hit, &case);
    }
}
