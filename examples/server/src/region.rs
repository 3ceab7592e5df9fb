//! Loads a region file of Minecraft 1.18 or later, by the names in its palettes.

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::io::{Read, Seek};

use blockshapes_minecraft::v26_2::{COLLISION, Stone};
use serde::Deserialize;

use crate::storage::{CELLS, Storage};

/// Blocks that the game has renamed since 1.18.
const RENAMED: [(&str, &str); 2] = [
    ("minecraft:grass", "short_grass"),
    ("minecraft:chain", "iron_chain"),
];

#[derive(Deserialize)]
struct Chunk {
    #[serde(rename = "Status")]
    status: String,
    #[serde(rename = "xPos")]
    x: i32,
    #[serde(rename = "zPos")]
    z: i32,
    #[serde(default)]
    sections: Vec<Section>,
}

#[derive(Deserialize)]
struct Section {
    #[serde(rename = "Y")]
    y: i8,
    block_states: Option<Paletted>,
}

#[derive(Deserialize)]
struct Paletted {
    palette: Vec<NamedState>,
    /// Absent if the palette has one entry.
    data: Option<fastnbt::LongArray>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct NamedState {
    name: String,
    #[serde(default)]
    properties: BTreeMap<String, String>,
}

#[derive(Default)]
pub struct Loaded {
    pub storage: Storage,
    /// What 26.2 does not know. Such a block becomes stone, and such a property takes its default.
    pub unknown: BTreeSet<String>,
}

/// Chunks that the game has not finished generating are left out.
pub fn load(file: impl Read + Seek) -> Result<Loaded, Box<dyn Error>> {
    let mut loaded = Loaded::default();
    for saved in fastanvil::Region::from_stream(file)?.iter() {
        let saved = saved?;
        let place = format!("chunk {}, {}", saved.x, saved.z);
        let chunk: Chunk = fastnbt::from_bytes(&saved.data)
            .map_err(|error| format!("{place} is not one of Minecraft 1.18 or later: {error}"))?;
        for section in chunk
            .sections
            .iter()
            .filter(|_| chunk.status.ends_with("full"))
        {
            if let Some(paletted) = &section.block_states {
                let states = loaded
                    .unpack(paletted)
                    .ok_or(format!("{place} has damaged block states"))?;
                loaded
                    .storage
                    .insert([chunk.x, section.y.into(), chunk.z], states);
            }
        }
    }
    Ok(loaded)
}

impl Loaded {
    /// No index straddles two words.
    fn unpack(&mut self, Paletted { palette, data }: &Paletted) -> Option<[u32; CELLS]> {
        let palette: Vec<u32> = palette.iter().map(|named| self.resolve(named)).collect();
        let mut states = [*palette.first()?; CELLS];
        if palette.len() > 1 {
            let bits = palette.len().next_power_of_two().ilog2().max(4) as usize;
            for (cell, state) in states.iter_mut().enumerate() {
                let word = *data.as_ref()?.get(cell / (64 / bits))?;
                *state = *palette
                    .get((word >> (cell % (64 / bits) * bits)) as usize & ((1 << bits) - 1))?;
            }
        }
        Some(states)
    }

    fn resolve(&mut self, NamedState { name, properties }: &NamedState) -> u32 {
        let renamed = RENAMED.iter().find(|(old, _)| old == name);
        let mut state = match COLLISION.state(renamed.map_or(name, |(_, new)| new)) {
            Ok(state) => state,
            Err(error) => {
                self.unknown.insert(error.to_string());
                return Stone.state();
            }
        };
        for (property, value) in properties {
            match COLLISION.with(state, property, value) {
                Ok(changed) => state = changed,
                Err(error) => drop(self.unknown.insert(error.to_string())),
            }
        }
        state
    }
}
