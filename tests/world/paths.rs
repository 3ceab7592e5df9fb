//! Strides, against a `Controller` that really makes them. `PATH_TOWNS=3000 cargo test --release --test world paths` runs long.

use std::collections::BTreeMap;

use blockshapes::{
    Aabb, BlockSource, Controller, Foothold, Gait, QueryError, Shape, ShapeMap, Stride, StrideKind,
    World,
};
use blockshapes_minecraft::ChunkMap;
use blockshapes_minecraft::v26_1::{COLLISION, Stone, VERSION};
use fastrand::Rng;

use crate::common::px;
use crate::scene::erased;

const SIDES: [[f64; 2]; 8] = [
    [1., 0.],
    [-1., 0.],
    [0., 1.],
    [0., -1.],
    [1., 1.],
    [1., -1.],
    [-1., 1.],
    [-1., -1.],
];
const PLAYER: Gait = Gait::new(0.6, 1.8);

/// From a chicken to a golem, with some whose size is on the grid.
fn gait(random: &mut Rng) -> Gait {
    let sizes = [
        (0.4, 0.7),
        (0.6, 1.8),
        (0.6, 1.8),
        (0.6, 2.9),
        (0.9, 1.4),
        (0.5, 0.5),
        (1.0, 2.0),
        (1.4, 0.9),
        (1.4, 2.7),
    ];
    let (width, height) = random.choice(sizes).unwrap();
    let mut gait = Gait::new(width, height);
    gait.step_height = random.choice([0.6, 0.6, 0.6, 0.5, 1.0, 0.0]).unwrap();
    gait.jump_height = random.choice([1.25, 1.25, 1.0, 0.0, 3.0]).unwrap();
    gait.max_drop = random.choice([3.0, 3.0, 1.0, 0.0, 20.0]).unwrap();
    gait
}

/// Rough ground with things on it, pits, roofs and an upper floor. It lies across the corner of eight sections.
struct Town {
    corner: [i32; 3],
    states: BTreeMap<[i32; 3], u32>,
    obstacles: Vec<Aabb>,
}

impl Town {
    fn new(random: &mut Rng) -> Town {
        let things = [
            "oak_slab",
            "oak_slab",
            "oak_stairs",
            "oak_stairs",
            "oak_stairs",
            "white_carpet",
            "snow",
            "oak_fence",
            "oak_door",
            "oak_trapdoor",
            "ladder",
            "cauldron",
            "cobblestone_wall",
            "glass_pane",
            "chest",
            "soul_sand",
            "bamboo",
            "hopper",
            "lectern",
            "oak_fence_gate",
        ];
        let corner = random
            .choice([[-4, -3, -4], [12, 61, -20], [99_996, 13, -100_004]])
            .unwrap();
        let (clutter, roofs) = (
            random.choice([0, 10, 40, 90]).unwrap(),
            random.choice([0, 10, 40]).unwrap(),
        );
        let mut states = BTreeMap::new();
        for at in 0..64 {
            let ground = random
                .choice([2, 2, 2, 2, 2, 2, 3, 3, 4, 1, 0, -1, -5])
                .unwrap();
            let mut put = |y: i32, state: u32| {
                states.insert(
                    [corner[0] + at % 8, corner[1] + y, corner[2] + at / 8],
                    state,
                )
            };
            (-6..=ground).for_each(|y| _ = put(y, Stone.state()));
            for (y, percent) in [(ground + 1, clutter), (random.i32(4..7), roofs), (1, roofs)] {
                if random.u8(..100) < percent {
                    let thing = COLLISION.block(random.choice(things).unwrap()).unwrap();
                    let is_stone = y != ground + 1 && (clutter == 0 || random.bool());
                    put(
                        y,
                        if is_stone {
                            Stone.state()
                        } else {
                            random.u32(thing)
                        },
                    );
                }
            }
        }
        let mut town = Town {
            corner,
            states,
            obstacles: Vec::new(),
        };
        town.obstacles.extend(
            (random.u8(..4) == 0).then(|| Aabb::from_feet(town.point(random), 1.375, 0.5625)),
        );
        town
    }

