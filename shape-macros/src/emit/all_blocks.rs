//! The enum that `#![all_blocks]` asks for. rustc is slow at a `match` of a thousand arms, so those that
//! a derive would write are made shorter here.

use std::ops::Range;

use proc_macro2::{Ident, Literal, TokenStream};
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

impl Member<'_> {
    fn name(&self) -> Ident {
        self.block.name.generated_ident()
    }

    fn has_fields(&self) -> bool {
        !self.block.layout.properties.is_empty()
    }
}

impl Emitter<'_> {
    /// Adds the enum and its `impl`s, if the module asks for them. The members are in the order of their ids.
    pub(super) fn all_blocks(
        &self,
        members: &[Member<'_>],
        public: &mut TokenStream,
        hidden: &mut TokenStream,
    ) {
        let Some(name) = &self.program.all_blocks else {
            return;
        };
        let name = name.generated_ident();
        let derives = self.program.derives.paths.values();
        let names: Vec<Ident> = members.iter().map(Member::name).collect();
        let docs = members
            .iter()
            .map(|member| format!(" The block `{}`.", member.block.key));
        public.extend(quote! {
            #[derive(::core::clone::Clone, ::core::marker::Copy #(, #derives)*)]
            #[doc = " Any state of any block that this module declares."]
            pub enum #name { #(#[doc = #docs] #names(#names)),* }
        });
        hidden.extend(self.enum_methods(&name, members));
        hidden.extend(enum_traits(&name, members));
        if let Some(first) = members.first().filter(|_| self.program.derives.has_default) {
            let (variant, default) = (first.name(), &first.default);
            hidden.extend(implement_default(&name, &quote!(Self::#variant(#default))));
        }
    }

    fn enum_methods(&self, name: &Ident, members: &[Member<'_>]) -> TokenStream {
        let library = &self.library;
        let table = table_name(&self.program.layers[0]);
        let to_states = members.iter().map(|member| {
            let (name, first) = (member.name(), member.states.start);
            match member.has_fields() {
                true => quote!(Self::#name(block) => super::#name::state(block),),
                false => quote!(Self::#name(_) => #first,),
            }
        });
        let from_states = members.iter().enumerate().map(|(index, member)| {
            let (name, index) = (member.name(), Literal::usize_unsuffixed(index));
            match member.has_fields() {
                true => {
                    quote!(#index => Self::#name(Option::unwrap(super::#name::from_state(state))),)
                }
                false => quote!(#index => Self::#name(super::#name),),
            }
        });
        let ends = members
            .iter()
            .flat_map(|member| [member.states.start, member.states.end]);
        let ranges = Literal::byte_string(&ends.flat_map(u32::to_le_bytes).collect::<Vec<u8>>());
        let from_state = match members.is_empty() {
            true => quote!(let _ = state; Option::None),
            false => quote! {
                let index = #library::__private::range_of(#ranges, state);
                Option::Some(match index { #(#from_states)* _ => return Option::None })
            },
        };
        let panics = quote!(#[doc = "\n # Panics\n\n If an integer property is out of its range."] #[track_caller]);
        quote! {
            impl super::#name {
                #[doc = " The id of this state."]
                #panics
                #[inline]
                #[must_use]
                pub const fn state(self) -> u32 { match self { #(#to_states)* } }

                #[doc = " The state with this id, unless its block has no struct."]
                #[inline]
                #[must_use]
                pub const fn from_state(state: u32) -> Option<Self> { #from_state }

                #[doc = " The shape of this state in the first layer, without its jitter."]
                #panics
                #[inline]
                #[must_use]
                pub const fn shape(self) -> &'static #library::Shape { super::#table.shape(self.state()) }
            }
        }
    }
}

fn enum_traits(name: &Ident, members: &[Member<'_>]) -> TokenStream {
    let names = |is_wanted: fn(&Member<'_>) -> bool| -> Vec<Ident> {
        members
            .iter()
            .filter(|member| is_wanted(member))
            .map(Member::name)
            .collect()
    };
    let [all, with_fields] = [names(|_| true), names(|member| member.has_fields())];
    // The stand-in for a block with no struct matches any type, so an `impl` for it would conflict with all the
    // others.
    let structs = names(|member| member.block.layout.is_known());
    let debug = match all.is_empty() {
        true => quote!(let _ = f; match *self {}),
        false => {
            quote!(let block: &dyn ::core::fmt::Debug = match self { #(Self::#all(block) => block,)* }; block.fmt(f))
        }
    };
    quote! {
        impl ::core::fmt::Debug for super::#name {
            #[inline]
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result { #debug }
        }
        impl ::core::cmp::PartialEq for super::#name {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                match (self, other) {
                    #((Self::#with_fields(a), Self::#with_fields(b)) => PartialEq::eq(a, b),)*
                    _ => ::core::mem::discriminant(self) == ::core::mem::discriminant(other),
                }
            }
        }
        impl ::core::cmp::Eq for super::#name {}
        impl ::core::hash::Hash for super::#name {
            #[inline]
            fn hash<H: ::core::hash::Hasher>(&self, hasher: &mut H) {
                ::core::hash::Hash::hash(&::core::mem::discriminant(self), hasher);
                match self {
                    #(Self::#with_fields(block) => ::core::hash::Hash::hash(block, hasher),)*
                    _ => {}
                }
            }
        }
        #(impl From<super::#structs> for super::#name {
            #[inline]
            fn from(block: super::#structs) -> Self { Self::#structs(block) }
        })*
    }
}
