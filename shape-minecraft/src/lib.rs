#![doc = include_str!("../README.md")]
#![no_std]
// A crate that serves any `Version` may turn every version's feature off, and then the code that builds a version is unused.
#![cfg_attr(
    not(feature = "v26_1"),
    allow(dead_code, unused_imports, unused_macros)
)]

extern crate alloc;

mod checks;
mod clip;
#[cfg(test)]
mod digests;
mod facts;
mod flow;
mod fluid;
mod game_boxes;
mod kinds;
mod level;
mod module;
mod mover;
mod piston;
mod rounded;
mod tick;
mod turn;
mod vector;
mod version;
#[rustfmt::skip]
mod versions;

pub use clip::{Fluids, Shapes};
pub use fluid::{Fluid, FluidKind};
pub use level::{ChunkMap, ChunkReader, Chunks, Entered, Level, Masks, Surroundings};
pub use mover::Mover;
pub use piston::MovingBlock;
pub use tick::body::Body;
pub use tick::ground::BlockAt;
pub use tick::immersion::Immersion;
pub use tick::travel::Moved;
pub use version::Version;
pub use versions::*;

/// The library whose types these tables are, so that one dependency is enough.
#[doc(no_inline)]
pub use blockshapes;

/// Minecraft's tolerance.
const EPSILON: f64 = 1e-7;
