//! Any two files as a model and, by the name `demo:b`, its parent.
#![no_main]

mod support;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [child, _] = support::write_files(data);
    let options = [
        "",
        ", rotated = enclose, inverted = flip",
        ", rotated = skip, inverted = skip",
    ][data.len() % 3];
    support::check(&format!("mod m {{ block A = model({child:?}{options}); }}"));
});
