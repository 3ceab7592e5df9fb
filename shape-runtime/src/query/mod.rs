//! What can be asked of a shape. Each query is one plain rule, and tries a shortcut from `storage`
//! first.

mod edges;
mod face;
mod overlap;
mod point;
mod predicates;
mod ray;
mod sweep;

pub use face::{Face, Support};
pub use ray::Hit;
pub(crate) use sweep::gap_to_box;
