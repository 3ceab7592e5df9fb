//! The arguments of the importers.

use proc_macro2::Delimiter;

use super::ast::{Import, ImportCall, Item, Model};
use super::cursor::{Cursor, Parsed};
use super::tokens::TokenKind;
use crate::diagnostics::Location;
use crate::import::{
    Argument, BlockstateRequest, BoxFunction, ModelRequest, Random, Remedy, TableRequest,
};

pub const MODEL: &str = "model";
pub const BLOCKSTATE: &str = "blockstate";

const NAME: &str = "a name in quotes";

#[derive(Clone, Copy)]
enum Key {
    Rotated,
    Inverted,
    Meshes,
    Loader,
    Group,
    Without,
    Function,
    Random,
    IgnoreKeys,
}

/// The options of `blockstate`. `model` has all but the last two.
const KEYS: [(&str, Key); 9] = [
    ("rotated", Key::Rotated),
    ("inverted", Key::Inverted),
    ("meshes", Key::Meshes),
    ("loader", Key::Loader),
    ("group", Key::Group),
    ("without", Key::Without),
    ("function", Key::Function),
    ("random", Key::Random),
    ("ignore_keys", Key::IgnoreKeys),
];

pub const PATH: &str = "a path in quotes, relative to the package's Cargo.toml";

impl Cursor<'_> {
    /// What follows the keyword `import`.
    pub fn import(&mut self) -> Item {
        let location = self.previous;
        let call = self.import_call().ok();
        Item::Import(Import { location, call })
    }

    fn import_call(&mut self) -> Parsed<ImportCall<TableRequest>> {
        self.one_of("importer", &["minecraft_data"])?;
        let start = self.previous;
        let mut paths = [None, None, None];
        self.group(Delimiter::Parenthesis, "`(`", |inner| {
            inner.options(&["shapes", "blocks", "states"], |cursor, index| {
                paths[index] = Some((cursor.text(PATH)?, cursor.previous));
                Ok(())
            })
        })??;
        let [
            Some((shapes, location)),
            Some((blocks, blocks_location)),
            states,
        ] = paths
        else {
            let message = "`minecraft_data` needs 2 files; write `minecraft_data(shapes = \"blockCollisionShapes.json\", blocks = \"blocks.json\")`";
            return Err(self.diagnostics.error(start.to(self.previous), message));
        };
        self.end("`;`")?;
        let (states, states_location) = states.unzip();
        let mut argument_locations = vec![(Argument::Blocks, blocks_location)];
        argument_locations.extend(states_location.map(|location| (Argument::States, location)));
        Ok(ImportCall {
            request: TableRequest {
                shapes,
                blocks,
                states,
            },
            location,
            argument_locations,
        })
    }

    /// What is in the brackets of `model`.
    pub fn model_arguments(&mut self) -> Parsed<Model> {
        let call = self.path_and_options(&KEYS[..KEYS.len() - 2])?;
        Ok(ImportCall {
            request: call.request.models,
            location: call.location,
            argument_locations: call.argument_locations,
        })
    }

    pub fn blockstate_arguments(&mut self) -> Parsed<ImportCall<BlockstateRequest>> {
        self.path_and_options(&KEYS)
    }

    fn path_and_options(&mut self, keys: &[(&str, Key)]) -> Parsed<ImportCall<BlockstateRequest>> {
        let models = ModelRequest {
            path: self.text(PATH)?,
            ..ModelRequest::default()
        };
        let mut call = ImportCall {
            request: BlockstateRequest {
                models,
                ..BlockstateRequest::default()
            },
            location: self.previous,
            argument_locations: Vec::new(),
        };
        if !self.is_done() {
            self.expect(",")?;
        }
        let names: Vec<&str> = keys.iter().map(|key| key.0).collect();
        self.options(&names, |cursor, index| {
            cursor.option(keys[index].1, &mut call)
        })?;
        Ok(call)
    }

    fn option(&mut self, key: Key, call: &mut ImportCall<BlockstateRequest>) -> Parsed<()> {
        let BlockstateRequest {
            models,
            random,
            ignored_keys,
        } = &mut call.request;
        match key {
            Key::Rotated => {
                models.rotated =
                    Some(self.choice(&[("skip", Remedy::Skip), ("enclose", Remedy::Enclose)])?)
            }
            Key::Inverted => {
                models.inverted =
                    Some(self.choice(&[("skip", Remedy::Skip), ("flip", Remedy::Enclose)])?)
            }
            Key::Meshes => models.skips_meshes = self.choice(&[("skip", true)])?,
            Key::Loader => models.ignores_loaders = self.choice(&[("ignore", true)])?,
            Key::Random => {
                *random = Some(self.choice(&[("first", Random::First), ("unite", Random::Unite)])?)
            }
            Key::IgnoreKeys => {
                let keys = self.texts("a key in quotes")?;
                *ignored_keys = keys.into_iter().map(|(text, _)| text).collect();
            }
            Key::Group => {
                models.group = Some(self.text(NAME)?);
                call.argument_locations
                    .push((Argument::Group, self.previous));
            }
            Key::Without => {
                models.without = self
                    .texts(NAME)?
                    .into_iter()
                    .map(|(text, _)| text)
                    .collect();
                call.argument_locations
                    .push((Argument::Without, self.previous));
            }
            Key::Function => {
                models.function = Some(self.choice(&BoxFunction::ALL)?);
                call.argument_locations
                    .push((Argument::Function, self.previous));
            }
        }
        Ok(())
    }

    fn choice<T: Copy>(&mut self, choices: &[(&str, T)]) -> Parsed<T> {
        let words: Vec<&str> = choices.iter().map(|choice| choice.0).collect();
        Ok(choices[self.one_of("choice", &words)?].1)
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
