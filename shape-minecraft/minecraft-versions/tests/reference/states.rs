//! Every state, against the dumps of Minecraft and what is derived for 26.3.

use std::collections::BTreeMap;

use blockshapes::{Axis, Direction, Shape, Table};
use blockshapes_minecraft::{FluidKind, MovingBlock, Version};
use serde_json::{Value, json};

use crate::common::{ALL, Boxes, check_blocks, check_shapes, json, of_state};
use crate::data;

/// The folder of the dump that a version is held to. Every block of 26.1 is in 26.2, with the same properties, and 26.3
/// is 26.2 with a few changes.
fn dump_of(version: &Version) -> Option<&'static str> {
    match version.name() {
        "26.1" | "26.3" => Some("26.2"),
        name => data(&format!("versions/{name}/states.json"))
            .exists()
            .then_some(name),
    }
}

fn dumped() -> Vec<(&'static Version, &'static str)> {
    let dumped = Vec::from_iter(
        ALL.iter()
            .filter_map(|&version| Some((version, dump_of(version)?))),
    );
    assert!(dumped.len() >= 6);
    dumped
}

/// The flags that 26.3 has changed, as they were read in its code.
fn flag_in_26_3(key: &str, name: &str) -> Option<bool> {
    match (key, name) {
        ("blocks_view", "vault" | "trial_spawner" | "test_instance_block") => Some(true),
        ("solid" | "blocks_motion", "resin_brick_wall") => Some(true),
        ("blocks_motion", _) if name.ends_with("_sign") && !name.ends_with("_hanging_sign") => {
            Some(false)
        }
        _ => None,
    }
}

fn layers(version: &Version) -> [(&'static str, &'static Table); 9] {
    [
        ("collision", version.collision()),
        ("outline", version.outline()),
        ("support", version.support()),
        ("interaction", version.interaction()),
        ("light", version.light()),
        ("occlusion", version.occlusion()),
        ("visual", version.visual()),
        ("inside", version.inside()),
        ("suffocation", version.suffocation()),
    ]
}

/// A block's shapes are those in the first of the files that has it.
fn check_layers(version: &Version, folders: &[&str]) {
    let read = |folder: &&str| {
        let file = json(&data(&format!("versions/{folder}/layers.json")));
        (
            serde_json::from_value(file["shapes"].clone()).unwrap(),
            file["blocks"].clone(),
        )
    };
    let files: Vec<(Vec<Boxes>, Value)> = folders.iter().map(read).collect();
    // 1.20.1 had no inside shapes.
    let is_dumped = |(layer, _): &(&str, &Table)| {
        files
            .iter()
            .any(|(_, blocks)| blocks["stone"].get(layer).is_some())
    };
    assert!(layers(version).into_iter().filter(is_dumped).count() >= 8);
    for (layer, table) in layers(version).into_iter().filter(is_dumped) {
        check_shapes(&format!("{version:?} {layer}"), table, |name, offset| {
            let (shapes, blocks) = files
                .iter()
                .find(|(_, blocks)| blocks.get(name).is_some())
                .unwrap();
            &shapes[of_state(&blocks[name][layer], offset).as_u64().unwrap() as usize]
        });
    }
}

#[test]
fn ids_properties_and_defaults() {
    let files = ALL.iter().map(|version| {
        (
            version,
            data(&format!("versions/{}/blocks.json", version.name())),
        )
    });
    let checked = files
        .filter(|(_, path)| path.exists())
        .map(|(version, path)| check_blocks(version, &json(&path)));
    assert!(checked.count() >= 2);
}

#[test]
fn nine_layers() {
    for (version, dump) in dumped() {
        match version.name() {
            "26.3" => check_layers(version, &["26.3", dump]),
            _ => check_layers(version, &[dump]),
        }
    }
}

/// A piston pushes with each box, so they must be Minecraft's own, and not just make the same solid.
#[test]
fn a_moving_block_is_cut_into_minecrafts_boxes() {
    for (version, dump) in dumped() {
        let file = json(&data(&format!("versions/{dump}/layers.json")));
        let shapes: Vec<Boxes> = serde_json::from_value(file["shapes"].clone()).unwrap();
        for (name, states) in version.collision().blocks() {
            for (offset, state) in states.enumerate() {
                let arrived = MovingBlock {
                    cell: [0; 3],
                    state,
                    direction: Direction::Up,
                    is_extending: true,
                    is_source: false,
                    progress: 1.0,
                };
                let ours = Vec::from_iter(
                    version
                        .moving_boxes(arrived)
                        .flat_map(|part| [part.min, part.max])
                        .flatten(),
                );
                if let Some(index) = of_state(&file["blocks"][name]["collision"], offset).as_u64() {
                    assert_eq!(ours, shapes[index as usize].concat(), "{version:?} {name}");
                }
            }
        }
    }
}