    fn point(&self, random: &mut Rng) -> [f64; 3] {
        let offset = [
            1.0 + 6.0 * random.f64(),
            random.f64() * 6.0 + 1.0,
            1.0 + 6.0 * random.f64(),
        ];
        [0, 1, 2].map(|axis| f64::from(self.corner[axis]) + offset[axis])
    }

    fn state(&self, cell: [i32; 3]) -> u32 {
        self.states.get(&cell).copied().unwrap_or(0)
    }

    fn map(&self) -> ShapeMap {
        let mut map = ShapeMap::new();
        self.states
            .iter()
            .for_each(|(&cell, &state)| _ = map.set(COLLISION.at(state, cell)));
        map
    }
}

fn for_each_foothold(
    usual: u64,
    mut check: impl FnMut(&Town, &World<'_, &ShapeMap>, &Gait, Foothold, &str),
) {
    for seed in 0..std::env::var("PATH_TOWNS").map_or(usual, |count| count.parse().unwrap()) {
        let random = &mut Rng::with_seed(seed);
        let town = Town::new(random);
        let map = town.map();
        let world = map.world().with_boxes(&town.obstacles);
        for _ in 0..12 {
            let gait = gait(random);
            if let Some(from) = world.foothold(&gait, town.point(random)).unwrap() {
                check(
                    &town,
                    &world,
                    &gait,
                    from,
                    &format!("seed {seed}, {gait:?}, {from:?}"),
                );
            }
        }
    }
}

fn strides<'a>(
    world: &World<'_, impl BlockSource<'a>>,
    gait: &Gait,
    from: Foothold,
) -> Vec<Stride> {
    let mut all: Vec<Stride> = world.strides(gait, from).collect::<Result<_, _>>().unwrap();
    all.sort_by_key(|stride| stride.to);
    all
}

fn standing(gait: &Gait, at: Foothold) -> Controller {
    let mut body = Controller::new(Aabb::from_feet(at.feet(), gait.width, gait.height));
    (body.on_ground, body.step_height, body.snap_distance) =
        (true, gait.step_height, gait.step_height);
    body
}

/// What became of a body that made for the middle of a column.
#[derive(Debug, Default)]
struct Trip {
    has_arrived: bool,
    height: f64,
    was_blocked: bool,
    has_flown: bool,
}

/// With no gravity, the body goes level until it is there, and only then falls.
fn make_for<'a>(
    world: &World<'_, impl BlockSource<'a>>,
    mut body: Controller,
    [x, _, z]: [f64; 3],
    speed: f64,
    gravity: f64,
) -> Trip {
    let (mut trip, mut fall) = (Trip::default(), 0.0);
    for _ in 0..(2.0 / speed) as u32 + 60 {
        let [dx, dz] = [x - body.aabb.feet()[0], z - body.aabb.feet()[2]];
        let is_there = dx.abs().max(dz.abs()) < 1e-6;
        if is_there && body.on_ground {
            return Trip {
                has_arrived: true,
                height: body.aabb.min[1],
                ..trip
            };
        }
        fall = if body.on_ground { 0.0 } else { fall } + if is_there { 0.08 } else { gravity };
        // Rounding must not decide which axis is the longer, and so goes first.
        let [dx, dz] = [dx * (1.0 + 1e-8), dz].map(|part| part.clamp(-speed, speed));
        let advance = body.advance(world, [dx, -fall, dz], &[]).unwrap();
        assert!(!advance.is_crushed);
        trip.was_blocked |= advance.blocked[0] || advance.blocked[2];
        trip.has_flown |= !body.on_ground;
        if body.on_ground && advance.delta[0] == 0.0 && advance.delta[2] == 0.0 && !is_there {
            break;
        }
    }
    trip
}

