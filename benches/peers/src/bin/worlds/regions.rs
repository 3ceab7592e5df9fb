//! The rows of what is in a box, or along its path.

use std::cell::LazyCell;

use blockshapes::{Aabb, Placed, QueryError};
use blockshapes_peers::common_forms::{corners, digest, our_digest};
use blockshapes_peers::report::Report;
use blockshapes_peers::timing::Contender;

use crate::list::{EPS, swept};
use crate::mobs::{ELYTRA, GHAST, Habitat, Move, PLAYER, SERVER_MIX};
use crate::stage::{Stage, lists, ours};

/// The cells of some blocks, as one number that does not depend on their order.
#[inline(always)]
fn summed<'a>(blocks: impl Iterator<Item = Result<Placed<'a>, QueryError>>) -> f64 {
    let mut sum = 0.0;
    for block in blocks {
        sum += digest(block.expect("the box is sound").cell().map(f64::from), 1);
    }
    sum
}

fn collisions<'a>(stage: &'a Stage, boxes: &'a [Aabb]) -> Vec<Contender<'a>> {
    let mut all = ours!(stage, boxes, |world, &aabb| summed(world.collisions(aabb)));
    all.extend(lists!(
        stage,
        boxes,
        ["list" = PLAIN, "bits" = BITS],
        |list, &aabb| {
            let mut sum = 0.0;
            list.for_each_meeting(&swept(&corners(aabb), [0.0; 3], -EPS), |corner| {
                sum += digest(corner, 1)
            });
            sum
        }
    ));
    all
}

pub fn run(stage: &Stage, habitat: &Habitat<'_>, report: &mut Report) {
    for (name, mix, share) in [
        ("a player", &[(PLAYER, 1)][..], 1),
        ("the mix", &SERVER_MIX, 1),
        ("a ghast", &[(GHAST, 1)], 4),
        ("an elytra", &[(ELYTRA, 1)], 4),
    ] {
        let count = report.inputs() / share;
        let moves = LazyCell::new(|| habitat.moves(mix, count));
        // The box around the move, which takes in the floor.
        let around = |at: &Move| at.aabb.expand_towards(at.delta);
        let boxes = LazyCell::new(|| moves.iter().map(around).collect::<Vec<Aabb>>());
        let bodies = LazyCell::new(|| moves.iter().map(|at| at.aabb).collect::<Vec<Aabb>>());
        report.row(&format!("collisions of {name}"), || {
            collisions(stage, &bodies)
        });
        report.row(&format!("collisions around {name}"), || {
            collisions(stage, &boxes)
        });
        report.row(&format!("collisions_along of {name}"), || {
            let mut all = ours!(stage, &moves, |world, at| summed(
                world.collisions_along(at.aabb, at.delta)
            ));
            all.extend(lists!(
                stage,
                &moves,
                ["list" = PLAIN, "bits" = BITS],
                |list, mut found, at| {
                    list.collisions_along(corners(at.aabb), at.delta, &mut found);
                    found
                        .iter()
                        .map(|&(_, corner)| digest(corner, 1))
                        .sum::<f64>()
                }
            ));
            all
        });
        report.row(&format!("cast of {name}"), || {
            let mut all = ours!(stage, &moves, |world, at| our_digest(
                world.cast(at.aabb, at.delta).expect("the move is sound")
            ));
            all.extend(lists!(
                stage,
                &moves,
                ["list" = PLAIN, "bits" = BITS],
                |list, at| {
                    list.cast(corners(at.aabb), at.delta)
                        .map(|(centre, axis)| digest(centre, axis))
                }
            ));
            all
        });
    }

    let count = report.inputs();
    let moves = LazyCell::new(|| habitat.moves(&SERVER_MIX, count));
    for (name, depth) in [("free", 0.0), ("sunk", 0.1)] {
        let sunk = |at: &Move| at.aabb.translate([0.0, -depth, 0.0]);
        let boxes = LazyCell::new(|| moves.iter().map(sunk).collect::<Vec<Aabb>>());
        report.row(&format!("push_out, {name}"), || {
            let mut all = ours!(stage, &boxes, |world, &aabb| {
                let way_out = world.push_out(aabb, 1.0).expect("the box is sound");
                way_out.map(|delta| digest(delta, 0).abs())
            });
            all.extend(lists!(
                stage,
                &boxes,
                ["list" = PLAIN, "bits" = BITS],
                |list, &aabb| { list.push_out(corners(aabb), 1.0) }
            ));
            all
        });
    }
}
