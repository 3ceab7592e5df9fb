//! The two rays.
//!
//! There are two ways along a ray. A [`walk`] takes the cells that it crosses, in order, and a [`tube`]
//! every cell or section that is within reach of it. The game's ray is a walk. The exact ray shows a
//! search the blocks that either way finds, and asks the rule wherever that leaves doubt.

mod clip;
mod exact;
mod game_walk;
mod scanline;
mod search;
mod tube;
mod vector;
mod walk;
mod walk_search;

mod raycast;

mod crossed;
