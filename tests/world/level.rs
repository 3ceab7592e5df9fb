//! Blocks as a game stores them, and every kind of world over those.

use std::collections::BTreeMap;

use blockshapes::{
    Aabb, BlockSource, BlockSpec, Hit, Movement, QueryError, Section, SectionMask, SectionReader,
    SectionStore, Shape, ShapeMap, Table, TableBuilder, World,
};

use crate::scene::erased;

/// In every table of these tests.
pub const AIR: u32 = 0;

#[derive(Clone)]
pub struct Chunk {
    pub states: Vec<u32>,
    pub mask: SectionMask,
}

fn index(local: [u8; 3]) -> usize {
    local
        .iter()
        .fold(0, |index, &at| 16 * index + usize::from(at % 16))
}

impl Section for Chunk {
    fn state(&self, local: [u8; 3]) -> u32 {
        assert!(local.iter().all(|&at| at < 16));
        self.states[index(local)]
    }

    fn mask(&self) -> &SectionMask {
        &self.mask
    }
}

pub struct Level {
    table: Table,
    pub chunks: BTreeMap<[i32; 3], Chunk>,
    /// The same blocks, with a cube for a state that the table lacks.
    pub map: ShapeMap,
}

impl Level {
    pub fn new(table: Table) -> Level {
        let chunks = BTreeMap::new();
        Level {
            table,
            chunks,
            map: ShapeMap::new(),
        }
    }

    pub fn set(&mut self, cell: [i32; 3], state: u32) {
        let chunk = self
            .chunks
            .entry(cell.map(|at| at >> 4))
            .or_insert_with(|| Chunk {
                states: vec![AIR; 4096],
                mask: SectionMask::uniform(&self.table, AIR),
            });
        let local = cell.map(|at| at as u8);
        chunk.states[index(local)] = state;
        chunk.mask.set(&self.table, local, state);
        self.map.set(
            self.table
                .get_at(state, cell)
                .unwrap_or(Shape::cube().at(cell)),
        );
    }

    pub fn state(&self, cell: [i32; 3]) -> Option<u32> {
        let chunk = self.chunks.get(&cell.map(|at| at >> 4))?;
        Some(chunk.states[index(cell.map(|at| at as u8))])
    }

    pub fn of_states(table: Table, states: &BTreeMap<[i32; 3], u32>) -> Level {
        let mut level = Level::new(table);
        states
            .iter()
            .for_each(|(&cell, &state)| level.set(cell, state));
        level
    }

    pub fn of_shapes(shapes: &BTreeMap<[i32; 3], Shape>) -> Level {
        let mut builder = TableBuilder::new();
        let mut all = [Shape::empty()].into_iter().chain(shapes.values());
        let block = BlockSpec::new("block").property("number", 0..=shapes.len());
        builder
            .add_block(&block, |_| Ok(all.next().unwrap()))
            .unwrap();
        Level::of_states(builder.leak(), &shapes.keys().copied().zip(1..).collect())
    }

    pub fn worlds(&self, tolerance: f64) -> Vec<Box<dyn AnyWorld + '_>> {
        let table = &self.table;
        vec![
            Box::new(self.map.world().with_tolerance(tolerance)),
            Box::new(table.sections_in(self).with_tolerance(tolerance)),
            Box::new(
                table
                    .sections(erased(|position| self.chunks.get(&position)))
                    .with_tolerance(tolerance),
            ),
            Box::new(
                table
                    .world(erased(|cell| self.state(cell).unwrap_or(AIR)))
                    .with_tolerance(tolerance),
            ),
        ]
    }
}

impl SectionStore for Level {
    fn with_section(&self, position: [i32; 3], reader: impl SectionReader) {
        if let Some(chunk) = self.chunks.get(&position) {
            reader.read(&chunk.mask, |local| chunk.state(local));
        }
    }
}

/// Declares the queries that are asked of a world of any kind.
macro_rules! any_world {
    ($($query:ident($($argument:ident: $type:ty),*) -> $answer:ty;)*) => {
        pub trait AnyWorld {
            $(fn $query(&self, $($argument: $type),*) -> Result<$answer, QueryError>;)*
        }

        impl<'shapes, F: BlockSource<'shapes>> AnyWorld for World<'_, F> {
            $(fn $query(&self, $($argument: $type),*) -> Result<$answer, QueryError> {
                World::$query(self, $($argument),*)
            })*
        }
    };
}

any_world! {
    overlaps(aabb: Aabb) -> bool;
    exposure(aabb: Aabb, point: [f64; 3]) -> f64;
    slide(aabb: Aabb, delta: [f64; 3]) -> Movement;
    walk(aabb: Aabb, delta: [f64; 3], step_height: f64, on_ground: bool) -> Movement;
    raycast(from: [f64; 3], to: [f64; 3]) -> Option<Hit>;
    raycast_crossed(from: [f64; 3], to: [f64; 3]) -> Option<Hit>;
}
