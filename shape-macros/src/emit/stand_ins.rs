//! The module when it has errors: every name is there, so that code which uses it has no errors of its own.
//!
//! The first `compile_error!` is written inside a type, `Unknown`. rustc lets a type with an error
//! in it stand for any other, and never evaluates a constant that involves it.

use proc_macro2::TokenStream;
use quote::quote;

use super::Emitter;
use super::all_blocks::Member;
use super::types::Bodies;
use crate::diagnostics::Diagnostics;
use crate::limits::output;

impl Emitter<'_> {
    pub fn stand_ins(&self, diagnostics: Diagnostics) -> TokenStream {
        let program = self.program;
        let mut errors = diagnostics.into_errors();
        let first = errors.next();
        let mut hidden = quote! {
            pub type Unknown = <[(); #first] as ::core::iter::IntoIterator>::Item;
            #(#errors)*
            pub const fn unknown<T>() -> T { let _: Unknown; loop {} }
        };
        // A module that was refused for its size gets only the stand-ins that fit the limit.
        let mut spent = 0;
        let mut fits = |size: u64| {
            spent += size;
            spent <= output::LIMIT
        };

        let value = quote!(__data::unknown());
        let mut public = self.reach(&value);
        public.extend(
            program
                .layers
                .iter()
                .filter(|_| fits(output::ITEM))
                .map(|layer| self.table(layer, &value)),
        );
        let constants = program
            .definitions
            .iter()
            .filter(|definition| definition.is_const && definition.owns_name);
        public.extend(
            constants
                .filter(|_| fits(output::ITEM))
                .map(|definition| self.constant(definition, " A shape.", &value)),
        );
        if !program.has_types {
            return self.wrap(&hidden, &public);
        }
        for item in program
            .variants
            .enums
            .iter()
            .filter(|item| fits(item.output_size()))
        {
            public.extend(self.enumeration(item));
            hidden.extend(self.enum_default(item));
        }

        let value = quote!(unknown());
        let from_state = quote!(let _ = state; #value);
        let bodies = Bodies {
            states: value.clone(),
            state: value.clone(),
            from_state,
            shape: value.clone(),
            default: value,
        };
        let mut members = Vec::new();
        for block in program
            .blocks
            .iter()
            .filter(|block| block.owns_name)
            .take_while(|block| fits(block.output_size()))
        {
            let first = members.len() as u32;
            members.push(Member {
                block,
                states: first..first + 1,
                default: bodies.default.clone(),
            });
            if !block.layout.is_known() {
                // Nothing is known about the block's fields, so any use of it must compile.
                let name = block.name.generated_ident();
                public.extend(quote! {
                    #[doc = " A block."] pub type #name = __data::Unknown;
                    #[doc = " A block."] pub const #name: __data::Unknown = __data::unknown();
                });
            } else {
                public.extend(self.structure(block, " A block."));
                hidden.extend(self.methods(block, &bodies));
            }
        }
        self.all_blocks(&members, &mut public, &mut hidden);
        self.wrap(&hidden, &public)
    }
}
