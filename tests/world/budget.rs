//! Whatever a client sends, a world answers within its budget or refuses.

use std::cell::Cell;

use blockshapes::{Aabb, Controller, QueryError, Shape, StepRule, World};
use blockshapes_minecraft::v26_1::COLLISION;
use fastrand::Rng;

use crate::common::assert_near;
use crate::scene::erased;
use crate::scene::*;

#[test]
fn a_query_looks_no_further_than_the_shapes_reach() {
    let visits = Cell::new(0);
    let counting = |cell: [i32; 3]| {
        visits.set(visits.get() + 1);
        Shape::empty().at(cell)
    };
    let small = Aabb::CELL.inflate(-0.3);
    World::new(Aabb::CELL, erased(counting))
        .slide(small, [0.1; 3])
        .unwrap();
    assert_eq!(visits.replace(0), 1);
    World::new(COLLISION.reach(), erased(counting))
        .overlaps(small)
        .unwrap();
    assert_eq!(visits.get(), 2);
}

#[test]
fn a_long_move_costs_lookups_in_proportion() {
    let lookups = Cell::new(0_u32);
    let world = small::COLLISION.world(erased(|[x, y, _]| {
        lookups.set(lookups.get() + 1);
        u32::from(y < -9 || (x == 2000 && y == -9)) + u32::from(y == -10 && x == 1500)
    }));
    for delta in [
        [50.0; 3],
        [99.0; 3],
        [1000.0, 0.0, 1000.0],
        [-5000.0, 5000.0, -5000.0],
    ] {
        assert_eq!(world.slide(player([0.5; 3]), delta).unwrap().delta, delta);
        let length: f64 = delta.iter().map(|part| part.abs()).sum();
        assert!(f64::from(lookups.replace(0)) < 8.0 * length, "{delta:?}");
    }
    // What is beyond the floor is not looked at.
    assert_eq!(
        world
            .slide(player([0.5; 3]), [0.0, -1e8, 0.0])
            .unwrap()
            .delta[1],
        -9.5
    );
    assert!(lookups.replace(0) < 100);
    // The body steps onto a row of fence posts, and stops at a row of cubes.
    let walked = world
        .walk(player([0.5, -9.0, 0.5]), [3000.0, -0.1, 2000.0], 0.6, true)
        .unwrap();
    assert_near(walked.aabb.feet(), [1999.7, -8.5, 2000.5], 1e-9);
    assert!(lookups.get() < 200_000, "{lookups:?}");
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
        let aabb = player([0.5, 0.0, 0.5]);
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
fn a_step_with_endless_heights_to_try_gives_up() {
    let wall = World::new(
        Aabb::CELL,
        erased(|cell| {
            if cell[0] > 0 {
                Shape::cube()
            } else {
                Shape::empty()
            }
            .at(cell)
        }),
    );
    assert_eq!(
        wall.walk(player([0.7, 0.0, 0.5]), [0.2, 0.0, 0.0], 1e4, true),
        Err(QueryError::TooManyCells)
    );
}

/// A world of air over a floor with one hole, which counts its lookups and gives up on a runaway.
fn counting(lookups: &Cell<u64>, has_floor: bool) -> Blocks<'_> {
    cubes(move |[x, y, z]| {
        lookups.set(lookups.get() + 1);
        assert!(lookups.get() < 6 << 20, "the query does not end");
        has_floor && y == -1 && (x + z) % 7 != 3 && x < 2
    })
}

#[test]
fn a_flat_box_costs_lookups_in_proportion() {
    let lookups = Cell::new(0);
    let flat = Aabb::from_feet([0.5, 0.0, 2.0], 0.0, 1.8);
    let delta = [1e4, 1e4, 1e-20];
    assert_eq!(
        counting(&lookups, false).slide(flat, delta).unwrap().delta,
        delta
    );
    assert_eq!(
        counting(&lookups, false)
            .walk(flat, delta, 0.6, true)
            .unwrap()
            .delta,
        delta
    );
    assert!(lookups.get() < 1_000_000, "{lookups:?}");
}

