//! A blast, which hurts and throws each mob by how near it is and how much of it can be seen.

use blockshapes_minecraft::blockshapes::QueryError;

use crate::mob::Mob;
use crate::storage::Storage;

pub const TNT: f64 = 4.0;

/// Returns how many mobs were in the blast's range. The blast breaks no blocks.
pub fn explode(
    storage: &Storage,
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
        let nearness = 1.0 - from_centre(mob.body.position).1 / range;
        if nearness < 0.0 {
            continue;
        }
        let exposure = match storage
            .level()
            .collision(Some(&mob.body))
            .exposure(mob.body.aabb(), centre)
        {
            // The blast does not cross a column that is not loaded.
            Err(QueryError::NotLoaded { .. }) => continue,
            outcome => outcome?,
        };
        let impact = nearness * exposure;
        mob.damage += (impact * impact + impact) / 2.0 * 7.0 * range + 1.0;
        let (outward, distance) = from_centre(mob.body.eyes());
        if distance > 0.0 {
            mob.push(outward.map(|part| part / distance * impact));
        }
        count += 1;
    }
    Ok(count)
}
