//! What a game does with a map besides queries: it loads chunks, edits them, and keeps clones to roll back to.

use std::hint::black_box;
use std::time::Instant;

use blockshapes::ShapeMap;
use blockshapes_minecraft::v26_1::{COLLISION, OakSlab, Stone};
use blockshapes_peers::report::Report;
use blockshapes_peers::timing::quartiles;

use crate::level::{index, local};
use crate::scenes::Scene;

const ROUNDS: usize = 15;
const CHUNKS: usize = 256;

/// The median time in microseconds. What `prepare` makes and what `work` returns are not timed.
fn microseconds<T, R>(mut prepare: impl FnMut() -> T, mut work: impl FnMut(T) -> R) -> f64 {
    let round = |_| {
        let (input, start) = (prepare(), Instant::now());
        let _output = black_box(work(input));
        start.elapsed().as_secs_f64() * 1e6
    };
    quartiles((0..ROUNDS).map(round).collect())[1]
}

pub fn run(scene: &Scene, report: &mut Report) {
    if !report.wants("streaming") {
        return;
    }
    // The scene's chunks, over again until there are enough, in a row along x.
    let mut columns = Vec::from_iter(scene.sections.keys().map(|&[x, _, z]| [x, z]));
    columns.sort_unstable();
    columns.dedup();
    let load = |map: &mut ShapeMap, at: usize| {
        let [x, z] = columns[at % columns.len()];
        for (y, states) in (-4..20).filter_map(|y| Some((y, scene.sections.get(&[x, y, z])?))) {
            let block_at = |cell| COLLISION.at(states[index(local(cell)) as usize], cell);
            map.fill([16 * at as i32, 16 * y, 0], [16; 3], block_at)
                .expect("it is in range");
        }
    };
    let mut map = ShapeMap::new();
    (0..CHUNKS).for_each(|at| load(&mut map, at));

    // The edit has the clone copy its list of sections now, and not while it is timed.
    let own_copy = || {
        let mut copy = map.clone();
        copy.set(COLLISION.at(0, [-1; 3]));
        copy
    };
    let row = CHUNKS..CHUNKS + 17;
    let fill = microseconds(own_copy, |mut map| {
        row.clone().for_each(|at| load(&mut map, at));
        map
    });
    let chunk = |at: usize| {
        let mut chunk = ShapeMap::new();
        load(&mut chunk, at);
        chunk
    };
    let append = microseconds(
        || (own_copy(), Vec::from_iter(row.clone().map(chunk))),
        |(mut map, chunks)| {
            chunks.into_iter().for_each(|chunk| map.append(chunk));
            map
        },
    );
    report.note(&format!(
        "streaming: 17 chunks take {fill:.0} us to fill, and {append:.0} us to append ({:.0}x)",
        fill / append
    ));

    let states = [Stone.state(), 0, OakSlab::default().state()];
    let mut random = fastrand::Rng::with_seed(3);
    let mut edit = |map: &mut ShapeMap| {
        let cell = [
            random.i32(0..16 * CHUNKS as i32),
            random.i32(64..72),
            random.i32(0..16),
        ];
        map.set(COLLISION.at(states[random.usize(..3)], cell));
    };
    let clone = microseconds(|| (), |()| map.clone());
    let frame = microseconds(
        || (),
        |()| {
            let kept = black_box(map.clone());
            (0..10).for_each(|_| edit(&mut map));
            drop(kept);
        },
    );
    let set = microseconds(|| (), |()| (0..1000).for_each(|_| edit(&mut map)));
    report.note(&format!(
        "streaming: {CHUNKS} chunks take {clone:.1} us to clone, and {frame:.1} us to clone, edit ten cells and drop; `set` takes {set:.0} ns"
    ));
}
