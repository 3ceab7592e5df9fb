//! The rows of path finding: all the ways on from one place, and a whole search.

use std::cell::LazyCell;
use std::hash::Hash;

use blockshapes::{Aabb, BlockSource, Foothold, Gait, ShapeMap, World};
use blockshapes_minecraft::v26_1::COLLISION;
use blockshapes_peers::report::Report;
use blockshapes_peers::timing::contender;
use fastrand::Rng;
use pathfinding::directed::astar::astar;

use crate::mobs::Habitat;

const SIDES: [[i32; 2]; 8] = [
    [0, -1],
    [1, 0],
    [0, 1],
    [-1, 0],
    [1, -1],
    [1, 1],
    [-1, 1],
    [-1, -1],
];
const SEARCHES: usize = 24;
/// In columns.
const DISTANCE: i32 = 64;
const MOST_NODES: usize = 4096;

/// A rival's node: a column, and a height in 32nds of a block.
type Node = [i32; 3];

fn node_of(feet: [f64; 3]) -> Node {
    [
        feet[0].floor() as i32,
        (feet[1] * 32.0).round() as i32,
        feet[2].floor() as i32,
    ]
}

/// Adds a node to a sum, which does not depend on the order of the nodes.
fn digest(sum: &mut u32, [x, y, z]: Node) {
    *sum = sum.wrapping_add((x * 7 + y * 31 + z * 13).cast_unsigned());
}

fn by_strides<'a>(
    world: &World<'_, impl BlockSource<'a>>,
    gait: &Gait,
    from: Foothold,
    mut visit: impl FnMut(Foothold),
) {
    for stride in world.strides(gait, from) {
        visit(stride.expect("the query is sound").to);
    }
}

/// What a game writes without strides: it walks to each column in quarters, since stairs take two steps, and falls. If it is blocked, it jumps.
fn by_walks<'a>(
    world: &World<'_, impl BlockSource<'a>>,
    gait: &Gait,
    [x, y, z]: Node,
    mut visit: impl FnMut(Node),
) {
    let start = Aabb::from_feet(
        [f64::from(x) + 0.5, f64::from(y) / 32.0, f64::from(z) + 0.5],
        gait.width,
        gait.height,
    );
    let slide = |body: Aabb, delta: [f64; 3]| world.slide(body, delta).expect("the move is sound");
    for [dx, dz] in SIDES.map(|side| side.map(f64::from)) {
        let walked = (0..4).try_fold(start, |body, _| {
            let moved = world
                .walk(body, [dx / 4.0, -0.08, dz / 4.0], gait.step_height, true)
                .expect("the move is sound");
            (!moved.blocked[0] && !moved.blocked[2]).then_some(moved.aabb)
        });
        let jumped = || {
            let across = slide(
                slide(start, [0.0, gait.jump_height, 0.0]).aabb,
                [dx, 0.0, dz],
            );
            (!across.blocked[0] && !across.blocked[2]).then_some(across.aabb)
        };
        if let Some(body) = walked.or_else(jumped) {
            let fall = slide(
                body,
                [0.0, start.min[1] - body.min[1] - gait.max_drop - 0.001, 0.0],
            );
            if fall.on_ground {
                visit(node_of(fall.aabb.feet()));
            }
        }
    }
}

/// The usual path finder of a server or a bot, for a body two cells high. Each state is either passable or a cube.
fn by_cubes(is_solid: &impl Fn([i32; 3]) -> bool, [x, y, z]: Node, mut visit: impl FnMut(Node)) {
    let y = (y + 31) >> 5;
    let has_headroom = LazyCell::new(|| !is_solid([x, y + 2, z]));
    // For each straight side, whether its cells at the feet and at the head are solid.
    let mut straight = [[false; 2]; 4];
    for (side, [dx, dz]) in SIDES.into_iter().enumerate() {
        let at = |dy: i32| is_solid([x + dx, y + dy, z + dz]);
        let corners = if side < 4 {
            [[false; 2]; 2]
        } else {
            [straight[side - 4], straight[(side - 3) % 4]]
        };
        if corners[0][1] || corners[1][1] {
            continue;
        }
        let [feet, head] = [at(0), at(1)];
        if side < 4 {
            straight[side] = [feet, head];
        }
        let has_high_corners =
            || side < 4 || !(is_solid([x + dx, y + 2, z]) || is_solid([x, y + 2, z + dz]));
        let rise = match (feet, head) {
            (_, true) => None,
            (true, _) => (*has_headroom && !at(2) && has_high_corners()).then_some(1),
            _ if corners[0][0] || corners[1][0] => None,
            _ => (0..=3).map(|depth| -depth).find(|&dy| at(dy - 1)),
        };
        if let Some(rise) = rise {
            visit([x + dx, 32 * (y + rise), z + dz]);
        }
    }
}

