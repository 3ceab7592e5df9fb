//! Sliding, by Minecraft's rules.

use super::cells::CellRange;
use super::checks::check_box;
use super::corridor::Corridor;
use super::leg::{Leg, Surroundings};
use super::nearby::{BoxBuffer, Cubes};
use super::{BlockSource, World};
use crate::aabb::{greater, lesser, sub};
use crate::{Aabb, Axis, EPSILON, QueryError};

/// The game looks at the whole box around a move. We do too, up to this many cells.
pub(super) const SMALL_REGION: u64 = 4096;

/// What became of a move.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Movement {
    /// How far the box moved. On a blocked axis it may point backwards, by up to the tolerance.
    pub delta: [f64; 3],
    /// Where the box ended up.
    pub aabb: Aabb,
    /// For x, y and z, whether a solid changed the move. Games zero the velocity on those axes.
    pub blocked: [bool; 3],
    /// Whether a downward move was cut short. Keep applying gravity to an entity at rest, or this
    /// turns false.
    pub on_ground: bool,
}

impl<'shapes, F: BlockSource<'shapes>> World<'_, F> {
    /// Moves a box by `delta` as far as it goes, one axis at a time: y, then the longer of x and z
    /// (x if they are equal), then the other.
    ///
    /// Each axis is a [sweep](crate::Shape::sweep), so nothing tunnels at any speed, and a box that
    /// is already inside a block can leave it. A box that does not [overlap](World::overlaps) before
    /// the move does not overlap after it. Next to a block, a part of the move that is under 1e-7
    /// becomes 0. The cost is linear in the distance moved.
    ///
    /// # Errors
    ///
    /// If the box is inverted, or a number is not finite. If the move starts or ends beyond 2^28. If
    /// the box sweeps more than 2^20 cells along one axis. If it starts in the cell of an unknown
    /// state, or runs into one.
    #[doc(alias = "collideBoundingBox")]
    #[inline]
    pub fn slide(&self, aabb: Aabb, delta: impl Into<[f64; 3]>) -> Result<Movement, QueryError> {
        let delta = delta.into();
        if self.has_f32_positions {
            return self.move_rounded(aabb.copied_for_slow_path(), |aabb, tolerance| {
                self.slide_box(aabb, delta, tolerance)
            });
        }
        self.slide_box(aabb, delta, self.tolerance)
    }

    pub(super) fn slide_box(
        &self,
        aabb: Aabb,
        delta: [f64; 3],
        mut tolerance: f64,
    ) -> Result<Movement, QueryError> {
        // A box may be put back by as much as the tolerance.
        let region = aabb
            .expand_towards(delta)
            .inflate(tolerance + 2.0 * EPSILON);
        let [x, y, z] = sub(aabb.max, aabb.min);
        let has_core = lesser(lesser(x, y), z) > 2.0 * (tolerance + 2.0 * EPSILON);
        if self.is_ordinary(region) & has_core & !has_tiny_part(delta) {
            if tolerance < EPSILON {
                tolerance = self.tolerance_for_rounding(aabb.copied_for_slow_path(), tolerance)?;
            }
            let mut buffer = BoxBuffer::new();
            if let Some(cubes) = self.gather(&region, &mut buffer) {
                if buffer.is_empty() {
                    return slide(cubes, aabb, delta, tolerance);
                }
                if let Some(boxes) = buffer.boxes() {
                    return slide_among_boxes(
                        (cubes.copied_for_slow_path(), boxes),
                        &aabb,
                        &delta,
                        tolerance,
                    );
                }
            }
        }
        self.slide_any_box(
            aabb.copied_for_slow_path(),
            [delta[0], delta[1], delta[2]],
            tolerance,
        )
    }

    /// A game that works a box out from a position may put it into a wall by a rounding error. With
    /// a tolerance under that, the box would then be inside, and pass through.
    #[cold]
    fn tolerance_for_rounding(&self, aabb: Aabb, tolerance: f64) -> Result<f64, QueryError> {
        let corners = [aabb.min, aabb.max];
        let furthest = corners
            .as_flattened()
            .iter()
            .fold(1024.0, |far, at| greater(at.abs(), far));
        let rounding = lesser(2.0 * f64::EPSILON * furthest, EPSILON);
        let is_needed = tolerance < rounding && self.overlaps(aabb)?;
        Ok(if is_needed { rounding } else { tolerance })
    }

    #[inline(never)]
    fn slide_any_box(
        &self,
        aabb: Aabb,
        delta: [f64; 3],
        tolerance: f64,
    ) -> Result<Movement, QueryError> {
        self.check(aabb)?;
        check_box(aabb.translate(delta))?;
        let tolerance = self.tolerance_for_rounding(aabb, tolerance)?;
        // Only for its errors.
        self.meets(aabb.inflate(-tolerance))?;
        let is_dropped = has_tiny_part(delta) && self.is_next_to_a_block(aabb, delta);
        let kept = delta.map(|part| {
            if is_dropped && is_tiny(part) {
                0.0
            } else {
                part
            }
        });
        let mut movement = slide(Corridor(self), aabb, kept, tolerance)?;
        // A part that was dropped is still blocked, if it is toward a face.
        for axis in Axis::ALL {
            let wanted = delta[axis as usize];
            if wanted != kept[axis as usize] {
                let start = if axis == Axis::Y { aabb } else { movement.aabb };
                let leg = Leg::go(&Corridor(self), start, axis, wanted, tolerance)?;
                movement.blocked[axis as usize] = leg.blocked;
            }
        }
        movement.on_ground = movement.blocked[1] & (delta[1] < 0.0);
        Ok(movement)
    }

    fn is_next_to_a_block(&self, aabb: Aabb, delta: [f64; 3]) -> bool {
        let whole = aabb.expand_towards(delta);
        let is_small = CellRange::meeting(whole).count() <= SMALL_REGION;
        let region = if is_small { whole } else { aabb }.inflate(EPSILON);
        let mut found = self.boxes.iter().any(|obstacle| obstacle.meets(region));
        self.scan(region, |block| {
            let bounds = block.ok().and_then(|block| block.bounds());
            found |= bounds.is_some_and(|bounds| bounds.meets(region));
        });
        found
    }
}

