//! What a table costs to build and to link. Run `tests/conformance/fetch-minecraft-data` first.

#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../tests/common/scratch.rs"]
mod scratch;

use std::path::Path;
use std::time::Instant;

use scratch::{CHECKOUT, Scratch, package, stdout};
use serde_json::{Map, Value, json};

const IMPORT: &str = r#"blockshapes::shapes! { mod m { import minecraft_data(shapes = "shapes.json", blocks = "blocks.json"); } }"#;
const NOTHING: &str = r#"println!("{}", std::env::args().count());"#;
const TABLE_ALONE: &str =
    r#"println!("{}", std::hint::black_box(&m::COLLISION).len() + std::env::args().count());"#;
const A_SERVERS_QUERIES: &str = r#"
    use {blockshapes::*, std::hint::black_box as any};
let table = any(&m::COLLISION);
let entity = any(Aabb::CELL);
let a = table.shape(any(1));
let b = table.shape(any(2));
let world = table.world(|cell| any(cell[0] as u32));
    any((a == b, a.intersects(b), a.contains(b), a.hidden_by(b, any(Direction::Up)), table.block(any("stone"))));
    any((world.overlaps(entity).ok(), world.walk(entity, entity.max, 0.6, true).ok(), world.raycast(entity.min, entity.max).ok()));"#;

const STATES_BY_NAME: &str = r#"
    use std::hint::black_box as any;
    let table = any(&m::COLLISION);
    match table.state(any("stone")).and_then(|state| table.with(state, any("a"), any("b"))) {
        Ok(state) => println!("{:?} {:?}", table.describe(state), any(table.property(state, any("a"))).is_some()),
        Err(error) => println!("{error} {}", table.properties(any(1)).count() + table.default_state(any("a")).iter().count()),
    }"#;

/// The best of five builds, each after the source has been written again.
fn rebuild_seconds(scratch: &Scratch, source: &str, arguments: &str) -> f64 {
    let times = (0..6).map(|_| {
        scratch.write("src/main.rs", source);
        let start = Instant::now();
        // With no incremental state, the build costs what it would after the data has changed.
        let _ = std::fs::remove_dir_all(Scratch::target().join("debug/incremental"));
        scratch.succeed(arguments);
        start.elapsed().as_secs_f64()
    });
    times.skip(1).fold(f64::INFINITY, f64::min)
}

fn stripped_size(scratch: &Scratch, items: &str, body: &str) -> u64 {
    scratch.write("src/main.rs", format!("{items} fn main() {{ {body} }}"));
    stdout(
        scratch
            .cargo("build --quiet --release")
            .env("CARGO_PROFILE_RELEASE_STRIP", "true")
            .output()
            .unwrap(),
    );
    let binary = Scratch::target()
        .join("release/build-cost")
        .with_extension(std::env::consts::EXE_EXTENSION);
    std::fs::metadata(binary).unwrap().len()
}

/// The table `copies` times over, with new names and with shapes that are a little higher each time.
fn multiplied(shapes: &Value, blocks: &Value, copies: u64) -> [String; 2] {
    const ID_STEP: u64 = 100_000;
    let states = blocks
        .as_array()
        .unwrap()
        .iter()
        .filter_map(|block| block["maxStateId"].as_u64())
        .max()
        .unwrap()
        + 1;
    let mut all_blocks = Vec::new();
    let mut all_entries = Map::new();
    let mut all_shapes = Map::new();
    for copy in 0..copies {
        let shifted = |id: &Value| json!(id.as_u64().unwrap() + copy * ID_STEP);
        for original in blocks.as_array().unwrap() {
            let mut block = original.clone();
            let name = original["name"].as_str().unwrap();
            let entry = &shapes["blocks"][name];
            let entry = entry
                .as_array()
                .map_or_else(|| shifted(entry), |ids| ids.iter().map(shifted).collect());
            block["name"] = format!("{name}{copy}").into();
            for key in ["minStateId", "maxStateId", "defaultState"] {
                block[key] = (original[key].as_u64().unwrap() + copy * states).into();
            }
            all_entries.insert(format!("{name}{copy}"), entry);
            all_blocks.push(block);
        }
        for (id, boxes) in shapes["shapes"].as_object().unwrap() {
            let boxes: Vec<[f64; 6]> = serde_json::from_value(boxes.clone()).unwrap();
            let rise = copy as f64 / 256.0;
            let raised: Vec<[f64; 6]> = boxes
                .iter()
                .map(|b| [b[0], b[1] + rise, b[2], b[3], b[4] + rise, b[5]])
                .collect();
            all_shapes.insert(
                (id.parse::<u64>().unwrap() + copy * ID_STEP).to_string(),
                json!(raised),
            );
        }
    }
    [
        json!({"blocks": all_entries, "shapes": all_shapes}).to_string(),
        json!(all_blocks).to_string(),
    ]
}

