//! The supporting block, sneaking, and the older step: what entities that stand on something ask.

use blockshapes::{Aabb, StepRule};
use fastrand::Rng;

use crate::common::one_box;
use crate::common::rules::{self, EPS};
use crate::scene::*;

/// Players who have been dropped onto something.
pub fn standing(scene: &Scene, random: &mut Rng) -> Vec<Aabb> {
    let dropped = (0..60).filter_map(|_| {
        let [x, y, z] = scene.point(random);
        let start = player([x, y, z]);
        let fall = rules::slide(&scene.parts(), start, [0.0, -9.0, 0.0]);
        (scene.cells_overlapping(start, 0.0).is_empty() && fall[1] > -9.0)
            .then(|| start.translate(fall))
    });
    dropped.collect()
}

fn strip(aabb: Aabb, depth: f64) -> Aabb {
    let Aabb { min, max } = aabb;
    Aabb::new([min[0], min[1] - depth, min[2]], [max[0], min[1], max[2]])
}

#[test]
fn the_supporting_block_is_the_nearest_under_the_feet() {
    let mut choices = 0;
    for_each_scene(&CORNERS, |scene, random| {
        for aabb in standing(scene, random) {
            let mut cells = scene.cells_overlapping(strip(aabb, 1e-6), EPS);
            cells.sort_by_key(|&[x, y, z]| [-y, -z, -x]);
            let distance = |cell: &[i32; 3]| -> f64 {
                (0..3)
                    .map(|axis| (f64::from(cell[axis]) + 0.5 - aabb.feet()[axis]).powi(2))
                    .sum()
            };
            cells.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
            assert_eq!(
                scene.world().supporting(aabb),
                Ok(Some(cells[0])),
                "{aabb:?}"
            );
            choices += usize::from(cells.len() > 1);
        }
    });
    assert!(choices > 30);
}

#[test]
fn sneaking_gives_up_the_least_that_keeps_ground_underfoot() {
    let mut cuts = 0;
    for_each_scene(&CORNERS, |scene, random| {
        for aabb in standing(scene, random) {
            let [dx, _, dz] = vector(1.5, random);
            let shorter = |part: &f64| {
                Some(if part.abs() <= 0.05 {
                    0.0
                } else {
                    part - 0.05 * part.signum()
                })
            };
            let tries = |part: f64| std::iter::successors(Some(part), shorter);
            let has_ground = |x, z| {
                !scene
                    .cells_overlapping(strip(aabb, 0.6).translate([x, 0.0, z]), EPS)
                    .is_empty()
            };
            let x = tries(dx).find(|&x| has_ground(x, 0.0)).unwrap();
            let z = tries(dz).find(|&z| has_ground(0.0, z)).unwrap();
            let (x, z) = tries(x)
                .zip(tries(z))
                .find(|&(x, z)| x * z == 0.0 || has_ground(x, z))
                .unwrap();
            assert_eq!(
                scene.world().sneak(aabb, [dx, -0.08, dz], 0.6),
                Ok([x, -0.08, z]),
                "{aabb:?}"
            );
            cuts += usize::from([x, z] != [dx, dz]);
        }
    });
    assert!(cuts > 100);
}

