//! A world in sections gives the answers of one behind a closure, bit for bit, while it is edited.
//!
//! `SECTION_WORLDS=3000 cargo test --release --test world sources` runs it long.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use blockshapes::{
    Aabb, BlockSource, Placed, QueryError, Section, SectionMask, Shape, Table, World,
};
use blockshapes_minecraft::v26_1::{self, COLLISION};
use fastrand::Rng;

use crate::level::{AIR, Chunk, Level};

const STONE: u32 = v26_1::Stone.state();
const UNKNOWN: u32 = u32::MAX - 1;

/// Around a corner that eight sections share.
struct Neighbourhood {
    corner: [i32; 3],
    radius: i32,
    random: Rng,
}

impl Neighbourhood {
    fn all(count: u64) -> impl Iterator<Item = Neighbourhood> {
        let count = std::env::var("SECTION_WORLDS").map_or(count, |count| count.parse().unwrap());
        (0..count).map(|seed| Neighbourhood {
            corner: [[0; 3], [-32, 64, 16], [29_999_984, -48, -29_999_984]][seed as usize % 3],
            radius: [3, 5, 3, 20][seed as usize % 4],
            random: Rng::with_seed(seed),
        })
    }

    /// Mostly air and stone, so that both the masks and the lookups get their turn.
    fn edit(&mut self, level: &mut Level, edits: u32) {
        let random = &mut self.random;
        let others = [0, 10, 50][random.usize(..3)];
        let has_unknowns = random.u8(..4) == 0;
        for _ in 0..edits {
            let cell = self
                .corner
                .map(|at| at + random.i32(-self.radius..self.radius));
            let state = match random.u8(..100) {
                0 if has_unknowns => UNKNOWN,
                1 if others > 0 => v26_1::Bamboo::STATES.start,
                2..5 if others > 0 => random.u32(v26_1::PistonHead::STATES),
                roll if roll < others => random.u32(..COLLISION.len() as u32),
                ..70 => STONE,
                _ => AIR,
            };
            level.set(cell, state);
        }
    }

    fn vector(&mut self, size: f64) -> [f64; 3] {
        let grid = [1.0, 2.0, 10.0, 16.0, 1e12, 1e12][self.random.usize(..6)];
        [0; 3].map(|_| match self.random.u8(..6) {
            0 => 0.0,
            _ => ((2.0 * self.random.f64() - 1.0) * size * grid).round() / grid,
        })
    }

    fn point(&mut self, spread: f64) -> [f64; 3] {
        let offset = self.vector(spread * f64::from(self.radius));
        [0, 1, 2].map(|axis| f64::from(self.corner[axis]) + offset[axis])
    }

    /// Asks both worlds the same, and returns how many rays hit.
    #[track_caller]
    fn compare<'a>(
        &mut self,
        a: &World<'_, impl BlockSource<'a>>,
        b: &World<'_, impl BlockSource<'a>>,
    ) -> u32 {
        let mut hits = 0;
        for _ in 0..25 {
            let (width, height) = [
                (0.6, 1.8),
                (0.6, 2.9),
                (0.25, 0.25),
                (0.0, 0.0),
                (4.0, 3.0),
                (8.0, 8.0),
            ][self.random.usize(..6)];
            let aabb = Aabb::from_feet(self.point(1.0), width, height);
            let speed = [0.3, 0.3, 1.0, 4.0, 20.0][self.random.usize(..5)];
            let delta = self.vector(speed);
            assert_eq!(a.overlaps(aabb), b.overlaps(aabb), "{aabb:?}");
            assert_eq!(
                a.slide(aabb, delta),
                b.slide(aabb, delta),
                "{aabb:?} {delta:?}"
            );
            assert_eq!(
                a.walk(aabb, delta, 1.1, true),
                b.walk(aabb, delta, 1.1, true),
                "{aabb:?} {delta:?}"
            );
            let blocks = |block: Result<Placed, QueryError>| {
                block.map(|block| (block.cell(), block.bounds()))
            };
            assert!(
                a.collisions(aabb)
                    .map(blocks)
                    .eq(b.collisions(aabb).map(blocks)),
                "{aabb:?}"
            );
            assert_eq!(
                a.cast(aabb, delta),
                b.cast(aabb, delta),
                "{aabb:?} {delta:?}"
            );
            assert_eq!(a.supporting(aabb), b.supporting(aabb), "{aabb:?}");
            let level = [delta[0], 0.0, delta[2]].map(|part| part.clamp(-1.0, 1.0));
            assert_eq!(
                a.sneak(aabb, level, 0.6),
                b.sneak(aabb, level, 0.6),
                "{aabb:?}"
            );
            for spread in [1.0, 4.0, 16.0] {
                let from = self.point(spread);
                let through = self.point(1.0);
                let to = [0, 1, 2].map(|axis| 2.0 * through[axis] - from[axis]);
                let hit = a.raycast(from, to);
                assert_eq!(hit, b.raycast(from, to), "{from:?} to {to:?}");
                assert_eq!(
                    a.raycast_crossed(from, to),
                    b.raycast_crossed(from, to),
                    "{from:?} to {to:?}"
                );
                hits += u32::from(matches!(hit, Ok(Some(_))));
            }
        }
        hits
    }
}

