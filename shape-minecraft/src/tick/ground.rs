//! What is under an entity's feet, as Minecraft finds it.

use blockshapes::__private::shared::{CellRange, Neighbourhood};
use blockshapes::{Aabb, BlockSource, QueryError, World};

use crate::checks::check;
use crate::facts::Quirk;
use crate::version::Layer;
use crate::{EPSILON, Version};

/// How far under the feet the supporting block is looked for.
const SOLE: f64 = 1e-6;
/// How far under the feet friction comes from.
const FRICTION_DEPTH: f64 = 0.500_001_f32 as f64;
/// How far under an item or an orb the block is that gives it friction.
const ITEM_FRICTION_DEPTH: f64 = 0.999_999_f32 as f64;
/// How far under the feet the block is that an entity lands on.
const LANDING_DEPTH: f64 = 0.2_f32 as f64;
/// The height of a fence, a wall and a shut fence gate, which are the only blocks that tall.
const FENCE_HEIGHT: f64 = 1.5;

/// A block, and where it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct BlockAt {
    /// The block's cell.
    pub cell: [i32; 3],
    /// The block's state id.
    pub state: u32,
}

/// The blocks under an entity after a move.
#[derive(Clone, Copy)]
pub(crate) struct Underfoot {
    pub(crate) supporting: Option<BlockAt>,
    pub(crate) friction: BlockAt,
    pub(crate) landing: BlockAt,
}

impl Underfoot {
    #[inline]
    pub(crate) fn all_in(block: BlockAt) -> Underfoot {
        Underfoot {
            supporting: Some(block),
            friction: block,
            landing: block,
        }
    }
}

