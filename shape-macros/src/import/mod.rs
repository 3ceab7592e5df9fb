//! Reads the files that users already have. An importer takes a [`Request`] and returns blocks or
//! boxes. A new format is a new file, and an entry in one of the two lists here.

#[cfg(feature = "import")]
mod block_states;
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

use std::collections::BTreeMap;

use blockshapes_runtime::__private::{Jitter, PropertyNames, TickBox};

#[cfg(not(feature = "import"))]
pub use disabled::Files;
#[cfg(not(feature = "import"))]
use disabled::{self as minecraft_data, self as model};
#[cfg(feature = "import")]
pub use files::Files;

/// The formats that an `import` item can name.
pub static BLOCK_IMPORTERS: [Importer<ImportedTable>; 1] = [Importer {
    name: "minecraft_data",
    parameters: &[
        Parameter::Path("shapes", "blockCollisionShapes.json"),
        Parameter::Path("blocks", "blocks.json"),
    ],
    read: minecraft_data::read,
}];

/// The formats that an expression can call.
pub static BOX_IMPORTERS: [Importer<Vec<TickBox>>; 1] = [Importer {
    name: "model",
    parameters: &[
        Parameter::Path("file", "model.json"),
        Parameter::Choice("rotated", &["skip", "enclose"]),
        Parameter::Choice("inverted", &["skip", "flip"]),
    ],
    read: model::read,
}];

pub struct Importer<T> {
    pub name: &'static str,
    /// The first is the path of the file that holds the shapes.
    pub parameters: &'static [Parameter],
    /// Adds the work that it does to its last argument.
    pub read: fn(&Request, &mut Files, &mut u64) -> Imported<T>,
}

pub enum Parameter {
    /// A path that must be given: its name, and an example.
    Path(&'static str, &'static str),
    /// A word that may be left out: its name, and the words to choose from.
    Choice(&'static str, &'static [&'static str]),
}

impl Parameter {
    pub fn name(&self) -> &'static str {
        let (Parameter::Path(name, _) | Parameter::Choice(name, _)) = self;
        name
    }
}

/// The arguments that were given, by the names of their parameters.
#[derive(Default, PartialEq, Eq, Hash)]
pub struct Request(pub BTreeMap<&'static str, String>);

impl Request {
    /// Empty if it was not given.
    pub fn argument(&self, parameter: &str) -> &str {
        self.0.get(parameter).map_or("", String::as_str)
    }
}

pub type Imported<T> = Result<T, Vec<Fault>>;

/// What is wrong with the file that one argument names.
pub struct Fault {
    pub parameter: &'static str,
    pub message: String,
}

/// A whole table, in the order of its state ids.
#[derive(Default)]
pub struct ImportedTable {
    /// The distinct box lists, each with an id that it has in the file.
    pub shapes: Vec<(u64, Vec<TickBox>)>,
    pub blocks: Vec<ImportedBlock>,
    pub warnings: Vec<Fault>,
}

pub struct ImportedBlock {
    /// Empty for a run of unused ids.
    pub name: String,
    /// For each state, an index into the table's shapes, unless the id is unused.
    pub shapes: Vec<Option<usize>>,
    pub jitter: Option<Jitter>,
    /// Empty if the file gives none that can be used.
    pub properties: Vec<PropertyNames>,
    pub default_offset: u32,
}
