//! A Minecraft level: a version, and the chunks that its entities move through.
//!
//! ```text
//! moving.rs   surroundings.rs   entering.rs   worlds.rs    the calls, which apply the rules of `tick/`
//! solids.rs   waters.rs   survey.rs   span.rs              the boxes, the fluids and a summary of some cells
//! chunks.rs   chunk_map.rs                                 where sections come from
//! masks.rs    planes.rs                                    the bits that are kept beside a section
//! ```

mod chunk_map;
mod chunks;
mod masks;
mod planes;
mod solids;
mod span;
mod survey;
mod waters;

// In this order, `Level`'s documentation lists its methods as a tick calls them.
mod surroundings;

mod moving;

mod entering;

mod worlds;

use core::fmt;

use blockshapes::{Aabb, QueryError};

use crate::Version;
use crate::checks::check_obstacles;
pub use chunk_map::ChunkMap;
pub use chunks::{ChunkReader, Chunks};
use chunks::{Lent, Reader};
pub use entering::Entered;
pub use masks::Masks;
pub use surroundings::Surroundings;

/// The blocks of a Minecraft world, with all the rules by which one version moves an entity through them. It has
/// nothing to set, and costs nothing to make, so make one wherever you need it.
///
/// An entity's tick is three calls: [`surroundings`](Level::surroundings), [`move_body`](Level::move_body) and
/// [`entered`](Level::entered).
///
/// ```
/// use blockshapes_minecraft::v26_1::{Cobweb, Ice, VERSION};
/// use blockshapes_minecraft::{Body, ChunkMap};
///
/// let mut map = ChunkMap::new(&VERSION);
/// map.fill([0, 3, 0], |_| Ice.state())?;
/// map.set([9, 64, 8], Cobweb.state())?;
/// let (level, mut player) = (map.level(), Body::player([8.5, 64.0, 8.5]));
///
/// assert_eq!(level.surroundings(&player)?.water.cells, 0);
/// let moved = level.move_body(&mut player, [0.25, -0.08, 0.0], &[])?;
/// assert!(player.on_ground && moved.friction.state == Ice.state());
/// assert_eq!(level.entered(&player, &[moved]).next().unwrap()?.state, Cobweb.state());
/// # Ok::<(), blockshapes_minecraft::blockshapes::QueryError>(())
/// ```
///
/// # Errors
///
/// No call allocates or panics. Each fails with a [`QueryError`], and leaves the body as it was, in these cases:
///
/// | Error | If |
/// | --- | --- |
/// | `NotFinite`, `OutOfRange` | a number is NaN or infinite, or a position is beyond 2^28 |
/// | `Inverted` | a size is negative, or an entity's box or an obstacle ends before it starts |
/// | `NotLoaded` | it needs a cell of a column that is not loaded |
/// | `UnknownState` | it needs a state that the version lacks |
/// | `WrongMask` | it needs a section whose masks are of another version |
/// | `StaleMask` | in a debug build, the masks of a cell that it reads do not match the cell's state |
/// | `TooManyCells` | it would look at millions of cells, boxes or entities |
#[derive(Clone, Copy)]
#[must_use]
pub struct Level<'boxes, C> {
    version: &'static Version,
    chunks: C,
    boxes: &'boxes [Aabb],
    /// What is wrong with the boxes, for each move to report.
    boxes_check: Result<(), QueryError>,
}

impl<C: Chunks> Level<'static, C> {
    /// A level of this version, whose blocks are in `chunks`.
    #[inline]
    pub fn new(version: &'static Version, chunks: C) -> Self {
        Level {
            version,
            chunks,
            boxes: &[],
            boxes_check: Ok(()),
        }
    }
}

/// Why a section was not lent.
#[derive(Clone, Copy)]
enum Absence {
    Missing,
    OfAnotherVersion,
}

impl<C: Chunks> Level<'_, C> {
    /// The level with these obstacles, in place of any that it had: the boxes of [moving blocks](Version::moving_boxes),
    /// the lids of shulker boxes, and the world's border.
    ///
    /// They stop moves, hold a sneaking player and can be stepped onto, but are never the supporting block, and rays
    /// ignore them. They may be infinite. If one is inverted or has a NaN, each move fails.
    #[inline]
    pub fn with_boxes(self, boxes: &[Aabb]) -> Level<'_, C> {
        Level {
            version: self.version,
            chunks: self.chunks,
            boxes,
            boxes_check: check_obstacles(boxes),
        }
    }

    /// The state of a cell. It is `None` if the cell's column is not loaded, or its masks are of another version.
    #[doc(alias = "getBlockState")]
    #[inline]
    #[must_use]
    pub fn state(&self, cell: impl Into<[i32; 3]>) -> Option<u32> {
        self.stored_state(cell.into()).ok()
    }

    /// Calls `read` with the section at `position`.
    #[inline(always)]
    fn lend<R>(&self, position: [i32; 3], read: impl FnOnce(Lent<'_>) -> R) -> Result<R, Absence> {
        let mut outcome = Err(Absence::Missing);
        let reader = Reader(|section: Lent<'_>| {
            outcome = match core::ptr::eq(section.masks.version, self.version) {
                true => Ok(read(section)),
                false => Err(Absence::OfAnotherVersion),
            };
        });
        self.chunks.with_section(position, reader);
        outcome
    }

    /// Fails unless the section of `cell`, which was not lent, is simply air.
    #[inline(never)]
    fn excuse(&self, absence: Absence, cell @ [x, _, z]: [i32; 3]) -> Result<(), QueryError> {
        match absence {
            Absence::Missing if self.chunks.is_loaded([x >> 4, z >> 4]) => Ok(()),
            Absence::Missing => Err(QueryError::NotLoaded { cell }),
            Absence::OfAnotherVersion => Err(QueryError::WrongMask { cell }),
        }
    }

    /// The state of a cell, which the version may lack.
    #[inline]
    fn stored_state(&self, cell @ [x, y, z]: [i32; 3]) -> Result<u32, QueryError> {
        let state = self.lend([x >> 4, y >> 4, z >> 4], |section| section.state(cell));
        state.or_else(|absence| self.excuse(absence, cell).map(|()| 0))
    }

    /// The state of a cell, which the version has.
    #[inline]
    fn known_state(&self, cell: [i32; 3]) -> Result<u32, QueryError> {
        self.version.known(self.stored_state(cell)?, cell)
    }
}

impl<C> fmt::Debug for Level<'_, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Level")
            .field("version", &self.version.name())
            .field("boxes", &self.boxes)
            .finish_non_exhaustive()
    }
}
