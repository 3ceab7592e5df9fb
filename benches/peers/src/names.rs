//! From a description to a state id. The rival is a hash map of every description, which takes start-up
//! work and knows only one spelling of each state.

use rustc_hash::FxHashMap;

use crate::Report;
use crate::minecraft::COLLISION;
use crate::timing::{INPUTS, contender};

pub fn run(report: &mut Report) {
    if !report.start("names") {
        return;
    }
    let describe = |state: u32| {
        format!(
            "minecraft:{}",
            COLLISION.describe(state).expect("26.1 has no gaps")
        )
    };
    let states = 0..COLLISION.len() as u32;
    let map: FxHashMap<String, u32> = states.clone().map(describe).zip(0..).collect();
    let blocks: Vec<_> = COLLISION.blocks().collect();
    let random = &mut fastrand::Rng::with_seed(7);
    let any_state = (0..INPUTS)
        .map(|_| random.u32(states.clone()))
        .collect::<Vec<_>>();
    let any_block = (0..INPUTS).map(|_| {
        let (_, states) = &blocks[random.usize(..blocks.len())];
        random.u32(states.clone())
    });
    for (label, states) in [
        ("state, of any block", any_block.collect()),
        ("state, of any id", any_state),
    ] {
        // One after another in memory, as they are in a file or a packet.
        let all: String = states.iter().map(|&state| describe(state) + "\n").collect();
        let reversed = |&state: &u32| {
            let pairs: Vec<String> = COLLISION
                .properties(state)
                .map(|(name, value)| format!("{name}={value}"))
                .collect();
            let pairs: Vec<&str> = pairs.iter().rev().map(String::as_str).collect();
            format!(
                "{}[{}]\n",
                COLLISION.block_name(state).unwrap_or_default(),
                pairs.join(", ")
            )
        };
        let untidy: String = states.iter().map(reversed).collect();
        let untidy: Vec<&str> = untidy.lines().collect();
        let texts: Vec<&str> = all.lines().collect();
        report.row(label, || {
            vec![
                contender("ours", &texts, |text| {
                    COLLISION.state(text).map_or(-1.0, f64::from)
                }),
                contender("ours, reversed", &untidy, |text| {
                    COLLISION.state(text).map_or(-1.0, f64::from)
                }),
                contender("map", &texts, |text| {
                    map.get(*text).map_or(-1.0, |&state| state.into())
                }),
            ]
        });
    }
}
