//! A program written against the release 40ff4ff: each public item and each piece of syntax that it
//! added. It must build and pass in every later release, so nothing in this folder is ever edited.
//!
//! Two packages of their own go with it. The manifest of `one-version/` names one version of Minecraft and
//! no `structs`, and `all-versions/` pins the ids of all six.

// A later release may warn about a module that it still accepts.
#![allow(deprecated)]

use blockshapes_minecraft::v26_1 as version;

mod imports;
mod minecraft;
mod syntax;
mod worlds;
