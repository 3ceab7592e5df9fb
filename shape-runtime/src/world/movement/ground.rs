//! The block that an entity stands on.

use core::hint::select_unpredictable as select;

use crate::math::{greater, squared_distance};
use crate::world::neighbourhood::{Detail, Nearby, Neighbourhood, Probe, Solids};
use crate::world::{BlockSource, World};
use crate::{Aabb, QueryError};

/// How far under the feet the supporting block is looked for.
pub(super) const SOLE: f64 = 1e-6;

impl<'shapes, F: BlockSource<'shapes>> World<'_, F> {
    /// The cell of the block that `aabb` stands on now.
    ///
    /// Of the blocks within 1e-6 under the feet, or within the [tolerance](World::with_tolerance) if that is more, the
    /// answer is the one whose cell has its centre nearest to the feet. Ties go to the greatest y, then z, then x. An entity
    /// in the air has none, and nor has one that stands only on an obstacle.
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
        let error = query.rounding(aabb).error(aabb);
        if error != [0.0; 3] {
            return Nearby::new(query)
                .supporting_after_rounding(&aabb.copied_for_slow_path(), error);
        }
        let sole = under(aabb, SOLE, self.settings.tolerance);
        if !sole.has_volume() {
            return Ok(None);
        }
        Neighbourhood::nearest_block(&query, sole, aabb.feet(), 0.0)
    }
}

impl<'shapes, F: BlockSource<'shapes>> Nearby<'_, F> {
    /// [`World::supporting`], of a box whose sides may each be off by `error`.
    #[inline(never)]
    fn supporting_after_rounding(
        &mut self,
        &aabb: &Aabb,
        error: [f64; 3],
    ) -> Result<Option<[i32; 3]>, QueryError> {
        let tolerance = self.query.settings().tolerance;
        let sole_of =
            |aabb: Aabb| under(aabb, SOLE, tolerance).expand_towards([0.0, -error[1], 0.0]);
        let nearest = |near: &Self, sole: Aabb| match sole.has_volume() {
            true => Neighbourhood::nearest_block(near, sole, aabb.feet(), 0.0),
            false => Ok(None),
        };
        let (whole, mut inner) = (sole_of(aabb), sole_of(aabb));
        for axis in [0, 2] {
            inner.min[axis] += error[axis];
            inner.max[axis] -= error[axis];
        }
        self.cover_in(Detail::Cells, whole);
        match nearest(self, inner)? {
            // Only the rim is over a block. That is the last of an edge, or else a wall that the box was rounded into.
            None if nearest(self, whole)?.is_some() => {
                nearest(self, sole_of(self.depenetrate(aabb, 0.0)?.aabb))
            }
            found => Ok(found),
        }
    }
}

impl Neighbourhood {
    /// Among the blocks that [reach into](crate::world::Part::reaches_into) `sole` by `depth`, the cell whose centre is nearest to
    /// `feet`. Ties go to the greatest y, then z, then x.
    #[inline]
    pub fn nearest_block(
        solids: &impl Solids,
        sole: Aabb,
        feet: [f64; 3],
        depth: f64,
    ) -> Result<Option<[i32; 3]>, QueryError> {
        let (probe, mut least, mut nearest) = (Probe::new(sole), f64::INFINITY, [0; 3]);
        solids.for_each_part(sole, |part| {
            if !part.intersects(&probe) {
                return;
            }
            let ([x, y, z], [old_x, old_y, old_z]) = (part.cell, nearest);
            let centre = |at: i32| f64::from(at) + 0.5;
            let distance = squared_distance([centre(x), centre(y), centre(z)], feet);
            // Which block is nearer is too random to branch on. Ties are rare.
            let mut wins = distance < least;
            if distance == least {
                wins = [y, z, x] > [old_y, old_z, old_x];
            }
            wins &= part.is_cube() || part.reaches_into(&sole, depth) & !part.is_obstacle();
            nearest = [
                select(wins, x, old_x),
                select(wins, y, old_y),
                select(wins, z, old_z),
            ];
            least = f64::from_bits(select(wins, distance.to_bits(), least.to_bits()));
        })?;
        Ok(((least < f64::INFINITY) & sole.has_volume()).then_some(nearest))
    }
}

/// The strip under a box, shrunk by the tolerance, but never so much that nothing is left.
#[inline]
pub(super) fn under(aabb: Aabb, depth: f64, tolerance: f64) -> Aabb {
    let mut strip = aabb.inflate(-tolerance);
    strip.max[1] = aabb.min[1] - tolerance;
    strip.min[1] = aabb.min[1] - greater(depth - tolerance, 2.0 * tolerance);
    strip
}
