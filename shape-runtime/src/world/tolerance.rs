//! How far a box may be inside a solid, and still count as only touching it.

use super::BlockSource;
use super::query::Query;
use super::source::{Internal, Source};
use crate::Aabb;
use crate::math::cell_of;
use crate::rounding::Rounding;

impl<'shapes, F: BlockSource<'shapes>> Query<'_, F> {
    /// Which rounding is allowed for around a box. The box must have been checked.
    #[inline(always)]
    pub(super) fn rounding(&self, aabb: Aabb) -> Rounding {
        if F::HAS_MASKS || !self.settings().asks_blocks_for_rounding {
            return self.settings().rounding;
        }
        let middle = aabb.center().map(cell_of);
        self.free_source().block(Internal, middle).rounding()
    }

    /// For each axis, how far a box may be into a solid and still only touch it.
    #[inline]
    pub(super) fn margins(&self, aabb: Aabb) -> [f64; 3] {
        let allowance = self.rounding(aabb).allowance(aabb);
        allowance.map(|part| part + self.settings().tolerance)
    }

    /// The box, shrunk by the margins. A box overlaps a solid only if the shrunk box intersects that solid.
    #[inline]
    pub(super) fn shrunk(&self, aabb: Aabb) -> Aabb {
        let unrounded = self.rounding(aabb).shrink(aabb);
        unrounded.inflate(-self.settings().tolerance)
    }
}
