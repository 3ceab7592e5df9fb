//! The blocks that a box reaches into.

use super::batch::{AT_START, Batch, STRIP, in_batches};
use crate::world::budget::Budget;
use crate::world::cells::CellRange;
use crate::world::query::Query;
use crate::world::reach::Area;
use crate::world::{BlockSource, World};
use crate::{Aabb, Placed, QueryError};

impl<'shapes, F: BlockSource<'shapes>> World<'_, F> {
    /// The blocks that `aabb` [overlaps](World::overlaps), each once, from the lowest layer up. Their order
    /// within a layer is not promised. Obstacles are not blocks, and are left out.
    ///
    /// The iterator holds no section, and so no lock, between one item and the next.
    ///
    /// ```
    /// # use blockshapes::{Aabb, Shape, World};
    /// let stone = World::new(Aabb::CELL, |cell| Shape::cube().at(cell));
    /// let mut blocks = stone.collisions(Aabb::from_feet([0.5, 0.0, 0.5], 0.6, 1.8));
    /// assert_eq!(blocks.next().unwrap()?.cell(), [0, 0, 0]);
    /// assert_eq!(blocks.next().unwrap()?.cell(), [0, 1, 0]);
    /// assert!(blocks.next().is_none());
    /// # Ok::<(), blockshapes::QueryError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the box is inverted, not finite, beyond 2^28 or spans more than 2^20 cells, that error is
    /// the only item. Each unknown state whose cell the box overlaps is an error in place of its block. Any other error,
    /// such as for blocks that have millions of boxes in all, is the last item.
    #[doc(alias = "getBlockCollisions")]
    #[inline]
    pub fn collisions(
        &self,
        aabb: Aabb,
    ) -> impl Iterator<Item = Result<Placed<'shapes>, QueryError>> {
        self.blocks_meeting(aabb).map(|block| block?.checked())
    }

    /// The blocks that meet a region. A faulty block is given as it is, and not as its error.
    #[inline]
    pub(super) fn blocks_meeting(
        &self,
        aabb: Aabb,
    ) -> impl Iterator<Item = Result<Placed<'shapes>, QueryError>> {
        let mut tiles: Option<Tiles<'_, F>> = None;
        in_batches(move |batch| match &mut tiles {
            None => self.find_all_collisions(&aabb, batch, &mut tiles),
            Some(tiles) => tiles.find_next(batch),
        })
    }

    /// Finds all the blocks in one batch, if they fit. Otherwise sets up `tiles` to find them, and returns true.
    fn find_all_collisions<'w>(
        &'w self,
        aabb: &Aabb,
        batch: &mut Batch<'shapes>,
        tiles: &mut Option<Tiles<'w, F>>,
    ) -> Result<bool, QueryError> {
        self.settings.check(*aabb)?;
        let query = self.query();
        let shrunk = query.shrunk(*aabb);
        let area = query.around(shrunk);
        if shrunk.has_volume() & query.may_fit_a_batch(&area) {
            query.for_each_block_meeting(&area, &shrunk, |block| batch.add(AT_START, block))?;
            if !batch.has_overflowed() {
                return Ok(false);
            }
            batch.clear();
        }
        *tiles = Some(Tiles::new(self, shrunk)?);
        Ok(true)
    }
}

/// The cells around a box, in squares of one layer. Each has no more cells than a batch holds.
pub(super) struct Tiles<'w, F> {
    pub(super) query: Query<'w, F>,
    shrunk: Aabb,
    area: Area,
    /// The first cell of the next tile.
    next: [i32; 3],
}

impl<'w, 'shapes, F: BlockSource<'shapes>> Tiles<'w, F> {
    /// Fails if there are too many cells around the shrunk box.
    #[cold]
    pub(super) fn new(world: &'w World<'_, F>, shrunk: Aabb) -> Result<Self, QueryError> {
        let reach = &world.settings.reach;
        let area = reach.around(shrunk);
        Budget::for_a_region(reach).spend_on_area(&area)?;
        Ok(Tiles {
            query: world.move_query(),
            shrunk,
            area,
            next: area.reached.first,
        })
    }

    /// Finds the blocks of the next tile. Returns false if there was none left.
    #[inline(never)]
    pub(super) fn find_next(&mut self, batch: &mut Batch<'shapes>) -> Result<bool, QueryError> {
        let (all, first @ [x, y, z]) = (self.area.reached, self.next);
        if y >= all.end[1] || all.count() == 0 || !self.shrunk.has_volume() {
            return Ok(false);
        }
        let end = [(x & -STRIP) + STRIP, y + 1, (z & -STRIP) + STRIP];
        self.next = match [end[0] < all.end[0], end[2] < all.end[2]] {
            [true, _] => [end[0], y, z],
            [false, true] => [all.first[0], y, end[2]],
            [false, false] => [all.first[0], y + 1, all.first[2]],
        };
        let tile = self.area.part(CellRange { first, end }.intersection(all));
        self.query
            .for_each_block_meeting(&tile, &self.shrunk, |block| {
                // `contacts` goes on to test each box of the block against six sides.
                let boxes = block.shape().stored.box_count() as u64;
                if self.query.budget.spend(boxes).is_ok() {
                    batch.add(AT_START, block);
                }
            })?;
        Ok(true)
    }
}
