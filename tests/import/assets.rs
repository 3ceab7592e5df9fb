//! A mod's assets, as they are: templates, blockstate files and Blockbench projects.

use crate::common::px;
use crate::common::scratch::Scratch;

blockshapes::shapes! {
    mod demo {
        #![assets = ["tests/fixtures/generated/assets"]]

        enum Facing { South, East }
        enum Half { Top, Bottom }
        block Step { half: Half, wet: bool, facing: Facing } = blockstate("tests/fixtures/assets/demo/blockstates/step.json");
        block Railing { snow: 0..=3, north: bool } = blockstate("tests/fixtures/assets/demo/blockstates/railing.json");

        const BODY = model("tests/fixtures/pan.json", group = "body", without = ["spout"]);
        const BASE = model("tests/fixtures/pan.json", without = ["handle", "edge"]);
        const DESK = model("tests/fixtures/desk.bbmodel", meshes = skip, without = ["VoxelShapes"]);
        const HITBOX = model("tests/fixtures/desk.bbmodel", group = "VoxelShapes");
        const OLD = model("tests/fixtures/old.bbmodel");
    }
}

#[test]
fn variants_are_bound_by_name() {
    use demo::{Facing, Half};
    for (half, facing, boxes) in [
        (
            Half::Bottom,
            Facing::East,
            [[0, 0, 0, 16, 8, 16], [8, 0, 0, 16, 16, 16]],
        ),
        (
            Half::Bottom,
            Facing::South,
            [[0, 0, 0, 16, 8, 16], [0, 0, 8, 16, 16, 16]],
        ),
        (
            Half::Top,
            Facing::East,
            [[0, 8, 0, 16, 16, 16], [8, 0, 0, 16, 16, 16]],
        ),
        (
            Half::Top,
            Facing::South,
            [[0, 8, 0, 16, 16, 16], [0, 0, 8, 16, 16, 16]],
        ),
    ] {
        for wet in [true, false] {
            assert_eq!(*demo::Step { half, wet, facing }.shape(), px(&boxes));
        }
    }
}

#[test]
fn parts_are_united() {
    for (snow, north) in (0..=3).flat_map(|snow| [(snow, true), (snow, false)]) {
        let mut boxes = vec![[6, 0, 6, 10, 16, 10]];
        if north {
            boxes.extend([[7, 12, 0, 9, 15, 9], [7, 6, 0, 9, 9, 9]]);
        }
        if snow > u8::from(north) {
            boxes.push([0, 0, 0, 16, 1, 16]);
        }
        assert_eq!(
            *demo::Railing { snow, north }.shape(),
            px(&boxes),
            "{snow} {north}"
        );
    }
}

#[test]
fn groups_and_elements_are_picked_by_name() {
    assert_eq!(
        *demo::BODY,
        px(&[[2, 0, 2, 14, 1, 14], [2, 1, 2, 14, 4, 3]])
    );
    assert_eq!(*demo::BASE, px(&[[2, 0, 2, 14, 1, 14]]));
}

#[test]
fn blockbench_projects() {
    assert_eq!(
        *demo::DESK,
        px(&[[0, 12, 0, 16, 16, 16], [2, 0, 12, 4, 12, 16]])
    );
    assert_eq!(*demo::HITBOX, px(&[[0, 0, 0, 16, 16, 8]]));
    assert_eq!(*demo::OLD, px(&[[14, 0, 0, 16, 16, 4], [7, 7, 7, 9, 9, 9]]));
}

