//! Movement and rays through a world.

mod common;

use std::cell::Cell;

use blockshapes::{Aabb, Direction, Placed, Shape, World};
use blockshapes_minecraft::v26_1::{self, COLLISION};
use common::{aabb, assert_near, px, rules};
use fastrand::Rng;

fn player(feet: [f64; 3]) -> Aabb {
    Aabb::from_feet(feet, 0.6, 1.8)
}

/// These shapes in these cells, on a floor at y = 0.
fn scene<'a>(
    blocks: &'a [([i32; 3], &'a Shape)],
) -> World<'static, impl Fn([i32; 3]) -> Placed<'a>> {
    World::new(v26_1::REACH, move |cell| {
        let ground = if cell[1] < 0 {
            Shape::cube()
        } else {
            Shape::empty()
        };
        blocks
            .iter()
            .find(|block| block.0 == cell)
            .map_or(ground, |block| block.1)
            .at(cell)
    })
}

/// An endless world in which `percent` of the cells hold a random real block.
fn random_state(seed: u64, percent: u8) -> impl Fn([i32; 3]) -> u32 + Copy {
    move |[x, y, z]| {
        let mut random = Rng::with_seed(
            seed ^ (x as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15)
                ^ (y as u64) << 40
                ^ (z as u64).wrapping_mul(0x2545_f491),
        );
        if random.u8(..100) < percent {
            random.u32(..COLLISION.len() as u32)
        } else {
            0
        }
    }
}

/// Every block within two cells of `region`.
fn around(region: Aabb, state_at: impl Fn([i32; 3]) -> u32) -> Vec<Placed<'static>> {
    let range =
        |axis: usize| region.min[axis].floor() as i32 - 2..=region.max[axis].floor() as i32 + 2;
    let cells = range(0).flat_map(|x| range(1).flat_map(move |y| range(2).map(move |z| [x, y, z])));
    cells
        .map(|cell| COLLISION.at(state_at(cell), cell))
        .collect()
}

fn vector(random: &mut Rng, size: f64) -> [f64; 3] {
    [0; 3].map(|_| (random.f64() * 2.0 - 1.0) * size)
}

#[test]
fn nothing_falls_through_a_fence_and_rays_find_its_top() {
    let post = px(&[[6, 0, 6, 10, 24, 10]]);
    let blocks = [([0, 0, 0], &post)];
    let landed = scene(&blocks)
        .slide(player([0.5, 1.55, 0.5]), [0.0, -0.1, 0.0])
        .unwrap();
    assert_near(landed.delta, [0.0, -0.05, 0.0], 1e-15);
    assert_eq!(
        (landed.on_ground, landed.blocked),
        (true, [false, true, false])
    );
    let hit = scene(&blocks)
        .raycast([-1.0, 1.25, 0.5], [2.0, 1.25, 0.5])
        .unwrap()
        .unwrap();
    assert_eq!(
        (hit.point[0], hit.face, hit.cell),
        (0.375, Direction::West, [0, 0, 0])
    );
}

#[test]
fn nothing_creeps_into_a_wall_at_a_power_of_two() {
    for edge in [2, 32, 512, 8192] {
        let blocks = [([edge - 1, 0, 0], Shape::cube())];
        let mut x = f64::from(edge) + 0.3;
        for _ in 0..100 {
            x += scene(&blocks)
                .slide(player([x, 0.0, 0.5]), [-0.1, 0.0, 0.0])
                .unwrap()
                .delta[0];
            assert!((x - 0.3 - f64::from(edge)).abs() < 1e-9, "{x}");
        }
    }
}

#[test]
fn a_player_stops_where_the_game_does() {
    let blocks = [([5, 0, 0], Shape::cube())];
    let entity = Aabb::from_feet([4.0, 0.0, 0.5], 2.0 * 0.300_000_011_920_928_96, 1.8);
    assert_eq!(
        4.0 + scene(&blocks).slide(entity, [1.0, 0.0, 0.0]).unwrap().delta[0],
        4.699_999_988_079_071
    );
}

