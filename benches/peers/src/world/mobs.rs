//! Mobs that wander over a world, and the queries that they make.

use blockshapes::{Aabb, BlockSource, World};
use fastrand::Rng;

use super::level::Level;

pub const STEP_HEIGHT: f64 = 0.6;

pub type Segment = [[f64; 3]; 2];

/// One call of `walk`.
#[derive(Clone, Copy)]
pub struct Move {
    pub aabb: Aabb,
    pub delta: [f64; 3],
    pub on_ground: bool,
}

#[derive(Clone)]
pub struct Mob {
    feet: [f64; 3],
    velocity: [f64; 3],
    on_ground: bool,
    random: Rng,
}

/// The x and z of the ground, away from its edges.
pub fn area(level: &Level) -> [[f64; 2]; 2] {
    [0, 2].map(|axis| {
        let all = || level.positions.iter().map(|position| 16 * position[axis]);
        [all().min().unwrap_or(0) + 12, all().max().unwrap_or(0) + 4].map(f64::from)
    })
}

pub fn somewhere(area: [[f64; 2]; 2], random: &mut Rng) -> [f64; 2] {
    area.map(|[low, high]| low + random.f64() * (high - low))
}

/// Mobs that have been dropped from the sky, and have walked for a second.
pub fn spawn(
    level: &Level,
    world: &World<'_, impl BlockSource<'static>>,
    count: usize,
) -> Vec<Mob> {
    let area = area(level);
    let mob = |seed: u64| {
        let mut random = Rng::with_seed(seed);
        let [x, z] = somewhere(area, &mut random);
        let mut mob = Mob {
            feet: [x, 300.0, z],
            velocity: [0.0, -360.0, 0.0],
            on_ground: false,
            random,
        };
        (0..20).for_each(|_| _ = mob.tick(world));
        mob
    };
    (0..count as u64).map(mob).collect()
}

impl Mob {
    /// It walks at the pace of a zombie or a player. At a wall it jumps or turns.
    pub fn tick(&mut self, world: &World<'_, impl BlockSource<'static>>) -> Move {
        let attempt = Move {
            aabb: Aabb::from_feet(self.feet, 0.6, 1.8),
            delta: self.velocity,
            on_ground: self.on_ground,
        };
        let moved = world
            .walk(attempt.aabb, attempt.delta, STEP_HEIGHT, attempt.on_ground)
            .expect("the mob is in the world");
        self.feet = [0, 1, 2].map(|axis| self.feet[axis] + moved.delta[axis]);
        self.on_ground = moved.on_ground;
        let is_hindered = moved.blocked[0] || moved.blocked[2];
        self.velocity[1] = match moved.blocked[1] {
            true if is_hindered && moved.on_ground && self.random.bool() => 0.42,
            true => -0.0784,
            false => (self.velocity[1] - 0.08) * 0.98,
        };
        let is_still = self.velocity[0] == 0.0;
        if is_still || self.random.u8(..if is_hindered { 6 } else { 40 }) == 0 {
            let (sin, cos) = (self.random.f64() * std::f64::consts::TAU).sin_cos();
            let speed = 0.1 + 0.12 * self.random.f64();
            [self.velocity[0], self.velocity[2]] = [cos * speed, sin * speed];
        }
        attempt
    }
}

impl Move {
    pub fn eyes(&self) -> [f64; 3] {
        self.aabb.translate([0.0, 1.62, 0.0]).feet()
    }
}

pub fn ray(from: [f64; 3], direction: [f64; 3], length: f64) -> Segment {
    let scale = length / direction.iter().map(|part| part * part).sum::<f64>().sqrt();
    [
        from,
        [0, 1, 2].map(|axis| from[axis] + direction[axis] * scale),
    ]
}

/// Each direction is as likely as any other.
pub fn any_direction(random: &mut Rng) -> [f64; 3] {
    let y = 2.0 * random.f64() - 1.0;
    let (sin, cos) = (random.f64() * std::f64::consts::TAU).sin_cos();
    let level = (1.0 - y * y).sqrt();
    [cos * level, y, sin * level]
}
