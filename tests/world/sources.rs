//! A world in sections gives the answers of one behind a closure, bit for bit, while it is edited.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, RwLock};

use blockshapes::{
    Aabb, Placed, QueryError, Section, SectionMask, SectionReader, SectionStore, Shape, Table,
    World,
};
use blockshapes_minecraft::v26_1::{self, COLLISION};

use crate::level::{AIR, Chunk, Level};
use crate::neighbourhood::{Neighbourhood, STONE, UNKNOWN};
use crate::scene::{erased, share_of};

#[test]
fn both_kinds_of_world_agree_while_blocks_change() {
    let (worlds, mut hits) = (share_of(24) as u32, 0);
    for mut around in Neighbourhood::all(worlds.into()) {
        let mut level = Level::new(COLLISION);
        for round in 0..4 {
            around.edit(&mut level, 10 * around.radius.pow(2) as u32 / 4);
            let boats = [Aabb::from_feet(around.point(1.0), 1.4, 0.5)];
            let boats = &boats[..round % 2];
            let tolerance = [1e-7, 1e-7, 0.0, 0.01][round];
            let closure = COLLISION.world(erased(|cell| level.state(cell).unwrap_or(AIR)));
            let sections = COLLISION.sections(erased(|position| level.chunks.get(&position)));
            around.compare(&closure, &COLLISION.sections_in(&level));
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
    assert!(hits > 42 * worlds, "{hits}");
}

#[test]
fn a_missing_section_can_be_solid() {
    for mut around in Neighbourhood::all(8) {
        let mut level = Level::new(COLLISION);
        around.edit(&mut level, 12);
        let closure = COLLISION.world(erased(|cell| level.state(cell).unwrap_or(STONE)));
        let sections = COLLISION.sections(erased(|position| level.chunks.get(&position)));
        assert!(around.compare(&closure, &sections.with_missing_solid()) > 0);
        around.compare(
            &closure,
            &COLLISION.sections_in(&level).with_missing_solid(),
        );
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
        let closure = World::new(
            reach.union(COLLISION.reach()),
            erased(|cell| -> Placed<'_> {
                let state = level.state(cell).unwrap_or(AIR);
                shape_at(state, cell).unwrap_or(COLLISION.at(state, cell))
            }),
        );
        let sections = TABLE.sections(erased(|position| level.chunks.get(&position)));
        let only_dynamic = |state: u32, cell: [i32; 3]| {
            assert_eq!(state, STONE);
            shape_at(state, cell)
        };
        around.compare(&closure, &sections.with_dynamic_shapes(reach, only_dynamic));
    }
    let broken = TABLE
        .sections(erased(|_| None::<&Chunk>))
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
            &COLLISION.world(erased(|cell| level.state(cell).unwrap_or(AIR))),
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
        let stale = COLLISION.sections(erased(|position| level.chunks.get(&position)));
        around.compare(&stale, &stale);
    }
}

#[test]
fn a_fence_in_the_top_layer_stops_what_is_in_the_section_above() {
    let mut level = Level::new(COLLISION);
    level.set([3, 15, 3], v26_1::OakFence::STATES.start);
    let world = COLLISION.sections(erased(|position| level.chunks.get(&position)));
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
fn air_and_cubes_are_looked_up_only_by_the_check_of_a_debug_build() {
    struct Counting(SectionMask, Cell<u32>);
    impl Section for Counting {
        fn state(&self, local: [u8; 3]) -> u32 {
            self.1.set(self.1.get() + 1);
            step_at(local)
        }
        fn mask(&self) -> &SectionMask {
            &self.0
        }
    }
    fn step_at([x, y, _]: [u8; 3]) -> u32 {
        if y <= x / 4 { STONE } else { AIR }
    }
    let steps = SectionMask::new(&COLLISION, step_at);
    let section = Counting(steps, Cell::new(0));
    let world = COLLISION.sections(erased(|[_, y, _]| (y == 0).then_some(&section)));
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
    assert_eq!(section.1.get() > 0, cfg!(debug_assertions));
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
    assert!(size_of::<SectionMask>() <= 56);
}

/// Chunks that dereference to their states, in a map of `Arc`s with a lock inside each.
#[test]
fn a_store_lends_from_inside_its_locks_while_another_thread_edits() {
    struct Slab(Vec<u32>, [SectionMask; 2]);
    impl std::ops::Deref for Slab {
        type Target = [u32];
        fn deref(&self) -> &[u32] {
            &self.0
        }
    }
    struct Shared(Mutex<BTreeMap<[i32; 3], Arc<RwLock<Slab>>>>);
    struct View<'a>(&'a Shared, usize);
    impl SectionStore for View<'_> {
        fn with_section(&self, position: [i32; 3], reader: impl SectionReader) {
            let Some(shared) = self.0.0.lock().unwrap().get(&position).cloned() else {
                return;
            };
            let slab = shared.read().unwrap();
            reader.read(&slab.1[self.1], |[x, y, z]| {
                slab[usize::from(y) << 8 | usize::from(z) << 4 | usize::from(x)]
            });
        }
    }
    let layers = [COLLISION, v26_1::OUTLINE];
    let slab = Arc::new(RwLock::new(Slab(
        vec![STONE; 4096],
        layers.map(|table| SectionMask::uniform(&table, STONE)),
    )));
    let shared = Shared(Mutex::new(BTreeMap::from([([0; 3], slab.clone())])));
    let states = [STONE, v26_1::OakFence::STATES.start, v26_1::Torch.state()];
    std::thread::scope(|scope| {
        scope.spawn(|| {
            for &state in states.iter().cycle().take(3000) {
                let mut slab = slab.write().unwrap();
                slab.0[15 << 8] = state;
                (0..2).for_each(|layer| slab.1[layer].set(&layers[layer], [0, 15, 0], state));
            }
        });
        for (layer, tops) in [[16.0, 16.5, 15.0], [16.0, 16.0, 15.625]]
            .into_iter()
            .enumerate()
        {
            let world = layers[layer].sections_in(View(&shared, layer));
            scope.spawn(move || {
                for _ in 0..500 {
                    let fall = world.slide(
                        Aabb::from_feet([0.5, 17.0, 0.5], 0.5, 0.5),
                        [0.0, -2.5, 0.0],
                    );
                    assert!(tops.contains(&fall.unwrap().aabb.min[1]));
                }
            });
        }
    });
}

