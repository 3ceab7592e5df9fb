//! Reads the files that users already have. An importer takes a [`Request`] and returns blocks or
//! boxes. A new format is a new file, and an entry here.

#[cfg(feature = "import")]
mod assets;
#[cfg(feature = "import")]
mod blockbench;
#[cfg(feature = "import")]
mod blockstate;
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
#[cfg(feature = "import")]
mod root_transform;
#[cfg(feature = "import")]
mod rotation;
#[cfg(feature = "import")]
mod selection;
#[cfg(feature = "import")]
mod state_names;
#[cfg(feature = "import")]
mod templates;

use std::collections::BTreeMap;

use blockshapes_runtime::__private::{Jitter, PropertyNames, TickBox};

#[cfg(not(feature = "import"))]
pub use disabled::Files;
#[cfg(not(feature = "import"))]
use disabled::{self as blockstate, self as minecraft_data, self as model};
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
        ROTATED,
        INVERTED,
        LOADER,
        GROUP,
        WITHOUT,
    ],
    read: model::read,
}];

/// The format that gives a shape for each state of a block.
pub static BLOCKSTATE: Importer<StateRules> = Importer {
    name: "blockstate",
    parameters: &[
        Parameter::Path("file", "blockstate.json"),
        ROTATED,
        INVERTED,
        LOADER,
        GROUP,
        WITHOUT,
        Parameter::Choice("random", &["first", "unite"]),
    ],
    read: blockstate::read,
};

const ROTATED: Parameter = Parameter::Choice("rotated", &["skip", "enclose"]);
const INVERTED: Parameter = Parameter::Choice("inverted", &["skip", "flip"]);
const LOADER: Parameter = Parameter::Choice("loader", &["ignore"]);
const GROUP: Parameter = Parameter::Name("group");
const WITHOUT: Parameter = Parameter::Names("without");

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
    /// A string that may be left out.
    Name(&'static str),
    /// A list of them.
    Names(&'static str),
}

impl Parameter {
    pub fn name(&self) -> &'static str {
        let (Parameter::Path(name, _)
        | Parameter::Choice(name, _)
        | Parameter::Name(name)
        | Parameter::Names(name)) = self;
        name
    }
}

/// The arguments that were given, by the names of their parameters.
#[derive(Default, PartialEq, Eq, Hash)]
pub struct Request(pub BTreeMap<&'static str, Vec<String>>);

impl Request {
    /// Empty if it was not given.
    pub fn argument(&self, parameter: &str) -> &str {
        self.arguments(parameter).next().unwrap_or_default()
    }

    pub fn arguments(&self, parameter: &str) -> impl Iterator<Item = &str> + use<'_> {
        self.0
            .get(parameter)
            .into_iter()
            .flatten()
            .map(String::as_str)
    }
}

pub type Imported<T> = Result<T, Vec<Fault>>;

/// What is wrong with the file that one argument names.
pub struct Fault {
    pub parameter: &'static str,
    pub message: String,
}

impl Fault {
    /// On the file that a call names first.
    pub fn in_file(message: String) -> Vec<Fault> {
        vec![Fault {
            parameter: "file",
            message,
        }]
    }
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

/// Which models a block has in which states.
pub struct StateRules {
    /// The boxes of each distinct model.
    pub models: Vec<Vec<TickBox>>,
    /// A state takes the one that holds for it.
    pub variants: Vec<Case>,
    /// A state takes all that hold for it.
    pub parts: Option<Vec<Case>>,
}

pub struct Case {
    /// How messages name it.
    pub label: String,
    pub when: Condition,
    /// The game picks one at random. There is at least one.
    pub choices: Vec<Choice>,
}

pub struct Choice {
    pub model: usize,
    /// About x, then y, then z.
    pub quarter_turns: [u8; 3],
}

#[cfg_attr(not(feature = "import"), expect(dead_code))]
pub enum Condition {
    All(Vec<Condition>),
    Any(Vec<Condition>),
    /// There is at least one value.
    Is {
        property: String,
        values: Vec<String>,
        is_negated: bool,
    },
}
