#![doc = include_str!("../README.md")]
#![no_std]

pub mod v26_1;

/// The library whose types these tables are, so that one dependency is enough.
#[doc(no_inline)]
pub use blockshapes;
