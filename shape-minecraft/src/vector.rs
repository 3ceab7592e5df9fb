//! Vectors, with their terms summed in Minecraft's order.

use blockshapes::__private::shared::CellRange;

#[inline]
pub(crate) fn add(a: [f64; 3], b: [f64; 3]) -> [f64; 3] {
    [a[0] + b[0], a[1] + b[1], a[2] + b[2]]
}

#[inline]
pub(crate) fn sub(a: [f64; 3], b: [f64; 3]) -> [f64; 3] {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
}

#[inline]
pub(crate) fn scaled([x, y, z]: [f64; 3], factor: f64) -> [f64; 3] {
    [x * factor, y * factor, z * factor]
}

#[inline]
pub(crate) fn squared_length([x, y, z]: [f64; 3]) -> f64 {
    x * x + y * y + z * z
}

#[inline]
pub(crate) fn length(vector: [f64; 3]) -> f64 {
    libm::sqrt(squared_length(vector))
}

/// A vector along one axis.
#[inline]
pub(crate) fn along(axis: usize, length: f64) -> [f64; 3] {
    core::array::from_fn(|side| if side == axis { length } else { 0.0 })
}

/// The order in which Minecraft takes the axes of a move: y, the longer of x and z, and then the other.
#[inline]
pub(crate) fn axes_in_order([x, _, z]: [f64; 3]) -> [usize; 3] {
    if x.abs() < z.abs() {
        [1, 2, 0]
    } else {
        [1, 0, 2]
    }
}

/// The cell that holds a point, which must be within the range of an `i32`.
#[inline]
pub(crate) fn cell_of([x, y, z]: [f64; 3]) -> [i32; 3] {
    [
        CellRange::floor(x),
        CellRange::floor(y),
        CellRange::floor(z),
    ]
}
