//! What is under an entity's feet: the block that it stands on, and the edges that it sneaks up to.

use core::array::from_fn;
use core::hint::select_unpredictable as select;

use super::nearby::{Boxes, Nearby};
use crate::aabb::{add, greater, lesser, squared_distance, sub};
use crate::world::cells::MARGIN;
use crate::world::checks::{check_box, check_point};
use crate::world::query::Query;
use crate::world::{BlockSource, World};
use crate::{Aabb, Placed, QueryError};

/// How far under the feet the supporting block is looked for.
pub const SOLE: f64 = 1e-6;
/// A sneaking move is cut back by this much at a time.
const BACK_OFF: f64 = 0.05;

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
        query.nearest_block(sole, aabb.feet(), |_| true)
    }

    /// `delta`, cut back so that a sneaking entity's move ends over ground. Pass the result to
    /// [`World::walk`].
    ///
    /// Ground is any block or obstacle within `step_height` under the feet, so a wall is none. The
    /// move shrinks by 0.05 at a time until it ends over ground: x alone, then z alone, then both.
    /// It is left as it is if the entity is rising, or has no ground under it to begin with.
    ///
    /// Only the end of the move is tested. If a wall stops it short, over a gap, the entity still falls.
    ///
    /// A Minecraft server needs `Version::sneak` in `blockshapes-minecraft`, which also depends on the entity's
    /// fall.
    ///
    /// # Errors
    ///
    /// As for [`World::overlaps`]. If all the places that it tries have more than 2^22 cells together, as when
    /// the move must be cut back by thousands of blocks. If the step height or the move is not finite.
    #[doc(alias = "crouch")]
    pub fn sneak(
        &self,
        aabb: Aabb,
        delta: impl Into<[f64; 3]>,
        step_height: f64,
    ) -> Result<[f64; 3], QueryError> {
        self.move_query().sneak(aabb, delta.into(), step_height)
    }
}

impl<'shapes, F: BlockSource<'shapes>> Query<'_, F> {
    #[inline]
    pub(in crate::world) fn sneak(
        &self,
        aabb: Aabb,
        delta @ [_, dy, _]: [f64; 3],
        step_height: f64,
    ) -> Result<[f64; 3], QueryError> {
        self.settings().check(aabb)?;
        check_point([0.0, step_height, 0.0])?;
        check_box(aabb.translate(delta))?;
        let footing = self.footing(aabb)?;
        let aabb = aabb.translate(footing.shift);
        if dy > 0.0 {
            return Ok(delta);
        }
        let at_start = under(aabb, greater(step_height, SOLE), footing.tolerance);
        // Enough of the box must stay over the ground that it is still there after its position is rounded.
        let (mut strip, core) = (at_start, self.core(aabb));
        for axis in [0, 2] {
            [strip.min[axis], strip.max[axis]] = [core.min[axis], core.max[axis]];
        }
        back_off(
            self.world(),
            strip,
            delta,
            || self.intersects_box(at_start),
            |dx, dz| Ok(!self.intersects_box(strip.translate([dx, 0.0, dz]))?),
        )
    }

    /// Among the blocks that intersect `sole` and that `counts` accepts, the cell whose centre is nearest to
    /// `feet`.
    #[inline(always)]
    fn nearest_block(
        &self,
        sole: Aabb,
        feet: [f64; 3],
        counts: impl Fn(Placed<'shapes>) -> bool,
    ) -> Result<Option<[i32; 3]>, QueryError> {
        let (mut least, mut nearest) = (f64::INFINITY, [0; 3]);
        self.for_each_block_in(
            sole,
            #[inline(always)]
            |block| {
                if counts(block) {
                    let [x, y, z] = block.cell();
                    let centre = |at: i32| f64::from(at) + 0.5;
                    let distance = squared_distance([centre(x), centre(y), centre(z)], feet);
                    // Which block is nearer is too random to branch on, and ties are rare.
                    let mut wins = distance < least;
                    if distance == least {
                        wins = (y, z, x) > (nearest[0], nearest[1], nearest[2]);
                    }
                    let [old_y, old_z, old_x] = nearest;
                    nearest = [
                        select(wins, y, old_y),
                        select(wins, z, old_z),
                        select(wins, x, old_x),
                    ];
                    least = lesser(distance, least);
                }
            },
        )?;
        let [y, z, x] = nearest;
        Ok(least.is_finite().then_some([x, y, z]))
    }
}

