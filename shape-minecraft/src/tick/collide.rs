//! Sliding and stepping up, bit for bit as Minecraft does.
//!
//! Minecraft lists the shapes that collide with the box around a move, and clips the move against each in turn.
//! Whether a shape is on that list, and where, matters only when a gap or a move is a hair from 0, or a gap is a hair
//! from the move. So a leg is first clipped against all the boxes nearby at once, and goes through the list only then.

use blockshapes::__private::shared::{Part, Solids};
use blockshapes::{Aabb, Axis, QueryError, StepRule};

use crate::EPSILON;
use crate::tick::budget::Budget;
use crate::vector::{add, along};

/// A distance up to this length may be on either side of Minecraft's tolerance.
const HAIR: f64 = 2.0 * EPSILON;
/// How far under its feet an entity that has not just landed looks for the floor, when it steps.
const TOUCH: f64 = 1e-5_f32 as f64;

/// What a move may run into.
pub(crate) struct Colliders<'a, S> {
    pub(crate) solids: &'a S,
    pub(crate) entities: &'a [Aabb],
    /// Only the entities that intersect this box count.
    pub(crate) entity_region: Aabb,
    pub(crate) budget: &'a Budget,
}

/// A shape's place on Minecraft's list: entities, then obstacles, then blocks by z, y and x.
type Place = (bool, [i32; 3]);

#[inline]
fn place_of(part: &Part) -> Place {
    let [x, y, z] = part.cell;
    (true, [z, y, x])
}

