//! From tokens to a syntax tree.
//!
//! The parser is our own because `syn::Expr` cannot read `box(..)`, recurses without limit, and
//! stops at the first mistake.

pub mod ast;
mod attributes;
mod cursor;
mod expr;
mod items;
mod module;
mod pattern;
mod tokens;

pub use module::parse;