/// The rule of [`World::supporting`], for a caller that has its own `sole` and its own test of a block.
#[inline(always)]
pub fn block_underfoot<'shapes>(
    world: &World<'_, impl BlockSource<'shapes>>,
    sole: Aabb,
    feet: [f64; 3],
    counts: impl Fn(Placed<'shapes>) -> bool,
) -> Result<Option<[i32; 3]>, QueryError> {
    world.settings.check(sole)?;
    let query = world.query();
    let core = query.core(sole);
    match core.has_volume() {
        true => query.nearest_block(core, feet, counts),
        false => Ok(None),
    }
}

/// Cuts a sneaking move back for as long as the entity can fall at its end: x alone, then z alone, then both. It
/// does so only if the rule `applies`.
///
/// `strip` is the space under the entity in which ground counts. The blocks around a short move are gathered once,
/// and `can_fall` is asked only about a level move that leaves the strip barely touching them.
#[inline]
pub fn back_off<'shapes>(
    world: &World<'_, impl BlockSource<'shapes>>,
    strip: Aabb,
    delta @ [mut dx, dy, mut dz]: [f64; 3],
    applies: impl FnOnce() -> Result<bool, QueryError>,
    mut can_fall: impl FnMut(f64, f64) -> Result<bool, QueryError>,
) -> Result<[f64; 3], QueryError> {
    let query = world.query();
    let level = [dx, 0.0, dz];
    let mut boxes = Boxes::new();
    let nearby = Nearby::around(
        &query,
        &strip.expand_towards(level).inflate(2.0 * MARGIN),
        &mut boxes,
    );
    let surely_has_ground = |strip: Aabb| {
        let core = query.core(strip).inflate(-MARGIN);
        nearby
            .as_ref()
            .is_some_and(|nearby| core.has_volume() && nearby.intersects_box(core))
    };
    // Most moves stay over one block all the way.
    let throughout = Aabb::new(
        from_fn(|axis| strip.min[axis] + greater(level[axis], 0.0)),
        from_fn(|axis| strip.max[axis] + lesser(level[axis], 0.0)),
    );
    if surely_has_ground(throughout) || !applies()? {
        return Ok(delta);
    }
    let mut can_fall = |dx: f64, dz: f64| {
        let strip = strip.translate([dx, 0.0, dz]);
        let margins = [MARGIN, 0.0, MARGIN];
        let wider = Aabb::new(sub(strip.min, margins), add(strip.max, margins));
        match nearby
            .as_ref()
            .is_some_and(|nearby| wider.has_volume() && !nearby.intersects_box(wider))
        {
            true => Ok(true),
            false => Ok(!surely_has_ground(strip) && can_fall(dx, dz)?),
        }
    };
    while dx != 0.0 && can_fall(dx, 0.0)? {
        dx = backed_off(dx);
    }
    while dz != 0.0 && can_fall(0.0, dz)? {
        dz = backed_off(dz);
    }
    while dx != 0.0 && dz != 0.0 && can_fall(dx, dz)? {
        [dx, dz] = [dx, dz].map(backed_off);
    }
    Ok([dx, dy, dz])
}

/// The core of the strip under a box. It is never so thin that the tolerance swallows it.
#[inline]
fn under(aabb: Aabb, depth: f64, tolerance: f64) -> Aabb {
    let mut strip = aabb.inflate(-tolerance);
    strip.max[1] = aabb.min[1] - tolerance;
    strip.min[1] = aabb.min[1] - greater(depth - tolerance, 2.0 * tolerance);
    strip
}

#[inline]
fn backed_off(part: f64) -> f64 {
    if part.abs() <= BACK_OFF {
        0.0
    } else {
        part - BACK_OFF.copysign(part)
    }
}
