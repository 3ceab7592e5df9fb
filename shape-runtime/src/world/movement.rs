//! Sliding and stepping up, by Minecraft's rules.

use super::cells::{check_box, check_point};
use super::nearby::Nearby;
use super::{Source, World};
use crate::aabb::lesser;
use crate::query::gap_to_box;
use crate::{Aabb, Axis, EPSILON, QueryError};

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

impl Movement {
    fn horizontal_distance_squared(&self) -> f64 {
        self.delta[0] * self.delta[0] + self.delta[2] * self.delta[2]
    }
}

impl<'shapes, F: Source<'shapes>> World<'_, F> {
    /// Moves a box by `delta` as far as it goes, one axis at a time: y, then the longer of x and z
    /// (x if they are equal), then the other.
    ///
    /// Each axis is a [sweep](crate::Shape::sweep), so nothing tunnels at any speed, and a box that
    /// is already inside a block can leave it. Next to a block, a part of the move that is under
    /// 1e-7 becomes 0.
    ///
    /// # Errors
    ///
    /// If the box is inverted; if a number is not finite; if the move starts or ends beyond 2^28;
    /// or if the box that holds the whole move spans more than 2^20 cells, or an unknown state.
    pub fn slide(&self, aabb: Aabb, delta: impl Into<[f64; 3]>) -> Result<Movement, QueryError> {
        let delta = delta.into();
        self.check(aabb)?;
        check_box(aabb.translate(delta))?;
        let mut nearby = Nearby::new(self);
        nearby.gather(aabb.expand_towards(delta))?;
        nearby.slide(aabb, delta)
    }

    /// [Slides](World::slide), and steps up onto anything no higher than `step_height` that is in
    /// the way. A player's step is 0.6.
    ///
    /// `on_ground` is that of the entity's last move. An entity steps only if that is true or it
    /// lands in this move. It takes the lowest step that gets it further than sliding does; heights
    /// are rounded to `f32`, as in Minecraft. A step height of 0 or less never steps.
    ///
    /// ```
    /// # use blockshapes::{Aabb, Shape, World};
    /// let floor_and_slab = [
    ///     Aabb::new([-9.0, -1.0, -9.0], [9.0, 0.0, 9.0]),
    ///     Aabb::new([1.0, 0.0, 0.0], [2.0, 0.5, 1.0]),
    /// ];
    /// let world = World::new(Aabb::CELL, |cell| Shape::empty().at(cell)).with_boxes(&floor_and_slab);
    /// let player = Aabb::from_feet([0.7, 0.0, 0.5], 0.6, 1.8);
    /// assert_eq!(world.walk(player, [0.2, -0.08, 0.0], 0.6, true)?.delta, [0.2, 0.5, 0.0]);
    /// assert_eq!(world.walk(player, [0.2, -0.08, 0.0], 0.4, true)?.delta, [0.0, 0.0, 0.0]);
    /// # Ok::<(), blockshapes::QueryError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for a slide, with the step counted as part of the move. Also if the heights that it tries
    /// take more than 2^22 visits to cells, planes and obstacles between them.
    pub fn walk(
        &self,
        aabb: Aabb,
        delta: impl Into<[f64; 3]>,
        step_height: f64,
        on_ground: bool,
    ) -> Result<Movement, QueryError> {
        let delta = delta.into();
        check_point([0.0, step_height, 0.0])?;
        let slid = self.slide(aabb, delta)?;
        let hindered = slid.blocked[0] || slid.blocked[2];
        if step_height > 0.0 && hindered && (on_ground || slid.on_ground) {
            Ok(self
                .step_up(aabb, delta, step_height, &slid)?
                .unwrap_or(slid))
        } else {
            Ok(slid)
        }
    }

    fn step_up(
        &self,
        start: Aabb,
        [dx, dy, dz]: [f64; 3],
        step_height: f64,
        slid: &Movement,
    ) -> Result<Option<Movement>, QueryError> {
        let drop = if slid.on_ground { slid.delta[1] } else { 0.0 };
        let base = start.translate([0.0, drop, 0.0]);
        let highest = step_height as f32;
        let mut region = base.expand_towards([dx, highest.into(), dz]);
        if !slid.on_ground {
            // Takes in the floor, so that a jumping entity may try a step of no height.
            region.min[1] -= 1e-5;
        }
        check_box(region)?;
        let mut nearby = Nearby::new(self);
        nearby.gather(region)?;

        let mut tried = -1.0;
        loop {
            let height = nearby.next_height(region, base.min[1], tried)?;
            if height > highest {
                return Ok(None);
            }
            tried = height;
            if height == slid.delta[1] as f32 {
                continue;
            }
            let mut stepped = nearby.slide(base, [dx, height.into(), dz])?;
            if stepped.horizontal_distance_squared() > slid.horizontal_distance_squared() {
                stepped.delta[1] += drop;
                stepped.blocked[1] = stepped.delta[1] != dy;
                stepped.on_ground = stepped.blocked[1] && dy < 0.0;
                return Ok(Some(stepped));
            }
        }
    }
}