#[test]
fn a_controller_that_follows_a_stride_arrives() {
    let mut counts = [0; 3];
    let mut strays = [0; 2];
    for_each_foothold(60, |_, world, gait, from, context| {
        let start = standing(gait, from);
        assert!(
            !world.overlaps(start.aabb).unwrap()
                && world.slide(start.aabb, [0.0, -0.1, 0.0]).unwrap().delta[1] > -1e-6,
            "{context}"
        );
        for Stride { to, kind, .. } in strides(world, gait, from) {
            let ([dx, rise, dz], mut body) = (
                [0, 1, 2].map(|axis| to.feet()[axis] - from.feet()[axis]),
                start,
            );
            assert!(SIDES.contains(&[dx, dz]));
            counts[kind as usize] += 1;
            if kind == StrideKind::Jump {
                assert!(rise > 0.0 && rise <= gait.jump_height + 1e-6, "{context}");
                body.advance(world, [0.0, rise, 0.0], &[]).unwrap();
            }
            let gravity = if kind == StrideKind::Jump { 0.0 } else { 0.08 };
            for speed in [0.01, 0.1, 0.215, 0.5] {
                let trip = make_for(world, body, to.feet(), speed, gravity);
                let is_there = trip.has_arrived && (trip.height - to.feet()[1]).abs() < 1e-6;
                let is_right = is_there && !(kind == StrideKind::Walk && trip.has_flown);
                // A fast body strays from a diagonal, and may miss a narrow foothold on the way.
                if dx != 0.0 && dz != 0.0 && speed > 0.01 {
                    strays[usize::from(is_right)] += 1;
                } else {
                    assert!(
                        is_right,
                        "{context}: {kind:?} to {to:?} at {speed}: {trip:?}"
                    );
                }
            }
        }
    });
    println!(
        "walks, jumps and drops: {counts:?}; fast diagonals that missed and arrived: {strays:?}"
    );
    assert!(strays[0] * 300 < strays[1], "{strays:?}");
    assert!(counts.iter().all(|&count| count > 100), "{counts:?}");
}

#[test]
fn each_column_that_a_controller_can_walk_straight_to_is_offered() {
    let (mut walks, mut ties) = (0, 0);
    for_each_foothold(30, |_, world, gait, from, context| {
        let (offered, [x, y, z]) = (strides(world, gait, from), from.feet());
        for [dx, dz] in SIDES {
            let trip = make_for(world, standing(gait, from), [x + dx, y, z + dz], 0.01, 0.08);
            if trip.has_arrived && !trip.was_blocked && !trip.has_flown {
                let is_it = |stride: &Stride| {
                    let [to_x, to_y, to_z] = stride.to.feet();
                    [to_x, to_z] == [x + dx, z + dz]
                        && (to_y - trip.height).abs() < 1e-6
                        && stride.kind == StrideKind::Walk
                };
                // At this width, one box may end exactly as the body meets another. The outcome then depends on where a tick ends.
                let is_offered = offered.iter().any(is_it);
                assert!(
                    is_offered || gait.width == 0.5,
                    "{context}: {:?} {trip:?}",
                    [dx, dz]
                );
                (walks, ties) = (walks + 1, ties + usize::from(!is_offered));
            }
        }
    });
    println!("{walks} walks, of which {ties} were left out at a tie");
    assert!(walks > 300 && ties * 1000 < walks, "{walks} {ties}");
}

