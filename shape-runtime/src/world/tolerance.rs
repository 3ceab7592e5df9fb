//! How far a box may be inside a solid, and still count as only touching it.

use core::array::from_fn;

use super::BlockSource;
use super::query::Query;
use super::settings::Settings;
use crate::Aabb;
use crate::aabb::{add, greater, lesser, sub};

/// Near the origin, the rounding of a move is larger than that of a position. This allows for a move of 256
/// blocks.
const LEAST_MAGNITUDE: f64 = 256.0;
const MOST_ROUNDING: f64 = 0.25;

/// For each axis, a bound on how far rounding has moved a side of the box.
pub(super) fn rounding(aabb: Aabb) -> [f64; 3] {
    from_fn(|axis| {
        let magnitude = greater(aabb.min[axis].abs(), aabb.max[axis].abs());
        let error = f64::from(f32::EPSILON) * greater(magnitude, LEAST_MAGNITUDE);
        lesser(error, MOST_ROUNDING)
    })
}

impl Settings {
    /// The box, shrunk by its rounding if positions are `f32`s.
    #[inline]
    pub(super) fn without_rounding(&self, aabb: Aabb) -> Aabb {
        match self.has_f32_positions {
            true => Aabb::new(add(aabb.min, rounding(aabb)), sub(aabb.max, rounding(aabb))),
            false => aabb,
        }
    }
}

impl<'shapes, F: BlockSource<'shapes>> Query<'_, F> {
    /// For each axis, how far a box may be into a solid and still only touch it.
    #[inline]
    pub(super) fn margins(&self, aabb: Aabb) -> [f64; 3] {
        let tolerance = self.settings().tolerance;
        match self.settings().has_f32_positions {
            true => rounding(aabb).map(|error| error + tolerance),
            false => [tolerance; 3],
        }
    }

    /// The *core* of a box, which is the box shrunk by the margins. The box overlaps a solid only if its core
    /// intersects that.
    #[inline]
    pub(super) fn core(&self, aabb: Aabb) -> Aabb {
        if self.settings().has_f32_positions {
            let margins = self.margins(aabb);
            return Aabb::new(add(aabb.min, margins), sub(aabb.max, margins));
        }
        aabb.inflate(-self.settings().tolerance)
    }
}
