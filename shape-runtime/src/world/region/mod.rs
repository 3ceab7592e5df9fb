//! What is in a box, or along its path.

mod batch;
mod path;

mod overlap;

mod contacts;

mod push_out;

mod within;

mod nearest_free;

mod collisions;

mod collisions_along;

mod cast;

pub(super) use contacts::Body;
pub use contacts::Contact;
