//! Keeps a derived `Deserialize` from making a block whose integer property is out of its range.

use proc_macro2::{TokenStream, TokenTree};
use quote::quote;

use super::Emitter;
use crate::program::{Block, Domain, Property};
use crate::syntax::ast::Derives;

impl Emitter<'_> {
    /// The attribute for a field of this block, if it needs one.
    pub(super) fn range_check(&self, block: &Block, property: &Property) -> Option<TokenStream> {
        let Domain::Integers { first, last } = property.domain else {
            return None;
        };
        self.serde_path(block)
            .filter(|_| !has_own_reader(property.docs.clone()))?;
        let reader = format!("__data::read_integer::<_, {first}, {last}>");
        Some(quote!(#[serde(deserialize_with = #reader)]))
    }

    /// The function that the attributes of [`range_check`](Self::range_check) name, if any field needs one.
    pub(super) fn integer_reader(&self) -> Option<TokenStream> {
        let with_integers = self
            .program
            .blocks
            .iter()
            .filter(|block| block.layout.has_integers());
        let serde = with_integers
            .filter_map(|block| self.serde_path(block))
            .next()?;
        Some(quote! {
            #[allow(dead_code)]
            pub(super) fn read_integer<'de, D: #serde::Deserializer<'de>, const FIRST: u8, const LAST: u8>(from: D) -> Result<u8, D::Error> {
                let value = <u8 as #serde::Deserialize<'de>>::deserialize(from)?;
                if (FIRST..=LAST).contains(&value) {
                    Ok(value)
                } else {
                    Err(<D::Error as #serde::de::Error>::custom(format_args!("expected an integer from {} to {}, found {}", FIRST, LAST, value)))
                }
            }
        })
    }

    /// The path of the user's serde, if the block derives its `Deserialize`.
    fn serde_path(&self, block: &Block) -> Option<TokenStream> {
        [&block.derives, &self.program.derives]
            .into_iter()
            .find_map(serde_among)
    }
}

/// Other crates have a `Deserialize` too, such as rkyv, and their derives do not know serde's attributes.
fn serde_among(derives: &Derives) -> Option<TokenStream> {
    derives.paths.iter().find_map(|(text, path)| {
        let words: Vec<&str> = text.split("::").map(str::trim).collect();
        match words[..] {
            ["Deserialize"]
            | [.., "serde_derive" | "crate" | "super", "Deserialize"]
            | ["super", .., "serde", "Deserialize"] => Some(quote!(serde)),
            [.., owner, "Deserialize"] if owner.starts_with("serde") => {
                let tokens: Vec<TokenTree> = path.clone().into_iter().collect();
                // The last three tokens are the two colons and the trait.
                let (prefix, _) = tokens.split_last_chunk::<3>()?;
                Some(prefix.iter().cloned().collect())
            }
            _ => None,
        }
    })
}

/// Do the user's attributes say how to read the field? Serde allows only one way.
fn has_own_reader(attributes: TokenStream) -> bool {
    attributes.into_iter().any(|token| match token {
        TokenTree::Ident(word) => word == "with" || word == "deserialize_with",
        TokenTree::Group(group) => has_own_reader(group.stream()),
        _ => false,
    })
}
