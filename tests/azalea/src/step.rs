//! `StepRule::Legacy` against azalea's own move.

use std::collections::BTreeMap;

use azalea_block::BlockState;
use azalea_core::position::{BlockPos, ChunkPos, Vec3};
use azalea_entity::{EntityBundle, Position, metadata::Sprinting};
use azalea_physics::collision::entity_collisions::{AabbQuery, CollidableEntityQuery};
use azalea_physics::collision::{MoveCtx, MoverType, move_colliding};
use azalea_registry::builtin::EntityKind;
use azalea_world::{Chunk, ChunkStorage, World, WorldName};
use bevy_ecs::system::SystemState;
use blockshapes::{Aabb, StepRule};
use blockshapes_minecraft::v26_1::{COLLISION, Stone};
use fastrand::Rng;

const STREET: i32 = 64;
const FURNITURE: [&str; 8] = [
    "oak_slab",
    "oak_stairs",
    "white_carpet",
    "oak_fence",
    "snow",
    "oak_trapdoor",
    "red_bed",
    "stone",
];

fn vec3([x, y, z]: [f64; 3]) -> Vec3 {
    Vec3 { x, y, z }
}

/// azalea's whole move, which steps by the rule of before 1.21. It returns the new position.
fn walker(world: &World) -> impl FnMut(Aabb, [f64; 3], bool) -> [f64; 3] {
    let mut ecs = bevy_ecs::world::World::new();
    let mob = EntityBundle::new(
        Default::default(),
        Vec3::ZERO,
        EntityKind::Zombie,
        WorldName::new("minecraft:overworld"),
    );
    let source_entity = ecs.spawn_empty().id();
    let mut queries = SystemState::<(AabbQuery, CollidableEntityQuery)>::new(&mut ecs);
    // The queries borrow the first store, so the position needs another.
    let mut positions = bevy_ecs::world::World::new();
    let holder = positions.spawn(mob.position).id();
    move |aabb, delta, on_ground| {
        let (aabb_query, collidable_entity_query) = queries.get(&ecs);
        let mut physics = mob.physics.clone();
        physics.bounding_box = azalea_core::aabb::Aabb {
            min: vec3(aabb.min),
            max: vec3(aabb.max),
        };
        physics.set_on_ground(on_ground);
        let mut position = positions
            .get_mut::<Position>(holder)
            .expect("it was spawned");
        **position = vec3(aabb.feet());
        let mut context = MoveCtx {
            mover_type: MoverType::Own,
            world,
            position,
            physics: &mut physics,
            source_entity,
            aabb_query: &aabb_query,
            collidable_entity_query: &collidable_entity_query,
            physics_state: None,
            attributes: &mob.attributes,
            abilities: None,
            direction: mob.direction,
            sprinting: Sprinting(false),
            on_climbable: mob.on_climbable,
            pose: None,
            jumping: mob.jumping,
        };
        move_colliding(&mut context, vec3(delta));
        [context.position.x, context.position.y, context.position.z]
    }
}

/// One chunk of floor, with things on it, and some at the height of a head.
fn street(random: &mut Rng) -> BTreeMap<[i32; 3], u32> {
    let mut states = BTreeMap::new();
    for [x, z] in (0..256).map(|at| [at % 16, at / 16]) {
        states.insert([x, STREET - 1, z], Stone.state());
        for (y, percent) in [(STREET, 60), (STREET + 2, 15)] {
            if random.u8(..100) < percent {
                let block = COLLISION.block(random.choice(FURNITURE).unwrap()).unwrap();
                states.insert([x, y, z], random.u32(block));
            }
        }
    }
    states
}

#[test]
fn the_older_step_is_azaleas() {
    let random = &mut Rng::with_seed(1);
    let states = street(random);
    let mut storage = ChunkStorage::default();
    let _chunk = storage.upsert(ChunkPos::new(0, 0), Chunk::default());
    for (&[x, y, z], &state) in &states {
        storage.set_block_state(BlockPos::new(x, y, z), BlockState::try_from(state).unwrap());
    }
    let theirs = World::from(storage);
    let mut their_walk = walker(&theirs);
    let ours = COLLISION
        .world(|cell| states.get(&cell).copied().unwrap_or(0))
        .with_step_rule(StepRule::Legacy);

    let mut steps = 0;
    for _ in 0..20_000 {
        let [x, z] = [0; 2].map(|_| 2.0 + 12.0 * random.f64());
        let small = Aabb::from_feet([x, f64::from(STREET) + 1.5, z], 0.6, 0.4);
        let aabb = Aabb::from_feet(
            ours.slide(small, [0.0, -3.0, 0.0]).unwrap().aabb.feet(),
            0.6,
            1.8,
        );
        if ours.overlaps(aabb).unwrap() {
            continue;
        }
        let delta = [random.f64() - 0.5, -0.0784, random.f64() - 0.5];
        let moved = ours.walk(aabb, delta, 0.6, true).unwrap();
        let expected = their_walk(aabb, delta, true);
        let is_near = |axis: usize| (moved.aabb.feet()[axis] - expected[axis]).abs() < 1e-6;
        assert!(
            (0..3).all(is_near),
            "{aabb:?} by {delta:?}: {moved:?}, not {expected:?}"
        );
        steps += usize::from(moved.delta[1] > 0.0);
    }
    assert!(steps > 200, "{steps}");
}
