//! A game's sections of 16 x 16 x 16 cells, as a source of blocks.

mod mask;
mod ray;
mod region;
mod scanline;

use core::{array::from_fn, fmt, ops::Deref};

use super::World;
use super::cells::CellRange;
use super::checks::{check_box, is_usual};
use super::ray_search::{Entry, RaySearch};
use super::source::{CellPath, Crossed, Found, Source, Unknown};
use super::window::Window;
use crate::ray::Ray;
use crate::storage::{CellBits, CellKind, Group};
use crate::{Aabb, Placed, Table};
pub use mask::SectionMask;

/// A game's own store of 16 x 16 x 16 cells, for [`Table::sections`].
///
/// Anything that dereferences to a section is one too: a reference, an `Arc`, or a lock's guard.
#[doc(alias = "LevelChunkSection")]
pub trait Section {
    /// The state at `[x, y, z]`, each from 0 to 15. Queries do not ask this of air or of cubes.
    fn state(&self, local: [u8; 3]) -> u32;

    /// The mask of those states, made with the table that is being queried.
    fn mask(&self) -> &SectionMask;
}

impl<P: Deref<Target: Section>> Section for P {
    #[inline(always)]
    fn state(&self, local: [u8; 3]) -> u32 {
        (**self).state(local)
    }

    #[inline(always)]
    fn mask(&self) -> &SectionMask {
        (**self).mask()
    }
}

/// The [`BlockSource`](crate::BlockSource) of the world that [`Table::sections`] makes.
///
/// `F` finds a section, and `D` is the function given to [`World::with_dynamic_shapes`].
#[derive(Clone, Copy)]
pub struct Sections<F, D = fn(u32, [i32; 3]) -> Option<Placed<'static>>> {
    table: Table,
    section_at: F,
    dynamic_shape: D,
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
        let source = Sections {
            table: *self,
            section_at,
            dynamic_shape: (|_, _| None) as _,
            missing_is_solid: false,
        };
        World::with_source(self.reach(), source)
    }
}

impl<'boxes, F, D> World<'boxes, Sections<F, D>> {
    /// Fills each section that is missing with cubes, so that nothing moves or sees into a chunk that
    /// is not loaded. The game must then give sections of air for its sky.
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
    #[inline]
    pub fn with_dynamic_shapes<'shapes, E: Fn(u32, [i32; 3]) -> Option<Placed<'shapes>>>(
        self,
        reach: Aabb,
        shape_at: E,
    ) -> World<'boxes, Sections<F, E>> {
        let both = self.source.table.reach().union(reach);
        World {
            reach: both,
            has_usual_reach: is_usual(both) && reach.is_ordered(),
            has_sound_settings: self.has_sound_settings,
            reach_check: check_box(reach),
            boxes: self.boxes,
            boxes_check: self.boxes_check,
            tolerance: self.tolerance,
            has_f32_positions: self.has_f32_positions,
            step_rule: self.step_rule,
            source: Sections {
                table: self.source.table,
                section_at: self.source.section_at,
                dynamic_shape: shape_at,
                missing_is_solid: self.source.missing_is_solid,
            },
        }
    }
}

/// A section that a query is looking at.
struct Open<'a, S> {
    /// `None` for one that is missing, whose mask has nothing to look up.
    section: Option<&'a S>,
    mask: &'a SectionMask,
    /// Its first cell.
    corner: [i32; 3],
}

/// Where a cell is within its section.
#[inline(always)]
fn local([x, y, z]: [i32; 3]) -> [u8; 3] {
    [x as u8 % 16, y as u8 % 16, z as u8 % 16]
}

static MISSING: [SectionMask; 2] = [
    SectionMask::of_kind(CellKind::Empty),
    SectionMask::of_kind(CellKind::Cube),
];

