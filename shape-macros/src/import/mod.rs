//! Reads boxes from the files that users already have.

#[cfg(not(feature = "import"))]
mod disabled;
#[cfg(feature = "import")]
mod element;
#[cfg(feature = "import")]
mod files;
#[cfg(feature = "import")]
mod json;
#[cfg(feature = "import")]
mod minecraft_data;
#[cfg(feature = "import")]
mod model;

use blockshapes_runtime::__private::{Jitter, TickBox};

use crate::diagnostics::Place;
#[cfg(not(feature = "import"))]
pub use disabled::{Files, minecraft_data, model};
#[cfg(feature = "import")]
pub use {files::Files, minecraft_data::minecraft_data, model::model};

/// A whole table, in the order of its state ids.
#[derive(Default)]
pub struct ImportedTable {
    /// The distinct box lists, each with an id that it has in the file.
    pub shapes: Vec<(u64, Vec<TickBox>)>,
    pub blocks: Vec<ImportedBlock>,
}

pub struct ImportedBlock {
    /// Empty for a run of unused ids.
    pub name: String,
    /// For each state, an index into the table's shapes, unless the id is unused.
    pub shapes: Vec<Option<usize>>,
    pub jitter: Option<Jitter>,
}

/// Messages, each on the path of the file at fault.
pub type Faults = Vec<(Place, String)>;
