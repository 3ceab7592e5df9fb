//! A character controller. In each tick the obstacles move the character, which then gets out of whatever it is in, and walks.

mod carry;
mod escape;
mod footprint;
mod ride;
mod stride;

use wide::f64x2;

use crate::math::{add, greater, lesser, sub};
use crate::world::checks::check_point;
use crate::world::depenetration::{Depenetrated, LEEWAY};
use crate::world::neighbourhood::{Detail, Nearby};
use crate::world::obstacles::Shortlist;
use crate::world::{BlockSource, World};
use crate::{Aabb, Contact, Movement, QueryError};
pub(super) use footprint::TREAD;

/// How far around its own move a character usually looks for obstacles: enough for a step, a snap or a way out.
const USUAL_REACH: f64 = 2.0;
/// One fast obstacle must not make all the others count as near.
const FURTHEST_USUAL_RIDE: f64 = 8.0;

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
    /// The character's box.
    pub aabb: Aabb,
    /// Whether the character is standing on a block or an obstacle.
    pub on_ground: bool,
    /// The highest riser that the character walks up, or 0 for none. One tick can take any number of risers, if each has a
    /// tread of 0.01 or more.
    pub step_height: f64,
    /// The furthest that the character follows the ground down at each edge, so as not to fly off stairs. With 0 it never
    /// does.
    pub snap_distance: f64,
    /// Whether the character refuses to walk off a drop of more than `edge_drop`, as a sneaking player does. It can still
    /// jump off, or be pushed off.
    pub keeps_to_edges: bool,
    /// The furthest that the character walks down while it keeps to edges. It then follows the ground that far, whatever its
    /// `snap_distance`.
    pub edge_drop: f64,
}

/// What became of one tick of a [`Controller`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Advance {
    /// How far the body moved in all: by itself, with obstacles, and to get out of things.
    pub delta: [f64; 3],
    /// For x, y and z, whether a solid changed the character's own move. Games zero the velocity on those axes.
    pub blocked: [bool; 3],
    /// Whether an obstacle has squeezed the character against something, or the character is inside something and has no way
    /// out. It has then made none of its own move, and is blocked on every axis.
    pub is_crushed: bool,
    /// What the character stands on after the tick: the block or obstacle that is under the most of it. `None` in the
    /// air, and for a body with no width.
    pub ground: Option<Contact>,
    /// The part of `delta` by which obstacles have carried and pushed the character. Add this part to the velocity when the
    /// character leaves the ground, so that a jump keeps a deck's speed.
    pub carried: [f64; 3],
    /// The part of `delta[1]` by which the character has stepped up, less the distance that it has followed the ground down.
    /// Take this part from the height of the camera, and give it back over a few frames.
    pub stepped: f64,
}

impl Controller {
    /// A character in the air. Its step, its snap and its edge drop are 0.6, and it does not keep to edges.
    #[must_use]
    pub const fn new(aabb: Aabb) -> Controller {
        Controller {
            aabb,
            on_ground: false,
            step_height: 0.6,
            snap_distance: 0.6,
            keeps_to_edges: false,
            edge_drop: 0.6,
        }
    }

    /// Makes one tick's move. `delta` is the character's own, with gravity.
    ///
    /// The world's [obstacles](World::with_boxes) have already moved in this tick, each by its entry in
    /// `obstacle_moves`; one with no entry has not. They may come in any order and number from tick to tick.
    ///
    /// 1. The character goes with the obstacle that it mostly stands on, and is pushed by any that runs into it, however fast or
    ///    thin. Obstacles move along y, then x, then z. A push takes it up steps, as a walk does. One that squeezes it
    ///    against anything else crushes it.
    /// 2. If it is inside something, it takes the shortest way out that passes through nothing else, and does not go
    ///    against an obstacle that is moving in it. That way is at most 1 along each axis, or half its width plus 0.5
    ///    if that is more. If there is none, it is crushed.
    /// 3. It moves by `delta`: along y, and then along the longer of x and z, and the other. If it is then on the ground
    ///    and is not moving up, it walks those two legs up and down the steps on its way. Otherwise it
    ///    [slides](World::slide), so no step changes the arc of a jump.
    ///
    /// The body keeps its size. The world's [`StepRule`](crate::StepRule) has no part in this.
    ///
    /// # Errors
    ///
    /// As for [`World::slide`], with 2^22 cells for the whole tick. Also if a move of an obstacle or one of its own
    /// fields is not finite, or there are more moves than obstacles. The controller is then as it was.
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
        check_point([self.step_height, self.snap_distance, self.edge_drop])?;
        if obstacle_moves.len() > world.obstacles.len() {
            let index = world.obstacles.len() as u32;
            return Err(QueryError::NoSuchObstacle { index });
        }

