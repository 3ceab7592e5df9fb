//! The two worlds: a region that Minecraft generated, and a town of partial blocks.

use std::collections::BTreeMap;
use std::fs::File;

use fastrand::Rng;
use serde::Deserialize;

use super::level::{Level, cells};
use crate::table::saved::COLLISION;

/// A state as a save names it.
#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct NamedState {
    name: String,
    #[serde(default)]
    properties: BTreeMap<String, String>,
}

impl NamedState {
    fn id(&self) -> u32 {
        let pairs = self
            .properties
            .iter()
            .map(|(name, value)| format!("{name}={value}"));
        let description = format!("{}[{}]", self.name, pairs.collect::<Vec<_>>().join(","));
        COLLISION
            .state(&description)
            .expect("1.19.4 has every state of its own save")
    }
}

#[derive(Deserialize)]
struct Chunk {
    #[serde(rename = "Status")]
    status: String,
    sections: Vec<SavedSection>,
}

#[derive(Deserialize)]
struct SavedSection {
    #[serde(rename = "Y")]
    y: i8,
    block_states: Option<SavedStates>,
}

#[derive(Deserialize)]
struct SavedStates {
    palette: Vec<NamedState>,
    data: Option<fastnbt::LongArray>,
}

/// The finished chunks of the region that `scripts/fetch-world` gets.
pub fn real() -> Level {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../target/world/r.0.0.mca");
    let file = File::open(path).expect("run scripts/fetch-world");
    let mut region = fastanvil::Region::from_stream(file).expect("it is a region");
    let mut level = Level::default();
    for saved in region.iter() {
        let saved = saved.expect("the region is whole");
        let chunk: Chunk = fastnbt::from_bytes(&saved.data).expect("it is a chunk");
        for section in chunk
            .sections
            .iter()
            .filter(|_| chunk.status.ends_with("full"))
        {
            let Some(SavedStates { palette, data }) = &section.block_states else {
                continue;
            };
            let palette: Vec<u32> = palette.iter().map(NamedState::id).collect();
            let bits = palette.len().next_power_of_two().ilog2().max(4) as usize;
            let index = |at: usize| {
                let word = data.as_ref().map_or(0, |words| words[at / (64 / bits)]);
                (word as usize >> (at % (64 / bits) * bits)) & ((1 << bits) - 1)
            };
            let states: Vec<u32> = (0..4096).map(|at| palette[index(at)]).collect();
            level.insert([saved.x as i32, section.y.into(), saved.z as i32], &states);
        }
    }
    level
}

/// 144 chunks of stone, with a slab, stairs, a carpet or a fence on every cell of it.
pub fn town() -> Level {
    const STREET: i32 = 68;
    let mut random = Rng::with_seed(6);
    let mut state = |[_, y, _]: [i32; 3]| {
        let name = match (y, random.u8(..20)) {
            (..STREET, _) => "stone",
            (STREET, 0..7) => "oak_slab",
            (STREET, 7..12) => "oak_stairs",
            (STREET, 12..18) => "white_carpet",
            (STREET, _) => "oak_fence",
            _ => "air",
        };
        let states = COLLISION.block(name).expect("the game has this block");
        let mut draws = std::iter::repeat_with(|| random.u32(states.clone()));
        let is_wanted = |&state: &u32| y != STREET || !COLLISION.shape(state).is_cube();
        draws.find(is_wanted).unwrap_or_default()
    };
    let mut level = Level::default();
    for index in 0..144 * 5 {
        let position = [index % 12, 3 + index / 144, index / 12 % 12];
        level.insert(
            position,
            &cells(position).map(&mut state).collect::<Vec<_>>(),
        );
    }
    level
}
