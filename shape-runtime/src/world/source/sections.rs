//! A game's sections of 16 x 16 x 16 cells, as a source of blocks.

use core::{fmt, ops::Deref};

use super::{Internal, MISSING, NO_MASK, Postponed, Source};
use crate::query::Fault;
use crate::storage::CellKind;
use crate::world::World;
use crate::world::cells::CellRange;
use crate::world::mask::{SectionMask, SectionView, local};
use crate::world::reach::Reach;
use crate::world::settings::Settings;
use crate::{Aabb, Placed, Shape, Table};

/// A game's own store of 16 x 16 x 16 cells, for [`Table::sections`].
///
/// Anything that dereferences to a section is one too: a reference, an `Arc`, or a lock's guard.
/// So a type that dereferences to something else cannot be one: see [`SectionStore`](crate::SectionStore).
#[doc(alias = "LevelChunkSection")]
pub trait Section {
    /// The state at `[x, y, z]`, each from 0 to 15. It must be right for every cell. A release build seldom asks it of
    /// air or of cubes, but a debug build asks it of each cell that a query reads, to check the mask.
    fn state(&self, local: [u8; 3]) -> u32;

    /// The mask of those states, made with the table that is being queried.
    fn mask(&self) -> &SectionMask;
}

impl<P: Deref<Target: Section>> Section for P {
    #[inline]
    fn state(&self, local: [u8; 3]) -> u32 {
        (**self).state(local)
    }

    #[inline]
    fn mask(&self) -> &SectionMask {
        (**self).mask()
    }
}

/// The [`BlockSource`](crate::BlockSource) of the worlds that [`Table::sections`] and [`Table::sections_in`] make.
///
/// `F` finds a section, and `D` is the function given to [`World::with_dynamic_shapes`].
#[derive(Clone, Copy)]
pub struct Sections<F, D = fn(u32, [i32; 3]) -> Option<Placed<'static>>> {
    table: Table,
    section_at: F,
    dynamic_shape: D,
    /// The box that must hold each dynamic shape. It includes the table's reach.
    reach: Aabb,
    /// Whether `dynamic_shape` is the game's, which must not be called while a section is lent.
    postpones: bool,
    missing_is_solid: bool,
}

impl Table {
    /// A world of this table's blocks, which are stored in sections. It gives the same answers as
    /// [`Table::world`], with far fewer lookups.
    ///
    /// `section_at` is given `cell >> 4` on each axis. Where it returns `None` there is air, unless
    /// the world is made [`with_missing_solid`](World::with_missing_solid). A query drops each section
    /// before it asks for another, so a section may be a lock's guard.
    ///
    /// ```
    /// # use blockshapes::{Aabb, Section, SectionMask};
    /// blockshapes::shapes! { mod blocks { block Air = empty; block Stone = cube; } }
    /// use blocks::{COLLISION, Stone};
    ///
    /// struct Bedrock(SectionMask);
    ///
    /// impl Section for Bedrock {
    ///     fn state(&self, _: [u8; 3]) -> u32 { Stone.state() }
    ///     fn mask(&self) -> &SectionMask { &self.0 }
    /// }
    ///
    /// let bedrock = Bedrock(SectionMask::uniform(&COLLISION, Stone.state()));
    /// let world = COLLISION.sections(|[_, y, _]| (y < 0).then_some(&bedrock));
    /// let player = Aabb::from_feet([0.5, 40.0, 0.5], 0.6, 1.8);
    /// assert_eq!(world.slide(player, [0.0, -100.0, 0.0])?.delta[1], -40.0);
    /// # Ok::<(), blockshapes::QueryError>(())
    /// ```
    #[inline]
    pub fn sections<S: Section, F: Fn([i32; 3]) -> Option<S>>(
        &self,
        section_at: F,
    ) -> World<'static, Sections<F>> {
        Sections::world(self, section_at)
    }
}

