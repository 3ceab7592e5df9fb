//! Every link in the manual leads somewhere, in the repository and in rustdoc.

use std::fs;
use std::path::{Path, PathBuf};

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use crate::common::scratch::CHECKOUT;

fn targets(page: &str) -> Vec<String> {
    let target = |event| match event {
        Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
            Some(dest_url.into_string())
        }
        _ => None,
    };
    Parser::new_ext(page, Options::ENABLE_TABLES)
        .filter_map(target)
        .collect()
}

fn has_heading(page: &str, anchor: &str) -> bool {
    let mut heading = String::new();
    Parser::new(page).any(|event| {
        match event {
            Event::Start(Tag::Heading { .. }) => heading.clear(),
            Event::Text(text) | Event::Code(text) => heading += &text,
            Event::End(TagEnd::Heading(_)) => {
                let slug = heading.to_lowercase().replace(' ', "-");
                return slug.replace(
                    |letter: char| !letter.is_alphanumeric() && letter != '-',
                    "",
                ) == anchor;
            }
            _ => {}
        }
        false
    })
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
            let (file, anchor) = target.split_once('#').unwrap_or((&target, ""));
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
    // The macro's rustdoc begins with definitions, which take the place of the pages' own.
    let front = read("src/lib.rs");
    let definitions = front
        .lines()
        .filter_map(|line| line.strip_prefix("/// "))
        .filter(|line| line.starts_with('['));
    let of_the_macro = Vec::from_iter(definitions).join("\n")
        + "\n\n"
        + &read("docs/language.md")
        + &read("docs/imports.md");
    assert!(targets(&of_the_macro).len() >= 4);
    for page in [of_the_macro, read("shape-minecraft/README.md")] {
        for target in targets(&page) {
            assert!(
                target
                    .strip_prefix('#')
                    .is_some_and(|anchor| has_heading(&page, anchor)),
                "{target}"
            );
        }
    }
}
