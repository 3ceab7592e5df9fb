//! What a Rust programmer writes, and this language lacks. Each message says what to write instead.

use super::cursor::{Cursor, Parsed};
use super::tokens::{Token, TokenKind};
use crate::wording::number;

const NO_LOOPS: &str = "there are no loops; write a `fn` for one round, and join its calls, as in \
    `rung(0) | rung(1) | rung(2)`; for blocks that are alike, list their names, or give one a property such as `size: 1..=4`";

/// For a value other than a shape that is given to a block.
pub fn no_facts(name: &str) -> String {
    format!(
        "layers hold only shapes, so a block cannot have `{name}`; remove it, add `#![all_blocks = Block]` to \
         the module, and `match` on `Block::from_state(state)` in your own code"
    )
}

impl Cursor<'_> {
    fn is_ahead(&self, distance: usize, test: impl Fn(&Token) -> bool) -> bool {
        self.tokens.get(distance).is_some_and(test)
    }

    /// `for`, `while`, `loop` and `mut` may be names too, so what follows them decides.
    pub fn refuse_loop(&mut self) -> Parsed<()> {
        let is_operand = |token: &Token| !matches!(token.kind, TokenKind::Punct(_));
        let is_word = |token: &Token| token.word().is_some();
        let is_loop = self.is_at("for")
            && self.is_ahead(1, is_operand)
            && self.is_ahead(2, |token| token.is("in"))
            || (self.is_at("while") || self.is_at("mut")) && self.is_ahead(1, is_word);
        match is_loop {
            true if self.is_at("mut") => {
                let message = "a value never changes, and there are no loops; write a `let` for each step, or join calls of a `fn`, as in `rung(0) | rung(1)`";
                Err(self.diagnostics.error(self.location(), message))
            }
            true => Err(self.diagnostics.error(self.location(), NO_LOOPS)),
            false => Ok(()),
        }
    }

    pub fn refuse_shift(&mut self) -> Parsed<()> {
        let Some(sign) = [">", "<"]
            .into_iter()
            .find(|&sign| self.is_at(sign) && self.is_ahead(1, |next| next.is(sign)))
        else {
            return Ok(());
        };
        let (places, factor) = match self.tokens.get(2).map(|token| &token.kind) {
            Some(&TokenKind::Number(places)) if places <= 32.0 => {
                (number(places), number(places.exp2()))
            }
            _ => ("n".into(), "[1, 2, 4, 8][n]".into()),
        };
        let advice = match sign {
            ">" => format!(
                "`floor(a / {factor})`, and for that bit alone `floor(a / {factor}) % 2 == 1`"
            ),
            _ => format!("`a * {factor}`"),
        };
        let message = format!("there are no shifts; for `a {sign}{sign} {places}`, write {advice}");
        Err(self
            .diagnostics
            .error(self.location().to(self.tokens[1].location), message))
    }

    /// `Facing::North` is the only kind of path.
    pub fn refuse_rust_path(&mut self) -> Parsed<()> {
        let is_further = |&at: &usize| {
            self.is_ahead(at - 1, |token| token.is("::"))
                && self.is_ahead(at, |token| token.word().is_some())
        };
        let Some(last) = (2..).step_by(2).take_while(is_further).last() else {
            return Ok(());
        };
        let first = self
            .peek()
            .and_then(Token::word)
            .unwrap_or_default()
            .trim_start_matches("r#");
        if last == 2
            && first != "Self"
            && !first.starts_with(|letter: char| letter.is_lowercase() || letter == '$')
        {
            return Ok(());
        }
        let name = self.tokens[last].word().unwrap_or_default();
        let declaration = match self.is_ahead(last + 1, |token| {
            token.delimiter() == Some(proc_macro2::Delimiter::Parenthesis)
        }) {
            true => format!("fn {name}(..) = ..;"),
            false => format!("const {name} = ..;"),
        };
        let message = format!(
            "Rust's constants and functions are out of reach, since the macro runs before they exist; \
             declare `{declaration}` in this module, and write `{name}`"
        );
        Err(self
            .diagnostics
            .error(self.location().to(self.tokens[last].location), message))
    }

    /// Catches a fact that is given to a block, such as a hardness. After a name, a string that is not a path
    /// cannot be a shape, and in the braces a fraction cannot be a property.
    pub fn refuse_fact(&mut self, name: &str, is_in_braces: bool) -> Parsed<()> {
        let is_alone = self.tokens.get(2).is_none_or(|next| next.is(","));
        let is_fact = self.is_ahead(1, |token| match &token.kind {
            TokenKind::Text(text) => self.is_at("=") && !text.contains('.'),
            TokenKind::Number(value) => is_in_braces && is_alone && value.fract() != 0.0,
            _ => false,
        });
        match is_fact {
            true => Err(self
                .diagnostics
                .error(self.previous.to(self.tokens[1].location), no_facts(name))),
            false => Ok(()),
        }
    }
}
