//! Entities of the game's sizes, and the moves that they make.

use std::f64::consts::TAU;

use blockshapes::{Aabb, BlockSource, World};
use fastrand::Rng;

use crate::level::Level;
use crate::scenes::Scene;

pub const STEP_HEIGHT: f64 = 0.6;
const MOBS: usize = 2048;

#[derive(Clone, Copy)]
pub enum Gait {
    /// At about this speed. At a wall it jumps or turns.
    Walks(f64),
    /// Only gravity moves it.
    Idles,
    /// It is thrown, and slows down for ever, so that its speed becomes tiny and never 0.
    Drifts,
    /// At this speed, within a few blocks of the ground, which it often strikes.
    Flies(f64),
}

/// A width, a height and a gait.
#[derive(Clone, Copy)]
pub struct Body(pub f64, pub f64, pub Gait);

pub const PLAYER: Body = Body(0.6, 1.8, Gait::Walks(0.2));
pub const IDLE: Body = Body(0.6, 1.95, Gait::Idles);
pub const ITEM: Body = Body(0.25, 0.25, Gait::Drifts);
pub const ENDERMAN: Body = Body(0.6, 2.9, Gait::Walks(0.2));
pub const GHAST: Body = Body(4.0, 4.0, Gait::Flies(0.3));
pub const ELYTRA: Body = Body(0.6, 0.6, Gait::Flies(3.0));

/// The sizes are the game's. The shares, in hundredths, are our estimate of a survival server.
pub const SERVER_MIX: [(Body, usize); 14] = [
    (PLAYER, 8),
    (Body(0.6, 1.95, Gait::Walks(0.12)), 14), // zombies, skeletons, villagers
    (IDLE, 18),
    (Body(0.9, 1.4, Gait::Walks(0.1)), 6), // cows and sheep
    (Body(0.9, 1.4, Gait::Idles), 14),
    (Body(0.4, 0.7, Gait::Walks(0.1)), 6),   // chickens
    (Body(1.4, 0.9, Gait::Walks(0.2)), 4),   // spiders
    (Body(1.4, 2.7, Gait::Walks(0.1)), 1),   // iron golems
    (Body(2.08, 2.08, Gait::Walks(0.2)), 1), // large slimes
    (ENDERMAN, 2),
    (ITEM, 20),
    (Body(0.5, 0.9, Gait::Flies(0.4)), 4), // bats
    (GHAST, 1),
    (ELYTRA, 1),
];

/// One call of `walk`.
#[derive(Clone, Copy)]
pub struct Move {
    pub aabb: Aabb,
    pub delta: [f64; 3],
    pub on_ground: bool,
    pub is_player: bool,
}

#[derive(Clone)]
pub struct Mob {
    body: Body,
    feet: [f64; 3],
    velocity: [f64; 3],
    on_ground: bool,
    random: Rng,
}

/// The dry land of a scene.
pub struct Habitat<'a> {
    pub scene: &'a Scene,
    pub level: &'a Level,
    area: [[i32; 2]; 2],
    /// The first free cell of each column.
    pub ground: Vec<[i32; 3]>,
}

