//! The rows of rays, and where a game casts them from.

use std::array::from_fn;
use std::cell::LazyCell;
use std::f64::consts::TAU;

use blockshapes_peers::common_forms::{list_digest, our_digest};
use blockshapes_peers::report::Report;
use blockshapes_peers::timing::contender;
use fastrand::Rng;

use crate::list::PLAIN;
use crate::mobs::{Habitat, PLAYER};
use crate::stage::{Stage, lists, ours};
use crate::{AZALEA_SHARE, LazyAzalea};

pub type Segment = [[f64; 3]; 2];

/// Draws a ray for a player whose feet are here.
type Caster = fn([f64; 3], &mut Rng) -> Segment;

/// Each has a name, and gets one input in so many.
const KINDS: [(&str, usize, Caster); 10] = [
    ("5 from the eyes", 1, |feet, random| {
        ray(eyes(feet), any_direction(random), 5.0)
    }),
    ("32 from the eyes", 2, |feet, random| {
        ray(eyes(feet), any_direction(random), 32.0)
    }),
    ("128 from the eyes", 2, |feet, random| {
        ray(eyes(feet), any_direction(random), 128.0)
    }),
    (FAR, 8, |[x, y, z], random| {
        let [dx, _, dz] = level_direction(random);
        let from = eyes([x, y + 12.0 * random.f64(), z]);
        ray(from, [dx, 0.1 * (random.f64() - 0.5), dz], 128.0)
    }),
    ("5 from the feet", 1, |feet, random| {
        ray(feet, any_direction(random), 5.0)
    }),
    ("32 from the feet", 2, |feet, random| {
        ray(feet, any_direction(random), 32.0)
    }),
    ("5 along the ground", 1, |feet, random| {
        ray(feet, level_direction(random), 5.0)
    }),
    ("5 between centres", 1, |feet, random| {
        between_centres(feet, 5.0, random)
    }),
    ("32 between centres", 2, |feet, random| {
        between_centres(feet, 32.0, random)
    }),
    ("5 straight down", 1, |feet, _| {
        ray(eyes(feet), [0.0, -1.0, 0.0], 5.0)
    }),
];

/// Only those of this kind that get 96 blocks, and end over the scene, are kept.
const FAR: &str = "128 over the land";

pub fn eyes([x, y, z]: [f64; 3]) -> [f64; 3] {
    [x, y + 1.62, z]
}

pub fn ray(from: [f64; 3], direction: [f64; 3], length: f64) -> Segment {
    [from, from_fn(|axis| from[axis] + direction[axis] * length)]
}

fn between_centres(feet: [f64; 3], length: f64, random: &mut Rng) -> Segment {
    ray(eyes(feet), any_direction(random), length).map(|end| end.map(|at| at.floor() + 0.5))
}

fn level_direction(random: &mut Rng) -> [f64; 3] {
    let (sin, cos) = (random.f64() * TAU).sin_cos();
    [cos, 0.0, sin]
}

/// Each direction is as likely as any other.
pub fn any_direction(random: &mut Rng) -> [f64; 3] {
    let y = 2.0 * random.f64() - 1.0;
    let [x, _, z] = level_direction(random).map(|part| part * (1.0 - y * y).sqrt());
    [x, y, z]
}

pub fn run(
    [collision, outline]: [&Stage; 2],
    habitat: &Habitat<'_>,
    azalea: &LazyAzalea<'_>,
    report: &mut Report,
) {
    let count = report.inputs();
    let players = LazyCell::new(|| habitat.moves(&[(PLAYER, 1)], count));
    let world = collision
        .level
        .table
        .sections(|position| collision.level.section(position));
    let gets_far = |&[from, to]: &Segment| {
        let [x, _, z] = to.map(|at| (at / 16.0).floor() as i32);
        collision.level.section([x, 4, z]).is_some()
            && world
                .raycast(from, to)
                .is_ok_and(|hit| hit.is_none_or(|hit| hit.t > 0.75))
    };
    for (name, share, cast) in KINDS {
        let rays = LazyCell::new(|| -> Vec<Segment> {
            let random = &mut Rng::with_seed(4);
            let all = players
                .iter()
                .cycle()
                .map(|at| cast(at.aabb.feet(), random));
            all.filter(|ray| name != FAR || gets_far(ray))
                .take(count / share)
                .collect()
        });
        let azalea = (report.is_timed() && !name.contains("feet")).then_some(azalea);
        rows(collision, name, &rays, azalea, report);
        if name == KINDS[0].0 {
            rows(outline, "5 at outlines", &rays, None, report);
        }
    }
}

fn rows(
    stage: &Stage,
    name: &str,
    rays: &impl std::ops::Deref<Target = Vec<Segment>>,
    azalea: Option<&LazyAzalea<'_>>,
    report: &mut Report,
) {
    let rivals = || {
        let lists = lists!(stage, rays, ["list" = PLAIN, "bits" = BITS], |list,
                                                                          &[
            from,
            to,
        ]| {
            list_digest(list.raycast(from, to), [from, to])
        });
        let few = &rays[..rays.len() / AZALEA_SHARE];
        let azalea = azalea.map(|azalea| contender("azalea", few, |&ray| azalea.raycast(ray)));
        lists.into_iter().chain(azalea)
    };
    report.row(&format!("raycast, {name}"), || {
        let mut all = ours!(stage, rays, |world, &[from, to]| our_digest(
            world.raycast(from, to).expect("the ray is sound")
        ));
        all.extend(rivals());
        all
    });
    report.row(&format!("crossed, {name}"), || {
        let mut all = ours!(stage, rays, |world, &[from, to]| our_digest(
            world.raycast_crossed(from, to).expect("the ray is sound")
        ));
        let (list, state_at) = (stage.list::<PLAIN>(), stage.level.states());
        all.push(contender("list by closure", rays, move |&[from, to]| {
            list_digest(list.raycast_through(&state_at, from, to), [from, to])
        }));
        all.extend(rivals());
        all
    });
}
