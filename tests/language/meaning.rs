//! What each construct of the macro means, against shapes built at run time.

use std::collections::HashSet;

use crate::common::{aabb, px, shape};
use blockshapes::{Aabb, Direction, Shape, ShapeError};

blockshapes::shapes! {
    mod game {
        block Slab { half: Half } = match half { Top => plate(8).mirror_y(), Bottom => plate(8) };
        layers collision, outline, support;
        enum Half { Top, Bottom }
        enum Facing { North, South, West, East }
        fn plate(height) = box(0, 0, 0, 16, height, 16);

        block Stone, Dirt = cube;
        block Snow { layers: 1..=8 } = if layers > 1 { plate(2 * layers - 2) }, outline = plate(2 * layers);
        block Lever { facing: Facing, type: 2..5, powered: bool } = PART.facing(facing), support = empty;
        block StoneSlab like Slab;
        #[jitter(horizontal = 4, vertical = 3.2, layers = [collision])]
        block Grass { tall: bool } = if tall { cube };
        block Fern like Grass;
        #[jitter(horizontal = 2)]
        block Moss like Grass;
        const PART = box(1, 2, 3, 4, 6, 9);
    }
}

#[test]
fn states_are_numbered_in_order_with_the_last_property_fastest() {
    use game::*;
    assert_eq!(
        (
            Slab::STATES,
            Stone::STATES,
            Dirt::STATES,
            Snow::STATES,
            Lever::STATES
        ),
        (0..2, 2..3, 3..4, 4..12, 12..36)
    );
    let mut state = Lever::STATES.start;
    for facing in [Facing::North, Facing::South, Facing::West, Facing::East] {
        for (r#type, powered) in [
            (2, true),
            (2, false),
            (3, true),
            (3, false),
            (4, true),
            (4, false),
        ] {
            let lever = Lever {
                facing,
                r#type,
                powered,
            };
            assert_eq!(
                (lever.state(), Lever::from_state(state)),
                (state, Some(lever))
            );
            state += 1;
        }
    }
    assert_eq!([11, 36, u32::MAX].map(Lever::from_state), [None; 3]);
    assert_eq!(
        (Stone::from_state(2), Stone::from_state(3)),
        (Some(Stone), None)
    );
    assert_eq!(
        (COLLISION.block("stone_slab"), COLLISION.block("StoneSlab")),
        (Some(36..38), None)
    );
    assert_eq!(
        [35, 36, 44].map(|state| OUTLINE.block_name(state)),
        [Some("lever"), Some("stone_slab"), None]
    );
    assert_eq!(
        (
            COLLISION.len(),
            COLLISION.get(44),
            COLLISION.get_at(44, [0; 3]).is_none()
        ),
        (44, None, true)
    );
}

#[test]
#[should_panic(expected = "`Snow::layers` must be from 1 to 8")]
fn an_integer_out_of_range_panics() {
    let _ = game::Snow { layers: 0 }.state();
}

#[test]
fn layers_default_to_the_first_and_share_their_shapes() {
    use game::*;
    const THIN: &Shape = Snow { layers: 2 }.shape();
    let one = Snow { layers: 1 }.state();
    let two = Snow { layers: 2 }.state();
    assert_eq!(
        (THIN, COLLISION.shape(one), SUPPORT.shape(two)),
        (&px(&[[0, 0, 0, 16, 2, 16]]), Shape::empty(), THIN)
    );
    assert_eq!(OUTLINE.shape_id(one), COLLISION.shape_id(two));
    assert!(std::ptr::eq(
        &OUTLINE.shapes()[OUTLINE.shape_id(one).index()],
        THIN
    ));
    assert!(std::ptr::eq(COLLISION.shape(Lever::STATES.start), PART));
    assert_eq!(
        COLLISION.shapes().iter().collect::<HashSet<_>>().len(),
        COLLISION.shapes().len()
    );
}

