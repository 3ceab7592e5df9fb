//! The expansion under clippy and rustdoc, with any lints and any names, and without the `import`
//! feature. Each of those builds the library again, so this runs only on request.

mod common;

use common::scratch::{CHECKOUT, Scratch, package, stdout};

/// Names that a careless expansion would trip over.
const AWKWARD: &str = "
    layers collision, r#type;
    enum Some { None, Some, Ok, Self2 }
    enum Range { Clone, Copy }
    enum Side { SideA, SideB, SideC, TNT }
    const state = box(0, 0, 0, 4, 4, 4);
    const other = state.mirror_x();
    const f = other | cube;
    const index = f;
    #[doc = ::core::concat!(\"From \", \"a macro.\")]
    const POOL = cube;
    const SHAPES = empty;
    block Option { type: Some, state: 0..=3, shape: bool, gen: Range, r#if: bool, index: 1..=1 } =
        if type == None && shape && r#if { box(0, 0, 0, 16, state + 1, 16) }, type = cube;
    block Box, Shape, Table, Aabb, Names, None, Debug, Unknown = other;
    block PublicBlock { block_a: bool, block_b: bool, block_c: bool, Odd: Side } = cube;
    block TNT, PublicTNT { a__b: bool = true, c: Direction = Up } = [cube][0].bounds();
    #[derive(Default, PartialOrd, Ord)] block Ordered { first: [false, true] } = cube;
    #![all_blocks = AnyBlock]
    block Pre { pre: bool, a: bool, b: bool } = cube;
    block Alike { a_x: bool, b_x: bool, c_x: bool } = cube;
    block Flags { a: bool, b: bool, c: bool, d: bool, e: bool } = cube;
";

const AWKWARD_KINDS: &str = "
    enum From { Eq, Default }
    kind state { block: From = Eq, index: 0..=2 = 1 } = cube;
    kind shift { state: bool, other: Direction } = cube;
    block Some, None, Eq like state;
    block Default, PartialEq like shift;
    block H, Hasher = empty;
";

/// The Minecraft package's own source with its default features, as a crate of this name.
fn minecraft(name: &str) -> Scratch {
    let package = package(name, "2024", "blockshapes", "");
    let root = format!("{CHECKOUT}/shape-minecraft/src/lib.rs");
    Scratch::with_manifest(
        name,
        &format!(
            "[workspace]\n{package}arrayvec = \"0.7\"\nhashbrown = {{ version = \"0.17\", default-features = false }}\n\
             libm = \"0.2\"\n[lib]\npath = {root:?}\n\
             [features]\ndefault = [\"structs\", \"v26_1\"]\nstructs = []\nv26_1 = []\n"
        ),
    )
}

#[test]
fn strict_lints_no_std_and_a_renamed_dependency() {
    let library = format!(
        "//! A crate.
         #![no_std]
         #![forbid(unsafe_code, missing_docs, unused, nonstandard_style, clippy::pedantic)]
         #![deny(warnings, rust_2018_idioms, unreachable_pub, unused_qualifications, unused_results, trivial_casts)]
         #![deny(missing_debug_implementations, missing_copy_implementations, clippy::nursery)]
         hitboxes::shapes! {{ pub mod public {{ {AWKWARD} }} }}
         hitboxes::shapes! {{ mod unused {{ {AWKWARD} }} }}
         hitboxes::shapes! {{ pub mod vacant {{}} }}
         pub use hitboxes::shapes as declare;
         hitboxes::shapes! {{ part awkward {{ {AWKWARD_KINDS} }} }}
         hitboxes::shapes! {{ pub mod parted {{ #![derive(Default)] #![all_blocks = Option] include awkward; }} }}
         /// Declares a module in a function.
         #[must_use]
         pub const fn within() -> u32 {{
             hitboxes::shapes! {{ mod local {{ {AWKWARD} }} }}
             local::Shape.state()
         }}"
    );
    for edition in ["2021", "2024"] {
        let name = format!("quiet-{edition}");
        let scratch = Scratch::with_manifest(
            &name,
            &format!("[workspace]\n{}", package(&name, edition, "hitboxes", "")),
        );
        scratch
            .write("src/lib.rs", &library)
            .succeed("clippy --quiet");
        stdout(
            scratch
                .cargo("doc --quiet --no-deps")
                .env("RUSTDOCFLAGS", "-D warnings")
                .output()
                .unwrap(),
        );
    }
}

#[test]
fn the_same_input_gives_the_same_bytes() {
    let scratch = minecraft("repeatable");
    let expansions = [0, 1, 2].map(|_| {
        let mut expand =
            scratch.cargo("rustc --quiet --lib --profile check -- -Zunpretty=expanded");
        stdout(
            expand
                .env("RUSTC_BOOTSTRAP", "repeatable")
                .output()
                .unwrap(),
        )
    });
    assert!(expansions[0].contains("pub struct OakStairs"));
    assert!(expansions[0] == expansions[1] && expansions[1] == expansions[2]);
}

#[test]
fn rustdoc_alone_gets_pictures() {
    let scratch = Scratch::new("pictured");
    let source = "blockshapes::shapes! { pub mod m {
        /// A post.
        const POST = box(6, 0, 6, 10, 24, 10);
        block Snow { layers: 1..=8 } = box(0, 0, 0, 16, 2 * layers, 16);
    } }";
    scratch
        .write("src/lib.rs", source)
        .succeed("doc --quiet --no-deps");
    let page = |name: &str| {
        std::fs::read_to_string(Scratch::target().join("doc/pictured/m").join(name)).unwrap()
    };
    let post = page("constant.POST.html");
    let snow = page("struct.Snow.html");
    assert!(post.contains("A post.") && post.contains("box(6, 0, 6, 10, 24, 10)"));
    assert!(post.contains(&common::px(&[[6, 0, 6, 10, 24, 10]]).svg().to_string()));
    assert!(snow.contains("8 states") && snow.contains("layers: 8"));
    assert_eq!(snow.matches("<svg xmlns").count(), 4);

    let mut expand = scratch.cargo("rustc --quiet --lib --profile check -- -Zunpretty=expanded");
    let hover = stdout(expand.env("RUSTC_BOOTSTRAP", "pictured").output().unwrap());
    assert!(hover.contains("8 states") && !hover.contains("<svg"));
}

#[test]
fn without_the_import_feature() {
    let package = package(
        "featureless",
        "2024",
        "blockshapes",
        ", default-features = false",
    );
    let scratch = Scratch::with_manifest("featureless", &format!("[workspace]\n{package}"));
    let source = r#"blockshapes::shapes! { mod a { const A = model("a.json"); } }
        blockshapes::shapes! { mod b { import minecraft_data(shapes = "a.json", blocks = "b.json"); } }"#;
    let errors = scratch.write("src/lib.rs", source).errors();
    assert_eq!(errors.len(), 2, "{errors:#?}");
    for (error, line) in errors.iter().zip(1..) {
        assert_eq!((error.line, error.text.as_str()), (line, "\"a.json\""));
        assert!(error.message.contains("feature `import`"));
    }
    assert!(!scratch.succeed("tree").contains("serde"));
}

#[test]
fn each_of_minecrafts_blocks_has_its_picture() {
    minecraft("pictured-minecraft").succeed("doc --quiet --no-deps");
    let folder = Scratch::target().join("doc/pictured_minecraft/v26_1");
    for (name, _) in blockshapes_minecraft::v26_1::COLLISION.blocks() {
        let name: String = name
            .split('_')
            .map(|word| word[..1].to_uppercase() + &word[1..])
            .collect();
        let page = std::fs::read_to_string(folder.join(format!("struct.{name}.html"))).unwrap();
        assert!(page.contains("<figure"), "{name}");
    }
}
