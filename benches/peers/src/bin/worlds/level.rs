//! A world as a server stores it: paletted sections behind a hash map.

use std::cell::Cell;
use std::sync::{Arc, OnceLock, RwLock};

use blockshapes::{Aabb, Section, SectionMask, SectionReader, SectionStore, Table};
use blockshapes_minecraft::v26_1::{EFFECTS, VERSION};
use blockshapes_minecraft::{ChunkReader, Chunks, Masks};
use rustc_hash::FxHashMap;

use crate::scenes::Scene;

#[derive(Clone)]
pub struct Paletted {
    palette: Vec<u32>,
    /// Indices into the palette, none of which straddles two words.
    words: Vec<u64>,
    bits: u32,
    per_word: u32,
    /// Divides by `per_word`, as the game does, with a multiplication.
    reciprocal: u32,
    mask: SectionMask,
    /// For the list: whether anything here has a shape, and whether any shape leaves its cell.
    pub has_shapes: bool,
    pub has_overhangs: bool,
    /// For the list with bits.
    occupied: Box<[u16; 256]>,
    /// What acts on an entity, for us and for the lists.
    effects: SectionMask,
    pub has_effects: bool,
    with_effects: Box<[u16; 256]>,
    /// For the lists: whether anything here can be climbed.
    pub has_climbables: bool,
    /// For a `blockshapes_minecraft::Level`.
    masks: Masks,
}

impl Paletted {
    /// x varies fastest, and y slowest.
    pub fn new(table: &Table, states: &[u32]) -> Paletted {
        let mut palette = states.to_vec();
        palette.sort_unstable();
        palette.dedup();
        let bits = palette.len().next_power_of_two().ilog2().max(4);
        let per_word = 64 / bits;
        let pack = |states: &[u32]| {
            let indices = states
                .iter()
                .rev()
                .map(|state| palette.partition_point(|other| other < state));
            indices.fold(0, |word, index| word << bits | index as u64)
        };
        let placed = || {
            palette
                .iter()
                .filter_map(|&state| table.at(state, [0; 3]).bounds())
        };
        let rows = |table: &Table| {
            Box::new(std::array::from_fn(|row| {
                let cells = states[16 * row..][..16].iter().rev();
                cells.fold(0, |bits, &state| {
                    bits << 1 | u16::from(!table.shape(state).is_empty())
                })
            }))
        };
        Paletted {
            words: states.chunks(per_word as usize).map(pack).collect(),
            bits,
            per_word,
            reciprocal: (1_u32 << 19).div_ceil(per_word),
            mask: SectionMask::new(table, |local| states[index(local) as usize]),
            has_shapes: placed().next().is_some(),
            has_overhangs: placed().any(|bounds| bounds.union(Aabb::CELL) != Aabb::CELL),
            occupied: rows(table),
            effects: SectionMask::new(&EFFECTS, |local| states[index(local) as usize]),
            has_effects: palette
                .iter()
                .any(|&state| !EFFECTS.shape(state).is_empty()),
            with_effects: rows(&EFFECTS),
            has_climbables: palette.iter().any(|&state| is_climbable(state)),
            masks: Masks::new(&VERSION, |local| states[index(local) as usize]),
            palette,
        }
    }

    /// A bit for each cell with a shape, in the row of this cell.
    #[inline(always)]
    pub fn row(&self, [_, y, z]: [i32; 3]) -> u32 {
        self.occupied[(16 * (y & 15) + (z & 15)) as usize].into()
    }

    /// A bit for each cell with an effect, in the row of this cell.
    #[inline(always)]
    pub fn effects_row(&self, [_, y, z]: [i32; 3]) -> u32 {
        self.with_effects[(16 * (y & 15) + (z & 15)) as usize].into()
    }
}

/// Neither scene has an open trapdoor over a ladder.
pub fn is_climbable(state: u32) -> bool {
    let name = EFFECTS.block_name(state).unwrap_or_default();
    matches!(name, "ladder" | "scaffolding" | "vine") || name.contains("_vines")
}

#[inline(always)]
pub fn index([x, y, z]: [u8; 3]) -> u32 {
    u32::from(y) << 8 | u32::from(z) << 4 | u32::from(x)
}

#[inline(always)]
pub fn local([x, y, z]: [i32; 3]) -> [u8; 3] {
    [x as u8 & 15, y as u8 & 15, z as u8 & 15]
}

impl Section for Paletted {
    #[inline(always)]
    fn state(&self, local: [u8; 3]) -> u32 {
        let index = index(local);
        let word = (index * self.reciprocal) >> 19;
        let shift = (index - word * self.per_word) * self.bits;
        self.palette[(self.words[word as usize] >> shift) as usize & ((1 << self.bits) - 1)]
    }