        let mut shortlist = Shortlist::new();
        let mut near = Nearby::new(world.move_query());
        let mut body = Displaced::at(self.aabb);
        let mut is_crushed = false;
        if near.query.has_obstacles() {
            let longest = longest_part(obstacle_moves)?;
            let reach = USUAL_REACH + lesser(longest, FURTHEST_USUAL_RIDE);
            let region = self.aabb.expand_towards(delta).inflate(reach);
            shortlist.fill(region, world.obstacles, obstacle_moves, longest);
            near.query.shortlist = Some(&shortlist);
            is_crushed = longest > 0.0
                && !shortlist.is_empty()
                && near.carry(&mut body, obstacle_moves, self.step_height)?;
        }
        let carried = sub(body.delta, [0.0, body.stepped, 0.0]);
        let freed = match is_crushed {
            true => None,
            false => near.freed(self, &mut body, delta, obstacle_moves)?,
        };
        let (mut movement, ground) = match freed {
            Some(freed) => near.stride(self, &mut body, &freed, delta)?,
            None => near.stay(self, &body)?,
        };
        if movement.aabb.size() != self.aabb.size() {
            near.restore_size(&mut movement, &self.aabb)?;
        }
        (self.aabb, self.on_ground) = (movement.aabb, movement.on_ground);
        Ok(Advance {
            delta: add(body.delta, movement.delta),
            blocked: movement.blocked,
            is_crushed: freed.is_none(),
            ground,
            carried,
            stepped: body.stepped,
        })
    }

    /// Changes the character's size about its feet, as when it crouches or stands up. Returns false, and changes nothing, if the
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

/// The longest part of any of these moves, which must all be sound.
#[inline(never)]
fn longest_part(moves: &[[f64; 3]]) -> Result<f64, QueryError> {
    // Six independent sums are several times as fast as one, since they do not wait for each other. A NaN spoils its sum.
    let (mut longest, mut sums) = ([f64x2::ZERO; 3], [f64x2::ZERO; 3]);
    let (pairs, last) = moves.as_chunks::<2>();
    for pair in pairs {
        for (lane, &parts) in pair.as_flattened().as_chunks().0.iter().enumerate() {
            longest[lane] = longest[lane].fast_max(f64x2::new(parts).abs());
            sums[lane] += f64x2::new(parts);
        }
    }
    last.iter().copied().try_for_each(check_point)?;
    let lanes = longest[0]
        .fast_max(longest[1])
        .fast_max(longest[2])
        .to_array();
    let longest = lanes
        .iter()
        .chain(last.as_flattened())
        .fold(0.0, |most, part| greater(part.abs(), most));
    check_point([
        longest,
        0.0 * (sums[0] + sums[1] + sums[2]).reduce_add(),
        0.0,
    ])
    .map(|()| longest)
}

impl<'shapes, F: BlockSource<'shapes>> Nearby<'_, F> {
    /// Gets the body out of whatever it is in. Returns how its own move begins, or `None` if it cannot be freed.
    #[inline]
    fn freed(
        &mut self,
        controller: &Controller,
        body: &mut Displaced,
        [dx, dy, dz]: [f64; 3],
        obstacle_moves: &[[f64; 3]],
    ) -> Result<Option<Depenetrated>, QueryError> {
        // What is gathered here usually serves the whole tick: whether the body is free, its slide, and the ground after.
        let tolerance = self.query.settings().tolerance;
        let is_standing = controller.on_ground & (dy <= 0.0);
        let below = if is_standing {
            greater(controller.snap_distance, 0.0)
        } else {
            0.0
        };
        let region = body.aabb.expand_towards([dx, dy - below, dz]);
        self.cover_in(Detail::Solid, region.inflate(tolerance + LEEWAY));
        match self.intersects_box(body.aabb.inflate(-tolerance))? {
            false => Ok(Some(Depenetrated::as_it_is(body.aabb))),
            true => self.escape(body, obstacle_moves),
        }
    }

    /// The move of a body that is crushed, and its ground.
    #[cold]
    fn stay(
        &self,
        controller: &Controller,
        body: &Displaced,
    ) -> Result<(Movement, Option<Contact>), QueryError> {
        let ground = self.ground_under(self.depenetrate(body.aabb, 0.0)?.aabb)?;
        let ground = ground.filter(|_| controller.on_ground);
        let movement = Movement {
            blocked: [true; 3],
            on_ground: ground.is_some(),
            ..Movement::begun(body.aabb, [0.0; 3])
        };
        Ok((movement, ground))
    }
}

/// Where the body is before its own move, and how far it has come in this tick.
struct Displaced {
    aabb: Aabb,
    delta: [f64; 3],
    stepped: f64,
}

impl Displaced {
    #[inline]
    fn at(aabb: Aabb) -> Displaced {
        Displaced {
            aabb,
            delta: [0.0; 3],
            stepped: 0.0,
        }
    }

    #[inline]
    fn follow(&mut self, movement: &Movement) {
        self.aabb = movement.aabb;
        self.delta = add(self.delta, movement.delta);
    }
}
