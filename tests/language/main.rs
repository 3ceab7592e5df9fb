//! The macro: what its language means, what it says of mistakes, and how it behaves in others' crates.

#[path = "../common/mod.rs"]
mod common;
mod diagnostics;
mod generated;
mod guest;
mod links;
mod meaning;
mod readme;