/// `BUDGET_CASES=3000 cargo test --release --test world budget` runs it long.
#[test]
fn no_query_outruns_its_budget() {
    // What a budget has beside its cells, and the few cells that are free.
    const SPARE: u64 = (1 << 16) + 4096;
    type Ask = fn(&Blocks, Aabb, [f64; 3]) -> Result<(), QueryError>;
    let queries: [(u64, Ask); 15] = [
        (1, |world, aabb, _| {
            world
                .contacts(aabb)
                .try_for_each(|contact| contact.map(drop))
        }),
        (1, |world, aabb, delta| {
            let moves = Aabb::new([0.0; 3], [0.0; 3]).expand_towards(delta);
            world
                .nearest_free(aabb.translate([0.0, -0.5, 0.0]), moves)
                .map(drop)
        }),
        (4, |world, aabb, delta| {
            let mut controller = Controller::new(aabb.translate([0.0, -0.25, 0.0]));
            (controller.on_ground, controller.keeps_to_edges) = (true, true);
            controller.advance(world, delta, &[]).map(drop)
        }),
        (5, |world, aabb, delta| {
            world
                .collisions_along(aabb, delta)
                .try_for_each(|block| block.map(drop))
        }),
        (4, |world, aabb, delta| {
            world.exposure(aabb, aabb.translate(delta).min).map(drop)
        }),
        (1, |world, aabb, delta| {
            world
                .push_out(aabb.translate([0.0, -0.5, 0.0]), delta[0].abs())
                .map(drop)
        }),
        (4, |world, aabb, delta| world.slide(aabb, delta).map(drop)),
        (4, |world, aabb, delta| {
            world.walk(aabb, delta, delta[1].abs(), true).map(drop)
        }),
        (4, |world, aabb, delta| world.cast(aabb, delta).map(drop)),
        (4, |world, aabb, delta| {
            world.sneak(aabb, [delta[0], 0.0, delta[2]], 0.6).map(drop)
        }),
        (1, |world, aabb, _| world.overlaps(aabb).map(drop)),
        (1, |world, aabb, _| world.supporting(aabb).map(drop)),
        (1, |world, aabb, _| {
            world.collisions(aabb).try_for_each(|block| block.map(drop))
        }),
        (4, |world, aabb, delta| {
            world.raycast(aabb.min, aabb.translate(delta).min).map(drop)
        }),
        (1, |world, aabb, delta| {
            world
                .raycast_crossed(aabb.min, aabb.translate(delta).min)
                .map(drop)
        }),
    ];
    let sizes = [0.0, 0.0, 1e-20, 1e-7, 0.6, 1.0, 1.8, 1e3, 1e8];
    let parts = [0.0, 1e-20, 1e-8, 0.1, 1.0, 1e2, 1e4, 3e7];
    let cases = std::env::var("BUDGET_CASES").map_or(60, |cases| cases.parse().unwrap());
    let mut refusals = 0;
    for case in 0..cases {
        let random = &mut Rng::with_seed(case as u64);
        let min = [[0.5, 0.0, 2.0], [0.0; 3], [0.2, 0.0, 0.2]][random.usize(..3)];
        let aabb = Aabb::new(min, min.map(|at| at + random.choice(sizes).unwrap()));
        let delta =
            [0; 3].map(|_| random.choice(parts).unwrap() * random.choice([1.0, -1.0]).unwrap());
        let lookups = Cell::new(0);
        let mut world = counting(&lookups, random.bool());
        world = match random.u8(..5) {
            0 => world.with_f32_positions(),
            1 => world.with_step_rule(StepRule::Legacy),
            2 => world.with_tolerance(0.0),
            _ => world,
        };
        let (allowances, ask) = queries[case % queries.len()];
        let outcome = ask(&world, aabb, delta);
        assert!(
            matches!(outcome, Ok(()) | Err(QueryError::TooManyCells)),
            "case {case}: {outcome:?}"
        );
        assert!(
            lookups.get() <= (allowances << 20) + SPARE,
            "case {case}: {lookups:?} for {aabb:?} by {delta:?}"
        );
        refusals += usize::from(outcome.is_err());
    }
    assert!(
        (cases / 10..cases * 9 / 10).contains(&refusals),
        "{refusals}"
    );
}

#[test]
fn a_sneak_into_the_void_is_refused_within_the_budget() {
    let lookups = Cell::new(0);
    let refusal = counting(&lookups, true).sneak(player([0.5, 0.0, 0.5]), [3e7, 0.0, 0.0], 0.6);
    assert_eq!(refusal, Err(QueryError::TooManyCells));
    assert!(lookups.get() <= (4 << 20) + 64, "{lookups:?}");
}
