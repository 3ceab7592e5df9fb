//! Step 4: move the player through the collision layer, and aim through the outline layer.

use blockshapes::{Aabb, Controller, Hit, QueryError};
use macroquad::math::{DVec2, DVec3, IVec3};

use crate::blocks::{
    Air, Bamboo, COLLISION, Cauldron, Door, Facing, Fence, Half, OUTLINE, Planks, Slab, Stairs,
    Stone, Torch, Wall,
};
use crate::level::Level;

pub const TICK_SECONDS: f64 = 1.0 / 60.0;

/// In blocks a tick.
const WALK_SPEED: f64 = 0.07;
const SNEAK_SPEED: f64 = 0.025;
/// A jump is about 1.25 blocks high: onto a block, but not over a fence.
pub const JUMP_SPEED: f64 = 0.15;
pub const GRAVITY: f64 = 0.0085;
/// The share of a step that the camera still has to make after one tick.
const CAMERA_LAG: f64 = 0.8;

/// In blocks.
const ARM_LENGTH: f64 = 5.0;
const WIDTH: f64 = 0.6;
const HEIGHT: f64 = 1.8;
const CROUCHING_HEIGHT: f64 = 1.5;

/// The first state of each block that can be placed.
pub const HOTBAR: [u32; 9] = [
    Stone::STATES.start,
    Planks::STATES.start,
    Slab::STATES.start,
    Stairs::STATES.start,
    Fence::STATES.start,
    Wall::STATES.start,
    Cauldron::STATES.start,
    Torch::STATES.start,
    Bamboo::STATES.start,
];

/// What the keys ask for in one tick.
#[derive(Clone, Copy, Default)]
pub struct Input {
    /// Forward, and to the right.
    pub walk: DVec2,
    pub jump: bool,
    pub sneak: bool,
    pub dig: bool,
    pub place: bool,
}

pub struct Player {
    body: Controller,
    /// In radians: 0 looks east, and a quarter turn south.
    pub yaw: f64,
    pub pitch: f64,
    pub held: usize,
    /// In blocks a tick, upward.
    rise: f64,
    /// In blocks a tick: the speed of the deck that the player has jumped from.
    drift: DVec3,
    /// How far the camera is above where it belongs, since it glides over steps.
    camera_offset: f64,
}

impl Player {
    pub fn at(feet: DVec3) -> Player {
        Player {
            body: Controller::new(Aabb::from_feet(feet, WIDTH, HEIGHT)),
            yaw: 0.0,
            pitch: 0.0,
            held: 0,
            rise: 0.0,
            drift: DVec3::ZERO,
            camera_offset: 0.0,
        }
    }

    pub fn feet(&self) -> DVec3 {
        self.body.aabb.feet().into()
    }

    pub fn eyes(&self) -> DVec3 {
        self.feet() + DVec3::Y * (self.body.aabb.size()[1] - 0.18 + self.camera_offset)
    }

    pub fn look(&self) -> DVec3 {
        let level = DVec2::from_angle(self.yaw) * self.pitch.cos();
        DVec3::new(level.x, self.pitch.sin(), level.y)
    }

    pub fn aim(&self, level: &Level) -> Result<Option<Hit>, QueryError> {
        // The ferry hides the blocks behind it, but cannot be broken.
        let decks = [level.ferry.deck];
        let world = level.storage.outline.world().with_boxes(&decks);
        let hit = world.raycast(self.eyes(), self.eyes() + self.look() * ARM_LENGTH)?;
        Ok(hit.filter(|hit| hit.obstacle().is_none()))
    }

    pub fn tick(&mut self, input: Input, level: &mut Level) -> Result<(), QueryError> {
        level.ferry.tick();
        self.walk(input, level)?;
        match self.aim(level)? {
            Some(hit) if input.dig => level.set(hit.cell.into(), Air.state()),
            Some(hit) if input.place => match Door::from_state(level.state(hit.cell.into())) {
                Some(Door { open }) => level.set(hit.cell.into(), Door { open: !open }.state()),
                None => self.place(hit, level)?,
            },
            _ => {}
        }
        Ok(())
    }

    fn walk(&mut self, input: Input, level: &Level) -> Result<(), QueryError> {
        let decks = [level.ferry.deck];
        let world = level.storage.collision.world().with_boxes(&decks);
        // Under a low ceiling the player does not fit standing up, and so stays down.
        self.body.resize(
            &world,
            WIDTH,
            if input.sneak {
                CROUCHING_HEIGHT
            } else {
                HEIGHT
            },
        )?;
        self.body.keeps_to_edges = input.sneak;
        let speed = if input.sneak { SNEAK_SPEED } else { WALK_SPEED };
        let along = DVec2::from_angle(self.yaw).rotate(input.walk.normalize_or_zero()) * speed;
        if input.jump && self.body.on_ground {
            self.rise = JUMP_SPEED;
        }
        self.rise -= GRAVITY;
        let delta = DVec3::new(along.x, self.rise, along.y) + self.drift;
        let was_on_ground = self.body.on_ground;
        let advance = self.body.advance(&world, delta, &[level.ferry.moved])?;
        if advance.blocked[1] {
            self.rise = 0.0;
        }
        self.drift = match (was_on_ground, self.body.on_ground) {
            (_, true) => DVec3::ZERO,
            (true, false) => advance.carried.into(),
            (false, false) => DVec3::select(advance.blocked.into(), DVec3::ZERO, self.drift),
        };
        self.camera_offset = CAMERA_LAG * (self.camera_offset - advance.stepped);
        Ok(())
    }

    fn place(&self, hit: Hit, level: &mut Level) -> Result<(), QueryError> {
        let cell = IVec3::from(hit.adjacent());
        let quarter = (self.yaw / std::f64::consts::FRAC_PI_2)
            .round()
            .rem_euclid(4.0) as usize;
        let state = match HOTBAR[self.held] {
            held if Stairs::STATES.contains(&held) => Stairs {
                facing: [Facing::East, Facing::South, Facing::West, Facing::North][quarter],
            }
            .state(),
            held if Slab::STATES.contains(&held) => Slab {
                half: if hit.point[1] - f64::from(cell.y) > 0.5 {
                    Half::Top
                } else {
                    Half::Bottom
                },
            }
            .state(),
            held => level.adapted(cell, held),
        };
        if level.state(cell) != Air.state() || COLLISION.at(state, cell).overlaps(self.body.aabb) {
            return Ok(());
        }
        // A neighbour may reach into the cell, or the new block out of it.
        for part in OUTLINE.at(state, cell).boxes() {
            if level.storage.outline.world().overlaps(part)? {
                return Ok(());
            }
        }
        level.set(cell, state);
        Ok(())
    }
}
