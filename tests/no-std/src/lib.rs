#![no_std]

use blockshapes::{Aabb, Movement, QueryError};

pub fn fall(states: &[u32; 16], entity: Aabb) -> Result<Movement, QueryError> {
    let world = blockshapes_minecraft::v26_1::COLLISION.world(|[_, y, _]| states[y as usize % 16]);
    world.walk(entity, [0.0, -1.0, 0.0], 0.6, false)
}