impl<F> Sections<F> {
    #[inline]
    pub(super) fn world(table: &Table, section_at: F) -> World<'static, Sections<F>> {
        let source = Sections {
            table: *table,
            section_at,
            dynamic_shape: (|_, _| None) as _,
            reach: table.reach(),
            postpones: false,
            missing_is_solid: false,
        };
        World::with_source(Settings::of(table), source)
    }
}

impl<'boxes, F, D> World<'boxes, Sections<F, D>> {
    /// Fills each section that is missing with cubes, so that nothing moves or sees into a chunk that
    /// is not loaded. You must then give sections of air for its sky.
    #[inline]
    pub fn with_missing_solid(mut self) -> Self {
        self.source.missing_is_solid = true;
        self
    }

    /// Gives a shape, for the queries of this world, to the states that the table has been told are
    /// [dynamic](Table::with_dynamic_states). Other states are not asked about, and stay as fast.
    ///
    /// `shape_at` gets a state and its cell, and returns `None` to keep the table's shape. `reach`
    /// must hold each shape that it returns, as seen from that cell; the table's own reach is added.
    /// If `reach` is inverted or not finite, each query fails.
    ///
    /// A query that is given a shape outside `reach` fails with [`OutOfReach`](crate::QueryError::OutOfReach). A block that
    /// a piston is moving is shifted by up to a whole cell, so a module's `REACH` does not hold it. It is quicker to pass
    /// such blocks as [obstacles](World::with_boxes).
    ///
    /// No section is borrowed while `shape_at` runs, so it may take your locks, to look up a block entity.
    ///
    /// If the table has no dynamic states, `shape_at` could never be called, so each query fails with
    /// [`NoDynamicStates`](crate::QueryError::NoDynamicStates).
    #[inline]
    pub fn with_dynamic_shapes<'shapes, E: Fn(u32, [i32; 3]) -> Option<Placed<'shapes>>>(
        self,
        reach: Aabb,
        shape_at: E,
    ) -> World<'boxes, Sections<F, E>> {
        let both = Reach::with_dynamic_shapes(&self.source.table, reach);
        World {
            obstacles: self.obstacles,
            settings: self.settings.changed(|new| new.reach = both),
            source: Sections {
                table: self.source.table,
                section_at: self.source.section_at,
                dynamic_shape: shape_at,
                reach: both.bounds,
                postpones: true,
                missing_is_solid: self.source.missing_is_solid,
            },
        }
    }
}

/// A world that may ask for its dynamic shapes while a section is lent, which is quicker. Its function must read no storage.
#[inline]
pub fn with_dynamic_shapes_at_once<F, D>(
    mut world: World<'_, Sections<F, D>>,
) -> World<'_, Sections<F, D>> {
    world.source.postpones = false;
    world
}

/// How a game's sections are found.
pub trait SectionProvider {
    /// Calls `read` once, with a section's mask and its states, or else with the mask `missing`.
    fn view_section<R>(
        &self,
        position: [i32; 3],
        missing: &SectionMask,
        read: impl FnMut(&SectionMask, &dyn Fn([u8; 3]) -> u32) -> R,
    ) -> R;
}

impl<S: Section, F: Fn([i32; 3]) -> Option<S>> SectionProvider for F {
    #[inline(always)]
    fn view_section<R>(
        &self,
        position: [i32; 3],
        missing: &SectionMask,
        mut read: impl FnMut(&SectionMask, &dyn Fn([u8; 3]) -> u32) -> R,
    ) -> R {
        let section = self(position);
        let section = section.as_ref();
        read(section.map_or(missing, S::mask), &move |local| {
            section.map_or(0, |section| section.state(local))
        })
    }
}

