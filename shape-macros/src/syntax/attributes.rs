//! Attributes and doc comments.

use proc_macro2::{Delimiter, Group, Punct, Spacing, TokenStream};
use quote::TokenStreamExt;

use super::ast::{Derives, Jitter, Name, Setting};
use super::cursor::{Cursor, Parsed};
use super::imports::PATH;
use super::tokens::{Token, TokenKind};
use crate::diagnostics::Location;

/// What an attribute stands on.
#[derive(Clone, Copy, PartialEq)]
pub enum Target {
    Module,
    /// `#![..]`, inside the module.
    Contents,
    Block,
    Kind,
    Enum,
    /// A property or a variant.
    Member,
    Other,
}

/// The setting by which the Minecraft package marks its modules. It is no part of the language.
const IS_MINECRAFTS: &str = "__minecraft";

impl Target {
    fn accepted(self) -> &'static [&'static str] {
        match self {
            Target::Module => &["doc", "allow", "cfg"],
            Target::Contents => &[
                "doc",
                "allow",
                "unit",
                "reach",
                "derive",
                "all_blocks",
                "tables_only",
                "assets",
                IS_MINECRAFTS,
            ],
            Target::Block => &["doc", "jitter", "derive", "serde"],
            Target::Kind => &["doc", "jitter"],
            Target::Enum => &["doc", "derive", "serde"],
            Target::Member => &["doc", "serde"],
            Target::Other => &["doc"],
        }
    }
}

#[derive(Default)]
pub struct Attributes {
    /// The attributes that are rustc's to read, as written.
    pub kept: TokenStream,
    pub jitter: Option<Jitter>,
    pub unit: Option<Setting>,
    pub reach: Option<Setting>,
    pub derives: Derives,
    pub all_blocks: Option<Name>,
    pub tables_only: Option<Location>,
    pub is_minecrafts: bool,
    pub assets: Vec<(String, Location)>,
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
                "derive" => "`#[derive(..)]` belongs on a block or an enum; for all of them, write `#![derive(..)]` inside the module".into(),
                "unit" | "reach" | "all_blocks" | "assets" => format!("write this inside the module, as `#![{text} = ..]`"),
                "tables_only" => "write this inside the module, as `#![tables_only]`".into(),
                _ => {
                    let advice = match target {
                        Target::Module => "a module takes doc comments, `cfg` and `allow`",
                        Target::Contents => "the settings are `#![unit = ..]`, `#![reach = ..]`, `#![derive(..)]`, `#![all_blocks = ..]`, `#![tables_only]` and `#![assets = [..]]`",
                        Target::Block => "a block takes doc comments, `#[jitter(..)]`, `#[derive(..)]` and `#[serde(..)]`",
                        Target::Kind => "a kind takes doc comments and `#[jitter(..)]`",
                        Target::Enum => "an enum takes doc comments, `#[derive(..)]` and `#[serde(..)]`",
                        Target::Member => "only doc comments and `#[serde(..)]` can go here",
                        Target::Other => "only doc comments can go here",
                    };
                    let accepted = target.accepted().iter().copied();
                    // After a misspelt setting, its value counts as unknown. If the default were used, every
                    // shape might seem too large.
                    match crate::wording::nearest(text, accepted.clone()) {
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
            "all_blocks" => attributes
                .all_blocks
                .replace(self.enum_name()?)
                .map(|first| first.location),
            "tables_only" => {
                self.finish("`]`")?;
                attributes.tables_only.replace(location)
            }
            IS_MINECRAFTS => {
                attributes.is_minecrafts = true;
                return self.finish("`]`").map(|()| false);
            }
            "assets" => {
                self.expect("=")?;
                attributes.assets.extend(self.texts(PATH)?);
                return self.finish("`]`").map(|()| false);
            }
            "derive" => return self.derives(&mut attributes.derives).map(|()| false),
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

    fn enum_name(&mut self) -> Parsed<Name> {
        self.expect("=")?;
        let name = self.name("a name for the enum, such as `Block`")?;
        self.finish("`]`").map(|()| name)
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