#[inline(always)]
fn is_tiny(part: f64) -> bool {
    // Doubling drops the sign, and zero wraps round to the top.
    let rank = |part: f64| (part.to_bits() << 1).wrapping_sub(1);
    rank(part) < rank(EPSILON)
}

#[inline(always)]
fn has_tiny_part([x, y, z]: [f64; 3]) -> bool {
    is_tiny(x) | is_tiny(y) | is_tiny(z)
}

#[inline(never)]
fn slide_among_boxes(
    nearby: (Cubes, &[Aabb]),
    aabb: &Aabb,
    delta: &[f64; 3],
    tolerance: f64,
) -> Result<Movement, QueryError> {
    slide(nearby, *aabb, *delta, tolerance)
}

#[inline(always)]
fn slide(
    mut around: impl Surroundings,
    aabb: Aabb,
    delta: [f64; 3],
    tolerance: f64,
) -> Result<Movement, QueryError> {
    let mut movement = Movement {
        delta,
        aabb,
        blocked: [false; 3],
        on_ground: false,
    };
    for axis in Axis::ALL {
        around.follow(aabb.inflate(-tolerance), axis);
    }
    movement.advance(&mut around, Axis::Y, tolerance)?;
    movement.on_ground = movement.blocked[1] & (delta[1] < 0.0);

    let level = [delta[0], 0.0, delta[2]];
    let mut path = movement.aabb.expand_towards(level).inflate(EPSILON);
    path.min[1] = movement.aabb.min[1] + tolerance;
    path.max[1] = movement.aabb.max[1] - tolerance;
    if around.is_surely_clear(path) {
        movement.aabb = movement.aabb.translate(level);
        return Ok(movement);
    }
    if delta[0].abs() < delta[2].abs() {
        movement.advance(&mut around, Axis::Z, tolerance)?;
        movement.advance(&mut around, Axis::X, tolerance)?;
    } else {
        movement.advance(&mut around, Axis::X, tolerance)?;
        movement.advance(&mut around, Axis::Z, tolerance)?;
    }
    Ok(movement)
}

impl Movement {
    /// Does this move get further across the ground?
    pub(super) fn gets_further_than(&self, other: &Movement) -> bool {
        let squared = |[x, _, z]: [f64; 3]| x * x + z * z;
        squared(self.delta) > squared(other.delta)
    }

    /// Makes the part of the move that is along `axis`.
    #[inline(always)]
    fn advance(
        &mut self,
        around: &mut impl Surroundings,
        axis: Axis,
        tolerance: f64,
    ) -> Result<(), QueryError> {
        let index = axis as usize;
        if self.delta[index] != 0.0 {
            let leg = Leg::go(around, self.aabb, axis, self.delta[index], tolerance)?;
            self.blocked[index] = leg.blocked;
            self.delta[index] = leg.delta;
            self.aabb.min[index] += leg.delta;
            self.aabb.max[index] += leg.delta;
            around.follow(self.aabb.inflate(-tolerance), axis);
        }
        Ok(())
    }
}
