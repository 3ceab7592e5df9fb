//! Stepping up, by the rule of Minecraft before 1.21.

use super::Movement;
use super::slide::is_small;
use crate::math::add;
use crate::world::BlockSource;
use crate::world::neighbourhood::Nearby;
use crate::{Aabb, QueryError};

/// Minecraft looks for ceilings over the whole box around a move, which grows with the square of its
/// length. Over a very long one, we look only this far.
const FURTHEST_CEILING: f64 = 32.0;

impl<'shapes, F: BlockSource<'shapes>> Nearby<'_, F> {
    /// Rises, goes across, and comes down again. `None` if that gets no further than `slid`.
    #[inline(never)]
    pub(super) fn step_up_legacy(
        &mut self,
        start: Aabb,
        [dx, dy, dz]: [f64; 3],
        step_height: f64,
        slid: &Movement,
        tolerance: f64,
    ) -> Result<Option<Movement>, QueryError> {
        let mut slide = |aabb: Aabb, delta: [f64; 3]| self.slide(&aabb, &delta, tolerance);
        let level = [dx, 0.0, dz];
        let mut across = slide(start, [dx, step_height, dz])?;

        let mut stretched = start.expand_towards(level);
        if !is_small(stretched) {
            let near = level.map(|part| part.clamp(-FURTHEST_CEILING, FURTHEST_CEILING));
            stretched = start.expand_towards(near);
        }
        let rise = slide(stretched, [0.0, step_height, 0.0])?.delta;
        if rise[1] < step_height {
            let mut lower = slide(start.translate(rise), level)?;
            lower.delta = add(lower.delta, rise);
            if lower.gets_further_than(&across) {
                across = lower;
            }
        }
        if !across.gets_further_than(slid) {
            return Ok(None);
        }
        let down = slide(across.aabb, [0.0, dy - across.delta[1], 0.0])?;
        // The sum may be off by a rounding error, which must not count as a block.
        let y = if down.blocked[1] {
            across.delta[1] + down.delta[1]
        } else {
            dy
        };
        Ok(Some(Movement {
            delta: [across.delta[0], y, across.delta[2]],
            aabb: down.aabb,
            blocked: [across.blocked[0], down.blocked[1], across.blocked[2]],
            on_ground: down.blocked[1] && dy < 0.0,
        }))
    }
}
