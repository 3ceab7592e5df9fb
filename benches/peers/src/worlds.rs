//! Moves and rays through a world of 32 x 32 x 32 cells. parry has no such queries.

use azalea_core::position::{BlockPos, ChunkPos};
use azalea_physics::clip::{BlockShapeType, ClipContext, FluidPickType, clip};
use azalea_physics::collision::Shapes;
use azalea_physics::collision::world_collisions::get_block_collisions;
use azalea_world::palette::{Palette, PalettedContainer};
use azalea_world::{BitStorage, Chunk, ChunkStorage};
use blockshapes::Aabb;
use fastrand::Rng;

use crate::Report;
use crate::list_world::ListWorld;
use crate::minecraft::COLLISION;
use crate::mixes::{AIR, Mix, STONE, TERRAIN, between};
use crate::rivals::{Rivals, azalea_box, azalea_state, corners, vec3};
use crate::single::{AZALEA_AXES, azalea_digest, digest, list_digest, our_digest};
use crate::timing::{INPUTS, contender};

const SIDE: i32 = 32;

fn cells() -> impl Iterator<Item = [i32; 3]> {
    (0..SIDE.pow(3)).map(|index| [index % SIDE, index / SIDE / SIDE, index / SIDE % SIDE])
}

/// Rolling ground with buildings on it, or else 30% of the cells filled at random.
fn generate(mix: &Mix, random: &mut Rng) -> Vec<u16> {
    let state = |[x, y, z]: [i32; 3]| match (
        mix.name,
        y - (14.0 + 1.5 * (f64::from(x) / 3.0).sin() + 1.5 * (f64::from(z) / 4.0).cos()) as i32,
    ) {
        (TERRAIN, ..0) => STONE,
        (TERRAIN, 0..3) if (x / 5 + z / 5) % 3 == 0 && random.bool() => {
            mix.states[mix.states.len() - 1 - random.usize(..mix.states.len() / 10)]
        }
        (TERRAIN, _) => AIR,
        _ if random.u8(..10) < 3 => mix.draw(random),
        _ => AIR,
    };
    cells().map(state).map(|state| state as u16).collect()
}

pub fn run(mix: &Mix, rivals: &Rivals, report: &mut Report) {
    let random = &mut Rng::with_seed(4);
    let states: Box<[u16; SIDE.pow(3) as usize]> =
        generate(mix, random).try_into().expect("one for each cell");
    let state_at =
        |[x, y, z]: [i32; 3]| u32::from(states[((y & 31) << 10 | (z & 31) << 5 | x & 31) as usize]);
    let world = COLLISION.world(state_at);
    let list_world = || ListWorld::new(|cell| rivals.lists.shape(state_at(cell)));

    // azalea's storage holds its chunks weakly.
    let mut storage = ChunkStorage::default();
    let _chunks = [[0, 0], [0, 1], [1, 0], [1, 1]].map(|[x, z]| {
        let mut chunk = Chunk::default();
        // Its palettes lose states as they grow past 256, so these start as a server would send them.
        for section in chunk.sections.iter_mut().filter(|_| mix.name != TERRAIN) {
            let storage = BitStorage::new(15, 4096, None).expect("the size is a section's");
            section.states = PalettedContainer {
                bits_per_entry: 15,
                palette: Palette::Global,
                storage,
            };
        }
        storage.upsert(ChunkPos::new(x, z), chunk)
    });
    for cell @ [x, y, z] in cells() {
        storage.set_block_state(BlockPos::new(x, y, z), azalea_state(state_at(cell)));
    }
    let azalea_world = azalea_world::World::from(storage);

    let players = std::iter::repeat_with(|| {
        (
            Aabb::from_feet(between([8.0; 3], [24.0, 22.0, 24.0], random), 0.6, 1.8),
            between([-0.3, -0.4, -0.3], [0.3, 0.2, 0.3], random),
        )
    });
    let settle = |(entity, delta): (Aabb, [f64; 3])| match mix.name {
        TERRAIN => (
            world
                .slide(entity, [0.0, -12.0, 0.0])
                .map_or(entity, |fallen| fallen.aabb),
            [delta[0], -0.08, delta[2]],
        ),
        _ => (entity, delta),
    };
    let moves: Vec<(Aabb, [f64; 3])> = players
        .filter(|&(entity, _)| world.overlaps(entity) == Ok(false))
        .map(settle)
        .take(INPUTS)
        .collect();

    report.row("World::slide", || {
        let mut list = list_world();
        vec![
            contender("ours", &moves, |&(entity, delta)| {
                world
                    .slide(entity, delta)
                    .map_or(f64::MAX, |moved| digest(moved.delta, 0))
            }),
            contender("list", &moves, move |&(entity, delta)| {
                digest(list.slide(corners(entity), delta), 0)
            }),
            // Its own slide is private, so this is put together from the parts that it is made of.
            contender(
                "azalea",
                &moves[..INPUTS / 8],
                |&(mut entity, mut delta)| {
                    let shapes = get_block_collisions(
                        &azalea_world,
                        &azalea_box(entity.expand_towards(delta)),
                    );
                    for axis in if delta[0].abs() < delta[2].abs() {
                        [1, 2, 0]
                    } else {
                        [1, 0, 2]
                    } {
                        delta[axis] = Shapes::collide(
                            AZALEA_AXES[axis],
                            &azalea_box(entity),
                            &shapes,
                            delta[axis],
                        );
                        entity.min[axis] += delta[axis];
                        entity.max[axis] += delta[axis];
                    }
                    digest(delta, 0)
                },
            ),
        ]
    });
    report.row("World::walk", || {
        let mut list = list_world();
        vec![
            contender("ours", &moves, |&(entity, delta)| {
                world
                    .walk(entity, delta, 0.6, true)
                    .map_or(f64::MAX, |moved| digest(moved.delta, 0))
            }),
            contender("list", &moves, move |&(entity, delta)| {
                digest(list.walk(corners(entity), delta, 0.6), 0)
            }),
        ]
    });

    // From each player's eyes, as far as a player reaches.
    let aim = |&(entity, _): &(Aabb, [f64; 3])| {
        let eyes = entity.translate([0.0, 1.62, 0.0]).feet();
        let look = between([-1.0; 3], [1.0; 3], random);
        let length = look.iter().map(|part| part * part).sum::<f64>().sqrt();
        [
            eyes,
            [0, 1, 2].map(|axis| eyes[axis] + look[axis] / length * 5.0),
        ]
    };
    let rays: Vec<[[f64; 3]; 2]> = moves.iter().map(aim).collect();
    report.row("World::raycast", || {
        let list = list_world();
        vec![
            contender("ours", &rays, |&[from, to]| {
                world.raycast(from, to).map_or(f64::MAX, our_digest)
            }),
            contender("list", &rays, move |&[from, to]| {
                list_digest(list.raycast(from, to), [from, to])
            }),
            contender("azalea", &rays, |&[from, to]| {
                let context = ClipContext {
                    from: vec3(from),
                    to: vec3(to),
                    block_shape_type: BlockShapeType::Collider,
                    fluid_pick_type: FluidPickType::None,
                };
                azalea_digest(Some(clip(&azalea_world.chunks, context)), from)
            }),
        ]
    });
}
