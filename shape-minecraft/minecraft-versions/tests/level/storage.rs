//! What a level asks of its storage, and what that costs in memory.

use std::cell::Cell;

use allocation_counter::measure;
use blockshapes_minecraft::v26_2::VERSION;
use blockshapes_minecraft::{ChunkMap, ChunkReader, Chunks, Fluids, Level, Masks, Shapes};
use fastrand::Rng;

use crate::random::{body_and_move, clutter};
use crate::{ALL, state};

#[test]
fn masks_take_no_heap_if_uniform_and_at_most_4_kb() {
    for &version in ALL {
        let mut random = Rng::with_seed(1);
        for block in ["air", "stone", "water", "lava", "oak_fence", "scaffolding"] {
            let state = state(version, block);
            assert_eq!(
                measure(|| drop(Masks::uniform(version, state))).bytes_total,
                0
            );
            assert_eq!(
                measure(|| std::mem::forget(Masks::new(version, |_| state))).bytes_current,
                0
            );
        }
        let any_state = |_| random.u32(..version.collision().len() as u32);
        let heap = measure(|| std::mem::forget(Masks::new(version, any_state))).bytes_current;
        assert!((1..=4096).contains(&heap), "{heap}");
    }
}

/// Panics if it is called while it has lent a section, as a lock that is not reentrant would hang.
struct Exclusive<'a>(&'a ChunkMap, Cell<bool>);

impl Chunks for Exclusive<'_> {
    fn with_section(&self, position: [i32; 3], reader: impl ChunkReader) {
        assert!(!self.1.replace(true));
        self.0.with_section(position, reader);
        self.1.set(false);
    }

    fn is_loaded(&self, column: [i32; 2]) -> bool {
        assert!(!self.1.get());
        self.0.is_loaded(column)
    }
}

#[test]
fn a_tick_allocates_nothing_and_borrows_one_section_at_a_time() {
    let mut random = Rng::with_seed(2);
    let map = clutter(&VERSION, &mut random);
    let chunks = Exclusive(&map, Cell::new(false));
    let level = Level::new(&VERSION, &chunks);
    let mut count = 0;
    let allocations = measure(|| {
        for _ in 0..2000 {
            let (mut body, delta) = body_and_move(&mut random);
            (body.is_player, body.is_sneaking, body.walks_on_lava) =
                (true, random.bool(), random.bool());
            body.fall_distance = random.u8(..4).into();
            level.surroundings(&body).unwrap();
            level
                .clip(
                    Some(&body),
                    body.eyes(),
                    [0.5; 3],
                    Shapes::Visual,
                    Fluids::Any,
                )
                .unwrap();
            let moved = level.move_body(&mut body, delta, &[]).unwrap();
            for entered in level.entered(&body, &[moved]) {
                assert!(entered.is_ok() && !chunks.1.get());
                count += 1;
            }
        }
    });
    assert!(allocations.count_total == 0 && count > 500);
}

#[test]
fn a_map_keeps_what_is_put_into_it_until_its_column_is_unloaded() {
    let mut map = ChunkMap::new(&VERSION);
    let cells = [[-1, -64, -1], [-1, 5000, -16], [29_999_999, 0, -29_999_999]];
    assert!(map.set(cells[0], 1).is_err());
    for (state, cell) in (1..).zip(cells) {
        map.load([cell[0] >> 4, cell[2] >> 4]);
        assert_eq!([map.set(cell, 9), map.set(cell, state)], [Ok(0), Ok(9)]);
    }
    map.load([-1, -1]);
    assert_eq!(cells.map(|cell| map.get(cell)), [Some(1), Some(2), Some(3)]);
    map.unload([-1, -1]);
    assert_eq!(cells.map(|cell| map.get(cell)), [None, None, Some(3)]);
    map.load([-1, -1]);
    assert_eq!(cells.map(|cell| map.get(cell)), [Some(0), Some(0), Some(3)]);
}
