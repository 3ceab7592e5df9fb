//! The blocks that a box reaches into.

use core::iter;

use arrayvec::ArrayVec;

use crate::world::cells::CellRange;
use crate::world::reach::Area;
use crate::world::{BlockSource, World};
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
        let query = self.query();
        let core = query.core(aabb);
        let area = self.settings.check(aabb).and_then(|()| {
            let area = query.around(core);
            query.spend(area.reached.cost()).map(|()| area)
        });
        let parts = area.ok().filter(|_| core.has_volume()).into_iter();
        let parts = parts.flat_map(|area| tiles(area.reached).map(move |tile| area.part(tile)));
        let blocks = parts.flat_map(move |tile| self.blocks_meeting(&tile, core));
        area.err()
            .map(Err)
            .into_iter()
            .chain(blocks.map(Placed::checked))
    }

    fn blocks_meeting(
        &self,
        tile: &Area,
        core: Aabb,
    ) -> ArrayVec<Placed<'shapes>, { (TILE * TILE) as usize }> {
        let mut blocks = ArrayVec::new();
        let scanned = self.query().for_each_block(tile, |block| {
            blocks.extend(block.meets(core).then_some(block))
        });
        debug_assert!(
            scanned.is_ok(),
            "all the tiles together were within the budget"
        );
        // Each source has an order of its own.
        blocks.sort_unstable_by_key(|block| block.cell());
        blocks
    }
}

/// They are on a fixed grid, so that the order of the blocks does not depend on the reach.
fn tiles(cells: CellRange) -> impl Iterator<Item = CellRange> {
    let slices = |mut left: CellRange, axis: usize, length: i32| {
        iter::from_fn(move || {
            (left.count() > 0)
                .then(|| left.split_off(axis, true, length - left.first[axis].rem_euclid(length)))
        })
    };
    slices(cells, 1, 1)
        .flat_map(move |layer| slices(layer, 2, TILE))
        .flat_map(move |strip| slices(strip, 0, TILE))
}
