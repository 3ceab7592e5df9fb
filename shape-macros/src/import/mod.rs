//! Reads the files that users already have. An importer takes a [`Request`] and returns blocks or
//! boxes. A new format is a new file, and a request that leads to it.

#[cfg(feature = "import")]
mod assets;
#[cfg(feature = "import")]
mod bedrock;
#[cfg(feature = "import")]
mod blockbench;
#[cfg(feature = "import")]
mod blockstate;
#[cfg(feature = "import")]
mod bounding_boxes;
#[cfg(feature = "import")]
mod conditions;
#[cfg(not(feature = "import"))]
mod disabled;
#[cfg(feature = "import")]
mod element;
#[cfg(feature = "import")]
mod files;
#[cfg(feature = "import")]
mod java_elements;
#[cfg(feature = "import")]
mod json;
#[cfg(feature = "import")]
mod minecraft_data;
#[cfg(feature = "import")]
mod model;
mod request;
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

use std::rc::Rc;

use blockshapes_runtime::__private::{Jitter, PropertyNames, TickBox};

#[cfg(not(feature = "import"))]
pub use disabled::Files;
#[cfg(not(feature = "import"))]
use disabled::{self as blockstate, self as minecraft_data, self as model};
#[cfg(feature = "import")]
pub use files::Files;
pub use request::{
    Argument, BlockstateRequest, BoxFunction, ModelRequest, Random, Remedy, Request, TableRequest,
};

use crate::budget::Work;

impl Request for TableRequest {
    type Output = ImportedTable;

    fn path(&self) -> &str {
        &self.shapes
    }

    fn read(&self, files: &mut Files, work: &mut Work) -> Imported<ImportedTable> {
        minecraft_data::read(self, files, work)
    }
}

impl Request for ModelRequest {
    type Output = Vec<TickBox>;

    fn path(&self) -> &str {
        &self.path
    }

    fn read(&self, files: &mut Files, work: &mut Work) -> Imported<Vec<TickBox>> {
        model::read(self, files, work)
    }
}

impl Request for BlockstateRequest {
    type Output = BlockstateFile;

    fn path(&self) -> &str {
        &self.models.path
    }

    fn read(&self, files: &mut Files, work: &mut Work) -> Imported<BlockstateFile> {
        blockstate::read(self, files, work)
    }
}

pub type Imported<T> = Result<T, Vec<Fault>>;

/// What is wrong with one argument, or with the file that it names.
pub struct Fault {
    pub argument: Argument,
    pub message: String,
}

impl Fault {
    /// A fault in the file that holds the shapes.
    pub fn in_file(message: String) -> Vec<Fault> {
        vec![Fault {
            argument: Argument::Path,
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
}

pub struct ImportedBlock {
    /// Empty for a run of unused ids.
    pub name: String,
    /// For each state, an index into the table's shapes, unless the id is unused.
    pub shapes: Vec<Option<usize>>,
    pub jitter: Option<Jitter>,
    /// Empty if the file gives none that can be used.
    pub properties: Vec<PropertyNames>,
    /// The error for an override that declares properties, if the block has some that the files do not reveal.
    pub why_unbindable: Option<Rc<str>>,
    pub default_offset: u32,
}

pub struct BlockstateFile {
    /// The boxes of each distinct model. Where a mod's code may change them, there is instead the error for any state that
    /// takes its shape from that model. A block can avoid those states.
    pub models: Vec<Result<Vec<TickBox>, String>>,
    pub cases: Cases,
}

/// Which models a block has in which states.
pub struct Cases {
    /// A state takes the one variant whose condition is true of it.
    pub variants: Vec<Case>,
    /// A state that no variant covers takes every part whose condition is true of it.
    pub parts: Option<Vec<Case>>,
}

pub struct Case {
    /// How messages name this case.
    pub label: String,
    pub when: Condition,
    pub drawing: Drawing,
}

#[cfg_attr(not(feature = "import"), expect(dead_code))]
pub enum Drawing {
    /// One of the file's models, and its quarter turns about x, then y, then z.
    Model(usize, [u8; 3]),
    /// Minecraft picks one at random. There is at least one.
    OneOf(Vec<Drawing>),
    AllOf(Vec<Drawing>),
    Cases(Cases),
}

#[cfg_attr(not(feature = "import"), expect(dead_code))]
pub enum Condition {
    All(Vec<Condition>),
    Any(Vec<Condition>),
    /// At least one of the terms must be true. The list is never empty.
    Is {
        property: String,
        terms: Vec<Term>,
    },
}

pub struct Term {
    pub value: String,
    pub is_negated: bool,
}
