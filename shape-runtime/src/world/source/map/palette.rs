//! The distinct blocks of a map, each kept for as long as some cell has it.

use alloc::{collections::BTreeMap, vec::Vec};
use core::array::from_fn;

use hashbrown::HashTable;

use super::shared::Shared;
use crate::math::{add, sub};
use crate::storage::CellKind;
use crate::world::cells::MARGIN;
use crate::world::reach::Reach;
use crate::{Aabb, Placed, Shape};

/// Names a block of a palette.
pub(super) type Id = u32;
/// The id of a cell that is empty or a cube.
pub(super) const NO_ID: Id = 0;

/// Where a shape's origin is. A block must come back from the map with exactly the origin that it went in with,
/// or answers would differ.
#[derive(Clone, Copy, PartialEq)]
enum Origin {
    Corner,
    /// This far from the corner of its cell.
    Offset([f64; 3]),
    /// At this point, which no offset gives after rounding.
    Point([f64; 3]),
}

#[derive(Clone)]
struct Block {
    shape: Shape,
    origin: Origin,
    kind: CellKind,
    /// A box that contains the block, relative to its cell.
    bounds: Aabb,
}

#[derive(Clone)]
struct Counted {
    block: Shared<Block>,
    /// How many cells have the block.
    cells: u64,
}

#[derive(Clone)]
pub(super) struct Palette {
    /// The block with the id `n` is at the index `n - 1`.
    blocks: Vec<Option<Counted>>,
    free_ids: Vec<Id>,
    ids: HashTable<Id>,
    /// For each side of the cell, a count of the overhanging blocks by how far they reach. The key is the bits
    /// of that distance, which sort as the distance does, since it is not negative.
    overhangs: [BTreeMap<u64, u32>; 6],
    reach: Reach,
    /// Whether the map has ever been given a block of Minecraft's, and whether any other but an empty one or a cube.
    has_had_minecrafts: bool,
    has_had_others: bool,
}

/// A cache of the ids of the shapes that one edit has seen, keyed by address. The shapes are borrowed
/// throughout the edit, so an address cannot be reused.
pub(super) struct Recent<const SIZE: usize>([(usize, Id); SIZE]);

impl<const SIZE: usize> Default for Recent<SIZE> {
    fn default() -> Self {
        Recent([(0, NO_ID); SIZE])
    }
}

impl Default for Palette {
    fn default() -> Palette {
        Palette {
            blocks: Vec::new(),
            free_ids: Vec::new(),
            ids: HashTable::new(),
            overhangs: Default::default(),
            reach: Reach::within(Aabb::CELL),
            has_had_minecrafts: false,
            has_had_others: false,
        }
    }
}

impl Palette {
    pub(super) fn len(&self) -> usize {
        self.ids.len()
    }

    #[inline]
    pub(super) fn reach(&self) -> Reach {
        self.reach
    }

    /// Would [noting](Palette::note) this shape change the palette?
    #[inline]
    pub(super) fn is_news(&self, shape: &Shape) -> bool {
        match shape.stored.is_minecrafts() {
            true => !self.has_had_minecrafts,
            false => !self.has_had_others & (shape.stored.cell_kind() as u8 > CellKind::Cube as u8),
        }
    }

    /// Notes whose block the map is being given.
    #[inline]
    pub(super) fn note(&mut self, shape: &Shape) {
        let is_minecrafts = shape.stored.is_minecrafts();
        self.has_had_minecrafts |= is_minecrafts;
        self.has_had_others |=
            !is_minecrafts & (shape.stored.cell_kind() as u8 > CellKind::Cube as u8);
    }

    #[inline]
    pub(super) fn is_minecrafts(&self) -> bool {
        self.has_had_minecrafts & !self.has_had_others
    }

