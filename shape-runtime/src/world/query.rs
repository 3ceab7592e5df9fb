//! One query's way to the blocks of a world. Every lookup is charged here, before it is made.
//!
//! The charge is for the cells in question, and not for the lookups that a source needs, so every kind
//! of world refuses the same queries.

use core::cell::{Cell, RefCell};

use super::reach::Area;
use super::settings::Settings;
use super::source::{self, Borrowed, Row, SmallWindow, Window};
use super::{BlockSource, World};
use crate::aabb::lesser;
use crate::{Aabb, Placed, QueryError, Shape};

/// The budget of most queries, and of each leg of a move.
pub(super) const MOST_CELLS: u64 = 1 << 20;
/// The most cells along one axis that the shapes of a module can reach a point from.
const WIDEST_REACH: f64 = 131.0;

pub(super) struct Query<'w, F> {
    world: &'w World<'w, F>,
    /// The world's, unless the query is among its blocks alone.
    obstacles: &'w [Aabb],
    /// How many times [`Query::allowance`] it may spend.
    allowances: u64,
    spent: Cell<u64>,
}

impl<F> World<'_, F> {
    #[inline]
    pub(super) fn query(&self) -> Query<'_, F> {
        Query {
            world: self,
            obstacles: self.obstacles,
            allowances: 1,
            spent: Cell::new(0),
        }
    }

    #[inline]
    pub(super) fn borrowed_source(&self) -> Borrowed<'_, F> {
        Borrowed {
            source: &self.source,
            reach: &self.settings.reach.bounds,
        }
    }

    /// A move looks where it starts, and along each of three legs. So it has four allowances, as do the other queries that travel.
    #[inline]
    pub(super) fn move_query(&self) -> Query<'_, F> {
        Query {
            allowances: 4,
            ..self.query()
        }
    }
}

