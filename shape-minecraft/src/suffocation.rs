//! Whether an entity's head is in a wall.

use blockshapes::__private::shared::CellSet;
use blockshapes::{Aabb, BlockSource, QueryError, World};

use crate::Version;
use crate::cells::{is_in_cell, whole_cells};
use crate::facts::Flag;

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
    /// that the version lacks.
    #[doc(alias = "isInWall", alias = "suffocates")]
    #[inline]
    pub fn is_in_wall<'shapes>(
        &self,
        world: &World<'_, impl BlockSource<'shapes>>,
        state_at: impl Fn([i32; 3]) -> u32,
        eyes: impl Into<[f64; 3]>,
        width: f32,
    ) -> Result<bool, QueryError> {
        let width = f64::from(0.8 * width);
        let head = Aabb::from_center(eyes, [width, 1e-6, width]);
        if width < 0.0 {
            return Err(QueryError::Inverted);
        }
        let mut meets_another = false;
        let cubes = CellSet::of_cubes(world, head, |block| meets_another |= block.overlaps(head));
        match cubes.is_some_and(|cubes| cubes.is_empty()) && !meets_another {
            true => Ok(false),
            false => self.is_smothered(world, state_at, head),
        }
    }

    #[inline(never)]
    fn is_smothered<'shapes>(
        &self,
        world: &World<'_, impl BlockSource<'shapes>>,
        state_at: impl Fn([i32; 3]) -> u32,
        head: Aabb,
    ) -> Result<bool, QueryError> {
        crate::ground::check(head, [])?;
        // The head is thinner than some worlds' tolerance, and its cells are not.
        for block in world.collisions(whole_cells(head)) {
            let block = block?;
            let cell = block.cell();
            if is_in_cell(head, cell)
                && block.overlaps(head)
                && self
                    .facts(self.known(state_at(cell), cell)?)
                    .is(Flag::Suffocates)
            {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
