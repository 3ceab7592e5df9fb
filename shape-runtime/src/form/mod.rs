//! The canonicalizer, which serves both the macro and the shapes built at run time.

mod cover;
mod raster;
mod transform;

use alloc::{vec, vec::Vec};
use core::hash::{Hash, Hasher};

use crate::ShapeError;
use crate::ticks::{Tick, TickBox};
use raster::Raster;
pub use transform::Transform;

/// The most boxes in a shape's own list.
pub const MAX_BOXES: usize = 4096;
/// The most boxes that can be merged into one shape in one step.
pub const MAX_INPUT_BOXES: usize = 1 << 16;
/// The most cells in a grid, before its needless planes are dropped.
pub const MAX_CELLS: usize = 1 << 21;

/// A solid in canonical form: the planes across which it changes, and a bit for each cell between.
///
/// Each constructor adds to `work` roughly the number of cells and planes that it handled, whether
/// or not it succeeds, so that the macro can keep to its budget.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Form {
    pub(crate) planes: [Vec<Tick>; 3],
    /// Cell `(x, y, z)` is bit `(x * ny + y) * nz + z`, lowest bit first.
    pub(crate) voxels: Vec<u32>,
    /// Disjoint, and a function of the two fields above.
    pub(crate) boxes: Vec<TickBox>,
}

impl Form {
    /// The union of boxes that are each in range and have some volume.
    pub fn union(boxes: &[TickBox], work: &mut u64) -> Result<Form, ShapeError> {
        match *boxes {
            [only] => Ok(Form::from_box(only)),
            _ => Form::overlay(&[(boxes, 1)], |depth| depth > 0, work),
        }
    }

    /// Any Boolean operation on any number of solids, in one pass. Each list of boxes has a weight,
    /// and a point is kept if the sum over the boxes that hold it `is_solid`.
    pub fn overlay(
        weighted: &[(&[TickBox], i32)],
        is_solid: impl Fn(i32) -> bool,
        work: &mut u64,
    ) -> Result<Form, ShapeError> {
        if is_solid(0) {
            return Err(ShapeError::Unbounded);
        }
        if weighted.iter().map(|(boxes, _)| boxes.len()).sum::<usize>() > MAX_INPUT_BOXES {
            return Err(ShapeError::TooManyBoxes);
        }
        Form::from_raster(Raster::paint(weighted, is_solid, work)?, work)
    }

    /// The union of `boxes` after `transform`.
    pub fn transformed(
        boxes: &[TickBox],
        transform: Transform,
        work: &mut u64,
    ) -> Result<Form, ShapeError> {
        let moved: Result<Vec<TickBox>, ShapeError> = boxes
            .iter()
            .map(|&part| transform.apply(part).within_range())
            .collect();
        Form::union(&moved?, work)
    }

    /// One box that is in range and has some volume.
    pub fn from_box(only: TickBox) -> Form {
        debug_assert!(only.intersects_box(only) && only.within_range().is_ok());
        Form {
            planes: [0, 1, 2].map(|axis| vec![only.min[axis], only.max[axis]]),
            voxels: vec![1],
            boxes: vec![only],
        }
    }

    fn from_raster(mut raster: Raster, work: &mut u64) -> Result<Form, ShapeError> {
        if !raster.cells.contains(&1) {
            return Ok(Form::default());
        }
        for axis in 0..3 {
            raster.drop_needless_planes(axis);
        }
        let boxes = cover::shortest(&raster, work).ok_or(ShapeError::TooManyBoxes)?;
        debug_assert!(raster.planes.iter().all(|planes| planes.len() >= 2));
        Ok(Form {
            voxels: raster.bits(),
            planes: raster.planes,
            boxes,
        })
    }

    /// The canonical list of disjoint boxes.
    pub fn boxes(&self) -> &[TickBox] {
        &self.boxes
    }

    /// The smallest box that holds the solid, unless that is empty.
    pub fn bounds(&self) -> Option<TickBox> {
        let [x, y, z] = &self.planes;
        Some(TickBox {
            min: [*x.first()?, *y.first()?, *z.first()?],
            max: [*x.last()?, *y.last()?, *z.last()?],
        })
    }

    /// The number of cells in the grid.
    pub fn cell_count(&self) -> usize {
        let cells = |axis: usize| self.planes[axis].len().saturating_sub(1);
        cells(0) * cells(1) * cells(2)
    }

    pub(crate) fn fingerprint(&self) -> u64 {
        let [x, y, z] = &self.planes;
        fingerprint([x, y, z], &self.voxels)
    }
}

impl Hash for Form {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.fingerprint());
    }
}

/// Equal for equal forms, on every platform. Equal fingerprints do not prove equal forms.
pub(crate) const fn fingerprint(planes: [&[Tick]; 3], voxels: &[u32]) -> u64 {
    const fn mix(hash: u64, value: u64) -> u64 {
        let product = (hash ^ value).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        product ^ (product >> 29)
    }
    let mut hash = 0;
    let mut axis = 0;
    while axis < 3 {
        hash = mix(hash, planes[axis].len() as u64);
        let mut plane = 0;
        while plane < planes[axis].len() {
            hash = mix(hash, planes[axis][plane] as u64);
            plane += 1;
        }
        axis += 1;
    }
    let mut word = 0;
    while word < voxels.len() {
        hash = mix(hash, voxels[word] as u64);
        word += 1;
    }
    hash
}
