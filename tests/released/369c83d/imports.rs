//! Both importers, and the ids of imported states.
#![cfg(feature = "import")]

blockshapes::shapes! {
    mod game {
        layers collision, outline;
        enum Type { Top, Bottom, Double }

        block Added = cube;
        import minecraft_data(
            shapes = "tests/released/369c83d/data/blockCollisionShapes.json",
            blocks = "tests/released/369c83d/data/blocks.json",
        );
        override block Torch = imported, outline = box(6, 0, 6, 10, 10, 10);
        override block OakSlab { type: Type } = if type == Double { empty } else { imported };
        override block LightBlock0 = imported.mirror_y();

        const LAMP = model("tests/released/369c83d/assets/demo/models/block/lamp.json");
        const CHILD = model("tests/released/369c83d/assets/demo/models/block/red_lamp.json");
        const SKIPPED = model("tests/released/369c83d/assets/demo/models/block/odd.json", rotated = skip, inverted = skip);
        const KEPT = model("tests/released/369c83d/assets/demo/models/block/odd.json", rotated = enclose, inverted = flip);
    }
}
use game::*;

#[test]
fn state_ids() {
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

#[test]
fn shapes() {
    let volumes = OakSlab::STATES.map(|state| COLLISION.shape(state).volume());
    assert!(volumes.eq([0.5, 0.5, 0.0]));
    assert!(Torch.shape().is_empty() && !OUTLINE.shape(2).is_empty());
    assert_eq!(COLLISION.at(7, [0; 3]).origin(), [-0.25, 0.0, -0.25]);
    assert_eq!(LAMP, CHILD);
    let volumes = [LAMP, SKIPPED, KEPT].map(|shape| shape.volume() * 4096.0);
    assert_eq!(volumes, [162.0, 256.0, 324.0]);
}
