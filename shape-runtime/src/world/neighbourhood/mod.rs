//! The boxes near a body, gathered once on the stack for all the questions of a move.
//!
//! A question about what has not been gathered, because it is too large or too crowded, goes to the source of the
//! boxes instead. So a rule is written once, and is right whether or not its region has been gathered.

mod gather;
mod part;

use arrayvec::ArrayVec;
use wide::f64x2;

use crate::{Aabb, Axis, QueryError};
pub use part::Part;
pub(super) use part::Probe;

/// Enough for a ghast on rough ground.
const MOST_PARTS: usize = 96;
/// It contains no box.
const NOWHERE: Aabb = Aabb::new([f64::INFINITY; 3], [f64::NEG_INFINITY; 3]);

/// Where a [`Neighbourhood`] gets its boxes.
pub trait Solids {
    /// Visits each box that intersects `region`, and perhaps others. The boxes of one block come together. `visit`
    /// may run while a section is lent, so it must not ask for more.
    fn for_each_part(&self, region: Aabb, visit: impl FnMut(&Part)) -> Result<(), QueryError>;

    /// Adds the same boxes to a list, or marks the list as incomplete if the region is not worth gathering.
    #[inline(always)]
    fn gather(&self, region: &Aabb, parts: &mut Parts) {
        let visited = self.for_each_part(
            *region,
            #[inline(always)]
            |part| parts.push(part),
        );
        parts.is_complete &= visited.is_ok();
    }
}

impl<S: Solids> Solids for &S {
    #[inline(always)]
    fn for_each_part(&self, region: Aabb, visit: impl FnMut(&Part)) -> Result<(), QueryError> {
        S::for_each_part(self, region, visit)
    }

    #[inline(always)]
    fn gather(&self, region: &Aabb, parts: &mut Parts) {
        S::gather(self, region, parts);
    }
}

/// The boxes that have been gathered.
pub struct Parts {
    list: ArrayVec<Part, MOST_PARTS>,
    /// False if there were too many boxes, or the source failed.
    is_complete: bool,
    /// False if a block has so many boxes that only those near the region were kept.
    has_whole_blocks: bool,
    /// Whether cubes that are side by side may be a single part.
    has_rows: bool,
}

impl Parts {
    #[inline(always)]
    fn push(&mut self, part: &Part) {
        if self.list.try_push(*part).is_err() {
            self.is_complete = false;
        }
    }
}

/// The solid around a body.
pub struct Neighbourhood<S> {
    /// Where the boxes come from.
    pub solids: S,
    /// Every box that intersects this region is among `parts`.
    region: Aabb,
    parts: Parts,
}

impl<S: Solids> Neighbourhood<S> {
    /// Nothing is gathered yet.
    #[inline(always)]
    pub fn new(solids: S) -> Neighbourhood<S> {
        Neighbourhood {
            solids,
            region: NOWHERE,
            parts: Parts {
                list: ArrayVec::new(),
                is_complete: false,
                has_whole_blocks: false,
                has_rows: false,
            },
        }
    }

    /// Gathers `region`, unless that has been done. Returns false if it cannot be gathered.
    #[inline(always)]
    pub fn cover(&mut self, region: Aabb) -> bool {
        self.covers(region) || {
            self.region = regather(&self.solids, &region, &mut self.parts);
            self.parts.is_complete
        }
    }

    /// Gathers `region` from a part of the source that has all of it, such as a section that is at hand.
    #[inline(always)]
    pub fn cover_from(&mut self, solids: &impl Solids, region: Aabb) {
        self.region = regather(solids, &region, &mut self.parts);
    }

    #[inline(always)]
    pub(super) fn covers(&self, region: Aabb) -> bool {
        self.region.contains_box(region)
    }

    /// What has been gathered. A row of cubes may be a single part.
    #[inline(always)]
    pub(super) fn parts(&self) -> &[Part] {
        &self.parts.list
    }

