//! The sections of a map, by position. A section is here if any of its cells is loaded.

use hashbrown::HashTable;
use hashbrown::hash_table::{Entry, OccupiedEntry};

use super::loaded::Loaded;
use super::palette::{Palette, mix};
use super::section::{MapSection, Progress};
use super::shared::{Shared, unshare};
use crate::Placed;
use crate::storage::CellKind;
use crate::world::cells::CellRange;

#[derive(Clone)]
pub(super) struct Slot {
    pub(super) position: [i32; 3],
    /// `None` for a section that is wholly loaded, and is all air or all cubes, as most are.
    pub(super) section: Option<Shared<MapSection>>,
    /// Whether a section that has no cells of its own is all cubes, and not all air.
    pub(super) is_solid: bool,
}

impl Slot {
    pub(super) fn loaded(&self) -> &Loaded {
        self.section
            .as_ref()
            .map_or(&Loaded::ALL, |section| &section.loaded)
    }

    pub(super) fn release(&self, palette: &mut Palette) {
        if let Some(section) = &self.section {
            section.release(palette);
        }
    }
}

#[derive(Clone, Default)]
pub(super) struct SectionTable(HashTable<Slot>);

/// What an edit does to some cells of one section, which are given as seen from its corner.
pub(super) struct Change {
    pub(super) position: [i32; 3],
    pub(super) cells: CellRange,
    /// False if the cells are being cleared.
    pub(super) loads: bool,
    /// Whether the map has cubes where nothing is loaded.
    pub(super) is_solid: bool,
}

impl SectionTable {
    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    #[inline]
    pub(super) fn get(&self, position: [i32; 3]) -> Option<&Slot> {
        self.0
            .find(hash(position), |slot| is_same(slot.position, position))
    }

    #[inline]
    fn entry(&mut self, position: [i32; 3]) -> Entry<'_, Slot> {
        self.0.entry(
            hash(position),
            |slot| is_same(slot.position, position),
            rehash,
        )
    }

    /// Stores a section, and returns the one that was at its position.
    pub(super) fn insert(&mut self, slot: Slot) -> Option<Slot> {
        match self.entry(slot.position) {
            Entry::Occupied(mut old) => Some(core::mem::replace(old.get_mut(), slot)),
            Entry::Vacant(place) => {
                place.insert(slot);
                None
            }
        }
    }

    pub(super) fn remove(&mut self, position: [i32; 3]) -> Option<Slot> {
        let found = self
            .0
            .find_entry(hash(position), |slot| is_same(slot.position, position));
        let (slot, _) = found.ok()?.remove();
        self.shrink();
        Some(slot)
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &Slot> {
        self.0.iter()
    }

    pub(super) fn into_slots(self) -> impl Iterator<Item = Slot> {
        self.0.into_iter()
    }

    #[inline]
    pub(super) fn edit<'shapes, const RECENT: usize>(
        &mut self,
        change: Change,
        palette: &mut Palette,
        block_at: impl FnMut([i32; 3]) -> Placed<'shapes>,
    ) {
        let Change {
            position,
            cells,
            loads,
            is_solid,
        } = change;
        let spread = |is_solid: bool, loaded: Loaded| {
            Shared::new(MapSection::of_kind(
                if is_solid {
                    CellKind::Cube
                } else {
                    CellKind::Empty
                },
                loaded,
            ))
        };
        let entry = self.entry(position).or_insert_with(|| Slot {
            position,
            section: Some(spread(is_solid, Loaded::NONE)),
            is_solid,
        });
        let mut edit = Edit {
            entry: Some(entry),
            palette,
            cells,
            progress: Progress::default(),
            is_finished: false,
        };
        if let Some(entry) = &mut edit.entry {
            let Slot {
                section, is_solid, ..
            } = entry.get_mut();
            let section = unshare(section.get_or_insert_with(|| spread(*is_solid, Loaded::ALL)));
            section.edit::<RECENT>(
                position.map(|at| at << 4),
                cells,
                edit.palette,
                &mut edit.progress,
                block_at,
            );
            section.loaded.mark(cells, loads);
        }
        edit.is_finished = true;
        drop(edit);
        self.shrink();
    }

    #[inline]
    fn shrink(&mut self) {
        if self.0.len() < self.0.capacity() / 8 {
            self.0.shrink_to(2 * self.0.len(), rehash);
        }
    }
}

/// An edit of one section. Dropping it leaves the map in order, even if the user's function has panicked.
struct Edit<'a> {
    entry: Option<OccupiedEntry<'a, Slot>>,
    palette: &'a mut Palette,
    cells: CellRange,
    progress: Progress,
    is_finished: bool,
}

impl Drop for Edit<'_> {
    #[inline]
    fn drop(&mut self) {
        let Some(mut entry) = self.entry.take() else {
            return;
        };
        let slot = entry.get_mut();
        let Some(section) = &mut slot.section else {
            return;
        };
        if !self.is_finished {
            unshare(section).mend(self.cells, &self.progress, self.palette);
        }
        if section.loaded.is_none() {
            entry.remove();
        } else if let Some(kind @ (CellKind::Empty | CellKind::Cube)) = section.mask.uniform_kind()
            && section.loaded.is_all()
        {
            (slot.section, slot.is_solid) = (None, kind == CellKind::Cube);
        }
    }
}

/// Compares in registers. Arrays are compared through memory, which has only just been written.
#[inline]
fn is_same(a: [i32; 3], b: [i32; 3]) -> bool {
    (a[0] ^ b[0]) | (a[1] ^ b[1]) | (a[2] ^ b[2]) == 0
}

#[inline]
fn hash([x, y, z]: [i32; 3]) -> u64 {
    mix((x as u64) << 42 ^ (z as u64 & 0xfff_ffff) << 20 ^ y as u64 & 0xfff_ffff)
}

fn rehash(slot: &Slot) -> u64 {
    hash(slot.position)
}
