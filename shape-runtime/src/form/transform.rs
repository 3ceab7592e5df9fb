//! Quarter turns, mirrors and moves, which all keep a box a box.

use crate::ticks::{TICKS_PER_BLOCK, Tick, TickBox, to_ticks};
use crate::{Axis, Direction, ShapeError};

/// One exact motion of space. Turns and mirrors are about the centre of the cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Transform {
    /// Quarter turns, clockwise as seen from the positive end of the axis.
    Turn(Axis, u8),
    /// Flips one coordinate.
    Mirror(Axis),
    /// Moves by an offset.
    Translate([Tick; 3]),
}

impl Transform {
    /// A turn by any multiple of 90 degrees.
    pub fn rotate(axis: Axis, degrees: i32) -> Result<Transform, ShapeError> {
        match degrees % 90 {
            0 => Ok(Transform::Turn(axis, (degrees / 90).rem_euclid(4) as u8)),
            _ => Err(ShapeError::NotAQuarterTurn),
        }
    }

    /// The turn that takes north to `direction`.
    pub fn facing(direction: Direction) -> Transform {
        match direction {
            Direction::North => Transform::Turn(Axis::Y, 0),
            Direction::East => Transform::Turn(Axis::Y, 1),
            Direction::South => Transform::Turn(Axis::Y, 2),
            Direction::West => Transform::Turn(Axis::Y, 3),
            Direction::Down => Transform::Turn(Axis::X, 1),
            Direction::Up => Transform::Turn(Axis::X, 3),
        }
    }

    /// A move by `offset` blocks, rounded to ticks as coordinates are.
    pub fn translate(offset: [f64; 3]) -> Result<Transform, ShapeError> {
        let ticks = |blocks: f64| match to_ticks(blocks) {
            Some(ticks) => Ok(ticks),
            None if blocks.is_finite() => Err(ShapeError::OutOfRange),
            None => Err(ShapeError::NotFinite),
        };
        let [x, y, z] = offset;
        Ok(Transform::Translate([ticks(x)?, ticks(y)?, ticks(z)?]))
    }

    pub(super) fn apply(self, mut part: TickBox) -> TickBox {
        match self {
            Transform::Translate(offset) => part.translate(offset),
            Transform::Mirror(axis) => mirror(part, axis as usize),
            Transform::Turn(axis, quarters) => {
                let [u, v] = axis.others();
                for _ in 0..quarters {
                    part.min.swap(u, v);
                    part.max.swap(u, v);
                    part = mirror(part, v);
                }
                part
            }
        }
    }
}

fn mirror(part: TickBox, axis: usize) -> TickBox {
    let mut flipped = part;
    flipped.min[axis] = TICKS_PER_BLOCK - part.max[axis];
    flipped.max[axis] = TICKS_PER_BLOCK - part.min[axis];
    flipped
}
