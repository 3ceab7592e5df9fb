//! Worlds to ask, and the same as a bare list of boxes.

use std::collections::BTreeMap;

use blockshapes::{Aabb, Placed, Shape, World};
use fastrand::Rng;

use blockshapes_minecraft::v26_1::{self, COLLISION, Stone};

blockshapes::shapes! {
    pub mod small {
        block Air = empty;
        block Stone = cube;
        block Fence = box(6, 0, 6, 10, 24, 10);
    }
}

pub type Blocks<'a> = World<'static, Box<dyn Fn([i32; 3]) -> Placed<'a> + 'a>>;

/// A function of a cell or a section, with its type erased. Every query is compiled again for each type of world, and
/// each closure has a type of its own, so the tests share a few types in this way.
pub fn erased<'a, R>(function: impl Fn([i32; 3]) -> R + 'a) -> Box<dyn Fn([i32; 3]) -> R + 'a> {
    Box::new(function)
}

pub fn world<'a>(block_at: impl Fn([i32; 3]) -> Placed<'a> + 'a) -> Blocks<'a> {
    World::new(COLLISION.reach(), erased(block_at))
}

pub fn cubes<'a>(is_solid: impl Fn([i32; 3]) -> bool + 'a) -> Blocks<'a> {
    world(move |cell| {
        if is_solid(cell) {
            Shape::cube()
        } else {
            Shape::empty()
        }
        .at(cell)
    })
}

pub fn alone(shape: &Shape, at: [i32; 3]) -> Blocks<'_> {
    world(move |cell| if cell == at { shape } else { Shape::empty() }.at(cell))
}

pub fn player(feet: [f64; 3]) -> Aabb {
    Aabb::from_feet(feet, 0.6, 1.8)
}

/// By how much two boxes overlap on the axis where that is least.
pub fn depth(a: Aabb, b: Aabb) -> f64 {
    let on = |axis: usize| (a.max[axis] - b.min[axis]).min(b.max[axis] - a.min[axis]);
    on(0).min(on(1)).min(on(2))
}

/// Real blocks, scattered over a floor with holes in it.
pub struct Scene {
    pub corner: [i32; 3],
    pub states: BTreeMap<[i32; 3], u32>,
    pub boxes: Vec<(Aabb, [i32; 3])>,
}

impl Scene {
    pub const SIDE: i32 = 6;

    pub fn new(corner: [i32; 3], random: &mut Rng) -> Scene {
        let blocks: Vec<_> = COLLISION.blocks().map(|(_, states)| states).collect();
        let mut states = BTreeMap::new();
        for at in 0..Scene::SIDE * Scene::SIDE * 4 {
            let y = at / Scene::SIDE / Scene::SIDE;
            let offset = [at % Scene::SIDE, y, at / Scene::SIDE % Scene::SIDE];
            if random.u8(..100) < [75, 25, 6, 15][y as usize] {
                let block = blocks[random.usize(..blocks.len())].clone();
                let state = if random.bool() {
                    Stone.state()
                } else {
                    random.u32(block)
                };
                states.insert([0, 1, 2].map(|axis| corner[axis] + offset[axis]), state);
            }
        }
        let boxes = states.iter().flat_map(|(&cell, &state)| {
            COLLISION
                .at(state, cell)
                .boxes()
                .map(move |part| (part, cell))
        });
        Scene {
            corner,
            boxes: boxes.collect(),
            states,
        }
    }

    pub fn block(&self, cell: [i32; 3]) -> Placed<'static> {
        COLLISION.at(self.states.get(&cell).copied().unwrap_or(0), cell)
    }

    pub fn parts(&self) -> Vec<Aabb> {
        self.boxes.iter().map(|&(part, _)| part).collect()
    }

    pub fn world(&self) -> Blocks<'_> {
        world(|cell| self.block(cell))
    }

    pub fn point(&self, random: &mut Rng) -> [f64; 3] {
        let offset = vector(3.0, random);
        [0, 1, 2].map(|axis| f64::from(self.corner[axis] + 3) + offset[axis])
    }

    pub fn cells_overlapping(&self, aabb: Aabb, by: f64) -> Vec<[i32; 3]> {
        let parts = self
            .boxes
            .iter()
            .filter(|(part, _)| depth(*part, aabb) > by);
        let mut cells: Vec<_> = parts.map(|&(_, cell)| cell).collect();
        cells.dedup();
        cells
    }
}

/// Often on a grid, so that it lands on seams.
pub fn vector(size: f64, random: &mut Rng) -> [f64; 3] {
    let grid = [1.0, 2.0, 10.0, 16.0, 1e12, 1e12][random.usize(..6)];
    [0; 3].map(|_| ((2.0 * random.f64() - 1.0) * size * grid).round() / grid)
}

/// How many cases one of the slowest tests runs: a third of `all`, unless `ALL_CASES` is set, as it is in `.ci/run`.
pub fn share_of(all: usize) -> usize {
    match std::env::var_os("ALL_CASES") {
        Some(_) => all,
        None => all / 3,
    }
}

/// Runs a check on each of some scenes. `QUERY_SCENES` sets how many.
pub fn for_each_scene(corners: &[[i32; 3]], mut check: impl FnMut(&Scene, &mut Rng)) {
    let count = std::env::var("QUERY_SCENES").map_or(30, |count| count.parse().unwrap());
    for seed in 0..count {
        let random = &mut Rng::with_seed(seed);
        check(
            &Scene::new(corners[seed as usize % corners.len()], random),
            random,
        );
    }
}

pub const POST: [f64; 6] = [6.0, 0.0, 6.0, 10.0, 24.0, 10.0];

pub const CORNERS: [[i32; 3]; 3] = [[-3, -1, -3], [13, 63, -19], [99_998, 0, -100_003]];

/// These shapes in these cells, on a floor at y = 0.
pub fn on_a_floor<'a>(blocks: &'a [([i32; 3], &'a Shape)]) -> Blocks<'a> {
    World::new(
        v26_1::REACH,
        erased(move |cell| {
            let ground = if cell[1] < 0 {
                Shape::cube()
            } else {
                Shape::empty()
            };
            blocks
                .iter()
                .find(|block| block.0 == cell)
                .map_or(ground, |block| block.1)
                .at(cell)
        }),
    )
}

/// An endless world in which `percent` of the cells hold a random real block.
pub fn random_state(seed: u64, percent: u8) -> impl Fn([i32; 3]) -> u32 + Copy {
    move |[x, y, z]| {
        let mut random = Rng::with_seed(
            seed ^ (x as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15)
                ^ (y as u64) << 40
                ^ (z as u64).wrapping_mul(0x2545_f491),
        );
        if random.u8(..100) < percent {
            random.u32(..COLLISION.len() as u32)
        } else {
            0
        }
    }
}

/// Every block within two cells of `region`.
pub fn around(region: Aabb, state_at: impl Fn([i32; 3]) -> u32) -> Vec<Placed<'static>> {
    let range =
        |axis: usize| region.min[axis].floor() as i32 - 2..=region.max[axis].floor() as i32 + 2;
    let cells = range(0).flat_map(|x| range(1).flat_map(move |y| range(2).map(move |z| [x, y, z])));
    cells
        .map(|cell| COLLISION.at(state_at(cell), cell))
        .collect()
}

pub fn anywhere(size: f64, random: &mut Rng) -> [f64; 3] {
    [0; 3].map(|_| (random.f64() * 2.0 - 1.0) * size)
}
