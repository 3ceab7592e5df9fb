//! Following a message's advice gives the right shape, with nothing more to say.

use crate::common::scratch::Scratch;

/// A module with the block `A`, which may read the file `@`.
struct Case {
    file: String,
    items: String,
    /// Words of the message, if there is one.
    says: &'static str,
    /// What following the advice replaces, in the items or else in the file. The message must contain each new text.
    edits: Vec<(&'static str, String)>,
    shape: &'static str,
}

fn case(file: impl Into<String>, items: &str, shape: &'static str) -> Case {
    Case {
        file: file.into(),
        items: items.into(),
        says: "",
        edits: Vec::new(),
        shape,
    }
}

fn model(file: impl Into<String>, options: &str, shape: &'static str) -> Case {
    case(file, &format!("block A = model(@{options});"), shape)
}

/// `shape` may read `n`.
fn states(file: impl Into<String>, shape: &'static str) -> Case {
    case(file, "block A { n: 0..=2 } = blockstate(@);", shape)
}

impl Case {
    fn error(self, says: &'static str) -> Case {
        Case { says, ..self }
    }

    fn replace(mut self, old: &'static str, new: &str) -> Case {
        self.edits.push((old, new.into()));
        self
    }

    fn add(self, option: &str) -> Case {
        self.replace("@", &format!("@, «{option}»"))
    }

    /// The parts of the edits that are in `«..»` are quoted from the message.
    fn quotations(&self) -> impl Iterator<Item = &str> {
        self.edits
            .iter()
            .flat_map(|(_, new)| new.split(['«', '»']).skip(1).step_by(2))
    }

