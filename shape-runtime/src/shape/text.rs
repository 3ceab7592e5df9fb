//! A shape as text.

use core::fmt::{self, Write};

use super::Shape;
use crate::Axis;

/// Lists the boxes in blocks, each as `[x0, y0, z0, x1, y1, z1]`.
impl fmt::Debug for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Shape ")?;
        let mut list = f.debug_list();
        for part in self.boxes() {
            let [x0, y0, z0] = part.min;
            let [x1, y1, z1] = part.max;
            list.entry(&format_args!("[{x0}, {y0}, {z0}, {x1}, {y1}, {z1}]"));
        }
        list.finish()
    }
}

/// Draws the canonical form: the boundaries in blocks, then each layer from the top down, as on a
/// map, with north up and east to the right.
///
/// ```
/// # use blockshapes::{Aabb, Shape};
/// let stairs = Shape::from_boxes([
///     Aabb::new([0.0; 3], [1.0, 0.5, 1.0]),
///     Aabb::new([0.0; 3], [0.5, 1.0, 0.5]),
/// ])?;
/// let drawing = "\
/// x: 0 0.5 1
/// y: 0 0.5 1
/// z: 0 0.5 1
/// y 0.5..1
///   #.
///   ..
/// y 0..0.5
///   ###
///   ###";
/// assert_eq!(stairs.to_string(), drawing);
/// # Ok::<(), blockshapes::ShapeError>(())
/// ```
impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_empty() {
            return f.write_str("empty");
        }
        for axis in Axis::ALL {
            let separator = if axis == Axis::X { "" } else { "\n" };
            write!(f, "{separator}{}:", axis.name())?;
            self.boundaries(axis)
                .try_for_each(|plane| write!(f, " {plane}"))?;
        }
        let grid = self.stored.grid();
        let [nx, ny, nz] = grid.size();
        let height = |y: usize| crate::ticks::to_blocks(grid.planes[1].get(y));
        for y in (0..ny).rev() {
            write!(f, "\ny {}..{}", height(y), height(y + 1))?;
            for z in 0..nz {
                f.write_str("\n  ")?;
                for x in 0..nx {
                    f.write_char(if grid.is_solid([x, y, z]) { '#' } else { '.' })?;
                }
            }
        }
        Ok(())
    }
}
