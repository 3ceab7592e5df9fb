//! The solid around a short move, gathered once on the stack: cubes as bits, and the rest as boxes.

use arrayvec::ArrayVec;

use super::first_face::FirstFace;
use super::leg::{Heading, Surroundings};
use crate::aabb::lesser;
use crate::world::BlockSource;
use crate::world::cells::CellRange;
use crate::world::checks::is_well_within_range;
use crate::world::query::Query;
use crate::world::reach::Area;
use crate::world::window::{SmallWindow, Window};
use crate::{Aabb, QueryError};

/// More than a large body usually touches.
const MOST_BOXES: usize = 64;

/// The boxes that intersect a region.
pub(in crate::world) struct Boxes {
    list: ArrayVec<Aabb, MOST_BOXES>,
    /// False if there were too many, or a faulty block.
    is_complete: bool,
}

impl Boxes {
    #[inline]
    pub(in crate::world) fn new() -> Boxes {
        Boxes {
            list: ArrayVec::new(),
            is_complete: true,
        }
    }

    /// Each box is pushed, and then popped if it is not near. Whether it is near is too unpredictable to branch
    /// on.
    #[inline]
    fn offer(&mut self, part: Aabb, region: &Aabb) {
        match self.list.try_push(part) {
            Ok(()) => self
                .list
                .truncate(self.list.len() - usize::from(!part.intersects_box(*region))),
            Err(_) => self.is_complete = false,
        }
    }

    #[inline(never)]
    fn offer_all(&mut self, obstacles: &[Aabb], region: &Aabb) {
        obstacles
            .iter()
            .for_each(|&obstacle| self.offer(obstacle, region));
    }
}

pub(in crate::world) struct Nearby<'a, W> {
    cubes: W,
    boxes: &'a [Aabb],
}

impl<'a, W: Window> Nearby<'a, W> {
    /// Gathers what intersects a region, whose area must fit the window. It is `None` if there are too many
    /// boxes, or a faulty block.
    #[inline(always)]
    pub(super) fn gather<'shapes>(
        query: &Query<'_, impl BlockSource<'shapes>>,
        region: &Aabb,
        area: &Area,
        boxes: &'a mut Boxes,
    ) -> Option<Self> {
        let mut cubes = W::at(area.touched.first);
        let gathered = query.gather(area, &mut cubes, |block| {
            boxes.is_complete &= block.fault().is_none();
            block.for_each_box_near(*region, |part| boxes.offer(part, region));
        });
        if !query.obstacles().is_empty() {
            boxes.offer_all(query.obstacles(), region);
        }
        (gathered.is_ok() & boxes.is_complete).then_some(Nearby {
            cubes,
            boxes: &boxes.list,
        })
    }
}

impl<'a> Nearby<'a, SmallWindow> {
    /// The same for a region that has not been checked. It is also `None` unless the region is small and the
    /// settings fit the fast path.
    #[inline(always)]
    pub(in crate::world) fn around<'shapes>(
        query: &Query<'_, impl BlockSource<'shapes>>,
        region: &Aabb,
        boxes: &'a mut Boxes,
    ) -> Option<Self> {
        if !(query.settings().fit_the_fast_path & is_well_within_range(region.min, region.max)) {
            return None;
        }
        let area = query.around(*region);
        match area.touched.fits(SmallWindow::SIDE) {
            true => Nearby::gather(query, region, &area, boxes),
            false => None,
        }
    }

    /// Does anything intersect this box? It must be within the region, and have some volume.
    #[inline]
    pub(in crate::world) fn intersects_box(&self, aabb: Aabb) -> bool {
        self.cubes.has_cube_among(CellRange::intersecting(aabb))
            || self.boxes.iter().any(|part| part.intersects_box(aabb))
    }
}

impl<W: FirstFace> Surroundings for Nearby<'_, W> {
    #[inline(always)]
    fn first_stop(&self, core: Aabb, heading: Heading, _: f64) -> Result<f64, QueryError> {
        let cube = self.cubes.first_face(
            CellRange::intersecting(core),
            heading.axis,
            heading.positive,
        );
        Ok(lesser(
            heading.first_stop(core, self.boxes),
            heading.signed(cube.into()),
        ))
    }

    #[inline(always)]
    fn is_surely_clear(&self, path: Aabb) -> bool {
        let has_cube = self
            .cubes
            .has_cube_in_layers_of(CellRange::intersecting(path));
        !self.boxes.iter().fold(has_cube, |intersects, other| {
            intersects | other.intersects_box(path)
        })
    }
}
