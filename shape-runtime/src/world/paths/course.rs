//! The boxes that a body meets on its way from a foothold to one of the columns around it.
//!
//! The way is measured from 0 to [`END`]. A controller moves along x before z, so on a diagonal, z lags behind by a hair.

use arrayvec::ArrayVec;

use super::patch::{Hurdle, Patch};
use super::{SIDES, Walker};
use crate::math::{greater, lesser};
use crate::world::BlockSource;
use crate::world::cells::MARGIN;
use crate::world::character::TREAD;
use crate::world::query::Query;
use crate::{EPSILON, QueryError};

/// Well over the usual tolerance, and well under any clearance that is meant.
const LAG: f64 = 1e-5;
pub(super) const END: f64 = 1.0 + LAG;
/// The body is taken to leave each box early, by this much. Where one box ends just as another begins, as at a gap that is
/// exactly as wide as the body, a tick may end between them. So the body counts as meeting neither there.
pub(super) const TIE: f64 = 2.0 * LAG;
const MOST_SPANS: usize = 48;

/// The part of the way for which the body, shrunk by the tolerance, is over, under or in a box.
#[derive(Clone, Copy)]
pub(super) struct Span {
    /// Where the body comes level with the box along x and along z. Each is negative infinity if the body is level from the
    /// start.
    pub(super) entries: [f64; 2],
    /// The later of the two `entries`. For a box that the body narrowly misses, this is past `exit`.
    pub(super) entry: f64,
    /// Where the body leaves the box. Infinity if the body is still over the box at the end.
    pub(super) exit: f64,
    pub(super) bottom: f64,
    pub(super) top: f64,
}

impl Span {
    /// The hurdle must be one that [may be met](Hurdle::sides) on the way to this side.
    #[inline]
    fn new(hurdle: &Hurdle, side: u8) -> Span {
        let along = |axis: usize, lag: f64| {
            let [low, high] = hurdle.spans[axis];
            let (low, high) = match SIDES[usize::from(side) % 8][axis] {
                0 => return [f64::NEG_INFINITY, f64::INFINITY],
                1 => (low, high),
                _ => (-high, -low),
            };
            let entry = low + if low < 1.0 { lag } else { 2.0 * LAG };
            [
                if low < 0.0 { f64::NEG_INFINITY } else { entry },
                if high > 1.0 {
                    f64::INFINITY
                } else {
                    high + lag - TIE
                },
            ]
        };
        let [x, z] = [along(0, 0.0), along(1, LAG)];
        Span {
            entries: [x[0], z[0]],
            entry: greater(x[0], z[0]),
            exit: lesser(x[1], z[1]),
            bottom: hurdle.bottom,
            top: hurdle.top,
        }
    }

    #[inline]
    pub(super) fn holds(&self, along: f64) -> bool {
        (self.entry < along) & (along < self.exit)
    }

    /// Is the body ever over, under or in the box?
    #[inline]
    pub(super) fn is_met(&self) -> bool {
        self.entry < lesser(self.exit, END)
    }
}

pub(super) struct Course<'a, F> {
    query: &'a Query<'a, F>,
    pub(super) patch: &'a Patch,
    pub(super) walker: &'a Walker,
    /// An index into [`SIDES`].
    pub(super) side: u8,
    spans: ArrayVec<Span, MOST_SPANS>,
    /// Whether `spans` has every hurdle that the patch has toward this side.
    is_complete: bool,
}

impl<'a, 'shapes, F: BlockSource<'shapes>> Course<'a, F> {
    #[inline]
    pub(super) fn new(query: &'a Query<'a, F>, patch: &'a Patch, walker: &'a Walker) -> Self {
        Course {
            query,
            patch,
            walker,
            side: 0,
            spans: ArrayVec::new(),
            is_complete: false,
        }
    }

    /// The lowest underside that a jump from the foothold could strike, or infinity. `None` if the body cannot stand there.
    #[inline]
    pub(super) fn roof_over_the_start(&self) -> Result<Option<f64>, QueryError> {
        let (feet @ [_, start, _], walker) = (self.patch.from.feet(), self.walker);
        let (mut is_held, mut roof) = (false, f64::INFINITY);
        let mut meet = |Hurdle {
                            spans: [x, z],
                            bottom,
                            top,
                        }: Hurdle| {
            let is_here = (x[0] < 0.0) & (0.0 < x[1]) & (z[0] < 0.0) & (0.0 < z[1]);
            let is_higher = top > start + walker.tolerance;
            is_held |= is_here & !is_higher & (top >= start - EPSILON);
            roof = lesser(
                if is_here & is_higher {
                    bottom
                } else {
                    f64::INFINITY
                },
                roof,
            );
        };
        let shaft = walker.shaft(feet, start - MARGIN, start + walker.jump + walker.height);
        match self.patch.covers(shaft.min[1], shaft.max[1]) {
            true => self.patch.hurdles.iter().copied().for_each(meet),
            false => self
                .query
                .for_each_box_in(shaft, |part| meet(Hurdle::new(part, feet, walker)))?,
        }
        Ok((is_held && roof >= start + walker.height).then_some(roof))
    }

    #[inline]
    pub(super) fn turn_to(&mut self, side: u8) {
        (self.side, self.is_complete) = (side, true);
        self.spans.clear();
        self.patch.hurdles_toward(side, |hurdle| {
            self.is_complete &= self.spans.try_push(Span::new(hurdle, side)).is_ok()
        });
    }

    /// Visits each box that is between two heights, and perhaps others.
    #[inline]
    pub(super) fn for_each(
        &self,
        bottom: f64,
        top: f64,
        mut visit: impl FnMut(&Span),
    ) -> Result<(), QueryError> {
        if self.is_complete & self.patch.covers(bottom, top) {
            self.spans.iter().for_each(visit);
            return Ok(());
        }
        self.for_each_of_the_world(bottom, top, &mut visit)
    }

    #[inline(never)]
    fn for_each_of_the_world(
        &self,
        bottom: f64,
        top: f64,
        visit: &mut dyn FnMut(&Span),
    ) -> Result<(), QueryError> {
        let (feet, [dx, dz]) = (
            self.patch.from.feet(),
            SIDES[usize::from(self.side) % 8].map(f64::from),
        );
        let region = self.walker.shaft(feet, bottom, top).expand_towards([
            dx * (1.0 + TREAD),
            0.0,
            dz * (1.0 + TREAD),
        ]);
        // Working out a span is a few times the work of testing a box.
        let mut count = 0;
        self.query.for_each_box_in(region, |part| {
            let hurdle = Hurdle::new(part, feet, self.walker);
            if hurdle.sides() >> self.side & 1 == 1 {
                visit(&Span::new(&hurdle, self.side));
                count += 2;
            }
        })?;
        self.query.budget.spend(count)
    }
}
