//! Sliding, stepping up, and the ground under an entity's feet. Each is a method of a neighbourhood.

mod corridor;
mod leg;
mod legacy_step;

mod step;

mod slide;

mod ground;

mod sneak;

use super::neighbourhood::Neighbourhood;
use super::query::Query;
pub use leg::Movement;
pub use sneak::back_off;

/// The neighbourhood of a query's body.
pub(super) type Nearby<'q, 'w, F> = Neighbourhood<&'q Query<'w, F>>;
