//! Any two files as minecraft-data.
#![no_main]

mod support;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [shapes, blocks] = support::write_files(data);
    support::check(&format!(
        "mod m {{ import minecraft_data(shapes = {shapes:?}, blocks = {blocks:?}); override block Bamboo = imported.mirror_y(); }}"
    ));
});
