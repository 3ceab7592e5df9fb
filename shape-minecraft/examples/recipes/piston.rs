//! One tick of all the moving pistons, and of the entities that they push.

use blockshapes_minecraft::blockshapes::{Aabb, BlockSource, Direction, QueryError, World};
use blockshapes_minecraft::{MovingBlock, Version};

/// The most that pistons move an entity along one axis in a tick.
const LIMIT: f64 = 0.51;

/// What a push needs to know of an entity.
pub struct Entity {
    pub aabb: Aabb,
    pub step_height: f64,
    pub on_ground: bool,
}

/// Pushes the entities, and moves each piston on. `blocks` is the world of collision, without the pistons. When a
/// piston's progress has reached 1, put its state into its cell and drop it from the list.
pub fn tick<'a>(
    version: &Version,
    blocks: &World<'_, impl BlockSource<'a>>,
    pistons: &mut [MovingBlock],
    entities: &mut [Entity],
) -> Result<(), QueryError> {
    let mut totals = vec![[0.0; 3]; entities.len()];
    for index in 0..pistons.len() {
        let piston = pistons[index];
        for (entity, total) in entities.iter_mut().zip(&mut totals) {
            let Some(push) = version.piston_push(piston, entity.aabb) else {
                continue;
            };
            let in_the_way = pistons
                .iter()
                .flat_map(|&other| boxes_met(version, other, movement(piston)));
            let in_the_way: Vec<Aabb> = in_the_way.collect();
            let world = blocks.by_ref().with_boxes(&in_the_way);
            shove(&world, entity, total, movement(piston), push)?;
            if let Some(back) = push_back(piston, entity.aabb) {
                shove(&world, entity, total, piston.direction, back)?;
            }
        }
        pistons[index].progress = (piston.progress + 0.5).min(1.0);
    }
    Ok(())
}

pub fn movement(piston: MovingBlock) -> Direction {
    if piston.is_extending {
        piston.direction
    } else {
        piston.direction.opposite()
    }
}

/// What an entity runs into while it is being pushed. It passes through whatever moves the same way.
pub fn boxes_met(
    version: &Version,
    piston: MovingBlock,
    pushed: Direction,
) -> impl Iterator<Item = Aabb> {
    let name = version.collision().block_name(piston.state);
    let has_base = piston.is_source
        && !piston.is_extending
        && matches!(name, Some("piston" | "sticky_piston"));
    let moves_along = piston.progress < 1.0 && movement(piston) == pushed;
    // The base, which stands still, is the first box.
    version.moving_boxes(piston).take(if moves_along {
        has_base.into()
    } else {
        usize::MAX
    })
}

/// A retracting piston pushes an entity that it has pulled into its base back out of that.
pub fn push_back(piston: MovingBlock, body: Aabb) -> Option<f64> {
    let cell = Aabb::CELL.translate(piston.cell.map(f64::from));
    let inside = body
        .intersection(cell)
        .filter(|_| piston.is_source && !piston.is_extending)?;
    let axis = piston.direction.axis() as usize;
    let way_out = |part: Aabb| match piston.direction.offset()[axis] {
        1 => cell.max[axis] - part.min[axis] + 0.01,
        _ => part.max[axis] - cell.min[axis] + 0.01,
    };
    let step = f64::from((piston.progress + 0.5) - piston.progress);
    ((way_out(body) - way_out(inside)).abs() < 0.01).then(|| way_out(body).min(step) + 0.01)
}

/// An ordinary move, within what is left of the tick's limit. `total` is what has been asked so far.
fn shove<'a>(
    world: &World<'_, impl BlockSource<'a>>,
    entity: &mut Entity,
    total: &mut [f64; 3],
    way: Direction,
    distance: f64,
) -> Result<(), QueryError> {
    let axis = way.axis() as usize;
    let new_total = (total[axis] + f64::from(way.offset()[axis]) * distance).clamp(-LIMIT, LIMIT);
    let mut delta = [0.0; 3];
    delta[axis] = new_total - std::mem::replace(&mut total[axis], new_total);
    if delta[axis].abs() > f64::from(1e-5_f32) {
        entity.aabb = world
            .walk(entity.aabb, delta, entity.step_height, entity.on_ground)?
            .aabb;
    }
    Ok(())
}
