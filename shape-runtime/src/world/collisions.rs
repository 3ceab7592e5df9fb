//! The blocks that a box reaches into.

use core::iter;

use super::cells::CellRange;
use super::checks::CellBudget;
use super::source::Found;
use super::{BlockSource, World};
use crate::{Aabb, Placed, QueryError};

/// Cells are looked up a tile at a time: this many along x and z, in one layer.
const TILE: i32 = 4;

impl<'shapes, F: BlockSource<'shapes>> World<'_, F> {
    /// The blocks that `aabb` [overlaps](World::overlaps), each once, from the lowest layer up.
    /// Obstacles are not blocks, and are left out.
    ///
    /// No section is held between one item and the next.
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
    /// the only item. Each unknown state whose cell the box overlaps is an error in place of its block.
    #[doc(alias = "getBlockCollisions")]
    pub fn collisions(
        &self,
        aabb: Aabb,
    ) -> impl Iterator<Item = Result<Placed<'shapes>, QueryError>> {
        let core = self.core(aabb);
        let cells = self.check(aabb).and_then(|()| {
            let cells = CellRange::reaching(core, self.reach);
            CellBudget::new(self.reach).spend_on(cells).map(|()| cells)
        });
        let tiles = cells.ok().filter(|_| core.has_volume()).map(tiles);
        let blocks = tiles.into_iter().flatten();
        let blocks = blocks.flat_map(move |tile| self.blocks_meeting(tile, core));
        let problem = cells.err().map(Err).into_iter();
        problem.chain(blocks.map(|found| Ok(found?)))
    }

    fn blocks_meeting(&self, tile: CellRange, core: Aabb) -> impl Iterator<Item = Found<'shapes>> {
        let mut blocks = [None; (TILE * TILE) as usize];
        let mut count = 0;
        self.source.scan(tile, core, |found| {
            if found
                .unwrap_or_else(|unknown| unknown.stand_in())
                .meets(core)
            {
                blocks[count] = Some(found);
                count += 1;
            }
        });
        // Each source has an order of its own.
        blocks[..count].sort_unstable_by_key(|found| {
            found.map(|found| found.map_or_else(|unknown| unknown.cell, Placed::cell))
        });
        blocks.into_iter().take(count).flatten()
    }
}

fn tiles(cells: CellRange) -> impl Iterator<Item = CellRange> {
    let slices = |mut left: CellRange, axis: usize, length: i32| {
        iter::from_fn(move || (left.count() > 0).then(|| left.split_off(axis, true, length)))
    };
    slices(cells, 1, 1)
        .flat_map(move |layer| slices(layer, 2, TILE))
        .flat_map(move |strip| slices(strip, 0, TILE))
}
