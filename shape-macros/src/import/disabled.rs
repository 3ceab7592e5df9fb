//! What stands in for the importers without the `import` feature.

use blockshapes_runtime::__private::TickBox;

use super::{Faults, ImportedTable};
use crate::syntax::ast::{Model, Path};

const NEEDS_FEATURE: &str = "reading a file needs the cargo feature `import`; add \
    `features = [\"import\"]` to the blockshapes dependency";

#[derive(Default)]
pub struct Files {}

impl Files {
    pub fn into_paths(self) -> Vec<String> {
        Vec::new()
    }
}

pub fn model(_: &Model, _: &mut Files, _: &mut u64) -> Result<Vec<TickBox>, String> {
    Err(NEEDS_FEATURE.into())
}

pub fn minecraft_data(
    paths: &[Path; 2],
    _: &mut Files,
    _: &mut u64,
) -> Result<ImportedTable, Faults> {
    Err(vec![(paths[0].place, NEEDS_FEATURE.into())])
}
