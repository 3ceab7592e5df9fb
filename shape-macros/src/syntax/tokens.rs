//! The compiler's tokens, simplified: words as strings, operators joined, literals read.

use std::collections::VecDeque;

use proc_macro2::{Delimiter, Group, Ident, Literal, Spacing, Span, TokenTree};

use crate::diagnostics::Location;
use crate::limits::{MAX_NESTING, MAX_TOKENS};

const JOINED: [&str; 11] = [
    "==", "!=", "<=", ">=", "&&", "||", "=>", "->", "::", "..", "..=",
];

/// Reading a number takes time that grows with the square of its length.
const LONGEST_NUMBER: usize = 400;

pub struct Token {
    pub kind: TokenKind,
    pub location: Location,
}

pub enum TokenKind {
    /// As written, so a raw identifier keeps its `r#` and is no keyword.
    Word(String, Ident),
    Punct(String),
    Number(f64),
    Text(String),
    /// The group as it came, and its contents. `Delimiter::None` is a `macro_rules!` fragment.
    Group(Group, VecDeque<Token>),
    /// A token that has no place in the language, described.
    Foreign(String),
}

impl Token {
    pub fn is(&self, spelling: &str) -> bool {
        matches!(&self.kind, TokenKind::Word(text, _) | TokenKind::Punct(text) if text == spelling)
    }

    pub fn word(&self) -> Option<&str> {
        match &self.kind {
            TokenKind::Word(word, _) => Some(word),
            _ => None,
        }
    }

    pub fn delimiter(&self) -> Option<Delimiter> {
        match &self.kind {
            TokenKind::Group(group, _) => Some(group.delimiter()),
            _ => None,
        }
    }

    /// For "expected .., found ..".
    pub fn describe(&self) -> String {
        match &self.kind {
            TokenKind::Word(text, _) | TokenKind::Punct(text) => format!("`{text}`"),
            TokenKind::Number(_) => "a number".into(),
            TokenKind::Text(_) => "a string".into(),
            TokenKind::Foreign(description) => description.clone(),
            TokenKind::Group(group, _) => match group.delimiter() {
                Delimiter::Parenthesis => "`(`".into(),
                Delimiter::Brace => "`{`".into(),
                Delimiter::Bracket => "`[`".into(),
                Delimiter::None => "a macro fragment".into(),
            },
        }
    }
}

/// Converts the input, or returns the location at which it has too many tokens.
pub fn lower(input: impl Iterator<Item = TokenTree>) -> Result<VecDeque<Token>, Location> {
    lower_within(input, 0, &mut 0)
}

fn lower_within(
    input: impl Iterator<Item = TokenTree>,
    depth: usize,
    count: &mut u32,
) -> Result<VecDeque<Token>, Location> {
    let mut tokens = VecDeque::new();
    let mut joins = false;
    for tree in input {
        *count += 1;
        let location = Location::new(tree.span(), *count);
        if *count > MAX_TOKENS {
            return Err(location);
        }
        let joined = std::mem::take(&mut joins);
        let kind = match tree {
            TokenTree::Ident(ident) => TokenKind::Word(ident.to_string(), ident),
            TokenTree::Literal(literal) => read_literal(literal),
            TokenTree::Punct(punct) => {
                joins = punct.spacing() == Spacing::Joint;
                if joined && join(tokens.back_mut(), punct.as_char(), punct.span()) {
                    continue;
                }
                TokenKind::Punct(punct.as_char().into())
            }
            // The parser refuses to go this deep, and says so, before it gets here.
            TokenTree::Group(_) if depth > MAX_NESTING + 4 => {
                TokenKind::Foreign("too many brackets".into())
            }
            TokenTree::Group(group) => {
                let mut inner = lower_within(group.stream().into_iter(), depth + 1, count)?;
                if group.delimiter() == Delimiter::None && inner.len() <= 1 {
                    tokens.append(&mut inner);
                    continue;
                }
                TokenKind::Group(group, inner)
            }
        };
        tokens.push_back(Token { kind, location });
    }
    Ok(tokens)
}

fn join(previous: Option<&mut Token>, next: char, span: Span) -> bool {
    let Some(Token {
        kind: TokenKind::Punct(text),
        location,
    }) = previous
    else {
        return false;
    };
    let longer = format!("{text}{next}");
    let is_operator = JOINED.contains(&longer.as_str());
    if is_operator {
        *text = longer;
        location.end = span;
    }
    is_operator
}

fn read_literal(literal: Literal) -> TokenKind {
    let text = literal.to_string();
    if !text.ends_with(['"', '#']) && text.len() > LONGEST_NUMBER {
        return TokenKind::Foreign(format!(
            "a literal of more than {LONGEST_NUMBER} characters"
        ));
    }
    // Nearly every literal is a plain integer, and syn is slow at those when unoptimized.
    if let Ok(integer) = text.parse::<u32>() {
        return TokenKind::Number(integer.into());
    }
    let number = |digits: &str, suffix: &str| match digits.parse() {
        Ok(value) if suffix.is_empty() || is_rust_number_type(suffix) => TokenKind::Number(value),
        _ => TokenKind::Foreign(format!("`{text}`; write the number without `{suffix}`")),
    };
    match syn::parse2(TokenTree::Literal(literal).into()) {
        Ok(syn::Lit::Int(int)) => number(int.base10_digits(), int.suffix()),
        Ok(syn::Lit::Float(float)) => number(float.base10_digits(), float.suffix()),
        Ok(syn::Lit::Str(string)) => TokenKind::Text(string.value()),
        _ => TokenKind::Foreign(format!("`{text}`")),
    }
}

/// Macros that write numbers tend to give them a type.
fn is_rust_number_type(suffix: &str) -> bool {
    let width = suffix.strip_prefix(['u', 'i', 'f']);
    matches!(width, Some("8" | "16" | "32" | "64" | "128" | "size"))
}
