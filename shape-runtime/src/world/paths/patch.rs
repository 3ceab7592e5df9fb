//! The solid around a foothold, gathered once for all its strides.

use arrayvec::ArrayVec;

use super::{Foothold, SIDES, Walker};
use crate::math::{greater, lesser};
use crate::world::BlockSource;
use crate::world::budget::Budget;
use crate::world::cells::{CellRange, MARGIN, floor, ones};
use crate::world::character::TREAD;
use crate::world::checks::is_well_within_range;
use crate::world::mask::Row;
use crate::world::query::Query;
use crate::{Aabb, Placed};

/// The most columns along x and along z, and the most layers.
const WIDEST: u32 = 8;
const TALLEST: usize = 32;
/// A drop may be allowed to be very deep, but few are. Below this depth, the world is asked again.
const DEEPEST: f64 = 4.0;
const MOST_HURDLES: usize = u128::BITS as usize;

/// A box, as the body meets it.
#[derive(Clone, Copy)]
pub(super) struct Hurdle {
    /// Along x and along z, the moves from the foothold between which the shrunk body overlaps the box.
    pub(super) spans: [[f64; 2]; 2],
    pub(super) bottom: f64,
    pub(super) top: f64,
}

impl Hurdle {
    #[inline]
    pub(super) fn new(Aabb { min, max }: Aabb, feet: [f64; 3], walker: &Walker) -> Hurdle {
        let span = |axis: usize| {
            [
                min[axis] - feet[axis] - walker.radius,
                max[axis] - feet[axis] + walker.radius,
            ]
        };
        Hurdle {
            spans: [span(0), span(2)],
            bottom: min[1],
            top: max[1],
        }
    }

    /// A bit for each of [`SIDES`] on the way to which the body may meet this hurdle.
    #[inline]
    pub(super) fn sides(&self) -> u8 {
        let on = |axis: usize| {
            let ([low, high], [back, level, forth]) = (self.spans[axis], SIDES_BY_OFFSET[axis]);
            let keep = |sides: u8, is_met: bool| sides & u8::from(is_met).wrapping_neg();
            keep(back, (low < 0.0) & (high > -1.0 - TREAD))
                | keep(level, (low < 0.0) & (high > 0.0))
                | keep(forth, (low < 1.0 + TREAD) & (high > 0.0))
        };
        on(0) & on(1)
    }
}

/// For x and z, and for the offsets -1, 0 and 1, a bit for each of [`SIDES`] that has that offset.
const SIDES_BY_OFFSET: [[u8; 3]; 2] = {
    let (mut masks, mut entry) = ([[0; 3]; 2], 0);
    while entry < 16 {
        let (side, axis) = (entry / 2, entry % 2);
        masks[axis][(SIDES[side][axis] + 1) as usize] |= 1 << side;
        entry += 1;
    }
    masks
};

pub(super) struct Patch {
    pub(super) from: Foothold,
    /// Every box that a stride can meet between these two heights is in the patch. If nothing could be gathered, the heights
    /// are the wrong way round.
    pub(super) heights: [f64; 2],
    /// The cubes, by layer. The bit `x + 8 * z` of layer `y` is the cell at that offset from `corner`.
    pub(super) layers: [u64; TALLEST],
    pub(super) layer_count: usize,
    pub(super) corner: [i32; 3],
    /// The other boxes, and later the cubes too.
    pub(super) hurdles: ArrayVec<Hurdle, MOST_HURDLES>,
    /// For each hurdle, its [sides](Hurdle::sides).
    sides: [u8; MOST_HURDLES],
    /// The sides that have any.
    pub(super) uneven_sides: u8,
}

impl Patch {
    const NOWHERE: [f64; 2] = [f64::INFINITY, f64::NEG_INFINITY];

    #[inline]
    pub(super) fn new(from: Foothold) -> Patch {
        Patch {
            from,
            heights: Patch::NOWHERE,
            layers: [0; TALLEST],
            layer_count: 0,
            corner: [0; 3],
            hurdles: ArrayVec::new(),
            sides: [0; MOST_HURDLES],
            uneven_sides: 0,
        }
    }

    #[inline]
    pub(super) fn covers(&self, bottom: f64, top: f64) -> bool {
        (self.heights[0] <= bottom) & (top <= self.heights[1])
    }

