//! Aiming, which takes the outline and the interaction shape, and placing, which takes the support shape.

use blockshapes_minecraft::blockshapes::{Direction, Hit, QueryError, Support};
use blockshapes_minecraft::v26_1::{Air, CaveAir, Facing, INTERACTION, SUPPORT, Torch, WallTorch};

use crate::level::Level;

/// The block in sight. Over the mouth of a hopper or a cauldron, the face is that of the mouth.
pub fn aim(level: &Level, eyes: [f64; 3], target: [f64; 3]) -> Result<Option<Hit>, QueryError> {
    let Some(mut hit) = level.outline().raycast_crossed(eyes, target)? else {
        return Ok(None);
    };
    let mouth = INTERACTION
        .at(level.state(hit.cell), hit.cell)
        .raycast(eyes, target);
    if let Some(mouth) = mouth.filter(|mouth| mouth.t < hit.t) {
        hit.face = mouth.face;
    }
    Ok(Some(hit))
}

/// Puts a torch on the face that was hit, if that holds one and there is air beside it. Returns its cell.
pub fn place(level: &Level, hit: Hit) -> Option<[i32; 3]> {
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
        .shape(level.state(hit.cell))
        .face(hit.face)
        .supports(needed);
    let is_free = [Air.state(), CaveAir.state()].contains(&level.state(cell));
    (holds && is_free && level.set(cell, torch)).then_some(cell)
}
