//! The neighbourhood of a body in a world, which is gathered as the rules come to need it.

use super::{Neighbourhood, Part, Probe, Solids};
use crate::math::{greater, keep_least, lesser};
use crate::rounding::Rounding;
use crate::world::budget::Budget;
use crate::world::cells::{CellRange, MARGIN};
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

/// A query, and the boxes that it has gathered. A question about any other region goes to the world.
///
/// The type is public only so that the Minecraft package can hold one. No other crate can name it.
pub struct Nearby<'w, F> {
    pub(in crate::world) query: Query<'w, F>,
    /// Every box that intersects this region is in `near`.
    region: Aabb,
    pub(in crate::world) near: Neighbourhood,
    /// False if a block has so many boxes that only those near the region were kept.
    has_whole_blocks: bool,
    /// Whether cubes that are side by side may be a single part, as a row or a floor.
    has_rows: bool,
    /// The top of the floor, if only a floor of cubes has been gathered. Negative infinity if there is only air, and
    /// infinity if there is anything else.
    floor: f64,
    /// While this flag is set, a slide gives up unless its box is surely free. The first slide that goes ahead clears the
    /// flag.
    pub(in crate::world) needs_a_free_start: bool,
}

/// What a caller needs to know of the cubes.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::world) enum Detail {
    /// The cell of each.
    Cells,
    /// The cell of each cube if the cubes are few, and otherwise only the solid that they make.
    CellsIfFew,
    /// Just the solid.
    Solid,
}

impl Neighbourhood {
    /// The solid of a world, with the budget of one move. Nothing is gathered yet.
    #[inline(always)]
    pub fn of_world<'w, F>(world: &'w World<'_, F>) -> Nearby<'w, F> {
        Nearby::new(world.move_query())
    }
}

impl<'w, F> Nearby<'w, F> {
    #[inline(always)]
    pub(in crate::world) fn new(query: Query<'w, F>) -> Self {
        Nearby {
            query,
            region: Aabb::NOWHERE,
            near: Neighbourhood::new(),
            has_whole_blocks: false,
            has_rows: false,
            floor: f64::INFINITY,
            needs_a_free_start: false,
        }
    }

    /// The label of the world's table, or 0 if the world has no table or the table has no label.
    #[inline(always)]
    pub fn label(&self) -> u32 {
        self.query.settings().label
    }

    /// How much of the query's budget has been spent, for a rule that makes many queries in one call.
    #[inline]
    pub fn work_done(&self) -> u64 {
        self.query.budget.spent()
    }

    /// `aabb`, shrunk by as much as the game's `f32` positions may have been rounded, if the game has said that its
    /// positions are `f32`s.
    #[inline(always)]
    pub fn without_rounding(&self, aabb: Aabb) -> Aabb {
        match self.query.settings().rounding {
            Rounding::Far => Rounding::Far.shrink(aabb),
            _ => aabb,
        }
    }

    #[inline]
    pub(in crate::world) fn covers(&self, region: Aabb) -> bool {
        self.region.contains_box(region)
    }

    /// Asks something as if there were no obstacles.
    pub(in crate::world) fn among_blocks<R>(&mut self, ask: impl FnOnce(&mut Self) -> R) -> R {
        let obstacles = core::mem::take(&mut self.query.obstacles);
        self.region = Aabb::NOWHERE;
        let answer = ask(self);
        (self.query.obstacles, self.region) = (obstacles, Aabb::NOWHERE);
        answer
    }

    /// Might `body` be inside a row of cubes? The faces between those cubes would stop it, and the row lacks them.
    #[inline]
    pub(in crate::world) fn may_be_in_a_row(&self, body: Aabb) -> bool {
        self.has_rows && self.near.intersects(body)
    }

    /// The gathered parts a block at a time, if `region` has been gathered with all the boxes of each block.
    #[inline]
    pub(in crate::world) fn whole_blocks(
        &self,
        region: Aabb,
    ) -> Option<impl Iterator<Item = &[Part]>> {
        (self.covers(region) & self.has_whole_blocks)
            .then(|| self.near.parts().chunk_by(|a, b| a.cell == b.cell))
    }

    /// The top of the floor, if nothing else has been gathered and `body` is not in it. Negative infinity for air.
    #[inline]
    pub(in crate::world) fn bare_floor_under(&self, body: Aabb) -> Option<f64> {
        (self.floor <= body.min[1]).then_some(self.floor)
    }

    /// Whether the gathered cubes that are side by side may be a single part.
    #[inline]
    pub(in crate::world) fn has_rows(&self) -> bool {
        self.has_rows
    }

