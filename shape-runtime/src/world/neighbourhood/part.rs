//! One box of the solid, in the form in which many are tested quickly.

use core::array::from_fn;

use wide::{CmpGt, CmpLe, f64x2};

use crate::math::{greater, lesser, on_every_axis};
use crate::storage::CellKind;
use crate::{Aabb, Axis, Placed};

/// A box as three slabs, each of which is `[max, -min]` on one axis. With the low planes negated, one comparison
/// of vectors tests both sides of an axis.
type Slabs = [f64x2; 3];

/// The y and z that stand in an obstacle's cell. No block is that far out.
const NO_CELL: i32 = i32::MIN;

/// A box of a block or an obstacle, and which block or obstacle that is.
#[derive(Clone, Copy)]
pub struct Part {
    slabs: Slabs,
    /// The cell of the block. An obstacle has its index as x, and `i32::MIN` as y and z.
    pub cell: [i32; 3],
    /// Whether the box is a full cube, or a row or a floor of them that begins at `cell`.
    is_cube: bool,
}

#[inline]
fn slabs_of(Aabb { min, max }: Aabb) -> Slabs {
    from_fn(|axis| f64x2::new([max[axis], -min[axis]]))
}

/// The vector to add to slabs, to move them by `offset`.
#[inline]
fn shift_by(offset: [f64; 3]) -> Slabs {
    from_fn(|axis| f64x2::new([offset[axis], -offset[axis]]))
}

impl Part {
    /// The full cube in a cell.
    #[inline]
    #[must_use]
    pub fn cube(cell: [i32; 3]) -> Part {
        Part::row_of_cubes(cell, 1)
    }

    #[inline]
    pub(super) fn row_of_cubes(cell @ [x, y, z]: [i32; 3], cubes: u32) -> Part {
        let slab = |low: i32, length: i32| f64x2::new([(low + length).into(), (-low).into()]);
        Part {
            slabs: [slab(x, cubes.cast_signed()), slab(y, 1), slab(z, 1)],
            cell,
            is_cube: true,
        }
    }

    /// The cubes that fill a box one layer high, the first of which is in `cell`.
    #[inline]
    pub(super) fn floor_of_cubes(aabb: Aabb, cell: [i32; 3]) -> Part {
        Part {
            is_cube: true,
            ..Part::in_cell(aabb, cell)
        }
    }

    /// A box of the block in `cell`, which is not a full cube.
    #[inline]
    #[must_use]
    pub fn in_cell(aabb: Aabb, cell: [i32; 3]) -> Part {
        Part {
            slabs: slabs_of(aabb),
            cell,
            is_cube: false,
        }
    }

    /// The obstacle with this index.
    #[inline]
    #[must_use]
    pub fn obstacle(aabb: Aabb, index: usize) -> Part {
        Part::in_cell(aabb, [index as i32, NO_CELL, NO_CELL])
    }

    /// Visits all the boxes of a block.
    #[inline]
    pub fn for_each_of(block: Placed<'_>, visit: &mut impl FnMut(&Part)) {
        let (stored, cell) = (&block.shape().stored, block.cell());
        if !stored.is_dyadic() {
            return Part::for_each_of_any(block, visit);
        }
        let (shift, is_cube) = (
            shift_by(block.origin()),
            stored.cell_kind() == CellKind::Cube,
        );
        stored.for_each_dyadic_box(|local| {
            let slabs = from_fn(|axis| f64x2::new(local[axis]) + shift[axis]);
            visit(&Part {
                slabs,
                cell,
                is_cube,
            });
        });
    }

    #[inline(never)]
    fn for_each_of_any(block: Placed<'_>, visit: &mut impl FnMut(&Part)) {
        for aabb in block.boxes() {
            visit(&Part::in_cell(aabb, block.cell()));
        }
    }

    /// The box itself.
    #[inline]
    #[must_use]
    pub fn aabb(&self) -> Aabb {
        let planes = self.slabs.map(f64x2::to_array);
        // Subtracting from zero gives 0 where negating would give -0.
        Aabb::new(
            from_fn(|axis| 0.0 - planes[axis][1]),
            from_fn(|axis| planes[axis][0]),
        )
    }

    /// Whether the box is a full cube.
    #[inline]
    #[must_use]
    pub fn is_cube(&self) -> bool {
        self.is_cube
    }

    /// Whether the box is an obstacle, and so has no cell.
    #[inline]
    #[must_use]
    pub fn is_obstacle(&self) -> bool {
        self.cell[1] == NO_CELL
    }

    /// The index of the obstacle, if the box is one.
    #[inline]
    pub(in crate::world) fn obstacle_index(&self) -> Option<usize> {
        self.is_obstacle().then_some(self.cell[0] as usize)
    }

    /// Does the box intersect the interior of `region`, which must be in order?
    #[inline]
    pub(in crate::world) fn intersects(&self, region: &Probe) -> bool {
        let on = |axis: usize| self.slabs[axis].cmp_gt(region.0[axis]);
        (on(0) & on(1) & on(2)).all()
    }

    /// Does the box share some volume with `region`? A box that is not a full cube must share more than `depth` on
    /// each axis.
    #[inline]
    #[must_use]
    pub fn reaches_into(&self, region: &Aabb, depth: f64) -> bool {
        let depth = f64::from_bits(depth.to_bits() & u64::from(!self.is_cube()).wrapping_neg());
        on_every_axis(|axis| {
            let [max, negated_min] = self.slabs[axis].to_array();
            greater(-negated_min, region.min[axis]) < lesser(max, region.max[axis]) - depth
        })
    }

    /// The planes at which the box would stop `body` on its way down `axis`, and on its way up, as a slab. Each is
    /// negative infinity if the box is not level with the body, or is not wholly that way from it.
    #[inline]
    pub(super) fn faces_toward(&self, body: &Probe, axis: Axis) -> f64x2 {
        let [u, v] = axis.others();
        let level = self.slabs[u].cmp_gt(body.0[u]) & self.slabs[v].cmp_gt(body.0[v]);
        let [high, low] = level.to_array();
        let faces = self.slabs[axis as usize];
        let stops = level & f64x2::new([low, high]) & faces.cmp_le(body.0[axis as usize]);
        stops.blend(faces, f64x2::new([f64::NEG_INFINITY; 2]))
    }
}

/// A box to test parts against: `[min, -max]` on each axis.
#[derive(Clone, Copy)]
pub(in crate::world) struct Probe(Slabs);

impl Probe {
    #[inline]
    pub(in crate::world) fn new(Aabb { min, max }: Aabb) -> Probe {
        Probe(from_fn(|axis| f64x2::new([min[axis], -max[axis]])))
    }
}
