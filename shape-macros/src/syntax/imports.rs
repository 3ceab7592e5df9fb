//! The arguments of an importer, which lists its own parameters.

use proc_macro2::Delimiter;

use super::ast::{Import, ImportCall, Item};
use super::cursor::{Cursor, Parsed};
use super::tokens::TokenKind;
use crate::diagnostics::{Location, count};
use crate::import::{BLOCK_IMPORTERS, ImportedTable, Importer, Parameter};

pub const PATH: &str = "a path in quotes, relative to the package's Cargo.toml";

impl Cursor<'_> {
    /// What follows the keyword `import`.
    pub fn import(&mut self) -> Item {
        let location = self.previous;
        let call = self.import_call().ok();
        Item::Import(Import { location, call })
    }

    fn import_call(&mut self) -> Parsed<ImportCall<ImportedTable>> {
        let names = BLOCK_IMPORTERS.each_ref().map(|importer| importer.name);
        let importer = &BLOCK_IMPORTERS[self.one_of("importer", &names)?];
        let start = self.previous;
        let mut call = ImportCall::new(importer, start);
        self.group(Delimiter::Parenthesis, "`(`", |inner| {
            inner.named_arguments(importer.parameters, &mut call)
        })??;
        if let Some(message) = missing_paths(&call) {
            return Err(self.diagnostics.error(start.to(self.previous), message));
        }
        self.end("`;`").map(|()| call)
    }

    /// The contents of the brackets in an expression, where the first argument has no name.
    pub fn importer_arguments<T>(
        &mut self,
        importer: &'static Importer<T>,
    ) -> Parsed<ImportCall<T>> {
        let mut call = ImportCall::new(importer, self.previous);
        self.argument(&importer.parameters[0], &mut call)?;
        if !self.is_done() {
            self.expect(",")?;
        }
        self.named_arguments(&importer.parameters[1..], &mut call)?;
        Ok(call)
    }

    fn named_arguments<T>(
        &mut self,
        parameters: &[Parameter],
        call: &mut ImportCall<T>,
    ) -> Parsed<()> {
        let names: Vec<&str> = parameters.iter().map(Parameter::name).collect();
        self.options(&names, |cursor, index| {
            cursor.argument(&parameters[index], call)
        })
    }

    fn argument<T>(&mut self, parameter: &Parameter, call: &mut ImportCall<T>) -> Parsed<()> {
        let value = match parameter {
            Parameter::Path(..) => vec![self.text(PATH)?],
            Parameter::Choice(_, words) => vec![words[self.one_of("choice", words)?].into()],
            Parameter::Name(_) => vec![self.text("a name in quotes")?],
            Parameter::Names(_) => self
                .texts("a name in quotes")?
                .into_iter()
                .map(|(text, _)| text)
                .collect(),
        };
        call.give(parameter.name(), value, self.previous);
        Ok(())
    }

    /// Strings in square brackets.
    pub fn texts(&mut self, what: &str) -> Parsed<Vec<(String, Location)>> {
        self.open_fragment();
        self.group(
            Delimiter::Bracket,
            "a list, such as `[\"a\", \"b\"]`",
            |inner| inner.list(|cursor| Ok((cursor.text(what)?, cursor.previous))),
        )?
    }

    fn text(&mut self, what: &str) -> Parsed<String> {
        let Some(TokenKind::Text(text)) = self.peek().map(|token| &token.kind) else {
            return Err(self.expected(what));
        };
        let text = text.clone();
        self.advance();
        Ok(text)
    }

    /// Is the next token a bracket that starts with a string? No function of the user's takes one.
    pub fn is_at_path_argument(&self) -> bool {
        let inner = self.peek().and_then(|token| match &token.kind {
            TokenKind::Group(_, inner) => inner.front(),
            _ => None,
        });
        inner.is_some_and(|first| matches!(first.kind, TokenKind::Text(_)))
    }
}

/// The complaint, unless every path is given.
fn missing_paths<T>(call: &ImportCall<T>) -> Option<String> {
    let mut is_complete = true;
    let mut examples = Vec::new();
    for parameter in call.importer.parameters {
        if let Parameter::Path(name, example) = parameter {
            is_complete &= call.request.0.contains_key(name);
            examples.push(format!("{name} = \"{example}\""));
        }
    }
    let name = call.importer.name;
    let files = count(examples.len(), "file");
    let examples = examples.join(", ");
    (!is_complete).then(|| format!("`{name}` needs {files}; write `{name}({examples})`"))
}
