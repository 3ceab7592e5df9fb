//! Times blockshapes beside azalea, parry and a plain box list, on Minecraft 26.1's table.
//! Run it with `scripts/bench-peers`; an argument keeps only the rows whose label contains it.

mod chart;
#[path = "../../support/list.rs"]
mod list;
mod list_world;
mod mixes;
mod pairs;
mod rivals;
mod scaling;
mod single;
mod table;
#[path = "../../support/timing.rs"]
mod timing;
mod worlds;

use table::minecraft;
use timing::{Contender, Timing};

/// The rows so far.
struct Report {
    filter: String,
    rows: Vec<(String, Vec<Timing>)>,
}

impl Report {
    fn row<'a>(&mut self, label: &str, contenders: impl FnOnce() -> Vec<Contender<'a>>) {
        if label.contains(&self.filter) {
            let timings = timing::race(contenders());
            timing::print(label, &timings);
            self.rows.push((label.into(), timings));
        }
    }
}

fn main() {
    let mut report = Report {
        filter: std::env::args().nth(1).unwrap_or_default(),
        rows: Vec::new(),
    };

    let rivals = rivals::Rivals::load();
    for mix in mixes::all(&rivals.lists) {
        println!("\n{}", mix.name);
        pairs::run(&mix, &rivals, &mut report);
        single::run(&mix, &rivals, &mut report);
        worlds::run(&mix, &rivals, &mut report);
        if mix.name == mixes::ALL_STATES && report.filter.is_empty() {
            let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../target/performance.svg");
            std::fs::write(path, chart::draw(&report.rows)).expect("the chart can be written");
        }
    }
    scaling::run(&mut report);
}
