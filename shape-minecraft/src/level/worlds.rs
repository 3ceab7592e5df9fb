//! A level as a world of one layer, and the rays that are cast in those.

use blockshapes::__private::shared::{with_dynamic_shapes_at_once, with_rays_through_obstacles};
use blockshapes::{BlockSource, Hit, QueryError, SectionReader, SectionStore, Shape, World};

use super::masks::REACH;
use super::solids::Context;
use super::waters::LookedUp;
use super::{Absence, Chunks, Level};
use crate::checks::check_finite;
use crate::facts::Quirk;
use crate::flow::Waters;
use crate::vector::{add, length, scaled};
use crate::{Body, Fluids, Shapes};

/// From this version, the ray that looks for what breaks a fall has a limit, and portals stop it for a player.
const SHORT_FALL_RAY_SINCE: [u8; 3] = [1, 21, 9];
const LONGEST_FALL_RAY: f64 = 8.0;

/// A level as the store of a world.
struct Store<'a, C> {
    level: &'a Level<'a, C>,
    /// Whether the store lends the masks for outlines and visual shapes, in place of the masks for collision.
    is_for_sight: bool,
    walks_on_lava: bool,
}

impl<C: Chunks> SectionStore for Store<'_, C> {
    #[inline]
    fn with_section(&self, position @ [x, _, z]: [i32; 3], reader: impl SectionReader) {
        let mut reader = Some(reader);
        let lent = self
            .level
            .lend_solids(position, self.walks_on_lava, |section| {
                let mask = if self.is_for_sight {
                    &section.masks.sight
                } else {
                    &section.masks.collision
                };
                reader
                    .take()
                    .map(|reader| reader.read(mask, section.state_at))
            });
        match (lent, reader) {
            (Err(Absence::OfAnotherVersion), Some(reader)) => reader.fail_as_wrong_mask(),
            (Err(Absence::Missing), Some(reader)) if !self.level.chunks.is_loaded([x, z]) => {
                reader.fail_as_not_loaded()
            }
            _ => {}
        }
    }
}

