//! Moves and rays through whole worlds. parry has no such queries.

mod azalea;
mod floors;
mod level;
mod list;
mod mobs;
mod scenes;
mod upkeep;

use std::cell::LazyCell;

use blockshapes::{Aabb, Movement, QueryError, StepRule};
use fastrand::Rng;

use crate::Report;
use crate::rivals::{corners, read_lists};
use crate::single::{digest, list_digest, our_digest};
use crate::table::saved::COLLISION;
use crate::timing::{INPUTS, contender};
use azalea::Azalea;
use floors::{cells_alone, cells_asked, recorded};
use level::Level;
use list::ListWorld;
use mobs::{Move, STEP_HEIGHT, Segment};

pub const REAL: &str = "the real world";
pub const CHARTED: [&str; 6] = [
    "slide",
    "walk",
    "overlaps",
    "ray of 5",
    "ray of 32",
    "ray of 128",
];

const MOBS: usize = 2048;
/// azalea is slow enough that it gets only one input in this many.
const AZALEA_SHARE: usize = 16;

pub fn run(report: &mut Report) {
    for (name, scene) in [
        (REAL, scenes::real as fn() -> Level),
        ("the town", scenes::town),
    ] {
        if report.start(name) {
            let level = scene();
            queries(&level, report);
            upkeep::run(&level, report);
        }
    }
}

fn moved(movement: Result<Movement, QueryError>) -> f64 {
    digest(movement.expect("the move is sound").delta, 0)
}

fn queries(level: &Level, report: &mut Report) {
    let lists = read_lists(
        &COLLISION,
        include_str!("../../../../target/minecraft-data/pc/1.19.4/blockCollisionShapes.json"),
    );
    let sections = COLLISION.sections(|position| level.section(position));
    let closure = COLLISION.world(level.states());
    let plain = || ListWorld::<false>::new(level, &lists);
    let flagged = || ListWorld::<true>::new(level, &lists);
    let azalea = LazyCell::new(|| Azalea::new(level));

    // Tick by tick, as a server makes them.
    let mut mobs = mobs::spawn(level, &sections, MOBS);
    let moves: Vec<Move> = (0..INPUTS)
        .map(|at| mobs[at % MOBS].tick(&sections))
        .collect();
    let few = &moves[..INPUTS / AZALEA_SHARE];
    let in_the_way = recorded(&moves, |at| {
        let blocks = sections.collisions(at.aabb.expand_towards(at.delta));
        blocks.flatten().map(|block| block.cell()).collect()
    });
    let told: Vec<_> = moves.iter().zip(in_the_way).collect();
    report.row("slide", || {
        let mut all_knowing = plain();
        let state_at = level.states();
        let mut plain = plain();
        let mut flagged = flagged();
        vec![
            contender("sections", &moves, |at| {
                moved(sections.slide(at.aabb, at.delta))
            }),
            contender("closure", &moves, |at| {
                moved(closure.slide(at.aabb, at.delta))
            }),
            contender("list", &moves, move |at| {
                digest(plain.slide(corners(at.aabb), at.delta), 0)
            }),
            contender("flagged", &moves, move |at| {
                digest(flagged.slide(corners(at.aabb), at.delta), 0)
            }),
            contender("azalea", few, |at| {
                digest(azalea.slide(at.aabb, at.delta), 0)
            }),
            contender("list, told where", &told, move |(at, cells)| {
                digest(
                    all_knowing.slide_among(cells, &state_at, corners(at.aabb), at.delta),
                    0,
                )
            }),
        ]
    });
    report.row("walk", || {
        let mut plain = plain();
        let mut flagged = flagged();
        let step = STEP_HEIGHT as f32;
        vec![
            contender("sections", &moves, |at| {
                moved(sections.walk(at.aabb, at.delta, STEP_HEIGHT, at.on_ground))
            }),
            contender("closure", &moves, |at| {
                moved(closure.walk(at.aabb, at.delta, STEP_HEIGHT, at.on_ground))
            }),
            contender("list", &moves, move |at| {
                digest(
                    plain.walk(corners(at.aabb), at.delta, step, at.on_ground),
                    0,
                )
            }),
            contender("flagged", &moves, move |at| {
                digest(
                    flagged.walk(corners(at.aabb), at.delta, step, at.on_ground),
                    0,
                )
            }),
        ]
    });

    report.row("walk, the older rule", || {
        let sections = sections.with_step_rule(StepRule::Legacy);
        let mut walker = azalea.walker();
        vec![
            contender("sections", &moves, move |at| {
                let moved = sections.walk(at.aabb, at.delta, STEP_HEIGHT, at.on_ground);
                digest(moved.expect("the move is sound").aabb.feet(), 0)
            }),
            contender("azalea", few, move |at| digest(walker(at), 0)),
        ]
    });

    // Is there room where the mob wants to go?
    let ahead = |at: &Move| at.aabb.translate([at.delta[0], 0.0, at.delta[2]]);
    let boxes: Vec<Aabb> = moves.iter().map(ahead).collect();
    let cells = recorded(&boxes, |&aabb| {
        cells_asked(level, |state_at| {
            _ = COLLISION.world(state_at).overlaps(aabb)
        })
    });
    report.row("overlaps", || {
        let plain = plain();
        let flagged = flagged();
        vec![
            contender("sections", &boxes, |&aabb| {
                sections.overlaps(aabb) == Ok(true)
            }),
            contender("closure", &boxes, |&aabb| {
                closure.overlaps(aabb) == Ok(true)
            }),
            contender("list", &boxes, move |&aabb| plain.overlaps(corners(aabb))),
            contender("flagged", &boxes, move |&aabb| {
                flagged.overlaps(corners(aabb))
            }),
            contender("azalea", &boxes[..few.len()], |&aabb| azalea.overlaps(aabb)),
            cells_alone(level, &cells),
        ]
    });

    for (label, rays) in rays(level, &moves) {
        let hits = rays
            .iter()
            .filter(|&&[from, to]| sections.raycast(from, to) != Ok(None));
        report.note(&format!(
            "{label}: {}% hit",
            100 * hits.count() / rays.len()
        ));
        let cells = recorded(&rays, |&[from, to]| {
            cells_asked(level, |state_at| {
                _ = COLLISION.world(state_at).raycast(from, to)
            })
        });
        report.row(label, || {
            let plain = plain();
            vec![
                contender("sections", &rays, |&[from, to]| {
                    our_digest(sections.raycast(from, to).expect("the ray is sound"))
                }),
                contender("closure", &rays, |&[from, to]| {
                    our_digest(closure.raycast(from, to).expect("the ray is sound"))
                }),
                contender("list", &rays, move |&[from, to]| {
                    list_digest(plain.raycast(from, to), [from, to])
                }),
                contender("azalea", &rays[..rays.len() / AZALEA_SHARE], |&ray| {
                    azalea.raycast(ray)
                }),
                cells_alone(level, &cells),
            ]
        });
        report.row(&format!("crossed {label}"), || {
            let [plain, through] = [plain(), plain()];
            let state_at = level.states();
            vec![
                contender("sections", &rays, |&[from, to]| {
                    our_digest(
                        sections
                            .raycast_crossed(from, to)
                            .expect("the ray is sound"),
                    )
                }),
                contender("closure", &rays, |&[from, to]| {
                    our_digest(closure.raycast_crossed(from, to).expect("the ray is sound"))
                }),
                contender("list by closure", &rays, move |&[from, to]| {
                    list_digest(through.raycast_through(&state_at, from, to), [from, to])
                }),
                contender("list", &rays, move |&[from, to]| {
                    list_digest(plain.raycast(from, to), [from, to])
                }),
                contender("azalea", &rays[..rays.len() / AZALEA_SHARE], |&ray| {
                    azalea.raycast(ray)
                }),
            ]
        });
    }
}

