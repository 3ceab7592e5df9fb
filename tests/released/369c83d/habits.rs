//! What users write around the library, which an addition could break by accident.

use std::panic::{RefUnwindSafe, UnwindSafe};

use blockshapes::*;

shapes! {
    mod blocks {
        enum Facing { North, South, West, East }
        block Air = empty;
        block Stone = cube;
        block Door { facing: Facing, open: bool } = if !open { box(0, 0, 0, 16, 16, 3).facing(facing) };
    }
}
use blocks::{Air, COLLISION, Door, Facing, REACH, Stone};

// Names that a later release may want for itself.
shapes! {
    mod own_names {
        enum Direction { Left, Right, Up }
        enum Axis { X, Y }
        enum Block { Soft, Hard }
        const bounds = 2;
        const default = 3;
        const ALL = cube;
        fn floor(height) = box(0, 0, 0, 16, height, 16);
        fn blockstate(height) = floor(height);
        fn include(shape) = shape;
        fn part(assets, derive) = include(blockstate(assets + derive));
        block Pipe { toward: Direction, axis: Axis, all_blocks: Block } =
            if toward == Left { part(bounds, default) } else { ALL };
        block Default, State, Section = cube;
    }
}

// Traits and methods that a user has given to generated types.
impl Default for Door {
    fn default() -> Door {
        Door {
            facing: Facing::East,
            open: false,
        }
    }
}

impl Default for Stone {
    fn default() -> Stone {
        Stone
    }
}

impl std::fmt::Display for Facing {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{self:?}")
    }
}

impl PartialOrd for Facing {
    fn partial_cmp(&self, other: &Facing) -> Option<std::cmp::Ordering> {
        (*self as u8).partial_cmp(&(*other as u8))
    }
}

impl From<Door> for u32 {
    fn from(door: Door) -> u32 {
        door.state()
    }
}

impl Facing {
    const ALL: [Facing; 4] = [Facing::North, Facing::South, Facing::West, Facing::East];
}

impl Door {
    const NAME: &str = "door";

    fn name(self) -> &'static str {
        Door::NAME
    }
}

#[test]
fn own_names_and_impls_win() {
    use own_names::{Axis, Block, Direction, Pipe};
    let pipe = |toward| Pipe {
        toward,
        axis: Axis::Y,
        all_blocks: Block::Soft,
    };
    assert_eq!(pipe(Direction::Left).shape().volume(), 5.0 / 16.0);
    assert_eq!(pipe(Direction::Up).state(), 10);
    assert_eq!(u32::from(Door::default()), 9);
    assert_eq!(Door::default().name(), "door");
    assert_eq!(<Stone as Default>::default(), Stone);
    assert!(Facing::ALL[0] < Facing::ALL[1] && Facing::West.to_string() == "West");
}

struct Level {
    floor: i32,
}

impl Level {
    fn world(&self, layer: &Table) -> World<'static, impl Fn([i32; 3]) -> Placed<'static>> {
        layer.world(|cell| match cell {
            [9, 9, 9] => 99,
            [_, y, _] if y < self.floor => Stone.state(),
            _ => Air.state(),
        })
    }
}

struct Physics<'a, F: Fn([i32; 3]) -> Placed<'static>> {
    world: World<'a, F>,
}

fn fall<F: Fn([i32; 3]) -> Placed<'static>>(world: &World<'_, F>) -> Result<f64, QueryError> {
    let entity = Aabb::from_feet([0.5, 2.0, 0.5], 0.6, 1.8);
    assert!(!world.overlaps(entity)?);
    assert!(world.raycast([0.5, 2.0, 0.5], [0.5, -2.0, 0.5])?.is_some());
    assert!(world.walk(entity, [0.0, -5.0, 0.0], 0.6, false)?.on_ground);
    Ok(world.slide(entity, [0.0, -5.0, 0.0])?.delta[1])
}

