//! The expected ids are counted from `tests/fixtures/named/blocks.json`.

use blockshapes::Table;

use crate::common::scratch::Scratch;

macro_rules! importing {
    ($name:ident { $($items:tt)* }) => {
        blockshapes::shapes! {
            mod $name {
                import minecraft_data(shapes = "tests/fixtures/named/shapes.json", blocks = "tests/fixtures/named/blocks.json");
                enum Facing { North, East, South, West }
                enum Half { Lower, Upper }
                $($items)*
            }
        }
    };
}

importing!(plain {});
importing!(bound {
    #![all_blocks = Block]
    override block Rungs { facing: Facing, waterlogged: bool } = if facing == East && !waterlogged { cube } else { imported };
    override block Lamp { waterlogged: bool = true, hanging: bool = false } = if hanging { cube };
    override block Crop { half: Half } = if half == Upper { imported.mirror_y() } else { imported };
    override block Bell { hanging: [false, true] } = if hanging { cube } else { imported };
    block Added = cube;
});
importing!(positional {
    override block Bell { hanging: [true, false] } = imported;
    override block Rungs = imported;
});

fn describe(table: &Table, state: u32) -> String {
    table.describe(state).unwrap().to_string()
}

#[test]
fn an_import_has_the_files_properties_and_defaults() {
    let table = &plain::COLLISION;
    let defaults = ["air", "rungs", "lamp", "crop", "bell", "dial"]
        .map(|name| table.default_state(name).unwrap());
    assert_eq!(defaults, [0, 2, 12, 18, 25, 28]);
    assert_eq!(describe(table, 18), "crop[age=1,half=upper,stalks=2]");
    assert_eq!(table.state("crop[half=lower,age=2]"), Ok(24));
    assert_eq!(describe(table, 29), "dial[#2]");
    assert_eq!(
        (table.state("dial"), table.properties(29).count()),
        (Ok(28), 0)
    );
    for table in [table, &bound::COLLISION, &positional::COLLISION] {
        crate::check_round_trips(table);
    }
}

#[test]
fn values_are_bound_by_name() {
    use bound::{COLLISION, Facing, Rungs};
    let dry_east = Rungs {
        facing: Facing::East,
        waterlogged: false,
    };
    assert_eq!(
        (dry_east.state(), Rungs::from_state(8)),
        (8, Some(dry_east))
    );
    for state in Rungs::STATES {
        let rungs = Rungs::from_state(state).unwrap();
        let facing = format!("{:?}", rungs.facing).to_lowercase();
        assert_eq!(
            describe(&plain::COLLISION, rungs.state()),
            format!("rungs[facing={facing},waterlogged={}]", rungs.waterlogged)
        );
        assert_eq!(rungs.state(), state);
        assert_eq!(
            COLLISION.shape(state) == plain::COLLISION.shape(state),
            state != 8
        );
    }
}

#[test]
fn properties_are_bound_by_name_and_may_change_the_default() {
    use bound::{COLLISION, Lamp};
    assert_eq!(
        Lamp {
            waterlogged: false,
            hanging: true
        }
        .state(),
        10
    );
    assert!(
        Lamp::STATES
            .map(|state| COLLISION.shape(state).is_cube())
            .eq([true, true, false, false])
    );
    assert_eq!(
        (Lamp::default().state(), COLLISION.default_state("lamp")),
        (11, Some(11))
    );
    assert_eq!(
        describe(&COLLISION, 10),
        "lamp[hanging=true,waterlogged=false]"
    );
}

#[test]
fn a_subset_leaves_the_rest_to_the_file() {
    use bound::{Block, COLLISION, Crop, Half};
    assert_eq!(
        [Half::Upper, Half::Lower].map(|half| Crop { half }.state()),
        [18, 20]
    );
    for state in Crop::STATES {
        let is_upper = plain::COLLISION.property(state, "half") == Some("upper");
        assert_eq!(
            Crop::from_state(state).unwrap().half == Half::Upper,
            is_upper
        );
        let imported = plain::COLLISION.shape(state);
        let expected = if is_upper {
            &imported.mirror_y().unwrap()
        } else {
            imported
        };
        assert_eq!(COLLISION.shape(state), expected);
    }
    assert_eq!(
        [0, 27, 34].map(Block::from_state),
        [None, None, Some(bound::Added.into())]
    );
}

