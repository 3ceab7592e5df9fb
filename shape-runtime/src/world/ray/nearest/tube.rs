//! The cells whose blocks may reach into a ray, in the order that the ray comes to them.
//!
//! This is the grid traversal of Amanatides and Woo, for a ray that is as thick as the reach. On each
//! axis a few cells are within reach at once. Each step takes the axis on which a new one comes within
//! reach first, and yields the slab of cells that this adds. So no cell comes twice.

use core::array::from_fn;

use super::scanline::{RayF32, WideReach, search_section};
use super::search::RaySearch;
use super::vector::Vector;
use crate::Aabb;
use crate::storage::CellKind;
use crate::world::cells::{CellRange, nearest};
use crate::world::mask::Group;
use crate::world::reach::Reach;
use crate::world::source::{Internal, Postponed, Source};

/// Shows the search each block that its segment may pass near, up to its `t_limit`.
#[inline(never)]
pub(super) fn search_by_tube<'shapes, F: Source<'shapes>>(
    source: &F,
    reach: &Reach,
    search: &mut RaySearch<'_>,
) {
    let anchor: [i32; 3] = from_fn(|axis| nearest(search.segment.from[axis]) & !15);
    let line = RayF32::new(search.segment, anchor);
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
                    let block = source.unchecked_block(Internal, at);
                    if block.kind_in(at) != CellKind::Empty {
                        search.consider(source.checked(Internal, block, at));
                    }
                    return;
                }
                let postponed = Postponed::new();
                source.view_section(
                    Internal,
                    at,
                    &postponed,
                    #[inline(always)]
                    |section| {
                        if section.mask.layers(Group::Within) != 0 {
                            search_section(
                                section,
                                Group::Within,
                                &line,
                                offset(section.corner),
                                within,
                                search,
                            );
                        }
                        if section.mask.layers(Group::Overhanging) != 0 {
                            search_section(
                                section,
                                Group::Overhanging,
                                &line,
                                offset(section.corner),
                                wide,
                                search,
                            );
                        }
                    },
                );
                postponed.for_each_block(source, at, &mut |block| search.consider(block));
            },
        );
        match tube.advance(search.t_limit) {
            Some(next) => range = next,
            None => return,
        }
    }
}

/// Each axis is mirrored if need be, so that the ray ascends on it.
struct Tube {
    anchor: [i32; 3],
    signs: Vector,
    /// The first and the last cell within reach.
    back: Vector,
    front: Vector,
    /// A cell comes within reach at the time `(cell - ahead) * t_delta`, and falls out of it at
    /// `(cell - behind) * t_delta`.
    ahead: Vector,
    behind: Vector,
    t_delta: Vector,
}

impl Tube {
    /// A tube of cells of side `1 << SHIFT`, and the cells that are within reach at its start.
    #[inline]
    fn new<const SHIFT: u32>(
        anchor: [i32; 3],
        line: &RayF32,
        reach: WideReach,
    ) -> (Tube, CellRange) {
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
            t_delta: line.inverse.abs() * Vector::splat(size),
        };
        let cells = tube.range(tube.back);
        (tube, cells)
    }

    /// The next slab, unless the ray comes to it only after `t_limit`.
    #[inline]
    fn advance(&mut self, t_limit: f32) -> Option<CellRange> {
        let times = (self.front + Vector::splat(1.0) - self.ahead) * self.t_delta;
        let t = times.least();
        if t > t_limit {
            return None;
        }
        let step = times.one_at(t);
        self.front = self.front + step;
        self.back =
            self.back + ((self.back - self.behind) * self.t_delta).one_if_below(Vector::splat(t));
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
