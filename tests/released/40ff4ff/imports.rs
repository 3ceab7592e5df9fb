//! What the importers gained.
#![cfg(feature = "import")]

blockshapes::shapes! {
    mod assets {
        const SEAT = model("tests/released/40ff4ff/data/bench.bbmodel", function = collision);
        const BENCH = model("tests/released/40ff4ff/data/bench.bbmodel", function = hitbox);
        const VASE = model("tests/released/40ff4ff/data/vase.bbmodel", meshes = skip);
        block Nothing = model("tests/released/40ff4ff/assets/demo/models/block/nothing.json");
        block Crate { size: 0..=2 } = blockstate("tests/released/40ff4ff/assets/demo/blockstates/crate.json");
        block Machine = blockstate("tests/released/40ff4ff/assets/demo/blockstates/machine.json", loader = ignore);
    }
}
use assets::*;

#[test]
fn projects() {
    assert_eq!(
        [SEAT, BENCH, VASE].map(|shape| shape.volume()),
        [0.5, 0.75, 0.25]
    );
}

#[test]
fn loaders_and_typed_variants() {
    assert!(Nothing.shape().is_empty());
    assert_eq!(
        [0, 1, 2].map(|size| Crate { size }.shape().volume()),
        [0.5, 0.25, 0.5]
    );
    assert_eq!(Machine.shape().volume(), 0.25);
}
