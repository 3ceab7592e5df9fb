//! Step 2: store the blocks, and keep a map of their shapes for each layer that is queried.

use std::collections::HashMap;

use blockshapes::ShapeMap;
use macroquad::math::IVec3;

use crate::blocks::{Air, COLLISION, OUTLINE};

#[derive(Default)]
pub struct Storage {
    /// A cell that is missing is air. A larger game would have chunks here; the library does not mind.
    states: HashMap<IVec3, u32>,
    pub collision: ShapeMap,
    pub outline: ShapeMap,
}

impl Storage {
    pub fn state(&self, cell: IVec3) -> u32 {
        self.states.get(&cell).copied().unwrap_or(Air.state())
    }

    /// This is the whole link between the game and the library.
    pub fn set(&mut self, cell: IVec3, state: u32) {
        if state == Air.state() {
            self.states.remove(&cell);
        } else {
            self.states.insert(cell, state);
        }
        self.collision.set(COLLISION.at(state, cell));
        self.outline.set(OUTLINE.at(state, cell));
    }

    /// Every cell that is not air, and its state.
    pub fn blocks(&self) -> impl Iterator<Item = (IVec3, u32)> {
        self.states.iter().map(|(&cell, &state)| (cell, state))
    }
}