#[test]
fn where_the_file_lists_none_the_override_names_them() {
    use bound::{Bell, COLLISION};
    assert_eq!(
        [false, true].map(|hanging| Bell { hanging }.state()),
        [25, 26]
    );
    assert!(COLLISION.shape(26).is_cube() && Bell::from_state(26).unwrap().hanging);
    assert_eq!(describe(&COLLISION, 26), "bell[hanging=true]");
    assert_eq!(COLLISION.state(&describe(&plain::COLLISION, 26)), Ok(26));
}

#[test]
fn values_count_as_they_are_written_and_an_override_may_have_none() {
    use positional::{Bell, Rungs};
    assert_eq!((Bell { hanging: true }.state(), Rungs.state()), (25, 1));
}

const BLOCKS: &str = include_str!("../fixtures/named/blocks.json");

#[test]
fn what_could_name_the_wrong_state_is_an_error() {
    const RUNGS: &str = "`facing: north | south | west | east` and `waterlogged: bool`";
    const CROP: &str = "override block Crop { age: 0..=11 } = cube;";
    let file = "blocks.json\"";
    // A change to the file, the module's items, the text that is blamed, and words of the message.
    #[rustfmt::skip]
    let cases = [
        (["", ""], "override block Rungs { dir: 0..=3, waterlogged: bool } = cube;", "dir", &*format!("has no property `dir`; declare any of the file's, which are {RUNGS}")),
        (["", ""], "override block Rungs { waterlogged: bool, facing: 0..=3 } = cube;", "facing", "has other values for `facing`;"),
        (["", ""], "override block Rungs { facing: Direction } = cube;", "facing", RUNGS),
        (["", ""], "override block Crop { stalks: 0..=1 } = cube;", "stalks", "`age: 0..=2`, `half: upper | lower` and `stalks: 1..=2`"),
        (["", ""], "override block Bell { hanging: bool } = cube;", "hanging", "write `hanging: [false, true]`"),
        (["", ""], "layers collision, outline, light = empty;", "outline", "write `outline = collision` to copy them"),
        (["\"defaultState\": 12", "\"defaultState\": 13"], "", file, "block \"lamp\": its \"defaultState\" is not one of its states; write an id from 9 to 12"),
        (["\"defaultState\": 12", "\"defaultState\": null"], "", file, "write an id from 9 to 12"),
        (["\"num_values\": 3", "\"num_values\": 4"], CROP, "Crop", "its properties make 16 states, but it has 12"),
        (["\"num_values\": 3", "\"num_values\": 1e14"], CROP, "Crop", "and lists none"),
        (["\"upper\", \"lower\"", ""], CROP, "Crop", "its properties make 0 states"),
        (["\"lower\"", "\"upper\""], CROP, "Crop", "\"upper\" is empty or repeated"),
        (["\"lower\"", "\"a,b\""], CROP, "Crop", "\"a,b\" is empty or repeated, or holds"),
        (["\"states\": []", "\"states\": 7"], "override block Air { n: 0..=0 } = empty;", "Air", "expected a list"),
    ];
    let scratch = Scratch::new("suspect-overrides");
    scratch.write("shapes.json", include_str!("../fixtures/named/shapes.json"));
    let module = |index: usize, items: &str| {
        format!(
            "blockshapes::shapes! {{ pub mod m{index} {{ import minecraft_data(shapes = \"shapes.json\", blocks = \"{index}/blocks.json\"); {items} }} }}\n"
        )
    };
    let mut source = String::new();
    for (index, ([from, to], items, ..)) in cases.iter().enumerate() {
        scratch.write(&format!("{index}/blocks.json"), BLOCKS.replace(from, to));
        source += &module(index, items);
    }
    let found = scratch
        .write("src/main.rs", source + "fn main() {}")
        .errors();
    assert_eq!(found.len(), cases.len(), "{found:#?}");
    for (index, (_, _, text, message)) in cases.iter().enumerate() {
        let own = found.iter().find(|found| found.line == index + 1).unwrap();
        assert!(
            own.text.ends_with(text) && own.message.contains(message),
            "{own:#?}"
        );
    }

    // With no override, a block whose properties cannot be right still has its shapes, and its states have numbers.
    let main = module(8, "") + r#"fn main() { print!("{}", m8::COLLISION.describe(18).unwrap()) }"#;
    assert_eq!(
        scratch.write("src/main.rs", main).succeed("run --quiet"),
        "crop[#5]"
    );
}
