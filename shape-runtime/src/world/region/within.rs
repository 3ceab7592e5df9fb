//! The boxes and the blocks that intersect a region, for the queries that need to see each.

use crate::math::keep_least;
use crate::world::BlockSource;
use crate::world::query::Query;
use crate::{Aabb, Placed, QueryError};

impl<'shapes, F: BlockSource<'shapes>> Query<'_, F> {
    /// The least of the boxes that intersect `shrunk`. Taking the least makes the order of the visits irrelevant.
    pub(super) fn least_box_in(&self, shrunk: Aabb) -> Result<Option<Aabb>, QueryError> {
        let mut least = None;
        self.for_each_box_in(shrunk, |part| keep_least(&mut least, (part.min, part.max)))?;
        Ok(least.map(|(min, max)| Aabb::new(min, max)))
    }

    /// Visits the boxes, of blocks and obstacles alike, that share some volume with a shrunk box of any size.
    pub(in crate::world) fn for_each_box_in(
        &self,
        shrunk: Aabb,
        mut visit: impl FnMut(Aabb),
    ) -> Result<(), QueryError> {
        let mut offer = |part: Aabb| {
            if shrunk.has_volume() && part.intersects_box(shrunk) {
                visit(part);
            }
        };
        self.for_each_obstacle(shrunk, |_, obstacle| offer(obstacle))?;
        self.for_each_block_in(shrunk, |block| {
            self.budget.for_each_box_near(block, shrunk, &mut offer)
        })
    }

    /// Visits the blocks that share some volume with a shrunk box of any size.
    #[inline]
    pub(in crate::world) fn for_each_block_in(
        &self,
        shrunk: Aabb,
        mut visit: impl FnMut(Placed<'shapes>),
    ) -> Result<(), QueryError> {
        let mut fault = None;
        self.for_each_block_meeting(&self.around(shrunk), &shrunk, |block| match block.fault() {
            Some(found) => keep_least(&mut fault, (block.cell(), found)),
            None if shrunk.has_volume() => visit(block),
            None => {}
        })?;
        fault.map_or(Ok(()), |(cell, fault)| Err(fault.error(cell)))
    }
}
