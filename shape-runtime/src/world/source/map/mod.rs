//! The library's own store of blocks.

mod loaded;
mod palette;
mod section;
mod shared;
mod table;

use core::array::from_fn;
use core::fmt;

use super::{Internal, MISSING, Postponed, Source};
use crate::rounding::Rounding;
use crate::storage::StoredShape;
use crate::world::World;
use crate::world::cells::{CellRange, ones};
use crate::world::checks::{check_box, check_point};
use crate::world::mask::{SectionView, local};
use crate::world::settings::Settings;
use crate::{Aabb, Placed, QueryError, Shape};
use palette::{NO_ID, Palette, is_nowhere};
use shared::{Shared, unshare};
use table::{Change, SectionTable, Slot};

/// The most sections that one edit may touch.
const MOST_SECTIONS: u64 = 1 << 16;

/// Which shape stands in each cell: the quickest way to a fast [`World`], for any game.
///
/// A map needs no [`Table`](crate::Table), no ids and no chunk size. It keeps its own copy of each distinct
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
/// Cells are held in sections of 16 x 16 x 16. A section of air and cubes takes 1.4 KB, and one that is all air or all cubes
/// takes under 60 bytes. One that has nothing put in it takes no memory. Other shapes add 1 KB for each layer of a section that has any, and
/// a section that is loaded only in part adds 0.5 KB.
///
/// A clone shares each section with the original until one of them changes it, so a game can keep a clone of each frame
/// to roll back to. The first edit afterwards copies the list of sections. On a target with no atomic pointers, a clone copies.
#[derive(Clone, Default)]
pub struct ShapeMap {
    contents: Shared<Contents>,
    is_solid: bool,
}

/// The first edit of a clone copies these lists, but not the sections and the shapes, which are shared one by one.
#[derive(Clone, Default)]
struct Contents {
    sections: SectionTable,
    palette: Palette,
}

