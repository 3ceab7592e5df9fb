//! The solid boxes of a world that are not blocks.

use core::ops::Range;

use arrayvec::ArrayVec;
use wide::{CmpGe, CmpLe, f64x2};

use super::checks::check_obstacle;
use super::query::Query;
use super::{BlockSource, World};
use crate::math::on_every_axis;
use crate::{Aabb, QueryError};

/// The most obstacles of a [`Shortlist`].
const MOST_LISTED: usize = 128;

/// What an obstacle that is visited costs the budget.
const NEAR_OBSTACLE: u64 = 2;

/// The indices of the obstacles that queries pass over.
#[derive(Clone, Copy)]
pub(super) struct LeftOut([u32; 4]);

impl LeftOut {
    const UNUSED: u32 = u32::MAX;
    pub(super) const NONE: LeftOut = LeftOut([LeftOut::UNUSED; 4]);

    #[inline]
    pub(super) fn has(&self, index: usize) -> bool {
        self.0.contains(&(index as u32))
    }

    #[inline]
    fn add(&mut self, index: usize, count: usize) -> Result<(), QueryError> {
        let index = u32::try_from(index).unwrap_or(u32::MAX);
        if index as usize >= count {
            return Err(QueryError::NoSuchObstacle { index });
        }
        let is_free = |slot: &&mut u32| [index, LeftOut::UNUSED].contains(slot);
        *self
            .0
            .iter_mut()
            .find(is_free)
            .ok_or(QueryError::TooManyLeftOut)? = index;
        Ok(())
    }
}

impl<'shapes, F: BlockSource<'shapes>> World<'_, F> {
    /// The world with these obstacles, in place of any that it had. An obstacle is a solid box that is not a
    /// block, such as a lift, a vehicle or the edge of the map.
    ///
    /// They stop moves, casts and rays, can be stepped onto and count as overlaps. They may be infinite; if one is
    /// inverted or has a NaN, each query fails.
    #[inline]
    pub fn with_boxes(self, boxes: &[Aabb]) -> World<'_, F> {
        let check = match self.settings.obstacles_check {
            // `without_obstacle` was called too early, which must not pass in silence.
            early @ Err(QueryError::NoSuchObstacle { .. }) => early,
            _ if are_in_order(boxes) => Ok(()),
            _ => boxes.iter().copied().try_for_each(check_obstacle),
        };
        World {
            source: self.source,
            obstacles: boxes,
            settings: self.settings.changed(|new| {
                (new.obstacles_check, new.left_out) = (check, LeftOut::NONE);
            }),
        }
    }

    /// The world without one of the obstacles that it has been [given](World::with_boxes): a mob's own box, or that of
    /// the one who has shot an arrow. The others keep their indices.
    ///
    /// Up to four can be left out. With more, or if the world has no obstacle with that index, each query fails.
    ///
    /// ```
    /// # use blockshapes::{Aabb, ShapeMap};
    /// let (map, mobs) = (ShapeMap::new(), [0.5, 9.5].map(|x| Aabb::from_feet([x, 0.0, 0.5], 0.6, 1.8)));
    /// let hit = map.world().with_boxes(&mobs).without_obstacle(0).raycast([0.5, 1.6, 0.5], [20.0, 1.6, 0.5])?;
    /// assert_eq!(hit.unwrap().obstacle(), Some(1));
    /// # Ok::<(), blockshapes::QueryError>(())
    /// ```
    #[inline]
    pub fn without_obstacle(mut self, index: usize) -> Self {
        self.settings = self.settings.changed(|new| {
            let added = new.left_out.add(index, self.obstacles.len());
            new.obstacles_check = new.obstacles_check.and(added);
        });
        self
    }

    /// The obstacles that the world was [given](World::with_boxes), with those that are [left out](World::without_obstacle).
    #[inline]
    #[must_use]
    pub fn obstacles(&self) -> &[Aabb] {
        self.obstacles
    }
}

/// Is no box inverted, and does none have a NaN?
#[inline]
fn are_in_order(boxes: &[Aabb]) -> bool {
    let mut all = !f64x2::ZERO;
    let (pairs, last) = boxes.as_chunks::<2>();
    for [a, b] in pairs {
        let on_x_and_y = |Aabb { min, max }: &Aabb| {
            f64x2::new([min[0], min[1]]).cmp_le(f64x2::new([max[0], max[1]]))
        };
        all &= on_x_and_y(a)
            & on_x_and_y(b)
            & f64x2::new([a.min[2], b.min[2]]).cmp_le(f64x2::new([a.max[2], b.max[2]]));
    }
    all.all() && last.iter().all(|aabb| aabb.is_ordered())
}

