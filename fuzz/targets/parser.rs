//! Any text as the contents of a module.
#![no_main]

mod support;

libfuzzer_sys::fuzz_target!(|text: &str| {
    // The importers have targets of their own, and these paths could be any file.
    if !text.contains("\"/") && !text.contains("../") {
        support::check(&format!("mod m {{ {text} }}"));
    }
});
