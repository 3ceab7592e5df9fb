//! Expressions.

use proc_macro2::Delimiter;

use super::ast::{Expr, ExprKind, MethodCall, Operator, Suffix};
use super::cursor::{Cursor, Parsed};
use super::imports::{BLOCKSTATE, MODEL};
use super::tokens::TokenKind;
use crate::diagnostics::Location;

const OPERAND: &str = "an expression";

impl Cursor<'_> {
    pub fn expr(&mut self) -> Parsed<Expr> {
        self.chain(0)
    }

    /// Stands for what could not be parsed.
    pub fn error_expr(&self) -> Expr {
        self.node(ExprKind::Error, self.previous)
    }

    fn node(&self, kind: ExprKind, start: Location) -> Expr {
        Expr {
            kind,
            location: start.to(self.previous),
            depth: self.depth,
        }
    }

    fn operator(&self) -> Option<(Operator, u8)> {
        let TokenKind::Punct(text) = &self.peek()?.kind else {
            return None;
        };
        let found = Operator::ALL
            .iter()
            .find(|(_, spelling, _)| spelling == text)?;
        Some((found.0, found.2))
    }

    /// Operands joined by operators of at least the precedence `weakest`.
    fn chain(&mut self, weakest: u8) -> Parsed<Expr> {
        let mut left = self.prefixed()?;
        while let Some((_, level)) = self.operator().filter(|&(_, level)| level >= weakest) {
            let start = left.location;
            let mut operands = vec![left];
            let mut operators = Vec::new();
            while let Some((operator, _)) = self.operator().filter(|&(_, next)| next == level) {
                self.refuse_shift()?;
                if level == Operator::COMPARISON && !operators.is_empty() {
                    let message = "comparisons cannot be chained; write `a < b && b < c`";
                    return Err(self.diagnostics.error(self.location(), message));
                }
                self.advance();
                operators.push(operator);
                operands.push(self.chain(level + 1)?);
            }
            left = self.node(ExprKind::Chain(operands, operators), start);
        }
        Ok(left)
    }

    fn prefixed(&mut self) -> Parsed<Expr> {
        let start = self.location();
        let kind = if self.eat("-") {
            ExprKind::Negate(Box::new(self.nested(Self::prefixed)?))
        } else if self.eat("!") {
            ExprKind::Not(Box::new(self.nested(Self::prefixed)?))
        } else {
            let kind = self.operand()?;
            return self.suffixes(self.node(kind, start));
        };
        Ok(self.node(kind, start))
    }

    fn suffixes(&mut self, receiver: Expr) -> Parsed<Expr> {
        let mut suffixes = Vec::new();
        while let Some(suffix) = self.suffix()? {
            suffixes.push(suffix);
        }
        let start = receiver.location;
        Ok(match suffixes.is_empty() {
            true => receiver,
            false => self.node(ExprKind::Suffixes(Box::new(receiver), suffixes), start),
        })
    }

    fn suffix(&mut self) -> Parsed<Option<Suffix>> {
        if self.is_at_group(Delimiter::Bracket) {
            let index = self.group(Delimiter::Bracket, "`[`", |inner| {
                let index = inner.expr()?;
                inner.finish("an operator or `]`").map(|()| index)
            })?;
            let index = index.unwrap_or_else(|_| self.error_expr());
            return Ok(Some(Suffix::Index(index, self.previous)));
        }
        if !self.eat(".") {
            return Ok(None);
        }
        let name = self.name("a method, such as `rotate_y(90)`")?;
        let arguments = self.arguments()?.ok();
        Ok(Some(Suffix::Method(MethodCall {
            location: name.location.to(self.previous),
            name,
            arguments,
        })))
    }

    fn arguments(&mut self) -> Parsed<Parsed<Vec<Expr>>> {
        self.group(Delimiter::Parenthesis, "`(`", |inner| {
            inner.list(Cursor::expr)
        })
    }

    fn operand(&mut self) -> Parsed<ExprKind> {
        let Some(token) = self.peek() else {
            return Err(self.expected(OPERAND));
        };
        let inner = match (&token.kind, token.delimiter()) {
            (TokenKind::Number(_), _) => self.number(OPERAND).map(ExprKind::Number),
            (TokenKind::Word(..), _) => return self.worded(),
            (_, Some(Delimiter::Brace)) => return Ok(self.braces()?.kind),
            (_, Some(delimiter @ (Delimiter::Parenthesis | Delimiter::None))) => self
                .group(delimiter, OPERAND, |inner| inner.list(Cursor::expr))?
                .map(ExprKind::Group),
            (_, Some(Delimiter::Bracket)) => self
                .group(Delimiter::Bracket, OPERAND, |inner| match inner.is_done() {
                    true => Err(inner.expected("an item of the list")),
                    false => inner.list(Cursor::expr),
                })?
                .map(ExprKind::List),
            _ => return Err(self.expected(OPERAND)),
        };
        Ok(inner.unwrap_or(ExprKind::Error))
    }

    fn worded(&mut self) -> Parsed<ExprKind> {
        match self.peek().and_then(|token| token.word()) {
            Some("if") => return self.conditional(),
            Some("match") => return self.matching(),
            Some("true" | "false") => {
                return Ok(ExprKind::Bool(self.eat("true") || !self.eat("false")));
            }
            Some("else") => return Err(self.expected(OPERAND)),
            Some("let") => {
                let message =
                    "`let` belongs at the start of braces; write `{ let name = value; result }`";
                return Err(self.diagnostics.error(self.location(), message));
            }
            _ => {}
        }
        self.refuse_loop()?;
        self.refuse_rust_path()?;
        let name = self.name("a name")?;
        if self.eat("::") {
            return Ok(ExprKind::Qualified(Box::new([
                name,
                self.name("a variant")?,
            ])));
        }
        if !self.is_at_group(Delimiter::Parenthesis) {
            return Ok(ExprKind::Name(name.text));
        }
        let call = match name.text.as_str() {
            BLOCKSTATE if self.is_at_path_argument() => self
                .group(Delimiter::Parenthesis, "`(`", |inner| {
                    inner.blockstate_arguments()
                })?
                .map(|call| ExprKind::Blockstate(Box::new(call))),
            MODEL => self
                .group(Delimiter::Parenthesis, "`(`", |inner| {
                    inner.model_arguments()
                })?
                .map(|call| ExprKind::Model(Box::new(call))),
            _ => self
                .arguments()?
                .map(|arguments| ExprKind::Call(Box::new(name), arguments)),
        };
        Ok(call.unwrap_or(ExprKind::Error))
    }

    fn braces(&mut self) -> Parsed<Expr> {
        self.open_fragment();
        let start = self.location();
        let kind = self.group(Delimiter::Brace, "`{`", |inner| inner.lets_and_result())?;
        Ok(self.node(kind.unwrap_or(ExprKind::Error), start))
    }

    fn lets_and_result(&mut self) -> Parsed<ExprKind> {
        let mut lets = Vec::new();
        while self.eat("let") {
            self.refuse_loop()?;
            let name = if self.eat("_") {
                None
            } else {
                Some(self.name("a name")?)
            };
            self.expect("=")?;
            lets.push((name, self.expr()?));
            self.expect(";")?;
        }
        if self.is_done() {
            return Err(self.expected("a result, such as `empty`,"));
        }
        let result = self.expr()?;
        if self.is_at(";") {
            let message = "braces give the value of their last expression; remove this `;`, or \
                           join the parts with `|`";
            return Err(self.diagnostics.error(self.location(), message));
        }
        self.finish("an operator or `}`")?;
        Ok(ExprKind::Block(lets, Box::new(result)))
    }

    fn conditional(&mut self) -> Parsed<ExprKind> {
        let mut branches = Vec::new();
        while self.eat("if") {
            let condition = self.nested(Self::expr)?;
            if self.is_at("=") {
                return Err(self.expected("`==`"));
            }
            branches.push((condition, self.braces()?));
            if !self.eat("else") {
                return Ok(ExprKind::If(branches, None));
            }
        }
        Ok(ExprKind::If(branches, Some(Box::new(self.braces()?))))
    }

    fn matching(&mut self) -> Parsed<ExprKind> {
        self.advance();
        let subject = Box::new(self.nested(Self::expr)?);
        let arms = self.group(Delimiter::Brace, "`{`", |inner| {
            let mut arms = Vec::new();
            while !inner.is_done() {
                let pattern = inner.pattern()?;
                inner.expect("=>")?;
                arms.push((pattern, inner.expr()?));
                if !inner.eat(",") && !inner.previous_was_braces {
                    inner.finish("`,`")?;
                }
            }
            Ok(arms)
        })?;
        Ok(arms.map_or(ExprKind::Error, |arms| ExprKind::Match(subject, arms)))
    }
}
