//! Both importers, on files that are sound.

use crate::common::px;
use crate::common::scratch::{Scratch, package};
use blockshapes::Shape;

blockshapes::shapes! {
    mod game {
        layers collision, outline = collision;
        enum Type { Top, Bottom, Double }
        block Added = cube;
        import minecraft_data(shapes = "tests/fixtures/blockCollisionShapes.json", blocks = "tests/fixtures/blocks.json");
        override block Torch = imported, outline = box(6, 0, 6, 10, 10, 10);
        override block OakSlab { type: Type } = if type == Double { empty } else { imported };
        override block Bamboo = imported, outline = imported | box(5, 0, 5, 11, 4, 11);
        override block LightBlock0 = imported.mirror_y();
    }
}

#[test]
fn a_table_keeps_the_games_ids_and_names() {
    let blocks: Vec<_> = game::COLLISION.blocks().collect();
    let expected = [
        ("air", 0..1),
        ("stone", 1..2),
        ("torch", 2..3),
        ("oak_slab", 3..6),
        ("bamboo", 6..8),
        ("light_block_0", 8..10),
        ("added", 10..11),
    ];
    assert_eq!(blocks, expected);
    assert!(game::OUTLINE.same_shape(1, game::Added.state()));
}

#[test]
fn overrides_replace_shapes_and_keep_ids() {
    use game::{COLLISION, OUTLINE, OakSlab, Torch, Type};
    let bottom = px(&[[0, 0, 0, 16, 8, 16]]);
    let top = px(&[[0, 8, 0, 16, 16, 16]]);
    assert_eq!(
        (Torch.state(), Torch.shape(), OUTLINE.shape(2)),
        (2, Shape::empty(), &px(&[[6, 0, 6, 10, 10, 10]]))
    );
    assert_eq!(
        [3, 4, 5].map(|state| COLLISION.shape(state)),
        [&top, &bottom, Shape::empty()]
    );
    assert_eq!(
        OakSlab::from_state(4),
        Some(OakSlab {
            r#type: Type::Bottom
        })
    );
    assert_eq!(
        [8, 9].map(|state| COLLISION.shape(state)),
        [Shape::empty(), &top]
    );
}

#[test]
fn bamboo_is_centred_and_jittered() {
    let in_the_file = crate::common::aabb([0.15625, 0.0, 0.15625, 0.34375, 1.0, 0.34375]);
    assert_eq!(game::COLLISION.at(7, [0, 0, 0]).bounds(), Some(in_the_file));
    assert_eq!(
        game::COLLISION.shape(7).bounds(),
        Some(in_the_file.translate([0.25, 0.0, 0.25]))
    );
    assert_eq!(
        game::OUTLINE.at(6, [-18, 0, -7]).origin(),
        [-17.75, 0.0, -6.75]
    );
}

blockshapes::shapes! {
    mod models {
        #![unit = 1]
        const LAMP = model("tests/fixtures/assets/demo/models/block/lamp.json");
        const RED_LAMP = model("tests/fixtures/assets/demo/models/block/red_lamp.json").facing(East);
        const TURNED = model("tests/fixtures/assets/demo/models/block/turned.json");
        const SKIPPED = model("tests/fixtures/assets/demo/models/block/odd.json", rotated = skip, inverted = skip);
        const KEPT = model("tests/fixtures/assets/demo/models/block/odd.json", inverted = flip, rotated = enclose,);
    }
}

#[test]
fn models_are_in_pixels_and_inherit_their_elements() {
    let boxes = [
        [4.0, 0.0, 4.0, 12.0, 2.0, 12.0],
        [7.0, 2.0, 0.5, 9.0, 4.0, 9.0],
    ];
    assert_eq!(
        models::LAMP,
        &crate::common::shape(&boxes.map(|part| part.map(|pixels| pixels / 16.0)))
    );
    assert_eq!(models::RED_LAMP, &models::LAMP.rotate_y(90).unwrap());
}

#[test]
fn elements_turn_right_handed_and_options_apply() {
    assert_eq!(
        models::TURNED,
        &px(&[[0, 0, 14, 6, 1, 16], [2, 3, 1, 6, 9, 4]])
    );
    assert_eq!(models::SKIPPED, &px(&[[0, 0, 0, 16, 1, 16]]));
    assert_eq!(
        models::KEPT,
        &px(&[
            [0, 0, 0, 16, 1, 16],
            [4, 4, 4, 12, 5, 12],
            [1, 8, 2, 3, 9, 4]
        ])
    );
}

const SHAPES: &str = include_str!("../fixtures/blockCollisionShapes.json");
const BLOCKS: &str = include_str!("../fixtures/blocks.json");
const LAMP: &str = include_str!("../fixtures/assets/demo/models/block/lamp.json");

