//! azalea needs unstable Rust, so run this with `RUSTC_BOOTSTRAP=1`.
#![cfg(test)]

#[path = "../../common/boxes.rs"]
mod boxes;
mod step;

use azalea_block::BlockState;
use azalea_physics::collision::BlockWithShape;
use blockshapes_minecraft::v26_1::{COLLISION, OUTLINE};
use boxes::{Boxes, corners, same_solid};

/// Some cells, and the game's shift on x and z in each, before it is clamped to a block's limit.
const SHIFTS: [([i32; 3], [f64; 2]); 4] = [
    ([0, 0, 0], [-0.25, -0.25]),
    (
        [1, 64, 0],
        [0.116_666_674_613_952_64, -0.016_666_665_673_255_92],
    ),
    ([-18, -60, -7], [0.25, 0.25]),
    ([1000, 300, 1000], [0.25, -0.049_999_997_019_767_76]),
];

const FLOWERS: &str = "dandelion golden_dandelion torchflower poppy blue_orchid allium azure_bluet red_tulip \
    orange_tulip white_tulip pink_tulip oxeye_daisy cornflower wither_rose lily_of_the_valley open_eyeblossom \
    closed_eyeblossom";

/// How far the game shifts a block's shapes, in blocks.
fn limit(name: &str) -> f64 {
    match name {
        "pointed_dripstone" => 0.125,
        "bamboo" | "bamboo_sapling" | "mangrove_propagule" => 0.25,
        _ if FLOWERS.split(' ').any(|flower| flower == name) => 0.25,
        _ => 0.0,
    }
}

/// azalea holds each shape as it stands at the origin, and shifts none. So away from the origin, its
/// shape is moved here by the difference between the two cells' shifts.
#[test]
fn every_state_has_azaleas_shapes_in_every_cell() {
    for state in 0..COLLISION.len() as u32 {
        let theirs = BlockState::try_from(state).unwrap();
        let limit = limit(COLLISION.block_name(state).unwrap());
        for (table, shape) in [
            (&COLLISION, theirs.collision_shape()),
            (&OUTLINE, theirs.outline_shape()),
        ] {
            let at_origin = shape.to_aabbs();
            for (cell, shift) in SHIFTS {
                let [dx, dz] = shift.map(|shift| shift.clamp(-limit, limit) + limit);
                let [x, y, z] = [
                    f64::from(cell[0]) + dx,
                    cell[1].into(),
                    f64::from(cell[2]) + dz,
                ];
                let expected: Boxes = at_origin
                    .iter()
                    .map(|b| {
                        [
                            b.min.x + x,
                            b.min.y + y,
                            b.min.z + z,
                            b.max.x + x,
                            b.max.y + y,
                            b.max.z + z,
                        ]
                    })
                    .collect();
                let ours = table.at(state, cell).boxes().map(corners).collect();
                assert!(
                    same_solid(&ours, &expected),
                    "{theirs:?} in {cell:?}: {ours:?}, not {expected:?}"
                );
            }
        }
    }
    assert!(BlockState::try_from(COLLISION.len() as u32).is_err());
}
