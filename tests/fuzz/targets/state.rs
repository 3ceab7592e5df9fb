//! Any text as the description of a state.
#![no_main]

use std::sync::LazyLock;

use blockshapes_runtime::{BlockSpec, Shape, Table, TableBuilder};

static TABLE: LazyLock<Table> = LazyLock::new(|| {
    let mut builder = TableBuilder::new();
    for block in [
        BlockSpec::new("a"),
        BlockSpec::new("é:b").property("n", 0..=12),
        BlockSpec::new("c")
            .property("p", [true, false])
            .property("q", ["é", "p", "pp", "eight_ch", "eight_cha", "eight_chb"])
            .default_value("q", "p"),
    ] {
        builder
            .add_block(&block, |_| Ok(Shape::cube()))
            .expect("the block is sound");
    }
    builder.leak()
});

libfuzzer_sys::fuzz_target!(|text: &str| {
    let state = match TABLE.state(text) {
        Ok(state) => state,
        Err(error) => {
            return assert!(text.contains(error.part()) && !error.to_string().contains('\n'));
        }
    };
    let described = TABLE
        .describe(state)
        .expect("the state is the table's")
        .to_string();
    assert_eq!(TABLE.state(&described), Ok(state));
    // Whatever is accepted has said each thing once, and got what it said.
    let squeezed: String = text.split_whitespace().collect();
    let mut said: Vec<&str> = squeezed
        .split(['[', ',', ']'])
        .filter(|part| part.contains('='))
        .collect();
    assert!(
        said.iter()
            .all(|pair| described.split(['[', ',', ']']).any(|own| own == *pair))
    );
    let count = said.len();
    said.sort_unstable();
    said.dedup();
    assert_eq!(said.len(), count);
});
