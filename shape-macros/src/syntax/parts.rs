//! Parts of a module that are written in other files, and the `include`s that name them.
//!
//! A part becomes a `macro_rules!` that holds its tokens, so that they keep their spans. A module with
//! includes passes itself through those macros, each of which appends its part, and is then read again:
//!
//! ```text
//! @gathered { mod blocks { include a; include b; } } { the items of a } { the items of b }
//! ```

use std::collections::{BTreeMap, VecDeque};

use proc_macro2::{Delimiter, TokenStream};

use super::ast::{Include, Item, Part};
use super::cursor::{Cursor, Parsed};
use super::tokens::{Token, TokenKind};
use crate::diagnostics::{Diagnostics, Location};
use crate::limits::MAX_PARTS;

/// The includes that a module has had so far, and the parts that are still to be spliced in.
#[derive(Default)]
pub struct Parts {
    pub includes: Vec<Include>,
    /// `None` until they have been gathered.
    pub gathered: Option<VecDeque<Token>>,
    /// Where each path was first included, until a repeat has been reported.
    firsts: BTreeMap<String, Option<Location>>,
    is_over_the_limit: bool,
}

impl Parts {
    /// Takes the gathered parts off the input, if it has any, and leaves the module.
    pub fn split_from(tokens: &mut VecDeque<Token>) -> Parts {
        let mut marks = tokens.iter().zip(["@", "gathered"]);
        if tokens.len() > 2
            && marks.all(|(token, mark)| token.is(mark))
            && let TokenKind::Group(_, module) = &mut tokens[2].kind
        {
            let module = std::mem::take(module);
            let gathered = Some(std::mem::replace(tokens, module).split_off(3));
            return Parts {
                gathered,
                ..Parts::default()
            };
        }
        Parts::default()
    }

    /// Notes an include, and returns its part if that has been gathered.
    pub fn take(&mut self, include: Include, diagnostics: &mut Diagnostics) -> Option<Token> {
        let name = include.path.to_string().replace(' ', "");
        if let Some(first) = self.firsts.get_mut(&name) {
            if let Some(first) = first.take() {
                let message = format!("`{name}` is included twice; remove one");
                diagnostics.clash(include.location, message, first, &name);
            }
            return None;
        }
        if self.includes.len() == MAX_PARTS {
            if !std::mem::replace(&mut self.is_over_the_limit, true) {
                let message =
                    format!("a module has a limit of {MAX_PARTS} parts; join some of them");
                diagnostics.error(include.location, message);
            }
            return None;
        }
        self.firsts.insert(name, Some(include.location));
        self.includes.push(include);
        self.gathered.as_mut()?.pop_front()
    }
}

impl Cursor<'_> {
    /// What follows the keyword `part`.
    pub fn part(&mut self, attributes: TokenStream) -> Parsed<Part> {
        let name = self.name("the part's name")?;
        let braces = self.is_at_group(Delimiter::Brace).then(|| self.advance());
        let Some(TokenKind::Group(group, tokens)) = braces.flatten().map(|token| token.kind) else {
            return Err(self.expected("`{`"));
        };
        let mut items = group.stream();
        if let Some(location) = first_dollar(&tokens) {
            self.diagnostics
                .error(location, "`$` means nothing in this language; remove it");
            items = TokenStream::new();
        }
        Ok(Part {
            attributes,
            name,
            items,
        })
    }

    /// What follows the keyword `include`.
    pub fn include(&mut self) -> Parsed<Item> {
        let (path, location) = self.rust_path("the path of a part, such as `wood::planks`")?;
        self.end("`::` or `;`")?;
        Ok(Item::Include(Include { path, location }))
    }
}

/// `macro_rules!` would take a `$` in a part for one of its own.
fn first_dollar(tokens: &VecDeque<Token>) -> Option<Location> {
    tokens.iter().find_map(|token| match &token.kind {
        TokenKind::Group(_, inner) => first_dollar(inner),
        _ => token.is("$").then_some(token.location),
    })
}
