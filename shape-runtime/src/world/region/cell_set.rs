//! The cubes in the few cells of a small box. Some of Minecraft's rules go by the cells that a box is in, so they
//! need no search for what overhangs.

use crate::world::cells::CellRange;
use crate::world::checks::is_well_within_range;
use crate::world::mask::Brick;
use crate::world::reach::Area;
use crate::world::window::{SmallWindow, Window};
use crate::world::{BlockSource, World};
use crate::{Aabb, Placed};

/// Some cells that are within 4 of one another on each axis. They are given out by y, then z, then x.
#[derive(Clone, Copy)]
pub struct CellSet {
    brick: Brick,
    bits: u64,
}

impl CellSet {
    /// The cubes in the cells from the floor of a box's low corner to the floor of its high one. It visits the other
    /// blocks of those cells, and may hold a section meanwhile.
    ///
    /// It is `None` if the box has more than 4 cells on some axis, and wherever a query might fail. The caller must
    /// then ask the world in the usual way.
    #[inline(always)]
    pub fn of_cubes<'shapes>(
        world: &World<'_, impl BlockSource<'shapes>>,
        aabb: Aabb,
        mut others: impl FnMut(Placed<'shapes>),
    ) -> Option<CellSet> {
        if !(world.settings.fit_the_fast_path & is_well_within_range(aabb.min, aabb.max)) {
            return None;
        }
        let cells = CellRange::holding(aabb);
        if !cells.fits(SmallWindow::SIDE) {
            return None;
        }
        let (mut window, mut is_sound) = (SmallWindow::at(cells.first), true);
        let gathered = world
            .query()
            .gather(&Area::of_cells(cells), &mut window, |block| {
                is_sound &= block.fault().is_none();
                others(block);
            });
        (gathered.is_ok() & is_sound).then_some(CellSet {
            brick: window.brick,
            bits: window.cubes,
        })
    }

    /// Has it no cells?
    #[inline]
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.bits == 0
    }

    /// Removes and returns the cells that a box is in. That box must be within the one that the set was made from.
    #[inline]
    #[must_use]
    pub fn split_off(&mut self, aabb: Aabb) -> CellSet {
        let bits = self.bits & self.brick.bits(CellRange::holding(aabb));
        self.bits ^= bits;
        CellSet { bits, ..*self }
    }
}

impl Iterator for CellSet {
    type Item = [i32; 3];

    #[inline]
    fn next(&mut self) -> Option<[i32; 3]> {
        let bit = Brick::lowest_cell(self.bits)?;
        self.bits ^= 1 << bit;
        Some(self.brick.cell(bit))
    }
}
