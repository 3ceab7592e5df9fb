//! The properties that each kind of block declares, read from the package's source.

use std::collections::BTreeMap;

use heck::ToSnakeCase;
use proc_macro2::{Delimiter, TokenStream, TokenTree};

use crate::data::{Block, Property};
use crate::number::Number;
use crate::{Outcome, in_repository, read};

const FOLDER: &str = "shape-minecraft/src/kinds";

/// What the parts that one version includes declare.
#[derive(Default)]
pub struct Declarations {
    /// The parts of `changes.rs` that this version includes, in order.
    pub changes: Vec<String>,
    /// The text between the braces of each enum and of each kind.
    enums: BTreeMap<String, String>,
    kinds: BTreeMap<String, String>,
    /// Each kind that is `like` another.
    aliases: BTreeMap<String, String>,
}

impl Declarations {
    pub fn read(number: Number) -> Outcome<Declarations> {
        let mut declarations = Declarations::default();
        for entry in std::fs::read_dir(in_repository(FOLDER))? {
            let path = entry?.path();
            let tokens = read(&path)?
                .parse()
                .map_err(|error| format!("{}: {error}", path.display()))?;
            declarations.scan(tokens, number, path.ends_with("changes.rs"))?;
        }
        Ok(declarations)
    }

    fn scan(&mut self, tokens: TokenStream, number: Number, are_changes: bool) -> Outcome<()> {
        let tokens: Vec<TokenTree> = tokens.into_iter().collect();
        for (index, token) in tokens.iter().enumerate() {
            let word = |offset: usize| {
                tokens
                    .get(index + offset)
                    .map(ToString::to_string)
                    .unwrap_or_default()
            };
            let body = |offset: usize| match tokens.get(index + offset) {
                Some(TokenTree::Group(group)) if group.delimiter() == Delimiter::Brace => {
                    group.stream()
                }
                _ => TokenStream::new(),
            };
            let TokenTree::Ident(keyword) = token else {
                continue;
            };
            match keyword.to_string().as_str() {
                "shapes" => self.scan(body(2), number, are_changes)?,
                "part" if !are_changes => self.scan(body(2), number, false)?,
                "part" if number.is_within(&word(1))? => {
                    self.changes.push(word(1));
                    self.scan(body(2), number, false)?;
                }
                "enum" => drop(self.enums.insert(word(1), body(2).to_string())),
                "kind" if word(2) == "like" => drop(self.aliases.insert(word(1), word(3))),
                "kind" => drop(self.kinds.insert(word(1), body(2).to_string())),
                _ => {}
            }
        }
        Ok(())
    }

    /// `None` if the version has no such kind, or its declaration cannot be read.
    fn properties(&self, kind: &str) -> Option<Vec<Property>> {
        let text = self
            .kinds
            .get(self.aliases.get(kind).map_or(kind, String::as_str))?;
        items(text).iter().map(|item| self.property(item)).collect()
    }

    /// From such text as `age:0..=7=0` or `half:Half=Bottom`.
    fn property(&self, text: &str) -> Option<Property> {
        let (name, rest) = text.split_once(':')?;
        let (kind, default) = rest.rsplit_once('=')?;
        let values = match kind.split_once("..=") {
            Some((low, high)) => (low.parse::<u8>().ok()?..=high.parse().ok()?)
                .map(|value| value.to_string())
                .collect(),
            None if kind == "bool" => vec!["true".into(), "false".into()],
            None => items(self.enums.get(kind)?)
                .iter()
                .map(|variant| variant.to_snake_case())
                .collect(),
        };
        Some(Property {
            name: name.into(),
            values,
            default: default.to_snake_case(),
        })
    }

    /// What is wrong with giving a block this kind, if anything is.
    pub fn misfit(&self, block: &Block, kind: &str) -> Option<String> {
        let list = |properties: &[Property]| match properties {
            [] => "no properties".into(),
            _ => properties
                .iter()
                .map(Property::to_string)
                .collect::<Vec<_>>()
                .join(", "),
        };
        let of_kind = match self.properties(kind) {
            Some(properties) if properties == block.properties => return None,
            Some(properties) => list(&properties),
            None => "is not declared for this version".into(),
        };
        Some(format!(
            "{}: {}\n    its kind `{kind}`: {of_kind}",
            block.name,
            list(&block.properties)
        ))
    }
}

/// What is between the commas, without spaces.
fn items(text: &str) -> Vec<String> {
    let text: String = text.split_whitespace().collect();
    text.split_terminator(',').map(String::from).collect()
}
