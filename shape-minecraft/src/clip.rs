//! Minecraft's whole ray: blocks, fluids, and the faces that interaction shapes report.

use core::array::from_fn;
use core::cell::Cell;

use blockshapes::__private::shared::{Neighbourhood, with_rays_through_obstacles};
use blockshapes::{Aabb, BlockSource, Direction, Hit, Placed, QueryError, Shape, Table, World};

use crate::version::Layer;
use crate::{Fluid, FluidKind, Version};

/// A ray starts inside a block if the point this far along the ray is inside.
const PROBE: f64 = 0.001;

blockshapes::shapes! {
    mod depths {
        #![unit = 9]
        #![tables_only]
        block Fluid { ninths: 0..=9 } = if ninths > 0 { box(0, 0, 0, 9, ninths, 9) };
    }
}

/// The shapes that stop a ray of [`Version::clip`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Shapes {
    /// For projectiles, explosions and the sight of mobs.
    #[doc(alias = "COLLIDER")]
    Collision,
    /// For a player's aim.
    Outline,
    /// For a third-person camera.
    Visual,
}

/// The fluids that stop a ray of [`Version::clip`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fluids {
    /// The ray passes through every fluid.
    None,
    /// Sources of water and lava, for an empty bucket or a bottle.
    #[doc(alias = "SOURCE_ONLY")]
    Sources,
    /// Water and lava of any amount.
    Any,
    /// Water of any amount.
    Water,
}

impl Fluids {
    #[inline]
    fn include(self, fluid: &Fluid) -> bool {
        match self {
            Fluids::None => false,
            Fluids::Sources => fluid.is_source,
            Fluids::Any => true,
            Fluids::Water => fluid.kind == FluidKind::Water,
        }
    }
}

#[derive(Clone, Copy)]
struct Ray {
    from: [f64; 3],
    to: [f64; 3],
}

impl Ray {
    /// Grows by one with each cell that the ray crosses.
    #[inline]
    fn progress(self, cell: [i32; 3]) -> i64 {
        let along = |axis: usize| {
            i64::from(cell[axis])
                * if self.to[axis] < self.from[axis] {
                    -1
                } else {
                    1
                }
        };
        along(0) + along(1) + along(2)
    }

    fn is_nearer(self, hit: Hit, other: Hit) -> bool {
        let distance = |hit: Hit| -> f64 {
            let parts: [f64; 3] = from_fn(|axis| hit.point[axis] - self.from[axis]);
            parts.iter().map(|part| part * part).sum()
        };
        (self.progress(hit.cell), distance(hit)) < (self.progress(other.cell), distance(other))
    }

    fn cast<'a>(
        self,
        block_at: impl Fn([i32; 3]) -> Placed<'a>,
    ) -> Result<Option<Hit>, QueryError> {
        let hit = World::new(Aabb::CELL, block_at).raycast_crossed(self.from, self.to)?;
        Ok(hit.map(|hit| self.probed(hit)))
    }

    /// Moves a hit from inside to where Minecraft reports it.
    fn probed(self, mut hit: Hit) -> Hit {
        if hit.inside {
            hit.t = PROBE;
            hit.point = from_fn(|axis| self.from[axis] + (self.to[axis] - self.from[axis]) * PROBE);
        }
        hit
    }

    /// Powder snow that catches a fall is [moved by a hair](crate::rounded) to give it Minecraft's top. This puts
    /// a hit on its bottom back on the floor of its cell.
    #[cold]
    fn move_to_floor(self, hit: &mut Hit) {
        let floor = f64::from(hit.cell[1]);
        if hit.point[1] < floor && floor - hit.point[1] < crate::EPSILON && floor < self.to[1] {
            hit.t = (floor - self.from[1]) / (self.to[1] - self.from[1]);
            hit.point = from_fn(|axis| self.from[axis] + hit.t * (self.to[axis] - self.from[axis]));
            hit.point[1] = floor;
        }
    }

    /// The hit, with the face of its block's interaction shape if the ray comes to that first.
    fn through_mouth(self, mouth: &Shape, mut hit: Hit) -> Result<Hit, QueryError> {
        if !mouth.is_empty() {
            let entry = self.cast(|cell| {
                if cell == hit.cell {
                    mouth
                } else {
                    Shape::empty()
                }
                .at(cell)
            })?;
            if let Some(entry) = entry.filter(|&entry| self.is_nearer(entry, hit)) {
                hit.face = entry.face;
            }
        }
        Ok(hit)
    }

    /// A fluid's shape. Ninths are exact in a shape, but Minecraft rounds them, so the shape is shifted to put
    /// one of its faces where Minecraft has it. That is the top if the ray can cross it, and otherwise the
    /// bottom.
    fn fluid_at(self, fluid: Fluid, above: Option<Fluid>, cell: [i32; 3]) -> Placed<'static> {
        let block = depths::COLLISION.at(fluid.ninths(above).into(), cell);
        match self.to[1] < self.from[1] {
            true => crate::rounded::with_height(block, fluid.height(above)),
            false => block,
        }
    }
}

