//! Every state, against the dump of 26.2 and what is derived for 26.3.

use std::collections::BTreeMap;

use blockshapes::{Axis, Direction, Shape, Table};
use blockshapes_minecraft::{FluidKind, Version, v26_1, v26_2, v26_3};
use serde_json::{Value, json};

use crate::common::{ALL, Boxes, check_blocks, check_shapes, json, of_state};
use crate::data;

/// Every block of 26.1 is in 26.2, with the same properties.
const DUMPED: [&Version; 2] = [&v26_1::VERSION, &v26_2::VERSION];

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
    for (layer, table) in layers(version) {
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
    DUMPED
        .iter()
        .for_each(|version| check_layers(version, &["26.2"]));
    check_layers(&v26_3::VERSION, &["26.3", "26.2"]);
}

#[test]
fn jitter() {
    let (version, flags) = (&v26_2::VERSION, json(&data("versions/26.2/flags.json")));
    for (name, states) in version.collision().blocks() {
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
            assert_eq!(moves, expected, "{name} {layer}");
        }
    }
}

/// Each block of 26.2 is in 26.3 too, so it serves for those.
#[test]
fn fluids_light_flags_and_turns() {
    let [states, flags] =
        ["states", "flags"].map(|name| json(&data(&format!("versions/26.2/{name}.json"))));
    let mut wrong = BTreeMap::new();
    for version in DUMPED.into_iter().chain([&v26_3::VERSION]) {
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
                            (key, name),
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
                check(
                    "effect",
                    json!(version.effects().shape(state) == effect),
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
                    check(key, json!(ours), &flags[name][key]);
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
