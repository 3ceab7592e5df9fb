//! All the facts about one state, in one word.
//!
//! ```text
//! bits  0 to 3    light dampening
//!       4 to 8    the flags
//!       9 to 15   which light faces it has
//!      16 to 22   its fluid: the amount, and whether it is lava, a source and falling
//!      23 up      the quirks that are kept
//! ```

use super::traits::Quirk;
use crate::{Fluid, FluidKind};

pub(super) const LIGHT_FACES: u32 = 9;
const AMOUNT: u32 = 16;
const IS_LAVA: u32 = 20;
const IS_SOURCE: u32 = 21;
const IS_FALLING: u32 = 22;
const QUIRKS: u32 = 23;
const _: () = assert!(QUIRKS + Quirk::KEPT <= u32::BITS);

/// How many distinct sets of light faces there is room for.
pub(super) const LIGHT_FACE_SETS: usize = 1 << (AMOUNT - LIGHT_FACES);

/// A fact that is true or false. Each variant's value is the position of its bit.
#[derive(Clone, Copy)]
pub(crate) enum Flag {
    Solid = 4,
    BlocksMotion,
    ConductsRedstone,
    BlocksView,
    Suffocates,
}

/// The facts of air are all zeros.
#[derive(Clone, Copy)]
pub(crate) struct Facts(pub(super) u32);

impl Facts {
    /// What follows from a state's traits alone. `quirks` has the bit of each.
    pub(super) const fn of_traits(fluid: Option<Fluid>, quirks: u32) -> Facts {
        let fluid = match fluid {
            None => 0,
            Some(fluid) => {
                (fluid.amount as u32) << AMOUNT
                    | (matches!(fluid.kind, FluidKind::Lava) as u32) << IS_LAVA
                    | (fluid.is_source as u32) << IS_SOURCE
                    | (fluid.is_falling as u32) << IS_FALLING
            }
        };
        Facts(fluid | (quirks % (1 << Quirk::KEPT)) << QUIRKS)
    }

    #[inline]
    fn bit(self, position: u32) -> bool {
        self.0 >> position & 1 == 1
    }

    #[inline]
    pub(super) fn dampening(self) -> u8 {
        self.0 as u8 % 16
    }

    #[inline]
    pub(super) fn light_faces(self) -> usize {
        (self.0 >> LIGHT_FACES) as usize % LIGHT_FACE_SETS
    }

    #[inline]
    pub(crate) fn is(self, flag: Flag) -> bool {
        self.bit(flag as u32)
    }

    #[inline]
    pub(crate) fn has(self, quirk: Quirk) -> bool {
        debug_assert!((quirk as u32) < Quirk::KEPT);
        self.bit(QUIRKS + quirk as u32)
    }

    #[inline]
    pub(crate) fn is_lava_source(self) -> bool {
        self.bit(IS_LAVA) & self.bit(IS_SOURCE)
    }

    #[inline]
    pub(crate) fn fluid(self) -> Option<Fluid> {
        let amount = (self.0 >> AMOUNT) as u8 % 16;
        (amount > 0).then_some(Fluid {
            kind: if self.bit(IS_LAVA) {
                FluidKind::Lava
            } else {
                FluidKind::Water
            },
            amount,
            is_source: self.bit(IS_SOURCE),
            is_falling: self.bit(IS_FALLING),
        })
    }
}
