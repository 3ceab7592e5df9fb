//! What it costs to touch every state for the first time. It is a program of its own because
//! counting allocations would slow azalea in the other benchmarks.

#[path = "../table.rs"]
mod table;

use std::hint::black_box;
use std::time::Instant;

use azalea_block::BlockState;
use azalea_physics::collision::BlockWithShape;
use table::minecraft::COLLISION;

fn measure(name: &str, is_empty: impl Fn(u32) -> bool) {
    let start = Instant::now();
    let counted = allocation_counter::measure(|| {
        black_box(
            (0..COLLISION.len() as u32)
                .filter(|&state| is_empty(black_box(state)))
                .count(),
        );
    });
    println!(
        "start-up, {name}: {:.2?}, {} allocations",
        start.elapsed(),
        counted.count_total
    );
}

fn main() {
    measure("ours", |state| COLLISION.shape(state).is_empty());
    measure("azalea", |state| {
        BlockState::try_from(state).is_ok_and(|state| state.collision_shape().is_empty())
    });
}