#[test]
fn the_older_step_rises_crosses_and_comes_down() {
    let mut steps = 0;
    for_each_scene(&CORNERS, |scene, random| {
        for aabb in standing(scene, random) {
            // Off any grid, or rounding would decide which of two equal moves gets further.
            let [dx, dz] = [0; 2].map(|_| 2.0 * random.f64() - 1.0);
            let height = [0.6, 1.0, 1.1][random.usize(..3)];
            let further =
                |a: [f64; 3], b: [f64; 3]| a[0] * a[0] + a[2] * a[2] > b[0] * b[0] + b[2] * b[2];
            let mut expected = rules::slide(&scene.parts(), aabb, [dx, -0.08, dz]);
            let mut best = rules::slide(&scene.parts(), aabb, [dx, height, dz]);
            let rise = rules::slide(
                &scene.parts(),
                aabb.expand_towards([dx, 0.0, dz]),
                [0.0, height, 0.0],
            );
            let [x, _, z] = rules::slide(&scene.parts(), aabb.translate(rise), [dx, 0.0, dz]);
            if rise[1] < height && further([x, 0.0, z], best) {
                best = [x, rise[1], z];
            }
            if further(best, expected) {
                best[1] += rules::slide(
                    &scene.parts(),
                    aabb.translate(best),
                    [0.0, -0.08 - best[1], 0.0],
                )[1];
                expected = best;
                steps += 1;
            }
            let world = scene.world().with_step_rule(StepRule::Legacy);
            let moved = world.walk(aabb, [dx, -0.08, dz], height, true).unwrap();
            let is_near = |axis: usize| (moved.delta[axis] - expected[axis]).abs() < 1e-9;
            assert!(
                (0..3).all(is_near),
                "{aabb:?} {dx} {dz}: {moved:?}, not {expected:?}"
            );
            assert_eq!(moved.on_ground, expected[1] > -0.08 + 1e-9);
            assert_eq!(world.overlaps(moved.aabb), Ok(false));
        }
    });
    assert!(steps > 30);
}

#[test]
fn a_wall_is_no_ground() {
    let world = cubes(|cell| [[0, -1, 0], [0, 0, 1], [1, 0, 1]].contains(&cell));
    let mut aabb = player([0.5, 0.0, 0.7]);
    for _ in 0..50 {
        let delta = world.sneak(aabb, [0.05, -0.08, 0.05], 0.6).unwrap();
        aabb = world.walk(aabb, delta, 0.6, true).unwrap().aabb;
    }
    assert!(aabb.min[1] == 0.0 && aabb.feet()[0] > 1.2, "{aabb:?}");
}

#[test]
fn sneaking_spares_a_jump_and_a_fall_and_stays_on_a_boat() {
    let world = cubes(|cell| cell == [0, -1, 0]);
    assert_eq!(
        world.sneak(player([1.2, 0.0, 0.5]), [0.5, 0.1, 0.0], 0.6),
        Ok([0.5, 0.1, 0.0])
    );
    assert_eq!(
        world.sneak(player([1.2, 5.0, 0.5]), [0.5, -0.1, 0.0], 0.6),
        Ok([0.5, -0.1, 0.0])
    );
    assert_eq!(
        world.sneak(player([1.29, 0.0, 0.5]), [0.48, -0.1, 0.0], 0.0),
        Ok([0.0, -0.1, 0.0])
    );
    let boat = [Aabb::CELL.translate([0.0, 9.0, 0.0])];
    let world = world.with_boxes(&boat);
    assert_eq!(
        world.sneak(player([1.29, 10.0, 0.5]), [0.48, -0.1, 0.0], 0.6),
        Ok([0.0, -0.1, 0.0])
    );
    assert_eq!(world.supporting(player([0.5, 10.0, 0.5])), Ok(None));
}

#[test]
fn support_comes_from_the_side_and_from_far_below() {
    for tolerance in [1e-7, 0.0, 1e-3] {
        let world = cubes(|cell| cell == [0, -1, 0]).with_tolerance(tolerance);
        assert_eq!(
            world.supporting(player([1.2, 0.0, 0.5])),
            Ok(Some([0, -1, 0]))
        );
        assert_eq!(world.supporting(player([1.2, 0.01, 0.5])), Ok(None));
    }
    assert_eq!(
        alone(&one_box(POST), [0; 3]).supporting(player([0.5, 1.5, 0.5])),
        Ok(Some([0; 3]))
    );
    assert_eq!(
        cubes(|[_, y, _]| y < 0).supporting(player([1.0, 0.0, 1.0])),
        Ok(Some([1, -1, 1]))
    );
}
