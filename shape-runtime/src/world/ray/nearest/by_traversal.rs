//! Finds the blocks near a short ray by a grid traversal of the masks, and shows them to a search.
//!
//! Wherever the ray is well within a cell, only that cell matters. The other cases are handled like this:
//!
//! - Near an edge with anything around it, the exact rule decides.
//! - A ray that lies in a plane of the grid runs between two *tracks* of cells, or four if it lies in two
//!   planes. Each track has its own traversal.
//! - Blocks that overhang are looked for afterwards, if the masks have any near.

use core::array::from_fn;

use super::scanline;
use super::search::{Entry, LEAST_SLACK, RaySearch};
use crate::math::{greater, lesser};
use crate::ray::Ray;
use crate::storage::CellKind;
use crate::world::BlockSource;
use crate::world::cells::{CellRange, MARGIN, floor};
use crate::world::mask::{Group, SectionView};
use crate::world::query::Query;
use crate::world::ray::traversal::{LONG, Stop, Traversal};
use crate::world::source::{Internal, Postponed, Source, SourceRef};
use crate::{Aabb, Axis, Shape};

/// If a ray's `t_delta` on an axis is above this, and it comes near a plane on that axis, it runs along that
/// plane. A traversal cannot handle that, unless the ray lies exactly in the plane.
///
/// Up to this value, the slack is at most `MARGIN * 2e3`, or 0.002. In twice that, a segment of 64 cells goes a
/// quarter of a block, and the exact rule takes up to a whole one.
const LONGEST_T_DELTA: f64 = 2e3;

/// A traversal of the search's segment, and a bit for each axis on which the segment lies in a plane of the
/// grid. `None` if the segment runs along a plane without lying in it.
#[inline(always)]
fn plan(search: &RaySearch<'_>) -> Option<(Traversal, u32)> {
    let Ray { from, delta, .. } = *search.segment;
    let mut cell = [0; 3];
    let [mut distances, mut t_deltas] = [[0.0; 3]; 2];
    for axis in 0..3 {
        // The axis is mirrored if the ray descends, so that a ray that starts on a plane starts in the cell
        // that it heads into.
        let mirrored = from[axis] * 1.0_f64.copysign(delta[axis] + 0.0);
        let behind = floor(mirrored);
        cell[axis] = behind ^ -i32::from(delta[axis] < 0.0);
        distances[axis] = f64::from(behind + 1) - mirrored;
        t_deltas[axis] = 1.0 / greater(delta[axis].abs(), 1e-300);
    }
    let mut longest_t_delta = greater(t_deltas[0], greater(t_deltas[1], t_deltas[2]));
    let mut planes = 0;
    if longest_t_delta > LONGEST_T_DELTA {
        longest_t_delta = 0.0;
        for axis in 0..3 {
            if search.ray.delta[axis] == 0.0 && f64::from(cell[axis]) == from[axis] {
                planes |= 1 << axis;
            } else if lesser(distances[axis], 1.0 - distances[axis]) - MARGIN < delta[axis].abs() {
                longest_t_delta = greater(t_deltas[axis], longest_t_delta);
            }
        }
    }
    // For this much `t` before and after a crossing, the ray may be within `MARGIN` of the plane.
    let slack = MARGIN * longest_t_delta + LEAST_SLACK;
    let first = from_fn(|axis| distances[axis] * t_deltas[axis]);
    (longest_t_delta <= LONGEST_T_DELTA)
        .then(|| (Traversal::new(cell, delta, first, t_deltas, slack), planes))
}

/// What a traversal has seen of the sections that it went through.
#[derive(Default)]
struct Visited {
    borders: i32,
    overhanging_layers: u16,
    /// The `t` of the traversal's last step.
    until: f64,
}

