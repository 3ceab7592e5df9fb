//! The code that goes between a block's struct and its state ids.

use std::ops::Range;

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{ToTokens, format_ident, quote};

use super::types::Bodies;
use super::{Emitter, table_name};
use crate::eval::{Place, Row};
use crate::program::{Block, Domain, Property};
use crate::value::Value;

impl Emitter<'_> {
    /// `model` is an earlier block with the same numbering, and its first id. Calling its methods costs
    /// rustc far less than repeating their arithmetic.
    pub(super) fn bodies(
        &self,
        block: &Block,
        row: &Row,
        states: &Range<u32>,
        model: Option<(&Block, u32)>,
    ) -> Bodies {
        let Range { start, end } = *states;
        let properties = &block.layout.properties;
        let fields: Vec<Ident> = properties
            .iter()
            .map(|property| property.name.generated_ident())
            .collect();
        let [state, from_state] = match model {
            _ if properties.is_empty() => {
                let last = end - 1;
                [
                    quote!(#start),
                    quote!(match state { #start..=#last => Some(Self), _ => None }),
                ]
            }
            None => self.arithmetic(block, row, states),
            Some((model, first)) => {
                let (model, shift) = (model.name.generated_ident(), start - first);
                // A complaint about an integer names the block.
                let state = match block.layout.has_integers() {
                    true => self.sum_of_digits(block, row, start),
                    false => {
                        quote!(super::#model::state(super::#model { #(#fields: self.#fields),* }) + #shift)
                    }
                };
                let from_state = quote! {
                    match super::#model::from_state(u32::wrapping_sub(state, #shift)) {
                        Some(block) => Some(Self { #(#fields: block.#fields),* }),
                        None => None,
                    }
                };
                [state, from_state]
            }
        };
        let library = &self.library;
        let name = block.name.generated_ident();
        let table = table_name(&self.program.layers[0]);
        let defaults =
            row.numbering
                .state(&block.layout, row.default_offset, &self.program.variants);
        let defaults = defaults.into_iter().map(|value| self.literal(value));
        Bodies {
            states: quote!(#start..#end),
            state,
            from_state,
            shape: quote!(#library::Table::shape(&super::#table, Self::state(self))),
            default: quote!(super::#name { #(#fields: #defaults),* }),
        }
    }

    /// The bodies of `state` and `from_state`.
    fn arithmetic(&self, block: &Block, row: &Row, states: &Range<u32>) -> [TokenStream; 2] {
        let (start, count) = (states.start, states.end - states.start);
        let fields = row.numbering.places.iter().filter_map(|place| {
            let property = &block.layout.properties[place.property?];
            let field = property.name.generated_ident();
            let [_, value] = self.conversions(block, property, place);
            Some(quote!(#field: #value))
        });
        let from_state = quote! {
            let index = u32::wrapping_sub(state, #start);
            if index < #count { Some(Self { #(#fields),* }) } else { None }
        };
        [self.sum_of_digits(block, row, start), from_state]
    }

    /// A state's id is the block's first, plus its properties read as the digits of a number.
    fn sum_of_digits(&self, block: &Block, row: &Row, mut base: u32) -> TokenStream {
        let mut terms = Vec::new();
        for place in &row.numbering.places {
            let stride = place.stride;
            match place.property {
                Some(index) => {
                    let [digit, _] =
                        self.conversions(block, &block.layout.properties[index], place);
                    terms.push(quote!(#stride * #digit));
                }
                None => base += stride * place.digit(row.default_offset),
            }
        }
        // A long sum would be a deep tree for rustc, so each term is a statement.
        quote!(let mut state = #base; #(state += #terms;)* state)
    }

    /// The value of a property.
    fn literal(&self, value: Value) -> TokenStream {
        match value {
            Value::Variant(symbol, Some(index)) => {
                let variants = &self.program.variants;
                let of = self.enum_path(&variants.enums[index as usize]);
                let variant = Ident::new_raw(variants.name(symbol), Span::call_site());
                quote!(#of::#variant)
            }
            Value::Number(number) => Literal::u8_unsuffixed(number.value as u8).into_token_stream(),
            _ => (value == Value::Bool(true)).into_token_stream(),
        }
    }

    /// The code from the field to its digit, and the code from `index`, which is a state's offset, to the
    /// field.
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
