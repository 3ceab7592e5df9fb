//! The items of a module. Once an item has a name it is kept, whatever else is wrong with it.

use proc_macro2::{Delimiter, TokenStream};

use super::ast::{Block, BlockBody, Definition, Domain, Enum, Item, Layout, Name, Property, Role};
use super::attributes::{Attributes, Target};
use super::cursor::{Cursor, Parsed};
use super::tokens::Token;
use crate::wording::nearest;

pub const KEYWORDS: [&str; 9] = [
    "block", "const", "enum", "fn", "import", "include", "kind", "layers", "override",
];

const ITEM: &str = "an item: `block`, `const`, `enum`, `fn`, `import`, `include`, `kind`, `layers` or `override block`";
const FOREIGN_TYPE: &str = "a property cannot have a type from outside the module, whose variants the macro cannot see; \
    declare the enum in the module, as in `enum Facing { North, South }`, and name it without a path\n\
    to use your own enum in the rest of the game, `impl From` between the two with a `match`, or replace yours by a `pub use` of this one";
const PROPERTY_TYPE: &str = "the property's values: `bool`, an enum, or a range such as `0..=7`";

impl Cursor<'_> {
    pub fn item(&mut self) -> Parsed<Item> {
        let mut words = self
            .tokens
            .iter()
            .filter_map(Token::word)
            .filter(|&word| word != "pub");
        let target = match words.next().and_then(|word| nearest(word, KEYWORDS)) {
            Some("block" | "override") | None => Target::Block,
            Some("enum") => Target::Enum,
            Some("kind") => Target::Kind,
            _ => Target::Other,
        };
        let attributes = self.outer_attributes(target);
        if !self.visibility().is_empty() {
            self.diagnostics.error(
                self.previous,
                "everything in the module is public; remove `pub`",
            );
        }
        self.refuse_loop()?;
        match self.keyword()? {
            "block" => self.block(attributes, Role::Block),
            "kind" => self.block(attributes, Role::Kind),
            "override" => {
                // Without the keyword, the rest is still a block.
                let _ = self.expect("block");
                self.block(attributes, Role::Override)
            }
            "const" => self.definition(attributes.kept, false).map(Item::Const),
            "fn" => self.definition(attributes.kept, true).map(Item::Fn),
            "enum" => self.enumeration(attributes),
            "import" => Ok(self.import()),
            "include" => self.include(),
            _ => Ok(self.layers()),
        }
    }

    /// A misspelt keyword is reported, and then read as the right one.
    fn keyword(&mut self) -> Parsed<&'static str> {
        let word = self
            .peek()
            .and_then(Token::word)
            .unwrap_or_default()
            .to_owned();
        let keyword = nearest(&word, KEYWORDS).ok_or_else(|| self.expected(ITEM))?;
        self.advance();
        if word != keyword {
            self.diagnostics
                .unknown(self.previous, "item", &word, [keyword], "");
        }
        Ok(keyword)
    }

    /// Checks the end of an item. The item is kept if only its `;` is missing, but not if tokens are left over.
    pub fn end(&mut self, what: &str) -> Parsed<()> {
        if self.eat(";") {
            return Ok(());
        }
        let is_whole = self.is_done();
        let reported = self.expected(if is_whole { "`;`" } else { what });
        if is_whole { Ok(()) } else { Err(reported) }
    }

    fn layers(&mut self) -> Item {
        let location = self.previous;
        let mut names = Vec::new();
        let has_end = self.tokens.back().is_some_and(|token| token.is(";"));
        if has_end {
            self.tokens.pop_back();
        }
        if self.is_done() {
            self.expected("a layer's name");
        }
        let is_complete = self.declarations(|cursor| {
            let name = cursor.name("a layer's name")?;
            let default = cursor.eat("=").then(|| cursor.expr()).transpose();
            let outcome = default.as_ref().map(drop).map_err(|&reported| reported);
            names.push((name, default.unwrap_or_else(|_| Some(cursor.error_expr()))));
            outcome
        });
        if is_complete && !has_end && !names.is_empty() {
            self.expected("`;`");
        }
        Item::Layers(location, names)
    }

    fn enumeration(&mut self, attributes: Attributes) -> Parsed<Item> {
        let name = self.name("the enum's name")?;
        let mut variants = Vec::new();
        let parsed = self.group(Delimiter::Brace, "`{`", |inner| {
            Ok(inner.declarations(|cursor| {
                let docs = cursor.outer_attributes(Target::Member).kept;
                variants.push((docs, cursor.name("a variant")?));
                Ok(())
            }))
        });
        let is_complete = matches!(parsed, Ok(Ok(true)));
        Ok(Item::Enum(Enum {
            docs: attributes.kept,
            derives: attributes.derives,
            name,
            variants,
            is_complete,
        }))
    }

    fn definition(&mut self, docs: TokenStream, is_fn: bool) -> Parsed<Definition> {
        let name = self.name("a name")?;
        let parameters = if is_fn {
            self.parameters()
        } else {
            Ok(Vec::new())
        };
        let body = parameters
            .as_ref()
            .map_err(|&reported| reported)
            .and_then(|_| {
                if self.is_at(":") || self.is_at("->") {
                    return Err(self.diagnostics.error(
                        self.location(),
                        "types are inferred here; write `= ..` directly",
                    ));
                }
                self.expect("=")?;
                let body = self.expr()?;
                self.end("an operator or `;`").map(|()| body)
            });
        let body = body.unwrap_or_else(|_| self.error_expr());
        Ok(Definition {
            docs,
            name,
            parameters: parameters.ok(),
            body,
        })
    }

    fn parameters(&mut self) -> Parsed<Vec<Name>> {
        self.group(Delimiter::Parenthesis, "`(`", |inner| {
            inner.list(|cursor| {
                let name = cursor.name("a parameter")?;
                match cursor.is_at(":") {
                    true => Err(cursor.diagnostics.error(
                        cursor.location(),
                        "parameters have no types; write the name alone",
                    )),
                    false => Ok(name),
                }
            })
        })?
    }

    fn block(&mut self, attributes: Attributes, role: Role) -> Parsed<Item> {
        let mut names = vec![self.name("the block's name")?];
        let mut layout = Layout {
            properties: Vec::new(),
            is_complete: true,
            first: self.error_expr(),
            others: Vec::new(),
        };
        let body = match self.block_body(&mut names, &mut layout) {
            Ok(Some(model)) => BlockBody::Like(model),
            Ok(None) => BlockBody::Own(layout),
            Err(_) => BlockBody::Own(Layout {
                first: self.error_expr(),
                others: Vec::new(),
                ..layout
            }),
        };
        let Attributes {
            kept: docs,
            jitter,
            derives,
            ..
        } = attributes;
        Ok(Item::Block(Box::new(Block {
            docs,
            derives,
            jitter,
            role,
            names,
            body,
        })))
    }

    /// Fills in the rest of the names and the layout, or returns the name after `like`.
    fn block_body(&mut self, names: &mut Vec<Name>, layout: &mut Layout) -> Parsed<Option<Name>> {
        layout.is_complete = false;
        while self.eat(",") {
            names.push(self.name("the next block's name")?);
        }
        if self.eat("like") {
            let model = self.name("the block to repeat")?;
            return self.end("`;`").map(|()| Some(model));
        }
        if self.is_at_group(Delimiter::Brace) {
            layout.is_complete = self.group(Delimiter::Brace, "`{`", |inner| {
                Ok(inner.declarations(|cursor| cursor.property(&mut layout.properties)))
            })??;
        } else if self.is_at("=") {
            layout.is_complete = true;
        } else {
            return Err(self.expected("`=`, `{ properties }` or `like`"));
        }
        self.expect("=")?;
        layout.first = self.expr()?;
        while self.eat(",") && !self.is_at(";") {
            let layer = self.name("a layer's name")?;
            self.refuse_fact(&layer.text, false)?;
            self.expect("=")?;
            layout.others.push((layer, self.expr()?));
        }
        self.end("an operator, `,` or `;`").map(|()| None)
    }

    fn property(&mut self, properties: &mut Vec<Property>) -> Parsed<()> {
        let docs = self.outer_attributes(Target::Member).kept;
        let name = self.name("a property")?;
        self.refuse_fact(&name.text, true)?;
        let domain = self.expect(":").and_then(|()| self.domain());
        let default = match domain {
            Ok(_) => self.eat("=").then(|| self.expr()).transpose(),
            Err(reported) => Err(reported),
        };
        let outcome = default.as_ref().map(drop).map_err(|&reported| reported);
        properties.push(Property {
            docs,
            name,
            domain: domain.ok(),
            default: default.ok().flatten(),
        });
        outcome
    }

    /// The contents of `[false, true]` or `[true, false]`.
    fn booleans(&mut self) -> Parsed<Domain> {
        let start = self.location();
        match self.list(|cursor| cursor.one_of("value", &["false", "true"]))?[..] {
            [first, second] if first != second => Ok(Domain::Booleans(first == 1)),
            _ => Err(self.diagnostics.error(
                start.to(self.previous),
                "this gives the order of a `bool`; write `[false, true]` or `[true, false]`",
            )),
        }
    }

    fn is_at_path(&self) -> bool {
        self.tokens.iter().take(2).any(|token| token.is("::"))
    }

    fn domain(&mut self) -> Parsed<Domain> {
        if self.is_at_group(Delimiter::Bracket) {
            return self.group(Delimiter::Bracket, "`[`", |inner| inner.booleans())?;
        }
        if self.is_at_path() {
            return Err(self.diagnostics.error(self.location(), FOREIGN_TYPE));
        }
        if !self.is_at_number() {
            return self.name(PROPERTY_TYPE).map(Domain::Named);
        }
        let start = self.location();
        if self.tokens.get(1).is_none_or(|next| next.is(",")) {
            return Err(self.expected(PROPERTY_TYPE));
        }
        let interval = self.interval()?;
        let last = if interval.is_inclusive {
            interval.end
        } else {
            interval.end - 1.0
        };
        Ok(Domain::Integers(
            interval.start,
            last,
            start.to(self.previous),
        ))
    }
}
