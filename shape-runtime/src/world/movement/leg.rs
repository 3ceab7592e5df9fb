//! One leg of a move: the part along one axis, and the rule for what stops it.
//!
//! The moving box is first *shrunk* by the tolerance. A face stops a leg if it overlaps the shrunk box on the other two
//! axes, and is not behind that box's front. So a shrunk box that is free of the solid stays free.

use core::hint::select_unpredictable as select;

use crate::math::lesser;
use crate::world::neighbourhood::Neighbourhood;
use crate::{Aabb, Axis, QueryError};

/// What became of a move.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Movement {
    /// How far the box moved. It includes the shift of a box that was [put out](crate::World::slide). On a blocked axis it
    /// may also point backwards, by up to the tolerance.
    pub delta: [f64; 3],
    /// Where the box ended up.
    pub aabb: Aabb,
    /// For x, y and z, whether a solid changed the move. Games zero the velocity on those axes.
    pub blocked: [bool; 3],
    /// Whether a downward move was cut short. Keep applying gravity to an entity at rest, or this
    /// turns false.
    pub on_ground: bool,
}

/// The direction of a leg. A *position* is a coordinate along it, negated if the direction is negative, so that
/// positions always ascend.
#[derive(Clone, Copy)]
pub(in crate::world) struct Heading {
    pub(in crate::world) axis: Axis,
    pub(in crate::world) positive: bool,
}

impl Heading {
    pub(in crate::world) fn reversed(self) -> Heading {
        let positive = !self.positive;
        Heading { positive, ..self }
    }

    /// Turns a coordinate into a position, and back.
    #[inline]
    pub(in crate::world) fn signed(self, value: f64) -> f64 {
        f64::from_bits(value.to_bits() ^ u64::from(!self.positive) << 63)
    }

    /// The position of the side of a box that leads.
    #[inline]
    pub(in crate::world) fn front(self, aabb: Aabb) -> f64 {
        let axis = self.axis as usize;
        self.signed(pick(self.positive, aabb.max[axis], aabb.min[axis]))
    }

    /// The position of the side of a box that a move runs into.
    #[inline]
    pub(in crate::world) fn back(self, aabb: Aabb) -> f64 {
        let axis = self.axis as usize;
        self.signed(pick(self.positive, aabb.min[axis], aabb.max[axis]))
    }

    /// The box with its extent along this direction replaced.
    pub(in crate::world) fn between(self, mut aabb: Aabb, back: f64, front: f64) -> Aabb {
        let axis = self.axis as usize;
        [aabb.min[axis], aabb.max[axis]] = match self.positive {
            true => [back, front],
            false => [-front, -back],
        };
        aabb
    }

    /// The position at which `obstacle` stops `shrunk`, or infinity.
    #[inline]
    pub(in crate::world) fn stop(self, shrunk: Aabb, obstacle: Aabb) -> f64 {
        let is_level = |side: usize| {
            (obstacle.min[side] < shrunk.max[side]) & (shrunk.min[side] < obstacle.max[side])
        };
        let [u, v] = self.axis.others();
        let face = self.back(obstacle);
        pick(
            (face >= self.front(shrunk)) & is_level(u) & is_level(v),
            face,
            f64::INFINITY,
        )
    }
}

/// Choosing between integers takes no branch, but choosing between floats would.
#[inline]
fn pick(condition: bool, yes: f64, no: f64) -> f64 {
    f64::from_bits(select(condition, yes.to_bits(), no.to_bits()))
}

/// The solid around a move.
pub(super) trait Surroundings {
    /// The position of the first face that stops `shrunk`. If that is beyond `limit`, any position
    /// beyond `limit` will do.
    fn first_stop(&self, shrunk: Aabb, heading: Heading, limit: f64) -> Result<f64, QueryError>;

    /// Is `path`, which has the height of the shrunk box, certainly free? A no may be wrong, but a yes is certain.
    fn is_surely_clear(&self, path: Aabb) -> bool;
}

impl Surroundings for Neighbourhood {
    #[inline(always)]
    fn first_stop(&self, shrunk: Aabb, heading: Heading, _: f64) -> Result<f64, QueryError> {
        Ok(heading.signed(self.first_face(shrunk, heading.axis, heading.positive)))
    }

    #[inline]
    fn is_surely_clear(&self, path: Aabb) -> bool {
        !self.intersects(path)
    }
}

/// Air, over a level floor whose top is at this height. Most moves meet no more.
pub(super) struct Floor(pub(super) f64);

impl Surroundings for Floor {
    #[inline(always)]
    fn first_stop(&self, _: Aabb, heading: Heading, _: f64) -> Result<f64, QueryError> {
        Ok(pick(
            (heading.axis == Axis::Y) & !heading.positive,
            -self.0,
            f64::INFINITY,
        ))
    }

    #[inline]
    fn is_surely_clear(&self, _: Aabb) -> bool {
        true
    }
}

impl Movement {
    /// A move by `delta` of which no leg has been made yet.
    #[inline]
    pub(in crate::world) fn begun(aabb: Aabb, delta: [f64; 3]) -> Movement {
        Movement {
            delta,
            aabb,
            blocked: [false; 3],
            on_ground: false,
        }
    }

    /// Makes the leg along `axis`, as far as it goes. If its part of `delta` has been dropped, the box stays where it
    /// is, but may still count as blocked.
    #[inline(always)]
    pub(super) fn go(
        &mut self,
        around: &impl Surroundings,
        axis: Axis,
        wanted: [f64; 3],
        tolerance: f64,
    ) -> Result<(), QueryError> {
        let (index, aabb) = (axis as usize, self.aabb);
        if wanted[index] == 0.0 {
            return Ok(());
        }
        let (length, positive) = (wanted[index].abs(), wanted[index] > 0.0);
        let heading = Heading { axis, positive };
        let front = heading.front(aabb);
        let stop = around.first_stop(aabb.inflate(-tolerance), heading, front + length)?;
        let gap = stop - front;
        let mut distance = lesser(gap, length);
        if (gap < 0.0) | (front + distance - tolerance > stop) {
            let aabb = aabb.copied_for_slow_path();
            distance = safe_distance(around, aabb, heading, distance, stop, tolerance)?;
        }
        // Adding zero turns -0 into 0.
        let delta = pick(
            self.delta[index] == 0.0,
            0.0,
            heading.signed(distance) + 0.0,
        );
        self.blocked[index] = distance < length;
        self.delta[index] = delta;
        self.aabb.min[index] += delta;
        self.aabb.max[index] += delta;
        Ok(())
    }
}

/// Corrects a distance that would put the shrunk box into the solid, behind it or ahead of it.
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
