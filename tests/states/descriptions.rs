use blockshapes::StateErrorKind::*;
use blockshapes::{Direction, StateError};

blockshapes::shapes! {
    pub mod blocks {
        layers collision, outline;
        enum Facing { North, South, West, East }
        enum Corner { Straight, InnerLeft, TNT, Tnt, Level2 }

        block Air = empty;
        block OakStairs { facing: Facing = South, shape: Corner, wet: bool = false } = cube;
        block Snow { layers: 1..=8 = 3 } = box(0, 0, 0, 16, 2 * layers, 16);
        block Pipe { type: Direction = Direction::Up, single: 4..=4, open: [false, true] } = cube;
        block Sign { rotation: 0..=255 } = empty;
    }
}
use blocks::*;

fn describe(state: u32) -> String {
    COLLISION.describe(state).unwrap().to_string()
}

#[test]
fn every_state_round_trips_in_every_layer() {
    crate::check_round_trips(&COLLISION);
    crate::check_round_trips(&OUTLINE);
}

#[test]
fn descriptions_agree_with_the_structs() {
    let stairs = |facing, shape, wet| OakStairs { facing, shape, wet }.state();
    assert_eq!(describe(Air.state()), "air");
    assert_eq!(
        describe(stairs(Facing::East, Corner::InnerLeft, true)),
        "oak_stairs[facing=east,shape=inner_left,wet=true]"
    );
    assert_eq!(describe(Snow { layers: 8 }.state()), "snow[layers=8]");
    let pipe = Pipe {
        r#type: Direction::West,
        single: 4,
        open: true,
    };
    assert_eq!(describe(pipe.state()), "pipe[type=west,single=4,open=true]");
    let shapes = [Corner::TNT, Corner::Tnt, Corner::Level2].map(|shape| {
        COLLISION
            .property(stairs(Facing::East, shape, true), "shape")
            .unwrap()
    });
    assert_eq!(shapes, ["TNT", "Tnt", "level2"]);
}

#[test]
fn what_is_left_out_takes_its_default() {
    let default = OakStairs {
        facing: Facing::South,
        shape: Corner::Straight,
        wet: false,
    };
    for name in [
        "oak_stairs",
        "minecraft:oak_stairs",
        " minecraft:oak_stairs\n",
    ] {
        assert_eq!(COLLISION.default_state(name), Some(default.state()));
        assert_eq!(COLLISION.state(name), Ok(default.state()));
    }
    assert_eq!(
        COLLISION.state("oak_stairs[wet=true]"),
        Ok(OakStairs {
            wet: true,
            ..default
        }
        .state())
    );
    assert_eq!(
        describe(COLLISION.state("pipe[]").unwrap()),
        "pipe[type=up,single=4,open=false]"
    );
    assert_eq!(COLLISION.default_state("oak_stairs[]"), None);
}

#[test]
fn spaces_and_order_do_not_matter() {
    let expected = OakStairs {
        facing: Facing::West,
        shape: Corner::Straight,
        wet: true,
    }
    .state();
    for text in [
        "oak_stairs[facing=west,wet=true]",
        "oak_stairs[wet=true,shape=straight,facing=west]",
        "  minecraft:oak_stairs [ wet = true ,\tfacing\u{a0}= west ]\r\n",
        "oak_stairs[wet=true,facing=west, ]",
        "oak_stairs[ # 20 ]",
    ] {
        assert_eq!(COLLISION.state(text), Ok(expected), "{text}");
    }
}

