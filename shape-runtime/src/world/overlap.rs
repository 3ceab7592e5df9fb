//! Whether a box reaches into the solid of a world.

use super::cells::CellRange;
use super::checks::CellBudget;
use super::source::{Found, Unknown};
use super::window::Window;
use super::{BlockSource, World};
use crate::aabb::{lesser, sub};
use crate::{Aabb, Placed, QueryError};

/// What a core has been found to meet.
struct Contacts<'a> {
    core: &'a Aabb,
    solid: bool,
    /// The least, so that the order of the visits does not matter.
    unknown: Option<Unknown>,
}

impl<'a> Contacts<'a> {
    #[inline(always)]
    fn new(core: &'a Aabb, obstacles: &[Aabb]) -> Contacts<'a> {
        Contacts {
            core,
            solid: !obstacles.is_empty() && meets_any(core, obstacles),
            unknown: None,
        }
    }

    #[inline(always)]
    fn add(&mut self, found: Found<'_>) {
        match found {
            Ok(block) => self.solid |= block.meets(*self.core),
            Err(unknown) if unknown.bounds().meets(*self.core) => {
                self.unknown = Some(self.unknown.map_or(unknown, |other| other.min(unknown)));
            }
            Err(_) => {}
        }
    }

    #[inline(always)]
    fn outcome(self) -> Result<bool, QueryError> {
        self.unknown
            .map_or(Ok(self.solid), |unknown| Err(unknown.into()))
    }
}

#[inline(never)]
fn meets_any(core: &Aabb, obstacles: &[Aabb]) -> bool {
    obstacles.iter().any(|obstacle| obstacle.meets(*core))
}

impl<'shapes, F: BlockSource<'shapes>> World<'_, F> {
    /// Does `aabb` reach into any block or obstacle by more than the tolerance on all three axes? A
    /// box that is no thicker than twice the tolerance overlaps nothing.
    ///
    /// # Errors
    ///
    /// If the box is inverted, not finite, beyond 2^28 or spans more than 2^20 cells, or if it
    /// overlaps the cell of an unknown state.
    #[doc(alias = "noCollision")]
    pub fn overlaps(&self, aabb: Aabb) -> Result<bool, QueryError> {
        let core = self.core(aabb);
        let [x, y, z] = sub(core.max, core.min);
        let is_ordinary = self.is_ordinary(aabb) & (lesser(lesser(x, y), z) > 0.0);
        let Some(window) = is_ordinary
            .then(|| Window::new(CellRange::reaching(core, self.reach)))
            .flatten()
        else {
            return self.overlaps_any_box(aabb.copied_for_slow_path());
        };
        let mut contacts = Contacts::new(&core, self.boxes);
        let cubes = self.source.scan_window(
            window,
            &core,
            #[inline(always)]
            |found| contacts.add(found),
        );
        contacts.solid |= cubes & window.bits(CellRange::meeting(core)) != 0;
        contacts.outcome()
    }

    #[inline(never)]
    fn overlaps_any_box(&self, aabb: Aabb) -> Result<bool, QueryError> {
        self.check(aabb)?;
        self.meets(self.core(aabb))
    }

    /// Does a core of any size share some volume with the solid?
    #[inline(never)]
    pub(super) fn meets(&self, core: Aabb) -> Result<bool, QueryError> {
        CellBudget::new(self.reach).spend_on(CellRange::reaching(core, self.reach))?;
        let mut contacts = Contacts::new(&core, self.boxes);
        self.scan(core, |found| contacts.add(found));
        Ok(contacts.outcome()? & core.has_volume())
    }

    /// Visits the blocks that share some volume with a core of any size.
    pub(super) fn for_each_block_meeting(
        &self,
        core: Aabb,
        mut visit: impl FnMut(Placed<'shapes>),
    ) -> Result<(), QueryError> {
        CellBudget::new(self.reach).spend_on(CellRange::reaching(core, self.reach))?;
        let mut contacts = Contacts::new(&core, &[]);
        self.scan(core, |found| match found {
            Ok(block) if core.has_volume() && block.meets(core) => visit(block),
            Ok(_) => {}
            Err(_) => contacts.add(found),
        });
        contacts.outcome().map(drop)
    }

    /// [`World::meets`], for a core that is known to be small. An unknown state does not count.
    pub(super) fn is_occupied(&self, core: Aabb) -> bool {
        let mut contacts = Contacts::new(&core, self.boxes);
        self.scan(core, |found| contacts.add(found));
        contacts.solid
    }
}
