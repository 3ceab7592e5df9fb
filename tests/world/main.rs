//! Moves, rays and regions, on every kind of world.

mod allocation;
mod budget;
#[path = "../common/mod.rs"]
mod common;
mod contacts;
mod controller;
mod crossed;
mod errors;
mod every_query;
mod exposure;
mod f32_positions;
mod ground;
mod level;
mod map;
mod mistakes;
mod nearest_free;
mod neighbourhood;
mod obstacles;
mod paths;
mod push_out;
mod raycast;
mod region;
mod scene;
mod seams;
mod slide;
mod sources;
mod stairs;
mod streaming;
mod work;
