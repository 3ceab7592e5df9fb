//! Huge bodies, long moves, many obstacles and rich shapes, all at once. The work of a call is counted from outside, by
//! what it asks of the game.

use std::cell::Cell;
use std::sync::LazyLock;

use blockshapes::{Aabb, QueryError, Shape, World};
use blockshapes_minecraft::v26_1::{COLLISION, VERSION};
use blockshapes_minecraft::{ChunkReader, Chunks, Fluids, Level, Masks, Shapes};
use fastrand::Rng;

use crate::every_query::{Case, QUERIES, WORLD_QUERIES, ask, drain};
use crate::scene::{Blocks, erased, player, share_of};

/// A call has 2^22, and a few of its lookups are free.
const MOST_WORK: u64 = 5 << 20;

/// `side` cubed boxes, none of which touches another.
fn specks(side: usize) -> Shape {
    let pitch = 1.0 / side as f64;
    let boxes = (0..side.pow(3)).map(|at| {
        let min = [at % side, at / side % side, at / side / side].map(|at| at as f64 * pitch);
        Aabb::new(min, min.map(|at| at + pitch / 2.0))
    });
    Shape::from_boxes(boxes).unwrap()
}

static SHAPES: LazyLock<[Shape; 5]> = LazyLock::new(|| {
    let stairs = COLLISION.state("oak_stairs[shape=inner_left]").unwrap();
    [
        Shape::cube().clone(),
        COLLISION.shape(stairs).clone(),
        specks(2),
        specks(15),
        specks(16),
    ]
});

/// Which cells have a block.
const LAYOUTS: [fn([i32; 3]) -> bool; 5] = [
    |_| true,
    |_| false,
    |[_, y, _]| y == -1,
    |[x, y, z]| y == -1 && x.abs() < 2 && z.abs() < 3,
    |[x, y, _]| y < 0 || x > 0,
];

#[derive(Default)]
struct Meter {
    lookups: Cell<u64>,
    /// The boxes of the shapes that were looked up.
    boxes: Cell<u64>,
}

impl Meter {
    fn look_up(&self) {
        self.lookups.set(self.lookups.get() + 1);
        assert!(self.lookups.get() <= 3 * MOST_WORK, "the call does not end");
    }

    fn world<'a>(&'a self, shape: &'a Shape, layout: fn([i32; 3]) -> bool) -> Blocks<'a> {
        let boxes = shape.boxes().len() as u64;
        let block_at = move |cell| {
            self.look_up();
            self.boxes
                .set(self.boxes.get() + u64::from(layout(cell)) * boxes);
            if layout(cell) { shape } else { Shape::empty() }.at(cell)
        };
        World::new(Aabb::CELL, erased(block_at))
    }
}

/// Obstacles that are far away, or a floor or a staircase under the body, or all in one place.
fn obstacles(random: &mut Rng) -> Vec<Aabb> {
    let (count, kind) = (random.choice([0, 0, 100, 10_000]).unwrap(), random.u8(..4));
    let corner = |at: f64| match kind {
        0 => [at, 4e7, 0.0],
        1 => [at % 100.0 / 100.0, -0.01, (at / 100.0).floor() / 100.0],
        2 => [at / 100.0, at / 1e4 - 0.01, 0.5],
        _ => [0.5 + at * 1e-12; 3],
    };
    Vec::from_iter(
        (0..count)
            .map(|at| corner(at.into()))
            .map(|min| Aabb::new(min, min.map(|at| at + 0.01))),
    )
}

/// `BUDGET_CASES=20000 cargo test --release --test world work` runs these long.
fn cases(usual: usize) -> usize {
    std::env::var("BUDGET_CASES").map_or(usual, |cases| cases.parse().unwrap())
}

