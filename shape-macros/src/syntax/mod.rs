//! From tokens to a syntax tree.
//!
//! The parser is our own because `syn::Expr` cannot read `box(..)`, recurses without limit, and
//! stops at the first mistake. syn reads literals, and what is ordinary Rust.

pub mod ast;
mod attributes;
mod cursor;
mod derives;
mod expr;
mod habits;
mod imports;
mod items;
mod module;
mod parts;
mod pattern;
mod rust;
mod tokens;

pub use habits::no_facts;
pub use imports::{BLOCKSTATE, MODEL};
pub use module::parse;