#[test]
fn jitter_is_the_games_bit_for_bit() {
    use game::*;
    let grass = Grass { tall: true }.state();
    let shifts = [
        ([0, 0], [-0.25, -0.200_000_002_980_232_24, -0.25]),
        (
            [1, 0],
            [
                0.116_666_674_613_952_64,
                -0.133_333_333_333_333_3,
                -0.016_666_665_673_255_92,
            ],
        ),
        ([-18, -7], [0.25, -0.120_000_000_596_046_43, 0.25]),
        (
            [1000, 1000],
            [0.25, -0.200_000_002_980_232_24, -0.049_999_997_019_767_76],
        ),
    ];
    for ([x, z], [dx, dy, dz]) in shifts {
        assert_eq!(
            COLLISION.at(grass, [x, 0, z]).origin(),
            [f64::from(x) + dx, dy, f64::from(z) + dz]
        );
    }
    assert_eq!(OUTLINE.at(grass, [0; 3]).origin(), [0.0; 3]);
    assert_eq!(
        OUTLINE.at(Moss { tall: true }.state(), [0; 3]).origin(),
        [-0.125, 0.0, -0.125]
    );
    assert_eq!(
        COLLISION.at(grass, [i32::MAX, i32::MIN, i32::MIN]).cell(),
        [i32::MAX, i32::MIN, i32::MIN]
    );

    let reach = aabb([-0.25, -f64::from(0.2_f32), -0.25, 1.25, 1.0, 1.25]);
    assert_eq!(
        (COLLISION.reach(), REACH, OUTLINE.reach()),
        (reach, reach, aabb([-0.125, 0.0, -0.125, 1.125, 1.0, 1.125]))
    );
}

#[test]
fn same_shape_sees_jitter_and_shape_ids_do_not() {
    use game::*;
    let [grass, fern, moss] =
        [Grass::STATES, Fern::STATES, Moss::STATES].map(|states| states.start);
    assert!(COLLISION.same_shape(grass, fern) && !COLLISION.same_shape(grass, moss));
    assert!(
        !COLLISION.same_shape(grass, Stone.state()) && OUTLINE.same_shape(grass, Stone.state())
    );
    assert!(
        COLLISION.same_shape(grass + 1, Snow { layers: 1 }.state()),
        "nothing, shifted, is nothing"
    );
    assert_eq!(
        (COLLISION.shape_id(grass), COLLISION.shape(grass)),
        (COLLISION.shape_id(Stone.state()), Shape::cube())
    );
}

blockshapes::shapes! {
    mod expressions {
        enum Side { None, Low, Tall }
        const A = box(0, 0, 0, 10, 10, 10);
        const B = box(4, 4, 4, 16, 16, 16);
        const C = box(2, 6, 0, 12, 8, 16);
        const HEIGHT = 2 + 3 * 4 - -2 / (1 + 1) - 1;
        const SIDE = if HEIGHT >= 14 && !(HEIGHT != 14) || 1 / 0 > 0 { Low } else { None };
        const WAY = match SIDE { Side::Low => East, _ => West };
        fn height(n) = box(0, 0, 0, 16, n, 16);

        const PRECEDENCE = A ^ B & C | B & A - C;
        const DIFFERENCES = cube - A - B | C;
        const PARITY = A ^ B ^ C;
        const COMMON = A & B & C;
        const NUMBERS = height(max(1, min(HEIGHT, 0x10, 1_5.5e0), 2u8));
        const SHADOWS = { let A = B; let A = A | C; let height = 3; A - height(height + 4) };
        const OPERANDS = { if false { A } else if SIDE == Low { C } else { B }.facing(WAY) | match 3 { ..0 => A, 0..3 => B, 3.. => empty } };
        const TURNS = C.rotate_x(90).rotate_z(-90).mirror_x().translate(1, -2, 0.5).facing(Up);
        const EQUAL = if A | B == B | A && A != B { cube };
    }
}

