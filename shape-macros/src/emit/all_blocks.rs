//! The enum that `#![all_blocks]` asks for.

use std::ops::Range;

use proc_macro2::TokenStream;
use quote::quote;

use super::types::implement_default;
use super::{Emitter, table_name};
use crate::program::Block;

/// A block that has a struct.
pub struct Member<'a> {
    pub block: &'a Block,
    pub states: Range<u32>,
    /// Its default state.
    pub default: TokenStream,
}

impl Emitter<'_> {
    /// Adds the enum and its `impl`s, if the module asks for them.
    pub(super) fn all_blocks(
        &self,
        blocks: &[Member<'_>],
        public: &mut TokenStream,
        hidden: &mut TokenStream,
    ) {
        let Some(name) = self
            .program
            .all_blocks
            .as_ref()
            .map(|name| name.generated_ident())
        else {
            return;
        };
        let library = &self.library;
        let derives = self.derives(&Default::default());
        let names: Vec<_> = blocks
            .iter()
            .map(|member| member.block.name.generated_ident())
            .collect();
        let docs = blocks
            .iter()
            .map(|member| format!(" A `{}`.", member.block.name.text));
        public.extend(quote! {
            #derives
            #[doc = " Any state of any block that this module declares."]
            pub enum #name { #(#[doc = #docs] #names(#names)),* }
        });
        let firsts = blocks.iter().map(|member| member.states.start);
        let lasts = blocks.iter().map(|member| member.states.end - 1);
        let first = blocks
            .iter()
            .zip(&names)
            .next()
            .filter(|_| self.program.derives.has_default);
        let default = first.map(|(Member { default, .. }, variant)| {
            implement_default(&name, &quote!(Self::#variant(#default)))
        });
        // The stand-in for a block with no struct is any type, so its `impl` would conflict with all others.
        let structs = blocks
            .iter()
            .zip(&names)
            .filter(|(member, _)| member.block.layout.is_known())
            .map(|(_, name)| name);
        let table = table_name(&self.program.layers[0]);
        hidden.extend(quote! {
            impl super::#name {
                #[doc = " The id of this state.\n\n # Panics\n\n If an integer property is out of its range."]
                #[must_use]
                #[track_caller]
                pub const fn state(self) -> u32 {
                    match self { #(Self::#names(block) => block.state(),)* }
                }

                #[doc = " The state with this id, unless its block has no struct."]
                #[must_use]
                pub const fn from_state(state: u32) -> ::core::option::Option<Self> {
                    use ::core::option::Option::{None, Some};
                    match state {
                        #(#firsts..=#lasts => match super::#names::from_state(state) {
                            Some(block) => Some(Self::#names(block)),
                            None => None,
                        },)*
                        _ => None,
                    }
                }

                #[doc = " The shape of this state in the first layer, without its jitter.\n\n # Panics\n\n If an integer property is out of its range."]
                #[must_use]
                #[track_caller]
                pub const fn shape(self) -> &'static #library::Shape {
                    super::#table.shape(self.state())
                }
            }
            #(impl ::core::convert::From<super::#structs> for super::#name {
                #[inline]
                fn from(block: super::#structs) -> Self { Self::#structs(block) }
            })*
            #default
        });
    }
}
