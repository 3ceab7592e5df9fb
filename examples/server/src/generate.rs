//! A world for when no region is given: rolling hills, with things to step on, walk round and get hurt by.

use blockshapes_minecraft::v26_2::*;

use crate::storage::Storage;

const SECTIONS_ACROSS: i32 = 8;

pub fn hills() -> Storage {
    let scattered: [Block; 10] = [
        ShortGrass.into(),
        Poppy.into(),
        OakSlab::default().into(),
        OakStairs {
            facing: Facing::East,
            ..OakStairs::default()
        }
        .into(),
        OakFence::default().into(),
        OakLeaves::default().into(),
        Scaffolding::default().into(),
        PowderSnow.into(),
        Cactus::default().into(),
        Water::default().into(),
    ];
    let mut random = fastrand::Rng::with_seed(1);
    let mut state_at = |[x, y, z]: [i32; 3]| {
        let ground =
            (8.0 + 3.0 * (f64::from(x) / 9.0).sin() + 3.0 * (f64::from(z) / 13.0).cos()) as i32;
        match y - ground {
            ..0 => Stone.state(),
            0 => GrassBlock::default().state(),
            1 => scattered
                .get(random.usize(..64))
                .map_or(Air.state(), |block| block.state()),
            _ => Air.state(),
        }
    };
    let storage = Storage::default();
    for index in 0..2 * SECTIONS_ACROSS * SECTIONS_ACROSS {
        let [x, y, z] = [
            index / 2 % SECTIONS_ACROSS,
            index % 2,
            index / 2 / SECTIONS_ACROSS,
        ];
        let cell = |at: i32| [16 * x + at % 16, 16 * y + at / 256, 16 * z + at / 16 % 16];
        storage.insert(
            [x, y, z],
            std::array::from_fn(|at| state_at(cell(at as i32))),
        );
    }
    storage
}
