//! The limits that keep any input from crashing the compiler, or keeping it for long.

use blockshapes_runtime::__private as runtime;

/// Brackets, prefix operators, conditions, calls and constants within one another.
pub const MAX_NESTING: usize = 128;
pub const MAX_TOKENS: u32 = 1_000_000;
/// In one block. Past a few thousand fields, rustc's derives overflow its stack.
pub const MAX_PROPERTIES: usize = runtime::PropertyNames::MOST;
/// In one enum. The memory that rustc needs for one grows with the square of this.
pub const MAX_VARIANTS: usize = 2048;
pub const MAX_STATES: u64 = runtime::MAX_STATES as u64;
/// In one module. Each is a macro within a macro, and rustc stops at 128 of those.
pub const MAX_PARTS: usize = 100;

/// What things cost in work. A unit is about 10 ns of an unoptimized build.
pub mod work {
    pub const LIMIT: u64 = 1_000_000_000;
    pub const STEP: u64 = 2;
    pub const LOOKUP: u64 = 24;
    /// This is set by the memory that a shape holds on to, more than by time.
    pub const NEW_SHAPE: u64 = 1000;
    /// These two are set by memory as well.
    pub const LIST_ITEM: u64 = 100;
    pub const NAME_BYTE: u64 = 4;
    /// Finding one of Minecraft's models by name.
    #[cfg(feature = "import")]
    pub const TEMPLATE: u64 = 20_000;
    pub const MESSAGE: u64 = 400;
}

/// What things cost in output. A unit is about what a byte of data costs rustc.
pub mod output {
    pub const LIMIT: u64 = 64 << 20;
    pub const BLOCK: u64 = 16384;
    pub const PROPERTY: u64 = 2048;
    pub const ITEM: u64 = 2048;
    pub const VARIANT: u64 = 8192;
    /// A byte of the names and docs that are repeated for each block that is declared alike.
    pub const TEXT: u64 = 8;
    pub const SHAPE: u64 = 640;
    pub const VOXEL_WORD: u64 = 96;
}

pub const OUT_OF_WORK: &str = "the module reaches its limit on work here, about 10 seconds of \
    compiling; simplify this item, or split the module";
pub const OUT_OF_OUTPUT: &str = "the module reaches its limit on output size here, 64 MB of tables \
    and types; use fewer or simpler shapes, layers or blocks, or split the module";

pub fn too_deep() -> String {
    format!(
        "this is nested more than {MAX_NESTING} deep, counting brackets, prefix operators, calls \
         and constants; flatten it: a chain such as `a | b | c` may be of any length"
    )
}
