//! A table that is extended at run time must be the one that the macro gives for all its blocks.

use blockshapes::{
    Aabb, BlockSpec, BuildError, Direction, Section, SectionMask, Shape, ShapeError, Table,
    TableBuilder,
};

use crate::common::px;

blockshapes::shapes! {
    part game {
        const UNUSED = box(1, 1, 1, 2, 2, 2);
        block Air = empty;
        block Stone = cube;
        block Snow { layers: 1..=3 = 2 } = box(0, 0, 0, 16, 2 * layers, 16);
        #[jitter(horizontal = 4)]
        block Reed { grown: [false, true] } = if grown { box(6, 0, 6, 10, 16, 10) };
    }
}
blockshapes::shapes! { mod base { include game; } }
blockshapes::shapes! {
    mod whole {
        #![reach = 3]
        include game;
        block Ore = cube;
        block Mast { toward: Direction = Up, long: bool = false } = box(6, 6, if long { -40 } else { 0.3 }, 10, 10, 16).facing(toward);
        #[jitter(horizontal = 9)]
        block Cane = box(6, 0, 6, 10, 16, 10);
        #[jitter(horizontal = 2, vertical = 3.2)]
        block Tuft { age: 0..=1 } = if age == 1 { box(6, 0, 6, 10, 16, 10) };
    }
}

fn extended(table: &Table) -> Table {
    let mut builder = TableBuilder::from_table(table);
    assert_eq!(
        builder.add_block(&BlockSpec::new("minecraft:ore"), |_| Ok(Shape::cube())),
        Ok(7..8)
    );
    let names = ["down", "up", "north", "south", "west", "east"];
    let mast = BlockSpec::new("mast")
        .property("toward", names)
        .property("long", [true, false]);
    let mast = mast
        .default_value("long", false)
        .default_value("toward", "up");
    let shape_of = |values: &[&str]| {
        let toward = Direction::ALL[names.iter().position(|&name| name == values[0]).unwrap()];
        let tip = if values[1] == "true" { -40.0 } else { 0.3 };
        Shape::from_boxes([Aabb::pixels(6.0, 6.0, tip, 10.0, 10.0, 16.0)])?.facing(toward)
    };
    assert_eq!(builder.add_block(&mast, shape_of), Ok(8..20));
    let post = px(&[[6, 0, 6, 10, 16, 10]]);
    builder
        .add_block(&BlockSpec::new("cane").jitter(0.6, 0.0), |_| Ok(&post))
        .unwrap();
    let tuft = BlockSpec::new("tuft")
        .property("age", 0..=1)
        .jitter(0.125, 0.2);
    builder
        .add_block(&tuft, |values| {
            Ok(if values == ["1"] {
                &post
            } else {
                Shape::empty()
            })
        })
        .unwrap();
    builder.leak()
}

fn assert_same(built: &Table, expected: &Table) {
    assert_eq!(
        (built.len(), built.reach(), built.shapes().len()),
        (expected.len(), expected.reach(), expected.shapes().len())
    );
    assert!(built.blocks().eq(expected.blocks()));
    for (name, _) in expected.blocks() {
        assert_eq!(built.default_state(name), expected.default_state(name));
    }
    for a in 0..expected.len() as u32 {
        assert_eq!(
            format!("{:?}", built.describe(a)),
            format!("{:?}", expected.describe(a))
        );
        assert!(
            built
                .at(a, [3, 4, -5])
                .boxes()
                .eq(expected.at(a, [3, 4, -5]).boxes())
        );
        assert_eq!(built.shape(a), expected.shape(a));
        for b in 0..expected.len() as u32 {
            assert_eq!(built.same_shape(a, b), expected.same_shape(a, b));
            let answers = |table: &Table| {
                let [a, b] = [a, b].map(|state| table.shape(state));
                (
                    a.intersects(b),
                    a.contains(b),
                    Direction::ALL.map(|side| a.hidden_by(b, side)),
                )
            };
            assert_eq!(answers(built), answers(expected));
        }
    }
    crate::check_round_trips(built);
}

#[test]
fn it_is_the_table_that_the_macro_gives() {
    let table = extended(&base::COLLISION);
    assert_same(&table, &whole::COLLISION);
    assert!((0..7).all(|state| table.shape_id(state) == base::COLLISION.shape_id(state)));
    assert_same(&TableBuilder::from_table(&table).leak(), &whole::COLLISION);
    assert!(TableBuilder::new().leak().is_empty());
}

