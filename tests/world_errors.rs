//! Whatever a client sends, a world answers quickly or refuses.

use blockshapes::{Aabb, QueryError, Shape, World};

blockshapes::shapes! {
    mod blocks {
        block Air = empty;
        block Fence = box(6, 0, 6, 10, 24, 10);
    }
}
use blocks::COLLISION;

fn player(feet: [f64; 3]) -> Aabb {
    Aabb::from_feet(feet, 0.6, 1.8)
}

#[test]
fn bad_input_is_an_error() {
    use QueryError::*;
    let world = COLLISION.world(|_| 0);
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
                World::new(Aabb::CELL.translate(vector), |cell| Shape::cube().at(cell))
                    .overlaps(start),
                Err(error)
            );
        }
        assert_eq!(world.walk(start, [0.0; 3], bad, true), Err(error));
    }
    let inverted = Aabb::new(start.max, start.min);
    assert_eq!(world.slide(inverted, [0.0; 3]), Err(Inverted));
    assert_eq!(
        COLLISION
            .world(|_| 0)
            .with_boxes(&[inverted])
            .overlaps(start),
        Err(Inverted)
    );
    assert_eq!(
        COLLISION
            .world(|_| 0)
            .with_boxes(&[start.inflate(f64::NAN)])
            .overlaps(start),
        Err(NotFinite)
    );
    for tolerance in [-1e-9, 0.5, f64::NAN] {
        assert_eq!(
            COLLISION
                .world(|_| 0)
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
    assert_eq!(world.raycast([0.0; 3], [1e6, 0.0, 0.0]), Err(TooManyCells));

    let needle = World::new(Aabb::new([-2e8, 0.5, 0.5], [2e8, 0.5, 0.5]), |cell| {
        Shape::empty().at(cell)
    });
    assert_eq!(needle.raycast([0.0; 3], [1.0, 0.0, 0.0]), Err(TooManyCells));

    let corrupt = COLLISION.world(|cell| if cell == [0, 1, 0] { u32::MAX } else { 0 });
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
fn a_step_with_endless_heights_to_try_gives_up() {
    let wall = World::new(Aabb::CELL, |cell| {
        if cell[0] > 0 {
            Shape::cube()
        } else {
            Shape::empty()
        }
        .at(cell)
    });
    assert_eq!(
        wall.walk(player([0.7, 0.0, 0.5]), [0.2, 0.0, 0.0], 1e4, true),
        Err(QueryError::TooManyCells)
    );
}
