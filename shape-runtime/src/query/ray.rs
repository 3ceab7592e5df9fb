//! A ray against a box or a shape. `ray_rule` has the rule.

use core::array::from_fn;

use super::Solid;
use crate::math::{cell_of, sub};
use crate::ray::{Crossing, Ray};
use crate::storage::Passage;
use crate::{Aabb, Direction, EPSILON, Placed, Shape};

/// Where a ray first meets a solid.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias = "BlockHitResult")]
pub struct Hit {
    /// The point, in the coordinates that the ray was given in. For a [cast](crate::World::cast), the
    /// centre of the box.
    pub point: [f64; 3],
    /// The side that the ray came in by. For a ray that starts inside, the side opposite its main
    /// direction; ties go to the first of down, up, north, south, west and east.
    pub face: Direction,
    /// How far along the ray the point is: at least 0, which is its start, and less than 1.
    pub t: f64,
    /// Whether the ray is in the solid immediately after its start. Then `t` is 0, except in a hit from
    /// `Version::clip` of `blockshapes-minecraft`.
    pub inside: bool,
    /// The cell of the block that was hit, which is not the point's if the block overhangs.
    /// `[0, 0, 0]` for a [`Shape`](crate::Shape) or an [`Aabb`] on its own. For a ray that has hit an
    /// [obstacle](Hit::obstacle), the cell just behind the point.
    pub cell: [i32; 3],
    pub(crate) obstacle: Option<u32>,
}

impl Hit {
    /// Which of the world's [obstacles](crate::World::with_boxes) was hit, by its index there.
    /// `None` for a block. Of several equal obstacles, the first is named.
    #[inline]
    #[must_use]
    pub fn obstacle(&self) -> Option<usize> {
        self.obstacle.map(|index| index as usize)
    }

    /// This hit, marked as being on the obstacle with this index.
    pub(crate) fn on_obstacle(self, index: u32) -> Hit {
        let behind = |axis: usize| match self.face.offset()[axis] {
            1 if !self.inside => cell_of(self.point[axis].next_down()),
            _ => cell_of(self.point[axis]),
        };
        Hit {
            cell: from_fn(behind),
            obstacle: Some(index),
            ..self
        }
    }

    /// Where to place a block: the cell in front of the point that was hit. If that is the block's own
    /// cell, as on top of a slab, it is the next one on that side.
    ///
    /// That cell is not always next to [`cell`](Hit::cell), since a block may overhang. For the same reason another
    /// block may fill it, so check a new block against those around it.
    ///
    /// ```
    /// # use blockshapes::{Aabb, Shape};
    /// let boulder = Shape::from_boxes([Aabb::new([0.0; 3], [2.0; 3])])?;
    /// let hit = boulder.raycast([5.0, 0.5, 0.5], [0.0, 0.5, 0.5]).unwrap();
    /// assert_eq!(hit.adjacent(), [2, 0, 0]);
    /// # Ok::<(), blockshapes::ShapeError>(())
    /// ```
    #[doc(alias = "getClickedPos")]
    #[must_use]
    pub fn adjacent(&self) -> [i32; 3] {
        let outward = self.face.offset();
        let in_front = from_fn(|axis| {
            let at = self.point[axis];
            cell_of(match outward[axis] {
                // A ray may graze the block from a little outside its edge.
                0 => at + (2.0 * EPSILON).copysign(f64::from(self.cell[axis]) + 0.5 - at),
                1 => at,
                _ => at.next_down(),
            })
        });
        if in_front == self.cell {
            return from_fn(|axis| self.cell[axis].saturating_add(outward[axis]));
        }
        in_front
    }
}

impl Aabb {
    /// Where the ray from `from` to `to` enters this box, by the rules of
    /// [`Shape::raycast`](crate::Shape::raycast). A box that is inverted or has a NaN is never hit.
    #[must_use]
    pub fn raycast(self, from: impl Into<[f64; 3]>, to: impl Into<[f64; 3]>) -> Option<Hit> {
        let ray = Ray::new(from.into(), to.into());
        if !(self.is_ordered() && ray.can_hit()) {
            return None;
        }
        ray.first_hit(&self, 0.0..=1.0)
    }
}

impl Solid for Aabb {
    fn for_each_box(&self, _: Aabb, mut visit: impl FnMut(Aabb, [i32; 3])) {
        visit(*self, [0; 3]);
    }
}