    #[inline]
    pub(super) fn place(&self, id: Id, cell: [i32; 3]) -> Placed<'_> {
        let Some(block) = find(&self.blocks, id) else {
            return Shape::empty().at(cell);
        };
        let at_home = block.shape.at(cell);
        match block.origin {
            Origin::Corner => at_home,
            Origin::Offset(offset) => at_home.translate(offset),
            Origin::Point(point) => at_home
                .translate(sub([0.0; 3], at_home.origin()))
                .translate(point),
        }
    }

    /// Counts one more cell as having a block.
    #[inline]
    pub(super) fn add<const SIZE: usize>(
        &mut self,
        block: Placed<'_>,
        cell: [i32; 3],
        recent: &mut Recent<SIZE>,
    ) -> (Id, CellKind) {
        let address = core::ptr::from_ref(block.shape()).addr();
        let slot = &mut recent.0[address / align_of::<Shape>() % SIZE];
        let id = if !block.is_at_home() {
            if is_nowhere(block) {
                return (NO_ID, CellKind::Empty);
            }
            self.id_of(block, cell)
        } else if slot.0 == address {
            slot.1
        } else {
            *slot = (address, self.id_of(block.shape().at(cell), cell));
            slot.1
        };
        let Some(counted) = find_mut(&mut self.blocks, id) else {
            return (NO_ID, CellKind::Cube);
        };
        counted.cells += 1;
        (id, counted.block.kind)
    }

    /// Takes over the blocks of `other`, with their counts. Returns their ids here, indexed by their ids there.
    pub(super) fn adopt(&mut self, other: Palette) -> Vec<Id> {
        self.has_had_minecrafts |= other.has_had_minecrafts;
        self.has_had_others |= other.has_had_others;
        let mut adopt = |Counted { block, cells }: Counted| {
            let known = self.find_id(&block.shape, block.origin, block.bounds);
            let id = known.unwrap_or_else(|| self.insert(block));
            if let Some(counted) = find_mut(&mut self.blocks, id) {
                counted.cells += cells;
            }
            id
        };
        let ids = other
            .blocks
            .into_iter()
            .map(|counted| counted.map_or(NO_ID, &mut adopt));
        [NO_ID].into_iter().chain(ids).collect()
    }

    fn find_id(&self, shape: &Shape, origin: Origin, bounds: Aabb) -> Option<Id> {
        let is_same = |&id: &Id| {
            find(&self.blocks, id).is_some_and(|known| {
                (known.origin, known.bounds, &known.shape) == (origin, bounds, shape)
            })
        };
        self.ids.find(hash(shape, origin), is_same).copied()
    }

    #[inline(never)]
    fn id_of(&mut self, block: Placed<'_>, cell: [i32; 3]) -> Id {
        let corner = block.cell().map(f64::from);
        let offset = sub(block.origin(), corner);
        let origin = if block.origin() == corner {
            Origin::Corner
        } else if block.cell() != cell || add(corner, offset) == block.origin() {
            Origin::Offset(offset)
        } else {
            Origin::Point(block.origin())
        };
        let shape = block.shape();
        if origin == Origin::Corner && shape.is_cube() {
            return NO_ID;
        }
        // An `Origin::Point` does not say which cell it was in. So the bounds are compared too, to tell it from
        // the same point in another cell.
        let bounds = match origin {
            Origin::Corner => shape.stored.bounds(),
            _ => bounds_after_shift(shape.stored.bounds(), offset),
        };
        if let Some(id) = self.find_id(shape, origin, bounds) {
            return id;
        }
        let kind = if Aabb::CELL.contains_box(bounds) {
            CellKind::Partial
        } else {
            CellKind::Overhanging
        };
        self.insert(Shared::new(Block {
            shape: shape.clone(),
            origin,
            kind,
            bounds,
        }))
    }

    fn insert(&mut self, block: Shared<Block>) -> Id {
        self.count_overhang(block.bounds, 1);
        let key = hash(&block.shape, block.origin);
        let id = self.free_ids.pop().unwrap_or_else(|| {
            self.blocks.push(None);
            Id::try_from(self.blocks.len()).expect("memory runs out first")
        });
        self.blocks[id as usize - 1] = Some(Counted { block, cells: 0 });
        let rehash =
            |&id: &Id| find(&self.blocks, id).map_or(0, |block| hash(&block.shape, block.origin));
        self.ids.insert_unique(key, id, rehash);
        id
    }

    /// Takes some cells off a block's count. Returns whether they were the block's last, so that its id is now free.
    #[inline]
    pub(super) fn release(&mut self, id: Id, cells: u64) -> bool {
        let Some(counted) = find_mut(&mut self.blocks, id) else {
            return false;
        };
        counted.cells -= cells;
        let is_unused = counted.cells == 0;
        if is_unused {
            self.remove(id);
        }
        is_unused
    }

    #[inline(never)]
    fn remove(&mut self, id: Id) {
        let Some(Counted { block, .. }) = self.blocks[id as usize - 1].take() else {
            return;
        };
        if let Ok(entry) = self
            .ids
            .find_entry(hash(&block.shape, block.origin), |&other| other == id)
        {
            entry.remove();
        }
        self.free_ids.push(id);
        self.count_overhang(block.bounds, -1);
        if self.ids.is_empty() && self.blocks.len() > 1 {
            (self.blocks, self.free_ids, self.ids) = Default::default();
        }
    }

    fn count_overhang(&mut self, bounds: Aabb, change: i32) {
        if Aabb::CELL.contains_box(bounds) {
            return;
        }
        let Aabb { min, max } = Aabb::CELL.union(bounds);
        for (counts, plane) in self.overhangs.iter_mut().zip([min, max].as_flattened()) {
            let count = counts.entry(plane.abs().to_bits()).or_default();
            *count = count.wrapping_add_signed(change);
            if *count == 0 {
                counts.remove(&plane.abs().to_bits());
            }
        }
        let furthest = |side: usize| {
            self.overhangs[side]
                .last_key_value()
                .map_or(0.0, |(&bits, _)| f64::from_bits(bits))
        };
        self.reach = Reach::within(Aabb::CELL.union(Aabb::new(
            from_fn(|axis| -furthest(axis)),
            from_fn(|axis| furthest(axis + 3)),
        )));
    }
}

