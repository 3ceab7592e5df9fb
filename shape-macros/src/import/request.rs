//! What a call asks of an importer.

use super::{Files, Imported};
use crate::budget::Work;

pub trait Request {
    type Output;

    /// The path of the file that holds the shapes.
    fn path(&self) -> &str;

    fn read(&self, files: &mut Files, work: &mut Work) -> Imported<Self::Output>;
}

/// The arguments that can be at fault.
#[derive(Clone, Copy, PartialEq)]
pub enum Argument {
    Path,
    Blocks,
    States,
    Group,
    Without,
    Function,
}

/// `import minecraft_data(..)`
pub struct TableRequest {
    pub shapes: String,
    #[cfg_attr(not(feature = "import"), expect(dead_code))]
    pub blocks: String,
    /// Bedrock's `blockStates.json`.
    #[cfg_attr(not(feature = "import"), expect(dead_code))]
    pub states: Option<String>,
}

/// `model(..)`
#[derive(Default, PartialEq, Eq, Hash)]
pub struct ModelRequest {
    pub path: String,
    /// Without a remedy, such an element is an error.
    pub rotated: Option<Remedy>,
    pub inverted: Option<Remedy>,
    pub skips_meshes: bool,
    pub ignores_loaders: bool,
    pub group: Option<String>,
    pub without: Vec<String>,
    pub function: Option<BoxFunction>,
}

/// `blockstate(..)`
#[derive(Default)]
pub struct BlockstateRequest {
    /// With the path of the blockstate file.
    pub models: ModelRequest,
    /// Without one, a random choice among different shapes is an error.
    pub random: Option<Random>,
    /// The keys of variants that are known not to change the shape.
    pub ignored_keys: Vec<String>,
}

/// For an element that is no plain box.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Remedy {
    Skip,
    /// Use the box around the element's corners.
    Enclose,
}

/// What a bounding box of Blockbench is for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum BoxFunction {
    Collision,
    Hitbox,
}

impl BoxFunction {
    pub const ALL: [(&str, BoxFunction); 2] = [
        ("collision", BoxFunction::Collision),
        ("hitbox", BoxFunction::Hitbox),
    ];
}

#[derive(Clone, Copy, PartialEq)]
pub enum Random {
    First,
    Unite,
}
