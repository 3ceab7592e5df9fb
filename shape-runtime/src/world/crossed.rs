//! Minecraft's ray, which looks only at the cells that it crosses.

use core::array::from_fn;

use super::cells::{MARGIN, floor};
use super::checks::{MOST_CELLS, check_point, is_well_within_range};
use super::ray_search::Entry;
use super::source::{CellPath, Crossed, Found};
use super::steps::{Step, Steps};
use super::{BlockSource, World};
use crate::aabb::{greater, lesser};
use crate::ray::Ray;
use crate::{Axis, EPSILON, Hit, QueryError, Shape};

/// The most crossings of a [`QuickPath`].
const LONGEST_QUICK_PATH: f64 = 256.0;

impl<'shapes, F: BlockSource<'shapes>> World<'_, F> {
    /// Minecraft's ray: it takes the cells that it crosses in order, and stops at the first whose
    /// block it [hits](crate::Placed::raycast) anywhere.
    ///
    /// So it misses the top of a fence, unless it also crosses the fence's own cell, and the hit need
    /// not be the nearest. Use it where you must agree with the game, as on who an explosion hurts.
    /// Through a closure it is also much faster than [`World::raycast`].
    ///
    /// # Errors
    ///
    /// If an end is not finite or is beyond 2^28. If the ray crosses more than 2^20 cells. If it runs
    /// into the cell of an unknown state.
    #[doc(alias = "clip", alias = "traverseBlocks")]
    #[inline]
    pub fn raycast_crossed(
        &self,
        from: impl Into<[f64; 3]>,
        to: impl Into<[f64; 3]>,
    ) -> Result<Option<Hit>, QueryError> {
        self.cross(from.into(), to.into())
    }

    fn cross(&self, from: [f64; 3], to: [f64; 3]) -> Result<Option<Hit>, QueryError> {
        let ray = Ray::new(from, to);
        let [x, y, z] = ray.delta.map(f64::abs);
        let is_ordinary = self.has_usual_reach
            & is_well_within_range(from, to)
            & (1e-3..=LONGEST_QUICK_PATH).contains(&(x + y + z));
        if is_ordinary && let Some(mut path) = QuickPath::new(ray) {
            let outcome = loop {
                let outcome = match self.source.next_block(&mut path) {
                    None => break Ok(None),
                    Some(Crossed::Cube) => {
                        match path.entry(&ray).and_then(|entry| entry.hit(ray)) {
                            Some(hit) => break Ok(Some(hit)),
                            None => hit_on(Ok(Shape::cube().at(path.cell())), from, to),
                        }
                    }
                    Some(Crossed::Other(found)) => hit_on(found, from, to),
                };
                if !matches!(outcome, Ok(None)) || !path.advance() {
                    break outcome;
                }
            };
            if path.is_clear(matches!(outcome, Ok(None))) {
                return outcome;
            }
        }
        self.cross_any(ray.copied_for_slow_path())
    }

    #[inline(never)]
    fn cross_any(&self, ray: Ray) -> Result<Option<Hit>, QueryError> {
        self.reach_check?;
        check_point(ray.from)?;
        check_point(ray.to)?;
        if ray.delta.map(f64::abs).iter().sum::<f64>() > MOST_CELLS as f64 {
            return Err(QueryError::TooManyCells);
        }
        if !ray.can_hit() {
            return Ok(None);
        }
        let mut path = GamePath::new(ray);
        while let Some(crossed) = self.source.next_block(&mut path) {
            let found = match crossed {
                Crossed::Cube => Ok(Shape::cube().at(path.cell)),
                Crossed::Other(found) => found,
            };
            if let Some(hit) = hit_on(found, ray.from, ray.to)? {
                return Ok(Some(hit));
            }
            if !path.advance() {
                break;
            }
        }
        Ok(None)
    }
}

#[inline(never)]
fn hit_on(found: Found<'_>, from: [f64; 3], to: [f64; 3]) -> Result<Option<Hit>, QueryError> {
    let block = found.unwrap_or_else(|unknown| unknown.stand_in());
    block
        .raycast(from, to)
        .map(|hit| Ok(found.map(|_| hit)?))
        .transpose()
}

/// The game's walk, with its choice of cell wherever the ray is on a plane or an edge.
struct GamePath {
    cell: [i32; 3],
    signs: [i32; 3],
    next: [f64; 3],
    periods: [f64; 3],
}

impl GamePath {
    fn new(ray: Ray) -> GamePath {
        // The game lengthens the ray a little, so an end that is on a plane has the cell beyond it too.
        let length = ray.delta[ray.main_axis() as usize].abs();
        let extra = lesser(EPSILON, MARGIN / 2.0 / length);
        let Ray { from, delta, .. } = Ray::new(ray.point_at(-extra), ray.point_at(1.0 + extra));
        let cell = from.map(floor);
        let periods = delta.map(|part| 1.0 / greater(part.abs(), f64::MIN_POSITIVE));
        let next = from_fn(|axis| {
            let fraction = from[axis] - f64::from(cell[axis]);
            match delta[axis] {
                0.0 => f64::INFINITY,
                ..0.0 => fraction * periods[axis],
                _ => (1.0 - fraction) * periods[axis],
            }
        });
        let signs = delta.map(|part| if part < 0.0 { -1 } else { 1 });
        GamePath {
            cell,
            signs,
            next,
            periods,
        }
    }
}

impl CellPath for GamePath {
    fn cell(&self) -> [i32; 3] {
        self.cell
    }

    fn advance(&mut self) -> bool {
        let [x, y, z] = self.next;
        let axis = if x < y && x < z {
            0
        } else if y <= x && y < z {
            1
        } else {
            2
        };
        let is_within = self.next[axis] <= 1.0;
        self.cell[axis] += self.signs[axis];
        self.next[axis] += self.periods[axis];
        is_within
    }
}

/// The same cells by integer times, which can skip a section. It is for a ray that stays clear of their edges.
struct QuickPath {
    steps: Steps,
    cell: [i32; 3],
}

/// The tag of a step is 1, 2 or 3 for its axis, and negative if the ray descends.
const TAGS: [i32; 3] = [1, 2, 3];

impl QuickPath {
    #[inline(always)]
    fn new(ray: Ray) -> Option<QuickPath> {
        Steps::new(ray, TAGS).map(|(steps, cell)| QuickPath { steps, cell })
    }

    /// The side by which the ray came into the current cell, unless that is the first.
    #[inline(always)]
    fn entry(&self, ray: &Ray) -> Option<Entry> {
        let axis = Axis::ALL[self.steps.last()?.tag().unsigned_abs() as usize - 1];
        Some(Entry::of_cube(self.cell, axis, ray))
    }

    /// Were these surely the game's cells, up to the current one or to the end of the ray?
    #[inline(always)]
    fn is_clear(&self, to_the_end: bool) -> bool {
        self.steps
            .is_clear_until(if to_the_end { Step::END } else { Step::START })
    }
}

impl CellPath for QuickPath {
    #[inline(always)]
    fn cell(&self) -> [i32; 3] {
        self.cell
    }

    #[inline(always)]
    fn advance(&mut self) -> bool {
        self.steps.advance_from(&mut self.cell, Step::END)
    }

    #[inline(always)]
    fn skip_section(&mut self) {
        self.cell = self.steps.skip_section(self.cell, Step::END);
    }
}