struct Chunk(Vec<u32>, SectionMask);

impl Section for Chunk {
    fn state(&self, [x, y, z]: [u8; 3]) -> u32 {
        self.0[usize::from(y) << 8 | usize::from(z) << 4 | usize::from(x)]
    }

    fn mask(&self) -> &SectionMask {
        &self.1
    }
}

#[test]
fn worlds_of_it_give_the_same_answers() {
    let table = extended(&base::COLLISION.with_dynamic_states(|state| state == 1));
    let mut random = fastrand::Rng::with_seed(1);
    let states: Vec<u32> = (0..4096)
        .map(|_| u32::from(random.u8(..9) == 0) * random.u32(..table.len() as u32))
        .collect();
    let mut in_order = states.iter();
    let chunk = Chunk(
        states.clone(),
        SectionMask::new(&table, |_| *in_order.next().unwrap()),
    );
    let ours = table
        .sections(|_| Some(&chunk))
        .with_dynamic_shapes(Aabb::CELL, |_, cell| Some(Shape::empty().at(cell)));
    let expected = whole::COLLISION.world(|cell| {
        Some(chunk.state(cell.map(|at| at as u8 % 16)))
            .filter(|&state| state != 1)
            .unwrap_or(0)
    });
    let mut hits = 0;
    for _ in 0..500 {
        let [from, delta] = [40.0, 4.0].map(|size| [0; 3].map(|_| (random.f64() - 0.5) * size));
        let to = [0, 1, 2].map(|axis| from[axis] + delta[axis]);
        let player = Aabb::from_feet(from, 0.6, 1.8);
        assert_eq!(
            ours.walk(player, delta, 0.6, true),
            expected.walk(player, delta, 0.6, true)
        );
        assert_eq!(ours.raycast(from, to), expected.raycast(from, to));
        hits += usize::from(ours.raycast(from, to).unwrap().is_some());
    }
    assert!(hits > 20);
}

#[test]
fn a_refused_block_leaves_no_trace() {
    use BuildError::*;
    let mut builder = TableBuilder::from_table(&base::COLLISION);
    let block = || BlockSpec::new("mod:a");
    let wide = |count: usize, values: u32| {
        (0..count).fold(block(), |block, at| {
            block.property(format!("p{at}"), 0..values)
        })
    };
    for (spec, expected) in [
        (BlockSpec::new("stone"), Duplicate("stone".into())),
        (BlockSpec::new("minecraft:stone"), Duplicate("stone".into())),
        (
            BlockSpec::new("minecraft:"),
            InvalidWord("minecraft:".into()),
        ),
        (BlockSpec::new("a b"), InvalidWord("a b".into())),
        (block().property("p=", [1]), InvalidWord("p=".into())),
        (block().property("p", [""]), InvalidWord("".into())),
        (block().property("p", [1, 1]), Duplicate("1".into())),
        (
            block().property("p", [1]).property("p", [2]),
            Duplicate("p".into()),
        ),
        (block().property("p", 0..0), NoValues("p".into())),
        (
            block().property("p", [1]).default_value("p", 2),
            UnknownDefault("p=2".into()),
        ),
        (block().default_value("q", 1), UnknownDefault("q=1".into())),
        (block().jitter(f64::NAN, 0.0), InvalidJitter),
        (block().jitter(0.0, -0.1), InvalidJitter),
        (wide(129, 1), TooManyStates),
        (wide(70, 2), TooManyStates),
        (wide(20, 2), TooManyStates),
    ] {
        assert_eq!(
            builder.add_block(&spec, |_| Ok(Shape::cube())),
            Err(expected)
        );
    }
    let failed = builder.add_block(&wide(2, 2), |values| match values {
        ["1", "0"] => Err(ShapeError::NotFinite),
        _ => Ok(px(&[[0, 0, 0, 1, 99, 1]])),
    });
    assert_eq!(
        failed.unwrap_err().to_string(),
        "the shape of mod:a[p0=1,p1=0]: a coordinate is NaN or infinite"
    );
    assert_same(&builder.leak(), &base::COLLISION);
}

