//! Bodies of all sizes and speeds, around the corner of eight sections. The level's masks and quick exits must give what
//! a plain look at every cell gives.

use blockshapes::{Aabb, World};
use blockshapes_minecraft::{Body, ChunkMap, FluidKind, Version};
use fastrand::Rng;

use crate::{ALL, state};

const BLOCKS: [&str; 16] = [
    "stone",
    "stone",
    "oak_slab",
    "oak_slab[waterlogged=true]",
    "oak_stairs[facing=east]",
    "oak_fence[north=true]",
    "piston_head[facing=west,short=false]",
    "white_carpet",
    "soul_sand",
    "bamboo",
    "scaffolding",
    "powder_snow",
    "cobweb",
    "water",
    "water[level=3]",
    "lava",
];

/// A floor whose top is at 0, with blocks strewn over and into it. It is built by edits as well as by filling.
pub fn clutter(version: &'static Version, random: &mut Rng) -> ChunkMap {
    let (mut map, stone) = (ChunkMap::new(version), state(version, "stone"));
    let states = BLOCKS.map(|block| state(version, block));
    for column in 0..36 {
        map.fill([column / 6 - 3, -1, column % 6 - 3], |_| stone)
            .unwrap();
    }
    for _ in 0..500 {
        let cell = [random.i32(-10..10), random.i32(-2..4), random.i32(-10..10)];
        map.set(cell, states.get(random.usize(..20)).copied().unwrap_or(0))
            .unwrap();
    }
    map
}

pub fn body_and_move(random: &mut Rng) -> (Body, [f64; 3]) {
    let sizes = [
        (0.6, 1.8),
        (0.6, 1.8),
        (0.25, 0.25),
        (1.0, 1.0),
        (1.4, 0.9),
        (4.0, 4.0),
        (16.0, 8.0),
    ];
    let (width, height) = random.choice(sizes).unwrap();
    let speed = random.choice([0.125, 0.125, 0.25, 1.0, 4.0, 16.0]).unwrap();
    // Round numbers put a body flush against faces, and on the borders of cells.
    let is_round = random.bool();
    let mut within = |limit: f64| match is_round {
        true => f64::from(random.i8(-32..=32)) / 32.0 * limit,
        false => (2.0 * random.f64() - 1.0) * limit,
    };
    let (position, delta) = (
        [within(8.0), within(4.0).max(0.0), within(8.0)],
        [within(speed), within(speed) - 0.0625, within(speed)],
    );
    let mut body = Body::new(position, width, height);
    body.on_ground = random.bool();
    (body, delta)
}

fn for_each_case(mut check: impl FnMut(&'static Version, &ChunkMap, Body, [f64; 3])) {
    let mut random = Rng::with_seed(3);
    for &version in ALL {
        let map = clutter(version, &mut random);
        for _ in 0..1500 {
            let (body, delta) = body_and_move(&mut random);
            check(version, &map, body, delta);
        }
    }
}

/// `World::walk` is a separate implementation, which the runtime's tests hold to a naive model. It parts from the game
/// only for a body that is inside a block, and at the last bits.
#[test]
fn a_move_is_a_walk_through_a_world_without_masks() {
    let mut compared = [0; 2];
    for_each_case(|version, map, mut body, delta| {
        let (mover, state_at) = (version.mover(body.position[1]), |cell| {
            map.get(cell).unwrap()
        });
        let world = World::new(version.collision().reach(), |cell| {
            mover.shape_at(state_at(cell), cell).unwrap()
        });
        let world = world.with_step_rule(version.step_rule());
        let start = body;
        if world.overlaps(body.aabb()).unwrap() {
            return;
        }
        let walked = world
            .walk(body.aabb(), delta, body.step_height.into(), body.on_ground)
            .unwrap();
        let moved = map.level().move_body(&mut body, delta, &[]).unwrap();
        let is_same = (0..3).all(|axis| (moved.delta[axis] - walked.delta[axis]).abs() < 1e-6);
        assert!(
            is_same,
            "{version:?} {start:?} {delta:?}: {moved:?}, not {walked:?}"
        );

        let mover = version.mover(body.position[1]);
        let world = World::new(version.collision().reach(), |cell| {
            mover.shape_at(state_at(cell), cell).unwrap()
        });
        if body.on_ground && moved.fell < 2.5 {
            let supporting = version
                .supporting(&world, body.aabb(), moved.delta)
                .unwrap();
            // The middle of a box may differ from the position in its last bit, and so break a tie the other way.
            if body.aabb().feet() == body.position {
                assert_eq!(
                    moved.supporting.map(|block| block.cell),
                    supporting,
                    "{version:?} {start:?} {delta:?}"
                );
            }
        }
        compared[usize::from(body.on_ground)] += 1;
    });
    assert!(compared.iter().all(|&count| count > 500), "{compared:?}");
}

#[test]
fn a_body_is_in_each_fluid_whose_surface_is_above_its_feet() {
    let mut wet = 0;
    for_each_case(|version, map, body, _| {
        let (found, inner) = (
            map.level().surroundings(&body).unwrap(),
            body.aabb().inflate(-0.001),
        );
        for (kind, immersion) in [
            (FluidKind::Water, found.water),
            (FluidKind::Lava, found.lava),
        ] {
            let fluid_at = |cell| version.fluid(map.get(cell).unwrap());
            let top = |[x, y, z]: [i32; 3]| {
                let fluid = fluid_at([x, y, z]).filter(|fluid| fluid.kind == kind)?;
                Some(f64::from(y) + fluid.height(fluid_at([x, y + 1, z])))
            };
            let tops = Vec::from_iter(
                inner
                    .cells()
                    .filter_map(top)
                    .filter(|&top| top >= inner.min[1]),
            );
            let height = tops
                .iter()
                .fold(0.0, |most: f64, top| most.max(top - body.position[1]));
            assert!(
                immersion.cells as usize == tops.len()
                    && (immersion.height - height).abs() < 0.0011,
                "{version:?} {body:?}"
            );
            wet += tops.len().min(1);
        }
    });
    assert!(wet > 1000);
}

#[test]
fn a_move_enters_the_cobwebs_at_its_end_and_none_off_its_path() {
    let mut count = 0;
    for_each_case(|version, map, mut body, delta| {
        let (start, level, cobweb) = (body.aabb(), map.level(), state(version, "cobweb"));
        let moved = level.move_body(&mut body, delta, &[]).unwrap();
        let cells = Vec::from_iter(
            level
                .entered(&body, &[moved])
                .map(|entered| entered.unwrap().cell),
        );
        for cell in body
            .aabb()
            .inflate(-0.001)
            .cells()
            .filter(|&cell| map.get(cell) == Some(cobweb))
        {
            assert!(cells.contains(&cell), "{version:?} {body:?} {delta:?}");
            count += 1;
        }
        // The walk of 1.21.8 takes whole cells around a corner of the box, and so strays by one.
        let path = start
            .union(body.aabb())
            .inflate(if version.name() == "1.21.8" { 1.0 } else { 0.0 });
        let is_on_path =
            |cell: &[i32; 3]| path.intersects(Aabb::CELL.translate(cell.map(f64::from)));
        assert!(
            cells.iter().all(is_on_path),
            "{version:?} {body:?} {delta:?}"
        );
    });
    assert!(count > 1000);
}
