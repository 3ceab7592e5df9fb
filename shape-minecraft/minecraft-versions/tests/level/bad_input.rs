//! Each kind of bad input gets its error, and leaves the body as it was.

use blockshapes::{Aabb, Direction, QueryError};
use blockshapes_minecraft::v26_2::VERSION;
use blockshapes_minecraft::{Body, ChunkReader, Chunks, Fluids, Level, Masks, Shapes, v26_1};

use crate::{map_of, state};

/// The error of a move, if it has one.
fn refusal(
    level: &Level<'_, impl Chunks>,
    body: Body,
    delta: [f64; 3],
    entities: &[Aabb],
) -> Option<QueryError> {
    let mut after = body;
    let error = level.move_body(&mut after, delta, entities).err()?;
    // NaN is not equal to itself, but its text is.
    assert_eq!(format!("{after:?}"), format!("{body:?}"));
    Some(error)
}

/// The errors of the calls that look where a body is.
fn errors_in_place(level: &Level<'_, impl Chunks>, body: Body) -> [Option<QueryError>; 3] {
    let entered = level.entered(&body, &[]).find_map(Result::err);
    [
        level.surroundings(&body).err(),
        refusal(level, body, [0.1, -0.1, 0.0], &[]),
        entered,
    ]
}

#[test]
fn numbers_that_are_not_finite() {
    let (map, sound) = (
        map_of(&VERSION, &[([0, -1, 0], "stone")]),
        Body::player([0.5, 0.0, 0.5]),
    );
    let level = map.level();
    for bad in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY] {
        let spoilers: [fn(&mut Body, f64); 9] = [
            |body, bad| body.position[0] = bad,
            |body, bad| body.position[1] = bad,
            |body, bad| body.position[2] = bad,
            |body, bad| body.width = bad as f32,
            |body, bad| body.height = bad as f32,
            |body, bad| body.eye_height = bad as f32,
            |body, bad| body.step_height = bad as f32,
            |body, bad| body.fall_distance = bad,
            |body, bad| body.boat_top = Some(bad),
        ];
        for spoil in spoilers {
            let mut body = sound;
            spoil(&mut body, bad);
            assert_eq!(
                errors_in_place(&level, body),
                [Some(QueryError::NotFinite); 3],
                "{body:?}"
            );
        }
        for delta in [[bad, 0.0, 0.0], [0.0, bad, 0.0], [0.0, 0.0, bad]] {
            assert_eq!(
                refusal(&level, sound, delta, &[]),
                Some(QueryError::NotFinite)
            );
        }
    }
    let unsound = [Aabb::new([f64::NAN; 3], [1.0; 3])];
    assert_eq!(
        refusal(&level, sound, [0.0; 3], &unsound),
        Some(QueryError::NotFinite)
    );
    assert_eq!(
        refusal(&level.with_boxes(&unsound), sound, [0.0; 3], &[]),
        Some(QueryError::NotFinite)
    );
}

#[test]
fn what_is_too_far_or_too_large() {
    let map = map_of(&VERSION, &[]);
    let level = map.level();
    assert_eq!(
        errors_in_place(&level, Body::player([1e9, 0.0, 0.0])),
        [Some(QueryError::OutOfRange); 3]
    );
    assert_eq!(
        errors_in_place(&level, Body::new([0.0; 3], -1.0, 1.0)),
        [Some(QueryError::Inverted); 3]
    );
    assert_eq!(
        refusal(&level, Body::player([0.0; 3]), [0.0, -1e300, 0.0], &[]),
        Some(QueryError::OutOfRange)
    );
    assert_eq!(
        refusal(&level, Body::new([0.0; 3], 20.0, 1e8), [0.1; 3], &[]),
        Some(QueryError::TooManyCells)
    );
}

#[test]
fn a_column_that_is_not_loaded() {
    let map = map_of(&VERSION, &[([15, -1, 5], "stone")]);
    let (level, body) = (map.level(), Body::player([15.0, 0.0, 5.5]));
    let is_beyond = |error| matches!(error, Some(QueryError::NotLoaded { cell }) if cell[0] >= 16);
    assert!(is_beyond(refusal(&level, body, [1.0, -0.08, 0.0], &[])));
    assert_eq!(refusal(&level, body, [-1.0, -0.08, 0.0], &[]), None);
    assert!(
        errors_in_place(&level, Body::player([20.0, 0.0, 5.5]))
            .into_iter()
            .all(is_beyond)
    );
    assert!(is_beyond(
        level
            .clip(
                None,
                [5.0; 3],
                [40.0, 5.0, 5.0],
                Shapes::Outline,
                Fluids::Any
            )
            .err()
    ));
    assert!(is_beyond(
        level
            .collision(None)
            .overlaps(Aabb::CELL.translate([20.0, 0.0, 0.0]))
            .err()
    ));
    // The void is loaded, and has no floor.
    let mut falling = Body::player([5.5, -60.0, 5.5]);
    level
        .move_body(&mut falling, [0.0, -500.0, 0.0], &[])
        .unwrap();
    assert_eq!((falling.position[1], falling.on_ground), (-560.0, false));
}

/// Air, but for one state in cell (5, 5, 5) of each section.
struct Speck(Masks, u32);

