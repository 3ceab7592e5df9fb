//! Stepping up, by Minecraft's rules.

use super::Movement;
use super::slide::{is_small, margin_for};
use crate::math::lesser;
use crate::world::cells::MARGIN;
use crate::world::checks::{check_box, check_point};
use crate::world::depenetration::PIXEL;
use crate::world::mask::Row;
use crate::world::neighbourhood::{Detail, Nearby, Part, Probe};
use crate::world::{BlockSource, World};
use crate::{Aabb, Axis, EPSILON, QueryError, StepRule};

/// How far Minecraft looks past a box for what it is touching.
const TOUCH: f64 = 1e-5;
/// A taller region may not fit a window, and is slower to gather.
const TALLEST_AT_ONCE: f64 = 3.0;

impl<'shapes, F: BlockSource<'shapes>> World<'_, F> {
    /// [Slides](World::slide), and steps up onto anything no higher than `step_height` that is in
    /// the way. A player's step is 0.6.
    ///
    /// `on_ground` comes from the entity's last move. An entity steps only if that is true or it lands in this
    /// move, and only if stepping gets it further than sliding does. The world's [`StepRule`] says how. With a
    /// step height of 0 or less it never steps.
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
    /// As for a slide, with the step counted as part of the move. The budget of 2^22 cells is for all the
    /// heights that it tries together, and each plane or obstacle that it looks at counts as a cell.
    #[doc(alias = "collide", alias = "maxUpStep")]
    #[inline]
    pub fn walk(
        &self,
        aabb: Aabb,
        delta: impl Into<[f64; 3]>,
        step_height: f64,
        on_ground: bool,
    ) -> Result<Movement, QueryError> {
        Nearby::new(self.move_query()).walk_entity(aabb, delta.into(), step_height, on_ground)
    }
}

impl<'shapes, F: BlockSource<'shapes>> Nearby<'_, F> {
    /// [`World::walk`], by the world's settings.
    #[inline]
    fn walk_entity(
        &mut self,
        aabb: Aabb,
        delta: [f64; 3],
        step_height: f64,
        on_ground: bool,
    ) -> Result<Movement, QueryError> {
        check_point([0.0, step_height, 0.0])?;
        let tolerance = self.query.settings().tolerance;
        self.move_entity(&aabb, &delta, PIXEL, |near, aabb| {
            near.walk(aabb, &delta, step_height, on_ground, tolerance)
        })
    }

    #[inline]
    fn walk(
        &mut self,
        aabb: &Aabb,
        delta: &[f64; 3],
        step_height: f64,
        on_ground: bool,
        tolerance: f64,
    ) -> Result<Movement, QueryError> {
        // The room for a step is usually air, so gathering that room now costs less than a second gather would.
        let path = aabb
            .expand_towards(*delta)
            .inflate(self.margin_of_gather(tolerance));
        let mut region = path.inflate(TOUCH);
        region.max[1] += step_height;
        if (step_height > 0.0) & (region.size()[1] < TALLEST_AT_ONCE) & !self.covers(path) {
            self.cover_in(Detail::Solid, region);
        }
        let mut outcome = self.slide(aabb, delta, tolerance);
        if let Ok(slid) = &mut outcome
            && slid.may_step(step_height, on_ground)
        {
            let stepped = match self.query.settings().step_rule {
                StepRule::Current => self.step_up(*aabb, *delta, step_height, slid, tolerance)?,
                StepRule::Legacy => {
                    self.step_up_legacy(*aabb, *delta, step_height, slid, tolerance)?
                }
            };
            *slid = stepped.unwrap_or(*slid);
        }
        outcome
    }

    #[inline(never)]
    fn step_up(
        &mut self,
        start: Aabb,
        [dx, dy, dz]: [f64; 3],
        step_height: f64,
        slid: &Movement,
        tolerance: f64,
    ) -> Result<Option<Movement>, QueryError> {
        let drop = if slid.on_ground { slid.delta[1] } else { 0.0 };
        let base = start.translate([0.0, drop, 0.0]);
        let highest = step_height as f32;
        let mut column = base.expand_towards([0.0, highest.into(), 0.0]);
        if !slid.on_ground {
            // Takes in the floor, so that a jumping entity may try a step of no height.
            column.min[1] -= TOUCH;
        }
        let whole = column.expand_towards([dx, 0.0, dz]);
        check_box(whole)?;
        self.cover(whole.inflate(margin_for(tolerance) + MARGIN));
        // Only the block that stopped the last try can lead to a better one. So a long move looks for heights
        // only where that try stopped.
        let mut last_try = match is_small(whole) {
            true => None,
            false => Some(self.slide(&base, &[dx, 0.0, dz], tolerance)?.delta),
        };
        let mut heights = Heights::new(base.min[1], highest, slid.delta[1] as f32, tolerance);
        loop {
            match last_try {
                None => self.find_heights(whole, &mut heights)?,
                Some([x, _, z]) => {
                    let corner = if dx.abs() < dz.abs() {
                        [0.0, 0.0, z]
                    } else {
                        [x, 0.0, 0.0]
                    };
                    let past = [dx, 0.0, dz].map(|part| part.clamp(-TOUCH, TOUCH));
                    for offset in [[0.0; 3], corner, [x, 0.0, z]] {
                        let region = column.translate(offset).expand_towards(past);
                        self.find_heights(region, &mut heights)?;
                    }
                }
            }
            let Some(height) = heights.take_lowest() else {
                return Ok(None);
            };
            let mut stepped = self.slide(&base, &[dx, height, dz], tolerance)?;
            if stepped.gets_further_than(slid) {
                stepped.delta[1] += drop;
                stepped.blocked[1] = stepped.delta[1] != dy;
                stepped.on_ground = stepped.blocked[1] && dy < 0.0;
                return Ok(Some(stepped));
            }
            last_try = last_try.and(Some(stepped.delta));
        }
    }

    /// Offers the y planes of each block and obstacle that overlaps `region`.
    fn find_heights(&self, region: Aabb, heights: &mut Heights) -> Result<(), QueryError> {
        let shrunk = region.inflate(-lesser(heights.tolerance, EPSILON));
        let query = &self.query;
        let mut planes = 0;
        if let Some(blocks) = self.whole_blocks(shrunk).filter(|_| shrunk.has_volume()) {
            let shrunk = Probe::new(shrunk);
            for block in blocks.filter(|block| block.iter().any(|part| part.intersects(&shrunk))) {
                for aabb in block.iter().map(Part::aabb) {
                    heights.offer(aabb.min[1]);
                    heights.offer(aabb.max[1]);
                }
            }
        } else {
            let cubes = |(heights, _): &mut (&mut Heights, &mut u64), row: Row| {
                heights.offer(row.first[1].into());
                heights.offer((row.first[1] + 1).into());
            };
            let visitor = &mut (&mut *heights, &mut planes);
            query.scan(
                &query.around(shrunk),
                visitor,
                cubes,
                |(heights, planes), block| {
                    if block.fault().is_none() && block.intersects_box(shrunk) {
                        let boundaries = block.shape().boundaries(Axis::Y);
                        **planes += boundaries.len() as u64;
                        boundaries.for_each(|plane| heights.offer(block.plane(1, plane)));
                    }
                },
            )?;
        }
        query.for_each_obstacle(region, |_, obstacle| {
            if obstacle.intersects_box(region) {
                heights.offer(obstacle.min[1]);
                heights.offer(obstacle.max[1]);
                planes += 2;
            }
        })?;
        query.budget.spend(planes)
    }
}