impl<'shapes, F: BlockSource<'shapes>> Query<'_, F> {
    /// Returns false, and has done nothing, if a traversal cannot handle this segment. The reach must be short,
    /// and the caller pays for the segment.
    #[inline(always)]
    pub(super) fn search_by_traversal(
        &self,
        source: SourceRef<'_, F>,
        search: &mut RaySearch<'_>,
    ) -> bool {
        let Some((mut traversal, planes)) = plan(search) else {
            return false;
        };
        if !search.is_first_segment() && self.apply_exact_rule(0.0, traversal.slack(), search) {
            return true;
        }
        let visited = self.traverse_track(source, &mut traversal, false, search);
        let t_lower = search.t_lower;
        if planes != 0 {
            self.traverse_side_tracks(source, search);
        }
        let is_in_side_track = search.t_lower < t_lower;

        // Something may reach into the ray from a cell, or a section, that it does not cross.
        let reach = &self.settings().reach.bounds;
        let until = greater(search.t_limit.into(), visited.until) + traversal.slack();
        let near = CellRange::reaching(search.segment.bounds(0.0, until), *reach);
        let sections = near.sections();
        let count = |axis: usize| sections.end[axis] - sections.first[axis];
        let has_seen_all = count(0) * count(1) * count(2) == visited.borders + 1;
        if !has_seen_all | (visited.overhanging_layers & layers_of(near) != 0) {
            search_overhangs(&source, near, reach, search);
        }
        // A face in a side track is only grazed, so a box that the ray slides over may bury it.
        if is_in_side_track & (search.has_touched | self.has_obstacles()) {
            search.mark_ambiguous();
        }
        true
    }

    /// Traverses the tracks just below the planes that the ray lies in. The ray slides over the cubes there, and
    /// hits only a cube that follows a gap. If two tracks are hit at the same `t`, the earlier track wins.
    #[inline(never)]
    fn traverse_side_tracks(&self, source: SourceRef<'_, F>, search: &mut RaySearch<'_>) {
        let Some((start, planes)) = plan(search) else {
            return;
        };
        for track in (1..8).filter(|track| track & !planes == 0) {
            let mut traversal = start;
            traversal.cell = from_fn(|axis| traversal.cell[axis] - (track >> axis & 1) as i32);
            self.traverse_track(source, &mut traversal, true, search);
        }
    }

    #[inline(always)]
    fn traverse_track(
        &self,
        source: SourceRef<'_, F>,
        traversal: &mut Traversal,
        is_side: bool,
        search: &mut RaySearch<'_>,
    ) -> Visited {
        let is_long = search.segment.crossings() > LONG;
        let mut visited = Visited::default();
        let mut is_on_cubes = is_side;
        // A block may be grazed just before its cell is entered.
        let end_of = |traversal: &Traversal, search: &RaySearch<'_>| {
            f64::from(search.t_limit) + traversal.slack()
        };
        loop {
            let stop = source.view_section(
                Internal,
                from_fn(|axis| traversal.cell[axis] >> 4),
                // Only blocks that may overhang are postponed, and those are not looked up here.
                &Postponed::new(),
                #[inline(always)]
                |section| loop {
                    visited.overhanging_layers |= section.mask.layers(Group::Overhanging);
                    let end = end_of(traversal, search);
                    if is_long
                        && !is_on_cubes
                        && traversal.is_past_all_of(section.mask.layers(Group::Within))
                    {
                        traversal.skip_section(end);
                    }
                    let stop = traversal.advance_in_section(section.mask.bits(), is_on_cubes, end);
                    if stop != Stop::Block {
                        return stop;
                    }
                    is_on_cubes = false;
                    match section.kind(traversal.cell) {
                        CellKind::Empty => {}
                        CellKind::Cube if is_side && is_too_late(traversal, search) => {
                            return Stop::End;
                        }
                        CellKind::Cube => return enter_cube(traversal, search),
                        _ => return consider(section, traversal.cell, search),
                    }
                },
            );
            visited.until = traversal.last_step().map_or(0.0, |(time, _)| time);
            match stop {
                Stop::End => return visited,
                Stop::Border => visited.borders += 1,
                Stop::Block | Stop::Edge => {
                    let (time, axis) = traversal.next_step();
                    if time > end_of(traversal, search) {
                        return visited;
                    }
                    if traversal.is_near_an_edge()
                        && self.apply_exact_rule(time, traversal.slack(), search)
                    {
                        return visited;
                    }
                    traversal.step_on(axis);
                }
            }
        }
    }

    /// Asks the exact rule whether the ray hits anything within `slack` of `time`, and records that. Returns
    /// whether it does.
    #[inline(never)]
    fn apply_exact_rule(&self, time: f64, slack: f64, search: &mut RaySearch<'_>) -> bool {
        let times = [greater(time - slack, 0.0), time + slack];
        let [first, last] = times.map(|time| search.time_on_ray(time));
        // An error is recorded as ambiguous, since the ray may turn out to hit something else first.
        let Some(hit) = self
            .exact_hit_at_an_edge(search.ray, first..=last)
            .transpose()
        else {
            return false;
        };
        search.record(time, slack, hit.ok().map(Entry::Exact));
        true
    }
}

/// Is there a certain hit in an earlier track, no later than this traversal's last step?
fn is_too_late(traversal: &Traversal, search: &RaySearch<'_>) -> bool {
    search.has_certain_entry()
        && traversal
            .last_step()
            .is_some_and(|(time, _)| time >= search.t_lower.into())
}

/// The traversal has come into a cube. Any edge on the way has been checked already, so the ray hits this face,
/// unless the search has found something as near.
#[inline(always)]
fn enter_cube(traversal: &Traversal, search: &mut RaySearch<'_>) -> Stop {
    let slack = traversal.slack();
    match traversal.last_step() {
        Some((time, axis)) if time < 1.0 - LEAST_SLACK => {
            let plane = traversal.cell[axis] + i32::from(search.segment.delta[axis] < 0.0);
            let entry = Entry::Face {
                axis: Axis::ALL[axis],
                plane: plane.into(),
                cell: traversal.cell,
            };
            search.record(time, slack, Some(entry));
        }
        None if search.is_first_segment() => search.start_inside(traversal.cell),
        _ => {
            search.consider(Shape::cube().at(traversal.cell));
            return Stop::Block;
        }
    }
    Stop::End
}

#[inline(never)]
fn consider(section: &SectionView<'_, '_>, cell: [i32; 3], search: &mut RaySearch<'_>) -> Stop {
    if section.kind(cell) == CellKind::Partial {
        search.consider((section.look_up)(cell));
    }
    Stop::Block
}

#[inline(never)]
fn search_overhangs<'shapes>(
    source: &impl BlockSource<'shapes>,
    near: CellRange,
    reach: &Aabb,
    search: &mut RaySearch<'_>,
) {
    near.sections().for_each_usually_one(|position| {
        let postponed = Postponed::new();
        source.view_section(Internal, position, &postponed, |section| {
            if section.mask.layers(Group::Overhanging) & layers_of(near) != 0 {
                scanline::search_overhangs(section, near, reach, search);
            }
        });
        postponed.for_each_block(source, position, &mut |block| search.consider(block));
    });
}

/// A bit for each layer that `cells` span, by its height within whichever section it is in.
#[inline]
fn layers_of(cells: CellRange) -> u16 {
    let count = (cells.end[1] - cells.first[1]).min(16);
    (((1_u32 << count) - 1) as u16).rotate_left(cells.first[1] as u32)
}
