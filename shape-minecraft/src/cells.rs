//! The cells that Minecraft says a box is in.

use core::array::from_fn;

use blockshapes::__private::shared::cell_of;
use blockshapes::Aabb;

/// A box is in the cells from the floor of its low corner to the floor of its high one.
#[inline]
pub(crate) fn is_in_cell(aabb: Aabb, cell: [i32; 3]) -> bool {
    let is_level = |axis: usize| {
        (aabb.min[axis] < f64::from(cell[axis]) + 1.0) & (f64::from(cell[axis]) <= aabb.max[axis])
    };
    is_level(0) & is_level(1) & is_level(2)
}

/// The box around the cells that a finite box is in. One that is out of a world's range stays so.
#[inline]
pub(crate) fn whole_cells(Aabb { min, max }: Aabb) -> Aabb {
    let floor = |at: f64| f64::from(cell_of(at));
    Aabb::new(
        from_fn(|axis| floor(min[axis])),
        from_fn(|axis| floor(max[axis]) + 1.0),
    )
}
