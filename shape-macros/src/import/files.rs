//! Finds, reads and parses each file once.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::{env, fs, io};

use super::json::Json;
use crate::budget::Work;
use crate::limits::work;

/// Parsed, a file can take 16 times its size in memory.
const MOST_BYTES: u64 = 32 << 20;
const WORK_PER_BYTE: u64 = 8;
/// Each further visit to a file may copy or compare any of its text.
const REVISITED_BYTES_PER_UNIT: u64 = 16;

#[derive(Default)]
pub struct Files {
    /// Each file that has been parsed, with its size in bytes.
    parsed: BTreeMap<PathBuf, (Result<Rc<Json>, String>, u64)>,
    bytes: u64,
    /// The folders of `#![assets]`.
    assets: Vec<PathBuf>,
}

impl Files {
    pub fn new() -> Files {
        Files::default()
    }

    pub fn add_assets(&mut self, written: &str) -> Result<(), String> {
        let folder = Files::locate(written);
        if !folder.is_dir() {
            return Err(format!(
                "`{written}`: folder not found; name one that holds `<namespace>/models/`, relative to the package's Cargo.toml"
            ));
        }
        self.assets.push(folder);
        Ok(())
    }

    pub fn assets(&self) -> &[PathBuf] {
        &self.assets
    }

    /// Where a path in the source leads. The variable is read each time, because an editor's macro
    /// server serves many packages.
    pub fn locate(written: &str) -> PathBuf {
        PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default()).join(written)
    }

    /// The error says what is wrong, and leaves it to the caller to name the file.
    pub fn json(&mut self, path: &Path, work: &mut Work) -> Result<Rc<Json>, String> {
        work.charge(16 * work::LOOKUP);
        let path = fs::canonicalize(path).map_err(describe)?;
        if let Some((parsed, size)) = self.parsed.get(&path) {
            work.charge(size / REVISITED_BYTES_PER_UNIT);
            return parsed.clone();
        }
        let before = self.bytes;
        let parsed = self.read(&path, work).map(Rc::new);
        self.parsed
            .insert(path, (parsed.clone(), self.bytes - before));
        parsed
    }

    fn read(&mut self, path: &Path, work: &mut Work) -> Result<Json, String> {
        let metadata = fs::metadata(path).map_err(describe)?;
        if !metadata.is_file() {
            return Err("this is not a file; name a JSON file".into());
        }
        if path.to_str().is_none() {
            return Err("cargo cannot watch a file whose full path is not UTF-8; move it".into());
        }
        if self.bytes.saturating_add(metadata.len()) > MOST_BYTES {
            return Err(format!(
                "this file takes the module past its limit of {} MB of files",
                MOST_BYTES >> 20
            ));
        }
        self.bytes += metadata.len();
        work.charge(WORK_PER_BYTE * metadata.len());
        let text = fs::read_to_string(path).map_err(describe)?;
        let text = text.trim_start_matches('\u{feff}');
        serde_json::from_str(text).map_err(|error| describe_syntax(&error, text))
    }

    pub fn into_paths(self) -> Vec<String> {
        self.parsed
            .into_keys()
            .filter_map(|path| path.into_os_string().into_string().ok())
            .collect()
    }
}

fn describe(error: io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => {
            "file not found; paths are relative to the package's Cargo.toml".into()
        }
        io::ErrorKind::InvalidData => "the file's encoding is not UTF-8; save it as UTF-8".into(),
        _ => format!("the file cannot be read: {error}"),
    }
}

/// Quotes the location, since "expected value" alone does not reveal a comment or a `NaN`.
fn describe_syntax(error: &serde_json::Error, text: &str) -> String {
    if text.trim().is_empty() {
        return "the file is empty".into();
    } else if text.starts_with("<lz>") {
        return "this is a compressed Blockbench project; open it, and save it again without compression".into();
    }
    let line = text
        .lines()
        .nth(error.line().saturating_sub(1))
        .unwrap_or_default();
    let around = line
        .char_indices()
        .filter(|(at, _)| at.abs_diff(error.column()) <= 20);
    let around: String = around
        .map(|(_, letter)| if letter.is_control() { ' ' } else { letter })
        .collect();
    format!("this is not valid JSON: {error}, near `{}`", around.trim())
}
