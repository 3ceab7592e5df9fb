//! The compiler behind `blockshapes::shapes!`. Depend on `blockshapes`, not on this crate.
//!
//! The stages are `syntax`, `resolve`, `eval` (which calls `import`), `intern` and `emit`. None of
//! them stops at a mistake: each reports it, and passes on a placeholder that the later stages
//! do not report again.

mod diagnostics;
mod emit;
mod eval;
mod import;
mod intern;
mod limits;
#[cfg(test)]
mod mutation_tests;
mod program;
mod resolve;
mod signatures;
mod syntax;
mod value;

use proc_macro2::TokenStream;

use diagnostics::Diagnostics;
use limits::Budget;

/// Called by `blockshapes::shapes!`, as `expand! { $crate pictures .. }` or `{ $crate plain .. }`.
#[cfg(not(fuzzing))]
#[doc(hidden)]
#[proc_macro]
pub fn expand(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    compile(input.into()).into()
}

/// The fuzzers build this source as an ordinary library.
#[cfg(fuzzing)]
pub fn expand(input: TokenStream) -> TokenStream {
    compile(input)
}

fn compile(input: TokenStream) -> TokenStream {
    let mut input = input.into_iter();
    let library = input.next();
    let mode = input.next();
    let with_pictures = mode.is_some_and(|mode| mode.to_string() == "pictures");

    let mut diagnostics = Diagnostics::default();
    let Some(module) = syntax::parse(input, &mut diagnostics) else {
        return diagnostics.into_errors().collect();
    };
    let program = resolve::resolve(module, &mut diagnostics);
    let mut budget = Budget::default();
    let evaluated = eval::evaluate(&program, &mut budget, &mut diagnostics);
    let emitter = emit::Emitter::new(&program, library);
    match intern::intern(&program, &evaluated, &mut budget, &mut diagnostics) {
        Some(tables) => emitter.module(&evaluated, &tables, with_pictures),
        None => emitter.stand_ins(diagnostics),
    }
}
