//! The macros that carry parts to their module. `syntax::parts` has the scheme.

use proc_macro2::{Span, TokenStream, TokenTree};
use quote::{format_ident, quote};

use crate::syntax::ast::{Include, Part};

/// A macro that adds the part to its input, and passes that to the macro named first in it.
pub fn part(
    Part {
        attributes,
        name,
        items,
    }: &Part,
) -> TokenStream {
    // The macro has a name of its own, since a `use` of the part's name would import any module of that name
    // too.
    let carrier = format_ident!("shapes_part_{}", name.text, span = Span::call_site());
    let name = name.ident(true);
    quote! {
        #attributes
        macro_rules! #carrier {
            ([$($next:tt)*] $($gathered:tt)*) => { $($next)*! { $($gathered)* { #items } } };
        }
        #attributes
        pub(crate) use #carrier as #name;
    }
}

/// Sends `module` through each part's macro, and back to ours.
pub fn gather(
    library: &Option<TokenTree>,
    mode: &Option<TokenTree>,
    includes: &[Include],
    module: &TokenStream,
) -> TokenStream {
    let mut paths = includes.iter().map(|include| &include.path);
    let first = paths.next();
    quote!(#first! { #([#paths])* [#library::__private::expand] #library #mode @gathered { #module } })
}
