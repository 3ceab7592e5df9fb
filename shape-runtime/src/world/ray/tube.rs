//! The cells that may reach into a ray, in the order that it comes to them.
//!
//! This is the grid traversal of Amanatides and Woo, for a ray that is as thick as the reach. On each
//! axis a few cells are within reach at once. Each step takes the axis on which a new one comes within
//! reach first, and yields the slab of cells that this adds. So no cell comes twice.

use core::array::from_fn;

use super::search::RaySearch;
use super::vector::Vector;
use crate::Aabb;
use crate::aabb::sub;
use crate::ray::Ray;
use crate::storage::CellKind;
use crate::world::cells::{CellRange, nearest};
use crate::world::reach::Reach;
use crate::world::source::{Group, Source};

/// Shows the search each block that its stretch may pass near, up to its horizon.
#[inline(never)]
pub(super) fn search_by_tube<'shapes, F: Source<'shapes>>(
    source: &F,
    reach: &Reach,
    search: &mut RaySearch<'_>,
) {
    let anchor: [i32; 3] = from_fn(|axis| nearest(search.stretch.from[axis]) & !15);
    let line = Line::new(search.stretch, anchor);
    let [within, wide] = [
        WideReach::new(Aabb::CELL, &line),
        WideReach::new(reach.bounds, &line),
    ];
    let (mut tube, mut range) = match F::HAS_MASKS {
        true => Tube::new::<4>(anchor, &line, wide.of_section()),
        false => Tube::new::<0>(anchor, &line, wide),
    };
    let offset = |cell: [i32; 3]| Vector::of_integers(from_fn(|axis| cell[axis] - anchor[axis]));
    loop {
        range.for_each_usually_one(
            #[inline(always)]
            |at| {
                if !F::HAS_MASKS {
                    let block = source.block(at);
                    if block.kind_in(at) != CellKind::Empty {
                        search.consider(block);
                    }
                    return;
                }
                source.lend(
                    at,
                    #[inline(always)]
                    |section| {
                        if section.mask.layers(Group::Within) != 0 {
                            section.search(
                                Group::Within,
                                &line,
                                offset(section.corner),
                                within,
                                search,
                            );
                        }
                        if section.mask.layers(Group::Overhanging) != 0 {
                            section.search(
                                Group::Overhanging,
                                &line,
                                offset(section.corner),
                                wide,
                                search,
                            );
                        }
                    },
                );
            },
        );
        match tube.advance(search.horizon) {
            Some(next) => range = next,
            None => return,
        }
    }
}

/// A ray in `f32`, from time 0 to time 1, as seen from a cell near it.
pub(super) struct Line {
    pub(super) from: Vector,
    pub(super) delta: Vector,
    pub(super) inverse: Vector,
    /// More than the error of the few roundings to `f32`, and than the 1e-7 of a face.
    margin: Vector,
}

impl Line {
    #[inline]
    pub(super) fn new(ray: &Ray, [x, y, z]: [i32; 3]) -> Line {
        let from = Vector::rounded(sub(ray.from, [x.into(), y.into(), z.into()]));
        let delta = Vector::rounded(ray.delta);
        let margin = (from.abs() + delta.abs() + Vector::splat(1.0)) * Vector::splat(1e-6);
        Line {
            from,
            delta,
            inverse: delta.reciprocal(),
            margin,
        }
    }
}

/// A reach in `f32`, widened by more than a search's error.
#[derive(Clone, Copy)]
pub(super) struct WideReach {
    pub(super) min: Vector,
    pub(super) max: Vector,
}

impl WideReach {
    /// It is at least a cell wide, so some cell is always within reach.
    #[inline]
    pub(super) fn new(reach: Aabb, line: &Line) -> WideReach {
        let min = Vector::rounded(reach.min);
        let max = Vector::rounded(reach.max).max(min + Vector::splat(1.0));
        let rounding = ((max - min) + min.abs() + Vector::splat(16.0)) * Vector::splat(1e-6);
        let margin = line.margin + line.margin + rounding;
        WideReach {
            min: min - margin,
            max: max + margin,
        }
    }

    /// The reach of a whole section of such cells.
    #[inline]
    fn of_section(self) -> WideReach {
        let max = self.max + Vector::splat(15.0);
        WideReach { max, ..self }
    }
}

/// Each axis is mirrored if need be, so that the ray ascends on it.
struct Tube {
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

impl Tube {
    /// A tube of cells of side `1 << SHIFT`, and the cells that are within reach at its start.
    #[inline]
    fn new<const SHIFT: u32>(anchor: [i32; 3], line: &Line, reach: WideReach) -> (Tube, CellRange) {
        let size = (1 << SHIFT) as f32;
        let signs = line.inverse.signs();
        let [a, b] = [reach.min, reach.max]
            .map(|side| (line.from - side) * Vector::splat(1.0 / size) * signs);
        let half = Vector::splat(0.5);
        let tube = Tube {
            anchor: from_fn(|axis| anchor[axis] >> SHIFT),
            signs,
            back: (a.min(b) + half).round(),
            front: (a.max(b) - half).round(),
            ahead: a.max(b),
            behind: a.min(b),
            period: line.inverse.abs() * Vector::splat(size),
        };
        let cells = tube.range(tube.back);
        (tube, cells)
    }

    /// The next slab, unless the ray comes to it only after `horizon`.
    #[inline]
    fn advance(&mut self, horizon: f32) -> Option<CellRange> {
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

    #[inline]
    fn range(&self, back: Vector) -> CellRange {
        let [a, b] = [back * self.signs, self.front * self.signs];
        let [first, last] = [a.min(b).nearest(), a.max(b).nearest()];
        CellRange {
            first: from_fn(|axis| self.anchor[axis] + first[axis]),
            end: from_fn(|axis| self.anchor[axis] + last[axis] + 1),
        }
    }
}
