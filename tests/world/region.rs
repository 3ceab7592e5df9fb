//! What is in a box, or along its path.

use std::collections::BTreeSet;

use blockshapes::{Aabb, Direction, QueryError};
use fastrand::Rng;

use crate::common::rules::EPS;
use crate::scene::*;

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
fn a_cast_goes_straight() {
    let ball = Aabb::from_center([0.5, 2.5, 0.5], [0.25; 3]);
    assert_eq!(
        cubes(|cell| cell == [0; 3]).cast(ball, [2.0, -2.0, 0.0]),
        Ok(None)
    );
    let hit = cubes(|cell| cell == [1, 1, 0])
        .cast(ball, [2.0, -2.0, 0.0])
        .unwrap()
        .unwrap();
    assert_eq!(
        (hit.t, hit.point, hit.cell),
        (0.1875, [0.875, 2.125, 0.5], [1, 1, 0])
    );
    // The same corner, but in a floor, where its side is buried.
    let floor = cubes(|[_, y, _]| y < 2);
    let hit = floor.cast(ball, [2.0, -2.0, 0.0]).unwrap().unwrap();
    assert_eq!((hit.t, hit.face), (0.1875, Direction::Up));
    assert_eq!(
        floor.cast(player([0.5, 2.0, 0.5]), [50.0, 0.0, 30.0]),
        Ok(None)
    );
    assert_eq!(
        floor.cast(player([0.5, 3.0, 0.5]), [1.0, -1.0, 0.0]),
        Ok(None)
    );
    assert_eq!(
        floor
            .cast(player([0.5, 2.0, 0.5]), [1.0, -1.0, 0.0])
            .unwrap()
            .unwrap()
            .t,
        0.0
    );
    assert!(
        floor
            .cast(player([0.5, 1.0, 0.5]), [0.0; 3])
            .unwrap()
            .unwrap()
            .inside
    );

    let border = [Aabb::new(
        [8.625, f64::NEG_INFINITY, f64::NEG_INFINITY],
        [f64::INFINITY; 3],
    )];
    let hit = floor
        .with_boxes(&border)
        .cast(ball, [16.0, 0.0, 0.0])
        .unwrap()
        .unwrap();
    assert_eq!(
        (hit.t, hit.face, hit.cell),
        (0.5, Direction::West, [8, 2, 0])
    );
}

#[test]
fn nothing_slips_through_the_seams_of_a_floor() {
    let floor = cubes(|[_, y, _]| y == -1);
    let random = &mut Rng::with_seed(1);
    for _ in 0..500 {
        let [x, y, z] = vector(3.0, random);
        let from = [x, y.abs() + 1.0, z];
        let [dx, _, dz] = vector(8.0, random);
        let delta = [dx, -8.0, dz];
        for size in [[0.0; 3], [0.0, 1.0, 0.0], [1.0; 3], [0.6; 3]] {
            let hit = floor
                .cast(Aabb::from_center(from, size), delta)
                .unwrap()
                .unwrap();
            assert_eq!(hit.face, Direction::Up, "{from:?} {delta:?} {size:?}");
            assert!((hit.point[1] - size[1] / 2.0).abs() < 1e-12);
        }
        let to = [0, 1, 2].map(|axis| from[axis] + delta[axis]);
        let hit = floor.raycast_crossed(from, to).unwrap().unwrap();
        assert!(hit.point[1].abs() < 1e-6, "{from:?} {to:?}");
    }
}

#[test]
fn a_move_passes_through_what_a_sweep_in_small_steps_finds() {
    const STEPS: u32 = 60;
    let mut found = 0;
    for_each_scene(&CORNERS, |scene, random| {
        for size in [0.25, 0.6, 1.0, 5.0] {
            let start = Aabb::from_center(scene.point(random), [size; 3]);
            let delta = vector(7.0, random);
            for (aabb, delta) in [
                (start, delta),
                (start.translate(delta), delta.map(|part| -part)),
            ] {
                let world = scene.world();
                let cells: Vec<_> = world
                    .collisions_along(aabb, delta)
                    .map(|block| block.unwrap().cell())
                    .collect();
                let at = |step: u32| {
                    aabb.translate(delta.map(|part| part * f64::from(step) / f64::from(STEPS)))
                };
                // After each step, those that have been given by then are all that were surely met, and only
                // such as may have been.
                let (mut surely, mut perhaps) = (BTreeSet::new(), BTreeSet::new());
                for step in 0..=STEPS {
                    surely.extend(scene.cells_overlapping(at(step), 2.0 * EPS));
                    perhaps.extend(
                        scene.cells_overlapping(
                            at(step.saturating_sub(1)).union(at(step)),
                            EPS / 2.0,
                        ),
                    );
                    let given = cells
                        .iter()
                        .rposition(|cell| surely.contains(cell))
                        .map_or(0, |last| last + 1);
                    assert!(
                        surely.iter().all(|cell| cells.contains(cell)),
                        "{aabb:?} {delta:?}"
                    );
                    assert!(
                        cells[..given].iter().all(|cell| perhaps.contains(cell)),
                        "{aabb:?} {delta:?}"
                    );
                }
                assert_eq!(
                    cells.iter().filter(|cell| perhaps.remove(*cell)).count(),
                    cells.len(),
                    "{aabb:?} {delta:?}"
                );
                found += cells.len();
            }
        }
    });
    assert!(found > 1000, "{found}");
}

#[test]
fn a_move_through_rock_gives_each_cell_once_and_nothing_that_it_only_touches() {
    let rock = cubes(|_| true);
    let cells = |aabb: Aabb, delta: [f64; 3]| {
        rock.collisions_along(aabb, delta)
            .map(|block| block.map(|block| block.cell()))
            .collect::<Vec<_>>()
    };
    let wide = cells(Aabb::new([0.0; 3], [9.0, 1.0, 9.0]), [0.0, -3.0, 0.0]);
    let expected = (1..4).flat_map(|down| (0..81).map(move |at| Ok([at % 9, -down, at / 9])));
    assert!(wide.len() == 4 * 81 && wide[81..].iter().copied().eq(expected));
    assert_eq!(
        cells(Aabb::CELL, [f64::NAN; 3]),
        [Err(QueryError::NotFinite)]
    );
    assert_eq!(cells(Aabb::from_center([0.5; 3], [0.0; 3]), [9.0; 3]), []);
}

#[test]
fn a_cast_says_which_obstacle_it_hit() {
    let mobs = [6.0, 3.0, 3.0].map(|x| player([x, 0.0, 0.5]));
    let world = cubes(|[x, _, _]| x == -2).with_boxes(&mobs);
    let cast = |x: f64, dx: f64| {
        world
            .cast(Aabb::from_center([x, 1.0, 0.5], [0.0; 3]), [dx, 0.0, 0.0])
            .unwrap()
            .unwrap()
            .obstacle()
    };
    assert_eq!(
        [
            cast(0.0, 9.0),
            cast(9.0, -9.0),
            cast(6.0, 1.0),
            cast(0.0, -9.0)
        ],
        [Some(1), Some(0), Some(0), None]
    );
}