fn with_boats<'boats, 'shapes, F>(world: World<'_, F>, boats: &'boats [Aabb]) -> World<'boats, F>
where
    F: Fn([i32; 3]) -> Placed<'shapes>,
{
    world.with_tolerance(1e-6).with_boxes(boats)
}

fn ground(cell: [i32; 3]) -> Placed<'static> {
    COLLISION.at(u32::from(cell[1] < 0), cell)
}

#[test]
fn worlds_are_named_and_generic() {
    let level = Level { floor: 1 };
    let physics = Physics {
        world: level.world(&COLLISION),
    };
    assert_eq!(fall(&physics.world), Ok(-1.0));
    let unknown = physics.world.overlaps(Aabb::CELL.translate([9.0; 3]));
    assert!(matches!(
        unknown,
        Err(QueryError::UnknownState {
            state: 99,
            cell: [9, 9, 9],
            ..
        })
    ));

    type ByPointer = World<'static, fn([i32; 3]) -> Placed<'static>>;
    type Boxed = World<'static, Box<dyn Fn([i32; 3]) -> Placed<'static>>>;
    let by_pointer: ByPointer = World::new(REACH, ground);
    let boxed: Boxed = World::new(REACH, Box::new(ground));
    let copy = by_pointer;
    assert_eq!([fall(&by_pointer), fall(&boxed)], [Ok(-2.0); 2]);
    let boats = [Aabb::new([0.0; 3], [1.0, 0.5, 1.0])];
    assert_eq!(fall(&with_boats(copy, &boats)), Ok(-1.5));

    let built = Shape::from_boxes([Aabb::CELL]).unwrap();
    let borrowing = World::new(Aabb::CELL, |cell| built.at(cell));
    assert_eq!(with_boats(borrowing, &[]).overlaps(Aabb::CELL), Ok(true));

    let shared = &physics.world;
    std::thread::scope(|scope| assert_eq!(scope.spawn(|| fall(shared)).join().unwrap(), Ok(-1.0)));
}

#[test]
fn closed_enums_are_matched_exhaustively() {
    let area = |support| match support {
        Support::Full => 256,
        Support::Center => 4,
        Support::Rigid => 112,
    };
    let index = |axis| match axis {
        Axis::X => 0,
        Axis::Y => 1,
        Axis::Z => 2,
    };
    let sign = |direction| match direction {
        Direction::Down | Direction::North | Direction::West => -1,
        Direction::Up | Direction::South | Direction::East => 1,
    };
    for direction in Direction::ALL {
        assert_eq!(direction.offset()[index(direction.axis())], sign(direction));
    }
    assert!(area(Support::Center) < area(Support::Rigid));
}

#[test]
fn types_keep_their_traits() {
    use std::{error::Error, fmt, hash::Hash};
    fn shared<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + fmt::Debug>() {}
    fn value<T: Copy + PartialEq>() {}
    fn key<T: Copy + Hash + Ord>() {}
    fn error<T: Copy + Eq + Error + 'static>() {}
    fn copied<T: Copy>() {}
    fn shortened<'short>(placed: Placed<'static>) -> Placed<'short> {
        placed
    }

    type Plain = World<'static, fn([i32; 3]) -> Placed<'static>>;
    shared::<(Aabb, Axis, Direction, Face<'_>, Hit, Movement, Placed<'_>)>();
    shared::<(
        QueryError,
        Shape,
        ShapeError,
        ShapeId,
        Support,
        Table,
        Plain,
    )>();
    value::<(Aabb, Hit, Movement, Face<'_>, Support)>();
    key::<(Axis, Direction, ShapeId)>();
    error::<QueryError>();
    error::<ShapeError>();
    copied::<(Table, Placed<'_>, Plain)>();
    let keys = std::collections::HashSet::from([(Shape::default(), Support::Full)]);
    assert!(keys.contains(&(shortened(ground([0; 3])).shape().clone(), Support::Full)));
}
