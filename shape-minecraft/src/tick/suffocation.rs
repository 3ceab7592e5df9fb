//! Whether an entity's head is in a wall.

use blockshapes::__private::shared::{CellRange, Neighbourhood, Solids};
use blockshapes::{Aabb, BlockSource, QueryError, World};

use crate::checks::check;
use crate::facts::Flag;
use crate::tick::budget::Budget;
use crate::version::Layer;
use crate::{EPSILON, Version};

/// The box around an entity's eyes that a wall must overlap.
#[inline(always)]
pub(crate) fn head(eyes: [f64; 3], width: f32) -> Aabb {
    let width = f64::from(0.8 * width);
    Aabb::from_center(eyes, [width, 1e-6, width])
}

impl Version {
    /// Is an entity of this width suffocating? `world` is of collision, for any entity. `state_at` is asked only
    /// where the head meets a block, and no section is held then.
    ///
    /// The head is a box around the eyes that is 0.8 times the width across, and 1e-6 high. It suffocates if it
    /// overlaps the [suffocation](Version::suffocation) shape of a cell that it is in. Minecraft does not ask
    /// this of an entity that is asleep or has no physics.
    ///
    /// ```
    /// use blockshapes_minecraft::v26_1::{COLLISION, Glass, Sand, VERSION};
    ///
    /// let is_in = |state: u32| VERSION.is_in_wall(&COLLISION.world(|_| state), |_| state, [0.5, 1.62, 0.5], 0.6);
    /// assert_eq!([Sand.state(), Glass.state()].map(is_in), [Ok(true), Ok(false)]);
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`World::collisions`], of the head, so also if the width is negative. If `state_at` gives a state
    /// that the version lacks. If the world is of another version, or of another layer than collision.
    #[doc(alias = "isInWall", alias = "suffocates")]
    #[inline]
    pub fn is_in_wall<'shapes>(
        &self,
        world: &World<'_, impl BlockSource<'shapes>>,
        state_at: impl Fn([i32; 3]) -> u32,
        eyes: impl Into<[f64; 3]>,
        width: f32,
    ) -> Result<bool, QueryError> {
        let (head, near) = (head(eyes.into(), width), Neighbourhood::of_world(world));
        self.check_label(near.label(), Layer::Collision)?;
        check(head, [])?;
        match near.own_blocks_intersect(head) {
            Some(false) => Ok(false),
            _ => self.is_smothered_in(world, state_at, &{ head }),
        }
    }

    /// Suffocation, by the blocks whose shapes in `world` meet the head.
    #[inline(never)]
    fn is_smothered_in<'shapes>(
        &self,
        world: &World<'_, impl BlockSource<'shapes>>,
        state_at: impl Fn([i32; 3]) -> u32,
        &head: &Aabb,
    ) -> Result<bool, QueryError> {
        let near = Neighbourhood::of_world(world);
        self.is_smothered(head, |cell| {
            let mut meets_the_head = false;
            let within = Aabb::CELL.translate(cell.map(f64::from)).intersection(head);
            if let Some(within) = within {
                near.for_each_part(within, |part| {
                    meets_the_head |=
                        part.cell == cell && part.aabb().intersects(head.inflate(-EPSILON));
                })?;
            }
            meets_the_head
                .then(|| self.known(state_at(cell), cell))
                .transpose()
        })
    }

    /// The rule itself. `state_at` gives a state that the version has, or `None` if the cell's block surely misses
    /// the head.
    #[inline(never)]
    pub(crate) fn is_smothered(
        &self,
        head: Aabb,
        state_at: impl Fn([i32; 3]) -> Result<Option<u32>, QueryError>,
    ) -> Result<bool, QueryError> {
        let cells = CellRange::holding(head);
        Budget::default().spend(cells.count().saturating_mul(Budget::LOOKUP))?;
        for cell in cells.cells() {
            if let Some(state) = state_at(cell)?
                && self.facts(state).is(Flag::Suffocates)
                && self.collision().at(state, cell).overlaps(head)
            {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
