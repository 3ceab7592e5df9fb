//! The compiler behind `blockshapes::shapes!`. Depend on `blockshapes`, not on this crate.
//!
//! The stages are `syntax`, `resolve`, `eval` (which calls `import`), `intern` and `emit`. None of
//! them stops at a mistake: each reports it, and passes on a placeholder that the later stages
//! do not report again.

mod budget;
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
mod wording;

use proc_macro2::TokenStream;

use budget::Budget;
use diagnostics::Diagnostics;
use syntax::ast::Input;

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
    let with_pictures = mode
        .as_ref()
        .is_some_and(|mode| mode.to_string() == "pictures");
    let input: TokenStream = input.collect();

    let mut diagnostics = Diagnostics::default();
    let module = match syntax::parse(input.clone(), &mut diagnostics) {
        Some(Input::Module(module)) => *module,
        // Any mistakes are found again once the parts are there.
        Some(Input::Includes(includes)) => return emit::gather(&library, &mode, &includes, &input),
        Some(Input::Part(part)) => {
            return diagnostics
                .into_errors()
                .chain([emit::part(&part)])
                .collect();
        }
        None => return diagnostics.into_errors().collect(),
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
