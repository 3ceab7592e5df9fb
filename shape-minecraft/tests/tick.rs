//! The blocks that an entity is in, against plain loops over the cells.

use std::cell::Cell;

use blockshapes_minecraft::Fluids;
use blockshapes_minecraft::blockshapes::{Aabb, BlockSource, QueryError, ShapeMap, Table, World};
use blockshapes_minecraft::v26_1::{COLLISION, EFFECTS, OUTLINE, SUFFOCATION, VERSION};

/// A seeded number that depends on all of its inputs.
fn noise(inputs: &[i32]) -> u64 {
    inputs
        .iter()
        .fold(0x9e37_79b9_7f4a_7c15, |hash: u64, &input| {
            let product = (hash ^ input as u64).wrapping_mul(0xff51_afd7_ed55_8ccd);
            product ^ product >> 33
        })
}

fn scattered(blocks: &[&str]) -> impl Fn([i32; 3]) -> u32 + use<> {
    let states = Vec::from_iter(blocks.iter().map(|block| COLLISION.state(block).unwrap()));
    move |cell| states[noise(&cell) as usize % states.len()]
}

/// On a grid of eighths, or a hair off it, or anywhere.
fn vector(size: f64, case: i32, part: i32) -> [f64; 3] {
    [0, 1, 2].map(|axis| {
        let draw = noise(&[case, part, axis]);
        let anywhere = ((draw >> 8) as u32 as f64 / f64::from(u32::MAX) * 2.0 - 1.0) * size;
        let hair = [0.0, 0.0, 5e-6, -5e-6, 2e-5, -2e-5].get(draw as usize % 12);
        hair.map_or(anywhere, |hair| (8.0 * anywhere).round() / 8.0 + hair)
    })
}

/// The states from -32 to 31 on each axis, as a map.
fn mapped(table: &Table, state_at: impl Fn([i32; 3]) -> u32) -> ShapeMap {
    let mut map = ShapeMap::new();
    map.fill([-32; 3], [64; 3], |cell| table.at(state_at(cell), cell))
        .unwrap();
    map
}

#[test]
fn entered_cells_come_once_and_leg_by_leg() {
    let partial = ["tripwire[attached=true]", "lava_cauldron", "end_portal"];
    for blocks in [
        &[["air", "stone", "water"], partial].concat(),
        &["air", "water", "cobweb"][..],
        &[&["air"; 40][..], &["water"; 20], &partial].concat(),
    ] {
        let state_at = scattered(blocks);
        check_entered(&EFFECTS.world(&state_at), &state_at);
        check_entered(&mapped(&EFFECTS, &state_at).world(), &state_at);
    }
}

/// No move is long enough for Minecraft to skip any of it.
fn check_entered<'a>(world: &World<'_, impl BlockSource<'a>>, state_at: impl Fn([i32; 3]) -> u32) {
    let mut later = 0;
    for case in 0..600 {
        let [width, height] = [[0.25; 2], [0.75, 1.75], [3.0; 2]][case as usize % 3];
        let start = Aabb::from_feet(vector(20.0, case, 0), width, height);
        let (wanted, moved) = (
            vector(1.0, case, 1),
            vector([0.0, 0.3, 1.5, 3.5][case as usize % 4], case, 2),
        );
        let axes = if wanted[0].abs() < wanted[2].abs() {
            [1, 2, 0]
        } else {
            [1, 0, 2]
        };
        let legs =
            axes.map(|axis| [0, 1, 2].map(|side| if side == axis { moved[axis] } else { 0.0 }));
        // A leg of no length is left out, unless the whole move has none.
        let legs = legs
            .into_iter()
            .filter(|&leg| leg != [0.0; 3] || moved == [0.0; 3]);

        let found = Vec::from_iter(
            VERSION
                .entered(world, start, wanted, moved)
                .map(Result::unwrap),
        );
        let (mut body, mut seen) = (start, Vec::new());
        for (index, leg) in legs.enumerate() {
            let swept = body.expand_towards(leg);
            let is_new = |cell: &[i32; 3]| {
                !seen.contains(cell) && EFFECTS.at(state_at(*cell), *cell).overlaps(swept)
            };
            let mut expected =
                Vec::from_iter(swept.inflate(-f64::from(1e-5_f32)).cells().filter(is_new));
            let mut ours = found[seen.len()..][..expected.len()].to_vec();
            if index > 0 {
                // Cubes come as the box gets to them.
                let cubes = ours
                    .iter()
                    .filter(|&&cell| EFFECTS.shape(state_at(cell)).is_cube());
                let progress = |cell: &[i32; 3]| {
                    (0..3)
                        .map(|axis| f64::from(cell[axis]) * leg[axis])
                        .sum::<f64>()
                };
                assert!(cubes.map(progress).is_sorted(), "case {case}, leg {index}");
            }
            expected.sort_unstable();
            ours.sort_unstable();
            assert_eq!(ours, expected, "case {case}, leg {index}");
            later += if index > 0 { ours.len() } else { 0 };
            seen.extend(ours);
            body = body.translate(leg);
        }
        assert_eq!(found.len(), seen.len(), "case {case}");
    }
    assert!(later > 1000, "{later}");
}

