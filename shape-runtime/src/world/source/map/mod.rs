//! The library's own store of blocks.

mod palette;
mod section;

use core::array::from_fn;
use core::fmt;

use hashbrown::HashTable;
use hashbrown::hash_table::OccupiedEntry;

use super::{Internal, MISSING, Postponed, Source};
use crate::rounding::Rounding;
use crate::storage::{CellKind, StoredShape};
use crate::world::World;
use crate::world::cells::CellRange;
use crate::world::checks::check_point;
use crate::world::mask::{SectionView, local};
use crate::world::settings::Settings;
use crate::{Aabb, Placed, QueryError, Shape};
use palette::{Id, NO_ID, Palette, Recent};
use section::MapSection;

/// The most sections that one edit may touch.
const MOST_SECTIONS: u64 = 1 << 16;

/// Which shape stands in each cell: the quickest way to a fast [`World`], for any game.
///
/// It needs no [`Table`](crate::Table), no ids and no chunk size. It keeps its own copy of each distinct
/// shape for as long as a cell has it, and finds its own reach, so it cannot go stale. Keep a map for
/// each layer that you query.
///
/// ```
/// # use blockshapes::{Aabb, Shape, ShapeMap};
/// let mut map = ShapeMap::new();
/// map.fill([-16, -4, -16], [32, 4, 32], |cell| Shape::cube().at(cell))?;
/// let step = Shape::from_boxes([Aabb::new([0.0; 3], [1.0, 0.5, 1.0])])?;
/// map.set(step.at([1, 0, 0]));
///
/// let player = Aabb::from_feet([0.7, 0.0, 0.5], 0.6, 1.8);
/// assert_eq!(map.world().walk(player, [0.2, -0.08, 0.0], 0.6, true)?.delta, [0.2, 0.5, 0.0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// Cells are held in sections of 16 x 16 x 16. A section of air and cubes takes 1.2 KB, and one whose cells are
/// all alike takes about 100 bytes. One that has nothing put in it takes no memory. Other shapes add 1 KB for
/// each layer of a section that has any.
#[derive(Clone, Default)]
pub struct ShapeMap {
    sections: HashTable<([i32; 3], MapSection)>,
    palette: Palette,
    is_solid: bool,
}

impl ShapeMap {
    /// A map that is empty everywhere.
    #[must_use]
    pub fn new() -> ShapeMap {
        ShapeMap::default()
    }

    /// A map with a cube wherever nothing has been put, so that what is not loaded stops an entity.
    #[must_use]
    pub fn solid() -> ShapeMap {
        ShapeMap {
            is_solid: true,
            ..ShapeMap::default()
        }
    }

