//! The world: sections of states, each with a mask for the two layers that are queried.

use blockshapes_minecraft::blockshapes::{BlockSource, Section, SectionMask, Table, World};
use blockshapes_minecraft::v26_1::{Air, DYNAMIC_COLLISION, Mover, OUTLINE, REACH};
use rustc_hash::FxHashMap;

pub const CELLS: usize = 4096;

const LAYERS: [&Table; 2] = [&DYNAMIC_COLLISION, &OUTLINE];

struct Stored {
    /// x varies fastest and y slowest, as in a save.
    states: Box<[u16; CELLS]>,
    masks: [SectionMask; 2],
}

/// A section as one of [`LAYERS`] sees it.
struct Layer<'a, const LAYER: usize>(&'a Stored);

impl<const LAYER: usize> Section for Layer<'_, LAYER> {
    fn state(&self, local: [u8; 3]) -> u32 {
        self.0.states[index(local)].into()
    }

    fn mask(&self) -> &SectionMask {
        &self.0.masks[LAYER]
    }
}

fn index(local: [u8; 3]) -> usize {
    let [x, y, z] = local.map(|at| usize::from(at % 16));
    y << 8 | z << 4 | x
}

#[derive(Default)]
pub struct Level {
    sections: FxHashMap<[i32; 3], Stored>,
}

impl Level {
    pub fn insert(&mut self, position: [i32; 3], states: [u32; CELLS]) {
        let masks = LAYERS.map(|table| SectionMask::new(table, |local| states[index(local)]));
        // All the game's ids fit 16 bits.
        let states = Box::new(states.map(|state| state as u16));
        self.sections.insert(position, Stored { states, masks });
    }

    /// In a fixed order.
    pub fn positions(&self) -> Vec<[i32; 3]> {
        let mut positions: Vec<[i32; 3]> = self.sections.keys().copied().collect();
        positions.sort_unstable();
        positions
    }

    pub fn state(&self, cell: [i32; 3]) -> u32 {
        let section = self.sections.get(&cell.map(|at| at >> 4));
        section.map_or(Air.state(), |section| {
            section.states[index(cell.map(|at| at as u8))].into()
        })
    }

    /// Returns false if the cell is not loaded.
    pub fn set(&mut self, cell: [i32; 3], state: u32) -> bool {
        let Some(section) = self.sections.get_mut(&cell.map(|at| at >> 4)) else {
            return false;
        };
        let local = cell.map(|at| at as u8);
        section.states[index(local)] = state as u16;
        for (mask, table) in section.masks.iter_mut().zip(LAYERS) {
            mask.set(table, local, state);
        }
        true
    }

    /// What an entity runs into. It cannot leave what is loaded.
    pub fn collision(&self, mover: Mover) -> World<'static, impl BlockSource<'static>> {
        DYNAMIC_COLLISION
            .sections(|position| self.sections.get(&position).map(Layer::<0>))
            .with_missing_solid()
            .with_dynamic_shapes(REACH, move |state, cell| mover.shape_at(state, cell))
    }

    /// What a player aims at.
    pub fn outline(&self) -> World<'static, impl BlockSource<'static>> {
        OUTLINE.sections(|position| self.sections.get(&position).map(Layer::<1>))
    }
}