/// A world whose rays and explosions ignore obstacles, as Minecraft's do.
#[inline]
pub fn with_rays_through_obstacles<F>(mut world: World<'_, F>) -> World<'_, F> {
    world.settings.rays_see_obstacles = false;
    world
}

/// The few obstacles that matter within a region, for a call that asks about that region many times.
pub(super) struct Shortlist {
    region: Aabb,
    indices: ArrayVec<u32, MOST_LISTED>,
}

impl Shortlist {
    /// A shortlist that covers no region.
    #[inline]
    pub(super) fn new() -> Shortlist {
        Shortlist {
            region: Aabb::NOWHERE,
            indices: ArrayVec::new(),
        }
    }

    /// Lists the obstacles that touch `region`, or have done in their moves. No part of a move is longer than `longest`.
    #[inline(never)]
    pub(super) fn fill(
        &mut self,
        region: Aabb,
        obstacles: &[Aabb],
        moves: &[[f64; 3]],
        longest: f64,
    ) {
        // Most obstacles are nowhere near, so they are passed over eight at a time, by x and z alone.
        let Aabb { min, max } = region.inflate(longest + 1.0);
        let is_level = |[a, b]: &[Aabb; 2], axis: usize| {
            f64x2::new([a.min[axis], b.min[axis]]).cmp_le(f64x2::splat(max[axis]))
                & f64x2::new([a.max[axis], b.max[axis]]).cmp_ge(f64x2::splat(min[axis]))
        };
        let mut is_complete = true;
        let mut look_at =
            |indices: Range<usize>| is_complete &= self.add(indices, &region, obstacles, moves);
        let (eights, _) = obstacles.as_chunks::<8>();
        for (eight, first) in eights.iter().zip((0..).step_by(8)) {
            let pairs = eight.as_chunks().0.iter();
            if pairs
                .fold(f64x2::ZERO, |any, pair| {
                    any | is_level(pair, 0) & is_level(pair, 2)
                })
                .any()
            {
                look_at(first..first + 8);
            }
        }
        look_at(8 * eights.len()..obstacles.len());
        if is_complete {
            self.region = region;
        }
    }

    /// Adds to the shortlist each of these obstacles that has touched `region`. Returns false if the list is full.
    #[inline(never)]
    fn add(
        &mut self,
        indices: Range<usize>,
        region: &Aabb,
        obstacles: &[Aabb],
        moves: &[[f64; 3]],
    ) -> bool {
        let mut near =
            indices.filter(|&index| touch(swept(obstacles[index], move_of(moves, index)), *region));
        near.all(|index| self.indices.try_push(index as u32).is_ok())
    }

    /// Is there surely no obstacle in the shortlist's region?
    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.indices.is_empty()
    }
}

/// An obstacle with no entry has not moved.
#[inline]
pub(super) fn move_of(moves: &[[f64; 3]], index: usize) -> [f64; 3] {
    moves.get(index).copied().unwrap_or([0.0; 3])
}

/// All that an obstacle has covered in the move that brought it to where it is.
#[inline]
fn swept(obstacle: Aabb, delta: [f64; 3]) -> Aabb {
    obstacle.expand_towards(delta.map(|part| -part))
}

#[inline]
fn touch(a: Aabb, b: Aabb) -> bool {
    on_every_axis(|axis| (a.min[axis] <= b.max[axis]) & (b.min[axis] <= a.max[axis]))
}

impl<F> Query<'_, F> {
    #[inline]
    pub(super) fn has_obstacles(&self) -> bool {
        !self.obstacles.is_empty()
    }

    /// Visits the index and the box of each obstacle that touches `region`, in order. If the region is inside out on
    /// some axis, an obstacle must span it there.
    #[inline]
    pub(super) fn for_each_obstacle(
        &self,
        region: Aabb,
        visit: impl FnMut(usize, Aabb),
    ) -> Result<(), QueryError> {
        let is_clear = |list: &Shortlist| list.is_empty() & list.region.contains_box(region);
        match self.has_obstacles() && !self.shortlist.is_some_and(is_clear) {
            true => {
                let region = region.copied_for_slow_path();
                self.filter_obstacles(&region, |_, obstacle| touch(obstacle, region), visit)
            }
            false => Ok(()),
        }
    }

    /// Visits each obstacle that has touched `region` at any time of its move: where it is now, and that move.
    pub(super) fn for_each_moving_obstacle(
        &self,
        region: Aabb,
        moves: &[[f64; 3]],
        mut visit: impl FnMut(Aabb, [f64; 3]),
    ) -> Result<(), QueryError> {
        self.filter_obstacles(
            &region,
            |index, obstacle| touch(swept(obstacle, move_of(moves, index)), region),
            |index, obstacle| visit(obstacle, move_of(moves, index)),
        )
    }

    #[inline(never)]
    fn filter_obstacles(
        &self,
        region: &Aabb,
        is_near: impl Fn(usize, Aabb) -> bool,
        mut visit: impl FnMut(usize, Aabb),
    ) -> Result<(), QueryError> {
        let offer = |(index, &obstacle): (usize, &Aabb)| {
            if is_near(index, obstacle)
                && !self.settings().left_out.has(index)
                && self.budget.spend(NEAR_OBSTACLE).is_ok()
            {
                visit(index, obstacle);
            }
        };
        match self
            .shortlist
            .filter(|list| list.region.contains_box(*region))
        {
            Some(list) => {
                self.budget.spend_on_obstacles(list.indices.len())?;
                let indices = list.indices.iter().map(|&index| index as usize);
                indices
                    .filter_map(|index| Some((index, self.obstacles.get(index)?)))
                    .for_each(offer);
            }
            None => {
                self.budget.spend_on_obstacles(self.obstacles.len())?;
                self.obstacles.iter().enumerate().for_each(offer);
            }
        }
        self.budget.check()
    }
}
