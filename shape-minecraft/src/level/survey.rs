//! What the masks say of a few cells as a whole. It settles most calls: air needs no boxes, and dry land no fluids.

use blockshapes::__private::shared::CellRange;

use super::planes::{EACH_PLANE, Planes};
use super::{Chunks, Level, Masks};

/// For each layer of a range of cells, from the lowest up, which kinds of cell it has.
#[derive(Clone, Copy)]
pub(super) struct Survey(u64);

impl Survey {
    /// It may have anything anywhere, so that a caller must look for itself.
    pub(super) const UNKNOWN: Survey = Survey(u64::MAX);

    /// The layers that have a full cube.
    #[inline(always)]
    pub(super) fn cubes(self) -> u16 {
        self.0 as u16
    }

    /// The layers that have some other collision.
    #[inline(always)]
    pub(super) fn lookups(self) -> u16 {
        Planes(self.0).lookups()
    }

    /// The layers that have a fluid, a block with an effect, or something to climb.
    #[inline(always)]
    pub(super) fn acting(self) -> u16 {
        Planes(self.0).acting()
    }

    /// The layers that have something other than a full cube.
    #[inline(always)]
    pub(super) fn gaps(self) -> u16 {
        (self.0 >> 48) as u16
    }

    /// The survey of `cells`, which are all in one section.
    #[inline(always)]
    pub(super) fn of(masks: &Masks, CellRange { first, end }: CellRange) -> Survey {
        let of_column = |column: Planes| {
            let cubes = column.cubes();
            column.0 & !0xffff | u64::from(cubes) | u64::from(!cubes) << 48
        };
        let mut all = 0;
        if (end[0] - first[0] <= 2) & (end[2] - first[2] <= 2) {
            // Nearly every body is in at most four columns, which are read with no branch.
            let [a, b, c, d] = masks.planes.four_columns([first[0], end[0] - 1], [first[2], end[2] - 1]);
            all = of_column(a) | of_column(b) | of_column(c) | of_column(d);
        } else {
            for z in first[2]..end[2] {
                all |= (first[0]..end[0]).fold(0, |all, x| all | of_column(masks.planes.column(x, z)));
            }
        }
        Survey(all >> (first[1] & 15) & layers(end[1] - first[1]))
    }
}

/// The lowest `count` layers of each plane.
#[inline(always)]
pub(super) fn layers(count: i32) -> u64 {
    ((1 << count) - 1) * EACH_PLANE
}

/// The cells of the section at `position`.
#[inline(always)]
pub(super) fn cells_of_section([x, y, z]: [i32; 3]) -> CellRange {
    let first = [x << 4, y << 4, z << 4];
    CellRange { first, end: [first[0] + 16, first[1] + 16, first[2] + 16] }
}

/// The position of the section that has all of a range, if one does.
#[inline(always)]
pub(super) fn only_section(CellRange { first, end }: CellRange) -> Option<[i32; 3]> {
    let crossed = |axis: usize| first[axis] ^ (end[axis] - 1);
    ((crossed(0) | crossed(1) | crossed(2)) >> 4 == 0).then_some([first[0] >> 4, first[1] >> 4, first[2] >> 4])
}

impl<C: Chunks> Level<'_, C> {
    /// Visits the masks of each section that has some of `cells`, with those of the cells that it has. Returns false if
    /// the range is empty or more than 16 cells long, or some section is neither there nor air.
    #[inline(always)]
    pub(super) fn for_each_masks(&self, cells: CellRange, mut visit: impl FnMut(&Masks, CellRange)) -> bool {
        let mut is_whole = cells.fits(16);
        if is_whole {
            cells.for_each_section(
                #[inline(always)]
                |position| {
                    let part = cells.intersection(cells_of_section(position));
                    let lent = self.lend(
                        position,
                        #[inline(always)]
                        |section| visit(section.masks, part),
                    );
                    if let Err(absence) = lent {
                        is_whole &= self.excuse(absence, part.first).is_ok();
                    }
                },
            );
        }
        is_whole
    }

    /// The survey of some cells. It says nothing of the gaps in a section that is missing.
    #[inline(always)]
    pub(super) fn survey(&self, cells: CellRange) -> Survey {
        let mut all = 0;
        let is_whole = self.for_each_masks(
            cells,
            #[inline(always)]
            |masks, part| all |= Survey::of(masks, part).0 << (part.first[1] - cells.first[1]),
        );
        if is_whole { Survey(all) } else { Survey::UNKNOWN }
    }
}
