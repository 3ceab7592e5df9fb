//! What is known of a state that its shapes do not say. Each version's generated file has this for every
//! state, from the lists in `shape-minecraft/minecraft-versions/quirks.txt`.

use core::ops::Range;

use crate::{Fluid, FluidKind};

/// Where a block departs from a rule.
#[derive(Clone, Copy)]
#[allow(dead_code, reason = "the versions that are on may not have them all")]
pub(crate) enum Quirk {
    // The quirks from here on can be asked of a state at run time.
    /// An entity on top takes its friction from this block, and not from the cell above.
    Raised,
    Stairs,
    NeverMirrored,
    NeverRotated,
    /// A half turn changes the state as a quarter turn does.
    HalfTurnIsAQuarter,
    /// No fluid flows toward the block, though it does not block motion.
    HoldsBackFluid,
    /// The block is no wall to a falling fluid, though its faces are full.
    Ice,
    /// The block does something to an entity that enters it.
    Effect,
    /// The block can be climbed. An open trapdoor has this too, but can be climbed only over a ladder.
    Climbable,

    // The quirks from here on only go into the rules for the facts.
    /// The block does not dampen light, though its outline is a cube.
    Clear,
    /// The block does not dampen light, though it holds water.
    ClearWhenWet,
    /// The block dampens light by 1, though its outline is no cube.
    Dim,
    /// A cube that has light faces.
    FacedCube,
    Solid,
    NotSolid,
    /// The block is solid, but does not block motion.
    Passable,
    /// Most blocks conduct redstone exactly if they suffocate. This one does the opposite.
    OddToRedstone,
    /// Most blocks hide the view exactly if they suffocate. This one does the opposite.
    OddToView,
}

impl Quirk {
    /// How many can be asked at run time.
    pub(super) const KEPT: u32 = Quirk::Clear as u32;

    pub(super) const fn bit(self) -> u32 {
        1 << self as u32
    }
}

/// The fluid that a state holds.
#[derive(Clone, Copy)]
#[allow(dead_code, reason = "the versions that are on may not have them all")]
pub(crate) enum Holds {
    Dry,
    /// A source of water, as in a waterlogged block.
    Wet,
    /// A source of water that is marked as falling.
    WetFalling,
    /// The block of water itself, with its property `level`.
    Water(u8),
    Lava(u8),
}

impl Holds {
    pub(super) const fn fluid(self) -> Option<Fluid> {
        Some(match self {
            Holds::Dry => return None,
            Holds::Wet => Fluid::at_level(FluidKind::Water, 0),
            Holds::WetFalling => Fluid {
                is_falling: true,
                ..Fluid::at_level(FluidKind::Water, 0)
            },
            Holds::Water(level) => Fluid::at_level(FluidKind::Water, level),
            Holds::Lava(level) => Fluid::at_level(FluidKind::Lava, level),
        })
    }
}

/// A number of states in a row, what they hold, and their quirks.
pub(crate) type Run = (u32, Holds, &'static [Quirk]);

/// Blocks that are of one kind and have the same traits, and so have the same facts. A group has the number of states
/// in each block, the runs that repeat until they cover one block, and the ids of all the blocks.
pub(crate) type Group = (u32, &'static [Run], &'static [Range<u32>]);
