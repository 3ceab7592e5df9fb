//! A program written against the release 369c83d: each public item, each piece of the macro's
//! syntax, its state ids, and the habits of its users. It must build and pass in every later
//! release, so nothing in this folder is ever edited. New promises get a folder beside it.

// A later release may warn about a module that it still accepts.
#![allow(deprecated)]

mod habits;
mod imports;
mod items;
mod syntax;
