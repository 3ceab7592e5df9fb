//! What is in a box, or along its path.

mod batch;
mod path;
mod rounding;

mod overlap;

mod push_out;

mod collisions;

mod collisions_along;

mod cast;
