//! Equality and intersection on random pairs of real states, beside the game's algorithm and a plain
//! box list. It needs nothing but cargo; `benches/peers` has every operation, and the real rivals.

#[path = "support/game.rs"]
mod game;
#[expect(dead_code, reason = "the peers benchmark uses the rest")]
#[path = "support/list.rs"]
mod list;
#[path = "support/timing.rs"]
mod timing;

use std::hint::black_box;

use blockshapes::Aabb;
use blockshapes_minecraft::v26_1::COLLISION;
use timing::{INPUTS, contender, print, race};

fn main() {
    // The rivals know nothing of jitter.
    let states: Vec<u32> = (0..COLLISION.len() as u32)
        .filter(|&state| COLLISION.at(state, [0; 3]).origin() == [0.0; 3])
        .collect();
    let mut random = fastrand::Rng::with_seed(1);
    let pairs: Vec<[u32; 2]> = (0..INPUTS)
        .map(|_| [0; 2].map(|_| states[random.usize(..states.len())]))
        .collect();

    let corners = |Aabb { min, max }| [min[0], min[1], min[2], max[0], max[1], max[2]];
    let lists = list::ListTable::new(
        (0..COLLISION.len() as u32)
            .map(|state| COLLISION.shape(state).boxes().map(corners).collect()),
    );
    let voxel_shapes: Vec<game::VoxelShape> = COLLISION
        .shapes()
        .iter()
        .map(game::VoxelShape::new)
        .collect();
    let in_game = |&[a, b]: &[u32; 2], predicate: fn(bool, bool) -> bool| {
        game::any(
            &voxel_shapes[COLLISION.shape_id(a).index()],
            &voxel_shapes[COLLISION.shape_id(b).index()],
            black_box(predicate),
        )
    };
    let equality_rivals = || {
        [
            contender("list", &pairs, |&[a, b]| lists.shape(a) == lists.shape(b)),
            contender("game", &pairs, |pair| !in_game(pair, |a, b| a != b)),
        ]
    };

    let mut same_shape = vec![
        contender("ours", &pairs, |&[a, b]| COLLISION.same_shape(a, b)),
        contender("interned", &pairs, |&[a, b]| {
            lists.ids[a as usize] == lists.ids[b as usize]
        }),
    ];
    same_shape.extend(equality_rivals());
    let mut equal = vec![contender("ours", &pairs, |&[a, b]| {
        COLLISION.shape(a) == COLLISION.shape(b)
    })];
    equal.extend(equality_rivals());
    let intersects = vec![
        contender("ours", &pairs, |&[a, b]| {
            COLLISION.shape(a).intersects(COLLISION.shape(b))
        }),
        contender("list", &pairs, |&[a, b]| {
            list::intersects(lists.shape(a), lists.shape(b))
        }),
        contender("game", &pairs, |pair| in_game(pair, |a, b| a && b)),
    ];
    for (label, contenders) in [
        ("same_shape", same_shape),
        ("Shape == Shape", equal),
        ("intersects", intersects),
    ] {
        let timings = race(contenders);
        print(label, &timings);
        assert!(timings.iter().all(|timing| timing.disagreement == 0.0));
    }
}
