//! The importers, on files that are not sound: each gets one error, on the path at fault.

use crate::common::scratch::Scratch;

const SHAPES: &str = include_str!("../fixtures/blockCollisionShapes.json");
const BLOCKS: &str = include_str!("../fixtures/blocks.json");

/// Builds a module for each case, and checks what its first error points at and says.
fn check(scratch: &Scratch, cases: &[(String, String, &str)]) {
    let modules = cases
        .iter()
        .enumerate()
        .map(|(index, case)| format!("blockshapes::shapes! {{ mod m{index} {{ {} }} }}\n", case.0));
    let errors = scratch
        .write("src/lib.rs", modules.collect::<String>())
        .errors();
    for (index, (items, text, message)) in cases.iter().enumerate() {
        let own: Vec<_> = errors
            .iter()
            .filter(|error| error.line == index + 1 && !error.message.ends_with("here"))
            .collect();
        assert!(
            matches!(own[..], [error] if error.text == *text && error.message.contains(message)),
            "{items}: {own:#?}"
        );
    }
}

fn import(shapes: &str, blocks: &str) -> String {
    format!("import minecraft_data(shapes = {shapes:?}, blocks = {blocks:?});")
}

#[test]
fn minecraft_data() {
    let scratch = Scratch::new("bad-tables");
    scratch
        .write("shapes.json", SHAPES)
        .write("blocks.json", BLOCKS);
    let sound = import("shapes.json", "blocks.json");
    let mut cases = vec![
        (
            import("gone.json", "blocks.json") + "override block Torch = imported;",
            "\"gone.json\"".into(),
            "`gone.json`: file not found",
        ),
        (import("src", "blocks.json"), "\"src\"".into(), "not a file"),
        (
            import("blocks.json", "shapes.json"),
            "\"blocks.json\"".into(),
            "look swapped",
        ),
        (
            format!("{sound} override block Torh = cube;"),
            "Torh".into(),
            "did you mean `Torch`?",
        ),
        (
            format!("{sound} override block OakSlab {{ top: bool }} = cube;"),
            "OakSlab".into(),
            "has 3 states, but these properties make 2",
        ),
        (
            format!("{sound} block Stone = cube;"),
            "Stone".into(),
            "write `override block Stone`",
        ),
        (
            format!("{sound} override block Stone = imported - cube;"),
            "imported - cube".into(),
            "comes out empty",
        ),
        (format!("{sound} {sound}"), "import".into(), "one `import`"),
    ];
    let shapes_faults = [
        (
            "[2, 3, 1]",
            "[2, 3, 1,]",
            "not valid JSON: trailing comma at line 2 column",
        ),
        (
            "[2, 3, 1]",
            "[2, 3]",
            "block \"oak_slab\" has 2 shapes here, but 3 states in `blocks.json`",
        ),
        (
            "[2, 3, 1]",
            "[2, 9, 1]",
            "block \"oak_slab\", state 1: the shape id 9 is not in \"shapes\"",
        ),
        (
            "[2, 3, 1]",
            "[2, 2.5, 1]",
            "state 1: expected a whole number",
        ),
        ("\"torch\": 0,", "", "no entry for \"torch\""),
        (
            "\"torch\": 0,",
            "\"torch\": 0, \"wall\": 1,",
            "\"wall\" has shapes here, but is not in `blocks.json`",
        ),
        (
            "\"torch\": 0,",
            "\"torch\": 0, \"torch\": 1,",
            "\"torch\" is given twice",
        ),
        (
            "\"0\": [],",
            "\"0\": [], \"1\": [],",
            "shape 1 is given twice",
        ),
        (
            "[0, 0.5, 0, 1, 1, 1]",
            "[0.5, 0.75, 0.5, 1, 0.5, 1]",
            "shape 2, box 0: it is inverted on the y axis, from 0.75 to 0.5",
        ),
        (
            "[0, 0.5, 0, 1, 1, 1]",
            "[0.5, 0.5, 0.5, 0.5, 0.25, 1]",
            "inverted on the y axis",
        ),
        (
            "[0, 0.5, 0, 1, 1, 1]",
            "[0, 0.5, 0, 1, 1]",
            "shape 2, box 0: expected 6 numbers, found 5",
        ),
        (
            "[0, 0.5, 0, 1, 1, 1]",
            "[0, 8, 0, 16, 16, 16]",
            "a shape of \"oak_slab\" sticks out to x = 256",
        ),
        (
            "[0, 0.5, 0, 1, 1, 1]",
            "[0, 0, 0, 1, 1e300, 1]",
            "outside -64..=65",
        ),
    ];
    for (index, (old, new, message)) in shapes_faults.into_iter().enumerate() {
        let path = format!("shapes{index}.json");
        scratch.write(&path, SHAPES.replace(old, new));
        cases.push((import(&path, "blocks.json"), format!("{path:?}"), message));
    }
    let blocks_faults = [
        (
            "\"maxStateId\": 9",
            "\"maxStateId\": 4000000000",
            "limit for a module is 1048576 states",
        ),
        (
            "\"minStateId\": 8",
            "\"minStateId\": 7",
            "both have the state id 7",
        ),
        (
            "\"minStateId\": 8",
            "\"minStateId\": 9",
            "no block has the state ids 8 to 8",
        ),
        (
            "\"minStateId\": 8,",
            "",
            "block \"light_block_0\": \"minStateId\" is missing",
        ),
        (
            "\"torch\"",
            "\"stone\"",
            "entry 2: the name \"stone\" is used twice",
        ),
    ];
    for (index, (old, new, message)) in blocks_faults.into_iter().enumerate() {
        let path = format!("blocks{index}.json");
        scratch.write(&path, BLOCKS.replace(old, new));
        cases.push((import("shapes.json", &path), format!("{path:?}"), message));
    }
    check(&scratch, &cases);
}

