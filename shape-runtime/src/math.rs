//! Arithmetic on numbers and points, in the forms that compile to the fewest branches.

/// Tests all three axes without a branch: which one fails is too random to predict.
#[inline]
pub(crate) fn on_every_axis(test: impl Fn(usize) -> bool) -> bool {
    test(0) & test(1) & test(2)
}

#[inline]
pub(crate) fn add(a: [f64; 3], b: [f64; 3]) -> [f64; 3] {
    [a[0] + b[0], a[1] + b[1], a[2] + b[2]]
}

#[inline]
pub(crate) fn sub(a: [f64; 3], b: [f64; 3]) -> [f64; 3] {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
}

#[inline]
pub(crate) fn squared_distance(a: [f64; 3], b: [f64; 3]) -> f64 {
    let [x, y, z] = sub(a, b);
    x * x + y * y + z * z
}

/// The floor of any number, or the nearest `i32` to that.
#[inline]
pub(crate) fn cell_of(coordinate: f64) -> i32 {
    let truncated = coordinate as i32;
    truncated.saturating_sub((f64::from(truncated) > coordinate).into())
}

/// `f64::min` in one instruction: with a NaN on either side, the answer is `b`.
#[inline]
pub(crate) const fn lesser(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

/// `f64::max` in one instruction: with a NaN on either side, the answer is `b`.
#[inline]
pub(crate) const fn greater(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

/// [`lesser`] for `f32`.
#[inline]
pub(crate) const fn lesser_f32(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

/// [`greater`] for `f32`.
#[inline]
pub(crate) const fn greater_f32(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[inline]
pub(crate) fn keep_least<T: PartialOrd>(least: &mut Option<T>, candidate: T) {
    if least.as_ref().is_none_or(|least| candidate < *least) {
        *least = Some(candidate);
    }
}
