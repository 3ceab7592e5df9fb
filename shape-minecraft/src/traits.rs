//! What is known of a state that its shapes do not say. Each version's generated file has this for every
//! state, from the lists in `minecraft-versions/quirks.txt`.

use crate::Fluid;

/// Where a block departs from a rule.
#[derive(Clone, Copy)]
pub(crate) enum Quirk {
    /// It does not dampen light, though its outline is a cube.
    Clear,
    /// It does not dampen light, though it holds water.
    ClearWhenWet,
    /// It dampens light by 1, though its outline is no cube.
    Dim,
    /// It is a cube that has light faces.
    FacedCube,
    Solid,
    NotSolid,
    /// It is solid, but does not block motion.
    Passable,
    /// It conducts redstone if it does not suffocate, and not if it does.
    OddToRedstone,
    /// The same, for blocking the view.
    OddToView,
    /// An entity on top of it takes its friction from it, and not from the cell above.
    Raised,
    Stairs,
    NeverMirrored,
    NeverRotated,
}

#[derive(Clone, Copy)]
pub(crate) struct Traits {
    pub(crate) fluid: Option<Fluid>,
    quirks: u16,
}

impl Traits {
    /// The letter of a version's first distinct traits.
    pub(crate) const FIRST_LETTER: u8 = b'0';
    pub(crate) const AIR: Traits = Traits::new(None, &[]);

    pub(crate) const fn new(fluid: Option<Fluid>, mut list: &[Quirk]) -> Traits {
        let mut quirks = 0;
        while let [quirk, rest @ ..] = list {
            quirks |= 1 << *quirk as u16;
            list = rest;
        }
        Traits { fluid, quirks }
    }

    #[inline]
    pub(crate) fn has(self, quirk: Quirk) -> bool {
        self.quirks >> quirk as u16 & 1 == 1
    }
}
