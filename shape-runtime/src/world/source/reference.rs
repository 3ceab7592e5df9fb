//! A world's source as a query sees it, or as another world borrows it.

use super::{Internal, SectionView, Source};
use crate::query::Fault;
use crate::{Aabb, Placed};

/// A source, and the reach that a debug build checks its blocks against.
pub(in crate::world) struct SourceRef<'a, F> {
    pub(in crate::world) source: &'a F,
    pub(in crate::world) reach: &'a Aabb,
}

impl<F> Clone for SourceRef<'_, F> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<F> Copy for SourceRef<'_, F> {}

impl<'shapes, F: Source<'shapes>> Source<'shapes> for SourceRef<'_, F> {
    const HAS_MASKS: bool = F::HAS_MASKS;

    #[inline(always)]
    fn view_section<R>(
        &self,
        _: Internal,
        position: [i32; 3],
        read: impl FnMut(&SectionView<'_, 'shapes>) -> R,
    ) -> R {
        self.source.view_section(Internal, position, read)
    }

    #[inline(always)]
    fn block(&self, _: Internal, cell: [i32; 3]) -> Placed<'shapes> {
        let block = self.source.block(Internal, cell);
        if cfg!(debug_assertions) && block.cell() != cell && self.is_lost(block, cell) {
            return Fault::Misplaced.at(cell);
        }
        block
    }
}

impl<'shapes, F: Source<'shapes>> SourceRef<'_, F> {
    /// Has a closure placed a block where queries may miss it? It may rightly return a block of another cell if
    /// that block is translated, or is within the reach, or is also returned for its own cell.
    fn is_lost(&self, block: Placed<'_>, asked: [i32; 3]) -> bool {
        let Some(bounds) = block.bounds().filter(|_| block.is_at_home()) else {
            return false;
        };
        let is_at_its_own_cell = || {
            let there = self.source.block(Internal, block.cell());
            (there.shape(), there.origin()) == (block.shape(), block.origin())
        };
        !self
            .reach
            .translate(asked.map(f64::from))
            .inflate(1e-6)
            .contains_box(bounds)
            && !is_at_its_own_cell()
    }
}
