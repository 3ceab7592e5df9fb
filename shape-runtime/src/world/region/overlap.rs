//! Whether a box reaches into the solid of a world.

use crate::math::keep_least;
use crate::query::Fault;
use crate::rounding::Rounding;
use crate::world::neighbourhood::Nearby;
use crate::world::query::Query;
use crate::world::{BlockSource, World};
use crate::{Aabb, Placed, QueryError};

/// What a shrunk box has been found to intersect.
struct Overlaps<'a> {
    shrunk: &'a Aabb,
    solid: bool,
    /// The least faulty cell is kept, so that the order of the visits does not matter.
    fault: Option<([i32; 3], Fault)>,
}

impl<'a> Overlaps<'a> {
    #[inline]
    fn new(shrunk: &'a Aabb) -> Overlaps<'a> {
        Overlaps {
            shrunk,
            solid: false,
            fault: None,
        }
    }

    #[inline]
    fn add(&mut self, block: Placed<'_>) {
        let intersects = block.intersects_box(*self.shrunk);
        match block.fault() {
            Some(fault) if intersects => keep_least(&mut self.fault, (block.cell(), fault)),
            _ => self.solid |= intersects,
        }
    }

    #[inline]
    fn outcome(&self) -> Result<bool, QueryError> {
        self.fault
            .map_or(Ok(self.solid), |(cell, fault)| Err(fault.error(cell)))
    }
}

impl<'shapes, F: BlockSource<'shapes>> World<'_, F> {
    /// Does `aabb` reach into any block or obstacle by more than the [tolerance](World::with_tolerance) on all three axes? A
    /// box that is no thicker than twice the tolerance overlaps nothing.
    ///
    /// # Errors
    ///
    /// If the box is inverted, not finite, beyond 2^28 or spans more than 2^20 cells, or if it
    /// overlaps the cell of an unknown state.
    #[doc(alias = "noCollision")]
    pub fn overlaps(&self, aabb: Aabb) -> Result<bool, QueryError> {
        self.settings.check(aabb)?;
        let query = self.query();
        if F::HAS_MASKS || !self.settings.asks_blocks_for_rounding {
            return query.intersects_box_inline(&query.shrunk(aabb));
        }
        // Whether the blocks are Minecraft's matters only if the box is barely in one, so the usual case skips the lookup
        // that tells.
        let [exact, shrunk] =
            [aabb, Rounding::Usual.shrink(aabb)].map(|aabb| aabb.inflate(-self.settings.tolerance));
        let (mut is_in, mut is_well_in) = (false, false);
        query.for_each_box_in(exact, |part| {
            is_in = true;
            is_well_in |= part.intersects_box(shrunk);
        })?;
        Ok(is_well_in || is_in && query.rounding(aabb) == Rounding::Never)
    }
}

impl<'shapes, F: BlockSource<'shapes>> Nearby<'_, F> {
    /// [`Query::intersects_box`], among the gathered boxes if they are enough.
    #[inline]
    pub(in crate::world) fn intersects_box(&self, shrunk: Aabb) -> Result<bool, QueryError> {
        match self.covers(shrunk) {
            true => Ok(shrunk.has_volume() & self.near.intersects(shrunk)),
            false => self.query.intersects_box(shrunk.copied_for_slow_path()),
        }
    }
}

impl<'shapes, F: BlockSource<'shapes>> Query<'_, F> {
    /// Does a shrunk box of any size share some volume with the solid?
    pub(in crate::world) fn intersects_box(&self, shrunk: Aabb) -> Result<bool, QueryError> {
        self.intersects_box_inline(&shrunk)
    }

    #[inline]
    fn intersects_box_inline(&self, shrunk: &Aabb) -> Result<bool, QueryError> {
        Ok(self.overlaps(shrunk)?.outcome()? & shrunk.has_volume())
    }

    /// [`Query::intersects_box`], except that a faulty block does not count, and a flat box intersects a solid that it is
    /// strictly within.
    pub(in crate::world) fn is_occupied(&self, shrunk: Aabb) -> Result<bool, QueryError> {
        Ok(self.overlaps(&shrunk)?.solid)
    }

    #[inline]
    fn overlaps<'a>(&self, shrunk: &'a Aabb) -> Result<Overlaps<'a>, QueryError> {
        let mut overlaps = Overlaps::new(shrunk);
        let has_cube = self.has_cube(&self.around(*shrunk), |block| overlaps.add(block))?;
        let mut has_obstacle = false;
        self.for_each_obstacle(*shrunk, |_, obstacle| {
            has_obstacle |= obstacle.intersects_box(*shrunk)
        })?;
        overlaps.solid |= has_cube | has_obstacle;
        Ok(overlaps)
    }
}
