//! One version of Minecraft, as a value.

use core::fmt;

use blockshapes::{Aabb, QueryError, StepRule, Table};

use crate::facts::LightFaces;
use crate::mover::DynamicBlocks;
use crate::piston::Pistons;

/// One version of Minecraft: its tables, and what it works out from them. Each version's module has one,
/// as `VERSION`, so a program can choose among them as it runs. Using one links all ten of its tables.
///
/// A state that the version lacks is an error in a method that returns a `Result`. In any other it counts as
/// air, except that rotating or mirroring it leaves it as it is.
///
/// ```
/// use blockshapes_minecraft::{Version, v26_1};
///
/// fn is_wet(version: &Version, description: &str) -> Option<bool> {
///     Some(version.fluid(version.collision().state(description).ok()?).is_some())
/// }
/// assert_eq!(is_wet(&v26_1::VERSION, "kelp"), Some(true));
/// ```
pub struct Version {
    pub(crate) name: &'static str,
    pub(crate) number: [u8; 3],
    pub(crate) dynamic: DynamicBlocks,
    pub(crate) pistons: Pistons,
    pub(crate) dynamic_collision: &'static Table,
    pub(crate) outline: &'static Table,
    pub(crate) support: &'static Table,
    pub(crate) interaction: &'static Table,
    pub(crate) light: &'static Table,
    pub(crate) occlusion: &'static Table,
    pub(crate) visual: &'static Table,
    pub(crate) inside: &'static Table,
    pub(crate) suffocation: &'static Table,
    pub(crate) effects: &'static Table,
    /// The bits of each state's facts.
    pub(crate) facts: &'static [u32],
    pub(crate) light_faces: &'static LightFaces,
}

impl Version {
    /// Such as `"26.2"`.
    #[must_use]
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// What stops an entity. For scaffolding and powder snow, see [`Mover`](crate::Mover).
    #[inline]
    #[must_use]
    pub const fn collision(&self) -> &'static Table {
        self.dynamic.collision
    }

    /// [`Version::collision`], with scaffolding and powder snow marked as [dynamic](Table::with_dynamic_states).
    /// Make section masks and their world with this table, and give the shapes with
    /// [`Mover::shape_at`](crate::Mover::shape_at).
    ///
    /// Marking states replaces the marks that a table has. To add your own, ask this one too:
    ///
    /// ```
    /// use blockshapes_minecraft::blockshapes::Table;
    /// use blockshapes_minecraft::v26_1::{COLLISION, DYNAMIC_COLLISION, Lava, PowderSnow};
    ///
    /// // A strider stands on lava.
    /// static TABLE: Table = COLLISION
    ///     .with_dynamic_states(|state| DYNAMIC_COLLISION.is_dynamic(state) || Lava::STATES.contains(&state));
    /// assert!(TABLE.is_dynamic(PowderSnow.state()) && TABLE.is_dynamic(Lava::STATES.start));
    /// ```
    #[inline]
    #[must_use]
    pub const fn dynamic_collision(&self) -> &'static Table {
        self.dynamic_collision
    }

    /// What a player aims at.
    #[inline]
    #[must_use]
    pub const fn outline(&self) -> &'static Table {
        self.outline
    }

    /// What holds a torch, a rail or a door.
    #[inline]
    #[must_use]
    pub const fn support(&self) -> &'static Table {
        self.support
    }

    /// Where a ray that hits a block reports another face.
    #[inline]
    #[must_use]
    pub const fn interaction(&self) -> &'static Table {
        self.interaction
    }

    /// What light cannot enter. For a step of light, see [`Version::stops_light`].
    #[inline]
    #[must_use]
    pub const fn light(&self) -> &'static Table {
        self.light
    }

    /// What hides a neighbour's face.
    #[inline]
    #[must_use]
    pub const fn occlusion(&self) -> &'static Table {
        self.occlusion
    }

    /// What stops a third-person camera.
    #[inline]
    #[must_use]
    pub const fn visual(&self) -> &'static Table {
        self.visual
    }

    /// Where an entity counts as in a block. It is a cube for most blocks, and for air.
    #[inline]
    #[must_use]
    pub const fn inside(&self) -> &'static Table {
        self.inside
    }

    /// What smothers an entity whose eyes are in it.
    #[inline]
    #[must_use]
    pub const fn suffocation(&self) -> &'static Table {
        self.suffocation
    }

    /// What acts on an entity that enters it, for [`Version::entered`]. It is a cube for a state that holds a
    /// fluid, the [inside](Version::inside) shape of a block that does something, such as fire or a pressure plate,
    /// and otherwise empty.
    #[inline]
    #[must_use]
    pub const fn effects(&self) -> &'static Table {
        self.effects
    }

    /// How its entities step up, for [`World::with_step_rule`](blockshapes::World::with_step_rule).
    #[inline]
    #[must_use]
    pub fn step_rule(&self) -> StepRule {
        match self.number >= [1, 21, 0] {
            true => StepRule::Current,
            false => StepRule::Legacy,
        }
    }

    /// The state that was found in `cell`, unless the version lacks it.
    #[inline]
    pub(crate) fn known(&self, state: u32, cell: [i32; 3]) -> Result<u32, QueryError> {
        if (state as usize) < self.facts.len() {
            return Ok(state);
        }
        self.refuse(state, cell).map(|_| state)
    }

    /// Only a world can make the error for an unknown state.
    #[cold]
    fn refuse(&self, state: u32, cell: [i32; 3]) -> Result<bool, QueryError> {
        let world = self.effects.world(|_| state);
        world.overlaps(Aabb::CELL.translate(cell.map(f64::from)))
    }
}

impl PartialEq for Version {
    fn eq(&self, other: &Version) -> bool {
        self.number == other.number
    }
}

impl Eq for Version {}

impl fmt::Debug for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Version").field(&self.name).finish()
    }
}
