//! One shape, or two: the canonical form, and each query against a naive model.

mod aabb;
mod canonical;
#[path = "../common/mod.rs"]
mod common;
mod predicates;
mod queries;
mod surface;
mod svg;
