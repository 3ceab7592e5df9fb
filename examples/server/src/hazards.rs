//! What hurts a mob: a block around its eyes, and the blocks that it has entered.

use blockshapes_minecraft::blockshapes::{Aabb, QueryError, Shape, World};
use blockshapes_minecraft::v26_2::{Block, INSIDE, SUFFOCATION};

use crate::level::Level;

/// A box that is no further than this into a block has not entered it.
const SKIN: f64 = 1e-5_f32 as f64;

pub fn suffocates(level: &Level, eyes: [f64; 3], width: f64) -> bool {
    let width = f64::from(0.8 * width as f32);
    let head = Aabb::from_center(eyes, [width, 1e-6, width]);
    head.cells()
        .any(|cell| SUFFOCATION.at(level.state(cell), cell).overlaps(head))
}

/// The damage of entering a state.
pub fn damage(state: u32) -> f64 {
    match Block::from_state(state) {
        Some(Block::Cactus(_) | Block::Fire(_)) => 1.0,
        Some(Block::SweetBerryBush(bush)) if bush.age > 0 => 1.0,
        Some(Block::SoulFire(_)) => 2.0,
        Some(Block::LavaCauldron(_)) => 4.0,
        _ => 0.0,
    }
}

/// The cells of the harmful blocks that a body has touched on a move, each once. Minecraft takes the move
/// one axis at a time, in the order in which it slid.
pub fn entered(
    level: &Level,
    start: Aabb,
    wanted: [f64; 3],
    moved: [f64; 3],
) -> Result<Vec<[i32; 3]>, QueryError> {
    let harmful = World::new(INSIDE.reach(), |cell| match level.state(cell) {
        state if damage(state) > 0.0 => INSIDE.at(state, cell),
        _ => Shape::empty().at(cell),
    });
    let mut body = start.inflate(-SKIN);
    let mut cells = Vec::new();
    let axes = if wanted[0].abs() < wanted[2].abs() {
        [1, 2, 0]
    } else {
        [1, 0, 2]
    };
    // The first leg is taken even if it is empty, so that a mob which stands still is found too.
    for axis in axes
        .into_iter()
        .filter(|&axis| axis == 1 || moved[axis] != 0.0)
    {
        let mut leg = [0.0; 3];
        leg[axis] = moved[axis];
        for block in harmful.collisions_along(body, leg) {
            let cell = block?.cell();
            if !cells.contains(&cell) {
                cells.push(cell);
            }
        }
        body = body.translate(leg);
    }
    Ok(cells)
}
