//! The cubes of a small area, copied to the stack so that a query can look at them again and again.

use core::array::from_fn;

use super::mask::{Brick, Layer, Row};
use super::scan::{look_up_all, scan};
use super::source::{Internal, Source};
use crate::Placed;
use crate::world::cells::{CellRange, ones};
use crate::world::reach::Area;

/// Any range that a window is asked about must be within the cells that its area touches.
pub(super) trait Window {
    /// The most cells on each axis.
    const SIDE: u32;

    /// A window with no cubes.
    fn at(first: [i32; 3]) -> Self;

    /// Takes in the cubes that an area touches, and visits each other block that may reach into it.
    fn fill<'shapes>(
        &mut self,
        source: &impl Source<'shapes>,
        area: &Area,
        others: impl FnMut(Placed<'shapes>),
    );

    /// Is there a cube in the layers of these cells, anywhere in the area?
    fn has_cube_in_layers_of(&self, cells: CellRange) -> bool;
}

/// Enough for the move of a player or of most mobs.
pub(super) struct SmallWindow {
    pub(super) brick: Brick,
    pub(super) cubes: u64,
}

impl SmallWindow {
    #[inline]
    pub(super) fn cubes(&self) -> impl Iterator<Item = [i32; 3]> {
        ones(self.cubes).map(|bit| self.brick.cell(bit))
    }

    #[inline]
    pub(super) fn has_cube_among(&self, cells: CellRange) -> bool {
        self.cubes & self.brick.bits(cells) != 0
    }
}

impl Window for SmallWindow {
    const SIDE: u32 = 4;

    #[inline]
    fn at(first: [i32; 3]) -> SmallWindow {
        SmallWindow {
            brick: Brick(first),
            cubes: 0,
        }
    }

    #[inline(always)]
    fn fill<'shapes>(
        &mut self,
        source: &impl Source<'shapes>,
        area: &Area,
        mut others: impl FnMut(Placed<'shapes>),
    ) {
        if !has_masks(source) {
            let cubes = |brick: Brick, bits: u64| self.cubes |= self.brick.adopt(brick, bits);
            return look_up_all(source, area, cubes, others);
        }
        area.reached.for_each_section(
            #[inline(always)]
            |position| {
                self.cubes |= source.view_section(
                    Internal,
                    position,
                    #[inline(always)]
                    |section| section.cubes_of(self.brick, area, &mut others),
                );
            },
        );
        self.cubes &= self.brick.up_to(area.touched.end);
    }

    #[inline]
    fn has_cube_in_layers_of(&self, cells: CellRange) -> bool {
        self.cubes & self.brick.overlap_on_axis(cells, 1) != 0
    }
}

fn has_masks<'shapes, F: Source<'shapes>>(_: &F) -> bool {
    F::HAS_MASKS
}

/// Enough for a body of 8 blocks that moves by 4.
pub(super) struct LargeWindow {
    pub(super) first: [i32; 3],
    /// A bit for each layer that has a cube.
    pub(super) layers: u16,
    rows: [[[u8; 2]; 16]; 16],
}

impl LargeWindow {
    /// A bit for each index on an axis that is among `cells`.
    #[inline]
    pub(super) fn span(&self, cells: CellRange, axis: usize) -> u16 {
        let below = |plane: i32| 1_u32.wrapping_shl((plane - self.first[axis]) as u32);
        below(cells.end[axis]).wrapping_sub(below(cells.first[axis])) as u16
    }

    #[inline]
    pub(super) fn layer(&self, y: u32) -> Layer {
        Layer::from_bytes(bytemuck::cast(self.rows[y as usize % 16]))
    }
}

impl Window for LargeWindow {
    const SIDE: u32 = 16;

    #[inline]
    fn at(first: [i32; 3]) -> LargeWindow {
        LargeWindow {
            first,
            layers: 0,
            rows: [[[0; 2]; 16]; 16],
        }
    }

    #[inline]
    fn fill<'shapes>(
        &mut self,
        source: &impl Source<'shapes>,
        area: &Area,
        others: impl FnMut(Placed<'shapes>),
    ) {
        let add = |row: Row| {
            let [x, y, z] = from_fn(|axis| row.first[axis] - self.first[axis]);
            let bits = &mut self.rows[y as usize % 16][z as usize % 16];
            *bits = (u16::from_le_bytes(*bits) | row.bits.rotate_left(x as u32)).to_le_bytes();
            self.layers |= 1 << (y as u32 % 16);
        };
        scan(source, area, add, others);
    }

    #[inline]
    fn has_cube_in_layers_of(&self, cells: CellRange) -> bool {
        self.layers & self.span(cells, 1) != 0
    }
}