    /// Might `body` be inside a row of cubes? The faces between those cubes would stop it, and the row lacks them.
    #[inline(always)]
    pub(super) fn may_be_in_a_row(&self, body: Aabb) -> bool {
        self.parts.has_rows && any_intersects(self.parts(), body)
    }

    /// The gathered parts a block at a time, if `region` has been gathered with all the boxes of each block.
    #[inline]
    pub(super) fn whole_blocks(&self, region: Aabb) -> Option<impl Iterator<Item = &[Part]>> {
        (self.covers(region) & self.parts.has_whole_blocks)
            .then(|| self.parts().chunk_by(|a, b| a.cell == b.cell))
    }

    /// Visits each box that intersects `region`, and perhaps others. The boxes of one block come together.
    #[inline(always)]
    pub fn for_each_part(
        &self,
        region: Aabb,
        mut visit: impl FnMut(&Part),
    ) -> Result<(), QueryError> {
        if !self.covers(region) {
            return visit_afresh(&self.solids, &region.copied_for_slow_path(), visit);
        }
        for part in self.parts() {
            part.for_each_cell(&mut visit);
        }
        Ok(())
    }

    /// The plane of the first face that `body` would run into, if it went up or down `axis`. A face counts if it
    /// overlaps the body on the other two axes, and is not behind the body's front. All faces within `path` are
    /// looked at. With none, the plane is infinitely far that way.
    #[inline(always)]
    pub fn first_face(
        &self,
        body: Aabb,
        axis: Axis,
        positive: bool,
        path: Aabb,
    ) -> Result<f64, QueryError> {
        if self.covers(path) {
            return Ok(first_face(self.parts(), body, axis, positive));
        }
        self.first_face_afresh(body, axis, positive, path)
    }

    #[inline(never)]
    fn first_face_afresh(
        &self,
        body: Aabb,
        axis: Axis,
        positive: bool,
        path: Aabb,
    ) -> Result<f64, QueryError> {
        let (body, mut faces) = (Probe::new(body), NO_FACES);
        self.solids.for_each_part(path, |part| {
            faces = faces.fast_max(part.faces_toward(&body, axis));
        })?;
        Ok(plane_of(faces, positive))
    }
}

const NO_FACES: f64x2 = f64x2::new([f64::NEG_INFINITY; 2]);

/// [`Neighbourhood::first_face`], among parts that are known to be all that matter.
#[inline(always)]
pub(super) fn first_face(parts: &[Part], body: Aabb, axis: Axis, positive: bool) -> f64 {
    let (body, mut faces) = (Probe::new(body), NO_FACES);
    for part in parts {
        faces = faces.fast_max(part.faces_toward(&body, axis));
    }
    plane_of(faces, positive)
}

/// Does any of these parts intersect the interior of `region`?
#[inline(always)]
pub(super) fn any_intersects(parts: &[Part], region: Aabb) -> bool {
    let region = Probe::new(region);
    parts.iter().fold(false, |any, part| any | part.intersects(&region))
}

/// Both ways were worked out at once, since the direction of a move is too random to branch on.
#[inline(always)]
fn plane_of(faces: f64x2, positive: bool) -> f64 {
    let [below, negated_above] = faces.to_array();
    [below, 0.0 - negated_above][usize::from(positive)]
}

/// Returns the region that the parts now cover.
#[inline(always)]
fn regather(solids: &impl Solids, region: &Aabb, parts: &mut Parts) -> Aabb {
    parts.list.clear();
    (parts.is_complete, parts.has_whole_blocks, parts.has_rows) = (true, true, false);
    solids.gather(region, parts);
    if parts.is_complete { *region } else { NOWHERE }
}

#[inline(never)]
fn visit_afresh(
    solids: &impl Solids,
    region: &Aabb,
    visit: impl FnMut(&Part),
) -> Result<(), QueryError> {
    solids.for_each_part(*region, visit)
}
