//! A function from a cell to a block, as a source of blocks.

use super::World;
use super::cell_walk::{CellWalk, WideReach};
use super::cells::CellRange;
use super::ray_search::{Entry, RaySearch};
use super::source::{CellPath, Crossed, Found, Source, Unknown};
use super::window::{Window, ones};
use crate::ray::Ray;
use crate::storage::{CellKind, StoredShape};
use crate::{Aabb, Placed, Shape, Table};

/// Users name the result of [`Table::world`] as a world over a closure that returns a [`Placed`], so
/// that closure cannot return a `Result`. For an id that the table lacks it returns this shape, at
/// an x of that id, and translated so that it is not taken for a cube. Only this file knows that.
static UNKNOWN_STATE: Shape = Shape::new(StoredShape::CUBE);

#[inline(always)]
fn decode(block: Placed<'_>, cell: [i32; 3]) -> Found<'_> {
    if core::ptr::eq(block.shape(), &UNKNOWN_STATE) {
        let state = block.cell()[0].cast_unsigned();
        return Err(Unknown { cell, state });
    }
    Ok(block)
}

/// Out of line, or the compiler would prepare for it in every query.
#[inline(never)]
fn visit_rarely<'shapes>(
    visit: &mut impl FnMut(Found<'shapes>),
    block: Placed<'shapes>,
    cell: [i32; 3],
) {
    visit(decode(block, cell));
}

impl<'shapes, F: Fn([i32; 3]) -> Placed<'shapes>> Source<'shapes> for F {
    #[inline]
    fn scan(&self, cells: CellRange, _: Aabb, mut visit: impl FnMut(Found<'shapes>)) {
        for cell in cells.cells() {
            let block = self(cell);
            if !block.shape().is_empty() {
                visit(decode(block, cell));
            }
        }
    }

    #[inline(always)]
    fn scan_window(&self, window: Window, _: &Aabb, mut visit: impl FnMut(Found<'shapes>)) -> u64 {
        let mut cubes = 0;
        for bit in ones(window.all()) {
            let cell = window.cell(bit);
            let block = self(cell);
            // Air and stone alternate unpredictably, so they share a branch.
            match block.kind_in(cell) {
                kind @ (CellKind::Empty | CellKind::Cube) => cubes |= (kind as u64) << bit,
                _ => visit_rarely(&mut visit, block, cell),
            }
        }
        cubes
    }

    #[inline]
    fn scan_ray(&self, reach: &Aabb, search: &mut RaySearch) {
        let (mut walk, mut cells) = CellWalk::new::<0>(search, WideReach::new(*reach, search));
        loop {
            cells.for_each_usually_one(
                #[inline(always)]
                |cell| {
                    let block = self(cell);
                    match block.kind_in(cell) {
                        CellKind::Empty => {}
                        CellKind::Cube => search.consider_cube(cell),
                        _ => search.consider(decode(block, cell)),
                    }
                },
            );
            match walk.advance(search.horizon) {
                Some(next) => cells = next,
                None => return,
            }
        }
    }

    #[inline(always)]
    fn quick_ray(&self, _: &Aabb, _: &Ray) -> Option<Option<Entry>> {
        None
    }

    #[inline(always)]
    fn next_block(&self, path: &mut impl CellPath) -> Option<Crossed<'shapes>> {
        loop {
            let cell = path.cell();
            let block = self(cell);
            match block.kind_in(cell) {
                CellKind::Empty if path.advance() => {}
                CellKind::Empty => return None,
                CellKind::Cube => return Some(Crossed::Cube),
                _ => return Some(Crossed::Other(decode(block, cell))),
            }
        }
    }
}

impl Table {
    /// A world of this table's blocks, in which `state_at` says which state is in a cell. An id that
    /// the table lacks makes the query fail with [`UnknownState`](crate::QueryError::UnknownState).
    #[inline]
    pub fn world<F: Fn([i32; 3]) -> u32>(
        &self,
        state_at: F,
    ) -> World<'static, impl Fn([i32; 3]) -> Placed<'static> + use<F>> {
        let table = *self;
        World::with_source(
            self.reach(),
            #[inline(always)]
            move |cell| {
                let state = state_at(cell);
                if (state as usize) < table.len() {
                    table.at(state, cell)
                } else {
                    UNKNOWN_STATE
                        .at([state.cast_signed(), 0, 0])
                        .translate([0.0; 3])
                }
            },
        )
    }
}
