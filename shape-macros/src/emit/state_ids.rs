//! The code that goes between a block's struct and its state ids.

use std::ops::Range;

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::types::Bodies;
use super::{Emitter, table_name};
use crate::eval::{Place, Row};
use crate::program::{Block, Domain, Property};

impl Emitter<'_> {
    /// A state's id is the block's first, plus its properties read as the digits of a number.
    pub(super) fn bodies(&self, block: &Block, row: &Row, states: &Range<u32>) -> Bodies {
        let Range { start, end } = *states;
        let mut base = start;
        let mut additions = Vec::new();
        let mut fields = Vec::new();
        for place in &row.numbering.places {
            let stride = place.stride;
            let Some(property) = place.property.map(|index| &block.layout.properties[index]) else {
                base += stride * place.digit(row.default_offset);
                continue;
            };
            let field = property.name.generated_ident();
            let [to_digit, from_index] = self.conversions(block, property, place);
            additions.push(quote!(#stride * #to_digit));
            fields.push(quote!(#field: #from_index));
        }
        // A long sum would be a deep tree for rustc, so each term is a statement.
        let state = match additions.is_empty() {
            true => quote!(#base),
            false => quote!(let mut state = #base; #(state += #additions;)* state),
        };
        let name = block.name.generated_ident();
        let count = end - start;
        let default = row.default_offset;
        let table = table_name(&self.program.layers[0]);
        Bodies {
            states: quote!(#start..#end),
            state,
            from_state: quote! {
                let index = state.wrapping_sub(#start);
                if index < #count { ::core::option::Option::Some(Self { #(#fields),* }) } else { ::core::option::Option::None }
            },
            shape: quote!(super::#table.shape(self.state())),
            default: quote!({ let index = #default; let _ = index; super::#name { #(#fields),* } }),
        }
    }

    /// From the field to its digit, and from `index`, the offset of a state, to the field.
    fn conversions(&self, block: &Block, property: &Property, place: &Place) -> [TokenStream; 2] {
        let Place { stride, values, .. } = place;
        let len = place.len();
        let is_in_order = values.iter().copied().eq(0..len);
        let position = match len {
            // Clippy refuses `% 1` even in an expansion.
            1 => quote!(0_u32),
            _ if is_in_order => quote!(index / #stride % #len),
            _ => quote!([#(#values),*][(index / #stride % #len) as usize]),
        };
        let library = &self.library;
        let field = property.name.generated_ident();
        let (to_position, from_index) = match property.domain {
            Domain::Integers { first, last } => {
                let complaint = format!(
                    "`{}::{}` must be from {first} to {last}",
                    block.name.text, property.name.text
                );
                (
                    quote!(#library::__private::digit(self.#field, #first, #last, #complaint)),
                    quote!((#position) as u8 + #first),
                )
            }
            Domain::Enum { index, .. } => {
                let list = format_ident!("VARIANTS_{index}");
                (
                    quote!(self.#field as u32),
                    quote!(#list[(#position) as usize]),
                )
            }
            Domain::Bool { first: Some(false) } => {
                (quote!(self.#field as u32), quote!(#position == 1))
            }
            Domain::Bool { .. } | Domain::Unknown => {
                (quote!(!self.#field as u32), quote!(#position == 0))
            }
        };
        if is_in_order {
            return [to_position, from_index];
        }
        let digits = place.digits();
        [quote!([#(#digits),*][(#to_position) as usize]), from_index]
    }
}
