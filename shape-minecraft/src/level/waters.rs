//! The fluids and states around an entity, for the rules that ask about one cell at a time.

use core::cell::Cell;

use blockshapes::__private::shared::CellRange;
use blockshapes::QueryError;

use super::planes::Planes;
use super::survey::layers;
use super::{Chunks, Level};
use crate::columns::{Columns, holds};
use crate::flow::Waters;
use crate::{Fluid, FluidKind};

/// The masks of a few cells, copied so that no section is held. Air, rock and still water are then known without
/// finding their section again. A cell that cannot be read counts as air, and [`Nearby::checked`] reports it.
pub(super) struct Nearby<'a, C> {
    level: &'a Level<'a, C>,
    planes: Option<Columns<Planes>>,
    first_error: Cell<Option<QueryError>>,
}

impl<'a, C: Chunks> Nearby<'a, C> {
    /// It has copied nothing, and so looks up each cell.
    #[inline(always)]
    pub(super) fn new(level: &'a Level<'a, C>) -> Self {
        Nearby { level, planes: None, first_error: Cell::new(None) }
    }

    /// Copies the masks of these cells, unless they are too many or cannot all be read.
    #[inline]
    pub(super) fn copy(&mut self, cells: CellRange) {
        self.planes = Columns::new(cells);
        let Some(copied) = &mut self.planes else { return };
        let is_whole = self.level.for_each_masks(cells, |masks, CellRange { first, end }| {
            let kept = layers(end[1] - first[1]);
            for z in first[2]..end[2] {
                for x in first[0]..end[0] {
                    let (word, lowest) = copied.get_mut([x, first[1], z]);
                    word.0 |= (masks.planes.column(x, z).0 >> (first[1] & 15) & kept) << lowest;
                }
            }
        });
        if !is_whole {
            self.planes = None;
        }
    }

    /// The bits of a cell, in layer 0, if they have been copied.
    #[inline(always)]
    pub(super) fn planes_at(&self, cell: [i32; 3]) -> Option<Planes> {
        let copied = self.planes.as_ref().filter(|copied| holds(&copied.cells, cell))?;
        let (word, layer) = copied.get(cell);
        Some(Planes(word.0 >> layer & layers(1)))
    }

    /// The state of a cell if it may act on an entity in some other way than still water does, and otherwise air.
    #[inline(always)]
    pub(super) fn unusual_state_at(&self, cell: [i32; 3]) -> u32 {
        match self.planes_at(cell) {
            Some(planes) if planes.acting() == planes.water_sources() => 0,
            _ => self.state_at(cell),
        }
    }

    /// The answer, unless it rests on a cell that could not be read.
    #[inline(always)]
    pub(super) fn checked<T>(&self, answer: T) -> Result<T, QueryError> {
        self.first_error.get().map_or(Ok(answer), Err)
    }
}

impl<C: Chunks> Waters for Nearby<'_, C> {
    #[inline(always)]
    fn fluid_at(&self, cell: [i32; 3]) -> Option<Fluid> {
        match self.planes_at(cell) {
            Some(planes) if planes.acting() == planes.water_sources() => {
                (planes.acting() != 0).then_some(Fluid::at_level(FluidKind::Water, 0))
            }
            _ => self.level.version.fluid(self.state_at(cell)),
        }
    }

    #[inline(never)]
    fn state_at(&self, cell: [i32; 3]) -> u32 {
        self.level.known_state(cell).unwrap_or_else(|error| {
            self.first_error.set(self.first_error.get().or(Some(error)));
            0
        })
    }
}
