//! How much of a box a point can see, by Minecraft's rule for explosions.

mod fan;
mod shaft;

use core::array::from_fn;

use crate::math::greater;
use crate::world::budget::Budget;
use crate::world::cells::{MARGIN, floor};
use crate::world::checks::{check_box, check_point};
use crate::world::obstacles::Shortlist;
use crate::world::query::Query;
use crate::world::ray::PROBE;
use crate::world::reach::Area;
use crate::world::{BlockSource, World};
use crate::{Aabb, QueryError};
use fan::{Fan, MOST_POINTS, Points};
use shaft::Shaft;

/// The cells between the box and the point are scanned this many slices at a time.
const SLICES: i32 = 10;

impl<'shapes, F: BlockSource<'shapes>> World<'_, F> {
    /// The share of `aabb` that `point` can see, from 0 to 1, as Minecraft works it out for an explosion.
    ///
    /// The box has a grid of sample points, about two to a block each way: 45 for a player. The answer is
    /// exactly the share of those from which [`World::raycast_crossed`] to `point` hits nothing. Minecraft
    /// shifts the grid a little toward +x and +z, so some points may be outside the box, and rounds the
    /// share to an `f32`. [Obstacles](World::with_boxes) are shields too, so [leave out](World::without_obstacle) the
    /// entity's own box.
    ///
    /// ```
    /// # use blockshapes::{Aabb, Shape, ShapeMap};
    /// let mut map = ShapeMap::new();
    /// map.fill([0, 0, -2], [1, 1, 5], |cell| Shape::cube().at(cell))?; // a low wall
    /// let player = Aabb::from_feet([1.5, 0.0, 0.5], 0.6, 1.8);
    /// assert_eq!(map.world().exposure(player, [-3.0, 1.0, 0.5])?, 0.4);
    /// # Ok::<(), blockshapes::QueryError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the box is inverted, or a number is not finite or is beyond 2^28. If all the rays together
    /// cross more than 2^20 cells, or there are more than 2^22 around them. If one runs into the cell of
    /// an unknown state.
    #[doc(alias = "getSeenPercent", alias = "explosion")]
    pub fn exposure(&self, aabb: Aabb, point: impl Into<[f64; 3]>) -> Result<f64, QueryError> {
        let point = point.into();
        self.settings.reach.check()?;
        check_box(aabb)?;
        check_point(point)?;
        let furthest = |axis: usize| {
            greater(
                (aabb.min[axis] - point[axis]).abs(),
                (aabb.max[axis] - point[axis]).abs(),
            )
        };
        let [x, y, z] = aabb.size().map(|size| 2.0 * size + 2.0);
        Budget::admit_rays(x * y * z * (furthest(0) + furthest(1) + furthest(2) + 1.0))?;
        let mut shortlist = Shortlist::new();
        let mut query = self.for_rays(self.move_query())?;
        if query.has_obstacles() {
            // Some points are outside the box, by less than half a block.
            let region = aabb.union(Aabb::new(point, point)).inflate(1.0);
            shortlist.fill(region, self.obstacles, &[], 0.0);
            query.shortlist = Some(&shortlist);
        }
        // If the feet have been rounded off the floor, that would stop a ray that is nearly level.
        let rise = PROBE * (point[1] - aabb.min[1]).abs();
        let aabb = match 0.0 < rise && rise <= self.settings.rounding.error(aabb)[1] {
            true => query.put_on_the_floor(aabb)?,
            false => aabb,
        };
        let (mut seen, mut all) = (0, 0);
        // A large box has more points than a fan takes, so each axis is taken a part at a time.
        let samples = [
            Samples::new(aabb, 0),
            Samples::new(aabb, 1),
            Samples::new(aabb, 2),
        ];
        let mut grid: [Points; 3] = Default::default();
        let mut xs = samples[0];
        while xs.take(&mut grid[0], point[0]) {
            let mut ys = samples[1];
            while ys.take(&mut grid[1], point[1]) {
                let mut zs = samples[2];
                while zs.take(&mut grid[2], point[2]) {
                    seen += query.count_seeing(&grid, point)?;
                    all += grid.iter().map(|points| points.at.len()).product::<usize>();
                }
            }
        }
        Ok(seen as f64 / all as f64)
    }
}

