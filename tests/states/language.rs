use blockshapes::{Direction, Shape};

use crate::common::px;

blockshapes::shapes! {
    mod blocks {
        #![derive(PartialOrd, Debug, ::core::clone::Clone)]
        #![all_blocks = Block]
        #[derive(Ord, Default, PartialOrd)]
        enum Facing { North, South, West, East }
        const HEIGHTS = [2, 4, 6, 8];
        const NESTED = [[cube, plate(1)], [empty]][0][1].mirror_y();
        const AROUND = (box(1, 2, 3, 4, 5, 6) | box(8, 0, 8, 9, 20, 9)).bounds();
        const NOTHING = empty.bounds();
        const ARITHMETIC = box(floor(-0.5), -7 % 4, 0, 2 + 7 % 4 * 2, 7.5 % 2, floor(2.99));
        fn plate(height) = box(0, 0, 0, 16, height, 16);
        fn second(list) = list[1];

        block Air = empty;
        block Door { facing: Facing = West, open: bool = false } = cube;
        block Gate like Door;
        #[derive(Default)]
        block Pipe { toward: Direction, size: 2..=3 = 3 } = box(6, 6, 0, 10, 10, size).facing(toward);
        block Wheat { age: 0..=7 } = plate([2, 4, 6, 8][floor(age / 2)] + age % 2);
        block Carrots { age: 0..=3 } = plate(HEIGHTS[age] + second(HEIGHTS));
        block Ranged { age: 0..=7 } = match age / 2 { 0..1 => cube, 1..3 => plate(1), _ => empty };
    }
}
use blocks::*;

#[test]
fn defaults() {
    let door = Door {
        facing: Facing::West,
        open: false,
    };
    assert_eq!(
        (Door::default(), COLLISION.default_state("door")),
        (door, Some(door.state()))
    );
    assert_eq!(Gate::default().state(), COLLISION.state("gate").unwrap());
    assert_eq!(
        Pipe::default(),
        Pipe {
            toward: Direction::Down,
            size: 3
        }
    );
    assert_eq!(Facing::default(), Facing::North);
}

/// These impls would conflict with generated ones.
#[allow(clippy::derivable_impls)]
mod own_defaults {
    impl Default for super::Air {
        fn default() -> Self {
            Self
        }
    }

    impl Default for super::Wheat {
        fn default() -> Self {
            Self { age: 7 }
        }
    }
}

#[test]
fn derives() {
    assert_eq!(Facing::North.max(Facing::West), Facing::West);
    assert!(Wheat { age: 1 } < Wheat::default() && Block::from(Air) < Block::from(Door::default()));
}

#[test]
fn the_enum_of_all_blocks() {
    const DOOR: Option<Block> = Block::from_state(2);
    assert_eq!(
        DOOR,
        Some(Block::Door(Door {
            facing: Facing::North,
            open: false
        }))
    );
    assert_eq!(Block::from_state(0), Some(Block::Air(Air)));
    for state in 0..COLLISION.len() as u32 {
        let block = Block::from_state(state).unwrap();
        assert_eq!(
            (block.state(), block.shape()),
            (state, COLLISION.shape(state))
        );
        let printed = format!("{block:?}").to_lowercase();
        assert!(printed.starts_with(COLLISION.block_name(state).unwrap()));
    }
    assert_eq!(Block::from_state(COLLISION.len() as u32), None);
    assert_eq!(Block::from_state(u32::MAX), None);
}

#[test]
fn the_librarys_direction_is_a_property() {
    for (index, toward) in (0..).zip(Direction::ALL) {
        let pipe = Pipe { toward, size: 2 };
        assert_eq!(
            (pipe.state(), Pipe::from_state(pipe.state())),
            (Pipe::STATES.start + 2 * index, Some(pipe))
        );
        assert_eq!(
            pipe.shape(),
            &px(&[[6, 6, 0, 10, 10, 2]]).facing(toward).unwrap()
        );
    }
}