impl<'shapes, F, D: Fn(u32, [i32; 3]) -> Option<Placed<'shapes>>> Sections<F, D> {
    #[inline]
    fn place(&self, state: u32, cell: [i32; 3]) -> Placed<'shapes> {
        if self.table.is_dynamic(state)
            && let Some(block) = (self.dynamic_shape)(state, cell)
        {
            return Reach::fault(self.reach, block, cell).map_or(block, |fault| fault.at(cell));
        }
        self.table.at_or_fault(state, cell)
    }

    /// The block of a cell whose section is lent, or air if it has been postponed.
    #[inline]
    fn place_or_postpone(
        &self,
        state: u32,
        cell: [i32; 3],
        postponed: &Postponed,
    ) -> Placed<'shapes> {
        if self.postpones && self.table.is_dynamic(state) {
            postponed.add(cell, state);
            return Shape::empty().at(cell);
        }
        self.place(state, cell)
    }

    /// The block of a cell whose mask may be for another table, or the fault if the mask has that cell wrong.
    #[cold]
    fn place_checked(
        &self,
        mask: &SectionMask,
        state_at: &dyn Fn([u8; 3]) -> u32,
        cell: [i32; 3],
        postponed: &Postponed,
    ) -> Placed<'shapes> {
        if let Some(fault) = mask.fault() {
            return fault.at(cell);
        }
        let block = self.place_or_postpone(state_at(local(cell)), cell, postponed);
        match mask.hides(block, cell) {
            true => Fault::WrongMask.at(cell),
            false => block,
        }
    }

    /// Does a mask of this table say that a cell is of another kind than its state? A mask that sends queries to look the
    /// cell up is never wrong.
    fn is_stale(&self, mask: &SectionMask, state: u32, cell: [i32; 3]) -> bool {
        let kind = mask.bits().kind(local(cell));
        kind != CellKind::Overhanging && kind != self.table.cell_kind(state)
    }
}

impl<'shapes, F: SectionProvider, D: Fn(u32, [i32; 3]) -> Option<Placed<'shapes>>> Source<'shapes>
    for Sections<F, D>
{
    const HAS_MASKS: bool = true;

    #[inline(always)]
    fn view_section<R>(
        &self,
        _: Internal,
        position: [i32; 3],
        postponed: &Postponed,
        mut read: impl FnMut(&SectionView<'_, 'shapes>) -> R,
    ) -> R {
        let missing = &MISSING[usize::from(self.missing_is_solid)];
        self.section_at.view_section(
            position,
            missing,
            #[inline(always)]
            |mask, state_at| {
                let is_trusted = core::ptr::eq(mask, missing) || mask.is_made_for(&self.table);
                let look_up = move |cell| {
                    if !is_trusted {
                        return self.place_checked(mask, state_at, cell, postponed);
                    }
                    let state = state_at(local(cell));
                    match cfg!(debug_assertions) && self.is_stale(mask, state, cell) {
                        true => Fault::StaleMask.at(cell),
                        false => self.place_or_postpone(state, cell, postponed),
                    }
                };
                let seen = if is_trusted { mask } else { &NO_MASK };
                read(&SectionView::new(position, seen, &look_up))
            },
        )
    }

    #[inline]
    fn has_unloaded_cubes(&self, _: Internal, cells: CellRange) -> bool {
        let is_missing = |position: [i32; 3]| {
            self.section_at
                .view_section(position, &MISSING[1], |mask, _| {
                    core::ptr::eq(mask, &MISSING[1])
                })
        };
        self.missing_is_solid && cells.sections().cells().any(is_missing)
    }

    fn block(&self, _: Internal, cell: [i32; 3]) -> Placed<'shapes> {
        let (position, postponed) = (cell.map(|at| at >> 4), Postponed::new());
        let block = self.view_section(Internal, position, &postponed, |section| {
            section.block(cell)
        });
        postponed
            .last_state()
            .map_or(block, |state| self.place(state, cell))
    }
}

impl<F, D> fmt::Debug for Sections<F, D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sections")
            .field("table", &self.table)
            .field("missing_is_solid", &self.missing_is_solid)
            .finish_non_exhaustive()
    }
}
