//! The Minecraft package and the importers against the published data. Run by `tests/conformance/run`.

#[path = "../common/mod.rs"]
mod common;
mod game_assets;
mod minecraft_data;
