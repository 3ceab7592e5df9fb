//! Positions that a game rounds to `f32`.
//!
//! A wider tolerance alone cannot keep such an entity out: a move may use all of it, and rounding then
//! adds more. But rounding only shifts a box that was free. So a move first shifts it back out, and
//! then goes by the usual tolerance, which leaves it free again.

use core::array::from_fn;

use crate::aabb::{greater, keep_least};
use crate::world::BlockSource;
use crate::world::query::Query;
use crate::world::tolerance::rounding;
use crate::{Aabb, QueryError};

/// The most shifts that are tried. A box in a corner, on a floor, takes four.
const MOST_TRIES: u32 = 64;

/// How a move begins.
pub(in crate::world) struct Footing {
    pub(in crate::world) shift: [f64; 3],
    pub(in crate::world) tolerance: f64,
}

impl<'shapes, F: BlockSource<'shapes>> Query<'_, F> {
    /// The box must have been checked.
    #[inline(always)]
    pub(in crate::world) fn footing(&self, aabb: Aabb) -> Result<Footing, QueryError> {
        match self.settings().has_f32_positions {
            true => self.footing_after_rounding(aabb.copied_for_slow_path()),
            false => Ok(Footing {
                shift: [0.0; 3],
                tolerance: self.settings().tolerance,
            }),
        }
    }

    #[inline(never)]
    fn footing_after_rounding(&self, aabb: Aabb) -> Result<Footing, QueryError> {
        let tolerance = self.settings().tolerance;
        Ok(
            match self.free_shift(aabb, [0.0; 3], &mut { MOST_TRIES })? {
                Some(shift) => Footing { shift, tolerance },
                // It is really inside something, or is wedged. It must still not snag on the floor.
                None => Footing {
                    shift: [0.0; 3],
                    tolerance: rounding(aabb).into_iter().fold(tolerance, greater),
                },
            },
        )
    }

    /// A shift that frees the box, is within its rounding, and goes on from `shift` without turning
    /// back. Any box that is in the way must be left by one of its sides, so each is tried.
    fn free_shift(
        &self,
        aabb: Aabb,
        shift: [f64; 3],
        tries: &mut u32,
    ) -> Result<Option<[f64; 3]>, QueryError> {
        let Some(part) =
            self.least_box_in(aabb.translate(shift).inflate(-self.settings().tolerance))?
        else {
            return Ok(Some(shift));
        };
        let mut exits: [(f64, usize); 6] = from_fn(|side| match side / 2 {
            axis if side % 2 == 0 => (part.max[axis] - aabb.min[axis], axis),
            axis => (part.min[axis] - aabb.max[axis], axis),
        });
        exits.sort_unstable_by(|a, b| a.0.abs().total_cmp(&b.0.abs()).then(a.1.cmp(&b.1)));
        for (distance, axis) in exits {
            let goes_on = distance * shift[axis] >= 0.0 && distance.abs() > shift[axis].abs();
            if goes_on
                && distance.abs() <= rounding(aabb)[axis] + self.settings().tolerance
                && *tries > 0
            {
                *tries -= 1;
                let mut further = shift;
                further[axis] = distance;
                if let Some(free) = self.free_shift(aabb, further, tries)? {
                    return Ok(Some(free));
                }
            }
        }
        Ok(None)
    }

    /// The least of the boxes that intersect `core`. Taking the least makes the order of the visits irrelevant.
    pub(super) fn least_box_in(&self, core: Aabb) -> Result<Option<Aabb>, QueryError> {
        let mut least = None;
        self.for_each_box_in(core, |part| keep_least(&mut least, (part.min, part.max)))?;
        Ok(least.map(|(min, max)| Aabb::new(min, max)))
    }
}
