//! Bad input, and states that the table lacks.

use blockshapes::{Aabb, QueryError, Shape, World};
use blockshapes_minecraft::v26_1::COLLISION;

use crate::scene::erased;
use crate::scene::*;

#[test]
fn bad_input_is_an_error() {
    use QueryError::*;
    let world = small::COLLISION.world(erased(|_| 0));
    let start = player([0.0; 3]);
    for (bad, error) in [
        (f64::NAN, NotFinite),
        (f64::INFINITY, NotFinite),
        (1e9, OutOfRange),
        (-f64::from(i32::MAX), OutOfRange),
        (f64::MAX, OutOfRange),
    ] {
        for axis in 0..3 {
            let mut vector = [0.0; 3];
            vector[axis] = bad;
            assert_eq!(world.overlaps(start.translate(vector)), Err(error));
            assert_eq!(world.slide(start.translate(vector), [0.0; 3]), Err(error));
            assert_eq!(world.walk(start, vector, 0.6, true), Err(error));
            assert_eq!(world.raycast(vector, [0.0; 3]), Err(error));
            assert_eq!(world.raycast([0.0; 3], vector), Err(error));
            assert_eq!(
                World::new(
                    Aabb::CELL.translate(vector),
                    erased(|cell| Shape::cube().at(cell))
                )
                .overlaps(start),
                Err(error)
            );
        }
        assert_eq!(world.walk(start, [0.0; 3], bad, true), Err(error));
    }
    let inverted = Aabb::new(start.max, start.min);
    assert_eq!(world.slide(inverted, [0.0; 3]), Err(Inverted));
    assert_eq!(
        small::COLLISION
            .world(erased(|_| 0))
            .with_boxes(&[inverted])
            .overlaps(start),
        Err(Inverted)
    );
    assert_eq!(
        small::COLLISION
            .world(erased(|_| 0))
            .with_boxes(&[start.inflate(f64::NAN)])
            .overlaps(start),
        Err(NotFinite)
    );
    for tolerance in [-1e-9, 0.5, f64::NAN] {
        assert_eq!(
            small::COLLISION
                .world(erased(|_| 0))
                .with_tolerance(tolerance)
                .overlaps(start),
            Err(InvalidTolerance)
        );
    }
    assert_eq!(
        world.slide(start.inflate(40.0), [2e4; 3]),
        Err(TooManyCells)
    );
    assert_eq!(world.overlaps(start.inflate(2e8)), Err(TooManyCells));
    assert_eq!(world.raycast([0.0; 3], [2e8, 0.0, 0.0]), Err(TooManyCells));
    assert_eq!(
        world.raycast([0.0; 3], [1.1e6, 0.0, 0.0]),
        Err(TooManyCells)
    );

    let needle = World::new(
        Aabb::new([-2e8, 0.5, 0.5], [2e8, 0.5, 0.5]),
        erased(|cell| Shape::empty().at(cell)),
    );
    assert_eq!(needle.raycast([0.0; 3], [1.0, 0.0, 0.0]), Err(TooManyCells));

    let corrupt =
        small::COLLISION.world(erased(|cell| if cell == [0, 1, 0] { u32::MAX } else { 0 }));
    let errors = [
        corrupt.overlaps(start).err(),
        corrupt.slide(start, [0.1; 3]).err(),
        corrupt.raycast([0.5, 5.0, 0.5], [0.5; 3]).err(),
    ];
    assert!(
        errors.iter().all(|error| matches!(
            error,
            Some(UnknownState {
                state: u32::MAX,
                cell: [0, 1, 0],
                ..
            })
        )),
        "{errors:?}"
    );
}

#[test]
fn bad_input_to_the_other_queries_is_an_error() {
    let world = cubes(|cell| cell == [0, -1, 0]);
    let sound = player([0.5, 0.0, 0.5]);
    for (aabb, error) in [
        (player([f64::NAN, 0.0, 0.0]), QueryError::NotFinite),
        (player([0.0, f64::INFINITY, 0.0]), QueryError::NotFinite),
        (player([1e12, 0.0, 0.0]), QueryError::OutOfRange),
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
fn an_unknown_state_underfoot_fails_only_what_is_over_it() {
    let world = COLLISION.world(erased(|cell| if cell == [0, -1, 0] { u32::MAX } else { 0 }));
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
        let aabb = player([x, 0.0, 0.5]);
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

#[test]
fn an_unknown_state_fails_only_what_runs_into_it() {
    let with_unknown = |at: [i32; 3]| {
        small::COLLISION.world(erased(move |cell| {
            if cell == at {
                99
            } else {
                u32::from(cell[1] < 0 || cell[0] == 4)
            }
        }))
    };
    let start = player([0.5, 0.0, 0.5]);
    let queries = |at: [i32; 3]| {
        let world = with_unknown(at);
        [
            world.slide(start, [2.0, -0.1, 1.0]).err(),
            world.walk(start, [9.0, -0.1, 0.0], 0.6, true).err(),
            world.overlaps(start).err(),
            world.raycast([0.5; 3], [9.5, 0.5, 0.5]).err(),
        ]
        .map(|error| matches!(error, Some(QueryError::UnknownState { state: 99, cell, .. }) if cell == at))
    };
    // The corner that a diagonal move does not take, behind a wall, under the floor, and overhead.
    for aside in [[0, 0, 1], [5, 0, 0], [1, -1, 0], [0, -2, 0], [1, 3, 0]] {
        assert_eq!(queries(aside), [false; 4], "{aside:?}");
    }
    assert_eq!(queries([0, 0, 0]), [true; 4]);
    assert_eq!(queries([2, 0, 0]), [true, true, false, true]);
    assert_eq!(queries([0, -1, 0]), [true, true, false, false]);
}
