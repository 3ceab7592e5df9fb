//! The collision boxes of a level, as one entity finds them.

use core::cell::Cell;

use blockshapes::__private::shared::{CellRange, Part, Solids};
use blockshapes::{Aabb, Placed, QueryError};

use super::chunks::Lent;
use super::masks::REACH;
use super::planes::Planes;
use super::survey::cells_of_section;
use super::{Absence, Chunks, Level};
use crate::budget::Budget;
use crate::mover::{LANDING_HEIGHT, LEEWAY};
use crate::{Body, FluidKind, Mover, Version};

blockshapes::shapes! { mod lava { const SURFACE = box(0, 0, 0, 16, 8, 16); } }

/// What the shapes of some blocks depend on.
#[derive(Clone, Copy)]
pub(super) struct Context {
    pub(super) mover: Mover,
    pub(super) walks_on_lava: bool,
}

impl Context {
    #[inline(always)]
    pub(super) fn of(version: &'static Version, body: &Body) -> Context {
        let mut mover = version.mover(body.position[1]);
        mover.is_descending = body.is_sneaking;
        mover.fall_distance = body.fall_distance;
        mover.walks_on_powder_snow = body.walks_on_powder_snow;
        mover.is_falling_block = body.is_falling_block;
        mover.is_placing = body.is_placing;
        Context { mover, walks_on_lava: body.walks_on_lava }
    }

    /// The collision of a state, or `None` if the version lacks it. A source of lava must have none above it.
    pub(super) fn shape_at(&self, version: &Version, state: u32, cell: [i32; 3]) -> Option<Placed<'static>> {
        let is_above_lava = self.mover.feet > f64::from(cell[1]) + 0.5 - LEEWAY;
        match self.walks_on_lava && is_above_lava && version.facts(state).is_lava_source() {
            true => Some(lava::SURFACE.at(cell)),
            false => self.mover.shape_at(state, cell),
        }
    }
}

impl<C: Chunks> Level<'_, C> {
    /// Lends a section for its collision. To a strider, lava that has more lava above it is air.
    #[inline(always)]
    pub(super) fn lend_solids<R>(
        &self,
        position: [i32; 3],
        walks_on_lava: bool,
        read: impl FnOnce(Lent<'_>) -> R,
    ) -> Result<R, Absence> {
        match walks_on_lava {
            false => self.lend(position, read),
            true => self.lend_to_a_strider(position, read),
        }
    }

    #[cold]
    fn lend_to_a_strider<R>(&self, position @ [x, y, z]: [i32; 3], read: impl FnOnce(Lent<'_>) -> R) -> Result<R, Absence> {
        let is_lava = |state: u32| self.version.fluid(state).is_some_and(|fluid| fluid.kind == FluidKind::Lava);
        // Only one section may be lent at a time, so the bottom layer of the one above is read first.
        let mut lava_above = [[false; 16]; 16];
        _ = self.lend([x, y + 1, z], |above| {
            if above.masks.planes.any().acting() & 1 == 1 {
                lava_above = core::array::from_fn(|z| core::array::from_fn(|x| is_lava((above.state_at)([x as u8, 0, z as u8]))));
            }
        });
        self.lend(position, |section| {
            let state_at = |local @ [x, y, z]: [u8; 3]| {
                let state = (section.state_at)(local);
                let is_covered = || match y {
                    15 => lava_above[usize::from(z)][usize::from(x)],
                    _ => is_lava((section.state_at)([x, y + 1, z])),
                };
                if is_lava(state) && is_covered() { 0 } else { state }
            };
            read(Lent { masks: section.masks, state_at: &state_at })
        })
    }
}

/// A level's blocks and obstacles, for one move.
pub(super) struct LevelSolids<'a, C> {
    level: &'a Level<'a, C>,
    context: Context,
    pub(super) budget: &'a Budget,
    /// Whether any block has been found whose shape depends on the context.
    pub(super) has_met_dynamic: Cell<bool>,
}

impl<'a, C: Chunks> LevelSolids<'a, C> {
    #[inline(always)]
    pub(super) fn new(level: &'a Level<'a, C>, body: &Body, budget: &'a Budget) -> Self {
        LevelSolids { level, context: Context::of(level.version, body), budget, has_met_dynamic: Cell::new(false) }
    }