    fn followed(&self) -> (String, String) {
        let (mut file, mut items) = (self.file.clone(), self.items.clone());
        for (old, new) in &self.edits {
            let text = if items.contains(old) {
                &mut items
            } else {
                &mut file
            };
            assert!(text.contains(old), "{old}");
            *text = text.replace(old, &new.replace(['«', '»'], ""));
        }
        (file, items)
    }
}

fn check(name: &str, cases: &[Case]) {
    let scratch = Scratch::new(name);
    for (name, contents) in parents() {
        scratch.write(&format!("assets/demo/models/{name}.json"), contents);
    }
    let module = |index: usize, (file, items): (String, String)| {
        let path = format!("assets/demo/models/{index}.json");
        scratch.write(&path, file);
        format!(
            "blockshapes::shapes! {{ pub mod m{index} {{ {} }} }}",
            items.replace('@', &format!("{path:?}"))
        )
    };

    let as_written = cases
        .iter()
        .enumerate()
        .map(|(index, case)| module(index, (case.file.clone(), case.items.clone())) + "\n");
    let messages = scratch
        .write(
            "src/main.rs",
            as_written.collect::<String>() + "fn main() {}",
        )
        .errors();
    for (index, case) in cases.iter().enumerate() {
        let own = Vec::from_iter(messages.iter().filter(|own| own.line == index + 1));
        let context = format!("{} {}: {own:#?}", case.items, case.file);
        assert_eq!(own.len(), usize::from(!case.says.is_empty()), "{context}");
        let mut words = case.quotations().chain([case.says]);
        assert!(
            words.all(|words| own.iter().all(|own| own.message.contains(words))),
            "{context}"
        );
    }

    let (mut modules, mut checks) = (String::new(), String::new());
    for (index, case) in cases.iter().enumerate() {
        let properties = if case.followed().1.contains("n: 0..=2") {
            "{ n: 0..=2 }"
        } else {
            ""
        };
        modules += &module(index, case.followed());
        modules += &format!(
            "blockshapes::shapes! {{ mod e{index} {{ #![unit = 16] block A {properties} = {}; }} }}\n",
            case.shape
        );
        checks += &format!(
            "assert_eq!(all(&m{index}::COLLISION), all(&e{index}::COLLISION), \"{{}}\", {:?});",
            case.file.clone() + &case.items
        );
    }
    let all = "fn all(table: &blockshapes::Table) -> Vec<&'static blockshapes::Shape> { (0..table.len() as u32).map(|state| table.shape(state)).collect() }";
    scratch
        .write(
            "src/main.rs",
            format!("{modules} {all} fn main() {{ {checks} }}"),
        )
        .succeed("run --quiet");
}

fn parents() -> [(&'static str, &'static str); 7] {
    [
        ("bare", "{}"),
        ("block/old_slab", r#"{"parent": "block/slab"}"#),
        (
            "halves",
            r#"{"loader": "neoforge:composite", "visibility": {"top": false},
            "children": {"bottom": {"parent": "block/slab"}, "top": {"parent": "block/slab_top"}}}"#,
        ),
        (
            "top_half",
            r#"{"parent": "demo:halves", "visibility": {"top": true, "bottom": false}}"#,
        ),
        ("textures", r#"{"textures": {"particle": "block/stone"}}"#),
        ("nothing", r#"{"loader": "neoforge:empty"}"#),
        (
            "loaded",
            r#"{"loader": "mod:pipe", "parent": "block/slab"}"#,
        ),
    ]
}

const SLAB: &str = "box(0, 0, 0, 16, 8, 16)";
const TOP_SLAB: &str = "box(0, 8, 0, 16, 16, 16)";
const BASE: &str = r#""name": "cube", "from": [0, 0, 0], "to": [16, 8, 16]"#;
const PIN: &str = r#""name": "cube", "from": [2, 8, 2], "to": [4, 12, 6], "origin": [8, 8, 8]"#;
const MESH: &str = r#""name": "cube", "type": "mesh", "vertices": {}"#;

/// A Blockbench project whose elements are all in one group.
fn project(format: &str, group: &str, elements: &[&str]) -> String {
    let listed: Vec<String> = elements
        .iter()
        .zip(0..)
        .map(|(fields, at)| format!(r#"{{"uuid": "{at}", {fields}}}"#))
        .collect();
    let uuids: Vec<String> = (0..elements.len()).map(|at| at.to_string()).collect();
    format!(
        r#"{{"meta": {{"format_version": "5.0", "model_format": "{format}"}}, "elements": [{}],
        "groups": [{{"uuid": "g", "name": "all", "origin": [8, 8, 8] {group}}}], "outliner": [{{"uuid": "g", "children": {uuids:?}}}]}}"#,
        listed.join(", ")
    )
}

#[test]
fn in_blockbench_projects() {
    let java = |group: &str, elements: &[&str]| project("java_block", group, elements);
    let pin = |fields: &str| format!("{PIN}, {fields}");
    let bounds = |from: &str, to: &str, function: &str| {
        format!(
            r#""name": "bounding_box", "type": "bounding_box", "from": {from}, "to": {to}, "function": {function}"#
        )
    };
    let (low, high) = (
        bounds("[-4, 0, -4]", "[4, 8, 4]", r#"["collision", "hitbox"]"#),
        bounds("[-4, 8, -4]", "[4, 10, 4]", r#"["hitbox"]"#),
    );
    let drawn = r#""from": [-8, 0, -8], "to": [8, 2, 8]"#;
    let slanted = pin(r#""rotation": [0, 45, 0]"#);
    let unexported = r#", "export": false"#;
    let (plain, aimed) = (
        bounds("[-8, 0, -8]", "[8, 1, 8]", "[]"),
        "box(4, 0, 4, 12, 10, 12)",
    );
    let faces = |up: &str| {
        let sides = ["north", "east", "south", "west", "down"]
            .map(|side| format!(r#""{side}": {{"texture": null}}"#));
        pin(&format!(
            r#""faces": {{{}, "up": {{{up}}}}}"#,
            sides.join(", ")
        ))
    };
    let (clear, with_pin) = (
        faces(r#""texture": null"#),
        "box(0, 0, 0, 16, 8, 16) | box(2, 8, 2, 4, 12, 6)",
    );
    // The first element is in no group.
    let hidden =
        |element: &str| java(unexported, &[BASE, element]).replace(r#"["0", "1"]"#, r#"["1"]"#);
    check("advice-projects", &[
        model(java("", &[&pin(r#""rotation": [180, 3.18e-15, 180]"#)]), "", "box(12, 8, 10, 14, 12, 14)"),
        model(java("", &[&pin(r#""rotation": [1e-6, 89.999999, -1e-6]"#)]), ", rotated = skip", "box(2, 8, 12, 6, 12, 14)"),
        model(java(r#", "rotation": [0, -179.999999, 0]"#, &[PIN]), "", "box(12, 8, 10, 14, 12, 14)"),
        model(java(r#", "rotation": [0, -22.500001, 0]"#, &[&pin(r#""rotation": [0, 22.5, 0]"#)]), "", "box(2, 8, 2, 4, 12, 6)"),
        model(java("", &[&pin(r#""rotation": [30, 90, 30]"#)]), "", "box(2, 8, 12, 6, 12, 14)"),
        model(java("", &[BASE, &pin(r#""rotation": [0, 0.001, 0]"#)]), "", SLAB).error("rotated by 0.001").add("rotated = skip"),
        // Skipping would leave nothing, so skipping is not advised.
        model(java("", &[r#""from": [0, 0, 0], "to": [16, 8, 16], "origin": [8, 8, 8], "rotation": [0, 45, 0]"#]), "", "box(-3.3137085, 0, -3.3137085, 19.3137085, 8, 19.3137085)")
            .error("about y; add `rotated = enclose`")
            .add("rotated = enclose"),
        model(java("", &[BASE, MESH]), "", SLAB).error("it is a mesh").add("meshes = skip"),
        model(java("", &[BASE, MESH, &slanted]), "", SLAB).error("it is a mesh").add("meshes = skip").add("rotated = skip"),
        model(java("", &[MESH]), "", SLAB).error("no boxes to be had").replace("model(@)", "«box(»0, 0, 0, 16, 8, 16)"),
        model(project("bedrock_block", "", &[drawn, &low]), "", "box(4, 0, 4, 12, 8, 12)"),
        model(project("bedrock", r#", "rotation": [0, 0, 30]"#, &[drawn, MESH, &low, &high]), "", aimed).error("differ").add("function = hitbox"),
        model(project("bedrock", "", &[&low, &high]), "", "box(4, 0, 4, 12, 8, 12)").error("differ").add("function = collision"),
        model(project("bedrock", "", &[&high]), "", "box(4, 8, 4, 12, 10, 12)").error("write `empty` for collision").add("function = hitbox"),
        model(project("bedrock", "", &[&low, &plain]), "", "box(4, 0, 4, 12, 8, 12)"),
        model(project("bedrock", "", &[drawn, &plain]), ", function = collision", "box(0, 0, 0, 16, 1, 16)"),
        model(project("bedrock", "", &[drawn]), ", function = hitbox", "box(0, 0, 0, 16, 2, 16)").error("remove this option").replace(", function = hitbox", ""),
        model(project("bamo_model", "", &[BASE]), "", SLAB),
        model(project("java_block_sequence", "", &[BASE]), "", SLAB),
        model(project("geckolib_model", "", &[drawn]), "", "box(0, 0, 0, 16, 2, 16)"),
        model(project("hytale_prop", "", &[BASE]), "", SLAB).error("\"hytale_prop\" is unknown").replace("hytale_prop", "«java_block»"),
        model(java("", &[BASE, &clear]), "", SLAB),
        model(java("", &[BASE, &clear]), r#", group = "all""#, with_pin),
        model(java("", &[BASE, &faces(r#""texture": 0"#)]), "", with_pin),
        model(java("", &[BASE, &faces("")]), "", with_pin),
        model(project("free", "", &[&clear]), "", "box(10, 8, 10, 12, 12, 14)"),
        model(hidden(MESH), "", SLAB).error("its group is not").add(r#"without = ["all"]"#),
        model(hidden(&slanted), "", SLAB).error("its group is not").add(r#"without = ["all"]"#),
        model(project("bedrock", "", &[drawn, &low, &high]), ", function = collision", "box(4, 0, 4, 12, 8, 12)"),
        model(project("bedrock", "", &[drawn, &low, &high]), ", function = hitbox", "box(4, 0, 4, 12, 10, 12)"),
        model(project("bedrock", "", &[drawn, &low]), r#", without = ["bounding_box"]"#, "box(0, 0, 0, 16, 2, 16)"),
        model(project("bedrock", "", &[drawn, &high]), ", function = collision", "empty")
            .error("no bounding box has the function \"collision\"")
            .replace("model(@, function = collision)", "«empty»"),
        model(java("", &[&pin(r#""stretch": [2, 1, 1]"#)]), "", "box(1, 8, 2, 5, 12, 6)"),
        model(java("", &[&pin(r#""stretch": [2, 1, 0.5], "inflate": 1"#)]), "", "box(-1, 7, 2.5, 7, 13, 5.5)"),
        model(java(unexported, &[BASE, &pin(r#""export": false"#), MESH]), "", SLAB).error("it is a mesh").add("meshes = skip"),
        model(java(unexported, &[BASE, r#""from": [0, 16, 0], "to": [16, 8, 16]"#]), "", "cube").error("its group is not").add("inverted = flip"),
    ]);
}

#[test]
fn in_models_and_blockstate_files() {
    let when = |text: &str| {
        format!(
            r#"{{"multipart": [{{"when": {{"n": "{text}"}}, "apply": {{"model": "block/slab"}}}}]}}"#
        )
    };
    let variant = |fields: &str| {
        format!(
            r#"{{"variants": {{"n=0": {{{fields}}}, "n=1": {{"model": "block/slab"}}, "n=2": {{"model": "block/slab"}}}}}}"#
        )
    };
    let composite = |members: &str| {
        format!(
            r#"{{"variants": {{"": {{"type": "neoforge:composite", "models": [{members}]}}}}}}"#
        )
    };
    let declared = "«box(»0, 0, 0, 16, 8, 16)";
    let avoiding = "block A { n: 0..=2 } = if n == 0 { cube } else { blockstate(@) };";
    let avoided = "if n == 0 { cube } else { box(0, 0, 0, 16, 8, 16) }";
    let with_slab = |fields: &str| format!(r#"{{{fields}, "elements": [{{{BASE}}}]}}"#);
    check("advice-models", &[
        model(with_slab(r#""loader": "mod:pipe""#), "", SLAB).error("custom loader \"mod:pipe\"").add("loader = ignore"),
        model(with_slab(r#""loader": {"id": "mod:pipe", "optional": true}"#), "", SLAB).error("custom loader").add("loader = ignore"),
        model(with_slab(r#""loader": "forge:elements", "porting_lib:loader": "mod:pipe""#), "", SLAB).error("\"mod:pipe\"").add("loader = ignore"),
        model(with_slab(r#""loader": "forge:composite", "children": {"a": {"parent": "demo:lost"}}"#), "", SLAB).error("child \"a\"").add("loader = ignore"),
        model(r#"{"parent": "block/slab", "elements": []}"#, "", SLAB).error("remove \"elements\"").replace(r#", "elements": []"#, ""),
        model(format!(r#"{{"elements": [{{{BASE}, "rotation": {{"axis": "y", "angle": null}}}}]}}"#), "", SLAB)
            .error("is null")
            .replace(r#""angle": null"#, r#"«"angle": 0»"#),
        model("{}", "", SLAB).error("drawn in code").replace("model(@)", declared),
        model(r#"{"parent": "block/template_bed_foot"}"#, "", "box(0, 3, 0, 16, 9, 16) | box(0, 0, 13, 3, 3, 16) | box(13, 0, 13, 16, 3, 16)"),
        model(r#"{"parent": "block/template_hanging_sign_rot_2"}"#, "", "box(2.3431458, 0, 2.3431458, 13.6568542, 10, 13.6568542)")
            .error("by -45 degrees about y")
            .add("rotated = enclose"),
        model(r#"{"parent": "block/oak_wall_sign"}"#, "", "box(0, 4.33333, 0.33333, 16, 12.33333, 1.66667)")
            .error("from 26.2 they are models")
            .replace("block/oak_wall_sign", "«block/template_wall_sign»"),
        model(r#"{"parent": "demo:top_half"}"#, "", TOP_SLAB),
        model(r#"{"parent": "demo:top_half", "visibility": {"bottom": true}}"#, "", "cube"),
        model(r#"{"parent": "demo:halves"}"#, "", SLAB),
        model(r#"{"parent": "minecraft:block/observer"}"#, "", "cube"),
        model(r#"{"parent": "demo:nothing"}"#, "", "empty"),
        model(r#"{"loader": "neoforge:empty", "parent": "block/cube"}"#, "", "empty"),
        model(r#"{"parent": "block/skull"}"#, "", SLAB).error("no boxes to be had").replace("model(@)", declared),
        model(r#"{"parent": "minecraft:block/red_shulker_box"}"#, "", SLAB).error("no boxes to be had").replace("model(@)", declared),
        model(r#"{"loader": "mod:pipe", "parent": "demo:textures"}"#, "", SLAB).error("no boxes to be had").replace("model(@)", declared),
        model(r#"{"loader": "mod:pipe", "parent": "block/block"}"#, "", SLAB).error("no boxes to be had").replace("model(@)", declared),
        model(r#"{"loader": "mod:pipe", "parent": "block/chest"}"#, "", SLAB).error("no boxes to be had").replace("model(@)", declared),
        model(r#"{"loader": "mod:pipe"}"#, "", SLAB).error("no boxes to be had").replace("model(@)", declared),
        model(r#"{"loader": "mod:pipe", "parent": "demo:loaded"}"#, "", SLAB).error("custom loader").add("loader = ignore"),
        model(r#"{"parent": "block/slab", "transform": {"rotation": [0, 1e-7, 0]}}"#, "", SLAB),
        model(r#"{"elements": [{"from": [16, 0, 0], "to": [0, 8, 16], "rotation": {"origin": [8, 8, 8], "axis": "y", "angle": 45}}, {"from": [0, 0, 0], "to": [16, 8, 16]}]}"#, "", SLAB)
            .error("is inverted")
            .add("inverted = flip")
            .add("rotated = skip"),
        states(when("0|!1"), "if n != 1 { box(0, 0, 0, 16, 8, 16) }"),
        states(when("!0|!1"), SLAB),
        states(when("!1"), "if n != 1 { box(0, 0, 0, 16, 8, 16) }"),
        states(when("!0|1"), "if n == 2 { box(0, 0, 0, 16, 8, 16) }")
            .error("none of these values")
            .replace(r#""n": "!0|1""#, r#"«"AND": [{"n": "!0"}, {"n": "!1"}]»"#),
        states(when("!0|1"), "if n != 0 { box(0, 0, 0, 16, 8, 16) }").error("part 0").replace(r#""n": "!0|1""#, r#"«"n": "1|!0"»"#),
        states(composite(r#"{"model": "block/slab"}, [{"model": "block/slab", "x": 179.999999}]"#), "cube"),
        states(
            composite(&format!(r#"{}, {{"variants": {{"": {{"model": "block/slab_top"}}}}}}"#, when("1"))),
            "if n == 1 { cube } else { box(0, 8, 0, 16, 16, 16) }",
        ),
        states(variant(r#""type": "mod:pipe", "model": "block/slab""#), SLAB).error("may turn it differently").add("loader = ignore"),
        case(variant(r#""type": "mod:pipe", "model": "block/slab", "x": 45"#), avoiding, avoided),
        case(variant(r#""type": "mod:pipe", "model": "mod:in_code""#), avoiding, avoided),
        case(variant(r#""model": "block/slab", "mymod:z": 90"#), avoiding, avoided),
        case(variant(r#""model": "demo:loaded""#), avoiding, avoided),
        states(variant(r#""model": "demo:loaded""#), SLAB).error("custom loader").add("loader = ignore"),
        states(variant(r#""model": "block/slab", "x": null"#), SLAB).error("is null").replace(r#""x": null"#, r#"«"x": 0»"#),
        states(r#"{"neoforge:definition_type": "mod:pipe", "variants": {"": {"model": "block/slab"}}}"#, SLAB).error("custom loader").add("loader = ignore"),
        states(r#"{"neoforge:definition_type": "mod:pipe"}"#, SLAB).error("no boxes to be had").replace("blockstate(@)", declared),
        // Before 1.13.
        states(r#"{"variants": {"normal": {"model": "demo:old_slab"}}}"#, SLAB),
        states(r#"{"variants": {"": {"model": "demo:bare"}}}"#, SLAB).error("drawn in code").replace("blockstate(@)", declared),
        states(variant(r#""type": "mod:pipe""#), SLAB)
            .error("a mod's code draws the type \"mod:pipe\"")
            .replace("blockstate(@)", "«if» n == 0 «{ box(»0, 0, 0, 16, 8, 16) «} else { blockstate(»@) }"),
        case(variant(r#""type": "mod:pipe""#), "block A { n: 0..=2 } = blockstate(@, loader = ignore);", "if n != 0 { box(0, 0, 0, 16, 8, 16) }"),
        states(r#"{"variants": {"": {"type": "mod:pipe"}}}"#, SLAB).error("no boxes to be had").replace("blockstate(@)", declared),
        states(variant(r#""model": "block/slab", "mymod:z": 90"#), SLAB).error("no key \"mymod:z\"").add(r#"ignore_keys = ["mymod:z"]"#),
        states(r#"{"multipart": [{"apply": [{"model": "block/slab", "b": 1, "a": 2}, {"model": "block/slab", "a": 3}]}]}"#, SLAB)
            .error(r#"no key "a" or "b" in"#)
            .add(r#"ignore_keys = ["a", "b"]"#),
        states(variant(r#""model": "block/slab", "uvlock": true, "weight": 2, "__comment": "", "//": "", "Comment2": "", "credit": 0, "remarks": 0"#), SLAB),
        states(variant(r#""type": "mod:pipe", "model": "block/slab", "pipes": 3"#), SLAB).error("custom type").add("loader = ignore"),
        states(variant(r#""type": "mod:pipe", "model": "mod:in_code""#), SLAB).error("draws the type \"mod:pipe\"").replace("blockstate(@)", declared),
        states(variant(r#""model": "minecraft:block/dandelion""#), "empty").error("no volume").replace("blockstate(@)", "«empty»"),
        model(r#"{"parent": "block/dandelion"}"#, "", "empty").error("no volume").replace("model(@)", "«empty»"),
        states(variant(r#""model": "demo:nothing""#), "if n != 0 { box(0, 0, 0, 16, 8, 16) }"),
        states(variant(r#""model": "minecraft:block/air""#), "if n != 0 { box(0, 0, 0, 16, 8, 16) }"),
    ]);
}

#[test]
fn in_the_language() {
    let written = |items: &str, shape: &'static str| case("", items, shape);
    let ladder = "box(0, 0, 0, 16, 1, 2) | box(0, 4, 0, 16, 5, 2) | box(0, 8, 0, 16, 9, 2)";
    let rung = "fn rung(i) = box(0, 4 * i, 0, 16, 4 * i + 1, 2);";
    let without_fact = |fact: &'static str| {
        written(&format!("block A = cube{fact};"), "cube")
            .error("layers hold only shapes")
            .replace(fact, "")
            .replace("block A", "«#![all_blocks = Block]» block A")
    };
    check(
        "advice-language",
        &[
            written("block A = box(0, 0, 0, 1, 0.5, 1);", SLAB)
                .error("`A` is a speck")
                .replace("block", "«#![unit = 1]» block"),
            written(
                "block A = box(0.375, 0, 0.375, 0.625, 1.5, 0.625).rotate_y(90);",
                "box(6, 0, 6, 10, 24, 10)",
            )
            .error("speck")
            .replace("block", "«#![unit = 1]» block"),
            written("block A = box(0, 0, 0, 1, 1, 1);", "box(0, 0, 0, 1, 1, 1)")
                .error("speck")
                .replace("block", "«#![unit = 16]» block"),
            written(
                "const DOT = box(0, 0, 0, 1, 1, 1); block A = DOT | box(0, 0, 0, 16, 8, 16);",
                SLAB,
            ),
            written(
                "block A = cube - box(0.125, 0.25, 0.125, 0.875, 1, 0.875);",
                "cube - box(2, 4, 2, 14, 16, 14)",
            )
            .error("within 2 pixels")
            .replace("block", "«#![unit = 1]» block"),
            written(
                "block A = box(0, 0, 0, 1, 2, 0.2);",
                "box(0, 0, 0, 16, 32, 3.2)",
            )
            .error("within 2 pixels")
            .replace("block", "«#![unit = 1]» block"),
            written(
                "block A { n: 0..=2 } = match n / 2 { 0 => cube, _ => empty };",
                "if n != 2 { cube }",
            )
            .error("falls between")
            .replace("n / 2", "«floor(»n / 2)"),
            written(
                "block A { n: 0..=2 } = if n / 2 == 0 { cube };",
                "if n != 2 { cube }",
            )
            .error("compares 0.5 with an integer")
            .replace("n / 2", "«floor(»n / 2)"),
            written(
                "fn stage(n) = n / 2 + 1; block A { n: 0..=2 } = if 1 < stage(n) { cube };",
                "if n == 2 { cube }",
            )
            .error("compares 1.5 with an integer")
            .replace("n / 2", "«floor(»n / 2)"),
            // No rounding would change these answers, or none could have been expected.
            written(
                "block A { n: 0..=2 } = if n / 2 < 1 && n / 2 != 0.5 { cube };",
                "if n == 0 { cube }",
            ),
            written(
                "block A { n: 0..=2 } = if n * 0.5 == 0 || n + 0.5 == 1 { cube };",
                "if n == 0 { cube }",
            ),
            written("block A = box(7, 0, 7, 8, 1, 8);", "box(7, 0, 7, 8, 1, 8)"),
            written(
                &format!("{rung} block A = {{ for i in 0..3 {{ rung(i) }} }};"),
                ladder,
            )
            .error("there are no loops")
            .replace("for i in 0..3 { rung(i) }", "«rung(0) | rung(1) | rung(2)»"),
            written(
                &format!("{rung} block A = {{ let mut all = empty; while i < 3 {{ }} all }};"),
                ladder,
            )
            .error("there are no loops")
            .replace(
                "let mut all = empty; while i < 3 { } all",
                "«rung(0) | rung(1)» | rung(2)",
            ),
            written("for name in [A] { block A = cube; }", "cube")
                .error("there are no loops")
                .replace("for name in [A] { block A = cube; }", "block A = cube;"),
            written(
                "block A = { let for = 8; let in = 16; box(0, 0, 0, in, for, for + for) };",
                SLAB,
            ),
            written(
                "block A { n: 0..=2 } = { let a = n + 5; box(0, 0, 0, 16, a >> 1, 16) };",
                "box(0, 0, 0, 16, [2, 3, 3][n], 16)",
            )
            .error("there are no shifts")
            .replace("a >> 1", "«floor(a / 2)»"),
            written(
                "block A { n: 0..=2 } = { let a = 3; box(0, 0, 0, 16, a << n, 16) };",
                "box(0, 0, 0, 16, [3, 6, 12][n], 16)",
            )
            .error("there are no shifts")
            .replace("a << n", "«a * [1, 2, 4, 8][n]»"),
            written("block A = box(0, 0, 0, 16, super::HEIGHT, 16);", SLAB)
                .error("Rust's constants and functions are out of reach")
                .replace("super::", "")
                .replace("block", "«const HEIGHT =» 8; block"),
            written("block A = crate::sizes::slab(8);", SLAB)
                .error("out of reach")
                .replace("crate::sizes::", "")
                .replace(
                    "block",
                    "«fn slab(»height) = box(0, 0, 0, 16, height, 16); block",
                ),
            written("block A = box(0, 0, 0, 16, HEIGHT, 16);", SLAB)
                .error("out of reach")
                .replace("block", "«const» HEIGHT = 8; block"),
            without_fact(", friction = 0.98"),
            without_fact(", is_opaque = true"),
            without_fact(", sound = \"glass\""),
            written("block A { friction: 0.98 } = cube;", "cube")
                .error("layers hold only shapes")
                .replace("{ friction: 0.98 }", ""),
        ],
    );
}
