//! Dumps of Minecraft, and answers from its own code and client. They are not ours to ship, so this runs
//! only on request, with `REFERENCE_DATA` naming a folder of `game/`, `recorded/` and `versions/`.

#[path = "../common/mod.rs"]
mod common;
mod game;
mod level;
mod recipes;
mod recorded;
mod scene;
mod states;

use std::path::{Path, PathBuf};

fn data(path: &str) -> PathBuf {
    let folder = std::env::var_os("REFERENCE_DATA").expect("set REFERENCE_DATA");
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../..")
        .join(folder)
        .join(path)
}