impl Speck {
    fn state_at(state: u32) -> impl Fn([u8; 3]) -> u32 {
        move |local| if local == [5; 3] { state } else { 0 }
    }
}

impl Chunks for Speck {
    fn with_section(&self, _: [i32; 3], reader: impl ChunkReader) {
        reader.read(&self.0, Speck::state_at(self.1));
    }

    fn is_loaded(&self, _: [i32; 2]) -> bool {
        true
    }
}

#[test]
fn an_unknown_state() {
    let level = Level::new(
        &VERSION,
        Speck(Masks::new(&VERSION, Speck::state_at(1 << 20)), 1 << 20),
    );
    let error = Some(QueryError::UnknownState {
        state: 1 << 20,
        cell: [5; 3],
    });
    assert_eq!(
        errors_in_place(&level, Body::player([5.5, 5.0, 5.5])),
        [error; 3]
    );
    assert_eq!(
        refusal(
            &level,
            Body::player([5.5, 6.0, 5.5]),
            [0.0, -0.08, 0.0],
            &[]
        ),
        error
    );
    assert_eq!(
        errors_in_place(&level, Body::player([10.5, 5.0, 10.5])),
        [None; 3]
    );

    let mut map = map_of(&VERSION, &[([5; 3], "stone")]);
    assert_eq!(map.set([5; 3], 1 << 20).err(), error);
    assert_eq!(map.fill([0; 3], Speck::state_at(1 << 20)).err(), error);
    assert_eq!(map.get([5; 3]), Some(state(&VERSION, "stone")));
}

#[test]
fn masks_of_another_version() {
    for masks in [
        Masks::uniform(&v26_1::VERSION, 0),
        Masks::new(&v26_1::VERSION, Speck::state_at(1)),
    ] {
        let level = Level::new(&VERSION, Speck(masks, 1));
        let ray = level
            .clip(None, [1.0; 3], [9.0; 3], Shapes::Collision, Fluids::None)
            .err();
        let mut errors = errors_in_place(&level, Body::player([5.5, 6.0, 5.5]))
            .into_iter()
            .chain([ray]);
        assert!(errors.all(|error| matches!(error, Some(QueryError::WrongMask { .. }))));
    }
}

#[test]
#[cfg(debug_assertions)]
fn masks_that_are_out_of_date() {
    let states =
        ["air", "stone", "oak_slab", "water", "cobweb"].map(|block| state(&VERSION, block));
    for (was, is) in states
        .into_iter()
        .flat_map(|was| states.map(|is| (was, is)))
    {
        let level = Level::new(
            &VERSION,
            Speck(Masks::new(&VERSION, Speck::state_at(was)), is),
        );
        let error = (was != is).then_some(QueryError::StaleMask { cell: [5; 3] });
        assert_eq!(
            errors_in_place(&level, Body::player([5.5, 5.0, 5.5])),
            [error; 3],
            "{was} is now {is}"
        );
    }
}

#[test]
fn an_unknown_state_is_never_air_or_a_block() {
    let (unknown, cell) = (VERSION.collision().len() as u32, [0; 3]);
    let error = Some(QueryError::UnknownState {
        state: unknown,
        cell,
    });
    let state_at = move |at| if at == cell { unknown } else { 0 };
    let player = Aabb::from_feet([0.5, 1.0, 0.5], 0.6, 1.8);
    assert_eq!(
        VERSION
            .mover(1.0)
            .world(state_at)
            .slide(player, [0.0, -1.0, 0.0])
            .err(),
        error
    );
    assert_eq!(
        VERSION
            .clip(
                state_at,
                [0.5, 3.0, 0.5],
                [0.5; 3],
                Shapes::Outline,
                Fluids::Any
            )
            .err(),
        error
    );
    assert!(VERSION.mover(1.0).shape_at(unknown, cell).is_none());

    let calls: [&(dyn Fn() + std::panic::RefUnwindSafe); 13] = [
        &|| _ = VERSION.fluid(unknown),
        &|| _ = VERSION.light_dampening(unknown),
        &|| _ = VERSION.is_solid(unknown),
        &|| _ = VERSION.blocks_motion(unknown),
        &|| _ = VERSION.conducts_redstone(unknown),
        &|| _ = VERSION.blocks_view(unknown),
        &|| _ = VERSION.stops_light(0, unknown, Direction::Up),
        &|| _ = VERSION.stops_fluid(unknown, 0, Direction::Up),
        &|| _ = VERSION.flow(state_at, cell),
        // The feet are high enough that the answer depends on which block supports them.
        &|| _ = VERSION.friction_cell(state_at, [0.5, 1.6, 0.5], Some(cell)),
        &|| _ = VERSION.rotate(unknown, 1),
        &|| _ = VERSION.mirror(unknown, blockshapes_minecraft::blockshapes::Axis::Y),
        &|| _ = VERSION.collision().shape(unknown),
    ];
    for (index, call) in calls.into_iter().enumerate() {
        let message = std::panic::catch_unwind(call).expect_err(&index.to_string());
        assert!(
            message
                .downcast::<String>()
                .unwrap()
                .contains(&unknown.to_string()),
            "{index}"
        );
    }
}
