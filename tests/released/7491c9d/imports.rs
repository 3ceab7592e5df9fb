//! Imported properties, overrides by name, and a mod's assets.
#![cfg(feature = "import")]

blockshapes::shapes! {
    mod game {
        import minecraft_data(
            shapes = "tests/released/7491c9d/data/shapes.json",
            blocks = "tests/released/7491c9d/data/blocks.json",
        );
        enum Facing { North, East, South, West }
        override block Rungs { facing: Facing } = box(0, 0, 13, 16, 16, 16).facing(facing);
    }
}

blockshapes::shapes! {
    mod assets {
        #![assets = ["tests/released/7491c9d/generated/assets"]]
        enum Facing { East, South }
        enum Half { Top, Bottom }

        block Step { facing: Facing, half: Half } = blockstate("tests/released/7491c9d/assets/demo/blockstates/step.json");
        block Railing { north: bool, snow: 0..=3 } = blockstate("tests/released/7491c9d/assets/demo/blockstates/railing.json");
        block First = blockstate("tests/released/7491c9d/assets/demo/blockstates/rubble.json", random = first);
        block United = blockstate("tests/released/7491c9d/assets/demo/blockstates/rubble.json", random = unite, rotated = skip, inverted = skip);

        const DESK = model("tests/released/7491c9d/data/desk.bbmodel", group = "VoxelShapes");
        const TOP = model("tests/released/7491c9d/data/desk.bbmodel", without = ["vase", "legs", "VoxelShapes"]);
        const PAN = model("tests/released/7491c9d/data/pan.json", without = ["handle", "edge"]);
        const LOADED = model("tests/released/7491c9d/data/loaded.json", loader = ignore);
        const COMPOSITE = model("tests/released/7491c9d/data/composite.json");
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

#[test]
fn a_mods_assets() {
    use assets::*;
    let step = Step {
        facing: Facing::South,
        half: Half::Top,
    };
    let post = Railing {
        north: false,
        snow: 0,
    };
    let shapes = [
        step.shape(),
        post.shape(),
        First.shape(),
        United.shape(),
        DESK,
        TOP,
        PAN,
        LOADED,
        COMPOSITE,
    ];
    let pixels = [
        3072.0, 256.0, 2048.0, 4096.0, 2048.0, 1024.0, 144.0, 1024.0, 2048.0,
    ];
    assert_eq!(
        shapes.map(|shape| (4096.0 * shape.volume()).round()),
        pixels
    );
}