#[inline]
fn find(blocks: &[Option<Counted>], id: Id) -> Option<&Block> {
    Some(&blocks.get((id as usize).wrapping_sub(1))?.as_ref()?.block)
}

#[inline]
fn find_mut(blocks: &mut [Option<Counted>], id: Id) -> Option<&mut Counted> {
    blocks.get_mut((id as usize).wrapping_sub(1))?.as_mut()
}

#[inline]
pub(super) fn is_nowhere(block: Placed<'_>) -> bool {
    block.shape().is_empty() || !block.origin().iter().all(|at| at.is_finite())
}

/// Spreads each bit over all the others.
#[inline]
pub(super) fn mix(bits: u64) -> u64 {
    let product = u128::from(bits) * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
}

/// The shifted bounds have a margin on each axis that they move along, for the rounding of the planes.
fn bounds_after_shift(bounds: Aabb, offset: [f64; 3]) -> Aabb {
    let margins = offset.map(|part| if part == 0.0 { 0.0 } else { MARGIN });
    Aabb::new(
        add(bounds.min, sub(offset, margins)),
        add(bounds.max, add(offset, margins)),
    )
}

fn hash(shape: &Shape, origin: Origin) -> u64 {
    let numbers = match origin {
        Origin::Corner => [0.0; 3],
        Origin::Offset(numbers) | Origin::Point(numbers) => numbers,
    };
    // Adding zero turns -0 into 0.
    numbers
        .iter()
        .fold(shape.stored.fingerprint(), |hash, number| {
            mix(hash ^ (number + 0.0).to_bits())
        })
}