fn cold_seconds(options: &str) -> f64 {
    let times = (0..3).map(|_| {
        let scratch = Scratch::with_manifest(
            "cold",
            &format!(
                "[workspace]\n{}",
                package("cold", "2024", "blockshapes", options)
            ),
        );
        scratch.write("src/lib.rs", "");
        let start = Instant::now();
        stdout(
            scratch
                .cargo("build --quiet")
                .env("CARGO_TARGET_DIR", "target")
                .output()
                .unwrap(),
        );
        start.elapsed().as_secs_f64()
    });
    times.fold(f64::INFINITY, f64::min)
}

/// The package's build after its dependencies, and what one table and all ten add to a program.
fn minecraft_package(base_size: u64, version: &str, features: &[&str]) {
    let dependency = format!(
        "blockshapes-minecraft = {{ path = {:?}, default-features = false, features = {features:?} }}",
        format!("{CHECKOUT}/shape-minecraft")
    );
    let manifest = format!(
        "[workspace]\n{}{dependency}",
        package("build-cost", "2024", "blockshapes", "")
    );
    let scratch = Scratch::with_manifest("build-cost", &manifest);
    let [one, ten] = ["COLLISION", "VERSION"].map(|item| {
        let body =
            format!("std::hint::black_box(&blockshapes_minecraft::{version}::{item}); {NOTHING}");
        stripped_size(&scratch, "", &body) - base_size
    });
    // cargo builds a dependency from git or a registry without incremental state, and one from a path with it.
    let [fetched, local] = ["0", "1"].map(|incremental| {
        let times = (0..4).map(|_| {
            scratch.succeed("clean --quiet --package blockshapes-minecraft");
            let mut build = scratch.cargo("build --quiet --jobs 1 --package blockshapes-minecraft");
            let start = Instant::now();
            stdout(
                build
                    .env("CARGO_INCREMENTAL", incremental)
                    .output()
                    .unwrap(),
            );
            start.elapsed().as_secs_f64()
        });
        times.fold(f64::INFINITY, f64::min)
    });
    println!(
        "the Minecraft package with {features:?}: builds in {fetched:.1} s, or {local:.1} s from a path; one table adds {one} bytes, and all ten {ten}"
    );
}

fn main() {
    let read = |name: &str| {
        std::fs::read(
            Path::new(CHECKOUT)
                .join("target/minecraft-data/pc/26.1")
                .join(name),
        )
        .expect("run tests/conformance/fetch-minecraft-data")
    };
    let shapes = read("blockCollisionShapes.json");
    let blocks = read("blocks.json");
    let scratch = Scratch::new("build-cost");
    let importing = format!("{IMPORT} fn main() {{ {TABLE_ALONE} }}");
    let empty_seconds = rebuild_seconds(&scratch, "fn main() {}", "build --quiet");
    println!("an empty program: rebuilds in {empty_seconds:.2} s");

    scratch
        .write("shapes.json", &shapes)
        .write("blocks.json", &blocks);
    let base_size = stripped_size(&scratch, IMPORT, NOTHING);
    let report = |label: &str| {
        let seconds = rebuild_seconds(&scratch, &importing, "build --quiet");
        let [alone, named, queried] = [TABLE_ALONE, STATES_BY_NAME, A_SERVERS_QUERIES]
            .map(|body| stripped_size(&scratch, IMPORT, body) - base_size);
        println!(
            "{label}: rebuilds in {seconds:.2} s; adds {alone} bytes, {named} with states by name, or {queried} with a server's queries"
        );
    };
    report("Minecraft 26.1");
    let [shapes, blocks] = [shapes, blocks].map(|bytes| serde_json::from_slice(&bytes).unwrap());
    let [shapes, blocks] = multiplied(&shapes, &blocks, 10);
    scratch
        .write("shapes.json", shapes)
        .write("blocks.json", blocks);
    report("ten times that");

    minecraft_package(base_size, "v26_1", &["v26_1", "structs"]);
    for version in ["v26_3", "v26_1", "v1_20_1"] {
        minecraft_package(base_size, version, &[version]);
    }

    let [with, without] = ["", ", default-features = false"].map(cold_seconds);
    println!(
        "a cold build of the library and its dependencies: {with:.1} s, or {without:.1} s without `import`"
    );
}
