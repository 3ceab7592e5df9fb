//! A map that is loaded in pieces, cloned and unloaded, against a plain map from each loaded cell to its block.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

use allocation_counter::measure;
use blockshapes::{Aabb, Placed, Shape, ShapeMap};
use blockshapes_minecraft::v26_1::{COLLISION, OakStairs};
use fastrand::Rng;

use crate::common::{one_box, px};
use crate::map::{any_block, region};

#[derive(Clone)]
struct Twins<'a> {
    map: ShapeMap,
    model: BTreeMap<[i32; 3], Placed<'a>>,
    is_solid: bool,
}

/// A random region, which often has whole sections, or whole layers of them.
fn any_region(random: &mut Rng) -> ([i32; 3], [u32; 3]) {
    let mut ranges = [0; 3].map(|_| (random.i32(-18..4), random.u32(..20)));
    for axis in &[0, 2, 1][..random.choice([0, 0, 2, 3, 3]).unwrap()] {
        ranges[*axis] = (16 * random.i32(-1..1), 16);
    }
    (ranges.map(|range| range.0), ranges.map(|range| range.1))
}

impl<'a> Twins<'a> {
    fn new(is_solid: bool) -> Twins<'a> {
        let map = if is_solid {
            ShapeMap::solid()
        } else {
            ShapeMap::new()
        };
        Twins {
            map,
            model: BTreeMap::new(),
            is_solid,
        }
    }

    fn edit(&mut self, built: &'a [Shape], random: &mut Rng) {
        let (first, size) = any_region(random);
        match random.u8(..6) {
            0 => {
                self.map.clear(first, size).unwrap();
                region(first, size).for_each(|cell| _ = self.model.remove(&cell));
            }
            1 => {
                let block = any_block(built, first, random);
                self.map.set(block);
                self.model.insert(first, block);
            }
            _ => {
                let only = random
                    .choice([
                        Some(Shape::empty()),
                        Some(Shape::cube()),
                        Some(&built[0]),
                        None,
                        None,
                    ])
                    .unwrap();
                let block_at = |cell| {
                    (
                        cell,
                        only.map_or_else(|| any_block(built, cell, random), |shape| shape.at(cell)),
                    )
                };
                self.model.extend(region(first, size).map(block_at));
                self.map
                    .fill(first, size, |cell| self.model[&cell])
                    .unwrap();
            }
        }
    }

    fn check(&self, random: &mut Rng) {
        let background = if self.is_solid {
            Shape::cube()
        } else {
            Shape::empty()
        };
        for _ in 0..1500 {
            let cell = [0; 3].map(|_| random.i32(-19..19));
            let expected = self
                .model
                .get(&cell)
                .copied()
                .unwrap_or(background.at(cell));
            assert!(self.map.get(cell).boxes().eq(expected.boxes()), "{cell:?}");
            assert!(expected.bounds().is_none_or(|bounds| {
                self.map
                    .reach()
                    .translate(cell.map(f64::from))
                    .inflate(1e-9)
                    .contains(bounds)
            }));
            let size = [0; 3].map(|_| random.u32(1..4));
            let aabb = Aabb::new(
                cell.map(f64::from),
                [0, 1, 2].map(|axis| f64::from(cell[axis]) + f64::from(size[axis])),
            );
            assert_eq!(
                self.map.is_loaded(aabb),
                region(cell, size).all(|cell| self.model.contains_key(&cell)),
                "{aabb:?}"
            );
        }
    }
}

#[test]
fn appending_and_cloning_are_as_copying_each_cell() {
    let built = [
        one_box([1.3, 0.0, 2.7, 11.1, 9.9, 14.0]),
        px(&[[-10, -10, -10, 20, 3, 20]]),
    ];
    for seed in 0..12 {
        let random = &mut Rng::with_seed(seed);
        let mut frames = vec![Twins::new(seed % 2 == 0)];
        for _ in 0..5 {
            let mut next = frames.last().unwrap().clone();
            next.edit(&built, random);
            let mut chunk = Twins::new(random.bool());
            (0..2).for_each(|_| chunk.edit(&built, random));
            frames.extend(random.bool().then(|| chunk.clone()));
            next.map.append(chunk.map);
            next.model.extend(chunk.model);
            frames.push(next);
        }
        // No frame has been changed by those after it, and each knows how many cells have each shape.
        for mut frame in frames {
            frame.check(random);
            frame.map.clear([-32; 3], [64; 3]).unwrap();
            assert_eq!(
                format!("{:?}", frame.map),
                format!("{:?}", Twins::new(frame.is_solid).map)
            );
        }
    }
}

