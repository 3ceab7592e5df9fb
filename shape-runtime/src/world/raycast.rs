//! A ray through a world: a quick search, and the exact rule wherever that is in doubt.

use super::cells::CellRange;
use super::checks::{CellBudget, MOST_CELLS, check_point, is_well_within_range};
use super::ray_search::RaySearch;
use super::{BlockSource, World};
use crate::aabb::{greater, lesser};
use crate::query::Solid;
use crate::ray::Ray;
use crate::{Aabb, Axis, Hit, QueryError};

/// The longest stretch of a ray that is searched at once. On a longer one `f32` would be too coarse.
const STRETCH: f64 = 256.0;

impl<'shapes, F: BlockSource<'shapes>> World<'_, F> {
    /// The first block that the ray from `from` to `to` hits. Unlike Minecraft's ray, it finds what
    /// overhangs from cells that it does not cross, such as the top of a fence. For the game's own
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
    /// within reach of about that many before it hits. If it runs into the cell of an unknown state.
    #[inline]
    pub fn raycast(
        &self,
        from: impl Into<[f64; 3]>,
        to: impl Into<[f64; 3]>,
    ) -> Result<Option<Hit>, QueryError> {
        self.cast_ray(from.into(), to.into())
    }

    fn cast_ray(&self, from: [f64; 3], to: [f64; 3]) -> Result<Option<Hit>, QueryError> {
        let ray = Ray::new(from, to);
        let [x, y, z] = ray.delta.map(f64::abs);
        let length = x + y + z;
        let is_ordinary = self.has_usual_reach
            & is_well_within_range(from, to)
            & (1e-3..=STRETCH).contains(&length);
        if is_ordinary {
            match self
                .source
                .quick_ray(&self.reach, &ray)
                .map(|entry| entry.map(|entry| entry.hit(ray)))
            {
                Some(None) => return Ok(None),
                Some(Some(Some(hit))) => return Ok(Some(hit)),
                _ => {}
            }
            if let Ok(outcome) = self.search(&ray, &ray) {
                return Ok(outcome);
            }
        }
        self.cast_any_ray(ray)
    }

    /// The hit on a part of the ray, or the fraction of that part from which there is doubt.
    #[inline(never)]
    fn search(&self, ray: &Ray, part: &Ray) -> Result<Option<Hit>, f32> {
        let mut search = RaySearch::new(*part);
        self.source.scan_ray(&self.reach, &mut search);
        let Some((approach, entry)) = search.outcome() else {
            return Ok(None);
        };
        entry
            .and_then(|entry| entry.hit(*ray))
            .map(Some)
            .ok_or(approach)
    }

    #[inline(never)]
    fn cast_any_ray(&self, ray: Ray) -> Result<Option<Hit>, QueryError> {
        self.reach_check?;
        check_point(ray.from)?;
        check_point(ray.to)?;
        if !ray.can_hit() {
            return Ok(None);
        }
        let affordable = affordable_time(ray, self.reach)?;
        let time_per_block = 1.0 / ray.delta[ray.main_axis() as usize].abs();
        let mut start = 0.0;
        while start < affordable {
            let end = lesser(start + STRETCH * time_per_block, affordable);
            start = match self.search(&ray, &Ray::new(ray.point_at(start), ray.point_at(end))) {
                Ok(Some(hit)) => return Ok(Some(hit)),
                Ok(None) => end,
                Err(fraction) => {
                    let doubt = start + f64::from(fraction) * (end - start);
                    // The exact rule takes the next block's length of the ray.
                    let end = lesser(doubt + time_per_block, affordable);
                    if let Some(hit) = self.exact_hit(ray, doubt, end)? {
                        return Ok(Some(hit));
                    }
                    end
                }
            };
        }
        if affordable < 1.0 {
            return Err(QueryError::TooManyCells);
        }
        Ok(None)
    }

    #[cold]
    fn exact_hit(&self, ray: Ray, start: f64, end: f64) -> Result<Option<Hit>, QueryError> {
        let Some(hit) = ray.first_hit(&Blocks(self), start..=end) else {
            return Ok(None);
        };
        let mut outcome = Ok(Some(hit));
        let cell = Aabb::CELL.translate(hit.cell.map(f64::from));
        self.source
            .scan(CellRange::single(hit.cell), cell, |found| {
                if let Err(unknown) = found {
                    outcome = Err(unknown.into());
                }
            });
        outcome
    }
}

/// The blocks of a world, without its obstacles.
struct Blocks<'a, 'boxes, F>(&'a World<'boxes, F>);

impl<'shapes, F: BlockSource<'shapes>> Solid for Blocks<'_, '_, F> {
    fn for_each_box(&self, region: Aabb, mut visit: impl FnMut(Aabb, [i32; 3])) {
        self.0.scan(region, |found| {
            let block = found.unwrap_or_else(|unknown| unknown.stand_in());
            block.for_each_box(region, &mut visit);
        });
    }
}

/// How far along the ray the budget of cells lasts: 1, unless it is very long.
fn affordable_time(ray: Ray, reach: Aabb) -> Result<f64, QueryError> {
    let lengths = ray.delta.map(f64::abs);
    if lengths.iter().sum::<f64>() > MOST_CELLS as f64 {
        return Err(QueryError::TooManyCells);
    }
    let at_start = CellRange::reaching(Aabb::new(ray.from, ray.from), reach);
    let mut budget = CellBudget::new(reach);
    budget.spend_on(at_start)?;
    // The least number of cells along one axis that are within reach as the ray goes.
    let thickness = |axis: usize| match lengths[axis] < 1.0 {
        true => f64::from(at_start.size()[axis].max(1)),
        false => greater(f64::from((reach.max[axis] - reach.min[axis]) as u32), 1.0),
    };
    let swept = Axis::ALL.map(|axis| {
        let [u, v] = axis.others();
        lengths[axis as usize] * thickness(u) * thickness(v)
    });
    Ok(lesser(
        budget.left() as f64 / swept.iter().sum::<f64>(),
        1.0,
    ))
}
