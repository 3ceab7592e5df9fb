//! Rays and moves where games put them: on seams, edges and round numbers. Random solids are cut into
//! blocks in several ways, and judged by exact arithmetic on their voxels.
//!
//! `SEAM_SCENES=20000 cargo test --release --test seams` runs it long.

mod common;

use std::collections::BTreeMap;

use blockshapes::{Aabb, Hit, Placed, Shape, World};
use common::exact::{Voxels, representable};
use fastrand::Rng;

/// Both tenths and sixteenths are whole numbers of these.
const PARTS: i64 = 160;

struct Scene {
    corner: [i32; 3],
    /// The planes of the voxels, in parts from the corner.
    parts: [Vec<i64>; 3],
    voxels: Voxels,
    /// A bound on the rounding of a coordinate here.
    rounding: f64,
}

fn scenes(seed: u64, count: u64) -> impl Iterator<Item = (Scene, Rng)> {
    let count = std::env::var("SEAM_SCENES").map_or(count, |count| count.parse().unwrap());
    (0..count).map(move |case| {
        let mut random = Rng::with_seed(seed << 32 | case);
        let corner =
            [[-1; 3], [0; 3], [5, 62, -9], [29_999_984, 62, -29_999_984]][case as usize % 4];
        (Scene::new(corner, &mut random), random)
    })
}

impl Scene {
    /// Three cells each way, some of them cut by a plane on a tenth or a sixteenth.
    fn new(corner: [i32; 3], random: &mut Rng) -> Scene {
        let parts = [0; 3].map(|_| {
            let mut parts: Vec<i64> = (0..=3).map(|cell| cell * PARTS).collect();
            for _ in 0..random.u8(..3) {
                let step = [10, 16][random.usize(..2)];
                parts.push(random.i64(0..3 * PARTS / step) * step);
            }
            parts.sort_unstable();
            parts.dedup();
            parts
        });
        let planes = [0, 1, 2].map(|axis| {
            parts[axis]
                .iter()
                .map(|&part| at(corner[axis], part))
                .collect()
        });
        let percent = [15, 35, 60][random.usize(..3)];
        let has_floor = random.bool();
        let mut solid = Vec::new();
        for x in 0..parts[0].len() - 1 {
            for y in 0..parts[1].len() - 1 {
                let row = (0..parts[2].len() - 1).map(|z| [x, y, z]);
                solid.extend(row.filter(|_| (has_floor && y == 0) || random.u8(..100) < percent));
            }
        }
        Scene {
            corner,
            parts,
            voxels: Voxels { planes, solid },
            rounding: (f64::from(corner[0].abs().max(corner[1])) + 16.0) * f64::EPSILON,
        }
    }

    /// The solid as blocks. `owner` gives a voxel's cell, from the one that it is in.
    fn cut(&self, mut owner: impl FnMut([i64; 3]) -> [i64; 3]) -> BTreeMap<[i32; 3], Shape> {
        let mut boxes: BTreeMap<[i32; 3], Vec<Aabb>> = BTreeMap::new();
        for voxel in &self.voxels.solid {
            let cell = owner([0, 1, 2].map(|axis| self.parts[axis][voxel[axis]] / PARTS));
            let corner = |high: usize| {
                [0, 1, 2]
                    .map(|axis| at(0, self.parts[axis][voxel[axis] + high] - cell[axis] * PARTS))
            };
            let cell = [0, 1, 2].map(|axis| self.corner[axis] + cell[axis] as i32);
            boxes
                .entry(cell)
                .or_default()
                .push(Aabb::new(corner(0), corner(1)));
        }
        let shape = |(cell, boxes)| (cell, Shape::from_boxes(boxes).unwrap());
        boxes.into_iter().map(shape).collect()
    }

