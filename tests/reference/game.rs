//! Answers from Minecraft's own code.

use std::collections::BTreeMap;

use blockshapes_minecraft::v26_1::{COLLISION, OUTLINE};
use serde_json::Value;

use crate::common::{aabb, assert_near};
use crate::{cell, data, numbers};

/// The lines of a file in `game/`, and of its namesake in `game/rare/`.
fn lines(name: &str) -> Vec<Value> {
    let texts = ["game", "game/rare"]
        .map(|folder| std::fs::read_to_string(data().join(folder).join(name)).unwrap());
    texts
        .iter()
        .flat_map(|text| text.lines())
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

fn states(case: &Value) -> impl Fn([i32; 3]) -> u32 + use<> {
    let block = |block: &Value| {
        let at = numbers(block).map(|at| at as i32);
        (at, COLLISION.state(block[3].as_str().unwrap()).unwrap())
    };
    let blocks: BTreeMap<[i32; 3], u32> = case["blocks"]
        .as_array()
        .unwrap()
        .iter()
        .map(block)
        .collect();
    move |cell| blocks.get(&cell).copied().unwrap_or(0)
}

#[test]
fn rays_without_fluids() {
    let mut count = 0;
    for case in lines("clip.jsonl") {
        let table = match (case["shapes"].as_str(), case["fluids"].as_str()) {
            (Some("collider"), Some("none")) => &COLLISION,
            (Some("outline"), Some("none")) => &OUTLINE,
            _ => continue,
        };
        let hit = table
            .world(states(&case))
            .raycast_crossed(numbers(&case["from"]), numbers(&case["to"]))
            .unwrap();
        let theirs = &case["hit"];
        let expected = theirs["inside"]
            .as_bool()
            .map(|inside| (cell(&theirs["cell"]), inside));
        assert_eq!(hit.map(|hit| (hit.cell, hit.inside)), expected, "{case}");
        if let Some(hit) = hit.filter(|hit| !hit.inside) {
            assert_near(hit.point, numbers(&theirs["point"]), 1e-8);
        }
        count += 1;
    }
    assert!(count >= 880, "{count}");
}

#[test]
fn exposure() {
    let cases = lines("exposure.jsonl");
    assert!(cases.len() > 300);
    for case in cases {
        let seen = COLLISION
            .world(states(&case))
            .exposure(aabb(numbers(&case["box"])), numbers(&case["centre"]));
        assert_eq!(
            seen.map(|seen| f64::from(seen as f32)),
            Ok(case["seen"].as_f64().unwrap()),
            "{case}"
        );
    }
}