#[test]
fn both_kinds_of_world_agree_while_blocks_change() {
    let mut hits = 0;
    for mut around in Neighbourhood::all(24) {
        let mut level = Level::new(COLLISION);
        for round in 0..4 {
            around.edit(&mut level, 10 * around.radius.pow(2) as u32 / 4);
            let boats = [Aabb::from_feet(around.point(1.0), 1.4, 0.5)];
            let boats = &boats[..round % 2];
            let tolerance = [1e-7, 1e-7, 0.0, 0.01][round];
            let closure = COLLISION.world(|cell| level.state(cell).unwrap_or(AIR));
            let sections = COLLISION.sections(|position| level.chunks.get(&position));
            hits += around.compare(
                &closure.with_boxes(boats).with_tolerance(tolerance),
                &sections.with_boxes(boats).with_tolerance(tolerance),
            );
        }
        for chunk in level.chunks.values() {
            assert_eq!(
                chunk.mask,
                SectionMask::new(&COLLISION, |local| chunk.state(local))
            );
        }
    }
    assert!(hits > 1000, "{hits}");
}

#[test]
fn a_missing_section_can_be_solid() {
    for mut around in Neighbourhood::all(8) {
        let mut level = Level::new(COLLISION);
        around.edit(&mut level, 12);
        let closure = COLLISION.world(|cell| level.state(cell).unwrap_or(STONE));
        let sections = COLLISION.sections(|position| level.chunks.get(&position));
        assert!(around.compare(&closure, &sections.with_missing_solid()) > 0);
    }
}

#[test]
fn dynamic_states_take_their_shapes_from_the_query() {
    const TABLE: Table = COLLISION.with_dynamic_states(|state| state == STONE);
    let pushed = Shape::from_boxes([Aabb::pixels(0.0, 0.0, 0.0, 16.0, 11.0, 16.0)]).unwrap();
    let shape_at = |state: u32, cell: [i32; 3]| {
        (state == STONE && cell[0] % 2 == 0).then(|| pushed.at(cell).translate([1.3, 0.0, 0.0]))
    };
    let reach = Aabb::CELL.translate([1.3, 0.0, 0.0]);
    for mut around in Neighbourhood::all(8) {
        let mut level = Level::new(TABLE);
        around.edit(&mut level, 60);
        for chunk in level.chunks.values_mut() {
            chunk
                .states
                .iter_mut()
                .filter(|state| **state == UNKNOWN)
                .for_each(|state| *state = STONE);
        }
        let closure = World::new(reach.union(COLLISION.reach()), |cell| -> Placed<'_> {
            let state = level.state(cell).unwrap_or(AIR);
            shape_at(state, cell).unwrap_or(COLLISION.at(state, cell))
        });
        let sections = TABLE.sections(|position| level.chunks.get(&position));
        let only_dynamic = |state: u32, cell: [i32; 3]| {
            assert_eq!(state, STONE);
            shape_at(state, cell)
        };
        around.compare(&closure, &sections.with_dynamic_shapes(reach, only_dynamic));
    }
    let broken = TABLE
        .sections(|_| None::<&Chunk>)
        .with_dynamic_shapes(reach.inflate(f64::NAN), shape_at);
    assert_eq!(broken.overlaps(Aabb::CELL), Err(QueryError::NotFinite));
}

