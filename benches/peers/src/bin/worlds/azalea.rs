//! The same world in azalea's own storage.

use std::collections::BTreeMap;
use std::sync::Arc;

use azalea_block::BlockState;
use azalea_core::position::{BlockPos, ChunkPos};
use azalea_physics::clip::{BlockShapeType, ClipContext, FluidPickType, clip};
use azalea_physics::collision::Shapes;
use azalea_physics::collision::world_collisions::get_block_collisions;
use azalea_world::{Chunk, ChunkStorage, World};
use blockshapes::Aabb;
use blockshapes_peers::common_forms::{AZALEA_AXES, azalea_box, azalea_digest, vec3};

use crate::level::cells;
use crate::rays::Segment;
use crate::scenes::Scene;

pub struct Azalea {
    pub world: World,
    /// The world holds its chunks weakly.
    _chunks: Vec<Arc<dyn Send + Sync>>,
}

impl Azalea {
    pub fn new(scene: &Scene) -> Azalea {
        let mut storage = ChunkStorage::default();
        let mut chunks = BTreeMap::new();
        for (&position @ [x, _, z], states) in &scene.sections {
            chunks
                .entry([x, z])
                .or_insert_with(|| storage.upsert(ChunkPos::new(x, z), Chunk::default()));
            for ([x, y, z], &state) in cells(position)
                .zip(states)
                .filter(|(_, state)| **state != 0)
            {
                let state = BlockState::try_from(state).expect("azalea has the same states");
                storage.set_block_state(BlockPos::new(x, y, z), state);
            }
        }
        Azalea {
            world: World::from(storage),
            _chunks: chunks.into_values().map(|chunk| chunk as _).collect(),
        }
    }

    pub fn overlaps(&self, aabb: Aabb) -> bool {
        !get_block_collisions(&self.world, &azalea_box(aabb.inflate(-1e-7))).is_empty()
    }

    /// Its own slide is private, so this is put together from the parts that it is made of.
    pub fn slide(&self, mut aabb: Aabb, mut delta: [f64; 3]) -> [f64; 3] {
        let shapes = get_block_collisions(&self.world, &azalea_box(aabb.expand_towards(delta)));
        for axis in if delta[0].abs() < delta[2].abs() {
            [1, 2, 0]
        } else {
            [1, 0, 2]
        } {
            delta[axis] =
                Shapes::collide(AZALEA_AXES[axis], &azalea_box(aabb), &shapes, delta[axis]);
            aabb.min[axis] += delta[axis];
            aabb.max[axis] += delta[axis];
        }
        delta
    }

    pub fn raycast(&self, [from, to]: Segment) -> Option<f64> {
        let context = ClipContext {
            from: vec3(from),
            to: vec3(to),
            block_shape_type: BlockShapeType::Collider,
            fluid_pick_type: FluidPickType::None,
        };
        azalea_digest(Some(clip(&self.world.chunks, context)), from)
    }
}
