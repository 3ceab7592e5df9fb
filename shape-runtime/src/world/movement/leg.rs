//! One leg of a move: the part along one axis, and the rule for what stops it.
//!
//! The *core* of a box is the box shrunk by the tolerance. A face stops a leg if it overlaps the core on the
//! other two axes, and is not behind the core's front. So a core that is free of the solid stays free.

use core::hint::select_unpredictable as select;

use crate::aabb::lesser;
use crate::{Aabb, Axis, QueryError};

/// The direction of a leg. A *position* is a coordinate along it, negated if the direction is negative, so that
/// positions always ascend.
#[derive(Clone, Copy)]
pub(super) struct Heading {
    pub(super) axis: Axis,
    pub(super) positive: bool,
}

impl Heading {
    pub(super) fn reversed(self) -> Heading {
        let positive = !self.positive;
        Heading { positive, ..self }
    }

    /// Turns a coordinate into a position, and back.
    #[inline]
    pub(super) fn signed(self, value: f64) -> f64 {
        f64::from_bits(value.to_bits() ^ u64::from(!self.positive) << 63)
    }

    /// The position of the side of a box that leads.
    #[inline]
    pub(super) fn front(self, aabb: Aabb) -> f64 {
        let axis = self.axis as usize;
        self.signed(pick(self.positive, aabb.max[axis], aabb.min[axis]))
    }

    /// The position of the side of a box that a move runs into.
    #[inline]
    pub(super) fn back(self, aabb: Aabb) -> f64 {
        let axis = self.axis as usize;
        self.signed(pick(self.positive, aabb.min[axis], aabb.max[axis]))
    }

    /// The box with its extent along this direction replaced.
    pub(super) fn between(self, mut aabb: Aabb, back: f64, front: f64) -> Aabb {
        let axis = self.axis as usize;
        [aabb.min[axis], aabb.max[axis]] = match self.positive {
            true => [back, front],
            false => [-front, -back],
        };
        aabb
    }

    /// The position at which `obstacle` stops `core`, or infinity.
    #[inline(always)]
    pub(super) fn stop(self, core: Aabb, obstacle: Aabb) -> f64 {
        let is_level = |side: usize| {
            (obstacle.min[side] < core.max[side]) & (core.min[side] < obstacle.max[side])
        };
        let [u, v] = self.axis.others();
        let face = self.back(obstacle);
        pick(
            (face >= self.front(core)) & is_level(u) & is_level(v),
            face,
            f64::INFINITY,
        )
    }

    #[inline(always)]
    pub(super) fn first_stop(self, core: Aabb, obstacles: &[Aabb]) -> f64 {
        let mut first = f64::INFINITY;
        for &obstacle in obstacles {
            first = lesser(self.stop(core, obstacle), first);
        }
        first
    }
}

/// Choosing between integers takes no branch, but choosing between floats would.
#[inline]
fn pick(condition: bool, yes: f64, no: f64) -> f64 {
    f64::from_bits(select(condition, yes.to_bits(), no.to_bits()))
}

/// The solid around a move.
pub(super) trait Surroundings {
    /// The position of the first face that stops `core`. If that is beyond `limit`, any position
    /// beyond `limit` will do.
    fn first_stop(&self, core: Aabb, heading: Heading, limit: f64) -> Result<f64, QueryError>;

    /// Is `path`, which has the core's height, certainly free? It may say no in error, but never yes.
    fn is_surely_clear(&self, path: Aabb) -> bool;
}

/// What became of a leg.
pub(super) struct Leg {
    pub(super) delta: f64,
    pub(super) blocked: bool,
}

impl Leg {
    /// Moves `aabb` by `wanted` along `axis`, as far as it goes.
    #[inline(always)]
    pub(super) fn go(
        around: &impl Surroundings,
        aabb: Aabb,
        axis: Axis,
        wanted: f64,
        tolerance: f64,
    ) -> Result<Leg, QueryError> {
        let heading = Heading {
            axis,
            positive: wanted > 0.0,
        };
        let front = heading.front(aabb);
        let stop = around.first_stop(aabb.inflate(-tolerance), heading, front + wanted.abs())?;
        let gap = stop - front;
        let mut distance = lesser(gap, wanted.abs());
        if (gap < 0.0) | (front + distance - tolerance > stop) {
            distance = safe_distance(around, aabb, heading, distance, stop, tolerance)?;
        }
        Ok(Leg {
            // Adding zero turns -0 into 0.
            delta: heading.signed(distance) + 0.0,
            blocked: distance < wanted.abs(),
        })
    }
}

/// Corrects a distance that would put the core into the solid, behind it or ahead of it.
#[cold]
fn safe_distance(
    around: &impl Surroundings,
    aabb: Aabb,
    heading: Heading,
    distance: f64,
    stop: f64,
    tolerance: f64,
) -> Result<f64, QueryError> {
    if distance < 0.0 {
        // A box that is a little into a face is put back onto it, unless there is no room.
        let back = heading.reversed();
        let pushed = back.front(aabb) - distance - tolerance;
        if around.first_stop(aabb.inflate(-tolerance), back, pushed)? < pushed {
            return Ok(0.0);
        }
    }
    // The gap was rounded up, and the tolerance is too small to absorb that.
    let overshoots = heading.front(aabb) + distance - tolerance > stop;
    Ok(if overshoots {
        distance.next_down()
    } else {
        distance
    })
}
