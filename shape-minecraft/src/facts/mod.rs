//! What Minecraft works out for a state from its shapes. Each answer is a lookup in a table that the compiler has
//! filled.

mod faces;
mod packed;
mod rules;
mod traits;

use blockshapes::__private::shared::entries;
use blockshapes::Direction;

use crate::{Fluid, Version};
pub(crate) use faces::{FluidFaces, LightFaces};
pub(crate) use packed::{Facts, Flag};
pub(crate) use rules::{Derived, Layers, derive};
pub(crate) use traits::{Group, Holds, Quirk};

impl Version {
    /// The facts of a state, or none at all if the version lacks the state. The caller must fail on such a state by other means.
    #[inline]
    pub(crate) fn facts(&self, state: u32) -> Facts {
        Facts(self.facts.get(state as usize).copied().unwrap_or(0))
    }

    /// The state, for a method that cannot return an error. Panics if the version lacks the state.
    #[inline]
    #[track_caller]
    pub(crate) fn expect_known(&self, state: u32) -> u32 {
        if state as usize >= self.facts.len() {
            self.refuse(state);
        }
        state
    }

    #[cold]
    #[track_caller]
    fn refuse(&self, state: u32) -> ! {
        panic!(
            "Minecraft {} has no state {state}; its ids are 0..{}",
            self.name,
            self.facts.len()
        )
    }

    #[inline]
    #[track_caller]
    fn expect_facts(&self, state: u32) -> Facts {
        self.facts(self.expect_known(state))
    }

    /// The fluid that a state holds: that of water and lava, and a source of water in what is waterlogged,
    /// kelp, seagrass and bubble columns. A cauldron holds none.
    #[doc(alias = "getFluidState")]
    #[inline]
    #[must_use]
    #[track_caller]
    pub fn fluid(&self, state: u32) -> Option<Fluid> {
        self.expect_facts(state).fluid()
    }

    /// Do the touching faces of two states stop light that goes from one to the other, in `direction`?
    ///
    /// A full cube has no such faces: it stops light by its [dampening](Version::light_dampening) alone,
    /// and so does not stop its own.
    ///
    /// ```
    /// use blockshapes_minecraft::blockshapes::Direction::{Down, East};
    /// use blockshapes_minecraft::v26_1::{Air, Glowstone, OakSlab, VERSION};
    ///
    /// /// The light that reaches the next cell.
    /// fn spread(light: u8, from: u32, to: u32, direction: blockshapes::Direction) -> u8 {
    ///     match VERSION.stops_light(from, to, direction) {
    ///         true => 0,
    ///         false => light.saturating_sub(VERSION.light_dampening(to).max(1)),
    ///     }
    /// }
    /// let (glowstone, air, slab) = (Glowstone.state(), Air.state(), OakSlab::default().state());
    /// assert_eq!([spread(15, glowstone, air, East), spread(15, air, glowstone, East)], [14, 0]);
    /// assert_eq!([spread(15, slab, air, East), spread(15, slab, air, Down)], [14, 0]);
    /// ```
    #[doc(alias = "shapeOccludes")]
    #[inline]
    #[must_use]
    #[track_caller]
    pub fn stops_light(&self, from: u32, to: u32, direction: Direction) -> bool {
        let [from, to] = [self.expect_facts(from), self.expect_facts(to)].map(Facts::light_faces);
        self.light_faces.seal(from, to, direction)
    }

    /// Do the touching faces of two states stop a fluid that goes from one to the other, in `direction`? They do if
    /// their collision shapes together cover the square between them. The answer is the same both ways, and for
    /// any fluid. Whether a block can hold the fluid is another question, for the server's own registry.
    ///
    /// A shape that sticks out past a side of its cell has no face there, so the top of a fence stops nothing.
    ///
    /// ```
    /// use blockshapes_minecraft::blockshapes::Direction::{Down, East};
    /// use blockshapes_minecraft::v26_1::{Air, OakSlab, VERSION};
    ///
    /// let slab = OakSlab::default().state();
    /// assert!(VERSION.stops_fluid(slab, Air.state(), Down) && !VERSION.stops_fluid(slab, Air.state(), East));
    /// ```
    #[doc(alias = "canPassThroughWall", alias = "mergedFaceOccludes")]
    #[inline]
    #[must_use]
    #[track_caller]
    pub fn stops_fluid(&self, from: u32, to: u32, direction: Direction) -> bool {
        let entries = entries(self.collision());
        let [from, to] = [self.expect_known(from), self.expect_known(to)]
            .map(|state| u16::from_le_bytes(entries[state as usize]).into());
        self.fluid_faces.seal(from, to, direction)
    }

    /// 15, 1 or 0. Light that enters the state's cell loses this much, but at least 1. Full sky light goes
    /// down unchanged only where it is 0.
    #[doc(
        alias = "getLightDampening",
        alias = "getLightBlock",
        alias = "opacity"
    )]
    #[inline]
    #[must_use]
    #[track_caller]
    pub fn light_dampening(&self, state: u32) -> u8 {
        self.expect_facts(state).dampening()
    }

    /// Minecraft's "legacy solid", which decides such things as whether a sign can hang on a block. It is
    /// mostly true where the collision shape is large, or a block high.
    #[doc(alias = "isSolid", alias = "legacySolid")]
    #[inline]
    #[must_use]
    #[track_caller]
    pub fn is_solid(&self, state: u32) -> bool {
        self.expect_facts(state).is(Flag::Solid)
    }

    /// Does a state count for the heightmaps, and hold back a fluid? All that are [solid](Version::is_solid)
    /// do, but for cobwebs and bamboo saplings. From 26.3 standing and wall signs do not either, though they still
    /// hold back a fluid.
    #[doc(alias = "blocksMotion")]
    #[inline]
    #[must_use]
    #[track_caller]
    pub fn blocks_motion(&self, state: u32) -> bool {
        self.expect_facts(state).is(Flag::BlocksMotion)
    }

    /// Can a state be powered, and pass that on?
    #[doc(alias = "isRedstoneConductor")]
    #[inline]
    #[must_use]
    #[track_caller]
    pub fn conducts_redstone(&self, state: u32) -> bool {
        self.expect_facts(state).is(Flag::ConductsRedstone)
    }

    /// Does a state cover the screen of a player whose eyes are in it?
    #[doc(alias = "isViewBlocking")]
    #[inline]
    #[must_use]
    #[track_caller]
    pub fn blocks_view(&self, state: u32) -> bool {
        self.expect_facts(state).is(Flag::BlocksView)
    }
}
