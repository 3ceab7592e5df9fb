//! The module, and its division into items. Each item is cut out before it is parsed, so that a
//! mistake in one cannot spill into the next.

use std::collections::VecDeque;

use proc_macro2::{Delimiter, Span, TokenStream};

use super::ast::{Input, Item, Module};
use super::attributes::{Attributes, Target};
use super::cursor::{Cursor, Parsed};
use super::items::KEYWORDS;
use super::parts::Parts;
use super::tokens::{self, Token, TokenKind};
use crate::diagnostics::{Diagnostics, Location};
use crate::limits::MAX_TOKENS;

/// `None` if there is not even a module to put stand-ins in.
pub fn parse(input: TokenStream, diagnostics: &mut Diagnostics) -> Option<Input> {
    match tokens::lower(input.into_iter()) {
        Ok(mut tokens) => {
            let parts = Parts::split_from(&mut tokens);
            let start = Location::new(Span::call_site(), 0);
            Cursor::new(tokens, start, diagnostics).input(parts).ok()
        }
        Err(location) => {
            let message =
                format!("the module passes its limit of {MAX_TOKENS} tokens here; split it");
            diagnostics.error(location, message);
            None
        }
    }
}

impl Cursor<'_> {
    fn input(&mut self, mut parts: Parts) -> Parsed<Input> {
        let attributes = self.outer_attributes(Target::Module).kept;
        let visibility = self.visibility();
        let after_visibility = self.previous;
        let input = if self.eat("mod") {
            let module = self.module(attributes, visibility, &mut parts)?;
            match parts.gathered.is_none() && !parts.includes.is_empty() {
                true => Input::Includes(parts.includes),
                false => Input::Module(Box::new(module)),
            }
        } else if self.eat("part") {
            if !visibility.is_empty() {
                self.diagnostics.error(
                    after_visibility,
                    "a part can be included anywhere in its crate, and in no other; remove `pub`",
                );
            }
            Input::Part(self.part(attributes)?)
        } else {
            let message = "`shapes!` takes one module; write `shapes! { pub mod blocks { .. } }`";
            return Err(self.diagnostics.error(self.location(), message));
        };
        if !self.is_done() {
            let message =
                "`shapes!` takes one module; give whatever follows a `shapes!` of its own";
            self.diagnostics.error(self.location(), message);
        }
        Ok(input)
    }

    fn module(
        &mut self,
        outer_attributes: TokenStream,
        visibility: TokenStream,
        parts: &mut Parts,
    ) -> Parsed<Module> {
        let name = self.name("the module's name")?;
        let mut settings = Attributes::default();
        let mut items = Vec::new();
        self.group(Delimiter::Brace, "`{`", |inner| {
            while let Some(item) = inner.next_item(Some(&mut settings)) {
                match item {
                    Item::Include(include) => {
                        if let Some(part) = parts.take(include, inner.diagnostics) {
                            inner.splice(part, &mut items);
                        }
                    }
                    item => items.push(item),
                }
            }
            Ok(())
        })??;
        Ok(Module {
            outer_attributes,
            inner_attributes: settings.kept,
            visibility,
            name,
            unit: settings.unit,
            reach: settings.reach,
            derives: settings.derives,
            all_blocks: settings.all_blocks,
            tables_only: settings.tables_only,
            is_minecrafts: settings.is_minecrafts,
            assets: settings.assets,
            items,
        })
    }

    fn splice(&mut self, part: Token, items: &mut Vec<Item>) {
        let TokenKind::Group(_, tokens) = part.kind else {
            return;
        };
        let mut cursor = Cursor::new(tokens, part.location, self.diagnostics);
        while let Some(item) = cursor.next_item(None) {
            match item {
                Item::Include(include) => {
                    let message = "a part cannot include another; include them both in the module";
                    cursor.diagnostics.error(include.location, message);
                }
                item => items.push(item),
            }
        }
    }

    /// The next item, passing over any that are at fault. A part has no `settings`.
    fn next_item(&mut self, mut settings: Option<&mut Attributes>) -> Option<Item> {
        while !self.is_done() {
            self.open_fragment();
            let start = self.location();
            if self.is_at("#") && self.tokens.get(1).is_some_and(|next| next.is("!")) {
                let mut ignored = Attributes::default();
                self.attribute(
                    Target::Contents,
                    settings.as_deref_mut().unwrap_or(&mut ignored),
                );
                if settings.is_none() {
                    let message = "this is for the whole module; move it from the part to there";
                    self.diagnostics.error(start.to(self.previous), message);
                }
            } else if !self.eat(";") {
                let tokens = self.take_item();
                if let Ok(item) = Cursor::new(tokens, start, self.diagnostics).item() {
                    return Some(item);
                }
            }
        }
        None
    }

    /// The tokens of one item, and at least one token. The item ends at a `;`, or before what can only be the start of
    /// another item.
    fn take_item(&mut self) -> VecDeque<Token> {
        let mut item = VecDeque::new();
        let mut is_in_prelude = true;
        let mut is_enum = false;
        loop {
            if is_in_prelude {
                self.open_fragment();
            } else if self.is_at_next_item() {
                return item;
            }
            let Some(token) = self.advance() else {
                return item;
            };
            let is_last = token.is(";") || (is_enum && self.previous_was_braces);
            is_enum |= is_in_prelude && token.is("enum");
            is_in_prelude &= ["#", "pub", "override"].iter().any(|&word| token.is(word))
                || matches!(
                    token.delimiter(),
                    Some(Delimiter::Bracket | Delimiter::Parenthesis)
                );
            item.push_back(token);
            if is_last {
                return item;
            }
        }
    }

    fn is_at_next_item(&self) -> bool {
        let is_keyword = self.is_at("pub") || KEYWORDS.iter().any(|keyword| self.is_at(keyword));
        let next_is_name = self
            .tokens
            .get(1)
            .and_then(Token::word)
            .is_some_and(|word| word != "like");
        self.is_at("#") || (is_keyword && next_is_name)
    }
}
