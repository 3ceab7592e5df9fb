//! `Version`, and the four layers that came with it. It uses no struct, so `one-version/` runs it too.

use blockshapes_minecraft::blockshapes::{Aabb, Axis, Direction, StepRule, Table};
use blockshapes_minecraft::{Fluid, FluidKind, Fluids, Mover, Shapes, Version};

use crate::version::{
    COLLISION, DYNAMIC_COLLISION, INSIDE, INTERACTION, LIGHT, OCCLUSION, OUTLINE, SUFFOCATION,
    SUPPORT, VERSION, VISUAL,
};

fn state(description: &str) -> u32 {
    COLLISION.state(description).unwrap()
}

fn only(description: &str) -> impl Fn([i32; 3]) -> u32 + use<> {
    let state = state(description);
    move |cell| if cell == [0; 3] { state } else { 0 }
}

#[test]
fn a_version_is_a_value() {
    fn is_plain<T: Eq + std::fmt::Debug + Sync>(_: &T) {}
    static CHOSEN: &Version = &VERSION;
    const NAME: &str = VERSION.name();
    const TABLES: [&Table; 10] = [
        VERSION.collision(),
        VERSION.dynamic_collision(),
        VERSION.outline(),
        VERSION.support(),
        VERSION.interaction(),
        VERSION.light(),
        VERSION.occlusion(),
        VERSION.visual(),
        VERSION.inside(),
        VERSION.suffocation(),
    ];
    is_plain(CHOSEN);
    assert!(NAME.starts_with("26."));
    assert_eq!(CHOSEN.step_rule(), StepRule::Current);
    let statics = [
        &COLLISION,
        &DYNAMIC_COLLISION,
        &OUTLINE,
        &SUPPORT,
        &INTERACTION,
        &LIGHT,
        &OCCLUSION,
        &VISUAL,
        &INSIDE,
        &SUFFOCATION,
    ];
    let filled = |table: &Table| u8::from(!table.shape(state("glass")).is_empty());
    assert_eq!(TABLES.map(filled), [1, 1, 1, 1, 0, 0, 0, 0, 1, 0]);
    assert_eq!(statics.map(filled), TABLES.map(filled));
}

#[test]
fn facts() {
    let flags = |block: &str| {
        [
            VERSION.is_solid(state(block)),
            VERSION.blocks_motion(state(block)),
            VERSION.conducts_redstone(state(block)),
            VERSION.blocks_view(state(block)),
        ]
    };
    assert_eq!(flags("stone"), [true; 4]);
    assert_eq!(flags("cobweb"), [true, false, false, false]);
    assert_eq!(
        ["stone", "water", "glass"].map(|block| VERSION.light_dampening(state(block))),
        [15, 1, 0]
    );
    assert!(VERSION.stops_light(state("oak_slab"), 0, Direction::Down));
    let east = state("wall_torch[facing=east]");
    assert_eq!(
        [VERSION.rotate(east, 1), VERSION.mirror(east, Axis::X)],
        ["wall_torch[facing=south]", "wall_torch[facing=west]"].map(state)
    );
}

#[test]
fn fluids() {
    let source = Fluid {
        kind: FluidKind::Water,
        amount: 8,
        is_source: true,
        is_falling: false,
    };
    assert_eq!(VERSION.fluid(state("kelp")), Some(source));
    assert_eq!(source.height(Some(source)), 1.0);
    // Both enums can be matched without a wildcard.
    let is_hot = |kind: FluidKind| match kind {
        FluidKind::Water => false,
        FluidKind::Lava => true,
    };
    assert!(is_hot(VERSION.fluid(state("lava")).unwrap().kind));
    let stops_at_flowing_lava = |fluids: Fluids| match fluids {
        Fluids::None | Fluids::Sources | Fluids::Water => false,
        Fluids::Any => true,
    };
    for shapes in [Shapes::Collision, Shapes::Outline, Shapes::Visual] {
        for fluids in [Fluids::None, Fluids::Sources, Fluids::Water, Fluids::Any] {
            let (from, to) = ([0.5, 2.0, 0.5], [0.5, -1.0, 0.5]);
            let hit = VERSION.clip(only("lava[level=2]"), from, to, shapes, fluids);
            assert_eq!(hit.unwrap().is_some(), stops_at_flowing_lava(fluids));
        }
    }
}

#[test]
fn the_ground() {
    let world = COLLISION.world(only("ice"));
    let player = Aabb::from_feet([1.25, 1.0, 0.5], 0.6, 1.8);
    assert_eq!(
        VERSION.sneak(&world, player, [0.1, -0.08, 0.0], 0.6, true, 0.0),
        Ok([0.0, -0.08, 0.0])
    );
    let supporting = VERSION.supporting(&world, player, [0.0; 3]).unwrap();
    assert_eq!(supporting, Some([0; 3]));
    assert_eq!(
        VERSION.friction_cell(only("ice"), player.feet(), supporting),
        [0; 3]
    );
}

#[test]
fn a_mover_of_any_version() {
    const STANDING: Mover = VERSION.mover(1.0);
    let mut mover: Mover<&Version> = STANDING;
    let holds = |mover: Mover| {
        let scaffolding = mover.shape_at(state("scaffolding"), [0; 3]);
        !scaffolding.unwrap().shape().is_empty()
    };
    assert!(holds(mover));
    mover.is_descending = true;
    assert!(!holds(mover) && mover != STANDING);
    let own: crate::version::Mover = crate::version::Mover::new(1.0);
    assert_eq!(own.feet, 1.0);
}
