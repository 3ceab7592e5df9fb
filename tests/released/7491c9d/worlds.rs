//! Sections, the new queries and settings, and the new methods of boxes and shapes.

use std::collections::HashMap;
use std::fmt::Debug;
use std::hash::Hash;
use std::sync::{Arc, RwLock};

use blockshapes::{
    Aabb, BlockSource, Direction, Hit, Patch, Placed, QueryError, Section, SectionMask, Sections,
    Shape, StepRule, Table, World,
};

blockshapes::shapes! {
    mod blocks {
        block Air, Ghost = empty;
        block Stone = cube;
        block Slab = box(0, 0, 0, 16, 8, 16);
        block Post = box(6, 0, 6, 10, 24, 10);
    }
}
use blocks::*;

static TABLE: Table = COLLISION.with_dynamic_states(|state| state == Ghost.state());

#[derive(Clone, Debug)]
struct Chunk {
    states: Vec<u32>,
    mask: SectionMask,
}

fn index([x, y, z]: [u8; 3]) -> usize {
    usize::from(y) << 8 | usize::from(z) << 4 | usize::from(x)
}

impl Section for Chunk {
    fn state(&self, local: [u8; 3]) -> u32 {
        self.states[index(local)]
    }

    fn mask(&self) -> &SectionMask {
        &self.mask
    }
}

/// A floor at y = 1, with a slab, a post and a ghost on it.
fn chunk() -> Chunk {
    let mut states = vec![Air.state(); 4096];
    states[..256].fill(Stone.state());
    let mut mask = SectionMask::new(&TABLE, |local| states[index(local)]);
    for (x, state) in [(3, Slab.state()), (6, Post.state()), (9, Ghost.state())] {
        states[index([x, 1, 0])] = state;
        mask.set(&TABLE, [x, 1, 0], state);
    }
    Chunk { states, mask }
}

fn player(x: f64, y: f64) -> Aabb {
    Aabb::from_feet([x, y, 0.5], 0.5, 1.75)
}

fn ask<'shapes>(world: &World<'_, impl BlockSource<'shapes>>) -> Result<(), QueryError> {
    assert_eq!(
        world.slide(player(6.5, 9.0), [0.0, -20.0, 0.0])?.aabb.min[1],
        2.5
    );
    let stepped = world.walk(player(2.75, 1.0), [0.25, -0.1, 0.0], 0.6, true)?;
    assert_eq!(stepped.delta.map(|part| part as f32), [0.25, 0.5, 0.0]);
    assert_eq!(world.supporting(player(3.5, 1.5))?, Some([3, 1, 0]));
    let blocks: Result<Vec<Placed<'shapes>>, QueryError> =
        world.collisions(player(3.5, 1.25)).collect();
    assert_eq!(blocks?[0].cell(), [3, 1, 0]);
    let kept: [f64; 3] = world.sneak(player(16.24, 1.0), [0.05, -0.1, 0.0], 0.6)?;
    assert_eq!(kept, [0.0, -0.1, 0.0]);

    let ball = Aabb::from_center([0.5, 1.25, 0.5], [0.25; 3]);
    let hit: Hit = world.cast(ball, [4.0, 0.0, 0.0])?.unwrap();
    assert_eq!(
        (hit.cell, hit.face, hit.point[0]),
        ([3, 1, 0], Direction::West, 2.875)
    );
    let over_the_post = [[4.5, 2.25, 0.5], [8.5, 2.25, 0.5]];
    assert!(world.raycast(over_the_post[0], over_the_post[1])?.is_some());
    assert!(
        world
            .raycast_crossed(over_the_post[0], over_the_post[1])?
            .is_none()
    );
    let hit = world
        .raycast_crossed([3.5, 3.5, 0.5], [3.5, -0.5, 0.5])?
        .unwrap();
    assert_eq!(
        (hit.t, hit.point, hit.adjacent()),
        (0.5, [3.5, 1.5, 0.5], [3, 2, 0])
    );
    Ok(())
}

/// As a game names it.
fn stored<'a>(
    chunks: &'a HashMap<[i32; 3], Chunk>,
) -> World<'static, Sections<impl Fn([i32; 3]) -> Option<&'a Chunk> + Copy>> {
    TABLE.sections(move |position| chunks.get(&position))
}