impl<'w, 'shapes, F: BlockSource<'shapes>> Query<'w, F> {
    #[inline]
    pub(super) fn settings(&self) -> &'w Settings {
        &self.world.settings
    }

    #[inline]
    pub(super) fn obstacles(&self) -> &'w [Aabb] {
        self.obstacles
    }

    #[inline]
    pub(super) fn world(&self) -> &'w World<'w, F> {
        self.world
    }

    /// Asks something as if there were no obstacles, on the same budget.
    pub(super) fn among_blocks<R>(&self, ask: impl FnOnce(&Self) -> R) -> R {
        let blocks = Query {
            obstacles: &[],
            spent: self.spent.clone(),
            ..*self
        };
        let answer = ask(&blocks);
        self.spent.set(blocks.spent());
        answer
    }

    #[inline(always)]
    pub(super) fn around(&self, region: Aabb) -> Area {
        self.settings().reach.around(region)
    }

    /// 2^20 cells, and enough more for the widest reach that a module can have.
    pub(super) fn allowance(&self) -> u64 {
        let sizes = self.settings().reach.bounds.size();
        let [x, y, z] = sizes.map(|size| lesser(size, WIDEST_REACH) as u64);
        MOST_CELLS + 16 * x * y * z
    }

    pub(super) fn spent(&self) -> u64 {
        self.spent.get()
    }

    pub(super) fn left(&self) -> u64 {
        (self.allowances * self.allowance()).saturating_sub(self.spent())
    }

    /// Once this has failed, it always does.
    #[inline]
    pub(super) fn spend(&self, cells: u64) -> Result<(), QueryError> {
        let spent = self.spent.get().saturating_add(cells);
        self.spent.set(spent);
        match spent <= MOST_CELLS || spent <= self.allowances * self.allowance() {
            true => Ok(()),
            false => Err(QueryError::TooManyCells),
        }
    }

    /// The source, for a query that will look at no more than this many cells.
    #[inline]
    pub(super) fn source_for(&self, cells: u64) -> Result<Borrowed<'w, F>, QueryError> {
        self.spend(cells).map(|()| self.world.borrowed_source())
    }

    /// Visits the cubes that an area touches, as rows, and each other block that may reach into it.
    #[inline]
    pub(super) fn scan(
        &self,
        area: &Area,
        cubes: impl FnMut(Row),
        others: impl FnMut(Placed<'shapes>),
    ) -> Result<(), QueryError> {
        source::scan(&self.source_for(area.reached.cost())?, area, cubes, others);
        Ok(())
    }

    #[inline(always)]
    pub(super) fn fits_a_window(&self, area: &Area) -> bool {
        self.settings().reach.is_short & area.is_whole & area.touched.fits(SmallWindow::SIDE)
    }

    /// The cubes of an area that fits a small window. Visits each other block that may reach into it.
    #[inline(always)]
    fn window(
        &self,
        area: &Area,
        others: impl FnMut(Placed<'shapes>),
    ) -> Result<SmallWindow, QueryError> {
        let source = self.source_for(area.reached.cost_within_a_section())?;
        let mut window = SmallWindow::at(area.touched.first);
        window.fill(&source, area, others);
        Ok(window)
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
            false => Ok(scan_for_a_cube(
                &self.source_for(area.reached.cost())?,
                area,
                others,
            )),
        }
    }

    /// Visits the cell of each cube that an area touches, and each other block that may reach into it.
    #[inline(always)]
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
        } else {
            scan_by_cell(
                &self.source_for(area.reached.cost())?,
                area,
                visitor,
                cube,
                other,
            );
        }
        Ok(())
    }

    /// Visits every block that meets the inside of the area's region, and perhaps others.
    #[inline(always)]
    pub(super) fn for_each_block(
        &self,
        area: &Area,
        mut visit: impl FnMut(Placed<'shapes>),
    ) -> Result<(), QueryError> {
        self.for_each_cube_and_other(
            area,
            &mut visit,
            #[inline(always)]
            |visit, cell| visit(Shape::cube().at(cell)),
            |visit, block| visit(block),
        )
    }

    /// Visits the blocks of an area that meet `core`, which is the area's region. Faulty ones count.
    #[inline(always)]
    pub(super) fn for_each_block_meeting_area(
        &self,
        area: &Area,
        core: &Aabb,
        mut visit: impl FnMut(Placed<'shapes>),
    ) -> Result<(), QueryError> {
        self.for_each_cube_and_other(
            area,
            &mut visit,
            #[inline(always)]
            |visit, cell| visit(Shape::cube().at(cell)),
            |visit, block| {
                if block.meets(*core) {
                    visit(block);
                }
            },
        )
    }

    /// The same as a scan, with the cubes as a window. The area must fit it, and the reach be short.
    ///
    /// A small window is free: it is a few cells, and a query takes a few for each scan that it pays for.
    #[inline(always)]
    pub(super) fn gather<W: Window>(
        &self,
        area: &Area,
        window: &mut W,
        others: impl FnMut(Placed<'shapes>),
    ) -> Result<(), QueryError> {
        if W::SIDE > SmallWindow::SIDE {
            self.spend(area.reached.cost())?;
        }
        window.fill(&self.world.borrowed_source(), area, others);
        Ok(())
    }
}

/// Out of line, since most areas fit a window.
#[inline(never)]
fn scan_by_cell<'shapes, V>(
    source: &impl BlockSource<'shapes>,
    area: &Area,
    visitor: &mut V,
    cube: impl Fn(&mut V, [i32; 3]),
    other: impl Fn(&mut V, Placed<'shapes>),
) {
    let visitor = RefCell::new(visitor);
    let cubes = |row: Row| {
        row.cells()
            .for_each(|cell| cube(&mut visitor.borrow_mut(), cell))
    };
    source::scan(source, area, cubes, |block| {
        other(&mut visitor.borrow_mut(), block)
    });
}

#[inline(never)]
fn scan_for_a_cube<'shapes>(
    source: &impl BlockSource<'shapes>,
    area: &Area,
    others: impl FnMut(Placed<'shapes>),
) -> bool {
    let mut has_cube = false;
    source::scan(source, area, |_| has_cube = true, others);
    has_cube
}
