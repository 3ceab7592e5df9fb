//! Water and lava.

/// Water or lava.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FluidKind {
    /// Also what a waterlogged block, kelp, seagrass and a bubble column hold.
    Water,
    /// Only the block `lava` holds it.
    Lava,
}

/// The fluid in a cell, from [`Version::fluid`](crate::Version::fluid).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "FluidState")]
pub struct Fluid {
    /// Which fluid it is.
    pub kind: FluidKind,
    /// From 1 to 8, which is the amount of a source and of a falling fluid.
    pub amount: u8,
    /// Whether a bucket can take it.
    pub is_source: bool,
    /// True of levels 8 to 15, and of the source in a copper grate.
    pub is_falling: bool,
}

impl Fluid {
    /// From the property `level` of water or lava.
    pub(crate) const fn at_level(kind: FluidKind, level: u8) -> Fluid {
        Fluid {
            kind,
            amount: if level < 8 { 8 - level } else { 8 },
            is_source: level == 0,
            is_falling: level >= 8,
        }
    }

    /// The height of its surface in its cell, given the fluid in the cell above. It is 1 under the same
    /// kind of fluid, and otherwise `amount / 9`, rounded to an `f32` as Minecraft does.
    #[doc(alias = "getHeight", alias = "getOwnHeight")]
    #[inline]
    #[must_use]
    pub fn height(self, above: Option<Fluid>) -> f64 {
        f64::from(f32::from(self.ninths(above)) / 9.0)
    }

    #[inline]
    pub(crate) fn ninths(self, above: Option<Fluid>) -> u8 {
        match above {
            Some(above) if above.kind == self.kind => 9,
            _ => self.amount,
        }
    }
}
