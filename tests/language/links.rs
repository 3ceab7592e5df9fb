//! Every link in the manual leads somewhere, in the repository and in rustdoc.

use std::fs;
use std::path::{Path, PathBuf};

use crate::common::scratch::CHECKOUT;

/// Those in `[text](target)`, and those that a line `[name]: target` defines.
fn targets(page: &str) -> impl Iterator<Item = &str> {
    let inline = page
        .split("](")
        .skip(1)
        .filter_map(|rest| rest.split(')').next());
    inline.chain(definitions(page).map(|(_, target)| target))
}

fn definitions(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.lines().filter_map(|line| {
        line.trim_start_matches("/// ")
            .strip_prefix('[')?
            .split_once("]: ")
    })
}

fn has_heading(page: &str, anchor: &str) -> bool {
    let slug = |heading: &str| {
        heading.to_lowercase().replace(' ', "-").replace(
            |letter: char| !letter.is_alphanumeric() && letter != '-',
            "",
        )
    };
    page.lines()
        .any(|line| line.starts_with('#') && slug(line.trim_start_matches(['#', ' '])) == anchor)
}

fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(Path::new(CHECKOUT).join(path)).unwrap()
}

#[test]
fn in_the_repository() {
    let docs = fs::read_dir(Path::new(CHECKOUT).join("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let pages: Vec<PathBuf> = docs
        .chain(["README.md", "CHANGELOG.md"].map(|page| Path::new(CHECKOUT).join(page)))
        .collect();
    let mut count = 0;
    for page in pages
        .iter()
        .filter(|path| path.extension().is_some_and(|end| end == "md"))
    {
        for target in targets(&read(page)) {
            let (file, anchor) = target.split_once('#').unwrap_or((target, ""));
            let file = if file.is_empty() {
                page.clone()
            } else {
                page.with_file_name(file)
            };
            assert!(
                file.exists() && (anchor.is_empty() || has_heading(&read(&file), anchor)),
                "{page:?}: {target}"
            );
            count += 1;
        }
    }
    assert!(count > 40, "{count}");
}

#[test]
fn in_rustdoc() {
    let front = read("src/lib.rs");
    let of_the_macro = read("docs/language.md") + &read("docs/imports.md");
    for page in [of_the_macro, read("shape-minecraft/README.md")] {
        let redefined = |target: &str| {
            let (name, _) = definitions(&page).find(|own| own.1 == target)?;
            Some(definitions(&front).find(|own| own.0 == name)?.1)
        };
        for target in targets(&page) {
            let anchor = redefined(target).unwrap_or(target).strip_prefix('#');
            assert!(
                anchor.is_some_and(|anchor| has_heading(&page, anchor)),
                "{target}"
            );
        }
    }
}
