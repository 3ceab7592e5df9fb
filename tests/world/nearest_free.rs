//! The nearest free place, against brute force.

use blockshapes::{Aabb, QueryError, Shape, ShapeMap};

use crate::common::assert_near;
use crate::common::rules::overlaps;
use crate::scene::*;

fn length(delta: [f64; 3]) -> f64 {
    delta.iter().map(|part| part * part).sum::<f64>().sqrt()
}

/// On each axis the best move is as near to 0 as `moves` lets it be, or ends against some box. This tries them all.
fn brute_force(boxes: &[Aabb], aabb: Aabb, moves: Aabb) -> Option<f64> {
    let reach = aabb.translate(moves.min).union(aabb.translate(moves.max));
    let boxes = Vec::from_iter(boxes.iter().copied().filter(|part| part.intersects(reach)));
    let [xs, ys, zs] = [0, 1, 2].map(|axis| {
        let flush = boxes.iter().flat_map(|part| {
            [
                part.min[axis] - aabb.max[axis],
                part.max[axis] - aabb.min[axis],
            ]
        });
        let mut parts = Vec::from_iter(
            flush
                .chain([0.0])
                .map(|part| part.clamp(moves.min[axis], moves.max[axis])),
        );
        parts.sort_by(f64::total_cmp);
        parts.dedup();
        parts
    });
    let mut best = f64::INFINITY;
    for (&x, &y) in xs.iter().flat_map(|x| ys.iter().map(move |y| (x, y))) {
        for &z in &zs {
            if length([x, y, z]) < best && !overlaps(&boxes, aabb.translate([x, y, z])) {
                best = length([x, y, z]);
            }
        }
    }
    best.is_finite().then_some(best)
}

#[test]
fn it_is_as_short_as_the_best_of_all_candidates() {
    let (mut none, mut diagonal) = (0, 0);
    for_each_scene(&CORNERS, |scene, random| {
        for size in [0.25, 0.6, 1.0, 2.0].repeat(4) {
            let aabb = Aabb::from_center(scene.point(random), [size; 3]);
            let boats = [Aabb::from_feet(scene.point(random), 1.4, 0.5)];
            let boxes = [scene.parts(), boats.to_vec()].concat();
            let [a, b] = [vector(1.5, random), vector(1.5, random)];
            let moves = match random.u8(..4) {
                0 => Aabb::new(a, a).union(Aabb::new(b, b)),
                1 => Aabb::new([-1.0, 0.0, -1.0], [1.0, 0.0, 1.0]),
                _ => Aabb::new([-1.25; 3], [1.25; 3]),
            };
            let found = scene
                .world()
                .with_boxes(&boats)
                .nearest_free(aabb, moves)
                .unwrap();
            let best = brute_force(&boxes, aabb, moves);
            assert_eq!(found.is_some(), best.is_some(), "{aabb:?} {moves:?}");
            let Some((delta, best)) = found.zip(best) else {
                none += 1;
                continue;
            };
            assert!(
                (length(delta) - best).abs() <= 2e-7,
                "{delta:?} is not {best} long: {aabb:?} {moves:?}"
            );
            assert!(
                moves.contains(Aabb::new(delta, delta)) && !overlaps(&boxes, aabb.translate(delta))
            );
            diagonal += usize::from(delta.iter().filter(|&&part| part != 0.0).count() > 1);
        }
    });
    assert!(none > 20 && diagonal > 50, "{none} {diagonal}");
}

const ANYWHERE: Aabb = Aabb::new([f64::NEG_INFINITY; 3], [f64::INFINITY; 3]);

#[test]
fn a_corner_an_exact_gap_and_a_tie() {
    let corner = cubes(|[x, y, _]| x < 0 || y < 0);
    let sunk = player([0.2, -0.1, 0.5]);
    assert_eq!(corner.push_out(sunk, 1.0), Ok(None));
    assert_near(
        corner.nearest_free(sunk, ANYWHERE).unwrap().unwrap(),
        [0.1, 0.1, 0.0],
        1e-15,
    );
    let deep = corner.with_tolerance(0.0625).nearest_free(sunk, ANYWHERE);
    assert_near(deep.unwrap().unwrap(), [0.0375, 0.0375, 0.0], 2e-7);

    let mut rock = ShapeMap::solid();
    rock.set(Shape::empty().at([3, -4, 5]));
    assert_eq!(
        rock.world().nearest_free(Aabb::CELL, ANYWHERE),
        Ok(Some([3.0, -4.0, 5.0]))
    );

    let alone = cubes(|cell| cell == [0; 3]);
    assert_eq!(
        alone.nearest_free(Aabb::CELL, ANYWHERE),
        Ok(Some([0.0, 1.0, 0.0]))
    );
    let level = Aabb::new([-9.0, 0.0, -9.0], [9.0, 0.0, 9.0]);
    assert_eq!(
        alone.nearest_free(Aabb::CELL, level),
        Ok(Some([0.0, 0.0, -1.0]))
    );
}

#[test]
fn a_column_may_be_deep_but_endless_rock_is_refused() {
    let upward = Aabb::new([0.0; 3], [0.0, f64::INFINITY, 0.0]);
    let body = player([0.5, -64.0, 0.5]);
    assert_eq!(
        cubes(|[_, y, _]| y < 2000 && y != 7).nearest_free(body, upward),
        Ok(Some([0.0, 2064.0, 0.0]))
    );
    let rock = ShapeMap::solid();
    assert_eq!(
        rock.world()
            .nearest_free(body, Aabb::new([-12.0; 3], [12.0; 3])),
        Ok(None)
    );
    assert_eq!(
        rock.world().nearest_free(body, ANYWHERE),
        Err(QueryError::TooManyCells)
    );
    assert_eq!(
        rock.world().nearest_free(body, Aabb::CELL.inflate(-1.0)),
        Err(QueryError::Inverted)
    );
    assert_eq!(
        rock.world()
            .nearest_free(body, Aabb::CELL.inflate(f64::NAN)),
        Err(QueryError::NotFinite)
    );
    assert_eq!(
        ShapeMap::new()
            .world()
            .with_boxes(&[ANYWHERE])
            .nearest_free(body, ANYWHERE),
        Ok(None)
    );
}

#[test]
fn a_move_that_is_exactly_on_the_limit_is_found() {
    let (world, stuck) = (
        alone(Shape::cube(), [0; 3]).with_tolerance(0.05),
        player([0.5, 0.0, 0.0]),
    );
    let within = |limit: f64| {
        let nearest = world.nearest_free(stuck, Aabb::from_center([0.0; 3], [2.0 * limit; 3]));
        [nearest.unwrap(), world.push_out(stuck, limit).unwrap()]
    };
    for found in within(0.25) {
        assert_near(found.unwrap(), [0.0, 0.0, -0.25], 1e-12);
        assert_eq!(world.overlaps(stuck.translate(found.unwrap())), Ok(false));
    }
    assert_eq!(within(0.2499), [None; 2]);
}
