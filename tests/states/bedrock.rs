//! Bedrock's third file. The conformance tests do the same with the published ones, and check the doors.

use crate::common::scratch::Scratch;

blockshapes::shapes! {
    mod game {
        import minecraft_data(
            shapes = "tests/fixtures/bedrock/shapes.json",
            blocks = "tests/fixtures/bedrock/blocks.json",
            states = "tests/fixtures/bedrock/blockStates.json",
        );
        enum Axis { X, Y, Z }
        override block Fence { connection_east: bool, connection_south: bool } = if connection_east { cube } else { imported };
        override block Beam { axis: Axis } = imported;
    }
}

#[test]
fn states_get_their_properties_and_keep_their_numbers() {
    use game::{Axis, Beam, COLLISION, Fence};
    let east = Fence {
        connection_east: true,
        connection_south: false,
    };
    assert_eq!((east.state(), Beam { axis: Axis::X }.state()), (2, 6));
    assert!(
        Fence::STATES
            .map(|state| COLLISION.shape(state).is_cube())
            .eq([false, true, false, true])
    );
    assert_eq!(
        COLLISION.describe(10).unwrap().to_string(),
        "beam[wear=1,axis=z]"
    );
    assert_eq!(
        COLLISION.state("fence[minecraft:connection_south=true]"),
        Ok(3)
    );
    assert_eq!(COLLISION.state("fence[#1]"), Ok(2));
    crate::check_round_trips(&COLLISION);
}

#[test]
fn an_override_needs_the_file_and_the_file_must_fit() {
    const STATES: &str = include_str!("../fixtures/bedrock/blockStates.json");
    let fence = "override block Fence { east: [false, true], south: [false, true] } = cube;";
    // A change to the file, if it is given, and words of the message.
    let cases = [
        (None, "add `states = \"blockStates.json\"`"),
        (
            Some(["", ""]),
            "which are `connection_south: bool` and `connection_east: bool`",
        ),
        (
            Some(["\"beam\"", "\"log\""]),
            "state 5: it is of \"log\" here, but of \"beam\"",
        ),
        (
            Some(["{\"name\": \"info_update\", \"states\": {}},", ""]),
            "have 11 states, but this lists 10",
        ),
        (
            Some(["\"z\"", "\"x\""]),
            "\"beam\" are not every combination",
        ),
        (
            Some(["\"int\", \"value\": 1", "\"int\", \"value\": 0"]),
            "\"beam\" are not every combination",
        ),
        (
            Some([
                "\"wear\": {\"type\": \"int\", \"value\": 1",
                "\"age\": {\"value\": 1",
            ]),
            "\"beam\" are not every combination",
        ),
    ];
    let scratch = Scratch::new("bedrock-states");
    scratch.write(
        "shapes.json",
        include_str!("../fixtures/bedrock/shapes.json"),
    );
    scratch.write(
        "blocks.json",
        include_str!("../fixtures/bedrock/blocks.json"),
    );
    let mut source = String::new();
    for (index, (change, _)) in cases.iter().enumerate() {
        let third = change.map_or(String::new(), |[from, to]| {
            scratch.write(&format!("{index}.json"), STATES.replace(from, to));
            format!("states = \"{index}.json\"")
        });
        source += &format!(
            "blockshapes::shapes! {{ mod m{index} {{ import minecraft_data(shapes = \"shapes.json\", blocks = \"blocks.json\", {third}); {fence} }} }}\n"
        );
    }
    let found = scratch.write("src/lib.rs", source).errors();
    assert_eq!(found.len(), cases.len(), "{found:#?}");
    for (error, (_, words)) in found.iter().zip(cases) {
        assert!(error.message.contains(words), "{error:#?}");
    }
}
