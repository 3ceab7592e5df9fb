//! Step 2: store the blocks in sections, with a mask for each layer that is queried.

use std::collections::HashMap;

use blockshapes::{BlockSource, Section, SectionMask, Table, World};
use macroquad::math::IVec3;

use crate::blocks::{Air, COLLISION, OUTLINE};

#[derive(Clone, Copy)]
pub enum Layer {
    Collision,
    Outline,
}

/// In the order of [`Layer`].
const TABLES: [&Table; 2] = [&COLLISION, &OUTLINE];

/// 16 x 16 x 16 cells.
struct Chunk {
    states: Box<[u32; 4096]>,
    masks: [SectionMask; 2],
}

/// A chunk as one layer sees it.
struct Layered<'a>(&'a Chunk, Layer);

impl Section for Layered<'_> {
    fn state(&self, local: [u8; 3]) -> u32 {
        self.0.states[index(local)]
    }

    fn mask(&self) -> &SectionMask {
        &self.0.masks[self.1 as usize]
    }
}

fn index([x, y, z]: [u8; 3]) -> usize {
    usize::from(y) << 8 | usize::from(z) << 4 | usize::from(x)
}

fn local(cell: IVec3) -> [u8; 3] {
    (cell & 15).to_array().map(|at| at as u8)
}

/// A chunk that is missing is all air.
#[derive(Default)]
pub struct Chunks(HashMap<IVec3, Chunk>);

impl Chunks {
    /// This is the whole link between the game and the library.
    pub fn world(&self, layer: Layer) -> World<'static, impl BlockSource<'static>> {
        TABLES[layer as usize].sections(move |position| {
            let chunk = self.0.get(&position.into())?;
            Some(Layered(chunk, layer))
        })
    }

    pub fn state(&self, cell: IVec3) -> u32 {
        let chunk = self.0.get(&(cell >> 4));
        chunk.map_or(Air.state(), |chunk| chunk.states[index(local(cell))])
    }

    /// Every change goes through here, so the masks are never out of date.
    pub fn set(&mut self, cell: IVec3, state: u32) {
        let chunk = self.0.entry(cell >> 4).or_insert_with(|| Chunk {
            states: Box::new([Air.state(); 4096]),
            masks: TABLES.map(|table| SectionMask::uniform(table, Air.state())),
        });
        chunk.states[index(local(cell))] = state;
        for (mask, table) in chunk.masks.iter_mut().zip(TABLES) {
            mask.set(table, local(cell), state);
        }
    }

    /// Every cell that is not air, and its state.
    pub fn blocks(&self) -> impl Iterator<Item = (IVec3, u32)> {
        self.0.iter().flat_map(|(&position, chunk)| {
            let cells =
                (0..).map(move |at| (position << 4) + IVec3::new(at & 15, at >> 8, at >> 4 & 15));
            cells
                .zip(chunk.states.iter().copied())
                .filter(|&(_, state)| state != Air.state())
        })
    }
}
