//! A block that a piston is moving: what an entity runs into, and how far it is pushed.

use core::array::from_fn;

use blockshapes::{Aabb, Direction};

use crate::Version;
use crate::game_boxes::game_boxes;

/// How far a piston's progress goes in a tick.
const SPEED: f32 = 0.5;
/// A piston pushes this much further than it needs to.
const EXTRA_PUSH: f64 = 0.01;
/// The values of a piston's property `facing`, in order.
const FACINGS: [Direction; 6] = {
    use Direction::{Down, East, North, South, Up, West};
    [North, East, South, West, Up, Down]
};

/// What the block entity of a moving piston holds.
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(alias = "PistonMovingBlockEntity")]
pub struct MovingBlock {
    /// Where the block entity is, which is where the block will end up.
    pub cell: [i32; 3],
    /// The state that is being moved.
    pub state: u32,
    /// The way that the piston faces, even when it retracts.
    pub direction: Direction,
    /// Whether the block moves that way. If not, it moves the opposite way.
    pub is_extending: bool,
    /// Whether the block is the piston itself: the head of one that is extending, or the base of one that is retracting.
    pub is_source: bool,
    /// How much of the move is done, from 0 to 1. It grows by 0.5 in each tick.
    pub progress: f32,
}

/// The first states of a version's pistons, and of their head.
pub(crate) struct Pistons {
    /// A plain and a sticky one. Each has six facings extended, and then six not.
    pub(crate) bases: [u32; 2],
    /// The first state of the piston's head. For each facing there are two short states, one of each type, and then two long
    /// ones.
    pub(crate) head: u32,
}

impl Pistons {
    /// If the block is the base of a retracting piston: the extended state of that base, and the way that it faces.
    fn retracting_base(&self, block: MovingBlock) -> Option<(u32, Direction)> {
        let first = self
            .bases
            .into_iter()
            .find(|&first| (first..first + 12).contains(&block.state))?;
        let facing = (block.state - first) % 6;
        (block.is_source && !block.is_extending)
            .then_some((first + facing, FACINGS[facing as usize]))
    }

    fn head(&self, facing: Direction, is_short: bool) -> u32 {
        let index = FACINGS.iter().position(|&own| own == facing).unwrap_or(0) as u32;
        self.head + 4 * index + 2 * u32::from(!is_short)
    }
}

impl Version {
    /// The boxes that an entity runs into, in the world. Give the boxes of all the moving blocks near the entity to
    /// [`World::with_boxes`](blockshapes::World::with_boxes). The state `moving_piston` itself has no shape.
    ///
    /// The base of a retracting piston stands still, and its box comes first. The rest are shifted back by what is
    /// left of the move, and may overlap the base. If the progress is not finite, nor are the boxes.
    ///
    /// ```
    /// use blockshapes_minecraft::MovingBlock;
    /// use blockshapes_minecraft::blockshapes::{Aabb, Direction};
    /// use blockshapes_minecraft::v26_1::{Stone, VERSION};
    ///
    /// let stone = MovingBlock {
    ///     cell: [2, 0, 0], state: Stone.state(), direction: Direction::East, is_extending: true, is_source: false, progress: 0.5,
    /// };
    /// assert!(VERSION.moving_boxes(stone).eq([Aabb::CELL.translate([1.5, 0.0, 0.0])]));
    /// assert_eq!(VERSION.piston_push(stone, Aabb::from_feet([3.0, 0.0, 0.5], 0.5, 1.8)), Some(0.26));
    /// ```
    pub fn moving_boxes(&self, block: MovingBlock) -> impl Iterator<Item = Aabb> + Clone + use<> {
        let base = self.pistons.retracting_base(block);
        let still = self.boxes_of(base.map_or(0, |(base, _)| base), block.cell, [0.0; 3]);
        let shifted = match block.is_source {
            true => self.pistons.head(
                block.direction,
                block.is_extending != (1.0 - block.progress < 0.25),
            ),
            false => block.state,
        };
        still.chain(self.boxes_of(shifted, block.cell, shift(block)))
    }

    /// How far a moving block pushes `body` along its movement, in the tick that starts at its progress. `None`
    /// if the block does not reach the body in that tick, or has arrived, or if a number is NaN.
    ///
    /// Make the push as an ordinary move, which blocks stop. A retracting piston may then push the entity back out of
    /// its base, and Minecraft limits the pushes of one tick to 0.51 along each axis. The package's example `recipes`
    /// has all of that. Slime and honey also throw and carry entities, which is not covered.
    #[doc(alias = "moveCollidedEntities")]
    #[must_use]
    pub fn piston_push(&self, block: MovingBlock, body: Aabb) -> Option<f64> {
        let is_moving = block.progress < 1.0;
        let step = f64::from((block.progress + SPEED) - block.progress);
        let pusher = match self.pistons.retracting_base(block) {
            Some((_, facing)) => self.pistons.head(facing, block.progress > 0.25),
            None => block.state,
        };
        let axis = block.direction.axis() as usize;
        let goes_up = (block.direction.offset()[axis] > 0) == block.is_extending;
        // Each box sweeps the slab in front of its leading face.
        let push_of = |mut sweep: Aabb| {
            [sweep.min[axis], sweep.max[axis]] = match goes_up {
                true => [sweep.max[axis], sweep.max[axis] + step],
                false => [sweep.min[axis] - step, sweep.min[axis]],
            };
            let meets = (0..3)
                .all(|side| sweep.min[side] < body.max[side] && body.min[side] < sweep.max[side]);
            meets.then(|| match goes_up {
                true => sweep.max[axis] - body.min[axis],
                false => body.max[axis] - sweep.min[axis],
            })
        };
        let pushes = self
            .boxes_of(pusher, block.cell, shift(block))
            .filter_map(push_of);
        let furthest = pushes.reduce(f64::max).filter(|_| is_moving)?;
        Some(furthest.min(step) + EXTRA_PUSH)
    }

    /// Minecraft adds the cell and the shift first, and then moves each box by that sum.
    fn boxes_of(
        &self,
        state: u32,
        cell: [i32; 3],
        shift: [f64; 3],
    ) -> impl Iterator<Item = Aabb> + Clone + use<> {
        let block = self.collision().at(self.expect_known(state), cell);
        let offset: [f64; 3] = from_fn(|axis| block.origin()[axis] + shift[axis]);
        game_boxes(block.shape()).map(move |part| part.translate(offset))
    }
}

/// Where the block is, as seen from its cell.
fn shift(block: MovingBlock) -> [f64; 3] {
    let along = if block.is_extending {
        block.progress - 1.0
    } else {
        1.0 - block.progress
    };
    block
        .direction
        .offset()
        .map(|unit| f64::from(unit) * f64::from(along))
}
