//! The blocks, as a threaded server keeps them: a concurrent map of shared sections, each behind a lock.

use std::sync::{Arc, RwLock};

use blockshapes_minecraft::blockshapes::{Hit, QueryError};
use blockshapes_minecraft::v26_2::{Air, VERSION};
use blockshapes_minecraft::{ChunkReader, Chunks, Fluids, Level, Masks, Shapes};
use dashmap::{DashMap, DashSet};
use rustc_hash::FxBuildHasher;

pub const CELLS: usize = 4096;

const POISONED: &str = "no thread panics while it holds a section";

struct Section {
    /// x varies fastest and y slowest, as in a save.
    states: Box<[u16; CELLS]>,
    masks: Masks,
}

fn index(local: [u8; 3]) -> usize {
    let [x, y, z] = local.map(|at| usize::from(at % 16));
    y << 8 | z << 4 | x
}

type Shared = Arc<RwLock<Section>>;

#[derive(Default)]
pub struct Storage {
    sections: DashMap<[i32; 3], Shared, FxBuildHasher>,
    columns: DashSet<[i32; 2], FxBuildHasher>,
}

impl Chunks for Storage {
    fn with_section(&self, position: [i32; 3], reader: impl ChunkReader) {
        if let Some(shared) = self.section(position) {
            let section = shared.read().expect(POISONED);
            reader.read(&section.masks, |local| section.states[index(local)].into());
        }
    }

    fn is_loaded(&self, column: [i32; 2]) -> bool {
        self.columns.contains(&column)
    }
}

impl Storage {
    /// The blocks, with the game's rules.
    pub fn level(&self) -> Level<'static, &Storage> {
        Level::new(&VERSION, self)
    }

    /// The map's own lock is let go before the section's is taken.
    fn section(&self, position: [i32; 3]) -> Option<Shared> {
        self.sections
            .get(&position)
            .map(|shared| Arc::clone(&shared))
    }

    pub fn insert(&self, position @ [x, _, z]: [i32; 3], states: [u32; CELLS]) {
        let masks = Masks::new(&VERSION, |local| states[index(local)]);
        // All the game's ids fit 16 bits.
        let states = Box::new(states.map(|state| state as u16));
        self.sections
            .insert(position, Arc::new(RwLock::new(Section { states, masks })));
        self.columns.insert([x, z]);
    }

    /// In a fixed order.
    pub fn positions(&self) -> Vec<[i32; 3]> {
        let mut positions: Vec<[i32; 3]> = self.sections.iter().map(|entry| *entry.key()).collect();
        positions.sort_unstable();
        positions
    }

    /// The state of a cell, which is air where nothing is loaded.
    pub fn state(&self, cell: [i32; 3]) -> u32 {
        self.level().state(cell).unwrap_or(Air.state())
    }

    /// Returns false if the cell has no section. The state and its masks change under one lock.
    pub fn set(&self, cell: [i32; 3], state: u32) -> bool {
        let Some(shared) = self.section(cell.map(|at| at >> 4)) else {
            return false;
        };
        let mut section = shared.write().expect(POISONED);
        let local = cell.map(|at| at as u8);
        section.states[index(local)] = state as u16;
        section.masks.set(local, state);
        true
    }

    /// The block or the fluid that a player aims at. Nothing is seen in a column that is not loaded.
    pub fn aim(
        &self,
        eyes: [f64; 3],
        target: [f64; 3],
        fluids: Fluids,
    ) -> Result<Option<Hit>, QueryError> {
        match self
            .level()
            .clip(None, eyes, target, Shapes::Outline, fluids)
        {
            Err(QueryError::NotLoaded { .. }) => Ok(None),
            outcome => outcome,
        }
    }
}
