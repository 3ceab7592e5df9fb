//! Queries that span many cells.
//!
//! ```text
//! paths/                                          where a controller can get to
//! character/                                      a controller, made of the queries
//! movement/   region/   ray/   exposure/          the queries
//! depenetration.rs                                putting out a box that is a little in the solid
//! neighbourhood/                                  the boxes near a body, gathered once
//! query.rs, with budget.rs and obstacles.rs       one query's only access to the solid
//! scan.rs     window.rs                           the blocks of an area, of any size or small
//! source/                                         where blocks come from
//! mask/                                           two bits for each cell of a section
//! ```
//!
//! Each row uses the ones below it.

mod budget;
mod cells;
mod checks;
mod depenetration;
mod mask;
mod neighbourhood;
mod query;
mod reach;
mod scan;
mod tolerance;
mod window;

// In this order, `World`'s documentation lists its methods as a reader needs them.
mod construct;

mod movement;

mod region;

mod ray;

mod exposure;

mod character;

mod paths;

mod obstacles;

mod settings;

mod source;

use core::fmt;

use crate::Aabb;
pub use cells::CellRange;
pub use character::{Advance, Controller};
pub use mask::SectionMask;
pub use movement::Movement;
pub use neighbourhood::{Neighbourhood, Part, Solids};
pub use obstacles::with_rays_through_obstacles;
pub use paths::{Foothold, Gait, Stride, StrideKind};
pub use region::Contact;
use settings::Settings;
pub use source::{
    BlockSource, InStore, Section, SectionReader, SectionStore, Sections, ShapeMap,
    with_dynamic_shapes_at_once, world_of_shapes,
};

/// The blocks of a game, as something to move through and to cast rays at.
///
/// A world holds only a way to find blocks, so it costs nothing to make one for each query. Its methods answer
/// these questions:
///
/// | Question | Methods |
/// | --- | --- |
/// | How far can this box move? | [`slide`](World::slide), [`walk`](World::walk), [`sneak`](World::sneak), or a [`Controller`] for a whole character |
/// | Where can a mob go from here? | [`foothold`](World::foothold), [`strides`](World::strides) |
/// | What is this box in, or touching? | [`overlaps`](World::overlaps), [`collisions`](World::collisions), [`contacts`](World::contacts), [`supporting`](World::supporting) |
/// | How does it get out? | [`push_out`](World::push_out), [`nearest_free`](World::nearest_free) |
/// | What does this ray or projectile hit? | [`raycast`](World::raycast), [`cast`](World::cast), [`collisions_along`](World::collisions_along) |
/// | How much of this box can a blast see? | [`exposure`](World::exposure) |
///
/// There are four kinds of world.
///
/// | Make one with | From | Speed |
/// | --- | --- | --- |
/// | [`ShapeMap::world`] | the library's own store, which takes any shape | fast |
/// | [`Table::sections`](crate::Table::sections), [`Table::sections_in`](crate::Table::sections_in) | your sections of state ids, each with a mask | fast |
/// | [`Table::world`](crate::Table::world) | a function from a cell to its state | slower, most of all for rays |
/// | [`World::new`] | a function from a cell to any shape | slower, as above |
///
/// All give the same answers. A function may be asked the same thing more than once, and must give the
/// same answer throughout a query.
///
/// Queries look at neighbouring cells as far as the shapes reach. They never allocate and never panic: on any
/// input, even a NaN from the network, the outcome is an answer or a [`QueryError`](crate::QueryError).
///
/// ```
/// # use blockshapes::{Aabb, Shape, World};
/// let flat = World::new(Aabb::CELL, |cell| {
///     if cell[1] < 0 { Shape::cube() } else { Shape::empty() }.at(cell)
/// });
/// let player = Aabb::from_feet([0.5, 0.25, 0.5], 0.6, 1.8);
/// let moved = flat.slide(player, [0.5, -1.0, 0.0])?;
/// assert_eq!(moved.delta, [0.5, -0.25, 0.0]);
/// assert!(moved.on_ground);
/// # Ok::<(), blockshapes::QueryError>(())
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct World<'boxes, F> {
    source: F,
    obstacles: &'boxes [Aabb],
    settings: Settings,
}

impl<F> fmt::Debug for World<'_, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("World")
            .field("reach", &self.settings.reach.bounds)
            .field("boxes", &self.obstacles)
            .field("tolerance", &self.settings.tolerance)
            .field("rounding", &self.settings.rounding)
            .field("step_rule", &self.settings.step_rule)
            .finish_non_exhaustive()
    }
}
