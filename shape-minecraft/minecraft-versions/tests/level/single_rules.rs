//! The rules that are given a world, and the lookups.

use std::collections::HashMap;

use blockshapes::{Aabb, Direction, QueryError, SectionMask, Shape, StepRule};
use blockshapes_minecraft::{v1_20_1, v26_1, v26_2};

use crate::{ALL, state};

const PLAYER: Aabb = Aabb::new([0.25, 0.0, 0.25], [0.75, 1.75, 0.75]);

#[test]
fn a_world_has_the_step_rule_of_its_version() {
    // The old rule takes the step that goes furthest, and the new one the lowest that helps.
    let walk = |version: &blockshapes_minecraft::Version, rule: Option<StepRule>| {
        let world = version.collision().world(|cell| match cell {
            [_, -1, _] => 1,
            [1, 0, 0] => state(version, "white_carpet"),
            [2, 0, 0] => state(version, "oak_slab"),
            _ => 0,
        });
        let world = rule.map_or(world.by_ref(), |rule| world.by_ref().with_step_rule(rule));
        world
            .walk(PLAYER, [2.0, -0.08, 0.0], 0.6, true)
            .unwrap()
            .delta[1]
    };
    assert_eq!(
        [StepRule::Legacy, StepRule::Current].map(|rule| walk(&v26_2::VERSION, Some(rule))),
        [0.5, 0.0625]
    );
    assert_eq!(
        [walk(&v1_20_1::VERSION, None), walk(&v26_2::VERSION, None)],
        [0.5, 0.0625]
    );
}

#[test]
fn a_rule_refuses_a_world_of_another_layer_or_version() {
    let (version, down) = (&v26_2::VERSION, [0.0, -0.08, 0.0]);
    let errors = |table: &'static blockshapes::Table| {
        let world = table.world(|_| 0);
        [
            version
                .sneak(&world, PLAYER, [0.1, -0.08, 0.0], 0.6, true, 0.0)
                .err(),
            version.supporting(&world, PLAYER, down).err(),
            version
                .is_in_wall(&world, |_| 0, [0.5, 1.62, 0.5], 0.6)
                .err(),
            version
                .entered(&world, PLAYER, down, down)
                .find_map(Result::err),
        ]
    };
    let wrong = Some(QueryError::WrongTable);
    assert_eq!(errors(&v26_2::COLLISION), [None, None, None, wrong]);
    assert_eq!(errors(&v26_2::EFFECTS), [wrong, wrong, wrong, None]);
    for table in [&v26_2::OUTLINE, &v26_1::COLLISION, &v26_1::EFFECTS] {
        assert_eq!(errors(table), [wrong; 4]);
    }
}

#[test]
fn dynamic_shapes_need_dynamic_states() {
    struct Sky(SectionMask);
    impl blockshapes::Section for Sky {
        fn state(&self, _: [u8; 3]) -> u32 {
            0
        }

        fn mask(&self) -> &SectionMask {
            &self.0
        }
    }
    let overlaps = |table: &'static blockshapes::Table| {
        let sky = Sky(SectionMask::uniform(table, 0));
        table
            .sections(|_| Some(&sky))
            .with_dynamic_shapes(v26_2::REACH, |_, _| None)
            .overlaps(PLAYER)
    };
    assert_eq!(
        [&v26_2::COLLISION, &v26_2::DYNAMIC_COLLISION].map(overlaps),
        [Err(QueryError::NoDynamicStates), Ok(false)]
    );
}

/// The lookup has whole pixels, and `Face::seals` is exact.
#[test]
fn a_fluid_is_stopped_by_each_pair_of_faces_that_seal() {
    fn outer(shape: &'static Shape, side: Direction) -> blockshapes::Face<'static> {
        let sticks_out =
            shape
                .bounds()
                .is_some_and(|bounds| match side.offset()[side.axis() as usize] {
                    1 => bounds.max[side.axis() as usize] > 1.0,
                    _ => bounds.min[side.axis() as usize] < 0.0,
                });
        if sticks_out { Shape::empty() } else { shape }.face(side)
    }
    for &version in ALL {
        let (table, mut examples) = (version.collision(), HashMap::new());
        let check = |from: u32, to: u32, side: Direction| {
            let seals =
                outer(table.shape(from), side).seals(outer(table.shape(to), side.opposite()));
            assert_eq!(
                version.stops_fluid(from, to, side),
                seals,
                "{version:?} {from} {to} {side:?}"
            );
        };
        let slab = state(version, "oak_slab[type=top]");
        for state in 0..table.len() as u32 {
            examples.insert(table.shape_id(state), state);
            check(state, slab, Direction::East);
            check(0, state, Direction::Up);
        }
        for (&from, &to) in examples
            .values()
            .flat_map(|from| examples.values().map(move |to| (from, to)))
        {
            Direction::ALL
                .into_iter()
                .for_each(|side| check(from, to, side));
        }
    }
}