#[test]
fn steps_go_up_slabs_and_under_ceilings() {
    let slab = px(&[[0, 0, 0, 16, 8, 16]]);
    let carpet = px(&[[0, 0, 0, 16, 1, 16]]);
    let cube = Shape::cube();
    let mut blocks = vec![([1, 0, 0], &slab)];
    blocks.extend((0..6).map(|index| ([index % 2, index / 2, 1], cube)));
    let obstacles = [
        aabb([1.0, 0.0, 0.0, 2.0, 0.5, 1.0]),
        aabb([0.0, 0.0, 1.0, 2.0, 3.0, 2.0]),
    ];
    for world in [
        scene(&blocks).with_boxes(&[]),
        scene(&[]).with_boxes(&obstacles),
    ] {
        let walk = |step| {
            world
                .walk(player([0.7, 0.0, 0.7]), [0.2, -0.08, 0.1], step, true)
                .unwrap()
        };
        assert_near(walk(0.6).delta, [0.2, 0.5, 0.0], 1e-15);
        assert_eq!(
            (walk(0.6).on_ground, walk(0.6).blocked),
            (true, [false, true, true])
        );
        assert_near(walk(0.6).aabb.feet(), [0.9, 0.5, 0.7], 1e-15);
        assert_near(walk(0.4).delta, [0.0; 3], 1e-15);
    }
    let low_room = [([1, 0, 0], &carpet), ([0, 2, 0], cube), ([1, 2, 0], cube)];
    let walked = scene(&low_room)
        .walk(player([0.7, 0.0, 0.5]), [0.2, -0.08, 0.0], 0.6, true)
        .unwrap();
    assert_near(walked.delta, [0.2, 0.0625, 0.0], 1e-15);
}

#[test]
fn a_game_with_f32_positions_needs_the_documented_tolerance() {
    let walls_passed = |tolerance: f64| {
        let passes = |&wall: &i32| {
            let blocks = [([wall, 0, 0], Shape::cube())];
            let world = scene(&blocks).with_tolerance(tolerance);
            let step = |x: f32, _| {
                (f64::from(x)
                    + world
                        .slide(player([x.into(), 0.0, 0.5]), [0.2, -0.08, 0.0])
                        .unwrap()
                        .delta[0]) as f32
            };
            (0..12).fold(wall as f32 - 1.0, step) > wall as f32
        };
        (1..=1000).filter(passes).count()
    };
    assert_eq!(walls_passed(f64::from(f32::EPSILON) * 1000.0), 0);
    assert!(walls_passed(1e-7) > 500);
}

#[test]
fn moves_match_the_plain_rules_among_real_blocks() {
    let mut random = Rng::with_seed(1);
    let mut steps = 0;
    for case in 0..3000 {
        let state_at = random_state(case, [15, 40, 100][case as usize % 3]);
        // Giants touch more blocks than a query keeps on its stack.
        let (width, height) = if case % 10 == 0 {
            (3.5, 3.0)
        } else {
            (0.6, 0.9)
        };
        let entity = Aabb::from_feet(vector(&mut random, 50.0), width, height);
        let delta = vector(&mut random, 0.9);
        let step = random.f64() * 1.2;
        let on_ground = random.bool();
        let boats = [Aabb::from_feet(entity.feet(), 1.0, 0.5).translate(vector(&mut random, 2.0))];
        let mut solids: Vec<Vec<Aabb>> = around(entity, state_at)
            .iter()
            .map(|block| block.boxes().collect())
            .collect();
        solids.push(boats.to_vec());

        let world = COLLISION.world(state_at).with_boxes(&boats);
        let slid = world.slide(entity, delta).unwrap();
        let walked = world.walk(entity, delta, step, on_ground).unwrap();
        let expected = rules::slide(&solids.concat(), entity, delta);
        assert_eq!(
            world.overlaps(entity),
            Ok(rules::overlaps(&solids.concat(), entity))
        );
        assert_near(slid.delta, expected, 1e-12);
        assert_eq!(
            slid.blocked,
            [0, 1, 2].map(|axis| expected[axis] != delta[axis])
        );
        assert_near(
            walked.delta,
            rules::walk(&solids, entity, delta, step, on_ground),
            1e-12,
        );
        assert_near(walked.aabb.min, entity.translate(walked.delta).min, 1e-12);
        steps += usize::from(walked != slid);
    }
    assert!(steps > 100, "only {steps} cases stepped up");
}

#[test]
fn a_ray_along_the_floor_hits_only_what_stands_on_it() {
    let blocks = [([4, 0, 0], Shape::cube())];
    let hit = scene(&blocks)
        .raycast([0.5, 0.0, 0.5], [9.0, 0.0, 0.5])
        .unwrap()
        .unwrap();
    assert_eq!((hit.cell, hit.face), ([4, 0, 0], Direction::West));
    // An edge that is in the open is still grazed.
    let hit = scene(&blocks)
        .raycast([5.0, 3.0, 0.5], [5.0, -3.0, 0.5])
        .unwrap()
        .unwrap();
    assert_eq!((hit.cell, hit.face), ([4, 0, 0], Direction::Up));
}

