//! `#[derive(..)]`, on one item or on the whole module.

use proc_macro2::{Delimiter, TokenStream};

use super::ast::Derives;
use super::cursor::{Cursor, Parsed};

/// Every generated type has these, so asking for one again changes nothing.
const ALWAYS_DERIVED: [&str; 6] = ["Clone", "Copy", "Debug", "PartialEq", "Eq", "Hash"];

impl Cursor<'_> {
    /// What follows the word `derive`.
    pub fn derives(&mut self, derives: &mut Derives) -> Parsed<()> {
        let paths = self.group(Delimiter::Parenthesis, "`(`", |inner| {
            inner.list(|cursor| cursor.rust_path("a trait to derive, such as `serde::Serialize`"))
        })??;
        for (path, _) in paths {
            match standard_name(&path).as_deref() {
                Some("Default") => derives.has_default = true,
                Some(name) if ALWAYS_DERIVED.contains(&name) => {}
                _ => drop(derives.paths.insert(path.to_string(), path)),
            }
        }
        self.finish("`]`")
    }
}

/// The last word of a path that is one word, or is in the standard library.
fn standard_name(path: &TokenStream) -> Option<String> {
    let text = path.to_string().replace(' ', "");
    let words: Vec<&str> = text.trim_start_matches("::").split("::").collect();
    match words[..] {
        [name] | ["core" | "std", .., name] => Some(name.into()),
        _ => None,
    }
}
