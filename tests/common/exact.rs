//! A solid as a grid of voxels, and questions about it in exact integer arithmetic. It knows nothing
//! of boxes, blocks or floating point.

use std::cmp::Ordering;

use blockshapes::{Aabb, Direction};

/// A distance from the grid's corner, in units of 2^-60 blocks. Products of two fit.
pub type Exact = i128;

const UNIT: f64 = (1_u64 << 60) as f64;

/// Rounds to what an [`Exact`] can hold. That changes only numbers within 1/256 of zero.
pub fn representable(value: f64) -> f64 {
    (value * UNIT).round() / UNIT
}

pub fn exact(length: f64) -> Exact {
    (length * UNIT) as Exact
}

/// A time along a ray, as a fraction with a positive denominator.
#[derive(Clone, Copy, Debug)]
pub struct Time(Exact, Exact);

impl Time {
    fn compare(&self, other: &Time) -> Ordering {
        (self.0 * other.1).cmp(&(other.0 * self.1))
    }

    pub fn to_f64(self) -> f64 {
        self.0 as f64 / self.1 as f64
    }
}

#[derive(Debug)]
pub struct Voxels {
    /// In world coordinates, ascending. They span no more than 4 blocks.
    pub planes: [Vec<f64>; 3],
    pub solid: Vec<[usize; 3]>,
}

/// A face with a solid voxel behind it and an empty one in front.
pub struct Exposed {
    pub facing: Direction,
    pub min: [Exact; 3],
    pub max: [Exact; 3],
}

impl Voxels {
    pub fn point(&self, point: [f64; 3]) -> [Exact; 3] {
        [0, 1, 2].map(|axis| exact(point[axis]) - exact(self.planes[axis][0]))
    }

    fn corner(&self, index: [usize; 3]) -> [Exact; 3] {
        self.point([0, 1, 2].map(|axis| self.planes[axis][index[axis]]))
    }

    pub fn surface(&self) -> Vec<Exposed> {
        let mut faces = Vec::new();
        for &voxel in &self.solid {
            for facing in Direction::ALL {
                let step = facing.offset();
                let next =
                    [0, 1, 2].map(|axis| voxel[axis].wrapping_add_signed(step[axis] as isize));
                if !self.solid.contains(&next) {
                    let min = self
                        .corner([0, 1, 2].map(|axis| voxel[axis] + usize::from(step[axis] > 0)));
                    let max = self
                        .corner([0, 1, 2].map(|axis| voxel[axis] + usize::from(step[axis] >= 0)));
                    faces.push(Exposed { facing, min, max });
                }
            }
        }
        faces
    }

    /// Follows the ray from voxel to voxel, and returns when it is first in a solid one.
    pub fn entry(&self, from: [f64; 3], to: [f64; 3]) -> Option<Time> {
        let [from, to] = [self.point(from), self.point(to)];
        let mut voxel = [0; 3];
        let mut steps = Vec::new();
        for axis in 0..3 {
            let sign = (to[axis] - from[axis]).signum();
            let planes = self.planes[axis]
                .iter()
                .map(|&plane| exact(plane) - exact(self.planes[axis][0]));
            let behind = planes
                .clone()
                .filter(|&plane| plane < from[axis] || (plane == from[axis] && sign >= 0));
            voxel[axis] = behind.count().wrapping_sub(1);
            for plane in planes {
                let time = Time((plane - from[axis]) * sign, (to[axis] - from[axis]) * sign);
                if 0 < time.0 && time.0 < time.1 {
                    steps.push((time, axis, sign as isize));
                }
            }
        }
        if self.solid.contains(&voxel) {
            return Some(Time(0, 1));
        }
        steps.sort_by(|a, b| a.0.compare(&b.0));
        steps
            .chunk_by(|a, b| a.0.compare(&b.0).is_eq())
            .find_map(|together| {
                for &(_, axis, sign) in together {
                    voxel[axis] = voxel[axis].wrapping_add_signed(sign);
                }
                self.solid.contains(&voxel).then_some(together[0].0)
            })
    }

    /// Does the box reach into the solid by more than `depth` on all three axes?
    pub fn is_entered(&self, aabb: Aabb, depth: f64) -> bool {
        let [min, max] = [self.point(aabb.min), self.point(aabb.max)];
        self.solid.iter().any(|&voxel| {
            let [low, high] = [
                self.corner(voxel),
                self.corner(voxel.map(|index| index + 1)),
            ];
            (0..3).all(|axis| {
                low[axis] < max[axis] - exact(depth) && min[axis] + exact(depth) < high[axis]
            })
        })
    }
}

impl Exposed {
    /// When the ray crosses this face from the front, or misses it by no more than `margin`.
    pub fn crossing(&self, from: [Exact; 3], to: [Exact; 3], margin: f64) -> Option<Time> {
        let axis = self.facing.axis() as usize;
        let sign = -Exact::from(self.facing.offset()[axis]);
        let time = Time(
            (self.min[axis] - from[axis]) * sign,
            (to[axis] - from[axis]) * sign,
        );
        let is_over = |side: usize| {
            let travelled = (to[side] - from[side]) * time.0;
            (self.min[side] - exact(margin) - from[side]) * time.1 <= travelled
                && travelled <= (self.max[side] + exact(margin) - from[side]) * time.1
        };
        let is_behind = |side: usize| match to[side].cmp(&from[side]) {
            Ordering::Less => self.min[side] >= from[side],
            Ordering::Equal => false,
            Ordering::Greater => self.max[side] <= from[side],
        };
        let mut sides = (0..3).filter(|&side| side != axis);
        (0 < time.0 && time.0 < time.1 && sides.all(|side| is_over(side) && !is_behind(side)))
            .then_some(time)
    }
}
