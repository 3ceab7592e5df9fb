//! Any two or three files as minecraft-data.
#![no_main]

mod support;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [shapes, blocks, states] = support::write_files(data);
    let has_third = data.iter().filter(|&&byte| byte == 0).count() > 1;
    let states = if has_third {
        format!("states = {states:?}")
    } else {
        String::new()
    };
    let overrides = [
        "override block Bamboo = imported.mirror_y();",
        "override block Crop { stalks: 1..=2 = 1, age: 0..=2 } = if age > 1 { imported };",
        "override block Lamp { waterlogged: bool, up: [false, true] } = imported;",
    ][data.len() % 3];
    support::check(&format!(
        "mod m {{ import minecraft_data(shapes = {shapes:?}, blocks = {blocks:?}, {states}); {overrides} }}"
    ));
});
