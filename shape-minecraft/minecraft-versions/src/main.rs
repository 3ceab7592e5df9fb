//! Writes one version of `blockshapes-minecraft`, and lists it in that package and in this one's manifest:
//! `cargo run -p minecraft-versions -- 26.2 path/to/blocks.json`. The file is in minecraft-data's schema.

mod data;
mod kinds;
mod lists;
mod module;
mod number;
mod package;
mod traits;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use kinds::Declarations;
use lists::Lists;
use number::Number;

type Outcome<T> = Result<T, Box<dyn Error>>;

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let outcome = match &arguments[..] {
        [version, blocks] => run(version, Path::new(blocks)),
        _ => Err("give a version and its blocks, as in `26.2 path/to/blocks.json`".into()),
    };
    outcome.map_or_else(
        |error| {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn run(version: &str, blocks: &Path) -> Outcome<()> {
    let number = Number::parse(version, '.').ok_or(format!(
        "`{version}` is not a version, such as 26.2 or 1.21.8"
    ))?;
    let blocks =
        data::blocks(&read(blocks)?).map_err(|error| format!("{}: {error}", blocks.display()))?;
    let kinds = Lists::parse(
        &read(&in_repository(
            "shape-minecraft/minecraft-versions/kinds.txt",
        ))?,
        number,
    )?;
    let quirks = Lists::parse(
        &read(&in_repository(
            "shape-minecraft/minecraft-versions/quirks.txt",
        ))?,
        number,
    )?;
    let declarations = Declarations::read(number)?;

    let kinds = module::kinds_of(&blocks, &kinds, &declarations)?;
    let source = module::source(number, &blocks, &kinds, &declarations.changes)?
        + &traits::source(&blocks, &kinds, &quirks);
    let path = format!("{}/{}.rs", package::VERSIONS, number.module());
    write(&path, &source)?;
    package::list_versions()?;
    println!("wrote {path}");
    Ok(())
}

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../..")
        .join(path)
}

/// Writes a file of the repository. A file that has these contents already is left alone, so that cargo builds nothing again.
fn write(path: &str, contents: &str) -> Outcome<()> {
    let path = in_repository(path);
    if std::fs::read(&path).ok().as_deref() != Some(contents.as_bytes()) {
        std::fs::write(path, contents)?;
    }
    Ok(())
}

fn read(path: &Path) -> Outcome<String> {
    Ok(std::fs::read_to_string(path)
        .map_err(|error| format!("cannot read {}: {error}", path.display()))?)
}
