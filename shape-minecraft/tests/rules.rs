//! The rules of `Version`, on the cases where they part from the library's own.

use blockshapes_minecraft::blockshapes::{
    Aabb, Axis, BlockSource, Direction, Hit, QueryError, World,
};
use blockshapes_minecraft::v26_1::{COLLISION, OCCLUSION, REACH, VERSION};
use blockshapes_minecraft::{Fluid, FluidKind, Fluids, MovingBlock, Shapes};

const STEP: f64 = 0.6_f32 as f64;
const SURFACE: f64 = (8.0_f32 / 9.0) as f64;
const UNKNOWN: u32 = 40_000;

fn state(description: &str) -> u32 {
    if description == "?" {
        UNKNOWN
    } else {
        COLLISION.state(description).unwrap()
    }
}

fn scene(blocks: &[([i32; 3], &str)]) -> impl Fn([i32; 3]) -> u32 + use<> {
    let blocks: Vec<_> = blocks
        .iter()
        .map(|&(cell, description)| (cell, state(description)))
        .collect();
    move |cell| {
        blocks
            .iter()
            .find(|block| block.0 == cell)
            .map_or(0, |block| block.1)
    }
}

fn world(blocks: &[([i32; 3], &str)]) -> World<'static, impl BlockSource<'static> + use<>> {
    COLLISION.world(scene(blocks))
}

fn player(x: f64, y: f64) -> Aabb {
    Aabb::new([x, y, 0.2], [x + 0.6, y + 1.8, 0.8])
}

const STONE: ([i32; 3], &str) = ([0, -1, 0], "stone");

#[test]
fn sneaking_goes_by_the_flag_and_the_fall() {
    let dx = |body, on_ground, fall| {
        VERSION
            .sneak(
                &world(&[STONE]),
                body,
                [0.1, -0.08, 0.0],
                STEP,
                on_ground,
                fall,
            )
            .unwrap()[0]
    };
    assert_eq!(dx(player(1.1, 0.0), true, 0.0), 0.0);
    assert_eq!(dx(player(1.1, 0.0), false, 0.0), 0.1);
    assert_eq!(dx(player(0.95, 0.3), false, 1.0), 0.1);
    assert_eq!(dx(player(0.95, 0.3), false, 0.25), 0.0);
    assert_eq!(dx(player(0.95, 0.3), false, 0.35), 0.1);
    let rising = VERSION.sneak(
        &world(&[STONE]),
        player(0.95, 0.0),
        [0.1, 0.4, 0.0],
        STEP,
        true,
        0.0,
    );
    assert_eq!(rising, Ok([0.1, 0.4, 0.0]));
}

#[test]
fn only_a_cube_is_ground_at_exactly_one_step_down() {
    let dx = |below, step| {
        VERSION
            .sneak(
                &world(&[STONE, below]),
                player(0.95, 0.0),
                [0.1, -0.08, 0.0],
                step,
                true,
                0.0,
            )
            .unwrap()[0]
    };
    assert_eq!(dx(([1, -2, 0], "stone"), 1.0), 0.1);
    assert_eq!(dx(([1, -1, 0], "stone_slab"), 0.5), 0.0);
    assert_eq!(dx(([1, -1, 0], "stone_slab"), 0.500_001), 0.1);
}

#[test]
fn a_boat_is_ground() {
    let boat = [Aabb::new([1.0, -1.0, 0.0], [2.0, -0.4, 1.0])];
    let world = world(&[STONE]).with_boxes(&boat);
    assert_eq!(
        VERSION.sneak(&world, player(0.95, 0.0), [0.1, 0.0, 0.0], STEP, true, 0.0),
        Ok([0.1, 0.0, 0.0])
    );
}

#[test]
fn bad_numbers_are_errors() {
    let (world, body) = (world(&[STONE]), player(0.2, 0.0));
    let sneak =
        |body, dx, step, fall| VERSION.sneak(&world, body, [dx, 0.0, 0.0], step, true, fall);
    assert_eq!(sneak(body, f64::NAN, STEP, 0.0), Err(QueryError::NotFinite));
    assert_eq!(
        sneak(body, 0.1, f64::INFINITY, 0.0),
        Err(QueryError::NotFinite)
    );
    assert_eq!(sneak(body, 0.1, STEP, f64::NAN), Err(QueryError::NotFinite));
    assert_eq!(sneak(body, 1e300, STEP, 0.0), Err(QueryError::OutOfRange));
    assert_eq!(sneak(body, 1e7, STEP, 0.0), Err(QueryError::TooManyCells));
    assert_eq!(
        sneak(Aabb::new(body.max, body.min), 0.1, STEP, 0.0),
        Err(QueryError::Inverted)
    );
    assert_eq!(
        VERSION.supporting(&world, body, [f64::NAN; 3]),
        Err(QueryError::NotFinite)
    );
    assert_eq!(
        VERSION.clip(|_| 0, [0.0; 3], [f64::NAN; 3], Shapes::Outline, Fluids::Any),
        Err(QueryError::NotFinite)
    );
    assert_eq!(
        VERSION.friction_cell(|_| 0, [f64::NAN, -1e300, 1e300], None),
        [0, i32::MIN, i32::MAX]
    );
}

