//! What stands in for the importers without the `import` feature.

use super::{Fault, Imported, Request};

const NEEDS_FEATURE: &str = "reading a file needs the cargo feature `import`; add \
    `features = [\"import\"]` to the blockshapes dependency";

#[derive(Default)]
pub struct Files {}

impl Files {
    pub fn into_paths(self) -> Vec<String> {
        Vec::new()
    }
}

pub fn read<T>(_: &Request, _: &mut Files, _: &mut u64) -> Imported<T> {
    Err(vec![Fault {
        // A fault that names no argument is reported on the first.
        parameter: "",
        message: NEEDS_FEATURE.into(),
    }])
}
