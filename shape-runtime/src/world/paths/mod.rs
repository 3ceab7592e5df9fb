//! The graph that a path finder searches: places to stand, and the ways from each to the columns around it.
//!
//! ```text
//! settle.rs     from any position to a foothold
//! cubes.rs      the strides among cubes alone, all at once, as bits
//! crossing.rs   the strides toward one column, among any boxes
//! course.rs     the boxes that a body meets on its way to one column
//! patch.rs      the solid around a foothold, gathered once
//! ```

mod course;
mod crossing;
mod cubes;
mod patch;
mod settle;

use core::cmp::Ordering;
use core::hash::{Hash, Hasher};

use super::cells::{CellRange, floor, ones};
use super::checks::check_point;
use super::query::Query;
use super::source::{Internal, Source};
use super::{BlockSource, World};
use crate::math::{greater, lesser};
use crate::{Aabb, QueryError};
use course::Course;
use patch::Patch;

/// The x and z of the eight columns around one. The first four are not diagonal.
const SIDES: [[i32; 2]; 8] = [
    [0, -1],
    [1, 0],
    [0, 1],
    [-1, 0],
    [1, -1],
    [1, 1],
    [-1, 1],
    [-1, -1],
];
const MOST_STRIDES: usize = 32;
/// The least width and height of a body, once it is shrunk by the tolerance.
const SMALLEST: f64 = 0.001;

/// The size of a body that walks, and how far it can step, jump and drop. All its lengths are in blocks.
///
/// A step, a jump or a drop of 0 or less is never made.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Gait {
    /// The walker's size along both x and z.
    pub width: f64,
    /// The walker's size along y.
    pub height: f64,
    /// The highest riser that the body walks up, and the deepest that it walks down. Give its
    /// [`Controller`](crate::Controller) the same `step_height` and `snap_distance`.
    pub step_height: f64,
    /// How much higher a jump may land than it began.
    pub jump_height: f64,
    /// The furthest that the body will fall.
    pub max_drop: f64,
    /// Whether the body goes to all eight columns around it, or only to four.
    pub has_diagonals: bool,
}

impl Gait {
    /// A body that steps 0.6, jumps 1.25, drops 3, and takes diagonals.
    #[must_use]
    pub const fn new(width: f64, height: f64) -> Gait {
        Gait {
            width,
            height,
            step_height: 0.6,
            jump_height: 1.25,
            max_drop: 3.0,
            has_diagonals: true,
        }
    }
}

/// A place to stand: the middle of a column of cells, and a height in it. It is a node for any graph search.
///
/// Every way to one place gives an equal foothold. They are ordered by x, then z, then height.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Foothold {
    column: [i32; 2],
    /// Finite, and never -0.
    height: f64,
}

impl Foothold {
    #[inline]
    fn new(column: [i32; 2], height: f64) -> Foothold {
        Foothold {
            column,
            height: height + 0.0,
        }
    }

    /// The middle of the soles of a body that stands here.
    #[inline]
    #[must_use]
    pub fn feet(self) -> [f64; 3] {
        let [x, z] = self.column.map(|at| f64::from(at) + 0.5);
        [x, self.height, z]
    }
}

impl Eq for Foothold {}

impl Hash for Foothold {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        let [x, z] = self.column.map(|at| u64::from(at.cast_unsigned()));
        state.write_u64(x << 32 | z);
        // The bits that differ between heights are the highest, and simple hashers mix the lowest best.
        state.write_u64(self.height.to_bits().swap_bytes());
    }
}

impl Ord for Foothold {
    #[inline]
    fn cmp(&self, other: &Foothold) -> Ordering {
        self.column
            .cmp(&other.column)
            .then(self.height.total_cmp(&other.height))
    }
}

impl PartialOrd for Foothold {
    #[inline]
    fn partial_cmp(&self, other: &Foothold) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// A way from the middle of one column to the middle of one of the eight around it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Stride {
    /// Where the stride ends.
    pub to: Foothold,
    /// How to get there.
    pub kind: StrideKind,
}

/// How to follow a [`Stride`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum StrideKind {
    /// Go straight there. The body stays on the ground, and may go up and down any number of steps.
    Walk,
    /// Rise straight up until the feet are level with the end, and then go straight there at that height. The end is
    /// higher than the start, by at most the gait's jump.
    Jump,
    /// Go straight there, and fall on the way, by at most the gait's drop.
    Drop,
}

