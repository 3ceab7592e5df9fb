//! The canonical form: one for each solid, however it was written.

use std::hash::{BuildHasher, RandomState};

use crate::common::solids::{Solid, blocks, planes, samples, seeded, solid};
use crate::common::{aabb, px, shape};
use blockshapes::{Aabb, Axis, Direction, Shape, ShapeError};
use proptest::prelude::*;

fn form(shape: &Shape) -> impl PartialEq + std::fmt::Debug + use<> {
    let boundaries = Axis::ALL.map(|axis| shape.boundaries(axis).collect::<Vec<_>>());
    (
        boundaries,
        shape.voxels().to_bitvec(),
        shape.boxes().collect::<Vec<_>>(),
    )
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn cutting_and_reordering_changes_nothing(original in solid(), seed: u64) {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut pieces = original.0.clone();
        for _ in 0..pieces.len().min(12) {
let index = random.usize(..pieces.len());
let axis = random.usize(..3);
            let mut piece = pieces[index];
            // On a multiple of 0.01 px, so that the cut is not snapped to somewhere else.
            let cut = random.i64(piece[axis]..piece[axis + 3]) / 9000 * 9000;
            if piece[axis] < cut && cut < piece[axis + 3] {
                piece[axis] = cut;
                pieces.push(piece);
                if random.bool() {
                    pieces[index][axis + 3] = cut;
                }
            }
        }
        random.shuffle(&mut pieces);
let a = original.shape();
let b = Solid(pieces).shape();
let hasher = RandomState::new();
        prop_assert_eq!(form(&a), form(&b));
        prop_assert_eq!(hasher.hash_one(&a), hasher.hash_one(&b));
        prop_assert_eq!(a, b);
    }

    #[test]
    fn shapes_are_equal_exactly_when_their_points_are(a in solid(), extra in solid()) {
        let b = Solid(a.0.iter().chain(extra.0.first()).copied().collect());
        let same = samples(&[&b]).into_iter().all(|point| a.holds(point) == b.holds(point));
        prop_assert_eq!(a.shape() == b.shape(), same);
    }

    #[test]
    fn the_form_describes_the_solid_and_no_plane_is_needless(solid in solid()) {
let shape = solid.shape();
let points = samples(&[&solid]);
        let boxes = Solid::of(&shape);
        let boundaries = Axis::ALL.map(|axis| shape.boundaries(axis).collect::<Vec<_>>());
        for &point in &points {
            let covering = boxes.0.iter().filter(|&&part| Solid(vec![part]).holds(point)).count();
            prop_assert_eq!(covering, usize::from(solid.holds(point)));
            prop_assert_eq!(shape.contains_point(point.map(blocks)), solid.holds(point));
            let cell = [0, 1, 2].map(|axis| boundaries[axis].windows(2).position(|ends| (ends[0]..ends[1]).contains(&blocks(point[axis]))));
            let bit = match cell {
                [Some(x), Some(y), Some(z)] => shape.voxels()[(x * (boundaries[1].len() - 1) + y) * (boundaries[2].len() - 1) + z],
                _ => false,
            };
            prop_assert_eq!(bit, solid.holds(point));
        }
        for (axis, found) in boundaries.iter().enumerate() {
            let changes = |&plane: &i64| points.iter().filter(|point| point[axis] == plane).any(|&point| {
                let mut before = point;
                before[axis] -= 1;
                solid.holds(before) != solid.holds(point)
            });
            let needed: Vec<f64> = planes(&[&solid], axis).into_iter().filter(changes).map(blocks).collect();
            prop_assert_eq!(found, &needed);
        }
        let volume: f64 = shape.boxes().map(|b| (0..3).map(|axis| b.max[axis] - b.min[axis]).product::<f64>()).sum();
        prop_assert!((shape.volume() - volume).abs() < 1e-9);
        prop_assert_eq!(shape.bounds(), shape.boxes().reduce(Aabb::union));
    }

    #[test]
    fn combine_is_pointwise(a in solid(), b in solid(), half in 0..8_u8) {
        let operation = |a: bool, b: bool| (2 * half) >> (u8::from(a) + 2 * u8::from(b)) & 1 == 1;
        let combined = Solid::of(&a.shape().combine(&b.shape(), operation).unwrap());
        for point in samples(&[&a, &b]) {
            prop_assert_eq!(combined.holds(point), operation(a.holds(point), b.holds(point)));
        }
    }

    #[test]
    fn transforms_undo_one_another(solid in solid()) {
        let shape = solid.shape();
        for turn in [Shape::rotate_x, Shape::rotate_y, Shape::rotate_z] {
            let round = (0..4).fold(shape.clone(), |shape, _| turn(&shape, 90).unwrap());
            prop_assert_eq!(form(&round), form(&shape));
            prop_assert_eq!(turn(&shape, -90), turn(&shape, 630));
        }
        prop_assert_eq!(shape.mirror_x()?.mirror_z()?, shape.rotate_y(180)?);
        prop_assert_eq!(shape.mirror_y()?.mirror_z()?, shape.rotate_x(180)?);
        prop_assert_eq!(shape.translate([0.25, -1.0, 3.0])?, solid.moved([3_600_000, -14_400_000, 43_200_000]).shape());
    }

    #[test]
    fn edges_are_where_the_surface_bends(solid in solid()) {
        let edges: Vec<_> = solid.shape().edges().collect();
        for (point, axis) in samples(&[&solid]).into_iter().flat_map(|point| [(point, 0), (point, 1), (point, 2)]) {
let u = (axis + 1) % 3;
let v = (axis + 2) % 3;
            let around = [(0, 0), (0, 1), (1, 1), (1, 0)].map(|(du, dv)| {
                let mut at = point;
                (at[u], at[v]) = (at[u] - du, at[v] - dv);
                solid.holds(at)
            });
            let bends = around.iter().filter(|&&solid| solid).count() % 2 == 1 || (around[0] == around[2] && around[0] != around[1]);
            let at = point.map(blocks);
            let drawn = edges.iter().filter(|[from, to]| from[u] == at[u] && from[v] == at[v] && (from[axis]..to[axis]).contains(&at[axis]));
            prop_assert_eq!(drawn.count(), usize::from(bends));
        }
    }
}

