//! A small structure, placed mirrored and turned.

use blockshapes_minecraft::blockshapes::{Axis, StateError};
use blockshapes_minecraft::v26_2::{COLLISION, VERSION};

use crate::storage::Storage;

/// A gate between a fence and a pillar, with a step before it and a torch.
const GATEWAY: [([i32; 3], &str); 7] = [
    ([0, 0, 0], "oak_fence_gate[facing=north]"),
    ([0, 0, 1], "oak_stairs[facing=north]"),
    ([1, 0, 0], "stone_bricks"),
    ([1, 1, 0], "oak_log[axis=z]"),
    ([2, 1, 0], "wall_torch[facing=east]"),
    ([-1, 0, 0], "oak_fence[east=true,west=true]"),
    ([-2, 0, 0], "oak_fence[east=true]"),
];

/// Mirrors first, as Minecraft does, and then turns about `origin`. Returns how many blocks were in loaded cells.
///
/// Each state here is used once. A large structure should turn its palette, and not each of its blocks.
pub fn place(
    storage: &Storage,
    origin: [i32; 3],
    flip: Option<Axis>,
    clockwise_quarters: i32,
) -> Result<usize, StateError> {
    let mut placed = 0;
    for (mut offset, description) in GATEWAY {
        let mut state = COLLISION.state(description)?;
        if let Some(flip @ (Axis::X | Axis::Z)) = flip {
            offset[flip as usize] *= -1;
            state = VERSION.mirror(state, flip);
        }
        let offset = (0..clockwise_quarters.rem_euclid(4)).fold(offset, |[x, y, z], _| [-z, y, x]);
        let cell = std::array::from_fn(|axis| origin[axis] + offset[axis]);
        placed += usize::from(storage.set(cell, VERSION.rotate(state, clockwise_quarters)));
    }
    Ok(placed)
}
