//! Getting out of what a box is inside.

use blockshapes::{Aabb, Direction, QueryError};

use crate::common::assert_near;
use crate::common::rules::overlaps;
use crate::scene::*;

#[test]
fn it_is_the_shortest_free_move_to_the_side_of_any_box() {
    use Direction::*;
    let mut outcomes = [0; 3];
    for_each_scene(&CORNERS, |scene, random| {
        for size in [0.25, 0.6, 1.0, 2.0].repeat(8) {
            let aabb = Aabb::from_center(scene.point(random), [size; 3]);
            let boats = [Aabb::from_feet(scene.point(random), 1.4, 0.5)];
            let boxes = [scene.parts(), boats.to_vec()].concat();
            let limit = [0.26, 0.77, 3.1][random.usize(..3)];
            let mut best = (!overlaps(&boxes, aabb)).then_some((0.0, [0.0; 3]));
            for way in [Up, Down, North, South, West, East] {
                let axis = way.axis() as usize;
                let sign = f64::from(way.offset()[axis]);
                for part in &boxes {
                    let distance = if sign > 0.0 {
                        part.max[axis] - aabb.min[axis]
                    } else {
                        aabb.max[axis] - part.min[axis]
                    };
                    let delta = way.offset().map(|unit| f64::from(unit) * distance);
                    let is_better = best.is_none_or(|(least, _)| distance < least - 1e-7);
                    if (0.0..=limit).contains(&distance)
                        && is_better
                        && !overlaps(&boxes, aabb.translate(delta))
                    {
                        best = Some((distance, delta));
                    }
                }
            }
            let found = scene
                .world()
                .with_boxes(&boats)
                .push_out(aabb, limit)
                .unwrap();
            assert_eq!(found.is_some(), best.is_some(), "{aabb:?} {limit}");
            assert_near(found.unwrap_or_default(), best.unwrap_or_default().1, 1e-7);
            outcomes[best.map_or(0, |(distance, _)| 1 + usize::from(distance > 0.0))] += 1;
        }
    });
    assert!(outcomes.iter().all(|&count| count > 50), "{outcomes:?}");
}

#[test]
fn a_player_in_a_block_leaves_by_the_nearest_free_side() {
    let world = cubes(|cell| cell[1] < 0 || [[0, 0, 0], [1, 0, 0], [1, 1, 0]].contains(&cell));
    assert_eq!(
        world.push_out(player([0.6, 0.0, 0.4]), 1.0),
        Ok(Some([0.0, 0.0, -0.7]))
    );
    // North and west tie, but for rounding, and the limit is the distance itself.
    assert_near(
        world
            .push_out(player([0.5, 0.0, 0.5]), 0.8)
            .unwrap()
            .unwrap(),
        [0.0, 0.0, -0.8],
        1e-15,
    );
    assert_eq!(world.push_out(player([0.5, 0.0, 0.5]), -1.0), Ok(None));
    assert_eq!(
        world.push_out(player([5.0, 0.0, 0.5]), -1.0),
        Ok(Some([0.0; 3]))
    );
    assert_eq!(
        world.push_out(player([5.0, 0.0, 0.5]), f64::NAN),
        Err(QueryError::NotFinite)
    );
}

#[test]
fn with_no_tolerance_the_box_is_still_free_afterwards() {
    let world = cubes(|[_, y, _]| y < 1).with_tolerance(0.0);
    for hundredths in 1..100 {
        let sunk = player([0.5, f64::from(hundredths) / 100.0 - 0.37, 0.5]);
        assert_eq!(
            world.overlaps(sunk.translate(world.push_out(sunk, 2.0).unwrap().unwrap())),
            Ok(false)
        );
    }
}

#[test]
fn endless_rock_on_other_sides_costs_nothing_and_all_round_is_refused() {
    let start = player([0.5, 0.0, 0.5]);
    assert_eq!(
        cubes(|[x, _, _]| x < 4).push_out(start, 1e8),
        Ok(Some([3.8, 0.0, 0.0]))
    );
    assert_eq!(
        cubes(|_| true).push_out(start, 1e8),
        Err(QueryError::TooManyCells)
    );
    let border = [Aabb::new(
        [f64::NEG_INFINITY; 3],
        [1.0, f64::INFINITY, f64::INFINITY],
    )];
    assert_eq!(
        cubes(|_| false).with_boxes(&border).push_out(start, 9.0),
        Ok(Some([0.8, 0.0, 0.0]))
    );
}

#[test]
fn with_a_wide_tolerance_no_free_place_is_passed_over() {
    let mut moved = 0;
    for_each_scene(&CORNERS, |scene, random| {
        let world = scene.world().with_tolerance(0.25);
        let parts = scene.parts();
        for size in [0.6, 1.0, 1.3].repeat(3) {
            let aabb = Aabb::from_center(scene.point(random), [size; 3]);
            let limit = [0.26, 0.77, 3.1][random.usize(..3)];
            let after = |way: Direction, distance: f64| {
                aabb.translate(way.offset().map(|unit| f64::from(unit) * distance))
            };
            let is_free = |aabb: Aabb| !overlaps(&parts, aabb.inflate(-0.25 + 1e-6));
            let found = world.push_out(aabb, limit).unwrap();
            let length = found.map_or(f64::INFINITY, |delta| {
                delta.iter().map(|part| part.abs()).sum()
            });
            if let Some(delta) = found {
                assert!(
                    length <= limit && world.overlaps(aabb.translate(delta)) == Ok(false),
                    "{aabb:?} {delta:?}"
                );
                moved += usize::from(length > 0.0);
            }
            for way in Direction::ALL {
                // It may go on from the first free place by the tolerance, to be flush.
                let mut steps = (0..)
                    .map(|step| f64::from(step) / 64.0)
                    .take_while(|&at| at <= limit);
                let first = steps.find(|&distance| is_free(after(way, distance)));
                assert!(
                    first.is_none_or(|first| length <= first + 0.25 + 1e-6),
                    "{aabb:?} {way:?} {first:?} {found:?}"
                );
            }
        }
    });
    assert!(moved > 50, "{moved}");
}

#[test]
fn a_wide_tolerance_lets_it_stop_in_a_tight_gap_or_on_the_lower_of_two_tops() {
    let push = |solids: &[Aabb]| {
        let world = cubes(|_| false).with_tolerance(0.25);
        world
            .with_boxes(solids)
            .push_out(Aabb::CELL, 5.0)
            .unwrap()
            .unwrap()
    };
    let layer = |bottom: f64, top: f64| Aabb::new([-9.0, bottom, -9.0], [9.0, top, 9.0]);
    assert_eq!(push(&[layer(-9.0, 0.5)]), [0.0, 0.5, 0.0]);
    assert_eq!(
        push(&[layer(-9.0, 0.5), layer(-9.0, 0.375)]),
        [0.0, 0.375, 0.0]
    );
    assert_near(
        push(&[layer(-9.0, 0.5), layer(1.125, 2.0)]),
        [0.0, 0.375, 0.0],
        1e-6,
    );
}