#[test]
fn the_macro_agrees_with_the_builder() -> Result<(), ShapeError> {
    use expressions::*;
    let [or, and, xor, minus] = [0b1110, 0b1000, 0b0110, 0b0010].map(|table| {
        move |a: &Shape, b: &Shape| {
            a.combine(b, |a, b| table >> (u8::from(a) + 2 * u8::from(b)) & 1 == 1)
                .unwrap()
        }
    });
    assert_eq!(A, &px(&[[0, 0, 0, 10, 10, 10]]));
    assert_eq!(PRECEDENCE, &or(&xor(A, &and(B, C)), &and(B, &minus(A, C))));
    assert_eq!(DIFFERENCES, &or(&minus(&minus(Shape::cube(), A), B), C));
    assert_eq!(PARITY, &xor(&xor(A, B), C));
    assert_eq!(COMMON, &px(&[[4, 6, 4, 10, 8, 10]]));
    assert_eq!(NUMBERS, &px(&[[0, 0, 0, 16, 14, 16]]));
    assert_eq!(SHADOWS, &minus(&or(B, C), &px(&[[0, 0, 0, 16, 7, 16]])));
    assert_eq!(OPERANDS, &C.facing(Direction::East)?);
    assert_eq!(
        TURNS,
        &C.rotate_x(90)?
            .rotate_z(-90)?
            .mirror_x()?
            .translate([0.0625, -0.125, 0.03125])?
            .facing(Direction::Up)?
    );
    assert!(EQUAL.is_cube() && COLLISION.is_empty());
    Ok(())
}

blockshapes::shapes! {
    mod in_blocks {
        #![unit = 1]
        #![reach = 4]
        const TOWER = box(1 / 3, 0, -0.5, 2 / 3, 5, 1).translate(0.25, 0, 0);
    }
}

#[test]
fn the_unit_and_the_reach_can_be_set() {
    assert_eq!(
        in_blocks::TOWER,
        &shape(&[[7.0 / 12.0, 0.0, -0.5, 11.0 / 12.0, 5.0, 1.0]])
    );
    assert_eq!(
        (in_blocks::REACH, in_blocks::COLLISION.reach()),
        (aabb([0.0, 0.0, -0.5, 1.0, 5.0, 1.0]), Aabb::CELL)
    );
}

#[test]
fn properties_that_a_shape_ignores_do_not_disturb_it() {
    blockshapes::shapes! {
        mod skips {
            block Mixed { a: 0..=2, b: 1..=3, only: 5..=5, c: bool, d: 1..=2, e: 0..=1 } = box(0, 0, 0, b, d, only);
        }
    }
    for state in skips::Mixed::STATES {
        let mixed = skips::Mixed::from_state(state).unwrap();
        assert_eq!(
            mixed.shape(),
            &px(&[[0, 0, 0, mixed.b.into(), mixed.d.into(), 5]])
        );
    }
}

#[test]
fn static_shapes_answer_as_their_rebuilt_twins_do() {
    let shapes = blockshapes_minecraft::v26_1::COLLISION.shapes();
    let twins: Vec<Shape> = shapes
        .iter()
        .map(|shape| Shape::from_boxes(shape.boxes()).unwrap())
        .collect();
    assert_eq!(
        shapes.iter().chain(&twins).collect::<HashSet<_>>().len(),
        shapes.len()
    );
    for (a, twin) in shapes.iter().zip(&twins) {
        assert!(a.boxes().eq(twin.boxes()) && a.voxels() == twin.voxels());
        assert!(
            Direction::ALL
                .iter()
                .all(|&side| a.face(side) == twin.face(side))
        );
        for b in shapes {
            let shared: f64 = a
                .boxes()
                .flat_map(|a| {
                    b.boxes().map(move |b| {
                        (0..3)
                            .map(|axis| {
                                (a.max[axis].min(b.max[axis]) - a.min[axis].max(b.min[axis]))
                                    .max(0.0)
                            })
                            .product::<f64>()
                    })
                })
                .sum();
            assert_eq!(
                (a.intersects(b), a.contains(b)),
                (shared > 0.0, (shared - b.volume()).abs() < 1e-12),
                "{a:?} {b:?}"
            );
        }
    }
}
