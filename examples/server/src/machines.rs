//! A piston that pushes a mob against a wall, a stream that carries one, and a ladder out of a well.

#[path = "../../../shape-minecraft/examples/recipes/piston.rs"]
mod piston;

use blockshapes_minecraft::MovingBlock;
use blockshapes_minecraft::blockshapes::{Aabb, Direction, QueryError};
use blockshapes_minecraft::v26_2::{Air, Facing, Ladder, Stone, VERSION, Water};
use fastrand::Rng;

use crate::mob::Mob;
use crate::storage::Storage;

/// Digs a room of this size from `start`, with stone all round it.
fn dig(storage: &Storage, start: [i32; 3], size: [f64; 3]) {
    let inside = Aabb::new([0.0; 3], size).translate(start.map(f64::from));
    for cell in inside.inflate(1.0).cells() {
        let is_inside = inside.contains_point(cell.map(f64::from));
        storage.set(
            cell,
            if is_inside {
                Air.state()
            } else {
                Stone.state()
            },
        );
    }
}

/// A mob that stands still.
fn mob_in([x, y, z]: [i32; 3]) -> Mob {
    let mut mob = Mob::new(
        [f64::from(x) + 0.5, y.into(), f64::from(z) + 0.5],
        Rng::with_seed(0),
    );
    mob.wanders = false;
    mob
}

/// A piston pushes a stone east from `start`, into the cell of a mob that has a wall behind it. Returns how far the mob
/// moves, and whether it then suffocates.
pub fn squeeze_a_mob(
    storage: &Storage,
    start @ [x, y, z]: [i32; 3],
) -> Result<(f64, bool), QueryError> {
    dig(storage, start, [2.0, 2.0, 1.0]);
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
        aabb: mob.body.aabb(),
        step_height: mob.body.step_height.into(),
        on_ground: true,
    }];
    while pistons[0].progress < 1.0 {
        piston::tick(
            &VERSION,
            &storage.level().collision(Some(&mob.body)),
            &mut pistons,
            &mut pushed,
        )?;
    }
    storage.set(pistons[0].cell, pistons[0].state);
    let distance = pushed[0].aabb.feet()[0] - mob.body.position[0];
    mob.body.position[0] += distance;
    mob.tick(storage)?;
    Ok((distance, mob.damage > 0.0))
}

/// Lets water run east from `start`, with a mob in it that does not walk. Returns how far the mob is carried in five seconds.
pub fn float_a_mob(storage: &Storage, start @ [x, y, z]: [i32; 3]) -> Result<f64, QueryError> {
    dig(storage, start, [10.0, 2.0, 1.0]);
    for step in 0..8 {
        storage.set([x + i32::from(step), y, z], Water { level: step }.state());
    }
    let mut mob = mob_in(start);
    for _ in 0..100 {
        mob.tick(storage)?;
    }
    Ok(mob.body.position[0] - (f64::from(x) + 0.5))
}

/// Puts a mob at the bottom of a well, which has five blocks of water and then a ladder up to a height of 8. It swims up
/// for three seconds, and then presses east, against the ladder. Returns the greatest height that it reaches.
pub fn escape_a_well(storage: &Storage, start @ [x, y, z]: [i32; 3]) -> Result<f64, QueryError> {
    dig(storage, start, [1.0, 11.0, 1.0]);
    for height in 0..8 {
        let ladder = Ladder {
            facing: Facing::West,
            waterlogged: height < 5,
        };
        storage.set(
            [x, y + height, z],
            if height < 4 {
                Water::default().state()
            } else {
                ladder.state()
            },
        );
    }
    let (mut mob, mut highest) = (mob_in(start), 0.0_f64);
    for tick in 0..200 {
        mob.heading[0] = if tick < 60 { 0.0 } else { 0.15 };
        mob.tick(storage)?;
        highest = highest.max(mob.body.position[1] - f64::from(y));
    }
    Ok(highest)
}
