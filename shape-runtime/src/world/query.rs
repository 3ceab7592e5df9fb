//! One query's access to the blocks of a world. Each method that reads blocks spends from the query's [`Budget`], except
//! [`Query::free_source`], whose caller must pay.

use super::budget::Budget;
use super::mask::Row;
use super::obstacles::Shortlist;
use super::reach::Area;
use super::scan::scan;
use super::settings::Settings;
use super::source::{Internal, Postponed, Source, SourceRef};
use super::window::Window;
use super::{BlockSource, World};
use crate::{Aabb, Placed, QueryError, Shape};

pub(super) struct Query<'w, F> {
    world: &'w World<'w, F>,
    /// The world's obstacles, or none inside [`Nearby::among_blocks`](super::neighbourhood::Nearby::among_blocks).
    pub(super) obstacles: &'w [Aabb],
    pub(super) shortlist: Option<&'w Shortlist>,
    pub(super) budget: Budget<'w>,
}

impl<F> World<'_, F> {
    #[inline]
    pub(super) fn query(&self) -> Query<'_, F> {
        Query {
            world: self,
            obstacles: self.obstacles,
            shortlist: None,
            budget: Budget::for_a_region(&self.settings.reach),
        }
    }

    #[inline]
    pub(super) fn source_ref(&self) -> SourceRef<'_, F> {
        SourceRef {
            source: &self.source,
            reach: &self.settings.reach,
        }
    }

    #[inline]
    pub(super) fn move_query(&self) -> Query<'_, F> {
        Query {
            budget: Budget::for_a_move(&self.settings.reach),
            ..self.query()
        }
    }

    /// `query`, with the obstacles that rays see.
    #[inline]
    pub(super) fn for_rays<'w>(&self, mut query: Query<'w, F>) -> Result<Query<'w, F>, QueryError> {
        match self.settings.rays_see_obstacles {
            true => self.settings.obstacles_check?,
            false => query.obstacles = &[],
        }
        Ok(query)
    }
}

impl<'w, F> Query<'w, F> {
    #[inline]
    pub(super) fn settings(&self) -> &'w Settings {
        &self.world.settings
    }
}

impl<'w, 'shapes, F: BlockSource<'shapes>> Query<'w, F> {
    #[inline(always)]
    pub(super) fn around(&self, region: Aabb) -> Area {
        self.settings().reach.around(region)
    }

