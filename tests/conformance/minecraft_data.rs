//! The Minecraft package and the importer against the published data. Run by `tests/conformance/run`.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::PathBuf;

use crate::common::boxes::{Boxes, same_solid};
use crate::common::scratch::{CHECKOUT, Scratch};
use blockshapes::Shape;
use blockshapes_minecraft::v26_1::COLLISION;
use serde_json::{Value, from_value};

fn data(path: &str) -> PathBuf {
    PathBuf::from(CHECKOUT)
        .join("target/minecraft-data")
        .join(path)
}

fn json(path: &str) -> Value {
    serde_json::from_slice(&std::fs::read(data(path)).expect("run tests/conformance/run")).unwrap()
}

/// A block's first state id, and how many states it has.
fn ids(block: &Value) -> (usize, usize) {
    let number = |key: &str| block[key].as_u64().map(|id| id as usize);
    match number("minStateId") {
        Some(first) => (first, number("maxStateId").unwrap() + 1 - first),
        None => (number("id").unwrap() * 16, 16),
    }
}

/// Each block's name, first state id, and the boxes of each state.
fn published(shapes: &str, blocks: &str) -> Vec<(String, usize, Vec<Boxes>)> {
    let shapes = json(&format!("{shapes}/blockCollisionShapes.json"));
    let blocks = json(&format!("{blocks}/blocks.json"));
    let block = |block: &Value| {
        let name = block["name"].as_str().unwrap();
        let (first, count) = ids(block);
        let ids = shapes["blocks"][name]
            .as_array()
            .cloned()
            .unwrap_or_else(|| vec![shapes["blocks"][name].clone(); count]);
        let boxes = ids
            .iter()
            .map(|id| from_value(shapes["shapes"][id.to_string()].clone()).unwrap());
        (name.to_owned(), first, boxes.collect())
    };
    blocks.as_array().unwrap().iter().map(block).collect()
}

#[test]
fn the_minecraft_package_has_no_more_boxes_than_the_game() {
    let game = published("pc/26.1", "pc/26.1");
    let shape = |state: u32| Shape::from_boxes(COLLISION.at(state, [0; 3]).boxes()).unwrap();
    let ours: HashSet<Shape> = (0..COLLISION.len() as u32).map(shape).collect();
    let lists: BTreeMap<String, &Boxes> = game
        .iter()
        .flat_map(|block| &block.2)
        .map(|boxes| (format!("{boxes:?}"), boxes))
        .collect();
    assert_eq!(
        ours,
        lists
            .values()
            .map(|boxes| crate::common::shape(boxes))
            .collect()
    );

    let their_boxes: usize = lists.values().map(|boxes| boxes.len()).sum();
    let our_boxes: usize = ours.iter().map(|shape| shape.boxes().len()).sum();
    println!(
        "{} distinct shapes: {our_boxes} boxes, against the game's {their_boxes}",
        ours.len()
    );
    assert_eq!((ours.len(), their_boxes), (326, 716));
    assert!(our_boxes <= their_boxes);
}

fn import(module: &str, shapes: &str, blocks: &str) -> String {
    let shapes = data(shapes).join("blockCollisionShapes.json");
    let blocks = data(blocks).join("blocks.json");
    format!(
        "blockshapes::shapes! {{ mod {module} {{ import minecraft_data(shapes = {shapes:?}, blocks = {blocks:?}); }} }}\n"
    )
}

/// With the third file.
fn import_bedrock(module: &str, version: &str, items: &str) -> String {
    let paths = &json("dataPaths.json")["bedrock"][version];
    let [shapes, blocks, states] = ["blockCollisionShapes", "blocks", "blockStates"]
        .map(|key| data(paths[key].as_str().unwrap()).join(format!("{key}.json")));
    format!(
        "blockshapes::shapes! {{ mod {module} {{ import minecraft_data(shapes = {shapes:?}, blocks = {blocks:?}, states = {states:?}); {items} }} }}\n"
    )
}

/// Prints a table as a line of JSON: its distinct box lists at the origin, and each state's name, list and
/// description, and each block's default.
const DUMP: &str = r#"
fn dump(table: &blockshapes::Table) {
    let mut lists: Vec<Vec<Vec<f64>>> = Vec::new();
    let mut indices = std::collections::HashMap::new();
    let mut states = Vec::new();
    for state in 0..table.len() as u32 {
        let placed = table.at(state, [0, 0, 0]);
        let name = table.block_name(state).unwrap_or_default();
        let text = table.describe(state).map(|text| text.to_string()).unwrap_or_default();
        assert!(name.is_empty() || table.state(&text) == Ok(state), "{text}");
        assert!(name.is_empty() || table.block(name).unwrap().contains(&state));
        let list = *indices.entry((table.shape_id(state), placed.origin().map(f64::to_bits))).or_insert_with(|| {
            lists.push(placed.boxes().map(|b| [b.min, b.max].concat()).collect());
            lists.len() - 1
        });
        states.push(format!("[{name:?}, {list}, {}, {text:?}]", placed.origin() != [0.0; 3]));
    }
    let defaults: Vec<String> = table.blocks().map(|(name, _)| format!("{name:?}: {}", table.default_state(name).unwrap())).collect();
    println!("[{}, {lists:?}, [{}], {{{}}}]", table.shapes().len(), states.join(","), defaults.join(","));
}"#;

