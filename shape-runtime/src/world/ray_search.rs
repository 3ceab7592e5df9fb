//! The quick search along a stretch of a ray through a world.
//!
//! If the ray enters a box cleanly, before it comes near any other, that face is the answer. Anything
//! closer is left in doubt, for the exact rule to decide.

use core::array::from_fn;

use super::cells::nearest;
use super::source::Found;
use crate::aabb::{add, greater_f32, lesser_f32, sub};
use crate::ray::Ray;
use crate::storage::{Passage, Slabs, Vector};
use crate::{Aabb, Axis, Hit, Placed};

/// What has been found along a stretch. Its own time runs from 0 to 1.
pub struct RaySearch {
    /// The corner of a section near the start, which is the origin of `slabs`.
    pub(super) anchor: [i32; 3],
    pub(super) slabs: Slabs,
    /// What the ray comes near only after this time cannot change the outcome.
    pub(super) horizon: f32,
    /// When the ray first comes near any box.
    first_approach: f32,
    entry: Option<Entry>,
}

/// The face of a box that the ray enters cleanly.
#[derive(Clone, Copy)]
pub struct Entry {
    pub(super) axis: Axis,
    pub(super) plane: f64,
    pub(super) cell: [i32; 3],
}

impl Entry {
    #[inline(always)]
    pub(super) fn of_cube(cell: [i32; 3], axis: Axis, ray: &Ray) -> Entry {
        let plane = (cell[axis as usize] + i32::from(ray.delta[axis as usize] < 0.0)).into();
        Entry { axis, plane, cell }
    }

    /// `None` if the plane turns out not to be between the ends of the ray.
    #[inline(always)]
    pub(super) fn hit(self, ray: Ray) -> Option<Hit> {
        Some(ray.hit(ray.crossing(self.axis, self.plane)?, self.cell))
    }
}

impl RaySearch {
    #[inline(always)]
    pub(super) fn new(ray: Ray) -> RaySearch {
        let anchor = from_fn(|axis| nearest(ray.from[axis]) & !15);
        let from = from_fn(|axis| ray.from[axis] - f64::from(anchor[axis]));
        RaySearch {
            anchor,
            slabs: Slabs::new(from, ray.delta),
            horizon: 1.0,
            first_approach: f32::INFINITY,
            entry: None,
        }
    }

    /// `None` if the ray comes near nothing. Otherwise when it first does, and the face that it hits
    /// unless that is in doubt.
    #[inline(always)]
    pub(super) fn outcome(&self) -> Option<(f32, Option<Entry>)> {
        (self.first_approach <= 1.0).then_some((self.first_approach, self.entry))
    }

    /// The corner of a cell, in the frame of the search.
    #[inline(always)]
    pub(super) fn corner(&self, cell: [i32; 3]) -> Vector {
        Vector::of_integers(from_fn(|axis| cell[axis] - self.anchor[axis]))
    }

    #[inline(always)]
    pub(super) fn consider_cube(&mut self, cell: [i32; 3]) {
        let corner = self.corner(cell);
        let passage = self.slabs.passage(corner, corner + Vector::splat(1.0));
        self.consider_passage(passage, cell, |axis, descends| {
            Some((cell[axis] + i32::from(descends)).into())
        });
    }

    #[inline(always)]
    pub(super) fn consider(&mut self, found: Found<'_>) {
        match found {
            Ok(block) => self.consider_block(block),
            Err(unknown) => {
                let passage = self.passage(unknown.bounds());
                self.consider_passage(passage, unknown.cell, |_, _| None);
            }
        }
    }

    #[inline(never)]
    fn consider_block(&mut self, block: Placed<'_>) {
        let origin = sub(block.origin(), self.anchor.map(f64::from));
        let stored = &block.shape().stored;
        let slabs = self.slabs;
        stored.for_each_box_along(
            &slabs.seen_from(origin),
            self.horizon,
            #[inline(always)]
            |part| {
                let [min, max] =
                    [part.min, part.max].map(|corner| Vector::rounded(add(corner, origin)));
                self.consider_passage(slabs.passage(min, max), block.cell(), |axis, descends| {
                    Some(block.plane(axis, [part.min, part.max][usize::from(descends)][axis]))
                });
            },
        );
    }

    fn passage(&self, aabb: Aabb) -> Passage {
        let local = aabb.relative_to(self.anchor.map(f64::from));
        self.slabs
            .passage(Vector::rounded(local.min), Vector::rounded(local.max))
    }

    /// `plane` gives the face that a ray runs into on an axis, or `None` to leave it in doubt.
    #[inline(always)]
    fn consider_passage(
        &mut self,
        passage: Passage,
        cell: [i32; 3],
        plane: impl FnOnce(usize, bool) -> Option<f64>,
    ) {
        let [approach, leaves] = passage.times(self.horizon);
        if approach > leaves {
            return;
        }
        let entry = self.slabs.clean_entry(passage).and_then(|(axis, entered)| {
            let plane = plane(axis as usize, self.descends(axis))?;
            Some((Entry { axis, plane, cell }, entered))
        });
        self.record(approach, entry);
    }

    /// Notes a face that the ray is known to enter cleanly, within `slack` of `time`.
    #[inline(always)]
    pub(super) fn enter(&mut self, entry: Entry, time: f64, slack: f64) {
        let approach = greater_f32((time - slack) as f32, 0.0);
        self.record(approach, Some((entry, (time + slack) as f32)));
    }

    /// `entry` comes with a time by which the ray has surely entered.
    #[inline(always)]
    fn record(&mut self, approach: f32, entry: Option<(Entry, f32)>) {
        let entry = entry.filter(|&(_, entered)| entered < self.first_approach);
        self.first_approach = lesser_f32(approach, self.first_approach);
        self.horizon = entry.map_or(self.first_approach, |(_, entered)| entered);
        self.entry = entry.map(|(entry, _)| entry);
    }

    #[inline(always)]
    fn descends(&self, axis: Axis) -> bool {
        self.slabs.descending() >> axis as u32 & 1 == 1
    }
}