#[test]
fn the_limit_on_shapes_is_exact() {
    let mut builder = TableBuilder::new();
    let mut add = |name: &str, count: u32, jitter: f64| {
        let spec = BlockSpec::new(name)
            .property("n", 1..=count)
            .jitter(jitter, 0.0);
        builder.add_block(&spec, |values| {
            Shape::from_boxes([Aabb::new(
                [0.0; 3],
                [1.0, 1.0, values[0].parse::<f64>().unwrap() / 1e5],
            )])
        })
    };
    assert!(add("first", 1, 0.0).is_ok());
    // Each further jitter of a shape counts as one more.
    for step in 1..=32_766 * 2 {
        assert!(add(&format!("b{step}"), 1, f64::from(step) / 1e6).is_ok());
    }
    assert_eq!(add("three", 2, 0.25), Err(BuildError::TooManyShapes));
    assert!(add("two", 3, 0.0).is_ok() && add("none", 1, 1e-6).is_ok());
    assert_eq!(add("one", 4, 0.0), Err(BuildError::TooManyShapes));
    let table = builder.leak();
    assert!(table.same_shape(1, table.state("none").unwrap()) && !table.same_shape(1, 2));
    assert_eq!(
        table.at(65_532, [0; 3]).origin()[0],
        -f64::from(0.065_532_f32)
    );
}

#[test]
fn a_replaced_block_keeps_its_ids_and_its_jitter() {
    blockshapes::shapes! {
        mod blocks {
            block Air = empty;
            block Mast { tall: bool = false } = box(6, 0, 6, 10, 30, 10);
            #[jitter(horizontal = 2)]
            block Reed = box(6, 0, 6, 10, 16, 10);
        }
    }
    let old = blocks::COLLISION;
    let stump = px(&[[6, 0, 6, 10, 4, 10]]);
    let mut builder = TableBuilder::from_table(&old);
    let by_height = |values: &[&str]| {
        Ok(if values == ["true"] {
            Shape::cube()
        } else {
            &stump
        })
    };
    assert_eq!(builder.replace_block("minecraft:mast", by_height), Ok(1..3));
    assert_eq!(builder.replace_block("reed", |_| Ok(&stump)), Ok(3..4));
    assert_eq!(
        builder.replace_block("tree", |_| Ok(&stump)),
        Err(BuildError::UnknownBlock("tree".into()))
    );
    let fails_late = |values: &[&str]| Shape::empty().rotate_y(i32::from(values == ["false"]));
    assert!(builder.replace_block("mast", fails_late).is_err());

    let new = builder.leak();
    assert!(new.blocks().eq(old.blocks()) && new.state("mast") == Ok(2));
    assert_eq!(
        [1, 2, 3].map(|state| new.shape(state)),
        [Shape::cube(), &stump, &stump]
    );
    assert_eq!(new.at(3, [7, 0, 9]).origin(), old.at(3, [7, 0, 9]).origin());
    assert_eq!((old.reach().max[1], new.reach()), (1.875, Aabb::CELL));
}

#[test]
fn endless_properties_are_cut_short() {
    let taken = std::cell::Cell::new(0_u32);
    let endless = || (0_u32..).inspect(|_| taken.set(taken.get() + 1));
    let spec = BlockSpec::new("a").property("first", 0..1024);
    let spec = (0..40).fold(spec, |spec, index| {
        spec.property(format!("p{index}"), endless())
    });
    assert!(taken.get() < 1100, "{taken:?}");
    assert_eq!(
        TableBuilder::new().add_block(&spec, |_| Ok(Shape::cube())),
        Err(BuildError::TooManyStates)
    );
}

#[test]
fn a_block_is_found_by_the_name_that_it_was_added_with() {
    let mut builder = TableBuilder::new();
    let names = ["minecraft:ab", "minecraft:minecraft:cd", "mod:ab"];
    let added = names.map(|name| {
        builder
            .add_block(&BlockSpec::new(name), |_| Ok(Shape::cube()))
            .ok()
    });
    let table = builder.leak();
    assert_eq!(names.map(|name| table.block(name)), added);
    assert_eq!(
        ["ab", "minecraft:", "other:ab"].map(|name| table.block(name)),
        [Some(0..1), None, None]
    );
}