impl Shape {
    /// Where the ray from `from` to `to` first meets the surface of the shape.
    ///
    /// - Only the surface counts. Where two boxes join there is none, so the answer does not depend
    ///   on how the shape is cut into boxes.
    /// - A ray hits a face if it crosses the face's plane within 1e-7 of it. So one that grazes an
    ///   edge hits, and one that runs along a flat top does not. At an edge, the face that is crossed
    ///   first wins, and then x, y and z in that order.
    /// - A ray that is in the solid immediately after its start hits at `t = 0`, flagged
    ///   [`inside`](Hit::inside). One that starts on the surface and leaves does not hit there.
    /// - A ray that ends exactly on the surface misses.
    /// - A ray whose squared length is under 1e-7, or not finite, misses.
    ///
    /// ```
    /// # use blockshapes::{Direction, Shape};
    /// let hit = Shape::cube().raycast([0.5, 3.0, 0.5], [0.5, -1.0, 0.5]).unwrap();
    /// assert_eq!((hit.point, hit.face, hit.t), ([0.5, 1.0, 0.5], Direction::Up, 0.5));
    /// assert_eq!(Shape::cube().raycast(hit.point, [0.5, 3.0, 0.5]), None);
    /// assert_eq!(Shape::cube().raycast([0.5, 3.0, 0.5], hit.point), None);
    /// assert!(Shape::cube().raycast(hit.point, [0.5, 0.0, 0.5]).unwrap().inside);
    /// ```
    #[doc(alias = "clip")]
    #[inline]
    #[must_use]
    pub fn raycast(&self, from: impl Into<[f64; 3]>, to: impl Into<[f64; 3]>) -> Option<Hit> {
        if self.is_empty() {
            return None;
        }
        let ray = Ray::new(from.into(), to.into());
        match self.stored.passage(ray.from, ray.delta) {
            Passage::Miss => None,
            Passage::Entry(crossing) => Some(ray.hit(crossing, [0; 3])),
            Passage::TooClose => self.at([0; 3]).exact_hit(ray.from, ray.to),
        }
    }
}

impl Placed<'_> {
    /// See [`Shape::raycast`]. The hit names this shape's cell.
    #[inline]
    #[must_use]
    pub fn raycast(self, from: impl Into<[f64; 3]>, to: impl Into<[f64; 3]>) -> Option<Hit> {
        if self.shape().is_empty() {
            return None;
        }
        let ray = Ray::new(from.into(), to.into());
        let crossing = match self
            .shape()
            .stored
            .passage(sub(ray.from, self.origin()), ray.delta)
        {
            Passage::Miss => return None,
            Passage::Entry(Crossing { axis, plane, .. }) => {
                ray.crossing(axis, self.plane(axis as usize, plane))
            }
            Passage::TooClose => None,
        };
        match crossing {
            Some(crossing) => Some(ray.hit(crossing, self.cell())),
            None => self.exact_hit(ray.from, ray.to),
        }
    }

    #[cold]
    fn exact_hit(self, from: [f64; 3], to: [f64; 3]) -> Option<Hit> {
        let ray = Ray::new(from, to);
        ray.can_hit().then(|| ray.first_hit(&self, 0.0..=1.0))?
    }
}

impl Ray {
    #[inline(always)]
    pub(crate) fn hit(self, Crossing { t, axis, plane }: Crossing, cell: [i32; 3]) -> Hit {
        // The masks are loaded from memory, because the compiler turns any choice that it can see into a
        // branch.
        static ON_AXIS: [u64; 5] = [0, 0, u64::MAX, 0, 0];
        let near = self.point_at(t);
        // Adding zero turns -0 into 0.
        let exact = (plane + 0.0).to_bits();
        let on = |side: usize| {
            let mask = ON_AXIS[side + 2 - axis as usize];
            f64::from_bits(near[side].to_bits() & !mask | exact & mask)
        };
        Hit {
            // Written with `from_fn`, the array would compile to three calls.
            point: [on(0), on(1), on(2)],
            face: Direction::along(axis, self.delta[axis as usize].is_sign_negative()),
            t,
            inside: false,
            cell,
            obstacle: None,
        }
    }

    #[inline]
    pub(crate) fn hit_from_inside(self, cell: [i32; 3]) -> Hit {
        let axis = self.main_axis();
        Hit {
            point: self.from,
            face: Direction::along(axis, self.delta[axis as usize] < 0.0),
            t: 0.0,
            inside: true,
            cell,
            obstacle: None,
        }
    }
}
