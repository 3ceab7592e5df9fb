//! The two rays, and exposure.
//!
//! There are two ways along a ray. A [`walk`] takes the cells that it crosses, in order, and a [`tube`]
//! every cell or section that is within reach of it. Minecraft's ray is a walk. The exact ray shows a
//! search the blocks that either way finds, and asks the rule wherever that leaves doubt. Exposure takes
//! its rays all at once, as a [`fan`].

mod clip;
mod exact;
mod fan;
mod game_walk;
mod scanline;
mod search;
mod shaft;
mod tube;
mod vector;
mod walk;
mod walk_search;

mod raycast;

mod crossed;

mod exposure;
