//! Scenes with a known answer, and bad input.

use std::cell::Cell;

use blockshapes::{Aabb, Direction, QueryError, Shape, StepRule};
use fastrand::Rng;

use crate::scene::{alone, cubes, player, px, vector};
use blockshapes_minecraft::v26_1::COLLISION;

const POST: [f64; 6] = [6.0, 0.0, 6.0, 10.0, 24.0, 10.0];

#[test]
fn a_wall_is_no_ground() {
    let world = cubes(|cell| [[0, -1, 0], [0, 0, 1], [1, 0, 1]].contains(&cell));
    let mut aabb = player(0.5, 0.0, 0.7);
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
        world.sneak(player(1.2, 0.0, 0.5), [0.5, 0.1, 0.0], 0.6),
        Ok([0.5, 0.1, 0.0])
    );
    assert_eq!(
        world.sneak(player(1.2, 5.0, 0.5), [0.5, -0.1, 0.0], 0.6),
        Ok([0.5, -0.1, 0.0])
    );
    assert_eq!(
        world.sneak(player(1.29, 0.0, 0.5), [0.48, -0.1, 0.0], 0.0),
        Ok([0.0, -0.1, 0.0])
    );
    let boat = [Aabb::CELL.translate([0.0, 9.0, 0.0])];
    let world = world.with_boxes(&boat);
    assert_eq!(
        world.sneak(player(1.29, 10.0, 0.5), [0.48, -0.1, 0.0], 0.6),
        Ok([0.0, -0.1, 0.0])
    );
    assert_eq!(world.supporting(player(0.5, 10.0, 0.5)), Ok(None));
}

