//! Which states the questions are about.

use std::collections::BTreeMap;

use fastrand::Rng;

use crate::list::ListTable;
use crate::minecraft::COLLISION;

const AIR: u32 = 0;
const STONE: u32 = 1;

pub struct Mix {
    pub name: &'static str,
    /// Each is as likely as any other.
    pub states: Vec<u32>,
}

impl Mix {
    pub fn draw(&self, random: &mut Rng) -> u32 {
        self.states[random.usize(..self.states.len())]
    }
}

/// Bamboo and dripstone are left out: no rival shifts them, so the answers could not be compared.
pub fn all(lists: &ListTable) -> [Mix; 3] {
    let is_still = |&state: &u32| COLLISION.at(state, [0; 3]).origin() == [0.0; 3];
    let states: Vec<u32> = (0..COLLISION.len() as u32).filter(is_still).collect();
    let distinct: BTreeMap<u16, u32> = states
        .iter()
        .map(|&state| (lists.ids[state as usize], state))
        .collect();
    // 50% air, 40% stone, 10% anything.
    let terrain = [
        vec![AIR; 5 * states.len()],
        vec![STONE; 4 * states.len()],
        states.clone(),
    ]
    .concat();
    [
        Mix {
            name: "all states",
            states,
        },
        Mix {
            name: "distinct shapes",
            states: distinct.into_values().collect(),
        },
        Mix {
            name: "terrain",
            states: terrain,
        },
    ]
}

/// A point with each coordinate between those of the two corners.
pub fn between(low: [f64; 3], high: [f64; 3], random: &mut Rng) -> [f64; 3] {
    [0, 1, 2].map(|axis| low[axis] + random.f64() * (high[axis] - low[axis]))
}
