//! The importers: minecraft-data, and a mod's assets.

mod advice;
mod assets;
#[path = "../common/mod.rs"]
mod common;
mod errors;
mod sound;
