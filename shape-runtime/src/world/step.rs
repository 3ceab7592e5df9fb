//! Stepping up, by Minecraft's rules.

use super::cells::CellRange;
use super::checks::{CellBudget, check_box, check_point};
use super::slide::SMALL_REGION;
use super::source::Found;
use super::window::{Window, occupied_slices, ones};
use super::{BlockSource, Movement, World};
use crate::aabb::lesser;
use crate::{Aabb, Axis, EPSILON, QueryError};

/// How far the game looks past a box for what it is touching.
const TOUCH: f64 = 1e-5;

/// How an entity steps up, for [`World::with_step_rule`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum StepRule {
    /// That of Minecraft 1.21 and later. The entity takes the lowest step that gets it further than
    /// sliding does. Heights are rounded to `f32`, as in the game, unless that would leave the entity
    /// below the ledge.
    #[default]
    Current,
    /// That of Minecraft before 1.21. The entity rises by its whole step height, or as far as a ceiling
    /// lets it, goes across, and comes down again. On a move over more than 4,096 cells, a ceiling
    /// that is over 32 blocks away is not ducked under.
    Legacy,
}

impl<'shapes, F: BlockSource<'shapes>> World<'_, F> {
    /// [Slides](World::slide), and steps up onto anything no higher than `step_height` that is in
    /// the way. A player's step is 0.6.
    ///
    /// `on_ground` is that of the entity's last move. An entity steps only if that is true or it
    /// lands in this move, and only if that gets it further than sliding does. The world's
    /// [`StepRule`] says how. A step height of 0 or less never steps.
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
    #[doc(alias = "collide", alias = "maxUpStep")]
    #[inline]
    pub fn walk(
        &self,
        aabb: Aabb,
        delta: impl Into<[f64; 3]>,
        step_height: f64,
        on_ground: bool,
    ) -> Result<Movement, QueryError> {
        let delta = delta.into();
        check_point([0.0, step_height, 0.0])?;
        if self.has_f32_positions {
            return self.move_rounded(aabb.copied_for_slow_path(), |aabb, tolerance| {
                self.walk_box(aabb, delta, step_height, on_ground, tolerance)
            });
        }
        self.walk_box(aabb, delta, step_height, on_ground, self.tolerance)
    }

    #[inline(always)]
    fn walk_box(
        &self,
        aabb: Aabb,
        delta: [f64; 3],
        step_height: f64,
        on_ground: bool,
        tolerance: f64,
    ) -> Result<Movement, QueryError> {
        let mut outcome = self.slide_box(aabb, delta, tolerance);
        if let Ok(slid) = &outcome
            && (step_height > 0.0)
                & (slid.blocked[0] | slid.blocked[2])
                & (on_ground | slid.on_ground)
            && let Some(stepped) = match self.step_rule {
                StepRule::Current => self.step_up(aabb, delta, step_height, slid, tolerance),
                StepRule::Legacy => self.step_up_legacy(aabb, delta, step_height, slid, tolerance),
            }
            .transpose()
        {
            outcome = stepped;
        }
        outcome
    }

    #[inline(never)]
    fn step_up(
        &self,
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
        // On a long diagonal, the box around the move would grow with the square of its length. Only
        // what stopped the last try can lead to a better one, so that is where we look then.
        let is_long = CellRange::meeting(whole).count() > SMALL_REGION;
        let mut last_try = match is_long {
            true => Some(self.slide_box(base, [dx, 0.0, dz], tolerance)?.delta),
            false => None,
        };

        let mut budget = CellBudget::new(self.reach).times(4);
        let mut heights = Heights::new(base.min[1], highest, slid.delta[1] as f32, tolerance);
        loop {
            match last_try {
                None => self.find_heights(whole, &mut heights, &mut budget)?,
                Some([x, _, z]) => {
                    let corner = if dx.abs() < dz.abs() {
                        [0.0, 0.0, z]
                    } else {
                        [x, 0.0, 0.0]
                    };
                    let past = [dx, 0.0, dz].map(|part| part.clamp(-TOUCH, TOUCH));
                    for offset in [[0.0; 3], corner, [x, 0.0, z]] {
                        let region = column.translate(offset).expand_towards(past);
                        self.find_heights(region, &mut heights, &mut budget)?;
                    }
                }
            }
            let Some(height) = heights.take_lowest() else {
                return Ok(None);
            };
            let mut stepped = self.slide_box(base, [dx, height, dz], tolerance)?;
            if stepped.gets_further_than(slid) {
                stepped.delta[1] += drop;
                stepped.blocked[1] = stepped.delta[1] != dy;
                stepped.on_ground = stepped.blocked[1] && dy < 0.0;
                return Ok(Some(stepped));
            }
            if let Some(last_try) = &mut last_try {
                *last_try = stepped.delta;
                for leg in [[last_try[0], 0.0, 0.0], [0.0, 0.0, last_try[2]]] {
                    budget.spend_on(CellRange::meeting(base.expand_towards(leg)))?;
                }
            }
        }
    }

    /// Offers the y planes of each block and obstacle that overlaps `region`.
    fn find_heights(
        &self,
        region: Aabb,
        heights: &mut Heights,
        budget: &mut CellBudget,
    ) -> Result<(), QueryError> {
        let cells = CellRange::reaching(region, self.reach);
        budget.spend_on(cells)?;
        let core = region.inflate(-lesser(heights.tolerance, EPSILON));
        let mut planes = 2 * self.boxes.len() as u64;
        let mut visit = |found: Found<'_>| {
            if let Ok(block) = found
                && block.meets(core)
            {
                for plane in block.shape().boundaries(Axis::Y) {
                    heights.offer(block.plane(1, plane));
                    planes += 1;
                }
            }
        };
        let is_ordinary = self.has_usual_reach & core.has_volume();
        match is_ordinary.then(|| Window::new(cells)).flatten() {
            None => self.source.scan(cells, region, visit),
            Some(window) => {
                let cubes = self.source.scan_window(window, &region, &mut visit);
                let layers = occupied_slices(cubes & window.bits(CellRange::meeting(core)), 1);
                for plane in ones((layers | layers << 1).into()) {
                    heights.offer((cells.first[1] + plane as i32).into());
                }
            }
        }
        for obstacle in self.boxes.iter().filter(|obstacle| obstacle.meets(region)) {
            heights.offer(obstacle.min[1]);
            heights.offer(obstacle.max[1]);
        }
        budget.spend(planes)
    }
}

/// The heights to try, lowest first. The planes are offered again for each, which saves a list.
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
