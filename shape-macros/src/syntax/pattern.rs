//! The patterns of `match`.

use proc_macro2::Delimiter;

use super::ast::{Interval, Pattern, PatternKind};
use super::cursor::{Cursor, Parsed};
use super::tokens::TokenKind;

const PATTERN: &str = "a pattern: a variant, a boolean, an integer, a range or `_`";

impl Cursor<'_> {
    pub fn pattern(&mut self) -> Parsed<Pattern> {
        self.open_fragment();
        self.eat("|");
        let first = self.single_pattern()?;
        if !self.is_at("|") {
            return Ok(first);
        }
        let start = first.location;
        let mut choices = vec![first];
        while self.eat("|") {
            choices.push(self.single_pattern()?);
        }
        Ok(Pattern {
            kind: PatternKind::Either(choices),
            location: start.to(self.previous),
        })
    }

    fn single_pattern(&mut self) -> Parsed<Pattern> {
        self.open_fragment();
        let start = self.location();
        let kind = if self.eat("_") {
            PatternKind::Any
        } else if self.eat("true") {
            PatternKind::Bool(true)
        } else if self.eat("false") {
            PatternKind::Bool(false)
        } else if self.is_at_group(Delimiter::Parenthesis) {
            let parts = self.group(Delimiter::Parenthesis, "`(`", |inner| {
                inner.list(Cursor::pattern)
            })??;
            if parts.len() == 1 {
                PatternKind::Either(parts)
            } else {
                PatternKind::Tuple(parts)
            }
        } else if self.is_at_number() || self.is_at("..") || self.is_at("..=") {
            let interval = self.interval()?;
            if !interval.contains(interval.start) {
                let message = "this range is empty; write the lower end first";
                return Err(self.diagnostics.error(start.to(self.previous), message));
            }
            PatternKind::Numbers(interval)
        } else {
            let name = self.name(PATTERN)?;
            match self.eat("::") {
                true => PatternKind::Variant(Some(name), self.name("a variant")?),
                false => PatternKind::Variant(None, name),
            }
        };
        Ok(Pattern {
            kind,
            location: start.to(self.previous),
        })
    }

    pub fn is_at_number(&mut self) -> bool {
        self.open_fragment();
        self.peek()
            .is_some_and(|token| token.is("-") || matches!(token.kind, TokenKind::Number(_)))
    }

    /// An integer, or a range of them in any of Rust's spellings.
    pub fn interval(&mut self) -> Parsed<Interval> {
        let start = if self.is_at_number() {
            self.integer()?
        } else {
            f64::NEG_INFINITY
        };
        let (end, is_inclusive) = if self.eat("..=") {
            (self.integer()?, true)
        } else if !self.eat("..") {
            (start, true)
        } else if self.is_at_number() || start.is_infinite() {
            (self.integer()?, false)
        } else {
            (f64::INFINITY, false)
        };
        Ok(Interval {
            start,
            end,
            is_inclusive,
        })
    }

    fn integer(&mut self) -> Parsed<f64> {
        let value = self.number("an integer")?;
        match value.fract() == 0.0 {
            true => Ok(value),
            false => Err(self
                .diagnostics
                .error(self.previous, "expected an integer, found a fraction")),
        }
    }
}
