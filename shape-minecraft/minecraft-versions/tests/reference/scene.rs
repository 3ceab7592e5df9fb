//! The lines of a file of answers.

use std::collections::HashMap;

use blockshapes::{Aabb, Direction, Hit};
use blockshapes_minecraft::{ChunkMap, Version};
use serde_json::Value;

pub fn lines(path: &str, count: usize) -> Vec<Value> {
    let text = std::fs::read_to_string(crate::data(path)).unwrap();
    let lines: Vec<Value> = text
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert!(lines.len() >= count, "{path} has {} lines", lines.len());
    lines
}

pub fn number(case: &Value, key: &str) -> f64 {
    case[key].as_f64().unwrap()
}

pub fn numbers<const N: usize>(list: &Value) -> [f64; N] {
    std::array::from_fn(|index| list[index].as_f64().unwrap())
}

pub fn cell(list: &Value) -> Option<[i32; 3]> {
    list.is_array().then(|| numbers(list).map(|at| at as i32))
}

pub fn aabb(list: &Value) -> Aabb {
    let [x0, y0, z0, x1, y1, z1] = numbers(list);
    Aabb::new([x0, y0, z0], [x1, y1, z1])
}

pub fn direction(name: &Value) -> Direction {
    Direction::ALL
        .into_iter()
        .find(|own| *name == format!("{own:?}").to_lowercase())
        .unwrap()
}

pub fn state(version: &Version, description: &Value) -> u32 {
    version
        .collision()
        .state(description.as_str().unwrap())
        .unwrap()
}

pub fn states(version: &Version, case: &Value) -> impl Fn([i32; 3]) -> u32 + use<> {
    let blocks = case["blocks"].as_array().unwrap().iter();
    let blocks: HashMap<[i32; 3], u32> = blocks
        .map(|block| (cell(block).unwrap(), state(version, &block[3])))
        .collect();
    move |cell| blocks.get(&cell).copied().unwrap_or(0)
}

pub fn distance(a: [f64; 3], b: [f64; 3]) -> f64 {
    (0..3)
        .map(|axis| (a[axis] - b[axis]).abs())
        .fold(0.0, f64::max)
}

/// The blocks of a line, with all the columns around `place` loaded. Each state goes through `change`.
pub fn chunk_map(
    version: &'static Version,
    case: &Value,
    place: [f64; 3],
    change: impl Fn(u32) -> u32,
) -> ChunkMap {
    let mut map = ChunkMap::new(version);
    let [x, _, z] = place.map(|at| at.floor() as i32 >> 4);
    (0..25).for_each(|index| map.load([x + index % 5 - 2, z + index / 5 - 2]));
    for block in case["blocks"].as_array().unwrap() {
        let cell @ [x, _, z] = cell(block).unwrap();
        map.load([x >> 4, z >> 4]);
        map.set(cell, change(state(version, &block[3]))).unwrap();
    }
    map
}

/// Checks a ray's hit against that of a case.
#[track_caller]
pub fn assert_hit(hit: Option<Hit>, case: &Value) {
    let theirs = &case["hit"];
    let described = |cell| (cell, direction(&theirs["face"]), theirs["inside"] == true);
    assert_eq!(
        hit.map(|hit| (hit.cell, hit.face, hit.inside)),
        cell(&theirs["cell"]).map(described),
        "{case}"
    );
    let is_near = |hit: Hit| distance(hit.point, numbers(&theirs["point"])) <= 1e-9;
    assert!(hit.is_none_or(is_near), "{hit:?} for {case}");
}
