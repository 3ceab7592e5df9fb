//! Step 5: search the strides for a path to the player, and follow it with a controller.

use blockshapes::{
    Aabb, Controller, Foothold, Gait, QueryError, ShapeMap, Stride, StrideKind, World,
};
use macroquad::math::{DVec3, Vec3Swizzles};
use pathfinding::directed::astar::astar;

use crate::level::Level;
use crate::player::{GRAVITY, JUMP_SPEED};

/// The mob's step and its jump are the player's.
const GAIT: Gait = Gait::new(0.6, 1.4);
/// In blocks a tick.
const SPEED: f64 = 0.05;
const MOST_NODES: usize = 600;
/// A stride that takes longer than this has been spoilt, as by a new block.
const MOST_TICKS_A_STRIDE: u32 = 90;
/// How long the mob rests when it has nowhere to go.
const REST_TICKS: u32 = 15;

pub struct Mob {
    pub body: Controller,
    /// In blocks a tick, upward.
    rise: f64,
    /// The place that the mob is making for, and whether it must jump to get there.
    target: Option<(DVec3, bool)>,
    ticks_left: u32,
}

impl Mob {
    pub fn at(feet: DVec3) -> Mob {
        Mob {
            body: Controller::new(Aabb::from_feet(feet, GAIT.width, GAIT.height)),
            rise: 0.0,
            target: None,
            ticks_left: 0,
        }
    }

    pub fn feet(&self) -> DVec3 {
        self.body.aabb.feet().into()
    }

    /// The ferry must already have moved in this tick.
    pub fn tick(&mut self, level: &Level, player: DVec3) -> Result<(), QueryError> {
        let decks = [level.ferry.deck];
        let world = level.storage.collision.world().with_boxes(&decks);
        let has_arrived = self
            .target
            .is_some_and(|(to, _)| to.xz().distance(self.feet().xz()) < 1e-6);
        if self.body.on_ground && (has_arrived || self.ticks_left == 0) {
            self.target = self.next_target(&world, player)?;
            self.ticks_left = if self.target.is_some() {
                MOST_TICKS_A_STRIDE
            } else {
                REST_TICKS
            };
            if let Some((_, true)) = self.target {
                self.rise = JUMP_SPEED;
            }
        }
        self.ticks_left = self.ticks_left.saturating_sub(1);
        self.rise -= GRAVITY;

        // A jump goes straight up until the feet are level with its end.
        let (to, jumps) = self.target.unwrap_or((self.feet(), false));
        let is_rising = jumps && self.feet().y < to.y;
        let along = (to - self.feet())
            .xz()
            .clamp_length_max(if is_rising { 0.0 } else { SPEED });
        let advance =
            self.body
                .advance(&world, [along.x, self.rise, along.y], &[level.ferry.moved])?;
        if advance.blocked[1] {
            self.rise = 0.0;
        }
        Ok(())
    }

    /// The end of the first stride toward the player. `None` if the mob is near enough, or finds no way.
    fn next_target(
        &self,
        world: &World<'_, &ShapeMap>,
        player: DVec3,
    ) -> Result<Option<(DVec3, bool)>, QueryError> {
        let (Some(start), Some(goal)) = (
            world.foothold(&GAIT, self.feet())?,
            world.foothold(&GAIT, player)?,
        ) else {
            return Ok(None);
        };
        // Strides begin at the middle of a column.
        if DVec3::from(start.feet()).xz().distance(self.feet().xz()) > 1e-6 {
            return Ok(Some((start.feet().into(), false)));
        }
        let distance = |from: Foothold, to: Foothold| {
            (DVec3::from(from.feet()).distance(to.feet().into()) * 10.0) as u32
        };
        let mut nodes = 0;
        let successors = |&from: &Foothold| {
            nodes += 1;
            let strides = (nodes <= MOST_NODES).then(|| world.strides(&GAIT, from));
            // A stride that cannot be worked out is as good as none.
            let cost = move |stride: Stride| {
                distance(from, stride.to) + 20 * u32::from(stride.kind == StrideKind::Jump)
            };
            strides
                .into_iter()
                .flatten()
                .flatten()
                .map(move |stride| (stride.to, cost(stride)))
        };
        let path = astar(
            &start,
            successors,
            |&at| distance(at, goal),
            |&at| at == goal,
        );
        let Some([_, next, _, ..]) = path.as_ref().map(|(path, _)| &path[..]) else {
            return Ok(None);
        };
        let stride = world
            .strides(&GAIT, start)
            .flatten()
            .find(|stride| stride.to == *next);
        Ok(stride.map(|stride| (stride.to.feet().into(), stride.kind == StrideKind::Jump)))
    }
}