#[test]
fn unusual_files_that_leave_no_doubt_load() {
    let slab = r#""elements": [{"from": [0, 0, 0], "to": [16, 8, 16]}]"#;
    let turned = |fields: &str| {
        format!(
            r#"{{"elements": [{{"from": [0, 0, 0], "to": [8, 8, 16], "rotation": {{"origin": [8, 8, 8], {fields}}}}}]}}"#
        )
    };
    let random =
        r#"{"variants": {"": [{"model": "block/slab"}, {"model": "block/slab", "x": 180}]}}"#;
    let (low, whole) = ("box(0, 0, 0, 16, 8, 16)", "cube");
    let cases = [
        (
            format!(r#"{{"loader": "mod:pipe", {slab}}}"#),
            ", loader = ignore",
            low,
        ),
        (
            r#"{"loader": "mod:pipe", "parent": "block/slab"}"#.into(),
            ", loader = ignore",
            low,
        ),
        (
            format!(
                r#"{{"loader": "neoforge:composite", "children": {{"a": {{{slab}}}, "b": {{"parent": "block/slab_top"}}}}}}"#
            ),
            "",
            whole,
        ),
        (
            format!(
                r#"{{"loader": "forge:composite", "children": {{"a": {{{slab}}}, "b": {{"parent": "block/cube"}}}}, "visibility": {{"b": false}}}}"#
            ),
            "",
            low,
        ),
        (
            turned(r#""axis": "y", "angle": 90, "x": 90"#),
            "",
            "box(0, 0, 8, 16, 8, 16)",
        ),
        (
            format!(
                r#"{{"transform": {{"translation": [0, 0, 0], "scale": 1, "rotation": [0, 0, 0, 1], "origin": "center"}}, {slab}}}"#
            ),
            "",
            low,
        ),
        (format!(r#"{{"transform": "identity", {slab}}}"#), "", low),
        // The user's own copy, below, comes before the template.
        (r#"{"parent": "block/carpet"}"#.into(), "", low),
        (random.into(), ", random = first", low),
        (random.into(), ", random = unite", whole),
    ];
    let scratch = Scratch::new("doubtful-assets");
    scratch.write(
        "more/minecraft/models/block/carpet.json",
        format!("{{{slab}}}"),
    );
    let (mut blocks, mut checks) = (String::new(), String::new());
    for (index, (contents, options, shape)) in cases.iter().enumerate() {
        scratch.write(&format!("{index}.json"), contents);
        let reader = if contents.contains("variants") {
            "blockstate"
        } else {
            "model"
        };
        blocks += &format!(
            "block A{index} = {reader}(\"{index}.json\"{options}); block B{index} = {shape};\n"
        );
        checks += &format!("assert_eq!(m::A{index}.shape(), m::B{index}.shape(), \"{index}\");");
    }
    let source = format!(
        "blockshapes::shapes! {{ mod m {{ #![assets = [\"more\"]]\n{blocks} }} }} fn main() {{ {checks} }}"
    );
    scratch.write("src/main.rs", source);
    scratch.succeed("run --quiet");
}

#[cfg(unix)]
#[test]
fn the_manuals_build_script_notices_new_files_and_moved_links() {
    let manual = include_str!("../../docs/imports.md");
    let script = manual
        .split("// build.rs")
        .nth(1)
        .unwrap()
        .split("```")
        .next()
        .unwrap();
    let scratch = Scratch::new("watched-assets");
    let model = |height: u32| {
        format!(r#"{{"elements": [{{"from": [0, 0, 0], "to": [16, {height}, 16]}}]}}"#)
    };
    scratch
        .write("build.rs", script)
        .write("old/a.json", r#"{"parent": "block/slab"}"#)
        .write("new/a.json", model(2))
        .write("other.json", model(1))
        .write("assets/demo/readme", "")
        .write(
            "src/main.rs",
            r#"blockshapes::shapes! { mod m { const A = model("assets/demo/models/a.json"); } }
            fn main() { print!("{}", m::A.volume() * 16.0) }"#,
        );
    let link = |target: &str, name: &str| {
        std::fs::remove_file(scratch.root.join(name)).ok();
        std::os::unix::fs::symlink(scratch.root.join(target), scratch.root.join(name)).unwrap();
    };
    link("old", "assets/demo/models");
    assert_eq!(scratch.succeed("run --quiet"), "8");
    scratch.write("assets/minecraft/models/block/slab.json", model(4));
    assert_eq!(scratch.succeed("run --quiet"), "4");
    link("new", "assets/demo/models");
    assert_eq!(scratch.succeed("run --quiet"), "2");
    link("other.json", "new/a.json");
    assert_eq!(scratch.succeed("run --quiet"), "1");
}