    /// The source, for a query that will look at no more than this many cells.
    #[inline]
    pub(super) fn source_for(&self, cells: u64) -> Result<SourceRef<'w, F>, QueryError> {
        self.budget
            .spend_on_cells(cells)
            .map(|()| self.world.source_ref())
    }

    /// The source, for one look at an area.
    #[inline]
    pub(super) fn source_for_area(&self, area: &Area) -> Result<SourceRef<'w, F>, QueryError> {
        self.budget
            .spend_on_area(area)
            .map(|()| self.world.source_ref())
    }

    /// Visits the cubes that an area touches, as rows, and each other block that may reach into it.
    #[inline]
    pub(super) fn scan<V>(
        &self,
        area: &Area,
        visitor: &mut V,
        cubes: impl Fn(&mut V, Row),
        others: impl Fn(&mut V, Placed<'shapes>),
    ) -> Result<(), QueryError> {
        scan(
            &self.source_for_area(area)?,
            area,
            visitor,
            cubes,
            |visitor, block| {
                if self.budget.admits(block) {
                    others(visitor, block);
                }
            },
        );
        self.budget.check()
    }

    /// [`Query::scan`], for a source with masks and an area whose reach is at most 8 cells along x and z. The cubes come a
    /// layer at a time, with its y, as [squares](super::mask::SectionView::for_each_square). A layer may come in several parts.
    #[inline]
    pub(super) fn scan_by_squares<V>(
        &self,
        area: &Area,
        visitor: &mut V,
        cubes: impl Fn(&mut V, i32, u64),
        others: impl Fn(&mut V, Placed<'shapes>),
    ) -> Result<(), QueryError> {
        let source = self.source_for_area(area)?;
        let others = |visitor: &mut V, block| {
            if self.budget.admits(block) {
                others(visitor, block);
            }
        };
        for position in area.reached.sections().cells() {
            let postponed = Postponed::new();
            source.view_section(Internal, position, &postponed, |section| {
                section.for_each_square(area, visitor, &cubes, others);
                section.for_each_stale(area.reached, &mut |block| others(visitor, block));
            });
            postponed.for_each_block(&source, position, &mut |block| others(visitor, block));
        }
        self.budget.check()
    }

    #[inline(always)]
    pub(super) fn fits_a_window(&self, area: &Area) -> bool {
        self.settings().reach.is_short & area.is_whole & area.touched.fits(Window::SIDE)
    }

    /// The cubes of an area that fits a window. Visits each other block that may reach into the area.
    #[inline(always)]
    pub(super) fn window(
        &self,
        area: &Area,
        mut others: impl FnMut(Placed<'shapes>),
    ) -> Result<Window, QueryError> {
        self.budget
            .spend_on_cells(area.reached.cost_within_a_section())?;
        let window = Window::of(
            &self.free_source(),
            area,
            #[inline(always)]
            |block| {
                if self.budget.admits(block) {
                    others(block);
                }
            },
        );
        self.budget.check().map(|()| window)
    }

    /// The source, at no cost to the budget.
    #[inline(always)]
    pub(super) fn free_source(&self) -> SourceRef<'w, F> {
        self.world.source_ref()
    }

    /// Does an area touch a cube? Visits each other block that may reach into it.
    #[inline(always)]
    pub(super) fn has_cube(
        &self,
        area: &Area,
        others: impl FnMut(Placed<'shapes>),
    ) -> Result<bool, QueryError> {
        match self.fits_a_window(area) {
            true => Ok(self.window(area, others)?.cubes().next().is_some()),
            false => self.scan_for_a_cube(area, others),
        }
    }

    /// Visits the cell of each cube that an area touches, and each other block that may reach into it.
    #[inline]
    pub(super) fn for_each_cube_and_other<V>(
        &self,
        area: &Area,
        visitor: &mut V,
        cube: impl Fn(&mut V, [i32; 3]),
        other: impl Fn(&mut V, Placed<'shapes>),
    ) -> Result<(), QueryError> {
        if self.fits_a_window(area) {
            for cell in self.window(area, |block| other(visitor, block))?.cubes() {
                cube(visitor, cell);
            }
            Ok(())
        } else {
            self.scan_by_cell(area, visitor, cube, other)
        }
    }

    /// Visits every block that intersects the area's region, and perhaps some others.
    #[inline]
    pub(super) fn for_each_block(
        &self,
        area: &Area,
        mut visit: impl FnMut(Placed<'shapes>),
    ) -> Result<(), QueryError> {
        self.for_each_cube_and_other(
            area,
            &mut visit,
            |visit, cell| visit(Shape::cube().at(cell)),
            |visit, block| visit(block),
        )
    }

    /// Visits the blocks that intersect `shrunk`, which must be the area's region. Faulty blocks are visited too.
    #[inline(always)]
    pub(super) fn for_each_block_meeting(
        &self,
        area: &Area,
        shrunk: &Aabb,
        mut visit: impl FnMut(Placed<'shapes>),
    ) -> Result<(), QueryError> {
        self.for_each_cube_and_other(
            area,
            &mut visit,
            #[inline(always)]
            |visit, cell| visit(Shape::cube().at(cell)),
            |visit, block| {
                if block.intersects_box(*shrunk) {
                    visit(block);
                }
            },
        )
    }

    /// Out of line, since most areas fit a window.
    #[inline(never)]
    fn scan_by_cell<V>(
        &self,
        area: &Area,
        visitor: &mut V,
        cube: impl Fn(&mut V, [i32; 3]),
        other: impl Fn(&mut V, Placed<'shapes>),
    ) -> Result<(), QueryError> {
        let cubes = |visitor: &mut V, row: Row| row.cells().for_each(|cell| cube(visitor, cell));
        self.scan(area, visitor, cubes, other)
    }

    #[inline(never)]
    fn scan_for_a_cube(
        &self,
        area: &Area,
        others: impl FnMut(Placed<'shapes>),
    ) -> Result<bool, QueryError> {
        let mut found = (false, others);
        let cubes = |(has_cube, _): &mut (bool, _), _| *has_cube = true;
        self.scan(area, &mut found, cubes, |(_, others), block| others(block))?;
        Ok(found.0)
    }
}