#[test]
fn an_error_says_which_part_is_at_fault() {
    for (text, kind, part, message) in [
        (
            "oak_stair[wet=true]",
            UnknownBlock,
            "oak_stair",
            r#"unknown block "oak_stair""#,
        ),
        ("", UnknownBlock, "", r#"unknown block """#),
        ("AIR", UnknownBlock, "AIR", r#"unknown block "AIR""#),
        (
            "mod:air",
            UnknownBlock,
            "mod:air",
            r#"unknown block "mod:air""#,
        ),
        ("a\nb", UnknownBlock, "a\nb", r#"unknown block "a\nb""#),
        (
            "oak_stairs[wte=true]",
            UnknownProperty,
            "wte",
            r#"unknown property "wte" of `oak_stairs`, which has facing, shape, wet"#,
        ),
        (
            "air[wet=true]",
            UnknownProperty,
            "wet",
            r#"unknown property "wet" of `air`, which has none"#,
        ),
        (
            "oak_stairs[facing=up]",
            UnknownValue,
            "up",
            r#"unknown value "up" for `facing` of `oak_stairs`, which takes north, south, west, east"#,
        ),
        (
            "snow[layers=0]",
            UnknownValue,
            "0",
            "takes 1, 2, 3, 4, 5, 6, 7, 8",
        ),
        ("snow[layers=01]", UnknownValue, "01", "unknown value"),
        ("snow[layers=]", UnknownValue, "", "unknown value"),
        (
            "sign[rotation=256]",
            UnknownValue,
            "256",
            "14, 15 and 240 more",
        ),
        (
            "snow[#8]",
            UnknownValue,
            "8",
            r#"unknown state "8" of `snow`, which has #0 to #7"#,
        ),
        ("snow[#+1]", UnknownValue, "+1", "unknown state"),
        (
            "snow[#4294967296]",
            UnknownValue,
            "4294967296",
            "unknown state",
        ),
        (
            "snow[#1,layers=2]",
            UnknownValue,
            "1,layers=2",
            "unknown state",
        ),
        (
            "snow[layers=1, layers=1]",
            RepeatedProperty,
            "layers",
            r#"the property "layers" of `snow` is given twice"#,
        ),
        (
            "snow[layers]",
            Malformed,
            "layers",
            r#"expected property=value for `snow`, found "layers""#,
        ),
        ("snow[,]", Malformed, "", "expected property=value"),
        (
            "snow[layers=1",
            Malformed,
            "snow[layers=1",
            "is not of the form name[property=value,..]",
        ),
        (
            "snow[layers=1]x",
            Malformed,
            "snow[layers=1]x",
            "is not of the form",
        ),
        (
            "snow[layers=1][layers=2]",
            Malformed,
            "snow[layers=1]",
            "is not of the form",
        ),
        ("snow]", Malformed, "snow]", "is not of the form"),
    ] {
        let error = COLLISION.state(text).unwrap_err();
        assert_eq!((error.kind(), error.part()), (kind, part), "{text}");
        assert!(error.to_string().contains(message), "{error}");
    }
    let long = COLLISION.state(&"é".repeat(1000)).unwrap_err();
    assert_eq!(
        long.to_string(),
        format!("unknown block \"{}\"..", "é".repeat(31))
    );
}

#[test]
fn states_that_the_table_lacks() {
    for state in [COLLISION.len() as u32, u32::MAX] {
        assert!(COLLISION.describe(state).is_none());
        assert_eq!(COLLISION.properties(state).count(), 0);
        assert_eq!(COLLISION.property(state, "wet"), None);
        let error = COLLISION.with(state, "wet", "true").unwrap_err();
        assert_eq!(
            (error.kind(), error.to_string()),
            (UnknownState, format!("no block has the state id {state}"))
        );
    }
    let kind = |result: Result<u32, StateError>| result.unwrap_err().kind();
    assert_eq!(
        kind(COLLISION.with(Air.state(), "wet", "true")),
        UnknownProperty
    );
    assert_eq!(
        kind(COLLISION.with(Snow::STATES.start, "layers", "9")),
        UnknownValue
    );
}

#[test]
fn nothing_allocates() {
    use std::io::Write;
    let mut buffer = [0; 256];
    let allocations = allocation_counter::measure(|| {
        let state = COLLISION.state("minecraft:oak_stairs[wet=true]").unwrap();
        let state = COLLISION.with(state, "facing", "east").unwrap();
        let error = COLLISION.state("snow[layers=9]").unwrap_err();
        write!(
            &mut buffer[..],
            "{} {} {error}",
            COLLISION.describe(state).unwrap(),
            COLLISION.properties(state).count()
        )
        .unwrap();
    });
    assert_eq!(allocations.count_total, 0);
    assert!(buffer.starts_with(b"oak_stairs[facing=east,shape=straight,wet=true] 3 unknown value"));
}

/// What is accepted must be the state that a reading by splitting gives.
#[test]
fn damaged_descriptions() {
    const PIECES: [&str; 12] = [
        "",
        " ",
        "[",
        "]",
        ",",
        "=",
        "é",
        "1",
        "wet=true,",
        "minecraft:",
        "facing",
        "\0",
    ];
    let mut random = fastrand::Rng::with_seed(1);
    let mut accepted = 0;
    for _ in 0..20_000 {
        let mut text = describe(random.u32(..Sign::STATES.start));
        let at = random.usize(..=text.len());
        let end = (at + random.usize(..3) * random.usize(..6)).min(text.len());
        text.replace_range(at..end, PIECES[random.usize(..PIECES.len())]);
        if let Ok(state) = COLLISION.state(&text) {
            let mut words = text
                .split(['[', ']', ',', '='])
                .map(str::trim)
                .filter(|word| !word.is_empty());
            assert_eq!(
                COLLISION.block_name(state),
                words
                    .next()
                    .map(|name| name.trim_start_matches("minecraft:"))
            );
            while let Some(name) = words.next() {
                assert_eq!(COLLISION.property(state, name), words.next(), "{text}");
            }
            accepted += 1;
        }
    }
    assert!((500..10_000).contains(&accepted), "{accepted}");
}

/// Words are compared eight bytes at a time.
#[test]
fn words_of_every_length_that_start_alike() {
    let words: Vec<String> = (1..20)
        .flat_map(|len| ["a", "b", "\0", "é"].map(|last| "a".repeat(len - 1) + last))
        .collect();
    let mut builder = blockshapes::TableBuilder::new();
    for name in &words {
        let block = blockshapes::BlockSpec::new(name)
            .property(name, words.iter().step_by(3))
            .property("z", ["a\0", "a"]);
        builder
            .add_block(&block, |_| Ok(blockshapes::Shape::cube()))
            .unwrap();
    }
    let table = builder.leak();
    crate::check_round_trips(&table);
    for (name, (index, other)) in words
        .iter()
        .flat_map(|name| words.iter().enumerate().map(move |other| (name, other)))
    {
        assert_eq!(
            table.state(&format!("{name}[{name}={other}]")).is_ok(),
            index % 3 == 0
        );
        assert_eq!(
            table.state(&format!("{name}[{other}=a]")).is_ok(),
            other == name
        );
    }
}
