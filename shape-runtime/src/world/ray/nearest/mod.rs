//! The nearest hit of a ray on any block.
//!
//! The ray is cut into segments. On each, a quick [`search`] is shown the blocks that may be hit. If its answer is
//! ambiguous, as it is near an edge, the [`exact`] rule decides. There are two ways to find those blocks:
//!
//! - [`by_traversal`] takes the cells that the ray crosses. It is quicker on a short ray.
//! - A [`tube`] takes every section within reach of the ray, and a [`scanline`] the blocks in each. It is about three
//!   times as fast on a long ray, and is the only way in a world with no masks.

mod by_traversal;
mod exact;
mod scanline;
mod search;
mod tube;
mod vector;

use crate::math::{greater, lesser};
use crate::ray::Ray;
use crate::world::budget::Budget;
use crate::world::cells::{MARGIN, floor};
use crate::world::checks::is_well_within_range;
use crate::world::query::Query;
use crate::world::source::SourceRef;
use crate::world::{BlockSource, World};
use crate::{Aabb, Axis, Hit, QueryError};
use search::{Finding, RaySearch};
use tube::search_by_tube;

/// The most planes of the grid that one segment crosses. On a longer one, `f32` would be too coarse.
const LONGEST_SEGMENT: f64 = 256.0;
/// Up to this many planes, a traversal is quicker than a tube.
const LONGEST_TRAVERSAL: f64 = 64.0;

/// How the blocks near a segment are found.
#[derive(Clone, Copy, PartialEq)]
enum Method {
    Traversal,
    Tube,
}

impl Method {
    #[inline]
    fn longest_segment(self) -> f64 {
        match self {
            Method::Traversal => LONGEST_TRAVERSAL,
            Method::Tube => LONGEST_SEGMENT,
        }
    }
}

impl<'shapes, F: BlockSource<'shapes>> World<'_, F> {
    /// The first block or [obstacle](World::with_boxes) that the ray from `from` to `to` hits. Unlike Minecraft's ray, it finds what
    /// overhangs from cells that it does not cross, such as the top of a fence. For Minecraft's own
    /// ray, see [`World::raycast_crossed`].
    ///
    /// The rules are those of [`Shape::raycast`](crate::Shape::raycast), with all the blocks and obstacles taken as
    /// one solid. So a face that is against another block is never hit, and a level ray from an
    /// entity's feet runs along the floor. Where several blocks are hit at one point, the cell that
    /// comes first along the ray wins, and a block wins over an obstacle. [`Hit::obstacle`] says which obstacle was hit.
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
        let (from, to, mut query) = (from.into(), to.into(), self.for_rays(self.move_query())?);
        if query.has_obstacles() {
            let ray = &Ray::new(from, to);
            let mut is_near = false;
            query.for_each_obstacle(ray.bounds(0.0, 1.0).inflate(MARGIN), |_, _| is_near = true)?;
            if is_near {
                return query.with_masks_checked(from, to, query.raycast_any(ray));
            }
            query.obstacles = &[];
        }
        query.with_masks_checked(from, to, query.raycast(from, to))
    }
}