impl<'a> Habitat<'a> {
    pub fn new(scene: &'a Scene, level: &'a Level) -> Habitat<'a> {
        let area @ [xs, zs] = scene.area();
        let columns = (xs[0]..xs[1]).flat_map(|x| (zs[0]..zs[1]).map(move |z| [x, z]));
        let ground = columns.filter_map(|[x, z]| Some([x, scene.dry_ground([x, z])?, z]));
        Habitat {
            scene,
            level,
            area,
            ground: ground.collect(),
        }
    }

    /// A mob that has been dropped on the land, and has moved about for a while.
    fn mob(&self, body: Body, random: &mut Rng) -> Mob {
        let world = self
            .level
            .table
            .sections(|position| self.level.section(position));
        loop {
            let [x, y, z] = self.ground[random.usize(..self.ground.len())].map(f64::from);
            let high = Aabb::from_feet(
                [x + random.f64(), y + 40.0, z + random.f64()],
                body.0,
                body.1,
            );
            let landed = world
                .slide(high, [0.0, -60.0, 0.0])
                .expect("it is in the world");
            let mut mob = Mob {
                body,
                feet: landed.aabb.feet(),
                velocity: [0.0; 3],
                on_ground: true,
                random: random.fork(),
            };
            mob.turn();
            let ticks = if matches!(body.2, Gait::Flies(_)) {
                3
            } else {
                40
            };
            (0..random.u8(1..ticks)).for_each(|_| _ = mob.tick(&world));
            if self.is_home(&mob) {
                return mob;
            }
        }
    }

    fn is_home(&self, mob: &Mob) -> bool {
        let cell @ [x, y, z] = mob.feet.map(|at| at.floor() as i32);
        let is_within = |at: i32, [low, high]: [i32; 2]| (low..high).contains(&at);
        let is_near_ground = (y - 8..y).any(|y| self.scene.state([x, y, z]) != 0);
        is_within(x, self.area[0])
            && is_within(z, self.area[1])
            && is_near_ground
            && !self.scene.is_water(cell)
    }

    pub fn spawn(&self, mix: &[(Body, usize)], count: usize) -> Vec<Mob> {
        let random = &mut Rng::with_seed(1);
        let bodies: Vec<Body> = mix
            .iter()
            .flat_map(|&(body, share)| vec![body; share])
            .collect();
        (0..count)
            .map(|_| self.mob(bodies[random.usize(..bodies.len())], random))
            .collect()
    }

    /// Tick by tick, as a server makes them. A mob that strays off the land is replaced.
    pub fn moves(&self, mix: &[(Body, usize)], count: usize) -> Vec<Move> {
        let world = self
            .level
            .table
            .sections(|position| self.level.section(position));
        let random = &mut Rng::with_seed(2);
        let mut mobs = self.spawn(mix, MOBS.min(count / 8));
        let next = |at: usize| {
            let at = at % mobs.len();
            if !self.is_home(&mobs[at]) {
                mobs[at] = self.mob(mobs[at].body, random);
            }
            mobs[at].tick(&world)
        };
        (0..count).map(next).collect()
    }
}

impl Mob {
    pub fn tick(&mut self, world: &World<'_, impl BlockSource<'static>>) -> Move {
        let Body(width, height, gait) = self.body;
        let attempt = Move {
            aabb: Aabb::from_feet(self.feet, width, height),
            delta: self.velocity,
            on_ground: self.on_ground,
            is_player: [width, height] == [PLAYER.0, PLAYER.1],
        };
        let moved = world
            .walk(attempt.aabb, attempt.delta, STEP_HEIGHT, attempt.on_ground)
            .expect("the mob is in the world");
        self.feet = [0, 1, 2].map(|axis| self.feet[axis] + moved.delta[axis]);
        self.on_ground = moved.on_ground;
        let is_hindered = moved.blocked[0] || moved.blocked[2];
        let [x, y, z] = self.velocity;
        let y = if moved.blocked[1] { 0.0 } else { y };
        self.velocity = match gait {
            Gait::Walks(_) if is_hindered && moved.on_ground && self.random.bool() => [x, 0.42, z],
            Gait::Walks(_) | Gait::Idles => [x, (y - 0.08) * 0.98, z],
            Gait::Drifts if moved.on_ground => [0.588 * x, -0.04, 0.588 * z],
            Gait::Drifts => [0.98 * x, (y - 0.04) * 0.98, 0.98 * z],
            Gait::Flies(_) => self.velocity,
        };
        let patience = match gait {
            Gait::Drifts => 100,
            Gait::Flies(_) if moved.blocked.contains(&true) => 2,
            _ if is_hindered => 6,
            _ => 40,
        };
        if self.random.u8(..patience) == 0 {
            self.turn();
        }
        attempt
    }

    fn turn(&mut self) {
        let (sin, cos) = (self.random.f64() * TAU).sin_cos();
        let draw = self.random.f64();
        let (speed, rise) = match self.body.2 {
            Gait::Walks(speed) => (speed * (0.6 + 0.5 * draw), self.velocity[1]),
            Gait::Idles => (0.0, self.velocity[1]),
            Gait::Drifts => (0.1 + 0.2 * draw, 0.2),
            Gait::Flies(speed) => (
                speed * (1.0 - (draw - 0.5).powi(2)).sqrt(),
                speed * (draw - 0.5),
            ),
        };
        self.velocity = [cos * speed, rise, sin * speed];
    }
}
