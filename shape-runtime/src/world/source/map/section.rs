//! 16 x 16 x 16 cells of a map: a mask, and an id for each cell that is neither empty nor a cube.

use alloc::boxed::Box;
use core::mem::replace;

use super::palette::{Id, NO_ID, Palette, Recent};
use crate::Placed;
use crate::storage::CellKind;
use crate::world::cells::{CellRange, ones, span};
use crate::world::mask::{RowKinds, SectionMask};

/// The ids of one layer, row by row.
type LayerIds = [[Id; 16]; 16];

#[derive(Clone)]
pub(super) struct MapSection {
    pub(super) mask: SectionMask,
    ids: Ids,
}

#[derive(Clone)]
enum Ids {
    /// Every cell has this, which may be [`NO_ID`].
    Alike(Id),
    /// A layer with no ids is left out.
    Layers(Box<[Option<Box<LayerIds>>; 16]>),
}

impl MapSection {
    pub(super) fn of_kind(kind: CellKind) -> MapSection {
        MapSection {
            mask: SectionMask::of_kind(kind),
            ids: Ids::Alike(NO_ID),
        }
    }

    #[inline]
    pub(super) fn id(&self, local: [u8; 3]) -> Id {
        let [x, y, z] = local.map(usize::from);
        match &self.ids {
            Ids::Alike(id) => *id,
            Ids::Layers(layers) => layers[y].as_ref().map_or(NO_ID, |layer| layer[z][x]),
        }
    }

    /// Sets some cells, which are given as seen from the section's `corner`. `pending` holds the ids of a row that have been
    /// counted in the palette, and are not yet in the section. It is left empty, unless `block_at` panics.
    pub(super) fn edit<'shapes>(
        &mut self,
        corner: [i32; 3],
        cells: CellRange,
        palette: &mut Palette,
        pending: &mut [Id; 16],
        mut block_at: impl FnMut([i32; 3]) -> Placed<'shapes>,
    ) {
        let columns = span(cells.first[0], cells.end[0]);
        let mut recent = Recent::default();
        let ids = &mut self.ids;
        self.mask
            .edit(span(cells.first[1], cells.end[1]), |bits, y| {
                for z in cells.first[2]..cells.end[2] {
                    let mut kinds = RowKinds::default();
                    let xs = cells.first[0].max(0) as usize..cells.end[0].min(16) as usize;
                    for x in xs {
                        let cell = [corner[0] + x as i32, corner[1] + y as i32, corner[2] + z];
                        let block = block_at(cell);
                        palette.note(block.shape());
                        let mut kind = block.shape().stored.cell_kind();
                        // Air and stone alternate unpredictably, so they share a branch.
                        if kind as u8 > CellKind::Cube as u8 || !block.is_at_home() {
                            (pending[x], kind) = palette.add(block, cell, &mut recent);
                        }
                        kinds = kinds.with(x, kind);
                    }
                    let changed = bits.replace_row(y, z as u32, columns, kinds);
                    if changed != 0 {
                        // The old shapes are released only now, so that a shape which is set again need not be
                        // copied again.
                        let row = &mut ids.layer(y)[z as usize % 16];
                        for x in ones(changed.into()).map(|x| x as usize % 16) {
                            palette.release(replace(&mut row[x], pending[x]), &mut recent);
                        }
                        *pending = [NO_ID; 16];
                    }
                }
            });
        self.tidy();
    }

    /// Finishes an edit that a panic has cut short, between two rows.
    #[cold]
    pub(super) fn mend(&mut self) {
        // An edit that changes nothing brings the summaries of its layers up to date.
        self.mask.edit(u16::MAX, |_, _| {});
        self.tidy();
    }

    fn tidy(&mut self) {
        self.ids.tidy(
            self.mask.layers_to_look_up(),
            self.mask.uniform_kind().is_some(),
        );
    }
}

impl Ids {
    #[inline]
    fn layer(&mut self, y: u32) -> &mut LayerIds {
        if let Ids::Alike(id) = *self {
            *self = Ids::Layers(Box::new(core::array::from_fn(|_| {
                (id != NO_ID).then(|| Box::new([[id; 16]; 16]))
            })));
        }
        match self {
            Ids::Layers(layers) => {
                layers[y as usize % 16].get_or_insert_with(|| Box::new([[NO_ID; 16]; 16]))
            }
            Ids::Alike(_) => unreachable!("they have just been spread out"),
        }
    }

    /// Frees the layers that are not `used`. If all the ids are alike, it frees every layer.
    fn tidy(&mut self, used: u16, may_be_alike: bool) {
        let Ids::Layers(layers) = self else {
            return;
        };
        ones((!used).into()).for_each(|y| layers[y as usize] = None);
        let first = layers[0].as_ref().map_or(NO_ID, |layer| layer[0][0]);
        let is_alike = |layer: &Option<Box<LayerIds>>| {
            layer
                .as_ref()
                .is_some_and(|layer| layer.iter().all(|row| *row == [first; 16]))
        };
        if used == 0 || (may_be_alike && layers.iter().all(is_alike)) {
            *self = Ids::Alike(first);
        }
    }
}
