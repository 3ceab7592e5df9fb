//! A mob that falls, wanders, jumps, swims, climbs and gets hurt. It keeps its velocity, and the level does the geometry.

use blockshapes_minecraft::blockshapes::QueryError;
use blockshapes_minecraft::{Body, Moved, Surroundings};
use fastrand::Rng;

use crate::registry;
use crate::storage::Storage;

const GRAVITY: f64 = 0.08;
const WALKING_SPEED: f64 = 0.15;
/// The fastest that a mob slips down a ladder.
const SLIPPING_SPEED: f64 = 0.15;
const SAFE_FALL: f64 = 3.0;
/// A mob swims up when a fluid is deeper than this.
const WADING_DEPTH: f64 = 0.4;
/// Below this, which is 64 under the bottom of the world, the void hurts.
const VOID: f64 = -128.0;

pub struct Mob {
    pub body: Body,
    /// All the damage that the mob has taken. Mobs do not die here.
    pub damage: f64,
    pub velocity: [f64; 3],
    pub wanders: bool,
    /// This flag stays true while the mob bobs at the surface.
    pub is_swimming: bool,
    /// The velocity along x and z that the mob would walk at.
    pub heading: [f64; 2],
    random: Rng,
}

/// Mobs at the top of the world, each over a random column of it.
pub fn spawn(storage: &Storage, count: usize) -> Vec<Mob> {
    let positions = storage.positions();
    let top = positions.iter().map(|position| position[1]).max();
    let sky: Vec<[i32; 3]> = positions
        .into_iter()
        .filter(|position| Some(position[1]) == top)
        .collect();
    let mob = |seed: u64| {
        let mut random = Rng::with_seed(seed);
        let [x, y, z] = random.choice(&sky)?.map(|at| f64::from(at) * 16.0);
        let feet = [
            x + 1.0 + 14.0 * random.f64(),
            y + 14.0,
            z + 1.0 + 14.0 * random.f64(),
        ];
        Some(Mob::new(feet, random))
    };
    (0..count as u64).filter_map(mob).collect()
}

impl Mob {
    pub fn new(feet: [f64; 3], random: Rng) -> Mob {
        Mob {
            body: Body::new(feet, 0.6, 1.8),
            damage: 0.0,
            velocity: [0.0; 3],
            wanders: true,
            is_swimming: false,
            heading: [0.0; 2],
            random,
        }
    }

    pub fn push(&mut self, impulse: [f64; 3]) {
        self.velocity = std::array::from_fn(|axis| self.velocity[axis] + impulse[axis]);
    }

    /// A mob that needs a column that is not loaded stays where it is, and turns back.
    pub fn tick(&mut self, storage: &Storage) -> Result<(), QueryError> {
        match self.travel(storage) {
            Err(QueryError::NotLoaded { .. }) => {
                self.velocity = [0.0, self.velocity[1], 0.0];
                self.heading = self.heading.map(|part| -part);
                Ok(())
            }
            outcome => outcome,
        }
    }

    fn travel(&mut self, storage: &Storage) -> Result<(), QueryError> {
        let level = storage.level();
        let around = level.surroundings(&self.body)?;
        self.push(around.push(&self.body, self.velocity, false));
        if around.is_climbing {
            self.body.fall_distance = 0.0;
            self.velocity[1] = self.velocity[1].max(-SLIPPING_SPEED);
        }

        let moved = level.move_body(&mut self.body, self.velocity, &[])?;

        // In one tick, only the greatest harm counts.
        let mut harm = (moved.fell - SAFE_FALL)
            .ceil()
            .max(around.is_in_wall.into());
        if self.body.position[1] < VOID {
            harm = harm.max(4.0);
        }
        for entered in level.entered(&self.body, &[moved]) {
            harm = harm.max(registry::damage(entered?.state));
        }
        self.damage += harm;
        self.steer(&around, &moved);
        Ok(())
    }

    /// Works out the next tick's velocity, and sometimes turns.
    fn steer(&mut self, around: &Surroundings, moved: &Moved) {
        for axis in (0..3).filter(|&axis| moved.collided[axis]) {
            self.velocity[axis] = 0.0;
        }
        let (is_hindered, on_ground) =
            (moved.collided[0] || moved.collided[2], self.body.on_ground);
        let depth = around.water.height.max(around.lava.height);
        let is_deep = depth > WADING_DEPTH;
        self.is_swimming = is_deep || self.is_swimming && !on_ground;

        let rise = self.velocity[1];
        let (drag, pace, rise) = if around.water.cells > 0 {
            (0.8, 0.5, 0.8 * rise - GRAVITY / 16.0)
        } else if around.lava.cells > 0 {
            (0.5, 0.25, 0.5 * rise - GRAVITY / 4.0)
        } else if on_ground {
            (
                registry::slipperiness(moved.friction.state),
                1.0,
                0.98 * (rise - GRAVITY),
            )
        } else {
            (0.91, 1.0, 0.98 * (rise - GRAVITY))
        };
        // With little drag, as on ice, the mob takes long to reach the speed that it wants.
        for (axis, part) in [0, 2].into_iter().zip(self.heading) {
            self.velocity[axis] = drag * self.velocity[axis] + (1.0 - drag) * pace * part;
        }
        self.velocity[1] = match is_hindered {
            true if around.is_climbing => 0.98 * (0.2 - GRAVITY),
            true if on_ground && !is_deep && self.random.bool() => 0.42,
            // The mob hops out at a bank, once its head is above the surface.
            true if depth > 0.0 && !around.water.covers_eyes => 0.3,
            _ if is_deep => rise + 0.04,
            _ => rise,
        };

        let can_turn = self.wanders && (on_ground || self.is_swimming);
        if can_turn && self.random.u8(..if is_hindered { 4 } else { 20 }) == 0 {
            let (sin, cos) = (self.random.f64() * std::f64::consts::TAU).sin_cos();
            self.heading = [WALKING_SPEED * cos, WALKING_SPEED * sin];
        }
    }
}