    /// Visits the boxes that the blocks of one section have near `region`.
    #[inline(always)]
    fn for_each_in_section(
        &self,
        section: Lent<'_>,
        position: [i32; 3],
        region: &Aabb,
        visit: &mut impl FnMut(&Part),
    ) -> Result<(), QueryError> {
        let (masks, own) = (section.masks, cells_of_section(position));
        let cells = match masks.leaning_layers {
            0 => CellRange::intersecting(*region),
            _ => cells_reaching(region),
        };
        let span = |first: i32, end: i32| {
            let below = |y: i32| (1_u32 << (y - own.first[1]).clamp(0, 16)) - 1;
            (below(end) & !below(first)) as u16
        };
        let touched = span(cells.first[1], cells.end[1]);
        let [_, lowest_tall, _] = CellRange::holding(region.translate([0.0, 1.0 - REACH.max[1], 0.0])).first;
        let looked_up = touched | span(lowest_tall, cells.end[1]) & masks.tall_layers;
        let CellRange { first, end } = cells.intersection(own);
        // The columns are taken four at a time, as the quarters of a word, so that most moves take just two loops.
        let mut z = first[2];
        while z < end[2] {
            let mut x = first[0];
            while x < end[0] {
                let (has_east, has_south) = (x + 1 < end[0], z + 1 < end[2]);
                let columns = masks.planes.four_columns([x, x + 1], [z, z + 1]);
                let wanted = (1 | u64::from(has_east) << 16) * (1 | u64::from(has_south) << 32);
                let pack = |plane: fn(Planes) -> u16, layers: u16| {
                    let quarter = |index: usize| u64::from(plane(columns[index])) << (16 * index);
                    (quarter(0) | quarter(1) | quarter(2) | quarter(3)) & (wanted * u64::from(layers))
                };
                let take_cell = |bits: &mut u64| {
                    let bit = bits.trailing_zeros().cast_signed();
                    *bits &= *bits - 1;
                    [x + (bit >> 4 & 1), own.first[1] + (bit & 15), z + (bit >> 5)]
                };
                let (mut cubes, mut lookups) = (pack(Planes::cubes, touched), pack(Planes::lookups, looked_up));
                while cubes != 0 {
                    visit(&Part::cube(take_cell(&mut cubes)));
                }
                while lookups != 0 {
                    let cell = take_cell(&mut lookups);
                    self.for_each_of_block(section.state(cell), cell, visit)?;
                }
                x += 2;
            }
            z += 2;
        }
        Ok(())
    }

    #[inline(always)]
    fn for_each_of_block(&self, state: u32, cell: [i32; 3], visit: &mut impl FnMut(&Part)) -> Result<(), QueryError> {
        let version = self.level.version;
        let block = version.collision().get_at(state, cell);
        match block.filter(|block| !block.shape().is_empty() & !version.dynamic.contains(state)) {
            Some(block) => Part::for_each_of(block, visit),
            None => self.for_each_of_unusual_block(state, cell, visit)?,
        }
        Ok(())
    }

    /// A state that is unknown, or whose shape depends on the entity.
    #[cold]
    fn for_each_of_unusual_block(&self, state: u32, cell: [i32; 3], visit: &mut impl FnMut(&Part)) -> Result<(), QueryError> {
        self.has_met_dynamic.set(true);
        let block = self.context.shape_at(self.level.version, state, cell).ok_or(QueryError::UnknownState { state, cell })?;
        if core::ptr::eq(block.shape(), self.level.version.dynamic.powder_snow_landing) {
            // No shape can have this height exactly.
            let landing = Aabb::new([0.0; 3], [1.0, LANDING_HEIGHT, 1.0]);
            visit(&Part::in_cell(landing.translate(cell.map(f64::from)), cell));
        } else {
            Part::for_each_of(block, visit);
        }
        Ok(())
    }

    #[inline(always)]
    fn for_each_obstacle(&self, region: &Aabb, visit: &mut impl FnMut(&Part)) -> Result<(), QueryError> {
        for (index, obstacle) in self.level.boxes.iter().enumerate() {
            self.budget.spend(1)?;
            if obstacle.intersects(*region) {
                visit(&Part::obstacle(*obstacle, index));
            }
        }
        Ok(())
    }
}

/// The cells whose blocks may reach into `region`.
#[inline(always)]
pub(super) fn cells_reaching(region: &Aabb) -> CellRange {
    let corner = |own: [f64; 3], reach: [f64; 3], cell: f64| core::array::from_fn(|axis| own[axis] - (reach[axis] - cell));
    CellRange::intersecting(Aabb::new(corner(region.min, REACH.max, 1.0), corner(region.max, REACH.min, 0.0)))
}

impl<C: Chunks> Solids for LevelSolids<'_, C> {
    /// The region must be within range. A section that only a leaning block could reach it from need not be loaded.
    fn for_each_part(&self, region: Aabb, mut visit: impl FnMut(&Part)) -> Result<(), QueryError> {
        let (reaching, mut boxes) = (cells_reaching(&region), 0);
        self.budget.spend(reaching.count())?;
        for position in reaching.sections().cells() {
            let lent = self.level.lend_solids(position, self.context.walks_on_lava, |section| {
                self.for_each_in_section(section, position, &region, &mut |part| {
                    boxes += 1;
                    visit(part);
                })
            });
            lent.unwrap_or_else(|absence| {
                let needed = CellRange::intersecting(region).intersection(cells_of_section(position));
                match absence {
                    Absence::Missing if needed.count() == 0 => Ok(()),
                    _ => self.level.excuse(absence, reaching.intersection(cells_of_section(position)).first),
                }
            })?;
            self.budget.spend(core::mem::take(&mut boxes))?;
        }
        self.for_each_obstacle(&region, &mut visit)
    }
}

/// The solids of a level, for a region whose blocks are all in one section that is lent.
pub(super) struct InSection<'a, C> {
    pub(super) solids: &'a LevelSolids<'a, C>,
    pub(super) section: Lent<'a>,
    pub(super) position: [i32; 3],
}

impl<C: Chunks> Solids for InSection<'_, C> {
    #[inline(always)]
    fn for_each_part(&self, region: Aabb, mut visit: impl FnMut(&Part)) -> Result<(), QueryError> {
        self.solids.for_each_in_section(self.section, self.position, &region, &mut visit)?;
        self.solids.for_each_obstacle(&region, &mut visit)
    }
}
