//! An isometric drawing of a shape.
//!
//! The eye is to the south-east and above, so a cell can only hide cells whose indices are all at
//! most its own. Painting the cells in the order of their bits is therefore right for any shape,
//! which no order of its boxes is.

use core::fmt::{self, Display, Formatter};

use super::Shape;
use crate::storage::Grid;
use crate::ticks::{TICKS_PER_BLOCK, Tick, TickBox};
use crate::{Axis, Direction};

/// Units of the drawing in the height of one block. Ten make a screen pixel.
const BLOCK: i64 = 640;
/// The same, across: `BLOCK * cos(30 degrees)`.
const BLOCK_ACROSS: i64 = 554;
const MARGIN: i64 = 40;
/// Drawings of larger shapes are scaled down to this many screen pixels.
const LARGEST: i64 = 320;

/// East, top and south. These and the grey stand out from both white and black.
const FILLS: [&str; 3] = ["#3f7fbf", "#a9d2f5", "#68a5dd"];
const INK: &str = "#12304d";
const GREY: &str = "#888";

impl Shape {
    /// An isometric drawing, seen from the south-east, as one line of SVG. The cell is dashed, and
    /// an arrow points north. The background is transparent, and the colours suit light and dark
    /// pages. It has no ids or styles, so any number can be written into one HTML page.
    ///
    /// ```
    /// # use blockshapes::Shape;
    /// let page = format!("<h1>Stone</h1>{}", Shape::cube().svg());
    /// assert!(page.ends_with("</svg>"));
    /// ```
    #[must_use]
    pub fn svg(&self) -> impl Display {
        Svg(self)
    }
}

struct Svg<'a>(&'a Shape);

/// A point of the drawing; y grows downward.
#[derive(Clone, Copy)]
struct Point(i64, i64);

impl Point {
    fn of([x, y, z]: [Tick; 3]) -> Point {
        let scale = |ticks: Tick| (ticks + TICKS_PER_BLOCK / 2).div_euclid(TICKS_PER_BLOCK);
        Point(
            scale((x - z) * BLOCK_ACROSS),
            scale((x + z - 2 * y) * BLOCK / 2),
        )
    }
}

impl Display for Point {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.0, self.1)
    }
}

impl Display for Svg<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut left = 0;
        let mut top = 0;
        let mut right = 0;
        let mut bottom = 0;
        for part in self.0.stored.tick_boxes().chain([TickBox::CELL]) {
            let [x0, y0, z0] = part.min;
            let [x1, y1, z1] = part.max;
            left = left.min(Point::of([x0, y0, z1]).0 - MARGIN);
            right = right.max(Point::of([x1, y0, z0]).0 + MARGIN);
            top = top.min(Point::of([x0, y1, z0]).1 - MARGIN);
            bottom = bottom.max(Point::of([x1, y0, z1]).1 + MARGIN);
        }
        let width = right - left;
        let height = bottom - top;
        let units_per_pixel = (width.max(height) / LARGEST).max(10);
        write!(
            f,
            "<svg xmlns='http://www.w3.org/2000/svg' role='img' aria-label='hitbox' \
             width='{}' height='{}' viewBox='{left} {top} {width} {height}' fill='none' \
             stroke-width='{units_per_pixel}' stroke-linecap='round' stroke-linejoin='round'>",
            width / units_per_pixel,
            height / units_per_pixel,
        )?;
        // The cell is drawn behind the shape, and again faintly through it.
        cell(f, "0.8")?;
        let grid = self.0.stored.grid();
        let [_, ny, nz] = grid.size();
        for bit in grid.voxels().iter_ones() {
            let index = [bit / (ny * nz), bit / nz % ny, bit % nz];
            for axis in Axis::ALL {
                if is_exposed(grid, index, axis) {
                    side(f, grid, index, axis)?;
                }
            }
        }
        cell(f, "0.45")?;
        compass(f, Point(right, bottom), units_per_pixel)?;
        f.write_str("</svg>")
    }
}

/// Is the cell solid, with nothing against its side toward the positive end of `axis`?
fn is_exposed(grid: Grid<'_>, index: [usize; 3], axis: Axis) -> bool {
    grid.is_solid(index) && !grid.is_solid(step(index, Direction::along(axis, true)))
}

fn step(mut index: [usize; 3], direction: Direction) -> [usize; 3] {
    let along = &mut index[direction.axis() as usize];
    *along = along.wrapping_add_signed(if direction.is_positive() { 1 } else { -1 });
    index
}

/// One side of one cell, with those of its borders where the surface does not carry on flat.
fn side(f: &mut Formatter<'_>, grid: Grid<'_>, index: [usize; 3], axis: Axis) -> fmt::Result {
    let [u, v] = axis.others();
    let corners = [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(du, dv)| {
        let mut corner = step(index, Direction::along(axis, true));
        corner[u] += du;
        corner[v] += dv;
        Point::of([0, 1, 2].map(|side| grid.planes[side].get(corner[side])))
    });
    let [a, b, c, d] = corners;
    let fill = FILLS[axis as usize];
    // Without smoothing, no hairline shows between the cells of one surface.
    write!(
        f,
        "<path d='M{a} {b} {c} {d}z' fill='{fill}' shape-rendering='crispEdges'/>"
    )?;

    let beyond = [(v, false), (u, true), (v, true), (u, false)];
    let is_crease = beyond.map(|(side, positive)| {
        !is_exposed(
            grid,
            step(index, Direction::along(Axis::ALL[side], positive)),
            axis,
        )
    });
    if is_crease.contains(&true) {
        write!(f, "<path stroke='{INK}' d='")?;
        for border in (0..4).filter(|&border| is_crease[border]) {
            write!(f, "M{} {}", corners[border], corners[(border + 1) % 4])?;
        }
        f.write_str("'/>")?;
    }
    Ok(())
}

fn cell(f: &mut Formatter<'_>, opacity: &str) -> fmt::Result {
    let x = BLOCK_ACROSS;
    let y = BLOCK;
    let half = BLOCK / 2;
    write!(
        f,
        "<path stroke='{GREY}' opacity='{opacity}' stroke-dasharray='24 32' d='\
         M0 -{y} {x} -{half}V{half}L0 {y} -{x} {half}V-{half}zV{y}\
         M-{x} -{half} {x} {half}M{x} -{half} -{x} {half}'/>"
    )
}

/// An arrow and an N in the lower right corner, which the projection leaves free.
fn compass(f: &mut Formatter<'_>, corner: Point, units_per_pixel: i64) -> fmt::Result {
    write!(
        f,
        "<path stroke='{GREY}' stroke-width='1.3' transform='translate({corner}) \
         scale({units_per_pixel})' d='M-32 -2l17 -10m-6 0h6l-3 5M-10 -11v-9l7 9v-9'/>"
    )
}
