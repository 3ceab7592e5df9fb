//! The canonical box list: a short cover of a grid's cells by disjoint boxes.
//!
//! This is greedy meshing in three dimensions. The shortest cover is NP-hard to find, so the greedy
//! one is made for each order of the axes, and the best of those is kept.

use alloc::vec::Vec;

use super::MAX_BOXES;
use super::raster::Raster;
use crate::ticks::TickBox;

const AXIS_ORDERS: [[usize; 3]; 6] = [
    [2, 0, 1],
    [0, 2, 1],
    [1, 0, 2],
    [1, 2, 0],
    [2, 1, 0],
    [0, 1, 2],
];

/// The shortest of six greedy covers, or `None` if each needs more than [`MAX_BOXES`].
pub(super) fn shortest(raster: &Raster, work: &mut u64) -> Option<Vec<TickBox>> {
    let mut best: Option<Vec<TickBox>> = None;
    for order in AXIS_ORDERS {
        let limit = best.as_ref().map_or(MAX_BOXES, |boxes| boxes.len() - 1);
        // Any order covers a single box with one, so a list of two cannot be improved.
        if limit < 2 {
            break;
        }
        best = greedy(raster, order, limit, work).or(best);
    }
    best
}

/// From each cell not yet covered, grows a box as far as it goes along each axis in `order`.
fn greedy(
    raster: &Raster,
    order: [usize; 3],
    limit: usize,
    work: &mut u64,
) -> Option<Vec<TickBox>> {
    let size @ [_, ny, nz] = raster.size();
    let mut uncovered = raster.cells.clone();
    let cells = &mut uncovered[..];
    let mut boxes = Vec::new();
    *work += cells.len() as u64;

    let mut index = 0;
    while index < cells.len() {
        if cells[index] == 1 {
            if boxes.len() == limit {
                return None;
            }
            let min = [index / (ny * nz), index / nz % ny, index % nz];
            let mut max = [min[0] + 1, min[1] + 1, min[2] + 1];
            for axis in order {
                while max[axis] < size[axis] {
                    let mut from = min;
                    let mut to = max;
                    from[axis] = max[axis];
                    to[axis] += 1;
                    if !every_cell(from, to, size, work, |cell| cells[cell] == 1) {
                        break;
                    }
                    max = to;
                }
            }
            every_cell(min, max, size, work, |cell| {
                cells[cell] = 0;
                true
            });
            let [x, y, z] = &raster.planes;
            boxes.push(TickBox {
                min: [x[min[0]], y[min[1]], z[min[2]]],
                max: [x[max[0]], y[max[1]], z[max[2]]],
            });
            *work += 16;
        }
        index += 1;
    }
    Some(boxes)
}

/// Calls `visit` with the index of each cell in `from..to`, until it returns false.
fn every_cell(
    from: [usize; 3],
    to: [usize; 3],
    [_, ny, nz]: [usize; 3],
    work: &mut u64,
    mut visit: impl FnMut(usize) -> bool,
) -> bool {
    for x in from[0]..to[0] {
        for y in from[1]..to[1] {
            let row = (x * ny + y) * nz;
            let mut z = from[2];
            *work += 1 + (to[2] - z) as u64 / 4;
            while z < to[2] {
                if !visit(row + z) {
                    return false;
                }
                z += 1;
            }
        }
    }
    true
}
