//! Attributes and doc comments.

use proc_macro2::{Delimiter, Group, Punct, Spacing, TokenStream};
use quote::TokenStreamExt;

use super::ast::{Jitter, Setting};
use super::cursor::{Cursor, Parsed};
use super::tokens::{Token, TokenKind};
use crate::diagnostics::Location;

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
        let start = self.location();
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
            inner.attribute_body(target, &brackets, attributes)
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
    fn attribute_body(
        &mut self,
        target: Target,
        brackets: &Group,
        attributes: &mut Attributes,
    ) -> Parsed<bool> {
        self.open_fragment();
        let name = self.name("an attribute")?;
        let text = name.text.as_str();
        let location = name.location;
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
                    // A misspelt setting counts as unknown. With the default, every shape might seem too large.
                    match crate::diagnostics::nearest(text, accepted.clone()) {
                        Some("unit") => {
                            attributes.unit = Some(Setting {
                                value: None,
                                location,
                            })
                        }
                        Some("reach") => {
                            attributes.reach = Some(Setting {
                                value: None,
                                location,
                            })
                        }
                        _ => {}
                    }
                    return Err(self.diagnostics.unknown(
                        location,
                        "attribute",
                        text,
                        accepted,
                        advice,
                    ));
                }
            };
            return Err(self.diagnostics.error(location, message));
        }
        let first = match text {
            "unit" => attributes
                .unit
                .replace(self.setting(location))
                .map(|first| first.location),
            "reach" => attributes
                .reach
                .replace(self.setting(location))
                .map(|first| first.location),
            "jitter" => attributes
                .jitter
                .replace(self.jitter(location)?)
                .map(|first| first.location),
            _ => return self.check_attribute(text, brackets.stream()).map(|()| true),
        };
        if let Some(first) = first {
            self.diagnostics.clash(
                location,
                format!("`{text}` is given twice; remove one"),
                first,
                text,
            );
        }
        Ok(false)
    }

    fn setting(&mut self, start: Location) -> Setting {
        let value = self.expect("=").and_then(|()| self.number("a number"));
        let value = value
            .and_then(|value| self.finish("`]`").map(|()| value))
            .ok();
        Setting {
            value,
            location: start.to(self.previous),
        }
    }

    fn jitter(&mut self, start: Location) -> Parsed<Jitter> {
        let mut horizontal = None;
        let mut vertical = None;
        let mut layers = None;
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
        let location = start.to(self.previous);
        let message = "jitter needs a horizontal limit; add `horizontal = 4`, or 0 for none";
        let horizontal = horizontal.ok_or_else(|| self.diagnostics.error(location, message))?;
        Ok(Jitter {
            location,
            horizontal,
            vertical,
            layers,
        })
    }
}
