//! `ShapeMap`, against a plain map from each cell to its block.

use std::collections::BTreeMap;

use allocation_counter::measure;
use blockshapes::{Aabb, Placed, QueryError, Shape, ShapeMap, World};
use blockshapes_minecraft::v26_1::{Bamboo, COLLISION, PistonHead};
use fastrand::Rng;

use crate::common::{one_box, px};
use crate::neighbourhood::Neighbourhood;
use crate::scene::erased;

pub fn any_block<'a>(built: &'a [Shape], cell: [i32; 3], random: &mut Rng) -> Placed<'a> {
    let shift = [0; 3].map(|_| [0.0, 0.0, 0.1, -0.5, 1.0 / 3.0][random.usize(..5)]);
    match random.u8(..20) {
        0 => COLLISION.at(Bamboo::STATES.start, cell),
        1 => COLLISION.at(random.u32(PistonHead::STATES), cell),
        2 => COLLISION.at(random.u32(..COLLISION.len() as u32), cell),
        3 => built[random.usize(..built.len())].at(cell),
        4 => Shape::cube().at(cell).translate(shift),
        // An origin that no one offset gives.
        5 => built[0]
            .at(cell)
            .translate(cell.map(|at| -f64::from(at)))
            .translate(cell.map(|at| f64::from(at) * (1.0 + 1e-9) + 1e-20)),
        6..9 => Shape::cube().at(cell),
        _ => Shape::empty().at(cell),
    }
}

pub fn region(first: [i32; 3], size: [u32; 3]) -> impl Iterator<Item = [i32; 3]> {
    let min = first.map(f64::from);
    let has_cells = !size.contains(&0);
    Aabb::new(min, [0, 1, 2].map(|axis| min[axis] + f64::from(size[axis])))
        .cells()
        .filter(move |_| has_cells)
}

#[test]
fn it_answers_as_a_closure_does_after_any_edits() {
    let built = [
        one_box([1.3, 0.0, 2.7, 11.1, 9.9, 14.0]),
        px(&[[-10, -10, -10, 20, 3, 20], [4, 3, 4, 12, 30, 12]]),
        Shape::cube().clone(),
        Shape::empty().clone(),
    ];
    let mut hits = 0;
    for (is_solid, mut around) in [false, false, true, false, false]
        .into_iter()
        .cycle()
        .zip(Neighbourhood::all(10))
    {
        let background = if is_solid {
            Shape::cube()
        } else {
            Shape::empty()
        };
        let mut map = if is_solid {
            ShapeMap::solid()
        } else {
            ShapeMap::new()
        };
        let mut model: BTreeMap<[i32; 3], Placed> = BTreeMap::new();
        for _ in 0..3 {
            let random = &mut around.random;
            for _ in 0..12 {
                let first = around
                    .corner
                    .map(|at| at + random.i32(-around.radius..around.radius));
                let size = [0; 3].map(|_| random.u32(..7));
                match random.u8(..6) {
                    0 => {
                        map.clear(first, size).unwrap();
                        region(first, size).for_each(|cell| _ = model.remove(&cell));
                    }
                    1 | 2 => {
                        model.extend(
                            region(first, size).map(|cell| (cell, any_block(&built, cell, random))),
                        );
                        map.fill(first, size, |cell| model[&cell]).unwrap();
                    }
                    _ => {
                        let block = any_block(&built, first, random);
                        let old = model.insert(first, block).unwrap_or(background.at(first));
                        assert_eq!(map.set(block), !old.boxes().eq(block.boxes()));
                    }
                }
            }
            for (&cell, block) in &model {
                assert!(
                    map.get(cell).cell() == cell && map.get(cell).boxes().eq(block.boxes()),
                    "{block:?}"
                );
            }
            let clone = map.clone();
            let closure = World::new(
                Aabb::CELL.inflate(1.0),
                erased(|cell| model.get(&cell).copied().unwrap_or(background.at(cell))),
            );
            hits += around.compare(&closure, &clone.world());
        }
    }
    assert!(hits > 500, "{hits}");
}

