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

/// A shared host can be slow for seconds on end, so each row is timed at several moments.
const PASSES: usize = 4;

struct Row {
    section: String,
    label: String,
    timings: Vec<Timing>,
}

/// Each contender's best time so far.
#[derive(Default)]
struct Report {
    filter: String,
    section: String,
    rows: Vec<Row>,
}

impl Report {
    fn row<'a>(&mut self, label: &str, contenders: impl FnOnce() -> Vec<Contender<'a>>) {
        if !label.contains(&self.filter) {
            return;
        }
        let timings = timing::race(contenders());
        match self
            .rows
            .iter_mut()
            .find(|row| row.section == self.section && row.label == label)
        {
            None => self.rows.push(Row {
                section: self.section.clone(),
                label: label.into(),
                timings,
            }),
            Some(row) => {
                for (best, new) in row.timings.iter_mut().zip(timings) {
                    best.nanoseconds = best.nanoseconds.min(new.nanoseconds);
                }
            }
        }
    }
}

fn main() {
    let mut report = Report {
        filter: std::env::args().nth(1).unwrap_or_default(),
        ..Report::default()
    };
    let rivals = rivals::Rivals::load();
    for pass in 1..=PASSES {
        eprintln!("pass {pass} of {PASSES}");
        for mix in mixes::all(&rivals.lists) {
            report.section = mix.name.into();
            pairs::run(&mix, &rivals, &mut report);
            single::run(&mix, &rivals, &mut report);
            worlds::run(&mix, &rivals, &mut report);
        }
        scaling::run(&mut report);
    }
    for rows in report.rows.chunk_by(|a, b| a.section == b.section) {
        println!("\n{}", rows[0].section);
        rows.iter()
            .for_each(|row| timing::print(&row.label, &row.timings));
        if rows[0].section == mixes::ALL_STATES && report.filter.is_empty() {
            let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../target/performance.svg");
            std::fs::write(path, chart::draw(rows)).expect("the chart can be written");
        }
    }
}