#[test]
fn the_edges_of_what_is_loaded() {
    let mut map = ShapeMap::new();
    assert!(!map.set(Shape::empty().at([0; 3])));
    let point = |at: f64| Aabb::new([at; 3], [at; 3]);
    for (aabb, is_loaded) in [
        (Aabb::CELL, true),
        (point(0.0), true),
        (point(1.0), false),
        (Aabb::CELL.inflate(1e-9), false),
        (Aabb::CELL.inflate(-0.6), false),
        (Aabb::CELL.inflate(2e8), false),
        (point(f64::NAN), false),
    ] {
        assert_eq!(map.is_loaded(aabb), is_loaded, "{aabb:?}");
    }

    // A fill that is cut short has loaded just the cells that it has changed.
    let fill = AssertUnwindSafe(|| {
        map.fill([2, 3, 4], [9; 3], |cell| {
            if cell == [5, 6, 7] {
                panic!()
            } else {
                Shape::cube().at(cell)
            }
        })
    });
    assert!(catch_unwind(fill).is_err());
    for cell in region([1; 3], [12; 3]) {
        assert_eq!(
            map.is_loaded(Aabb::CELL.translate(cell.map(f64::from))),
            map.get(cell).shape().is_cube()
        );
    }
}

fn chunk(x: i32) -> ShapeMap {
    let mut chunk = ShapeMap::new();
    let own = one_box([0.0, 0.0, 0.0, 16.0, 1.0 + f64::from(x) / 1e3, 20.0]);
    let block_at = |cell: [i32; 3]| match cell[1] {
        ..3 => Shape::cube().at(cell),
        3 if cell[2] == 0 => own.at(cell),
        3 => COLLISION.at(OakStairs::STATES.start + cell[2] as u32, cell),
        _ => Shape::empty().at(cell),
    };
    chunk.fill([16 * x, 0, 0], [16; 3], block_at).unwrap();
    chunk
}

#[test]
fn a_clone_copies_only_the_section_that_changes() {
    fn is_send_and_sync(_: &(impl Send + Sync)) {}
    let mut map = ShapeMap::new();
    (0..50).for_each(|x| map.append(chunk(x)));
    is_send_and_sync(&map);
    let mut clone = ShapeMap::new();
    let cloning = measure(|| clone = map.clone()).count_total;
    let editing = measure(|| _ = clone.set(Shape::cube().at([0, 9, 0]))).bytes_current;
    assert!(
        cloning == 0 && (1000..8000).contains(&editing),
        "{cloning} {editing}"
    );
}

/// `STREAMED_CHUNKS=100000 cargo test --release --test world streaming` runs it long.
#[test]
fn memory_stays_flat_while_chunks_come_and_go() {
    let chunks = std::env::var("STREAMED_CHUNKS").map_or(300, |count| count.parse().unwrap());
    let (mut map, mut frames) = (ShapeMap::new(), [(); 4].map(|()| ShapeMap::new()));
    let mut play = |range: std::ops::Range<i32>| {
        for x in range {
            map.append(chunk(x % 10_000));
            map.set(Shape::cube().at([16 * (x % 10_000), 20, 0]));
            map.clear([16 * ((x - 8) % 10_000), 0, 0], [16, 32, 16])
                .unwrap();
            frames[x as usize % 4] = map.clone();
        }
    };
    play(0..60);
    let growth = measure(|| play(60..60 + chunks)).bytes_current;
    assert!(growth < 8000, "{growth}");
}
