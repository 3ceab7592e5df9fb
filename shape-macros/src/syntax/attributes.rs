//! Attributes and doc comments.

use proc_macro2::{Delimiter, Group, Punct, Spacing, TokenStream};
use quote::TokenStreamExt;

use super::ast::{Jitter, Setting};
use super::cursor::{Cursor, Parsed};
use super::tokens::{Token, TokenKind};
use crate::diagnostics::Place;

/// What an attribute stands on.
#[derive(Clone, Copy, PartialEq)]
pub enum Target {
    Module,
    /// `#![..]`, inside the module.
    Contents,
    Block,
    Other,
}

impl Target {
    fn accepted(self) -> &'static [&'static str] {
        match self {
            Target::Module => &["doc", "allow", "cfg"],
            Target::Contents => &["doc", "allow", "unit", "reach"],
            Target::Block => &["doc", "jitter"],
            Target::Other => &["doc"],
        }
    }
}

#[derive(Default)]
pub struct Attributes {
    /// Those that are rustc's to read, as written.
    pub kept: TokenStream,
    pub jitter: Option<Jitter>,
    pub unit: Option<Setting>,
    pub reach: Option<Setting>,
}

impl Cursor<'_> {
    /// The `#[..]`s before an item, a variant or a property.
    pub fn outer_attributes(&mut self, target: Target) -> Attributes {
        let mut attributes = Attributes::default();
        while self.is_at("#") {
            self.attribute(target, &mut attributes);
        }
        attributes
    }

    pub fn attribute(&mut self, target: Target, attributes: &mut Attributes) {
        let start = self.place();
        self.advance();
        let is_inner = target == Target::Contents && self.eat("!");
        let Some(Token {
            kind: TokenKind::Group(brackets, _),
            ..
        }) = self.peek()
        else {
            self.expected("`[`");
            return;
        };
        let brackets: Group = brackets.clone();
        let read = self.group(Delimiter::Bracket, "`[`", |inner| {
            inner.attribute_body(target, attributes)
        });
        if matches!(read, Ok(Ok(true))) {
            for mark in if is_inner { "#!" } else { "#" }.chars() {
                let mut punct = Punct::new(mark, Spacing::Alone);
                punct.set_span(start.start);
                attributes.kept.append(punct);
            }
            attributes.kept.append(brackets);
        }
    }

    /// Returns whether the attribute is one to pass on to rustc.
    fn attribute_body(&mut self, target: Target, attributes: &mut Attributes) -> Parsed<bool> {
        self.open_fragment();
        let name = self.name("an attribute")?;
        let (text, place) = (name.text.as_str(), name.place);
        if !target.accepted().contains(&text) {
            let message = match text {
                "jitter" => "`#[jitter(..)]` belongs on a block".into(),
                "unit" | "reach" => format!("write this inside the module, as `#![{text} = ..]`"),
                _ => {
                    let advice = match target {
                        Target::Module => "a module takes doc comments, `cfg` and `allow`",
                        Target::Contents => "the settings are `#![unit = ..]` and `#![reach = ..]`",
                        Target::Block => "a block takes doc comments and `#[jitter(..)]`",
                        Target::Other => "only doc comments can go here",
                    };
                    let accepted = target.accepted().iter().copied();
                    // A misspelt setting is taken as meant, or every shape might seem too large.
                    match crate::diagnostics::nearest(text, accepted.clone()) {
                        Some("unit") => attributes.unit = Some(Setting { value: None, place }),
                        Some("reach") => attributes.reach = Some(Setting { value: None, place }),
                        _ => {}
                    }
                    return Err(self.diagnostics.unknown(
                        place,
                        "attribute",
                        text,
                        accepted,
                        advice,
                    ));
                }
            };
            return Err(self.diagnostics.error(place, message));
        }
        let first = match text {
            "unit" => attributes
                .unit
                .replace(self.setting(place))
                .map(|first| first.place),
            "reach" => attributes
                .reach
                .replace(self.setting(place))
                .map(|first| first.place),
            "jitter" => attributes
                .jitter
                .replace(self.jitter(place)?)
                .map(|first| first.place),
            _ => return self.check_kept(text).map(|()| true),
        };
        if let Some(first) = first {
            self.diagnostics.clash(
                place,
                format!("`{text}` is given twice; remove one"),
                first,
                text,
            );
        }
        Ok(false)
    }

    /// rustc would give up on the whole module over an attribute that it cannot parse.
    fn check_kept(&mut self, name: &str) -> Parsed<()> {
        if name == "doc" && self.eat("=") {
            self.open_fragment();
            if matches!(
                self.peek().map(|token| &token.kind),
                Some(TokenKind::Text(_))
            ) {
                self.advance();
            } else {
                self.eat("::");
                while self
                    .name("a string, or a macro that gives one")
                    .map(|_| self.eat("::"))?
                {}
                self.expect("!")?;
                let delimiter = self
                    .peek()
                    .and_then(Token::delimiter)
                    .unwrap_or(Delimiter::Parenthesis);
                self.group(delimiter, "`(`", |_| Ok(()))??;
            }
        } else {
            self.group(Delimiter::Parenthesis, "`(`", |_| Ok(()))??;
        }
        self.finish("`]`")
    }

    fn setting(&mut self, start: Place) -> Setting {
        let value = self.expect("=").and_then(|()| self.number("a number"));
        let value = value
            .and_then(|value| self.finish("`]`").map(|()| value))
            .ok();
        Setting {
            value,
            place: start.to(self.previous),
        }
    }

    fn jitter(&mut self, start: Place) -> Parsed<Jitter> {
        let (mut horizontal, mut vertical, mut layers) = (None, None, None);
        self.group(Delimiter::Parenthesis, "`(horizontal = ..)`", |inner| {
            inner.options(&["horizontal", "vertical", "layers"], |cursor, key| {
                match key {
                    0 => horizontal = Some(cursor.expr()?),
                    1 => vertical = Some(cursor.expr()?),
                    _ => {
                        cursor.open_fragment();
                        let names =
                            |inner: &mut Cursor<'_>| inner.list(|inner| inner.name("a layer"));
                        layers =
                            Some(cursor.group(Delimiter::Bracket, "`[layer, ..]`", names)??);
                    }
                }
                Ok(())
            })
        })??;
        self.finish("`]`")?;
        let place = start.to(self.previous);
        let message = "jitter needs a horizontal limit; add `horizontal = 4`, or 0 for none";
        let horizontal = horizontal.ok_or_else(|| self.diagnostics.error(place, message))?;
        Ok(Jitter {
            place,
            horizontal,
            vertical,
            layers,
        })
    }
}