impl Version {
    /// Minecraft's ray, for no entity: the first block or fluid that it hits, in the order of the cells that
    /// it crosses. `state_at` is asked only about those cells, and the one above a fluid. For an arrow or a line
    /// of sight, and for speed when there are no fluids to find, use [`Version::clip_in`].
    ///
    /// The ray is that of [`World::raycast_crossed`], with these additions:
    ///
    /// - A fluid is a box of its [height](Fluid::height). In one cell, the block wins a tie.
    /// - Where the ray meets the block's [interaction](Version::interaction) shape first, as in the mouth
    ///   of a hopper, the face is that shape's.
    /// - A hit from [`inside`](Hit::inside) is at `t = 0.001`, and not at the start.
    ///
    /// ```
    /// use blockshapes_minecraft::v26_1::{Air, Kelp, Sand, VERSION};
    /// use blockshapes_minecraft::{Fluids, Shapes};
    ///
    /// let state_at = |[_, y, _]: [i32; 3]| match y {
    ///     ..0 => Sand.state(),
    ///     0 => Kelp::default().state(),
    ///     _ => Air.state(),
    /// };
    /// let height = |fluids| VERSION.clip(state_at, [0.5, 3.0, 0.5], [0.5, -1.0, 0.5], Shapes::Outline, fluids);
    /// assert_eq!(height(Fluids::Sources)?.unwrap().point[1], f64::from(8.0_f32 / 9.0));
    /// assert_eq!(height(Fluids::None)?.unwrap().point[1], 9.0 / 16.0);
    /// # Ok::<(), blockshapes_minecraft::blockshapes::QueryError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`World::raycast_crossed`].
    pub fn clip(
        &self,
        state_at: impl Fn([i32; 3]) -> u32,
        from: impl Into<[f64; 3]>,
        to: impl Into<[f64; 3]>,
        shapes: Shapes,
        fluids: Fluids,
    ) -> Result<Option<Hit>, QueryError> {
        let ray = Ray {
            from: from.into(),
            to: to.into(),
        };
        // The ray is cast at the blocks first. That also shows which segment of it has fluids, if any does.
        let wet: Cell<Option<[i64; 2]>> = Cell::new(None);
        let watched_state_at = |cell: [i32; 3]| {
            let state = state_at(cell);
            if fluids != Fluids::None && self.stopping_fluid(state, fluids).is_some() {
                let progress = ray.progress(cell);
                wet.set(Some([
                    wet.get().map_or(progress, |[first, _]| first),
                    progress,
                ]));
            }
            state
        };
        let block = self
            .table(shapes)
            .world(watched_state_at)
            .raycast_crossed(ray.from, ray.to);
        self.first_of_block_and_fluid(ray, block, state_at, fluids, wet.get())
    }