#[test]
fn set_says_whether_the_solid_changed() {
    let [low, high] = [px(&[[0, 0, 0, 16, 8, 16]]), px(&[[0, 8, 0, 16, 16, 16]])];
    let cell = [3, -70, 9];
    let mut map = ShapeMap::new();
    let nowhere = Shape::cube().at(cell).translate([f64::NAN, 0.0, 0.0]);
    for (block, changes) in [
        (Shape::empty().at(cell).translate([0.5; 3]), false),
        (nowhere, false),
        (high.at(cell), true),
        (high.clone().at(cell), false),
        (low.at(cell).translate([0.0, 0.5, 0.0]), false),
        (low.at(cell), true),
        (Shape::cube().at(cell).translate([0.0; 3]), true),
        (Shape::cube().at(cell), false),
        (nowhere, true),
    ] {
        assert_eq!(map.set(block), changes, "{block:?}");
    }
    assert!(!ShapeMap::solid().set(Shape::cube().at(cell)));
    assert!(
        map.set(low.at([i32::MIN, i32::MAX, 0]))
            && map.get([i32::MIN, i32::MAX, 0]).shape() == &low
    );
}

/// What a map of 100 such sections holds, for each.
fn bytes_per_section(block_at: impl Fn([i32; 3]) -> Placed<'static>) -> i64 {
    let mut map = ShapeMap::new();
    let filled = measure(|| map.fill([0; 3], [160, 16, 160], &block_at).unwrap());
    let cleared = measure(|| map.clear([0; 3], [160, 16, 160]).unwrap());
    assert!(
        filled.bytes_current + cleared.bytes_current < 1000,
        "{filled:?} {cleared:?}"
    );
    filled.bytes_current / 100
}

#[test]
fn a_section_takes_what_the_manual_says() {
    let slab = COLLISION.state("oak_slab").unwrap();
    assert!(bytes_per_section(|cell| Shape::empty().at(cell)) < 60);
    assert!(bytes_per_section(|cell| Shape::cube().at(cell)) < 60);
    assert!(bytes_per_section(|cell| COLLISION.at(slab, cell)) < 300);
    assert!(bytes_per_section(|cell @ [x, y, _]| COLLISION.at(u32::from(y < x % 16), cell)) < 1434);
    assert!(
        bytes_per_section(|cell| COLLISION.at(if cell[1] == 3 { slab } else { 0 }, cell))
            < 1434 + 1200
    );
}

/// `CHISEL_STROKES=1000000 cargo test --release --test world chisel` runs it long.
#[test]
fn chiselling_does_not_grow_it() {
    let strokes: u32 = std::env::var("CHISEL_STROKES").map_or(3000, |count| count.parse().unwrap());
    let mut map = ShapeMap::new();
    let mut chisel = |strokes: std::ops::Range<u32>| {
        for stroke in strokes {
            // Every other one overhangs.
            let shape = one_box([
                0.0,
                0.0,
                0.0,
                16.0,
                1.0 + f64::from(stroke) / 1e5,
                8.0 + f64::from(stroke % 2) * 9.0,
            ]);
            assert!(map.set(shape.at([stroke as i32 % 40, 0, 0])));
        }
    };
    chisel(0..400);
    let growth = measure(|| chisel(400..400 + strokes)).bytes_current;
    assert!(growth < 2000, "{growth}");
}

#[test]
fn the_reach_shrinks_when_a_huge_shape_goes() {
    let reach_of = |map: &ShapeMap| format!("{:?}", map.world());
    let mut map = ShapeMap::new();
    map.set(px(&[[6, 0, 6, 10, 24, 10]]).at([500, 0, 0]));
    let before = reach_of(&map);
    let tower = Shape::from_boxes([Aabb::CELL.inflate(60.0)]).unwrap();
    map.fill([0; 3], [2, 1, 1], |cell| tower.at(cell)).unwrap();
    map.clear([0; 3], [1; 3]).unwrap();
    assert_eq!(
        map.world().overlaps(Aabb::CELL.translate([-55.0; 3])),
        Ok(true)
    );
    map.set(Shape::cube().at([1, 0, 0]));
    assert_eq!(reach_of(&map), before);
}

