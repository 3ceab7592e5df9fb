//! The game's shapes, as each rival holds them.

use azalea_block::BlockState;
use azalea_physics::collision::{BlockWithShape, VoxelShape};
use blockshapes_peers::common_forms::game_lists;
use parry3d_f64::math::{Pose, Vector};
use parry3d_f64::shape::{Compound, Cuboid, SharedShape};

use crate::list::{Box6, ListTable};
use crate::minecraft::COLLISION;

pub struct Rivals {
    /// The game's own box lists, read from the file and not from us.
    pub lists: ListTable,
    /// By the list's shape id. A compound cannot be empty.
    compounds: Vec<Option<Compound>>,
}

impl Rivals {
    pub fn load() -> Rivals {
        let lists = game_lists(&COLLISION);
        let mut compounds = Vec::new();
        for state in 0..COLLISION.len() as u32 {
            if usize::from(lists.ids[state as usize]) == compounds.len() {
                let parts = lists
                    .shape(state)
                    .iter()
                    .map(cuboid)
                    .map(|(pose, cuboid)| (pose, SharedShape::new(cuboid)));
                compounds
                    .push((!lists.shape(state).is_empty()).then(|| Compound::new(parts.collect())));
            }
        }
        Rivals { lists, compounds }
    }

    #[inline]
    pub fn parry(&self, state: u32) -> Option<&Compound> {
        self.compounds[usize::from(self.lists.ids[state as usize])].as_ref()
    }
}

/// A little smaller than the box, because parry counts touching as intersecting.
pub fn cuboid(b: &Box6) -> (Pose, Cuboid) {
    let min = Vector::new(b[0], b[1], b[2]);
    let max = Vector::new(b[3], b[4], b[5]);
    (
        Pose::from_translation((min + max) / 2.0),
        Cuboid::new((max - min) / 2.0 - 1e-8),
    )
}

#[inline]
pub fn azalea_state(state: u32) -> BlockState {
    BlockState::try_from(state).expect("azalea has the same states")
}

#[inline]
pub fn azalea(state: u32) -> &'static VoxelShape {
    azalea_state(state).collision_shape()
}
