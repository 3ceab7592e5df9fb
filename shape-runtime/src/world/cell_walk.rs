//! The cells that may reach into a ray, in the order that it comes to them.
//!
//! This is the grid traversal of Amanatides and Woo, for a ray that is as thick as the reach. On each
//! axis a few cells are within reach at once. Each step takes the axis on which a new one comes within
//! reach first, and yields the slab of cells that this adds. So no cell comes twice.

use core::array::from_fn;

use super::cells::CellRange;
use super::ray_search::RaySearch;
use crate::Aabb;
use crate::storage::Vector;

/// A reach in `f32`, widened by more than a search's error.
#[derive(Clone, Copy)]
pub(super) struct WideReach {
    pub(super) min: Vector,
    pub(super) max: Vector,
}

impl WideReach {
    /// It is at least a cell wide, so some cell is always within reach.
    #[inline(always)]
    pub(super) fn new(reach: Aabb, search: &RaySearch) -> WideReach {
        let min = Vector::rounded(reach.min);
        let max = Vector::rounded(reach.max).max(min + Vector::splat(1.0));
        let rounding = ((max - min) + min.abs() + Vector::splat(16.0)) * Vector::splat(1e-6);
        let margin = search.slabs.margin + search.slabs.margin + rounding;
        WideReach {
            min: min - margin,
            max: max + margin,
        }
    }

    /// The reach of a whole section of such cells.
    #[inline(always)]
    pub(super) fn of_section(self) -> WideReach {
        let max = self.max + Vector::splat(15.0);
        WideReach { max, ..self }
    }
}

/// Each axis is mirrored if need be, so that the ray ascends on it.
pub(super) struct CellWalk {
    anchor: [i32; 3],
    signs: Vector,
    /// The first and the last cell within reach.
    back: Vector,
    front: Vector,
    /// A cell comes within reach at the time `(cell - ahead) * period`, and falls out of it at
    /// `(cell - behind) * period`.
    ahead: Vector,
    behind: Vector,
    period: Vector,
}

impl CellWalk {
    /// A walk over cells of side `1 << SHIFT`, and the cells that are within reach at its start.
    #[inline(always)]
    pub(super) fn new<const SHIFT: u32>(
        search: &RaySearch,
        reach: WideReach,
    ) -> (CellWalk, CellRange) {
        let slabs = &search.slabs;
        let size = (1 << SHIFT) as f32;
        let signs = slabs.inverse.signs();
        let [a, b] = [reach.min, reach.max]
            .map(|side| (slabs.from - side) * Vector::splat(1.0 / size) * signs);
        let half = Vector::splat(0.5);
        let walk = CellWalk {
            anchor: from_fn(|axis| search.anchor[axis] >> SHIFT),
            signs,
            back: (a.min(b) + half).round(),
            front: (a.max(b) - half).round(),
            ahead: a.max(b),
            behind: a.min(b),
            period: slabs.inverse.abs() * Vector::splat(size),
        };
        let cells = walk.range(walk.back);
        (walk, cells)
    }

    /// The next slab, unless the ray comes to it only after `horizon`.
    #[inline(always)]
    pub(super) fn advance(&mut self, horizon: f32) -> Option<CellRange> {
        let times = (self.front + Vector::splat(1.0) - self.ahead) * self.period;
        let t = times.least();
        if t > horizon {
            return None;
        }
        let step = times.one_at(t);
        self.front = self.front + step;
        self.back =
            self.back + ((self.back - self.behind) * self.period).one_if_below(Vector::splat(t));
        Some(self.range(self.back + (self.front - self.back) * step))
    }

    #[inline(always)]
    fn range(&self, back: Vector) -> CellRange {
        let [a, b] = [back * self.signs, self.front * self.signs];
        let [first, last] = [a.min(b).nearest(), a.max(b).nearest()];
        CellRange {
            first: from_fn(|axis| self.anchor[axis] + first[axis]),
            end: from_fn(|axis| self.anchor[axis] + last[axis] + 1),
        }
    }
}
