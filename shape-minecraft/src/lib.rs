#![doc = include_str!("../README.md")]
#![no_std]

mod cells;
mod clip;
#[cfg(test)]
mod digests;
mod entered;
mod facts;
mod flow;
mod fluid;
mod game_boxes;
mod ground;
mod kinds;
mod module;
mod mover;
mod piston;
mod rounded;
mod suffocation;
mod turn;
mod version;
#[rustfmt::skip]
mod versions;

pub use clip::{Fluids, Shapes};
pub use fluid::{Fluid, FluidKind};
pub use mover::Mover;
pub use piston::MovingBlock;
pub use version::Version;
pub use versions::*;

/// The library whose types these tables are, so that one dependency is enough.
#[doc(no_inline)]
pub use blockshapes;

/// Minecraft's tolerance.
const EPSILON: f64 = 1e-7;
