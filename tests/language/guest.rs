//! The macro works when another macro or another crate calls it.

use crate::common::scratch::{Scratch, package};

#[test]
fn through_a_crate_that_re_exports_it() {
    let manifest = "[workspace]\n[package]\nname = \"indirect\"\nedition = \"2021\"\n[dependencies]\nengine = { path = \"engine\" }\n";
    let printed = Scratch::with_manifest("indirect", manifest)
        .write("engine/Cargo.toml", package("engine", "2024", "blockshapes", ""))
        .write("engine/src/lib.rs", "pub use blockshapes::shapes as hitboxes;")
        .write("src/main.rs", "engine::hitboxes! { mod m { block Stone = cube; } } fn main() { print!(\"{}\", m::Stone.shape().volume()); }")
        .succeed("run --quiet");
    assert_eq!(printed, "1");
}

macro_rules! family {
    ($(#[$docs:meta])* $vis:vis mod $module:ident: $kind:ty, $range:expr, $sum:expr, $low:literal, $arm:pat, $body:block; $($name:ident = $height:expr),*) => {
        blockshapes::shapes! {
            $(#[$docs])*
            $vis mod $module {
                enum Half { Top, Bottom }
                const GROUPED = box($low, 0, 0, 16, $sum * 2, 16);
                block Varied { half: $kind, age: $range } = match (half, age) { $arm => $body, _ => empty };
                $(block $name = box(0, 0, 0, 16, $height, 16);)*
            }
        }
    };
}

family! {
    /// Made by a macro.
    pub(crate) mod plates: Half, 0..=2, 1 + 3, -4, (Top, 1 | 2), { cube }; Carpet = 1, Slab = 16 / 2
}

#[test]
fn from_a_macro_of_the_users() {
    assert_eq!(
        plates::GROUPED,
        &crate::common::px(&[[-4, 0, 0, 16, 8, 16]])
    );
    assert_eq!(plates::Slab.shape().volume(), 0.5);
    let cubes: Vec<bool> = plates::Varied::STATES
        .map(|state| plates::COLLISION.shape(state).is_cube())
        .collect();
    assert_eq!(cubes, [false, true, true, false, false, false]);
}
