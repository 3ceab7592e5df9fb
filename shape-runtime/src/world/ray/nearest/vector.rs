//! x, y and z as `f32`s in one vector. A fourth lane repeats z, so it never changes a result.

use core::ops::{Add, Mul, Neg, Sub};

use wide::{CmpEq, CmpLt, f32x4, i32x4};

use crate::lanes::{greatest, least, splat};

#[derive(Clone, Copy)]
pub(super) struct Vector(f32x4);

impl Vector {
    #[inline]
    pub(super) fn new([x, y, z]: [f32; 3]) -> Vector {
        Vector(f32x4::new([x, y, z, z]))
    }

    #[inline]
    pub(super) fn splat(value: f32) -> Vector {
        Vector(splat(value))
    }

    #[inline]
    pub(super) fn rounded([x, y, z]: [f64; 3]) -> Vector {
        Vector::new([x as f32, y as f32, z as f32])
    }

    #[inline]
    pub(super) fn of_integers([x, y, z]: [i32; 3]) -> Vector {
        Vector(f32x4::from_i32x4(i32x4::new([x, y, z, z])))
    }

    /// The nearest integers, which must fit. A tie may go either way.
    #[inline]
    pub(super) fn nearest(self) -> [i32; 3] {
        let [x, y, z, _] = self.0.fast_round_int().to_array();
        [x, y, z]
    }

    /// The same, still as a vector.
    #[inline]
    pub(super) fn round(self) -> Vector {
        Vector(f32x4::from_i32x4(self.0.fast_round_int()))
    }

    #[inline]
    pub(super) fn get(self, axis: usize) -> f32 {
        self.0.to_array()[axis % 4]
    }

    #[inline]
    pub(super) fn min(self, other: Vector) -> Vector {
        Vector(self.0.fast_min(other.0))
    }

    #[inline]
    pub(super) fn max(self, other: Vector) -> Vector {
        Vector(self.0.fast_max(other.0))
    }

    #[inline]
    pub(super) fn abs(self) -> Vector {
        Vector(self.0.abs())
    }

    /// 1 or -1 in each lane.
    #[inline]
    pub(super) fn signs(self) -> Vector {
        Vector(self.0 & splat(-0.0) | splat(1.0))
    }

    /// The reciprocal of zero is huge but finite, so that its product with zero is not a NaN.
    #[inline]
    pub(super) fn reciprocal(self) -> Vector {
        Vector((self.0 & splat(-0.0) | splat(1.0)) / self.0.abs().fast_max(splat(1e-25)))
    }

    #[inline]
    pub(super) fn least(self) -> f32 {
        least(self.0)
    }

    #[inline]
    pub(super) fn greatest(self) -> f32 {
        greatest(self.0)
    }

    /// A bit for each axis on which this is less than `other`.
    #[inline]
    pub(super) fn below(self, other: Vector) -> u32 {
        self.0.cmp_lt(other.0).move_mask() as u32 & 7
    }

    /// 1 on each axis on which this is less than `other`, and 0 on the rest.
    #[inline]
    pub(super) fn one_if_below(self, other: Vector) -> Vector {
        Vector(self.0.cmp_lt(other.0) & splat(1.0))
    }

    /// 1 on the first axis that has this value, and 0 on the rest.
    #[inline]
    pub(super) fn one_at(self, value: f32) -> Vector {
        const X: [f32; 4] = [1.0, 0.0, 0.0, 0.0];
        const Y: [f32; 4] = [0.0, 1.0, 0.0, 0.0];
        const Z: [f32; 4] = [0.0, 0.0, 1.0, 1.0];
        static FIRST: [[f32; 4]; 4] = [Z, X, Y, X];
        Vector(f32x4::new(
            FIRST[self.0.cmp_eq(splat(value)).move_mask() as usize % 4],
        ))
    }
}

impl Add for Vector {
    type Output = Vector;

    #[inline]
    fn add(self, other: Vector) -> Vector {
        Vector(self.0 + other.0)
    }
}

impl Sub for Vector {
    type Output = Vector;

    #[inline]
    fn sub(self, other: Vector) -> Vector {
        Vector(self.0 - other.0)
    }
}

impl Mul for Vector {
    type Output = Vector;

    #[inline]
    fn mul(self, other: Vector) -> Vector {
        Vector(self.0 * other.0)
    }
}

impl Neg for Vector {
    type Output = Vector;

    #[inline]
    fn neg(self) -> Vector {
        Vector(self.0 ^ splat(-0.0))
    }
}
