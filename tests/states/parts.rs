//! One module in several files.

use crate::common::scratch::Scratch;

mod wood {
    blockshapes::shapes! {
        /// Things of wood.
        part wood {
            /// A plank.
            block Plank { half: Half } = if half == Top { SLAB.mirror_y() } else { SLAB }, outline = cube;
            block Log like Stone;
        }
    }
}

blockshapes::shapes! { part helpers { enum Half { Top, Bottom } const SLAB = box(0, 0, 0, 16, 8, 16); } }
blockshapes::shapes! { part nothing {} }

blockshapes::shapes! {
    mod blocks {
        layers collision, outline;
        block Air = empty;
        include wood::wood;
        block Stone = cube;
        include crate::parts::helpers;
        include nothing;
    }
}

#[test]
fn a_part_is_spliced_in_where_it_is_included() {
    use blocks::{COLLISION, Half, OUTLINE, Plank, SLAB};
    let blocks: Vec<_> = COLLISION.blocks().collect();
    assert_eq!(
        blocks,
        [
            ("air", 0..1),
            ("plank", 1..3),
            ("log", 3..4),
            ("stone", 4..5)
        ]
    );
    assert_eq!(Plank { half: Half::Bottom }.shape(), SLAB);
    assert!(OUTLINE.shape(1).is_cube() && COLLISION.same_shape(3, 4));
}

#[test]
fn in_a_function_and_through_a_macro() {
    macro_rules! with_helpers {
        ($name:ident, $part:path) => {
            blockshapes::shapes! { mod $name { include $crate::parts::helpers; include $part; } }
        };
    }
    blockshapes::shapes! { part local { block Step = SLAB; } }
    with_helpers!(steps, local);
    assert_eq!(steps::Step.shape().volume(), 0.5);
}

#[test]
fn errors_are_in_the_parts_own_file() {
    let scratch = Scratch::new("parts");
    let main = "mod wood;\nblockshapes::shapes! { pub mod blocks { include wood::planks; } }";
    let part = |item: &str| format!("blockshapes::shapes! {{ part planks {{\n\n{item}\n}} }}");
    for (item, text) in [
        (
            "block Plank = box(0, 0, 0, 16, 0, 16);",
            "box(0, 0, 0, 16, 0, 16)",
        ),
        (
            "block Plank { age: 0..=1 } = match age / 2 { 0 => cube, _ => empty };",
            "match age / 2",
        ),
    ] {
        let found = scratch
            .write("src/lib.rs", main)
            .write("src/wood.rs", part(item))
            .errors();
        assert!(
            matches!(&found[..], [only] if (only.line, only.text.as_str()) == (3, text)),
            "{found:#?}"
        );
    }
}

#[test]
fn as_many_parts_as_the_limit_allows() {
    let source = |count: usize| {
        let parts: String = (0..count)
            .map(|at| format!("blockshapes::shapes! {{ part p{at} {{ block B{at} = cube; }} }}"))
            .collect();
        let includes: String = (0..count).map(|at| format!("include p{at};")).collect();
        format!(
            "{parts} blockshapes::shapes! {{ pub mod m {{ {includes} }} }} const _: () = assert!(m::B99.state() == 99);"
        )
    };
    let scratch = Scratch::new("many-parts");
    assert!(scratch.write("src/lib.rs", source(100)).errors().is_empty());
    let errors = scratch.write("src/lib.rs", source(101)).errors();
    assert!(
        matches!(&errors[..], [only] if only.text == "p100" && only.message.contains("limit of 100 parts")),
        "{errors:#?}"
    );
}
