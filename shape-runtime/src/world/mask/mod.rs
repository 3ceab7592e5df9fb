//! Masks: two bits for each cell of a section, which say whether it is empty, a cube, or something to look up.
//! This folder has the bits, and the ways to read them. It knows no source and no query.

mod brick;
mod cell_bits;
mod layer;
#[cfg(test)]
mod tests;
mod view;

use alloc::boxed::Box;
use core::fmt;

pub(super) use brick::Brick;
pub(super) use cell_bits::{CellBits, Group, RowKinds};
pub(super) use layer::Layer;
pub(super) use view::{Row, SectionView, local};

use crate::query::Fault;
use crate::storage::CellKind;
use crate::world::cells::ones;
use crate::{Placed, Table};

/// For each cell of a 16 x 16 x 16 section, whether it is empty, a cube, some other shape within its
/// cell, or something that may overhang. [`Table::sections`] answers most queries from this alone.
///
/// A mask depends on one table and on its own section only, so sections load and change
/// independently. Keep one for each layer that you query. It takes 1 KB of heap, or none while all
/// its cells are of one kind.
///
/// A mask knows which table it was made with. A query of another table does not trust it, but looks up each
/// cell, and fails with [`WrongMask`](crate::QueryError::WrongMask) if it runs into one that the mask has
/// wrong. A [uniform](SectionMask::uniform) mask serves every table that gives its state the same kind, and the mask
/// of a table with [dynamic states](Table::with_dynamic_states) also serves the table without them.
///
/// Call [`set`](SectionMask::set) whenever a state changes. A debug build checks the cells that each query reads, and fails
/// with [`StaleMask`](crate::QueryError::StaleMask). A release build trusts the mask, so one that is out of date gives wrong
/// answers there, but never a panic.
///
/// ```
/// # use blockshapes::SectionMask;
/// blockshapes::shapes! { mod blocks { block Air = empty; block Stone, Dirt = cube; } }
/// use blocks::{Air, COLLISION, Dirt, Stone};
///
/// let mut mask = SectionMask::uniform(&COLLISION, Air.state());
/// mask.set(&COLLISION, [1, 2, 3], Stone.state());
/// let state_at = |local| if local == [1, 2, 3] { Dirt.state() } else { Air.state() };
/// assert_eq!(mask, SectionMask::new(&COLLISION, state_at));
/// ```
#[derive(Clone)]
pub struct SectionMask {
    bits: Bits,
    /// For each of [`GROUPS`], a bit for each layer that has a cell of that group.
    layers: [u16; 3],
    /// The identity of the table that the mask was made with, or [`NO_TABLE`].
    table: [usize; 2],
    fit: Fit,
}

/// No table has this identity.
const NO_TABLE: [usize; 2] = [0; 2];

/// Which other tables a mask is right for, besides its own.
#[derive(Clone, Copy)]
enum Fit {
    Unknown,
    /// The section has only this state, so the mask fits any table that gives the state the same kind.
    OfState(u32),
    /// None, since the section cannot be read.
    Fault(Fault),
}

/// Both variants hold a pointer, so reading the bits takes no branch.
#[derive(Clone)]
enum Bits {
    Uniform(&'static CellBits),
    Mixed(Box<CellBits>),
}

const GROUPS: [Group; 3] = [Group::Cubes, Group::Partial, Group::Overhanging];

impl SectionMask {
    /// The mask of a section in which `state_at` says which state is at `[x, y, z]`, each from 0 to 15.
    ///
    /// The closure is asked once for each cell, with x varying fastest and y slowest, which is Minecraft's order.
    /// An id that the table lacks is no error here: a query that runs into it fails.
    #[must_use]
    pub fn new(table: &Table, mut state_at: impl FnMut([u8; 3]) -> u32) -> SectionMask {
        let bits = CellBits::new(|local| table.cell_kind(state_at(local)));
        let layers = GROUPS.map(|group| (0..16).map(|y| layer_bit(&bits, y, group)).sum());
        let bits = match uniform_twin(&bits) {
            Some(twin) => Bits::Uniform(twin),
            None => Bits::Mixed(Box::new(bits)),
        };
        SectionMask {
            bits,
            layers,
            table: table.identity(),
            fit: Fit::Unknown,
        }
    }

    /// The mask of a section that has one state throughout. It allocates nothing.
    #[must_use]
    pub fn uniform(table: &Table, state: u32) -> SectionMask {
        let mut mask = SectionMask::of_kind(table.cell_kind(state));
        (mask.table, mask.fit) = (table.identity(), Fit::OfState(state));
        mask
    }

    /// Stands in for a section that cannot be read. A query that runs into any of its cells fails.
    pub(super) const fn of_fault(fault: Fault) -> SectionMask {
        let mut mask = SectionMask::of_kind(CellKind::Overhanging);
        mask.fit = Fit::Fault(fault);
        mask
    }

    pub(super) const fn of_kind(kind: CellKind) -> SectionMask {
        SectionMask {
            table: NO_TABLE,
            fit: Fit::Unknown,
            bits: Bits::Uniform(CellBits::uniform(kind)),
            layers: match kind {
                CellKind::Empty => [0, 0, 0],
                CellKind::Cube => [u16::MAX, 0, 0],
                CellKind::Partial => [0, u16::MAX, 0],
                CellKind::Overhanging => [0, 0, u16::MAX],
            },
        }
    }