    /// Each voxel in its own cell; some in the next; and all in the middle one.
    fn cuts(&self, random: &mut Rng) -> [BTreeMap<[i32; 3], Shape>; 3] {
        [
            self.cut(|cell| cell),
            self.cut(|cell| cell.map(|index| index - i64::from(random.u8(..3) == 0))),
            self.cut(|_| [1; 3]),
        ]
    }

    fn coordinate(&self, axis: usize, random: &mut Rng) -> f64 {
        let corner = self.corner[axis];
        let plane = *random.choice(&self.voxels.planes[axis]).unwrap();
        let anywhere = f64::from(corner) - 0.5 + 4.0 * random.f64();
        representable(match random.u8(..10) {
            0..3 => plane,
            3 => plane + f64::from(random.i8(-3..=3)) * (plane.abs() + 0.1) * f64::EPSILON / 2.0,
            4 => plane + [3e-8, -3e-8, 2e-7, -2e-7, 5e-7][random.usize(..5)],
            5 | 6 => at(corner, 16 * random.i64(-5..35)),
            7 => at(corner, 10 * random.i64(-8..56)),
            8 => f64::from(corner) + f64::from((anywhere - f64::from(corner)) as f32),
            _ => anywhere,
        })
    }

    fn point(&self, random: &mut Rng) -> [f64; 3] {
        [0, 1, 2].map(|axis| self.coordinate(axis, random))
    }

    /// Many are level or parallel to an axis, and many are aimed through a seam.
    fn ray(&self, random: &mut Rng) -> [[f64; 3]; 2] {
        let from = self.point(random);
        let target = self.point(random);
        let beyond = [0.0, 0.25, 0.5][random.usize(..3)];
        let to = [0, 1, 2].map(|axis| match random.u8(..4) {
            0 => from[axis],
            _ => representable(target[axis] + beyond * (target[axis] - from[axis])),
        });
        [from, to]
    }
}

fn at(cell: i32, parts: i64) -> f64 {
    (i64::from(cell) * PARTS + parts) as f64 / PARTS as f64
}

fn world<'a>(
    blocks: &'a BTreeMap<[i32; 3], Shape>,
) -> World<'static, impl Fn([i32; 3]) -> Placed<'a> + Copy> {
    let reach = blocks
        .values()
        .filter_map(Shape::bounds)
        .fold(Aabb::CELL, Aabb::union);
    World::new(reach, move |cell| {
        blocks.get(&cell).unwrap_or(Shape::empty()).at(cell)
    })
}

fn without_cell(hit: Option<Hit>) -> Option<Hit> {
    hit.map(|mut hit| {
        hit.cell = [0; 3];
        hit
    })
}

fn is_long_enough(from: [f64; 3], to: [f64; 3]) -> bool {
    (0..3).any(|axis| (to[axis] - from[axis]).abs() > 1e-3)
}

