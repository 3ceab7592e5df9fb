//! Step 4: move the player through the collision layer, and aim through the outline layer.

use blockshapes::{Aabb, Hit, QueryError};
use macroquad::math::{DVec2, DVec3, IVec3};

use crate::blocks::{
    Air, Bamboo, COLLISION, Cauldron, Facing, Fence, Half, Planks, Slab, Stairs, Stone, Torch, Wall,
};
use crate::level::Level;

pub const TICK_SECONDS: f64 = 1.0 / 60.0;

/// In blocks a tick. A jump is about 1.25 blocks high: onto a block, but not over a fence.
const WALK_SPEED: f64 = 0.07;
const SNEAK_SPEED: f64 = 0.025;
const JUMP_SPEED: f64 = 0.15;
const GRAVITY: f64 = 0.0085;
const STEP_HEIGHT: f64 = 0.6;
const ARM_LENGTH: f64 = 5.0;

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

#[derive(Default)]
pub struct Player {
    pub feet: DVec3,
    /// In radians: 0 looks east, and a quarter turn south.
    pub yaw: f64,
    pub pitch: f64,
    pub held: usize,
    fall_speed: f64,
    on_ground: bool,
    is_sneaking: bool,
}

impl Player {
    pub fn at(feet: DVec3) -> Player {
        Player {
            feet,
            ..Player::default()
        }
    }

    fn aabb(&self) -> Aabb {
        Aabb::from_feet(self.feet, 0.6, 1.8)
    }

    pub fn eyes(&self) -> DVec3 {
        self.feet + DVec3::Y * if self.is_sneaking { 1.3 } else { 1.62 }
    }

    pub fn look(&self) -> DVec3 {
        let level = DVec2::from_angle(self.yaw) * self.pitch.cos();
        DVec3::new(level.x, self.pitch.sin(), level.y)
    }

    pub fn aim(&self, level: &Level) -> Result<Option<Hit>, QueryError> {
        level
            .storage
            .outline
            .world()
            .raycast(self.eyes(), self.eyes() + self.look() * ARM_LENGTH)
    }

    pub fn tick(&mut self, input: Input, level: &mut Level) -> Result<(), QueryError> {
        self.walk(input, level)?;
        match self.aim(level)? {
            Some(hit) if input.dig => level.set(hit.cell.into(), Air.state()),
            Some(hit) if input.place => self.place(hit, level),
            _ => {}
        }
        Ok(())
    }

    fn walk(&mut self, input: Input, level: &Level) -> Result<(), QueryError> {
        let world = level.storage.collision.world();
        self.is_sneaking = input.sneak;
        self.fall_speed = if input.jump && self.on_ground {
            -JUMP_SPEED
        } else {
            self.fall_speed
        } + GRAVITY;
        let speed = if input.sneak { SNEAK_SPEED } else { WALK_SPEED };
        let along = DVec2::from_angle(self.yaw).rotate(input.walk.normalize_or_zero()) * speed;
        let mut delta = DVec3::new(along.x, -self.fall_speed, along.y);

        if input.sneak && self.on_ground {
            delta = world.sneak(self.aabb(), delta, STEP_HEIGHT)?.into();
        }
        let moved = world.walk(self.aabb(), delta, STEP_HEIGHT, self.on_ground)?;
        self.feet += DVec3::from(moved.delta);
        self.on_ground = moved.on_ground;
        if moved.blocked[1] {
            self.fall_speed = 0.0;
        }
        Ok(())
    }

    fn place(&self, hit: Hit, level: &mut Level) {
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
        if level.state(cell) == Air.state() && !COLLISION.at(state, cell).overlaps(self.aabb()) {
            level.set(cell, state);
        }
    }
}
