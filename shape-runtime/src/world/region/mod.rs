//! What is in a box, or along its path.

mod rounding;

mod overlap;

mod collisions;

mod cast;
