//! The exact rule for rays, on the blocks and obstacles of a world.

use core::cell::Cell;
use core::ops::RangeInclusive;

use arrayvec::ArrayVec;

use crate::math::on_every_axis;
use crate::query::{Solid, cell_of_obstacle, obstacle_in};
use crate::ray::{Crossing, Ray};
use crate::world::BlockSource;
use crate::world::cells::{CellRange, MARGIN, ones};
use crate::world::mask::Brick;
use crate::world::query::Query;
use crate::world::source::{Internal, Source};
use crate::world::window::Window;
use crate::{Aabb, Axis, Hit, QueryError};

/// What the rule costs the budget, among boxes that have been gathered.
const EXACT_RULE: u64 = 32;

/// The rule asks for the boxes of one place several times, so they are gathered once if they are few.
type Gathered = ArrayVec<(Aabb, [i32; 3]), 32>;

impl<'shapes, F: BlockSource<'shapes>> Query<'_, F> {
    /// The first hit in a range of `t`, over which the ray must go no further than one block.
    #[inline(never)]
    pub(super) fn exact_hit(
        &self,
        ray: &Ray,
        times: RangeInclusive<f64>,
    ) -> Result<Option<Hit>, QueryError> {
        let blocks = Blocks {
            query: self,
            has_fault: Cell::new(false),
        };
        let region = ray.bounds(*times.start(), *times.end()).inflate(MARGIN);
        let mut gathered = Gathered::new();
        let mut is_complete = true;
        blocks.for_each_box(region, |part, cell| {
            is_complete &= !part.intersects_box(region) || gathered.try_push((part, cell)).is_ok();
        });
        let hit = match is_complete {
            true => ray.first_hit(&gathered, times),
            false => ray.first_hit(&blocks, times),
        };
        // The scans above cannot report that the budget has run out, so it is checked here.
        self.budget.spend(EXACT_RULE)?;
        if let Some((hit, index)) = hit.and_then(|hit| Some((hit, obstacle_in(hit.cell)?))) {
            return Ok(Some(hit.on_obstacle(index)));
        }
        if let Some(hit) = hit.filter(|_| blocks.has_fault.get()) {
            self.free_source().block(Internal, hit.cell).checked()?;
        }
        Ok(hit)
    }

    /// The exact hit within a very short range of `t` in a world with a short reach. Rays between round numbers often
    /// pass exactly through an edge of the grid, and there are seldom any blocks but cubes around it. This
    /// shortcut makes such rays 1.1 to 1.4 times as fast.
    pub(super) fn exact_hit_at_an_edge(
        &self,
        ray: &Ray,
        times: RangeInclusive<f64>,
    ) -> Result<Option<Hit>, QueryError> {
        let region = ray.bounds(*times.start(), *times.end()).inflate(MARGIN);
        let area = self.around(region);
        if area.touched.fits(2) & !self.has_obstacles() {
            let mut has_others = false;
            let cubes = self.window(&area, |block| has_others |= block.intersects_box(region))?;
            if !has_others && cubes.cubes == 0 {
                return Ok(None);
            }
            if !has_others && let Some(hit) = hit_on_an_edge(ray, area.touched, &cubes) {
                return Ok(Some(hit));
            }
        }
        self.exact_hit(ray, times)
    }
}

/// The exact rule, for a ray that passes exactly through the edge or the corner that these cells share, so that
/// it is equally near each cube. `None` if the ray does not pass exactly through that place, or hits nothing
/// there.
fn hit_on_an_edge(ray: &Ray, cells: CellRange, cubes: &Window) -> Option<Hit> {
    let is_split = |axis: usize| cells.end[axis] - cells.first[axis] == 2;
    let plane = |axis: usize| f64::from(cells.first[axis] + 1);
    let mut crossed = ArrayVec::<Crossing, 3>::new();
    for axis in Axis::ALL
        .into_iter()
        .filter(|&axis| is_split(axis as usize) && ray.delta[axis as usize] != 0.0)
    {
        crossed.push(ray.crossing(axis, plane(axis as usize))?);
    }
    let t = crossed.first()?.t;
    let point = ray.point_at(t);
    if !(crossed.iter().all(|crossing| crossing.t == t)
        && on_every_axis(|axis| !is_split(axis) | (point[axis] == plane(axis))))
    {
        return None;
    }
    crossed.into_iter().find_map(|crossing| {
        let axis = crossing.axis as usize;
        let exposed = exposed_cubes(cubes, axis, cells.first[axis] + 1, ray.delta[axis] > 0.0);
        let (_, cell) = exposed.map(|cell| ray.rank(cell)).min()?;
        Some(ray.hit(crossing, cell))
    })
}

/// The cubes that have a bare face in a plane: those just `above` it, or just below, with no cube on its other side.
#[inline]
fn exposed_cubes(
    window: &Window,
    axis: usize,
    plane: i32,
    above: bool,
) -> impl Iterator<Item = [i32; 3]> {
    let (brick, stride) = (window.brick, Brick::STRIDES[axis]);
    let slice = |at: i32| window.cubes & brick.below(axis, at + 1) & !brick.below(axis, at);
    let [low, high] = [slice(plane - 1), slice(plane)];
    let bare = if above {
        high & !(low << stride)
    } else {
        low & !(high >> stride)
    };
    ones(bare).map(move |bit| brick.cell(bit))
}

impl Solid for Gathered {
    fn for_each_box(&self, _: Aabb, mut visit: impl FnMut(Aabb, [i32; 3])) {
        self.iter().for_each(|&(part, cell)| visit(part, cell));
    }
}

/// The blocks and obstacles of a world.
struct Blocks<'a, 'w, F> {
    query: &'a Query<'w, F>,
    has_fault: Cell<bool>,
}

impl<'shapes, F: BlockSource<'shapes>> Solid for Blocks<'_, '_, F> {
    fn for_each_box(&self, region: Aabb, mut visit: impl FnMut(Aabb, [i32; 3])) {
        _ = self
            .query
            .for_each_block(&self.query.around(region.inflate(MARGIN)), |block| {
                self.has_fault
                    .set(self.has_fault.get() | block.fault().is_some());
                self.query
                    .budget
                    .for_each_box_near(block, region, |part| visit(part, block.cell()));
            });
        let visit = |index, obstacle| visit(obstacle, cell_of_obstacle(index));
        _ = self.query.for_each_obstacle(region.inflate(MARGIN), visit);
    }
}
