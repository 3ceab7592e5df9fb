//! How far a box may have been moved by a game that keeps its positions as `f32`s.

use core::array::from_fn;

use crate::Aabb;
use crate::math::{add, greater, lesser, sub};

/// Near the origin, the rounding of a move is larger than that of a position. This allows for a move of 256 blocks.
const LEAST_MAGNITUDE: f64 = 256.0;
/// The most rounding that is allowed for with no setting: the last place of an `f32` at 65,536.
const USUAL_CAP: f64 = 1.0 / 128.0;
/// Further out, rounding is more than [`USUAL_CAP`]. So allowing for that much would serve no game with `f32`s, and only
/// blur the answers for one with `f64`s.
const USUAL_RANGE: f64 = 262_144.0;
const FAR_CAP: f64 = 0.25;

/// Which rounding is allowed for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Rounding {
    /// None, as in Minecraft.
    Never,
    /// The rounding of `f32` positions out to 65,536.
    Usual,
    /// The rounding of any `f32` position.
    Far,
}

impl Rounding {
    /// What blocks allow for if nothing is set.
    #[inline]
    pub(crate) fn of_blocks(are_minecrafts: bool) -> Rounding {
        match are_minecrafts {
            true => Rounding::Never,
            false => Rounding::Usual,
        }
    }

    /// For each axis, a bound on how far rounding has moved a side of the box.
    #[inline]
    pub(crate) fn error(self, aabb: Aabb) -> [f64; 3] {
        let (cap, range) = match self {
            Rounding::Never => return [0.0; 3],
            Rounding::Usual => (USUAL_CAP, USUAL_RANGE),
            Rounding::Far => (FAR_CAP, f64::INFINITY),
        };
        from_fn(|axis| {
            let magnitude = greater(-aabb.min[axis], aabb.max[axis]);
            let magnitude = if magnitude < range { magnitude } else { 0.0 };
            lesser(
                f64::from(f32::EPSILON) * greater(magnitude, LEAST_MAGNITUDE),
                cap,
            )
        })
    }

    /// The [error](Rounding::error), but at most a quarter of the box, so that a small box still has volume when it is shrunk.
    #[inline]
    pub(crate) fn allowance(self, aabb: Aabb) -> [f64; 3] {
        let (error, size) = (self.error(aabb), aabb.size());
        from_fn(|axis| lesser(greater(0.25 * size[axis], 0.0), error[axis]))
    }

    /// The box, shrunk by its [allowance](Rounding::allowance).
    #[inline]
    pub(crate) fn shrink(self, aabb: Aabb) -> Aabb {
        if self == Rounding::Never {
            return aabb;
        }
        let allowance = self.allowance(aabb);
        Aabb::new(add(aabb.min, allowance), sub(aabb.max, allowance))
    }
}
