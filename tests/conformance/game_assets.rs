//! The templates and `blockstate(..)` against the game's own files. Run by `tests/conformance/run`.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::Path;

use crate::common::boxes::{Boxes, same_solid};
use crate::common::scratch::{CHECKOUT, Scratch};
use heck::ToUpperCamelCase;
use serde_json::{Value, from_value};

fn json(path: &str) -> Value {
    let bytes = std::fs::read(Path::new(CHECKOUT).join("target").join(path));
    serde_json::from_slice(&bytes.expect("run tests/conformance/run")).unwrap()
}

/// The box around an element, in pixels, and what keeps it from being a plain box.
struct Element {
    around: [f64; 6],
    is_rotated: bool,
    is_inverted: bool,
}

fn elements(models: &Value, name: &str) -> Vec<Element> {
    let model = &models[name.rsplit('/').next().unwrap()];
    match (model["elements"].as_array(), model["parent"].as_str()) {
        (Some(own), _) => own.iter().filter_map(element).collect(),
        (None, Some(parent)) => elements(models, parent),
        (None, None) => Vec::new(),
    }
}

fn element(json: &Value) -> Option<Element> {
    let [from, to]: [[f64; 3]; 2] =
        ["from", "to"].map(|key| from_value(json[key].clone()).unwrap());
    let rotation = &json["rotation"];
    let origin: [f64; 3] = from_value(rotation["origin"].clone()).unwrap_or_default();
    let degrees = ["x", "y", "z"].map(|axis| {
        rotation[if rotation["axis"] == axis {
            "angle"
        } else {
            axis
        }]
        .as_f64()
        .unwrap_or(0.0)
    });
    let mut around = [f64::MAX, f64::MAX, f64::MAX, f64::MIN, f64::MIN, f64::MIN];
    for corner in 0..8 {
        let mut point = [0, 1, 2].map(|axis| [from, to][corner >> axis & 1][axis] - origin[axis]);
        for (angle, (u, v)) in degrees.into_iter().zip([(1, 2), (2, 0), (0, 1)]) {
            let (sin, cos) = angle.to_radians().sin_cos();
            (point[u], point[v]) = (
                point[u] * cos - point[v] * sin,
                point[u] * sin + point[v] * cos,
            );
        }
        for axis in 0..3 {
            around[axis] = around[axis].min(point[axis] + origin[axis]);
            around[axis + 3] = around[axis + 3].max(point[axis] + origin[axis]);
        }
    }
    (0..3).all(|axis| from[axis] != to[axis]).then(|| Element {
        around,
        is_rotated: degrees.iter().any(|angle| angle % 90.0 != 0.0),
        is_inverted: (0..3).any(|axis| from[axis] > to[axis]),
    })
}

/// For each module, its table's distinct box lists, and each state's.
fn tables(scratch: &Scratch, modules: &[String]) -> Vec<(Vec<Boxes>, Vec<usize>)> {
    let tables: String = (0..modules.len())
        .map(|index| format!("&m{index}::COLLISION,"))
        .collect();
    let main = format!(
        r#"fn main() {{ for table in [{tables}] {{
            let lists: Vec<Vec<_>> = table.shapes().iter().map(|shape| shape.boxes().map(|b| [b.min, b.max].concat()).collect()).collect();
            let own = |state| table.shapes().iter().position(|shape| shape == table.shape(state)).unwrap();
            println!("[{{lists:?}}, {{:?}}]", (0..table.len() as u32).map(own).collect::<Vec<_>>());
        }} }}"#
    );
    let printed = scratch
        .write("src/main.rs", source(modules) + &main)
        .succeed("run --quiet");
    let tables: Vec<_> = printed
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert_eq!(tables.len(), modules.len());
    tables
}

fn source(modules: &[String]) -> String {
    let module =
        |(index, items)| format!("blockshapes::shapes! {{ mod m{index} {{ {items} }} }}\n");
    modules.iter().enumerate().map(module).collect()
}

