//! What an entity's box touches on one straight leg of a move.

use core::array::from_fn;

use blockshapes::Aabb;

use crate::vector::{add, scaled, sub};
use crate::{EPSILON, Version};

/// A box that is no further than this into a cell has not entered it.
pub(crate) const SKIN: f64 = 1e-5_f32 as f64;

/// Which rule of entering a version has. `route.rs` describes the three.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Rule {
    EndOnly,
    LeastCorner,
    Steps,
}

impl Version {
    #[inline]
    pub(crate) fn entering_rule(&self) -> Rule {
        match (self.is_since([1, 21, 2]), self.is_since([1, 21, 9])) {
            (_, true) => Rule::Steps,
            (true, _) => Rule::LeastCorner,
            _ => Rule::EndOnly,
        }
    }
}

/// An entity's box on its way along one leg.
#[derive(Clone, Copy)]
pub(crate) struct Sweep {
    pub(crate) rule: Rule,
    pub(crate) start: Aabb,
    pub(crate) travel: [f64; 3],
}

impl Sweep {
    /// Does the entity's box touch `part` anywhere along the leg?
    #[inline(always)]
    pub(crate) fn touches(&self, part: Aabb) -> bool {
        let inset = [0.0, EPSILON][usize::from(self.rule == Rule::Steps)];
        let margins = sub(scaled(self.start.size(), 0.5), [inset; 3]);
        let widened = Aabb::new(sub(part.min, margins), add(part.max, margins));
        let from = centre(self.start);
        let to = add(from, self.travel);
        widened.contains_point(to)
            || widened.contains_point(from)
            || entry(widened, from, to).is_some()
    }

    /// Does the entity touch a block of a cell that it visits, given the boxes of the block's inside shape? Before
    /// there were such shapes, an entity always did.
    #[inline]
    pub(crate) fn touches_shape(&self, mut boxes: impl Iterator<Item = Aabb>) -> bool {
        self.rule == Rule::EndOnly || boxes.any(|part| self.touches(part))
    }
}

#[inline]
pub(super) fn centre(Aabb { min, max }: Aabb) -> [f64; 3] {
    from_fn(|axis| min[axis] + 0.5 * (max[axis] - min[axis]))
}

/// The share of a segment after which the segment first comes in through a face of the box. The ends do not count.
pub(super) fn entry(aabb: Aabb, from: [f64; 3], to: [f64; 3]) -> Option<f64> {
    let delta = sub(to, from);
    let crossing = |axis: usize| {
        let face = if delta[axis] > 0.0 {
            aabb.min[axis]
        } else {
            aabb.max[axis]
        };
        let time = (face - from[axis]) / delta[axis];
        let is_on_face = |side: usize| {
            let at = from[side] + time * delta[side];
            side == axis || aabb.min[side] - EPSILON < at && at < aabb.max[side] + EPSILON
        };
        (0.0 < time && time < 1.0 && (0..3).all(is_on_face)).then_some(time)
    };
    let axes = (0..3).filter(|&axis| delta[axis].abs() > EPSILON);
    axes.filter_map(crossing).reduce(f64::min)
}