#[test]
fn the_block_just_walked_off_still_supports() {
    let world = world(&[STONE]);
    assert_eq!(
        VERSION.supporting(&world, player(1.05, 0.0), [0.1, 0.0, 0.0]),
        Ok(Some([0, -1, 0]))
    );
    assert_eq!(
        VERSION.supporting(&world, player(1.05, 0.0), [0.0; 3]),
        Ok(None)
    );
    assert_eq!(
        VERSION.supporting(&world.with_f32_positions(), player(0.5, 0.0), [0.0; 3]),
        Ok(Some([0, -1, 0]))
    );
}

#[test]
fn friction_is_from_under_a_carpet_and_from_a_wall_but_not_a_fence() {
    let friction = |top: &str, height: f64| {
        let blocks = [([0, -1, 0], "ice"), ([0, 0, 0], top)];
        let body = player(0.9, height);
        let supporting = VERSION
            .supporting(&world(&blocks), body.translate([-0.3, 0.0, 0.0]), [0.0; 3])
            .unwrap();
        VERSION.friction_cell(scene(&blocks), body.feet(), supporting)
    };
    assert_eq!(friction("white_carpet", 0.0625), [0, -1, 0]);
    assert_eq!(friction("stone_slab", 0.5), [0, -1, 0]);
    assert_eq!(friction("cobblestone_wall", 1.5), [0, 0, 0]);
    let on =
        |top: &str| VERSION.friction_cell(scene(&[([0; 3], top)]), [0.5, 1.6, 0.5], Some([0; 3]));
    assert_eq!(
        ["oak_fence", "oak_fence_gate", "tuff_wall"].map(on),
        [[0, 1, 0], [0; 3], [0; 3]]
    );
    assert_eq!(
        VERSION.friction_cell(|_| 0, [-0.5, 0.0, -1.0], None),
        [-1, -1, -1]
    );
}

#[test]
fn powder_snow_catches_at_an_f32() {
    for floor in -2032..2032 {
        let body = player(0.2, f64::from(floor) + 1.5);
        let mut mover = VERSION.mover(body.min[1]);
        mover.fall_distance = 3.0;
        let snow = scene(&[([0, floor, 0], "powder_snow")]);
        let world = World::new(REACH, |cell| mover.shape_at(snow(cell), cell).unwrap());
        let fall = world.slide(body, [0.0, -1.0, 0.0]).unwrap();
        assert!(
            (fall.delta[1] - (f64::from(0.9_f32) - 1.5)).abs() < 1e-12,
            "at y = {floor}"
        );
    }
}

fn clip(blocks: &[([i32; 3], &str)], from: [f64; 3], to: [f64; 3], fluids: Fluids) -> Option<Hit> {
    VERSION
        .clip(scene(blocks), from, to, Shapes::Outline, fluids)
        .unwrap()
}

#[test]
fn each_mode_stops_at_its_fluids() {
    let heights = |block: &str| {
        [Fluids::None, Fluids::Sources, Fluids::Water, Fluids::Any].map(|fluids| {
            clip(
                &[([0; 3], block)],
                [0.5, 2.0, 0.5],
                [0.5, -2.0, 0.5],
                fluids,
            )
            .map(|hit| hit.point[1])
        })
    };
    let third = Some(f64::from(1.0_f32 / 3.0));
    assert_eq!(
        heights("water"),
        [None, Some(SURFACE), Some(SURFACE), Some(SURFACE)]
    );
    assert_eq!(
        heights("kelp"),
        [0.5625, SURFACE, SURFACE, SURFACE].map(Some)
    );
    assert_eq!(heights("water[level=5]"), [None, None, third, third]);
    assert_eq!(heights("lava"), [None, Some(SURFACE), None, Some(SURFACE)]);
    assert_eq!(heights("lava[level=9]"), [None, None, None, Some(SURFACE)]);
    assert_eq!(
        heights("oak_slab[type=top,waterlogged=true]"),
        [Some(1.0); 4]
    );
}

#[test]
fn a_fluid_under_more_of_itself_is_full() {
    let level = |above: &str| {
        clip(
            &[([0; 3], "water"), ([0, 1, 0], above)],
            [-1.0, 0.95, 0.5],
            [3.0, 0.95, 0.5],
            Fluids::Sources,
        )
    };
    let hits = [
        "water[level=7]",
        "oak_fence[waterlogged=true]",
        "lava",
        "air",
    ]
    .map(|above| level(above).map(|hit| hit.point[0]));
    assert_eq!(hits, [Some(0.0), Some(0.0), None, None]);
    let from_below = clip(
        &[([0; 3], "water")],
        [0.5, -1.0, 0.5],
        [0.5, 3.0, 0.5],
        Fluids::Any,
    )
    .unwrap();
    assert_eq!(
        (from_below.point[1], from_below.face),
        (0.0, Direction::Down)
    );
}

