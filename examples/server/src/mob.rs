//! A mob that falls, wanders, jumps or turns at a wall, and gets hurt.

use blockshapes_minecraft::blockshapes::{Aabb, Movement, QueryError};
use blockshapes_minecraft::v26_2::{Mover, VERSION};
use fastrand::Rng;

use crate::level::Level;
use crate::registry;

const WIDTH: f32 = 0.6;
pub const STEP_HEIGHT: f64 = 0.6;
const EYE_HEIGHT: f64 = 1.62;

pub struct Mob {
    pub aabb: Aabb,
    pub on_ground: bool,
    /// All that it has taken. Mobs do not die here.
    pub damage: f64,
    pub velocity: [f64; 3],
    pub wanders: bool,
    /// The velocity along x and z that it would walk at.
    heading: [f64; 2],
    fall_distance: f64,
    random: Rng,
}

/// Mobs at the top of the world, each over a random column of it.
pub fn spawn(level: &Level, count: usize) -> Vec<Mob> {
    let positions = level.positions();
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
            aabb: Aabb::from_feet(feet, WIDTH.into(), 1.8),
            on_ground: false,
            damage: 0.0,
            velocity: [0.0; 3],
            wanders: true,
            heading: [0.0; 2],
            fall_distance: 0.0,
            random,
        }
    }

    pub fn push(&mut self, impulse: [f64; 3]) {
        self.velocity = std::array::from_fn(|axis| self.velocity[axis] + impulse[axis]);
    }

    pub fn mover(&self) -> Mover {
        let mut mover = Mover::new(self.aabb.min[1]);
        mover.fall_distance = self.fall_distance;
        mover
    }

    pub fn eyes(&self) -> [f64; 3] {
        self.aabb.translate([0.0, EYE_HEIGHT, 0.0]).feet()
    }

    /// Where its velocity would take it in this tick.
    pub fn walk(&self, level: &Level) -> Result<Movement, QueryError> {
        level
            .collision(self.mover())
            .walk(self.aabb, self.velocity, STEP_HEIGHT, self.on_ground)
    }

    pub fn tick(&mut self, level: &Level) -> Result<(), QueryError> {
        let (solid, state_at) = (level.collision(self.mover()), &level.states());
        let (start, moved) = (self.aabb, self.walk(level)?);
        (self.aabb, self.on_ground) = (moved.aabb, moved.on_ground);

        // In one tick, only the greatest harm counts.
        let mut harm = f64::from(VERSION.is_in_wall(&solid, state_at, self.eyes(), WIDTH)?);
        for cell in VERSION.entered(&level.effects(), start, self.velocity, moved.delta) {
            harm = harm.max(registry::damage(state_at(cell?)));
        }
        self.damage += harm;

        if moved.on_ground {
            let supporting = VERSION.supporting(&solid, self.aabb, moved.delta)?;
            let underfoot = state_at(VERSION.friction_cell(state_at, self.aabb.feet(), supporting));
            self.stride(registry::slipperiness(underfoot));
            self.fall_distance = 0.0;
        } else {
            self.fall_distance -= moved.delta[1].min(0.0);
        }
        self.think(&moved);
        Ok(())
    }

    /// On ice, it takes long to reach the speed that it wants.
    fn stride(&mut self, slipperiness: f64) {
        for (axis, wanted) in [0, 2].into_iter().zip(self.heading) {
            self.velocity[axis] = wanted + slipperiness * (self.velocity[axis] - wanted);
        }
    }

    /// It falls, jumps at a wall, and sometimes turns.
    fn think(&mut self, moved: &Movement) {
        let is_hindered = moved.blocked[0] || moved.blocked[2];
        let rise = if moved.blocked[1] {
            0.0
        } else {
            self.velocity[1]
        };
        let jumps = is_hindered && moved.on_ground && self.random.bool();
        self.velocity[1] = if jumps { 0.42 } else { (rise - 0.08) * 0.98 };
        if self.wanders
            && moved.on_ground
            && self.random.u8(..if is_hindered { 4 } else { 20 }) == 0
        {
            let (sin, cos) = (self.random.f64() * std::f64::consts::TAU).sin_cos();
            self.heading = [0.15 * cos, 0.15 * sin];
        }
    }
}
