//! The tables' data, as byte strings, which rustc reads many times faster than lists of numbers.

use blockshapes_runtime::__private::PackedTables;
use blockshapes_runtime::Aabb;
use proc_macro2::{Ident, Literal, TokenStream};
use quote::{format_ident, quote};

use super::Emitter;
use crate::eval::Evaluated;
use crate::intern::Tables;

impl Emitter<'_> {
    pub(super) fn data(&self, evaluated: &Evaluated, tables: &Tables) -> TokenStream {
        let library = &self.library;
        let PackedTables {
            shapes,
            shape_count,
            jittered,
            names,
            entry_lists,
            ..
        } = &tables.packed;
        let pool = bytes(&format_ident!("POOL"), &shapes.pool);
        let word_count = shapes.words.len();
        let [headers, word_counts] =
            [&shapes.headers, &shapes.word_counts].map(|bytes| Literal::byte_string(bytes));
        let words = shapes
            .words
            .iter()
            .map(|&word| Literal::u32_unsuffixed(word));
        let jittered = bytes(&format_ident!("JITTERED"), jittered);
        let lists = entry_lists.iter().enumerate();
        let entries = lists.map(|(index, list)| bytes(&format_ident!("ENTRIES_{index}"), list));

        let text = &names.text;
        let [blocks, index] =
            [&names.blocks, &names.index].map(|bytes| Literal::byte_string(bytes));
        let properties = &names.properties;
        let property_text = &properties.text;
        let property_data = [&properties.words, &properties.slots, &properties.lists]
            .map(|bytes| Literal::byte_string(bytes));
        let files = &evaluated.files;
        let is_minecrafts = self.program.is_built_in || self.program.import.is_some();
        quote! {
            use #library::__private::{Names, PropertyLists, shapes};
            // Makes cargo rebuild when a file changes. None of the file reaches the program.
            #(const _: &[u8] = ::core::include_bytes!(#files);)*
            // The statics below are arrays because rustc hashes anonymous data again for each pointer into it.
            #pool
            static WORDS: [u32; #word_count] = [#(#words),*];
            #[allow(long_running_const_eval)]
            pub(super) static SHAPES: [#library::Shape; #shape_count] = shapes(#headers, #word_counts, &POOL, &WORDS, #is_minecrafts);
            pub(super) static NAMES: Names = Names::new(#text, #blocks, #index, PropertyLists::new(#property_text, #(#property_data),*));
            #jittered
            #(#entries)*
        }
    }

    pub(super) fn aabb(&self, aabb: Aabb) -> TokenStream {
        let library = &self.library;
        let [min, max] = [aabb.min, aabb.max].map(|corner| corner.map(Literal::f64_unsuffixed));
        quote!(#library::Aabb::new([#(#min),*], [#(#max),*]))
    }
}

fn bytes(name: &Ident, bytes: &[u8]) -> TokenStream {
    let len = bytes.len();
    let literal = Literal::byte_string(bytes);
    quote!(pub(super) static #name: [u8; #len] = *#literal;)
}
