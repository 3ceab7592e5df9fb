//! What there is to walk through. A straight path leads east from the start.

use macroquad::math::{DVec3, IVec3};

use crate::blocks::{
    Air, Bamboo, Carpet, Cauldron, Door, Facing, Fence, Grass, Half, Planks, Slab, Stairs, Stone,
    Torch, Wall,
};
use crate::level::Level;

pub const START: DVec3 = DVec3::new(0.5, 0.0, 0.5);
/// The mob starts in a hut with no roof.
pub const MOB_START: DVec3 = DVec3::new(-2.5, 0.0, -7.5);
pub const DOORWAY: [i32; 3] = [-2, 0, -5];

pub fn build() -> Level {
    let fence = Fence::STATES.start;
    let wall = Wall::STATES.start;
    // Each fills the cells from one corner to another.
    let fills = [
        ([-4, -1, -10], [20, -1, 10], Grass.state()),
        ([1, 0, 0], [3, 0, 0], Carpet.state()),
        (
            [4, 0, -1],
            [4, 0, 1],
            Stairs {
                facing: Facing::East,
            }
            .state(),
        ),
        ([5, 0, -1], [7, 0, 1], Planks.state()),
        ([5, 0, 2], [7, 0, 2], Slab { half: Half::Bottom }.state()),
        ([11, 0, -3], [11, 0, 4], fence),
        ([5, 0, 4], [10, 0, 4], fence),
        ([4, 0, 4], [4, 0, 4], Stone.state()),
        ([5, 0, -4], [11, 0, -4], wall),
        ([5, 0, -7], [5, 0, -5], wall),
        ([7, 1, -4], [8, 1, -4], Slab { half: Half::Bottom }.state()),
        ([5, 1, -4], [5, 1, -4], Torch.state()),
        ([11, 1, 4], [11, 1, 4], Torch.state()),
        ([3, 0, -3], [3, 0, -3], Cauldron.state()),
        ([12, 0, -8], [14, 3, -6], Bamboo.state()),
        ([-4, 0, -9], [0, 1, -5], Stone.state()),
        ([-3, 0, -8], [-1, 1, -6], Air.state()),
        (
            [-3, 0, -7],
            [-1, 0, -7],
            Slab { half: Half::Bottom }.state(),
        ),
        ([-2, 1, -5], [-2, 1, -5], Air.state()),
        (DOORWAY, DOORWAY, Door { open: true }.state()),
    ];
    let mut level = Level::default();
    for ([x0, y0, z0], [x1, y1, z1], state) in fills {
        for (x, y) in (x0..=x1).flat_map(|x| (y0..=y1).map(move |y| (x, y))) {
            (z0..=z1).for_each(|z| level.set(IVec3::new(x, y, z), state));
        }
    }
    level
}
