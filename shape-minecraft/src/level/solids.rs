//! The collision boxes of a level, as one entity finds them.

use core::cell::Cell;

use blockshapes::__private::shared::{CellRange, Neighbourhood, Part, Solids};
use blockshapes::{Aabb, Placed, QueryError};

use super::chunks::Lent;
use super::masks::REACH;
use super::planes::Planes;
use super::survey::{cells_of_section, layers, only_section};
use super::{Absence, Chunks, Level};
use crate::mover::shapes::POWDER_SNOW_LANDING;
use crate::mover::{LANDING_HEIGHT, LEEWAY};
use crate::tick::budget::Budget;
use crate::vector::sub;
use crate::{Body, FluidKind, Mover, Version};

blockshapes::shapes! { mod lava { const SURFACE = box(0, 0, 0, 16, 8, 16); } }

/// What the shapes of some blocks depend on.
#[derive(Clone, Copy)]
pub(super) struct Context {
    pub(super) mover: Mover,
    pub(super) walks_on_lava: bool,
}

impl Context {
    #[inline]
    pub(super) fn of(version: &'static Version, body: &Body) -> Context {
        let mut mover = version.mover(body.position[1]);
        mover.is_descending = body.is_sneaking;
        mover.fall_distance = body.fall_distance;
        mover.walks_on_powder_snow = body.walks_on_powder_snow;
        mover.is_falling_block = body.is_falling_block;
        mover.is_placing = body.is_placing;
        Context {
            mover,
            walks_on_lava: body.walks_on_lava,
        }
    }

    /// The collision of a state, or `None` if the version lacks the state. If the state is a source of lava, there must be
    /// no lava above it.
    pub(super) fn shape_at(
        &self,
        version: &Version,
        state: u32,
        cell: [i32; 3],
    ) -> Option<Placed<'static>> {
        let is_above_lava = self.mover.feet > f64::from(cell[1]) + 0.5 - LEEWAY;
        match self.walks_on_lava && is_above_lava && version.facts(state).is_lava_source() {
            true => Some(lava::SURFACE.at(cell)),
            false => self.mover.shape_at(state, cell),
        }
    }
}

impl<C: Chunks> Level<'_, C> {
    /// Lends a section, for a rule to read its collision shapes. To a strider, lava that has more lava above it is air.
    #[inline]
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
    fn lend_to_a_strider<R>(
        &self,
        position @ [x, y, z]: [i32; 3],
        read: impl FnOnce(Lent<'_>) -> R,
    ) -> Result<R, Absence> {
        let is_lava = |state: u32| {
            self.version
                .facts(state)
                .fluid()
                .is_some_and(|fluid| fluid.kind == FluidKind::Lava)
        };
        // Only one section may be lent at a time, so the bottom layer of the one above is read first.
        let mut lava_above = [[false; 16]; 16];
        _ = self.lend([x, y + 1, z], |above| {
            if above.masks.planes.any().acting() & 1 == 1 {
                lava_above = core::array::from_fn(|z| {
                    core::array::from_fn(|x| is_lava((above.state_at)([x as u8, 0, z as u8])))
                });
            }
        });
        self.lend(position, |section| {
            let state_at = |local @ [x, y, z]: [u8; 3]| {
                let state = (section.state_at)(local);
                let is_covered = || match y {
                    15 => lava_above[usize::from(z)][usize::from(x)],
                    _ => is_lava((section.state_at)([x, y + 1, z])),
                };
                if is_lava(state) && is_covered() {
                    0
                } else {
                    state
                }
            };
            read(Lent {
                masks: section.masks,
                state_at: &state_at,
            })
        })
    }
}

/// A level's blocks and obstacles, for one move.
pub(super) struct LevelSolids<'a, C> {
    level: &'a Level<'a, C>,
    body: &'a Body,
    pub(super) budget: &'a Budget,
    /// Whether any block has been found whose shape depends on the context.
    pub(super) has_met_dynamic: Cell<bool>,
    /// Whether any cell that has been searched has a fluid, an effect or something to climb.
    pub(super) may_act: Cell<bool>,
}

impl<'a, C: Chunks> LevelSolids<'a, C> {
    #[inline]
    pub(super) fn new(level: &'a Level<'a, C>, body: &'a Body, budget: &'a Budget) -> Self {
        LevelSolids {
            level,
            body,
            budget,
            has_met_dynamic: Cell::new(false),
            may_act: Cell::new(false),
        }
    }

    /// Visits the boxes that the blocks of one section have near some cells.
    #[inline]
    fn for_each_in_section(
        &self,
        section: Lent<'_>,
        around: &Around,
        visit: &mut impl FnMut(&Part),
    ) -> Result<(), QueryError> {
        let (masks, Around { touched, reaching }) = (section.masks, around);
        let CellRange { first, end } = if masks.leaning_layers == 0 {
            *touched
        } else {
            *reaching
        };
        let (bottom, touched) = (
            reaching.first[1] & !15,
            layers(first[1], end[1].max(first[1])),
        );
        let looked_up = touched | layers(reaching.first[1], reaching.end[1]) & masks.tall_layers;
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
                    (quarter(0) | quarter(1) | quarter(2) | quarter(3))
                        & (wanted * u64::from(layers))
                };
                let take_cell = |bits: &mut u64| {
                    let bit = bits.trailing_zeros().cast_signed();
                    *bits &= *bits - 1;
                    [x + (bit >> 4 & 1), bottom + (bit & 15), z + (bit >> 5)]
                };
                let (mut cubes, mut lookups) = (
                    pack(Planes::cubes, touched),
                    pack(Planes::lookups, looked_up),
                );
                self.may_act
                    .set(self.may_act.get() | (pack(Planes::acting, touched) != 0));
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

