//! The rules for a ray against boxes, written plainly.

use core::array::from_fn;

use crate::aabb::{lesser, on_every_axis, sub};
use crate::ray::{Crossing, Ray};
use crate::{Aabb, Axis, Direction, EPSILON, Shape};

/// Where a ray first meets a solid.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The point, in the coordinates that the ray was given in.
    pub point: [f64; 3],
    /// The side that the ray came in by. For a ray that starts inside, the side opposite its main
    /// direction; ties go to the first of down, up, north, south, west and east.
    pub face: Direction,
    /// How far along the ray the point is: at least 0, which is its start, and less than 1.
    pub t: f64,
    /// Whether the ray is in the solid immediately after its start. Then `t` is 0.
    pub inside: bool,
    /// The cell of the block that was hit, which is not the point's if the block overhangs.
    /// `[0, 0, 0]` for a [`Shape`](crate::Shape) or an [`Aabb`] on its own.
    pub cell: [i32; 3],
}

impl Aabb {
    /// Where the ray from `from` to `to` enters this box, by the rules of
    /// [`Shape::raycast`](crate::Shape::raycast). A box that is inverted or has a NaN is never hit.
    #[must_use]
    pub fn raycast(self, from: impl Into<[f64; 3]>, to: impl Into<[f64; 3]>) -> Option<Hit> {
        let from = from.into();
        let ray = Ray::new(from, sub(to.into(), from)).filter(|_| self.is_ordered())?;
        Some(ray.hit(ray.first_contact([self].into_iter(), |_| false)?))
    }
}

impl Shape {
    /// Where the ray from `from` to `to` first enters the shape.
    ///
    /// - A ray that is in the solid immediately after its start hits at `t = 0`, flagged
    ///   [`inside`](Hit::inside). One that starts on the surface and leaves does not.
    /// - A ray that ends exactly on the surface misses.
    /// - Faces are widened by 1e-7, so a ray that grazes an edge hits and none slips through a seam.
    /// - A ray whose squared length is under 1e-7, or not finite, misses.
    ///
    /// ```
    /// # use blockshapes::{Direction, Shape};
    /// let hit = Shape::cube().raycast([0.5, 3.0, 0.5], [0.5, -1.0, 0.5]).unwrap();
    /// assert_eq!((hit.point, hit.face, hit.t), ([0.5, 1.0, 0.5], Direction::Up, 0.5));
    /// assert_eq!(Shape::cube().raycast([0.5, 3.0, 0.5], [0.5, 1.0, 0.5]), None);
    /// assert!(Shape::cube().raycast([0.5, 1.0, 0.5], [0.5, 0.0, 0.5]).unwrap().inside);
    /// ```
    #[inline]
    #[must_use]
    pub fn raycast(&self, from: impl Into<[f64; 3]>, to: impl Into<[f64; 3]>) -> Option<Hit> {
        let from = from.into();
        if self.is_empty() {
            return None;
        }
        self.cast(Ray {
            from,
            delta: sub(to.into(), from),
        })
    }

    #[inline(always)]
    pub(crate) fn cast(&self, ray: Ray) -> Option<Hit> {
        let crossing = match self.stored.quick_entry(ray) {
            Some(entry) => entry?,
            None => {
                let [x, y, z] = ray.from;
                let [dx, dy, dz] = ray.delta;
                self.exact_entry(Ray::new([x, y, z], [dx, dy, dz])?)?
            }
        };
        Some(ray.hit(crossing))
    }

    #[cold]
    fn exact_entry(&self, ray: Ray) -> Option<Crossing> {
        let boxes = self.stored.boxes_along(ray);
        ray.first_contact(boxes, |point| self.contains_point(point))
    }
}