#[test]
fn every_template_is_the_games() {
    let models = json("minecraft-assets/blocks_models.json");
    let entries = include_str!("../../shape-macros/src/import/templates.txt").split(';');
    let names: Vec<&str> = entries
        .flat_map(|entry| entry.split(':').next().unwrap().split_whitespace())
        // The templates from here on are of 26.2, whose models the package lacks.
        .take_while(|&name| name != "template_bed")
        .collect();
    for parent in models
        .as_object()
        .unwrap()
        .values()
        .filter_map(|model| model["parent"].as_str())
    {
        assert!(
            names.contains(&parent.rsplit('/').next().unwrap()),
            "{parent} is inherited"
        );
    }
    let scratch = Scratch::new("game-templates");
    let mut blocks = String::new();
    for (index, name) in names.iter().enumerate() {
        assert!(models[name].is_object(), "{name}");
        // The second child gives a volume to those that have none.
        let model = format!(
            r#"{{"loader": "forge:composite", "children": {{"a": {{"parent": "minecraft:block/{name}"}},
            "b": {{"elements": [{{"from": [0, 30, 0], "to": [1, 31, 1]}}]}}}}}}"#
        );
        scratch.write(&format!("{name}.json"), model);
        blocks += &format!(
            "block B{index} = model(\"{name}.json\", rotated = enclose, inverted = flip);"
        );
    }
    let (lists, states) = tables(&scratch, &[blocks]).remove(0);
    assert_eq!(states.len(), names.len());
    for (name, list) in names.iter().zip(states) {
        let boxes = elements(&models, name)
            .into_iter()
            .map(|element| element.around);
        let expected = boxes
            .chain([[0.0, 30.0, 0.0, 1.0, 31.0, 1.0]])
            .map(|part| part.map(|at| at / 16.0));
        assert!(same_solid(&lists[list], &expected.collect()), "{name}");
    }
    println!("{} templates", names.len());
}

type State = BTreeMap<String, String>;

/// A block's enums and header in the language, and its states in order.
fn declare(block: &Value) -> (String, Vec<State>) {
    let (mut enums, mut fields, mut states) = (String::new(), String::new(), vec![State::new()]);
    for (index, property) in block["states"].as_array().unwrap().iter().enumerate() {
        let name = property["name"].as_str().unwrap();
        let values: Vec<String> =
            from_value(property["values"].clone()).unwrap_or(vec!["true".into(), "false".into()]);
        let domain = match property["type"].as_str().unwrap() {
            "bool" => "bool".into(),
            "int" => format!("{}..={}", values[0], values[values.len() - 1]),
            _ => {
                let variants: Vec<String> = values
                    .iter()
                    .map(|value| value.to_upper_camel_case())
                    .collect();
                enums += &format!("enum E{index} {{ {} }} ", variants.join(", "));
                format!("E{index}")
            }
        };
        fields += &format!("r#{name}: {domain}, ");
        let with = |state: &State, value: &String| {
            state
                .clone()
                .into_iter()
                .chain([(name.into(), value.clone())])
                .collect()
        };
        states = states
            .iter()
            .flat_map(|state| values.iter().map(|value| with(state, value)))
            .collect();
    }
    let fields = if fields.is_empty() {
        fields
    } else {
        format!("{{ {fields} }}")
    };
    (format!("{enums} block B {fields}"), states)
}

fn holds(when: &Value, state: &State) -> bool {
    when.as_object()
        .into_iter()
        .flatten()
        .all(|(key, value)| match (key.as_str(), value) {
            ("OR", Value::Array(each)) => each.iter().any(|when| holds(when, state)),
            ("AND", Value::Array(each)) => each.iter().all(|when| holds(when, state)),
            _ => {
                let text = value.as_str().unwrap();
                text.trim_start_matches('!')
                    .split('|')
                    .any(|value| state[key] == value)
                    != text.starts_with('!')
            }
        })
}

/// The lists of models that a state is drawn with, one picked from each.
fn applied<'a>(file: &'a Value, state: &State) -> Vec<&'a [Value]> {
    let is_met = |pair: &str| {
        pair.split_once('=')
            .is_none_or(|(name, value)| state[name] == value)
    };
    let variants = file["variants"]
        .as_object()
        .into_iter()
        .flatten()
        .filter(|(key, _)| key.split(',').all(is_met));
    let parts = file["multipart"]
        .as_array()
        .into_iter()
        .flatten()
        .filter(|part| holds(&part["when"], state));
    let models = variants
        .map(|(_, models)| models)
        .chain(parts.map(|part| &part["apply"]));
    models
        .map(|models| {
            models
                .as_array()
                .map_or(std::slice::from_ref(models), Vec::as_slice)
        })
        .collect()
}

/// The plain boxes of a model, as it is placed.
fn placed(models: &Value, choice: &Value) -> Boxes {
    assert!(choice["z"].is_null());
    let quarters = |axis: &str| choice[axis].as_i64().unwrap_or(0).rem_euclid(360) / 90;
    let place = |element: Element| {
        let mut part = element.around.map(|at| at / 16.0);
        for _ in 0..quarters("x") {
            part = [
                part[0],
                part[2],
                1.0 - part[4],
                part[3],
                part[5],
                1.0 - part[1],
            ];
        }
        for _ in 0..quarters("y") {
            part = [
                1.0 - part[5],
                part[1],
                part[0],
                1.0 - part[2],
                part[4],
                part[3],
            ];
        }
        part
    };
    let own = elements(models, choice["model"].as_str().unwrap()).into_iter();
    own.filter(|element| !element.is_rotated && !element.is_inverted)
        .map(place)
        .collect()
}

