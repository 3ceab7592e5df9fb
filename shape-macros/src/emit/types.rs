//! The enums, and a struct for each block with its state ids.

use std::ops::Range;

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::docs::has_docs;
use super::{Emitter, table_name};
use crate::program::{Block, Domain, Enum, Property};

/// The bodies of a block's generated items.
pub struct Bodies {
    pub states: TokenStream,
    pub state: TokenStream,
    pub from_state: TokenStream,
    pub shape: TokenStream,
}

fn derives() -> TokenStream {
    quote! {
        #[derive(::core::clone::Clone, ::core::marker::Copy, ::core::fmt::Debug)]
        #[derive(::core::cmp::PartialEq, ::core::cmp::Eq, ::core::hash::Hash)]
    }
}

/// The user's docs, or `fallback` where there are none.
fn docs_or(docs: &TokenStream, fallback: String) -> TokenStream {
    if has_docs(docs) {
        docs.clone()
    } else {
        quote!(#docs #[doc = #fallback])
    }
}

pub fn enumeration(item: &Enum) -> TokenStream {
    let name = item.name.ident();
    let derives = derives();
    let docs = docs_or(&item.docs, " The values of a block property.".into());
    let variants = item.variants.iter().enumerate().map(|(index, variant)| {
        let docs = docs_or(&variant.docs, format!(" Value {index}."));
        let name = variant.name.ident();
        quote!(#docs #name)
    });
    quote!(#docs #derives pub enum #name { #(#variants),* })
}

/// For `from_state` to index.
pub fn variant_list(item: &Enum, index: usize) -> TokenStream {
    let name = item.name.ident();
    let list = format_ident!("VARIANTS_{index}");
    let len = item.variants.len();
    let variants = item.variants.iter().map(|variant| variant.name.ident());
    quote!(const #list: &[super::#name; #len] = &[#(super::#name::#variants),*];)
}

impl Emitter<'_> {
    pub(super) fn structure(&self, block: &Block, generated_docs: &str) -> TokenStream {
        let docs = &block.docs;
        let name = block.name.ident();
        let derives = derives();
        let fields = block
            .layout
            .properties
            .iter()
            .map(|property| self.field(property));
        let body = if block.layout.properties.is_empty() {
            quote!(;)
        } else {
            quote!({ #(#fields),* })
        };
        quote!(#docs #[doc = #generated_docs] #derives pub struct #name #body)
    }

    fn field(&self, property: &Property) -> TokenStream {
        let (of, values) = match property.domain {
            Domain::Bool => (quote!(bool), " `true` or `false`.".into()),
            Domain::Integers { first, last } => (quote!(u8), format!(" From {first} to {last}.")),
            Domain::Enum { index, .. } => {
                let name = &self.program.variants.enums[index as usize].name;
                let ident = name.ident();
                (quote!(#ident), format!(" Any `{}`.", name.text))
            }
            Domain::Unknown => (quote!(__data::Unknown), " Unknown.".into()),
        };
        let docs = docs_or(&property.docs, values);
        let name = property.name.ident();
        quote!(#docs pub #name: #of)
    }

    pub(super) fn methods(&self, block: &Block, bodies: &Bodies) -> TokenStream {
        let library = &self.library;
        let name = block.name.ident();
        let Bodies {
            states,
            state,
            from_state,
            shape,
        } = bodies;
        let has_integers = block
            .layout
            .properties
            .iter()
            .any(|property| matches!(property.domain, Domain::Integers { .. }));
        let panics = has_integers.then(|| quote!(#[doc = "\n # Panics\n\n If an integer property is out of its range."] #[track_caller]));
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
                pub const fn from_state(state: u32) -> ::core::option::Option<Self> { #from_state }

                #[doc = " The shape of this state in the first layer, without its jitter."]
                #panics
                #[inline]
                #[must_use]
                pub const fn shape(self) -> &'static #library::Shape { #shape }
            }
        }
    }

    /// A state's id is the block's first, plus its properties read as the digits of a number.
    pub(super) fn bodies(&self, block: &Block, states: &Range<u32>) -> Bodies {
        let library = &self.library;
        let first = states.start;
        let end = states.end;
        let count = states.end - states.start;
        let mut additions = Vec::new();
        let mut fields = Vec::new();
        let mut stride = 1_u32;
        for Property { name, domain, .. } in block.layout.properties.iter().rev() {
            let field = name.ident();
            let len = domain.len();
            // Clippy refuses `% 1` even in an expansion.
            let digit = if len == 1 {
                quote!(0_u32)
            } else {
                quote!(index / #stride % #len)
            };
            let (to_digit, from_digit) = match *domain {
                Domain::Integers { first, last } => {
                    let complaint = format!(
                        "`{}::{}` must be from {first} to {last}",
                        block.name.text, name.text
                    );
                    (
                        quote!(#library::__private::digit(self.#field, #first, #last, #complaint)),
                        quote!((#digit) as u8 + #first),
                    )
                }
                Domain::Enum { index, .. } => {
                    let list = format_ident!("VARIANTS_{index}");
                    (quote!(self.#field as u32), quote!(#list[(#digit) as usize]))
                }
                Domain::Bool | Domain::Unknown => {
                    (quote!(!self.#field as u32), quote!(#digit == 0))
                }
            };
            additions.push(quote!(#stride * #to_digit));
            fields.push(quote!(#field: #from_digit));
            stride *= len;
        }
        // A long sum would be a deep tree for rustc, so each term is a statement.
        let state = match additions.is_empty() {
            true => quote!(#first),
            false => quote!(let mut state = #first; #(state += #additions;)* state),
        };
        let table = table_name(&self.program.layers[0]);
        Bodies {
            states: quote!(#first..#end),
            state,
            from_state: quote! {
                let index = state.wrapping_sub(#first);
                if index < #count { ::core::option::Option::Some(Self { #(#fields),* }) } else { ::core::option::Option::None }
            },
            shape: quote!(super::#table.shape(self.state())),
        }
    }
}