#[test]
fn a_ray_ends_at_the_first_cell_with_a_hit() {
    let along = |blocks: &[&str]| {
        let blocks: Vec<_> = (0..)
            .map(|x| [-x, 0, 0])
            .zip(blocks.iter().copied())
            .collect();
        let hit = VERSION.clip(
            scene(&blocks),
            [2.0, 0.5, 0.5],
            [-9.0, 0.5, 0.5],
            Shapes::Collision,
            Fluids::Any,
        );
        hit.map(|hit| hit.unwrap().cell[0]).ok()
    };
    assert_eq!(along(&["water[level=7]", "stone", "water"]), Some(-1));
    assert_eq!(
        along(&["water[level=7]", "air", "water", "stone"]),
        Some(-2)
    );
    assert_eq!(along(&["water", "?"]), Some(0));
    assert_eq!(along(&["water[level=7]", "?", "water"]), None);
}

#[test]
fn a_hit_from_inside_and_the_mouth_of_a_cauldron() {
    let diver = clip(
        &[([0; 3], "water")],
        [0.5; 3],
        [4.5, 0.5, 0.5],
        Fluids::Water,
    )
    .unwrap();
    assert_eq!(
        (diver.inside, diver.t, diver.point),
        (true, 0.001, [0.504, 0.5, 0.5])
    );
    let hit = clip(
        &[([0; 3], "cauldron")],
        [0.0, 1.4, 0.5],
        [2.0, -0.2, 0.5],
        Fluids::None,
    )
    .unwrap();
    assert_eq!((hit.face, hit.point[0]), (Direction::Up, 0.875));
}

#[test]
fn fluids() {
    let fluid = |description: &str| VERSION.fluid(state(description));
    let source = Fluid {
        kind: FluidKind::Water,
        amount: 8,
        is_source: true,
        is_falling: false,
    };
    assert_eq!(fluid("tall_seagrass"), Some(source));
    assert_eq!(
        fluid("copper_grate[waterlogged=true]"),
        Some(Fluid {
            is_falling: true,
            ..source
        })
    );
    assert_eq!(
        fluid("water[level=12]"),
        Some(Fluid {
            is_falling: true,
            is_source: false,
            ..source
        })
    );
    assert_eq!(["water_cauldron", "copper_grate"].map(fluid), [None; 2]);
    assert_eq!(
        [None, fluid("lava"), fluid("kelp")].map(|above| source.height(above)),
        [SURFACE, SURFACE, 1.0]
    );
}

#[test]
fn culling_is_not_light() {
    let is_hidden = |neighbour: &str, side| {
        OCCLUSION
            .shape(state("stone"))
            .hidden_by(OCCLUSION.shape(state(neighbour)), side)
    };
    assert!(
        !is_hidden("tinted_glass", Direction::East) && is_hidden("white_carpet", Direction::Up)
    );
    assert_eq!(
        ["tinted_glass", "white_carpet"].map(|block| VERSION.light_dampening(state(block))),
        [15, 0]
    );
}

#[test]
fn any_number_of_quarters_turns_a_state() {
    let sign = state("oak_sign[rotation=1]");
    assert_eq!(
        [
            VERSION.rotate(sign, i32::MIN),
            VERSION.mirror(sign, Axis::Y)
        ],
        [sign; 2]
    );
    assert_eq!(
        VERSION.rotate(sign, i32::MAX),
        state("oak_sign[rotation=13]")
    );
}

#[test]
fn a_piston_pushes_with_inner_faces_and_a_falling_fluid_needs_a_wall() {
    let stairs = MovingBlock {
        cell: [0; 3],
        state: state("oak_stairs[facing=west]"),
        direction: Direction::Up,
        is_extending: true,
        is_source: false,
        progress: 0.5,
    };
    // The top of the lower half goes on under the step, and sweeps an item that is inside the step.
    let item = Aabb::new([0.125, 0.25, 0.25], [0.375, 0.375, 0.5]);
    assert_eq!(VERSION.piston_push(stairs, item), Some(0.26));
    for idle in [
        MovingBlock {
            progress: 1.0,
            ..stairs
        },
        MovingBlock {
            progress: f32::NAN,
            ..stairs
        },
    ] {
        assert_eq!(VERSION.piston_push(idle, item), None);
    }

    let falls = |wall: &str| {
        VERSION.flow(
            scene(&[([0; 3], "water[level=8]"), ([1, 1, 0], wall)]),
            [0; 3],
        )[1]
    };
    assert_eq!(
        ["stone", "packed_ice", "ice", "oak_leaves"].map(falls),
        [-1.0, -1.0, 0.0, 0.0]
    );
    assert_eq!(VERSION.flow(|_| state("water"), [i32::MAX; 3]), [0.0; 3]);
    assert!(!VERSION.stops_fluid(0, 0, Direction::Up) && VERSION.stops_fluid(0, 1, Direction::Up));
}
