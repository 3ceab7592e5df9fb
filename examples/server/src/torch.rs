//! Placing a torch, which takes the support shape.

use blockshapes_minecraft::blockshapes::{Direction, Hit, Support};
use blockshapes_minecraft::v26_2::{Air, CaveAir, Facing, SUPPORT, Torch, WallTorch};

use crate::storage::Storage;

/// Puts a torch on the face that was hit, if that holds one and there is air beside it. Returns its cell.
pub fn place(storage: &Storage, hit: Hit) -> Option<[i32; 3]> {
    let on_wall = |facing: Facing| (WallTorch { facing }.state(), Support::Full);
    let (torch, needed) = match hit.face {
        Direction::Down => return None,
        Direction::Up => (Torch.state(), Support::Center),
        Direction::North => on_wall(Facing::North),
        Direction::South => on_wall(Facing::South),
        Direction::West => on_wall(Facing::West),
        Direction::East => on_wall(Facing::East),
    };
    let cell = std::array::from_fn(|axis| hit.cell[axis] + hit.face.offset()[axis]);
    let holds = SUPPORT
        .shape(storage.state(hit.cell))
        .face(hit.face)
        .supports(needed);
    let is_free = [Air.state(), CaveAir.state()].contains(&storage.state(cell));
    (holds && is_free && storage.set(cell, torch)).then_some(cell)
}