#[test]
fn a_bad_region_is_an_error_that_changes_nothing() {
    use QueryError::{OutOfRange, TooManyCells};
    let mut map = ShapeMap::new();
    map.set(Shape::cube().at([0; 3]));
    for (first, size, error) in [
        ([0; 3], [1025, 256, 1024], TooManyCells),
        ([0; 3], [1 << 27, 1, 1], TooManyCells),
        ([0; 3], [u32::MAX; 3], OutOfRange),
        ([0, i32::MIN, 0], [1; 3], OutOfRange),
        ([1 << 28, 0, 0], [1; 3], OutOfRange),
    ] {
        assert_eq!(map.fill(first, size, |_| unreachable!()), Err(error));
        assert_eq!(map.clear(first, size), Err(error));
    }
    assert_eq!(
        map.fill([5; 3], [0, 1 << 27, 1 << 27], |_| unreachable!()),
        Ok(())
    );
    assert!(map.get([0; 3]).shape().is_cube());
}

#[test]
fn fill_puts_each_block_in_the_cell_that_it_asked_about() {
    fn is_shareable<T: Send + Sync + Clone + Default + std::fmt::Debug>(_: &T) {}
    let slab = px(&[[0, 0, 0, 16, 8, 16]]);
    let mut map = ShapeMap::solid();
    map.fill([-31; 3], [62; 3], |[_, y, _]| {
        slab.at([0; 3])
            .translate([0.0, f64::from(y & 1) / 2.0, 0.0])
    })
    .unwrap();
    assert_eq!(
        [[30; 3], [-31; 3], [31; 3]].map(|cell| map.get(cell).bounds().unwrap().max[1]),
        [30.5, -30.0, 32.0]
    );
    is_shareable(&map);
}

#[test]
fn a_fill_that_panics_leaves_a_map_that_agrees_with_itself() {
    let slab = one_box([0.0, 0.0, 0.0, 16.0, 8.0, 16.0]);
    let post = one_box([6.0, 0.0, 6.0, 10.0, 24.0, 10.0]);
    let fresh = format!("{:?}", ShapeMap::new());
    for old in [Shape::empty(), Shape::cube(), &slab] {
        for new in [Shape::empty(), Shape::cube(), &post] {
            for last_call in [1, 5, 17, 20, 257, 600] {
                let mut map = ShapeMap::new();
                map.fill([0; 3], [16; 3], |cell| old.at(cell)).unwrap();
                let mut calls = 0;
                let fill = std::panic::AssertUnwindSafe(|| {
                    map.fill([0; 3], [16; 3], |cell| {
                        calls += 1;
                        if calls == last_call {
                            std::panic::resume_unwind(Box::new(()));
                        }
                        new.at(cell)
                    })
                });
                assert!(std::panic::catch_unwind(fill).is_err());

                let by_get = World::new(map.reach(), erased(|cell| map.get(cell)));
                for cell in region([0; 3], [16, 3, 3]) {
                    assert!([old, new].contains(&map.get(cell).shape()));
                    let [x, _, z] = cell.map(|at| f64::from(at) + 0.5);
                    let above = Aabb::from_feet([x, 20.0, z], 0.5, 0.5);
                    let fall = [0.0, -30.0, 0.0];
                    assert_eq!(map.world().slide(above, fall), by_get.slide(above, fall));
                }
                drop(by_get);
                map.clear([0; 3], [16; 3]).unwrap();
                assert_eq!(
                    (format!("{map:?}"), map.reach()),
                    (fresh.clone(), Aabb::CELL)
                );
            }
        }
    }
}

#[test]
fn a_block_far_from_its_cell_fails_queries_until_it_is_removed() {
    let body = Aabb::from_feet([0.5, 5.0, 0.5], 0.6, 1.8);
    let mut map = ShapeMap::new();
    for (shift, answer) in [
        ([1e4, 0.0, 0.0], Ok(false)),
        ([500.0, 0.0, 500.0], Ok(false)),
        ([90.0; 3], Ok(false)),
        ([1e3, 0.0, 1e3], Err(QueryError::TooManyCells)),
        ([1e4; 3], Err(QueryError::TooManyCells)),
        ([0.0; 3], Ok(false)),
    ] {
        map.set(Shape::cube().at([0; 3]).translate(shift));
        assert_eq!(map.world().overlaps(body), answer, "{shift:?}");
    }
}
