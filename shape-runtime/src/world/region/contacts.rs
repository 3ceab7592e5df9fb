//! What a box is touching.

use core::array::from_fn;
use core::iter;

use arrayvec::ArrayVec;

use super::batch::{AT_START, Rank};
use crate::math::{add, cell_of, greater, lesser, sub};
use crate::world::cells::MARGIN;
use crate::world::neighbourhood::{Detail, Nearby, Part};
use crate::world::{BlockSource, World};
use crate::{Aabb, Direction, Placed, QueryError};

/// Enough for a player who is walled in on every side.
const MOST_GATHERED_CONTACTS: usize = 32;

/// A block or an obstacle that one side of a box touches, from [`World::contacts`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// The side of the box: `Down` for what it stands on.
    pub side: Direction,
    /// The cell of the block. For an obstacle, the cell just beyond the middle of the area that touches.
    pub cell: [i32; 3],
    /// The index of the obstacle among those [of the world](World::with_boxes), or `None` for a block.
    pub obstacle: Option<usize>,
    /// How much of the box's side the block or obstacle covers, in square blocks. Always more than 0.
    pub area: f64,
}

impl<'shapes, F: BlockSource<'shapes>> World<'_, F> {
    /// Each block and obstacle that `aabb` touches face to face, once for each side on which it does. Ask it after a
    /// move, to find the conveyor underfoot, the wall to jump from or the spikes overhead.
    ///
    /// Faces touch if they are within the [tolerance](World::with_tolerance) of each other, and share more than that both ways. So what meets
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
        // A box that is not sound is left as it is, for the search to refuse.
        let is_sound = self.settings.check(aabb).is_ok();
        let margins = if is_sound {
            self.query().margins(aabb)
        } else {
            [0.0; 3]
        };
        let body = Body::new(aabb, margins);
        // Whatever touches the body overlaps this box.
        let around = aabb.inflate(3.0 * margins.into_iter().fold(0.0, greater) + MARGIN);
        let mut blocks = self.blocks_meeting(if is_sound { around } else { aabb });
        let (mut gathered, mut is_gathered) = (ArrayVec::new(), None);
        let mut obstacles = self.obstacles.iter().enumerate();
        let (mut touches, mut owner) = (Touches::default(), Owner::Block(Ok([0; 3])));
        iter::from_fn(move || {
            let is_gathered = *is_gathered.get_or_insert_with(|| {
                is_sound && self.gather_contacts(&body, around, &mut gathered)
            });
            if let Some((cell, side, area)) = gathered.pop().filter(|_| is_gathered) {
                return Some(Ok(Contact {
                    side,
                    cell,
                    obstacle: None,
                    area,
                }));
            }
            loop {
                if let Some((side, area)) = touches.take_side() {
                    let (cell, obstacle) = match owner {
                        Owner::Block(cell) => (cell, None),
                        Owner::Obstacle(index, part) => {
                            (Ok(body.cell_beyond(side, part)), Some(index))
                        }
                    };
                    return Some(cell.map(|cell| Contact {
                        side,
                        cell,
                        obstacle,
                        area,
                    }));
                }
                touches = Touches::default();
                owner = match (!is_gathered).then(|| blocks.next()).flatten() {
                    Some(Ok(block)) => {
                        block.for_each_box_near(around, |part| touches.add(&body, part));
                        Owner::Block(block.checked().map(Placed::cell))
                    }
                    Some(Err(error)) => {
                        obstacles = [].iter().enumerate();
                        return Some(Err(error));
                    }
                    None => {
                        let (index, &part) = obstacles.find(|&(index, part)| {
                            part.intersects_box(around) && !self.settings.left_out.has(index)
                        })?;
                        touches.add(&body, part);
                        Owner::Obstacle(index, part)
                    }
                };
            }
        })
    }

    /// Lists a body's contacts with blocks, last first. Returns false if its neighbourhood cannot be gathered, or if
    /// there are too many.
    fn gather_contacts(
        &self,
        body: &Body,
        around: Aabb,
        found: &mut ArrayVec<([i32; 3], Direction, f64), MOST_GATHERED_CONTACTS>,
    ) -> bool {
        let mut nearby = Nearby::new(self.query());
        nearby.query.obstacles = &[];
        if !nearby.cover_in(Detail::Cells, around) {
            return false;
        }
        for block in nearby.near.parts().chunk_by(|a, b| a.cell == b.cell) {
            let mut touches = Touches::default();
            block
                .iter()
                .map(Part::aabb)
                .for_each(|part| touches.add(body, part));
            while let Some((side, area)) = touches.take_side() {
                let rank = Rank::new(AT_START, block[0].cell);
                let place =
                    found.partition_point(|&(cell, ..)| rank.is_before(Rank::new(AT_START, cell)));
                if found
                    .try_insert(place, (block[0].cell, side, area))
                    .is_err()
                {
                    return false;
                }
            }
        }
        true
    }
}

/// What a body touches.
#[derive(Clone, Copy)]
enum Owner {
    /// The block's cell, or the error that a faulty block stands for.
    Block(Result<[i32; 3], QueryError>),
    Obstacle(usize, Aabb),
}

/// A box, and how near a face must be to touch it.
#[derive(Clone, Copy)]
pub(in crate::world) struct Body {
    aabb: Aabb,
    shrunk: Aabb,
    margins: [f64; 3],
}

impl Body {
    #[inline]
    pub(in crate::world) fn new(aabb: Aabb, margins: [f64; 3]) -> Body {
        let shrunk = Aabb::new(add(aabb.min, margins), sub(aabb.max, margins));
        Body {
            aabb,
            shrunk,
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
        if gap.abs() > self.margins[axis] {
            return None;
        }
        let is_level = |axis: usize| {
            (part.min[axis] < self.shrunk.max[axis]) & (self.shrunk.min[axis] < part.max[axis])
        };
        let shared = |axis: usize| {
            lesser(part.max[axis], self.aabb.max[axis])
                - greater(part.min[axis], self.aabb.min[axis])
        };
        let area = shared(u) * shared(v);
        (is_level(u) & is_level(v) & (area > 0.0)).then_some((gap, area))
    }

    pub(in crate::world) fn cell_beyond(&self, side: Direction, part: Aabb) -> [i32; 3] {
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
    /// A bit for each side that is touched.
    sides: u8,
    /// For each side that is touched, the gap to the nearest face, and the area of the faces at that distance.
    faces: [(f64, f64); 6],
    overlaps: bool,
}

impl Touches {
    #[inline]
    fn add(&mut self, body: &Body, part: Aabb) {
        self.overlaps |= body.shrunk.has_volume() & part.intersects_box(body.shrunk);
        for side in Direction::ALL {
            if let Some((gap, area)) = body.touch(side, part) {
                let (bit, (least, sum)) = (1 << side as u8, &mut self.faces[side as usize]);
                if self.sides & bit == 0 || gap < *least {
                    (*least, *sum) = (gap, area);
                } else if gap == *least {
                    *sum += area;
                }
                self.sides |= bit;
            }
        }
    }

    /// Removes the next side that is touched, and returns it with its area. What overlaps the body touches none.
    #[inline]
    fn take_side(&mut self) -> Option<(Direction, f64)> {
        let index = self.sides.trailing_zeros() as usize;
        let side = *Direction::ALL.get(index).filter(|_| !self.overlaps)?;
        self.sides &= self.sides - 1;
        Some((side, self.faces[index].1))
    }
}
