//! Entities whose positions are rounded to `f32` after every move.

use blockshapes::{Aabb, StepRule};

use crate::scene::{Blocks, cubes, for_each_scene, vector};

fn rounded(feet: [f64; 3], delta: [f64; 3]) -> [f64; 3] {
    [0, 1, 2].map(|axis| f64::from(feet[axis] as f32 + delta[axis] as f32))
}

/// The box as a game works it out in `f32`, so that each side has a rounding error of its own.
fn box_in_f32(feet: [f64; 3], width: f64, height: f64) -> Aabb {
    let half = width / 2.0;
    Aabb::new(
        rounded(feet, [-half, 0.0, -half]),
        rounded(feet, [half, height, half]),
    )
}

fn widths_that_pass(world: &Blocks, wall: f64) -> usize {
    let passes = |&index: &u32| {
        let mut feet = [wall - 2.0, 0.0, 0.5];
        for _ in 0..12 {
            let aabb = Aabb::from_feet(feet, f64::from(index) / 100.0, 1.0);
            feet = rounded(feet, world.slide(aabb, [0.3, 0.0, 0.0]).unwrap().delta);
        }
        feet[0] > wall + 0.01 - f64::from(index) / 200.0
    };
    (1..=200).filter(passes).count()
}

#[test]
fn no_width_passes_through_a_wall() {
    for wall in [12, -12, 1024, 100_000, -100_000] {
        let world = || cubes(move |[x, ..]| x == wall);
        assert!(widths_that_pass(&world(), wall.into()) > 20);
        assert_eq!(
            widths_that_pass(&world().with_f32_positions(), wall.into()),
            0
        );
    }
}

#[test]
fn a_wandering_entity_is_never_inside_a_block() {
    let corners = [
        [-3, -1, -3],
        [9, 61, 1021],
        [99_994, 64, -100_000],
        [65_533, 99_000, 5],
        [-1_000_000, 0, 0],
    ];
    let mut grounded = 0;
    for_each_scene(&corners, |scene, random| {
        for round in 0..8 {
            let rule = [StepRule::Current, StepRule::Legacy][round % 2];
            let make_box = [box_in_f32, Aabb::from_feet][round / 2 % 2];
            let world = scene.world().with_f32_positions().with_step_rule(rule);
            let width = [0.6, 0.5, 1.0, 0.3 + random.f64()][random.usize(..4)];
            let mut feet = rounded(scene.point(random), [0.0; 3]);
            let ulp =
                f64::from(f32::EPSILON) * feet.iter().fold(256.0, |most, at| at.abs().max(most));
            if !scene
                .cells_overlapping(make_box(feet, width, 0.9), 0.0)
                .is_empty()
            {
                continue;
            }
            for _ in 0..8 {
                // Moves of a few ulps creep into corners that larger ones stop at.
                let speed = [0.3, 0.3, 3.0 * ulp][random.usize(..3)];
                let [dx, _, dz] = vector(1.0, random).map(|part| part * speed);
                for _ in 0..8 {
                    let moved = world
                        .walk(make_box(feet, width, 0.9), [dx, -0.2, dz], 0.6, true)
                        .unwrap();
                    feet = rounded(feet, moved.delta);
                    let aabb = make_box(feet, width, 0.9);
                    assert!(
                        scene.cells_overlapping(aabb, 2.0 * ulp).is_empty(),
                        "{aabb:?}"
                    );
                    assert_eq!(world.overlaps(aabb), Ok(false), "{aabb:?}");
                    grounded += usize::from(moved.on_ground);
                }
            }
        }
    });
    assert!(grounded > 500);
}

#[test]
fn rounding_neither_snags_on_a_floor_nor_drops_a_sneaking_entity() {
    let low = crate::common::one_box([0.0, 0.0, 0.0, 16.0, 11.3, 16.0]);
    for corner in [0, 1000, 100_000] {
        let is_floor = |[x, y, _]: [i32; 3]| y == corner && x < corner + 3;
        let world = crate::scene::world(|cell| {
            if is_floor(cell) {
                &low
            } else {
                blockshapes::Shape::empty()
            }
            .at(cell)
        });
        let world = world.with_f32_positions();
        for width in [0.3, 0.6, 0.61, 0.98] {
            let mut feet = rounded([corner.into(), corner.into(), 0.5], [0.0, 0.75, 0.0]);
            for _ in 0..60 {
                let aabb = Aabb::from_feet(feet, width, 1.8);
                let delta = world.sneak(aabb, [0.07, -0.08, 0.0], 0.6).unwrap();
                let moved = world.slide(aabb, delta).unwrap();
                assert_eq!(moved.blocked, [false, true, false]);
                feet = rounded(feet, moved.delta);
                let below = world.supporting(Aabb::from_feet(feet, width, 1.8));
                assert_eq!(below.unwrap().unwrap()[1], corner);
            }
            assert!(feet[0] > f64::from(corner) + 3.0);
        }
    }
}
