//! Which cells of a section have been given to the map, and not cleared since.

use alloc::boxed::Box;
use core::array::from_fn;

use crate::world::cells::{CellRange, ones, span};

/// For each layer and each row of it, a bit for each cell.
type Rows = [[u16; 16]; 16];

/// Which cells of a section are loaded. The ranges that its methods take are relative to the section's corner.
#[derive(Clone)]
pub(super) enum Loaded {
    /// A bit for each layer, since each is wholly loaded or not at all.
    Layers(u16),
    Cells(Box<Rows>),
}

impl Loaded {
    pub(super) const NONE: Loaded = Loaded::Layers(0);
    pub(super) const ALL: Loaded = Loaded::Layers(u16::MAX);

    #[inline]
    pub(super) fn is_all(&self) -> bool {
        matches!(self, Loaded::Layers(u16::MAX))
    }

    #[inline]
    pub(super) fn is_none(&self) -> bool {
        matches!(self, Loaded::Layers(0))
    }

    /// A bit for each loaded cell of a row.
    #[inline]
    pub(super) fn row(&self, y: u32, z: u32) -> u16 {
        match self {
            Loaded::Layers(layers) => (layers >> y & 1).wrapping_neg(),
            Loaded::Cells(rows) => rows[y as usize % 16][z as usize % 16],
        }
    }

    #[inline]
    pub(super) fn has_all_of(&self, cells: CellRange) -> bool {
        let [columns, layers, rows] = spans(cells);
        let has_layer = |y: u32| ones(rows.into()).all(|z| self.row(y, z) & columns == columns);
        self.is_all() || ones(layers.into()).all(has_layer)
    }

    #[inline]
    pub(super) fn mark(&mut self, cells: CellRange, is_loaded: bool) {
        if !(is_loaded && self.is_all()) {
            self.change(spans(cells), is_loaded);
        }
    }

    fn change(&mut self, [columns, layers, rows]: [u16; 3], is_loaded: bool) {
        let with = |old: u16, bits: u16| if is_loaded { old | bits } else { old & !bits };
        if let Loaded::Layers(old) = *self {
            if columns & rows == u16::MAX || with(old, layers) == old {
                return *self = Loaded::Layers(with(old, layers));
            }
            *self = Loaded::Cells(Box::new(from_fn(|y| [self.row(y as u32, 0); 16])));
        }
        let Loaded::Cells(all) = self else { return };
        let mut may_be_whole = true;
        for y in ones(layers.into()) {
            for z in ones(rows.into()) {
                let row = &mut all[y as usize][z as usize];
                *row = with(*row, columns);
                may_be_whole &= matches!(*row, 0 | u16::MAX);
            }
        }
        if may_be_whole
            && all
                .iter()
                .all(|layer| *layer == [0; 16] || *layer == [u16::MAX; 16])
        {
            *self = Loaded::Layers((0..16).map(|y| all[y][0] & 1 << y).sum());
        }
    }
}

#[inline]
fn spans(cells: CellRange) -> [u16; 3] {
    from_fn(|axis| span(cells.first[axis], cells.end[axis]))
}
