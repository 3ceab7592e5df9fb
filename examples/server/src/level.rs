//! The world, as a threaded server keeps it: a concurrent map of shared sections, each behind a lock.

use std::cell::RefCell;
use std::sync::{Arc, RwLock};

use blockshapes_minecraft::Fluids;
use blockshapes_minecraft::blockshapes::{
    BlockSource, Hit, QueryError, SectionMask, SectionReader, SectionStore, Table, World,
};
use blockshapes_minecraft::v26_2::{
    Air, DYNAMIC_COLLISION, EFFECTS, Mover, OUTLINE, REACH, VERSION,
};
use dashmap::DashMap;
use rustc_hash::FxBuildHasher;

pub const CELLS: usize = 4096;

/// The layers that are queried, each of which has a mask.
const LAYERS: [&Table; 3] = [&DYNAMIC_COLLISION, &OUTLINE, &EFFECTS];
const POISONED: &str = "no thread panics while it holds a section";

struct Section {
    /// x varies fastest and y slowest, as in a save.
    states: Box<[u16; CELLS]>,
    masks: [SectionMask; LAYERS.len()],
}

fn index(local: [u8; 3]) -> usize {
    let [x, y, z] = local.map(|at| usize::from(at % 16));
    y << 8 | z << 4 | x
}

type Shared = Arc<RwLock<Section>>;

#[derive(Default)]
pub struct Level {
    sections: DashMap<[i32; 3], Shared, FxBuildHasher>,
}

/// The level, as one of [`LAYERS`] sees it.
#[derive(Clone, Copy)]
struct View<'a> {
    level: &'a Level,
    layer: usize,
}

impl SectionStore for View<'_> {
    fn with_section(&self, position: [i32; 3], reader: impl SectionReader) {
        if let Some(shared) = self.level.section(position) {
            let section = shared.read().expect(POISONED);
            reader.read(&section.masks[self.layer], |local| {
                section.states[index(local)].into()
            });
        }
    }
}

impl Level {
    /// The map's own lock is let go before the section's is taken.
    fn section(&self, position: [i32; 3]) -> Option<Shared> {
        self.sections
            .get(&position)
            .map(|shared| Arc::clone(&shared))
    }

    pub fn insert(&self, position: [i32; 3], states: [u32; CELLS]) {
        let masks = LAYERS.map(|table| SectionMask::new(table, |local| states[index(local)]));
        // All the game's ids fit 16 bits.
        let states = Box::new(states.map(|state| state as u16));
        self.sections
            .insert(position, Arc::new(RwLock::new(Section { states, masks })));
    }

    /// In a fixed order.
    pub fn positions(&self) -> Vec<[i32; 3]> {
        let mut positions: Vec<[i32; 3]> = self.sections.iter().map(|entry| *entry.key()).collect();
        positions.sort_unstable();
        positions
    }

    pub fn state(&self, cell: [i32; 3]) -> u32 {
        self.states()(cell)
    }

    /// A function from a cell to its state, for one entity's tick. It remembers the last section that it fetched
    /// from the map, but holds no lock between calls.
    pub fn states(&self) -> impl Fn([i32; 3]) -> u32 {
        let last: RefCell<Option<([i32; 3], Option<Shared>)>> = RefCell::new(None);
        move |cell| {
            let (position, mut last) = (cell.map(|at| at >> 4), last.borrow_mut());
            last.take_if(|(known, _)| *known != position);
            match last.get_or_insert_with(|| (position, self.section(position))) {
                (_, Some(shared)) => {
                    shared.read().expect(POISONED).states[index(cell.map(|at| at as u8))].into()
                }
                (_, None) => Air.state(),
            }
        }
    }

    /// Returns false if the cell is not loaded. The state and its masks change under one lock.
    pub fn set(&self, cell: [i32; 3], state: u32) -> bool {
        let Some(shared) = self.section(cell.map(|at| at >> 4)) else {
            return false;
        };
        let mut section = shared.write().expect(POISONED);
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
            .sections_in(View {
                level: self,
                layer: 0,
            })
            .with_missing_solid()
            .with_dynamic_shapes(REACH, move |state, cell| mover.shape_at(state, cell))
    }

    /// The block or the fluid that a player aims at.
    pub fn aim(
        &self,
        eyes: [f64; 3],
        target: [f64; 3],
        fluids: Fluids,
    ) -> Result<Option<Hit>, QueryError> {
        VERSION.clip_in(&self.outline(), self.states(), eyes, target, fluids)
    }

    /// What acts on an entity that enters it.
    pub fn effects(&self) -> World<'static, impl BlockSource<'static>> {
        EFFECTS.sections_in(View {
            level: self,
            layer: 2,
        })
    }

    /// What can be aimed at.
    pub fn outline(&self) -> World<'static, impl BlockSource<'static>> {
        OUTLINE.sections_in(View {
            level: self,
            layer: 1,
        })
    }
}