#[test]
fn a_query_holds_one_lock_at_a_time() {
    for mut around in Neighbourhood::all(6) {
        let mut level = Level::new(COLLISION);
        around.edit(&mut level, 80);
        let shared: BTreeMap<_, _> = level
            .chunks
            .iter()
            .map(|(&position, chunk)| (position, Arc::new(chunk.clone())))
            .collect();
        // One lock for all, which a second `try_lock` would find taken.
        let current = Mutex::new(shared.values().next().unwrap().clone());
        let locking = COLLISION.sections(|position| {
            let mut guard = current.try_lock().unwrap();
            *guard = shared.get(&position)?.clone();
            Some(guard)
        });
        around.compare(
            &COLLISION.world(|cell| level.state(cell).unwrap_or(AIR)),
            &locking,
        );
    }
}

#[test]
fn a_stale_mask_causes_no_panic() {
    for mut around in Neighbourhood::all(8) {
        let mut level = Level::new(COLLISION);
        around.edit(&mut level, 200);
        for chunk in level.chunks.values_mut() {
            let choices = [AIR, STONE, UNKNOWN, v26_1::OakFence::STATES.start];
            chunk.states.fill_with(|| choices[around.random.usize(..4)]);
        }
        let stale = COLLISION.sections(|position| level.chunks.get(&position));
        around.compare(&stale, &stale);
    }
}

#[test]
fn a_fence_in_the_top_layer_stops_what_is_in_the_section_above() {
    let mut level = Level::new(COLLISION);
    level.set([3, 15, 3], v26_1::OakFence::STATES.start);
    let world = COLLISION.sections(|position| level.chunks.get(&position));
    let landed = world.slide(
        Aabb::from_feet([3.5, 16.6, 3.5], 0.6, 1.8),
        [0.0, -0.2, 0.0],
    );
    assert_eq!(landed.unwrap().aabb.min[1], 16.5);
    let hit = world
        .raycast([3.5, 16.25, -40.0], [3.5, 16.25, 9.0])
        .unwrap()
        .unwrap();
    assert_eq!((hit.cell, hit.point[2]), ([3, 15, 3], 3.0));
}

#[test]
fn air_and_cubes_are_never_looked_up() {
    struct Counting(SectionMask, Cell<u32>);
    impl Section for Counting {
        fn state(&self, _: [u8; 3]) -> u32 {
            self.1.set(self.1.get() + 1);
            STONE
        }
        fn mask(&self) -> &SectionMask {
            &self.0
        }
    }
    let steps = SectionMask::new(&COLLISION, |[x, y, _]| if y <= x / 4 { STONE } else { AIR });
    let section = Counting(steps, Cell::new(0));
    let world = COLLISION.sections(|[_, y, _]| (y == 0).then_some(&section));
    let player = Aabb::from_feet([3.6, 1.0, 0.1], 0.6, 1.8);
    assert_eq!(
        world
            .walk(player, [0.2, -0.1, 0.0], 1.0, true)
            .unwrap()
            .delta[1],
        1.0
    );
    assert!(
        world
            .raycast([0.5, 1.0, 0.5], [90.0, 1.0, 7.0])
            .unwrap()
            .is_some()
    );
    assert_eq!(section.1.get(), 0);
}

#[test]
fn a_mask_has_a_heap_only_while_its_cells_differ() {
    let mut mask = SectionMask::uniform(&COLLISION, AIR);
    let alike = allocation_counter::measure(|| {
        mask.set(&COLLISION, [1, 2, 3], AIR);
        assert_eq!(mask.clone(), SectionMask::new(&COLLISION, |_| AIR));
    });
    let mixed = allocation_counter::measure(|| mask.set(&COLLISION, [1, 2, 3], STONE));
    let printed = "SectionMask { cubes: 1, partial: 0, overhanging: 0 }";
    assert_eq!(format!("{mask:?}"), printed);
    let alike_again = allocation_counter::measure(|| mask.set(&COLLISION, [17, 18, 19], AIR));
    assert_eq!(
        (
            alike.count_total,
            mixed.bytes_current,
            alike_again.bytes_current
        ),
        (0, 1096, -1096)
    );
    assert!(size_of::<SectionMask>() <= 32);
}
