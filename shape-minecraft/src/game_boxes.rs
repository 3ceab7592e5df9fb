//! A shape cut into boxes as Minecraft cuts it. A piston pushes with the inner faces of those too, so the cut matters.

use core::array::from_fn;
use core::ops::Range;

use blockshapes::{Aabb, Axis, Shape};

/// More than the pieces between the planes of any of Minecraft's collision shapes.
const MOST_PIECES: usize = 512;

/// Each box starts at the first solid piece that is not yet taken, with y outermost, then x, then z. It grows along
/// z, then x, then y, for as long as the whole of the next slice is solid and not taken.
pub(crate) fn game_boxes(shape: &'static Shape) -> impl Iterator<Item = Aabb> + Clone {
    let counts @ [nx, ny, nz] =
        Axis::ALL.map(|axis| shape.boundaries(axis).len().saturating_sub(1));
    let pieces = move |[xs, ys, zs]: [Range<usize>; 3]| {
        xs.flat_map(move |x| ys.clone().map(move |y| x * ny + y))
            .flat_map(move |column| zs.clone().map(move |z| column * nz + z))
    };
    let mut are_left = [false; MOST_PIECES];
    shape
        .voxels()
        .iter_ones()
        .for_each(|piece| are_left[piece] = true);
    (0..nx * ny * nz).filter_map(move |index| {
        let first @ [x, y, z] = [index / nz % nx, index / nz / nx, index % nz];
        if !are_left[(x * ny + y) * nz + z] {
            return None;
        }
        let mut spans = first.map(|at| at..at + 1);
        for axis in [2, 0, 1] {
            while spans[axis].end < counts[axis] {
                let mut slice = spans.clone();
                slice[axis] = spans[axis].end..spans[axis].end + 1;
                if !pieces(slice).all(|piece| are_left[piece]) {
                    break;
                }
                spans[axis].end += 1;
            }
        }
        pieces(spans.clone()).for_each(|piece| are_left[piece] = false);
        let plane = |axis: usize, index: usize| {
            shape
                .boundaries(Axis::ALL[axis])
                .nth(index)
                .unwrap_or_default()
        };
        Some(Aabb::new(
            from_fn(|axis| plane(axis, spans[axis].start)),
            from_fn(|axis| plane(axis, spans[axis].end)),
        ))
    })
}