/// Minecraft's sample coordinates on one axis, with its roundings.
#[derive(Clone, Copy)]
struct Samples {
    min: f64,
    size: f64,
    shift: f64,
    step: f64,
    /// How far across the box the next sample is, from 0 to 1.
    fraction: f64,
}

impl Samples {
    #[inline]
    fn new(aabb: Aabb, axis: usize) -> Samples {
        let size = aabb.max[axis] - aabb.min[axis];
        let step = 1.0 / (size * 2.0 + 1.0);
        let shift = if axis == 1 {
            0.0
        } else {
            (1.0 - f64::from(floor(1.0 / step)) * step) / 2.0
        };
        Samples {
            min: aabb.min[axis],
            size,
            shift,
            step,
            fraction: 0.0,
        }
    }

    /// Replaces `points` with the next samples. Returns false if there are none left.
    #[inline]
    fn take(&mut self, points: &mut Points, target: f64) -> bool {
        points.at.clear();
        while self.fraction <= 1.0 && points.at.len() < MOST_POINTS {
            points.push(self.min + self.fraction * self.size + self.shift, target);
            self.fraction += self.step;
        }
        !points.at.is_empty()
    }
}

impl<'shapes, F: BlockSource<'shapes>> Query<'_, F> {
    /// The box with its feet put on the floor, if they are above or below the floor only by rounding.
    #[cold]
    fn put_on_the_floor(&self, mut aabb: Aabb) -> Result<Aabb, QueryError> {
        let (mut sole, mut floor) = (aabb, f64::NEG_INFINITY);
        let allowance = self.rounding(aabb).allowance(aabb)[1];
        [sole.min[1], sole.max[1]] = [aabb.min[1] - allowance, aabb.min[1] + allowance];
        self.for_each_box_in(sole, |part| {
            if part.max[1] <= sole.max[1] {
                floor = greater(part.max[1], floor);
            }
        })?;
        if floor.is_finite() {
            aabb.min[1] = floor;
        }
        Ok(aabb)
    }

    /// How many points of a grid see `target`.
    fn count_seeing(&self, grid: &[Points; 3], target: [f64; 3]) -> Result<usize, QueryError> {
        let last = |axis: usize| grid[axis].at[grid[axis].at.len() - 1];
        let base = Aabb::new(from_fn(|axis| grid[axis].at[0]), from_fn(last));
        let shaft = Shaft::new(base, target);
        let mut fan = Fan::new(&self.budget, grid, &shaft);
        fan.begin();
        let mut left = shaft.cells([0.0, 1.0]);
        let sizes = left.size();
        let axis = (0..3).max_by_key(|&axis| sizes[axis]).unwrap_or(0);
        while left.first[axis] < left.end[axis] {
            let cells = shaft.cells_among(left.split_off(axis, true, SLICES), axis);
            // Minecraft looks only at the cells that a ray crosses, so a block that overhangs from any other
            // cell does not count.
            let area = Area {
                touched: cells,
                reached: cells,
                is_cross: false,
                is_whole: false,
            };
            self.scan(&area, &mut fan, Fan::add_cubes, Fan::add_block)?;
        }
        let bounds = base.union(Aabb::new(target, target)).inflate(MARGIN);
        self.for_each_obstacle(bounds, |_, obstacle| fan.add_part(obstacle, obstacle))?;
        self.budget.check()?;
        let mut seen = 0;
        let surely_seen = fan.count_free(|indices| {
            let from = from_fn(|axis| grid[axis].at[indices[axis]]);
            self.raycast_crossed(from, target)
                .map(|hit| seen += usize::from(hit.is_none()))
        })?;
        Ok(surely_seen + seen)
    }
}