impl<'shapes, S, F, D> Sections<F, D>
where
    S: Section,
    F: Fn([i32; 3]) -> Option<S>,
    D: Fn(u32, [i32; 3]) -> Option<Placed<'shapes>>,
{
    #[inline(always)]
    fn open(&self, position: [i32; 3], visit: impl FnOnce(&Open<'_, S>)) {
        let section = (self.section_at)(position);
        let section = section.as_ref();
        let missing = &MISSING[usize::from(self.missing_is_solid)];
        visit(&Open {
            section,
            mask: section.map_or(missing, S::mask),
            corner: [position[0] << 4, position[1] << 4, position[2] << 4],
        });
    }

    /// `None` if the path leaves the section first.
    #[inline(always)]
    fn next_block_in(
        &self,
        open: &Open<'_, S>,
        path: &mut impl CellPath,
    ) -> Option<Option<Crossed<'shapes>>> {
        let bits = open.mask.bits();
        if open.mask.layers(Group::Within) | open.mask.layers(Group::Overhanging) == 0 {
            path.skip_section();
        }
        loop {
            let cell = path.cell();
            let [x, y, z] = from_fn(|axis| (cell[axis] - open.corner[axis]).cast_unsigned());
            if x | y | z >= 16 {
                return None;
            }
            match bits.kind(CellBits::index([x, y, z])) {
                CellKind::Empty if path.advance() => {}
                CellKind::Empty => return Some(None),
                CellKind::Cube => return Some(Some(Crossed::Cube)),
                _ => return Some(Some(Crossed::Other(self.look_up(open.section, cell)))),
            }
        }
    }

    /// What stands in a cell of an open section.
    #[inline(always)]
    fn look_up(&self, section: Option<&S>, cell: [i32; 3]) -> Found<'shapes> {
        debug_assert!(section.is_some());
        self.place(
            section.map_or(0, |section| section.state(local(cell))),
            cell,
        )
    }

    #[inline(always)]
    fn place(&self, state: u32, cell: [i32; 3]) -> Found<'shapes> {
        if self.table.is_dynamic(state)
            && let Some(block) = (self.dynamic_shape)(state, cell)
        {
            return Ok(block);
        }
        self.table
            .get_at(state, cell)
            .ok_or(Unknown { cell, state })
    }
}

impl<'shapes, S, F, D> Source<'shapes> for Sections<F, D>
where
    S: Section,
    F: Fn([i32; 3]) -> Option<S>,
    D: Fn(u32, [i32; 3]) -> Option<Placed<'shapes>>,
{
    #[inline]
    fn scan(&self, cells: CellRange, region: Aabb, mut visit: impl FnMut(Found<'shapes>)) {
        let within = CellRange::reaching(region, Aabb::CELL).shared_with(cells);
        for position in cells.sections().cells() {
            self.open(position, |open| {
                self.scan_rows(open, [within, cells], &mut visit)
            });
        }
    }

    #[inline(always)]
    fn scan_window(
        &self,
        window: Window,
        region: &Aabb,
        mut visit: impl FnMut(Found<'shapes>),
    ) -> u64 {
        let mut cubes = 0;
        window.cells().for_each_section(
            #[inline(always)]
            |position| {
                self.open(
                    position,
                    #[inline(always)]
                    |open| cubes |= self.scan_brick(open, &window, region, &mut visit),
                );
            },
        );
        cubes
    }

    #[inline(always)]
    fn scan_ray(&self, reach: &Aabb, search: &mut RaySearch) {
        self.scan_sections_along(reach, search);
    }

    #[inline(always)]
    fn quick_ray(&self, reach: &Aabb, ray: &Ray) -> Option<Option<Entry>> {
        self.walk_cells(reach, ray)
    }

    #[inline(always)]
    fn next_block(&self, path: &mut impl CellPath) -> Option<Crossed<'shapes>> {
        // The outer `None` means that the path has gone on into another section.
        let mut outcome = None;
        while outcome.is_none() {
            let [x, y, z] = path.cell();
            self.open(
                [x >> 4, y >> 4, z >> 4],
                #[inline(always)]
                |open| outcome = self.next_block_in(open, path),
            );
        }
        outcome.flatten()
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