#[test]
fn a_ray_hits_the_first_exposed_face_however_the_solid_is_cut() {
    let mut outcomes = [0; 3];
    for (scene, mut random) in scenes(1, 100) {
        let cuts = scene.cuts(&mut random);
        let worlds = cuts.each_ref().map(world);
        let surface = scene.voxels.surface();
        for _ in 0..60 {
            let [from, to] = scene.ray(&mut random);
            if !is_long_enough(from, to) {
                continue;
            }
            let hit = worlds[0].raycast(from, to).unwrap();
            let case = || format!("{from:?} to {to:?}: {hit:?} in {:?}", scene.voxels);
            for world in &worlds[1..] {
                assert_eq!(
                    without_cell(world.raycast(from, to).unwrap()),
                    without_cell(hit),
                    "{}",
                    case()
                );
            }
            for (&cell, whole) in &cuts[2] {
                assert_eq!(
                    without_cell(whole.at(cell).raycast(from, to)),
                    without_cell(hit),
                    "{}",
                    case()
                );
            }

            // No ray gets into the solid, or through it.
            let t = hit.map_or(f64::INFINITY, |hit| hit.t);
            let entry = scene
                .voxels
                .entry(from, to)
                .map_or(f64::INFINITY, |time| time.to_f64());
            assert!(t <= entry * (1.0 + 1e-15), "enters at {entry}: {}", case());
            assert_eq!(
                hit.is_some_and(|hit| hit.inside),
                entry == 0.0,
                "{}",
                case()
            );
            outcomes[hit.map_or(0, |hit| 1 + usize::from(hit.inside))] += 1;
            if entry == 0.0 {
                continue;
            }

            // It hits what it grazes, and nothing but an exposed face.
            let ends = [from, to].map(|end| scene.voxels.point(end));
            let crossings = |margin: f64| {
                let crossed = surface
                    .iter()
                    .filter_map(move |face| Some((face, face.crossing(ends[0], ends[1], margin)?)));
                crossed.map(|(face, time)| (face, time.to_f64()))
            };
            assert!(
                crossings(0.9e-7).all(|(_, time)| t <= time * (1.0 + 1e-15)),
                "{}",
                case()
            );
            let Some(hit) = hit else { continue };
            let axis = hit.face.axis() as usize;
            let is_reported = crossings(1.1e-7).any(|(face, time)| {
                face.facing == hit.face
                    && face.min[axis] == scene.voxels.point(hit.point)[axis]
                    && (time - t).abs() <= 1e-15 * t
            });
            assert!(is_reported && t < 1.0, "{}", case());
            let on_ray = [0, 1, 2].map(|side| from[side] + t * (to[side] - from[side]));
            common::assert_near(hit.point, on_ray, 2.0 * scene.rounding);
            let nearest = cuts[0][&hit.cell].at(hit.cell).closest_point(hit.point);
            common::assert_near(nearest.unwrap(), hit.point, 1.1e-7);
        }
    }
    assert!(outcomes.iter().all(|&count| count > 500), "{outcomes:?}");
}

#[test]
fn a_ray_that_leaves_from_a_hit_does_not_hit_there() {
    let mut hits = 0;
    for (scene, mut random) in scenes(2, 100) {
        let [_, blocks, _] = scene.cuts(&mut random);
        let world = world(&blocks);
        for _ in 0..60 {
            let [from, to] = scene.ray(&mut random);
            let Some(hit) = world.raycast(from, to).unwrap().filter(|hit| !hit.inside) else {
                continue;
            };
            // A ray that has left a wall by less than its point is rounded would go back into it.
            if (0..3)
                .any(|axis| from[axis] != to[axis] && (hit.point[axis] - from[axis]).abs() < 1e-6)
            {
                continue;
            }
            hits += 1;
            // Back the way it came. In a corner that is the only way that is sure to be free.
            let back = [0, 1, 2].map(|axis| hit.point[axis] + (from[axis] - to[axis]));
            let Some(next) = world.raycast(hit.point, back).unwrap() else {
                continue;
            };
            let case = format!("{from:?} to {to:?}: {hit:?}, then {next:?}");
            assert!(!next.inside, "{case}");
            let axis = hit.face.axis() as usize;
            let ahead = next.point.map(representable);
            let outward = f64::from(hit.face.offset()[axis]);
            let is_in_front = |part: Aabb| {
                [part.min, part.max]
                    .iter()
                    .any(|corner| (corner[axis] - hit.point[axis]) * outward > 0.0)
            };
            let near = Aabb::new(ahead, ahead).inflate(2e-7);
            let mut boxes = blocks[&next.cell].at(next.cell).boxes();
            assert!(
                boxes.any(|part| part.intersects(near) && is_in_front(part)),
                "{case}"
            );
        }
    }
    assert!(hits > 1000, "{hits}");
}

