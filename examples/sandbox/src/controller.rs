//! A character controller. It needs nothing but blockshapes, so copy it into your game.

use blockshapes::{Aabb, BlockSource, QueryError, World};

/// In blocks, and in blocks a tick. A jump is about 1.25 blocks high: onto a block, but not over a fence.
const JUMP_SPEED: f64 = 0.15;
const GRAVITY: f64 = 0.0085;
const STEP_HEIGHT: f64 = 0.6;
/// Enough to leave a block that is placed in the body.
const FURTHEST_PUSH: f64 = 1.0;

/// What a character wants to do in one tick.
#[derive(Clone, Copy, Default)]
pub struct Intent {
    /// Along x and z.
    pub walk: [f64; 2],
    pub jump: bool,
    pub sneak: bool,
}

pub struct Controller {
    pub aabb: Aabb,
    pub on_ground: bool,
    fall_speed: f64,
    /// The index of the obstacle underfoot.
    riding: Option<usize>,
}

impl Controller {
    pub fn new(aabb: Aabb) -> Controller {
        Controller {
            aabb,
            on_ground: false,
            fall_speed: 0.0,
            riding: None,
        }
    }

    /// The world's obstacles have already moved in this tick, each by its entry in `obstacle_moves`.
    pub fn tick<'a>(
        &mut self,
        world: &World<'_, impl BlockSource<'a>>,
        obstacle_moves: &[[f64; 3]],
        intent: Intent,
    ) -> Result<(), QueryError> {
        if let Some(&carried) = self.riding.and_then(|index| obstacle_moves.get(index)) {
            // The lift has moved with the body, so it is not in the way. Blocks are.
            let blocks = world.by_ref().with_boxes(&[]);
            self.aabb = blocks.slide(self.aabb, carried)?.aabb;
        }
        // A body that is inside something is not stopped by it. One with no way out stays where it is.
        let Some(way_out) = world.push_out(self.aabb, FURTHEST_PUSH)? else {
            (self.fall_speed, self.riding) = (0.0, None);
            return Ok(());
        };
        self.aabb = self.aabb.translate(way_out);
        self.walk(world, intent)?;
        let underfoot = world.cast(self.aabb, [0.0, -1e-3, 0.0])?;
        self.riding = underfoot.and_then(|hit| hit.obstacle());
        Ok(())
    }

    fn walk<'a>(
        &mut self,
        world: &World<'_, impl BlockSource<'a>>,
        intent: Intent,
    ) -> Result<(), QueryError> {
        let keeps_to_ground = self.on_ground && !intent.jump;
        if self.on_ground && intent.jump {
            self.fall_speed = -JUMP_SPEED;
        }
        self.fall_speed += GRAVITY;
        let mut delta = [intent.walk[0], -self.fall_speed, intent.walk[1]];
        if intent.sneak && self.on_ground {
            delta = world.sneak(self.aabb, delta, STEP_HEIGHT)?;
        }
        let mut moved = world.walk(self.aabb, delta, STEP_HEIGHT, self.on_ground)?;
        if keeps_to_ground {
            // A move goes down before it goes across, so it may end over the next stair.
            let down = world.slide(moved.aabb, [0.0, -STEP_HEIGHT, 0.0])?;
            if down.on_ground {
                moved = down;
            }
        }
        (self.aabb, self.on_ground) = (moved.aabb, moved.on_ground);
        if moved.blocked[1] {
            self.fall_speed = 0.0;
        }
        Ok(())
    }
}
