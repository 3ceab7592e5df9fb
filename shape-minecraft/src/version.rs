//! One version of Minecraft, as a value.

use core::fmt;

use blockshapes::__private::shared::derived_table;
use blockshapes::{QueryError, StepRule, Table};

use crate::facts::{FluidFaces, LightFaces};
use crate::mover::DynamicBlocks;
use crate::piston::Pistons;

/// One version of Minecraft: its tables, and what it works out from them. Each version's module has one,
/// as `VERSION`, so a program can choose among them as it runs. Using one links all ten of its tables.
///
/// A state that the version lacks is never taken for air or for a block. A method that returns a `Result` fails with
/// [`UnknownState`](QueryError::UnknownState). **Any other method panics,** as
/// [`Table::shape`] does. To check an id from a file or a packet, ask [`Table::get`].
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
    pub(crate) dynamic: &'static DynamicBlocks,
    pub(crate) pistons: Pistons,
    pub(crate) dynamic_collision: &'static Table,
    /// Collision, with all that depends on the entity marked as dynamic, for the masks of a level.
    pub(crate) level_collision: &'static Table,
    /// Outlines, with each state whose visual shape differs marked as dynamic, so that one mask serves both layers.
    pub(crate) level_sight: &'static Table,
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
    pub(crate) fluid_faces: &'static FluidFaces,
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
    /// Marking states replaces the marks that a table has. To add your own, ask this table too:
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

    /// Where an entity counts as in a block. The shape is a cube for most blocks, and for air.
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

    /// What acts on an entity that enters it, for [`Version::entered`]. The shape is a cube for a state that holds a
    /// fluid, the [inside](Version::inside) shape of a block that does something, such as fire or a pressure plate,
    /// and otherwise empty.
    #[inline]
    #[must_use]
    pub const fn effects(&self) -> &'static Table {
        self.effects
    }

    /// How the version's entities step up. A world that is made from one of the version's tables has this rule already. Give
    /// the rule to any other world with [`World::with_step_rule`](blockshapes::World::with_step_rule).
    #[inline]
    #[must_use]
    pub const fn step_rule(&self) -> StepRule {
        step_rule_of(self.number)
    }

    /// Is this version the one with this number, or a later one?
    #[inline(always)]
    pub(crate) const fn is_since(&self, number: [u8; 3]) -> bool {
        packed(self.number) >= packed(number)
    }

    /// The state that was found in `cell`, or an error if the version lacks that state.
    #[inline]
    pub(crate) fn known(&self, state: u32, cell: [i32; 3]) -> Result<u32, QueryError> {
        match (state as usize) < self.facts.len() {
            true => Ok(state),
            false => Err(QueryError::UnknownState { state, cell }),
        }
    }

    /// Refuses the label of a world's table, if that table is a built-in one of another version or layer.
    #[inline(always)]
    pub(crate) fn check_label(&self, label: u32, layer: Layer) -> Result<(), QueryError> {
        let is_own_version = label >> 8 == packed(self.number);
        match (label == 0) | is_own_version & ((layer == Layer::Any) | (label as u8 == layer as u8))
        {
            true => Ok(()),
            false => Err(QueryError::WrongTable),
        }
    }
}

/// The layers that rules tell apart.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Layer {
    /// The label of a table that is neither collision nor effects. A rule asks for `Any` if every layer will do.
    Any,
    Collision,
    Effects,
}

/// A table of the version with this number, whose worlds have that version's step rule, and know their version and layer.
pub(crate) const fn labelled(
    table: &Table,
    entries: &'static [[u8; 2]],
    number: [u8; 3],
    layer: Layer,
) -> Table {
    derived_table(
        table,
        entries,
        step_rule_of(number),
        packed(number) << 8 | layer as u32,
    )
}

#[inline]
const fn step_rule_of(number: [u8; 3]) -> StepRule {
    match packed(number) >= packed([1, 21, 0]) {
        true => StepRule::Current,
        false => StepRule::Legacy,
    }
}

/// A number that grows with the version.
#[inline(always)]
const fn packed([major, minor, patch]: [u8; 3]) -> u32 {
    u32::from_be_bytes([0, major, minor, patch])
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
