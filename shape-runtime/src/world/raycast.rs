//! A ray through the cells of a world.
//!
//! A block may overhang, so the cells that matter are those whose *reach* the ray passes through.
//! They are found one axis inside another: each slice of cells narrows the stretch of the ray that
//! the next axis has to cover. That visits each such cell once, roughly in the ray's order.

use super::World;
use super::cells::{MOST_CELLS, check_point, floor};
use crate::aabb::{greater, lesser, sub};
use crate::ray::Ray;
use crate::{Aabb, EPSILON, Hit, Placed, QueryError};

impl<'shapes, F: Fn([i32; 3]) -> Placed<'shapes>> World<'_, F> {
    /// The first block that the ray from `from` to `to` hits, by the rules of
    /// [`Shape::raycast`](crate::Shape::raycast). Unlike Minecraft's, it finds what overhangs from
    /// cells that the ray does not cross, such as the top of a fence.
    ///
    /// Where several blocks are hit at once, the cell that comes first along the ray wins.
    ///
    /// # Errors
    ///
    /// If an end is not finite or is beyond 2^28; if the ray crosses more than 2^20 cells, or has to
    /// look at more than that before it hits; or if it meets an unknown state on the way.
    pub fn raycast(
        &self,
        from: impl Into<[f64; 3]>,
        to: impl Into<[f64; 3]>,
    ) -> Result<Option<Hit>, QueryError> {
        let (from, to) = (from.into(), to.into());
        self.reach_check?;
        check_point(from)?;
        check_point(to)?;
        let Some(ray) = Ray::new(from, sub(to, from)) else {
            return Ok(None);
        };
        let lengths = ray.delta.map(f64::abs);
        if lengths[0] + lengths[1] + lengths[2] > MOST_CELLS as f64 {
            return Err(QueryError::TooManyCells);
        }
        let main = (1..3).fold(0, |main, axis| {
            if lengths[axis] > lengths[main] {
                axis
            } else {
                main
            }
        });
        let axes = [main, (main + 1) % 3, (main + 2) % 3];
        // Wider than the faces are widened, to allow for rounding far from the origin.
        let reach = self.reach.inflate(4.0 * EPSILON);
        let [outer, middle, inner] = axes.map(|axis| Slicer::new(ray, reach, axis));

        let mut first: Option<Hit> = None;
        let mut limit = 1.0;
        let mut visits = 0;
        let mut cell = [0; 3];
        for (index, stretch) in outer.slices([0.0, 1.0]) {
            if stretch[0] > limit {
                break;
            }
            cell[axes[0]] = index;
            for (index, stretch) in middle.slices([stretch[0], lesser(stretch[1], limit)]) {
                cell[axes[1]] = index;
                for index in inner.indices(stretch) {
                    cell[axes[2]] = index;
                    visits += 1;
                    if visits > MOST_CELLS {
                        return Err(QueryError::TooManyCells);
                    }
                    if let Some(hit) = self.block(cell)?.cast(ray).filter(|hit| hit.t < limit) {
                        (first, limit) = (Some(hit), hit.t);
                    }
                }
            }
        }
        Ok(first)
    }
}

/// The ray along one axis, mirrored if need be so that it ascends.
#[derive(Clone, Copy)]
struct Slicer {
    sign: i32,
    length: f64,
    inverse_length: f64,
    /// The ray is within reach of slice `i` while `i` is between these, each plus `t * length`.
    behind: f64,
    ahead: f64,
}

impl Slicer {
    #[inline]
    fn new(ray: Ray, reach: Aabb, axis: usize) -> Slicer {
        let (low, high) = (
            ray.from[axis] - reach.max[axis],
            ray.from[axis] - reach.min[axis],
        );
        // A level ray counts as descending, so that on a seam it meets the upper cell first.
        let (sign, behind, ahead) = match ray.delta[axis] > 0.0 {
            true => (1, low, high),
            false => (-1, -high, -low),
        };
        let length = ray.delta[axis].abs();
        Slicer {
            sign,
            length,
            inverse_length: 1.0 / length,
            behind,
            ahead,
        }
    }

    /// The cell indices within reach of a stretch of the ray, in the ray's order.
    #[inline]
    fn indices(self, [start, end]: [f64; 2]) -> impl Iterator<Item = i32> {
        let first = floor(self.behind + start * self.length) + 1;
        let last = floor(self.ahead + end * self.length);
        (first..last + 1).map(move |index| index * self.sign)
    }

    /// The same, each with the part of the stretch that is within its reach.
    #[inline]
    fn slices(self, [start, end]: [f64; 2]) -> impl Iterator<Item = (i32, [f64; 2])> {
        self.indices([start, end]).map(move |index| {
            let position = f64::from(index * self.sign);
            // A level ray gives infinities or a NaN here, which leave the stretch as it is.
            let enters = greater((position - self.ahead) * self.inverse_length, start);
            let leaves = lesser((position - self.behind) * self.inverse_length, end);
            (index, [enters, leaves])
        })
    }
}
