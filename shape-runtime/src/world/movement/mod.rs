//! Sliding, stepping up, and the ground under an entity's feet.

mod corridor;
mod first_face;
mod leg;
mod legacy_step;
mod nearby;

mod step;

mod slide;

mod ground;

mod sneak;

pub use ground::{SOLE, block_underfoot};
pub(super) use nearby::{Boxes, Nearby};
pub use slide::Movement;
pub use sneak::back_off;
