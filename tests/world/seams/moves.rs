//! Boxes that move.

use blockshapes::Aabb;
use fastrand::Rng;

use super::{Scene, scenes, worlds};
use crate::common::exact::representable;
use crate::level::Level;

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
        let levels = scene.cuts(&mut random).each_ref().map(Level::of_shapes);
        for tolerance in TOLERANCES {
            let worlds = worlds(&levels, tolerance);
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
                assert_eq!(
                    random.choice(&worlds).unwrap().overlaps(moved.aabb),
                    Ok(false),
                    "{}",
                    case()
                );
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
        let level = Level::of_shapes(&scene.cuts(&mut random)[0]);
        for tolerance in [0.0, 1e-17, 1e-12, 1e-7, 1e-4] {
            let world = random.choice(level.worlds(tolerance)).unwrap();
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
fn a_box_that_shrinks_to_nothing_does_not_slip_between_blocks() {
    for (scene, mut random) in scenes(7, 60) {
        let levels = scene.cuts(&mut random).each_ref().map(Level::of_shapes);
        for (size, tolerance) in [(0.0, 0.0), (0.0, 1e-7), (1e-7, 1e-7), (0.0, 1e-4)] {
            let worlds = worlds(&levels, tolerance);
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
                for world in &worlds[1..] {
                    assert_eq!(world.slide(aabb, delta), Ok(moved), "{aabb:?} by {delta:?}");
                }
                aabb = moved.aabb;
            }
        }
    }
}