impl<'shapes, F: BlockSource<'shapes>> World<'_, F> {
    /// Where a body that is at or above the ground at `feet` would stand: the start or the goal of a path.
    ///
    /// The body falls, or is lifted by up to a step out of what it is in. The foothold is then in the column of its feet,
    /// within a step of that height. Where there is none, as at an edge or beside a fence, it is in the nearest other
    /// column that the body is over, or else further down in its own. The answer is `None` if the body has no room, or there
    /// is no ground within 1,024 blocks. What is solid only because it is not loaded is no ground.
    ///
    /// # Errors
    ///
    /// As for [`World::slide`]. Also if a length of the gait is not finite or is beyond 2^28, or its size is negative.
    pub fn foothold(
        &self,
        gait: &Gait,
        feet: impl Into<[f64; 3]>,
    ) -> Result<Option<Foothold>, QueryError> {
        let (query, feet) = (self.move_query(), feet.into());
        let walker = Walker::new(&query, gait, feet)?;
        let found = settle::nearest_foothold(&query, &walker, feet)?;
        Ok(found.filter(|&found| !walker.is_on_unloaded(&query, found)))
    }

    /// Where a body that stands at `from` can get to, in the columns next to that one. Costs, hazards and the search are yours.
    ///
    /// **A [`Controller`](crate::Controller) of the gait's size and step that follows a stride arrives. Any next column that it
    /// can walk straight to is offered.** [`StrideKind`] says how to follow each. A column may have several strides, if it has several floors.
    ///
    /// - A controller moves along one axis and then the other. So on a diagonal it strays from the line by up to one tick's move, and
    ///   may brush a corner: steer it toward the end in each tick. Where the way is narrower than that, it may miss. In random towns, that is
    ///   one diagonal in 1,000 at 0.2 a tick, and none at 0.01. So plan again if a body makes no progress.
    /// - Where the ground ends exactly as the body meets the next box, as at a gap of just its width, a tick may end between the two. That counts
    ///   as a hole.
    /// - A drop is left out if a ledge could catch a body that goes faster, since its end then depends on the speed.
    /// - Obstacles count, as they are now. What is solid only because it is not loaded is no ground.
    /// - There are no strides if the body can no longer stand at `from`.
    ///
    /// ```
    /// # use blockshapes::{Gait, Shape, ShapeMap, StrideKind};
    /// let mut map = ShapeMap::new();
    /// map.fill([0, -1, 0], [3, 1, 1], |cell| Shape::cube().at(cell))?;
    /// map.set(Shape::cube().at([2, 0, 0]));
    ///
    /// let (world, gait) = (map.world(), Gait::new(0.6, 1.8));
    /// let start = world.foothold(&gait, [1.3, 0.4, 0.5])?.unwrap();
    /// let strides = world.strides(&gait, start).collect::<Result<Vec<_>, _>>()?;
    /// let mut ends = Vec::from_iter(strides.iter().map(|stride| (stride.to.feet(), stride.kind)));
    /// ends.sort_by(|a, b| a.0[0].total_cmp(&b.0[0]));
    /// assert_eq!(ends, [([0.5, 0.0, 0.5], StrideKind::Walk), ([2.5, 1.0, 0.5], StrideKind::Jump)]);
    /// # Ok::<(), blockshapes::QueryError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`World::foothold`], and [`TooManyCells`](QueryError::TooManyCells) if there are more than 32 strides. An error is the last
    /// item. The strides before it are sound, so at the border of a Minecraft level you can take those, and pass over
    /// [`NotLoaded`](QueryError::NotLoaded).
    #[inline]
    #[doc(alias = "getNeighbors", alias = "successors", alias = "neighbours")]
    pub fn strides(
        &self,
        gait: &Gait,
        from: Foothold,
    ) -> impl Iterator<Item = Result<Stride, QueryError>> + use<F> {
        let mut strides = Strides {
            column: from.column,
            heights: [0.0; MOST_STRIDES],
            ways: [(0, StrideKind::Walk); MOST_STRIDES],
            len: 0,
            next: 0,
            error: None,
        };
        if let Err(error) = find_strides(&self.move_query(), gait, from, &mut strides) {
            strides.error = Some(error);
        }
        strides
    }
}

fn find_strides<'shapes, F: BlockSource<'shapes>>(
    query: &Query<'_, F>,
    gait: &Gait,
    from: Foothold,
    strides: &mut Strides,
) -> Result<(), QueryError> {
    let walker = Walker::new(query, gait, from.feet())?;
    let mut patch = Patch::new(from);
    patch.gather(query, &walker);
    let sides = if gait.has_diagonals { 0xff } else { 0x0f };
    let sides = cubes::add_strides(&patch, &walker, sides, strides);
    if sides != 0 {
        add_strides_among_boxes(query, &mut patch, &walker, sides, strides)?;
    }
    let source = query.free_source();
    if source.has_unloaded_cubes(Internal, strides.ground(&walker)) {
        strides.retain(|to| !walker.is_on_unloaded(query, to));
    }
    Ok(())
}

