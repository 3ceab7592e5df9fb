//! Writes the module. Everything that users do not name goes in one private module, `__data`, where
//! none of their names are in scope, so it can use the prelude. All other paths are absolute.

mod all_blocks;
mod data;
mod docs;
mod idents;
mod integers;
mod parts;
mod stand_ins;
mod state_ids;
mod types;

use std::rc::Rc;

use proc_macro2::{Ident, Literal, TokenStream, TokenTree};
use quote::{format_ident, quote};
use rustc_hash::FxHashMap;

use crate::eval::Evaluated;
use crate::intern::Tables;
use crate::program::{Definition, Program};
use crate::syntax::ast::Name;
use crate::value::Value;
use all_blocks::Member;
use docs::Docs;
pub use parts::{gather, part};

pub struct Emitter<'a> {
    program: &'a Program,
    /// `$crate`.
    library: Option<TokenTree>,
}

impl<'a> Emitter<'a> {
    pub fn new(program: &'a Program, library: Option<TokenTree>) -> Self {
        Emitter { program, library }
    }

    pub fn module(
        &self,
        evaluated: &Evaluated,
        tables: &Tables,
        with_pictures: bool,
    ) -> TokenStream {
        let program = self.program;
        let library = &self.library;
        let mut docs = Docs::new(program, &evaluated.store, with_pictures);
        let mut public = TokenStream::new();
        let mut hidden = self.data(evaluated, tables);

        for (layer, packed) in program.layers.iter().zip(&tables.packed.layers) {
            let entries = format_ident!("ENTRIES_{}", packed.entry_list);
            let reach = self.aabb(packed.reach);
            let is_cross = packed.has_cross_reach;
            let value = quote!(#library::__private::table(&__data::#entries, &__data::SHAPES, &__data::JITTERED, &__data::NAMES, #reach, #is_cross));
            public.extend(self.table(layer, &value));
        }
        public.extend(self.reach(&self.aabb(tables.packed.reach)));
        for (definition, value) in program.definitions.iter().zip(&evaluated.constants) {
            if let Value::Shape(shape) = value {
                let index = Literal::usize_unsuffixed(tables.shape_ids[&shape.form].index());
                public.extend(self.constant(
                    definition,
                    &docs.constant(shape.form),
                    &quote!(&__data::SHAPES[#index]),
                ));
            }
        }
        if program.has_types {
            self.types(evaluated, &mut docs, &mut public, &mut hidden);
        }
        self.wrap(&hidden, &public)
    }

    /// Adds the enums, the blocks' structs and the enum of all blocks.
    fn types(
        &self,
        evaluated: &Evaluated,
        docs: &mut Docs<'_>,
        public: &mut TokenStream,
        hidden: &mut TokenStream,
    ) {
        let program = self.program;
        for (index, item) in program.variants.enums.iter().enumerate() {
            public.extend(self.enumeration(item));
            hidden.extend(self.enum_default(item));
            hidden.extend(self.variant_list(item, index));
        }
        hidden.extend(self.integer_reader());
        let mut declared = Vec::new();
        let mut models = FxHashMap::default();
        let mut first = 0;
        for row in &evaluated.rows {
            let states = first..first + row.state_count();
            first = states.end;
            if let Some(block) = row.declared.map(|index| &program.blocks[index]) {
                public.extend(self.structure(block, &docs.block(block, row, &states)));
                let model = models.get(&Rc::as_ptr(&row.numbering)).copied();
                let bodies = self.bodies(block, row, &states, model);
                models
                    .entry(Rc::as_ptr(&row.numbering))
                    .or_insert((block, states.start));
                hidden.extend(self.methods(block, &bodies));
                declared.push(Member {
                    block,
                    states,
                    default: bodies.default,
                });
            }
        }
        self.all_blocks(&declared, public, hidden);
    }

    fn wrap(&self, hidden: &TokenStream, public: &TokenStream) -> TokenStream {
        let Program {
            outer_attributes,
            inner_attributes,
            visibility,
            name,
            ..
        } = self.program;
        let name = name.generated_ident();
        let is_documented = [outer_attributes, inner_attributes]
            .iter()
            .any(|attributes| docs::has_docs(attributes));
        let default_docs = (!is_documented).then(|| quote!(#[doc = " Block hitboxes."]));
        quote! {
            #outer_attributes
            #default_docs
            #visibility mod #name {
                #inner_attributes
                mod __data { #hidden }
                #public
            }
        }
    }

    fn table(&self, layer: &Name, value: &TokenStream) -> TokenStream {
        let library = &self.library;
        let name = table_name(layer);
        let docs = format!(" The shape of each state in the `{}` layer.", layer.text);
        quote!(#[doc = #docs] pub static #name: #library::Table = #value;)
    }

    fn reach(&self, value: &TokenStream) -> TokenStream {
        let library = &self.library;
        quote! {
            #[doc = " A box that holds the cell and every shape of this module, under any jitter."]
            pub const REACH: #library::Aabb = #value;
        }
    }

    fn constant(
        &self,
        definition: &Definition,
        generated_docs: &str,
        value: &TokenStream,
    ) -> TokenStream {
        let library = &self.library;
        let docs = &definition.docs;
        let name = idents::constant_name(&definition.name);
        quote!(#docs #[doc = #generated_docs] pub const #name: &#library::Shape = #value;)
    }
}

fn table_name(layer: &Name) -> Ident {
    Ident::new(&layer.text.to_uppercase(), layer.span())
}
