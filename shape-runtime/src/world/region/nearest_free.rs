//! The nearest place where a box fits.
//!
//! This is branch and bound over boxes of moves. The shortest move of such a box is tried. If something is in the
//! way there, the moves that would overlap that thing are cut out, which leaves up to six smaller boxes to search.
//! The search goes depth first, so that it needs little memory, and within a radius that doubles, so that it does
//! not wander.

use core::array::from_fn;

use arrayvec::ArrayVec;

use crate::math::{add, greater, lesser, squared_distance};
use crate::world::checks::{check_box, check_obstacle};
use crate::world::query::Query;
use crate::world::{BlockSource, World};
use crate::{Aabb, EPSILON, QueryError};

/// The most boxes of moves that wait to be searched. Solid rock takes about ten.
const MOST_WAITING: usize = 128;

impl<'shapes, F: BlockSource<'shapes>> World<'_, F> {
    /// The shortest move, of those within the box `moves`, after which `aabb` [overlaps](World::overlaps) no block
    /// and no obstacle. It may be diagonal. It is `None` if there is no such move.
    ///
    /// `moves` may be flat, to allow only some directions, and may be infinite. The move may pass through anything,
    /// so use it to spawn or to teleport; a [`Controller`](crate::Controller) frees a character without that.
    ///
    /// Lengths are right to within 1e-7. So with the default tolerance the box ends up touching what it has left,
    /// and with a greater one it stays that far in. Of moves that tie, the highest wins, and then the furthest north
    /// and west.
    ///
    /// ```
    /// # use blockshapes::{Aabb, Shape, ShapeMap};
    /// let post = Shape::from_boxes([Aabb::pixels(6.0, 0.0, 6.0, 10.0, 24.0, 10.0)])?;
    /// let mut map = ShapeMap::new();
    /// map.set(post.at([0, 0, 0]));
    /// let player = Aabb::from_feet([0.5, 0.0, 0.5], 0.6, 1.8);
    /// let upward = Aabb::new([0.0; 3], [0.0, 64.0, 0.0]);
    /// assert_eq!(map.world().nearest_free(player, upward)?, Some([0.0, 1.5, 0.0]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`World::overlaps`], of all the places that it tries together. In solid rock that allows a search of
    /// about 12 blocks in every direction. Also if `moves` is inverted or has a NaN.
    #[doc(alias = "findFreePosition", alias = "spawn")]
    pub fn nearest_free(&self, aabb: Aabb, moves: Aabb) -> Result<Option<[f64; 3]>, QueryError> {
        self.settings.check(aabb)?;
        check_obstacle(moves)?;
        self.query().nearest_free(aabb, moves)
    }
}

/// A free move, and its squared length.
type Found = Option<(f64, [f64; 3])>;

impl<'shapes, F: BlockSource<'shapes>> Query<'_, F> {
    /// Both boxes must have been checked.
    #[inline(never)]
    pub(in crate::world) fn nearest_free(
        &self,
        aabb: Aabb,
        moves: Aabb,
    ) -> Result<Option<[f64; 3]>, QueryError> {
        // Radii are squared, as lengths are.
        let mut radius = 0.0;
        loop {
            let (found, nearest_left) = self.search_within(radius, aabb, moves)?;
            match (found, nearest_left) {
                (Some((length, _)), Some(left)) if left <= longest_tie(length) => {
                    radius = longest_tie(length)
                }
                (None, Some(left)) => radius = greater(4.0 * radius, longest_tie(left)),
                _ => return Ok(found.map(|(_, delta)| delta)),
            }
        }
    }

    /// The best move within a radius, and the least length of those that were left out for being beyond it.
    fn search_within(
        &self,
        radius: f64,
        aabb: Aabb,
        allowed: Aabb,
    ) -> Result<(Found, Option<f64>), QueryError> {
        let body = aabb.inflate(-greater(self.settings().tolerance - EPSILON, 0.0));
        let leeway = add(self.rounding(aabb).allowance(aabb), [2.0 * EPSILON; 3]);
        let (mut best, mut nearest_left): (Found, Option<f64>) = (None, None);
        let mut waiting = ArrayVec::<Aabb, MOST_WAITING>::new();
        waiting.push(allowed);
        while let Some(moves) = waiting.pop() {
            // Adding zero turns -0 into 0.
            let delta: [f64; 3] =
                from_fn(|axis| 0.0_f64.clamp(moves.min[axis], moves.max[axis]) + 0.0);
            let length = squared_distance(delta, [0.0; 3]);
            if best.is_some_and(|(least, _)| length > longest_tie(least)) {
                continue;
            }
            if length > radius {
                nearest_left = Some(nearest_left.map_or(length, |left| lesser(length, left)));
                continue;
            }
            check_box(aabb.translate(delta))?;
            match self.least_box_in(self.shrunk(aabb.translate(delta)))? {
                Some(part) => cut_out(
                    moves,
                    overlapping(body, part, delta, allowed, leeway),
                    &mut waiting,
                )?,
                None if best.is_none_or(|best| beats((length, delta), best)) => {
                    best = Some((length, delta))
                }
                None => {}
            }
        }
        Ok((best, nearest_left))
    }
}

/// The greatest squared length that ties with the one given. Their square roots differ by at most 1e-7.
fn longest_tie(squared: f64) -> f64 {
    squared + 2.0 * EPSILON * lesser(squared, 1.0)
}

fn beats(
    (length, [x, y, z]): (f64, [f64; 3]),
    (least, [best_x, best_y, best_z]): (f64, [f64; 3]),
) -> bool {
    longest_tie(length) < least || [-y, z, x] < [-best_y, best_z, best_x]
}

/// The moves that put `body` into `part`, as `tried` did, are those strictly inside this box.
fn overlapping(body: Aabb, part: Aabb, tried: [f64; 3], allowed: Aabb, leeway: [f64; 3]) -> Aabb {
    // A side that is beyond what is allowed by at most `leeway` moves onto that limit, where the body may still be free.
    let low = |axis: usize| match part.min[axis] - body.max[axis] {
        side if allowed.min[axis] - side <= leeway[axis] => greater(side, allowed.min[axis]),
        side => side,
    };
    let high = |axis: usize| match part.max[axis] - body.min[axis] {
        side if side - allowed.max[axis] <= leeway[axis] => lesser(side, allowed.max[axis]),
        side => side,
    };
    Aabb::new(
        from_fn(|axis| lesser(low(axis), tried[axis].next_down())),
        from_fn(|axis| greater(high(axis), tried[axis].next_up())),
    )
}

/// Adds what is left of `moves` without the inside of `hole`.
fn cut_out(
    mut moves: Aabb,
    hole: Aabb,
    waiting: &mut ArrayVec<Aabb, MOST_WAITING>,
) -> Result<(), QueryError> {
    // The last boxes are the thinnest. They are searched first, which keeps the list short.
    for axis in 0..3 {
        let (mut below, mut above) = (moves, moves);
        [below.max[axis], above.min[axis]] = [hole.min[axis], hole.max[axis]];
        for (rest, side) in [(below, hole.min[axis]), (above, hole.max[axis])] {
            if side.is_finite() && rest.is_ordered() {
                waiting
                    .try_push(rest)
                    .map_err(|_| QueryError::TooManyCells)?;
            }
        }
        moves.min[axis] = greater(hole.min[axis].next_up(), moves.min[axis]);
        moves.max[axis] = lesser(hole.max[axis].next_down(), moves.max[axis]);
    }
    Ok(())
}