#[test]
fn support_comes_from_the_side_and_from_far_below() {
    for tolerance in [1e-7, 0.0, 1e-3] {
        let world = cubes(|cell| cell == [0, -1, 0]).with_tolerance(tolerance);
        assert_eq!(
            world.supporting(player(1.2, 0.0, 0.5)),
            Ok(Some([0, -1, 0]))
        );
        assert_eq!(world.supporting(player(1.2, 0.01, 0.5)), Ok(None));
    }
    assert_eq!(
        alone(&px(POST)).supporting(player(0.5, 1.5, 0.5)),
        Ok(Some([0; 3]))
    );
    assert_eq!(
        cubes(|[_, y, _]| y < 0).supporting(player(1.0, 0.0, 1.0)),
        Ok(Some([1, -1, 1]))
    );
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
        floor.cast(player(0.5, 2.0, 0.5), [50.0, 0.0, 30.0]),
        Ok(None)
    );
    assert_eq!(
        floor.cast(player(0.5, 3.0, 0.5), [1.0, -1.0, 0.0]),
        Ok(None)
    );
    assert_eq!(
        floor
            .cast(player(0.5, 2.0, 0.5), [1.0, -1.0, 0.0])
            .unwrap()
            .unwrap()
            .t,
        0.0
    );
    assert!(
        floor
            .cast(player(0.5, 1.0, 0.5), [0.0; 3])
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
fn the_games_ray_misses_the_top_of_a_fence() {
    let post = px(POST);
    let [from, to] = [[-1.0, 1.25, 0.5], [2.0, 1.25, 0.5]];
    assert_eq!(alone(&post).raycast_crossed(from, to), Ok(None));
    assert!(alone(&post).raycast(from, to).unwrap().is_some());
    // From above, it crosses the fence's own cell further on.
    let hit = alone(&post).raycast_crossed([0.5, 3.0, 0.5], [0.5, 0.5, 0.5]);
    assert_eq!(hit.unwrap().unwrap().point[1], 1.5);
}

#[test]
fn adjacent_is_in_front_of_the_point() {
    let adjacent =
        |shape: &Shape, from, to| shape.at([-4, 0, 0]).raycast(from, to).unwrap().adjacent();
    let boulder = px([0.0, 0.0, 0.0, 32.0, 32.0, 32.0]);
    assert_eq!(
        adjacent(&boulder, [9.0, 0.5, 0.5], [-9.0, 0.5, 0.5]),
        [-2, 0, 0]
    );
    assert_eq!(
        adjacent(&boulder, [-9.0, 1.5, 1.5], [9.0, 1.5, 1.5]),
        [-5, 1, 1]
    );
    let [above, below] = [[-3.5, 5.0, 0.5], [-3.5, -5.0, 0.5]];
    assert_eq!(adjacent(&px(POST), above, below), [-4, 1, 0]);
    assert_eq!(
        adjacent(&px([0.0, 0.0, 0.0, 16.0, 8.0, 16.0]), above, below),
        [-4, 1, 0]
    );
    assert_eq!(adjacent(Shape::cube(), below, above), [-4, -1, 0]);
    for x in [-3.0, -3.0 + 5e-8, -4.0, -4.0 - 5e-8] {
        assert_eq!(
            adjacent(Shape::cube(), [x, 5.0, 1.0], [x, -5.0, 1.0]),
            [-4, 1, 0]
        );
    }
}

#[test]
fn long_moves_cost_lookups_in_proportion() {
    let lookups = Cell::new(0);
    let world = cubes(|[x, y, _]| {
        lookups.set(lookups.get() + 1);
        y < 0 && x < 1 || x == 1 && y == 0
    });
    let world = world.with_step_rule(StepRule::Legacy);
    let cost = |length: f64| {
        lookups.set(0);
        let aabb = player(0.5, 0.0, 0.5);
        assert_eq!(world.cast(aabb, [-length, length, length]), Ok(None));
        assert_eq!(
            world.raycast_crossed([0.5; 3], [-length, length, length]),
            Ok(None)
        );
        assert!(world.sneak(aabb, [length, 0.0, length], 0.6).unwrap()[0] < 0.8);
        assert_eq!(
            world
                .walk(aabb, [length, -0.1, length], 1.0, true)
                .unwrap()
                .delta[0],
            length
        );
        lookups.get()
    };
    assert!(cost(400.0) < 5 * cost(100.0));
}

#[test]
fn bad_input_is_an_error() {
    let world = cubes(|cell| cell == [0, -1, 0]);
    let sound = player(0.5, 0.0, 0.5);
    for (aabb, error) in [
        (player(f64::NAN, 0.0, 0.0), QueryError::NotFinite),
        (player(0.0, f64::INFINITY, 0.0), QueryError::NotFinite),
        (player(1e12, 0.0, 0.0), QueryError::OutOfRange),
        (sound.inflate(-1.0), QueryError::Inverted),
        (sound.inflate(1e6), QueryError::TooManyCells),
    ] {
        for world in [cubes(|_| false), cubes(|_| false).with_f32_positions()] {
            let errors: Vec<_> = world.collisions(aabb).map(Result::err).collect();
            assert_eq!(errors, [Some(error)]);
            assert_eq!(world.supporting(aabb), Err(error));
            assert_eq!(world.sneak(aabb, [0.1, 0.0, 0.0], 0.6), Err(error));
            assert_eq!(world.cast(aabb, [0.1, 0.0, 0.0]), Err(error));
            assert_eq!(world.walk(aabb, [0.1, 0.0, 0.0], 0.6, true), Err(error));
        }
    }
    for (far, error) in [
        (f64::NAN, QueryError::NotFinite),
        (1e12, QueryError::OutOfRange),
    ] {
        assert_eq!(world.sneak(sound, [far, 0.0, 0.0], 0.6), Err(error));
        assert_eq!(world.sneak(sound, [0.0; 3], far), Err(error));
        assert_eq!(world.cast(sound, [0.0, far, 0.0]), Err(error));
        assert_eq!(world.raycast_crossed([0.5; 3], [0.0, 0.0, far]), Err(error));
    }
    assert_eq!(
        world.raycast_crossed([0.5; 3], [1e8; 3]),
        Err(QueryError::TooManyCells)
    );
    assert_eq!(
        world.cast(sound.inflate(-0.1), [1e8; 3]),
        Err(QueryError::TooManyCells)
    );
}

#[test]
fn an_unknown_state_fails_only_what_runs_into_it() {
    let world = COLLISION.world(|cell| if cell == [0, -1, 0] { u32::MAX } else { 0 });
    let is_unknown = |error| {
        matches!(
            error,
            Some(QueryError::UnknownState {
                cell: [0, -1, 0],
                ..
            })
        )
    };
    for (x, fails) in [(0.5, true), (1.5, false)] {
        let aabb = player(x, 0.0, 0.5);
        let errors = [
            world.collisions(aabb.inflate(0.1)).find_map(Result::err),
            world.supporting(aabb).err(),
            world.sneak(aabb, [0.1, 0.0, 0.0], 0.6).err(),
            world.cast(aabb, [0.0, -2.0, 0.0]).err(),
            world.raycast_crossed([x, 0.5, 0.5], [x, -2.5, 0.5]).err(),
        ];
        assert_eq!(errors.map(is_unknown), [fails; 5]);
    }
}
