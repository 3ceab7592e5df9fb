//! The blocks that a box passes through.

use super::batch::{Batch, Rank, in_batches};
use super::collisions::Tiles;
use super::path::Path;
use crate::math::keep_least;
use crate::world::budget::Budget;
use crate::world::cells::MARGIN;
use crate::world::checks::check_box;
use crate::world::{BlockSource, World};
use crate::{Aabb, Placed, QueryError, Shape};

impl<'shapes, F: BlockSource<'shapes>> World<'_, F> {
    /// Each block that `aabb` [overlaps](World::overlaps) at any time as it moves by `delta` along a
    /// straight line, once, in the order that it first does. Nothing stops it, and obstacles are left out.
    ///
    /// First come the [`collisions`](World::collisions) at the start of the move. Later blocks that the box
    /// reaches at the same time are ordered by y, then z, then x. The iterator holds no section, and so no
    /// lock, between one item and the next.
    ///
    /// ```
    /// # use blockshapes::{Aabb, Shape, ShapeMap};
    /// let mut cobwebs = ShapeMap::new();
    /// cobwebs.set(Shape::cube().at([0, 2, 0]));
    /// let player = Aabb::from_feet([0.5, 3.5, 0.5], 0.6, 1.8);
    /// let world = cobwebs.world();
    /// let mut passed = world.collisions_along(player, [0.0, -3.9, 0.0]);
    /// assert_eq!(passed.next().unwrap()?.cell(), [0, 2, 0]);
    /// assert!(passed.next().is_none());
    /// # Ok::<(), blockshapes::QueryError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the box is inverted, a number is not finite, or the move starts or ends beyond 2^28, that error is
    /// the only item. Each unknown state is an error in place of its block. If the box covers more than 2^20
    /// cells at its start, or the move visits more than 2^22, that error is the last item. The
    /// cells around the box are visited again for each 32 blocks that it reaches.
    #[doc(alias = "checkInsideBlocks", alias = "forEachBlockIntersectedBetween")]
    #[inline]
    pub fn collisions_along(
        &self,
        aabb: Aabb,
        delta: impl Into<[f64; 3]>,
    ) -> impl Iterator<Item = Result<Placed<'shapes>, QueryError>> {
        let delta = delta.into();
        let mut long_move: Option<LongMove<'_, F>> = None;
        in_batches(move |batch| match &mut long_move {
            None => self.find_all_along(&aabb, &delta, batch, &mut long_move),
            Some(long_move) => long_move.find_next(batch),
        })
        .map(|block| block?.checked())
    }

    /// Finds all the blocks in one batch, if they fit. Otherwise sets up `long_move` to find them, and returns true.
    fn find_all_along<'w>(
        &'w self,
        aabb: &Aabb,
        delta: &[f64; 3],
        batch: &mut Batch<'shapes>,
        long_move: &mut Option<LongMove<'w, F>>,
    ) -> Result<bool, QueryError> {
        self.settings.check(*aabb)?;
        check_box(aabb.translate(*delta))?;
        let query = self.query();
        let path = Path {
            shrunk: query.shrunk(*aabb),
            delta: *delta,
        };
        let area = query.around(path.shrunk.expand_towards(*delta).inflate(MARGIN));
        if path.shrunk.has_volume() & query.may_fit_a_batch(&area) {
            query.for_each_cube_and_other(
                &area,
                batch,
                |batch, cell| {
                    if let Some(time) = path.first_time(Aabb::of_cell(cell)) {
                        batch.add(time, Shape::cube().at(cell));
                    }
                },
                |batch, block| {
                    if let Some(time) = first_time(&query.budget, &path, block) {
                        batch.add(time, block);
                    }
                },
            )?;
            if !batch.has_overflowed() {
                return Ok(false);
            }
            batch.clear();
        }
        let is_still = *delta == [0.0; 3] || !path.shrunk.has_volume();
        *long_move = Some(LongMove {
            at_start: Tiles::new(self, path.shrunk)?,
            path,
            start: if is_still { 1.0 } else { 0.0 },
            last: Rank::AFTER_THE_START,
        });
        Ok(true)
    }
}

/// A move whose blocks take several batches: those at its start by tiles, and the rest a segment at a time.
struct LongMove<'w, F> {
    /// The blocks at the start. The query in here serves the rest of the move too.
    at_start: Tiles<'w, F>,
    path: Path,
    /// When the segment that is to be scanned next begins.
    start: f64,
    /// The rank of the last block that has been found after the start.
    last: Rank,
}

impl<'shapes, F: BlockSource<'shapes>> LongMove<'_, F> {
    /// A segment that has more blocks than a batch holds is scanned again for the rest.
    #[inline(never)]
    fn find_next(&mut self, batch: &mut Batch<'shapes>) -> Result<bool, QueryError> {
        if self.at_start.find_next(batch)? {
            return Ok(true);
        }
        if self.start >= 1.0 {
            return Ok(false);
        }
        let (end, region) = self.path.segment_from(self.start);
        let query = &self.at_start.query;
        query.for_each_block(&query.around(region), |block| {
            let is_new =
                |&time: &f64| time <= end && self.last.is_before(Rank::new(time, block.cell()));
            if let Some(time) = first_time(&query.budget, &self.path, block).filter(is_new) {
                batch.add(time, block);
            }
        })?;
        self.last = batch.last_rank().unwrap_or(self.last);
        if !batch.is_full() {
            self.start = end;
        }
        Ok(true)
    }
}

/// When the shrunk box first intersects a block, or negative infinity if it does so from the start.
#[inline]
fn first_time(budget: &Budget<'_>, path: &Path, block: Placed<'_>) -> Option<f64> {
    let mut first = None;
    budget.for_each_box_near(block, path.shrunk.expand_towards(path.delta), |part| {
        if let Some(time) = path.first_time(part) {
            keep_least(&mut first, time);
        }
    });
    first
}
