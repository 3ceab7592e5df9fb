//! A world's source as a query sees it, or as another world borrows it.

use super::{Internal, Postponed, SectionView, Source};
use crate::Placed;
use crate::storage::CellKind;
use crate::world::cells::CellRange;
use crate::world::reach::Reach;

/// A source, and the reach that the blocks of a closure are checked against.
pub(in crate::world) struct SourceRef<'a, F> {
    pub(in crate::world) source: &'a F,
    pub(in crate::world) reach: &'a Reach,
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
        postponed: &Postponed,
        read: impl FnMut(&SectionView<'_, 'shapes>) -> R,
    ) -> R {
        self.source
            .view_section(Internal, position, postponed, read)
    }

    #[inline]
    fn has_unloaded_cubes(&self, _: Internal, cells: CellRange) -> bool {
        self.source.has_unloaded_cubes(Internal, cells)
    }

    #[inline]
    fn block(&self, _: Internal, cell: [i32; 3]) -> Placed<'shapes> {
        self.checked(Internal, self.unchecked_block(Internal, cell), cell)
    }

    #[inline(always)]
    fn unchecked_block(&self, _: Internal, cell: [i32; 3]) -> Placed<'shapes> {
        self.source.unchecked_block(Internal, cell)
    }

    #[inline]
    fn checked(&self, _: Internal, block: Placed<'shapes>, cell: [i32; 3]) -> Placed<'shapes> {
        // Every reach holds the cell, so only a block that may leave its cell needs the check.
        if !F::HAS_MASKS && block.kind_in(cell) == CellKind::Overhanging && !self.reach.is_known {
            return self.within_reach(block, cell);
        }
        block
    }
}

impl<'shapes, F: Source<'shapes>> SourceRef<'_, F> {
    /// The block that a closure has given for the cell `asked`, or the fault if queries may miss part of it. The block may
    /// rightly belong to another cell, if the closure also gives it for that cell.
    #[inline(never)]
    fn within_reach(&self, block: Placed<'shapes>, asked: [i32; 3]) -> Placed<'shapes> {
        let is_found_from_its_own_cell = || {
            let there = self.source.unchecked_block(Internal, block.cell());
            (there.shape(), there.origin()) == (block.shape(), block.origin())
                && Reach::fault(self.reach.bounds, block, block.cell()).is_none()
        };
        match Reach::fault(self.reach.bounds, block, asked) {
            Some(fault) if block.cell() == asked || !is_found_from_its_own_cell() => {
                fault.at(asked)
            }
            _ => block,
        }
    }
}
