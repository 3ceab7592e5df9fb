//! The rows of explosions: how much of an entity on the ground a blast within 8 blocks can see.

use std::cell::Cell;

use blockshapes::Aabb;
use blockshapes_peers::report::Report;
use blockshapes_peers::timing::contender;
use fastrand::Rng;

use crate::list::PLAIN;
use crate::mobs::{Body, Gait, Habitat, ITEM, PLAYER};
use crate::stage::{Stage, lists, ours};

type Blast = (Aabb, [f64; 3]);

/// The height of the middle of a TNT's blast. A creeper's is on the ground itself.
const TNT: f64 = 0.06125;

pub fn run(stage: &Stage, habitat: &Habitat<'_>, report: &mut Report) {
    for (name, body, height, share) in [
        ("a player to TNT", PLAYER, TNT, 16),
        ("a player to a creeper", PLAYER, 0.0, 16),
        ("an item", ITEM, TNT, 16),
        (
            "a body of 4 x 4",
            Body(4.0, 4.0, Gait::Walks(0.2)),
            TNT,
            128,
        ),
    ] {
        let label = format!("exposure of {name}");
        if !report.wants(&label) {
            continue;
        }
        let blasts = blasts(stage, habitat, body, height, report.inputs() / share);
        report.row(&label, || {
            let mut all = ours!(stage, &blasts, |world, &(aabb, centre)| world
                .exposure(aabb, centre)
                .expect("the blast is sound"));
            all.extend(lists!(
                stage,
                &blasts,
                ["list" = PLAIN, "bits" = BITS],
                |list, &(aabb, centre)| {
                    share_seen(aabb, |from| list.raycast(from, centre).is_none())
                }
            ));
            let (list, state_at) = (stage.list::<PLAIN>(), cached(stage.level.states()));
            all.push(contender("cache", &blasts, move |&(aabb, centre)| {
                share_seen(aabb, |from| {
                    list.raycast_through(&state_at, from, centre).is_none()
                })
            }));
            all
        });
    }
}

/// Each is on the ground at a random place within 8 blocks of its entity.
fn blasts(
    stage: &Stage,
    habitat: &Habitat<'_>,
    body: Body,
    height: f64,
    count: usize,
) -> Vec<Blast> {
    let random = &mut Rng::with_seed(5);
    let world = stage.map.world();
    let moves = habitat.moves(&[(body, 1)], 8 * count);
    let blast = |aabb: Aabb| {
        let feet = aabb.feet();
        let above = [
            feet[0] + 16.0 * (random.f64() - 0.5),
            feet[1] + 8.0,
            feet[2] + 16.0 * (random.f64() - 0.5),
        ];
        let ground = world
            .raycast(above, [above[0], feet[1] - 8.0, above[2]])
            .ok()??;
        let [x, y, z] = ground.point;
        let is_near = (x - feet[0]).hypot(y - feet[1]).hypot(z - feet[2]) <= 8.0;
        (is_near && !ground.inside).then_some((aabb, [x, y + height, z]))
    };
    moves
        .iter()
        .filter(|at| at.on_ground)
        .map(|at| at.aabb)
        .filter_map(blast)
        .take(count)
        .collect()
}

/// The game's loop over its sample points.
#[inline(always)]
fn share_seen(aabb: Aabb, mut is_seen: impl FnMut([f64; 3]) -> bool) -> f64 {
    let size = aabb.size();
    let along = |axis: usize| {
        let step = 1.0 / (2.0 * size[axis] + 1.0);
        let shift = if axis == 1 {
            0.0
        } else {
            (1.0 - f64::from((1.0 / step) as i32) * step) / 2.0
        };
        let fractions = std::iter::successors(Some(0.0), move |fraction| Some(fraction + step));
        fractions
            .take_while(|&fraction| fraction <= 1.0)
            .map(move |fraction| aabb.min[axis] + fraction * size[axis] + shift)
    };
    let [xs, ys, zs] = [along(0), along(1), along(2)];
    let (mut seen, mut all) = (0, 0);
    for x in xs {
        for y in ys.clone() {
            for z in zs.clone() {
                seen += u32::from(is_seen([x, y, z]));
                all += 1;
            }
        }
    }
    f64::from(seen) / f64::from(all)
}

/// Remembers a block for each of 8 x 8 x 8 places, as Moonrise does around a blast. It is never cleared,
/// which is in the rival's favour.
fn cached(state_at: impl Fn([i32; 3]) -> u32) -> impl Fn([i32; 3]) -> u32 {
    let cache: Box<[Cell<(u64, u32)>; 512]> = Box::new([const { Cell::new((u64::MAX, 0)) }; 512]);
    #[inline(always)]
    move |cell @ [x, y, z]| {
        let slot = &cache[(x & 7 | (y & 7) << 3 | (z & 7) << 6) as usize];
        let key = crate::level::key(cell);
        if slot.get().0 != key {
            slot.set((key, state_at(cell)));
        }
        slot.get().1
    }
}
