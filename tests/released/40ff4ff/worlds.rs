//! Maps, stores, and the queries that came with them.

use std::rc::Rc;
use std::sync::Arc;

use blockshapes::{
    Aabb, BlockSource, Direction, InStore, Placed, QueryError, SectionMask, SectionReader,
    SectionStore, Sections, Shape, ShapeMap, World,
};

blockshapes::shapes! { mod blocks { block Air = empty; block Stone = cube; } }
use blocks::{COLLISION, Stone};

fn player(feet: [f64; 3]) -> Aabb {
    Aabb::from_feet(feet, 0.5, 2.0)
}

fn floor() -> ShapeMap {
    let mut map = ShapeMap::new();
    let filled: Result<(), QueryError> =
        map.fill([-4, -1, -4], [8, 1, 8], |cell| Shape::cube().at(cell));
    filled.unwrap();
    map
}

#[test]
fn a_map() {
    fn is_plain<T: Clone + Default + std::fmt::Debug + Send + Sync>(_: &T) {}
    let mut map = floor();
    is_plain(&map);
    assert!(map.set(Shape::cube().at([1, 0, 0])) && !map.set(Shape::cube().at([1, 0, 0])));
    let block: Placed<'_> = map.get([1, 0, 0]);
    assert!(block.shape().is_cube());
    let world: World<'static, &ShapeMap> = map.world();
    let moved = world.slide(player([0.25, 0.0, 0.5]), [2.0, -1.0, 0.0]);
    assert_eq!(moved.unwrap().delta, [0.5, 0.0, 0.0]);
    assert_eq!(map.clear([1, 0, 0], [1; 3]), Ok(()));
    assert!(map.get([1, 0, 0]).shape().is_empty());
    assert_eq!(ShapeMap::solid().world().overlaps(Aabb::CELL), Ok(true));
}

struct Bedrock(SectionMask);

impl SectionStore for Bedrock {
    fn with_section(&self, [_, y, _]: [i32; 3], reader: impl SectionReader) {
        if y < 0 {
            reader.read(&self.0, |_: [u8; 3]| Stone.state());
        }
    }
}

#[test]
fn a_store() {
    fn fall<S: SectionStore>(store: S) -> f64 {
        let world: World<'static, Sections<InStore<S>>> = COLLISION.sections_in(store);
        let moved = world.slide(player([0.5, 3.0, 0.5]), [0.0, -9.0, 0.0]);
        moved.unwrap().delta[1]
    }
    let store = || Bedrock(SectionMask::uniform(&COLLISION, Stone.state()));
    let falls = [
        fall(store()),
        fall::<&Bedrock>(&store()),
        fall(Box::new(store())),
        fall(Rc::new(store())),
        fall(Arc::new(store())),
    ];
    assert_eq!(falls, [-3.0; 5]);
}

#[test]
fn a_borrowed_world_and_the_obstacle_of_a_hit() {
    fn copied<'a>(world: World<'_, impl BlockSource<'a> + Copy>) -> Option<usize> {
        let boats = [Aabb::CELL.translate([9.0; 3]), Aabb::CELL];
        let hit = world
            .with_boxes(&boats)
            .cast(player([0.5, 3.0, 0.5]), [0.0, -9.0, 0.0]);
        assert_eq!(world.overlaps(Aabb::CELL), Ok(false));
        assert_eq!(hit.unwrap().unwrap().face, Direction::Up);
        hit.unwrap().unwrap().obstacle()
    }
    assert_eq!(copied(COLLISION.world(|_| 0).by_ref()), Some(1));
}

#[test]
fn the_new_queries() {
    let map = floor();
    let world = map.world();
    assert_eq!(
        world.push_out(player([0.5, -0.25, 0.5]), 1.0),
        Ok(Some([0.0, 0.25, 0.0]))
    );
    let passed: Result<Vec<Placed<'_>>, QueryError> = world
        .collisions_along(player([0.5, 1.0, 0.5]), [0.0, -5.0, 0.0])
        .collect();
    let cells: Vec<[i32; 3]> = passed.unwrap().iter().map(|block| block.cell()).collect();
    assert_eq!(cells, [[0, -1, 0]]);
    let seen = |y: f64| world.exposure(player([0.5, 0.5, 0.5]), [0.5, y, 1.5]);
    assert_eq!([seen(1.0), seen(-3.0)], [Ok(1.0), Ok(0.0)]);
}

#[test]
fn the_errors_of_a_debug_build() {
    let cell_of = |error: QueryError| match error {
        QueryError::WrongMask { cell, .. } | QueryError::MisplacedBlock { cell, .. } => Some(cell),
        _ => None,
    };
    assert_eq!(cell_of(QueryError::Inverted), None);
}
