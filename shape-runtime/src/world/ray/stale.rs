//! A debug build's check that the masks along a ray are up to date.

use super::minecraft::MinecraftStepping;
use crate::ray::Ray;
use crate::world::BlockSource;
use crate::world::cells::CellRange;
use crate::world::query::Query;
use crate::world::source::{Internal, Postponed, Source};
use crate::{Hit, Placed, QueryError};

impl<'shapes, F: BlockSource<'shapes>> Query<'_, F> {
    /// The outcome of a ray. A debug build fails instead if a mask is wrong about a cell that the ray has crossed.
    #[inline]
    pub(super) fn with_masks_checked(
        &self,
        from: [f64; 3],
        to: [f64; 3],
        outcome: Result<Option<Hit>, QueryError>,
    ) -> Result<Option<Hit>, QueryError> {
        if cfg!(debug_assertions)
            && F::HAS_MASKS
            && let Ok(hit) = outcome
        {
            self.check_masks_along(&Ray::new(from, to), hit.map_or(1.0, |hit| hit.t))?;
        }
        outcome
    }

    /// Checks each cell up to `t = end`, and the one that the ray enters there.
    fn check_masks_along(&self, ray: &Ray, end: f64) -> Result<(), QueryError> {
        let mut traversal = MinecraftStepping::new(ray).to_traversal();
        let (mut outcome, mut is_over) = (Ok(()), !ray.can_hit());
        while !is_over && outcome.is_ok() {
            let position = traversal.cell.map(|at| at >> 4);
            self.free_source()
                .view_section(Internal, position, &Postponed::new(), |section| {
                    while !is_over && traversal.cell.map(|at| at >> 4) == position {
                        let cell = CellRange {
                            first: traversal.cell,
                            end: traversal.cell.map(|at| at + 1),
                        };
                        section.for_each_stale(cell, &mut |block: Placed<'_>| {
                            outcome = outcome.and(block.checked().map(drop))
                        });
                        let (time, axis) = traversal.next_step();
                        is_over = time > end + 1e-9;
                        traversal.step_on(axis);
                    }
                });
        }
        outcome
    }
}
