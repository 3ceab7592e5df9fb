//! The rows of Minecraft's whole ray, beside the `raycast_crossed` that it is built on.

use std::cell::LazyCell;

use blockshapes::{Hit, QueryError};
use blockshapes_minecraft::v26_1::{COLLISION, VERSION};
use blockshapes_minecraft::{Fluids, Shapes};
use blockshapes_peers::report::Report;
use blockshapes_peers::timing::{Contender, contender};
use fastrand::Rng;

use crate::level::{Level, Store};
use crate::mobs::{Habitat, PLAYER};
use crate::rays::{Segment, any_direction, eyes, ray};
use crate::stage::Stage;

#[inline(always)]
fn cell_of(hit: Result<Option<Hit>, QueryError>) -> Option<f64> {
    hit.expect("the ray is sound")
        .map(|hit| hit.cell.iter().sum::<i32>().into())
}

fn contenders<'a, const LOCKS: bool>(level: &'a Level, rays: &'a [Segment]) -> Vec<Contender<'a>> {
    let world = COLLISION.sections_in(Store::<LOCKS>(level));
    let state_at = |cell| level.state::<LOCKS>(cell);
    let clip_in = |name, fluids| {
        contender(name, rays, move |&[from, to]| {
            cell_of(VERSION.clip_in(&world, state_at, from, to, fluids))
        })
    };
    let clip = |name, fluids| {
        contender(name, rays, move |&[from, to]| {
            cell_of(VERSION.clip(state_at, from, to, Shapes::Collision, fluids))
        })
    };
    vec![
        contender("crossed", rays, move |&[from, to]| {
            cell_of(world.raycast_crossed(from, to))
        }),
        clip_in("clip_in", Fluids::None),
        clip("clip", Fluids::None),
        clip_in("clip_in with fluids", Fluids::Any),
        clip("clip with fluids", Fluids::Any),
    ]
}

pub fn run(stage: &Stage, habitat: &Habitat<'_>, report: &mut Report) {
    let count = report.inputs() / 4;
    let players = LazyCell::new(|| habitat.moves(&[(PLAYER, 1)], count));
    for length in [5.0, 32.0] {
        let rays = LazyCell::new(|| {
            let random = &mut Rng::with_seed(4);
            Vec::from_iter(
                players
                    .iter()
                    .map(|at| ray(eyes(at.aabb.feet()), any_direction(random), length)),
            )
        });
        report.row(&format!("clip, {length}"), || {
            contenders::<false>(&stage.level, &rays)
        });
        report.row(&format!("clip, {length}, behind locks"), || {
            contenders::<true>(&stage.level, &rays)
        });
    }
}
