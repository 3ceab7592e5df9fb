//! The blocks that a box passes through.

use core::iter;

use arrayvec::ArrayVec;

use super::path::Path;
use crate::aabb::{greater, keep_least};
use crate::world::checks::check_box;
use crate::world::query::Query;
use crate::world::{BlockSource, World};
use crate::{Aabb, Placed, QueryError};

/// How many blocks are found at once. A stretch that has more is scanned again for the rest.
const BATCH: usize = 32;

/// When the box first meets a block; and the block's y, z and x, for ties.
type Rank = (f64, [i32; 3]);

impl<'shapes, F: BlockSource<'shapes>> World<'_, F> {
    /// Each block that `aabb` [overlaps](World::overlaps) at any time as it moves by `delta` along a
    /// straight line, once, in the order that it first does. Nothing stops it, and obstacles are left out.
    ///
    /// It begins with the [`collisions`](World::collisions) at its start. Later blocks that are met at
    /// one time come by y, then z, then x. No section is held between one item and the next.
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
    /// If the box is inverted, a number is not finite, or the move starts or ends beyond 2^28, that error
    /// is the only item. Each unknown state is an error in place of its block. If the start and the way
    /// on take more than 2^20 and 2^22 visits to cells, that error is the last item. The cells around the
    /// box are visited again for each 32 blocks that it meets.
    #[doc(alias = "checkInsideBlocks", alias = "forEachBlockIntersectedBetween")]
    pub fn collisions_along(
        &self,
        aabb: Aabb,
        delta: impl Into<[f64; 3]>,
    ) -> impl Iterator<Item = Result<Placed<'shapes>, QueryError>> {
        let delta = delta.into();
        let query = self.move_query();
        let path = Path {
            core: query.core(aabb),
            delta,
        };
        let check = self
            .settings
            .check(aabb)
            .and_then(|()| check_box(aabb.translate(delta)));
        let check = check.and_then(|()| self.query().spend(query.around(path.core).reached.cost()));
        let at_start = check.is_ok().then(|| self.collisions(aabb));
        let mut later = Later {
            query,
            path,
            start: if check.is_ok() && path.core.has_volume() && delta != [0.0; 3] {
                0.0
            } else {
                1.0
            },
            last: (f64::NEG_INFINITY, [i32::MAX; 3]),
            batch: ArrayVec::new(),
        };
        check
            .err()
            .map(Err)
            .into_iter()
            .chain(at_start.into_iter().flatten())
            .chain(iter::from_fn(move || later.next()))
    }
}

/// The blocks that are met after the start.
struct Later<'w, 'shapes, F> {
    query: Query<'w, F>,
    path: Path,
    /// When the stretch that is to be scanned next begins.
    start: f64,
    /// That of the last block that was given.
    last: Rank,
    /// The next blocks, last first.
    batch: ArrayVec<(Rank, Placed<'shapes>), BATCH>,
}

impl<'shapes, F: BlockSource<'shapes>> Later<'_, 'shapes, F> {
    fn next(&mut self) -> Option<Result<Placed<'shapes>, QueryError>> {
        while self.batch.is_empty() && self.start < 1.0 {
            if let Err(error) = self.find_batch() {
                self.start = 1.0;
                return Some(Err(error));
            }
        }
        let (rank, block) = self.batch.pop()?;
        self.last = rank;
        Some(block.checked())
    }

    fn find_batch(&mut self) -> Result<(), QueryError> {
        let Later {
            query,
            path,
            last,
            batch,
            ..
        } = self;
        let (end, region) = path.stretch_from(self.start);
        query.for_each_block(&query.around(region), |block| {
            let [x, y, z] = block.cell();
            let rank = first_time(*path, block)
                .filter(|&time| time <= end)
                .map(|time| (time, [y, z, x]));
            if let Some(rank) = rank.filter(|rank| rank > last) {
                let mut index = batch.partition_point(|(other, _)| *other > rank);
                if batch.is_full() && index > 0 {
                    batch.remove(0);
                    index -= 1;
                }
                _ = batch.try_insert(index, (rank, block));
            }
        })?;
        if !batch.is_full() {
            self.start = end;
        }
        Ok(())
    }
}

/// When the core first meets a block: negative infinity if it does from the start.
fn first_time(path: Path, block: Placed<'_>) -> Option<f64> {
    let mut first = None;
    block.for_each_box_near(path.core.expand_towards(path.delta), |part| {
        if part.meets(path.core) {
            first = Some(f64::NEG_INFINITY);
        } else if let Some(entries) = path.entries(part) {
            keep_least(&mut first, entries.into_iter().fold(0.0, greater));
        }
    });
    first
}
