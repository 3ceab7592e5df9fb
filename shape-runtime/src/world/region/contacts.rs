//! What a box is touching.

use core::array::from_fn;

use crate::aabb::{add, cell_of, greater, lesser, sub};
use crate::world::cells::MARGIN;
use crate::world::{BlockSource, World};
use crate::{Aabb, Direction, QueryError};

/// A block or an obstacle that one side of a box touches, from [`World::contacts`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// The side of the box: `Down` for what it stands on.
    pub side: Direction,
    /// The cell of the block. For an obstacle, it is the cell just beyond the middle of the area that touches.
    pub cell: [i32; 3],
    /// The index of the obstacle among those [of the world](World::with_boxes), or `None` for a block.
    pub obstacle: Option<usize>,
    /// How much of that side it covers, in square blocks. It is more than 0.
    pub area: f64,
}

impl<'shapes, F: BlockSource<'shapes>> World<'_, F> {
    /// Each block and obstacle that `aabb` touches face to face, once for each side on which it does. Ask it after a
    /// move, to find the conveyor underfoot, the wall to jump from or the spikes overhead.
    ///
    /// Faces touch if they are within the tolerance of each other, and share more than that both ways. So what meets
    /// only an edge or a corner of the box is no contact. Nor is what the box [overlaps](World::overlaps): see
    /// [`World::collisions`]. Blocks come first, from the lowest layer up, and then obstacles in their order. No
    /// section is held between one item and the next.
    ///
    /// ```
    /// # use blockshapes::{Aabb, Direction, Shape, ShapeMap};
    /// let mut map = ShapeMap::new();
    /// map.set(Shape::cube().at([0, -1, 0]));
    /// let over_the_edge = Aabb::from_feet([1.0, 0.0, 0.5], 0.5, 1.8);
    /// let contacts: Vec<_> = map.world().contacts(over_the_edge).collect::<Result<_, _>>()?;
    /// assert_eq!(contacts.len(), 1);
    /// assert_eq!((contacts[0].side, contacts[0].cell, contacts[0].area), (Direction::Down, [0, -1, 0], 0.125));
    /// # Ok::<(), blockshapes::QueryError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the box is inverted, not finite, beyond 2^28 or spans more than 2^20 cells, that error is the only item.
    /// An unknown state counts as a cube, and is an error in place of each contact with it.
    #[doc(alias = "touching")]
    pub fn contacts(&self, aabb: Aabb) -> impl Iterator<Item = Result<Contact, QueryError>> {
        let body = Body::new(aabb, self.query().margins(aabb));
        // The core of this holds all that may touch.
        let around = aabb.inflate(2.0 * body.margins.into_iter().fold(0.0, greater) + MARGIN);
        let refusal = self
            .settings
            .check(aabb)
            .and_then(|()| self.check_size(around))
            .err();
        let blocks = refusal.is_none().then_some(around).into_iter();
        let of_blocks = blocks
            .flat_map(|around| self.blocks_meeting(around))
            .flatten()
            .flat_map(move |block| {
                let mut touches = Touches::default();
                block.for_each_box_near(around, |part| touches.add(&body, part));
                touches.sides().map(move |(side, area)| {
                    let cell = block.checked()?.cell();
                    Ok(Contact {
                        side,
                        cell,
                        obstacle: None,
                        area,
                    })
                })
            });
        let obstacles = if refusal.is_none() {
            self.obstacles
        } else {
            &[]
        };
        let of_obstacles = obstacles
            .iter()
            .enumerate()
            .flat_map(move |(index, &obstacle)| {
                let mut touches = Touches::default();
                touches.add(&body, obstacle);
                touches.sides().map(move |(side, area)| {
                    let cell = body.cell_beyond(side, obstacle);
                    Ok(Contact {
                        side,
                        cell,
                        obstacle: Some(index),
                        area,
                    })
                })
            });
        refusal
            .map(Err)
            .into_iter()
            .chain(of_blocks)
            .chain(of_obstacles)
    }
}

/// A box, and how near a face must be to touch it.
#[derive(Clone, Copy)]
pub(in crate::world) struct Body {
    aabb: Aabb,
    core: Aabb,
    margins: [f64; 3],
}

impl Body {
    #[inline]
    pub(in crate::world) fn new(aabb: Aabb, margins: [f64; 3]) -> Body {
        let core = Aabb::new(add(aabb.min, margins), sub(aabb.max, margins));
        Body {
            aabb,
            core,
            margins,
        }
    }

    /// If a box touches one side, the gap to it, which may be negative, and the area that they share.
    #[inline]
    pub(in crate::world) fn touch(&self, side: Direction, part: Aabb) -> Option<(f64, f64)> {
        let (axis, [u, v]) = (side.axis() as usize, side.axis().others());
        let gap = match side.is_positive() {
            true => part.min[axis] - self.aabb.max[axis],
            false => self.aabb.min[axis] - part.max[axis],
        };
        let is_level = |axis: usize| {
            (part.min[axis] < self.core.max[axis]) & (self.core.min[axis] < part.max[axis])
        };
        let shared = |axis: usize| {
            lesser(part.max[axis], self.aabb.max[axis])
                - greater(part.min[axis], self.aabb.min[axis])
        };
        let area = shared(u) * shared(v);
        ((gap.abs() <= self.margins[axis]) & is_level(u) & is_level(v) & (area > 0.0))
            .then_some((gap, area))
    }

    fn cell_beyond(&self, side: Direction, part: Aabb) -> [i32; 3] {
        from_fn(|axis| {
            let [low, high] = [
                greater(part.min[axis], self.aabb.min[axis]),
                lesser(part.max[axis], self.aabb.max[axis]),
            ];
            cell_of(match side.offset()[axis] {
                0 => low.midpoint(high),
                1 => part.min[axis],
                _ => part.max[axis].next_down(),
            })
        })
    }
}

/// How the boxes of one block touch a body.
#[derive(Clone, Copy, Default)]
struct Touches {
    /// For each side, the gap to the nearest face, and the area of the faces at that distance.
    sides: [Option<(f64, f64)>; 6],
    overlaps: bool,
}

impl Touches {
    #[inline]
    fn add(&mut self, body: &Body, part: Aabb) {
        self.overlaps |= body.core.has_volume() & part.intersects_box(body.core);
        for side in Direction::ALL {
            let nearest = &mut self.sides[side as usize];
            match (body.touch(side, part), nearest.as_mut()) {
                (None, _) => {}
                (Some((gap, area)), Some((least, sum))) if gap >= *least => {
                    *sum += if gap == *least { area } else { 0.0 }
                }
                (touch, _) => *nearest = touch,
            }
        }
    }

    #[inline]
    fn sides(self) -> impl Iterator<Item = (Direction, f64)> {
        let touching = move |side: Direction| {
            Some((
                side,
                self.sides[side as usize].filter(|_| !self.overlaps)?.1,
            ))
        };
        Direction::ALL.into_iter().filter_map(touching)
    }
}
