//! The parts of a module that are ordinary Rust, and are passed on: visibility, paths and attributes.
//!
//! rustc would give up on the whole module over one that it cannot parse, so syn reads them first.

use proc_macro2::{Delimiter, Group, Punct, Spacing, TokenStream, TokenTree};
use quote::{ToTokens, TokenStreamExt, quote_spanned};
use syn::{Expr, ExprLit, Lit, MacroDelimiter, Meta, MetaList, Visibility};

use super::cursor::{Cursor, Parsed};
use super::tokens::TokenKind;
use crate::diagnostics::Location;
use crate::limits::MAX_NESTING;

impl Cursor<'_> {
    /// Empty if there is none.
    pub fn visibility(&mut self) -> TokenStream {
        self.open_fragment();
        if !self.eat("pub") {
            return TokenStream::new();
        }
        let keyword = quote_spanned!(self.previous.start=> pub);
        if !self.is_at_group(Delimiter::Parenthesis) {
            return keyword;
        }
        if let Some(TokenKind::Group(scope, _)) = self.advance().map(|token| token.kind) {
            let outline = Group::new(Delimiter::Parenthesis, outline(scope.stream()));
            if syn::parse2::<Visibility>(quote::quote!(pub #outline)).is_ok() {
                return keyword
                    .into_iter()
                    .chain(scope.into_token_stream())
                    .collect();
            }
        }
        let message = "expected `(crate)`, `(super)`, `(self)` or `(in path)`";
        self.diagnostics.error(self.previous, message);
        keyword
    }

    /// Words with `::` between them, as they were written.
    pub fn rust_path(&mut self, what: &str) -> Parsed<(TokenStream, Location)> {
        self.open_fragment();
        let start = self.location();
        let mut path = TokenStream::new();
        let mut has_separator = self.eat("::");
        while has_separator || path.is_empty() {
            let Some(TokenKind::Word(_, ident)) = self.peek().map(|token| &token.kind) else {
                return Err(self.expected(what));
            };
            for spacing in [Spacing::Joint, Spacing::Alone]
                .into_iter()
                .filter(|_| has_separator)
            {
                let mut colon = Punct::new(':', spacing);
                colon.set_span(self.previous.start);
                path.append(colon);
            }
            path.append(ident.clone());
            self.advance();
            has_separator = self.eat("::");
        }
        let location = start.to(self.previous);
        if syn::parse::Parser::parse2(syn::Path::parse_mod_style, path.clone()).is_err() {
            return Err(self.diagnostics.error(location, format!("expected {what}")));
        }
        Ok((path, location))
    }

    /// Checks an attribute that is for rustc. The cursor is just past its name.
    pub fn check_attribute(&mut self, name: &str, contents: TokenStream) -> Parsed<()> {
        let is_sound = match syn::parse2(outline(contents)) {
            Ok(Meta::List(MetaList {
                path,
                delimiter: MacroDelimiter::Paren(_),
                ..
            })) => path.get_ident().is_some(),
            Ok(Meta::NameValue(pair)) => {
                name == "doc" && pair.path.get_ident().is_some() && is_text(&pair.value)
            }
            _ => false,
        };
        if is_sound {
            Ok(())
        } else if name == "doc" && self.eat("=") {
            Err(self.expected("a string, or a macro that gives one, and then `]`"))
        } else {
            self.group(Delimiter::Parenthesis, "`(`", |_| Ok(()))??;
            Err(self.expected("`]`"))
        }
    }
}

fn is_text(value: &Expr) -> bool {
    match value {
        Expr::Lit(ExprLit { lit, .. }) => matches!(lit, Lit::Str(_)),
        _ => matches!(value, Expr::Macro(_)),
    }
}

/// The tokens with fragments opened and brackets emptied, or none if they are too many. syn
/// recurses once for each bracket and each prefix operator, with no limit of its own.
fn outline(tokens: TokenStream) -> TokenStream {
    let mut outline = Vec::new();
    let mut open = vec![tokens.into_iter()];
    while let Some(innermost) = open.last_mut() {
        match innermost.next() {
            None => drop(open.pop()),
            Some(_) if outline.len() == MAX_NESTING => return TokenStream::new(),
            Some(TokenTree::Group(group)) if group.delimiter() == Delimiter::None => {
                open.push(group.stream().into_iter());
            }
            Some(TokenTree::Group(group)) => {
                outline.push(Group::new(group.delimiter(), TokenStream::new()).into());
            }
            Some(token) => outline.push(token),
        }
    }
    outline.into_iter().collect()
}
