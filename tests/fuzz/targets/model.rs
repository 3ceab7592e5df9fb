//! Any two files as a model or a Blockbench project and, by the name `demo:b`, its parent.
#![no_main]

mod support;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [child, ..] = support::write_files(data);
    let options = [
        "",
        ", rotated = enclose, inverted = flip",
        ", rotated = skip, inverted = skip",
        ", rotated = enclose, group = \"legs\"",
        ", without = [\"vase\"], loader = ignore",
        ", meshes = skip",
        ", function = collision",
    ][data.len() % 7];
    support::check(&format!("mod m {{ block A = model({child:?}{options}); }}"));
});
