//! A program written against the release 7491c9d: each public item and each piece of syntax that it
//! added, the Minecraft package, and what its users stored. It must build and pass in every later
//! release, so nothing in this folder is ever edited. `lean/` is a package of its own, whose manifest
//! turns default features off and `serde` on.

// A later release may warn about a module that it still accepts.
#![allow(deprecated)]

mod imports;
mod minecraft;
mod states;
mod syntax;
mod worlds;
