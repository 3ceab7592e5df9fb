//! What can be asked of a shape. Each query is one plain rule, and tries a shortcut first.

mod edges;
mod face;
mod overlap;
mod placed;
mod point;
mod predicates;
mod ray;
mod ray_rule;
mod surface;
mod sweep;

pub use face::{Face, Support, face_pixels};
pub(crate) use placed::Fault;
pub use placed::Placed;
pub use ray::Hit;
pub(crate) use ray_rule::{Solid, cell_of_obstacle, obstacle_in};
pub use surface::Patch;
