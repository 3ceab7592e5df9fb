//! Which generated names are the user's own tokens.
//!
//! An editor can rename only the user's own tokens, but those are also the ones that get linted. An `allow`
//! would not help, since it is an error under `forbid`. So a name is the user's token unless a lint would fire
//! on it. The names of enums never are, since any variant that no code constructs would be reported.

use proc_macro2::Ident;

use crate::program::{Block, Property};
use crate::syntax::ast::Name;

pub fn constant_name(name: &Name) -> Ident {
    name.ident(!name.text.contains(char::is_lowercase))
}

pub fn field_name(Property { name, .. }: &Property) -> Ident {
    let text = &name.text;
    name.ident(!text.contains(char::is_uppercase) && !text.trim_matches('_').contains("__"))
}

/// Clippy finds fault with three or more fields that repeat a word, or the struct's name.
pub fn struct_name(block: &Block) -> Ident {
    let fields = block
        .layout
        .properties
        .iter()
        .map(|property| property.name.text.as_str());
    let all_share = |word: fn(&str) -> Option<&str>| {
        let mut words = fields.clone().map(word);
        words
            .next()
            .is_some_and(|first| words.all(|other| other == first))
    };
    let is_repetitive = fields.len() >= 3
        && (all_share(|field| field.split('_').next())
            || all_share(|field| field.rsplit('_').next())
            || fields.clone().any(|field| field.contains(&block.key)));
    block.name.ident(!is_repetitive)
}