    /// The blocks, as something to move through and to cast rays at. It costs nothing to make.
    ///
    /// It has Minecraft's [tolerance](World::with_tolerance) if the map has been given blocks of Minecraft's tables, and
    /// never any others but air and cubes.
    #[inline]
    pub fn world(&self) -> World<'static, &ShapeMap> {
        let rounding = Rounding::of_blocks(self.palette.is_minecrafts());
        World::with_source(Settings::new(self.palette.reach(), rounding), self)
    }

    /// A box that holds the cell and every block of the map, as seen from its own cell. Give it to [`World::new`] for
    /// a world that takes its blocks from this map. It grows and shrinks as blocks come and go.
    #[inline]
    #[must_use]
    pub fn reach(&self) -> Aabb {
        self.palette.reach().bounds
    }

    /// Puts a block into its [cell](Placed::cell), with any jitter or translation, and returns whether
    /// the solid of that cell changed. If not, no query's answer did, and no path needs planning again.
    ///
    /// A block may overhang. While one does so by more than four blocks, all queries are slower, since each looks at every
    /// cell within the map's [`reach`](ShapeMap::reach). Once that comes to more than about 2^20 cells, a query
    /// fails with [`TooManyCells`](QueryError::TooManyCells), wherever it is, until the block is removed. For a box of a player's size
    /// that takes a block which is translated by about 700 on two axes, or by a few hundred on all three; a long move or ray fails
    /// sooner. So put a block into the cell where it really is.
    ///
    /// A block whose translation is not finite covers nothing, and is stored as empty.
    pub fn set(&mut self, block: Placed<'_>) -> bool {
        self.palette.note(block.shape());
        let old = self.get(block.cell());
        let new = if is_nowhere(block) {
            Shape::empty().at(block.cell())
        } else {
            block
        };
        if old.shape() == new.shape() && old.origin() == new.origin() {
            return false;
        }
        let has_changed = !old.boxes().eq(new.boxes());
        let (position, local) = (
            block.cell().map(|at| at >> 4),
            local(block.cell()).map(i32::from),
        );
        self.edit(
            position,
            CellRange {
                first: local,
                end: local.map(|at| at + 1),
            },
            |_| new,
        );
        has_changed
    }

    /// What stands in a cell.
    #[must_use]
    pub fn get(&self, cell: impl Into<[i32; 3]>) -> Placed<'_> {
        // The masks stand in for air and cubes, and do not know whose they are.
        static MINECRAFTS: [Shape; 2] = [
            Shape::new(StoredShape::EMPTY.marked_as_minecrafts(true)),
            Shape::new(StoredShape::CUBE.marked_as_minecrafts(true)),
        ];
        let block = self.block(Internal, cell.into());
        match MINECRAFTS.get(block.shape().stored.cell_kind() as usize) {
            Some(shape) if self.palette.is_minecrafts() & block.is_at_home() => {
                shape.at(block.cell())
            }
            _ => block,
        }
    }

    /// Sets each of `size` cells from `first_cell`, as when a chunk of any size is loaded.
    ///
    /// `block_at` is asked once for each cell, in no set order. What it returns goes into that cell,
    /// whichever cell it was placed in. If it panics, each cell has either its old block or its new one.
    ///
    /// # Errors
    ///
    /// If the region goes beyond 2^28, or touches more than 65,536 sections, which is 1024 x 256 x 1024
    /// cells. The map is then as it was.
    pub fn fill<'shapes>(
        &mut self,
        first_cell: impl Into<[i32; 3]>,
        size: [u32; 3],
        mut block_at: impl FnMut([i32; 3]) -> Placed<'shapes>,
    ) -> Result<(), QueryError> {
        for (position, cells) in parts(first_cell.into(), size)? {
            self.edit(position, cells, &mut block_at);
        }
        Ok(())
    }

    /// Makes `size` cells from `first_cell` as if they had never been filled, and frees what they held.
    ///
    /// # Errors
    ///
    /// As for [`ShapeMap::fill`].
    pub fn clear(
        &mut self,
        first_cell: impl Into<[i32; 3]>,
        size: [u32; 3],
    ) -> Result<(), QueryError> {
        let background = if self.is_solid {
            Shape::cube()
        } else {
            Shape::empty()
        };
        for (position, cells) in parts(first_cell.into(), size)? {
            if self.section(position).is_some() {
                self.edit(position, cells, |cell| background.at(cell));
            }
        }
        Ok(())
    }

    #[inline]
    fn section(&self, position: [i32; 3]) -> Option<&MapSection> {
        let found = self
            .sections
            .find(hash(position), |(key, _)| is_same(*key, position));
        found.map(|(_, section)| section)
    }

    /// Sets some cells of one section, which are given as seen from its corner.
    fn edit<'shapes>(
        &mut self,
        position: [i32; 3],
        cells: CellRange,
        block_at: impl FnMut([i32; 3]) -> Placed<'shapes>,
    ) {
        let background = if self.is_solid {
            CellKind::Cube
        } else {
            CellKind::Empty
        };
        let rehash = |(key, _): &([i32; 3], MapSection)| hash(*key);
        let entry = self
            .sections
            .entry(hash(position), |(key, _)| *key == position, rehash);
        let mut edit = Edit {
            entry: Some(entry.or_insert_with(|| (position, MapSection::of_kind(background)))),
            palette: &mut self.palette,
            background,
            pending: [NO_ID; 16],
            is_finished: false,
        };
        if let Some(entry) = &mut edit.entry {
            let corner = position.map(|at| at << 4);
            entry
                .get_mut()
                .1
                .edit(corner, cells, edit.palette, &mut edit.pending, block_at);
        }
        edit.is_finished = true;
        drop(edit);
        if self.sections.len() < self.sections.capacity() / 8 {
            self.sections.shrink_to(2 * self.sections.len(), rehash);
        }
    }
}

