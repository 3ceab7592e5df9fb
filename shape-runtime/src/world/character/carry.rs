//! How moving obstacles carry and push a character.
//!
//! They are taken to move one axis at a time. On one axis, each obstacle that is level with the body is either behind
//! it or ahead of it, and must stay so. That gives the least and the most that the body can move, whatever the order
//! of the obstacles, and nothing can pass through it.

use super::Displaced;
use crate::aabb::{greater, keep_least, lesser};
use crate::world::BlockSource;
use crate::world::neighbourhood::Nearby;
use crate::world::region::Body;
use crate::{Aabb, Axis, Direction, EPSILON, QueryError};

/// An obstacle where it is now, and the move that brought it there.
pub(super) fn with_moves<'a>(
    obstacles: &'a [Aabb],
    moves: &'a [[f64; 3]],
) -> impl Iterator<Item = (Aabb, [f64; 3])> + Clone + 'a {
    let moves = moves.iter().copied().chain(core::iter::repeat([0.0; 3]));
    obstacles.iter().copied().zip(moves)
}

/// Where an obstacle was before it made these parts of its move.
fn before(obstacle: Aabb, parts: [f64; 3]) -> Aabb {
    obstacle.translate(parts.map(|part| -part))
}

impl<'shapes, F: BlockSource<'shapes>> Nearby<'_, F> {
    /// Moves the body with the obstacles. Returns whether one has squeezed it against something.
    #[inline(never)]
    pub(super) fn carry(
        &mut self,
        body: &mut Displaced,
        moves: &[[f64; 3]],
    ) -> Result<bool, QueryError> {
        let ride = self.ride(body.aabb, moves)?;
        let mut is_squeezed = false;
        // 1 for each axis along which the obstacles have yet to move.
        let mut pending = [1.0; 3];
        for axis in [Axis::Y, Axis::X, Axis::Z] {
            let index = axis as usize;
            let margins = self.touch_margins(body.aabb);
            let [least, most] = room(
                body.aabb,
                margins,
                axis,
                pending,
                with_moves(self.query.obstacles(), moves),
            );
            pending[index] = 0.0;

            let mut delta = [0.0; 3];
            delta[index] = match least <= most {
                true => ride[index].clamp(least, most),
                // It stays as near as it can to where it is, between the two.
                false => 0.0_f64.clamp(most, least),
            };
            let mut moved = 0.0;
            if delta[index] != 0.0 {
                let movement = self.among_blocks(|blocks| blocks.slide_entity(body.aabb, delta))?;
                body.follow(&movement);
                moved = movement.delta[index];
            }
            is_squeezed |= moved < least - margins[index] || moved > most + margins[index];
        }
        Ok(is_squeezed)
    }

    /// Where an obstacle was is worked out from where it is, so faces need some margin even with no tolerance.
    fn touch_margins(&self, aabb: Aabb) -> [f64; 3] {
        self.query
            .margins(aabb)
            .map(|margin| greater(margin, EPSILON))
    }

    /// The move of what the body stood on, before the obstacles moved. Of several things, it is what held the most of
    /// it. Obstacles that move alike count as one, and so do blocks and all that stands still.
    fn ride(&self, aabb: Aabb, moves: &[[f64; 3]]) -> Result<[f64; 3], QueryError> {
        let body = Body::new(aabb, self.touch_margins(aabb));
        let area_under = |part: Aabb| body.touch(Direction::Down, part).map(|(_, area)| area);
        let underfoot = with_moves(self.query.obstacles(), moves)
            .filter_map(|(obstacle, delta)| Some((delta, area_under(before(obstacle, delta))?)));
        // Areas are added up in fixed point, so that the sum does not depend on their order.
        let units = |area: f64| (area * f64::from(1 << 30)) as u128;
        let mut best = None;
        for (delta, _) in underfoot.clone().filter(|&(delta, _)| delta != [0.0; 3]) {
            self.query
                .budget
                .spend(self.query.obstacles().len() as u64)?;
            let alike = underfoot.clone().filter(|&(other, _)| other == delta);
            let held: u128 = alike.map(|(_, area)| units(area)).sum();
            keep_least(&mut best, (core::cmp::Reverse(held), delta));
        }
        let Some((core::cmp::Reverse(held), delta)) = best else {
            return Ok([0.0; 3]);
        };
        let still = underfoot.filter(|&(delta, _)| delta == [0.0; 3]);
        let mut held_still: u128 = still.map(|(_, area)| units(area)).sum();
        let mut sole = aabb;
        [sole.min[1], sole.max[1]] = [aabb.min[1] - 2.0 * self.touch_margins(aabb)[1], aabb.min[1]];
        self.query.for_each_block_in(sole, |block| {
            block.for_each_box_near(sole, |part| held_still += area_under(part).map_or(0, units));
        })?;
        Ok(if held > held_still { delta } else { [0.0; 3] })
    }
}

/// The least and the most that a body can move along `axis` and stay on its side of each obstacle.
fn room(
    aabb: Aabb,
    margins: [f64; 3],
    axis: Axis,
    pending: [f64; 3],
    obstacles: impl Iterator<Item = (Aabb, [f64; 3])>,
) -> [f64; 2] {
    let (index, [u, v]) = (axis as usize, axis.others());
    let [mut least, mut most] = [f64::NEG_INFINITY, f64::INFINITY];
    for (now, delta) in obstacles {
        let old = before(
            now,
            core::array::from_fn(|side| pending[side] * delta[side]),
        );
        let is_behind = |side: usize| old.max[side] <= aabb.min[side] + margins[side];
        let is_ahead = |side: usize| old.min[side] >= aabb.max[side] - margins[side];
        if is_behind(u) | is_ahead(u) | is_behind(v) | is_ahead(v) {
            continue;
        }
        // What is not coming closer does not push, even if it is a little in the body.
        if is_behind(index) {
            let push = now.max[index] - aabb.min[index];
            least = greater(
                if delta[index] > 0.0 {
                    push
                } else {
                    lesser(push, 0.0)
                },
                least,
            );
        } else if is_ahead(index) {
            let push = now.min[index] - aabb.max[index];
            most = lesser(
                if delta[index] < 0.0 {
                    push
                } else {
                    greater(push, 0.0)
                },
                most,
            );
        }
    }
    [least, most]
}
