//! Exposure, against one ray from each of the game's sample points.

use std::cell::RefCell;
use std::collections::BTreeSet;

use blockshapes::{Aabb, QueryError};
use blockshapes_minecraft::v26_1::COLLISION;

use crate::level::Level;
use crate::scene::erased;
use crate::scene::*;

fn sample_points(aabb: Aabb) -> Vec<[f64; 3]> {
    let [xs, ys, zs] = [0, 1, 2].map(|axis| {
        let size = aabb.max[axis] - aabb.min[axis];
        let step = 1.0 / (2.0 * size + 1.0);
        let shift = if axis == 1 {
            0.0
        } else {
            (1.0 - (1.0 / step).floor() * step) / 2.0
        };
        let fractions = std::iter::successors(Some(0.0), |fraction| Some(fraction + step));
        let fractions = fractions.take_while(|&fraction| fraction <= 1.0);
        fractions
            .map(|fraction| aabb.min[axis] + fraction * size + shift)
            .collect::<Vec<_>>()
    });
    let column = |x: f64, y: f64| zs.iter().map(move |&z| [x, y, z]);
    xs.iter()
        .flat_map(|&x| ys.iter().flat_map(move |&y| column(x, y)))
        .collect()
}

#[test]
fn it_is_the_share_of_the_games_rays_that_miss() {
    let mut partly = 0;
    for_each_scene(&CORNERS, |scene, random| {
        let level = Level::of_states(COLLISION, &scene.states);
        let worlds = level.worlds(1e-7);
        for round in 0..20 {
            let sizes = [
                [0.6, 1.8],
                [0.6, 1.8],
                [0.25; 2],
                [1.0; 2],
                [0.5, 0.9999999999999998],
                [0.0; 2],
                [2.0, 0.5],
                [0.5, 9.0],
            ];
            let [width, height] = sizes[random.usize(..sizes.len())];
            let mut aabb = Aabb::from_feet(scene.point(random), width, height);
            let mut blast = scene.point(random);
            // Most stand on something, and many blasts lie on something or are just off a plane.
            if random.u8(..4) > 0 {
                aabb = worlds[0].slide(aabb, [0.0, -3.0, 0.0]).unwrap().aabb;
            }
            match round % 5 {
                0 => blast[1] = aabb.min[1],
                1 => {
                    blast = worlds[0]
                        .raycast(blast, [blast[0], blast[1] - 9.0, blast[2]])
                        .unwrap()
                        .map_or(blast, |hit| hit.point)
                }
                2 => {
                    blast = blast.map(|at| {
                        at + random
                            .choice([0.0, 3e-8, -3e-8, 1e-4, -2e-3, 40.0])
                            .unwrap()
                    })
                }
                3 => {
                    aabb = aabb.translate(
                        [0; 3].map(|_| random.choice([0.0, 3e-8, -3e-8, 1e-4, -1e-3]).unwrap()),
                    )
                }
                _ if random.u8(..4) == 0 => blast = sample_points(aabb)[0],
                _ => {}
            }
            let points = sample_points(aabb);
            let seen = points
                .iter()
                .filter(|&&from| worlds[0].raycast_crossed(from, blast) == Ok(None))
                .count();
            for world in &worlds {
                assert_eq!(
                    world.exposure(aabb, blast),
                    Ok(seen as f64 / points.len() as f64),
                    "{aabb:?} {blast:?}"
                );
            }
            partly += usize::from(0 < seen && seen < points.len());
        }
    });
    assert!(partly > 100, "{partly}");
}

#[test]
fn a_closure_is_asked_about_each_cell_once() {
    let asked = RefCell::new(BTreeSet::new());
    let world = cubes(|cell @ [x, y, _]| {
        assert!(asked.borrow_mut().insert(cell), "{cell:?}");
        y < 0 || (x == 3 && y == 0)
    });
    for blast in [[-7.3, 0.0, 2.6], [12.2, 0.06125, 5.4], [6.3, 2.1, -0.7]] {
        asked.borrow_mut().clear();
        assert!(world.exposure(player([0.4, 0.0, 0.7]), blast).unwrap() > 0.0);
    }
}

#[test]
fn bad_input_and_unknown_states_are_errors() {
    let world = COLLISION.world(erased(|cell| match cell {
        [2, 0, 0] => u32::MAX,
        [0 | 4, _, _] => 1,
        _ => 0,
    }));
    let between_walls = player([1.5, 0.0, 0.5]);
    assert!(matches!(
        world.exposure(between_walls, [9.0, 0.5, 0.5]),
        Err(QueryError::UnknownState {
            cell: [2, 0, 0],
            ..
        })
    ));
    assert_eq!(
        world.exposure(between_walls.translate([-3.0, 0.0, 0.0]), [9.0, 0.5, 0.5]),
        Ok(0.0)
    );
    assert_eq!(
        world.exposure(between_walls, [f64::NAN; 3]),
        Err(QueryError::NotFinite)
    );
    assert_eq!(
        world.exposure(between_walls.inflate(-1.0), [0.0; 3]),
        Err(QueryError::Inverted)
    );
    assert_eq!(
        world.exposure(between_walls.inflate(1e6), [0.0; 3]),
        Err(QueryError::TooManyCells)
    );
}

/// Asserts that every kind of world gives the share of the rays, and returns it.
fn share_among_cubes(cells: &[[i32; 3]], aabb: Aabb, blast: [f64; 3]) -> f64 {
    let level = Level::of_states(COLLISION, &cells.iter().map(|&cell| (cell, 1)).collect());
    let (worlds, points) = (level.worlds(1e-7), sample_points(aabb));
    let seen = points
        .iter()
        .filter(|&&from| worlds[0].raycast_crossed(from, blast) == Ok(None));
    let share = seen.count() as f64 / points.len() as f64;
    for world in &worlds {
        assert_eq!(world.exposure(aabb, blast), Ok(share), "{aabb:?} {blast:?}");
    }
    share
}

#[test]
fn a_ray_may_slip_down_the_seam_between_two_cubes() {
    let share = |x: i32, off: f64| {
        let at = f64::from(x);
        let aabb = Aabb::new([at, 64.0, -1997.0], [at + 0.5, 64.5, -1996.5]);
        share_among_cubes(
            &[[x - 1, 63, -1997], [x, 63, -1997]],
            aabb,
            [at + off, 62.5, -1996.75],
        )
    };
    assert_eq!(
        [
            share(998, 997.999999999999 - 998.0),
            share(29_999_998, -1e-6)
        ],
        [1.0 / 9.0; 2]
    );
    for x in [2, -998, 29_999_998, -29_999_998, 268_000_002] {
        for exponent in -15..0 {
            share(x, 10_f64.powi(exponent));
            share(x, -(10_f64.powi(exponent)));
        }
    }
}

#[test]
fn a_long_ray_meets_the_block_that_it_ends_in() {
    let point = |at: [f64; 3]| Aabb::new(at, at);
    assert_eq!(
        share_among_cubes(
            &[[4, -4, -3]],
            point([9997.5, 0.0, -0.9]),
            [4.2, -3.3, -2.7]
        ),
        0.0
    );
    let random = &mut fastrand::Rng::with_seed(1);
    for _ in 0..60 {
        let near = [0; 3].map(|_| f64::from(random.i32(-2..7)) / 5.0);
        let mut far = vector(4.0, random);
        far[random.usize(..3)] += random.choice([3e3, -6e3, 1e4, -1e4]).unwrap();
        share_among_cubes(&[[0; 3]], point(far), near);
        share_among_cubes(&[[0; 3]], point(near), far);
    }
}
