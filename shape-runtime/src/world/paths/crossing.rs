//! The strides toward one column, among any boxes.
//!
//! A walk goes from one event to the next, as a controller's does: a riser that stops the body, or the edge of what it
//! stands on.

use super::course::{Course, END, Span, TIE};
use super::{SIDES, StrideKind, Strides};
use crate::math::{greater, lesser};
use crate::world::BlockSource;
use crate::world::cells::MARGIN;
use crate::world::character::TREAD;
use crate::{EPSILON, QueryError};

/// How far a walk has come.
struct Walk {
    along: f64,
    feet: f64,
    /// How far a step holds the body up before its tread is under it.
    held_until: f64,
    /// The height from which the body first fell further than a step, or negative infinity.
    takeoff: f64,
}

/// `value`, or else negative infinity. Which boxes count is too random to branch on.
#[inline]
fn only_if(counts: bool, value: f64) -> f64 {
    core::hint::select_unpredictable(counts, value, f64::NEG_INFINITY)
}

/// `value`, or else infinity: [`only_if`] for a search for the least.
#[inline]
fn or_infinity(counts: bool, value: f64) -> f64 {
    core::hint::select_unpredictable(counts, value, f64::INFINITY)
}

impl<'shapes, F: BlockSource<'shapes>> Course<'_, F> {
    #[inline]
    pub(super) fn add_strides(&self, roof: f64, strides: &mut Strides) -> Result<(), QueryError> {
        let (start, walker) = (self.patch.from.height, self.walker);
        let walked = self.walk()?;
        if let Some((kind, height)) = walked {
            strides.push(self.side, kind, height);
        }
        // A ledge that is less than the body's height under the end of the walk has no room on it.
        let end = walked.map_or(start, |(_, height)| height);
        let mut ledge = f64::INFINITY;
        self.for_each(start, start + walker.jump + walker.height, |span| {
            let is_other = (span.top > end + walker.tolerance) | (span.top <= end - walker.height);
            ledge = lesser(
                or_infinity(
                    span.holds(END) & is_other & (span.top > start + walker.tolerance),
                    span.top,
                ),
                ledge,
            );
        })?;
        while (ledge - start <= walker.jump + MARGIN) & (ledge + walker.height <= roof) {
            let (mut is_clear, mut ground, mut next) = (true, ledge, f64::INFINITY);
            self.for_each(
                ledge - MARGIN,
                start + walker.jump + walker.height,
                |span| {
                    let (is_at_the_end, is_higher) =
                        (span.holds(END), span.top > ledge + walker.tolerance);
                    is_clear &=
                        !(span.is_met() & is_higher & (span.bottom < ledge + walker.height));
                    ground = greater(only_if(is_at_the_end & !is_higher, span.top), ground);
                    next = lesser(or_infinity(is_at_the_end & is_higher, span.top), next);
                },
            )?;
            if is_clear && walked.is_none_or(|(_, height)| height != ground) {
                strides.push(self.side, StrideKind::Jump, ground);
            }
            ledge = next;
        }
        Ok(())
    }

    /// Where the body ends if it goes straight on, and falls straight down at each edge.
    #[inline]
    fn walk(&self) -> Result<Option<(StrideKind, f64)>, QueryError> {
        let walker = self.walker;
        let mut walk = Walk {
            along: 0.0,
            feet: self.patch.from.height,
            held_until: 0.0,
            takeoff: f64::NEG_INFINITY,
        };
        loop {
            let (mut edge, mut riser, mut ground_at_the_end) =
                (walk.held_until, f64::INFINITY, f64::NEG_INFINITY);
            self.for_each(walk.feet - MARGIN, walk.feet + walker.height, |span| {
                let is_higher = span.top > walk.feet + walker.tolerance;
                let is_level = !is_higher & (span.top >= walk.feet - EPSILON);
                edge = greater(
                    only_if(is_level & (span.entry <= walk.along), span.exit),
                    edge,
                );
                ground_at_the_end = greater(
                    only_if(is_level & span.holds(END), span.top),
                    ground_at_the_end,
                );
                riser = lesser(
                    or_infinity(self.is_in_the_way(span, &walk) & span.is_met(), span.entry),
                    riser,
                );
            })?;
            let edge = greater(edge, walk.along);
            let goes_on = if riser < END && riser <= edge {
                walk.along = greater(riser, walk.along);
                self.step_up(&mut walk)?
            } else if edge >= END && ground_at_the_end > f64::NEG_INFINITY {
                let kind = if walk.takeoff > f64::NEG_INFINITY {
                    StrideKind::Drop
                } else {
                    StrideKind::Walk
                };
                return Ok(Some((kind, ground_at_the_end)));
            } else {
                (walk.along, walk.held_until) = (lesser(edge, END), 0.0);
                self.fall(&mut walk)?
            };
            if !goes_on {
                return Ok(None);
            }
        }
    }

    /// Is the box level with the body, and not yet behind it?
    #[inline]
    fn is_in_the_way(&self, span: &Span, walk: &Walk) -> bool {
        (span.top > walk.feet + self.walker.tolerance)
            & (span.bottom < walk.feet + self.walker.height)
            & (span.exit > walk.along)
    }

    /// Lifts a body that a riser has stopped onto the tread ahead. Returns false if that is too high, or there is no room.
    #[inline]
    fn step_up(&self, walk: &mut Walk) -> Result<bool, QueryError> {
        let (start, along, walker) = (walk.feet, walk.along, self.walker);
        // The tread is looked for only along the axis on which the body was stopped.
        let [dx, dz] = SIDES[usize::from(self.side) % 8];
        let mut axis = usize::from(dx == 0);
        if dx != 0 && dz != 0 {
            self.for_each(start, start + walker.height, |span| {
                axis |= usize::from(self.is_in_the_way(span, walk) & (span.entries[1] == along));
            })?;
        }
        loop {
            let (mut top, mut has_room) = (f64::NEG_INFINITY, true);
            let mut entry = along;
            self.for_each(start, walk.feet + walker.height, |span| {
                let is_ahead =
                    (span.entries[axis] < along + TREAD) & (span.entries[1 - axis] <= along);
                let is_higher = self.is_in_the_way(span, walk) & is_ahead & (span.top > top);
                (top, entry) = core::hint::select_unpredictable(
                    is_higher,
                    (span.top, span.entry),
                    (top, entry),
                );
                has_room &= !(span.holds(along)
                    & (span.top > start + walker.tolerance)
                    & (span.bottom < walk.feet + walker.height));
            })?;
            if !has_room | (top - start > walker.step + MARGIN) {
                return Ok(false);
            } else if top == f64::NEG_INFINITY {
                return Ok(walk.feet > start);
            }
            (walk.feet, walk.held_until) = (top, entry);
        }
    }

    /// Puts a body that has left its ground onto the next ground. Returns false if that ground is too far down, or a faster
    /// body could land elsewhere.
    #[inline]
    fn fall(&self, walk: &mut Walk) -> Result<bool, QueryError> {
        let (start, walker) = (walk.feet, self.walker);
        let highest = greater(walk.takeoff, start);
        let lowest = lesser(highest - walker.drop, start - walker.step) - MARGIN;
        // A controller can still step up in the tick in which it leaves the ground, so a ledge may be higher than the takeoff.
        let highest_ledge = highest + walker.step + MARGIN;
        let [mut ground, mut ledge_ahead, mut ledge_at_a_tie] = [f64::NEG_INFINITY; 3];
        // The ground is nearly always within the patch, however deep the body may drop.
        let mut bottom = greater(lowest, lesser(self.patch.heights[0], start - MARGIN));
        loop {
            self.for_each(bottom, highest_ledge, |span| {
                ground = greater(
                    only_if(
                        span.holds(walk.along) & (span.top <= start + walker.tolerance),
                        span.top,
                    ),
                    ground,
                );
                let is_low_enough =
                    (span.top <= highest_ledge) & (span.bottom < highest + walker.height);
                let ledge = only_if(
                    span.is_met() & (walk.along <= span.entry) & is_low_enough,
                    span.top,
                );
                ledge_ahead = greater(ledge, ledge_ahead);
                ledge_at_a_tie = greater(
                    only_if(span.entry < walk.along + 2.0 * TIE, ledge),
                    ledge_at_a_tie,
                );
            })?;
            if ground > bottom {
                break;
            } else if bottom == lowest {
                return Ok(false);
            }
            bottom = greater(start - 4.0 * (start - bottom) - 1.0, lowest);
        }
        walk.feet = ground;
        if start - ground > walker.step + MARGIN {
            walk.takeoff = highest;
        }
        let ledge = if walk.takeoff > f64::NEG_INFINITY {
            ledge_ahead
        } else {
            ledge_at_a_tie
        };
        Ok((ledge <= ground + walker.step + MARGIN)
            & (walk.takeoff - ground <= walker.drop + MARGIN))
    }
}
