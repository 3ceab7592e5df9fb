//! Each id of each version of Minecraft keeps its description, and its struct.

use std::hash::Hasher;

/// A digest of one line for each state.
fn digest(states: usize, line: impl Fn(u32) -> String) -> u64 {
    let mut hasher = fnv::FnvHasher::default();
    (0..states as u32).for_each(|state| hasher.write((line(state) + "\n").as_bytes()));
    hasher.finish()
}

macro_rules! pinned {
    ($($version:ident: $expected:expr,)*) => {$(
        #[test]
        fn $version() {
            use blockshapes_minecraft::$version::{Block, COLLISION};
            let states = COLLISION.len();
            let descriptions = digest(states, |state| COLLISION.describe(state).unwrap().to_string());
            let structs = digest(states, |state| format!("{:?}", Block::from_state(state).unwrap()));
            assert_eq!((states, descriptions, structs), $expected);
        }
    )*};
}

pinned! {
    v26_3: (35723, 12870383988576245982, 15482871273273947853),
    v26_2: (32366, 17817112634440254945, 857412831323423494),
    v26_1: (29873, 11373377189252413871, 14786160294292195946),
    v1_21_11: (29671, 15035453587985096990, 13228051091602743754),
    v1_21_8: (27946, 15504611080081464208, 17503202054709309105),
    v1_20_1: (24135, 11806203740276944005, 14398656274694098705),
}

#[test]
fn a_description_as_minecraft_writes_it() {
    let ladder = "minecraft:ladder[facing=east,waterlogged=true]";
    assert_eq!(
        blockshapes_minecraft::v26_1::COLLISION.state(ladder),
        Ok(5725)
    );
}
