//! The blocks around a move, gathered once on the stack.

use super::cells::MOST_CELLS;
use super::{Source, World};
use crate::{Aabb, EPSILON, QueryError, Shape};

/// More than a player can touch. Past this, blocks are looked up again each time.
const CAPACITY: usize = 16;

/// A step-up passes over the same cells and obstacles for each height that it tries. All its passes
/// together may make this many visits.
const MOST_VISITS: u64 = 4 * MOST_CELLS;

pub(super) struct Nearby<'world, 'shapes, F> {
    pub(super) world: &'world World<'world, F>,
    blocks: [(&'shapes Shape, [f64; 3]); CAPACITY],
    /// How many blocks were found. They are all in `blocks` if this is less than its length.
    found: usize,
    visits: u64,
}

impl<'world, 'shapes, F: Source<'shapes>> Nearby<'world, 'shapes, F> {
    #[inline]
    pub(super) fn new(world: &'world World<'world, F>) -> Self {
        Nearby {
            world,
            blocks: [(Shape::empty(), [0.0; 3]); CAPACITY],
            found: 0,
            visits: 0,
        }
    }

    /// Finds the blocks whose bounds touch `region`, and forgets any others.
    #[inline]
    pub(super) fn gather(&mut self, region: Aabb) -> Result<(), QueryError> {
        let region = region.inflate(EPSILON);
        let mut found = 0;
        // Each block is written, and kept by counting it: whether it is near is unpredictable.
        self.world.scan(region, |block| {
            self.blocks[found % CAPACITY] = (block.shape(), block.origin());
            found += usize::from(
                block
                    .shape()
                    .stored
                    .bounds()
                    .meets(region.relative_to(block.origin())),
            );
        })?;
        self.found = found;
        Ok(())
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.found == 0
    }

    /// Each shape found, with its origin, unless there were too many to keep.
    #[inline]
    pub(super) fn kept(&self) -> Option<&[(&'shapes Shape, [f64; 3])]> {
        self.blocks
            .get(..self.found)
            .filter(|kept| kept.len() < CAPACITY)
    }

    /// Visits each shape, with its origin, that touches `part` of the gathered region, and perhaps
    /// some that do not.
    #[inline(never)]
    pub(super) fn for_each(
        &mut self,
        part: Aabb,
        mut visit: impl FnMut(&Shape, [f64; 3]),
    ) -> Result<(), QueryError> {
        if let Some(kept) = self.kept() {
            kept.iter()
                .for_each(|&(shape, origin)| visit(shape, origin));
            return Ok(());
        }
        let cells = self.world.scan(part.inflate(EPSILON), |block| {
            if !block.shape().is_empty() {
                visit(block.shape(), block.origin());
            }
        })?;
        self.spend(cells)
    }

    pub(super) fn spend(&mut self, visits: u64) -> Result<(), QueryError> {
        self.visits += visits;
        if self.visits <= MOST_VISITS {
            Ok(())
        } else {
            Err(QueryError::TooManyCells)
        }
    }
}
