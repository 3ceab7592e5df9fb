//! Pistons, and the recipes of the Minecraft package, against the answers of Minecraft's own code.
#![allow(dead_code, reason = "the example tries the rest of each recipe")]

#[path = "../../../examples/recipes/piston.rs"]
mod piston;
#[path = "../../../examples/recipes/places.rs"]
mod places;
#[path = "../../../examples/recipes/shulker.rs"]
mod shulker;

use blockshapes::Aabb;
use blockshapes_minecraft::MovingBlock;
use blockshapes_minecraft::v26_2::{COLLISION, VERSION};
use serde_json::Value;

use crate::scene::{aabb, cell, direction, distance, lines, number, numbers, state, states};

/// Do the boxes, which are in the world, cover the same points as those of the data, which are relative to `cell`? Each
/// point that is tested lies just beside a corner of the grid of all their planes.
fn is_same_solid(ours: impl IntoIterator<Item = Aabb>, theirs: &Value, cell: [i32; 3]) -> bool {
    let ours = Vec::from_iter(
        ours.into_iter()
            .map(|part| part.translate(cell.map(|at| -f64::from(at)))),
    );
    let theirs = Vec::from_iter(theirs.as_array().unwrap().iter().map(aabb));
    // Minecraft takes planes within 1e-7 for one.
    let [xs, ys, zs] = [0, 1, 2].map(|axis| {
        let planes = ours
            .iter()
            .chain(&theirs)
            .flat_map(|part| [part.min[axis], part.max[axis]]);
        let mut sides = Vec::from_iter(planes.flat_map(|plane| [plane - 3e-7, plane + 3e-7]));
        sides.sort_by(f64::total_cmp);
        sides.dedup();
        sides
    });
    let has = |boxes: &[Aabb], point: [f64; 3]| boxes.iter().any(|part| part.contains_point(point));
    xs.iter().all(|&x| {
        ys.iter().all(|&y| {
            zs.iter()
                .all(|&z| has(&ours, [x, y, z]) == has(&theirs, [x, y, z]))
        })
    })
}

#[test]
fn pistons() {
    for case in lines("game/piston.jsonl", 200) {
        let block = MovingBlock {
            cell: cell(&case["cell"]).unwrap(),
            state: state(&VERSION, &case["moved"]),
            direction: direction(&case["direction"]),
            is_extending: case["extending"] == true,
            is_source: case["source"] == true,
            progress: number(&case, "progress") as f32,
        };
        let (body, movement) = (aabb(&case["box"]), piston::movement(block));
        assert!(
            is_same_solid(VERSION.moving_boxes(block), &case["collision"], block.cell),
            "{case}"
        );
        let met = piston::boxes_met(&VERSION, block, movement);
        assert!(
            is_same_solid(met, &case["collision_when_pushed"], block.cell),
            "{case}"
        );

        let push = VERSION.piston_push(block, body);
        let pushed =
            push.map(|push| body.translate(movement.offset().map(|unit| f64::from(unit) * push)));
        let back = pushed.and_then(|body| piston::push_back(block, body));
        assert_eq!(
            [push, back],
            ["push", "push_back"].map(|key| case[key].as_f64()),
            "{case}"
        );
    }
}

#[test]
fn shulker_boxes() {
    for case in lines("game/shulker.jsonl", 40) {
        let cell = cell(&case["cell"]).unwrap();
        let mut lid = shulker::ShulkerBox {
            cell,
            facing: direction(&case["facing"]),
            progress: 0.0,
        };
        let mut push = None;
        (0..number(&case, "opening") as u32).for_each(|_| push = lid.open());
        for _ in 0..number(&case, "closing") as u32 {
            lid.close();
            push = None;
        }
        assert_eq!(f64::from(lid.progress), number(&case, "progress"), "{case}");
        assert_eq!(lid.progress == 0.0, case["closed"] == true, "{case}");
        assert!(
            is_same_solid([lid.collision()], &case["collision"], cell),
            "{case}"
        );
        assert!(
            is_same_solid([lid.support()], &case["support"], cell),
            "{case}"
        );
        assert_eq!(
            push,
            case["push"]
                .as_f64()
                .map(|push| (aabb(&case["push_box"]), push)),
            "{case}"
        );
        assert_eq!(lid.room_to_open(), aabb(&case["room"]), "{case}");
    }
}

#[test]
fn floors() {
    for case in lines("game/floor.jsonl", 100) {
        let height = places::floor_height(
            &VERSION,
            states(&VERSION, &case),
            cell(&case["cell"]).unwrap(),
        );
        assert_eq!(height, case["height"].as_f64(), "{case}");
    }
}

#[test]
fn portal_exits() {
    let mut counts = [0; 2];
    for case in lines("game/free.jsonl", 200)
        .iter()
        .filter(|case| case["case"] == "portal")
    {
        let (world, centre) = (
            COLLISION.world(states(&VERSION, case)),
            numbers::<3>(&case["centre"]),
        );
        let body = Aabb::from_center(centre, numbers::<3>(&case["size"]));
        let exit = places::portal_exit(&world, body).unwrap();
        let theirs = if case["free"].is_null() {
            centre
        } else {
            numbers(&case["free"])
        };
        let is_same = distance(exit.center(), theirs) <= 2e-7;
        if !is_same {
            // Ours must be another place that is as near, or one that fits too exactly for Minecraft.
            let length = |to: [f64; 3]| {
                (0..3)
                    .map(|axis| (to[axis] - centre[axis]).powi(2))
                    .sum::<f64>()
                    .sqrt()
            };
            assert_eq!(world.overlaps(exit), Ok(false), "{case}");
            assert!(
                case["free"].is_null() || length(exit.center()) <= length(theirs) + 2e-7,
                "{exit:?} for {case}"
            );
        }
        counts[usize::from(is_same)] += 1;
    }
    assert!(counts[0] <= 3 && counts[1] >= 35, "{counts:?}");
}
