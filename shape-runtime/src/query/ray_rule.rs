//! The one rule for rays, for a box, a shape and a world alike.
//!
//! The *solid* is the union of all the boxes. A point of a plane is *exposed* if there is solid just
//! behind it and none just in front. A ray hits at the first plane that it crosses within 1e-7 of an
//! exposed point. None of that mentions a box, so the answer cannot depend on how the solid is cut.
//!
//! No ray gets in unseen: where it first enters the solid, it passes from an empty octant around that
//! point to a solid one, so it crosses some plane there from its empty side to its solid side.

use core::ops::RangeInclusive;

use super::Hit;
use crate::math::{greater, keep_least, lesser, on_every_axis};
use crate::ray::{Crossing, Ray};
use crate::{Aabb, Axis, EPSILON};

/// A union of boxes, each of which belongs to a cell.
pub(crate) trait Solid {
    /// Visits every box that touches `region`, and perhaps others, in any order.
    fn for_each_box(&self, region: Aabb, visit: impl FnMut(Aabb, [i32; 3]));
}

/// What stands for the cell of an obstacle in a [`Solid`]. No block is that far out.
pub(crate) fn cell_of_obstacle(index: usize) -> [i32; 3] {
    [index as i32, i32::MIN, i32::MIN]
}

/// The index of the obstacle that such a cell stands for.
pub(crate) fn obstacle_in([x, y, z]: [i32; 3]) -> Option<u32> {
    ([y, z] == [i32::MIN; 2]).then_some(x.cast_unsigned())
}

/// Orders the cells that are hit at once: the one that comes first along the ray is the least.
type Rank = (i64, [i32; 3]);

/// A rectangle of a plane that no edge of any box passes through. So either all of it is exposed, or none of it
/// is.
struct Piece {
    /// The rectangle's far corner.
    end: [f64; 2],
    /// If the piece is exposed, the cell of the block that has it as a face.
    owner: Option<Rank>,
}

impl Ray {
    /// The first hit within `times`. A start inside counts if `times` starts at 0.
    pub(crate) fn first_hit(self, solid: &impl Solid, times: RangeInclusive<f64>) -> Option<Hit> {
        debug_assert!(self.can_hit());
        if *times.start() == 0.0
            && let Some(cell) = self.cell_at_start(solid)
        {
            return Some(self.hit_from_inside(cell));
        }
        let mut previous = None;
        loop {
            let crossing = self.next_crossing(solid, &times, previous)?;
            if let Some((point, cell)) = self.nearest_exposed_point(solid, crossing) {
                let mut hit = self.hit(crossing, cell);
                // Rounding must not leave the point inside the solid, as it could in a corner.
                for axis in crossing.axis.others() {
                    let excess = hit.point[axis] - point[axis];
                    let is_past =
                        self.delta[axis] != 0.0 && (excess > 0.0) == (self.delta[axis] > 0.0);
                    if is_past && excess.abs() <= self.rounding(crossing.t, axis) {
                        hit.point[axis] = point[axis];
                    }
                }
                return Some(hit);
            }
            previous = Some(crossing);
        }
    }

    /// The first time from `start` on at which the ray could hit this box, supposing that the box is exposed.
    pub(crate) fn first_chance(self, part: Aabb, start: f64) -> Option<f64> {
        if start == 0.0 && self.starts_in(part) {
            return Some(0.0);
        }
        let crossings = Axis::ALL.into_iter().filter_map(|axis| {
            let crossing = self.crossing(axis, self.near_plane(part, axis as usize))?;
            (crossing.t > start && meets_square(part, self.square(crossing), axis))
                .then_some(crossing.t)
        });
        crossings.reduce(lesser)
    }

    /// Is the ray in the box immediately after its start?
    fn starts_in(self, Aabb { min, max }: Aabb) -> bool {
        let Ray { from, delta, .. } = self;
        on_every_axis(|axis| match delta[axis] < 0.0 {
            true => (min[axis] < from[axis]) & (from[axis] <= max[axis]),
            false => (min[axis] <= from[axis]) & (from[axis] < max[axis]),
        })
    }

    /// The cell whose block the ray starts in.
    fn cell_at_start(self, solid: &impl Solid) -> Option<[i32; 3]> {
        let mut owner = None;
        solid.for_each_box(Aabb::new(self.from, self.from), |part, cell| {
            if self.starts_in(part) {
                keep_least(&mut owner, self.rank(cell));
            }
        });
        owner.map(|(_, cell)| cell)
    }

