//! The surface of a shape, as rectangles for a mesher.

use core::iter;
use core::ops::Range;

use crate::math::{greater, lesser};
use crate::storage::Grid;
use crate::ticks::to_blocks;
use crate::{Aabb, Direction, Shape};

/// A rectangle of a shape's [surface](Shape::surface).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Patch {
    /// The way that the patch faces. The solid is behind the patch.
    pub facing: Direction,
    /// The rectangle, as a box that is flat along `facing`.
    pub bounds: Aabb,
    /// `Some(facing)` if the patch lies on that wall of the cell, and within it. A mesher may then
    /// drop it if the shape is [`hidden_by`](Shape::hidden_by) its neighbour on that side.
    #[doc(alias = "cullface")]
    pub cull: Option<Direction>,
}

impl Shape {
    /// The whole surface, as merged rectangles that do not overlap. None is buried in the shape.
    ///
    /// A rectangle that is partly on a wall of the cell is cut there, so that the part which a
    /// neighbour can hide is a patch of its own. Equal shapes give the same patches. Which those are
    /// may change from one release to the next.
    ///
    /// They are worked out on each call, which takes microseconds even for a cube. A mesher should collect them
    /// once for each distinct shape.
    ///
    /// ```
    /// # use blockshapes::{Aabb, Direction, Shape};
    /// let slab = Shape::from_boxes([Aabb::pixels(0.0, 0.0, 0.0, 16.0, 8.0, 16.0)])?;
    /// assert_eq!(slab.surface().count(), 6);
    /// assert!(slab.surface().all(|patch| patch.cull.is_none() == (patch.facing == Direction::Up)));
    /// # Ok::<(), blockshapes::ShapeError>(())
    /// ```
    #[doc(alias = "quads", alias = "mesh", alias = "forAllFaces")]
    pub fn surface(&self) -> impl Iterator<Item = Patch> + Clone {
        let grid = self.stored.grid();
        Direction::ALL.into_iter().flat_map(move |facing| {
            (0..grid.size()[facing.axis() as usize])
                .flat_map(move |depth| {
                    Slice {
                        grid,
                        facing,
                        depth,
                    }
                    .rectangles()
                })
                .flat_map(move |bounds| cut_at_cell(facing, bounds))
        })
    }
}

/// The sides of one slice of voxels that face one way. Its rows run along the second of the other axes.
#[derive(Clone, Copy)]
struct Slice<'a> {
    grid: Grid<'a>,
    facing: Direction,
    depth: usize,
}

impl Slice<'_> {
    /// Greedy meshing that needs no memory. Each stack of equal runs is one rectangle, which is reported at its
    /// first row.
    fn rectangles(self) -> impl Iterator<Item = Aabb> + Clone {
        let rows = self.grid.size()[self.facing.axis().others()[0]];
        (0..rows).flat_map(move |row| {
            let firsts = self
                .runs(row)
                .filter(move |run| !self.has_run(row.wrapping_sub(1), run));
            firsts.map(move |run| {
                let end = (row + 1..rows).find(|&next| !self.has_run(next, &run));
                let plane = self.depth + usize::from(self.facing.is_positive());
                Aabb::new(
                    self.point(plane, row, run.start),
                    self.point(plane, end.unwrap_or(rows), run.end),
                )
            })
        })
    }

    fn runs(self, row: usize) -> impl Iterator<Item = Range<usize>> + Clone {
        let length = self.grid.size()[self.facing.axis().others()[1]];
        let mut end = 0;
        iter::from_fn(move || {
            let start = (end..length).find(|&column| self.is_exposed(row, column))?;
            end = (start..length)
                .find(|&column| !self.is_exposed(row, column))
                .unwrap_or(length);
            Some(start..end)
        })
    }

    fn has_run(self, row: usize, run: &Range<usize>) -> bool {
        !self.is_exposed(row, run.start.wrapping_sub(1))
            && !self.is_exposed(row, run.end)
            && run.clone().all(|column| self.is_exposed(row, column))
    }

    fn is_exposed(self, row: usize, column: usize) -> bool {
        let in_front = self
            .depth
            .wrapping_add_signed(if self.facing.is_positive() { 1 } else { -1 });
        let is_solid = |depth| self.grid.is_solid(self.index(depth, row, column));
        is_solid(self.depth) && !is_solid(in_front)
    }

    fn index(self, depth: usize, row: usize, column: usize) -> [usize; 3] {
        let mut index = [depth, row, column];
        index.rotate_right(self.facing.axis() as usize);
        index
    }

    fn point(self, depth: usize, row: usize, column: usize) -> [f64; 3] {
        let index = self.index(depth, row, column);
        [0, 1, 2].map(|axis| to_blocks(self.grid.planes[axis].get(index[axis])))
    }
}

/// The part of a rectangle that is on the wall of the cell, if any, and the up to four parts around it.
fn cut_at_cell(facing: Direction, mut bounds: Aabb) -> impl Iterator<Item = Patch> + Clone {
    let sides = facing.axis().others();
    let wall = f64::from(u8::from(facing.is_positive()));
    let is_on_wall = bounds.min[facing.axis() as usize] == wall
        && sides
            .iter()
            .all(|&side| bounds.min[side] < 1.0 && bounds.max[side] > 0.0);
    let mut around = [None; 4];
    if is_on_wall {
        for (side, parts) in sides.into_iter().zip(around.chunks_mut(2)) {
            let [mut low, mut high] = [bounds; 2];
            low.max[side] = 0.0;
            high.min[side] = 1.0;
            parts[0] = (bounds.min[side] < 0.0).then_some(low);
            parts[1] = (bounds.max[side] > 1.0).then_some(high);
            bounds.min[side] = greater(bounds.min[side], 0.0);
            bounds.max[side] = lesser(bounds.max[side], 1.0);
        }
    }
    let cull = is_on_wall.then_some(facing);
    let around = around.into_iter().flatten();
    iter::once(Patch {
        facing,
        bounds,
        cull,
    })
    .chain(around.map(move |bounds| Patch {
        facing,
        bounds,
        cull: None,
    }))
}
