//! A piston that pushes a mob against a wall, and a stream that carries one.

#[path = "../../../shape-minecraft/examples/recipes/piston.rs"]
mod piston;

use blockshapes_minecraft::blockshapes::{Aabb, Direction, QueryError};
use blockshapes_minecraft::v26_2::{Air, Stone, VERSION, Water};
use blockshapes_minecraft::{FluidKind, MovingBlock};
use fastrand::Rng;

use crate::level::Level;
use crate::mob::{Mob, STEP_HEIGHT};

/// What flowing water adds to an entity's velocity in each tick.
const CURRENT: f64 = 0.014;

/// Digs a channel that is one cell wide and two high, eastward from `start`, with stone all round it.
fn dig_channel(level: &Level, start: [i32; 3], length: i32) {
    let inside = Aabb::new([0.0; 3], [length.into(), 2.0, 1.0]).translate(start.map(f64::from));
    for cell in inside.inflate(1.0).cells() {
        let is_inside = inside.contains_point(cell.map(f64::from));
        level.set(
            cell,
            if is_inside {
                Air.state()
            } else {
                Stone.state()
            },
        );
    }
}

fn mob_in([x, y, z]: [i32; 3]) -> Mob {
    Mob::new(
        [f64::from(x) + 0.5, y.into(), f64::from(z) + 0.5],
        Rng::with_seed(0),
    )
}

/// A piston pushes a stone east from `start`, into the cell of a mob that has a wall behind it. Returns how far the mob
/// moves, and whether it then suffocates.
pub fn squeeze_a_mob(
    level: &Level,
    start @ [x, y, z]: [i32; 3],
) -> Result<(f64, bool), QueryError> {
    dig_channel(level, start, 2);
    let mut mob = mob_in([x + 1, y, z]);
    let mut pistons = [MovingBlock {
        cell: [x + 1, y + 1, z],
        state: Stone.state(),
        direction: Direction::East,
        is_extending: true,
        is_source: false,
        progress: 0.0,
    }];
    let mut pushed = [piston::Entity {
        aabb: mob.aabb,
        step_height: STEP_HEIGHT,
        on_ground: true,
    }];
    while pistons[0].progress < 1.0 {
        piston::tick(
            &VERSION,
            &level.collision(mob.mover()),
            &mut pistons,
            &mut pushed,
        )?;
    }
    level.set(pistons[0].cell, pistons[0].state);
    let distance = pushed[0].aabb.min[0] - mob.aabb.min[0];
    mob.aabb = pushed[0].aabb;
    mob.tick(level)?;
    Ok((distance, mob.damage > 0.0))
}

/// Adds the push of the water that a mob is in to its velocity. Shallow water counts for less beside deep water.
pub fn feel_the_current(level: &Level, mob: &mut Mob) -> Result<(), QueryError> {
    let (state_at, mut sum) = (&level.states(), [0.0; 3]);
    let body = mob.aabb.inflate(-0.001);
    for block in level.effects().collisions(body) {
        let cell @ [x, y, z] = block?.cell();
        let Some(water) = VERSION
            .fluid(state_at(cell))
            .filter(|fluid| fluid.kind == FluidKind::Water)
        else {
            continue;
        };
        let depth =
            f64::from(y) + water.height(VERSION.fluid(state_at([x, y + 1, z]))) - body.min[1];
        let (flow, weight) = (
            VERSION.flow(state_at, cell),
            if depth < 0.4 { depth.max(0.0) } else { 1.0 },
        );
        sum = [0, 1, 2].map(|axis| sum[axis] + weight * flow[axis]);
    }
    let length = sum.iter().map(|part| part * part).sum::<f64>().sqrt();
    if length > 0.0 {
        mob.push(sum.map(|part| part / length * CURRENT));
    }
    Ok(())
}

/// Lets water run east from `start`, with a mob in it that does not walk. Returns how far that is carried in five seconds.
pub fn float_a_mob(level: &Level, start @ [x, y, z]: [i32; 3]) -> Result<f64, QueryError> {
    dig_channel(level, start, 10);
    for step in 0..8 {
        level.set([x + i32::from(step), y, z], Water { level: step }.state());
    }
    let mut mob = mob_in(start);
    mob.wanders = false;
    for _ in 0..100 {
        feel_the_current(level, &mut mob)?;
        mob.tick(level)?;
    }
    Ok(mob.aabb.feet()[0] - (f64::from(x) + 0.5))
}
