//! Step 3: let faces decide what connects to what.

use blockshapes::{Direction, Shape, Support};
use macroquad::math::IVec3;

use crate::blocks::{
    Air, COLLISION, EAST_AREA, Fence, NORTH_AREA, POST_AREA, SOUTH_AREA, Side, Torch, WEST_AREA,
    Wall,
};
use crate::ferry::Ferry;
use crate::storage::Storage;

/// In the order of the properties of fences and walls.
const SIDES: [Direction; 4] = [
    Direction::North,
    Direction::East,
    Direction::South,
    Direction::West,
];

#[derive(Default)]
pub struct Level {
    pub storage: Storage,
    pub ferry: Ferry,
}

pub fn beside(cell: IVec3, side: Direction) -> IVec3 {
    cell + IVec3::from(side.offset())
}

impl Level {
    pub fn state(&self, cell: IVec3) -> u32 {
        self.storage.state(cell)
    }

    /// Sets a block, and lets it and those around it adapt.
    pub fn set(&mut self, cell: IVec3, state: u32) {
        self.storage.set(cell, state);
        // A wall looks at the block above it, so each column is settled from the top down.
        for top in [cell]
            .into_iter()
            .chain(SIDES.map(|side| beside(cell, side)))
        {
            let mut cell = beside(top, Direction::Up);
            while cell.y >= top.y - 1 || Wall::STATES.contains(&self.state(cell)) {
                self.storage.set(cell, self.adapted(cell, self.state(cell)));
                cell = beside(cell, Direction::Down);
            }
        }
    }

    /// The state that a block takes in this cell, given its neighbours.
    pub fn adapted(&self, cell: IVec3, state: u32) -> u32 {
        let face_of = |side: Direction| {
            COLLISION
                .shape(self.state(beside(cell, side)))
                .face(side.opposite())
        };
        let joins = |side: Direction| {
            COLLISION.block_name(self.state(beside(cell, side))) == COLLISION.block_name(state)
                || face_of(side).supports(Support::Full)
        };
        if Fence::STATES.contains(&state) {
            let [north, east, south, west] = SIDES.map(joins);
            Fence {
                north,
                east,
                south,
                west,
            }
            .state()
        } else if Wall::STATES.contains(&state) {
            let is_covered =
                |area: &Shape| face_of(Direction::Up).contains(area.face(Direction::Up));
            let areas = [NORTH_AREA, EAST_AREA, SOUTH_AREA, WEST_AREA];
            let [north, east, south, west] = std::array::from_fn(|index| {
                match (joins(SIDES[index]), is_covered(areas[index])) {
                    (false, _) => Side::None,
                    (true, false) => Side::Low,
                    (true, true) => Side::Tall,
                }
            });
            let is_straight =
                north == south && east == west && (north == Side::None) != (east == Side::None);
            let post = !is_straight
                || (is_covered(POST_AREA) && north != Side::Tall && east != Side::Tall);
            Wall {
                north,
                east,
                south,
                west,
                post,
            }
            .state()
        } else if state == Torch.state() && !face_of(Direction::Down).supports(Support::Center) {
            Air.state()
        } else {
            state
        }
    }
}