/// An independent search for the jumps: each floor of the next column, tried with `cast`.
#[test]
fn each_floor_that_the_arc_of_a_jump_reaches_is_offered() {
    let mut jumps = 0;
    for_each_foothold(60, |town, world, gait, from, context| {
        let (offered, body) = (strides(world, gait, from), standing(gait, from).aabb);
        for [dx, dz] in SIDES {
            let shaft = body
                .translate([dx, 0.0, dz])
                .expand_towards([0.0, gait.jump_height, 0.0]);
            let parts = world
                .collisions(shaft)
                .flat_map(|block| block.unwrap().boxes())
                .chain(town.obstacles.clone());
            for top in parts
                .filter(|part| part.intersects(shaft.inflate(-1e-6)))
                .map(|part| part.max[1])
            {
                let (rise, risen) = (
                    top - body.min[1],
                    body.translate([0.0, top - body.min[1], 0.0]),
                );
                // The body is a little wider for the diagonals, on which a corner that it only touches may stop it.
                let spare = 1e-4 * (dx * dz).abs();
                let wide = Aabb::from_feet(risen.feet(), gait.width + spare - 1e-7, gait.height)
                    .translate([0.0, 1e-9, 0.0]);
                let is_clear = !world.overlaps(body.union(risen)).unwrap()
                    && world.cast(wide, [dx, 0.0, dz]).unwrap().is_none();
                if is_clear && rise <= gait.jump_height {
                    let end = risen.translate([dx, 0.0, dz]).feet();
                    let is_it = |stride: &Stride| {
                        (0..3).all(|axis| (stride.to.feet()[axis] - end[axis]).abs() < 1e-6)
                    };
                    assert_eq!(
                        offered.iter().filter(|stride| is_it(stride)).count(),
                        1,
                        "{context}: {end:?}"
                    );
                    jumps += 1;
                }
            }
        }
    });
    assert!(jumps > 300, "{jumps}");
}

#[test]
fn every_kind_of_world_gives_the_same_strides() {
    // With a speck beside every foothold, no side has only cubes. With 200 specks, nothing can be gathered.
    let (specks, mut compared) = (
        Shape::from_boxes((0..200).map(|at| {
            Aabb::pixels(0.0, 0.0, 0.0, 0.01, 0.01, 0.01).translate([
                f64::from(at) / 201.0,
                0.5,
                0.5,
            ])
        }))
        .unwrap(),
        0,
    );
    for_each_foothold(25, |town, world, gait, from, context| {
        let expected = strides(world, gait, from);
        let closure = COLLISION.world(erased(|cell| town.state(cell)));
        assert_eq!(
            strides(&closure.with_boxes(&town.obstacles), gait, from),
            expected,
            "{context}"
        );

        // Boxes that are buried in the ground under the body change no answer, but take other ways to it.
        let [x, y, z] = from.feet();
        let under = [x, y - 0.5, z].map(|at| at.floor() as i32);
        if COLLISION.shape(town.state(under)).is_cube() && y.fract() == 0.0 {
            for count in [1, 60, 200] {
                let buried = Vec::from_iter(
                    specks
                        .at(under)
                        .boxes()
                        .skip(100 - count / 2)
                        .take(count)
                        .chain(town.obstacles.clone()),
                );
                assert_eq!(
                    strides(&world.with_boxes(&buried), gait, from),
                    expected,
                    "{context}: {count}"
                );
                compared += 1;
            }
        }
        let mut straight = *gait;
        straight.has_diagonals = false;
        let is_straight = |stride: &&Stride| stride.to.feet()[0] == x || stride.to.feet()[2] == z;
        assert!(
            strides(world, &straight, from)
                .iter()
                .eq(expected.iter().filter(is_straight))
        );
    });
    assert!(compared > 100, "{compared}");
}

/// The height and the kind of each stride to the east, from the origin on a floor at y = 0.
fn eastward(gait: &Gait, blocks: &[([i32; 3], &str)]) -> Vec<(f64, StrideKind)> {
    let world = COLLISION.world(erased(|cell| {
        match blocks.iter().find(|block| block.0 == cell) {
            Some((_, text)) => COLLISION.state(text).unwrap(),
            None => Stone.state() * u32::from(cell[1] < 0),
        }
    }));
    let from = world.foothold(gait, [0.5, 0.0, 0.5]).unwrap().unwrap();
    let all = strides(&world, gait, from)
        .into_iter()
        .filter(|stride| [stride.to.feet()[0], stride.to.feet()[2]] == [1.5, 0.5]);
    all.map(|stride| (stride.to.feet()[1], stride.kind))
        .collect()
}

