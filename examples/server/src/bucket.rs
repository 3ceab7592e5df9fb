//! An empty bucket, whose ray stops at sources and passes through what flows.

use blockshapes_minecraft::blockshapes::QueryError;
use blockshapes_minecraft::v26_2::{Air, BubbleColumn, COLLISION, Lava, VERSION, Water};
use blockshapes_minecraft::{FluidKind, Fluids};

use crate::storage::Storage;

/// Takes the source that is in sight, if any is. Kelp and seagrass stop the ray, but keep their water.
pub fn fill(
    storage: &Storage,
    eyes: [f64; 3],
    target: [f64; 3],
) -> Result<Option<FluidKind>, QueryError> {
    let Some(hit) = storage.aim(eyes, target, Fluids::Sources)? else {
        return Ok(None);
    };
    let state = storage.state(hit.cell);
    let is_fluid = [Water::STATES, Lava::STATES, BubbleColumn::STATES]
        .iter()
        .any(|states| states.contains(&state));
    let drained = if is_fluid {
        Some(Air.state())
    } else {
        COLLISION.with(state, "waterlogged", "false").ok()
    };
    let source = VERSION.fluid(state).filter(|fluid| fluid.is_source);
    Ok(source
        .zip(drained)
        .and_then(|(source, drained)| storage.set(hit.cell, drained).then_some(source.kind)))
}
