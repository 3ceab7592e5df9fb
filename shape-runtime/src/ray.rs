//! Rays against boxes, two boxes at a time and without branches.

use core::array::from_fn;

use wide::{CmpGt, CmpLe, CmpLt, f64x2};

use crate::aabb::{lesser, sub};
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
        let corners = [self.min, self.max];
        ray.cast(
            &[corners],
            |corners, index| corners.as_flattened()[index],
            |_| false,
        )
    }
}

/// A ray that is long enough to hit something.
#[derive(Clone, Copy)]
pub(crate) struct Ray {
    pub(crate) from: [f64; 3],
    pub(crate) delta: [f64; 3],
}

impl Ray {
    #[inline]
    pub(crate) fn new(from: [f64; 3], delta: [f64; 3]) -> Option<Ray> {
        let [x, y, z] = delta;
        (EPSILON..f64::INFINITY)
            .contains(&(x * x + y * y + z * z))
            .then_some(Ray { from, delta })
    }

    /// The first hit on `boxes`, whose six numbers `coordinate` reads. `is_solid` tests a point,
    /// and is asked only when the ray hits an edge.
    #[inline]
    pub(crate) fn cast<B>(
        self,
        boxes: &[B],
        coordinate: impl Fn(&B, usize) -> f64,
        is_solid: impl Fn([f64; 3]) -> bool,
    ) -> Option<Hit> {
        // Space is mirrored so that the ray ascends on every axis. Negation is exact.
        let descends: [usize; 3] = from_fn(|axis| usize::from(self.delta[axis] < 0.0));
        let sign: [f64; 3] = from_fn(|axis| [1.0, -1.0][descends[axis]]);
        let start: [f64; 3] = from_fn(|axis| self.from[axis] * sign[axis]);
        let length: [f64; 3] = from_fn(|axis| self.delta[axis].abs());

        let (none, slack) = (f64x2::splat(f64::INFINITY), f64x2::splat(EPSILON));
        let mut first_faces = [none; 3];
        let mut inside = f64x2::ZERO;
        for pair in boxes.chunks(2) {
            let side = |axis: usize, high: usize| {
                let read = |part: &B| coordinate(part, axis + 3 * high);
                f64x2::new([read(&pair[0]), read(&pair[pair.len() - 1])]) * sign[axis]
            };
            let near: [f64x2; 3] = from_fn(|axis| side(axis, descends[axis]));
            let far: [f64x2; 3] = from_fn(|axis| side(axis, descends[axis] ^ 1));
            let starts_in = |axis: usize| {
                let start = f64x2::splat(start[axis]);
                near[axis].cmp_le(start) & far[axis].cmp_gt(start)
            };
            inside |= starts_in(0) & starts_in(1) & starts_in(2);

            for axis in 0..3 {
                let t = (near[axis] - start[axis]) / length[axis];
                let crosses = |side: usize| {
                    let at = t * length[side] + start[side];
                    (near[side] - slack).cmp_lt(at) & at.cmp_lt(far[side] + slack)
                };
                let enters =
                    t.cmp_gt(f64x2::ZERO) & crosses((axis + 1) % 3) & crosses((axis + 2) % 3);
                first_faces[axis] = first_faces[axis].fast_min(enters.blend(near[axis], none));
            }
        }
        if inside.any() {
            return Some(self.hit_from_inside());
        }

        let faces: [f64; 3] = from_fn(|axis| {
            let [a, b] = first_faces[axis].to_array();
            if length[axis] > EPSILON {
                lesser(a, b)
            } else {
                f64::INFINITY
            }
        });
        let times: [f64; 3] = from_fn(|axis| (faces[axis] - start[axis]) / length[axis]);
        let earliest = lesser(lesser(times[0], times[1]), times[2]);
        if earliest >= 1.0 {
            return None;
        }
        let grazed: [bool; 3] = from_fn(|axis| (times[axis] - earliest) * length[axis] <= EPSILON);
        let axis = match grazed.iter().map(|&grazed| u8::from(grazed)).sum::<u8>() {
            1 => usize::from(grazed[1]) + 2 * usize::from(grazed[2]),
            _ => self.exposed_axis(times, grazed, sign, is_solid),
        };
        let t = times[axis];
        let mut point = self.point_at(t);
        point[axis] = faces[axis] * sign[axis] + 0.0;
        Some(Hit {
            point,
            face: Direction::along(Axis::ALL[axis], descends[axis] == 1),
            t,
            inside: false,
            cell: [0; 3],
        })
    }

    /// At an edge, the earliest face wins, and x before y before z; but not a face that is buried
    /// against another box, or a flat top would report a side wherever two boxes meet.
    #[cold]
    fn exposed_axis(
        self,
        times: [f64; 3],
        grazed: [bool; 3],
        sign: [f64; 3],
        is_solid: impl Fn([f64; 3]) -> bool,
    ) -> usize {
        let rank = |axis: usize| {
            let point = self.point_at(times[axis]);
            let in_front = from_fn(|side| {
                let nudge = if side == axis { -2.0 } else { 2.0 };
                point[side] + nudge * EPSILON * sign[side]
            });
            (
                !grazed[axis] || times[axis] >= 1.0,
                is_solid(in_front),
                times[axis],
            )
        };
        (1..3).fold(
            0,
            |best, axis| if rank(axis) < rank(best) { axis } else { best },
        )
    }

    #[inline]
    fn point_at(self, t: f64) -> [f64; 3] {
        from_fn(|axis| self.from[axis] + t * self.delta[axis])
    }

    #[inline]
    fn hit_from_inside(self) -> Hit {
        let [x, y, z] = self.delta.map(f64::abs);
        let main = match (x > y) & (x > z) {
            true => 0,
            false => 1 + usize::from(z > y),
        };
        Hit {
            point: self.from,
            face: Direction::along(Axis::ALL[main], self.delta[main] < 0.0),
            t: 0.0,
            inside: true,
            cell: [0; 3],
        }
    }
}