#[test]
fn doors_stairs_fences_and_floors() {
    use StrideKind::{Drop, Jump, Walk};
    for (block, expected) in [
        ("oak_door[facing=east,open=true]", &[(0.0, Walk)][..]),
        ("oak_door[facing=east,open=false]", &[]),
        ("oak_trapdoor[facing=north,open=true]", &[(0.0, Walk)]),
        ("oak_trapdoor", &[(0.1875, Walk)]),
        ("ladder[facing=north]", &[(0.0, Walk)]),
        ("white_carpet", &[(0.0625, Walk)]),
        ("oak_stairs[facing=east]", &[(1.0, Walk)]),
        ("oak_stairs[facing=west]", &[(1.0, Jump)]),
        ("oak_fence", &[]),
        ("oak_fence_gate[open=true]", &[(0.0, Walk)]),
    ] {
        assert_eq!(
            eastward(&PLAYER, &[([1, 0, 0], block)]),
            expected,
            "{block}"
        );
    }
    let pit = [-1, -2, -3, -4].map(|y| ([1, y, 0], "air"));
    assert_eq!(eastward(&PLAYER, &pit[..3]), [(-3.0, Drop)]);
    assert_eq!(eastward(&PLAYER, &pit), []);
    // There is no room on the slab, and none to jump.
    assert_eq!(
        eastward(&PLAYER, &[([1, 0, 0], "oak_slab"), ([1, 2, 0], "stone")]),
        []
    );
    assert_eq!(
        eastward(&PLAYER, &[([1, 0, 0], "stone"), ([0, 2, 0], "stone")]),
        []
    );
    let chicken = Gait::new(0.4, 0.7);
    assert_eq!(
        eastward(&chicken, &[([1, 0, 0], "oak_trapdoor[half=top]")]),
        [(0.0, Walk), (1.0, Jump)]
    );
}

#[test]
fn a_foothold_is_where_the_body_stands() {
    let mut map = ShapeMap::new();
    map.fill([-3, -1, -3], [4, 1, 7], |cell| Shape::cube().at(cell))
        .unwrap();
    map.set(Shape::cube().at([1, -300, 0]));
    for (x, block) in [(-1, "cauldron"), (-2, "oak_slab"), (-3, "oak_fence")] {
        map.set(COLLISION.at(COLLISION.state(block).unwrap(), [x, 0, 0]));
    }
    for (feet, expected) in [
        ([0.2, 40.0, 2.9], Some([0.5, 0.0, 2.5])),
        ([0.5, -0.001, 0.5], Some([0.5, 0.0, 0.5])),
        ([-0.5, 3.0, 0.5], Some([-0.5, 0.25, 0.5])),
        ([-1.5, 0.0, 0.5], Some([-1.5, 0.5, 0.5])),
        // The body hangs over the edge, and in the next case it has left the edge.
        ([1.2, 0.0, 0.5], Some([0.5, 0.0, 0.5])),
        ([1.4, 0.0, 0.5], Some([1.5, -299.0, 0.5])),
        // The body leans on the post of the fence, and in the next case it is in the post.
        ([-2.5, 0.0, 0.925], Some([-2.5, 0.0, 1.5])),
        ([-2.5, 0.0, 0.5], None),
        ([0.5, -1.0, 0.5], None),
        ([9.5, 0.0, 0.5], None),
    ] {
        assert_eq!(
            map.world()
                .foothold(&PLAYER, feet)
                .unwrap()
                .map(Foothold::feet),
            expected,
            "{feet:?}"
        );
    }
    let stale = map
        .world()
        .foothold(&PLAYER, [0.5, 0.0, 2.5])
        .unwrap()
        .unwrap();
    for block in [
        Shape::empty().at([0, -1, 2]),
        Shape::cube().at([0, 1, 2]),
        px(&[[0, 0, 0, 16, 1, 16]]).at([0, 0, 2]),
    ] {
        let mut changed = map.clone();
        changed.set(block);
        assert_eq!(strides(&changed.world(), &PLAYER, stale), []);
    }
}

