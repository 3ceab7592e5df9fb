//! How a character gets out of what it is in, without passing through anything else.
//!
//! A slide is stopped by all but the boxes that the body is already in. So each way out is taken as a slide, and counts
//! only if that ends free.

use core::array::from_fn;

use super::Displaced;
use crate::math::{add, greater, keep_least, squared_distance};
use crate::world::BlockSource;
use crate::world::cells::MARGIN;
use crate::world::depenetration::Depenetrated;
use crate::world::neighbourhood::Nearby;
use crate::{Aabb, Direction, Movement, QueryError};

impl<'shapes, F: BlockSource<'shapes>> Nearby<'_, F> {
    /// Frees a body that is in the solid, if only by rounding. Returns how its own move begins, or `None` if there is no
    /// way out.
    #[inline(never)]
    pub(super) fn escape(
        &mut self,
        body: &mut Displaced,
        obstacle_moves: &[[f64; 3]],
    ) -> Result<Option<Depenetrated>, QueryError> {
        let mut freed = self.depenetrate(body.aabb, 0.0)?;
        if freed.shift == [0.0; 3] && self.intersects_box(self.query.shrunk(body.aabb))? {
            let Some(way_out) = self.shortest_way_out(body.aabb, obstacle_moves)? else {
                return Ok(None);
            };
            body.follow(&way_out);
            freed = self.depenetrate(body.aabb, 0.0)?;
        }
        (body.aabb, body.delta) = (
            body.aabb.translate(freed.shift),
            add(body.delta, freed.shift),
        );
        Ok(Some(freed))
    }

    #[cold]
    fn shortest_way_out(
        &mut self,
        aabb: Aabb,
        obstacle_moves: &[[f64; 3]],
    ) -> Result<Option<Movement>, QueryError> {
        let moves = self.open_moves(aabb, obstacle_moves)?;
        let Some(nearest) = self.query.nearest_free(aabb, moves)? else {
            return Ok(None);
        };
        if let Some(movement) = self.way_out(aabb, nearest)? {
            return Ok(Some(movement));
        }
        // The nearest place is round a corner, behind something. Along one axis, nothing is in the way.
        let mut shortest = None;
        for axis in [1, 2, 0] {
            let only =
                |corner: [f64; 3]| from_fn(|side| if side == axis { corner[side] } else { 0.0 });
            if let Some(delta) = self
                .query
                .nearest_free(aabb, Aabb::new(only(moves.min), only(moves.max)))?
            {
                keep_least(&mut shortest, (squared_distance(delta, [0.0; 3]), delta));
            }
        }
        shortest.map_or(Ok(None), |(_, delta)| self.way_out(aabb, delta))
    }

    fn way_out(&mut self, aabb: Aabb, delta: [f64; 3]) -> Result<Option<Movement>, QueryError> {
        let movement = self.slide_entity(aabb, delta, 0.0)?;
        Ok((!self.intersects_box(self.query.shrunk(movement.aabb))?).then_some(movement))
    }

    /// How far the body may go in each of the six directions.
    fn open_moves(&mut self, aabb: Aabb, obstacle_moves: &[[f64; 3]]) -> Result<Aabb, QueryError> {
        let ([width, _, depth], shrunk) = (aabb.size(), self.query.shrunk(aabb));
        // Far enough to leave a cube from its very middle.
        let furthest = greater(greater(width, depth) / 2.0 + 0.5, 1.0) + MARGIN;
        let mut moves = Aabb::new([0.0; 3], [0.0; 3]);
        for way in Direction::ALL {
            let (axis, unit) = (way.axis() as usize, way.offset().map(f64::from));
            // A way out against an obstacle's motion would slip through that obstacle, as through the floor of a rising
            // lift.
            let mut is_shut = false;
            self.query
                .for_each_moving_obstacle(shrunk, obstacle_moves, |obstacle, delta| {
                    is_shut |= delta[axis] * unit[axis] < 0.0 && obstacle.intersects_box(shrunk);
                })?;
            if !is_shut {
                let mut open = [0.0; 3];
                open[axis] = self
                    .slide_entity(aabb, unit.map(|part| part * furthest), 0.0)?
                    .delta[axis];
                moves = moves.union(Aabb::new(open, open));
            }
        }
        Ok(moves)
    }
}
