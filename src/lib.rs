//! Block hitboxes for voxel games: declared in a macro, checked by the compiler, and linked as a
//! static table, with exact collision and no start-up work.
//!
//! ```
//! use blockshapes::{Aabb, Direction, ShapeMap, Support};
//!
//! blockshapes::shapes! {
//!     mod blocks {
//!         enum Facing { North, South, West, East }
//!
//!         block Stone = cube;
//!         block Stairs { facing: Facing } = (cube - box(0, 8, 8, 16, 16, 16)).facing(facing);
//!     }
//! }
//! use blocks::{COLLISION, Facing, Stairs, Stone};
//!
//! // Ask about shapes.
//! let stairs = Stairs { facing: Facing::East };
//! assert!(Stone.shape().contains(stairs.shape()));
//! assert!(stairs.shape().face(Direction::East).supports(Support::Full));
//!
//! // Put blocks in a map, and walk through it.
//! let mut map = ShapeMap::new();
//! map.fill([-8, -1, -8], [16, 1, 16], |cell| COLLISION.at(Stone.state(), cell))?;
//! map.set(COLLISION.at(stairs.state(), [1, 0, 0]));
//! let player = Aabb::from_feet([0.7, 0.0, 0.5], 0.6, 1.8);
//! let moved = map.world().walk(player, [0.2, -0.08, 0.0], 0.6, true)?;
//! assert_eq!(moved.delta, [0.2, 0.5, 0.0]);
//! # Ok::<(), blockshapes::QueryError>(())
//! ```
//!
//! | To | Use |
//! | --- | --- |
//! | declare or import hitboxes | [`shapes!`] |
//! | have all of Minecraft's, and its rules | the package `blockshapes-minecraft` |
//! | go from a state id to its shape | [`Table`] |
//! | read and write `oak_stairs[facing=east]` | [`Table::state`], [`Table::describe`] |
//! | add the blocks of mods at start-up | [`TableBuilder`] |
//! | compare shapes, or build them at run time | [`Shape`] |
//! | cull, light and attach | [`Face`] |
//! | mesh a block | [`Shape::surface`] |
//! | test one block where it stands | [`Placed`] |
//! | move entities and cast rays | [`World`] |
//! | move a player, on stairs and lifts | [`Controller`] |
//! | find a path for a mob | [`World::strides`], [`Gait`] |
//! | keep the blocks of a world, whatever your ids and chunks | [`ShapeMap`] |
//! | query your own sections in place | [`Table::sections`], [`SectionStore`], [`SectionMask`] |
//!
//! # Conventions
//!
//! East is +x, up is +y and south is +z. The macro is in pixels, 16 to a block; everything else is
//! in blocks, as `f64`. Points go in as `impl Into<[f64; 3]>` and cells as `impl Into<[i32; 3]>`, and
//! both come out as arrays, so the `f64` and `i32` vectors of glam, nalgebra and mint work as they are.
//! An `f32` vector such as glam's `Vec3` must be widened. Positions may be kept as `f32`s out to
//! 65,536 blocks, with [no setting](World::with_tolerance).
//!
//! The crate is `no_std`. It needs `alloc` only to build shapes, maps, masks and tables at run time:
//! no query allocates.
//!
//! # Features
//!
//! `import`, on by default, lets the macro read minecraft-data and a mod's assets. It adds serde_json
//! to the build, and nothing to the program.
//!
//! `serde` makes [`Aabb`], [`Axis`], [`Direction`] and [`Shape`] serializable. In JSON they are
//! `{"min":[0,0,0],"max":[1,1,1]}`, `"x"`, `"north"`, and a list of boxes. A shape is checked when it
//! is read. JSON has no infinity, so writing an infinite box as text is an error.
//! What one release writes, every later one reads.

#![no_std]

/// The crate whose type [`Shape::voxels`] returns.
#[doc(no_inline)]
pub use blockshapes_runtime::bitvec;
#[doc(inline)]
pub use blockshapes_runtime::{
    Aabb, Advance, Axis, BlockSource, BlockSpec, BuildError, Contact, Controller, Direction, Face,
    Foothold, Gait, Hit, InStore, Movement, Patch, Placed, QueryError, Section, SectionMask,
    SectionReader, SectionStore, Sections, Shape, ShapeError, ShapeId, ShapeMap, StateError,
    StateErrorKind, StepRule, Stride, StrideKind, Support, Table, TableBuilder, World,
};

/// Declares a module of block hitboxes, and compiles it to static tables.
///
// The first definition of a link counts, so these take the place of the page's own, which lead to files.
/// [imports]: #imports
/// [models]: #block-models
///
#[doc = include_str!("../docs/language.md")]
#[cfg_attr(feature = "import", doc = include_str!("../docs/imports.md"))]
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

/// What generated code and the Minecraft package need. Not part of the API: it changes in any release.
#[doc(hidden)]
pub mod __private {
    pub use blockshapes_macros::expand;
    pub use blockshapes_runtime::__private::{
        Names, PropertyLists, digit, range_of, shapes, shared, table,
    };
}

/// Has the tests compile the snippets of the other pages.
#[cfg(doctest)]
mod pages {
    #[doc = include_str!("../README.md")]
    mod readme {}
    #[doc = include_str!("../docs/game.md")]
    mod game {}
    #[doc = include_str!("../docs/minecraft.md")]
    mod minecraft {}
    #[doc = include_str!("../docs/states.md")]
    mod states {}
    #[doc = include_str!("../docs/recipes.md")]
    mod recipes {}
    #[doc = include_str!("../docs/architecture.md")]
    mod architecture {}
}
