//! Heights that Minecraft holds as `f32`s, which lie between the coordinates that a shape can have.

use blockshapes::Placed;

/// The block, moved by a hair so that its top is `height` above the floor of its cell.
pub(crate) fn with_height(block: Placed<'_>, height: f64) -> Placed<'_> {
    let error = block
        .shape()
        .bounds()
        .map_or(0.0, |bounds| height - bounds.max[1]);
    block.translate([0.0, error, 0.0])
}
