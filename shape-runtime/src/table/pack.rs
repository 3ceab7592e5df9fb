//! Lays out the tables of a module: its shapes, its blocks' names, and an entry for each state in
//! each layer.

use alloc::{collections::BTreeMap, vec, vec::Vec};

use super::format::{JitteredRecord, decode_jittered, encode_entry, encode_jittered};
use super::names::{BlockNames, PackedNames};
use super::{Jitter, ShapeId};
use crate::Aabb;
use crate::form::Form;
use crate::storage::PackedShapes;

/// A module has more than [`TablePacker::MAX_SHAPES`].
#[derive(Clone, Copy, Debug)]
pub struct TooManyShapes;

/// Collects shapes and blocks, in any order.
pub struct TablePacker {
    shapes: PackedShapes,
    /// For each shape; `None` for the empty one.
    bounds: Vec<Option<Aabb>>,
    /// For each shape, whether no box leaves its cell on two axes at once.
    are_crosses: Vec<bool>,
    /// Each distinct record, with its number.
    jittered: BTreeMap<JitteredRecord, u16>,
    names: PackedNames,
    /// The entries of each. The number of shapes is not known yet, so jittered records count down from
    /// `u16::MAX`.
    layers: Vec<Vec<u16>>,
}

/// The arguments of the functions that make a module's statics.
pub struct PackedTables {
    /// The distinct shapes.
    pub shapes: PackedShapes,
    /// How many there are.
    pub shape_count: usize,
    /// The jittered records.
    pub jittered: Vec<u8>,
    /// The blocks' names.
    pub names: PackedNames,
    /// The distinct lists of entries. Layers that are alike share one.
    pub entry_lists: Vec<Vec<u8>>,
    /// The layers, in order.
    pub layers: Vec<PackedLayer>,
    /// Holds the cell and every shape, under any jitter.
    pub reach: Aabb,
}

/// What is particular to one table.
pub struct PackedLayer {
    /// An index into [`PackedTables::entry_lists`].
    pub entry_list: usize,
    /// Holds the cell and every shape of this layer, under any jitter.
    pub reach: Aabb,
    /// Whether no box of this layer leaves its cell on two axes at once.
    pub has_cross_reach: bool,
}

impl TablePacker {
    /// Distinct shapes in a module. A shape with jitter counts once more for each distinct jitter.
    pub const MAX_SHAPES: usize = u16::MAX as usize;

    /// A packer with no shapes and no blocks.
    pub fn new(layer_count: usize) -> TablePacker {
        TablePacker {
            shapes: PackedShapes::default(),
            bounds: Vec::new(),
            are_crosses: Vec::new(),
            jittered: BTreeMap::new(),
            names: PackedNames::default(),
            layers: vec![Vec::new(); layer_count],
        }
    }

    /// The shapes so far, for the caller to keep an eye on their size.
    pub fn shapes(&self) -> &PackedShapes {
        &self.shapes
    }

    /// Adds a shape, which must differ from all the earlier ones.
    pub fn add_shape(&mut self, form: &Form) -> Result<ShapeId, TooManyShapes> {
        self.check_room()?;
        self.shapes.push(form);
        self.bounds
            .push(form.bounds().map(|bounds| bounds.to_aabb()));
        self.are_crosses.push(
            form.boxes
                .iter()
                .all(|part| Jitter::STILL.overhung_axes(part.to_aabb()) <= 1),
        );
        Ok(ShapeId(self.bounds.len() as u16 - 1))
    }

    /// Adds a block after the others. `in_layer` gives its shape in each state, and its jitter.
    pub fn add_block<'a>(
        &mut self,
        block: BlockNames<'_>,
        in_layer: impl Fn(usize) -> (&'a [ShapeId], Option<Jitter>),
    ) -> Result<(), TooManyShapes> {
        for layer in 0..self.layers.len() {
            let (shapes, jitter) = in_layer(layer);
            debug_assert_eq!(shapes.len(), block.state_count as usize);
            let entries = self.entries(shapes, jitter)?;
            self.layers[layer].extend(entries);
        }
        self.names.push(block);
        Ok(())
    }

    /// Gives other shapes to the states of the first layer from `first_state` on.
    pub(super) fn replace(
        &mut self,
        first_state: u32,
        shapes: &[ShapeId],
        jitter: Jitter,
    ) -> Result<(), TooManyShapes> {
        let entries = self.entries(shapes, Some(jitter))?;
        self.layers[0][first_state as usize..][..entries.len()].copy_from_slice(&entries);
        Ok(())
    }

