//! The syntax that this release added.

use blockshapes::{Aabb, Direction};

mod wood {
    blockshapes::shapes! {
        /// Things of wood.
        part planks {
            block OakSlab, BirchSlab = SLAB;
        }
    }
}

blockshapes::shapes! {
    mod blocks {
        #![derive(PartialOrd, Ord)]
        #![all_blocks = Block]
        layers collision, outline, light = empty;

        #[derive(Default)]
        enum Hinge { Left, FarRight }
        const SLAB = box(0, 0, 0, 16, 8, 16);

        kind solid = cube, light = collision;
        kind post { tall: bool } = box(6, 0, 6, 10, if tall { 24 } else { 12 }, 10), outline = collision & cube;

        block Air = empty;
        include wood::planks;
        block Stone, Dirt like solid;
        block OakPost like post;
        block OakDoor { hinge: Hinge = FarRight, open: bool = false } = box(0, 0, 0, 16, 16, 3);
        block Pipe { toward: Direction, size: 1..=2 = 2 } = box(6, 6, 0, 10, 10, 4 * size).facing(toward);
        #[derive(Default)]
        block Lantern { hanging: [false, true] } = (box(5, 0, 5, 11, 7, 11) | box(6, 7, 6, 10, 9, 10)).bounds();
        block Crop { age: 0..=7 } = box(0, 0, 0, 16, [2, 4, 6, 8][floor(age / 2)], 16);
    }
}
use blocks::*;

// Items that are named like the new keywords and functions.
blockshapes::shapes! {
    mod namesakes {
        fn floor(height) = box(0, 0, 0, 16, height, 16);
        fn part(kind, include) = floor(kind + include);
        enum Direction { In, Out }
        block Valve { flow: Direction } = part(1, 3);
    }
}

#[test]
fn state_ids() {
    let blocks: Vec<_> = COLLISION.blocks().collect();
    let expected = [
        ("air", 0..1),
        ("oak_slab", 1..2),
        ("birch_slab", 2..3),
        ("stone", 3..4),
        ("dirt", 4..5),
        ("oak_post", 5..7),
        ("oak_door", 7..11),
        ("pipe", 11..23),
        ("lantern", 23..25),
        ("crop", 25..33),
    ];
    assert_eq!(blocks, expected);
    let toward = Direction::North;
    assert_eq!(Pipe { toward, size: 2 }.state(), 16);
    assert_eq!(Lantern { hanging: true }.state(), 24);
    assert_eq!(
        namesakes::Valve {
            flow: namesakes::Direction::Out
        }
        .state(),
        1
    );
}

#[test]
fn shapes() {
    let post = OakPost { tall: true }.state();
    assert_eq!(OUTLINE.shape(post).bounds().unwrap().max[1], 1.0);
    assert!(LIGHT.shape(post).is_empty() && LIGHT.shape(Dirt.state()).is_cube());
    assert_eq!(BirchSlab.shape(), SLAB);
    assert_eq!(Crop { age: 5 }.shape().volume(), 6.0 / 16.0);
    let around = Aabb::pixels(5.0, 0.0, 5.0, 11.0, 9.0, 11.0);
    assert!(Lantern::default().shape().boxes().eq([around]));
    assert_eq!(namesakes::COLLISION.shape(0).volume(), 0.25);
}

#[test]
fn generated_types() {
    const DOOR: OakDoor = OakDoor {
        hinge: Hinge::FarRight,
        open: false,
    };
    assert_eq!((OakDoor::default(), Hinge::default()), (DOOR, Hinge::Left));
    let block: Block = DOOR.into();
    assert_eq!(Block::from_state(10), Some(Block::OakDoor(DOOR)));
    assert_eq!((block.state(), block.shape()), (10, DOOR.shape()));
    assert_eq!(Block::from_state(33), None);
    assert!(Block::Air(Air) < block && Hinge::Left < Hinge::FarRight);
}