type Dump = (
    usize,
    Vec<Boxes>,
    Vec<(String, usize, bool, String)>,
    BTreeMap<String, u64>,
);

/// A block's first state id and the description of each state, by nested loops over the file's values.
fn descriptions(block: &Value) -> (usize, Vec<String>) {
    let name = block["name"].as_str().unwrap();
    let (first, count) = ids(block);
    let mut lists = vec![String::new()];
    for property in block["states"].as_array().into_iter().flatten() {
        let values: Vec<String> = match (&property["values"], property["type"].as_str().unwrap()) {
            (Value::Null, "bool") => vec!["true".into(), "false".into()],
            (Value::Null, _) => (0..property["num_values"].as_u64().unwrap())
                .map(|n| n.to_string())
                .collect(),
            (values, _) => from_value(values.clone()).unwrap(),
        };
        let name = property["name"].as_str().unwrap();
        let pairs = |list: &String| {
            values
                .iter()
                .map(|value| format!("{list},{name}={value}"))
                .collect::<Vec<_>>()
        };
        lists = lists.iter().flat_map(pairs).collect();
    }
    let texts = match (lists[0].is_empty(), count) {
        (true, 1) => vec![name.into()],
        (true, _) => (0..count).map(|n| format!("{name}[#{n}]")).collect(),
        (false, _) => lists
            .iter()
            .map(|list| format!("{name}[{}]", &list[1..]))
            .collect(),
    };
    (first, texts)
}

#[test]
fn overrides_get_the_games_ids() {
    let overriding = |module: &str, files: &str, blocks: &str, items: &str| {
        import(module, files, blocks).replace("); } }", &format!("); {items} }} }}"))
    };
    let java = "enum Facing { North, East, South, West }
        override block Ladder { facing: Facing, waterlogged: bool } = imported;
        override block Lantern { waterlogged: bool, hanging: bool } = imported;";
    let lantern = "override block Lantern { hanging: bool } = imported;";
    let source = overriding("java", "pc/26.1", "pc/26.1", java)
        + &import_bedrock("bedrock", "1.26.0", lantern)
        + r#"fn main() {
            let ladder = java::Ladder { facing: java::Facing::East, waterlogged: false };
            let lantern = java::Lantern { hanging: true, waterlogged: false };
            let hanging = bedrock::Lantern { hanging: true };
            assert!(ladder.shape().bounds().unwrap().max[0] < 0.2 && hanging.shape().bounds().unwrap().min[1] > 0.0);
            print!("{} {} {}", ladder.state(), java::COLLISION.describe(lantern.state()).unwrap(), hanging.state());
        }"#;
    let scratch = Scratch::new("conformance-overrides");
    let printed = scratch
        .write("src/main.rs", format!("#![deny(warnings)] {source}"))
        .succeed("run --quiet");
    assert_eq!(
        printed,
        "5726 lantern[hanging=true,waterlogged=false] 13155"
    );
}

#[test]
fn every_version_imports_as_published() {
    let paths = json("dataPaths.json");
    let versions = ["pc", "bedrock"]
        .into_iter()
        .flat_map(|edition| paths[edition].as_object().unwrap().values());
    let mut pairings: BTreeSet<(&str, &str)> = versions
        .filter_map(|files| {
            Some((
                files["blockCollisionShapes"].as_str()?,
                files["blocks"].as_str()?,
            ))
        })
        .collect();
    let java = pairings
        .iter()
        .filter(|pairing| pairing.1.starts_with("pc/"))
        .count();
    assert_eq!((java, pairings.len() - java), (34, 47));

    let scratch = Scratch::new("conformance");
    assert!(pairings.remove(&("pc/1.16.1", "pc/1.16.1")));
    let errors = scratch
        .write(
            "src/main.rs",
            import("m", "pc/1.16.1", "pc/1.16.1") + "fn main() {}",
        )
        .errors();
    assert!(
        matches!(&errors[..], [error] if error.message.contains("\"chain\" has 6 shapes here, but 2 states")),
        "{errors:?}"
    );

    let modules: String = pairings
        .iter()
        .enumerate()
        .map(|(index, (shapes, blocks))| import(&format!("m{index}"), shapes, blocks))
        .collect();
    let dumps: String = (0..pairings.len())
        .map(|index| format!("dump(&m{index}::COLLISION);"))
        .collect();
    let printed = scratch
        .write(
            "src/main.rs",
            format!("{modules} {DUMP} fn main() {{ {dumps} }}"),
        )
        .succeed("run --quiet");
    assert_eq!(printed.lines().count(), pairings.len());

    let mut total = 0;
    for (line, &(shapes, blocks)) in printed.lines().zip(&pairings) {
        let (stored, lists, states, defaults): Dump = serde_json::from_str(line).unwrap();
        for block in json(&format!("{blocks}/blocks.json")).as_array().unwrap() {
            let name = block["name"].as_str().unwrap();
            let (first, expected) = descriptions(block);
            let found = states[first..].iter().map(|state| &state.3);
            assert!(found.take(expected.len()).eq(&expected), "{blocks}: {name}");
            let default = block["defaultState"].as_u64().unwrap_or(first as u64);
            assert_eq!(defaults[name], default, "{blocks}: {name}");
        }
        let mut verified: Vec<Vec<Boxes>> = vec![Vec::new(); lists.len()];
        let mut named = 0;
        for (name, first, expected) in published(shapes, blocks) {
            for (state, expected) in (first..).zip(expected) {
                let (found_name, list, is_jittered, _) = &states[state];
                let should_jitter = blocks.starts_with("pc/")
                    && ["bamboo", "pointed_dripstone", "sulfur_spike"].contains(&name.as_str());
                assert_eq!(
                    (found_name, *is_jittered),
                    (&name, should_jitter),
                    "{blocks}, state {state}"
                );
                let is_corrected = blocks.starts_with("bedrock/") && name.ends_with("_door");
                if !is_corrected && !verified[*list].contains(&expected) {
                    assert!(
                        same_solid(&lists[*list], &expected),
                        "{blocks}: {name}, state {state}"
                    );
                    verified[*list].push(expected);
                }
                named += 1;
            }
        }
        assert_eq!(
            named,
            states.iter().filter(|state| !state.0.is_empty()).count(),
            "{blocks}"
        );
        if blocks == "pc/26.1" {
            // Centred, bamboo is the shape of a chain and one dripstone that of a chorus plant.
            assert_eq!((states.len(), lists.len(), stored), (29_873, 326, 324));
        }
        total += named;
    }
    println!("{} pairings, {total} states", pairings.len());
}