impl<'shapes, F: BlockSource<'shapes>> Query<'_, F> {
    fn raycast(&self, from: [f64; 3], to: [f64; 3]) -> Result<Option<Hit>, QueryError> {
        let ray = &Ray::new(from, to);
        // Most rays are a single segment, which is within any budget.
        let crossings = ray.crossings();
        let is_in_range = self.settings().reach.is_short & is_well_within_range(ray.from, ray.to);
        let method = self.method_for(ray, crossings);
        if !(is_in_range & (1e-3..=method.longest_segment()).contains(&crossings)) {
            return self.raycast_any(ray);
        }
        let source = self.source_for(LONGEST_SEGMENT as u64)?;
        let mut search = RaySearch::new(&self.budget, ray, [0.0, 1.0], ray);
        self.search(source, method, &mut search);
        self.budget.check()?;
        match search.finding() {
            Finding::Nothing => Ok(None),
            Finding::Hit(hit) => Ok(Some(hit)),
            Finding::Ambiguous(times) => self.raycast_on(ray, Finding::Ambiguous(times), 1.0),
        }
    }

    /// `crossings` is how many planes of the grid are left for the ray to cross.
    #[inline]
    fn method_for(&self, ray: &Ray, crossings: f64) -> Method {
        let can_traverse = F::HAS_MASKS & self.settings().reach.is_short;
        match can_traverse && (crossings <= LONGEST_TRAVERSAL || is_in_a_plane(ray)) {
            true => Method::Traversal,
            false => Method::Tube,
        }
    }

    #[inline(always)]
    fn search(&self, source: SourceRef<'_, F>, method: Method, search: &mut RaySearch<'_>) {
        if !(F::HAS_MASKS
            && method == Method::Traversal
            && self.search_by_traversal(source, search))
        {
            search_by_tube(&source, &self.settings().reach, search);
        }
    }

    #[inline(never)]
    fn raycast_any(&self, ray: &Ray) -> Result<Option<Hit>, QueryError> {
        self.settings().check_ray(ray)?;
        Budget::admit_rays(ray.crossings())?;
        match ray.can_hit() {
            true => self.raycast_on(ray, Finding::Nothing, 0.0),
            false => Ok(None),
        }
    }

    /// The first time from `start` on at which the ray could hit an obstacle, or infinity.
    #[inline]
    fn first_chance_of_an_obstacle(&self, ray: &Ray, start: f64) -> Result<f64, QueryError> {
        let mut first = f64::INFINITY;
        if self.has_obstacles() {
            self.for_each_obstacle(ray.bounds(start, 1.0).inflate(MARGIN), |_, obstacle| {
                first = ray
                    .first_chance(obstacle, start)
                    .map_or(first, |time| lesser(time, first));
            })?;
        }
        Ok(first)
    }

    /// Searches the rest of the ray, a segment at a time. `finding` is the result for the part up to `t = end`.
    #[inline(never)]
    fn raycast_on(
        &self,
        ray: &Ray,
        mut finding: Finding,
        mut end: f64,
    ) -> Result<Option<Hit>, QueryError> {
        let time_per_plane = 1.0 / ray.crossings();
        let mut chance = self.first_chance_of_an_obstacle(ray, 0.0)?;
        loop {
            let is_clear_until = match finding {
                Finding::Hit(hit) => hit.t,
                Finding::Nothing => end,
                Finding::Ambiguous([first, _]) => first,
            };
            while chance <= is_clear_until {
                if let Some(hit) = self.exact_hit(ray, chance..=chance)? {
                    return Ok(Some(hit));
                }
                chance = self.first_chance_of_an_obstacle(ray, chance)?;
            }
            let start = match finding {
                Finding::Hit(hit) => return Ok(Some(hit)),
                Finding::Nothing => end,
                Finding::Ambiguous([first, last]) => {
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
            (finding, end) = self.search_segment(ray, start, time_per_plane)?;
        }
    }

    /// Searches one segment from `t = start`. Returns what it found, and the `t` at which the segment ends.
    fn search_segment(
        &self,
        ray: &Ray,
        start: f64,
        time_per_plane: f64,
    ) -> Result<(Finding, f64), QueryError> {
        let reach = &self.settings().reach;
        let first = Ray::new(ray.point_at(start), ray.to);
        let method = self.method_for(ray, first.crossings());
        let planes = method.longest_segment();
        let at_start = self.around(Aabb::new(first.from, first.from));
        let source = self.source_for_area(&at_start)?;
        let cells_per_time = cells_per_time(ray, reach.bounds, at_start.reached.size());
        let affordable = self.budget.affordable_cells() / cells_per_time;
        let end = lesser(start + lesser(planes * time_per_plane, affordable), 1.0);

        let segment = Ray::new(
            first.from,
            if end == 1.0 {
                ray.to
            } else {
                ray.point_at(end)
            },
        );
        let mut search = RaySearch::new(&self.budget, ray, [start, end], &segment);
        self.search(source, method, &mut search);
        self.budget.check()?;
        // Only the part up to `t_limit` was searched.
        self.budget
            .add_searched_cells(f64::from(search.t_limit) * (end - start) * cells_per_time);
        Ok((search.finding(), end))
    }
}

/// Does the ray lie in a plane of the grid? To a tube, every block that such a ray slides over would be
/// ambiguous.
fn is_in_a_plane(ray: &Ray) -> bool {
    (0..3).any(|axis| ray.delta[axis] == 0.0 && ray.from[axis] == f64::from(floor(ray.from[axis])))
}

/// How many new cells come within reach of a ray between `t = 0` and `t = 1`. `at_start` is how many are within
/// reach of its start, on each axis.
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
