//! What a server does besides single queries: it builds masks, and runs ticks on several threads.

use std::hint::black_box;
use std::time::Instant;

use blockshapes::{SectionMask, ShapeMap};
use blockshapes_minecraft::Masks;
use blockshapes_minecraft::v26_1::{COLLISION, OakSlab, OakStairs, VERSION};
use blockshapes_peers::report::Report;
use blockshapes_peers::timing::quartiles;

use crate::level::{Level, index, local};
use crate::mobs::{Habitat, Mob, SERVER_MIX};
use crate::scenes::Scene;

const ROUNDS: usize = 15;
const ENTITIES: usize = 10_000;
const TICKS: u32 = 20;

pub fn run(habitat: &Habitat<'_>, report: &mut Report) {
    if report.wants("masks") {
        let scene = habitat.scene;
        let build =
            |states: &[u32]| SectionMask::new(&COLLISION, |local| states[index(local) as usize]);
        report.note(&masks(
            "masks of one layer",
            scene,
            build,
            |mask, local, state| mask.set(&COLLISION, local, state),
        ));
        let build = |states: &[u32]| Masks::new(&VERSION, |local| states[index(local) as usize]);
        report.note(&masks("masks of a level", scene, build, Masks::set));
    }
    if report.wants("fill") {
        report.note(&fills(habitat.scene));
    }
    if report.wants("threads") {
        report.note(&threads(habitat));
    }
}

fn seconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

/// From plain arrays, so that the game's own lookups cost next to nothing.
fn masks<M>(
    name: &str,
    scene: &Scene,
    build: impl Fn(&[u32]) -> M,
    set: impl Fn(&mut M, [u8; 3], u32),
) -> String {
    let mixed: Vec<&Vec<u32>> = scene
        .sections
        .values()
        .filter(|states| states.iter().any(|&state| state != states[0]))
        .collect();
    let rounds = (0..ROUNDS).map(|_| {
        seconds(|| {
            mixed
                .iter()
                .for_each(|states| drop(black_box(build(states))))
        })
    });
    let [low, median, high] =
        quartiles(rounds.collect()).map(|time| time * 1e6 / mixed.len() as f64);

    let mut mask = build(mixed[0]);
    let edits = seconds(|| {
        (0..1 << 20).for_each(|at: u32| {
            set(
                &mut mask,
                [at as u8, (at >> 8) as u8, (at >> 4) as u8],
                black_box(at % 3),
            )
        })
    });
    let set = edits * 1e9 / f64::from(1 << 20);
    format!(
        "{name}: {median:.1} us ({low:.1}-{high:.1}) to build each of {} mixed sections, and {set:.0} ns to set a cell",
        mixed.len()
    )
}

/// Into an empty map, from plain arrays: the scene's own sections, and two kinds that have no cube.
fn fills(scene: &Scene) -> String {
    let mixed: Vec<&Vec<u32>> = scene
        .sections
        .values()
        .filter(|states| states.iter().any(|&state| state != states[0]))
        .collect();
    let slabs = vec![OakSlab::default().state(); 4096];
    let mut random = fastrand::Rng::with_seed(1);
    let stairs = (0..4096).map(|_| random.u32(OakStairs::STATES)).collect();
    let time = |sections: &[&Vec<u32>], shift: i32| {
        let round = |_| {
            let mut map = ShapeMap::new();
            seconds(|| {
                for (at, states) in (0..).zip(sections) {
                    let block_at = |cell| COLLISION.at(states[index(local(cell)) as usize], cell);
                    map.fill([32 * at + shift, shift, shift], [16; 3], block_at)
                        .expect("it is in range");
                }
            })
        };
        quartiles((0..ROUNDS).map(round).collect())[1] * 1e6 / sections.len() as f64
    };
    format!(
        "fill: 4,096 cells take {:.1} us, {:.1} across eight sections, {:.1} of one slab and {:.1} of random stairs",
        time(&mixed, 0),
        time(&mixed, 8),
        time(&[&slabs; 64], 0),
        time(&[&stairs; 64], 0),
    )
}

/// All threads share one world.
fn threads(habitat: &Habitat<'_>) -> String {
    let level: &Level = habitat.level;
    let world = COLLISION.sections(|position| level.section(position));
    let spawned = habitat.spawn(&SERVER_MIX, ENTITIES);
    let tick_on = |threads: usize| {
        let mut mobs = spawned.clone();
        let tick_all = |share: &mut [Mob]| {
            share
                .iter_mut()
                .for_each(|mob| _ = black_box(mob.tick(&world)))
        };
        // The threads meet after each tick, as a server's would.
        let barrier = &std::sync::Barrier::new(threads);
        let time = seconds(|| {
            std::thread::scope(|scope| {
                for share in mobs.chunks_mut(ENTITIES / threads) {
                    scope.spawn(move || {
                        for _ in 0..TICKS {
                            tick_all(share);
                            barrier.wait();
                        }
                    });
                }
            });
        });
        time * 1e3 / f64::from(TICKS)
    };
    let rounds: Vec<[f64; 2]> = (0..ROUNDS).map(|_| [1, 2].map(tick_on)).collect();
    let [one, two] = [0, 1].map(|at| quartiles(rounds.iter().map(|round| round[at]).collect())[1]);
    let [low, ratio, high] = quartiles(rounds.iter().map(|[one, two]| one / two).collect());
    format!(
        "threads: a tick of {ENTITIES} mobs takes {one:.2} ms on one and {two:.2} ms on two ({ratio:.2}x, {low:.2}-{high:.2})"
    )
}
