//! Times moves and rays through whole worlds, beside azalea and careful box lists. rapier has its own
//! program, `character`. Run it with `benches/peers/run`.

mod azalea;
mod chart;
mod exposure;
mod facts;
mod level;
mod list;
mod list_fluids;
mod list_region;
mod list_tick;
mod list_walk;
mod machines;
mod mobs;
mod moves;
mod paths;
mod rays;
mod regions;
mod scenes;
mod sight;
mod stage;
mod streaming;
mod tick;
mod upkeep;
mod village;
mod whole_tick;

use std::cell::LazyCell;

use azalea::Azalea;
use blockshapes_minecraft::v26_1::{COLLISION, OUTLINE};
use blockshapes_peers::common_forms::{corners, game_lists};
use blockshapes_peers::list::ListTable;
use blockshapes_peers::report::{Report, Row};
use mobs::Habitat;
use scenes::Scene;
use stage::Stage;

const LAND: &str = "the land";
const CHARTED: [&str; 7] = [
    "slide",
    "walk",
    "overlaps",
    "raycast, 5 from the eyes",
    "raycast, 32 from the eyes",
    "raycast, 128 over the land",
    "exposure of a player to TNT",
];
/// azalea is slow enough that it gets only one input in this many.
const AZALEA_SHARE: usize = 16;

type LazyAzalea<'a> = LazyCell<Azalea, Box<dyn FnOnce() -> Azalea + 'a>>;

fn main() {
    let mut report = Report::from_arguments();
    for (name, scene) in [
        (LAND, scenes::land as fn() -> Scene),
        ("the town", scenes::town),
    ] {
        if report.start(name) {
            run(&scene(), name == LAND, &mut report);
        }
    }
    let is_charted = |row: &&Row| row.section == LAND && CHARTED.contains(&row.label.as_str());
    let charted: Vec<&Row> = report.rows.iter().filter(is_charted).collect();
    if report.is_whole() && !charted.is_empty() {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../target/performance.svg");
        std::fs::write(path, chart::draw(&charted)).expect("the chart can be written");
    }
}

fn run(scene: &Scene, is_land: bool, report: &mut Report) {
    let collision = Stage::new(&COLLISION, scene, game_lists(&COLLISION));
    // minecraft-data has no outlines, so the list gets our boxes.
    let outlines =
        (0..OUTLINE.len() as u32).map(|state| OUTLINE.shape(state).boxes().map(corners).collect());
    let outline = Stage::new(&OUTLINE, scene, ListTable::new(outlines));
    let habitat = Habitat::new(scene, &collision.level);
    let azalea: LazyAzalea<'_> = LazyCell::new(Box::new(|| Azalea::new(scene)));

    moves::mixed(&collision, &habitat, &azalea, report);
    if is_land {
        moves::by_body(&collision, &habitat, report);
    }
    regions::run(&collision, &habitat, report);
    whole_tick::run(&collision, &habitat, report);
    tick::run(&collision, &habitat, report);
    sight::run(&collision, &habitat, report);
    if is_land {
        facts::run(&habitat, report);
        machines::run(&habitat, report);
    }
    rays::run([&collision, &outline], &habitat, &azalea, report);
    exposure::run(&collision, &habitat, report);
    paths::run(&habitat, &collision.map, report);
    if report.is_timed() {
        streaming::run(scene, report);
        upkeep::run(&habitat, report);
    }
}
