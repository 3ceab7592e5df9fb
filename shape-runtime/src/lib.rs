//! The geometry behind `blockshapes`. Depend on that crate, which re-exports all of this one and
//! adds the `shapes!` macro.

#![no_std]

extern crate alloc;

mod aabb;
mod axis;
mod error;
mod form;
mod lanes;
mod math;
mod query;
mod ray;
mod rounding;
mod shape;
mod step_rule;
mod storage;
mod table;
mod ticks;
mod world;

pub use aabb::Aabb;
pub use axis::{Axis, Direction};
pub use bitvec;
pub use error::{QueryError, ShapeError};
pub use query::{Face, Hit, Patch, Placed, Support};
pub use shape::Shape;
pub use step_rule::StepRule;
pub use table::{BlockSpec, BuildError, ShapeId, StateError, StateErrorKind, Table, TableBuilder};
pub use world::{
    Advance, BlockSource, Contact, Controller, Foothold, Gait, InStore, Movement, Section,
    SectionMask, SectionReader, SectionStore, Sections, ShapeMap, Stride, StrideKind, World,
};

/// What the macro, the code that it generates and the Minecraft package need. Not part of the API: it changes in any release.
#[doc(hidden)]
pub mod __private {
    pub use crate::form::{Form, MAX_BOXES, MAX_CELLS, MAX_INPUT_BOXES, Transform};
    pub use crate::shape::shapes;
    pub use crate::storage::PackedShapes;
    pub use crate::table::{
        BlockNames, Jitter, MAX_STATES, Names, PackedLayer, PackedTables, PropertyLists,
        PropertyNames, TablePacker, TooManyShapes, digit, range_of, table,
    };
    pub use crate::ticks::{TICKS_PER_BLOCK, Tick, TickBox, to_blocks, to_ticks};

    /// The parts of the library's rules that the Minecraft package shares.
    pub mod shared {
        pub use crate::query::face_pixels;
        pub use crate::table::{derived_table, entries};
        pub use crate::world::{
            CellRange, Neighbourhood, Part, Solids, with_dynamic_shapes_at_once,
            with_rays_through_obstacles, world_of_shapes,
        };
    }
}

/// The distance, in blocks, under which two surfaces count as touching. The value is Minecraft's.
const EPSILON: f64 = 1e-7;
