//! Minecraft's real hitboxes as static tables, and the questions that it asks of them.

use blockshapes::{Aabb, Direction, Shape, Support};
use blockshapes_minecraft::v26_1::{
    Anvil, COLLISION, Facing, Glass, GlassPane, Half, IronBars, OUTLINE, OakLeaves, OakSlab,
    OakStairs, SUPPORT, SlabType, SoulSand, StairsShape, Stone, Torch, VERSION,
};

blockshapes::shapes! {
    mod wall {
        /// The area that the block above must cover for a wall's north side to rise to it.
        const NORTH_SIDE = box(7, 0, 0, 9, 16, 9);
    }
}

fn main() {
    let boxes: usize = COLLISION
        .shapes()
        .iter()
        .map(|shape| shape.boxes().len())
        .sum();
    println!(
        "{} blocks, {} states, {} distinct shapes of {boxes} boxes in all ten layers",
        COLLISION.blocks().count(),
        COLLISION.len(),
        COLLISION.shapes().len(),
    );

    let stairs = OakStairs {
        facing: Facing::North,
        half: Half::Bottom,
        shape: StairsShape::OuterLeft,
        waterlogged: false,
    };
    let anvil = Anvil {
        facing: Facing::East,
    };
    let pane = GlassPane {
        east: true,
        north: true,
        south: false,
        waterlogged: false,
        west: false,
    };
    println!("\n{stairs:?}\n{}", stairs.shape());
    println!("\n{pane:?}\n{}", pane.shape());
    println!("\n{anvil:?}\n{}", anvil.shape());

    println!("\nDoes this mob touch this pane, in cell (10, 64, 10)?");
    for feet in [[10.1, 64.0, 10.9], [10.5, 64.0, 10.8]] {
        let zombie = Aabb::from_feet(feet, 0.6, 1.95);
        let touches = COLLISION.at(pane.state(), [10, 64, 10]).overlaps(zombie);
        println!("  a zombie at {feet:?}: {touches}");
    }

    println!("\nDoes a wall's north side connect to the block above?");
    let slab = |r#type| OakSlab {
        r#type,
        waterlogged: false,
    };
    let above: [(&str, &Shape); 4] = [
        ("stone", Stone.shape()),
        ("that pane", pane.shape()),
        ("that anvil", anvil.shape()),
        ("a top slab", slab(SlabType::Top).shape()),
    ];
    for (name, shape) in above {
        let connects = shape
            .face(Direction::Down)
            .contains(wall::NORTH_SIDE.face(Direction::Up));
        println!("  under {name}: {connects}");
    }

    println!("\nDoes this block change force a new path?");
    let bars = IronBars {
        east: true,
        north: true,
        south: false,
        waterlogged: true,
        west: false,
    };
    let changes = [
        (
            "that pane to waterlogged iron bars",
            pane.state(),
            bars.state(),
        ),
        (
            "stone to a double slab",
            Stone.state(),
            slab(SlabType::Double).state(),
        ),
        (
            "stone to a bottom slab",
            Stone.state(),
            slab(SlabType::Bottom).state(),
        ),
    ];
    for (name, before, after) in changes {
        println!("  {name}: {}", !COLLISION.same_shape(before, after));
    }

    println!(
        "\n{:<12} stops a mob  can be aimed at  holds a torch  stops light",
        "Which block"
    );
    for state in [
        Stone.state(),
        Glass.state(),
        OakLeaves::default().state(),
        SoulSand.state(),
        Torch.state(),
    ] {
        println!(
            "  {:<10} {:<12} {:<16} {:<14} {}",
            COLLISION.block_name(state).unwrap_or_default(),
            !COLLISION.shape(state).is_empty(),
            !OUTLINE.shape(state).is_empty(),
            SUPPORT
                .shape(state)
                .face(Direction::Up)
                .supports(Support::Center),
            VERSION.light_dampening(state) == 15,
        );
    }
}
