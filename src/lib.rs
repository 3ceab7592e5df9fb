//! Block hitboxes.

#![no_std]

#[doc(inline)]
pub use blockshapes_runtime::{
    Aabb, Axis, Direction, Face, Hit, Movement, Placed, QueryError, Shape, ShapeError, ShapeId,
    Support, Table, World, bitvec,
};

/// Declares a module of block hitboxes, and compiles it to static tables.
#[macro_export]
macro_rules! shapes {
    ($($module:tt)*) => {
        // These are the calling crate's `cfg`s, so pictures cost nothing outside its rustdoc.
        #[cfg(doc)]
        $crate::__private::expand! { $crate pictures $($module)* }
        #[cfg(not(doc))]
        $crate::__private::expand! { $crate plain $($module)* }
    };
}

/// What generated code needs. Not part of the API: it changes in any release.
#[doc(hidden)]
pub mod __private {
    pub use blockshapes_macros::expand;
    pub use blockshapes_runtime::__private::{Names, digit, shapes, table};
}
