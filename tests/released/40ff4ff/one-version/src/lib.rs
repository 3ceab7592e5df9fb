//! The Minecraft package, with one version and without `structs`.
#![cfg(test)]

use blockshapes_minecraft::v26_2 as version;

#[path = "../../minecraft.rs"]
mod minecraft;

/// If the package had these names too, they would be ambiguous.
mod own {
    pub struct Stone;
    pub mod v26_1 {
        pub const STATES: usize = 29_873;
    }
}

#[test]
fn what_is_off_is_absent() {
    use blockshapes_minecraft::v26_2::*;
    use blockshapes_minecraft::*;
    use own::*;

    let Stone = Stone;
    assert!(COLLISION.len() > v26_1::STATES && v26_2::VERSION.name() == "26.2");
    assert!(REACH.max[1] >= 1.5 && SCAFFOLDING_FLOOR.volume() < POWDER_SNOW_LANDING.volume());
}