    fn entries(
        &mut self,
        shapes: &[ShapeId],
        jitter: Option<Jitter>,
    ) -> Result<Vec<u16>, TooManyShapes> {
        let jitter = jitter.filter(|jitter| !jitter.is_still());
        let mut entries = Vec::with_capacity(shapes.len());
        for run in shapes.chunk_by(|a, b| a.0 == b.0) {
            entries.resize(entries.len() + run.len(), self.entry(run[0], jitter)?);
        }
        Ok(entries)
    }

    fn entry(&mut self, shape: ShapeId, jitter: Option<Jitter>) -> Result<u16, TooManyShapes> {
        let Some(jitter) = jitter.filter(|_| self.bounds[shape.index()].is_some()) else {
            return Ok(shape.0);
        };
        let record = encode_jittered(shape, jitter);
        if !self.jittered.contains_key(&record) {
            self.check_room()?;
            self.jittered.insert(record, self.jittered.len() as u16);
        }
        Ok(u16::MAX - self.jittered[&record])
    }

    /// Would a block fit? Each of its distinct shapes comes as its id, unless it is new, and whether it is empty.
    pub(super) fn has_room_for(
        &self,
        shapes: impl Iterator<Item = (Option<ShapeId>, bool)>,
        jitter: Jitter,
    ) -> bool {
        let needs = |(id, is_empty): (Option<ShapeId>, bool)| {
            let is_entered =
                id.is_some_and(|id| self.jittered.contains_key(&encode_jittered(id, jitter)));
            usize::from(id.is_none()) + usize::from(!(is_empty || jitter.is_still() || is_entered))
        };
        shapes.map(needs).sum::<usize>() <= self.room()
    }

    fn room(&self) -> usize {
        TablePacker::MAX_SHAPES - self.bounds.len() - self.jittered.len()
    }

    fn check_room(&self) -> Result<(), TooManyShapes> {
        match self.room() > 0 {
            true => Ok(()),
            false => Err(TooManyShapes),
        }
    }

    fn layer(
        &self,
        entry_list: usize,
        entries: &[u16],
        jittered: &[JitteredRecord],
    ) -> PackedLayer {
        let mut layer = PackedLayer {
            entry_list,
            reach: Aabb::CELL,
            has_cross_reach: true,
        };
        let mut is_seen = vec![false; 1 << 16];
        for &entry in entries {
            if core::mem::replace(&mut is_seen[entry as usize], true) {
                continue;
            }
            let record = jittered.get(usize::from(u16::MAX - entry));
            let (shape, jitter) = record.map_or((ShapeId(entry), Jitter::STILL), decode_jittered);
            if let Some(bounds) = self.bounds[shape.index()] {
                layer.reach = layer.reach.union(jitter.reach(bounds));
                layer.has_cross_reach &= match record {
                    Some(_) => jitter.overhung_axes(bounds) <= 1,
                    None => self.are_crosses[shape.index()],
                };
            }
        }
        layer
    }

    /// Encodes everything.
    pub fn finish(self) -> PackedTables {
        let shape_count = self.bounds.len();
        let mut jittered = vec![JitteredRecord::default(); self.jittered.len()];
        for (&record, &number) in &self.jittered {
            jittered[usize::from(number)] = record;
        }
        let mut entry_lists: Vec<Vec<u8>> = Vec::new();
        let mut list_indices: BTreeMap<&[u16], usize> = BTreeMap::new();
        let mut layers = Vec::new();
        for entries in &self.layers {
            let entry_list = *list_indices.entry(entries).or_insert_with(|| {
                entry_lists.push(encode_entries(entries, shape_count as u16));
                entry_lists.len() - 1
            });
            layers.push(self.layer(entry_list, entries, &jittered));
        }
        let reaches = layers.iter().map(|layer| layer.reach);
        let bounds = self.bounds.iter().flatten().copied();
        PackedTables {
            shapes: self.shapes,
            shape_count,
            jittered: jittered.into_flattened(),
            names: self.names.finish(),
            entry_lists,
            reach: reaches.chain(bounds).fold(Aabb::CELL, Aabb::union),
            layers,
        }
    }
}

fn encode_entries(entries: &[u16], shape_count: u16) -> Vec<u8> {
    let encode = |&entry: &u16| match entry < shape_count {
        true => encode_entry(entry),
        false => encode_entry(shape_count + (u16::MAX - entry)),
    };
    entries
        .iter()
        .map(encode)
        .collect::<Vec<_>>()
        .into_flattened()
}
