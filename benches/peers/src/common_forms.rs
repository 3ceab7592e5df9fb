//! Boxes, shapes and answers in each contender's own form, and in one by which they can be compared.

use azalea_core::direction::Axis as AzaleaAxis;
use azalea_core::position::Vec3;
use blockshapes::{Aabb, Hit, Table};
use serde_json::Value;

use crate::list::{Box6, ListHit, ListTable};

pub const AZALEA_AXES: [AzaleaAxis; 3] = [AzaleaAxis::X, AzaleaAxis::Y, AzaleaAxis::Z];

/// The collision boxes of 26.1, read from minecraft-data and not from us. Only the names and the
/// order of the blocks come from `table`.
pub fn game_lists(table: &Table) -> ListTable {
    let file = include_str!("../../../target/minecraft-data/pc/26.1/blockCollisionShapes.json");
    let file: Value = serde_json::from_str(file).expect("the file is sound");
    let states = table
        .blocks()
        .flat_map(|(name, states)| (0..states.len()).map(move |index| (name, index)));
    ListTable::new(states.map(|(name, index)| {
        let entry = &file["blocks"][name];
        let id = entry.get(index).unwrap_or(entry).to_string();
        serde_json::from_value(file["shapes"][id].clone()).expect("the file is sound")
    }))
}

#[inline]
pub fn vec3([x, y, z]: [f64; 3]) -> Vec3 {
    Vec3 { x, y, z }
}

#[inline]
pub fn azalea_box(aabb: Aabb) -> azalea_core::aabb::Aabb {
    azalea_core::aabb::Aabb {
        min: vec3(aabb.min),
        max: vec3(aabb.max),
    }
}

#[inline]
pub fn corners(Aabb { min, max }: Aabb) -> Box6 {
    [min[0], min[1], min[2], max[0], max[1], max[2]]
}

/// A hit as one number, which takes its point and its face's axis to work out.
#[inline]
pub fn digest([x, y, z]: [f64; 3], axis: usize) -> f64 {
    x + y + z + axis as f64 * 1000.0
}

#[inline]
pub fn our_digest(hit: Option<Hit>) -> Option<f64> {
    hit.map(|hit| {
        digest(
            hit.point,
            if hit.inside {
                3
            } else {
                hit.face.axis() as usize
            },
        )
    })
}

#[inline]
pub fn list_digest(hit: Option<ListHit>, [from, to]: [[f64; 3]; 2]) -> Option<f64> {
    hit.map(|(t, axis)| {
        digest(
            [0, 1, 2].map(|axis| from[axis] + t * (to[axis] - from[axis])),
            if t == 0.0 { 3 } else { axis },
        )
    })
}

#[inline]
pub fn azalea_digest(
    hit: Option<azalea_core::hit_result::BlockHitResult>,
    from: [f64; 3],
) -> Option<f64> {
    hit.filter(|hit| !hit.miss).map(|hit| match hit.inside {
        true => digest(from, 3),
        false => digest(
            [hit.location.x, hit.location.y, hit.location.z],
            [1, 2, 0][hit.direction as usize / 2],
        ),
    })
}