#[inline(never)]
fn add_strides_among_boxes<'shapes, F: BlockSource<'shapes>>(
    query: &Query<'_, F>,
    patch: &mut Patch,
    walker: &Walker,
    sides: u8,
    strides: &mut Strides,
) -> Result<(), QueryError> {
    let [bottom, top] = patch.heights;
    if bottom < top {
        patch.add_cubes_as_boxes(walker);
    }
    let mut course = Course::new(query, patch, walker);
    let Some(roof) = course.roof_over_the_start()? else {
        return Ok(());
    };
    for side in ones(sides.into()) {
        course.turn_to(side as u8);
        if let Err(error) = course.add_strides(roof, strides) {
            strides.error.get_or_insert(error);
        }
    }
    Ok(())
}

/// A gait that has been checked, as the solid of one world meets it.
struct Walker {
    /// Half the width of the body, once it is shrunk by the world's tolerance.
    radius: f64,
    /// From the feet to the top of the shrunk body.
    height: f64,
    tolerance: f64,
    step: f64,
    jump: f64,
    drop: f64,
}

impl Walker {
    #[inline]
    fn new<F>(query: &Query<'_, F>, gait: &Gait, feet: [f64; 3]) -> Result<Walker, QueryError> {
        let tolerance = query.settings().tolerance;
        query
            .settings()
            .check(Aabb::from_feet(feet, gait.width, gait.height))?;
        check_point([gait.step_height, gait.jump_height, gait.max_drop])?;
        Ok(Walker {
            radius: greater(gait.width / 2.0 - tolerance, SMALLEST / 2.0),
            height: greater(gait.height - tolerance, tolerance + SMALLEST),
            tolerance,
            step: greater(gait.step_height, 0.0),
            jump: greater(gait.jump_height, 0.0),
            drop: greater(gait.max_drop, 0.0),
        })
    }

    /// The shrunk body's footprint at `feet`, between two heights.
    #[inline]
    fn shaft(&self, [x, _, z]: [f64; 3], bottom: f64, top: f64) -> Aabb {
        Aabb::new(
            [x - self.radius, bottom, z - self.radius],
            [x + self.radius, top, z + self.radius],
        )
    }

    /// Is any of the ground under a foothold a cube that stands in for what is not loaded?
    fn is_on_unloaded<'shapes, F: BlockSource<'shapes>>(
        &self,
        query: &Query<'_, F>,
        at: Foothold,
    ) -> bool {
        let under = self.shaft(at.feet(), at.height - 1.0, at.height);
        f64::from(floor(at.height)) == at.height
            && query
                .free_source()
                .has_unloaded_cubes(Internal, CellRange::intersecting(under))
    }
}

/// The strides from one foothold, which are all found at once.
struct Strides {
    column: [i32; 2],
    heights: [f64; MOST_STRIDES],
    /// Each has an index into [`SIDES`].
    ways: [(u8, StrideKind); MOST_STRIDES],
    len: usize,
    next: usize,
    error: Option<QueryError>,
}

impl Strides {
    #[inline]
    fn push(&mut self, side: u8, kind: StrideKind, height: f64) {
        if self.len < MOST_STRIDES {
            (self.heights[self.len], self.ways[self.len]) = (height, (side, kind));
            self.len += 1;
        } else {
            self.error = Some(QueryError::TooManyCells);
        }
    }

    #[inline]
    fn get(&self, index: usize) -> Stride {
        let (side, kind) = self.ways[index % MOST_STRIDES];
        let ([x, z], [dx, dz]) = (self.column, SIDES[usize::from(side) % 8]);
        Stride {
            to: Foothold::new([x + dx, z + dz], self.heights[index % MOST_STRIDES]),
            kind,
        }
    }

    /// Cells that include the ground under the end of every stride.
    #[inline]
    fn ground(&self, walker: &Walker) -> CellRange {
        let heights = self.heights[..self.len].iter();
        let (low, high) = heights.fold((self.heights[0], self.heights[0]), |(low, high), &at| {
            (lesser(at, low), greater(at, high))
        });
        let under = walker.shaft(Foothold::new(self.column, 0.0).feet(), low, high);
        CellRange::intersecting(under.inflate(1.0))
    }

    fn retain(&mut self, keeps: impl Fn(Foothold) -> bool) {
        for index in 0..core::mem::take(&mut self.len) {
            if keeps(self.get(index).to) {
                self.push(self.ways[index].0, self.ways[index].1, self.heights[index]);
            }
        }
    }
}

impl Iterator for Strides {
    type Item = Result<Stride, QueryError>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if self.next == self.len {
            return self.error.take().map(Err);
        }
        self.next += 1;
        Some(Ok(self.get(self.next - 1)))
    }
}
