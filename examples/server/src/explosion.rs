//! A blast, which hurts and throws each mob by how near it is and how much of it can be seen.

use blockshapes_minecraft::blockshapes::QueryError;

use crate::level::Level;
use crate::mob::Mob;

pub const TNT: f64 = 4.0;

/// Returns how many mobs were in its range. It breaks no blocks.
pub fn explode(
    level: &Level,
    mobs: &mut [Mob],
    centre: [f64; 3],
    power: f64,
) -> Result<usize, QueryError> {
    let range = 2.0 * power;
    let from_centre = |point: [f64; 3]| {
        let offset: [f64; 3] = std::array::from_fn(|axis| point[axis] - centre[axis]);
        (
            offset,
            offset.iter().map(|part| part * part).sum::<f64>().sqrt(),
        )
    };
    let mut count = 0;
    for mob in mobs {
        let nearness = 1.0 - from_centre(mob.aabb.feet()).1 / range;
        if nearness < 0.0 {
            continue;
        }
        let impact = nearness * level.collision(mob.mover()).exposure(mob.aabb, centre)?;
        mob.damage += (impact * impact + impact) / 2.0 * 7.0 * range + 1.0;
        let (outward, distance) = from_centre(mob.eyes());
        if distance > 0.0 {
            mob.push(outward.map(|part| part / distance * impact));
        }
        count += 1;
    }
    Ok(count)
}
