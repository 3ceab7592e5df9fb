//! The expansion is a quiet guest: in any crate, under any lints, with any names.

mod common;

use common::scratch::{Scratch, package, stdout};

/// Names that a careless expansion would trip over.
const AWKWARD: &str = "
    layers collision, r#type;
    enum Some { None, Some, Ok, Self2 }
    enum Range { Clone, Copy }
    enum Side { SideA, SideB, SideC, TNT }
    const state = box(0, 0, 0, 1, 1, 1);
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
    block Flags { a: bool, b: bool, c: bool, d: bool, e: bool } = cube;
";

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
         pub mod minecraft;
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
        scratch.write(
            "src/minecraft.rs",
            include_str!("../examples/vanilla/blocks.rs").replace("blockshapes::", "hitboxes::"),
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
fn through_a_crate_that_re_exports_it() {
    let manifest = "[workspace]\n[package]\nname = \"indirect\"\nedition = \"2021\"\n[dependencies]\nengine = { path = \"engine\" }\n";
    let printed = Scratch::with_manifest("indirect", manifest)
        .write("engine/Cargo.toml", package("engine", "2024", "blockshapes", ""))
        .write("engine/src/lib.rs", "pub use blockshapes::shapes as hitboxes;")
        .write("src/main.rs", "engine::hitboxes! { mod m { block Stone = cube; } } fn main() { print!(\"{}\", m::Stone.shape().volume()); }")
        .succeed("run --quiet");
    assert_eq!(printed, "1");
}

#[test]
fn the_same_input_gives_the_same_bytes() {
    let scratch = Scratch::new("repeatable");
    let expansions = [0, 1, 2].map(|_| {
        scratch.write("src/lib.rs", include_str!("../examples/vanilla/blocks.rs"));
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

macro_rules! family {
    ($(#[$docs:meta])* $vis:vis mod $module:ident: $kind:ty, $range:expr, $sum:expr, $low:literal, $arm:pat, $body:block; $($name:ident = $height:expr),*) => {
        blockshapes::shapes! {
            $(#[$docs])*
            $vis mod $module {
                enum Half { Top, Bottom }
                const GROUPED = box($low, 0, 0, 16, $sum * 2, 16);
                block Varied { half: $kind, age: $range } = match (half, age) { $arm => $body, _ => empty };
                $(block $name = box(0, 0, 0, 16, $height, 16);)*
            }
        }
    };
}

family! {
    /// Made by a macro.
    pub(crate) mod plates: Half, 0..=2, 1 + 3, -4, (Top, 1 | 2), { cube }; Carpet = 1, Slab = 16 / 2
}

#[test]
fn from_a_macro_of_the_users() {
    assert_eq!(plates::GROUPED, &common::px(&[[-4, 0, 0, 16, 8, 16]]));
    assert_eq!(plates::Slab.shape().volume(), 0.5);
    let cubes: Vec<bool> = plates::Varied::STATES
        .map(|state| plates::COLLISION.shape(state).is_cube())
        .collect();
    assert_eq!(cubes, [false, true, true, false, false, false]);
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
    let (post, snow) = (page("constant.POST.html"), page("struct.Snow.html"));
    assert!(post.contains("A post.") && post.contains("box(6, 0, 6, 10, 24, 10)"));
    assert!(post.contains(&common::px(&[[6, 0, 6, 10, 24, 10]]).svg().to_string()));
    assert!(snow.contains("8 states") && snow.contains("layers: 8"));
    assert_eq!(snow.matches("<svg xmlns").count(), 4);

    let mut expand = scratch.cargo("rustc --quiet --lib --profile check -- -Zunpretty=expanded");
    let hover = stdout(expand.env("RUSTC_BOOTSTRAP", "pictured").output().unwrap());
    assert!(hover.contains("8 states") && !hover.contains("<svg"));
}