impl Version {
    /// The cell of the block that an entity on the ground stands on. `aabb` is where it is after it has `moved`.
    ///
    /// Of the blocks within 1e-6 under the feet, the answer is the one whose cell has its centre nearest to the feet.
    /// Ties go to the greatest y, then z, then x. If there is none, the rule looks again where the entity was
    /// before the level part of its move, so a block that it has just walked off still counts.
    ///
    /// Minecraft does not look again if it also found nothing in the last tick. In that case, give a move of
    /// zero. An entity that is not on the ground has no supporting block, so do not call this for one.
    ///
    /// # Errors
    ///
    /// As for [`World::collisions`], of the places where it looks. If the move is not finite. If the world is of
    /// another version, or of another layer than collision.
    #[doc(alias = "checkSupportingBlock", alias = "mainSupportingBlockPos")]
    pub fn supporting<'shapes>(
        &self,
        world: &World<'_, impl BlockSource<'shapes>>,
        aabb: Aabb,
        moved: impl Into<[f64; 3]>,
    ) -> Result<Option<[i32; 3]>, QueryError> {
        let (moved, near) = (moved.into(), Neighbourhood::of_world(world));
        self.check_label(near.label(), Layer::Collision)?;
        check(aabb, moved)?;
        supporting(aabb, Some(moved), |sole| {
            if near.without_rounding(sole) == sole {
                return Neighbourhood::nearest_block(&near, sole, aabb.feet(), EPSILON);
            }
            // In a world of `f32` positions, the sole is too thin to meet anything.
            world.supporting(Aabb::new(
                [sole.min[0], aabb.min[1], sole.min[2]],
                [sole.max[0], aabb.max[1], sole.max[2]],
            ))
        })
    }

    /// The cell whose block gives an entity its friction, speed and jump, given its [`supporting`](Version::supporting)
    /// block. The cell is just over half a block under the feet, so it finds the ice under a carpet.
    ///
    /// The cell is in the column of the supporting block, if there is one. If that block is a wall or a fence
    /// gate, the answer is that block's own cell. Items and orbs look further down, and are not covered. A coordinate
    /// that is out of the range of a cell is clamped to it, and a NaN counts as 0.
    #[doc(alias = "getBlockPosBelowThatAffectsMyMovement", alias = "getOnPos")]
    #[inline]
    #[must_use]
    pub fn friction_cell(
        &self,
        state_at: impl Fn([i32; 3]) -> u32,
        feet: impl Into<[f64; 3]>,
        supporting: Option<[i32; 3]>,
    ) -> [i32; 3] {
        let [x, y, z] = feet.into();
        let floor = |at: f64| libm::floor(at) as i32;
        let [x, _, z] = supporting.unwrap_or_else(|| [floor(x), 0, floor(z)]);
        let under = [x, floor(y - FRICTION_DEPTH), z];
        self.cell_under(under, FRICTION_DEPTH, supporting, |cell| {
            self.expect_known(state_at(cell))
        })
    }

    /// The blocks under feet at this position, given the cell of the supporting block.
    #[inline]
    pub(crate) fn underfoot(
        &self,
        [x, y, z]: [f64; 3],
        is_item: bool,
        supporting: Option<[i32; 3]>,
        state_at: impl Fn([i32; 3]) -> Result<u32, QueryError>,
    ) -> Result<Underfoot, QueryError> {
        let friction_depth = [FRICTION_DEPTH, ITEM_FRICTION_DEPTH][usize::from(is_item)];
        let [landing_y, friction_y] = [
            CellRange::floor(y - LANDING_DEPTH),
            CellRange::floor(y - friction_depth),
        ];
        let cell @ [x, _, z] =
            supporting.unwrap_or_else(|| [CellRange::floor(x), landing_y, CellRange::floor(z)]);
        // The three blocks are in one column, and are usually one block.
        let first = BlockAt {
            cell,
            state: state_at(cell)?,
        };
        let (mut landing, mut friction) = (first, first);
        if (landing_y != cell[1]) | (friction_y != cell[1]) {
            landing.cell = self.cell_under([x, landing_y, z], LANDING_DEPTH, supporting, |_| {
                first.state
            });
            friction.cell = self.cell_under([x, friction_y, z], friction_depth, supporting, |_| {
                first.state
            });
            if landing.cell[1] != cell[1] {
                landing.state = state_at(landing.cell)?;
            }
            friction.state = if friction.cell[1] == landing.cell[1] {
                landing.state
            } else {
                state_at(friction.cell)?
            };
        }
        Ok(Underfoot {
            supporting: supporting.map(|_| first),
            friction,
            landing,
        })
    }

    /// `under` is the cell that is `depth` under the feet. Moves that cell into the column of the supporting block, if there
    /// is one. A wall or a fence gate that supports the body is the answer itself, and so is a fence if the depth is at
    /// most 0.5.
    #[inline]
    fn cell_under(
        &self,
        under: [i32; 3],
        depth: f64,
        supporting: Option<[i32; 3]>,
        state_at: impl FnOnce([i32; 3]) -> u32,
    ) -> [i32; 3] {
        let is_raised = |state: u32| {
            let top = || {
                self.collision()
                    .get(state)?
                    .bounds()
                    .map(|bounds| bounds.max[1])
            };
            self.facts(state).has(Quirk::Raised) || depth <= 0.5 && top() == Some(FENCE_HEIGHT)
        };
        match supporting {
            Some(cell) if cell[1] == under[1] || is_raised(state_at(cell)) => cell,
            Some([x, _, z]) => [x, under[1], z],
            None => under,
        }
    }
}

/// The supporting block of a body at `aabb`. If there is none and `moved` is given, the search is made again from before the
/// level part of that move. `nearest_in` gives the nearest block that a sole reaches into.
#[inline]
pub(crate) fn supporting(
    aabb: Aabb,
    mut moved: Option<[f64; 3]>,
    nearest_in: impl Fn(Aabb) -> Result<Option<[i32; 3]>, QueryError>,
) -> Result<Option<[i32; 3]>, QueryError> {
    let mut sole = aabb;
    [sole.min[1], sole.max[1]] = [aabb.min[1] - SOLE, aabb.min[1]];
    loop {
        match (nearest_in(sole)?, moved.take()) {
            (None, Some([dx, _, dz])) if [dx, dz] != [0.0; 2] => {
                sole = sole.translate([-dx, 0.0, -dz])
            }
            (found, _) => return Ok(found),
        }
    }
}