/// As a game passes it on.
fn ask_sections<S: Section, F: Fn([i32; 3]) -> Option<S>>(
    world: World<'_, Sections<F>>,
) -> Result<(), QueryError> {
    ask(&world)
}

type Haunt = fn(u32, [i32; 3]) -> Option<Placed<'static>>;

fn haunted<F, D>(world: World<'_, Sections<F, D>>) -> World<'_, Sections<F, Haunt>> {
    let haunt: Haunt = |_, cell| Some(Shape::cube().at(cell));
    world.with_missing_solid().with_dynamic_shapes(REACH, haunt)
}

#[test]
fn every_kind_of_world_answers() -> Result<(), QueryError> {
    let chunks = HashMap::from([([0, 0, 0], chunk())]);
    let world = stored(&chunks);
    ask_sections(world)?;
    ask(&world.with_f32_positions().with_step_rule(StepRule::Legacy))?;
    assert!(format!("{world:?}").starts_with("World"));
    std::thread::scope(|scope| scope.spawn(|| ask(&world)).join().unwrap())?;

    let shared = Arc::new(chunk());
    ask(&TABLE.sections(|position| (position == [0; 3]).then(|| shared.clone())))?;
    let locked = RwLock::new(chunk());
    ask(&TABLE.sections(|position| (position == [0; 3]).then(|| locked.read().unwrap())))?;
    let boxed = |position| (position == [0; 3]).then(|| Box::new(chunk()) as Box<dyn Section>);
    ask(&TABLE.sections(boxed))?;
    ask(&COLLISION.world(|cell| match cell.map(|at| at >> 4) {
        [0, 0, 0] => shared.state(cell.map(|at| at as u8)),
        _ => Air.state(),
    }))?;

    assert_eq!(
        haunted(world)
            .slide(player(7.5, 1.0), [9.0, 0.0, 0.0])?
            .aabb
            .max[0],
        9.0
    );
    assert_eq!(
        haunted(world)
            .slide(player(11.5, 1.0), [9.0, 0.0, 0.0])?
            .aabb
            .max[0],
        16.0
    );
    let built = Shape::from_boxes([Aabb::CELL.inflate(1.0)]).unwrap();
    let borrowing =
        world.with_dynamic_shapes(Aabb::CELL.inflate(1.0), |_, cell| Some(built.at(cell)));
    assert!(borrowing.overlaps(player(8.5, 1.0))?);
    Ok(())
}

#[test]
fn masks_and_rules() {
    fn is_a_value<T: Clone + Debug + Eq + Send + Sync + 'static>(_: &T) {}
    fn is_a_key<T: Copy + Default + Hash>(_: &T) {}
    let air = SectionMask::uniform(&COLLISION, Air.state());
    is_a_value(&air);
    is_a_value(&StepRule::Legacy);
    is_a_key(&StepRule::Legacy);
    assert_eq!(air, SectionMask::new(&COLLISION, |_| Air.state()));
    assert_eq!(StepRule::default(), StepRule::Current);
}

#[test]
fn boxes_and_surfaces() {
    let ball = Aabb::from_center([1.0; 3], [1.0; 3]);
    assert_eq!((ball.center(), ball.size()), ([1.0; 3], [1.0; 3]));
    assert_eq!(
        ball.intersection(Aabb::CELL),
        Some(Aabb::new([0.5; 3], [1.0; 3]))
    );
    assert!(ball.inflate(1.0).contains(ball) && ball.contains_point([1.0; 3]));
    assert_eq!(ball.cells().count(), 8);
    assert_eq!(ball.raycast([-1.0, 1.0, 1.0], [1.0; 3]).unwrap().t, 0.75);

    let top = |patch: &Patch| patch.facing == Direction::Up;
    let Patch { bounds, cull, .. } = Slab.shape().surface().find(top).unwrap();
    assert_eq!(
        (bounds, cull),
        (Aabb::new([0.0, 0.5, 0.0], [1.0, 0.5, 1.0]), None)
    );
    assert_eq!(
        Slab.shape()
            .at([0, 9, 0])
            .surface()
            .find(top)
            .unwrap()
            .bounds
            .min[1],
        9.5
    );
}
