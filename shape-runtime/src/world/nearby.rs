//! The solid around a short move, gathered once on the stack: cubes as bits, and the rest as boxes.

use super::cells::{CellRange, ceil, floor};
use super::leg::{Heading, Surroundings};
use super::window::{SIDE, Window, occupied_slices};
use super::{BlockSource, World};
use crate::aabb::lesser;
use crate::{Aabb, QueryError};

/// More than a player usually touches.
const CAPACITY: usize = 16;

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

/// Room for the boxes. It is filled only if there are any.
pub(super) type BoxBuffer = Option<[Aabb; CAPACITY]>;

pub(super) struct Nearby<'a> {
    window: Window,
    cubes: u64,
    boxes: &'a [Aabb],
}

impl<'shapes, F: BlockSource<'shapes>> World<'_, F> {
    /// The window of cells that may reach into `region`, and into which all of `region` falls.
    #[inline(always)]
    pub(super) fn window(&self, region: Aabb) -> Option<Window> {
        Window::new(CellRange::reaching(region, self.reach)).filter(|_| self.reach_holds_cell)
    }

    /// All that meets `region`. `None` if that is too large or too crowded, or near an unknown state.
    #[inline(always)]
    pub(super) fn nearby<'a>(&self, region: Aabb, buffer: &'a mut BoxBuffer) -> Option<Nearby<'a>> {
        let window = self.window(region)?;
        let mut count = 0;
        let mut is_known = true;
        // Each box is written, and kept by counting it: whether it is near is unpredictable.
        let mut keep = |part: Aabb| {
            buffer.get_or_insert([Aabb::CELL; CAPACITY])[count % CAPACITY] = part;
            count += usize::from(part.meets(region));
        };
        let cubes = self
            .source
            .scan_window(window, region, |found| match found {
                Ok(block) => block.for_each_box_near(region, &mut keep),
                Err(_) => is_known = false,
            });
        self.boxes.iter().copied().for_each(keep);
        let boxes = buffer
            .as_ref()
            .map_or(&[][..], |boxes| &boxes[..count % CAPACITY]);
        (is_known & (count < CAPACITY)).then_some(Nearby {
            window,
            cubes,
            boxes,
        })
    }
}

impl Surroundings for Nearby<'_> {
    #[inline(always)]
    fn first_stop(&self, core: Aabb, heading: Heading, _: f64) -> Result<f64, QueryError> {
        let window = self.window;
        let below_front = |axis: usize| window.below(axis, ceil(core.max[axis]));
        let below_back = |axis: usize| window.below(axis, floor(core.min[axis]));
        let level = |axis: usize| below_front(axis) & !below_back(axis);
        let axis = heading.axis as usize;
        let [u, v] = heading.axis.others();
        let ahead = core::hint::select_unpredictable(
            heading.positive,
            !below_front(axis),
            below_back(axis),
        );

        let slices = occupied_slices(self.cubes & level(u) & level(v) & ahead, axis);
        let low_side = heading.signed(window.cells().first[axis].into());
        let cube = low_side + FIRST_FACE[usize::from(heading.positive)][slices as usize];
        Ok(lesser(heading.first_stop(core, self.boxes), cube))
    }

    #[inline(always)]
    fn is_surely_clear(&self, region: Aabb) -> bool {
        let no_cubes = self.cubes & self.window.bits(CellRange::meeting(region)) == 0;
        self.boxes
            .iter()
            .fold(no_cubes, |clear, part| clear & !part.meets(region))
    }
}
