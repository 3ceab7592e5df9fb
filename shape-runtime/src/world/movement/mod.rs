//! Sliding, stepping up, and the ground under an entity's feet. Each is a method of a neighbourhood.

mod corridor;
mod entity;
mod leg;
mod legacy_step;

mod step;

mod slide;

mod ground;

mod sneak;

pub(super) use leg::Heading;
pub use leg::Movement;
