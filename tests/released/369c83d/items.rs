//! Each public item, with its types spelt out, and in a constant if it may be in one.

use std::ops::Range;

use blockshapes::bitvec::{order::Lsb0, slice::BitSlice};
use blockshapes::{
    Aabb, Axis, Direction, Face, Hit, Movement, Placed, QueryError, Shape, ShapeError, ShapeId,
    Support, Table, World,
};

blockshapes::shapes! {
    mod blocks {
        block Air = empty;
        block Stone, Dirt = cube;
        block Slab = SLAB;
        const SLAB = box(0, 0, 0, 16, 8, 16);
    }
}
use blocks::{COLLISION, SLAB};

const LOW: Aabb = Aabb::pixels(0.0, 0.0, 0.0, 16.0, 8.0, 16.0);
const ABOVE: Aabb = Aabb {
    min: [0.25, 2.0, 0.25],
    max: [0.75, 3.0, 0.75],
};

#[test]
fn aabb() {
    const BOTH: Aabb = Aabb::new([0.0; 3], [0.5, 2.0, 0.5]).union(Aabb::CELL);
    const FEET: [f64; 3] = BOTH.feet();
    let Aabb { min, max } = BOTH;
    assert_eq!(
        (min, max, FEET),
        ([0.0; 3], [1.0, 2.0, 1.0], [0.5, 0.0, 0.5])
    );
    assert_eq!(Aabb::from_feet((0.5, 2.0, 0.5), 0.5, 1.0), ABOVE);
    assert_eq!(Aabb::CELL.expand_towards([0.0, 1.0, 0.0]), BOTH);
    assert_eq!(LOW.inflate(1.0).translate([1.0; 3]).min, [0.0; 3]);
    assert!(LOW.intersects(BOTH) && !LOW.intersects(ABOVE));
    let hit: Option<Hit> = LOW.raycast([0.5, 1.0, 0.5], [0.5, 0.0, 0.5]);
    assert_eq!(hit.unwrap().t, 0.5);
}

#[test]
fn axes_and_directions() {
    const AXIS: Axis = Direction::North.opposite().axis();
    const OFFSET: [i32; 3] = Direction::North.offset();
    use Direction::*;
    assert_eq!((AXIS, OFFSET), (Axis::Z, [0, 0, -1]));
    assert_eq!(Axis::ALL.map(|axis| axis as usize), [0, 1, 2]);
    assert_eq!(Direction::ALL, [Down, Up, North, South, West, East]);
    assert_eq!(Direction::ALL.map(|side| side as u8), [0, 1, 2, 3, 4, 5]);
}

#[test]
fn building_shapes() -> Result<(), ShapeError> {
    let slab: Shape = Shape::from_boxes(vec![LOW])?;
    let top: Shape = Shape::cube().combine(&slab, |cube, slab| cube && !slab)?;
    for same in [
        slab.rotate_x(180)?,
        slab.rotate_z(180)?.rotate_y(90)?,
        slab.mirror_x()?.mirror_y()?.mirror_z()?,
        slab.facing(Direction::Up)?.facing(Direction::Up)?,
        slab.translate([0.0, 0.5, 0.0])?,
    ] {
        assert_eq!(same, top);
    }
    let of = |min, max| Shape::from_boxes([Aabb::new(min, max)]).unwrap_err();
    assert_eq!(of([0.0; 3], [f64::NAN; 3]), ShapeError::NotFinite);
    assert_eq!(of([0.0; 3], [99.0; 3]), ShapeError::OutOfRange);
    let ShapeError::Inverted { index, axis, .. } = of([1.0; 3], [0.0; 3]) else {
        panic!("the box is inverted");
    };
    assert_eq!((index, axis), (0_usize, Axis::X));
    let ShapeError::Flat { index, axis, .. } = of([0.0; 3], [1.0, 0.0, 1.0]) else {
        panic!("the box is flat");
    };
    assert_eq!((index, axis), (0_usize, Axis::Y));
    assert_eq!(slab.rotate_y(45), Err(ShapeError::NotAQuarterTurn));
    assert_eq!(slab.combine(&top, |_, _| true), Err(ShapeError::Unbounded));
    for error in [ShapeError::TooManyBoxes, ShapeError::TooManyCells] {
        assert!(error.to_string().starts_with("too many"));
    }
    Ok(())
}

#[test]
fn asking_shapes() {
    const CUBE: &Shape = Shape::cube();
    const FACTS: (bool, Option<Aabb>) = (Shape::empty().is_empty(), SLAB.bounds());
    fn listed<T>(items: impl ExactSizeIterator<Item = T> + Clone) -> Vec<T> {
        items.collect()
    }
    assert_eq!(FACTS, (true, Some(LOW)));
    assert!(CUBE.is_cube() && SLAB.volume() == 0.5);
    assert_eq!(listed(SLAB.boxes()), [LOW]);
    assert_eq!(listed(SLAB.boundaries(Axis::Y)), [0.0, 0.5]);
    let voxels: &BitSlice<u32, Lsb0> = SLAB.voxels();
    assert_eq!(voxels.count_ones(), 1);
    let edges = SLAB.edges();
    assert_eq!((edges.clone().count(), edges.count()), (12, 12));

    assert!(CUBE.intersects(SLAB) && CUBE.contains(SLAB));
    assert!(CUBE.any(SLAB, |cube, slab| cube && !slab));
    assert!(!SLAB.any_at(SLAB, [0.0, 0.5, 0.0], |a, b| a && b));
    assert!(SLAB.overlaps(Aabb::CELL) && SLAB.contains_point([0.0; 3]));
    assert_eq!(SLAB.sweep(ABOVE, Axis::Y, -9.0), -1.5);
    assert_eq!(SLAB.closest_point([2.0; 3]), Some([1.0, 0.5, 1.0]));
    let Hit {
        point,
        face,
        t,
        inside,
        cell,
        ..
    } = SLAB.raycast([0.5, 1.0, 0.5], [0.5, 0.0, 0.5]).unwrap();
    assert_eq!(
        (point, face, t, inside, cell),
        ([0.5; 3], Direction::Up, 0.5, false, [0_i32; 3])
    );

    assert!(SLAB.svg().to_string().starts_with("<svg"));
    assert!(SLAB.to_string().starts_with("x: 0 1"));
    assert_eq!(format!("{SLAB:?}"), "Shape [[0, 0, 0, 1, 0.5, 1]]");
}

