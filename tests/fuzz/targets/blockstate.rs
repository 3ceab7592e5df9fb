//! Any two files as a blockstate file and, by the name `demo:b`, a model.
#![no_main]

mod support;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [file, ..] = support::write_files(data);
    let options = [
        "",
        ", random = first, rotated = skip",
        ", random = unite, inverted = flip",
        ", loader = ignore",
    ][data.len() % 4];
    support::check(&format!(
        "mod m {{ enum F {{ East, South }} enum H {{ Top, Bottom }}
        block A {{ facing: F, half: H, north: bool, snow: 0..=3 }} = blockstate({file:?}{options}); }}"
    ));
});
