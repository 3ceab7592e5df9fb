//! The rules for a ray against boxes, written plainly.

use core::array::from_fn;

use crate::aabb::{lesser, on_every_axis, sub};
use crate::{Aabb, Axis, Direction, EPSILON};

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

/// A [`Hit`] before it is written out, small enough to stay in registers.
#[derive(Clone, Copy)]
pub(crate) struct Contact {
    /// 0 only for a start inside.
    pub(crate) t: f64,
    pub(crate) axis: Axis,
    /// The exact coordinate of the point on that axis.
    pub(crate) plane: f64,
}

/// A ray, from `from` to `from + delta`.
#[derive(Clone, Copy)]
pub(crate) struct Ray {
    pub(crate) from: [f64; 3],
    pub(crate) delta: [f64; 3],
}

impl Ray {
    /// `None` if it is too short to hit anything, or not finite.
    #[inline]
    pub(crate) fn new(from: [f64; 3], delta: [f64; 3]) -> Option<Ray> {
        let [x, y, z] = delta;
        (EPSILON..f64::INFINITY)
            .contains(&(x * x + y * y + z * z))
            .then_some(Ray { from, delta })
    }

    /// The first hit on `boxes`. `is_solid` tests a point, and is asked only when the ray hits an edge.
    pub(crate) fn first_contact(
        self,
        boxes: impl Iterator<Item = Aabb>,
        is_solid: impl Fn([f64; 3]) -> bool,
    ) -> Option<Contact> {
        let Ray { from, delta } = self;
        // On each axis, the time of the earliest face that the ray enters by, and its plane.
        let (mut times, mut planes) = ([f64::INFINITY; 3], [0.0; 3]);
        for Aabb { min, max } in boxes {
            let starts_in = |axis: usize| match delta[axis] < 0.0 {
                true => (min[axis] < from[axis]) & (from[axis] <= max[axis]),
                false => (min[axis] <= from[axis]) & (from[axis] < max[axis]),
            };
            if on_every_axis(starts_in) {
                return Some(self.contact_from_inside());
            }
            for axis in Axis::ALL {
                let ([u, v], axis) = (axis.others(), axis as usize);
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
        Some(Contact {
            t: times[axis],
            axis: Axis::ALL[axis],
            plane: planes[axis],
        })
    }

    #[inline(always)]
    pub(crate) fn hit(self, Contact { t, axis, plane }: Contact) -> Hit {
        // Masks from memory, because any choice that the compiler can see becomes a branch.
        static ON_AXIS: [u64; 5] = [0, 0, u64::MAX, 0, 0];
        // Adding zero turns -0 into 0.
        let (near, exact) = (self.point_at(t), (plane + 0.0).to_bits());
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

    #[inline]
    pub(crate) fn point_at(self, t: f64) -> [f64; 3] {
        from_fn(|axis| self.from[axis] + t * self.delta[axis])
    }

    fn contact_from_inside(self) -> Contact {
        let axis = self.main_axis();
        Contact {
            t: 0.0,
            axis,
            plane: self.from[axis as usize],
        }
    }

    /// The axis that the ray moves furthest along. Ties go to y, then z, as in the game.
    #[inline]
    pub(crate) fn main_axis(self) -> Axis {
        let (x, y, z) = (
            self.delta[0].abs(),
            self.delta[1].abs(),
            self.delta[2].abs(),
        );
        Axis::ALL[usize::from((x <= y) | (x <= z)) << usize::from(z > y)]
    }
}
