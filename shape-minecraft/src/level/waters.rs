//! The fluids and states around an entity, for the rules that ask about one cell at a time.

use core::cell::Cell;

use blockshapes::__private::shared::CellRange;
use blockshapes::QueryError;

use super::planes::{EACH_PLANE, Planes};
use super::{Chunks, Level};
use crate::flow::Waters;
use crate::tick::columns::Columns;
use crate::{Fluid, FluidKind};

/// The cells of a level, each of which is looked up by itself. A cell that cannot be read counts as air, and
/// [`LookedUp::checked`] reports it.
pub(super) struct LookedUp<'a, C> {
    level: &'a Level<'a, C>,
    first_error: Cell<Option<QueryError>>,
}

impl<'a, C: Chunks> LookedUp<'a, C> {
    #[inline]
    pub(super) fn new(level: &'a Level<'a, C>) -> Self {
        LookedUp {
            level,
            first_error: Cell::new(None),
        }
    }

    /// The answer, unless it rests on a cell that could not be read.
    #[inline]
    pub(super) fn checked<T>(&self, answer: T) -> Result<T, QueryError> {
        self.first_error.get().map_or(Ok(answer), Err)
    }
}

impl<C: Chunks> Waters for LookedUp<'_, C> {
    #[inline]
    fn fluid_at(&self, cell: [i32; 3]) -> Option<Fluid> {
        self.level.version.facts(self.state_at(cell)).fluid()
    }

    #[inline(never)]
    fn state_at(&self, cell: [i32; 3]) -> u32 {
        self.level.known_state(cell).unwrap_or_else(|error| {
            self.first_error.set(self.first_error.get().or(Some(error)));
            0
        })
    }
}

/// The masks of a few cells, copied so that no section is held. Air, rock and still water are then known without
/// finding their section again. Ask only about the cells that were copied.
pub(super) struct Copied<'a, C> {
    pub(super) rest: &'a LookedUp<'a, C>,
    pub(super) planes: Columns<Planes>,
}

impl<C: Chunks> Copied<'_, C> {
    /// Copies the masks. Returns false if they cannot all be read.
    #[inline]
    pub(super) fn fill(&mut self) -> bool {
        self.rest
            .level
            .for_each_masks(self.planes.cells, |masks, CellRange { first, end }| {
                let kept = ((1 << (end[1] - first[1])) - 1) * EACH_PLANE;
                for z in first[2]..end[2] {
                    for x in first[0]..end[0] {
                        let (word, lowest) = self.planes.get_mut([x, first[1], z]);
                        word.0 |= (masks.planes.column(x, z).0 >> (first[1] & 15) & kept) << lowest;
                    }
                }
            })
    }

    /// The layers in which some column of `cells` has any collision, numbered as in a survey.
    #[inline]
    pub(super) fn solid_layers(&self, CellRange { first, end }: CellRange) -> u16 {
        let mut layers = 0;
        for z in first[2]..end[2] {
            for x in first[0]..end[0] {
                let (column, _) = self.planes.get([x, first[1], z]);
                layers |= column.cubes() | column.lookups();
            }
        }
        layers.rotate_left(self.planes.cells.first[1] as u32)
    }

    /// Might the cell act on an entity in some other way than still water does?
    #[inline]
    pub(super) fn is_unusual(&self, cell: [i32; 3]) -> bool {
        let (column, layer) = self.planes.get(cell);
        (column.acting() ^ column.water_sources()) >> layer & 1 == 1
    }
}

impl<C: Chunks> Waters for Copied<'_, C> {
    #[inline]
    fn fluid_at(&self, cell: [i32; 3]) -> Option<Fluid> {
        if self.is_unusual(cell) {
            return self.rest.fluid_at(cell);
        }
        let (column, layer) = self.planes.get(cell);
        (column.acting() >> layer & 1 == 1).then_some(Fluid::at_level(FluidKind::Water, 0))
    }

    #[inline]
    fn state_at(&self, cell: [i32; 3]) -> u32 {
        self.rest.state_at(cell)
    }

    /// A source is still if each cell beside it is a source too, or is dry and has a dry cell below it.
    #[inline]
    fn is_surely_still(&self, [x, y, z]: [i32; 3]) -> bool {
        let is_level = |x: i32, z: i32| {
            let (column, _) = self.planes.get([x, y, z]);
            column.water_sources() | !(column.acting() | column.acting() << 1)
        };
        let (own, layer) = self.planes.get([x, y, z]);
        let sides =
            is_level(x - 1, z) & is_level(x + 1, z) & is_level(x, z - 1) & is_level(x, z + 1);
        (own.water_sources() & sides) >> layer & 1 == 1
    }
}
