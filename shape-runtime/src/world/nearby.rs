//! The solid around a short move, gathered once on the stack: cubes as bits, and the rest as boxes.

use core::hint::select_unpredictable as select;

use super::cells::CellRange;
use super::leg::{Heading, Surroundings};
use super::window::{SIDE, Window, occupied_slices};
use super::{BlockSource, World};
use crate::aabb::lesser;
use crate::{Aabb, Axis, QueryError};

/// More than a player usually touches.
const CAPACITY: usize = 12;

/// For a direction and the slices that are in the way, how far from the window's low side the first
/// face is, as a position along that direction.
static FIRST_FACE: [[f64; 16]; 2] = {
    let mut faces = [[f64::INFINITY; 16]; 2];
    let mut slices = 1_usize;
    while slices < 1 << SIDE {
        faces[0][slices] = -((slices.ilog2() + 1) as f64);
        faces[1][slices] = slices.trailing_zeros() as f64;
        slices += 1;
    }
    faces
};

/// Room for the boxes.
pub(super) struct BoxBuffer {
    /// It is filled only if there are any.
    boxes: Option<[Aabb; CAPACITY + 1]>,
    /// Past the capacity, the boxes are of no use.
    count: usize,
}

impl BoxBuffer {
    #[inline(always)]
    pub(super) fn new() -> BoxBuffer {
        BoxBuffer {
            boxes: None,
            count: 0,
        }
    }

    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// `None` if there were too many, or an unknown state.
    #[inline(always)]
    pub(super) fn boxes(&self) -> Option<&[Aabb]> {
        self.boxes.as_ref()?[..CAPACITY].get(..self.count)
    }

    #[inline(never)]
    fn offer_obstacles(&mut self, obstacles: &[Aabb], region: &Aabb) {
        for &obstacle in obstacles {
            self.offer(obstacle, region);
        }
    }

    /// Each box is written, and kept by counting it: whether it is near is unpredictable.
    #[inline(always)]
    fn offer(&mut self, part: Aabb, region: &Aabb) {
        let boxes = self
            .boxes
            .get_or_insert_with(|| [Aabb::new([0.0; 3], [0.0; 3]); CAPACITY + 1]);
        boxes[self.count.min(CAPACITY)] = part;
        self.count += usize::from(part.meets(*region));
    }
}

impl<'shapes, F: BlockSource<'shapes>> World<'_, F> {
    /// The cubes that meet `region`; the rest goes into `buffer`. `None` if the region is too large.
    #[inline(always)]
    pub(super) fn gather(&self, region: &Aabb, buffer: &mut BoxBuffer) -> Option<Cubes> {
        let window = Window::new(CellRange::reaching(*region, self.reach))?;
        let cubes = self.source.scan_window(
            window,
            region,
            #[inline(always)]
            |found| match found {
                Ok(block) => block.for_each_box_near(
                    *region,
                    #[inline(always)]
                    |part| buffer.offer(part, region),
                ),
                Err(_) => buffer.count = CAPACITY + 1,
            },
        );
        if !self.boxes.is_empty() {
            buffer.offer_obstacles(self.boxes, region);
        }
        Some(Cubes {
            window,
            cubes,
            not_above: [0; 3],
            below: [0; 3],
        })
    }
}

/// The cubes of a window, and where a core is among them.
#[derive(Clone, Copy)]
pub(super) struct Cubes {
    window: Window,
    cubes: u64,
    /// On each axis, the cells that are not beyond the core's high side, and those beyond its low side.
    not_above: [u64; 3],
    below: [u64; 3],
}

impl Cubes {
    #[inline(always)]
    fn level(&self, axis: usize) -> u64 {
        self.not_above[axis] & !self.below[axis]
    }

    /// See [`Aabb::copied_for_slow_path`].
    #[inline(always)]
    pub(super) fn copied_for_slow_path(self) -> Cubes {
        Cubes {
            window: self.window.copied_for_slow_path(),
            cubes: self.cubes,
            not_above: [self.not_above[0], self.not_above[1], self.not_above[2]],
            below: [self.below[0], self.below[1], self.below[2]],
        }
    }
}

impl Surroundings for Cubes {
    #[inline(always)]
    fn follow(&mut self, core: Aabb, axis: Axis) {
        let axis = axis as usize;
        let cells = CellRange::meeting(core);
        self.not_above[axis] = self.window.below(axis, cells.end[axis]);
        self.below[axis] = self.window.below(axis, cells.first[axis]);
    }

    #[inline(always)]
    fn first_stop(&self, _: Aabb, heading: Heading, _: f64) -> Result<f64, QueryError> {
        let axis = heading.axis as usize;
        let [u, v] = heading.axis.others();
        let ahead = select(heading.positive, !self.not_above[axis], self.below[axis]);
        let slices = occupied_slices(self.cubes & self.level(u) & self.level(v) & ahead, axis);
        let low_side = heading.signed(self.window.cells().first[axis].into());
        Ok(low_side + FIRST_FACE[usize::from(heading.positive)][slices as usize])
    }

    #[inline(always)]
    fn is_surely_clear(&self, path: Aabb) -> bool {
        let across = self.window.columns(CellRange::reaching(path, Aabb::CELL));
        self.cubes & self.level(1) & across == 0
    }
}

impl Surroundings for (Cubes, &[Aabb]) {
    #[inline(always)]
    fn follow(&mut self, core: Aabb, axis: Axis) {
        self.0.follow(core, axis);
    }

    #[inline(always)]
    fn first_stop(&self, core: Aabb, heading: Heading, limit: f64) -> Result<f64, QueryError> {
        let cube = self.0.first_stop(core, heading, limit)?;
        Ok(lesser(heading.first_stop(core, self.1), cube))
    }

    #[inline(always)]
    fn is_surely_clear(&self, path: Aabb) -> bool {
        let mut is_clear = self.0.is_surely_clear(path);
        for part in self.1 {
            is_clear &= !part.meets(path);
        }
        is_clear
    }
}
