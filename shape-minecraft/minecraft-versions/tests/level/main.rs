//! `Level` and the single rules in every version, with no data from outside. The tests in `reference` have the game's
//! own answers.

mod bad_input;
mod random;
mod rules;
mod single_rules;
mod storage;

use blockshapes_minecraft::{ChunkMap, Version};

const ALL: &[&Version] = include!("../common/all.in");

/// These blocks, in the four columns around the origin.
fn map_of(version: &'static Version, blocks: &[([i32; 3], &str)]) -> ChunkMap {
    let mut map = ChunkMap::new(version);
    [[0, 0], [-1, 0], [0, -1], [-1, -1]]
        .into_iter()
        .for_each(|column| map.load(column));
    for &(cell, description) in blocks {
        map.set(cell, state(version, description)).unwrap();
    }
    map
}

fn state(version: &Version, description: &str) -> u32 {
    version.collision().state(description).unwrap()
}
