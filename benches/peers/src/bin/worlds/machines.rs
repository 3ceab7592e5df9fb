//! The rows of pistons and currents. They have no rival, since any other would be the same rule written again.

use blockshapes::{Aabb, Direction};
use blockshapes_minecraft::MovingBlock;
use blockshapes_minecraft::v26_1::{COLLISION, VERSION};
use blockshapes_peers::report::Report;
use blockshapes_peers::timing::contender;
use fastrand::Rng;

use crate::mobs::Habitat;

pub fn run(habitat: &Habitat<'_>, report: &mut Report) {
    let (count, random) = (report.inputs(), &mut Rng::with_seed(9));
    let states = habitat.level.states();
    let cells =
        Vec::from_iter((0..count).map(|_| habitat.ground[random.usize(..habitat.ground.len())]));

    // Water runs over the land, and gets shallower along x.
    let water = COLLISION.block("water").unwrap().start;
    let flooded = |cell: [i32; 3]| match states(cell) {
        0 => water + (cell[0] & 7) as u32,
        state => state,
    };
    report.row("flow", || {
        vec![contender("ours", &cells, |&cell| {
            VERSION.flow(flooded, cell)[0]
        })]
    });

    let carried = [
        "stone",
        "slime_block",
        "oak_stairs",
        "oak_fence",
        "piston_head",
    ]
    .map(|name| COLLISION.state(name).unwrap());
    let pistons = Vec::from_iter(cells.iter().map(|&cell| {
        let block = MovingBlock {
            cell,
            state: carried[random.usize(..carried.len())],
            direction: Direction::ALL[random.usize(..6)],
            is_extending: random.bool(),
            is_source: false,
            progress: f32::from(random.u8(..2)) / 2.0,
        };
        (
            block,
            Aabb::from_center(
                cell.map(|at| f64::from(at) + 2.0 * random.f64() - 0.5),
                [0.6, 1.8, 0.6],
            ),
        )
    }));
    report.row("moving_boxes", || {
        vec![contender("ours", &pistons, |&(block, _)| {
            VERSION
                .moving_boxes(block)
                .map(|part| part.max[0])
                .sum::<f64>()
        })]
    });
    report.row("piston_push", || {
        vec![contender("ours", &pistons, |&(block, body)| {
            VERSION.piston_push(block, body).unwrap_or(0.0)
        })]
    });
}
