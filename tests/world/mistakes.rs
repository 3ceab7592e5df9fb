//! A game's own mistakes: masks that are wrong, blocks out of reach, and a callback that takes a lock.

use std::cell::Cell;
use std::sync::Mutex;

use blockshapes::{
    Aabb, BlockSource, QueryError, Section, SectionMask, SectionReader, SectionStore, Shape, Table,
    World,
};

use crate::every_query::{Case, WORLD_QUERIES, ask};
use crate::scene::{erased, player};

blockshapes::shapes! {
    mod blocks {
        layers collision, wet = empty;
        block Air = empty;
        block Stone = cube;
        block Carpet = box(0, 0, 0, 16, 1, 16);
        block Gate = box(0, 0, 0, 16, 16, 4);
    }
}
use blocks::{Air, COLLISION, Gate, Stone, WET};

/// A section whose state need not be the one that its mask was made for.
struct Uniform(u32, SectionMask);

impl Section for Uniform {
    fn state(&self, _: [u8; 3]) -> u32 {
        self.0
    }

    fn mask(&self) -> &SectionMask {
        &self.1
    }
}

/// Holds each query, near and far, to a test of its outcome.
#[track_caller]
fn assert_each_query<'a>(
    world: &World<'_, impl BlockSource<'a>>,
    holds: impl Fn(Result<(), QueryError>) -> bool,
) {
    for delta in [[0.2, -0.1, 0.1], [9.0, -7.0, 3.0]] {
        let case = Case {
            aabb: player([0.5, 0.0, 0.2]),
            delta,
            step: 0.6,
        };
        for query in 0..WORLD_QUERIES {
            let (name, outcome) = ask(query, world, &case);
            assert!(holds(outcome), "{name} by {delta:?}: {outcome:?}");
        }
    }
}

fn with_gates() -> Table {
    COLLISION.with_dynamic_states(|state| state == Gate.state())
}

#[test]
fn each_query_refuses_the_mask_of_another_layer() {
    let dry = Uniform(Stone.state(), SectionMask::new(&WET, |_| Stone.state()));
    assert_each_query(&COLLISION.sections(erased(|_| Some(&dry))), |outcome| {
        matches!(outcome, Err(QueryError::WrongMask { .. }))
    });
    let solid = Uniform(
        Stone.state(),
        SectionMask::uniform(&COLLISION, Stone.state()),
    );
    assert_each_query(&WET.sections(erased(|_| Some(&solid))), |outcome| {
        matches!(outcome, Err(QueryError::WrongMask { .. }))
    });
}

#[test]
fn a_mask_serves_another_table_where_it_is_right() {
    let sky = Uniform(Air.state(), SectionMask::uniform(&WET, Air.state()));
    assert_each_query(&COLLISION.sections(erased(|_| Some(&sky))), |outcome| {
        outcome.is_ok()
    });
    let gates = Uniform(
        Gate.state(),
        SectionMask::new(&with_gates(), |_| Gate.state()),
    );
    assert_each_query(&COLLISION.sections(erased(|_| Some(&gates))), |outcome| {
        outcome.is_ok()
    });
}

#[test]
#[cfg(debug_assertions)]
fn each_query_of_a_debug_build_refuses_a_mask_that_is_out_of_date() {
    let states = [Air.state(), Stone.state(), blocks::Carpet.state()];
    for (was, is) in states
        .into_iter()
        .flat_map(|was| states.map(|is| (was, is)))
    {
        let section = Uniform(is, SectionMask::new(&COLLISION, |_| was));
        assert_each_query(
            &COLLISION.sections(erased(|_| Some(&section))),
            |outcome| match was == is {
                true => outcome.is_ok(),
                false => matches!(outcome, Err(QueryError::StaleMask { .. })),
            },
        );
    }
}

#[test]
fn each_query_refuses_a_block_that_is_out_of_reach() {
    let post = Shape::from_boxes([Aabb::new([0.0; 3], [0.1, 1.5, 0.1])]).unwrap();
    let is_refused = |outcome| matches!(outcome, Err(QueryError::OutOfReach { .. }));
    assert_each_query(
        &World::new(Aabb::CELL, erased(|cell| post.at(cell))),
        is_refused,
    );
    assert_each_query(
        &World::new(post.bounds().unwrap(), erased(|cell| post.at(cell))),
        |outcome| outcome.is_ok(),
    );

    let gates = Uniform(
        Gate.state(),
        SectionMask::uniform(&with_gates(), Gate.state()),
    );
    let with_post_at = |place: fn([i32; 3]) -> [i32; 3]| {
        let post = &post;
        with_gates()
            .sections(erased(|_| Some(&gates)))
            .with_dynamic_shapes(Aabb::CELL, move |_, cell| Some(post.at(place(cell))))
    };
    assert_each_query(&with_post_at(|cell| cell), is_refused);
    assert_each_query(&with_post_at(|_| [900; 3]), |outcome| {
        matches!(outcome, Err(QueryError::MisplacedBlock { .. }))
    });
}

#[test]
fn a_dynamic_shape_may_take_the_lock_of_its_section() {
    struct Locked(Mutex<Uniform>);
    impl SectionStore for Locked {
        fn with_section(&self, _: [i32; 3], reader: impl SectionReader) {
            let section = self.0.try_lock().unwrap();
            reader.read(&section.1, |_| section.0);
        }
    }
    let store = Locked(Mutex::new(Uniform(
        Gate.state(),
        SectionMask::uniform(&with_gates(), Gate.state()),
    )));
    let calls = Cell::new(0);
    let open_above_ground = |_, cell: [i32; 3]| {
        calls.set(calls.get() + 1);
        assert!(store.0.try_lock().is_ok(), "the section is still lent");
        Some(
            if cell[1] < 0 {
                Shape::cube()
            } else {
                Shape::empty()
            }
            .at(cell),
        )
    };
    let in_store = with_gates()
        .sections_in(&store)
        .with_dynamic_shapes(Aabb::CELL, open_above_ground);
    let in_guards = with_gates()
        .sections(|_| store.0.try_lock().ok())
        .with_dynamic_shapes(Aabb::CELL, open_above_ground);
    assert_each_query(&in_store, |outcome| outcome.is_ok() && calls.replace(0) > 0);
    assert_each_query(&in_guards, |outcome| {
        outcome.is_ok() && calls.replace(0) > 0
    });
    assert_eq!(
        in_store
            .slide(player([0.5, 3.0, 0.5]), [5.0, -9.0, 5.0])
            .unwrap()
            .delta,
        [5.0, -3.0, 5.0]
    );
}
