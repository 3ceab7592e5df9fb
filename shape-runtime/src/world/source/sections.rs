//! A game's sections of 16 x 16 x 16 cells, as a source of blocks.

use core::{fmt, ops::Deref};

use super::{Lent, SectionMask, Source, local};
use crate::storage::CellKind;
use crate::world::World;
use crate::world::reach::Reach;
use crate::{Aabb, Placed, Table};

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
    #[inline]
    fn state(&self, local: [u8; 3]) -> u32 {
        (**self).state(local)
    }

    #[inline]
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
        World::with_source(Reach::of(self), source)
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
        let both = Reach::of(&self.source.table).and(reach);
        World {
            obstacles: self.obstacles,
            settings: self.settings.changed(|new| new.reach = both),
            source: Sections {
                table: self.source.table,
                section_at: self.source.section_at,
                dynamic_shape: shape_at,
                missing_is_solid: self.source.missing_is_solid,
            },
        }
    }
}

static MISSING: [SectionMask; 2] = [
    SectionMask::of_kind(CellKind::Empty),
    SectionMask::of_kind(CellKind::Cube),
];

impl<'shapes, F, D: Fn(u32, [i32; 3]) -> Option<Placed<'shapes>>> Sections<F, D> {
    #[inline]
    fn place(&self, state: u32, cell: [i32; 3]) -> Placed<'shapes> {
        if self.table.is_dynamic(state)
            && let Some(block) = (self.dynamic_shape)(state, cell)
        {
            return block;
        }
        self.table.at_or_fault(state, cell)
    }
}

impl<'shapes, S, F, D> Source<'shapes> for Sections<F, D>
where
    S: Section,
    F: Fn([i32; 3]) -> Option<S>,
    D: Fn(u32, [i32; 3]) -> Option<Placed<'shapes>>,
{
    const HAS_MASKS: bool = true;

    #[inline(always)]
    fn lend<R>(&self, position: [i32; 3], read: impl FnOnce(&Lent<'_, 'shapes>) -> R) -> R {
        let section = (self.section_at)(position);
        let section = section.as_ref();
        let missing = &MISSING[usize::from(self.missing_is_solid)];
        // The mask of a missing section has nothing to look up.
        let look_up = |cell| {
            self.place(
                section.map_or(0, |section| section.state(local(cell))),
                cell,
            )
        };
        read(&Lent::new(
            position,
            section.map_or(missing, S::mask),
            &look_up,
        ))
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
