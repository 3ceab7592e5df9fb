//! What the masks say of a few cells as a whole. A survey settles most calls: air needs no boxes, and dry land no fluids.

use blockshapes::__private::shared::CellRange;
use blockshapes::QueryError;

use super::planes::{EACH_PLANE, Planes};
use super::{Chunks, Level, Masks};

/// The most cells whose masks a debug build checks for one call.
const MOST_CHECKED_CELLS: u64 = 1 << 16;

/// For some columns, the layers in which any of them has each kind of cell. The layer `y` is bit `y % 16`, so a survey
/// spans at most 16 layers, and may have bits for layers that were not asked about.
#[derive(Clone, Copy)]
pub(super) struct Survey(u64);

impl Survey {
    /// Any layer may have any kind of cell, so a caller must read the cells.
    pub(super) const UNKNOWN: Survey = Survey(u64::MAX);

    /// The layers that have a full cube or still water.
    #[inline]
    pub(super) fn plain(self) -> u16 {
        self.0 as u16
    }

    /// The layers that have some other collision than a full cube.
    #[inline]
    pub(super) fn lookups(self) -> u16 {
        Planes(self.0).lookups()
    }

    /// The layers that have a fluid, a block with an effect, or something to climb.
    #[inline]
    pub(super) fn acting(self) -> u16 {
        Planes(self.0).acting()
    }

    /// The layers that may have a block which sticks out of its cell, or have one beside the columns that leans.
    #[inline]
    pub(super) fn overhanging(self) -> u16 {
        (self.0 >> 48) as u16
    }

    /// The survey of the columns of `cells`, which are all in one section.
    #[inline]
    pub(super) fn of(masks: &Masks, CellRange { first, end }: CellRange) -> Survey {
        let all = match (end[0] - first[0] <= 2) & (end[2] - first[2] <= 2) {
            // Nearly every body is in at most four columns, which are read with no branch.
            true => masks
                .planes
                .any_of_four([first[0], end[0] - 1], [first[2], end[2] - 1]),
            false => masks.planes.any_of_many(first[0]..end[0], first[2]..end[2]),
        };
        Survey(all.0 | u64::from(all.lookups() & masks.tall_layers | masks.leaning_layers) << 48)
    }
}

/// A bit for each layer from `first` up to `end`, as a survey numbers them. For more than 16 layers, all the bits are set.
#[inline]
pub(super) fn layers(first: i32, end: i32) -> u16 {
    (((1_u32 << (end - first).min(16)) - 1) as u16).rotate_left(first as u32)
}

/// The cells of the section at `position`.
#[inline]
pub(super) fn cells_of_section([x, y, z]: [i32; 3]) -> CellRange {
    let first = [x << 4, y << 4, z << 4];
    CellRange {
        first,
        end: [first[0] + 16, first[1] + 16, first[2] + 16],
    }
}

/// The position of the section that has all of a range, if one does.
#[inline]
pub(super) fn only_section(CellRange { first, end }: CellRange) -> Option<[i32; 3]> {
    let crossed = |axis: usize| first[axis] ^ (end[axis] - 1);
    ((crossed(0) | crossed(1) | crossed(2)) >> 4 == 0).then_some([
        first[0] >> 4,
        first[1] >> 4,
        first[2] >> 4,
    ])
}

impl<C: Chunks> Level<'_, C> {
    /// Visits the masks of each section that has some of `cells`, with those of the cells that it has. Returns false if
    /// the range is empty or more than 16 cells long, or some section is neither there nor air.
    #[inline]
    pub(super) fn for_each_masks(
        &self,
        cells: CellRange,
        mut visit: impl FnMut(&Masks, CellRange),
    ) -> bool {
        let mut is_whole = cells.fits(16);
        if is_whole {
            cells.for_each_section(|position| {
                let lent = self.lend(position, |section| {
                    visit(
                        section.masks,
                        cells.intersection(cells_of_section(position)),
                    )
                });
                if let Err(absence) = lent {
                    is_whole &= self
                        .excuse(absence, cells_of_section(position).first)
                        .is_ok();
                }
            });
        }
        is_whole
    }

    /// In a debug build, fails if the masks of some cells are out of date. A range that is larger than any one tick needs is
    /// not checked.
    #[inline]
    pub(super) fn check_masks(&self, cells: CellRange) -> Result<(), QueryError> {
        if !cfg!(debug_assertions) || cells.count() > MOST_CHECKED_CELLS {
            return Ok(());
        }
        for position in cells.sections().cells() {
            let stale = self.lend(position, |section| {
                let mut own = cells.intersection(cells_of_section(position)).cells();
                own.find(|&cell| !section.masks.agree_with(section.state(cell), cell))
            });
            if let Ok(Some(cell)) = stale {
                return Err(QueryError::StaleMask { cell });
            }
        }
        Ok(())
    }

    /// The survey of some cells.
    #[inline]
    pub(super) fn survey(&self, cells: CellRange) -> Survey {
        self.survey_within(cells, cells)
    }

    /// The survey of the columns of `columns`, in the layers of `cells`, which has those columns and perhaps more.
    #[inline(always)]
    pub(super) fn survey_within(&self, columns: CellRange, cells: CellRange) -> Survey {
        let in_one = only_section(cells).map(
            #[inline(always)]
            |position| {
                self.lend(
                    position,
                    #[inline(always)]
                    |section| Survey::of(section.masks, columns),
                )
            },
        );
        match in_one {
            Some(Ok(survey)) => survey,
            _ => self.survey_across_sections(&{ columns }, &{ cells }),
        }
    }

    #[inline(never)]
    fn survey_across_sections(&self, columns: &CellRange, cells: &CellRange) -> Survey {
        if !cells.fits(16) {
            return Survey::UNKNOWN;
        }
        let [[west, _, north], [east, _, south]] = [columns.first, columns.end];
        let (all_layers, mut all) = (layers(cells.first[1], cells.end[1]), 0);
        // The layers of the upper section are those that have wrapped round.
        let lower_layers = all_layers & u16::MAX << (cells.first[1] & 15);
        cells.for_each_section(|position @ [x, y, z]| {
            let own = CellRange {
                first: [west.max(x << 4), 0, north.max(z << 4)],
                end: [east.min((x << 4) + 16), 0, south.min((z << 4) + 16)],
            };
            let lent = self.lend(position, |section| {
                match (own.first[0] < own.end[0]) & (own.first[2] < own.end[2]) {
                    true => Survey::of(section.masks, own).0,
                    false => u64::from(section.masks.leaning_layers) << 48,
                }
            });
            let layers = if y == cells.first[1] >> 4 {
                lower_layers
            } else {
                all_layers ^ lower_layers
            };
            all |= match lent {
                Ok(survey) => survey & (u64::from(layers) * EACH_PLANE),
                Err(absence) => self
                    .excuse(absence, [x << 4, y << 4, z << 4])
                    .map_or(Survey::UNKNOWN.0, |()| 0),
            };
        });
        Survey(all)
    }
}
