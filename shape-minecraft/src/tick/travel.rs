//! What follows from a move once it has been cut short: the position, the fall, and the blocks underfoot.

use super::ground::{BlockAt, Underfoot};
use super::route::Path;
use crate::mover::FINE_FALLS_SINCE;
use crate::vector::{add, squared_length};
use crate::{Body, Version};

/// A move whose squared length is no more than this is too small to make, if something has cut it short.
const LEAST_SQUARED_MOVE: f64 = 1e-7;
/// A level move that is cut short by less than this has not collided.
const LEAST_COLLISION: f64 = 1e-5_f32 as f64;
/// From this version, a tiny move that nothing cuts short is made, and only the side that steers an entity follows its fall.
const MAKES_TINY_MOVES_SINCE: [u8; 3] = [1, 21, 2];

/// What became of a move, from [`Level::move_body`](crate::Level::move_body). Keep those of a tick for
/// [`Level::entered`](crate::Level::entered).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Moved {
    /// The move that was asked for, after a sneaking player has backed off from edges.
    pub wanted: [f64; 3],
    /// How much of the wanted move was possible. If the move has been cut short to under about 0.000316, the body has stayed
    /// where it was.
    pub delta: [f64; 3],
    /// For x, y and z, whether a solid changed the move. Zero the velocity on those axes.
    #[doc(alias = "horizontalCollision", alias = "verticalCollision")]
    pub collided: [bool; 3],
    /// The block that the body stands on, or has just walked off. In the air or on a boat there is none.
    #[doc(alias = "mainSupportingBlockPos")]
    pub supporting: Option<BlockAt>,
    /// The block that gives the body its friction, its speed and its jump, such as the ice under a carpet. A body in the air
    /// has one too.
    #[doc(alias = "getBlockPosBelowThatAffectsMyMovement")]
    pub friction: BlockAt,
    /// The block that the body lands on, steps on and makes the sound of. A body in the air has one too.
    #[doc(alias = "getOnPosLegacy")]
    pub landing: BlockAt,
    /// The fall distance that this move ended by landing, for damage. 0 if the move did not land.
    pub fell: f64,
    /// The body's position before the move.
    pub(crate) from: [f64; 3],
    /// Whether the move was large enough to be made.
    pub(crate) is_made: bool,
}

impl Moved {
    #[inline]
    pub(crate) fn path(&self) -> Path {
        let to = if self.is_made {
            add(self.from, self.delta)
        } else {
            self.from
        };
        Path {
            from: self.from,
            to,
            wanted: Some(self.wanted),
        }
    }
}

/// A move that has been cut short, and has not yet been applied to its body.
#[derive(Clone, Copy)]
pub(crate) struct Travel {
    wanted: [f64; 3],
    delta: [f64; 3],
    is_made: bool,
    /// Where the body ends.
    pub(crate) position: [f64; 3],
    pub(crate) lands: bool,
    /// The fall before this move.
    pub(crate) fall_distance: f64,
    is_in_water: bool,
    /// Whether the fall is for another side to follow.
    is_remote: bool,
}

impl Travel {
    #[inline]
    pub(crate) fn new(version: &Version, body: &Body, wanted: [f64; 3], delta: [f64; 3]) -> Travel {
        let (squared, is_recent) = (
            squared_length(delta),
            version.is_since(MAKES_TINY_MOVES_SINCE),
        );
        let is_free = squared_length(wanted) - squared < LEAST_SQUARED_MOVE;
        let (is_made, is_remote) = (
            (squared > LEAST_SQUARED_MOVE) | is_recent & is_free,
            body.is_remote & is_recent,
        );
        let stays_on_ground = is_remote & (wanted[1] == 0.0) & body.on_ground;
        Travel {
            wanted,
            delta,
            is_made,
            position: [body.position, add(body.position, delta)][usize::from(is_made)],
            lands: (wanted[1] < 0.0) & (delta[1] != wanted[1]) | stays_on_ground,
            fall_distance: body.fall_distance,
            is_in_water: false,
            is_remote,
        }
    }

    /// Is the move so fast that it might pass through something that would have ended its fall?
    #[inline]
    pub(crate) fn is_fast_fall(&self) -> bool {
        (self.fall_distance != 0.0) & (squared_length(self.delta) >= 1.0)
    }

    /// Notes that the body is in water, which ends its fall.
    #[inline]
    pub(crate) fn enter_water(&mut self) {
        (self.is_in_water, self.fall_distance) = (true, 0.0);
    }

    /// The body at the end of the move, with the fall that it had before.
    #[inline]
    pub(crate) fn arrived(&self, body: &Body) -> Body {
        Body {
            position: self.position,
            fall_distance: self.fall_distance,
            ..*body
        }
    }

    /// The fall distance with this move, before landing ends it.
    #[inline]
    fn whole_fall(&self, version: &Version) -> f64 {
        let drop = if self.delta[1] < 0.0 {
            -self.delta[1] as f32
        } else {
            0.0
        };
        match version.is_since(FINE_FALLS_SINCE) {
            true => {
                self.fall_distance
                    + f64::from([drop, 0.0][usize::from(self.is_in_water | self.is_remote)])
            }
            false => f64::from(
                self.fall_distance as f32 + [drop, 0.0][usize::from(self.lands | self.is_remote)],
            ),
        }
    }

    /// Applies the move to the body.
    #[inline]
    pub(crate) fn apply(&self, version: &Version, body: &mut Body, underfoot: Underfoot) -> Moved {
        let Underfoot {
            supporting,
            friction,
            landing,
        } = underfoot;
        let Travel {
            wanted,
            delta,
            lands,
            ..
        } = *self;
        let (fall, ends_fall) = (self.whole_fall(version), lands & !self.is_remote);
        let has_collided = |axis: usize| (wanted[axis] - delta[axis]).abs() >= LEAST_COLLISION;
        let moved = Moved {
            wanted,
            delta,
            collided: [has_collided(0), wanted[1] != delta[1], has_collided(2)],
            supporting,
            friction,
            landing,
            fell: [0.0, fall][usize::from(ends_fall)],
            from: body.position,
            is_made: self.is_made,
        };
        body.position = self.position;
        body.fall_distance = [fall, 0.0][usize::from(ends_fall)];
        (body.on_ground, body.on_ground_no_block) = (lands, lands & supporting.is_none());
        moved
    }
}