#[test]
fn lists_remainders_floors_and_bounds() {
    let height = |state: u32| COLLISION.shape(state).volume() * 16.0;
    assert!(
        Wheat::STATES
            .map(height)
            .eq([2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0])
    );
    assert!(Carrots::STATES.map(height).eq([6.0, 8.0, 10.0, 12.0]));
    assert!(
        Ranged::STATES
            .map(height)
            .eq([16.0, 16.0, 1.0, 1.0, 1.0, 1.0, 0.0, 0.0])
    );
    assert_eq!(NESTED, &px(&[[0, 15, 0, 16, 16, 16]]));
    assert_eq!(
        (AROUND, NOTHING),
        (&px(&[[1, 0, 3, 9, 20, 9]]), Shape::empty())
    );
    assert_eq!(
        ARITHMETIC,
        &Shape::from_boxes([blockshapes::Aabb::pixels(-1.0, -3.0, 0.0, 8.0, 1.5, 2.0)]).unwrap()
    );
}

#[test]
fn words_that_are_not_reserved_may_name_items() {
    blockshapes::shapes! {
        mod part {
            layers include, part;
            enum Direction { Up, Left }
            fn floor(include) = box(0, 0, 0, 16, include, 16);
            fn bounds(part) = part;
            const include = 2;
            block Block { toward: Direction } = bounds(floor(include)), part = cube;
        }
    }
    let toward = part::Direction::Left;
    assert_eq!(part::Block { toward }.shape().volume(), 0.125);
}

#[test]
fn default_on_every_type() {
    blockshapes::shapes! {
        mod all {
            #![derive(Default)]
            #![all_blocks = Any]
            block Lamp { lit: bool, toward: Direction = East } = cube;
        }
    }
    blockshapes::shapes! { mod none { #![derive(Default)] #![all_blocks = Any] } }
    assert_eq!(
        all::Any::default().state(),
        all::COLLISION.state("lamp[lit=true,toward=east]").unwrap()
    );
    assert_eq!(none::Any::from_state(0), None);
}

#[test]
fn kinds_layer_defaults_and_layers_as_values() {
    blockshapes::shapes! {
        mod m {
            layers collision, outline, light = box(0, 0, 0, 16, 1, 16), last;
            kind unused { wet: bool } = cube;
            #[jitter(horizontal = 4, layers = [outline])]
            kind stalk { age: 1..=2, wet: bool, tall: bool } = box(0, 0, 0, age, 8, 16),
                last = if tall { collision.mirror_y() },
                outline = last | collision;
            kind kind like stalk;
            block First = cube, light = empty;
            block Second, Third like kind;
            block Shadowed { collision: 1..=1 } = cube, outline = box(0, 0, 0, 16, collision, 16);
        }
    }
    assert!(
        m::COLLISION
            .blocks()
            .map(|block| block.1.start)
            .eq([0, 1, 9, 17])
    );
    for state in m::Third::STATES {
        let m::Third { age, tall, .. } = m::Third::from_state(state).unwrap();
        let height = if tall { 16 } else { 8 };
        assert_eq!(
            m::OUTLINE.shape(state),
            &px(&[[0, 0, 0, age.into(), height, 16]])
        );
        assert_eq!(
            (
                m::LAST.shape(state).is_empty(),
                m::LIGHT.shape(state).volume()
            ),
            (!tall, 1.0 / 16.0)
        );
        assert_eq!(
            [&m::COLLISION, &m::OUTLINE].map(|table| table.at(state, [0; 3]).origin()[0]),
            [0.0, -0.25]
        );
    }
    assert!(m::LIGHT.shape(0).is_empty() && m::LAST.shape(0).is_cube());
    assert_eq!(m::OUTLINE.shape(17), m::LIGHT.shape(17));
}

#[test]
#[should_panic = "`Second::age` must be from 1 to 2"]
fn a_block_that_is_like_another_complains_in_its_own_name() {
    blockshapes::shapes! { mod m { block First, Second { age: 1..=2 } = cube; } }
    let _ = m::Second { age: 3 }.state();
}

#[test]
fn a_module_of_tables_only_leaves_the_names_to_its_user() {
    blockshapes::shapes! {
        mod bare {
            #![tables_only]
            enum Half { Top, Bottom }
            const SLAB = box(0, 0, 0, 16, 8, 16);
            block Stone = cube;
            block Slab { half: Half = Bottom } = if half == Top { SLAB.mirror_y() } else { SLAB };
        }
    }
    mod own {
        pub struct Stone;
        pub enum Half {}
    }
    // Either name would be ambiguous if both modules had it.
    use {bare::*, own::*};
    assert_eq!(size_of::<(Stone, Option<Half>)>(), 0);
    assert_eq!(COLLISION.state("slab"), Ok(2));
    assert_eq!((COLLISION.shape(2), REACH), (SLAB, blockshapes::Aabb::CELL));
}
