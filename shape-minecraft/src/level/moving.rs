//! An entity's whole move: sneaking, sliding, stepping up, and the ground after it.

use blockshapes::__private::shared::{CellRange, Neighbourhood, Solids};
use blockshapes::{Aabb, QueryError, StepRule};

use super::masks::REACH;
use super::solids::{Around, LevelSolids};
use super::span::{ROUNDING, Span, cell_of, fixed};
use super::survey::layers;
use super::{Chunks, Level};
use crate::checks::{check_body, check_obstacles};
use crate::tick::MARGIN;
use crate::tick::budget::Budget;
use crate::tick::collide::Colliders;
use crate::tick::ground::{BlockAt, Underfoot, supporting};
use crate::tick::sneak::is_clear;
use crate::tick::travel::{Moved, Travel};
use crate::{Body, EPSILON};

const FIXED_MARGIN: i64 = fixed(MARGIN) + 2 * ROUNDING;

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
    pub fn move_body(
        &self,
        body: &mut Body,
        delta: impl Into<[f64; 3]>,
        entities: &[Aabb],
    ) -> Result<Moved, QueryError> {
        let delta @ [dx, dy, dz] = delta.into();
        let backs_off = body.is_player
            & body.is_sneaking
            & !body.is_flying
            & (dy <= 0.0)
            & ((dx != 0.0) | (dz != 0.0));
        self.attempt(
            body,
            &Attempt {
                delta,
                entities,
                backs_off,
            },
        )
    }

    /// [`Level::move_body`], for the push of a piston or a shulker, which sneaking does not resist. The limit of 0.51 a
    /// tick on what pistons push is yours to apply.
    ///
    /// # Errors
    ///
    /// See [`Level`]. The body is then as it was.
    #[inline]
    pub fn push_body(
        &self,
        body: &mut Body,
        delta: impl Into<[f64; 3]>,
        entities: &[Aabb],
    ) -> Result<Moved, QueryError> {
        self.attempt(
            body,
            &Attempt {
                delta: delta.into(),
                entities,
                backs_off: false,
            },
        )
    }

    #[inline]
    fn attempt(&self, body: &mut Body, attempt: &Attempt<'_>) -> Result<Moved, QueryError> {
        check_body(body, attempt.delta)?;
        let is_alone =
            attempt.entities.is_empty() & self.boxes.is_empty() || self.is_alone(body, attempt)?;
        let span = Span::of(body, body.position).expand_towards(attempt.delta);
        let (path, reaching) = (span.cells(FIXED_MARGIN), cells_reaching(span));
        self.check_masks(reaching)?;
        let survey = self.survey_within(path, reaching);
        let (own, floor) = (
            layers(path.first[1], path.end[1]),
            1 << (path.first[1] & 15),
        );
        let in_the_way = (survey.lookups() | survey.acting() | survey.plain() & !floor) & own
            | survey.overhanging() & layers(reaching.first[1], reaching.end[1]);
        if is_alone & (in_the_way == 0) {
            if survey.plain() & floor != 0 {
                if let Some((travel, block)) = self.walk_over_a_cube(body, attempt, path.first[1]) {
                    // Every depth under the feet is within that cube.
                    return Ok(travel.apply(self.version, body, Underfoot::all_in(block)));
                }
            } else if !attempt.backs_off {
                let travel = Travel::new(self.version, body, attempt.delta, attempt.delta);
                return self.conclude(&travel, body, None);
            }
        }
        self.gather_and_move(body, attempt, &span, is_alone)
    }

    /// Is no entity and no obstacle near the move? Fails if the box of any is not sound.
    #[inline(never)]
    fn is_alone(&self, body: &Body, attempt: &Attempt<'_>) -> Result<bool, QueryError> {
        self.boxes_check.and(check_obstacles(attempt.entities))?;
        let region = region_of(body, attempt);
        Ok(!attempt
            .entities
            .iter()
            .chain(self.boxes)
            .any(|other| other.intersects(region)))
    }

    /// The move and the supporting block, if the body walks from the top of cubes to above a cube. Most moves are such, and
    /// need no boxes. Its path must have only air, but for some cubes in the layer `floor`, which is its lowest.
    #[inline]
    fn walk_over_a_cube(
        &self,
        body: &Body,
        attempt: &Attempt<'_>,
        floor: i32,
    ) -> Option<(Travel, BlockAt)> {
        let (version, wanted @ [dx, dy, dz]) = (self.version, attempt.delta);
        // Beside any shape, a part of a move that is under the tolerance is dropped.
        let kept = |part: f64| if part.abs() < EPSILON { 0.0 } else { part };
        let travel = Travel::new(version, body, wanted, [kept(dx), 0.0, kept(dz)]);
        // The cube under the end of so short a move is under the body all the way, and is the nearest to its feet. On the
        // very border of a cell, rounding would decide that.
        let half = f64::from(body.width) / 2.0 - MARGIN;
        let [x, z] = [fixed(travel.position[0]), fixed(travel.position[2])];
        let is_on_a_border = |at: i64| cell_of(at - ROUNDING) != cell_of(at + ROUNDING);
        let is_short =
            (dx.abs() < half) & (dz.abs() < half) & !is_on_a_border(x) & !is_on_a_border(z);
        let stands = (body.position[1] == f64::from(floor + 1)) & (dy < -MARGIN);
        // A step by the old rule is tried in the air, where the tiny part is not dropped.
        let may_step =
            (version.step_rule() == StepRule::Legacy) && (kept(dx) != dx) | (kept(dz) != dz);
        if !(stands & is_short & !may_step & (!attempt.backs_off | (body.step_height > 0.0))) {
            return None;
        }
        let cell = [cell_of(x), floor, cell_of(z)];
        let state = self.stored_state(cell).ok()?;
        version
            .collision()
            .get(state)?
            .is_cube()
            .then_some((travel, BlockAt { cell, state }))
    }

    /// Gathers the boxes near a move whose path is `span`, and makes it.
    #[inline(never)]
    fn gather_and_move(
        &self,
        body: &mut Body,
        attempt: &Attempt<'_>,
        span: &Span,
        is_alone: bool,
    ) -> Result<Moved, QueryError> {
        let ([below, above], mut region) = (room_for_a_step(body, attempt), *span);
        region.min[1] -= fixed(below.into());
        region.max[1] += fixed(above.into());
        let around = Around {
            touched: region.cells(FIXED_MARGIN),
            reaching: cells_reaching(region),
        };
        self.check_masks(around.reaching)?;
        let (budget, mut near) = (Budget::default(), Neighbourhood::new());
        let source = LevelSolids::new(self, body, &budget);
        let is_gathered = around.reaching.fits(16) && source.gather(&around, &mut near).is_ok();
        if !is_alone {
            source.for_each_obstacle(&region_of(body, attempt), &mut |part| near.push(part))?;
        }
        let (travel, supporting) = match is_gathered & near.is_complete() {
            true => self.travel_among(&near, &source, body, attempt, source.may_act.get())?,
            false => self.travel_afar(&source, body, attempt)?,
        };
        self.conclude(&travel, body, supporting)
    }

    /// The path for what is large or fast, where each rule searches the level for itself.
    #[cold]
    fn travel_afar(
        &self,
        source: &LevelSolids<'_, C>,
        body: &Body,
        attempt: &Attempt<'_>,
    ) -> Result<(Travel, Option<[i32; 3]>), QueryError> {
        self.travel_among(source, source, body, attempt, true)
    }

    /// The move of a body whose fall has been ended by water before it sets off. Sneaking and powder snow depend on that.
    #[cold]
    fn travel_afloat(
        &self,
        body: &Body,
        attempt: &Attempt<'_>,
        budget: &Budget,
    ) -> Result<(Travel, Option<[i32; 3]>), QueryError> {
        let afloat = Body {
            fall_distance: 0.0,
            ..*body
        };
        self.travel_afar(&LevelSolids::new(self, &afloat, budget), &afloat, attempt)
    }

    /// Reads the blocks underfoot, and if that succeeds, applies the move to the body.
    #[inline]
    fn conclude(
        &self,
        travel: &Travel,
        body: &mut Body,
        supporting: Option<[i32; 3]>,
    ) -> Result<Moved, QueryError> {
        let underfoot =
            self.version
                .underfoot(travel.position, body.is_item, supporting, |cell| {
                    self.known_state(cell)
                })?;
        Ok(travel.apply(self.version, body, underfoot))
    }

    /// The whole rule, which gives the move and the supporting block. `solids` are the level's own, or the part of them that
    /// has been gathered. Unless `may_act`, the body's path has no fluid and no ladder.
    #[inline]
    fn travel_among(
        &self,
        solids: &impl Solids,
        source: &LevelSolids<'_, C>,
        body: &Body,
        attempt: &Attempt<'_>,
        may_act: bool,
    ) -> Result<(Travel, Option<[i32; 3]>), QueryError> {
        let (version, start, budget) = (self.version, body.aabb(), source.budget);
        if may_act && body.fall_distance != 0.0 && self.is_in_water(body)? {
            return self.travel_afloat(body, attempt, budget);
        }

        let (mut wanted, step_height) = (attempt.delta, f64::from(body.step_height));
        if attempt.backs_off {
            wanted = version.back_off(
                start,
                wanted,
                step_height,
                body.on_ground,
                body.fall_distance,
                |probe| {
                    budget.spend(1 + attempt.entities.len() as u64)?;
                    let is_on_entity = attempt
                        .entities
                        .iter()
                        .any(|entity| entity.intersects(probe.inflate(EPSILON)));
                    Ok(!is_on_entity && is_clear(solids, probe)?)
                },
            )?;
        }
        let mut colliders = Colliders {
            solids,
            entities: &[],
            entity_region: start,
            budget,
        };
        if !attempt.entities.is_empty() {
            let headroom = if version.is_since([26, 3, 0]) {
                step_height.max(0.0)
            } else {
                0.0
            };
            let region = start
                .expand_towards(wanted)
                .expand_towards([0.0, headroom, 0.0])
                .inflate(EPSILON);
            if attempt
                .entities
                .iter()
                .any(|entity| entity.intersects(region))
            {
                (colliders.entities, colliders.entity_region) = (attempt.entities, region);
            }
        }
        let delta = colliders.collide(
            start,
            wanted,
            version.step_rule(),
            body.step_height,
            body.on_ground,
        )?;

        let mut travel = Travel::new(version, body, wanted, delta);
        if may_act && travel.is_fast_fall() && self.is_fall_broken(body, delta)? {
            travel.fall_distance = 0.0;
        }
        let mut found = None;
        if travel.lands {
            let (end, retry) = (
                body.aabb_at(travel.position),
                (!body.on_ground_no_block).then_some(delta),
            );
            found = match source.has_met_dynamic.get() {
                false => supporting(end, retry, |sole| {
                    Neighbourhood::nearest_block(solids, sole, travel.position, EPSILON)
                })?,
                true => self.supporting_afresh(&travel.arrived(body), retry, budget)?,
            };
        }
        if may_act & ((delta[1] < 0.0) | (travel.fall_distance != 0.0)) {
            let is_wet = body.fall_distance == 0.0 && self.is_in_water(body)?;
            if is_wet || body.is_living && self.is_in_water(&travel.arrived(body))? {
                travel.enter_water();
            }
        }
        Ok((travel, found))
    }

    /// The supporting block, where the shapes of some blocks depend on where the body now is.
    #[cold]
    fn supporting_afresh(
        &self,
        body: &Body,
        retry: Option<[f64; 3]>,
        budget: &Budget,
    ) -> Result<Option<[i32; 3]>, QueryError> {
        let solids = LevelSolids::new(self, body, budget);
        supporting(body.aabb(), retry, |sole| {
            Neighbourhood::nearest_block(&solids, sole, body.position, EPSILON)
        })
    }
}

/// How far below and above its path the rules of a move may look, to back off from an edge and to step up.
#[inline]
fn room_for_a_step(body: &Body, attempt: &Attempt<'_>) -> [f32; 2] {
    let (step_height, is_walking) = (
        body.step_height.abs(),
        (attempt.delta[0] != 0.0) | (attempt.delta[2] != 0.0),
    );
    [attempt.backs_off, is_walking].map(|is_needed| [0.0, step_height][usize::from(is_needed)])
}

/// A box that holds all that the rules of a move ask about.
fn region_of(body: &Body, attempt: &Attempt<'_>) -> Aabb {
    let [below, above] = room_for_a_step(body, attempt).map(f64::from);
    let path = body.aabb().expand_towards(attempt.delta).inflate(MARGIN);
    path.expand_towards([0.0, -below, 0.0])
        .expand_towards([0.0, above, 0.0])
}

/// The cells whose blocks may reach into a span.
#[inline]
fn cells_reaching(span: Span) -> CellRange {
    let mut cells = span.cells(FIXED_MARGIN + fixed(REACH.max[0] - 1.0));
    cells.first[1] = cell_of(span.min[1] - FIXED_MARGIN - fixed(REACH.max[1] - 1.0));
    cells
}