#[test]
fn a_mask_of_another_table_is_caught_only_where_it_is_wrong() {
    let mut level = Level::new(COLLISION);
    level.set([0; 3], v26_1::Torch.state());
    level.set([5, 0, 0], STONE);
    let outline = v26_1::OUTLINE.sections_in(&level);
    let down_onto = |x: f64| {
        outline
            .raycast([x, 5.0, 0.5], [x, 0.1, 0.5])
            .map(|hit| hit.map(|hit| hit.cell))
    };
    assert_eq!(
        [down_onto(5.5), down_onto(3.5)],
        [Ok(Some([5, 0, 0])), Ok(None)]
    );
    assert_eq!(down_onto(0.5), Err(QueryError::WrongMask { cell: [0; 3] }));
}

#[test]
fn a_misplaced_block_is_caught_unless_it_works() {
    let fall = |reach: Aabb, block_at: &dyn Fn([i32; 3]) -> Placed<'static>| {
        let player = Aabb::from_feet([20.5, 0.5, 0.5], 0.6, 1.8);
        World::new(reach, erased(block_at))
            .slide(player, [0.0, -1.0, 0.0])
            .map(|moved| moved.on_ground)
    };
    let ground = |y: i32| if y < 0 { Shape::cube() } else { Shape::empty() };
    let within_its_chunk = fall(Aabb::CELL, &|[x, y, z]| {
        ground(y).at([x & 15, y, z & 15].map(|at| at + 1))
    });
    assert!(matches!(
        within_its_chunk,
        Err(QueryError::MisplacedBlock {
            cell: [20, _, 0],
            ..
        })
    ));
    assert_eq!(
        fall(Aabb::CELL, &|cell| ground(cell[1])
            .at([0; 3])
            .translate(cell.map(f64::from))),
        Ok(true)
    );
    assert_eq!(
        fall(Aabb::CELL, &|_| Shape::cube().at([20, -1, 0])),
        Ok(true)
    );
    assert_eq!(
        fall(Aabb::CELL.inflate(1.0), &|[x, y, z]| ground(y).at([
            x + 1,
            y,
            z
        ])),
        Ok(true)
    );
}

#[test]
fn a_closure_is_not_asked_about_corners_that_nothing_reaches_from() {
    blockshapes::shapes! { mod blocks { block Air = empty; block Boulder = box(-4, -4, -4, 20, 24, 20); } }
    let lookups = |table: &Table| {
        let count = Cell::new(0);
        let world = table.world(erased(|_| {
            count.set(count.get() + 1);
            AIR
        }));
        assert_eq!(
            world.overlaps(Aabb::from_feet([0.5, 0.0, 0.5], 0.6, 1.8)),
            Ok(false)
        );
        count.get()
    };
    assert_eq!([&COLLISION, &blocks::COLLISION].map(lookups), [12, 36]);
}

#[test]
fn a_borrowed_world_is_copy_whatever_it_owns() {
    let floors = std::collections::BTreeSet::from([-1]);
    let world = COLLISION.world(move |[_, y, _]| u32::from(floors.contains(&y)));
    let borrowed = world.by_ref();
    let player = Aabb::from_feet([0.5, 3.0, 0.5], 0.6, 1.8);
    for (boats, top) in [(&[Aabb::CELL][..], 1.0), (&[], 0.0)] {
        assert_eq!(
            borrowed
                .with_boxes(boats)
                .slide(player, [0.0, -9.0, 0.0])
                .unwrap()
                .aabb
                .min[1],
            top
        );
    }
}
