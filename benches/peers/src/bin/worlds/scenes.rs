//! The two worlds: a region that Minecraft generated, with villages on it, and a town of partial blocks.

use std::collections::BTreeMap;
use std::fs::File;

use blockshapes_minecraft::v26_1::{COLLISION, Water};
use fastrand::Rng;
use serde::Deserialize;

use crate::level::{cells, index, local};
use crate::village;

/// The states of each section, in the order of [`cells`].
#[derive(Default)]
pub struct Scene {
    pub sections: BTreeMap<[i32; 3], Vec<u32>>,
}

impl Scene {
    pub fn state(&self, cell: [i32; 3]) -> u32 {
        let states = self.sections.get(&cell.map(|at| at >> 4));
        states.map_or(0, |states| states[index(local(cell)) as usize])
    }

    pub fn set(&mut self, cell: [i32; 3], state: u32) {
        if let Some(states) = self.sections.get_mut(&cell.map(|at| at >> 4)) {
            states[index(local(cell)) as usize] = state;
        }
    }

    pub fn is_water(&self, cell: [i32; 3]) -> bool {
        let state = self.state(cell);
        Water::STATES.contains(&state)
            || matches!(
                COLLISION.block_name(state),
                Some("kelp" | "kelp_plant" | "seagrass" | "tall_seagrass")
            )
    }

    /// The scene, with water in place of its air.
    pub fn flooded(&self) -> Scene {
        let mut sections = self.sections.clone();
        let air = sections.values_mut().flatten().filter(|state| **state == 0);
        air.for_each(|state| *state = Water::default().state());
        Scene { sections }
    }

    /// The height of the first free cell of a column, unless that is under water.
    pub fn dry_ground(&self, [x, z]: [i32; 2]) -> Option<i32> {
        let top = (40..160).rfind(|&y| !COLLISION.shape(self.state([x, y, z])).is_empty())?;
        (!self.is_water([x, top + 1, z])).then_some(top + 1)
    }

    /// The range of x and of z, away from the edges.
    pub fn area(&self) -> [[i32; 2]; 2] {
        [0, 2].map(|axis| {
            let all = || self.sections.keys().map(|position| 16 * position[axis]);
            [all().min().unwrap_or(0) + 12, all().max().unwrap_or(0) + 4]
        })
    }
}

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
        let name = match self.name.as_str() {
            "minecraft:grass" => "short_grass",
            "minecraft:chain" => "iron_chain",
            name => name,
        };
        let description = format!("{name}[{}]", pairs.collect::<Vec<_>>().join(","));
        COLLISION
            .state(&description)
            .expect("26.1 has every state of the save")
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

/// The finished chunks of the region that `examples/server/fetch-world` gets, with things built on its land.
pub fn land() -> Scene {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../target/world/r.0.0.mca");
    let file = File::open(path).expect("run examples/server/fetch-world");
    let mut region = fastanvil::Region::from_stream(file).expect("it is a region");
    let mut scene = Scene::default();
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
            scene
                .sections
                .insert([saved.x as i32, section.y.into(), saved.z as i32], states);
        }
    }
    village::build(&mut scene);
    scene
}

/// 144 chunks of stone, with a slab, stairs, a carpet or a fence on every cell of it.
pub fn town() -> Scene {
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
    let mut scene = Scene::default();
    for index in 0..144 * 5 {
        let position = [index % 12, 3 + index / 144, index / 12 % 12];
        scene
            .sections
            .insert(position, cells(position).map(&mut state).collect());
    }
    scene
}
