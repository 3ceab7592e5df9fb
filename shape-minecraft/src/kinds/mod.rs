//! The kinds of block, for all versions. Each version's own file says which blocks it has, and in what order.
//!
//! A kind that does not give a layer has its collision shape as its outline, support and visual shape, a
//! cube as its inside, and nothing in the others.

pub mod building;
#[allow(
    unused_imports,
    unused_macros,
    reason = "a version takes only some of these parts"
)]
pub mod changes;
pub mod crops;
pub mod cubes;
pub mod decoration;
pub mod furniture;
pub mod helpers;
pub mod plants;
pub mod redstone;
pub mod terrain;
