//! Which way a fluid flows.

use core::array::from_fn;

use blockshapes::{Direction, Support};

use crate::facts::{Flag, Quirk};
use crate::vector::{length, squared_length};
use crate::{Fluid, Version};

const SIDES: [Direction; 4] = [
    Direction::North,
    Direction::East,
    Direction::South,
    Direction::West,
];
const SOURCE_HEIGHT: f32 = 8.0 / 9.0;
/// How strongly a fluid that falls along a wall flows down, beside a level flow of length 1.
const FALL: f64 = -6.0;

/// The cells around a fluid.
pub(crate) trait Waters {
    /// The fluid in a cell. Asking for the fluid may be quicker than reading the cell's state.
    fn fluid_at(&self, cell: [i32; 3]) -> Option<Fluid>;

    fn state_at(&self, cell: [i32; 3]) -> u32;

    /// The fluid in a cell, and the cell's state if that had to be read anyway.
    #[inline]
    fn fluid_and_state_at(&self, cell: [i32; 3]) -> (Option<Fluid>, Option<u32>) {
        (self.fluid_at(cell), None)
    }

    /// Is the flow of the cell known to be zero? A no may be wrong, but a yes is certain.
    #[inline]
    fn is_surely_still(&self, _cell: [i32; 3]) -> bool {
        false
    }
}

/// The cells of a function that gives states.
struct States<'a, F> {
    version: &'a Version,
    state_at: F,
}

impl<F: Fn([i32; 3]) -> u32> Waters for States<'_, F> {
    #[inline]
    fn fluid_at(&self, cell: [i32; 3]) -> Option<Fluid> {
        self.version.fluid((self.state_at)(cell))
    }

    #[inline]
    fn state_at(&self, cell: [i32; 3]) -> u32 {
        self.version.expect_known((self.state_at)(cell))
    }

    #[inline]
    fn fluid_and_state_at(&self, cell: [i32; 3]) -> (Option<Fluid>, Option<u32>) {
        let state = (self.state_at)(cell);
        (self.version.fluid(state), Some(state))
    }
}

impl Version {
    /// The way that the fluid in `cell` flows, and so pushes an entity. Its length is 1, or it is zero if the cell has
    /// no fluid or the fluid is still.
    ///
    /// A fluid flows toward the lower of its own kind beside it, and toward a gap that has its own kind below. Plain air
    /// does not draw it. One that is [falling](Fluid::is_falling) along a wall flows mostly down. `state_at` is asked
    /// about the cell, the four beside it, and those above and below the four.
    ///
    /// ```
    /// use blockshapes_minecraft::v26_1::{Air, VERSION, Water};
    ///
    /// let stream = |[x, y, z]: [i32; 3]| match (x, y, z) {
    ///     (0..8, 0, 0) => Water { level: x as u8 }.state(),
    ///     _ => Air.state(),
    /// };
    /// assert_eq!(VERSION.flow(stream, [3, 0, 0]), [1.0, 0.0, 0.0]);
    /// ```
    #[doc(alias = "getFlow")]
    #[must_use]
    pub fn flow(&self, state_at: impl Fn([i32; 3]) -> u32, cell: impl Into<[i32; 3]>) -> [f64; 3] {
        let (cell, waters) = (
            cell.into(),
            States {
                version: self,
                state_at,
            },
        );
        waters
            .fluid_at(cell)
            .map_or([0.0; 3], |fluid| self.flow_of(fluid, cell, &waters))
    }

    /// The flow of `fluid`, which is in `cell`. A state is looked up only where the fluids do not settle the answer.
    #[inline]
    pub(crate) fn flow_of(&self, fluid: Fluid, cell: [i32; 3], waters: &impl Waters) -> [f64; 3] {
        let is_same = |other: &Fluid| other.kind == fluid.kind;
        let is_open = |state: u32| {
            let facts = self.facts(state);
            !facts.is(Flag::BlocksMotion) && !facts.has(Quirk::HoldsBackFluid)
        };
        let mut sum = [0.0; 3];
        for side in SIDES {
            let neighbour = beside(cell, side);
            let lower = match waters.fluid_and_state_at(neighbour) {
                (Some(other), _) => is_same(&other).then(|| own_height(other)),
                (None, Some(state)) if !is_open(state) => None,
                (None, state) => waters
                    .fluid_at(beside(neighbour, Direction::Down))
                    .filter(is_same)
                    .filter(|_| state.is_some() || is_open(waters.state_at(neighbour)))
                    .map(|below| own_height(below) - SOURCE_HEIGHT),
            };
            if let Some(lower) = lower {
                let axis = side.axis() as usize;
                sum[axis] += f64::from(side.offset()[axis]) * f64::from(own_height(fluid) - lower);
            }
        }
        if fluid.is_falling && self.has_a_wall(fluid, cell, waters) {
            sum = self.normalised(sum);
            sum[1] = FALL;
        }
        if squared_length(sum) == 0.0 {
            [0.0; 3]
        } else {
            self.normalised(sum)
        }
    }

    /// Is there a wall beside a falling fluid, or beside the cell above it? Minecraft tests the face that looks away
    /// from the fluid.
    fn has_a_wall(&self, fluid: Fluid, cell: [i32; 3], waters: &impl Waters) -> bool {
        let is_wall = |cell: [i32; 3], side: Direction| {
            let state = waters.state_at(beside(cell, side));
            self.support
                .get(state)
                .is_some_and(|shape| shape.face(side).supports(Support::Full))
                && self
                    .facts(state)
                    .fluid()
                    .is_none_or(|other| other.kind != fluid.kind)
                && !self.facts(state).has(Quirk::Ice)
        };
        SIDES
            .into_iter()
            .any(|side| is_wall(cell, side) || is_wall(beside(cell, Direction::Up), side))
    }

    /// The vector with a length of 1, or zero if it is very short.
    pub(crate) fn normalised(&self, vector: [f64; 3]) -> [f64; 3] {
        let shortest = if self.is_since([1, 21, 2]) {
            f64::from(1e-5_f32)
        } else {
            1e-4
        };
        let length = length(vector);
        if length < shortest {
            [0.0; 3]
        } else {
            vector.map(|part| part / length)
        }
    }
}

/// The fluid's height, whatever is above it.
#[inline]
fn own_height(fluid: Fluid) -> f32 {
    f32::from(fluid.amount) / 9.0
}

#[inline]
fn beside(cell: [i32; 3], side: Direction) -> [i32; 3] {
    from_fn(|axis| cell[axis].wrapping_add(side.offset()[axis]))
}
