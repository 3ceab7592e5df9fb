//! Moves, rays and regions, on every kind of world.

mod allocation;
mod budget;
#[path = "../common/mod.rs"]
mod common;
mod controller;
mod crossed;
mod errors;
mod exposure;
mod f32_positions;
mod ground;
mod level;
mod map;
mod neighbourhood;
mod push_out;
mod raycast;
mod region;
mod scene;
mod seams;
mod slide;
mod sources;