#[test]
fn the_notched_slab_has_four_cells() {
    let rows = [
        [0., 3., 0., 2., 4., 4.],
        [0., 2., 0., 4., 3., 4.],
        [0., 1., 0., 4., 2., 4.],
        [0., 0., 0., 4., 1., 4.],
    ];
    let notched = shape(&rows);
    assert_eq!(
        Axis::ALL.map(|axis| notched.boundaries(axis).collect::<Vec<_>>()),
        [vec![0., 2., 4.], vec![0., 3., 4.], vec![0., 4.]]
    );
    assert_eq!(
        notched.voxels().iter().by_vals().collect::<Vec<_>>(),
        [true, true, true, false]
    );
    assert_eq!(notched.edges().count(), 18);
    assert_eq!(
        notched.to_string(),
        "x: 0 2 4\ny: 0 3 4\nz: 0 4\ny 3..4\n  #.\ny 0..3\n  ##"
    );
}

#[test]
fn turns_go_the_way_of_blockstate_files() -> Result<(), ShapeError> {
    let part = px(&[[1, 2, 3, 4, 6, 9]]);
    assert_eq!(part.rotate_y(90)?, px(&[[7, 2, 1, 13, 6, 4]]));
    assert_eq!(part.rotate_x(90)?, px(&[[1, 3, 10, 4, 9, 14]]));
    assert_eq!(part.rotate_x(90)?.rotate_y(90)?, px(&[[2, 3, 1, 6, 9, 4]]));
    assert_eq!(
        px(&[[0, 15, 0, 16, 16, 16]]).rotate_z(90)?,
        px(&[[15, 0, 0, 16, 16, 16]])
    );
    for direction in Direction::ALL {
        let panel = px(&[[0, 0, 0, 16, 16, 1]]).facing(direction)?;
        assert_eq!(
            Direction::ALL.map(|side| panel.face(side).is_full()),
            Direction::ALL.map(|side| side == direction)
        );
    }
    assert_eq!(part.rotate_y(45), Err(ShapeError::NotAQuarterTurn));
    Ok(())
}