    /// [`Version::clip`], at the shapes of `world`. Those may be of any layer, for any [entity](crate::Mover),
    /// and in sections. The world's obstacles are ignored, as by any ray.
    ///
    /// With [`Fluids::None`], `state_at` is asked only about the cell that is hit. With any other, it is asked
    /// about each cell that the ray crosses up to there. No section is held when it is. That is a second pass,
    /// so for a ray that stops at fluids and is cast for no entity, [`Version::clip`] is the faster.
    ///
    /// ```
    /// use blockshapes_minecraft::Fluids;
    /// use blockshapes_minecraft::v26_1::{Air, Scaffolding, VERSION};
    ///
    /// let state_at = |cell| if cell == [0; 3] { Scaffolding::default().state() } else { Air.state() };
    /// let hits = |from: [f64; 3], to: [f64; 3]| {
    ///     let arrow = VERSION.mover(from[1]);
    ///     let world = arrow.world(state_at);
    ///     VERSION.clip_in(&world, state_at, from, to, Fluids::None).map(|hit| hit.is_some())
    /// };
    /// assert_eq!(hits([-1.0, 0.95, 0.5], [2.0, 0.95, 0.5]), Ok(false));
    /// assert_eq!(hits([0.5, 2.0, 0.5], [0.5, -1.0, 0.5]), Ok(true));
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`World::raycast_crossed`]. If the version lacks the state that `state_at` gives for the hit. If
    /// the world is of another version.
    #[doc(alias = "hasLineOfSight")]
    #[inline]
    pub fn clip_in<'shapes>(
        &self,
        world: &World<'_, impl BlockSource<'shapes>>,
        state_at: impl Fn([i32; 3]) -> u32,
        from: impl Into<[f64; 3]>,
        to: impl Into<[f64; 3]>,
        fluids: Fluids,
    ) -> Result<Option<Hit>, QueryError> {
        let ray = Ray {
            from: from.into(),
            to: to.into(),
        };
        self.check_label(Neighbourhood::of_world(world).label(), Layer::Any)?;
        let mut block =
            with_rays_through_obstacles(world.by_ref()).raycast_crossed(ray.from, ray.to);
        if fluids == Fluids::None {
            if let Ok(Some(hit)) = &mut block {
                let state = state_at(hit.cell);
                self.finish(ray, hit, state)?;
            }
            return block;
        }
        let last = match block {
            Ok(None) => i64::MAX,
            Ok(Some(Hit { cell, .. }))
            | Err(
                QueryError::UnknownState { cell, .. }
                | QueryError::NotLoaded { cell }
                | QueryError::WrongMask { cell },
            ) => ray.progress(cell),
            Err(error) => return Err(error),
        };
        self.first_of_block_and_fluid(ray, block, state_at, fluids, Some([i64::MIN, last]))
    }

    #[inline]
    fn stopping_fluid(&self, state: u32, fluids: Fluids) -> Option<Fluid> {
        self.facts(state)
            .fluid()
            .filter(|fluid| fluids.include(fluid))
    }

    /// `block` is what the ray hit among the blocks alone. Fluids are looked for between the two values of
    /// [`Ray::progress`] in `wet`.
    fn first_of_block_and_fluid(
        &self,
        ray: Ray,
        block: Result<Option<Hit>, QueryError>,
        state_at: impl Fn([i32; 3]) -> u32,
        fluids: Fluids,
        wet: Option<[i64; 2]>,
    ) -> Result<Option<Hit>, QueryError> {
        let fluid = wet.map_or(Ok(None), |[first, last]| {
            let unknown = Cell::new(Ok(()));
            let hit = ray.cast(|cell @ [x, y, z]| {
                let progress = ray.progress(cell);
                if progress > last {
                    // This cube only ends the search, and is not reported as a hit.
                    return Shape::cube().at(cell);
                }
                let known_state_at = |cell| {
                    let state = state_at(cell);
                    unknown.set(unknown.get().and(self.known(state, cell).map(drop)));
                    state
                };
                // The world's ray has dealt with the last cell, which may be one that the world could not read.
                let own_state = || {
                    if progress < last {
                        known_state_at(cell)
                    } else {
                        state_at(cell)
                    }
                };
                match (progress >= first)
                    .then(|| self.stopping_fluid(own_state(), fluids))
                    .flatten()
                {
                    Some(fluid) => ray.fluid_at(
                        fluid,
                        self.facts(known_state_at([x, y + 1, z])).fluid(),
                        cell,
                    ),
                    None => Shape::empty().at(cell),
                }
            })?;
            unknown
                .get()
                .map(|()| hit.filter(|hit| ray.progress(hit.cell) <= last))
        })?;
        match (block, fluid) {
            (Ok(Some(mut hit)), _)
                if !fluid.is_some_and(|fluid| ray.is_nearer(fluid, ray.probed(hit))) =>
            {
                let state = state_at(hit.cell);
                self.finish(ray, &mut hit, state).map(|()| Some(hit))
            }
            (_, Some(fluid)) => Ok(Some(fluid)),
            (block, None) => block,
        }
    }

    fn table(&self, shapes: Shapes) -> &'static Table {
        match shapes {
            Shapes::Collision => self.collision(),
            Shapes::Outline => self.outline,
            Shapes::Visual => self.visual,
        }
    }

    /// Makes the hit on a block of this state what Minecraft reports.
    #[inline]
    fn finish(&self, ray: Ray, hit: &mut Hit, state: u32) -> Result<(), QueryError> {
        let mouth = self.interaction.shape(self.known(state, hit.cell)?);
        if hit.inside | !mouth.is_empty() {
            *hit = ray.through_mouth(mouth, ray.probed(*hit))?;
        } else if state == self.dynamic.powder_snow && hit.face == Direction::Down {
            ray.move_to_floor(hit);
        }
        Ok(())
    }
}