/// The cost of the best way to the goal's column, or 0 if none is found among the most nodes. A straight stride costs 10.
fn search<N: Copy + Eq + Hash>(
    start: N,
    goal: [i32; 2],
    column: impl Fn(N) -> [i32; 2],
    around: impl Fn(N, &mut dyn FnMut(N)),
) -> u32 {
    let cost = |[x, z]: [i32; 2], [to_x, to_z]: [i32; 2]| {
        let [dx, dz] = [x.abs_diff(to_x), z.abs_diff(to_z)];
        10 * dx.max(dz) + 4 * dx.min(dz)
    };
    let mut expanded = 0;
    let successors = |&node: &N| {
        let mut next = Vec::with_capacity(8);
        expanded += 1;
        if expanded <= MOST_NODES {
            around(node, &mut |to| {
                next.push((to, cost(column(node), column(to))))
            });
        }
        next
    };
    let found = astar(
        &start,
        successors,
        |&node| cost(column(node), goal),
        |&node| column(node) == goal,
    );
    found.map_or(0, |(_, cost)| cost)
}

pub fn run(habitat: &Habitat<'_>, map: &ShapeMap, report: &mut Report) {
    let (level, count) = (habitat.level, report.inputs() / 8);
    let (world, states) = (
        COLLISION.sections(|position| level.section(position)),
        level.states(),
    );
    let closure = COLLISION.world(level.states());
    let solid =
        Vec::from_iter((0..COLLISION.len() as u32).map(|state| !COLLISION.shape(state).is_empty()));
    let is_solid = |cell: [i32; 3]| solid[states(cell) as usize];
    // A search goes from one place to the next, so these come in runs of neighbours too.
    let footholds = |gait: &Gait| {
        let (mut all, mut random) = (Vec::new(), Rng::with_seed(8));
        while all.len() < count {
            let [x, y, z] = habitat.ground[random.usize(..habitat.ground.len())].map(f64::from);
            let mut at = world
                .foothold(gait, [x + 0.5, y + 3.0, z + 0.5])
                .expect("the query is sound");
            for _ in 0..16 {
                let Some(from) = at else { break };
                all.push((from, node_of(from.feet())));
                at = random.choice(Vec::from_iter(
                    world.strides(gait, from).flatten().map(|stride| stride.to),
                ));
            }
        }
        all
    };
    let mut daring = Gait::new(0.6, 1.8);
    daring.max_drop = 20.0;
    for (label, gait) in [
        ("strides of a player", Gait::new(0.6, 1.8)),
        ("strides of a chicken", Gait::new(0.4, 0.7)),
        ("strides of a golem", Gait::new(1.4, 2.7)),
        ("strides with a drop of 20", daring),
    ] {
        let places = LazyCell::new(|| footholds(&gait));
        macro_rules! summed {
            ($name:literal, |$place:pat_param, $visit:ident| $around:expr) => {
                contender($name, &places, |&$place| {
                    let mut sum = 0;
                    let mut $visit = |node| digest(&mut sum, node);
                    $around;
                    sum
                })
            };
        }
        // This conversion is cheaper than `node_of`, and a real search with strides would need neither.
        let quickly = |to: Foothold| {
            let [x, y, z] = to.feet();
            [(x - 0.5) as i32, (y * 32.0) as i32, (z - 0.5) as i32]
        };
        report.row(label, || {
            let mut all = vec![
                summed!("sections", |(from, _), visit| by_strides(
                    &world,
                    &gait,
                    from,
                    |to| visit(quickly(to))
                )),
                summed!("map", |(from, _), visit| by_strides(
                    &map.world(),
                    &gait,
                    from,
                    |to| visit(quickly(to))
                )),
                summed!("closure", |(from, _), visit| by_strides(
                    &closure,
                    &gait,
                    from,
                    |to| visit(quickly(to))
                )),
                summed!("walks", |(_, node), visit| by_walks(
                    &world, &gait, node, &mut visit
                )),
            ];
            if gait == Gait::new(0.6, 1.8) {
                all.push(summed!("cubes", |(_, node), visit| by_cubes(
                    &is_solid, node, &mut visit
                )));
            }
            all
        });
    }

    let gait = Gait::new(0.6, 1.8);
    let column = |at: Foothold| [0, 2].map(|axis| (at.feet()[axis] - 0.5) as i32);
    let ours = |&(start, goal): &(Foothold, [i32; 2])| {
        search(start, goal, column, |at, visit| {
            by_strides(&world, &gait, at, visit)
        })
    };
    let trips = LazyCell::new(|| {
        let mut random = Rng::with_seed(9);
        let trips = footholds(&gait)
            .into_iter()
            .step_by(4)
            .map(|(start, [x, _, z])| {
                let (sin, cos) = (random.f64() * std::f64::consts::TAU).sin_cos();
                let [dx, dz] = [sin, cos].map(|part| (part * f64::from(DISTANCE)) as i32);
                (start, [x + dx, z + dz])
            });
        Vec::from_iter(trips.filter(|trip| ours(trip) != 0).take(SEARCHES))
    });
    report.row("strides in a search of 64 blocks", || {
        let flat = |[x, _, z]: Node| [x, z];
        vec![
            contender("sections", &trips, ours),
            contender("walks", &trips, move |&(start, goal)| {
                search(node_of(start.feet()), goal, flat, |at, visit| {
                    by_walks(&world, &gait, at, visit)
                })
            }),
            contender("cubes", &trips, move |&(start, goal)| {
                search(node_of(start.feet()), goal, flat, |at, visit| {
                    by_cubes(&is_solid, at, visit)
                })
            }),
        ]
    });
}