#[test]
fn models() {
    let scratch = Scratch::new("bad-models");
    let cube = r#""elements": [{"from": [0, 0, 0], "to": [16, 16, 16]}]"#;
    let element = |fields: &str| {
        format!(
            r#"{{"elements": [{{"from": [0, 0, 0], "to": [1, 1, 1]}}, {{"name": "lid", {fields}}}]}}"#
        )
    };
    let turned = |rotation: &str| {
        element(&format!(
            r#""from": [0, 0, 0], "to": [2, 2, 2], "rotation": {rotation}"#
        ))
    };
    scratch
        .write("assets/demo/models/a.json", r#"{"parent": "demo:b"}"#)
        .write("assets/demo/models/b.json", r#"{"parent": "demo:a"}"#)
        .write("assets/demo/models/broken.json", "{\n]")
        .write(
            "assets/demo/models/moved.json",
            r#"{"transform": {"translation": [0, 1, 0]}}"#,
        );
    let faults = [
        (
            r#"{"parent": "block/lectern"}"#.into(),
            "parent \"block/lectern\" not found: there is no `assets/minecraft/models/block/lectern.json`",
        ),
        (
            r#"{"parent": "demo:a"}"#.into(),
            "demo:a -> demo:b -> demo:a",
        ),
        (
            r#"{"parent": "demo:broken"}"#.into(),
            "parent \"demo:broken\": this is not valid JSON: key must be a string at line 2 column 1",
        ),
        (
            r#"{"parent": "demo:../../../x"}"#.into(),
            "it is not a name",
        ),
        (
            r#"{"parent": "demo:a", "loader": "forge:obj"}"#.into(),
            "custom loader \"forge:obj\"",
        ),
        (
            format!(r#"{{"transform": {{"scale": 2}}, {cube}}}"#),
            "root \"transform\"",
        ),
        (
            format!(r#"{{"parent": "demo:moved", {cube}}}"#),
            "parent \"demo:moved\": a root \"transform\"",
        ),
        (
            format!(r#"{{{cube}, "elements": []}}"#),
            "\"elements\" is given twice",
        ),
        (
            format!(r#"{{"meta": {{}}, "outliner": [], {cube}}}"#),
            "\"format_version\" is missing",
        ),
        (
            r#"{"meta": {"format_version": "6.0"}, "outliner": []}"#.into(),
            "only 3 to 5 are read",
        ),
        (
            include_str!("../fixtures/desk.bbmodel").into(),
            "element 3 (\"vase\"): it is a mesh",
        ),
        (
            "<lz>\u{1c20}\u{4c3}".into(),
            "a compressed Blockbench project",
        ),
        (
            r#"{"parent": "builtin/entity"}"#.into(),
            "Minecraft draws it in code",
        ),
        (
            r#"{"parent": "minecraft:builtin/generated"}"#.into(),
            "Minecraft draws it in code",
        ),
        (r#"{"variants": {}}"#.into(), "write `blockstate(..)`"),
        (r#"{"parent": "block/cross"}"#.into(), "no volume"),
        ("{}".into(), "no volume"),
        (
            "// A lamp.\n{}".into(),
            "line 1 column 1, near `// A lamp.`",
        ),
        (" \n".into(), "the file is empty"),
        ("[]".into(), "expected an object, found a list"),
        (
            r#"{"elements": [{"from": [0, 0, 8], "to": [16, 16, 8]}]}"#.into(),
            "no volume",
        ),
        (
            element(r#""from": [4, 0, 0], "to": [2, 2, 2]"#),
            "element 1 (\"lid\") is inverted on the x axis, from 4 to 2; add `inverted = skip`",
        ),
        (
            element(r#""from": [0, 0], "to": [2, 2, 2]"#),
            "element 1 (\"lid\"): \"from\": expected 3 numbers, found 2",
        ),
        (
            turned(r#"{"angle": 22.5, "axis": "z", "origin": [8, 8, 8]}"#),
            "element 1 (\"lid\") is rotated by 22.5 degrees about z; add `rotated = skip`",
        ),
        (
            turned(r#"{"x": 90, "y": 30, "z": 0, "origin": [8, 8, 8]}"#),
            "rotated by 30 degrees about y",
        ),
        (
            turned(r#"{"angle": 90, "axis": "z"}"#),
            "\"rotation\": \"origin\" is missing",
        ),
    ];
    let mut cases = Vec::new();
    for (index, (contents, message)) in faults.into_iter().enumerate() {
        let path = format!("assets/demo/models/block/m{index}.json");
        scratch.write(&path, contents);
        cases.push((
            format!("fn unused() = model({path:?}); block Twice = model({path:?});"),
            format!("{path:?}"),
            message,
        ));
    }
    scratch.write("loose.json", r#"{"parent": "demo:a"}"#);
    cases.push((
        "const A = model(\"loose.json\");".into(),
        "\"loose.json\"".into(),
        "not under `assets/<namespace>/models/`",
    ));
    check(&scratch, &cases);
}

#[test]
fn blockstates_and_options() {
    let scratch = Scratch::new("bad-blockstates");
    scratch.write("pan.json", include_str!("../fixtures/pan.json"));
    let slab = r#"{"model": "block/slab"}"#;
    let variant = |key: &str, models: &str| format!(r#"{{"variants": {{"{key}": {models}}}}}"#);
    let faults = [
        (
            variant("wet=true", slab),
            "lacks; declare it, as in `{ wet: bool }`",
        ),
        (variant("opn=true", slab), "rename `open` to that"),
        (
            variant("open=ajar", slab),
            "the file has `open=ajar`, but here `open` has only",
        ),
        (
            variant("open=true", slab),
            "no variant of the file covers this state",
        ),
        (variant("open", slab), "expected property=value"),
        (variant("", "[]"), "the list of models is empty"),
        (
            variant("", r#"{"model": "block/slab", "y": 45}"#),
            "not a multiple of 90",
        ),
        (
            variant("", r#"{"model": "demo:gone"}"#),
            "model \"demo:gone\" not found",
        ),
        (variant("", r#"{"model": "block/cross"}"#), "no volume"),
        (
            variant("", &format!(r#"[{slab}, {{"model": "block/cube"}}]"#)),
            "add `random = first`",
        ),
        (
            format!(r#"{{"variants": {{"": {slab}, "open=true": {{"model": "block/cube"}}}}}}"#),
            "both cover this state",
        ),
        (
            format!(r#"{{"multipart": [{{"when": {{"OR": [{{"age": 1}}]}}, "apply": {slab}}}]}}"#),
            "part 0: the file reads the property `age`",
        ),
        (
            r#"{"multipart": [{}]}"#.into(),
            "part 0: \"apply\" is missing",
        ),
        (r#"{"parent": "block/slab"}"#.into(), "write `model(..)`"),
    ];
    let mut cases = vec![
        (
            r#"const A = model("pan.json", group = "bdy", rotated = skip);"#.into(),
            "\"bdy\"".into(),
            "did you mean \"body\"?",
        ),
        (
            r#"const A = model("pan.json", without = ["lamp", "handle"]);"#.into(),
            r#"["lamp", "handle"]"#.into(),
            "no element or group is named \"lamp\"",
        ),
        (
            r#"const A = blockstate("pan.json");"#.into(),
            r#"blockstate("pan.json")"#.into(),
            "belongs in a block",
        ),
        (
            r#"#![assets = ["gone"]] block A = cube;"#.into(),
            "\"gone\"".into(),
            "folder not found",
        ),
    ];
    for (index, (contents, message)) in faults.into_iter().enumerate() {
        let path = format!("assets/demo/blockstates/{index}.json");
        scratch.write(&path, contents);
        let call = format!("blockstate({path:?})");
        let blamed = if message.contains("cover") {
            call.clone()
        } else {
            format!("{path:?}")
        };
        cases.push((
            format!("block A {{ open: bool }} = {call};"),
            blamed,
            message,
        ));
    }
    check(&scratch, &cases);
}
