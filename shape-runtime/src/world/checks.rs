//! The checks on a query's input.

use crate::math::on_every_axis;
use crate::{Aabb, QueryError};

/// Further out, an `f64` is too coarse for the tolerance.
const FURTHEST: f64 = (1 << 28) as f64;

#[inline]
fn is_in_range(point: [f64; 3]) -> bool {
    on_every_axis(|axis| point[axis].abs() <= FURTHEST)
}

#[inline]
pub(super) fn check_point(point: [f64; 3]) -> Result<(), QueryError> {
    if is_in_range(point) {
        Ok(())
    } else if on_every_axis(|axis| point[axis].is_finite()) {
        Err(QueryError::OutOfRange)
    } else {
        Err(QueryError::NotFinite)
    }
}

/// A quick test that two points pass [`check_point`]. It holds anywhere in a Minecraft world.
#[inline]
pub(super) fn is_well_within_range(a: [f64; 3], b: [f64; 3]) -> bool {
    let on = |axis: usize| a[axis].abs() + b[axis].abs();
    on(0) + on(1) + on(2) < FURTHEST
}

#[inline]
pub(super) fn check_box(aabb: Aabb) -> Result<(), QueryError> {
    if is_well_within_range(aabb.min, aabb.max) & aabb.is_ordered() {
        return Ok(());
    }
    check_point(aabb.min)?;
    check_point(aabb.max)?;
    check_obstacle(aabb)
}

/// An obstacle may be infinite.
#[inline]
pub(super) fn check_obstacle(aabb: Aabb) -> Result<(), QueryError> {
    if aabb.is_ordered() {
        Ok(())
    } else if on_every_axis(|axis| !aabb.min[axis].is_nan() & !aabb.max[axis].is_nan()) {
        Err(QueryError::Inverted)
    } else {
        Err(QueryError::NotFinite)
    }
}
