//! Answers from other implementations, and models from real mods. They are not ours to ship, so
//! this runs only on request, with `REFERENCE_DATA` naming a folder of `answers/`, `models/` and `mods/`.

#[path = "../common/mod.rs"]
mod common;

use std::collections::BTreeSet;
use std::path::PathBuf;

use blockshapes::{Aabb, Axis, Shape, World};
use common::scratch::Scratch;
use common::{aabb, assert_near};
use heck::ToUpperCamelCase;
use serde_json::{Value, from_value};

fn data() -> PathBuf {
    std::fs::canonicalize(std::env::var_os("REFERENCE_DATA").expect("set REFERENCE_DATA")).unwrap()
}

fn cases(name: &str) -> Vec<Value> {
    let text = std::fs::read_to_string(data().join("answers").join(name)).unwrap();
    let cases: Vec<Value> = text
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert!(cases.len() >= 300);
    cases
}

fn shape(boxes: &Value) -> Shape {
    common::shape(&from_value::<Vec<[f64; 6]>>(boxes.clone()).unwrap())
}

fn numbers<const N: usize>(list: &Value) -> [f64; N] {
    std::array::from_fn(|index| list[index].as_f64().unwrap())
}

fn cell(list: &Value) -> [i32; 3] {
    from_value(list.clone()).unwrap()
}

#[test]
fn predicates() {
    for case in cases("predicates.jsonl") {
        let a = shape(&case["a"]);
        let b = shape(&case["b"]);
        let offset = numbers(&case["offset"]);
        let expected = ["and", "only_a", "only_b"].map(|key| case[key].as_bool().unwrap());
        let predicates: [fn(bool, bool) -> bool; 3] =
            [|a, b| a && b, |a, b| a && !b, |a, b| b && !a];
        assert_eq!(
            predicates.map(|predicate| a.any_at(&b, offset, predicate)),
            expected,
            "{case}"
        );
        let moved = b.translate(offset).unwrap();
        assert_eq!(
            predicates.map(|predicate| a.any(&moved, predicate)),
            expected,
            "{case}"
        );
    }
}

#[test]
fn sweeps() {
    for case in cases("sweep.jsonl") {
        let axis = Axis::ALL["xyz".find(case["axis"].as_str().unwrap()).unwrap()];
        let allowed = shape(&case["shape"]).at(cell(&case["at"])).sweep(
            aabb(numbers(&case["entity"])),
            axis,
            case["delta"].as_f64().unwrap(),
        );
        assert!(
            (allowed - case["allowed"].as_f64().unwrap()).abs() <= 1e-8,
            "{allowed} for {case}"
        );
    }
}

#[test]
fn rays() {
    for case in cases("ray.jsonl") {
        let shape = shape(&case["shape"]);
        let at = cell(&case["at"]);
        let from = numbers(&case["from"]);
        let to = numbers(&case["to"]);
        let world = World::new(Aabb::CELL.inflate(1.0), |cell| {
            if cell == at { &shape } else { Shape::empty() }.at(cell)
        });
        let (hit, expected) = (shape.at(at).raycast(from, to), &case["hit"]);
        assert_eq!(world.raycast(from, to), Ok(hit), "{case}");
        assert_eq!(hit.is_none(), expected.is_null(), "{case}");
        if let Some(hit) = hit {
            assert_eq!(
                format!("{:?}", hit.face).to_lowercase(),
                expected["face"],
                "{case}"
            );
            assert_eq!(hit.inside, expected["inside"], "{case}");
            assert_near(hit.point, numbers(&expected["point"]), 1e-8);
        }
    }
}

#[test]
fn walks() {
    for case in cases("walk.jsonl") {
        let blocks: Vec<([i32; 3], Shape)> = case["cells"]
            .as_array()
            .unwrap()
            .iter()
            .map(|block| (cell(&block["at"]), shape(&block["shape"])))
            .collect();
        let reach = blocks
            .iter()
            .filter_map(|block| block.1.bounds())
            .fold(Aabb::CELL, Aabb::union);
        let world = World::new(reach, |cell| {
            blocks
                .iter()
                .find(|block| block.0 == cell)
                .map_or(Shape::empty(), |block| &block.1)
                .at(cell)
        });
        let step = case["step_height"].as_f64().unwrap();
        let on_ground = case["on_ground"].as_bool().unwrap();
        let moved = world
            .walk(
                aabb(numbers(&case["entity"])),
                numbers::<3>(&case["delta"]),
                step,
                on_ground,
            )
            .unwrap();
        assert_near(moved.delta, numbers(&case["moved"]), 1e-8);
    }
}