    /// Fills the patch from the world. The patch is left covering nothing if the region is large or crowded, or is near a
    /// faulty block.
    #[inline]
    pub(super) fn gather<'shapes, F: BlockSource<'shapes>>(
        &mut self,
        query: &Query<'_, F>,
        walker: &Walker,
    ) {
        let feet @ [_, y, _] = self.from.feet();
        let bottom = y - lesser(greater(walker.drop, walker.step), DEEPEST) - 2.0 * MARGIN;
        let top = y + greater(walker.jump, 2.0 * walker.step) + walker.height + MARGIN;
        let mut region = walker.shaft(feet, bottom, top);
        for axis in [0, 2] {
            region.min[axis] -= 1.0 + TREAD;
            region.max[axis] += 1.0 + TREAD;
        }
        if !is_well_within_range(region.min, region.max) {
            return;
        }
        let area = query.around(region);
        // Where the shapes reach far, only the cells that the region touches fit the patch.
        let has_squares =
            F::HAS_MASKS && area.reached.size()[0].max(area.reached.size()[2]) <= WIDEST;
        let cells = if has_squares {
            area.reached
        } else {
            area.touched
        };
        let [width, height, depth] = cells.size();
        if width.max(depth) > WIDEST || height as usize > TALLEST {
            return;
        }
        (self.heights, self.corner, self.layer_count) =
            ([bottom, top], cells.first, height as usize);
        let add_block = |patch: &mut Patch, block: Placed<'_>| {
            patch.add_block(block, &query.budget, &region, walker)
        };
        let scanned = match has_squares {
            true => query.scan_by_squares(&area, self, Patch::add_square, add_block),
            false => query.scan(&area, self, Patch::add_row, add_block),
        };
        let add_obstacle = |_, obstacle| self.add(Hurdle::new(obstacle, feet, walker));
        if scanned
            .and(query.for_each_obstacle(region, add_obstacle))
            .is_err()
        {
            self.heights = Patch::NOWHERE;
        }
    }

    #[inline]
    fn add_square(&mut self, y: i32, cubes: u64) {
        self.layers[(y - self.corner[1]) as usize % TALLEST] |= cubes;
    }

    #[inline(never)]
    fn add_block(
        &mut self,
        block: Placed<'_>,
        budget: &Budget<'_>,
        region: &Aabb,
        walker: &Walker,
    ) {
        let feet = self.from.feet();
        match block.fault() {
            None => budget.for_each_box_near(block, *region, |part| {
                self.add(Hurdle::new(part, feet, walker))
            }),
            Some(_) => self.heights = Patch::NOWHERE,
        }
    }

    #[inline]
    fn add_row(
        &mut self,
        Row {
            first: [x, y, z],
            bits,
        }: Row,
    ) {
        // The row may begin up to 15 cells before the patch.
        let row = u64::from(bits) << (x - self.corner[0] + 16) >> 16;
        self.add_square(y, row << (8 * (z - self.corner[2])));
    }

    #[inline]
    fn add(&mut self, hurdle: Hurdle) {
        let sides = hurdle.sides();
        if sides != 0 {
            self.sides[self.hurdles.len() % MOST_HURDLES] = sides;
            self.uneven_sides |= sides;
            if self.hurdles.try_push(hurdle).is_err() {
                self.heights = Patch::NOWHERE;
            }
        }
    }

    /// Makes a hurdle of each stack of cubes. If a layer under the feet is whole, that is one hurdle, and hides all below it.
    pub(super) fn add_cubes_as_boxes(&mut self, walker: &Walker) {
        let (feet, corner) = (self.from.feet(), self.corner.map(f64::from));
        let around = walker.shaft(feet, feet[1], feet[1]).inflate(1.0);
        let columns = CellRange::intersecting(around);
        let [xs, zs] = [0, 2].map(|axis| {
            columns.first[axis] - self.corner[axis]..columns.end[axis] - self.corner[axis]
        });
        let whole = zs.fold(0, |whole, z| {
            whole | ((1 << xs.end) - (1 << xs.start)) << (8 * z)
        });
        let under_the_feet = (floor(feet[1]) - self.corner[1]) as usize;
        let first = self.layers[..under_the_feet]
            .iter()
            .rposition(|layer| layer & whole == whole)
            .map_or(0, |y| y + 1);
        if first > 0 {
            let mut ground = around;
            [ground.min[1], ground.max[1]] = [f64::NEG_INFINITY, corner[1] + first as f64];
            self.add(Hurdle::new(ground, feet, walker));
        }
        let (mut bottoms, mut below) = ([first as u8; 64], 0);
        for y in first..=self.layer_count {
            let layer = self.layers.get(y).copied().unwrap_or(0);
            for bit in ones(below & !layer) {
                let [x, z] = [
                    corner[0] + f64::from(bit % 8),
                    corner[2] + f64::from(bit / 8),
                ];
                let bottom = corner[1] + f64::from(bottoms[bit as usize % 64]);
                let stack = Aabb::new([x, bottom, z], [x + 1.0, corner[1] + y as f64, z + 1.0]);
                self.add(Hurdle::new(stack, feet, walker));
            }
            if y > first {
                ones(layer & !below).for_each(|bit| bottoms[bit as usize % 64] = y as u8);
            }
            below = layer;
        }
    }

    /// The hurdles that the body may meet on its way to one side.
    #[inline]
    pub(super) fn hurdles_toward(&self, side: u8, mut visit: impl FnMut(&Hurdle)) {
        for (hurdles, sides) in self.hurdles.chunks(8).zip(self.sides.as_chunks().0) {
            let chosen = u64::from_le_bytes(*sides) >> side & 0x0101_0101_0101_0101;
            for hurdle in ones(chosen).filter_map(|bit| hurdles.get(bit as usize / 8)) {
                visit(hurdle);
            }
        }
    }
}