/// An edit of one section. Dropping it leaves the map in order, even if the user's function has panicked.
struct Edit<'a> {
    entry: Option<OccupiedEntry<'a, ([i32; 3], MapSection)>>,
    palette: &'a mut Palette,
    background: CellKind,
    pending: [Id; 16],
    is_finished: bool,
}

impl Drop for Edit<'_> {
    #[inline]
    fn drop(&mut self) {
        let Some(mut entry) = self.entry.take() else {
            return;
        };
        let (_, section) = entry.get_mut();
        if !self.is_finished {
            section.mend();
            for id in self.pending {
                self.palette.release(id, &mut Recent::default());
            }
        }
        if section.mask.uniform_kind() == Some(self.background) {
            entry.remove();
        }
    }
}

/// Each section that a region touches, with its cells there as seen from its corner.
fn parts(
    first: [i32; 3],
    size: [u32; 3],
) -> Result<impl Iterator<Item = ([i32; 3], CellRange)>, QueryError> {
    check_point(first.map(f64::from))?;
    check_point(from_fn(|axis| {
        f64::from(first[axis]) + f64::from(size[axis])
    }))?;
    let end = if size.contains(&0) {
        first
    } else {
        from_fn(|axis| first[axis] + size[axis].cast_signed())
    };
    let sections = CellRange { first, end }.sections();
    if sections.count() > MOST_SECTIONS {
        return Err(QueryError::TooManyCells);
    }
    let parts = sections.cells().map(move |position| {
        let within =
            |planes: [i32; 3]| from_fn(|axis| (planes[axis] - 16 * position[axis]).clamp(0, 16));
        (
            position,
            CellRange {
                first: within(first),
                end: within(end),
            },
        )
    });
    Ok(parts.filter(|(_, cells)| cells.count() > 0))
}

#[inline]
fn is_nowhere(block: Placed<'_>) -> bool {
    block.shape().is_empty() || !block.origin().iter().all(|at| at.is_finite())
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

/// Spreads each bit over all the others.
#[inline]
fn mix(bits: u64) -> u64 {
    let product = u128::from(bits) * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
}

impl<'map> Source<'map> for &'map ShapeMap {
    const HAS_MASKS: bool = true;

    #[inline(always)]
    fn view_section<R>(
        &self,
        _: Internal,
        position: [i32; 3],
        _: &Postponed,
        mut read: impl FnMut(&SectionView<'_, 'map>) -> R,
    ) -> R {
        let map: &'map ShapeMap = self;
        let section = map.section(position);
        let look_up = move |cell| {
            map.palette
                .place(section.map_or(0, |section| section.id(local(cell))), cell)
        };
        let missing = &MISSING[usize::from(map.is_solid)];
        read(&SectionView::new(
            position,
            section.map_or(missing, |section| &section.mask),
            &look_up,
        ))
    }
}

/// Says how much it holds.
impl fmt::Debug for ShapeMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ShapeMap")
            .field("sections", &self.sections.len())
            .field("shapes", &self.palette.len())
            .field("reach", &self.palette.reach().bounds)
            .field("is_solid", &self.is_solid)
            .finish()
    }
}
