//! What is in a box, or along its path.

mod batch;
mod cell_set;
mod path;
mod rounding;

mod overlap;

mod contacts;

mod push_out;

mod nearest_free;

mod collisions;

mod collisions_along;

mod cast;

pub use cell_set::CellSet;
pub(super) use contacts::Body;
pub use contacts::Contact;
