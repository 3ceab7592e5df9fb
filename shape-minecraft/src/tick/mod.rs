//! The rules of an entity's tick, each in Minecraft's own arithmetic.
//!
//! A rule knows no storage. `Level` gives a rule the blocks of its chunks, and the method of `Version` that is named after
//! the rule gives it the blocks of any world.

pub(crate) mod body;
pub(crate) mod budget;
pub(crate) mod collide;
pub(crate) mod columns;
mod corner_walk;
pub(crate) mod entered;
pub(crate) mod ground;
pub(crate) mod immersion;
pub(crate) mod route;
pub(crate) mod short_move;
pub(crate) mod sneak;
pub(crate) mod suffocation;
pub(crate) mod sweep;
pub(crate) mod travel;

/// More than any rule looks past the path of a move, its step and its sneaking.
pub(crate) const MARGIN: f64 = 2e-5;