impl<C: Chunks> Level<'_, C> {
    /// Minecraft's ray: the first block or fluid that it hits, in the order of the cells that it crosses. It has the
    /// rules of [`Version::clip`](crate::Version::clip), and ignores entities and the level's obstacles.
    ///
    /// With a body, scaffolding and powder snow have the shapes that they have for it. Minecraft casts an arrow's ray for
    /// the arrow, and a line of sight for the one who looks.
    ///
    /// ```
    /// use blockshapes_minecraft::v26_1::{Scaffolding, VERSION};
    /// use blockshapes_minecraft::{Body, ChunkMap, Fluids, Shapes};
    ///
    /// let mut map = ChunkMap::new(&VERSION);
    /// map.load([0, 0]);
    /// map.set([8, 0, 8], Scaffolding::default().state())?;
    /// let shoot = |from: [f64; 3], to: [f64; 3]| {
    ///     map.level().clip(Some(&Body::new(from, 0.5, 0.5)), from, to, Shapes::Collision, Fluids::None)
    /// };
    /// assert!(shoot([7.0, 0.95, 8.5], [10.0, 0.95, 8.5])?.is_none());
    /// assert!(shoot([8.5, 2.0, 8.5], [8.5, -1.0, 8.5])?.is_some());
    /// # Ok::<(), blockshapes_minecraft::blockshapes::QueryError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// See [`Level`], of the cells that the ray crosses before it hits.
    #[doc(alias = "hasLineOfSight")]
    pub fn clip(
        &self,
        body: Option<&Body>,
        from: impl Into<[f64; 3]>,
        to: impl Into<[f64; 3]>,
        shapes: Shapes,
        fluids: Fluids,
    ) -> Result<Option<Hit>, QueryError> {
        let (version, from, to, cells) =
            (self.version, from.into(), to.into(), LookedUp::new(self));
        if let Some(body) = body {
            check_finite(body.position[1]).and(check_finite(body.fall_distance))?;
        }
        let context = body.map(|body| Context::of(version, body));
        let state_at = |cell| cells.state_at(cell);
        let sight = version.level_sight.sections_in(Store {
            level: self,
            is_for_sight: true,
            walks_on_lava: false,
        });
        let hit = match shapes {
            Shapes::Collision => version.clip_in(&self.collision(body), state_at, from, to, fluids),
            Shapes::Outline => version.clip_in(&sight, state_at, from, to, fluids),
            Shapes::Visual => {
                let visual = sight.with_dynamic_shapes(REACH, |state, cell| match context {
                    Some(context) if version.dynamic.scaffolding.contains(&state) => {
                        context.shape_at(version, state, cell)
                    }
                    _ => version.visual().get_at(state, cell),
                });
                version.clip_in(
                    &with_dynamic_shapes_at_once(visual),
                    state_at,
                    from,
                    to,
                    fluids,
                )
            }
        };
        cells.checked(hit?)
    }

    /// The collision of the level and its obstacles, for all other queries, such as [`overlaps`](World::overlaps),
    /// [`nearest_free`](World::nearest_free) and [`exposure`](World::exposure). It has this version's rules, and with a
    /// body, the shapes that blocks have for that body where it is now. As in the game, its rays and explosions ignore obstacles.
    ///
    /// A query that runs into a column that is not loaded fails with [`NotLoaded`](QueryError::NotLoaded).
    ///
    /// ```
    /// use blockshapes_minecraft::v26_1::{Stone, VERSION};
    /// use blockshapes_minecraft::{Body, ChunkMap};
    ///
    /// let mut map = ChunkMap::new(&VERSION);
    /// map.fill([0, 0, 0], |[_, y, _]| if y == 2 { Stone.state() } else { 0 })?;
    /// let (level, player) = (map.level(), Body::player([8.0, 0.5, 8.0]));
    /// assert_eq!(level.collision(Some(&player)).overlaps(player.aabb()), Ok(true)); // no room to stand up
    /// # Ok::<(), blockshapes_minecraft::blockshapes::QueryError>(())
    /// ```
    #[inline]
    pub fn collision<'a>(
        &'a self,
        body: Option<&Body>,
    ) -> World<'a, impl BlockSource<'static> + use<'a, C>> {
        let (version, walks_on_lava) = (self.version, body.is_some_and(|body| body.walks_on_lava));
        let context = body.map(|body| Context::of(version, body));
        let world = version
            .level_collision
            .sections_in(Store {
                level: self,
                is_for_sight: false,
                walks_on_lava,
            })
            .with_dynamic_shapes(REACH, move |state, cell| {
                context?.shape_at(version, state, cell)
            })
            .with_boxes(self.boxes);
        with_rays_through_obstacles(with_dynamic_shapes_at_once(world))
    }

    /// Do the feet of a body that moves by `delta` pass through water, a cobweb or something to climb?
    #[cold]
    pub(super) fn is_fall_broken(
        &self,
        body: &Body,
        mut delta: [f64; 3],
    ) -> Result<bool, QueryError> {
        let (version, cells) = (self.version, LookedUp::new(self));
        let is_short = version.is_since(SHORT_FALL_RAY_SINCE);
        if is_short {
            delta = scaled(
                version.normalised(delta),
                length(delta).min(LONGEST_FALL_RAY),
            );
        }
        let breaks_a_fall = |state: u32| {
            let facts = version.facts(state);
            (facts.has(Quirk::Climbable) || facts.has(Quirk::Effect))
                && match version.collision().block_name(state).unwrap_or_default() {
                    "cobweb" | "sweet_berry_bush" => true,
                    "end_portal" | "end_gateway" => is_short && body.is_player,
                    name => facts.has(Quirk::Climbable) && !name.ends_with("_trapdoor"),
                }
        };
        let state_at = |cell| cells.state_at(cell);
        let world = World::new(blockshapes::Aabb::CELL, |cell| {
            if breaks_a_fall(state_at(cell)) {
                Shape::cube()
            } else {
                Shape::empty()
            }
            .at(cell)
        });
        let hit = version.clip_in(
            &world,
            state_at,
            body.position,
            add(body.position, delta),
            Fluids::Water,
        )?;
        cells.checked(hit.is_some())
    }
}
