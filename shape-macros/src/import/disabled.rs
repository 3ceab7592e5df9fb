//! What stands in for the importers without the `import` feature.

use super::{Fault, Imported};
use crate::budget::Work;

const NEEDS_FEATURE: &str = "reading a file needs the cargo feature `import`; add \
    `features = [\"import\"]` to the blockshapes dependency";

pub struct Files {}

impl Files {
    pub fn new() -> Files {
        Files {}
    }

    pub fn add_assets(&mut self, _: &str) -> Result<(), String> {
        Ok(())
    }

    pub fn into_paths(self) -> Vec<String> {
        Vec::new()
    }
}

pub fn read<T>(_: &impl Sized, _: &mut Files, _: &mut Work) -> Imported<T> {
    Err(Fault::in_file(NEEDS_FEATURE.into()))
}