#[test]
fn what_is_not_loaded_is_no_ground() {
    // There is air above a floor of two cells, and above what is not loaded.
    let mut map = ShapeMap::solid();
    map.fill([-8, 0, -8], [16, 8, 16], |cell| Shape::empty().at(cell))
        .unwrap();
    map.fill([0, -1, 0], [2, 1, 1], |cell| Shape::cube().at(cell))
        .unwrap();
    let from = map
        .world()
        .foothold(&PLAYER, [0.5, 0.0, 0.5])
        .unwrap()
        .unwrap();
    assert_eq!(
        Vec::from_iter(
            strides(&map.world(), &PLAYER, from)
                .iter()
                .map(|stride| stride.to.feet())
        ),
        [[1.5, 0.0, 0.5]]
    );
    assert_eq!(map.world().foothold(&PLAYER, [3.5, 0.0, 0.5]), Ok(None));

    struct Uniform(u32, blockshapes::SectionMask);
    impl blockshapes::Section for Uniform {
        fn state(&self, _: [u8; 3]) -> u32 {
            self.0
        }
        fn mask(&self) -> &blockshapes::SectionMask {
            &self.1
        }
    }
    let [air, stone] = [0, Stone.state()]
        .map(|state| Uniform(state, blockshapes::SectionMask::uniform(&COLLISION, state)));
    let sections = COLLISION.sections(erased(|[x, y, _]| {
        if y >= 0 {
            Some(&air)
        } else {
            (x >= 0).then_some(&stone)
        }
    }));
    assert_eq!(
        strides(&sections.with_missing_solid(), &PLAYER, from).len(),
        5
    );

    let mut chunks = ChunkMap::new(&VERSION);
    chunks.fill([0, -1, 0], |_| Stone.state()).unwrap();
    let level = chunks.level();
    let all = Vec::from_iter(level.collision(None).strides(&PLAYER, from));
    assert!(
        matches!(
            all[..],
            [Ok(_), Ok(_), Ok(_), Err(QueryError::NotLoaded { .. })]
        ),
        "{all:?}"
    );
}

#[test]
fn a_bad_gait_is_an_error() {
    let world = COLLISION.world(erased(|[x, y, _]| {
        Stone.state() * u32::from(y < 0 || x != 0 && y % 2 == 0)
    }));
    let from = world.foothold(&PLAYER, [0.5, 0.0, 0.5]).unwrap().unwrap();
    type Change = fn(&mut Gait);
    let changes: [(Change, QueryError); 6] = [
        (|gait| gait.width = f64::NAN, QueryError::NotFinite),
        (|gait| gait.height = -1.0, QueryError::Inverted),
        (|gait| gait.max_drop = f64::INFINITY, QueryError::NotFinite),
        (|gait| gait.step_height = 1e300, QueryError::OutOfRange),
        (|gait| gait.width = 1e6, QueryError::TooManyCells),
        (
            |gait| (gait.height, gait.jump_height) = (0.5, 25.0),
            QueryError::TooManyCells,
        ),
    ];
    for (change, error) in changes {
        let mut gait = PLAYER;
        change(&mut gait);
        assert_eq!(
            world.strides(&gait, from).last(),
            Some(Err(error)),
            "{gait:?}"
        );
    }
    assert_eq!(
        world.foothold(&PLAYER, [f64::NAN; 3]),
        Err(QueryError::NotFinite)
    );
}
