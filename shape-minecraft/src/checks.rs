//! The checks on a rule's input.

use blockshapes::{Aabb, QueryError};

use crate::Body;

/// No position may be further from the origin on any axis, as in any world.
pub(crate) const FURTHEST: f64 = (1 << 28) as f64;

/// Refuses a box that is inverted, and a box or a number that is not finite or is beyond [`FURTHEST`].
#[inline(always)]
pub(crate) fn check<const N: usize>(aabb: Aabb, numbers: [f64; N]) -> Result<(), QueryError> {
    let Aabb { min, max } = aabb;
    // The sum is small only if all its terms are, and a NaN spoils it.
    let on = |axis: usize| min[axis].abs() + max[axis].abs();
    let sum = numbers
        .iter()
        .fold(on(0) + on(1) + on(2), |sum, number| sum + number.abs());
    match (sum < FURTHEST) & (min[0] <= max[0]) & (min[1] <= max[1]) & (min[2] <= max[2]) {
        true => Ok(()),
        // Copying number by number lets the usual case keep the numbers in registers.
        false => check_each(&Aabb::new(copy(min), copy(max)), &copy(numbers)),
    }
}

#[inline(always)]
fn copy<const N: usize>(numbers: [f64; N]) -> [f64; N] {
    core::array::from_fn(|index| numbers[index])
}

#[cold]
fn check_each(aabb: &Aabb, numbers: &[f64]) -> Result<(), QueryError> {
    let mut all = aabb.min.iter().chain(&aabb.max).chain(numbers);
    if !all.clone().all(|number| number.is_finite()) {
        Err(QueryError::NotFinite)
    } else if all.any(|number| number.abs() > FURTHEST) {
        Err(QueryError::OutOfRange)
    } else {
        check_obstacles(&[*aabb])
    }
}

/// Refuses a number that is not finite. Any finite number passes, however large.
#[inline(always)]
pub(crate) fn check_finite(number: f64) -> Result<(), QueryError> {
    number
        .is_finite()
        .then_some(())
        .ok_or(QueryError::NotFinite)
}

/// Refuses a box that is inverted or has a NaN. An obstacle may be infinite.
#[inline]
pub(crate) fn check_obstacles(obstacles: &[Aabb]) -> Result<(), QueryError> {
    match obstacles.iter().find(|aabb| !aabb.contains(**aabb)) {
        None => Ok(()),
        Some(Aabb { min, max }) if min.iter().chain(max).any(|at| at.is_nan()) => {
            Err(QueryError::NotFinite)
        }
        Some(_) => Err(QueryError::Inverted),
    }
}

/// Refuses a body that is not sound, where it is or after a move by `delta`.
#[inline]
pub(crate) fn check_body(body: &Body, delta: [f64; 3]) -> Result<(), QueryError> {
    let [x, y, z] = core::array::from_fn(|axis| body.position[axis].abs() + delta[axis].abs());
    let sizes = body.width + body.height + body.eye_height.abs() + body.step_height.abs();
    // Multiplying by zero keeps only whether a number is finite.
    let others = 0.0 * (body.fall_distance + body.boat_top.unwrap_or(0.0));
    match (x + y + z + f64::from(sizes) + others < FURTHEST)
        & (body.width >= 0.0)
        & (body.height >= 0.0)
    {
        true => Ok(()),
        false => check_each_of_body(body, &copy(delta)),
    }
}

#[cold]
fn check_each_of_body(body: &Body, delta: &[f64; 3]) -> Result<(), QueryError> {
    check_finite(body.fall_distance).and(check_finite(body.boat_top.unwrap_or(0.0)))?;
    check_each(
        &body.aabb(),
        &[body.eye_height.into(), body.step_height.into()],
    )?;
    check_each(&body.aabb().translate(*delta), &[])?;
    match body.width < 0.0 || body.height < 0.0 {
        true => Err(QueryError::Inverted),
        false => Ok(()),
    }
}