impl<'shapes, F: Source<'shapes>> Nearby<'_, 'shapes, F> {
    #[inline]
    fn slide(&mut self, aabb: Aabb, delta: [f64; 3]) -> Result<Movement, QueryError> {
        let mut movement = Movement {
            delta,
            aabb,
            blocked: [false; 3],
            on_ground: false,
        };
        self.advance(&mut movement, Axis::Y)?;
        // Each axis has one call, which keeps the code small and its indices constant.
        let mut is_turn_of_z = delta[0].abs() < delta[2].abs();
        for _ in 0..2 {
            match is_turn_of_z {
                true => self.advance(&mut movement, Axis::Z)?,
                false => self.advance(&mut movement, Axis::X)?,
            }
            is_turn_of_z = !is_turn_of_z;
        }
        movement.on_ground = movement.blocked[1] & (delta[1] < 0.0);
        Ok(movement)
    }

    /// Makes the part of the move that is along `axis`.
    #[inline(always)]
    fn advance(&mut self, movement: &mut Movement, axis: Axis) -> Result<(), QueryError> {
        let aabb = movement.aabb;
        let index = axis as usize;
        let wanted = movement.delta[index];
        if wanted == 0.0 {
            return Ok(());
        }
        let positive = wanted > 0.0;
        let tolerance = self.world.tolerance;
        let mut gap = f64::INFINITY;
        if let Some(kept) = self.kept() {
            for &(shape, origin) in kept {
                gap = lesser(
                    shape.gap(aabb.relative_to(origin), axis, positive, tolerance),
                    gap,
                );
            }
        } else {
            gap = self.gap_in_crowd(&aabb.copied_for_slow_path(), axis, wanted)?;
        }
        for &obstacle in self.world.boxes {
            gap = lesser(gap_to_box(obstacle, aabb, axis, positive, tolerance), gap);
        }
        let blocked = gap < wanted.abs();
        let allowed = if wanted.abs() < EPSILON && (blocked || !self.is_empty()) {
            0.0
        } else {
            // Adding zero turns -0 into 0.
            lesser(gap, wanted.abs()) * 1.0_f64.copysign(wanted) + 0.0
        };
        movement.blocked[index] = blocked;
        movement.delta[index] = allowed;
        movement.aabb.min[index] += allowed;
        movement.aabb.max[index] += allowed;
        Ok(())
    }

    #[cold]
    fn gap_in_crowd(&mut self, aabb: &Aabb, axis: Axis, wanted: f64) -> Result<f64, QueryError> {
        let mut delta = [0.0; 3];
        let mut gap = f64::INFINITY;
        let tolerance = self.world.tolerance;
        delta[axis as usize] = wanted;
        self.for_each(aabb.expand_towards(delta), |shape, origin| {
            gap = lesser(
                shape.gap(aabb.relative_to(origin), axis, wanted > 0.0, tolerance),
                gap,
            );
        })?;
        Ok(gap)
    }

    /// Among the y planes of the solids in `region`, the least height over `feet` that is not
    /// negative and is greater than `tried`. Asking again for each spares a list to sort.
    fn next_height(&mut self, region: Aabb, feet: f64, tried: f32) -> Result<f32, QueryError> {
        let mut next = f32::INFINITY;
        let mut visits = 0;
        let mut consider = |plane: f64| {
            let height = (plane - feet) as f32;
            visits += 1;
            if height >= 0.0 && height > tried {
                next = next.min(height);
            }
        };
        let world = self.world;
        self.for_each(region, |shape, origin| {
            if shape.overlaps(region.relative_to(origin)) {
                shape
                    .boundaries(Axis::Y)
                    .for_each(|plane| consider(plane + origin[1]));
            }
        })?;
        for obstacle in world.boxes.iter().filter(|obstacle| obstacle.meets(region)) {
            consider(obstacle.min[1]);
            consider(obstacle.max[1]);
        }
        self.spend(visits + world.boxes.len() as u64)?;
        Ok(next)
    }
}
