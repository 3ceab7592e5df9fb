//! Minecraft's ray, which looks only at the cells that it crosses.

mod clip;
mod stepping;

use core::array::from_fn;

use super::traversal::{ERROR, LONG, Stop, Traversal};
use crate::ray::Ray;
use crate::storage::CellKind;
use crate::world::budget::Budget;
use crate::world::cells::{MARGIN, nearest};
use crate::world::mask::{Group, SectionView};
use crate::world::query::Query;
use crate::world::source::{Internal, Postponed, Source};
use crate::world::{BlockSource, World};
use crate::{Hit, Placed, QueryError};
pub(in crate::world) use clip::PROBE;
pub(super) use stepping::MinecraftStepping;

impl<'shapes, F: BlockSource<'shapes>> World<'_, F> {
    /// Minecraft's ray: it takes the cells that it crosses in order, and stops at the first whose
    /// block it hits anywhere. Use it where you must agree with Minecraft, as on who an explosion
    /// hurts. Through a closure it is also much faster than [`World::raycast`], from which it differs
    /// in these ways:
    ///
    /// - It misses the top of a fence, unless it also crosses the fence's own cell. The hit need not be
    ///   the nearest, and at a seam its face may be buried.
    /// - It starts [`inside`](Hit::inside) a block if the point at 0.1% of its length is in that block.
    ///   Such a hit has `t = 0`, and the start as its point. A ray that has left a block by then does
    ///   not hit it.
    /// - It crosses no face on an axis along which it moves by 1e-7 or less.
    ///
    /// An [obstacle](World::with_boxes) stops it too, if that is hit sooner than the block. Minecraft's own rays ignore such
    /// things, and so do those of `Version` and `Level`.
    ///
    /// `Version::clip` in `blockshapes-minecraft` adds fluids, and the faces of hoppers and cauldrons.
    ///
    /// ```
    /// # use blockshapes::{Aabb, Shape, World};
    /// let world = World::new(Aabb::CELL, |cell| if cell == [0; 3] { Shape::cube() } else { Shape::empty() }.at(cell));
    /// assert!(world.raycast_crossed([0.99, 0.5, 0.5], [3.0, 0.5, 0.5])?.unwrap().inside);
    /// assert_eq!(world.raycast_crossed([0.9995, 0.5, 0.5], [3.0, 0.5, 0.5])?, None);
    /// # Ok::<(), blockshapes::QueryError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If an end is not finite or is beyond 2^28. If the ray crosses more than 2^20 cells. If it runs
    /// into the cell of an unknown state.
    #[doc(alias = "clip", alias = "traverseBlocks")]
    #[inline]
    pub fn raycast_crossed(
        &self,
        from: impl Into<[f64; 3]>,
        to: impl Into<[f64; 3]>,
    ) -> Result<Option<Hit>, QueryError> {
        let (from, to, query) = (from.into(), to.into(), self.for_rays(self.move_query())?);
        query.with_masks_checked(from, to, query.raycast_crossed(from, to))
    }
}