#[test]
fn a_ray_does_not_depend_on_where_the_solid_stands() {
    for (scene, mut random) in scenes(3, 40) {
        let on_grid = |shape: &Shape| {
            shape.boxes().all(|part| {
                [part.min, part.max]
                    .as_flattened()
                    .iter()
                    .all(|at| (at * 16.0).fract() == 0.0)
            })
        };
        let [_, _, whole] = scene.cuts(&mut random);
        for shape in whole.values().filter(|shape| on_grid(shape)) {
            for _ in 0..200 {
                let ends = [0; 2].map(|_| [0; 3].map(|_| f64::from(random.i8(-12..20)) / 8.0));
                let expected = shape.raycast(ends[0], ends[1]).map(|hit| (hit.t, hit.face));
                let [from, to] =
                    ends.map(|end| [0, 1, 2].map(|axis| end[axis] + f64::from(scene.corner[axis])));
                let found = shape.at(scene.corner).raycast(from, to);
                assert_eq!(
                    found.map(|hit| (hit.t, hit.face)),
                    expected,
                    "{shape:?} {ends:?}"
                );
            }
        }
    }
}

#[test]
fn a_point_is_in_exactly_one_block_or_in_none() {
    for (scene, mut random) in scenes(4, 40) {
        let [_, blocks, _] = scene.cuts(&mut random);
        for _ in 0..40 {
            let point = scene.point(&mut random);
            let holders = blocks
                .iter()
                .filter(|(cell, shape)| shape.at(**cell).contains_point(point));
            let entry = scene.voxels.entry(point, point);
            assert_eq!(holders.count(), usize::from(entry.is_some()), "{point:?}");
        }
    }
}

const TOLERANCES: [f64; 8] = [0.0, 0.0, 1e-17, 1e-12, 1e-7, 1e-7, 1e-4, 0.1];

/// A box that is free, of a size that often fits a gap exactly.
fn free_box(scene: &Scene, random: &mut Rng) -> Option<Aabb> {
    let sizes = [0.25, 0.3, 0.5, 0.6, 1.0];
    let [width, height] = [0; 2].map(|_| sizes[random.usize(..sizes.len())]);
    let mut boxes = (0..20).map(|_| {
        let min = scene.point(random);
        Aabb::new(min, [min[0] + width, min[1] + height, min[2] + width])
    });
    boxes.find(|&aabb| !scene.voxels.is_entered(aabb, 0.0))
}

/// Round steps that tend toward the middle, with a few long ones.
fn step(scene: &Scene, aabb: Aabb, random: &mut Rng) -> [f64; 3] {
    [0, 1, 2].map(|axis| {
        let inward = (f64::from(scene.corner[axis]) + 1.25 - aabb.min[axis]).signum();
        inward * [0.0, 0.1, -0.1, 0.25, 0.3, -0.5, 0.7, 3.0][random.usize(..8)]
    })
}

#[test]
fn every_tolerance_keeps_a_box_out_and_stops_it_no_sooner() {
    let mut stops = 0;
    for (scene, mut random) in scenes(5, 100) {
        let cuts = scene.cuts(&mut random);
        for tolerance in TOLERANCES {
            let worlds = cuts
                .each_ref()
                .map(|cut| world(cut).with_tolerance(tolerance));
            let depth = if tolerance == 0.0 {
                0.0
            } else {
                tolerance + scene.rounding
            };
            let Some(mut aabb) = free_box(&scene, &mut random) else {
                continue;
            };
            for _ in 0..6 {
                let delta = step(&scene, aabb, &mut random);
                let moved = worlds[0].slide(aabb, delta).unwrap();
                let case = || {
                    format!(
                        "{aabb:?} by {delta:?} within {tolerance}: {moved:?} in {:?}",
                        scene.voxels
                    )
                };
                for world in &worlds[1..] {
                    assert_eq!(world.slide(aabb, delta), Ok(moved), "{}", case());
                }
                assert_eq!(worlds[1].overlaps(moved.aabb), Ok(false), "{}", case());
                let mut leg_start = aabb;
                for axis in if delta[0].abs() < delta[2].abs() {
                    [1, 2, 0]
                } else {
                    [1, 0, 2]
                } {
                    let along =
                        |length: f64| [0, 1, 2].map(|side| if side == axis { length } else { 0.0 });
                    let swept = leg_start.expand_towards(along(moved.delta[axis]));
                    assert!(!scene.voxels.is_entered(swept, depth), "{}", case());
                    leg_start = leg_start.translate(along(moved.delta[axis]));
                    if moved.blocked[axis] {
                        let further = leg_start
                            .expand_towards(along((tolerance + 1e-6).copysign(delta[axis])));
                        assert!(
                            scene
                                .voxels
                                .is_entered(further, (tolerance - scene.rounding).max(0.0)),
                            "{}",
                            case()
                        );
                        stops += 1;
                    } else {
                        assert_eq!(moved.delta[axis], delta[axis], "{}", case());
                    }
                }
                assert_eq!(moved.aabb, leg_start);
                aabb = moved.aabb;
            }
        }
    }
    assert!(stops > 1000, "{stops}");
}