#[test]
fn jitter() {
    for (version, dump) in dumped() {
        check_jitter(
            version,
            &json(&data(&format!("versions/{dump}/flags.json"))),
        );
    }
}

fn check_jitter(version: &Version, flags: &Value) {
    for (name, states) in version
        .collision()
        .blocks()
        .filter(|(name, _)| flags.get(name).is_some())
    {
        for (layer, table) in [
            ("outline", version.outline()),
            ("collision", version.collision()),
            ("visual", version.visual()),
        ] {
            let moves = states
                .clone()
                .any(|state| table.at(state, [0; 3]).origin() != [0.0; 3]);
            let expected = flags[name]["moves"]
                .as_array()
                .is_some_and(|layers| layers.contains(&json!(layer)));
            assert_eq!(moves, expected, "{version:?} {name} {layer}");
        }
    }
}

#[test]
fn fluids_light_flags_and_turns() {
    let mut wrong = BTreeMap::new();
    for (version, dump) in dumped() {
        let [states, flags] =
            ["states", "flags"].map(|name| json(&data(&format!("versions/{dump}/{name}.json"))));
        for (name, range) in version
            .collision()
            .blocks()
            .filter(|(name, _)| flags.get(name).is_some())
        {
            let kind = &states["kinds"][states["blocks"][name].as_u64().unwrap() as usize];
            for (offset, state) in range.clone().enumerate() {
                let mut check = |key: &'static str, ours: Value, theirs: &Value| {
                    if ours != *of_state(theirs, offset) {
                        wrong.insert(
                            (version.name(), key, name.to_owned()),
                            format!("{:?}: {ours}", version.collision().describe(state)),
                        );
                    }
                };
                let fluid = version.fluid(state);
                let amount = fluid.map_or(0, |fluid| {
                    i32::from(fluid.amount) * if fluid.kind == FluidKind::Lava { -1 } else { 1 }
                });
                check("fluid", json!(amount), &kind["fluid"]);
                check(
                    "source",
                    json!(u8::from(fluid.is_some_and(|fluid| fluid.is_source))),
                    &kind["source"],
                );
                check(
                    "dampening",
                    json!(version.light_dampening(state)),
                    &kind["dampening"],
                );

                let effect = match (fluid.is_some(), kind["entityInside"] == 1) {
                    (true, _) => Shape::cube(),
                    (false, true) => version.inside().shape(state),
                    (false, false) => Shape::empty(),
                };
                let is_dumped = fluid.is_some() || kind.get("entityInside").is_some();
                check(
                    "effect",
                    json!(!is_dumped || version.effects().shape(state) == effect),
                    &json!(true),
                );

                let has_faces = ["canOcclude", "useShape"]
                    .iter()
                    .all(|key| *of_state(&kind[key], offset) == 1);
                let faces = if has_faces {
                    version.occlusion().shape(state)
                } else {
                    Shape::empty()
                };
                let stops = Direction::ALL.map(|side| version.stops_light(state, 0, side));
                check(
                    "faces",
                    json!(stops == Direction::ALL.map(|side| faces.face(side).is_full())),
                    &json!(true),
                );

                for (key, ours) in [
                    ("solid", version.is_solid(state)),
                    ("blocks_motion", version.blocks_motion(state)),
                    ("conducts", version.conducts_redstone(state)),
                    ("blocks_view", version.blocks_view(state)),
                ] {
                    let changed = flag_in_26_3(key, name)
                        .filter(|_| version.name() == "26.3")
                        .map(Value::from);
                    check(
                        key,
                        json!(ours),
                        changed.as_ref().unwrap_or(&flags[name][key]),
                    );
                }
                for (key, turned) in [
                    ("cw90", version.rotate(state, 1)),
                    ("cw180", version.rotate(state, 2)),
                    ("ccw90", version.rotate(state, -1)),
                    ("flipZ", version.mirror(state, Axis::Z)),
                    ("flipX", version.mirror(state, Axis::X)),
                ] {
                    check(
                        key,
                        json!(turned - range.start),
                        kind.get(key).unwrap_or(&json!(offset)),
                    );
                }
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}
