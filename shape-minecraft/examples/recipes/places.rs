//! Where an entity can be: the floor for a dismount, the exit of a portal, and whether a player's move is allowed.

use blockshapes_minecraft::Version;
use blockshapes_minecraft::blockshapes::{Aabb, BlockSource, QueryError, World};

/// How far above the bottom of `cell` an entity is put when it dismounts. `None` over air, and over a block
/// that does not come up to the cell. Dismounting takes only a floor that is under 1. The answer is the top of the block's
/// bounds, which for an open door is no floor, so a path finder must use `World::strides`.
pub fn floor_height(
    version: &Version,
    state_at: impl Fn([i32; 3]) -> u32,
    [x, y, z]: [i32; 3],
) -> Option<f64> {
    let top = |y: i32| Some(version.collision().get(state_at([x, y, z]))?.bounds()?.max[1]);
    top(y).or_else(|| top(y - 1).filter(|&top| top >= 1.0).map(|top| top - 1.0))
}

/// Where an entity comes out of a nether portal, if it would arrive at `body`. It may move by half its width, and up by
/// 1. If it is very large, or finds no room, it stays where it is.
pub fn portal_exit<'a>(
    world: &World<'_, impl BlockSource<'a>>,
    body: Aabb,
) -> Result<Aabb, QueryError> {
    let [width, height, _] = body.size();
    if width > 4.0 || height > 4.0 {
        return Ok(body);
    }
    let moves = Aabb::from_feet([0.0; 3], width, 1.0).inflate(1e-6);
    // Only blocks count.
    let way_out = world.by_ref().with_boxes(&[]).nearest_free(body, moves)?;
    Ok(body.translate(way_out.unwrap_or_default()))
}

/// Does a move that a client reports end in any block or obstacle that the player was not in before? If so, a server
/// refuses it. Give the world the boxes of boats and shulkers as obstacles, and make it for a body that `is_placing`, so
/// that scaffolding and powder snow do not count.
pub fn enters_a_new_block<'a>(
    world: &World<'_, impl BlockSource<'a>>,
    old: Aabb,
    new: Aabb,
) -> Result<bool, QueryError> {
    let [old, new] = [old, new].map(|body| body.inflate(-f64::from(1e-5_f32)));
    for block in world.collisions(new) {
        if !block?.overlaps(old) {
            return Ok(true);
        }
    }
    Ok(world
        .obstacles()
        .iter()
        .any(|obstacle| obstacle.intersects(new) && !obstacle.intersects(old)))
}