    /// Notes that the cell at `local` now holds `state`, in constant time. Each coordinate is taken
    /// modulo 16, so `cell.map(|at| at as u8)` will do.
    pub fn set(&mut self, table: &Table, local: [u8; 3], state: u32) {
        let local @ [x, y, z] = local.map(|at| at % 16);
        let kind = table.cell_kind(state);
        self.table = match self.is_made_for(table) {
            true => table.identity(),
            false => NO_TABLE,
        };
        self.fit = Fit::Unknown;
        if self.bits().kind(local) != kind {
            self.edit(1 << y, |bits, y| {
                _ = bits.replace_row(
                    y,
                    z.into(),
                    1 << x,
                    RowKinds::default().with(x.into(), kind),
                )
            });
        }
    }

    /// Calls `change` for each of these layers, and brings the summaries up to date.
    #[inline]
    pub(super) fn edit(&mut self, layers: u16, mut change: impl FnMut(&mut CellBits, u32)) {
        if let Bits::Uniform(bits) = self.bits {
            self.bits = Bits::Mixed(Box::new(bits.clone()));
        }
        if let Bits::Mixed(bits) = &mut self.bits {
            for y in ones(layers.into()) {
                change(bits, y);
                for (layers, group) in self.layers.iter_mut().zip(GROUPS) {
                    *layers = *layers & !(1 << y) | layer_bit(bits, y, group);
                }
            }
            let may_be_uniform = self
                .layers
                .iter()
                .all(|&layers| matches!(layers, 0 | u16::MAX));
            if may_be_uniform && let Some(twin) = uniform_twin(bits) {
                self.bits = Bits::Uniform(twin);
            }
        }
    }

    pub(super) fn uniform_kind(&self) -> Option<CellKind> {
        matches!(self.bits, Bits::Uniform(_)).then(|| self.bits().kind([0; 3]))
    }

    /// Was the mask made by a game, and not by the library for a missing section or for a map?
    pub(super) fn knows_its_table(&self) -> bool {
        self.table != NO_TABLE
    }

    /// May a query of `table` trust the mask?
    #[inline(always)]
    pub(super) fn is_made_for(&self, table: &Table) -> bool {
        let ([entries, is_dynamic], own) = (table.identity(), self.table);
        // A dynamic state is always looked up, which is also right for a table that has none.
        (own[0] == entries) & ((own[1] == is_dynamic) | (is_dynamic == 0)) || self.also_fits(table)
    }

    #[inline(never)]
    fn also_fits(&self, table: &Table) -> bool {
        matches!(self.fit, Fit::OfState(state) if self.bits().kind([0; 3]) == table.cell_kind(state))
    }

    pub(super) fn fault(&self) -> Option<Fault> {
        match self.fit {
            Fit::Fault(fault) => Some(fault),
            _ => None,
        }
    }

    /// Would a query that trusts the mask miss part of the block in `cell`, or see solid where there is none?
    pub(super) fn hides(&self, block: Placed<'_>, cell: [i32; 3]) -> bool {
        let corner = cell.map(f64::from);
        let whole = crate::Aabb::CELL.translate(corner);
        match self.bits().kind(local(cell)) {
            CellKind::Empty => !block.shape().is_empty(),
            CellKind::Cube => !block.boxes().eq([whole]),
            CellKind::Partial => block
                .bounds()
                .is_some_and(|bounds| !whole.contains_box(bounds)),
            CellKind::Overhanging => false,
        }
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.layers(Group::Cubes) | self.layers_to_look_up() == 0
    }

    /// A bit for each layer that has a cell to look up.
    #[inline]
    pub(super) fn layers_to_look_up(&self) -> u16 {
        self.layers(Group::Partial) | self.layers(Group::Overhanging)
    }

    #[inline]
    pub(super) fn bits(&self) -> &CellBits {
        match &self.bits {
            Bits::Uniform(bits) => bits,
            Bits::Mixed(bits) => bits,
        }
    }

    /// A bit for each layer that has a cell of `group`.
    #[inline]
    pub(super) fn layers(&self, group: Group) -> u16 {
        let [cubes, partial, overhanging] = self.layers;
        match group {
            Group::Cubes => cubes,
            Group::Partial => partial,
            Group::Overhanging => overhanging,
            Group::Within => cubes | partial,
        }
    }
}

fn layer_bit(bits: &CellBits, y: u32, group: Group) -> u16 {
    u16::from(bits.layer(y, group).rows() != 0) << y
}

fn uniform_twin(bits: &CellBits) -> Option<&'static CellBits> {
    let mut uniform = CellKind::ALL.map(CellBits::uniform).into_iter();
    uniform.find(|&twin| twin == bits)
}

/// Masks are equal if each cell is of the same kind, whatever its state.
impl PartialEq for SectionMask {
    fn eq(&self, other: &SectionMask) -> bool {
        self.bits() == other.bits()
    }
}

impl Eq for SectionMask {}

/// Counts the cells of each kind.
impl fmt::Debug for SectionMask {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count = |group: Group| -> u32 {
            let rows = (0..256).map(|row| self.bits().row(row / 16, row % 16, group));
            rows.map(u16::count_ones).sum()
        };
        f.debug_struct("SectionMask")
            .field("cubes", &count(Group::Cubes))
            .field("partial", &count(Group::Partial))
            .field("overhanging", &count(Group::Overhanging))
            .finish()
    }
}