#[test]
fn no_query_of_a_world_does_more_work_than_its_budget() {
    let (cases, mut refusals) = (cases(share_of(3 * QUERIES)), 0);
    for seed in 0..cases {
        let (random, meter) = (&mut Rng::with_seed(seed as u64), Meter::default());
        let (case, obstacles) = (Case::draw(random), obstacles(random));
        let (shape, layout) = (random.usize(..SHAPES.len()), random.usize(..LAYOUTS.len()));
        let (name, outcome) = ask(
            seed % QUERIES,
            &meter
                .world(&SHAPES[shape], LAYOUTS[layout])
                .with_boxes(&obstacles),
            &case,
        );
        assert!(
            matches!(outcome, Ok(()) | Err(QueryError::TooManyCells)),
            "{name}, seed {seed}: {outcome:?}"
        );
        assert!(
            meter.lookups.get() <= MOST_WORK,
            "{name}, seed {seed}: {} for {case:?}",
            meter.lookups.get()
        );
        // Eight boxes that are passed over count as one, and a shape is not searched where its bounds are out of the way.
        assert!(
            outcome.is_err() || meter.boxes.get() / 8 <= 2 * MOST_WORK,
            "{name}, seed {seed}: {} boxes for {case:?}",
            meter.boxes.get()
        );
        refusals += usize::from(outcome.is_err());
    }
    assert!(
        (cases / 10..cases * 9 / 10).contains(&refusals),
        "{refusals}"
    );
}

/// Chunks of one state in a layout. Each section that is lent counts as one, and so does each state that is read.
struct Counted<'a> {
    meter: &'a Meter,
    state: u32,
    /// Which cells have `state`. The layout repeats in each column of sections, and above and below the three that have masks.
    layout: fn([i32; 3]) -> bool,
    masks: Vec<Masks>,
}

impl Counted<'_> {
    fn state_at(&self, position: [i32; 3], local: [u8; 3]) -> u32 {
        let cell = [0, 1, 2].map(|axis| 16 * position[axis] + i32::from(local[axis]));
        self.state * u32::from((self.layout)(cell))
    }
}

impl Chunks for Counted<'_> {
    fn with_section(&self, [_, y, _]: [i32; 3], reader: impl ChunkReader) {
        self.meter.look_up();
        let y = y.clamp(-2, 0);
        reader.read(&self.masks[(y + 2) as usize], |local| {
            self.meter.look_up();
            self.state_at([0, y, 0], local)
        });
    }

    fn is_loaded(&self, _: [i32; 2]) -> bool {
        true
    }
}

#[test]
fn no_call_of_a_level_does_more_work_than_its_budget() {
    let blocks = [
        "stone",
        "cauldron",
        "oak_fence",
        "water[level=9]",
        "scaffolding",
        "cobweb",
        "bamboo",
        "lava",
        "powder_snow",
    ];
    let (cases, mut refusals) = (cases(18), 0);
    for seed in 0..cases {
        let (random, meter) = (&mut Rng::with_seed(seed as u64), Meter::default());
        let (case, obstacles) = (Case::draw(random), obstacles(random));
        let (block, layout) = (
            random.choice(blocks).unwrap(),
            random.usize(..LAYOUTS.len()),
        );
        let mut chunks = Counted {
            meter: &meter,
            state: COLLISION.state(block).unwrap(),
            layout: LAYOUTS[layout],
            masks: Vec::new(),
        };
        chunks.masks = Vec::from_iter(
            (-2..=0).map(|y| Masks::new(&VERSION, |local| chunks.state_at([0, y, 0], local))),
        );
        let (entities, boxes) = obstacles.split_at(obstacles.len() / 2);
        let (level, mut body) = (Level::new(&VERSION, &chunks).with_boxes(boxes), case.body());
        body.walks_on_lava = random.u8(..4) == 0;
        let (name, outcome) = match seed % 6 {
            0 => ("surroundings", level.surroundings(&body).map(drop)),
            1 => (
                "move_body",
                level.move_body(&mut body, case.level(), entities).map(drop),
            ),
            2 => (
                "push_body",
                level.push_body(&mut body, case.delta, entities).map(drop),
            ),
            3 => {
                let moves = Vec::from_iter(level.push_body(&mut body, case.delta, &[]));
                meter.lookups.set(0);
                (
                    "entered",
                    drain(level.entered(&body, &moves.repeat(random.choice([1, 99]).unwrap()))),
                )
            }
            4 => (
                "clip",
                level
                    .clip(
                        Some(&body),
                        body.position,
                        case.end(),
                        Shapes::Collision,
                        Fluids::Any,
                    )
                    .map(drop),
            ),
            _ => ask(
                seed / 6 % WORLD_QUERIES,
                &level.collision(Some(&body)),
                &case,
            ),
        };
        assert!(
            matches!(outcome, Ok(()) | Err(QueryError::TooManyCells)),
            "{name}, seed {seed}: {outcome:?}"
        );
        // A lookup may both lend a section and read a state.
        assert!(
            meter.lookups.get() <= 2 * MOST_WORK,
            "{name}, seed {seed}: {} for {case:?}",
            meter.lookups.get()
        );
        refusals += usize::from(outcome.is_err());
    }
    assert!(
        (cases / 12..cases * 9 / 10).contains(&refusals),
        "{refusals}"
    );
}