    #[inline]
    fn for_each_of_block(
        &self,
        state: u32,
        cell: [i32; 3],
        visit: &mut impl FnMut(&Part),
    ) -> Result<(), QueryError> {
        let version = self.level.version;
        let is_usual = version.known(state, cell).is_ok()
            & !version.dynamic.contains(state)
            & !self.body.walks_on_lava;
        match is_usual {
            true => Part::for_each_of(version.collision().at(state, cell), visit),
            false => self.for_each_of_unusual_block(state, cell, visit)?,
        }
        Ok(())
    }

    /// A state that may be unknown, or have a shape that depends on the entity.
    #[cold]
    fn for_each_of_unusual_block(
        &self,
        state: u32,
        cell: [i32; 3],
        visit: &mut impl FnMut(&Part),
    ) -> Result<(), QueryError> {
        self.has_met_dynamic.set(true);
        let block = Context::of(self.level.version, self.body)
            .shape_at(self.level.version, state, cell)
            .ok_or(QueryError::UnknownState { state, cell })?;
        if core::ptr::eq(block.shape(), POWDER_SNOW_LANDING) {
            // No shape can have this height exactly.
            let landing = Aabb::new([0.0; 3], [1.0, LANDING_HEIGHT, 1.0]);
            visit(&Part::in_cell(landing.translate(cell.map(f64::from)), cell));
        } else {
            Part::for_each_of(block, visit);
        }
        Ok(())
    }

    #[inline]
    pub(super) fn for_each_obstacle(
        &self,
        region: &Aabb,
        visit: &mut impl FnMut(&Part),
    ) -> Result<(), QueryError> {
        for (index, obstacle) in self.level.boxes.iter().enumerate() {
            self.budget.spend(1)?;
            if obstacle.intersects(*region) {
                visit(&Part::obstacle(*obstacle, index));
            }
        }
        Ok(())
    }
}

/// The cells that matter to a region.
#[derive(Clone, Copy)]
pub(super) struct Around {
    /// The cells that the region intersects.
    pub(super) touched: CellRange,
    /// The cells whose blocks may overhang into the region.
    pub(super) reaching: CellRange,
}

impl<C: Chunks> LevelSolids<'_, C> {
    /// Gathers the boxes of the blocks around some cells.
    #[inline]
    pub(super) fn gather(
        &self,
        around: &Around,
        near: &mut Neighbourhood,
    ) -> Result<(), QueryError> {
        if let Some(position) = only_section(around.reaching).filter(|_| !self.body.walks_on_lava)
            && let Ok(gathered) = self.level.lend(position, |section| {
                self.for_each_in_section(section, around, &mut |part| near.push(part))
            })
        {
            return gathered;
        }
        self.for_each_around(&{ *around }, &mut |part| near.push(part))
    }

    /// Visits the boxes of the blocks around some cells. A section that only a leaning block could reach them from need
    /// not be loaded.
    #[inline(never)]
    fn for_each_around(
        &self,
        around: &Around,
        visit: &mut impl FnMut(&Part),
    ) -> Result<(), QueryError> {
        self.budget.spend(around.reaching.count())?;
        for position in around.reaching.sections().cells() {
            let own = cells_of_section(position);
            let part = Around {
                touched: around.touched.intersection(own),
                reaching: around.reaching.intersection(own),
            };
            let lent = self
                .level
                .lend_solids(position, self.body.walks_on_lava, |section| {
                    self.for_each_in_section(section, &part, visit)
                });
            match lent {
                Ok(visited) => visited?,
                Err(Absence::Missing) if part.touched.count() == 0 => {}
                Err(absence) => self.level.excuse(absence, part.reaching.first)?,
            }
        }
        Ok(())
    }
}

impl<C: Chunks> Solids for LevelSolids<'_, C> {
    /// The region must be within range.
    #[inline(never)]
    fn for_each_part(&self, region: Aabb, mut visit: impl FnMut(&Part)) -> Result<(), QueryError> {
        let reach = Aabb::new(
            sub(region.min, sub(REACH.max, [1.0; 3])),
            sub(region.max, REACH.min),
        );
        let around = Around {
            touched: CellRange::intersecting(region),
            reaching: CellRange::intersecting(reach),
        };
        let mut boxes = 0;
        // Only large or fast moves come here, so one copy of the search serves all the rules.
        let mut visit_and_count = |part: &Part| {
            boxes += 1;
            visit(part);
        };
        self.for_each_slowly(&around, &region, &mut visit_and_count)?;
        self.budget.spend(boxes)
    }
}

impl<C: Chunks> LevelSolids<'_, C> {
    #[inline(never)]
    fn for_each_slowly(
        &self,
        around: &Around,
        region: &Aabb,
        mut visit: &mut dyn FnMut(&Part),
    ) -> Result<(), QueryError> {
        self.for_each_around(around, &mut visit)?;
        self.for_each_obstacle(region, &mut visit)
    }
}