#[test]
fn faces() {
    const BOTTOM: Face<'static> = SLAB.face(Direction::Down);
    let top = SLAB.face(Direction::Up);
    assert!(BOTTOM.is_full() && top.is_empty() && BOTTOM != top);
    assert!(BOTTOM.contains(top) && BOTTOM.seals(top));
    assert!(BOTTOM.supports(Support::Full) && !top.supports(Support::Center));
    assert!(SLAB.hidden_by(Shape::cube(), Direction::East));
}

#[test]
fn placed_shapes() {
    const fn parts(placed: Placed<'_>) -> (&Shape, [i32; 3], [f64; 3]) {
        (placed.shape(), placed.cell(), placed.origin())
    }
    let placed: Placed<'static> = SLAB.at((0, 1, 0)).translate([0.0, -0.5, 0.0]);
    let solid = LOW.translate([0.0, 0.5, 0.0]);
    assert_eq!(parts(placed), (SLAB, [0, 1, 0], [0.0, 0.5, 0.0]));
    assert_eq!(placed.bounds(), Some(solid));
    let boxes = placed.boxes();
    assert!(boxes.len() == 1 && boxes.clone().eq(boxes));
    let edges = placed.edges();
    assert!(edges.clone().eq(edges));
    assert!(placed.overlaps(solid) && placed.contains_point(solid.min));
    assert_eq!(placed.closest_point([0.0; 3]), Some(solid.min));
    assert_eq!(placed.sweep(ABOVE, Axis::Y, -9.0), -1.0);
    let hit = placed.raycast([0.5, 2.0, 0.5], [0.5, 0.0, 0.5]).unwrap();
    assert_eq!((hit.point, hit.cell), ([0.5, 1.0, 0.5], [0, 1, 0]));
}

#[test]
fn tables() {
    static TABLE: &Table = &COLLISION;
    const SIZE: (usize, bool, Aabb) = (COLLISION.len(), COLLISION.is_empty(), COLLISION.reach());
    const SHAPES: (&Shape, Option<&Shape>) = (COLLISION.shape(3), COLLISION.get(4));
    const ID: ShapeId = COLLISION.shape_id(3);
    const BY_ID: &Shape = &COLLISION.shapes()[ID.index()];
    const SAME: [bool; 2] = [COLLISION.same_shape(1, 2), COLLISION.same_shape(1, 3)];
    fn detached(table: Table) -> impl Iterator<Item = (&'static str, Range<u32>)> + Clone {
        table.blocks()
    }
    assert_eq!(SIZE, (4, false, Aabb::CELL));
    assert_eq!((SHAPES, BY_ID, SAME), ((SLAB, None), SLAB, [true, false]));
    assert_eq!(TABLE.block("dirt"), Some(2..3));
    let name: Option<&'static str> = TABLE.block_name(2);
    assert_eq!(name, Some("dirt"));
    assert_eq!(detached(*TABLE).last(), Some(("slab", 3..4)));
    let placed: [Placed<'static>; 2] = [TABLE.at(3, [1; 3]), TABLE.get_at(3, [1; 3]).unwrap()];
    assert_eq!(placed.map(Placed::shape), [SLAB; 2]);
}

#[test]
fn worlds() -> Result<(), QueryError> {
    let world = COLLISION.world(|cell: [i32; 3]| match cell {
        [1, 0, 0] => 3,
        [_, ..0, _] => 1,
        _ => 0,
    });
    let entity = Aabb::from_feet([0.5, 0.0, 0.5], 0.5, 1.0);
    let Movement {
        delta,
        aabb,
        blocked,
        on_ground,
        ..
    } = world.slide(entity, [0.5, -0.25, 0.0])?;
    assert_eq!((delta, aabb), ([0.25, 0.0, 0.0], entity.translate(delta)));
    assert_eq!((blocked, on_ground), ([true, true, false], true));
    let stepped: Movement = world.walk(entity, (0.5, -0.25, 0.0), 0.6, true)?;
    assert_eq!(stepped.delta, [0.5, 0.5, 0.0]);
    let hit: Option<Hit> = world.raycast([0.0, 0.25, 0.5], (4.0, 0.25, 0.5))?;
    assert_eq!(hit.map(|hit| hit.cell), Some([1, 0, 0]));
    assert!(format!("{world:?}").starts_with("World"));

    let empty = World::new(Aabb::CELL, |cell| Shape::empty().at(cell));
    assert!(empty.with_boxes(&[Aabb::CELL]).overlaps(entity)?);
    for (aabb, error) in [
        (entity.inflate(f64::NAN), QueryError::NotFinite),
        (entity.inflate(-1.0), QueryError::Inverted),
        (entity.translate([1e9; 3]), QueryError::OutOfRange),
        (entity.inflate(1e6), QueryError::TooManyCells),
    ] {
        assert_eq!(empty.overlaps(aabb), Err(error));
    }
    let careless = empty.with_tolerance(0.5);
    assert_eq!(careless.overlaps(entity), Err(QueryError::InvalidTolerance));
    Ok(())
}
