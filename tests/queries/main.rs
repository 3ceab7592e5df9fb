//! Blocks touched, the ground, casts, the game's ray, the older step, `f32` positions and surfaces.

#[path = "../../examples/vanilla/blocks.rs"]
mod blocks;
mod boxes;
mod cases;
mod f32_positions;
mod models;
mod scene;
mod surface;
