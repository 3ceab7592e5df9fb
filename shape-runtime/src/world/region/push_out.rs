//! The way out for a box that is inside something.

use crate::math::{add, greater, lesser};
use crate::world::checks::{check_box, check_point};
use crate::world::query::Query;
use crate::world::{BlockSource, World};
use crate::{Aabb, Direction, EPSILON, QueryError};

/// In the order that wins a tie.
const WAYS: [Direction; 6] = {
    use Direction::{Down, East, North, South, Up, West};
    [Up, Down, North, South, West, East]
};

impl<'shapes, F: BlockSource<'shapes>> World<'_, F> {
    /// The shortest move along one axis, of at most `limit`, after which `aabb` [overlaps](World::overlaps)
    /// no block and no obstacle. It is zero if the box is free, and `None` if there is no such move.
    ///
    /// [`World::nearest_free`] also finds a way out of a corner. To keep a character out of things as it moves, use a
    /// [`Controller`](crate::Controller), which passes through nothing.
    ///
    /// The box ends up touching what it has left, and may pass through anything on the way, so keep the
    /// limit small. With a wide [tolerance](World::with_tolerance), it stops short of that by up to the tolerance
    /// if the limit or the next solid leaves it no more room. Moves within 1e-7 of each other tie. Up wins a tie, and then the order of [`Direction`].
    ///
    /// ```
    /// # use blockshapes::{Aabb, Shape, ShapeMap};
    /// let mut map = ShapeMap::new();
    /// map.set(Shape::cube().at([0, -1, 0]));
    /// let sunk = Aabb::from_feet([0.5, -0.001, 0.5], 0.6, 1.8);
    /// assert_eq!(map.world().push_out(sunk, 0.5)?, Some([0.0, 0.001, 0.0]));
    /// assert_eq!(map.world().push_out(sunk, 0.0005)?, None);
    /// # Ok::<(), blockshapes::QueryError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`World::overlaps`], of all the places that it tries together. Also if the limit is not
    /// finite, or is beyond 2^28.
    #[doc(alias = "depenetrate", alias = "unstuck")]
    pub fn push_out(&self, aabb: Aabb, limit: f64) -> Result<Option<[f64; 3]>, QueryError> {
        self.settings.check(aabb)?;
        check_point([limit; 3])?;
        let query = self.query();
        let Some(around) = query.bounds_of_boxes_in(aabb)? else {
            return Ok(Some([0.0; 3]));
        };
        let exit = Exit {
            aabb,
            limit,
            slack: greater(self.settings.tolerance - EPSILON, 0.0),
            leeway: add(query.rounding(aabb).allowance(aabb), [2.0 * EPSILON; 3]),
        };
        // Each way has a least distance at which the box may be free. The nearest is tried, and if something is there, that
        // way's distance moves past it.
        let mut distances = WAYS.map(|way| exit.next_distance(around, way, 0.0));
        let mut is_final = [false; 6];
        loop {
            let least = distances.into_iter().fold(f64::INFINITY, lesser);
            let Some(index) = distances
                .iter()
                .position(|&distance| distance - least <= EPSILON)
            else {
                return Ok(None);
            };
            let (way, distance) = (WAYS[index], distances[index]);
            let delta = along(way, distance);
            check_box(aabb.translate(delta))?;
            match query.bounds_of_boxes_in(aabb.translate(delta))? {
                Some(around) => distances[index] = exit.next_distance(around, way, distance),
                None if exit.slack == 0.0 || is_final[index] => return Ok(Some(delta)),
                None => {
                    distances[index] = query.flush_distance(&exit, way, distance)?;
                    is_final[index] = true;
                }
            }
        }
    }
}

/// What is being looked for.
struct Exit {
    aabb: Aabb,
    limit: f64,
    /// How far the box may stay inside a solid. It is zero with the usual tolerance.
    slack: f64,
    /// For each axis, how far short of a way out the box may already be free.
    leeway: [f64; 3],
}

impl Exit {
    /// How far the box must go for its back to be flush with the far side of `solid`.
    fn distance_past(&self, solid: Aabb, way: Direction) -> f64 {
        let axis = way.axis() as usize;
        match way.is_positive() {
            true => solid.max[axis] - self.aabb.min[axis],
            false => self.aabb.max[axis] - solid.min[axis],
        }
    }

    /// How far the box must go to be free of `solid`, or infinity if that is over the limit. The result is more than
    /// `tried`, the distance that was tried last.
    fn next_distance(&self, solid: Aabb, way: Direction, tried: f64) -> f64 {
        // Rounding may have left the box inside the solid, or may put the distance just over a limit at which the box is
        // free.
        match greater(self.distance_past(solid, way) - self.slack, tried.next_up()) {
            distance if distance <= self.limit => distance,
            distance
                if distance - self.limit <= self.leeway[way.axis() as usize]
                    && tried < self.limit =>
            {
                self.limit
            }
            _ => f64::INFINITY,
        }
    }
}

fn along(way: Direction, distance: f64) -> [f64; 3] {
    // Adding zero turns -0 into 0.
    way.offset().map(|part| f64::from(part) * distance + 0.0)
}

impl<'shapes, F: BlockSource<'shapes>> Query<'_, F> {
    /// The box is first free at the distance `free`. Returns the nearest distance from there on at which the box is flush
    /// with something that it has passed, or else comes as near to being flush as it can.
    fn flush_distance(&self, exit: &Exit, way: Direction, free: f64) -> Result<f64, QueryError> {
        let mut distance = lesser(free + exit.slack, exit.limit);
        let path = self.shrunk(exit.aabb).expand_towards(along(way, distance));
        self.for_each_box_in(path, |part| {
            let past = exit.distance_past(part, way);
            let stop = match past - exit.slack <= free + EPSILON {
                true if past < free => return,
                true => past,
                // The part is ahead, and the box may go into it by the slack.
                false => greater(exit.slack - exit.distance_past(part, way.opposite()), free),
            };
            distance = lesser(stop, distance);
        })?;
        Ok(distance)
    }

    /// The box around all the boxes that `aabb` overlaps.
    fn bounds_of_boxes_in(&self, aabb: Aabb) -> Result<Option<Aabb>, QueryError> {
        let mut bounds: Option<Aabb> = None;
        self.for_each_box_in(self.shrunk(aabb), |part| {
            bounds = Some(bounds.unwrap_or(part).union(part))
        })?;
        Ok(bounds)
    }
}