#[test]
fn a_head_is_in_a_wall_whatever_the_tolerance_of_the_world() {
    let state_at = scattered(&[
        "air",
        "air",
        "stone",
        "glass",
        "soul_sand",
        "farmland",
        "oak_fence",
        "oak_slab",
    ]);
    let (world, map) = (COLLISION.world(&state_at), mapped(&COLLISION, &state_at));
    let mut smothered = 0;
    for case in 0..2000 {
        let (eyes, width) = (
            vector(20.0, case, 0),
            [0.3125, 0.625, 1.4][case as usize % 3],
        );
        let head = Aabb::from_center(eyes, [f64::from(0.8 * width), 1e-6, f64::from(0.8 * width)]);
        let expected = head
            .cells()
            .any(|cell| SUFFOCATION.at(state_at(cell), cell).overlaps(head));
        let watched = |cell| {
            assert!(
                COLLISION.at(state_at(cell), cell).overlaps(head),
                "asked about {cell:?}"
            );
            state_at(cell)
        };
        let coarse = world.by_ref().with_f32_positions().with_tolerance(0.01);
        let answers = [
            VERSION.is_in_wall(&world, watched, eyes, width),
            VERSION.is_in_wall(&coarse, watched, eyes, width),
            VERSION.is_in_wall(&map.world(), watched, eyes, width),
        ];
        assert_eq!(answers, [Ok(expected); 3], "case {case}");
        smothered += usize::from(expected);
    }
    assert!((500..1800).contains(&smothered), "{smothered}");
}

#[test]
fn a_ray_without_fluids_asks_only_about_the_cell_that_it_hits() {
    let state_at = scattered(&[
        "air", "air", "air", "water", "air", "air", "hopper", "stone",
    ]);
    for case in 0..200 {
        let (from, to, asked) = (vector(9.0, case, 0), vector(9.0, case, 1), Cell::new(None));
        let watched = |cell| {
            assert_eq!(asked.replace(Some(cell)), None);
            state_at(cell)
        };
        let hit = VERSION.clip_in(&OUTLINE.world(&state_at), watched, from, to, Fluids::None);
        assert_eq!(asked.get(), hit.unwrap().map(|hit| hit.cell));
    }
}

#[test]
fn an_unknown_state_is_an_error_even_beside_a_known_one() {
    let beside = |known: &str| {
        let known = COLLISION.state(known).unwrap();
        move |cell| if cell == [1, 0, 0] { 40_000 } else { known }
    };
    let is_unknown = |error| {
        matches!(
            error,
            Some(QueryError::UnknownState {
                cell: [1, 0, 0],
                ..
            })
        )
    };
    let (body, step) = (Aabb::from_feet([0.9, 0.0, 0.5], 0.6, 0.9), [0.1, 0.0, 0.0]);
    let (water, stone) = (
        EFFECTS.world(beside("water")),
        COLLISION.world(beside("stone")),
    );
    assert!(is_unknown(
        VERSION
            .entered(&water, body, step, step)
            .find_map(Result::err)
    ));
    assert!(is_unknown(
        VERSION
            .is_in_wall(&COLLISION.world(beside("air")), |_| 0, body.center(), 0.6)
            .err()
    ));
    let above = body.translate([0.0, 1.0, 0.0]);
    assert!(is_unknown(VERSION.supporting(&stone, above, step).err()));
    assert!(is_unknown(
        VERSION.sneak(&stone, above, step, 0.6, true, 0.0).err()
    ));
}

#[test]
fn bad_input_is_an_error() {
    let (body, world) = (Aabb::CELL, EFFECTS.world(|_| 0));
    let entered = |body, wanted: [f64; 3], moved: [f64; 3]| {
        Vec::from_iter(VERSION.entered(&world, body, wanted, moved))
    };
    assert_eq!(
        entered(body, [f64::NAN; 3], [0.0; 3]),
        [Err(QueryError::NotFinite)]
    );
    assert_eq!(
        entered(body, [0.0; 3], [f64::NAN; 3]),
        [Err(QueryError::NotFinite)]
    );
    assert_eq!(
        entered(body, [0.0; 3], [1e300, 0.0, 0.0]),
        [Err(QueryError::OutOfRange)]
    );
    assert_eq!(
        entered(body.inflate(-0.6), [0.0; 3], [1.0; 3]),
        [Err(QueryError::Inverted)]
    );

    let stone = COLLISION.world(|_| 1);
    let is_in_wall =
        |state: u32, y: f64, width| VERSION.is_in_wall(&stone, |_| state, [0.5, y, 0.5], width);
    assert_eq!(is_in_wall(1, f64::NAN, 0.6), Err(QueryError::NotFinite));
    assert_eq!(is_in_wall(1, 0.5, f32::NAN), Err(QueryError::NotFinite));
    assert_eq!(is_in_wall(1, 1e300, 0.6), Err(QueryError::OutOfRange));
    assert_eq!(is_in_wall(1, 0.5, -0.1), Err(QueryError::Inverted));
    let hit = VERSION.clip_in(&stone, |_| 40_000, [0.5; 3], [2.5; 3], Fluids::None);
    for error in [is_in_wall(40_000, 0.5, 0.6).unwrap_err(), hit.unwrap_err()] {
        assert!(
            matches!(
                error,
                QueryError::UnknownState {
                    state: 40_000,
                    cell: [0, 0, 0],
                    ..
                }
            ),
            "{error}"
        );
    }
}
