//! The module, and its division into items. Each item is cut out before it is parsed, so that a
//! mistake in one cannot spill into the next.

use std::collections::VecDeque;

use proc_macro2::{Delimiter, Span, TokenTree};

use super::ast::Module;
use super::attributes::{Attributes, Target};
use super::cursor::{Cursor, Parsed};
use super::items::KEYWORDS;
use super::tokens::{self, Token};
use crate::diagnostics::{Diagnostics, Location};
use crate::limits::MAX_TOKENS;

/// `None` if there is not even a module to put stand-ins in.
pub fn parse(
    input: impl Iterator<Item = TokenTree>,
    diagnostics: &mut Diagnostics,
) -> Option<Module> {
    match tokens::lower(input) {
        Ok(tokens) => Cursor::new(tokens, Location::new(Span::call_site(), 0), diagnostics)
            .module()
            .ok(),
        Err(location) => {
            let message =
                format!("the module passes its limit of {MAX_TOKENS} tokens here; split it");
            diagnostics.error(location, message);
            None
        }
    }
}

impl Cursor<'_> {
    fn module(&mut self) -> Parsed<Module> {
        let outer_attributes = self.outer_attributes(Target::Module).kept;
        let visibility = self.visibility();
        if !self.eat("mod") {
            let message = "`shapes!` takes one module; write `shapes! { pub mod blocks { .. } }`";
            return Err(self.diagnostics.error(self.location(), message));
        }
        let name = self.name("the module's name")?;
        let mut settings = Attributes::default();
        let mut items = Vec::new();
        self.group(Delimiter::Brace, "`{`", |inner| {
            while !inner.is_done() {
                inner.open_fragment();
                if inner.is_at("#") && inner.tokens.get(1).is_some_and(|next| next.is("!")) {
                    inner.attribute(Target::Contents, &mut settings);
                } else if !inner.eat(";") {
                    let start = inner.location();
                    let tokens = inner.take_item();
                    items.extend(Cursor::new(tokens, start, inner.diagnostics).item().ok());
                }
            }
            Ok(())
        })??;
        if !self.is_done() {
            let message =
                "`shapes!` takes one module; give whatever follows a `shapes!` of its own";
            self.diagnostics.error(self.location(), message);
        }
        let Attributes {
            kept: inner_attributes,
            unit,
            reach,
            ..
        } = settings;
        Ok(Module {
            outer_attributes,
            inner_attributes,
            visibility,
            name,
            unit,
            reach,
            items,
        })
    }

    /// At least one token: those up to a `;`, or up to what can only be the start of another item.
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
