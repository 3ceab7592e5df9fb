//! The root `transform` that Forge and NeoForge allow. It is not applied, so it must change nothing.

use super::json::Json;
use super::rotation;

pub fn is_identity(transform: &Json) -> bool {
    match transform {
        Json::Text(name) => name.rsplit(':').next() == Some("identity"),
        Json::List(_) => is_identity_matrix(transform),
        Json::Object(members) => members.iter().all(|(key, value)| is_neutral(key, value)),
        _ => false,
    }
}

fn is_neutral(key: &str, value: &Json) -> bool {
    match key {
        _ if *value == Json::Null => true,
        "origin" => true,
        "matrix" => is_identity_matrix(value),
        "translation" => value.numbers() == Ok([0.0; 3]),
        "rotation" | "left_rotation" | "right_rotation" | "post-rotation" | "post_rotation" => {
            is_no_turn(value)
        }
        "scale" => value.numbers() == Ok([1.0; 3]) || value.number() == Ok(1.0),
        _ => false,
    }
}

/// Three angles, a quaternion, an object such as `{"y": 0}`, or a list of such objects.
fn is_no_turn(rotation: &Json) -> bool {
    let is_whole_turn = |angle: &Json| angle.number().is_ok_and(rotation::is_whole_turn);
    let is_no_step = |step: &Json| {
        step.members()
            .is_ok_and(|angles| angles.iter().all(|(_, angle)| is_whole_turn(angle)))
    };
    match (rotation.numbers(), rotation.list()) {
        (Ok([x, y, z, w]), _) => [x, y, z] == [0.0; 3] && w != 0.0,
        (_, Ok(items)) => {
            items.iter().all(is_no_step) || (items.len() == 3 && items.iter().all(is_whole_turn))
        }
        _ => is_no_step(rotation),
    }
}

fn is_identity_matrix(matrix: &Json) -> bool {
    let is_row = |(index, row): (usize, &Json)| {
        row.numbers::<4>() == Ok(std::array::from_fn(|column| f64::from(column == index)))
    };
    matrix
        .list()
        .is_ok_and(|rows| (3..=4).contains(&rows.len()) && rows.iter().enumerate().all(is_row))
}
