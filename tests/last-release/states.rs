//! All that a version says of each of its blocks.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::minecraft::blockshapes::{Axis, Direction, Table};
use super::minecraft::{v1_20_1, v1_21_8, v1_21_11, v26_1, v26_2, v26_3};
use crate::Answers;

fn digest(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// By the canonical form, since the way that a shape is cut into boxes is not promised.
fn shape_digest(table: &Table, state: u32) -> u64 {
    let block = table.at(state, [1, 0, 0]);
    let planes =
        Axis::ALL.map(|axis| Vec::from_iter(block.shape().boundaries(axis).map(f64::to_bits)));
    let voxels = Vec::from_iter(block.shape().voxels().iter_ones());
    digest((planes, voxels, block.origin().map(f64::to_bits)))
}

pub fn answers(index: usize) -> Answers {
    let version = [
        &v26_3::VERSION,
        &v26_2::VERSION,
        &v26_1::VERSION,
        &v1_21_11::VERSION,
        &v1_21_8::VERSION,
        &v1_20_1::VERSION,
    ][index];
    let count = version.collision().len() as u32;
    let mut answers = Answers::new();
    for (name, states) in version.collision().blocks() {
        let mut note = |fact: &str, of_state: &dyn Fn(u32) -> u64| {
            let all = digest(Vec::from_iter(states.clone().map(of_state)));
            answers.push((
                format!("{} {fact} of {name}", version.name()),
                all.to_string(),
            ));
        };
        for (layer, table) in [
            ("collision", version.collision()),
            ("outline", version.outline()),
            ("support", version.support()),
            ("interaction", version.interaction()),
            ("light", version.light()),
            ("occlusion", version.occlusion()),
            ("visual", version.visual()),
            ("inside", version.inside()),
            ("suffocation", version.suffocation()),
        ] {
            note(layer, &|state| shape_digest(table, state));
        }
        note("fluid", &|state| digest(version.fluid(state)));
        note("light_dampening", &|state| {
            version.light_dampening(state).into()
        });
        note("is_solid", &|state| version.is_solid(state).into());
        note("blocks_motion", &|state| {
            version.blocks_motion(state).into()
        });
        note("conducts_redstone", &|state| {
            version.conducts_redstone(state).into()
        });
        note("blocks_view", &|state| version.blocks_view(state).into());
        note("stops_light", &|state| {
            let others = [0, state, (state + 1) % count, state * 7919 % count];
            digest(
                others.map(|other| {
                    Direction::ALL.map(|side| version.stops_light(state, other, side))
                }),
            )
        });
        note("turns", &|state| {
            let rotated = [1, 2, 3].map(|quarters| version.rotate(state, quarters));
            digest((
                rotated,
                [Axis::X, Axis::Z].map(|flip| version.mirror(state, flip)),
            ))
        });
    }
    answers
}
