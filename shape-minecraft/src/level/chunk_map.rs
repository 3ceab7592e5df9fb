//! The library's own storage for a level.

use alloc::{boxed::Box, collections::BTreeMap, vec::Vec};
use core::fmt;

use blockshapes::QueryError;
use hashbrown::HashTable;

use super::masks::index;
use super::{ChunkReader, Chunks, Level, Masks};
use crate::Version;

/// The blocks of a Minecraft world: the quickest way to a [`Level`]. It owns both the states and their [`Masks`], so
/// those cannot disagree.
///
/// A column of sections is loaded or it is not. In one that is loaded, every cell is air until you put something there,
/// at any height. A section that has one state throughout takes about 200 bytes, and any other at most 12 KB.
///
/// ```
/// use blockshapes_minecraft::ChunkMap;
/// use blockshapes_minecraft::v26_1::{Air, Stone, Torch, VERSION};
///
/// let mut map = ChunkMap::new(&VERSION);
/// map.fill([0, 3, 0], |_| Stone.state())?;
/// map.set([8, 64, 8], Torch.state())?;
/// assert_eq!([63, 64, 65].map(|y| map.get([8, y, 8])), [Stone.state(), Torch.state(), Air.state()].map(Some));
///
/// map.unload([0, 0]);
/// assert_eq!(map.get([8, 63, 8]), None);
/// # Ok::<(), blockshapes_minecraft::blockshapes::QueryError>(())
/// ```
#[derive(Clone)]
pub struct ChunkMap {
    version: &'static Version,
    sections: HashTable<Section>,
    /// For each column that is loaded, the y of each of its sections.
    columns: BTreeMap<[i32; 2], Vec<i32>>,
}

#[derive(Clone)]
struct Section {
    position: [i32; 3],
    states: States,
    masks: Masks,
}

/// Every version's ids fit 16 bits.
#[derive(Clone)]
enum States {
    Uniform(u16),
    Mixed(Box<[u16; 4096]>),
}

impl States {
    #[inline]
    fn get(&self, local: [u8; 3]) -> u32 {
        match self {
            States::Uniform(state) => (*state).into(),
            States::Mixed(states) => states[index(local)].into(),
        }
    }

    fn set(&mut self, local: [u8; 3], state: u16) {
        if let States::Uniform(old) = *self
            && old != state
        {
            *self = States::Mixed(Box::new([old; 4096]));
        }
        if let States::Mixed(states) = self {
            states[index(local)] = state;
        }
    }
}

impl ChunkMap {
    /// A map of this version's blocks, in which nothing is loaded.
    #[must_use]
    pub fn new(version: &'static Version) -> ChunkMap {
        ChunkMap {
            version,
            sections: HashTable::new(),
            columns: BTreeMap::new(),
        }
    }

    /// The blocks, as something to move through. It costs nothing to make.
    #[inline]
    pub fn level(&self) -> Level<'static, &ChunkMap> {
        Level::new(self.version, self)
    }

    /// Marks the column at `[x >> 4, z >> 4]` as loaded. A column that was not loaded before is all air.
    pub fn load(&mut self, column: [i32; 2]) {
        self.columns.entry(column).or_default();
    }

    /// Forgets a column, and frees its sections.
    pub fn unload(&mut self, column @ [x, z]: [i32; 2]) {
        for y in self.columns.remove(&column).unwrap_or_default() {
            if let Ok(entry) = self
                .sections
                .find_entry(hash([x, y, z]), |section| section.position == [x, y, z])
            {
                entry.remove();
            }
        }
        if self.sections.len() < self.sections.capacity() / 8 {
            self.sections
                .shrink_to(2 * self.sections.len(), |section| hash(section.position));
        }
    }

    /// Sets all of the section at `position`, which is `cell >> 4` on each axis, and loads its column if need be.
    /// `state_at` is asked once about each `[x, y, z]` from 0 to 15, with x varying fastest and y slowest.
    ///
    /// # Errors
    ///
    /// If the version lacks one of the states. The map is then as it was.
    pub fn fill(
        &mut self,
        position: impl Into<[i32; 3]>,
        mut state_at: impl FnMut([u8; 3]) -> u32,
    ) -> Result<(), QueryError> {
        let (position, mut states, mut outcome) = (position.into(), Box::new([0; 4096]), Ok(0));
        let masks = Masks::new(self.version, |local| {
            let state = state_at(local);
            let cell = core::array::from_fn(|axis| position[axis] << 4 | i32::from(local[axis]));
            outcome = outcome.and(self.version.known(state, cell));
            states[index(local)] = state as u16;
            state
        });
        outcome?;
        let states = match states.iter().all(|&state| state == states[0]) {
            true => States::Uniform(states[0]),
            false => States::Mixed(states),
        };
        *self.section_mut(position) = Section {
            position,
            states,
            masks,
        };
        Ok(())
    }

    /// Puts a state into a cell, and returns the state that was there.
    ///
    /// # Errors
    ///
    /// If the version lacks the state, or the cell's column is not loaded. The map is then as it was.
    pub fn set(&mut self, cell: impl Into<[i32; 3]>, state: u32) -> Result<u32, QueryError> {
        let cell = cell.into();
        self.version.known(state, cell)?;
        let old = self.get(cell).ok_or(QueryError::NotLoaded { cell })?;
        if old != state {
            let (section, local) = (
                self.section_mut(cell.map(|at| at >> 4)),
                cell.map(|at| at as u8),
            );
            section.states.set(local, state as u16);
            section.masks.set(local, state);
        }
        Ok(old)
    }

    /// The state of a cell, or `None` if its column is not loaded.
    #[inline]
    #[must_use]
    pub fn get(&self, cell: impl Into<[i32; 3]>) -> Option<u32> {
        self.level().state(cell)
    }

    /// The section at a position. If there is none, its column is loaded, and a section of air is put there.
    fn section_mut(&mut self, position @ [x, y, z]: [i32; 3]) -> &mut Section {
        let is_wanted = |section: &Section| section.position == position;
        let entry = self
            .sections
            .entry(hash(position), is_wanted, |section| hash(section.position));
        let air = || {
            self.columns.entry([x, z]).or_default().push(y);
            Section {
                position,
                states: States::Uniform(0),
                masks: Masks::uniform(self.version, 0),
            }
        };
        entry.or_insert_with(air).into_mut()
    }
}

/// Minecraft's own packing of a section's position, with each bit spread over all the others.
#[inline]
fn hash([x, y, z]: [i32; 3]) -> u64 {
    let packed = (x as u64) << 42 | (z as u64 & 0x3f_ffff) << 20 | y as u64 & 0xf_ffff;
    let product = u128::from(packed) * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
}

impl Chunks for ChunkMap {
    #[inline]
    fn with_section(&self, position @ [x, y, z]: [i32; 3], reader: impl ChunkReader) {
        let is_wanted = |Section { position: own, .. }: &Section| {
            (own[0] ^ x) | (own[1] ^ y) | (own[2] ^ z) == 0
        };
        if let Some(section) = self.sections.find(hash(position), is_wanted) {
            reader.read(&section.masks, |local| section.states.get(local));
        }
    }

    #[inline]
    fn is_loaded(&self, column: [i32; 2]) -> bool {
        self.columns.contains_key(&column)
    }
}

/// Says how much the map holds.
impl fmt::Debug for ChunkMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ChunkMap")
            .field("version", &self.version.name())
            .field("columns", &self.columns.len())
            .field("sections", &self.sections.len())
            .finish()
    }
}