    /// Notes that `cells` have only air, but for a floor in their lowest layer if that floor `is_there`.
    #[inline]
    fn add_floor(&mut self, CellRange { first, end }: CellRange, is_there: bool) {
        let floor = Aabb::new(
            first.map(f64::from),
            [end[0], first[1] + 1, end[2]].map(f64::from),
        );
        self.near.push(&Part::floor_of_cubes(floor, first));
        self.near.parts.truncate(is_there.into());
        (self.floor, self.has_rows) = (
            [f64::NEG_INFINITY, floor.max[1]][usize::from(is_there)],
            true,
        );
    }

    #[inline(always)]
    fn add_block(&mut self, block: Placed<'_>, region: &Aabb) {
        self.near.is_complete &= self.query.budget.admits(block) & block.fault().is_none();
        if self.near.is_complete {
            self.has_whole_blocks &=
                for_each_part_near(&self.query.budget, block, region, &mut |part| {
                    self.near.push(part)
                });
        }
    }
}

impl<'shapes, F: BlockSource<'shapes>> Nearby<'_, F> {
    /// Gathers `region`, unless that has been done. The region need not have been checked. Returns false if the region is
    /// unsound, large or crowded, or is near a faulty block.
    #[inline]
    pub fn cover(&mut self, region: Aabb) -> bool {
        self.cover_in(Detail::CellsIfFew, region)
    }

    /// [`Nearby::cover`], in this detail. A region that has been gathered is left as it is.
    #[inline]
    pub(in crate::world) fn cover_in(&mut self, detail: Detail, region: Aabb) -> bool {
        self.covers(region) || {
            self.region = region;
            self.gather(detail)
        }
    }

    /// Gathers `self.region`.
    fn gather(&mut self, detail: Detail) -> bool {
        let (region, settings) = (self.region, self.query.settings());
        self.near.parts.clear();
        self.near.is_complete =
            settings.fit_the_fast_path & is_well_within_range(region.min, region.max);
        (self.has_whole_blocks, self.has_rows) = (true, false);
        self.floor = f64::INFINITY;
        if self.near.is_complete {
            if self.query.has_obstacles() {
                self.gather_obstacles();
            }
            let area = settings.reach.roughly_around(region);
            if area.touched.fits(Window::SIDE) {
                let window = Window::of(
                    &self.query.free_source(),
                    &area,
                    #[inline(always)]
                    |block| self.add_block(block, &region),
                );
                let is_bare = self.near.parts.is_empty();
                if (detail == Detail::Solid) & is_bare & window.is_at_most_a_floor(area.touched.end)
                {
                    self.add_floor(area.touched, window.cubes != 0);
                } else {
                    window
                        .cubes()
                        .for_each(|cell| self.near.push(&Part::cube(cell)));
                }
            } else if detail != Detail::Cells {
                self.gather_rows(&area);
            } else {
                self.near.is_complete = false;
            }
        }
        if !self.near.is_complete {
            self.region = Aabb::NOWHERE;
        }
        self.near.is_complete
    }

    #[inline(never)]
    fn gather_obstacles(&mut self) {
        let add = |index, obstacle| self.near.push(&Part::obstacle(obstacle, index));
        let is_paid_for = self.query.for_each_obstacle(self.region, add).is_ok();
        self.near.is_complete &= is_paid_for;
    }

    /// A wide region has many cubes, so those that are side by side along x become one part.
    #[inline(never)]
    fn gather_rows(&mut self, area: &Area) {
        let add_row = |nearby: &mut Self, Row { first, bits }: Row| {
            let mut bits = u32::from(bits);
            while bits != 0 {
                let start = bits.trailing_zeros();
                let length = (bits >> start).trailing_ones();
                let cell = [first[0] + start.cast_signed(), first[1], first[2]];
                nearby.near.push(&Part::row_of_cubes(cell, length));
                bits &= u32::MAX << (start + length);
            }
        };
        let source = area
            .touched
            .fits(WIDEST)
            .then(|| self.query.source_for_area(area));
        let (Some(Ok(source)), region) = (source, self.region) else {
            return self.near.is_complete = false;
        };
        crate::world::scan::scan(&source, area, self, add_row, |nearby, block| {
            nearby.add_block(block, &region)
        });
        self.has_rows = true;
    }

    /// Visits the parts that intersect `region`, which may be inside out. Cubes that are side by side may come as one.
    #[inline]
    pub(in crate::world) fn for_each_solid_in(
        &self,
        region: Aabb,
        mut visit: impl FnMut(&Part),
    ) -> Result<(), QueryError> {
        let probe = Probe::new(region);
        let offer = |part: &Part| {
            if part.intersects(&probe) {
                visit(part);
            }
        };
        match self.covers(region) & region.is_ordered() {
            true => self.near.for_each_part(region, offer),
            false => self.for_each_part_of_the_world(&region.copied_for_slow_path(), offer),
        }
    }

    #[inline(never)]
    fn for_each_part_of_the_world(
        &self,
        region: &Aabb,
        visit: impl FnMut(&Part),
    ) -> Result<(), QueryError> {
        self.query.for_each_part(region.in_order(), visit)
    }

    /// The cubes in a few cells, with nothing gathered. The cell at `[x, y, z]` from the first is the bit
    /// `x + 4 * y + 16 * z`. The other blocks of those cells are visited. Obstacles, and blocks that overhang from
    /// elsewhere, are ignored. `None` if the cells are too many, or one has a faulty block.
    #[inline(always)]
    pub fn own_blocks(
        &self,
        cells: CellRange,
        mut others: impl FnMut(Placed<'shapes>),
    ) -> Option<u64> {
        if !(self.query.settings().fit_the_fast_path & cells.fits(Window::SIDE)) {
            return None;
        }
        let mut is_sound = true;
        let window = self.query.window(&Area::of_cells(cells), |block| {
            is_sound &= block.fault().is_none();
            others(block);
        });
        Some(window.ok()?.cubes).filter(|_| is_sound)
    }

    /// Do the blocks in the cells of `region` intersect that region? `None` if [`Nearby::own_blocks`] cannot tell. The region
    /// must be within range.
    #[inline(always)]
    pub fn own_blocks_intersect(&self, region: Aabb) -> Option<bool> {
        let mut is_met = false;
        let meet = |block: Placed<'_>| is_met |= block.intersects_box(region);
        let cubes = self.own_blocks(CellRange::intersecting(region), meet)?;
        Some((cubes != 0) | is_met)
    }

    /// Does some block surely intersect `strip` wherever a move takes it, whole or along one axis? A sneaking body then
    /// has ground at each place that it would try, as it usually has. A no may be wrong, but a yes is certain.
    #[inline(always)]
    pub fn has_ground_throughout(&self, strip: Aabb, [dx, _, dz]: [f64; 3]) -> bool {
        let mut shared = strip.inflate(-MARGIN);
        for (axis, part) in [(0, dx), (2, dz)] {
            shared.min[axis] += greater(part, 0.0);
            shared.max[axis] += lesser(part, 0.0);
        }
        shared.has_volume() && self.own_blocks_intersect(shared) == Some(true)
    }
}

