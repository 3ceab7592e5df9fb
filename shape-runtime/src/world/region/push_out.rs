//! The way out for a box that is inside something.

use crate::aabb::{greater, lesser};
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
    /// limit small. Moves within 1e-7 of each other tie. Up wins a tie, and then the order of [`Direction`].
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
        let Some(around) = query.bounds_of_what_meets(aabb)? else {
            return Ok(Some([0.0; 3]));
        };
        // No way is free before its distance. The nearest is tried, and moves on past what it finds.
        let mut distances = WAYS.map(|way| next_distance(aabb, around, way, 0.0, limit));
        loop {
            let least = distances.into_iter().fold(f64::INFINITY, lesser);
            let Some(index) = distances
                .iter()
                .position(|&distance| distance - least <= EPSILON)
            else {
                return Ok(None);
            };
            // Adding zero turns -0 into 0.
            let delta = WAYS[index]
                .offset()
                .map(|part| f64::from(part) * distances[index] + 0.0);
            check_box(aabb.translate(delta))?;
            match query.bounds_of_what_meets(aabb.translate(delta))? {
                Some(around) => {
                    distances[index] =
                        next_distance(aabb, around, WAYS[index], distances[index], limit)
                }
                None => return Ok(Some(delta)),
            }
        }
    }
}

/// How far a box must go to be past `solid`, or infinity if that is over the limit. It has `tried` less.
fn next_distance(aabb: Aabb, solid: Aabb, way: Direction, tried: f64, limit: f64) -> f64 {
    let axis = way.axis() as usize;
    let flush = match way.is_positive() {
        true => solid.max[axis] - aabb.min[axis],
        false => aabb.max[axis] - solid.min[axis],
    };
    // Rounding may have left it inside, or may put it just over a limit at which it is free.
    match greater(flush, tried.next_up()) {
        distance if distance <= limit => distance,
        distance if distance - limit <= EPSILON && tried < limit => limit,
        _ => f64::INFINITY,
    }
}

impl<'shapes, F: BlockSource<'shapes>> Query<'_, F> {
    /// The box around all the boxes that `aabb` overlaps.
    fn bounds_of_what_meets(&self, aabb: Aabb) -> Result<Option<Aabb>, QueryError> {
        let mut bounds: Option<Aabb> = None;
        self.for_each_box_meeting(self.core(aabb), |part| {
            bounds = Some(bounds.unwrap_or(part).union(part))
        })?;
        self.spend(self.obstacles().len() as u64)?;
        Ok(bounds)
    }
}