/// The folder's README has a row for each file: its outcome with no options, and its volume.
#[test]
fn models() {
    let folder = data().join("models");
    let readme = std::fs::read_to_string(folder.join("README.md")).unwrap();
    let rows = readme
        .lines()
        .map(|line| line.split('|').skip(1).map(str::trim).collect::<Vec<_>>());
    let rows: Vec<Vec<&str>> = rows
        .filter(|row| row.first().is_some_and(|file| file.ends_with(".json")))
        .collect();
    let files = std::fs::read_dir(&folder).unwrap().filter(|entry| {
        entry
            .as_ref()
            .unwrap()
            .path()
            .extension()
            .is_some_and(|end| end == "json")
    });
    assert_eq!(rows.len(), files.count());

    let constant = |index: usize, options: &str| {
        format!(
            "const M{index} = model({:?}{options});",
            folder.join(rows[index][0])
        )
    };
    let module = |constants: Vec<String>| {
        format!(
            "blockshapes::shapes! {{ mod m {{\n{}\n}} }}",
            constants.join("\n")
        )
    };
    let scratch = Scratch::new("real-models");
    let errors = scratch
        .write(
            "src/main.rs",
            module((0..rows.len()).map(|index| constant(index, "")).collect()) + "fn main() {}",
        )
        .errors();
    for (index, row) in rows.iter().enumerate() {
        let messages: Vec<&str> = errors
            .iter()
            .filter(|error| error.line == index + 2)
            .map(|error| error.message.as_str())
            .collect();
        let words: &[&str] = match row[1] {
            "imports" => &[],
            // Its parent is one of the game's templates.
            "error: parent not found" if row[0].contains("oak_cabinet") => &[],
            "error: parent not found" => &["parent", "not found"],
            "error: rotated" => &["is rotated"],
            "error: inverted" => &["is inverted"],
            "error: no volume" => &["no volume"],
            "not JSON: error with line and column" => &["not valid JSON", "line", "column"],
            other => panic!("unknown outcome {other}"),
        };
        assert_eq!(
            messages.len(),
            usize::from(!words.is_empty()),
            "{row:?}: {messages:?}"
        );
        assert!(
            words.iter().all(|word| messages[0].contains(word)),
            "{row:?}: {messages:?}"
        );
    }

    let solid: Vec<usize> = (0..rows.len())
        .filter(|&index| rows[index][2] != "-")
        .collect();
    let prints: String = solid
        .iter()
        .map(|index| format!("println!(\"{{:.3}}\", m::M{index}.volume() * 4096.0);"))
        .collect();
    let constants = solid
        .iter()
        .map(|&index| constant(index, ", rotated = skip, inverted = skip"))
        .collect();
    let volumes = scratch
        .write(
            "src/main.rs",
            format!("{} fn main() {{ {prints} }}", module(constants)),
        )
        .succeed("run --quiet");
    assert_eq!(
        volumes.lines().collect::<Vec<_>>(),
        solid
            .iter()
            .map(|&index| rows[index][2])
            .collect::<Vec<_>>()
    );
}

#[test]
fn a_mods_assets() {
    let folder = data().join("mods");
    let text = std::fs::read_to_string(folder.join("blockstates.jsonl")).unwrap();
    let rows: Vec<Value> = text
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert_eq!(rows.len(), 86);
    let assets =
        ["main", "generated"].map(|part| folder.join("farmersdelight").join(part).join("assets"));
    let project = folder.join("asp_rite_core.bbmodel");
    let mut items = format!(
        "#![assets = {assets:?}] const ALL = model({project:?}); const GROUP = model({project:?}, group = \"VoxelShapes\");"
    );
    let mut prints =
        String::from("assert_eq!((m::ALL, m::ALL.volume() * 4096.0), (m::GROUP, 2772.0));");
    for (index, own) in rows.chunk_by(|a, b| a["file"] == b["file"]).enumerate() {
        let mut fields = String::new();
        for (position, name) in own[0]["state"].as_object().unwrap().keys().enumerate() {
            let values: BTreeSet<String> = own
                .iter()
                .map(|row| row["state"][name].as_str().unwrap().to_upper_camel_case())
                .collect();
            let values = Vec::from_iter(values).join(", ");
            if values.starts_with('0') {
                fields += &format!("{name}: 0..={},", values.rsplit(' ').next().unwrap());
            } else if values == "False, True" {
                fields += &format!("{name}: bool,");
            } else {
                items += &format!("enum E{index}x{position} {{ {values} }}");
                fields += &format!("{name}: E{index}x{position},");
            }
        }
        let path = folder.join(own[0]["file"].as_str().unwrap());
        items += &format!(
            "block B{index} {{ {fields} }} = blockstate({path:?}, rotated = skip, inverted = skip);"
        );
        for row in own {
            let state = row["state"]
                .to_string()
                .replace(['"', '{', '}'], "")
                .replace(':', "=");
            prints += &format!("show(\"b{index}[{state}]\");");
        }
    }
    let show = r#"fn show(state: &str) {
        let shape = m::COLLISION.shape(m::COLLISION.state(state).unwrap());
        let bounds = shape.bounds().unwrap();
        println!("[{}, {:?}]", shape.volume() * 4096.0, [bounds.min, bounds.max].map(|end| end.map(|at| at * 16.0)).concat());
    }"#;
    let source =
        format!("blockshapes::shapes! {{ mod m {{ {items} }} }} {show} fn main() {{ {prints} }}");
    let printed = Scratch::new("real-assets")
        .write("src/main.rs", source)
        .succeed("run --quiet");
    assert_eq!(printed.lines().count(), rows.len());
    for (line, row) in printed.lines().zip(&rows) {
        let (volume, bounds): (f64, [f64; 6]) = serde_json::from_str(line).unwrap();
        assert!(
            (volume - row["volume"].as_f64().unwrap()).abs() < 1e-3,
            "{row}: {line}"
        );
        assert!(
            bounds
                .iter()
                .zip(numbers::<6>(&row["bounds"]))
                .all(|(a, b)| (a - b).abs() < 1e-6),
            "{row}: {line}"
        );
    }
}
