//! The cells that may reach into a ray, in the order that it comes to them.
//!
//! This is the grid traversal of Amanatides and Woo, for a ray that is as thick as the reach. On each
//! axis a few cells are within reach at once. Each step takes the axis on which a new one comes within
//! reach first, and yields the slab of cells that this adds. So no cell comes twice.

use core::array::from_fn;
use core::hint::select_unpredictable as select;

use super::cells::{CellRange, MARGIN, ceil, floor};
use super::ray_search::RaySearch;
use crate::Aabb;
use crate::aabb::lesser;

pub(super) struct CellWalk {
    axes: [AxisWalk; 3],
}

/// One axis, mirrored if need be so that the ray ascends on it.
#[derive(Clone, Copy)]
struct AxisWalk {
    is_mirrored: bool,
    /// The first and the last cell within reach.
    back: i32,
    front: i32,
    /// The time at which a cell comes within reach is `(cell - ahead) * period`, and likewise
    /// with `behind` the time at which it falls out.
    ahead: f64,
    behind: f64,
    period: f64,
}

impl CellWalk {
    /// A walk over cells of side `size`, and the cells that are within reach at its start.
    #[inline(always)]
    pub(super) fn new(search: &RaySearch, reach: Aabb, size: f64) -> (CellWalk, CellRange) {
        let ray = search.ray();
        let axes = from_fn(|axis| {
            let is_mirrored = ray.delta[axis] < 0.0;
            let low = (ray.from[axis] - reach.max[axis] - MARGIN) / size;
            let high = (ray.from[axis] - reach.min[axis] + MARGIN) / size;
            let behind = select(is_mirrored, -high, low);
            let ahead = select(is_mirrored, -low, high);
            let travelled = search.start() * ray.delta[axis].abs() / size;
            AxisWalk {
                is_mirrored,
                back: ceil(behind + travelled),
                front: floor(ahead + travelled),
                ahead,
                behind,
                period: search.inverse()[axis].abs() * size,
            }
        });
        let walk = CellWalk { axes };
        let cells = walk.range(axes.map(|axis| axis.back));
        (walk, cells)
    }

    /// The next slab, unless the ray comes to it only after `horizon`.
    #[inline(always)]
    pub(super) fn advance(&mut self, horizon: f64) -> Option<CellRange> {
        let [x, y, z] = self
            .axes
            .map(|axis| (f64::from(axis.front + 1) - axis.ahead) * axis.period);
        let t = lesser(lesser(x, y), z);
        if t > horizon {
            return None;
        }
        let is_next = [x == t, (x != t) & (y == t), (x != t) & (y != t)];
        let backs = from_fn(|index| {
            let axis = &mut self.axes[index];
            axis.front += i32::from(is_next[index]);
            axis.back += i32::from((f64::from(axis.back) - axis.behind) * axis.period < t);
            select(is_next[index], axis.front, axis.back)
        });
        Some(self.range(backs))
    }

    #[inline(always)]
    fn range(&self, backs: [i32; 3]) -> CellRange {
        let ends = |index: usize| {
            let AxisWalk {
                is_mirrored, front, ..
            } = self.axes[index];
            select(
                is_mirrored,
                [-front, 1 - backs[index]],
                [backs[index], front + 1],
            )
        };
        CellRange {
            first: from_fn(|index| ends(index)[0]),
            end: from_fn(|index| ends(index)[1]),
        }
    }
}
