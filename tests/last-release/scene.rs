//! Seeded blocks and questions, as plain numbers that both libraries take.

use std::collections::BTreeMap;

use fastrand::Rng;

const SIDE: i32 = 8;
/// The number of states in 26.1, which the scenes are of.
const STATES: u32 = 29_873;
const STONE: u32 = 1;
const WATER: u32 = 86;

pub struct Scene {
    pub seed: u64,
    pub states: BTreeMap<[i32; 3], u32>,
    pub probes: Vec<Probe>,
}

/// A body, a move, a far point, and the world's settings.
#[derive(Clone, Copy, Debug)]
pub struct Probe {
    pub feet: [f64; 3],
    pub size: [f64; 2],
    /// Whether the body is first dropped onto whatever is under it.
    pub lands: bool,
    pub delta: [f64; 3],
    pub target: [f64; 3],
    pub boat: Option<[f64; 3]>,
    pub tolerance: f64,
    pub has_f32_positions: bool,
    pub has_legacy_step: bool,
}

/// It is often on a grid, and sometimes a hair off that, so that it lands on seams.
fn vector(size: f64, random: &mut Rng) -> [f64; 3] {
    let grid = [1.0, 2.0, 10.0, 16.0, 1e12, 1e12][random.usize(..6)];
    [0; 3].map(|_| {
        let hair = [1e-7, -1e-7, 5e-8, -5e-8, 1e-6].get(random.usize(..40));
        ((2.0 * random.f64() - 1.0) * size * grid).round() / grid + hair.unwrap_or(&0.0)
    })
}

impl Scene {
    pub fn new(seed: u64) -> Scene {
        let random = &mut Rng::with_seed(seed);
        let corners = [
            [-4, -2, -4],
            [13, 62, -19],
            [2, 4, 3],
            [29_999_002, 0, -100_003],
        ];
        let corner = corners[random.usize(..corners.len())];
        let percents = [[90, 20, 5, 10], [95, 60, 60, 60], [60, 5, 0, 0]][random.usize(..3)];
        let mut states = BTreeMap::new();
        for at in 0..SIDE * SIDE * 4 {
            let offset = [at % SIDE, at / SIDE / SIDE, at / SIDE % SIDE];
            if random.u8(..100) < percents[offset[1] as usize] {
                let state = match random.u8(..10) {
                    0..5 => STONE,
                    5 => WATER + random.u32(..3),
                    _ => random.u32(..STATES),
                };
                states.insert([0, 1, 2].map(|axis| corner[axis] + offset[axis]), state);
            }
        }
        if random.u8(..8) == 0 {
            states.insert(corner.map(|at| at + 2), STATES);
        }
        let point = |size: f64, random: &mut Rng| {
            let offset = vector(size, random);
            [0, 1, 2].map(|axis| f64::from(corner[axis] + [4, 3, 4][axis]) + offset[axis])
        };
        let sizes = [
            [0.6, 1.8],
            [0.6, 1.8],
            [0.25; 2],
            [1.0; 2],
            [2.5, 3.0],
            [5.0; 2],
            [0.0; 2],
        ];
        let probe = |_| Probe {
            feet: point(3.0, random),
            size: sizes[random.usize(..sizes.len())],
            lands: random.bool(),
            delta: vector([0.3, 0.3, 1.0, 6.0][random.usize(..4)], random),
            target: point([5.0, 40.0][random.usize(..2)], random),
            boat: (random.u8(..4) == 0).then(|| point(3.0, random)),
            tolerance: *[0.0, 1e-3].get(random.usize(..12)).unwrap_or(&1e-7),
            has_f32_positions: random.u8(..10) == 0,
            has_legacy_step: random.u8(..4) == 0,
        };
        let probes = (0..24).map(probe).collect();
        Scene {
            seed,
            states,
            probes,
        }
    }

    pub fn state(&self, cell: [i32; 3]) -> u32 {
        self.states.get(&cell).copied().unwrap_or(0)
    }
}