/// The properties of a description, in any order.
fn pairs(description: &str) -> BTreeSet<String> {
    let list = description.split(['[', ']']).nth(1).unwrap_or_default();
    list.split_terminator(',')
        .map(|pair| pair.replace("=false", "=0").replace("=true", "=1"))
        .collect()
}

/// The doors are compared with Java's, through minecraft-data's own map between the editions.
#[test]
fn bedrocks_states_have_their_published_properties_and_its_doors_open() {
    let versions = ["1.17.0", "1.20.50", "1.21.111", "1.26.30", "1.26.60"];
    let fence = "override block OakFence { connection_east: bool, connection_north: bool, connection_south: bool, connection_west: bool }
        = if connection_east && !connection_north { cube };";
    let (mut modules, mut dumps) = (String::new(), String::new());
    for (index, version) in versions.iter().enumerate() {
        modules += &import_bedrock(
            &format!("m{index}"),
            version,
            if index == 4 { fence } else { "" },
        );
        dumps += &format!("dump(&m{index}::COLLISION);");
    }
    let printed = Scratch::new("conformance-bedrock")
        .write(
            "src/main.rs",
            format!("{modules} {DUMP} fn main() {{ {dumps} }}"),
        )
        .succeed("run --quiet");
    assert_eq!(printed.lines().count(), versions.len());
    for (line, version) in printed.lines().zip(versions) {
        let (_, lists, states, _): Dump = serde_json::from_str(line).unwrap();
        let paths = &json("dataPaths.json")["bedrock"][version];
        let file = |key: &str| json(&format!("{}/{key}.json", paths[key].as_str().unwrap()));
        let (listed, to_java) = (file("blockStates"), file("blocksB2J"));
        assert_eq!(states.len(), listed.as_array().unwrap().len());
        let iron_doors = to_java
            .as_object()
            .unwrap()
            .iter()
            .filter(|door| door.0.starts_with("minecraft:iron_door["));
        let to_java: BTreeMap<_, _> = iron_doors
            .map(|(bedrock, java)| (pairs(bedrock), java.as_str().unwrap()))
            .collect();
        let mut doors = 0;
        for ((name, list, _, text), entry) in states.iter().zip(listed.as_array().unwrap()) {
            let properties = entry["states"].as_object().unwrap().iter();
            let expected =
                properties.map(|(name, tag)| format!("{name}={}", tag["value"]).replace('"', ""));
            assert_eq!(pairs(text), expected.collect(), "{version}");
            if name.ends_with("_door") {
                let java = COLLISION
                    .shape(COLLISION.state(to_java[&pairs(text)]).unwrap())
                    .bounds()
                    .unwrap();
                // Bedrock's doors are 0.005 thinner.
                assert_eq!(lists[*list].len(), 1);
                crate::common::assert_near(
                    lists[*list][0][..3].try_into().unwrap(),
                    java.min,
                    0.0051,
                );
                crate::common::assert_near(
                    lists[*list][0][3..].try_into().unwrap(),
                    java.max,
                    0.0051,
                );
                doors += 1;
            } else if name == "oak_fence" && version == "1.26.60" {
                let is_solid = text.contains("east=true") && text.contains("north=false");
                assert_eq!(lists[*list].len(), usize::from(is_solid), "{text}");
            }
        }
        assert!(doors >= 9 * 32);
    }
}
