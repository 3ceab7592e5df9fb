//! The two rays. Both can follow a ray from cell to cell with the grid [`traversal`].
//!
//! - [`nearest`] is `World::raycast`, which finds the nearest hit on any block.
//! - [`minecraft`] is `World::raycast_crossed`, which looks only at the cells that the ray crosses.

mod stale;
mod traversal;

mod nearest;

mod minecraft;

pub(super) use minecraft::PROBE;