#[test]
fn each_try_of_a_sneak_pays_for_the_obstacles_that_it_passes_over() {
    let far = Vec::from_iter((0..10_000).map(|at| Aabb::CELL.translate([at.into(), 900.0, 0.0])));
    let meter = Meter::default();
    let world = meter
        .world(Shape::cube(), |cell| cell == [0, -1, 0])
        .with_boxes(&far);
    assert_eq!(
        world.sneak(player([0.5, 0.0, 0.5]), [1e6, 0.0, 0.0], 0.6),
        Err(QueryError::TooManyCells)
    );
    // A try looks at four cells at most, and four obstacles count as one.
    assert!(
        meter.lookups.get() / 4 * 2_500 <= MOST_WORK,
        "{:?}",
        meter.lookups
    );
    let [dx, ..] = world
        .sneak(player([0.5, 0.0, 0.5]), [10.0, 0.0, 0.0], 0.6)
        .unwrap();
    assert!((0.7..0.8).contains(&dx));
}

#[test]
fn all_the_tries_of_a_versions_sneak_share_one_budget() {
    let meter = Meter::default();
    let (air, wide) = (
        meter.world(Shape::cube(), |_| false),
        Aabb::from_feet([0.0; 3], 100.0, 2.0),
    );
    assert_eq!(
        VERSION.sneak(&air, wide, [3000.0, 0.0, 0.0], 0.6, true, 0.0),
        Err(QueryError::TooManyCells)
    );
    assert!(meter.lookups.get() <= MOST_WORK);
    // Rounding leaves nothing of this body's probe, so its tries look nothing up.
    let (far, speck) = (
        air.with_f32_positions(),
        Aabb::from_feet([1e6, 0.0, 0.0], 0.0, 0.0),
    );
    assert_eq!(
        VERSION.sneak(&far, speck, [3e7, 0.0, 0.0], 0.6, true, 0.0),
        Err(QueryError::TooManyCells)
    );
}

#[test]
fn a_player_can_still_live_among_the_richest_shapes() {
    let meter = Meter::default();
    let world = meter.world(&SHAPES[4], |[x, y, _]| y < 0 || x > 0);
    let (standing, surface) = (player([0.6, -0.03125, 0.5]), 1.0 - 0.3);
    let walked = world.walk(standing, [0.2, -0.08, 0.1], 0.6, true).unwrap();
    assert!(
        walked.on_ground && (walked.aabb.feet()[0] - surface).abs() < 1e-9,
        "{walked:?}"
    );
    assert!(world.cast(standing, [3.0, 1.0, 2.0]).unwrap().is_some());
    assert!(
        world
            .raycast([0.5, 1.6, 0.5], [40.0, -9.0, 7.0])
            .unwrap()
            .is_some()
    );
    assert_eq!(
        world.exposure(standing.translate([-1.0, 0.1, 0.0]), [-4.0, 0.5, 0.5]),
        Ok(1.0)
    );
    let free = world.nearest_free(
        standing.translate([0.2, -0.1, 0.0]),
        Aabb::from_center([0.0; 3], [1.0; 3]),
    );
    crate::common::assert_near(free.unwrap().unwrap(), [-0.1, 0.1, 0.0], 1e-6);
}
