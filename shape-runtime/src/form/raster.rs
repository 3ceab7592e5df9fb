//! Boxes painted onto the grid of their own planes: coordinate compression, then a difference array
//! that prefix sums turn into depths, which is a summed-area table in three dimensions.
//!
//! The macro runs this unoptimized, where iterators cost several times what `while` loops do.

use alloc::{vec, vec::Vec};

use super::MAX_CELLS;
use crate::ShapeError;
use crate::ticks::{Tick, TickBox};

/// A grid with a byte, 0 or 1, for each cell. z varies fastest. Unoptimized, reading a bit through
/// bitvec takes 10 times as long.
pub(super) struct Raster {
    pub(super) planes: [Vec<Tick>; 3],
    pub(super) cells: Vec<u8>,
}

impl Raster {
    /// Adds up the weights of the boxes over each cell, and fills the cells whose sum `is_solid`.
    ///
    /// Each box marks only its corners, and running sums spread the marks, so the cost is that of
    /// the boxes plus the cells however much the boxes overlap.
    pub(super) fn paint(
        weighted: &[(&[TickBox], i32)],
        is_solid: impl Fn(i32) -> bool,
        work: &mut u64,
    ) -> Result<Raster, ShapeError> {
        let planes = [0, 1, 2].map(|axis| {
            let mut planes: Vec<Tick> = Vec::new();
            for part in weighted.iter().flat_map(|&(boxes, _)| boxes) {
                planes.push(part.min[axis]);
                planes.push(part.max[axis]);
            }
            *work += 16 * planes.len() as u64;
            planes.sort_unstable();
            planes.dedup();
            planes
        });
        let mut raster = Raster {
            planes,
            cells: Vec::new(),
        };
        let size = raster.size();
        let count = size[0].saturating_mul(size[1]).saturating_mul(size[2]);
        if count > MAX_CELLS {
            return Err(ShapeError::TooManyCells);
        }
        *work += 4 * count as u64;

        let mut depths = vec![0_i32; count];
        for &(boxes, weight) in weighted {
            for part in boxes {
                raster.mark_corners(part, weight, &mut depths);
            }
        }
        for (axis, length) in size.into_iter().enumerate() {
            accumulate(&mut depths, length, raster.stride(axis));
        }
        raster.cells = depths.iter().map(|&sum| is_solid(sum) as u8).collect();
        Ok(raster)
    }

    fn mark_corners(&self, part: &TickBox, weight: i32, depths: &mut [i32]) {
        let ends = |axis: usize| {
            let index = |tick: Tick| self.planes[axis].partition_point(|&plane| plane < tick);
            [index(part.min[axis]), index(part.max[axis])]
        };
        let xs = ends(0);
        let ys = ends(1);
        let zs = ends(2);
        let [nx, ny, nz] = self.size();
        for corner in 0..8_usize {
            let x = xs[corner & 1];
            let y = ys[corner >> 1 & 1];
            let z = zs[corner >> 2];
            if x < nx && y < ny && z < nz {
                let sign = if corner.count_ones() & 1 == 0 { 1 } else { -1 };
                depths[(x * ny + y) * nz + z] += sign * weight;
            }
        }
    }

    /// Keeps the planes on `axis` that have different slices of the solid on their two sides.
    pub(super) fn drop_needless_planes(&mut self, axis: usize) {
        debug_assert!(self.cells.contains(&1));
        let length = self.size()[axis];
        let stride = self.stride(axis);
        let outside = vec![0_u8; stride];
        let changes_at = |plane: usize| {
            self.cells.chunks_exact(length * stride).any(|line| {
                let slice = |index: usize| match index < length {
                    true => &line[index * stride..(index + 1) * stride],
                    false => &outside[..],
                };
                slice(plane.wrapping_sub(1)) != slice(plane)
            })
        };
        let kept: Vec<usize> = (0..=length).filter(|&plane| changes_at(plane)).collect();
        if kept.len() == length + 1 {
            return;
        }
        let mut cells = Vec::new();
        for line in self.cells.chunks_exact(length * stride) {
            for &plane in &kept[..kept.len() - 1] {
                cells.extend_from_slice(&line[plane * stride..(plane + 1) * stride]);
            }
        }
        self.cells = cells;
        self.planes[axis] = kept.iter().map(|&plane| self.planes[axis][plane]).collect();
    }

    /// The cells, 32 to a word. Collecting a `BitVec` takes twice as long, and 25 times as long in
    /// an unoptimized macro.
    pub(super) fn bits(&self) -> Vec<u32> {
        let mut words = vec![0_u32; self.cells.len().div_ceil(32)];
        let cells = &self.cells[..];
        let bits = &mut words[..];
        let mut index = 0;
        while index < cells.len() {
            bits[index / 32] |= (cells[index] as u32) << (index % 32);
            index += 1;
        }
        words
    }

    pub(super) fn size(&self) -> [usize; 3] {
        let cells = |axis: usize| self.planes[axis].len().saturating_sub(1);
        [cells(0), cells(1), cells(2)]
    }

    fn stride(&self, axis: usize) -> usize {
        let [_, ny, nz] = self.size();
        [ny * nz, nz, 1][axis]
    }
}

/// Replaces each value by the running sum along an axis of `length` cells, `stride` apart.
fn accumulate(values: &mut [i32], length: usize, stride: usize) {
    let mut line = 0;
    while line < values.len() {
        let mut index = line + stride;
        line += length * stride;
        while index < line {
            values[index] += values[index - stride];
            index += 1;
        }
    }
}
