//! Times blockshapes beside azalea, parry and a careful box list. Run it with `scripts/bench-peers`.
//! A first argument keeps only the sections whose name contains it, and a second only such rows.

mod chart;
#[path = "../../support/list.rs"]
mod list;
mod mixes;
mod names;
mod pairs;
mod rivals;
mod scaling;
mod single;
mod table;
#[path = "../../support/timing.rs"]
mod timing;
mod world;

use table::minecraft;
use timing::{Contender, Timing};

struct Row {
    label: String,
    timings: Vec<Timing>,
}

/// Prints each row as it is timed.
#[derive(Default)]
struct Report {
    section_filter: String,
    row_filter: String,
    section: String,
    /// The main rows of the real world.
    charted: Vec<Row>,
}

impl Report {
    /// Returns whether the section is wanted.
    fn start(&mut self, section: &str) -> bool {
        self.section = section.into();
        let is_wanted = section.contains(&self.section_filter);
        if is_wanted {
            println!("\n{section}");
        }
        is_wanted
    }

    fn wants(&self, label: &str) -> bool {
        label.contains(&self.row_filter)
    }

    fn note(&self, text: &str) {
        if self.wants(text) {
            println!("{text}");
        }
    }

    fn row<'a>(&mut self, label: &str, contenders: impl FnOnce() -> Vec<Contender<'a>>) {
        if self.wants(label) {
            let timings = timing::race(contenders());
            timing::print(label, &timings);
            if self.section == world::REAL && world::CHARTED.contains(&label) {
                let label = label.into();
                self.charted.push(Row { label, timings });
            }
        }
    }
}

fn main() {
    let mut arguments = std::env::args().skip(1);
    let mut report = Report {
        section_filter: arguments.next().unwrap_or_default(),
        row_filter: arguments.next().unwrap_or_default(),
        ..Report::default()
    };
    world::run(&mut report);
    let rivals = rivals::Rivals::load();
    for mix in mixes::all(&rivals.lists) {
        if report.start(mix.name) {
            pairs::run(&mix, &rivals, &mut report);
            single::run(&mix, &rivals, &mut report);
        }
    }
    scaling::run(&mut report);
    names::run(&mut report);
    if report.row_filter.is_empty() && !report.charted.is_empty() {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../target/performance.svg");
        std::fs::write(path, chart::draw(&report.charted)).expect("the chart can be written");
    }
}
