//! A position in a list of tokens, and the small steps that every rule of the grammar takes.

use std::collections::VecDeque;

use proc_macro2::Delimiter;

use super::ast::Name;
use super::tokens::{Token, TokenKind};
use crate::diagnostics::{Diagnostics, Location, Reported};
use crate::limits::{MAX_NESTING, too_deep};
use crate::wording::choices;

pub type Parsed<T> = Result<T, Reported>;

pub struct Cursor<'a> {
    pub tokens: VecDeque<Token>,
    /// The last token taken, or the opening bracket.
    pub previous: Location,
    pub previous_was_braces: bool,
    pub depth: usize,
    pub diagnostics: &'a mut Diagnostics,
}

impl<'a> Cursor<'a> {
    pub fn new(
        tokens: VecDeque<Token>,
        previous: Location,
        diagnostics: &'a mut Diagnostics,
    ) -> Self {
        Cursor {
            tokens,
            previous,
            previous_was_braces: false,
            depth: 0,
            diagnostics,
        }
    }

    pub fn is_done(&self) -> bool {
        self.tokens.is_empty()
    }

    pub fn peek(&self) -> Option<&Token> {
        self.tokens.front()
    }

    /// The next token, or at the end the last one.
    pub fn location(&self) -> Location {
        self.peek().map_or(self.previous, |token| token.location)
    }

    pub fn advance(&mut self) -> Option<Token> {
        let token = self.tokens.pop_front()?;
        self.previous = token.location;
        self.previous_was_braces = token.delimiter() == Some(Delimiter::Brace);
        Some(token)
    }

    pub fn is_at(&self, spelling: &str) -> bool {
        self.peek().is_some_and(|token| token.is(spelling))
    }

    pub fn is_at_group(&self, delimiter: Delimiter) -> bool {
        self.peek().and_then(Token::delimiter) == Some(delimiter)
    }

    pub fn eat(&mut self, spelling: &str) -> bool {
        self.is_at(spelling) && self.advance().is_some()
    }

    pub fn expect(&mut self, spelling: &str) -> Parsed<()> {
        if self.eat(spelling) {
            Ok(())
        } else {
            Err(self.expected(&format!("`{spelling}`")))
        }
    }

    pub fn expected(&mut self, what: &str) -> Reported {
        let message = match self.peek() {
            Some(token) => format!("expected {what}, found {}", token.describe()),
            None => format!("expected {what} after this"),
        };
        self.diagnostics.error(self.location(), message)
    }

    pub fn finish(&mut self, what: &str) -> Parsed<()> {
        if self.is_done() {
            Ok(())
        } else {
            Err(self.expected(what))
        }
    }

    /// Replaces a `macro_rules!` fragment by its tokens, where it need not act as parentheses.
    pub fn open_fragment(&mut self) {
        while self.is_at_group(Delimiter::None) {
            if let Some(Token {
                kind: TokenKind::Group(_, inner),
                ..
            }) = self.tokens.pop_front()
            {
                inner
                    .into_iter()
                    .rev()
                    .for_each(|token| self.tokens.push_front(token));
            }
        }
    }

    pub fn name(&mut self, what: &str) -> Parsed<Name> {
        let Some(word) = self.peek().and_then(Token::word) else {
            return Err(self.expected(what));
        };
        let text = word.trim_start_matches("r#").to_owned();
        if Name::is_reserved(&text) {
            let message = format!("expected {what}; Rust reserves `{text}`, so choose another");
            return Err(self.diagnostics.error(self.location(), message));
        }
        self.advance();
        Ok(Name {
            text,
            location: self.previous,
        })
    }

    /// A number, perhaps negative.
    pub fn number(&mut self, what: &str) -> Parsed<f64> {
        self.open_fragment();
        let sign = if self.eat("-") { -1.0 } else { 1.0 };
        let Some(&Token {
            kind: TokenKind::Number(value),
            location,
        }) = self.peek()
        else {
            return Err(self.expected(what));
        };
        self.advance();
        if value.is_finite() {
            Ok(sign * value)
        } else {
            Err(self.diagnostics.error(
                location,
                "this number is too large to be finite; write a smaller one",
            ))
        }
    }

    /// Runs `parse` one level deeper.
    pub fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth == MAX_NESTING {
            let opening = Location {
                end: self.previous.start,
                ..self.previous
            };
            return Err(self.diagnostics.error(opening, too_deep()));
        }
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }

    /// Takes a group, and runs `parse` on its contents. The outer result says whether there was such
    /// a group; if so, parsing can go on after it whatever the inner one says.
    pub fn group<T>(
        &mut self,
        delimiter: Delimiter,
        what: &str,
        parse: impl FnOnce(&mut Cursor<'_>) -> Parsed<T>,
    ) -> Parsed<Parsed<T>> {
        let token = if self.is_at_group(delimiter) {
            self.advance()
        } else {
            None
        };
        let Some(Token {
            kind: TokenKind::Group(group, tokens),
            location,
        }) = token
        else {
            return Err(self.expected(what));
        };
        let opening = Location::new(group.span_open(), location.order);
        let mut inner = Cursor::new(tokens, opening, self.diagnostics);
        inner.depth = self.depth;
        Ok(inner.nested(parse))
    }

    /// Items with commas between, and perhaps after, up to the end.
    pub fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = Vec::new();
        while !self.is_done() {
            items.push(item(self)?);
            if !self.is_done() {
                self.expect(",")?;
            }
        }
        Ok(items)
    }

    /// Parses a list of declarations. Parsing goes on after a mistake, so that the later declarations are still known. Returns
    /// whether there was no mistake.
    pub fn declarations(&mut self, mut item: impl FnMut(&mut Self) -> Parsed<()>) -> bool {
        let mut is_complete = true;
        while !self.is_done() {
            let parsed = item(self);
            if parsed.is_ok() && (self.is_done() || self.eat(",")) {
                continue;
            }
            is_complete = false;
            if parsed.is_ok() {
                self.expected("`,`");
                if self.peek().and_then(Token::word).is_some() {
                    continue;
                }
            }
            while self.advance().is_some_and(|token| !token.is(",")) {}
        }
        is_complete
    }

    /// `key = value` pairs, each key at most once. `value` is given the key's index in `keys`.
    pub fn options(
        &mut self,
        keys: &[&str],
        mut value: impl FnMut(&mut Self, usize) -> Parsed<()>,
    ) -> Parsed<()> {
        let mut seen: Vec<Option<Location>> = vec![None; keys.len()];
        let pairs = self.list(|cursor| {
            let index = cursor.one_of("option", keys)?;
            if let Some(first) = seen[index].replace(cursor.previous) {
                let message = format!("`{}` is given twice; remove one", keys[index]);
                return Err(cursor
                    .diagnostics
                    .clash(cursor.previous, message, first, keys[index]));
            }
            cursor.expect("=")?;
            value(cursor, index)
        });
        pairs.map(drop)
    }

    /// The index of the next word in `words`.
    pub fn one_of(&mut self, what: &str, words: &[&str]) -> Parsed<usize> {
        let choices = choices(words.iter().copied());
        let name = self.name(&choices)?;
        words
            .iter()
            .position(|&word| word == name.text)
            .ok_or_else(|| {
                let advice = format!("write {choices}");
                self.diagnostics.unknown(
                    name.location,
                    what,
                    &name.text,
                    words.iter().copied(),
                    &advice,
                )
            })
    }
}
