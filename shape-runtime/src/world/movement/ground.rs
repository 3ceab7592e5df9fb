//! What is under an entity's feet: the block that it stands on, and the edges that it sneaks up to.

use core::cmp::Reverse;

use crate::aabb::{greater, keep_least, squared_distance};
use crate::world::checks::{check_box, check_point};
use crate::world::{BlockSource, World};
use crate::{Aabb, QueryError};

/// How far under the feet the supporting block is looked for.
const SOLE: f64 = 1e-6;
/// A sneaking move is cut back by this much at a time.
const BACK_OFF: f64 = 0.05;

impl<'shapes, F: BlockSource<'shapes>> World<'_, F> {
    /// The cell of the block that `aabb` stands on now.
    ///
    /// Of the blocks within 1e-6 under the feet, or within the tolerance if that is more, it is the
    /// one whose cell has its centre nearest to the feet. Ties go to the greatest y, then z, then x.
    /// An entity in the air has none, and nor has one that stands only on an obstacle.
    ///
    /// Minecraft also counts a block that was just walked off, and takes friction from further down:
    /// see `Version::supporting` and `Version::friction_cell` in `blockshapes-minecraft`.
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
        let mut nearest = None;
        query.for_each_block_meeting(sole, |block| {
            let cell @ [x, y, z] = block.cell();
            let centre = cell.map(|at| f64::from(at) + 0.5);
            let rank = (squared_distance(centre, aabb.feet()), Reverse([y, z, x]));
            keep_least(&mut nearest, (rank, cell));
        })?;
        Ok(nearest.map(|(_, cell)| cell))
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
    /// Minecraft's rule also depends on the entity's fall and on whether it says that it is on the
    /// ground: see `Version::sneak` in `blockshapes-minecraft`.
    ///
    /// # Errors
    ///
    /// As for [`World::overlaps`], of all the places that it tries together, so also if the move must
    /// be cut back by thousands of blocks. If the step height or the move is not finite.
    #[doc(alias = "crouch")]
    pub fn sneak(
        &self,
        aabb: Aabb,
        delta: impl Into<[f64; 3]>,
        step_height: f64,
    ) -> Result<[f64; 3], QueryError> {
        let delta @ [mut dx, dy, mut dz] = delta.into();
        self.settings.check(aabb)?;
        let query = self.query();
        check_point([0.0, step_height, 0.0])?;
        check_box(aabb.translate(delta))?;
        let footing = query.footing(aabb)?;
        let aabb = aabb.translate(footing.shift);
        let mut strip = under(aabb, greater(step_height, SOLE), footing.tolerance);
        if dy > 0.0 || !query.meets(strip)? {
            return Ok(delta);
        }
        // Enough must stay over the ground for the position to be rounded.
        let core = query.core(aabb);
        for axis in [0, 2] {
            [strip.min[axis], strip.max[axis]] = [core.min[axis], core.max[axis]];
        }
        let is_unsupported = |dx: f64, dz: f64| {
            query
                .meets(strip.translate([dx, 0.0, dz]))
                .map(|meets| !meets)
        };
        while dx != 0.0 && is_unsupported(dx, 0.0)? {
            dx = backed_off(dx);
        }
        while dz != 0.0 && is_unsupported(0.0, dz)? {
            dz = backed_off(dz);
        }
        while dx != 0.0 && dz != 0.0 && is_unsupported(dx, dz)? {
            [dx, dz] = [dx, dz].map(backed_off);
        }
        Ok([dx, dy, dz])
    }
}

/// The core of the strip under a box. It is never so thin that the tolerance swallows it.
fn under(aabb: Aabb, depth: f64, tolerance: f64) -> Aabb {
    let mut strip = aabb.inflate(-tolerance);
    strip.max[1] = aabb.min[1] - tolerance;
    strip.min[1] = aabb.min[1] - greater(depth - tolerance, 2.0 * tolerance);
    strip
}

fn backed_off(part: f64) -> f64 {
    if part.abs() <= BACK_OFF {
        0.0
    } else {
        part - BACK_OFF.copysign(part)
    }
}