impl<'shapes, F: BlockSource<'shapes>> Solids for Nearby<'_, F> {
    #[inline]
    fn for_each_part(&self, region: Aabb, visit: impl FnMut(&Part)) -> Result<(), QueryError> {
        match self.covers(region) & !self.has_rows {
            true => self.near.for_each_part(region, visit),
            false => self.query.for_each_part(region, visit),
        }
    }
}

impl<'shapes, F: BlockSource<'shapes>> Solids for Query<'_, F> {
    /// Fails if the region is not sound, or intersects a faulty block.
    #[inline]
    fn for_each_part(&self, region: Aabb, mut visit: impl FnMut(&Part)) -> Result<(), QueryError> {
        self.settings().check(region)?;
        let mut fault = None;
        self.for_each_cube_and_other(
            &self.around(region),
            &mut (&mut visit, &mut fault),
            #[inline(always)]
            |(visit, _), cell| (**visit)(&Part::cube(cell)),
            #[inline(always)]
            |(visit, fault), block| match block.fault() {
                None => _ = for_each_part_near(&self.budget, block, &region, *visit),
                Some(found) if block.intersects_box(region) => {
                    keep_least(fault, (block.cell(), found))
                }
                Some(_) => {}
            },
        )?;
        self.for_each_obstacle(region, |index, obstacle| {
            visit(&Part::obstacle(obstacle, index))
        })?;
        fault.map_or(Ok(()), |(cell, fault)| Err(fault.error(cell)))
    }
}

/// Visits at least the boxes of a block that touch `region`. Returns whether every box of the block has surely been visited.
#[inline(always)]
fn for_each_part_near(
    budget: &Budget<'_>,
    block: Placed<'_>,
    region: &Aabb,
    visit: &mut impl FnMut(&Part),
) -> bool {
    let has_few = block.shape().stored.box_count() <= MOST_BOXES_OF_A_WHOLE_BLOCK;
    match has_few {
        true => Part::for_each_of(block, visit),
        false => budget.for_each_of_many_boxes(block, region, &mut |aabb| {
            visit(&Part::in_cell(aabb, block.cell()))
        }),
    }
    has_few
}