impl<S: Solids> Colliders<'_, S> {
    /// How far a box gets of the move `wanted`, if it slides and may step up by `step_height`.
    #[inline(always)]
    pub(crate) fn collide(
        &self,
        aabb: Aabb,
        wanted: [f64; 3],
        step_rule: StepRule,
        step_height: f32,
        on_ground: bool,
    ) -> Result<[f64; 3], QueryError> {
        let slid = self.slide(&aabb, wanted, || aabb.expand_towards(wanted))?;
        let has_landed = (wanted[1] < 0.0) & (slid[1] != wanted[1]);
        let is_hindered = (slid[0] != wanted[0]) | (slid[2] != wanted[2]);
        if !(is_hindered & (step_height > 0.0) & (has_landed | on_ground)) {
            return Ok(slid);
        }
        let stepped = match step_rule {
            StepRule::Legacy => self.step_up_legacy(&aabb, wanted, step_height.into(), slid)?,
            _ => self.step_up(&aabb, wanted, step_height, slid, has_landed)?,
        };
        Ok(stepped.unwrap_or(slid))
    }

    /// Takes the lowest step that gets further than `slid`.
    #[inline(never)]
    fn step_up(
        &self,
        aabb: &Aabb,
        [dx, _, dz]: [f64; 3],
        step_height: f32,
        slid: [f64; 3],
        has_landed: bool,
    ) -> Result<Option<[f64; 3]>, QueryError> {
        let base = aabb.translate([0.0, if has_landed { slid[1] } else { 0.0 }, 0.0]);
        let mut listed = base.expand_towards([dx, step_height.into(), dz]);
        listed.min[1] -= if has_landed { 0.0 } else { TOUCH };
        let mut tried = f32::NEG_INFINITY;
        loop {
            let candidate = |plane: f64| {
                let height = (plane - base.min[1]) as f32;
                let is_new = (height >= 0.0) & (height > tried) & (height != slid[1] as f32);
                if is_new { height.into() } else { f64::INFINITY }
            };
            let height = self.least_on_list(&listed, listed, |part, _| {
                lesser(candidate(part.min[1]), candidate(part.max[1]))
            })?;
            if height > step_height.into() {
                return Ok(None);
            }
            let [x, y, z] = self.slide(&base, [dx, height, dz], || listed)?;
            if gets_further([x, y, z], slid) {
                return Ok(Some([x, y - (aabb.min[1] - base.min[1]), z]));
            }
            tried = height as f32;
        }
    }

    /// Rises by the whole step, or as far as a ceiling over the path allows, goes across, and comes down again.
    #[inline(never)]
    fn step_up_legacy(
        &self,
        aabb: &Aabb,
        [dx, dy, dz]: [f64; 3],
        step_height: f64,
        slid: [f64; 3],
    ) -> Result<Option<[f64; 3]>, QueryError> {
        let level = [dx, 0.0, dz];
        let mut across = self.slide_freely(aabb, [dx, step_height, dz])?;
        let rise = self.slide_freely(&aabb.expand_towards(level), [0.0, step_height, 0.0])?;
        if rise[1] < step_height {
            let lower = add(self.slide_freely(&aabb.translate(rise), level)?, rise);
            if gets_further(lower, across) {
                across = lower;
            }
        }
        if !gets_further(across, slid) {
            return Ok(None);
        }
        let down = self.slide_freely(&aabb.translate(across), [0.0, dy - across[1], 0.0])?;
        Ok(Some(add(across, down)))
    }

    /// A slide that makes its own list of the shapes in its way.
    #[inline(never)]
    fn slide_freely(&self, aabb: &Aabb, wanted: [f64; 3]) -> Result<[f64; 3], QueryError> {
        self.slide(aabb, wanted, || aabb.expand_towards(wanted))
    }

    /// Slides among the shapes that collide with the box that `listed` gives.
    #[inline(always)]
    fn slide(
        &self,
        aabb: &Aabb,
        [dx, dy, dz]: [f64; 3],
        listed: impl Fn() -> Aabb + Copy,
    ) -> Result<[f64; 3], QueryError> {
        let mut aabb = *aabb;
        let y = self.go(&mut aabb, Axis::Y, dy, listed)?;
        // A shape that has cut the move short is on the list, and so drops the tiny parts, as an item's often are.
        let [dx, dz] = [dx, dz].map(|part| {
            if (y != dy) & (part.abs() < EPSILON) {
                0.0
            } else {
                part
            }
        });
        if self.is_level_path_clear(aabb, dx, dz) {
            Ok([dx, y, dz])
        } else if dx.abs() < dz.abs() {
            let z = self.go(&mut aabb, Axis::Z, dz, listed)?;
            Ok([self.go(&mut aabb, Axis::X, dx, listed)?, y, z])
        } else {
            let x = self.go(&mut aabb, Axis::X, dx, listed)?;
            Ok([x, y, self.go(&mut aabb, Axis::Z, dz, listed)?])
        }
    }

    /// Is it certain that nothing changes either level leg? One test of the boxes then serves both legs.
    #[inline]
    fn is_level_path_clear(&self, aabb: Aabb, dx: f64, dz: f64) -> bool {
        if (dx == 0.0) & (dz == 0.0) {
            return true;
        }
        let mut path = aabb.expand_towards([dx, 0.0, dz]).inflate(HAIR);
        [path.min[1], path.max[1]] = [aabb.min[1] + EPSILON, aabb.max[1]];
        self.solids
            .as_neighbourhood()
            .is_some_and(|near| !near.intersects(path))
            & !(is_a_hair(dx) | is_a_hair(dz))
            & self.entities.is_empty()
    }

    /// Moves the box along one axis as far as it goes, and returns how far that is.
    #[inline(always)]
    fn go(
        &self,
        aabb: &mut Aabb,
        axis: Axis,
        wanted: f64,
        listed: impl Fn() -> Aabb,
    ) -> Result<f64, QueryError> {
        if wanted == 0.0 {
            return Ok(0.0);
        }
        let (index, length, positive) = (axis as usize, wanted.abs(), wanted > 0.0);
        let mut distance = 0.0;
        let is_settled = self.solids.as_neighbourhood().is_some_and(|near| {
            let face = near.first_face(shrunk_by_tolerance(*aabb), axis, positive);
            distance = lesser(
                [aabb.min[index] - face, face - aabb.max[index]][usize::from(positive)],
                length,
            );
            !((length <= HAIR) | is_a_hair(distance) | is_a_hair(length - distance))
                & self.entities.is_empty()
        });
        if !is_settled {
            distance = self.distance_by_list(&{ *aabb }, index, wanted, &listed())?;
        }
        // Adding zero turns -0 into 0.
        let moved = distance * 1.0_f64.copysign(wanted) + 0.0;
        aabb.min[index] += moved;
        aabb.max[index] += moved;
        Ok(moved)
    }

    /// How far a box gets in the direction of `wanted`, by the list. Before each shape, what is left of the move becomes 0 if
    /// it is under the tolerance. So a gap that small is crossed only if the last shape alone leaves it.
    #[inline(never)]
    fn distance_by_list(
        &self,
        aabb: &Aabb,
        axis: usize,
        wanted: f64,
        listed: &Aabb,
    ) -> Result<f64, QueryError> {
        let (shrunk, length) = (shrunk_by_tolerance(*aabb), wanted.abs());
        if length < EPSILON {
            let is_list_empty = self.last_on_list(listed)?.is_none();
            return Ok(if is_list_empty { length } else { 0.0 });
        }
        let gap_to = |part: Aabb| {
            let is_level = |side: usize| {
                (side == axis)
                    | (part.max[side] > shrunk.min[side]) & (part.min[side] < shrunk.max[side])
            };
            let (is_ahead, gap) = match wanted > 0.0 {
                true => (
                    part.min[axis] >= shrunk.max[axis],
                    part.min[axis] - aabb.max[axis],
                ),
                false => (
                    part.max[axis] <= shrunk.min[axis],
                    aabb.min[axis] - part.max[axis],
                ),
            };
            if is_ahead & is_level(0) & is_level(1) & is_level(2) {
                gap
            } else {
                f64::INFINITY
            }
        };
        let path = aabb.expand_towards(along(axis, wanted));
        let distance = lesser(
            self.least_on_list(listed, path, |part, _| gap_to(part))?,
            length,
        );
        if distance == 0.0 || distance >= EPSILON {
            return Ok(distance);
        }
        let last = self.last_on_list(listed)?;
        let before_the_last = |part, place| {
            if Some(place) == last {
                f64::INFINITY
            } else {
                gap_to(part)
            }
        };
        Ok(
            if self.least_on_list(listed, path, before_the_last)? < EPSILON {
                0.0
            } else {
                distance
            },
        )
    }

    fn listed_entities(&self) -> Result<impl Iterator<Item = (Aabb, Place)>, QueryError> {
        self.budget.spend(self.entities.len() as u64)?;
        let entities = (0..).zip(self.entities);
        Ok(entities
            .filter(|(_, entity)| entity.intersects(self.entity_region))
            .map(|(index, &entity)| (entity, (false, [index; 3]))))
    }

    /// The place of the last shape that collides with `listed`.
    fn last_on_list(&self, listed: &Aabb) -> Result<Option<Place>, QueryError> {
        let mut last = self.listed_entities()?.last().map(|(_, place)| place);
        self.solids.for_each_part(*listed, |part| {
            if part.reaches_into(listed, EPSILON) {
                last = last.max(Some(place_of(part)));
            }
        })?;
        Ok(last)
    }

    /// The least `measure` of any box of the shapes that collide with `listed`. A block is on the list with all its
    /// boxes, if one of them collides. Blocks that are outside `region` may be passed over.
    #[inline]
    fn least_on_list(
        &self,
        listed: &Aabb,
        region: Aabb,
        measure: impl Fn(Aabb, Place) -> f64,
    ) -> Result<f64, QueryError> {
        let of_entities = self
            .listed_entities()?
            .map(|(entity, place)| measure(entity, place));
        let mut least = of_entities.fold(f64::INFINITY, lesser);
        let (mut cell, mut least_of_block, mut is_listed) = ([0; 3], f64::INFINITY, false);
        self.solids.for_each_part(region, |part| {
            let is_same_block =
                (part.cell[0] == cell[0]) & (part.cell[1] == cell[1]) & (part.cell[2] == cell[2]);
            let so_far = [f64::INFINITY, least_of_block][usize::from(is_same_block)];
            least_of_block = lesser(measure(part.aabb(), place_of(part)), so_far);
            is_listed = is_listed & is_same_block | part.reaches_into(listed, EPSILON);
            least = lesser(
                [f64::INFINITY, least_of_block][usize::from(is_listed)],
                least,
            );
            cell = part.cell;
        })?;
        Ok(least)
    }
}

/// The box shrunk by the tolerance. A face that is exactly on one of its high sides counts as within the box in Minecraft,
/// so the high sides are moved out by the least amount.
#[inline]
fn shrunk_by_tolerance(aabb: Aabb) -> Aabb {
    let Aabb { min, max } = aabb.inflate(-EPSILON);
    // This is `f64::next_up` with no branch: a hair over half a unit in the last place rounds up to a whole one.
    let next_up =
        |at: f64| at + (at.abs() * (f64::EPSILON / 2.0 * (1.0 + f64::EPSILON)) + f64::MIN_POSITIVE);
    Aabb::new(min, [next_up(max[0]), next_up(max[1]), next_up(max[2])])
}

#[inline]
fn is_a_hair(distance: f64) -> bool {
    (distance != 0.0) & (distance.abs() <= HAIR)
}

#[inline]
fn gets_further([x, _, z]: [f64; 3], [other_x, _, other_z]: [f64; 3]) -> bool {
    x * x + z * z > other_x * other_x + other_z * other_z
}

/// `f64::min` in one instruction, for numbers that are not NaN.
#[inline]
fn lesser(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}
