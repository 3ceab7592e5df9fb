//! Blocks touched, the ground, casts, the game's ray, the older step, `f32` positions and surfaces.

mod boxes;
mod cases;
mod f32_positions;
mod models;
mod scene;
mod surface;
