//! A character controller. In each tick the obstacles move it, it gets out of whatever it is in, and it walks.

mod carry;
mod escape;
mod stride;

use crate::aabb::add;
use crate::world::checks::check_point;
use crate::world::neighbourhood::Nearby;
use crate::world::{BlockSource, World};
use crate::{Aabb, QueryError};

/// A character that walks, steps up, keeps to the ground on stairs, rides and is pushed by obstacles, and gets out
/// of what is placed in it.
///
/// **It never passes through a block that it was not already in. After [`advance`](Controller::advance) it overlaps
/// nothing, or says that it is crushed.**
///
/// The game owns velocity, gravity and jumping. A controller remembers nothing but its public fields, so a copy of
/// it is enough to roll back, and any field may be set between ticks.
///
/// ```
/// # use blockshapes::{Aabb, Controller, Shape, ShapeMap};
/// let mut map = ShapeMap::new();
/// map.fill([-8, -1, -8], [16, 1, 16], |cell| Shape::cube().at(cell))?;
///
/// let mut player = Controller::new(Aabb::from_feet([0.5, 3.0, 0.5], 0.6, 1.8));
/// let mut fall_speed = 0.0;
/// for _ in 0..20 {
///     fall_speed += 0.08;
///     let advance = player.advance(&map.world(), [0.1, -fall_speed, 0.0], &[])?;
///     if advance.blocked[1] {
///         fall_speed = 0.0;
///     }
/// }
/// assert!(player.on_ground && player.aabb.min[1] == 0.0);
/// # Ok::<(), blockshapes::QueryError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias = "KinematicCharacterController")]
pub struct Controller {
    /// Where its body is.
    pub aabb: Aabb,
    /// Whether it is standing on a block or an obstacle.
    pub on_ground: bool,
    /// The highest ledge that it walks up onto. With 0 it never does.
    pub step_height: f64,
    /// The furthest that it follows the ground down, if it was standing and is not moving up. So it does not fly off
    /// each stair. With 0 it never does.
    pub snap_distance: f64,
    /// Whether it refuses to walk off a drop of more than its step height, as a sneaking player does. It can still
    /// jump off, or be pushed off.
    pub keeps_to_edges: bool,
}

/// What became of one tick of a [`Controller`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Advance {
    /// How far the body moved in all: by itself, with obstacles, and to get out of things.
    pub delta: [f64; 3],
    /// For x, y and z, whether a solid changed the move that it was given. Games zero the velocity on those axes.
    pub blocked: [bool; 3],
    /// Whether an obstacle has squeezed it against something, or it is inside something and has no way out. It has
    /// then made none of its own move, and is blocked on every axis.
    pub is_crushed: bool,
}

impl Controller {
    /// A character in the air. It steps and snaps by 0.6, and does not keep to edges.
    #[must_use]
    pub const fn new(aabb: Aabb) -> Controller {
        Controller {
            aabb,
            on_ground: false,
            step_height: 0.6,
            snap_distance: 0.6,
            keeps_to_edges: false,
        }
    }

    /// Makes one tick's move. `delta` is the character's own, with gravity.
    ///
    /// The world's [obstacles](World::with_boxes) have already moved in this tick, each by its entry in
    /// `obstacle_moves`; one with no entry has not. They may come in any order and number from tick to tick.
    ///
    /// 1. It goes with the obstacle that it mostly stands on, and is pushed by any that runs into it, however fast or
    ///    thin. Obstacles move along y, then x, then z. One that squeezes it against something crushes it.
    /// 2. If it is inside something, it takes the shortest way out that passes through nothing else, and does not go
    ///    against an obstacle that is moving in it. That way is at most 1 along each axis, or half its width plus 0.5
    ///    if that is more. If there is none, it is crushed.
    /// 3. It [walks](World::walk) by `delta`, and follows the ground down.
    ///
    /// # Errors
    ///
    /// As for [`World::walk`], with 2^22 cells for the whole tick. Also if a move of an obstacle or one of its own
    /// fields is not finite. The controller is then as it was.
    #[doc(alias = "move_and_slide", alias = "move_shape")]
    pub fn advance<'shapes>(
        &mut self,
        world: &World<'_, impl BlockSource<'shapes>>,
        delta: impl Into<[f64; 3]>,
        obstacle_moves: &[[f64; 3]],
    ) -> Result<Advance, QueryError> {
        let delta = delta.into();
        world.settings.check(self.aabb)?;
        check_point(delta)?;
        check_point([self.step_height, self.snap_distance, 0.0])?;
        obstacle_moves.iter().copied().try_for_each(check_point)?;

        let mut near = Nearby::new(world.move_query());
        let mut body = Displaced {
            aabb: self.aabb,
            delta: [0.0; 3],
        };
        let is_squeezed = !obstacle_moves.is_empty() && near.carry(&mut body, obstacle_moves)?;
        let walked = match is_squeezed {
            true => None,
            false => near.escape_and_stride(self, &mut body, delta, obstacle_moves)?,
        };
        self.aabb = body.aabb;
        self.on_ground = walked.map_or(self.on_ground, |walked| walked.on_ground);
        Ok(Advance {
            delta: body.delta,
            blocked: walked.map_or([true; 3], |walked| walked.blocked),
            is_crushed: walked.is_none(),
        })
    }

    /// Changes its size about its feet, as when it crouches or stands up. Returns false, and changes nothing, if the
    /// new body would overlap anything.
    ///
    /// # Errors
    ///
    /// As for [`World::overlaps`], of the new body.
    #[doc(alias = "crouch")]
    pub fn resize<'shapes>(
        &mut self,
        world: &World<'_, impl BlockSource<'shapes>>,
        width: f64,
        height: f64,
    ) -> Result<bool, QueryError> {
        let resized = Aabb::from_feet(self.aabb.feet(), width, height);
        let fits = !world.overlaps(resized)?;
        if fits {
            self.aabb = resized;
        }
        Ok(fits)
    }
}

/// Where the body is, and how far it has come in this tick.
struct Displaced {
    aabb: Aabb,
    delta: [f64; 3],
}

impl Displaced {
    #[inline]
    fn follow(&mut self, movement: &crate::Movement) {
        self.aabb = movement.aabb;
        self.delta = add(self.delta, movement.delta);
    }
}