/// The words of each error that would be true of a file.
fn causes(models: &Value, file: &Value, states: &[State]) -> BTreeSet<&'static str> {
    let mut seen = HashSet::new();
    let lists: Vec<_> = states
        .iter()
        .flat_map(|state| applied(file, state))
        .filter(|list| seen.insert(list.as_ptr()))
        .collect();
    let all = || lists.iter().copied().flatten();
    let own: Vec<Element> = all()
        .flat_map(|choice| elements(models, choice["model"].as_str().unwrap()))
        .collect();
    let differ = |list: &&[Value]| {
        list[1..]
            .iter()
            .any(|other| !same_solid(&placed(models, &list[0]), &placed(models, other)))
    };
    let causes = [
        ("is rotated", own.iter().any(|element| element.is_rotated)),
        ("is inverted", own.iter().any(|element| element.is_inverted)),
        (
            "no volume",
            all().all(|choice| placed(models, choice).is_empty()),
        ),
        ("at random", lists.iter().any(differ)),
    ];
    causes
        .into_iter()
        .filter(|cause| cause.1)
        .map(|cause| cause.0)
        .collect()
}

#[test]
fn every_blockstate_file_loads_or_is_refused_for_a_true_cause() {
    let [models, files] =
        ["models", "states"].map(|kind| json(&format!("minecraft-assets/blocks_{kind}.json")));
    let scratch = Scratch::new("game-blockstates");
    for (name, model) in models.as_object().unwrap() {
        scratch.write(
            &format!("assets/minecraft/models/block/{name}.json"),
            model.to_string(),
        );
    }
    let blocks = json("minecraft-data/pc/26.1/blocks.json");
    let (mut plain, mut lenient, mut expected, mut solids) =
        (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for block in blocks.as_array().unwrap() {
        let name = block["name"].as_str().unwrap();
        let path = format!("assets/minecraft/blockstates/{name}.json");
        scratch.write(&path, files[name].to_string());
        let (header, states) = declare(block);
        let causes = causes(&models, &files[name], &states);
        plain.push(format!("{header} = blockstate({path:?});"));
        if !causes.contains("no volume") {
            lenient.push(format!(
                "{header} = blockstate({path:?}, rotated = skip, inverted = skip, random = first);"
            ));
            solids.push((name, states));
        }
        expected.push((name, causes));
    }
    assert_eq!(plain.len(), 1168);

    let errors = scratch
        .write("src/main.rs", source(&plain) + "fn main() {}")
        .errors();
    let mut counts = BTreeMap::new();
    for (index, (name, causes)) in expected.iter().enumerate() {
        let own: Vec<_> = errors
            .iter()
            .filter(|error| error.line == index + 1)
            .collect();
        assert_eq!(
            own.len(),
            causes.len().min(1),
            "{name}: {causes:?}, {own:?}"
        );
        let cause = own.first().map_or(Some(&"loads"), |error| {
            causes.iter().find(|&words| error.message.contains(words))
        });
        *counts
            .entry(cause.unwrap_or_else(|| panic!("{name}: {own:?}")))
            .or_insert(0) += 1;
    }

    let mut total = 0;
    for ((name, states), (lists, found)) in solids.iter().zip(tables(&scratch, &lenient)) {
        assert_eq!(states.len(), found.len(), "{name}");
        for (state, list) in states.iter().zip(found) {
            let boxes = applied(&files[name], state)
                .into_iter()
                .flat_map(|list| placed(&models, &list[0]));
            assert!(
                same_solid(&lists[list], &boxes.collect()),
                "{name}: {state:?}"
            );
            total += 1;
        }
    }
    println!(
        "{counts:?}; with the options, {} files and their {total} states",
        solids.len()
    );
}

#[test]
fn no_model_without_elements_is_to_be_copied_in_and_no_other_is_said_to_have_none() {
    let models = json("minecraft-assets/blocks_models.json");
    let has_elements = |name: &str| {
        let parent = |model: &&Value| models.get(model["parent"].as_str()?.rsplit('/').next()?);
        std::iter::successors(Some(&models[name]), parent).any(|model| model["elements"].is_array())
    };
    let names: Vec<&String> = models.as_object().unwrap().keys().collect();
    let scratch = Scratch::new("game-parents");
    let module = |name: &&String| {
        scratch.write(
            &format!("{name}.json"),
            format!(r#"{{"parent": "block/{name}"}}"#),
        );
        format!("const A = model(\"{name}.json\");")
    };
    let errors = scratch
        .write(
            "src/main.rs",
            source(&names.iter().map(module).collect::<Vec<_>>()) + "fn main() {}",
        )
        .errors();
    assert!(errors.len() > 2000);
    for error in errors {
        let name = names[error.line - 1];
        let wrong = if has_elements(name) {
            "no boxes to be had"
        } else {
            "not found"
        };
        assert!(!error.message.contains(wrong), "{name}: {error:?}");
    }
}
