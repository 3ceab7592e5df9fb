//! The game's way: merge the two shapes' boundaries on each axis, then run three nested loops that
//! call the predicate through a pointer.

use blockshapes::{Axis, Shape};

const EPS: f64 = 1e-7;

pub struct VoxelShape {
    planes: [Vec<f64>; 3],
    cells: Vec<bool>,
}

impl VoxelShape {
    /// On the smallest grid there is, which flatters the game: its own are often finer.
    pub fn new(shape: &Shape) -> VoxelShape {
        VoxelShape {
            planes: Axis::ALL.map(|axis| shape.boundaries(axis).collect()),
            cells: shape.voxels().iter().by_vals().collect(),
        }
    }

    /// Each index counts the planes at or below the point, so 0 is outside.
    fn is_full(&self, [x, y, z]: [usize; 3]) -> bool {
        let [nx, ny, nz] = [0, 1, 2].map(|axis| self.planes[axis].len());
        (1..nx).contains(&x)
            && (1..ny).contains(&y)
            && (1..nz).contains(&z)
            && self.cells[((x - 1) * (ny - 1) + y - 1) * (nz - 1) + z - 1]
    }
}

fn merge(a: &[f64], b: &[f64]) -> Vec<(usize, usize)> {
    let mut merged = Vec::with_capacity(a.len() + b.len());
    let mut i = 0;
    let mut j = 0;
    loop {
        let next_a = a.get(i).unwrap_or(&f64::MAX);
        let next_b = b.get(j).unwrap_or(&f64::MAX);
        i += usize::from(*next_a < next_b + EPS);
        j += usize::from(*next_b < next_a + EPS);
        if i >= a.len() && j >= b.len() {
            return merged;
        }
        merged.push((i, j));
    }
}

pub fn any(a: &VoxelShape, b: &VoxelShape, predicate: fn(bool, bool) -> bool) -> bool {
    if a.cells.is_empty() || b.cells.is_empty() {
        return predicate(!a.cells.is_empty(), !b.cells.is_empty());
    }
    if std::ptr::eq(a, b) {
        return predicate(true, true);
    }
    let before = |a: &[f64], b: &[f64]| a[a.len() - 1] < b[0] + EPS;
    if a.planes
        .iter()
        .zip(&b.planes)
        .any(|(a, b)| before(a, b) || before(b, a))
    {
        return predicate(true, false) || predicate(false, true);
    }
    let [xs, ys, zs] = [0, 1, 2].map(|axis| merge(&a.planes[axis], &b.planes[axis]));
    xs.iter().any(|x| {
        ys.iter().any(|y| {
            zs.iter()
                .any(|z| predicate(a.is_full([x.0, y.0, z.0]), b.is_full([x.1, y.1, z.1])))
        })
    })
}
