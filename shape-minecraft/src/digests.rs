//! A digest of all that each version says of each state. `minecraft-versions` compares those answers with
//! data that is not in the repository; this notices any change to them without it.

extern crate std;

use std::format;
use std::hash::Hasher;
use std::string::String;
use std::vec::Vec;

use blockshapes::{Axis, Direction, Table};
use fnv::FnvHasher;

use crate::Version;
use crate::facts::Quirk;
use crate::versions::ALL;

fn digest(words: impl IntoIterator<Item = u64>) -> u64 {
    let mut hasher = FnvHasher::default();
    for word in words {
        hasher.write(&word.to_le_bytes());
    }
    hasher.finish()
}

fn states(version: &Version) -> core::ops::Range<u32> {
    0..version.collision().len() as u32
}

/// The names, ids, properties and defaults.
fn of_blocks(version: &Version) -> u64 {
    let table = version.collision();
    let text = table.blocks().map(|(name, states)| {
        let default = table.default_state(name).unwrap();
        let names: Vec<&str> = table.properties(default).map(|(name, _)| name).collect();
        format!("{name} {states:?} {default} {names:?}")
    });
    let values = states(version)
        .flat_map(|state| table.properties(state))
        .map(|(_, value)| value);
    let mut hasher = FnvHasher::default();
    text.for_each(|line| hasher.write(line.as_bytes()));
    values.for_each(|value| hasher.write(value.as_bytes()));
    hasher.finish()
}

/// By the canonical form, which does not depend on how a shape is cut into boxes.
fn of_layer(version: &Version, table: &Table) -> u64 {
    let forms: Vec<u64> = table
        .shapes()
        .iter()
        .map(|shape| {
            let planes = Axis::ALL
                .into_iter()
                .flat_map(|axis| shape.boundaries(axis).map(f64::to_bits).chain([0]));
            digest(planes.chain(shape.voxels().iter().map(|bit| u64::from(*bit))))
        })
        .collect();
    let of_state = |state: u32| {
        let [x, _, z] = table.at(state, [0; 3]).origin();
        forms[table.shape_id(state).index()] ^ (x + z).to_bits()
    };
    digest(states(version).map(of_state))
}

fn of_facts(version: &Version) -> u64 {
    let of_state = |state: u32| {
        let fluid = version.fluid(state).map_or([0; 4], |fluid| {
            [
                fluid.kind as u8,
                fluid.amount,
                fluid.is_source.into(),
                fluid.is_falling.into(),
            ]
        });
        let flags = [
            version.is_solid(state),
            version.blocks_motion(state),
            version.conducts_redstone(state),
            version.blocks_view(state),
            version.facts(state).has(Quirk::Raised),
            version.facts(state).has(Quirk::Ice) || version.facts(state).has(Quirk::HoldsBackFluid),
            version.light().shape(state).is_cube() && version.stops_light(state, 0, Direction::Up),
        ];
        let flags = flags
            .iter()
            .fold(0, |bits, &flag| bits << 1 | u64::from(flag));
        u64::from(u32::from_le_bytes(fluid)) << 32
            | u64::from(version.light_dampening(state)) << 8
            | flags
    };
    digest(states(version).map(of_state))
}

/// Turns are slow in a debug build, so this takes a few states of each block.
fn of_turns(version: &Version) -> u64 {
    let some = version
        .collision()
        .blocks()
        .flat_map(|(_, states)| states.clone().step_by(states.len() / 4 + 1));
    let turned = some.flat_map(|state| {
        [
            version.rotate(state, 1),
            version.rotate(state, 2),
            version.mirror(state, Axis::X),
            version.mirror(state, Axis::Z),
        ]
    });
    digest(turned.map(u64::from))
}

#[test]
fn the_checked_answers_have_not_changed() {
    let line = |version: &&Version| {
        let layers = [
            version.collision(),
            version.outline,
            version.support,
            version.interaction,
            version.light,
            version.occlusion,
            version.visual,
            version.inside,
            version.suffocation,
            version.effects,
        ];
        let layers = digest(layers.map(|table| of_layer(version, table)));
        let [blocks, facts, turns] = [of_blocks, of_facts, of_turns].map(|part| part(version));
        format!(
            "{:7} blocks {blocks:016x} layers {layers:016x} facts {facts:016x} turns {turns:016x}\n",
            version.name
        )
    };
    let recorded = include_str!("digests.txt");
    let is_recorded = |version: &&&Version| {
        recorded
            .lines()
            .any(|line| line.split(' ').next() == Some(version.name))
    };
    let digests: String = ALL.iter().filter(is_recorded).map(line).collect();
    assert!(
        sorted(&digests) == sorted(recorded),
        "run the checks of minecraft-versions; if they pass, put this in digests.txt:\n{digests}"
    );
    // `tests/conformance/run` sets this variable once it has compared the versions with their data.
    let new: String = ALL
        .iter()
        .filter(|version| !is_recorded(version))
        .map(line)
        .collect();
    if !new.is_empty() && std::env::var_os("RECORD_NEW_VERSIONS").is_some() {
        std::fs::write(
            concat!(env!("CARGO_MANIFEST_DIR"), "/src/digests.txt"),
            new + recorded,
        )
        .unwrap();
    }
}

fn sorted(text: &str) -> Vec<&str> {
    let mut lines: Vec<&str> = text.lines().collect();
    lines.sort_unstable();
    lines
}
