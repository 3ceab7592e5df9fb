//! Times a character and a ray beside rapier's, and the manual's recipes. rapier's `Voxels` shape has only cubes, so
//! the ground is hills of those.

use blockshapes::{Aabb, Controller, Direction, Patch, Shape, ShapeMap};
use blockshapes_peers::common_forms::digest;
use blockshapes_peers::report::Report;
use blockshapes_peers::timing::contender;
use fastrand::Rng;
use rapier3d_f64::control::{CharacterAutostep, CharacterLength, KinematicCharacterController};
use rapier3d_f64::prelude::{ColliderBuilder, Cuboid, IVector, PhysicsWorld, Pose, Ray, Vector};

const SIDE: i32 = 128;
const SOUND: &str = "the query is sound";
/// rapier keeps a character this far from what it stands on.
const SKIN: f64 = 0.01;

type IsDrawn<'a> = &'a dyn Fn(&Patch) -> bool;

fn height([x, _, z]: [i32; 3]) -> i32 {
    (12.0 + 4.0 * (f64::from(x) / 9.0).sin() + 4.0 * (f64::from(z) / 13.0).cos()) as i32
}

fn shape_at(cell: [i32; 3]) -> &'static Shape {
    if cell[1] < height(cell) {
        Shape::cube()
    } else {
        Shape::empty()
    }
}

fn cells() -> impl Iterator<Item = [i32; 3]> {
    Aabb::new([0.0; 3], [SIDE, 32, SIDE].map(f64::from)).cells()
}

/// Players that walk, turn, and jump at each ledge, tick by tick: each as it was, and its move.
fn ticks(map: &ShapeMap, count: usize) -> Vec<(Controller, [f64; 3])> {
    let random = &mut Rng::with_seed(1);
    let mut ticks = Vec::new();
    while ticks.len() < count {
        let [x, z] = [0; 2].map(|_| 32.0 + 64.0 * random.f64());
        let dropped = map
            .world()
            .slide(Aabb::from_feet([x, 30.0, z], 0.6, 1.8), [0.0, -30.0, 0.0]);
        let mut player = Controller::new(dropped.expect(SOUND).aabb);
        let (sin, cos) = (random.f64() * std::f64::consts::TAU).sin_cos();
        let mut rise = 0.0;
        for _ in 0..64 {
            let delta = [0.2 * cos, rise - 0.08, 0.2 * sin];
            ticks.push((player, delta));
            let [x, y, z] = player
                .advance(&map.world(), delta, &[])
                .expect(SOUND)
                .blocked;
            rise = if y { 0.0 } else { delta[1] };
            if player.on_ground && (x || z) {
                rise = 0.5;
            }
        }
    }
    random.shuffle(&mut ticks);
    ticks
}

