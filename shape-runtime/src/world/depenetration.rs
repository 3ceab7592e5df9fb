//! Depenetration: putting out a box that is a little in the solid, as it is after its position has been rounded to `f32`.
//!
//! A wider tolerance alone cannot keep such an entity out: a move may use all of it, and rounding then adds more. But
//! rounding only shifts a box that was free. So a move first shifts the box back out, and then goes by the usual
//! tolerance, which leaves it free again.
//!
//! No shift frees a box that is wedged, or is also deep in some other block. Such a box moves with its sides trimmed, as
//! far as they are in what it only touches, so that those things still stop it.

use core::array::from_fn;

use super::BlockSource;
use super::neighbourhood::Nearby;
use crate::math::{add, greater, keep_least, lesser, squared_distance};
use crate::rounding::Rounding;
use crate::{Aabb, QueryError};

/// How deep a box may be in the solid, and still be put out by a move.
pub(super) const PIXEL: f64 = 1.0 / 16.0;
/// How far past its path a move gathers, so that a box which is put out by its rounding needs no more.
pub(super) const LEEWAY: f64 = 1.0 / 80.0;
/// The most shifts that are tried. A box in a corner, on a floor, takes four.
const MOST_TRIES: u32 = 64;

/// How a move begins.
#[derive(Clone, Copy)]
pub(super) struct Depenetrated {
    /// The box that makes the move.
    pub(super) aabb: Aabb,
    pub(super) shift: [f64; 3],
    pub(super) is_trimmed: bool,
}

impl Depenetrated {
    #[inline]
    pub(super) fn as_it_is(aabb: Aabb) -> Depenetrated {
        Depenetrated {
            aabb,
            shift: [0.0; 3],
            is_trimmed: false,
        }
    }
}

/// The search for the shortest shift that frees a box.
struct Search {
    aabb: Aabb,
    /// The longest shift along each axis.
    limits: [f64; 3],
    tries_left: u32,
    /// The squared length of the shortest shift so far, and that shift.
    best: Option<(f64, [f64; 3])>,
}

impl<'shapes, F: BlockSource<'shapes>> Nearby<'_, F> {
    /// Puts a box out of the solid, if the box is in no deeper than `depth` or its own rounding. A world that allows for no
    /// rounding never shifts a box. The box must have been checked.
    #[inline(never)]
    pub(super) fn depenetrate(&self, aabb: Aabb, depth: f64) -> Result<Depenetrated, QueryError> {
        let (rounding, size) = (self.query.rounding(aabb), aabb.size());
        if rounding == Rounding::Never {
            return Ok(Depenetrated::as_it_is(aabb));
        }
        let (error, tolerance) = (rounding.error(aabb), self.query.settings().tolerance);
        let mut search = Search {
            aabb,
            // A box that is shifted by no more than its size passes over nothing.
            limits: from_fn(|axis| greater(lesser(depth, size[axis]), error[axis]) + tolerance),
            tries_left: MOST_TRIES,
            best: None,
        };
        self.search_from([0.0; 3], &mut search)?;
        Ok(match search.best {
            Some((_, shift)) => Depenetrated {
                aabb: aabb.translate(shift),
                shift,
                is_trimmed: false,
            },
            None => {
                let trimmed = self.trimmed(aabb, rounding)?;
                Depenetrated {
                    is_trimmed: trimmed != aabb,
                    ..Depenetrated::as_it_is(trimmed)
                }
            }
        })
    }

    /// Tries the shifts that go on from `shift` without turning back. Any box that is in the way must be left by one of
    /// its sides, so each is tried.
    fn search_from(&self, shift: [f64; 3], search: &mut Search) -> Result<(), QueryError> {
        let (aabb, length) = (search.aabb, squared_distance(shift, [0.0; 3]));
        if search.tries_left == 0 || search.best.is_some_and(|(least, _)| least <= length) {
            return Ok(());
        }
        search.tries_left -= 1;
        let Some(part) = self.part_around(aabb.translate(shift))? else {
            search.best = Some((length, shift));
            return Ok(());
        };
        for (axis, distance) in exits(aabb, part) {
            let goes_on = distance * shift[axis] >= 0.0 && distance.abs() > shift[axis].abs();
            if goes_on && distance.abs() <= search.limits[axis] {
                let mut further = shift;
                further[axis] = distance;
                self.search_from(further, search)?;
            }
        }
        Ok(())
    }

    /// One of the boxes that a body is in, whatever the order of the visits. A body that is thinner than twice the tolerance
    /// is in the solid only if there is solid on both sides of it.
    fn part_around(&self, aabb: Aabb) -> Result<Option<Aabb>, QueryError> {
        let shrunk = aabb.inflate(-self.query.settings().tolerance);
        let mut least = None;
        for corner in 0..if shrunk.has_volume() { 1 } else { 8 } {
            let probe = (0..3).fold(shrunk, |probe, axis| {
                side_of(probe, axis, corner >> axis & 1 == 0)
            });
            least = None;
            self.for_each_solid_in(probe, |part| {
                keep_least(&mut least, (part.aabb().min, part.aabb().max))
            })?;
            if least.is_none() {
                break;
            }
        }
        Ok(least.map(|(min, max)| Aabb::new(min, max)))
    }

    /// The box, with its sides flush with what they have been rounded into. A side that stays trimmed may be rounded again
    /// at another wall, so this allows for twice the rounding.
    #[cold]
    fn trimmed(&self, aabb: Aabb, rounding: Rounding) -> Result<Aabb, QueryError> {
        let (error, size, tolerance) = (
            rounding.error(aabb),
            aabb.size(),
            self.query.settings().tolerance,
        );
        let limits = add(
            from_fn(|axis| lesser(2.0 * error[axis], size[axis] / 3.0)),
            [tolerance; 3],
        );
        let mut trimmed = aabb;
        self.query
            .for_each_box_in(aabb.inflate(-tolerance), |part| {
                let near = exits(aabb, part)
                    .into_iter()
                    .filter(|(axis, distance)| distance.abs() <= limits[*axis]);
                match near.min_by(|a, b| a.1.abs().total_cmp(&b.1.abs())) {
                    Some((axis, distance)) if distance > 0.0 => {
                        trimmed.min[axis] = greater(part.max[axis], trimmed.min[axis])
                    }
                    Some((axis, _)) => {
                        trimmed.max[axis] = lesser(part.min[axis], trimmed.max[axis])
                    }
                    None => {}
                }
            })?;
        Ok(if trimmed.is_ordered() { trimmed } else { aabb })
    }
}

/// The six moves along an axis that take a box out of `part`. Up is the first, so that it wins a tie.
#[inline]
fn exits(aabb: Aabb, part: Aabb) -> [(usize, f64); 6] {
    from_fn(|index| match [1, 0, 2][index / 2] {
        axis if index % 2 == 0 => (axis, part.max[axis] - aabb.min[axis]),
        axis => (axis, part.min[axis] - aabb.max[axis]),
    })
}

/// If `shrunk` has no width on `axis`, this gives the thinnest possible box just below it, or just above it.
pub(super) fn side_of(mut shrunk: Aabb, axis: usize, below: bool) -> Aabb {
    let [high, low] = [shrunk.min[axis], shrunk.max[axis]];
    if low <= high {
        [shrunk.min[axis], shrunk.max[axis]] = match below {
            true => [low.next_down(), low],
            false => [high, high.next_up()],
        };
    }
    shrunk
}
