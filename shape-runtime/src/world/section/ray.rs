//! The blocks of a game's sections that are near a ray.
//!
//! A short ray walks from cell to cell over the masks. A long one, or one that passes close to the
//! edge of a cell, takes the sections in turn and has `scanline` search each.

use core::array::from_fn;

use super::{Open, Section, Sections};
use crate::ray::Ray;
use crate::storage::{CellBits, CellKind, Group};
use crate::world::cell_walk::{CellWalk, WideReach};
use crate::world::cells::CellRange;
use crate::world::ray_search::{Entry, RaySearch};
use crate::world::steps::{Step, Steps};
use crate::{Aabb, Axis, Placed};

/// The longest ray that walks, in crossings. Past this, skipping layers and sections pays.
const LONGEST_WALK: f64 = 64.0;

/// A step adds to two positions at once. The low one is a cell's index in a mask. The high one has five
/// bits for each coordinate, of which the fifth is set by a step out of the section.
const STRIDES: [i32; 3] = {
    let [x, y, z] = CellBits::STRIDES;
    [x as i32 | 1 << 16, y as i32 | 1 << 21, z as i32 | 1 << 26]
};
const OUTSIDE: i32 = 16 << 16 | 16 << 21 | 16 << 26;

impl<'shapes, S, F, D> Sections<F, D>
where
    S: Section,
    F: Fn([i32; 3]) -> Option<S>,
    D: Fn(u32, [i32; 3]) -> Option<Placed<'shapes>>,
{
    pub(super) fn scan_sections_along(&self, reach: &Aabb, search: &mut RaySearch) {
        let of_section = WideReach::new(*reach, search).of_section();
        let (mut walk, mut positions) = CellWalk::new::<4>(search, of_section);
        loop {
            positions.for_each_usually_one(
                #[inline(always)]
                |position| {
                    self.open(
                        position,
                        #[inline(always)]
                        |open| {
                            if open.mask.layers(Group::Within) != 0 {
                                self.scan_within(open, search);
                            }
                            if open.mask.layers(Group::Overhanging) != 0 {
                                self.scan_overhangs(open, reach, search);
                            }
                        },
                    );
                },
            );
            match walk.advance(search.horizon) {
                Some(next) => positions = next,
                None => return,
            }
        }
    }

    /// The face that a short ray hits, if there is one. The outer `None` means that it cannot tell.
    #[inline(always)]
    pub(super) fn walk_cells(&self, reach: &Aabb, ray: &Ray) -> Option<Option<Entry>> {
        let [x, y, z] = ray.delta.map(f64::abs);
        if x + y + z > LONGEST_WALK {
            return None;
        }
        let (steps, cell) = Steps::new(*ray, STRIDES)?;
        let mut walk = Walk {
            steps,
            cell,
            end: Step::END,
            is_long: x + y + z > 16.0,
        };
        // It is set up only if there is a block that is not a cube.
        let mut search = None;
        let mut sections = 0;
        let mut overhanging_layers = 0;
        let mut stop = Stop::Border;
        while stop == Stop::Border {
            sections += 1;
            self.open(
                from_fn(|axis| walk.cell[axis] >> 4),
                #[inline(always)]
                |open| {
                    overhanging_layers |= open.mask.layers(Group::Overhanging);
                    stop = self.walk_section(open, ray, &mut walk, &mut search);
                },
            );
        }
        let Walk {
            steps, cell, end, ..
        } = walk;
        if !steps.is_clear_until(end) {
            return None;
        }
        let cube = match stop {
            Stop::Cube => Some(Entry::of_cube(cell, axis_of(steps.last()?), ray)),
            _ => None,
        };

        // Something may reach into the ray from a cell, or a section, that it does not cross.
        let last = ray.point_at(end.time() + steps.slack());
        let near = CellRange::reaching(
            Aabb::new(ray.from, ray.from).union(Aabb::new(last, last)),
            *reach,
        );
        let layers = layers_of(near);
        let across = |axis: usize| ((near.end[axis] - 1) >> 4) - (near.first[axis] >> 4) + 1;
        let is_overhung = match across(0) * across(1) * across(2) == sections {
            true => overhanging_layers & layers != 0,
            false => self.has_overhangs(near.sections(), layers),
        };
        if !is_overhung && search.is_none() {
            return Some(cube);
        }
        let search = search.get_or_insert_with(|| RaySearch::new(*ray));
        if let Some(cube) = cube {
            search.enter(cube, end.time(), steps.slack());
        }
        if is_overhung {
            self.scan_all_overhangs(near.sections(), reach, search);
        }
        search
            .outcome()
            .map_or(Some(None), |(_, entry)| entry.map(Some))
    }

    #[inline(always)]
    fn walk_section(
        &self,
        open: &Open<'_, S>,
        ray: &Ray,
        walk: &mut Walk,
        search: &mut Option<RaySearch>,
    ) -> Stop {
        let bits = open.mask.bits();
        if walk.is_long && open.mask.layers(Group::Within) == 0 {
            walk.cell = walk.steps.skip_section(walk.cell, walk.end);
        }
        let along = |axis: usize| (walk.cell[axis] & 15) * STRIDES[axis];
        let mut position = along(0) + along(1) + along(2);
        loop {
            if bits.is_within(position as u32) {
                walk.cell = open.cell(CellBits::local(position as u32));
                if bits.kind(position as u32) == CellKind::Cube {
                    walk.end = walk.steps.last().unwrap_or(walk.end);
                    return Stop::Cube;
                }
                walk.end = Step::at(self.consider_partial(open, position as u32, ray, search));
            }
            let step = walk.steps.peek();
            if step >= walk.end {
                return Stop::End;
            }
            walk.steps.advance();
            let next = position + step.tag();
            if next & OUTSIDE != 0 {
                let last = open.cell(CellBits::local(position as u32));
                let moved = |axis: usize| {
                    i32::from(step.tag() == STRIDES[axis]) - i32::from(step.tag() == -STRIDES[axis])
                };
                walk.cell = from_fn(|axis| last[axis] + moved(axis));
                return Stop::Border;
            }
            position = next;
        }
    }

    /// Returns the horizon of the search.
    #[inline(never)]
    fn consider_partial(
        &self,
        open: &Open<'_, S>,
        index: u32,
        ray: &Ray,
        search: &mut Option<RaySearch>,
    ) -> f64 {
        let search = search.get_or_insert_with(|| RaySearch::new(*ray));
        search.consider(self.look_up(open.section, open.cell(CellBits::local(index))));
        search.horizon.into()
    }

    #[inline(never)]
    fn has_overhangs(&self, positions: CellRange, layers: u16) -> bool {
        let mut found = 0;
        positions.for_each_usually_one(|position| {
            self.open(position, |open| {
                found |= open.mask.layers(Group::Overhanging)
            });
        });
        found & layers != 0
    }

    #[inline(never)]
    fn scan_all_overhangs(&self, positions: CellRange, reach: &Aabb, search: &mut RaySearch) {
        positions.for_each_usually_one(|position| {
            self.open(position, |open| {
                if open.mask.layers(Group::Overhanging) != 0 {
                    self.scan_overhangs(open, reach, search);
                }
            });
        });
    }
}

/// A bit for each layer of a section that a range has, in whichever section.
#[inline(always)]
fn layers_of(cells: CellRange) -> u16 {
    let count = (cells.end[1] - cells.first[1]).min(16);
    (((1_u32 << count) - 1) as u16).rotate_left(cells.first[1] as u32)
}

struct Walk {
    steps: Steps,
    /// Up to date only where the walk stops.
    cell: [i32; 3],
    /// Nothing after this time matters.
    end: Step,
    /// Whether it pays to jump over a section of air.
    is_long: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Stop {
    Border,
    Cube,
    End,
}

#[inline(always)]
fn axis_of(step: Step) -> Axis {
    let stride = step.tag().abs();
    Axis::ALL[usize::from(stride > STRIDES[0]) + usize::from(stride > STRIDES[1])]
}