    /// The first crossing after `previous` that is at or near the face of a box, exposed or not.
    fn next_crossing(
        self,
        solid: &impl Solid,
        times: &RangeInclusive<f64>,
        previous: Option<Crossing>,
    ) -> Option<Crossing> {
        // At an edge, x comes before y, and y before z.
        let order =
            |Crossing { t, axis, plane }| (t, axis, plane * self.delta[axis as usize].signum());
        let widest = (0..3).map(|axis| self.widening(*times.end(), axis));
        let margin = 2.0 * widest.fold(0.0, greater);
        let region = self.bounds(*times.start(), *times.end()).inflate(margin);
        let mut next: Option<Crossing> = None;
        solid.for_each_box(region, |part, _| {
            for axis in Axis::ALL {
                if let Some(crossing) = self.crossing(axis, self.near_plane(part, axis as usize))
                    && times.contains(&crossing.t)
                    && previous.is_none_or(|previous| order(previous) < order(crossing))
                    && next.is_none_or(|next| order(crossing) < order(next))
                    && meets_square(part, self.square(crossing), axis)
                {
                    next = Some(crossing);
                }
            }
        });
        next
    }

    /// The part of the plane that counts as hit. It leaves out what is behind the start, so that a
    /// ray which leaves from a surface cannot graze it.
    fn square(self, Crossing { t, axis, plane }: Crossing) -> Aabb {
        let point = self.point_at(t);
        let mut square = Aabb::new([plane; 3], [plane; 3]);
        for side in axis.others() {
            square.min[side] = point[side] - self.widening(t, side);
            square.max[side] = point[side] + self.widening(t, side);
            if self.delta[side] > 0.0 {
                square.min[side] = greater(square.min[side], self.from[side]);
            } else if self.delta[side] < 0.0 {
                square.max[side] = lesser(square.max[side], self.from[side]);
            }
        }
        square
    }

    /// How near to a face the ray must pass. It is 1e-7, unless the numbers are so large that their rounding is
    /// coarser.
    fn widening(self, t: f64, axis: usize) -> f64 {
        greater(self.rounding(t, axis), EPSILON)
    }

    /// A bound on the error of [`Ray::point_at`] at a crossing.
    fn rounding(self, t: f64, axis: usize) -> f64 {
        (self.from[axis].abs() + 4.0 * t * self.delta[axis].abs()) * f64::EPSILON
    }

    /// Of the exposed points of the square, the one nearest to the ray, and its cell.
    fn nearest_exposed_point(
        self,
        solid: &impl Solid,
        crossing: Crossing,
    ) -> Option<([f64; 3], [i32; 3])> {
        let square = self.square(crossing);
        let centre = self.point_at(crossing.t);
        let [u, v] = crossing.axis.others();
        let mut nearest = None;
        // The square is taken in strips along u, and each strip in pieces along v.
        let mut start = [square.min[u], square.min[v]];
        while start[0] < square.max[u] {
            let Piece { end, owner } = self.piece(solid, square, crossing.axis, start);
            if let Some(owner) = owner {
                let near = [0, 1].map(|at| centre[[u, v][at]].clamp(start[at], end[at]));
                let distance = (near[0] - centre[u]).abs() + (near[1] - centre[v]).abs();
                keep_least(&mut nearest, (distance, near, owner));
            }
            start = match end[1] < square.max[v] {
                true => [start[0], end[1]],
                false => [end[0], square.min[v]],
            };
        }
        let (_, near, (_, cell)) = nearest?;
        let mut point = square.min;
        [point[u], point[v]] = near;
        Some((point, cell))
    }

    /// The piece of the square that has its near corner at `start`.
    fn piece(self, solid: &impl Solid, square: Aabb, axis: Axis, start: [f64; 2]) -> Piece {
        let sides = axis.others();
        let index = axis as usize;
        let plane = square.min[index];
        let mut end = sides.map(|side| square.max[side]);
        let mut owner = None;
        let mut is_buried = false;
        solid.for_each_box(square, |part, cell| {
            let touches = (part.min[index] <= plane) & (plane <= part.max[index]);
            if !(touches && meets_square(part, square, axis)) {
                return;
            }
            let mut covers = true;
            for at in 0..2 {
                let ends = [part.min[sides[at]], part.max[sides[at]]];
                // The second test is for an `Aabb` that is flat.
                covers &= (ends[0]..ends[1]).contains(&start[at]) || ends[0] == start[at];
                let later = ends.into_iter().filter(|&edge| edge > start[at]);
                end[at] = later.fold(end[at], lesser);
            }
            if covers && self.near_plane(part, index) == plane {
                keep_least(&mut owner, self.rank(cell));
            } else {
                is_buried |= covers;
            }
        });
        let owner = owner.filter(|_| !is_buried);
        Piece { end, owner }
    }

    /// Obstacles come after blocks, in their order.
    pub(crate) fn rank(self, cell: [i32; 3]) -> Rank {
        if obstacle_in(cell).is_some() {
            return (i64::MAX, cell);
        }
        let along =
            |axis: usize| i64::from(cell[axis]) * if self.delta[axis] > 0.0 { 1 } else { -1 };
        (along(0) + along(1) + along(2), cell)
    }
}

/// Does a box intersect the interior of a square, as seen along `axis`?
fn meets_square(part: Aabb, square: Aabb, axis: Axis) -> bool {
    let intersects =
        |side: usize| (part.min[side] < square.max[side]) & (square.min[side] < part.max[side]);
    axis.others().into_iter().all(intersects)
}
