//! The cells that one corner of an entity's box passes through on a leg.

use core::array::from_fn;

use blockshapes::Aabb;

use super::sweep::{SKIN, entry};
use crate::vector::{add, cell_of, scaled, sub};

/// A coordinate, kept at or above `low`, and the skin's distance from the far side of its cell.
#[inline]
pub(super) fn into_cell(at: f64, low: f64, cell: i32) -> f64 {
    if at < low {
        low
    } else {
        at.min(f64::from(cell) + 1.0 - SKIN)
    }
}

/// Which corner of the box is walked: -1 or 1 for each axis.
#[inline]
pub(super) fn corner_for(travel: [f64; 3]) -> [f64; 3] {
    let [x, y, z] = travel.map(|part| if part >= 0.0 { 1.0 } else { -1.0 });
    match travel.map(f64::abs) {
        [dx, dy, dz] if dx <= dy && dx <= dz => [-x, -z, y],
        [_, dy, dz] if dy <= dz => [z, -y, -x],
        _ => [-y, x, -z],
    }
}

/// The grid traversal of a point. Each item is a cell that it steps into, with the point at which the segment enters
/// that cell; or `None` if rounding makes the segment miss the cell.
#[inline]
pub(super) fn corner_walk(
    from: [f64; 3],
    to: [f64; 3],
    travel: [f64; 3],
) -> impl Iterator<Item = Option<([i32; 3], [f64; 3])>> {
    let mut cell = cell_of(from);
    let periods = travel.map(|part| 1.0 / part.abs());
    let mut times: [f64; 3] =
        from_fn(
            |axis| match (from[axis] - f64::from(cell[axis]), travel[axis]) {
                (_, 0.0) => f64::INFINITY,
                (fraction, ..0.0) => periods[axis] * fraction,
                (fraction, _) => periods[axis] * (1.0 - fraction),
            },
        );
    core::iter::from_fn(move || {
        // On a tie, z steps first, then y.
        let axis = [1, 0].into_iter().fold(2, |first, axis| {
            if times[axis] < times[first] {
                axis
            } else {
                first
            }
        });
        (times[axis] <= 1.0).then(|| {
            times[axis] += periods[axis];
            cell[axis] += if travel[axis] < 0.0 { -1 } else { 1 };
            let time = entry(Aabb::CELL.translate(cell.map(f64::from)), from, to)?;
            Some((cell, add(from, scaled(sub(to, from), time))))
        })
    })
}
