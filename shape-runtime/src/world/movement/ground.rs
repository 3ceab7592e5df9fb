//! The block that an entity stands on.

use core::hint::select_unpredictable as select;

use crate::aabb::{greater, keep_least, lesser, on_every_axis, squared_distance};
use crate::query::Fault;
use crate::world::query::Query;
use crate::world::{BlockSource, World};
use crate::{Aabb, EPSILON, Placed, QueryError};

/// How far under the feet the supporting block is looked for.
pub const SOLE: f64 = 1e-6;

impl<'shapes, F: BlockSource<'shapes>> World<'_, F> {
    /// The cell of the block that `aabb` stands on now.
    ///
    /// Of the blocks within 1e-6 under the feet, or within the tolerance if that is more, it is the
    /// one whose cell has its centre nearest to the feet. Ties go to the greatest y, then z, then x.
    /// An entity in the air has none, and nor has one that stands only on an obstacle.
    ///
    /// A Minecraft server needs `Version::supporting` in `blockshapes-minecraft`, which also counts a block
    /// that was just walked off.
    ///
    /// ```
    /// # use blockshapes::{Aabb, Shape, World};
    /// let pillar = World::new(Aabb::CELL, |cell| {
    ///     if cell == [0, -1, 0] { Shape::cube() } else { Shape::empty() }.at(cell)
    /// });
    /// let over_the_edge = Aabb::from_feet([1.2, 0.0, 0.5], 0.6, 1.8);
    /// assert_eq!(pillar.supporting(over_the_edge), Ok(Some([0, -1, 0])));
    /// ```
    ///
    /// # Errors
    ///
    /// If the box is inverted, not finite, beyond 2^28 or covers more than 2^20 cells, or if any of
    /// it stands on an unknown state.
    #[doc(alias = "findSupportingBlock")]
    pub fn supporting(&self, aabb: Aabb) -> Result<Option<[i32; 3]>, QueryError> {
        self.settings.check(aabb)?;
        let query = self.query();
        let footing = query.footing(aabb)?;
        let sole = under(aabb.translate(footing.shift), SOLE, footing.tolerance);
        query.nearest_block(&sole, aabb.feet(), 0.0)
    }
}

impl<'shapes, F: BlockSource<'shapes>> Query<'_, F> {
    /// Among the blocks that intersect `sole`, the cell whose centre is nearest to `feet`. Any block but a cube must
    /// share more than `depth` with the sole on each axis.
    #[inline(always)]
    fn nearest_block(
        &self,
        sole: &Aabb,
        feet: [f64; 3],
        depth: f64,
    ) -> Result<Option<[i32; 3]>, QueryError> {
        let mut nearest = Nearest {
            feet,
            distance: f64::INFINITY,
            yzx: [0; 3],
            fault: None,
        };
        self.for_each_cube_and_other(
            &self.around(*sole),
            &mut nearest,
            #[inline(always)]
            |nearest, cell| nearest.offer(cell, true),
            |nearest, block| match block.fault() {
                None => nearest.offer(block.cell(), reaches_into(block, sole, depth)),
                Some(fault) if block.intersects_box(*sole) => {
                    keep_least(&mut nearest.fault, (block.cell(), fault));
                }
                Some(_) => {}
            },
        )?;
        let [y, z, x] = nearest.yzx;
        match nearest.fault {
            Some((cell, fault)) => Err(fault.error(cell)),
            None => Ok((nearest.distance.is_finite() & sole.has_volume()).then_some([x, y, z])),
        }
    }
}

/// The block that is nearest to the feet so far.
struct Nearest {
    feet: [f64; 3],
    /// From the feet to the centre of its cell, squared.
    distance: f64,
    /// Its cell, with the coordinates in the order in which they break ties.
    yzx: [i32; 3],
    fault: Option<([i32; 3], Fault)>,
}

impl Nearest {
    /// Which blocks count, and which is nearer, are too random to branch on. Ties are rare.
    #[inline(always)]
    fn offer(&mut self, [x, y, z]: [i32; 3], counts: bool) {
        let centre = |at: i32| f64::from(at) + 0.5;
        let distance = squared_distance([centre(x), centre(y), centre(z)], self.feet);
        let mut wins = distance < self.distance;
        if distance == self.distance {
            wins = [y, z, x] > self.yzx;
        }
        wins &= counts;
        let [old_y, old_z, old_x] = self.yzx;
        self.yzx = [
            select(wins, y, old_y),
            select(wins, z, old_z),
            select(wins, x, old_x),
        ];
        self.distance = select(wins, distance, self.distance);
    }
}

#[inline(always)]
fn reaches_into(block: Placed<'_>, sole: &Aabb, depth: f64) -> bool {
    let depth = if block.shape().is_cube() { 0.0 } else { depth };
    let mut reaches = false;
    block.for_each_box_near(*sole, |part| {
        reaches |= on_every_axis(|axis| {
            greater(part.min[axis], sole.min[axis]) < lesser(part.max[axis], sole.max[axis]) - depth
        });
    });
    reaches
}

/// The rule of [`World::supporting`] as Minecraft has it, for any `sole`. The world's tolerance plays no part. In its
/// place, any block but a cube must be more than 1e-7 into the sole.
#[inline(always)]
pub fn block_underfoot<'shapes>(
    world: &World<'_, impl BlockSource<'shapes>>,
    sole: Aabb,
    feet: [f64; 3],
) -> Result<Option<[i32; 3]>, QueryError> {
    let settings = &world.settings;
    match !settings.has_f32_positions & sole.has_volume() && settings.check(sole).is_ok() {
        true => world.query().nearest_block(&sole, feet, EPSILON),
        false => block_under_the_core(&world.by_ref().with_tolerance(0.0), sole, feet),
    }
}

/// The same, for bad input and for a world of `f32` positions, where the sole is shrunk by their rounding.
#[cold]
fn block_under_the_core<'shapes>(
    world: &World<'_, impl BlockSource<'shapes>>,
    sole: Aabb,
    feet: [f64; 3],
) -> Result<Option<[i32; 3]>, QueryError> {
    world.settings.check(sole)?;
    let query = world.query();
    let core = query.core(sole);
    match core.has_volume() {
        true => query.nearest_block(&core, feet, if core == sole { EPSILON } else { 0.0 }),
        false => Ok(None),
    }
}

/// The core of the strip under a box. It is never so thin that the tolerance swallows it.
#[inline]
pub(super) fn under(aabb: Aabb, depth: f64, tolerance: f64) -> Aabb {
    let mut strip = aabb.inflate(-tolerance);
    strip.max[1] = aabb.min[1] - tolerance;
    strip.min[1] = aabb.min[1] - greater(depth - tolerance, 2.0 * tolerance);
    strip
}
