//! Each query against its rule, applied to a bare list of boxes.

use blockshapes::{Aabb, StepRule};
use fastrand::Rng;

use crate::scene::{Scene, depth, for_each_scene, player, vector};

const EPS: f64 = 1e-7;
const CORNERS: [[i32; 3]; 3] = [[-3, -1, -3], [13, 63, -19], [99_998, 0, -100_003]];

fn slide(scene: &Scene, mut aabb: Aabb, mut delta: [f64; 3]) -> [f64; 3] {
    for axis in if delta[0].abs() < delta[2].abs() {
        [1, 2, 0]
    } else {
        [1, 0, 2]
    } {
        let wanted = delta[axis];
        for (part, _) in &scene.boxes {
            let is_level = |side: usize| {
                part.max[side] > aabb.min[side] + EPS && part.min[side] < aabb.max[side] - EPS
            };
            if is_level((axis + 1) % 3) && is_level((axis + 2) % 3) {
                if wanted > 0.0 && part.min[axis] > aabb.max[axis] - EPS {
                    delta[axis] = delta[axis].min(part.min[axis] - aabb.max[axis]);
                } else if wanted < 0.0 && part.max[axis] < aabb.min[axis] + EPS {
                    delta[axis] = delta[axis].max(part.max[axis] - aabb.min[axis]);
                }
            }
        }
        aabb.min[axis] += delta[axis];
        aabb.max[axis] += delta[axis];
    }
    delta
}

/// Players who have been dropped onto something.
fn standing(scene: &Scene, random: &mut Rng) -> Vec<Aabb> {
    let dropped = (0..60).filter_map(|_| {
        let [x, y, z] = scene.point(random);
        let start = player(x, y, z);
        let fall = slide(scene, start, [0.0, -9.0, 0.0]);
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
fn collisions_are_the_blocks_with_a_box_that_overlaps() {
    let mut found = 0;
    for_each_scene(&CORNERS, |scene, random| {
        for size in [0.25, 0.6, 1.0, 2.0, 5.0, 9.0].repeat(4) {
            let aabb = Aabb::from_center(scene.point(random), [size; 3]);
            let mut cells: Vec<_> = scene
                .world()
                .collisions(aabb)
                .map(|block| block.unwrap().cell())
                .collect();
            assert!(cells.is_sorted_by_key(|cell| cell[1]));
            cells.sort();
            assert_eq!(cells, scene.cells_overlapping(aabb, EPS), "{aabb:?}");
            found += cells.len();
        }
    });
    assert!(found > 1000);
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
            let mut expected = slide(scene, aabb, [dx, -0.08, dz]);
            let mut best = slide(scene, aabb, [dx, height, dz]);
            let rise = slide(
                scene,
                aabb.expand_towards([dx, 0.0, dz]),
                [0.0, height, 0.0],
            );
            let [x, _, z] = slide(scene, aabb.translate(rise), [dx, 0.0, dz]);
            if rise[1] < height && further([x, 0.0, z], best) {
                best = [x, rise[1], z];
            }
            if further(best, expected) {
                best[1] += slide(scene, aabb.translate(best), [0.0, -0.08 - best[1], 0.0])[1];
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
fn a_cast_is_free_until_its_hit_and_touches_there() {
    let mut hits = 0;
    for_each_scene(&CORNERS, |scene, random| {
        for size in [0.25, 0.5, 1.0, 0.6].repeat(4) {
            let aabb = Aabb::from_center(scene.point(random), [size; 3]);
            let delta = vector(6.0, random);
            let at = |t: f64| aabb.translate(delta.map(|part| part * t));
            let hit = scene.world().cast(aabb, delta).unwrap();
            let starts_inside = !scene.cells_overlapping(aabb, EPS).is_empty();
            assert_eq!(hit.is_some_and(|hit| hit.inside), starts_inside);
            if starts_inside {
                continue;
            }
            let end = hit.map_or(1.0, |hit| hit.t);
            for step in 0..=100 {
                let cells = scene.cells_overlapping(at(end * f64::from(step) / 100.0), 2.0 * EPS);
                assert!(cells.is_empty(), "{aabb:?} {delta:?} {hit:?}");
            }
            let Some(hit) = hit else { continue };
            hits += 1;
            let axis = hit.face.axis() as usize;
            assert!(delta[axis] * f64::from(hit.face.offset()[axis]) < 0.0);
            assert!(
                depth(
                    Aabb::from_center(hit.point, [1e-9; 3]),
                    Aabb::from_center(at(hit.t).center(), [1e-9; 3])
                ) > 0.0
            );
            let beyond = at(hit.t + 3e-7 / delta[axis].abs());
            assert!(
                scene.cells_overlapping(beyond, 0.0).contains(&hit.cell),
                "{aabb:?} {delta:?} {hit:?}"
            );
        }
    });
    assert!(hits > 50);
}

#[test]
fn the_games_ray_stops_at_the_first_crossed_cell_that_it_hits() {
    let mut overhangs = 0;
    for_each_scene(&CORNERS, |scene, random| {
        for round in 0..100 {
            let [from, through] =
                [0; 2].map(|_| scene.point(random).map(|at| at + 0.01 + 0.3 * random.f64()));
            // The longest are past what the quick walk takes.
            let stretch = if round % 25 == 0 { 90.0 } else { 1.5 };
            let to = [0, 1, 2].map(|axis| from[axis] + stretch * (through[axis] - from[axis]));
            let mut times = vec![0.0, 1.0];
            for (a, b) in from.into_iter().zip(to) {
                let planes = a.min(b).ceil() as i32..=a.max(b).floor() as i32;
                times.extend(planes.map(|plane| (f64::from(plane) - a) / (b - a)));
            }
            times.sort_by(f64::total_cmp);
            let expected = times.windows(2).find_map(|pair| {
                let t = (pair[0] + pair[1]) / 2.0;
                let cell =
                    [0, 1, 2].map(|axis| (from[axis] + t * (to[axis] - from[axis])).floor() as i32);
                scene.block(cell).raycast(from, to)
            });
            assert_eq!(
                scene.world().raycast_crossed(from, to),
                Ok(expected),
                "{from:?} {to:?}"
            );
            overhangs += usize::from(scene.world().raycast(from, to) != Ok(expected));
        }
    });
    assert!(overhangs > 0);
}