impl<'shapes, F: BlockSource<'shapes>> Query<'_, F> {
    #[inline]
    pub(in crate::world) fn raycast_crossed(
        &self,
        from: [f64; 3],
        to: [f64; 3],
    ) -> Result<Option<Hit>, QueryError> {
        match self.has_obstacles() {
            true => self.first_block_or_obstacle(from, to),
            false => self.first_block_crossed(from, to),
        }
    }

    #[inline(never)]
    fn first_block_or_obstacle(
        &self,
        from: [f64; 3],
        to: [f64; 3],
    ) -> Result<Option<Hit>, QueryError> {
        let (ray, mut nearest) = (Ray::new(from, to), None::<Hit>);
        self.settings().check_ray(&ray)?;
        self.for_each_obstacle(ray.bounds(0.0, 1.0).inflate(MARGIN), |index, obstacle| {
            let has_left = |hit: &Hit| hit.inside && !obstacle.contains_point(ray.point_at(PROBE));
            if let Some(hit) = obstacle.raycast(from, to).filter(|hit| !has_left(hit))
                && nearest.is_none_or(|nearest| hit.t < nearest.t)
            {
                nearest = Some(hit.on_obstacle(index as u32));
            }
        })?;
        match (self.first_block_crossed(from, to), nearest) {
            (Ok(Some(block)), Some(obstacle)) if block.t <= obstacle.t => Ok(Some(block)),
            // A cell that cannot be read does not matter if that cell is behind the obstacle.
            (Err(error), Some(obstacle)) => match self.first_block_crossed(from, obstacle.point) {
                Ok(None) => Ok(nearest),
                _ => Err(error),
            },
            (block, None) => block,
            (Ok(_), Some(_)) => Ok(nearest),
        }
    }

    fn first_block_crossed(&self, from: [f64; 3], to: [f64; 3]) -> Result<Option<Hit>, QueryError> {
        let ray = &Ray::new(from, to);
        self.settings().check_ray(ray)?;
        let crossings = ray.crossings();
        Budget::admit_rays(crossings)?;
        let source = self.source_for(nearest(crossings) as u64 + 1)?;
        if !ray.can_hit() {
            return Ok(None);
        }
        let mut stepping = MinecraftStepping::new(ray);
        let mut traversal = stepping.to_traversal();
        loop {
            let postponed = Postponed::new();
            let crossed = match F::HAS_MASKS {
                true => source.view_section(
                    Internal,
                    from_fn(|axis| traversal.cell[axis] >> 4),
                    &postponed,
                    #[inline(always)]
                    |section| cross_section(section, &mut traversal, crossings > LONG),
                ),
                false => cross_cell(
                    source.unchecked_block(Internal, traversal.cell),
                    traversal.cell,
                ),
            };
            let hit = match crossed {
                Crossed::Border => continue,
                Crossed::Nothing => Ok(None),
                Crossed::Cube => Ok(ray.clip_cube(traversal.cell)),
                Crossed::Other(block) if postponed.is_empty() => {
                    self.clip(ray, source.checked(Internal, block, traversal.cell))
                }
                Crossed::Other(_) => self.clip(ray, source.block(Internal, traversal.cell)),
            };
            if !matches!(hit, Ok(None)) {
                let is_at_the_end = traversal
                    .last_step()
                    .is_some_and(|(time, _)| time > 1.0 - ERROR);
                return if is_at_the_end && !stepping.reaches(traversal.cell) {
                    Ok(None)
                } else {
                    hit
                };
            }
            let (time, axis) = traversal.next_step();
            if time > 1.0 + ERROR {
                return Ok(None);
            }
            traversal.step_on(if traversal.is_near_an_edge() {
                stepping.axis_from(traversal.cell)
            } else {
                axis
            });
        }
    }

    /// Minecraft's rule for a block that is not a cube.
    #[inline(never)]
    fn clip(&self, ray: &Ray, block: Placed<'_>) -> Result<Option<Hit>, QueryError> {
        let hit = self
            .budget
            .admits(block)
            .then(|| ray.clip(&self.budget, block));
        self.budget.check()?;
        hit.flatten()
            .map(|hit| block.checked().map(|_| hit))
            .transpose()
    }
}

/// What is in the cell at which the traversal has stopped.
enum Crossed<'shapes> {
    Nothing,
    Cube,
    Other(Placed<'shapes>),
    /// The cell is in the next section, and has not been looked at yet.
    Border,
}

#[inline(always)]
fn cross_section<'shapes>(
    section: &SectionView<'_, 'shapes>,
    traversal: &mut Traversal,
    is_long: bool,
) -> Crossed<'shapes> {
    if is_long
        && traversal.is_past_all_of(
            section.mask.layers(Group::Within) | section.mask.layers(Group::Overhanging),
        )
    {
        traversal.skip_section(1.0);
    }
    match traversal.advance_in_section(section.mask.bits(), false, 1.0 + ERROR) {
        Stop::Block if section.kind(traversal.cell) == CellKind::Cube => Crossed::Cube,
        Stop::Block => Crossed::Other((section.look_up)(traversal.cell)),
        Stop::Border => Crossed::Border,
        Stop::Edge | Stop::End => Crossed::Nothing,
    }
}

#[inline]
fn cross_cell(block: Placed<'_>, cell: [i32; 3]) -> Crossed<'_> {
    match block.kind_in(cell) {
        CellKind::Empty => Crossed::Nothing,
        CellKind::Cube => Crossed::Cube,
        _ => Crossed::Other(block),
    }
}
