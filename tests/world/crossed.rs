//! Minecraft's ray.

use blockshapes::{Direction, Placed, Shape};
use blockshapes_minecraft::v26_1::COLLISION;

use crate::common::one_box;
use crate::common::rules::EPS;
use crate::level::Level;
use crate::scene::*;

#[test]
fn the_games_ray_misses_the_top_of_a_fence() {
    let post = one_box(POST);
    let [from, to] = [[-1.0, 1.25, 0.5], [2.0, 1.25, 0.5]];
    assert_eq!(alone(&post, [0; 3]).raycast_crossed(from, to), Ok(None));
    assert!(alone(&post, [0; 3]).raycast(from, to).unwrap().is_some());
    // From above, it crosses the fence's own cell further on.
    let hit = alone(&post, [0; 3]).raycast_crossed([0.5, 3.0, 0.5], [0.5, 0.5, 0.5]);
    assert_eq!(hit.unwrap().unwrap().point[1], 1.5);
}

/// The game's rule, in the plainest loop: the cell, whether it starts inside, and the time.
fn games_ray(
    from: [f64; 3],
    to: [f64; 3],
    block_at: impl Fn([i32; 3]) -> Placed<'static>,
) -> Option<([i32; 3], bool, f64)> {
    let lerp =
        |a: [f64; 3], b: [f64; 3], t: f64| [0, 1, 2].map(|axis| a[axis] + t * (b[axis] - a[axis]));
    let delta = [0, 1, 2].map(|axis| to[axis] - from[axis]);
    if delta.iter().map(|part| part * part).sum::<f64>() < EPS {
        return None;
    }
    let hit_in = |cell: [i32; 3]| {
        if block_at(cell).contains_point(lerp(from, to, 0.001)) {
            return Some((cell, true, 0.0));
        }
        let faces = block_at(cell)
            .boxes()
            .flat_map(|part| [0, 1, 2].map(|axis| (part, axis)));
        let times = faces.filter_map(|(part, axis)| {
            let plane = if delta[axis] > 0.0 {
                part.min
            } else {
                part.max
            }[axis];
            let t = (plane - from[axis]) / delta[axis];
            let point = lerp(from, to, t);
            let is_on = |side: usize| {
                side == axis
                    || (part.min[side] - EPS < point[side] && point[side] < part.max[side] + EPS)
            };
            (delta[axis].abs() > EPS && 0.0 < t && t < 1.0 && (0..3).all(is_on)).then_some(t)
        });
        times.reduce(f64::min).map(|t| (cell, false, t))
    };
    let [start, end] = [lerp(from, to, -EPS), lerp(to, from, -EPS)];
    let mut cell = start.map(|at| at.floor() as i32);
    let way = [0, 1, 2].map(|axis| end[axis] - start[axis]);
    let periods = way.map(|part| 1.0 / part.abs());
    let mut next = [0, 1, 2].map(
        |axis| match (way[axis], start[axis] - start[axis].floor()) {
            (0.0, _) => f64::INFINITY,
            (..0.0, fraction) => periods[axis] * fraction,
            (_, fraction) => periods[axis] * (1.0 - fraction),
        },
    );
    loop {
        let axis = [2, 1, 0]
            .into_iter()
            .min_by(|&a, &b| next[a].total_cmp(&next[b]))
            .unwrap();
        match hit_in(cell) {
            None if next[axis] <= 1.0 => cell[axis] += way[axis].signum() as i32,
            outcome => return outcome,
        }
        next[axis] += periods[axis];
    }
}

#[test]
fn it_follows_the_games_rule_on_every_kind_of_world() {
    let mut outcomes = [0; 3];
    for_each_scene(&CORNERS, |scene, random| {
        let level = Level::of_states(COLLISION, &scene.states);
        for round in 0..150 {
            let [a, b] = [0; 2].map(|_| scene.point(random));
            // The long ones come from far off, over sections that are skipped.
            let stretch = [0.0, 0.0, 0.5, 1.0, 40.0][round % 5];
            let from = [0, 1, 2].map(|axis| a[axis] + stretch * (a[axis] - b[axis]));
            let to =
                [0, 1, 2].map(|axis| b[axis] + f64::from(round as u8 % 2) * (b[axis] - a[axis]));
            let expected = games_ray(from, to, |cell| scene.block(cell));
            outcomes[expected.map_or(0, |(_, inside, _)| 1 + usize::from(inside))] += 1;
            for world in level.worlds(EPS) {
                let hit = world.raycast_crossed(from, to).unwrap();
                assert_eq!(
                    hit.map(|hit| (hit.cell, hit.inside, hit.t)),
                    expected,
                    "{from:?} {to:?}"
                );
            }
        }
    });
    assert!(outcomes.iter().all(|&count| count > 200), "{outcomes:?}");
}

#[test]
fn its_far_end_is_rounded_as_the_games_is() {
    let hit =
        alone(Shape::cube(), [0, -1, -2]).raycast_crossed([0.5, -0.5, 0.5], [-0.5, -0.5, -2.5]);
    assert_eq!(hit.unwrap().map(|hit| hit.cell), Some([0, -1, -2]));
}

#[test]
fn it_starts_inside_if_it_is_inside_after_a_thousandth() {
    let ray = |x: f64| {
        alone(Shape::cube(), [0; 3])
            .raycast_crossed([x, 0.5, 0.5], [3.0, 0.5, 0.5])
            .unwrap()
    };
    assert_eq!(ray(0.9995), None);
    let hit = ray(-0.0005).unwrap();
    assert_eq!((hit.inside, hit.t, hit.face), (true, 0.0, Direction::West));
}
