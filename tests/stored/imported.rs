//! The ids and descriptions of imported states.

blockshapes::shapes! {
    mod plain {
        enum Type { Top, Bottom, Double }

        block Added = cube;
        import minecraft_data(shapes = "tests/stored/data/plain-shapes.json", blocks = "tests/stored/data/plain-blocks.json");
        override block Torch = imported;
        override block OakSlab { type: Type } = if type == Double { empty } else { imported };
        override block LightBlock0 = imported.mirror_y();
    }
}

#[test]
fn state_ids() {
    use plain::*;
    let blocks: Vec<_> = COLLISION.blocks().collect();
    let expected = [
        ("air", 0..1),
        ("stone", 1..2),
        ("torch", 2..3),
        ("oak_slab", 3..6),
        ("bamboo", 6..8),
        ("light_block_0", 8..10),
        ("added", 10..11),
    ];
    assert_eq!(blocks, expected);
    let r#type = Type::Bottom;
    assert_eq!(OakSlab { r#type }.state(), 4);
    assert_eq!((LightBlock0.state(), LightBlock0::STATES), (8, 8..10));
    assert_eq!((Torch.state(), Added.state()), (2, 10));
}

blockshapes::shapes! {
    mod game {
        import minecraft_data(
            shapes = "tests/stored/data/named-shapes.json",
            blocks = "tests/stored/data/named-blocks.json",
        );
        enum Facing { North, East, South, West }
        override block Rungs { facing: Facing } = box(0, 0, 13, 16, 16, 16).facing(facing);
    }
}

#[test]
fn saved_descriptions() {
    for (state, text) in [
        (8, "rungs[facing=east,waterlogged=false]"),
        (13, "crop[age=0,half=upper,stalks=1]"),
        (25, "bell[#0]"),
    ] {
        assert_eq!(game::COLLISION.state(text), Ok(state));
        assert_eq!(game::COLLISION.describe(state).unwrap().to_string(), text);
    }
    assert_eq!(
        game::Rungs {
            facing: game::Facing::East
        }
        .state(),
        8
    );
    assert_eq!(game::COLLISION.default_state("crop"), Some(18));
}
