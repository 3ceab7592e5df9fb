//! What `wide` lacks, or does slowly.

use wide::f32x4;

/// wide's own `splat` goes through memory.
#[inline]
pub(crate) fn splat(value: f32) -> f32x4 {
    f32x4::new([value, value, value, value])
}

/// The greatest lane.
#[inline]
pub(crate) fn greatest(lanes: f32x4) -> f32 {
    let [a, b, c, d] = lanes.to_array();
    let lanes = lanes.fast_max(f32x4::new([c, d, a, b]));
    let [a, b, c, d] = lanes.to_array();
    lanes.fast_max(f32x4::new([b, a, d, c])).to_array()[0]
}

/// The least lane.
#[inline]
pub(crate) fn least(lanes: f32x4) -> f32 {
    let [a, b, c, d] = lanes.to_array();
    let lanes = lanes.fast_min(f32x4::new([c, d, a, b]));
    let [a, b, c, d] = lanes.to_array();
    lanes.fast_min(f32x4::new([b, a, d, c])).to_array()[0]
}
