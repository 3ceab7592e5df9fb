//! Any text as the contents of a module, or of a part.
#![no_main]

mod support;

libfuzzer_sys::fuzz_target!(|text: &str| {
    // The importers have targets of their own, and these paths could be any file.
    if !text.contains("\"/") && !text.contains("../") {
        support::check(&match text.len() % 4 {
            0 => format!("part p {{ {text} }}"),
            1 => format!("@gathered {{ mod m {{ include p; }} }} {{ {text} }}"),
            _ => format!("mod m {{ {text} }}"),
        });
    }
});