#[test]
fn a_game_that_keeps_only_a_position_stays_out_too() {
    for (scene, mut random) in scenes(6, 60) {
        let [blocks, ..] = scene.cuts(&mut random);
        for tolerance in [0.0, 1e-17, 1e-12, 1e-7, 1e-4] {
            let world = world(&blocks).with_tolerance(tolerance);
            let Some(start) = free_box(&scene, &mut random) else {
                continue;
            };
            let size = |axis: usize| ((start.max[axis] - start.min[axis]) * 100.0).round() / 100.0;
            let mut feet = start.feet();
            for _ in 0..12 {
                let aabb = Aabb::from_feet(feet, size(0), size(1));
                assert!(
                    !scene
                        .voxels
                        .is_entered(aabb, tolerance + 1e-12 + 2.0 * scene.rounding),
                    "{aabb:?} within {tolerance} in {:?}",
                    scene.voxels
                );
                let moved = world
                    .walk(aabb, step(&scene, aabb, &mut random), 0.6, true)
                    .unwrap();
                feet = [0, 1, 2].map(|axis| feet[axis] + moved.delta[axis]);
            }
        }
    }
}

#[test]
fn a_box_with_no_core_does_not_slip_between_blocks() {
    for (scene, mut random) in scenes(7, 60) {
        let cuts = scene.cuts(&mut random);
        for (size, tolerance) in [(0.0, 0.0), (0.0, 1e-7), (1e-7, 1e-7), (0.0, 1e-4)] {
            let worlds = cuts
                .each_ref()
                .map(|cut| world(cut).with_tolerance(tolerance));
            // It is deep in the solid if all eight corners of a cube around it are.
            let is_deep = |aabb: Aabb| {
                (0..8).all(|corner| {
                    let offset = |axis: usize| if corner >> axis & 1 == 0 { -1e-3 } else { 1e-3 };
                    let point = [0, 1, 2].map(|axis| representable(aabb.min[axis] + offset(axis)));
                    scene.voxels.entry(point, point).is_some()
                })
            };
            let mut aabb = Aabb::from_feet(scene.point(&mut random), size, size);
            if scene.voxels.is_entered(aabb.inflate(1e-3), 0.0) {
                aabb = aabb.translate([0.0, 4.0, 0.0]);
            }
            for _ in 0..6 {
                let delta = step(&scene, aabb, &mut random);
                let moved = worlds[0].slide(aabb, delta).unwrap();
                assert!(
                    !is_deep(moved.aabb),
                    "{aabb:?} by {delta:?} within {tolerance} in {:?}",
                    scene.voxels
                );
                assert_eq!(
                    worlds[2].slide(aabb, delta),
                    Ok(moved),
                    "{aabb:?} by {delta:?}"
                );
                aabb = moved.aabb;
            }
        }
    }
}
