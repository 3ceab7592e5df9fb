//! The geometry behind `blockshapes`. Depend on that crate, which re-exports all of this one and
//! adds the `shapes!` macro.

#![no_std]

extern crate alloc;

mod aabb;
mod axis;
mod bytes;
mod error;
mod form;
mod jitter;
mod names;
mod placed;
mod ray;
mod shape;
mod table;
mod ticks;
mod world;

pub use aabb::Aabb;
pub use axis::{Axis, Direction};
pub use bitvec;
pub use error::{QueryError, ShapeError};
pub use placed::Placed;
pub use ray::Hit;
pub use shape::{Face, Shape, Support};
pub use table::{ShapeId, Table};
pub use world::{Movement, World};

/// What the macro and the code it generates need. Not part of the API: it changes in any release.
#[doc(hidden)]
pub mod __private {
    pub use crate::form::{Form, MAX_BOXES, MAX_CELLS, MAX_INPUT_BOXES, Transform};
    pub use crate::jitter::Jitter;
    pub use crate::names::{Names, PackedNames};
    pub use crate::shape::{PackedShapes, shapes};
    pub use crate::table::{digit, jittered_record, table};
    pub use crate::ticks::{TICKS_PER_BLOCK, Tick, TickBox, to_blocks, to_ticks};
}

/// The distance, in blocks, under which two surfaces count as touching. The value is Minecraft's.
const EPSILON: f64 = 1e-7;