/// How many shapes a fill remembers by their addresses.
const RECENT_SHAPES: usize = 64;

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
    /// The world has Minecraft's [tolerance](World::with_tolerance) if the map has been given blocks of Minecraft's tables, and
    /// never any others but air and cubes.
    #[inline]
    pub fn world(&self) -> World<'static, &ShapeMap> {
        let rounding = Rounding::of_blocks(self.contents.palette.is_minecrafts());
        World::with_source(Settings::new(self.contents.palette.reach(), rounding), self)
    }

    /// A box that holds the cell and every block of the map, as seen from its own cell. Give it to [`World::new`] for
    /// a world that takes its blocks from this map. It grows and shrinks as blocks come and go.
    #[inline]
    #[must_use]
    pub fn reach(&self) -> Aabb {
        self.contents.palette.reach().bounds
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
        if self.contents.palette.is_news(block.shape()) {
            unshare(&mut self.contents).palette.note(block.shape());
        }
        let old = self.get(block.cell());
        let new = if is_nowhere(block) {
            Shape::empty().at(block.cell())
        } else {
            block
        };
        let (position, first) = (
            block.cell().map(|at| at >> 4),
            local(block.cell()).map(i32::from),
        );
        let cells = CellRange {
            first,
            end: first.map(|at| at + 1),
        };
        if old.shape() == new.shape()
            && old.origin() == new.origin()
            && self.has_all_of(position, cells)
        {
            return false;
        }
        let has_changed = match old.origin() == new.origin() {
            true => old.shape() != new.shape(),
            false => !old.boxes().eq(new.boxes()),
        };
        self.edit::<1>(position, cells, true, |_| new);
        has_changed
    }

    /// What stands in a cell.
    #[must_use]
    pub fn get(&self, cell: impl Into<[i32; 3]>) -> Placed<'_> {
        // A mask stands in for air and cubes, and does not record whether they were Minecraft's.
        static MINECRAFTS: [Shape; 2] = [
            Shape::new(StoredShape::EMPTY.marked_as_minecrafts(true)),
            Shape::new(StoredShape::CUBE.marked_as_minecrafts(true)),
        ];
        let block = self.block(Internal, cell.into());
        match MINECRAFTS.get(block.shape().stored.cell_kind() as usize) {
            Some(shape) if self.contents.palette.is_minecrafts() & block.is_at_home() => {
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
            self.edit::<RECENT_SHAPES>(position, cells, true, &mut block_at);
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
            if cells.count() == 4096 {
                let Contents { sections, palette } = unshare(&mut self.contents);
                if let Some(slot) = sections.remove(position) {
                    slot.release(palette);
                }
            } else if self.contents.sections.get(position).is_some() {
                self.edit::<1>(position, cells, false, |cell| background.at(cell));
            }
        }
        Ok(())
    }

    /// Takes over all that `other` was given, in place of what was in those cells. The rest of this map stays as it is, and
    /// it makes no difference whether `other` is [solid](ShapeMap::solid).
    ///
    /// So a worker thread can [fill](ShapeMap::fill) a small map with one chunk. Each whole section of 16 x 16 x 16 cells then
    /// moves, and is not copied. The cells of a section that `other` has only in part may take as long as to fill.
    ///
    /// ```
    /// # use blockshapes::{Aabb, Shape, ShapeMap};
    /// let worker = std::thread::spawn(|| {
    ///     let mut chunk = ShapeMap::new();
    ///     chunk.fill([0, -16, 0], [16, 32, 16], |cell| if cell[1] < 0 { Shape::cube() } else { Shape::empty() }.at(cell))?;
    ///     Ok::<_, blockshapes::QueryError>(chunk)
    /// });
    /// let (mut map, player) = (ShapeMap::solid(), Aabb::from_feet([8.0, 0.0, 8.0], 0.6, 1.8));
    /// assert!(!map.is_loaded(player));
    /// map.append(worker.join().unwrap()?);
    /// assert!(map.is_loaded(player) && !map.world().overlaps(player)?);
    /// # Ok::<(), blockshapes::QueryError>(())
    /// ```
    pub fn append(&mut self, mut other: ShapeMap) {
        // A section that is loaded only in part can move whole too, if the cells that it lacks are the same here as in
        // `other`.
        let has_same_background = self.is_solid == other.is_solid;
        let can_move = |sections: &SectionTable, slot: &Slot| {
            slot.loaded().is_all() || (has_same_background && sections.get(slot.position).is_none())
        };
        for slot in other.contents.sections.iter() {
            if !can_move(&self.contents.sections, slot) {
                self.copy_loaded_cells(&other, slot);
            }
        }
        let theirs = core::mem::take(unshare(&mut other.contents));
        let Contents { sections, palette } = unshare(&mut self.contents);
        let new_ids = palette.adopt(theirs.palette);
        for mut slot in theirs.sections.into_slots() {
            if let Some(section) = &mut slot.section
                && section.mask.layers_to_look_up() != 0
            {
                unshare(section).renumber(&new_ids);
            }
            let unused = match can_move(sections, &slot) {
                true => sections.insert(slot),
                false => Some(slot),
            };
            if let Some(slot) = unused {
                slot.release(palette);
            }
        }
    }

    /// Whether every cell that the box is in has been given by [`set`](ShapeMap::set), [`fill`](ShapeMap::fill) or
    /// [`append`](ShapeMap::append), and not [cleared](ShapeMap::clear) since. Hold a character still until this is true of all
    /// that it may touch in a tick, or a chunk that arrives late will bury it.
    ///
    /// A cell that the box only touches does not count, but a box that is flat is in the cells above it. The answer is false for a
    /// box that is inverted, not finite or beyond 2^28.
    #[must_use]
    pub fn is_loaded(&self, aabb: Aabb) -> bool {
        check_box(aabb).is_ok() && {
            let CellRange { first, end } = CellRange::intersecting(aabb);
            let end = from_fn(|axis| end[axis].max(first[axis] + 1));
            self.has_loaded(CellRange { first, end })
        }
    }

    /// Are all these cells loaded? The search stops at the first section that is missing, so it never looks at more sections than the map has.
    fn has_loaded(&self, cells: CellRange) -> bool {
        let mut positions = cells.sections().cells();
        positions.all(|position| self.has_all_of(position, within(position, cells)))
    }

    /// The cells are given as seen from the section's corner.
    #[inline]
    fn has_all_of(&self, position: [i32; 3], cells: CellRange) -> bool {
        self.contents
            .sections
            .get(position)
            .is_some_and(|slot| slot.loaded().has_all_of(cells))
    }

    fn copy_loaded_cells(&mut self, other: &ShapeMap, slot: &Slot) {
        for (y, z) in (0..256).map(|row| (row / 16, row % 16)) {
            let row = slot.loaded().row(y, z);
            for start in ones((row & !(row << 1)).into()) {
                let [first, end] = [
                    [start, y, z],
                    [start + (row >> start).trailing_ones(), y + 1, z + 1],
                ]
                .map(|corner| corner.map(u32::cast_signed));
                self.edit::<1>(slot.position, CellRange { first, end }, true, |cell| {
                    other.get(cell)
                });
            }
        }
    }

    /// Sets some cells of one section, which are given as seen from its corner.
    #[inline]
    fn edit<'shapes, const RECENT: usize>(
        &mut self,
        position: [i32; 3],
        cells: CellRange,
        loads: bool,
        block_at: impl FnMut([i32; 3]) -> Placed<'shapes>,
    ) {
        let change = Change {
            position,
            cells,
            loads,
            is_solid: self.is_solid,
        };
        let Contents { sections, palette } = unshare(&mut self.contents);
        sections.edit::<RECENT>(change, palette, block_at);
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
    let region = CellRange { first, end };
    if region.sections().count() > MOST_SECTIONS {
        return Err(QueryError::TooManyCells);
    }
    let parts = region
        .sections()
        .cells()
        .map(move |position| (position, within(position, region)));
    Ok(parts.filter(|(_, cells)| cells.count() > 0))
}

/// The part of a range of cells that is in a section, as seen from its corner.
#[inline]
fn within(position: [i32; 3], CellRange { first, end }: CellRange) -> CellRange {
    let clamp =
        |planes: [i32; 3]| from_fn(|axis| (planes[axis] - 16 * position[axis]).clamp(0, 16));
    CellRange {
        first: clamp(first),
        end: clamp(end),
    }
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
        let slot = map.contents.sections.get(position);
        let section = slot.and_then(|slot| slot.section.as_deref());
        let look_up = move |cell| {
            map.contents.palette.place(
                section.map_or(NO_ID, |section| section.id(local(cell))),
                cell,
            )
        };
        let uniform = &MISSING[usize::from(slot.map_or(map.is_solid, |slot| slot.is_solid))];
        read(&SectionView::new(
            position,
            section.map_or(uniform, |section| &section.mask),
            &look_up,
        ))
    }

    #[inline]
    fn has_unloaded_cubes(&self, _: Internal, cells: CellRange) -> bool {
        self.is_solid && !self.has_loaded(cells)
    }
}

/// Says how much the map holds.
impl fmt::Debug for ShapeMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ShapeMap")
            .field("sections", &self.contents.sections.len())
            .field("shapes", &self.contents.palette.len())
            .field("reach", &self.contents.palette.reach().bounds)
            .field("is_solid", &self.is_solid)
            .finish()
    }
}