#[test]
fn editing_any_file_rebuilds_a_workspace_member() {
    let scratch = Scratch::with_manifest(
        "rebuilds",
        "[workspace]\nmembers = [\"crates/game\"]\nresolver = \"3\"\n",
    );
    let source = r#"blockshapes::shapes! { mod m {
        import minecraft_data(shapes = "data/shapes.json", blocks = "../../blocks.json");
        const CHILD = model("assets/demo/models/block/child.json");
    } }
    fn main() { print!("{} {} {}", m::COLLISION.len(), m::COLLISION.shape(4).volume(), m::CHILD.volume()); }"#;
    let parent = |height: u32| {
        format!(r#"{{"elements": [{{"from": [0, 0, 0], "to": [16, {height}, 16]}}]}}"#)
    };
    scratch
        .write(
            "crates/game/Cargo.toml",
            package("rebuilds", "2024", "blockshapes", ""),
        )
        .write("crates/game/src/main.rs", source)
        .write("crates/game/data/shapes.json", SHAPES)
        .write("blocks.json", BLOCKS)
        .write(
            "crates/game/assets/demo/models/block/child.json",
            r#"{"parent": "demo:block/parent"}"#,
        )
        .write(
            "crates/game/assets/demo/models/block/parent.json",
            parent(4),
        );
    let after = |path: &str, contents: String| scratch.write(path, contents).succeed("run --quiet");
    assert_eq!(scratch.succeed("run --quiet"), "10 0.5 0.25");
    assert_eq!(
        after(
            "crates/game/data/shapes.json",
            SHAPES
                .replace("1, 0.5, 1]", "1, 0.125, 1]")
                .replace("[0, 3]", "0")
        ),
        "10 0.125 0.25"
    );
    assert_eq!(
        after(
            "blocks.json",
            BLOCKS.replace("\"maxStateId\": 9", "\"maxStateId\": 19")
        ),
        "20 0.125 0.25"
    );
    assert_eq!(
        after(
            "crates/game/assets/demo/models/block/parent.json",
            parent(12)
        ),
        "20 0.125 0.75"
    );
    assert_eq!(
        after(
            "crates/game/assets/demo/models/block/child.json",
            parent(16)
        ),
        "20 0.125 1"
    );
}

#[test]
fn files_as_people_save_them_give_the_same_table() {
    let untidy = |text: &str| {
        let respelt = text
            .replace("0.5", "5E-1")
            .replace(": 2", ": 2.0")
            .replace("[4,", "[0.4e+1,")
            .replace("[0,", "[-0.0,");
        format!(
            "\u{feff}{}\r\n",
            respelt
                .replace('\n', "\r\n\t")
                .replacen('{', "{\"__comment\": [\"café\", null], ", 1)
        )
    };
    let scratch = Scratch::new("untidy");
    let mut source = String::new();
    for (module, folder, save) in [
        ("clean", "clean", &str::to_owned as &dyn Fn(&str) -> String),
        ("untidy", "mes modèles (2)", &untidy),
    ] {
        for (name, text) in [("shapes", SHAPES), ("blocks", BLOCKS), ("lamp", LAMP)] {
            scratch.write(&format!("{folder}/{name}.json"), save(text));
        }
        source += &format!(
            r#"blockshapes::shapes! {{ mod {module} {{
                import minecraft_data(shapes = "{folder}/shapes.json", blocks = "./{folder}/blocks.json");
                block Lamp = model(r"{folder}/lamp.json");
            }} }}"#
        );
    }
    source += r#"fn main() { for table in [&clean::COLLISION, &untidy::COLLISION] {
        println!("{:?}", (0..table.len() as u32).map(|state| (table.block_name(state), table.at(state, [3; 3]))).collect::<Vec<_>>());
    } }"#;
    let printed = scratch.write("src/main.rs", source).succeed("run --quiet");
    assert!(
        matches!(printed.lines().collect::<Vec<_>>()[..], [clean, untidy] if clean == untidy && clean.contains("lamp"))
    );
}

#[test]
fn old_versions_have_sixteen_states_to_an_id() {
    let source = r#"blockshapes::shapes! { mod m { import minecraft_data(shapes = "shapes.json", blocks = "blocks.json"); } }
        fn main() { let t = &m::COLLISION; print!("{:?}", (t.len(), t.block("slab"), t.block_name(16), t.shape(16).volume(), t.shape(40).volume())); }"#;
    let printed = Scratch::new("legacy")
        .write("blocks.json", r#"[{"id": 2, "name": "slab"}, {"id": 0, "name": "air"}]"#)
        .write("shapes.json", r#"{"blocks": {"air": 0, "slab": [0,0,0,0,0,0,0,0,1,0,0,0,0,0,0,0]}, "shapes": {"0": [], "1": [[0,0,0,1,0.5,1]]}}"#)
        .write("src/main.rs", source)
        .succeed("run --quiet");
    assert_eq!(printed, "(48, Some(32..48), None, 0.0, 0.5)");
}