impl Ray {
    /// The first hit on `boxes`. `is_solid` tests a point, and is asked only when the ray hits an edge.
    pub(crate) fn first_contact(
        self,
        boxes: impl Iterator<Item = Aabb>,
        is_solid: impl Fn([f64; 3]) -> bool,
    ) -> Option<Crossing> {
        let Ray { from, delta } = self;
        // On each axis, the time of the earliest face that the ray enters by, and its plane.
        let mut times = [f64::INFINITY; 3];
        let mut planes = [0.0; 3];
        for Aabb { min, max } in boxes {
            let starts_in = |axis: usize| match delta[axis] < 0.0 {
                true => (min[axis] < from[axis]) & (from[axis] <= max[axis]),
                false => (min[axis] <= from[axis]) & (from[axis] < max[axis]),
            };
            if on_every_axis(starts_in) {
                return Some(self.contact_from_inside());
            }
            for axis in Axis::ALL {
                let [u, v] = axis.others();
                let axis = axis as usize;
                let plane = if delta[axis] < 0.0 {
                    max[axis]
                } else {
                    min[axis]
                };
                let t = (plane - from[axis]) / delta[axis];
                let at = self.point_at(t);
                let crosses = |side: usize| {
                    (min[side] - EPSILON < at[side]) & (at[side] < max[side] + EPSILON)
                };
                if (delta[axis].abs() > EPSILON)
                    & (0.0 < t)
                    & (t < lesser(times[axis], 1.0))
                    & crosses(u)
                    & crosses(v)
                {
                    (times[axis], planes[axis]) = (t, plane);
                }
            }
        }
        let earliest =
            Some(lesser(lesser(times[0], times[1]), times[2])).filter(|t| t.is_finite())?;
        let grazed: [bool; 3] =
            from_fn(|axis| (times[axis] - earliest) * delta[axis].abs() <= EPSILON);
        let axis = match grazed {
            [true, false, false] => 0,
            [false, true, false] => 1,
            [false, false, true] => 2,
            _ => self.exposed_axis(times, grazed, is_solid),
        };
        Some(Crossing {
            t: times[axis],
            axis: Axis::ALL[axis],
            plane: planes[axis],
        })
    }

    #[inline(always)]
    pub(crate) fn hit(self, Crossing { t, axis, plane }: Crossing) -> Hit {
        // Masks from memory, because any choice that the compiler can see becomes a branch.
        static ON_AXIS: [u64; 5] = [0, 0, u64::MAX, 0, 0];
        // Adding zero turns -0 into 0.
        let near = self.point_at(t);
        let exact = (plane + 0.0).to_bits();
        let point = from_fn(|side| {
            let mask = ON_AXIS[side + 2 - axis as usize];
            f64::from_bits(near[side].to_bits() & !mask | exact & mask)
        });
        let face = Direction::along(axis, self.descending() >> axis as u8 & 1 == 1);
        Hit {
            point,
            face,
            t,
            inside: t == 0.0,
            cell: [0; 3],
        }
    }

    /// A bit for each axis on which the ray descends.
    #[inline(always)]
    fn descending(self) -> u8 {
        let bit = |axis: usize| u8::from(self.delta[axis].is_sign_negative()) << axis;
        bit(0) | bit(1) | bit(2)
    }

    /// At an edge, the earliest face wins, and x before y before z; but not a face that is buried
    /// against another box, or a flat top would report a side wherever two boxes meet.
    #[cold]
    fn exposed_axis(
        self,
        times: [f64; 3],
        grazed: [bool; 3],
        is_solid: impl Fn([f64; 3]) -> bool,
    ) -> usize {
        let rank = |axis: usize| {
            let point = self.point_at(times[axis]);
            let in_front = from_fn(|side| {
                let nudge = if side == axis { -2.0 } else { 2.0 };
                point[side]
                    + nudge
                        * if self.delta[side] < 0.0 {
                            -EPSILON
                        } else {
                            EPSILON
                        }
            });
            (!grazed[axis], is_solid(in_front), times[axis])
        };
        (1..3).fold(
            0,
            |best, axis| if rank(axis) < rank(best) { axis } else { best },
        )
    }

    fn contact_from_inside(self) -> Crossing {
        let axis = self.main_axis();
        Crossing {
            t: 0.0,
            axis,
            plane: self.from[axis as usize],
        }
    }
}
