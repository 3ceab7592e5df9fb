//! What Minecraft works out for a state from its shapes.

use blockshapes::{Direction, Shape, Table};

use crate::traits::Quirk;
use crate::{Fluid, Version};

/// The least mean of the sizes of a solid block.
const SOLID_SIZE: f64 = 35.0 / 48.0;

#[inline]
fn shape_or_air(table: &Table, state: u32) -> &'static Shape {
    table.get(state).unwrap_or(Shape::empty())
}

impl Version {
    /// The fluid that a state holds: that of water and lava, and a source of water in what is waterlogged,
    /// kelp, seagrass and bubble columns. A cauldron holds none.
    #[doc(alias = "getFluidState")]
    #[inline]
    #[must_use]
    pub fn fluid(&self, state: u32) -> Option<Fluid> {
        self.traits(state).fluid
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
    pub fn stops_light(&self, from: u32, to: u32, direction: Direction) -> bool {
        let [from, to] = [from, to].map(|state| self.light_faces(state));
        from.face(direction).seals(to.face(direction.opposite()))
    }

    #[inline]
    fn light_faces(&self, state: u32) -> &'static Shape {
        let shape = shape_or_air(self.light, state);
        match shape.is_cube() && !self.traits(state).has(Quirk::FacedCube) {
            true => Shape::empty(),
            false => shape,
        }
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
    pub fn light_dampening(&self, state: u32) -> u8 {
        if shape_or_air(self.light, state).is_cube() {
            return 15;
        }
        let traits = self.traits(state);
        let is_full = shape_or_air(self.outline, state).is_cube() && !traits.has(Quirk::Clear);
        let is_wet = traits.fluid.is_some() && !traits.has(Quirk::ClearWhenWet);
        u8::from(is_full || is_wet || traits.has(Quirk::Dim))
    }

    /// Minecraft's "legacy solid", which decides such things as whether a sign can hang on a block. It is
    /// mostly true where the collision shape is large, or a block high.
    #[doc(alias = "isSolid", alias = "legacySolid")]
    #[inline]
    #[must_use]
    pub fn is_solid(&self, state: u32) -> bool {
        let traits = self.traits(state);
        let is_large = shape_or_air(self.collision(), state)
            .bounds()
            .is_some_and(|bounds| {
                let [x, y, z] = bounds.size();
                (x + y + z) / 3.0 >= SOLID_SIZE || y >= 1.0
            });
        traits.has(Quirk::Solid) || is_large && !traits.has(Quirk::NotSolid)
    }

    /// Does a state count for the heightmaps, and hold back a fluid? All that are [solid](Version::is_solid)
    /// do, but for cobwebs and bamboo saplings.
    #[doc(alias = "blocksMotion")]
    #[inline]
    #[must_use]
    pub fn blocks_motion(&self, state: u32) -> bool {
        self.is_solid(state) && !self.traits(state).has(Quirk::Passable)
    }

    /// Can a state be powered, and pass that on?
    #[doc(alias = "isRedstoneConductor")]
    #[inline]
    #[must_use]
    pub fn conducts_redstone(&self, state: u32) -> bool {
        self.suffocates(state) != self.traits(state).has(Quirk::OddToRedstone)
    }

    /// Does a state cover the screen of a player whose eyes are in it?
    #[doc(alias = "isViewBlocking")]
    #[inline]
    #[must_use]
    pub fn blocks_view(&self, state: u32) -> bool {
        self.suffocates(state) != self.traits(state).has(Quirk::OddToView)
    }

    #[inline]
    fn suffocates(&self, state: u32) -> bool {
        !shape_or_air(self.suffocation, state).is_empty()
    }
}
