//! Moves, rays and regions, on every kind of world.

mod allocation;
mod budget;
#[path = "../common/mod.rs"]
mod common;
mod crossed;
mod errors;
mod f32_positions;
mod ground;
mod level;
mod map;
mod neighbourhood;
mod raycast;
mod region;
mod scene;
mod seams;
mod slide;
mod sources;