impl Movement {
    /// Does this move get further across the ground?
    pub(super) fn gets_further_than(&self, other: &Movement) -> bool {
        let squared = |[x, _, z]: [f64; 3]| x * x + z * z;
        squared(self.delta) > squared(other.delta)
    }

    /// Might a step get further than this slide? `was_on_ground` says whether the entity's last move ended on the ground.
    #[inline]
    fn may_step(&self, step_height: f64, was_on_ground: bool) -> bool {
        (step_height > 0.0) & (self.blocked[0] | self.blocked[2]) & (was_on_ground | self.on_ground)
    }
}

/// The heights to try, lowest first. All the planes are offered again before each try, so no list of them is
/// needed.
struct Heights {
    feet: f64,
    highest: f32,
    /// The height that the slide has tried already.
    skipped: f32,
    tolerance: f64,
    tried: f64,
    lowest: f64,
}

impl Heights {
    fn new(feet: f64, highest: f32, skipped: f32, tolerance: f64) -> Heights {
        Heights {
            feet,
            highest,
            skipped,
            tolerance,
            tried: f64::NEG_INFINITY,
            lowest: f64::INFINITY,
        }
    }

    #[inline]
    fn offer(&mut self, plane: f64) {
        let exact = plane - self.feet;
        if !(0.0..=self.highest).contains(&(exact as f32)) || exact as f32 == self.skipped {
            return;
        }
        let clears = |height: &f64| self.feet + height + self.tolerance >= plane;
        let roundings = [f64::from(exact as f32), exact];
        let height = roundings
            .into_iter()
            .find(clears)
            .unwrap_or(exact.next_up());
        if height > self.tried {
            self.lowest = lesser(height, self.lowest);
        }
    }

    fn take_lowest(&mut self) -> Option<f64> {
        self.tried = core::mem::replace(&mut self.lowest, f64::INFINITY);
        self.tried.is_finite().then_some(self.tried)
    }
}
