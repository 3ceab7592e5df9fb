//! The rule that numbers states.

use blockshapes::Direction;

blockshapes::shapes! {
    mod game {
        block Air = empty;
        layers collision, outline, support;

        enum Facing { North, South, West, East }
        enum Half { Top, Bottom }
        enum Kind { Top, Bottom, Double }

        block Stone, Dirt = cube;
        block Slab { type: Kind, wet: bool } = cube;
        block Snow { layers: 1..=8 } = cube, outline = empty;
        block Lever { facing: Facing, delay: 2..5, r#on: bool } = cube, support = empty;
        block OakSlab like Slab;
        #[jitter(horizontal = 4, vertical = 3.2, layers = [collision])]
        block Grass = cube;
        #[jitter(horizontal = 2)]
        block Moss like Grass;
        block Crop { age: 0..=7, half: Half } = cube;
        block Gate { open: bool } = cube;
    }
}

#[test]
fn of_blocks_and_properties() {
    use game::*;
    let blocks: Vec<_> = COLLISION.blocks().collect();
    let expected = [
        ("air", 0..1),
        ("stone", 1..2),
        ("dirt", 2..3),
        ("slab", 3..9),
        ("snow", 9..17),
        ("lever", 17..41),
        ("oak_slab", 41..47),
        ("grass", 47..48),
        ("moss", 48..49),
        ("crop", 49..65),
        ("gate", 65..67),
    ];
    assert_eq!(blocks, expected);
    let slab = |r#type, wet| Slab { r#type, wet }.state();
    assert_eq!(slab(Kind::Top, true), 3);
    assert_eq!(slab(Kind::Top, false), 4);
    assert_eq!(slab(Kind::Double, true), 7);
    assert_eq!(Snow { layers: 3 }.state(), 11);
    let lever = Lever {
        facing: Facing::West,
        delay: 3_u8,
        on: false,
    };
    assert_eq!(lever.state(), 32);
    assert_eq!(Lever::from_state(32), Some(lever));
    assert_eq!(Lever::from_state(41), None);
    assert_eq!((Air.state(), Dirt::STATES), (0, 2..3));
    assert_eq!(Facing::West as u8, 2);
}

mod wood {
    blockshapes::shapes! {
        part planks {
            block OakSlab, BirchSlab = cube;
        }
    }
}

blockshapes::shapes! {
    mod blocks {
        enum Hinge { Left, FarRight }

        kind solid = cube;
        kind post { tall: bool } = cube;

        block Air = empty;
        include wood::planks;
        block Stone, Dirt like solid;
        block OakPost like post;
        block OakDoor { hinge: Hinge = FarRight, open: bool = false } = cube;
        block Pipe { toward: Direction, size: 1..=2 = 2 } = cube;
        block Lantern { hanging: [false, true] } = cube;
        block Crop { age: 0..=7 } = cube;
    }
}

blockshapes::shapes! {
    mod namesakes {
        enum Direction { In, Out }
        block Valve { flow: Direction } = cube;
    }
}

#[test]
fn of_parts_kinds_and_directions() {
    use blocks::*;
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
