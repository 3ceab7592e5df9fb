//! The rows of moves and overlaps.

use std::cell::LazyCell;

use blockshapes::{Aabb, Movement, QueryError};
use blockshapes_minecraft::v26_1::{DYNAMIC_COLLISION, REACH, VERSION};
use blockshapes_peers::common_forms::{corners, digest};
use blockshapes_peers::report::Report;
use blockshapes_peers::timing::{Contender, contender};

use crate::azalea::Azalea;
use crate::level::Level;
use crate::mobs::*;
use crate::stage::{Stage, lists, ours};
use crate::{AZALEA_SHARE, LazyAzalea};

fn moved(movement: Result<Movement, QueryError>) -> f64 {
    digest(movement.expect("the move is sound").delta, 0)
}

fn slides<'a>(stage: &'a Stage, moves: &'a [Move]) -> Vec<Contender<'a>> {
    let mut all = ours!(stage, moves, |world, at| moved(
        world.slide(at.aabb, at.delta)
    ));
    all.extend(lists!(
        stage,
        moves,
        ["list" = PLAIN, "flags" = FLAGS, "bits" = BITS],
        |mut list, at| { digest(list.slide(corners(at.aabb), at.delta), 0) }
    ));
    all
}

fn list_walks<'a>(stage: &'a Stage, moves: &'a [Move]) -> [Contender<'a>; 3] {
    lists!(
        stage,
        moves,
        ["list" = PLAIN, "flags" = FLAGS, "bits" = BITS],
        |mut list, at| {
            digest(
                list.walk(corners(at.aabb), at.delta, STEP_HEIGHT as f32, at.on_ground),
                0,
            )
        }
    )
}

/// The whole mix of a server.
pub fn mixed(stage: &Stage, habitat: &Habitat<'_>, azalea: &LazyAzalea<'_>, report: &mut Report) {
    let count = report.inputs();
    let moves = LazyCell::new(|| habitat.moves(&SERVER_MIX, count));
    let few = || &moves[..count / AZALEA_SHARE];
    let azalea = || -> &Azalea { azalea };
    let is_timed = report.is_timed();
    if report.wants("moves") {
        report.note(&touches(stage, &moves));
    }
    report.row("slide", || {
        let mut all = slides(stage, &moves);
        all.extend(is_timed.then(|| {
            contender("azalea", few(), |at| {
                digest(azalea().slide(at.aabb, at.delta), 0)
            })
        }));
        all
    });
    report.row("walk", || {
        let mut all = ours!(stage, &moves, |world, at| moved(world.walk(
            at.aabb,
            at.delta,
            STEP_HEIGHT,
            at.on_ground
        )));
        all.extend(list_walks(stage, &moves));
        all
    });

    let level = LazyCell::new(|| Level::new(&DYNAMIC_COLLISION, habitat.scene));
    report.row("walk, as the server example", || {
        let level: &Level = &level;
        let mut all = vec![contender("sections", &moves, |at| {
            let mover = VERSION.mover(at.aabb.min[1]);
            let world = DYNAMIC_COLLISION
                .sections(|position| level.section(position))
                .with_missing_solid()
                .with_dynamic_shapes(REACH, move |state, cell| mover.shape_at(state, cell));
            moved(world.walk(at.aabb, at.delta, STEP_HEIGHT, at.on_ground))
        })];
        all.extend(list_walks(stage, &moves));
        all
    });

    // Is there room where the mob wants to go?
    let ahead = |at: &Move| at.aabb.translate([at.delta[0], 0.0, at.delta[2]]);
    let boxes = LazyCell::new(|| moves.iter().map(ahead).collect::<Vec<Aabb>>());
    report.row("overlaps", || {
        let mut all = ours!(stage, &boxes, |world, &aabb| world.overlaps(aabb)
            == Ok(true));
        all.extend(lists!(
            stage,
            &boxes,
            ["list" = PLAIN, "flags" = FLAGS, "bits" = BITS],
            |list, &aabb| list.overlaps(corners(aabb))
        ));
        all.extend(is_timed.then(|| {
            contender("azalea", &boxes[..few().len()], |&aabb| {
                azalea().overlaps(aabb)
            })
        }));
        all
    });
}

fn touches(stage: &Stage, moves: &[Move]) -> String {
    let world = stage
        .level
        .table
        .sections(|position| stage.level.section(position));
    let touches_partial = |at: &&Move| {
        let mut blocks = world.collisions(at.aabb.expand_towards(at.delta)).flatten();
        blocks.any(|block| !block.shape().is_cube())
    };
    let share = 100 * moves.iter().filter(touches_partial).count() / moves.len();
    format!("moves: {share}% touch a block that is not a cube")
}

/// One kind of body at a time, and then a grid of sizes and speeds, in which a cliff would show.
pub fn by_body(stage: &Stage, habitat: &Habitat<'_>, report: &mut Report) {
    let named = [
        ("a player", PLAYER),
        ("an idle mob", IDLE),
        ("an item", ITEM),
        ("an enderman", ENDERMAN),
        ("a ghast", GHAST),
        ("an elytra", ELYTRA),
    ];
    let named = named.map(|(name, body)| (format!("slide of {name}"), body, 1));
    let sizes = [
        [0.25; 2],
        [0.6, 1.8],
        [1.0; 2],
        [2.0; 2],
        [3.0; 2],
        [5.0; 2],
        [8.0; 2],
    ];
    let grid = sizes.into_iter().flat_map(|[width, height]| {
        [
            Gait::Walks(0.2),
            Gait::Flies(1.0),
            Gait::Flies(2.0),
            Gait::Flies(4.0),
        ]
        .map(|gait| {
            let (Gait::Walks(speed) | Gait::Flies(speed)) = gait else {
                unreachable!()
            };
            (
                format!("slide of {width} x {height} at {speed}"),
                Body(width, height, gait),
                4,
            )
        })
    });
    for (label, body, share) in named.into_iter().chain(grid) {
        if report.wants(&label) {
            let moves = habitat.moves(&[(body, 1)], report.inputs() / share);
            report.row(&label, || slides(stage, &moves));
        }
    }
}
