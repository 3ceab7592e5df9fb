//! 16 x 16 x 16 cells of a map: a mask, and an id for each cell that is neither empty nor a cube.

use alloc::boxed::Box;
use core::mem::{replace, take};

use super::loaded::Loaded;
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
    pub(super) loaded: Loaded,
    ids: Ids,
}

#[derive(Clone, Default)]
struct Ids {
    /// A layer with no ids is left out.
    layers: [Option<Box<LayerIds>>; 16],
    /// Unless this id is [`NO_ID`], every cell has this id, and no layer is stored.
    everywhere: Id,
}

/// How far an edit has come, so that the section can be put in order if the user's function panics.
#[derive(Default)]
pub(super) struct Progress {
    /// The ids of a row that have been counted in the palette, and are not yet in the section.
    pending: [Id; 16],
    /// The y and z of that row.
    row: [i32; 2],
}

impl MapSection {
    pub(super) fn of_kind(kind: CellKind, loaded: Loaded) -> MapSection {
        MapSection {
            mask: SectionMask::of_kind(kind),
            loaded,
            ids: Ids::default(),
        }
    }

    #[inline]
    pub(super) fn id(&self, local: [u8; 3]) -> Id {
        let [x, y, z] = local.map(usize::from);
        self.ids.layers[y]
            .as_ref()
            .map_or(self.ids.everywhere, |layer| layer[z][x])
    }

    /// Sets some cells, which are given as seen from the section's `corner`. `RECENT` is the size of the cache of shapes.
    #[inline]
    pub(super) fn edit<'shapes, const RECENT: usize>(
        &mut self,
        corner: [i32; 3],
        cells: CellRange,
        palette: &mut Palette,
        Progress { pending, row }: &mut Progress,
        mut block_at: impl FnMut([i32; 3]) -> Placed<'shapes>,
    ) {
        let columns = span(cells.first[0], cells.end[0]);
        let mut recent = Recent::<RECENT>::default();
        let ids = &mut self.ids;
        self.mask
            .edit(span(cells.first[1], cells.end[1]), |bits, y| {
                for z in cells.first[2]..cells.end[2] {
                    *row = [y as i32, z];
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
                            if palette.release(replace(&mut row[x], pending[x]), 1) {
                                recent = Recent::default();
                            }
                        }
                        *pending = [NO_ID; 16];
                    }
                }
            });
        self.tidy(span(cells.first[1], cells.end[1]));
    }

    /// Finishes an edit of `cells` that a panic has cut short, between two rows. The rows before that count as loaded.
    #[cold]
    pub(super) fn mend(&mut self, cells: CellRange, progress: &Progress, palette: &mut Palette) {
        // An edit that changes nothing brings the summaries of its layers up to date.
        self.mask.edit(u16::MAX, |_, _| {});
        self.tidy(u16::MAX);
        for id in progress.pending {
            palette.release(id, 1);
        }
        let [y, z] = progress.row;
        for (first, end) in [([0; 3], [16, y, 16]), ([0, y, 0], [16, y + 1, z])] {
            let done = cells.intersection(CellRange { first, end });
            if done.count() > 0 {
                self.loaded.mark(done, true);
            }
        }
    }

    /// Takes all the section's cells off the palette's counts.
    pub(super) fn release(&self, palette: &mut Palette) {
        palette.release(self.ids.everywhere, 4096);
        for layer in self.ids.layers.iter().flatten() {
            for &id in layer.iter().filter(|row| **row != [NO_ID; 16]).flatten() {
                palette.release(id, 1);
            }
        }
    }

    /// Gives the section's blocks the ids that they have in another palette. `new_ids` is indexed by the old ones.
    pub(super) fn renumber(&mut self, new_ids: &[Id]) {
        self.ids.everywhere = new_ids[self.ids.everywhere as usize];
        for layer in self.ids.layers.iter_mut().flatten() {
            for row in layer.iter_mut().filter(|row| **row != [NO_ID; 16]) {
                row.iter_mut().for_each(|id| *id = new_ids[*id as usize]);
            }
        }
    }

    /// Frees each of the `edited` layers that has no ids. If all the ids are alike, every layer is freed.
    #[inline]
    fn tidy(&mut self, edited: u16) {
        let Ids { layers, everywhere } = &mut self.ids;
        ones((edited & !self.mask.layers_to_look_up()).into())
            .for_each(|y| layers[y as usize] = None);
        let first = layers[0].as_ref().map_or(NO_ID, |layer| layer[0][0]);
        let is_alike = |layer: &Option<Box<LayerIds>>| {
            layer
                .as_ref()
                .is_some_and(|layer| layer.iter().all(|row| *row == [first; 16]))
        };
        if self.mask.uniform_kind().is_some() && layers.iter().all(is_alike) {
            (*layers, *everywhere) = (Default::default(), first);
        }
    }
}

impl Ids {
    #[inline]
    fn layer(&mut self, y: u32) -> &mut LayerIds {
        if self.everywhere != NO_ID {
            let id = take(&mut self.everywhere);
            self.layers.fill_with(|| Some(Box::new([[id; 16]; 16])));
        }
        self.layers[y as usize % 16].get_or_insert_with(|| Box::new([[NO_ID; 16]; 16]))
    }
}
