//! The enums, and a struct for each block.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::Emitter;
use super::docs::has_docs;
use super::idents::{field_name, struct_name};
use crate::program::{Block, Domain, Enum, Property};
use crate::syntax::ast::Derives;

/// The bodies of a block's generated items.
pub struct Bodies {
    pub states: TokenStream,
    pub state: TokenStream,
    pub from_state: TokenStream,
    pub shape: TokenStream,
    pub default: TokenStream,
}

/// The user's docs, or `fallback` where there are none.
fn docs_or(docs: &TokenStream, fallback: String) -> TokenStream {
    if has_docs(docs) {
        docs.clone()
    } else {
        quote!(#docs #[doc = #fallback])
    }
}

pub fn implement_default(name: &Ident, body: &TokenStream) -> TokenStream {
    quote!(impl Default for super::#name { #[inline] fn default() -> Self { #body } })
}

impl Emitter<'_> {
    /// The usual derives, the module's derives, and the item's `own`. They go before the item's other
    /// attributes, since a derive may read those attributes. `Eq` is not among them, since an empty `impl` costs rustc
    /// less.
    fn derives(&self, own: &Derives) -> TokenStream {
        let shared = &self.program.derives.paths;
        let own = own
            .paths
            .iter()
            .filter(|(text, _)| !shared.contains_key(*text));
        let paths = shared.iter().chain(own).map(|(_, path)| path);
        quote! {
            #[derive(::core::clone::Clone, ::core::marker::Copy, ::core::fmt::Debug, ::core::cmp::PartialEq, ::core::hash::Hash #(, #paths)*)]
        }
    }

    pub(super) fn enumeration(&self, item: &Enum) -> Option<TokenStream> {
        let name = item.name.generated_ident();
        let derives = self.derives(&item.derives);
        let docs = docs_or(&item.docs, " The values of a block property.".into());
        let variants = item.variants.iter().enumerate().map(|(index, variant)| {
            let docs = docs_or(&variant.docs, format!(" Value {index}."));
            let name = variant.name.generated_ident();
            quote!(#docs #name)
        });
        (!item.is_direction).then(|| quote!(#derives #docs pub enum #name { #(#variants),* } impl ::core::cmp::Eq for #name {}))
    }

    pub(super) fn enum_default(&self, item: &Enum) -> Option<TokenStream> {
        let is_wanted =
            !item.is_direction && (item.derives.has_default || self.program.derives.has_default);
        let first = item
            .variants
            .first()
            .filter(|_| is_wanted)?
            .name
            .generated_ident();
        Some(implement_default(
            &item.name.generated_ident(),
            &quote!(Self::#first),
        ))
    }

    /// The path by which the hidden module names the type.
    pub(super) fn enum_path(&self, item: &Enum) -> TokenStream {
        let library = &self.library;
        let name = item.name.generated_ident();
        if item.is_direction {
            quote!(#library::Direction)
        } else {
            quote!(super::#name)
        }
    }

    /// The variants in order, for `from_state` to index.
    pub(super) fn variant_list(&self, item: &Enum, index: usize) -> TokenStream {
        let of = self.enum_path(item);
        let list = format_ident!("VARIANTS_{index}");
        let len = item.variants.len();
        let variants = item
            .variants
            .iter()
            .map(|variant| variant.name.generated_ident());
        quote!(const #list: &[#of; #len] = &[#(#of::#variants),*];)
    }

    pub(super) fn structure(&self, block: &Block, generated_docs: &str) -> TokenStream {
        let docs = &block.docs;
        let name = struct_name(block);
        let derives = self.derives(&block.derives);
        let fields = block
            .layout
            .properties
            .iter()
            .map(|property| self.field(block, property));
        let body = if block.layout.properties.is_empty() {
            quote!(;)
        } else {
            quote!({ #(#fields),* })
        };
        quote!(#derives #docs #[doc = #generated_docs] pub struct #name #body)
    }

    fn field(&self, block: &Block, property: &Property) -> TokenStream {
        let (of, values) = match property.domain {
            Domain::Bool { .. } => (quote!(bool), " `true` or `false`.".into()),
            Domain::Integers { first, last } => (quote!(u8), format!(" From {first} to {last}.")),
            Domain::Enum { index, .. } => {
                let Enum {
                    name, is_direction, ..
                } = &self.program.variants.enums[index as usize];
                let library = &self.library;
                let ident = name.generated_ident();
                let of = if *is_direction {
                    quote!(#library::Direction)
                } else {
                    quote!(#ident)
                };
                (of, format!(" Any `{}`.", name.text))
            }
            Domain::Unknown => (quote!(__data::Unknown), " Unknown.".into()),
        };
        let docs = docs_or(&property.docs, values);
        let name = field_name(property);
        let range_check = self.range_check(block, property);
        quote!(#docs #range_check pub #name: #of)
    }

    pub(super) fn methods(&self, block: &Block, bodies: &Bodies) -> TokenStream {
        let library = &self.library;
        let name = block.name.generated_ident();
        let Bodies {
            states,
            state,
            from_state,
            shape,
            default,
        } = bodies;
        let has_default = block.layout.has_all_defaults()
            || block.derives.has_default
            || self.program.derives.has_default;
        let default = has_default.then(|| implement_default(&name, default));
        let panics = block.layout.has_integers().then(|| quote!(#[doc = "\n # Panics\n\n If an integer property is out of its range."] #[track_caller]));
        quote! {
            impl super::#name {
                #[doc = " The ids of this block's states."]
                pub const STATES: ::core::ops::Range<u32> = #states;

                #[doc = " The id of this state."]
                #panics
                #[inline]
                #[must_use]
                pub const fn state(self) -> u32 { #state }

                #[doc = " The state with this id, if it is one of this block's."]
                #[inline]
                #[must_use]
                pub const fn from_state(state: u32) -> Option<Self> { #from_state }

                #[doc = " The shape of this state in the first layer, without its jitter."]
                #panics
                #[inline]
                #[must_use]
                pub const fn shape(self) -> &'static #library::Shape { #shape }
            }
            impl Eq for super::#name {}
            #default
        }
    }
}
