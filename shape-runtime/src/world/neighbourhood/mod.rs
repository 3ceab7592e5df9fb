//! The boxes near a body, gathered once on the stack for all the questions of a move.
//!
//! A rule is written for any [`Solids`]. The rule is given a [`Neighbourhood`] if its region could be gathered, and otherwise
//! the source of the boxes, which is the path for what is large or crowded.

mod nearby;
mod part;

use arrayvec::ArrayVec;
use wide::f64x2;

use crate::{Aabb, Axis, QueryError};
pub(super) use nearby::{Detail, Nearby};
pub use part::Part;
pub(super) use part::Probe;

/// Enough for a ghast on rough ground.
const MOST_PARTS: usize = 96;

/// Where a rule gets its boxes.
pub trait Solids {
    /// Visits each box that intersects `region`, and perhaps others. The boxes of one block come together. `visit`
    /// may run while a section is lent, so it must not ask for more.
    fn for_each_part(&self, region: Aabb, visit: impl FnMut(&Part)) -> Result<(), QueryError>;

    /// The boxes as a [`Neighbourhood`], if they have been gathered into one.
    #[inline]
    fn as_neighbourhood(&self) -> Option<&Neighbourhood> {
        None
    }
}

/// The boxes near a body, each with its cell. Whoever gathers them must include every box that the body's rules can meet.
pub struct Neighbourhood {
    parts: ArrayVec<Part, MOST_PARTS>,
    /// False if some box has been left out.
    is_complete: bool,
}

impl Neighbourhood {
    /// A neighbourhood with no boxes yet.
    #[inline(always)]
    #[must_use]
    #[expect(clippy::new_without_default, reason = "it is no part of the API")]
    pub fn new() -> Neighbourhood {
        Neighbourhood {
            parts: ArrayVec::new(),
            is_complete: true,
        }
    }

    /// Adds a box, if there is room.
    #[inline]
    pub fn push(&mut self, part: &Part) {
        if self.parts.try_push(*part).is_err() {
            self.is_complete = false;
        }
    }

    /// Has there been room for every box?
    #[inline]
    #[must_use]
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    #[inline]
    pub(super) fn parts(&self) -> &[Part] {
        &self.parts
    }

    /// The plane of the first face that `body` would run into, if it went up or down `axis`. A face counts if it
    /// overlaps the body on the other two axes, and is not behind the body's front. With none, the plane is infinitely far
    /// that way.
    #[inline]
    #[must_use]
    pub fn first_face(&self, body: Aabb, axis: Axis, positive: bool) -> f64 {
        let (body, mut faces) = (Probe::new(body), f64x2::new([f64::NEG_INFINITY; 2]));
        for part in self.parts() {
            faces = faces.fast_max(part.faces_toward(&body, axis));
        }
        // Both ways were worked out at once, since the direction of a move is too random to branch on.
        let [below, negated_above] = faces.to_array();
        [below, 0.0 - negated_above][usize::from(positive)]
    }

    /// Does any box intersect the interior of `region`?
    #[inline]
    #[must_use]
    pub fn intersects(&self, region: Aabb) -> bool {
        let region = Probe::new(region);
        self.parts()
            .iter()
            .fold(false, |any, part| any | part.intersects(&region))
    }
}

impl Solids for Neighbourhood {
    #[inline]
    fn for_each_part(&self, _: Aabb, mut visit: impl FnMut(&Part)) -> Result<(), QueryError> {
        for part in self.parts() {
            visit(part);
        }
        Ok(())
    }

    #[inline]
    fn as_neighbourhood(&self) -> Option<&Neighbourhood> {
        Some(self)
    }
}
