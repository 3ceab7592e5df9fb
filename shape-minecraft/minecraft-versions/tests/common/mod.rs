//! A version, against a file of blocks or of shapes.

#[path = "../../../../tests/common/boxes.rs"]
mod boxes;

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;
use std::path::Path;

use blockshapes::Table;
use blockshapes_minecraft::Version;
pub use boxes::Boxes;
use boxes::{corners, same_solid};
use serde_json::Value;

pub const ALL: &[&Version] = include!("all.in");

pub fn json(path: &Path) -> Value {
    serde_json::from_slice(&std::fs::read(path).unwrap_or_else(|error| panic!("{path:?}: {error}")))
        .unwrap()
}

/// A value that is given for a block, or for each of its states.
pub fn of_state(value: &Value, offset: usize) -> &Value {
    value.get(offset).unwrap_or(value)
}

/// Names, order, ids, properties and defaults.
pub fn check_blocks(version: &Version, blocks: &Value) {
    let table = version.collision();
    let blocks = blocks.as_array().unwrap();
    assert_eq!(table.blocks().count(), blocks.len(), "{version:?}");
    for ((name, states), block) in table.blocks().zip(blocks) {
        let id = |key: &str| block[key].as_u64().unwrap() as u32;
        assert_eq!(
            (name, states.clone(), table.default_state(name)),
            (
                block["name"].as_str().unwrap(),
                id("minStateId")..id("maxStateId") + 1,
                Some(id("defaultState"))
            ),
            "{version:?}"
        );
        let mut lists: Vec<Vec<(&str, &str)>> = vec![Vec::new()];
        for property in block["states"].as_array().unwrap() {
            let values: Vec<&str> = match property["values"].as_array() {
                Some(values) => values.iter().map(|value| value.as_str().unwrap()).collect(),
                None => vec!["true", "false"],
            };
            let name = property["name"].as_str().unwrap();
            lists = lists
                .iter()
                .flat_map(|list| {
                    values
                        .iter()
                        .map(|&value| [&list[..], &[(name, value)]].concat())
                })
                .collect();
        }
        let ours: Vec<Vec<_>> = states
            .map(|state| table.properties(state).collect())
            .collect();
        assert_eq!(ours, lists, "{version:?} {name}");
    }
}

/// `expected` gives a state's boxes in cell (0, 0, 0), from its block's name and its place in that block.
pub fn check_shapes<'a>(label: &str, table: &Table, expected: impl Fn(&str, usize) -> &'a Boxes) {
    let mut wrong = BTreeMap::new();
    let mut compared = HashSet::new();
    for (name, states) in table.blocks() {
        for (offset, state) in Range::enumerate(states) {
            let (ours, theirs) = (table.at(state, [0; 3]), expected(name, offset));
            if compared.insert((
                table.shape_id(state),
                ours.origin().map(f64::to_bits),
                std::ptr::from_ref(theirs),
            )) {
                let ours: Boxes = ours.boxes().map(corners).collect();
                if !same_solid(&ours, theirs) {
                    wrong.insert(
                        name,
                        format!("{:?}: {ours:?}, not {theirs:?}", table.describe(state)),
                    );
                }
            }
        }
    }
    assert!(wrong.is_empty(), "{label}: {wrong:#?}");
}