    #[inline(always)]
    fn mask(&self) -> &SectionMask {
        &self.mask
    }
}

/// A scene, as one table sees it.
pub struct Level {
    pub table: &'static Table,
    sections: FxHashMap<u64, Paletted>,
    /// A second copy, as a threaded server keeps it.
    locked: OnceLock<RwLock<FxHashMap<u64, Arc<RwLock<Paletted>>>>>,
}

/// A section's position as one number, as the game packs it.
#[inline(always)]
pub fn key([x, y, z]: [i32; 3]) -> u64 {
    (x as u64 & 0x3f_ffff) << 42 | (z as u64 & 0x3f_ffff) << 20 | y as u64 & 0xf_ffff
}

impl Level {
    pub fn new(table: &'static Table, scene: &Scene) -> Level {
        let stored =
            |(&position, states): (_, &Vec<u32>)| (key(position), Paletted::new(table, states));
        let sections = scene.sections.iter().map(stored).collect();
        Level {
            table,
            sections,
            locked: OnceLock::new(),
        }
    }

    #[inline(always)]
    pub fn section(&self, position: [i32; 3]) -> Option<&Paletted> {
        self.sections.get(&key(position))
    }

    /// Reads a section. With `LOCKS`, that takes the map's lock, an `Arc` and the section's own lock.
    #[inline(always)]
    pub fn read<const LOCKS: bool, R>(
        &self,
        position: [i32; 3],
        read: impl FnOnce(&Paletted) -> R,
    ) -> Option<R> {
        if !LOCKS {
            return self.section(position).map(read);
        }
        let map = self.locked.get_or_init(|| {
            let shared =
                |(&key, section): (_, &Paletted)| (key, Arc::new(RwLock::new(section.clone())));
            RwLock::new(self.sections.iter().map(shared).collect())
        });
        let shared = map
            .read()
            .expect("no thread panics")
            .get(&key(position))
            .cloned()?;
        let section = shared.read().expect("no thread panics");
        Some(read(&section))
    }

    #[inline(always)]
    pub fn state<const LOCKS: bool>(&self, cell @ [x, y, z]: [i32; 3]) -> u32 {
        self.read::<LOCKS, _>([x >> 4, y >> 4, z >> 4], |section| {
            section.state(local(cell))
        })
        .unwrap_or(0)
    }

    /// A function from a cell to its state, which remembers its last section.
    pub fn states(&self) -> impl Fn([i32; 3]) -> u32 {
        let last = Cell::new((key([0; 3]), self.section([0; 3])));
        #[inline(always)]
        move |cell @ [x, y, z]| {
            let position = [x >> 4, y >> 4, z >> 4];
            if last.get().0 != key(position) {
                last.set((key(position), self.section(position)));
            }
            last.get().1.map_or(0, |section| section.state(local(cell)))
        }
    }
}

/// A level as a store, behind locks or not.
#[derive(Clone, Copy)]
pub struct Store<'a, const LOCKS: bool>(pub &'a Level);

impl<const LOCKS: bool> SectionStore for Store<'_, LOCKS> {
    #[inline(always)]
    fn with_section(&self, position: [i32; 3], reader: impl SectionReader) {
        self.0.read::<LOCKS, _>(
            position,
            #[inline(always)]
            |section| reader.read(&section.mask, |local| section.state(local)),
        );
    }
}

impl<const LOCKS: bool> Chunks for Store<'_, LOCKS> {
    #[inline(always)]
    fn with_section(&self, position: [i32; 3], reader: impl ChunkReader) {
        self.0.read::<LOCKS, _>(
            position,
            #[inline(always)]
            |section| reader.read(&section.masks, |local| section.state(local)),
        );
    }

    /// To the lists too, all that is beyond the scene is air.
    fn is_loaded(&self, _: [i32; 2]) -> bool {
        true
    }
}

/// A section, as a world of `EFFECTS` sees it.
pub struct Effects<'a>(pub &'a Paletted);

impl Section for Effects<'_> {
    #[inline(always)]
    fn state(&self, local: [u8; 3]) -> u32 {
        self.0.state(local)
    }

    #[inline(always)]
    #[expect(clippy::misnamed_getters, reason = "this view is for the other layer")]
    fn mask(&self) -> &SectionMask {
        &self.0.effects
    }
}

/// The cells of a section, in the order that [`Paletted::new`] takes them.
pub fn cells([x, y, z]: [i32; 3]) -> impl Iterator<Item = [i32; 3]> {
    (0..4096).map(move |at| [16 * x + at % 16, 16 * y + at / 256, 16 * z + at / 16 % 16])
}