#[test]
fn a_ray_hits_the_first_of_all_the_blocks_around_it() {
    let mut random = Rng::with_seed(2);
    for case in 0..3000 {
        let state_at = random_state(case, [3, 20][case as usize % 2]);
        let base = if case % 3 == 0 { 29_999_984.0 } else { 0.0 };
        // Half of the rays run along, start on or end on the planes that blocks are made of.
        let mut end = || {
            vector(&mut random, 3.0).map(|at| {
                base + if case % 4 < 2 {
                    (at * 2.0).round() / 2.0
                } else {
                    at
                }
            })
        };
        let from = end();
        let to = end();
        let hits: Vec<_> = around(Aabb::new(from, from).union(Aabb::new(to, to)), state_at)
            .iter()
            .filter_map(|block| block.raycast(from, to))
            .collect();
        let found = COLLISION.world(state_at).raycast(from, to).unwrap();
        // A ray that skims a surface passes over the faces that are buried under it.
        let is_level = (0..3).any(|axis| from[axis] == to[axis]);
        let first = hits.iter().map(|hit| hit.t).reduce(f64::min);
        if is_level {
            assert!(found.is_none_or(|hit| first.unwrap() <= hit.t));
        } else {
            assert_eq!(found.map(|hit| hit.t), first, "{from:?} to {to:?}");
        }
    }
}

#[test]
fn a_ray_at_the_seam_of_two_blocks_hits_their_surface() {
    for (dx, dz) in [
        (1.0, 0.0),
        (-1.0, 0.0),
        (0.0, 1.0),
        (0.0, -2.0),
        (1.0, 1.0),
        (-2.0, 0.5),
        (0.5, -0.5),
    ] {
        let hit = scene(&[])
            .raycast([-dx, 1.0, -dz], [dx, -1.0, dz])
            .unwrap()
            .unwrap();
        assert_eq!(
            (hit.face, hit.point),
            (Direction::Up, [0.0; 3]),
            "{dx} {dz}"
        );
    }
}

/// `SOAK_TICKS=1000000 cargo test --release --test world soak` runs it long.
#[test]
fn soak() {
    let ticks: u32 = std::env::var("SOAK_TICKS").map_or(2_000, |ticks| ticks.parse().unwrap());
    for base in [0.0, 29_999_984.0] {
        let mut random = Rng::with_seed(3);
        let state_at = random_state(7, 25);
        let world = COLLISION.world(state_at);
        let mut feet = [0.0; 3];
        let mut velocity = [0.0; 3];
        let mut on_ground = false;
        let mut size = (0.6, 1.8);
        let mut contacts = 0;
        for tick in 0..ticks {
            let mut needs_a_place = tick % 200 == 0;
            while needs_a_place {
                (feet, size) = (
                    vector(&mut random, 200.0),
                    [(0.6, 1.8), (0.25, 0.25), (1.4, 0.9)][random.usize(..3)],
                );
                feet[0] += base;
                needs_a_place = world
                    .overlaps(Aabb::from_feet(feet, size.0, size.1))
                    .unwrap();
            }
            if random.u8(..8) == 0 {
                velocity = vector(&mut random, 0.7);
            }
            velocity[1] = (velocity[1] - 0.08) * 0.98;
            let moved = world
                .walk(
                    Aabb::from_feet(feet, size.0, size.1),
                    velocity,
                    0.6,
                    on_ground,
                )
                .unwrap();
            feet = [0, 1, 2].map(|axis| feet[axis] + moved.delta[axis]);
            on_ground = moved.on_ground;
            velocity[1] *= f64::from(!moved.blocked[1]);
            contacts += u32::from(moved.blocked.contains(&true));

            let entity = Aabb::from_feet(feet, size.0, size.1);
            let boxes: Vec<Aabb> = around(entity.inflate(-0.1), state_at)
                .iter()
                .flat_map(|block| block.boxes())
                .collect();
            assert!(
                !rules::overlaps(&boxes, entity),
                "inside a block at tick {tick}: {entity:?}"
            );
        }
        assert!(
            contacts > ticks / 2,
            "only {contacts} ticks touched anything"
        );
    }
}

#[test]
fn a_query_looks_no_further_than_the_shapes_reach() {
    let visits = Cell::new(0);
    let counting = |cell: [i32; 3]| {
        visits.set(visits.get() + 1);
        Shape::empty().at(cell)
    };
    let small = Aabb::CELL.inflate(-0.3);
    World::new(Aabb::CELL, counting)
        .slide(small, [0.1; 3])
        .unwrap();
    assert_eq!(visits.replace(0), 1);
    World::new(COLLISION.reach(), counting)
        .overlaps(small)
        .unwrap();
    assert_eq!(visits.get(), 2);
}

#[test]
fn an_infinite_border_stops_moves_but_not_rays() {
    let border = [Aabb::new(
        [3.0, f64::NEG_INFINITY, f64::NEG_INFINITY],
        [f64::INFINITY; 3],
    )];
    let world = scene(&[]).with_boxes(&border);
    assert_eq!(
        world
            .walk(player([2.5, 0.0, 0.5]), [9.0, -0.1, 1.0], 0.6, true)
            .unwrap()
            .aabb
            .max[0],
        3.0
    );
    assert_eq!(world.overlaps(player([1e6, 5.0, 0.0])), Ok(true));
    assert_eq!(world.raycast([0.0, 1.0, 0.0], [9.0, 1.0, 0.0]), Ok(None));
}