fn main() {
    let mut report = Report::from_arguments();
    if !report.start("hills of cubes") {
        return;
    }
    let mut map = ShapeMap::new();
    map.fill([0; 3], [SIDE as u32, 32, SIDE as u32], |cell| {
        shape_at(cell).at(cell)
    })
    .expect(SOUND);
    let world = map.world();
    let mut physics = PhysicsWorld::new();
    let voxels = Vec::from_iter(
        cells()
            .filter(|&cell| shape_at(cell).is_cube())
            .map(|[x, y, z]| IVector::new(x.into(), y.into(), z.into())),
    );
    physics.insert_collider(ColliderBuilder::voxels(Vector::ONE, &voxels), None);
    physics.step();
    let queries = physics.query_pipeline();
    let ticks = ticks(&map, report.inputs());

    let rapier = KinematicCharacterController {
        offset: CharacterLength::Absolute(SKIN),
        autostep: Some(CharacterAutostep {
            max_height: CharacterLength::Absolute(0.6),
            min_width: CharacterLength::Absolute(0.1),
            include_dynamic_bodies: false,
        }),
        snap_to_ground: Some(CharacterLength::Absolute(0.6)),
        ..KinematicCharacterController::default()
    };
    // With its skin, rapier's character is as large as ours.
    let cuboid = Cuboid::new(Vector::new(0.3, 0.9, 0.3) - SKIN);
    // Each answers whether the character has ended on the ground.
    report.row("Controller::advance", || {
        vec![
            contender("ours", &ticks, |&(mut player, delta)| {
                player.advance(&world, delta, &[]).is_ok() && player.on_ground
            }),
            contender("walk alone", &ticks, |&(player, delta)| {
                world
                    .walk(player.aabb, delta, 0.6, player.on_ground)
                    .expect(SOUND)
                    .on_ground
            }),
            contender("rapier", &ticks[..ticks.len() / 16], |&(player, delta)| {
                let pose = Pose::from_translation(player.aabb.center().into());
                rapier
                    .move_shape(0.05, &queries, &cuboid, &pose, delta.into(), |_| {})
                    .grounded
            }),
        ]
    });
    report.row("advance, among 8 lifts", || {
        vec![contender("ours", &ticks, move |&(mut player, delta)| {
            player.aabb = player.aabb.translate([0.0, 8.0, 0.0]);
            let deck = Aabb::from_feet(player.aabb.feet(), 1.0, 1.0).translate([0.1, -1.0, 0.0]);
            let lifts: [Aabb; 8] =
                std::array::from_fn(|index| deck.translate([index as f64, 0.0, 0.0]));
            let advance = player.advance(&world.with_boxes(&lifts), delta, &[[0.1, 0.0, 0.0]; 8]);
            digest(advance.expect(SOUND).delta, 0)
        })]
    });
    // What the defaults cost a game with `f64` positions, and what rounding costs one with `f32`s.
    let rounded = Vec::from_iter(ticks.iter().map(|&(mut player, delta)| {
        let centre = player.aabb.center().map(|at| f64::from(at as f32));
        player.aabb = Aabb::from_center(centre, [0.6, 1.8, 0.6]);
        (player, delta)
    }));
    let settings = [
        ("no setting", world, &ticks),
        ("with_tolerance", world.with_tolerance(1e-7), &ticks),
        ("f32 centres", world, &rounded),
    ];
    macro_rules! by_setting {
        ($label:literal, |$world:ident, $player:ident, $delta:pat_param| $query:expr) => {
            report.row($label, || {
                Vec::from(settings.map(|(name, $world, ticks)| {
                    contender(name, ticks, move |&($player, $delta)| $query)
                }))
            });
        };
    }
    by_setting!("slide, by setting", |world, player, delta| world
        .slide(player.aabb, delta)
        .expect(SOUND)
        .on_ground);
    by_setting!("walk, by setting", |world, player, delta| {
        world
            .walk(player.aabb, delta, 0.6, player.on_ground)
            .expect(SOUND)
            .on_ground
    });
    by_setting!("overlaps, by setting", |world, player, _| world
        .overlaps(player.aabb)
        .expect(SOUND));
    by_setting!("advance, by setting", |world, player, delta| {
        { player }.advance(&world, delta, &[]).expect(SOUND).blocked[1]
    });
    let random = &mut Rng::with_seed(3);
    let platforms = [0; 500].map(|_| {
        let [x, z] = [0; 2].map(|_| 400.0 * random.f64() - 136.0);
        Aabb::from_feet([x, 40.0 * random.f64(), z], 3.0, 0.5)
    });
    let platforms =
        platforms.map(
            |deck| match deck.intersects(Aabb::new([0.0; 3], [128.0, 32.0, 128.0])) {
                true => deck.translate([0.0, 40.0, 0.0]),
                false => deck,
            },
        );
    report.row("advance, with distant platforms that move", || {
        Vec::from(
            [("none", 0), ("20", 20), ("500", 500)].map(|(name, count)| {
                let (platforms, moves) = (&platforms[..count], vec![[0.1, 0.0, 0.0]; count]);
                contender(name, &ticks, move |&(mut player, delta)| {
                    let world = world.with_boxes(std::hint::black_box(platforms));
                    player.advance(&world, delta, &moves).is_ok() && player.on_ground
                })
            }),
        )
    });
    report.row("contacts", || {
        vec![contender("ours", &ticks, |(player, _)| {
            world
                .contacts(player.aabb)
                .flatten()
                .map(|contact| contact.area)
                .sum::<f64>()
        })]
    });
    for depth in [0.0, 0.1, 3.0] {
        report.row(&format!("nearest_free, {depth} deep"), || {
            vec![contender(
                "ours",
                &ticks[..ticks.len() / 16],
                move |(player, _)| {
                    let free = world.nearest_free(
                        player.aabb.translate([0.0, -depth, 0.0]),
                        Aabb::new([-8.0; 3], [8.0; 3]),
                    );
                    free.expect(SOUND).map(|delta| digest(delta, 0))
                },
            )]
        });
    }
    for length in [5.0, 32.0] {
        let random = &mut Rng::with_seed(2);
        let ray = |(player, _): &(Controller, _)| {
            let [x, y, z] = [0; 3].map(|_| random.f64() - 0.5);
            (
                Vector::from(player.aabb.center()) + Vector::Y * 0.72,
                Vector::new(x, y, z).normalize() * length,
            )
        };
        let rays = Vec::from_iter(ticks.iter().map(ray));
        report.row(&format!("raycast, {length}"), || {
            vec![
                contender("ours", &rays, |&(from, delta)| {
                    world
                        .raycast(from, from + delta)
                        .expect(SOUND)
                        .map(|hit| hit.t)
                }),
                contender("rapier", &rays, |&(from, delta)| {
                    queries
                        .cast_ray_and_get_normal(&Ray::new(from, delta), 1.0, true)
                        .map(|(_, hit)| hit.time_of_impact)
                }),
            ]
        });
    }
    report.row("meshing a chunk of 32", || {
        let kept: Vec<Patch> = Shape::cube().surface().collect();
        let shapes = Vec::from_iter(Aabb::new([-1.0; 3], [33.0; 3]).cells().map(shape_at));
        let count = move |patches: &dyn Fn(IsDrawn) -> usize| {
            let mut count = 0;
            for [x, y, z] in Aabb::new([1.0; 3], [33.0; 3]).cells() {
                let at = |[dx, dy, dz]: [i32; 3]| {
                    shapes[(x + dx + 34 * (z + dz + 34 * (y + dy))) as usize]
                };
                let is_hidden = |side: Direction| at([0; 3]).hidden_by(at(side.offset()), side);
                if !at([0; 3]).is_empty() {
                    count += patches(&|patch| !patch.cull.is_some_and(is_hidden));
                }
            }
            count as f64
        };
        let again = count.clone();
        vec![
            contender("the recipe", &[()], move |()| {
                count(&|shows| kept.iter().filter(|patch| shows(patch)).count())
            }),
            contender("surface each time", &[()], move |()| {
                again(&|shows| Shape::cube().surface().filter(shows).count())
            }),
        ]
    });
}
