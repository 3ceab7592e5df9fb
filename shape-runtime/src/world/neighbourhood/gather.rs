//! A world as the source of a neighbourhood.

use super::{Neighbourhood, Part, Parts, Solids};
use crate::aabb::keep_least;
use crate::world::cells::CellRange;
use crate::world::checks::is_well_within_range;
use crate::world::mask::Row;
use crate::world::query::Query;
use crate::world::reach::Area;
use crate::world::window::Window;
use crate::world::{BlockSource, World};
use crate::{Aabb, Placed, QueryError};

/// The widest region that is gathered, in cells. It is enough for a body of 8 blocks that moves by 4.
const WIDEST: u32 = 16;
/// Of a shape with more boxes than this, only those near the region are looked at.
const MOST_BOXES_OF_A_WHOLE_BLOCK: usize = 16;

impl<'w, F> Neighbourhood<Query<'w, F>> {
    /// The solid of a world, with the budget of one move.
    #[inline(always)]
    pub fn of_world<'shapes>(world: &'w World<'_, F>) -> Self
    where
        F: BlockSource<'shapes>,
    {
        Neighbourhood::new(world.move_query())
    }

    /// The label of the world's table, or 0 if the world has no table or the table has no label.
    #[inline(always)]
    pub fn label(&self) -> u32 {
        self.solids.settings().label
    }

    /// Do the blocks of the cells that `region` is in surely stay out of it? It may say no in error, but never yes. It
    /// is for the rules that pay no heed to obstacles or to what overhangs, and so need look no further.
    #[inline(always)]
    pub fn is_surely_clear_of_own_cells<'shapes>(&self, region: Aabb) -> bool
    where
        F: BlockSource<'shapes>,
    {
        let settings = self.solids.settings();
        if !(settings.fit_the_fast_path & is_well_within_range(region.min, region.max)) {
            return false;
        }
        let (cells, mut is_met) = (CellRange::intersecting(region), false);
        cells.fits(Window::SIDE) && {
            let meet = |block: Placed<'_>| is_met |= block.intersects_box(region);
            (self.solids.free_window(&Area::of_cells(cells), meet).cubes == 0) & !is_met
        }
    }

    /// `aabb`, shrunk by as much as the game's `f32` positions may have been rounded, if it has such.
    #[inline(always)]
    pub fn without_rounding(&self, aabb: Aabb) -> Aabb {
        self.solids.settings().without_rounding(aabb)
    }
}

impl<'shapes, F: BlockSource<'shapes>> Solids for Query<'_, F> {
    /// It fails if the region is not sound, or intersects a faulty block.
    #[inline(always)]
    fn for_each_part(&self, region: Aabb, mut visit: impl FnMut(&Part)) -> Result<(), QueryError> {
        self.settings().check(region)?;
        let mut fault = None;
        self.for_each_cube_and_other(
            &self.around(region),
            &mut (&mut visit, &mut fault),
            #[inline(always)]
            |(visit, _), cell| visit(&Part::cube(cell)),
            #[inline(always)]
            |(visit, fault), block| match block.fault() {
                None => _ = for_each_part_near(block, &region, visit),
                Some(found) if block.intersects_box(region) => {
                    keep_least(fault, (block.cell(), found));
                }
                Some(_) => {}
            },
        )?;
        if !self.obstacles().is_empty() {
            self.budget.spend(self.obstacles().len() as u64)?;
            for_each_obstacle_in(self.obstacles(), &region, visit);
        }
        fault.map_or(Ok(()), |(cell, fault)| Err(fault.error(cell)))
    }

    /// The region need not have been checked. A faulty block that is near it leaves the list incomplete.
    #[inline]
    fn gather(&self, region: &Aabb, parts: &mut Parts) {
        if !(self.settings().fit_the_fast_path & is_well_within_range(region.min, region.max)) {
            return parts.is_complete = false;
        }
        let area = self.around(*region);
        if area.touched.fits(Window::SIDE) {
            let window = self.free_window(
                &area,
                #[inline(always)]
                |block| parts.add_block(block, region),
            );
            for cell in window.cubes() {
                parts.push(&Part::cube(cell));
            }
        } else {
            self.gather_rows(region, &area, parts);
        }
        if !self.obstacles().is_empty() {
            for_each_obstacle_in(self.obstacles(), region, |part| parts.push(part));
        }
    }
}

impl<'shapes, F: BlockSource<'shapes>> Query<'_, F> {
    /// A wide region has many cubes, so those that are side by side along x become one part.
    #[inline(never)]
    fn gather_rows(&self, region: &Aabb, area: &Area, parts: &mut Parts) {
        let add_row = |parts: &mut &mut Parts, Row { first, bits }: Row| {
            let mut bits = u32::from(bits);
            while bits != 0 {
                let start = bits.trailing_zeros();
                let length = (bits >> start).trailing_ones();
                let cell = [first[0] + start.cast_signed(), first[1], first[2]];
                parts.push(&Part::row_of_cubes(cell, length));
                bits &= u32::MAX << (start + length);
            }
        };
        let is_scanned = area.touched.fits(WIDEST)
            && self
                .scan(area, &mut &mut *parts, add_row, |parts, block| {
                    parts.add_block(block, region);
                })
                .is_ok();
        parts.is_complete &= is_scanned;
        parts.has_rows = true;
    }
}

impl Parts {
    #[inline(always)]
    fn add_block(&mut self, block: Placed<'_>, region: &Aabb) {
        self.is_complete &= block.fault().is_none();
        let is_whole = for_each_part_near(block, region, &mut |part| self.push(part));
        self.has_whole_blocks &= is_whole;
    }
}

/// Visits at least the boxes of a block that touch `region`. Returns whether it has surely visited all of them.
#[inline(always)]
fn for_each_part_near(block: Placed<'_>, region: &Aabb, visit: &mut impl FnMut(&Part)) -> bool {
    let has_few = block.shape().stored.box_count() <= MOST_BOXES_OF_A_WHOLE_BLOCK;
    match has_few {
        true => Part::for_each_of(block, visit),
        false => block.for_each_of_many_boxes(region, &mut |aabb| {
            visit(&Part::in_cell(aabb, block.cell()));
        }),
    }
    has_few
}

#[inline(never)]
fn for_each_obstacle_in(obstacles: &[Aabb], region: &Aabb, mut visit: impl FnMut(&Part)) {
    for (index, obstacle) in obstacles.iter().enumerate() {
        if obstacle.intersects_box(*region) {
            visit(&Part::obstacle(*obstacle, index));
        }
    }
}
