//! Which way a fluid flows, and where it can pass.

use core::array::from_fn;

use blockshapes::{Direction, Face, Shape, Support};

use crate::facts::{Flag, Quirk};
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
        let cell = cell.into();
        let Some(fluid) = self.fluid(state_at(cell)) else {
            return [0.0; 3];
        };
        let is_same = |other: &Fluid| other.kind == fluid.kind;
        let mut sum = [0.0; 3];
        let mut has_wall = false;
        for side in SIDES {
            let neighbour = beside(cell, side);
            let state = state_at(neighbour);
            let facts = self.facts(state);
            let lower = match facts.fluid() {
                Some(other) => is_same(&other).then(|| own_height(other)),
                None if facts.is(Flag::BlocksMotion) || facts.has(Quirk::HoldsBackFluid) => None,
                None => {
                    let below = self.fluid(state_at(beside(neighbour, Direction::Down)));
                    below
                        .filter(is_same)
                        .map(|below| own_height(below) - SOURCE_HEIGHT)
                }
            };
            if let Some(lower) = lower {
                let axis = side.axis() as usize;
                sum[axis] += f64::from(side.offset()[axis]) * f64::from(own_height(fluid) - lower);
            }
            // Minecraft tests the face that looks away from the fluid.
            let is_wall = |state: u32| {
                self.support
                    .get(state)
                    .is_some_and(|shape| shape.face(side).supports(Support::Full))
                    && !self.fluid(state).as_ref().is_some_and(is_same)
                    && !self.facts(state).has(Quirk::Ice)
            };
            if fluid.is_falling && !has_wall {
                has_wall = is_wall(state) || is_wall(state_at(beside(neighbour, Direction::Up)));
            }
        }
        if has_wall {
            sum = self.normalised(sum);
            sum[1] = FALL;
        }
        self.normalised(sum)
    }

    fn normalised(&self, vector @ [x, y, z]: [f64; 3]) -> [f64; 3] {
        let shortest = if self.number < [1, 21, 2] {
            1e-4
        } else {
            f64::from(1e-5_f32)
        };
        let length = libm::sqrt(x * x + y * y + z * z);
        if length < shortest {
            [0.0; 3]
        } else {
            vector.map(|part| part / length)
        }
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
    pub fn stops_fluid(&self, from: u32, to: u32, direction: Direction) -> bool {
        let shape = |state: u32| self.collision().get(state).unwrap_or(Shape::empty());
        let (from, to) = (shape(from), shape(to));
        // Nearly every block that a fluid meets is a cube or has no shape, and needs no faces worked out.
        let is_plain = |shape: &Shape| shape.is_cube() | shape.is_empty();
        match is_plain(from) & is_plain(to) {
            true => from.is_cube() | to.is_cube(),
            false => outer_face(from, direction).seals(outer_face(to, direction.opposite())),
        }
    }
}

#[inline]
fn outer_face(shape: &Shape, side: Direction) -> Face<'_> {
    let axis = side.axis() as usize;
    let sticks_out = shape
        .bounds()
        .is_some_and(|bounds| match side.offset()[axis] {
            1 => bounds.max[axis] > 1.0,
            _ => bounds.min[axis] < 0.0,
        });
    if sticks_out { Shape::empty() } else { shape }.face(side)
}

/// Its height, whatever is above it.
#[inline]
fn own_height(fluid: Fluid) -> f32 {
    f32::from(fluid.amount) / 9.0
}

#[inline]
fn beside(cell: [i32; 3], side: Direction) -> [i32; 3] {
    from_fn(|axis| cell[axis].wrapping_add(side.offset()[axis]))
}