#[test]
fn coordinates_snap_and_round() {
    let top = |y: f64| {
        shape(&[[0.0, -1.0, 0.0, 1.0, y, 1.0]])
            .bounds()
            .unwrap()
            .max[1]
    };
    assert_eq!(top(0.950_000_05), 0.95);
    assert_eq!(top(2.980_232_2e-8), 0.0);
    for exact in [1.0 / 3.0, 4.0 / 9.0, 1.0 / 512.0, 0.0001, 3.14158 / 16.0] {
        assert_eq!(top(exact), exact);
    }
    // 1/1024 and 3/1024 of a block are 14,062.5 and 42,187.5 ticks.
    assert_eq!(
        [top(1.0 / 1024.0), top(3.0 / 1024.0)],
        [blocks(14_062), blocks(42_188)]
    );
}

#[test]
fn bad_boxes_are_refused() {
    let second = |part| Shape::from_boxes([Aabb::CELL, aabb(part)]).unwrap_err();
    assert!(matches!(
        second([0., 1., 0., 1., 0., 1.]),
        ShapeError::Inverted {
            index: 1,
            axis: Axis::Y,
            ..
        }
    ));
    assert!(matches!(
        second([0., 0., 0.5, 1., 1., 0.500_000_01]),
        ShapeError::Flat {
            index: 1,
            axis: Axis::Z,
            ..
        }
    ));
    assert_eq!(
        second([0., 0., 0., f64::NAN, 1., 1.]),
        ShapeError::NotFinite
    );
    assert_eq!(second([0., 0., 0., 65.001, 1., 1.]), ShapeError::OutOfRange);
    assert_eq!(
        shape(&[[-64., -64., -64., 65., 65., 65.]]).volume(),
        129_f64.powi(3)
    );
    assert_eq!(
        Shape::cube().translate([64.5, 0.0, 0.0]),
        Err(ShapeError::OutOfRange)
    );
    assert_eq!(
        Shape::cube().translate([f64::INFINITY, 0.0, 0.0]),
        Err(ShapeError::NotFinite)
    );
    assert_eq!(
        Shape::cube().combine(Shape::cube(), |a, b| a == b),
        Err(ShapeError::Unbounded)
    );
}

#[test]
fn the_builder_has_limits() {
    let speck = |[x, y, z]: [u32; 3]| {
        Aabb::new([0.0; 3], [0.01; 3]).translate([x, y, z].map(|step| f64::from(step) * 0.02))
    };
    let lattice = |count: u32| {
        Shape::from_boxes((0..count).map(|index| speck([index / 256, index / 16 % 16, index % 16])))
    };
    assert_eq!(lattice(4096).unwrap().boxes().len(), 4096);
    assert_eq!(lattice(4097), Err(ShapeError::TooManyBoxes));
    assert_eq!(
        Shape::from_boxes((0..300).map(|step| speck([step; 3]))),
        Err(ShapeError::TooManyCells)
    );
    assert_eq!(
        Shape::from_boxes(std::iter::repeat(Aabb::CELL)),
        Err(ShapeError::TooManyBoxes)
    );
}

#[test]
fn text_is_readable() {
    assert_eq!(
        format!("{:?}", px(&[[0, 0, 0, 16, 8, 16]])),
        "Shape [[0, 0, 0, 1, 0.5, 1]]"
    );
    assert_eq!(format!("{0:?} {0}", Shape::default()), "Shape [] empty");
}
