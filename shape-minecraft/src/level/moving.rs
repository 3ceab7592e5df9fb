//! An entity's whole move: sneaking, sliding, stepping up, and the ground after it.

use blockshapes::__private::shared::{CellRange, Neighbourhood};
use blockshapes::{Aabb, QueryError, StepRule};

use super::solids::{InSection, LevelSolids, cells_reaching};
use super::survey::{Survey, layers, only_section};
use super::{Chunks, Level, Masks};
use crate::budget::Budget;
use crate::checks::{check, check_finite, check_obstacles};
use crate::tick::collide::Colliders;
use crate::tick::ground::{ITEM_FRICTION_DEPTH, supporting};
use crate::tick::sneak::is_clear;
use crate::tick::travel::{Moved, Travel};
use crate::{Body, EPSILON};

/// More than any rule looks past the path of a move, its step and its sneaking.
const MARGIN: f64 = 2e-5;

/// A move that has been asked for, and checked.
struct Attempt<'a> {
    delta: [f64; 3],
    entities: &'a [Aabb],
    /// Whether the body may back off from an edge.
    backs_off: bool,
}

impl<C: Chunks> Level<'_, C> {
    /// Moves a body by `delta` as far as it goes, bit for bit as Minecraft does, and updates its position, whether it is
    /// on the ground, and its fall distance.
    ///
    /// `entities` are the boxes of the solid entities nearby, such as boats and shulkers, without the body's own. Pass
    /// more than you need: the level picks those that Minecraft would.
    ///
    /// 1. A sneaking player backs off from edges.
    /// 2. The body slides one axis at a time, and steps up onto what is low. It is not stopped by a box that it is
    ///    already inside.
    /// 3. Water ends its fall, and so does a ladder or a cobweb that a fast move passes through.
    ///
    /// ```
    /// use blockshapes_minecraft::v26_1::{OakSlab, Stone, VERSION};
    /// use blockshapes_minecraft::{Body, ChunkMap};
    ///
    /// let mut map = ChunkMap::new(&VERSION);
    /// map.fill([0, -1, 0], |_| Stone.state())?;
    /// map.set([9, 0, 8], OakSlab::default().state())?;
    ///
    /// let mut cow = Body::new([8.5, 0.0, 8.5], 0.9, 1.4);
    /// let moved = map.level().move_body(&mut cow, [0.25, -0.08, 0.0], &[])?;
    /// assert_eq!(cow.position, [8.75, 0.5, 8.5]);
    /// assert_eq!(moved.supporting.unwrap().cell, [9, 0, 8]);
    /// # Ok::<(), blockshapes_minecraft::blockshapes::QueryError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// See [`Level`]. The body is then as it was.
    #[doc(alias = "move")]
    #[inline]
    pub fn move_body(&self, body: &mut Body, delta: impl Into<[f64; 3]>, entities: &[Aabb]) -> Result<Moved, QueryError> {
        let delta @ [dx, dy, dz] = delta.into();
        let backs_off = body.is_player & body.is_sneaking & !body.is_flying & (dy <= 0.0) & ((dx != 0.0) | (dz != 0.0));
        self.attempt(body, &Attempt { delta, entities, backs_off })
    }

    /// [`Level::move_body`], for the push of a piston or a shulker, which sneaking does not resist. The limit of 0.51 a
    /// tick on what pistons push is yours to apply.
    ///
    /// # Errors
    ///
    /// See [`Level`]. The body is then as it was.
    #[inline]
    pub fn push_body(&self, body: &mut Body, delta: impl Into<[f64; 3]>, entities: &[Aabb]) -> Result<Moved, QueryError> {
        self.attempt(body, &Attempt { delta: delta.into(), entities, backs_off: false })
    }

    fn attempt(&self, body: &mut Body, attempt: &Attempt<'_>) -> Result<Moved, QueryError> {
        let swept = body.aabb().expand_towards(attempt.delta);
        check(swept, [body.step_height.into(), body.boat_top.unwrap_or(0.0), body.eye_height.into()])?;
        check_finite(body.fall_distance)?;
        if (body.width < 0.0) | (body.height < 0.0) {
            return Err(QueryError::Inverted);
        }
        let region = region_of(body, swept, attempt);
        let mut is_alone = true;
        if !(attempt.entities.is_empty() & self.boxes.is_empty()) {
            self.boxes_check.and(check_obstacles(attempt.entities))?;
            is_alone = !attempt.entities.iter().chain(self.boxes).any(|other| other.intersects(region));
        }

        let (cells, reaching) = (CellRange::holding(swept), cells_reaching(&region));
        let (budget, mut survey) = (Budget::default(), Survey::UNKNOWN);
        let solids = LevelSolids::new(self, body, &budget);
        let mut near = Neighbourhood::new(&solids);
        if let Some(position) = only_section(reaching).filter(|_| !body.walks_on_lava) {
            let finished = self.lend(
                position,
                #[inline(always)]
                |section| {
                    survey = Survey::of(section.masks, cells);
                    if is_alone & !may_overhang(section.masks, reaching)
                        && let Some((travel, supporting)) = self.shortcut(body, attempt, cells, survey)
                    {
                        let state_at = |cell| self.version.known(section.state(cell), cell);
                        return Some(travel.conclude(self.version, body, supporting, state_at));
                    }
                    near.cover_from(&InSection { solids: &solids, section, position }, region);
                    None
                },
            );
            if let Ok(Some(moved)) = finished {
                return moved;
            }
        } else {
            survey = self.survey(cells);
        }
        near.cover(region);
        self.move_among(&near, body, attempt, survey.acting() != 0)
    }

    /// The move and the supporting block, if the body's path is dry and has only air, or only a floor of cubes that the
    /// body stands on. Most moves are such, and need no boxes. Nothing may overhang into the path.
    #[inline(always)]
    fn shortcut(&self, body: &Body, attempt: &Attempt<'_>, cells: CellRange, survey: Survey) -> Option<(Travel, Option<[i32; 3]>)> {
        let wanted @ [dx, dy, dz] = attempt.delta;
        if (survey.lookups() | survey.acting() != 0) | body.is_remote {
            return None;
        }
        if survey.cubes() == 0 {
            return (!attempt.backs_off).then(|| (Travel::new(self.version, body, wanted, wanted), None));
        }
        // Beside any shape, a part of a move that is under the tolerance is dropped.
        let kept = |part: f64| if part.abs() < EPSILON { 0.0 } else { part };
        let travel = Travel::new(self.version, body, wanted, [kept(dx), 0.0, kept(dz)]);
        // Just short of the next cell, rounding decides which block is the nearest.
        let under = CellRange::holding(Aabb::new(travel.position, travel.position).expand_towards([MARGIN; 3]));
        let stands = (body.position[1] == f64::from(cells.first[1] + 1)) & (dy < -MARGIN) & (f64::from(body.width) > MARGIN);
        let may_step_in_air = (self.version.step_rule() == StepRule::Legacy) & ((kept(dx) != dx) | (kept(dz) != dz));
        let is_plain = (survey.cubes() == 1) & (survey.gaps() & 1 == 0) & under.fits(1) & !may_step_in_air;
        (stands & is_plain & (!attempt.backs_off | (body.step_height > 0.0)))
            .then_some((travel, Some([under.first[0], cells.first[1], under.first[2]])))
    }

    /// The whole rule, among any blocks. Unless `may_act`, the body's path has no fluid and no ladder.
    #[inline(never)]
    fn move_among(
        &self,
        near: &Neighbourhood<&LevelSolids<'_, C>>,
        body: &mut Body,
        attempt: &Attempt<'_>,
        may_act: bool,
    ) -> Result<Moved, QueryError> {
        let (version, start, budget) = (self.version, body.aabb(), near.solids.budget);
        if may_act && body.fall_distance != 0.0 && self.is_in_water(body)? {
            // Water ended the fall before the move, and powder snow depends on that.
            let mut afloat = Body { fall_distance: 0.0, ..*body };
            return self.attempt(&mut afloat, attempt).inspect(|_| *body = afloat);
        }

        let (mut wanted, step_height) = (attempt.delta, f64::from(body.step_height));
        if attempt.backs_off {
            wanted = version.back_off(start, wanted, step_height, body.on_ground, body.fall_distance, |probe| {
                budget.spend(1 + attempt.entities.len() as u64)?;
                let is_on_entity = attempt.entities.iter().any(|entity| entity.intersects(probe.inflate(EPSILON)));
                Ok(!is_on_entity && is_clear(near, probe)?)
            })?;
        }
        let mut entity_region = start.expand_towards(wanted);
        entity_region.max[1] += if version.is_since([26, 3, 0]) { step_height.max(0.0) } else { 0.0 };
        let entity_region = entity_region.inflate(EPSILON);
        let is_any_near = attempt.entities.iter().any(|entity| entity.intersects(entity_region));
        let entities = if is_any_near { attempt.entities } else { &[] };
        let colliders = Colliders { near, entities, entity_region, budget };
        let delta = colliders.collide(start, wanted, version.step_rule(), body.step_height, body.on_ground)?;

        let mut travel = Travel::new(version, body, wanted, delta);
        // A step up may leave the path that was surveyed.
        let may_act = may_act | (delta[1] > wanted[1].max(0.0));
        if may_act && travel.is_fast_fall() && self.is_fall_broken(body, delta)? {
            travel.fall_distance = 0.0;
        }
        let mut found = None;
        if travel.lands {
            let (end, retry) = (body.aabb_at(travel.position), (!body.on_ground_no_block).then_some(delta));
            found = match near.solids.has_met_dynamic.get() {
                false => supporting(end, retry, |sole| near.nearest_block(sole, travel.position, EPSILON))?,
                true => self.supporting_afresh(&travel.arrived(body), retry, budget)?,
            };
        }
        if may_act & ((delta[1] < 0.0) | (travel.fall_distance != 0.0)) {
            let is_wet = body.fall_distance == 0.0 && self.is_in_water(body)?;
            if is_wet || body.is_living && self.is_in_water(&travel.arrived(body))? {
                travel.enter_water();
            }
        }
        travel.conclude(version, body, found, |cell| self.known_state(cell))
    }

    /// The supporting block, where the shapes of some blocks depend on where the body now is.
    #[cold]
    fn supporting_afresh(&self, body: &Body, retry: Option<[f64; 3]>, budget: &Budget) -> Result<Option<[i32; 3]>, QueryError> {
        let near = Neighbourhood::new(LevelSolids::new(self, body, budget));
        supporting(body.aabb(), retry, |sole| near.nearest_block(sole, body.position, EPSILON))
    }
}

/// A box that holds all that the rules ask about in a move, and the cells that its results are in, once it has been
/// widened by the reach of blocks.
#[inline(always)]
fn region_of(body: &Body, swept: Aabb, attempt: &Attempt<'_>) -> Aabb {
    let step_height = f64::from(body.step_height).abs();
    let is_walking = (attempt.delta[0] != 0.0) | (attempt.delta[2] != 0.0);
    let mut region = swept.inflate(MARGIN);
    region.max[1] += [0.0, step_height][usize::from(is_walking)];
    region.min[1] -= [0.0, step_height][usize::from(attempt.backs_off)];
    region.min[1] -= [0.0, ITEM_FRICTION_DEPTH - 0.5][usize::from(body.is_item)];
    region
}

/// Might a block of these cells stick out of its own cell?
#[inline(always)]
fn may_overhang(masks: &Masks, cells: CellRange) -> bool {
    let tall_layers = u64::from(masks.tall_layers) >> (cells.first[1] & 15) & layers(cells.end[1] - cells.first[1]);
    masks.leaning_layers != 0 || tall_layers != 0 && Survey::of(masks, cells).lookups() != 0
}
