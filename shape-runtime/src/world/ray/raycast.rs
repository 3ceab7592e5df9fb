//! A ray through a world: a quick search, and the exact rule wherever that is in doubt.

use super::search::{Finding, RaySearch};
use super::tube::search_by_tube;
use crate::aabb::{greater, lesser};
use crate::ray::Ray;
use crate::world::cells::floor;
use crate::world::checks::is_well_within_range;
use crate::world::query::{MOST_CELLS, Query};
use crate::world::{BlockSource, World};
use crate::{Aabb, Axis, Hit, QueryError};

/// The most planes that a stretch crosses. On a longer one `f32` would be too coarse.
const LONGEST_STRETCH: f64 = 256.0;
/// Up to this many, a walk is quicker than a tube.
const LONGEST_WALK: f64 = 64.0;

impl<'shapes, F: BlockSource<'shapes>> World<'_, F> {
    /// The first block that the ray from `from` to `to` hits. Unlike Minecraft's ray, it finds what
    /// overhangs from cells that it does not cross, such as the top of a fence. For Minecraft's own
    /// ray, see [`World::raycast_crossed`].
    ///
    /// The rules are those of [`Shape::raycast`](crate::Shape::raycast), with all the blocks taken as
    /// one solid. So a face that is against another block is never hit, and a level ray from an
    /// entity's feet runs along the floor. Where several blocks are hit at one point, the cell that
    /// comes first along the ray wins.
    ///
    /// # Errors
    ///
    /// If an end is not finite or is beyond 2^28. If the ray crosses more than 2^20 cells, or passes
    /// within reach of about 2^22 before it hits. If it runs into the cell of an unknown state.
    #[inline]
    pub fn raycast(
        &self,
        from: impl Into<[f64; 3]>,
        to: impl Into<[f64; 3]>,
    ) -> Result<Option<Hit>, QueryError> {
        self.move_query().raycast(from.into(), to.into())
    }
}

impl<'shapes, F: BlockSource<'shapes>> Query<'_, F> {
    fn raycast(&self, from: [f64; 3], to: [f64; 3]) -> Result<Option<Hit>, QueryError> {
        let ray = &Ray::new(from, to);
        // Most rays are one stretch, which no budget could refuse.
        let crossings = ray.crossings();
        let is_in_range = self.settings().reach.is_short & is_well_within_range(ray.from, ray.to);
        if !(is_in_range & (1e-3..=LONGEST_STRETCH).contains(&crossings)) {
            return self.raycast_any(ray);
        }
        let source = self.source_for(LONGEST_STRETCH as u64)?;
        let mut search = RaySearch::new(ray, [0.0, 1.0], ray);
        if !(F::HAS_MASKS && crossings <= LONGEST_WALK && self.search_by_walk(source, &mut search))
        {
            if F::HAS_MASKS && is_in_a_plane(ray) {
                return self.raycast_any(ray);
            }
            search_by_tube(&source, &self.settings().reach, &mut search);
        }
        match search.finding() {
            Finding::Nothing => Ok(None),
            Finding::Hit(hit) => Ok(Some(hit)),
            Finding::Doubt(times) => self.raycast_on(ray, Finding::Doubt(times), 1.0),
        }
    }

    #[inline(never)]
    fn raycast_any(&self, ray: &Ray) -> Result<Option<Hit>, QueryError> {
        self.check_ray(ray)?;
        if ray.crossings() > MOST_CELLS as f64 {
            return Err(QueryError::TooManyCells);
        }
        self.raycast_on(ray, Finding::Nothing, if ray.can_hit() { 0.0 } else { 1.0 })
    }

    /// Goes on from what has been found up to the time `end`, a stretch at a time.
    #[inline(never)]
    fn raycast_on(
        &self,
        ray: &Ray,
        mut finding: Finding,
        mut end: f64,
    ) -> Result<Option<Hit>, QueryError> {
        let time_per_plane = 1.0 / ray.crossings();
        loop {
            let start = match finding {
                Finding::Hit(hit) => return Ok(Some(hit)),
                Finding::Nothing => end,
                Finding::Doubt([first, last]) => {
                    let last = lesser(last, first + time_per_plane);
                    if let Some(hit) = self.exact_hit(ray, first..=last)? {
                        return Ok(Some(hit));
                    }
                    last
                }
            };
            if start >= 1.0 {
                return Ok(None);
            }
            (finding, end) = self.search_stretch(ray, start, time_per_plane)?;
        }
    }

    /// Searches from the time `start`, and returns up to when.
    fn search_stretch(
        &self,
        ray: &Ray,
        start: f64,
        time_per_plane: f64,
    ) -> Result<(Finding, f64), QueryError> {
        let reach = &self.settings().reach;
        let first = Ray::new(ray.point_at(start), ray.to);
        let walks = F::HAS_MASKS
            & reach.is_short
            & (is_in_a_plane(ray) | (first.crossings() <= LONGEST_WALK));
        let planes = if walks { LONGEST_WALK } else { LONGEST_STRETCH };
        let at_start = self.around(Aabb::new(first.from, first.from)).reached;
        let source = self.source_for(at_start.cost())?;
        let cells_per_time = cells_per_time(ray, reach.bounds, at_start.size());
        let affordable = self.left() as f64 / cells_per_time;
        let end = lesser(start + lesser(planes * time_per_plane, affordable), 1.0);

        let stretch = Ray::new(
            first.from,
            if end == 1.0 {
                ray.to
            } else {
                ray.point_at(end)
            },
        );
        let mut search = RaySearch::new(ray, [start, end], &stretch);
        if !(walks && self.search_by_walk(source, &mut search)) {
            search_by_tube(&source, reach, &mut search);
        }
        // It has looked no further than its horizon, and has not had more than was left.
        let searched = f64::from(search.horizon) * (end - start) * cells_per_time;
        self.spend(self.left().min(searched as u64))?;
        Ok((search.finding(), end))
    }
}

/// Does the ray lie in a plane of the grid? A tube would doubt every block that it slides over.
fn is_in_a_plane(ray: &Ray) -> bool {
    (0..3).any(|axis| ray.delta[axis] == 0.0 && ray.from[axis] == f64::from(floor(ray.from[axis])))
}

/// How many new cells come within reach of a ray in its whole time. These many are at its start.
fn cells_per_time(ray: &Ray, reach: Aabb, at_start: [u32; 3]) -> f64 {
    let lengths = ray.delta.map(f64::abs);
    let thickness = |axis: usize| match lengths[axis] == 0.0 {
        true => f64::from(at_start[axis].max(1)),
        false => greater(reach.size()[axis], 1.0),
    };
    let swept = Axis::ALL.map(|axis| {
        let [u, v] = axis.others();
        lengths[axis as usize] * thickness(u) * thickness(v)
    });
    swept.into_iter().sum()
}