/// Two kinds from the mobs' eyes in any direction, and a long one across the world from above them,
/// which gets at least 96 blocks.
fn rays(level: &Level, moves: &[Move]) -> [(&'static str, Vec<Segment>); 3] {
    let random = &mut Rng::with_seed(4);
    let mut from_eyes = |count: usize, length: f64| {
        let ray = |at: &Move| mobs::ray(at.eyes(), mobs::any_direction(random), length);
        moves[..count].iter().map(ray).collect()
    };
    let short = from_eyes(INPUTS, 5.0);
    let medium = from_eyes(INPUTS / 2, 32.0);
    let area = mobs::area(level);
    let across = |at: &Move| {
        let [x, y, z] = at.eyes();
        let [to_x, to_z] = mobs::somewhere(area, random);
        let rise = (random.f64() - 0.5) * 0.1 * (to_x - x).hypot(to_z - z);
        mobs::ray(
            [x, y + 12.0 * random.f64(), z],
            [to_x - x, rise, to_z - z],
            128.0,
        )
    };
    let world = COLLISION.sections(|position| level.section(position));
    let gets_far = |&[from, to]: &Segment| {
        world
            .raycast(from, to)
            .is_ok_and(|hit| hit.is_none_or(|hit| hit.t > 0.75))
    };
    let long = moves
        .iter()
        .map(across)
        .filter(gets_far)
        .take(INPUTS / 8)
        .collect();
    [
        ("ray of 5", short),
        ("ray of 32", medium),
        ("ray of 128", long),
    ]
}
