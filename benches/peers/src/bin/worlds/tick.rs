//! The rows of the single rules of a tick, for a server that has no `Level`.

use std::cell::LazyCell;

use blockshapes::Aabb;
use blockshapes_minecraft::v26_1::{COLLISION, EFFECTS, VERSION};
use blockshapes_peers::common_forms::{corners, digest};
use blockshapes_peers::report::Report;
use blockshapes_peers::timing::contender;

use crate::level::{Effects, Level};
use crate::list_tick::Registry;
use crate::mobs::{Habitat, Move, PLAYER, SERVER_MIX, STEP_HEIGHT};
use crate::stage::{Stage, lists, ours};

const SOUND: &str = "the move is sound";

/// An entity's eyes, and its width.
#[inline(always)]
fn head(aabb: Aabb) -> ([f64; 3], f32) {
    let ([x, y, z], [width, height, _]) = (aabb.feet(), aabb.size());
    ([x, y + 0.85 * height, z], width as f32)
}

#[inline(always)]
fn cell_digest(cell: [i32; 3]) -> f64 {
    digest(cell.map(f64::from), 1)
}

pub fn run(stage: &Stage, habitat: &Habitat<'_>, report: &mut Report) {
    let (level, count) = (&stage.level, report.inputs());
    let moves = LazyCell::new(|| habitat.moves(&SERVER_MIX, count));
    let registry = LazyCell::new(Registry::new);
    let solid = COLLISION.sections(|position| level.section(position));

    // Each move, with where it led.
    let walked = LazyCell::new(|| {
        let walk = |at: &Move| {
            (
                *at,
                solid
                    .walk(at.aabb, at.delta, STEP_HEIGHT, at.on_ground)
                    .expect(SOUND),
            )
        };
        moves.iter().map(walk).collect::<Vec<_>>()
    });
    ground(stage, habitat, &walked, &registry, report);

    // The moves again, as if the entities swam at the bottom of a sea.
    let flooded =
        LazyCell::new(|| Stage::new(&COLLISION, &habitat.scene.flooded(), stage.lists.clone()));
    for (label, is_flooded) in [("entered", false), ("entered, under water", true)] {
        report.row(label, || {
            let (stage, registry): (&Stage, &Registry) =
                (if is_flooded { &flooded } else { stage }, &registry);
            let level: &Level = &stage.level;
            let effects = EFFECTS.sections(|position| level.section(position).map(Effects));
            let mut all = vec![contender("sections", &walked, move |(at, walked)| {
                let mut sum = 0.0;
                for cell in VERSION.entered(&effects, at.aabb, at.delta, walked.delta) {
                    sum += cell_digest(cell.expect(SOUND));
                }
                sum
            })];
            all.extend(lists!(
                stage,
                &walked,
                ["list" = PLAIN, "bits" = BITS],
                |list, mut found, (at, walked)| {
                    list.entered::<false>(
                        registry,
                        corners(at.aabb),
                        at.delta,
                        walked.delta,
                        &mut found,
                    );
                    found
                        .iter()
                        .map(|&(_, cell)| cell_digest(cell))
                        .sum::<f64>()
                }
            ));
            all
        });
    }
    let heads =
        LazyCell::new(|| Vec::from_iter(walked.iter().map(|(_, walked)| head(walked.aabb))));
    report.row("is_in_wall", || {
        let (state_at, registry): (_, &Registry) = (|cell| level.state::<false>(cell), &registry);
        let mut all = ours!(stage, &heads, |world, &(eyes, width)| {
            VERSION.is_in_wall(&world, state_at, eyes, width) == Ok(true)
        });
        all.extend(lists!(
            stage,
            &heads,
            ["list" = PLAIN, "bits" = BITS],
            |list, &(eyes, width)| { list.is_in_wall(registry, eyes, width) }
        ));
        all
    });
}

/// Sneaking, the block underfoot and its friction, for the entities that are on the ground.
fn ground(
    stage: &Stage,
    habitat: &Habitat<'_>,
    walked: &impl std::ops::Deref<Target = Vec<(Move, blockshapes::Movement)>>,
    registry: &impl std::ops::Deref<Target = Registry>,
    report: &mut Report,
) {
    let count = report.inputs();
    let players = LazyCell::new(|| {
        let mut moves = habitat.moves(&[(PLAYER, 1)], count);
        moves.retain(|at| at.on_ground);
        moves
    });
    let list_sneaks = || {
        lists!(
            stage,
            &players,
            ["list" = PLAIN, "bits" = BITS],
            |list, at| { digest(list.sneak(corners(at.aabb), at.delta, STEP_HEIGHT), 0) }
        )
    };
    report.row("Version::sneak", || {
        let mut all = ours!(stage, &players, |world, at| {
            digest(
                VERSION
                    .sneak(&world, at.aabb, at.delta, STEP_HEIGHT, true, 0.0)
                    .expect(SOUND),
                0,
            )
        });
        all.extend(list_sneaks());
        all
    });
    report.row("World::sneak", || {
        let mut all = ours!(stage, &players, |world, at| {
            digest(world.sneak(at.aabb, at.delta, STEP_HEIGHT).expect(SOUND), 0)
        });
        all.extend(list_sneaks());
        all
    });

    let landed = LazyCell::new(|| {
        Vec::from_iter(
            walked
                .iter()
                .map(|&(_, walked)| walked)
                .filter(|walked| walked.on_ground),
        )
    });
    let list_supports = || {
        lists!(
            stage,
            &landed,
            ["list" = PLAIN, "bits" = BITS],
            |list, at| {
                list.supporting(corners(at.aabb), at.delta, false)
                    .map(cell_digest)
            }
        )
    };
    report.row("Version::supporting", || {
        let mut all = ours!(stage, &landed, |world, at| {
            VERSION
                .supporting(&world, at.aabb, at.delta)
                .expect(SOUND)
                .map(cell_digest)
        });
        all.extend(list_supports());
        all
    });
    report.row("World::supporting", || {
        let mut all = ours!(stage, &landed, |world, at| world
            .supporting(at.aabb)
            .expect(SOUND)
            .map(cell_digest));
        all.extend(list_supports());
        all
    });

    let supported = LazyCell::new(|| {
        let world = stage.map.world();
        let support = |at: &blockshapes::Movement| {
            (
                at.aabb,
                VERSION.supporting(&world, at.aabb, at.delta).expect(SOUND),
            )
        };
        Vec::from_iter(landed.iter().map(support))
    });
    report.row("friction_cell", || {
        let (state_at, registry): (_, &Registry) =
            (|cell| stage.level.state::<false>(cell), registry);
        let mut all = vec![contender("ours", &supported, move |&(aabb, supporting)| {
            f64::from(state_at(VERSION.friction_cell(
                state_at,
                aabb.feet(),
                supporting,
            )))
        })];
        all.extend(lists!(stage, &supported, ["list" = PLAIN], |list,
                                                                &(
            aabb,
            supporting,
        )| {
            f64::from(list.friction(registry, &corners(aabb), supporting))
        }));
        all
    });
}
