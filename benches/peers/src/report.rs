//! Runs the rows that were asked for, and prints each.

use crate::counts::Counter;
use crate::timing::{self, Contender, INPUTS, Timing};

/// callgrind is about fifty times as slow as the processor.
const COUNTED_INPUTS: usize = 8192;

pub struct Row {
    pub section: String,
    pub label: String,
    pub timings: Vec<Timing>,
}

pub struct Report {
    section_filter: String,
    row_filter: String,
    section: String,
    counter: Option<Counter>,
    pub rows: Vec<Row>,
}

impl Report {
    /// A first argument keeps only the sections whose name contains it, and a second only such rows.
    /// With `--count` before them, instructions are counted and nothing is timed.
    pub fn from_arguments() -> Report {
        let mut arguments = std::env::args().skip(1).peekable();
        let counter = arguments.next_if_eq("--count").map(|_| Counter::start());
        Report {
            section_filter: arguments.next().unwrap_or_default(),
            row_filter: arguments.next().unwrap_or_default(),
            section: String::new(),
            counter,
            rows: Vec::new(),
        }
    }

    pub fn is_timed(&self) -> bool {
        self.counter.is_none()
    }

    pub fn is_whole(&self) -> bool {
        self.is_timed() && self.row_filter.is_empty()
    }

    /// How many inputs a row should have.
    pub fn inputs(&self) -> usize {
        if self.is_timed() {
            INPUTS
        } else {
            COUNTED_INPUTS
        }
    }

    /// Returns whether the section is wanted.
    pub fn start(&mut self, section: &str) -> bool {
        self.section = section.into();
        let is_wanted = section.contains(&self.section_filter);
        if is_wanted {
            println!("\n{section}");
        }
        is_wanted
    }

    pub fn wants(&self, label: &str) -> bool {
        label.contains(&self.row_filter)
    }

    pub fn note(&self, text: &str) {
        if self.wants(text) {
            println!("{text}");
        }
    }

    pub fn row<'a>(&mut self, label: &str, contenders: impl FnOnce() -> Vec<Contender<'a>>) {
        if !self.wants(label) {
            return;
        }
        if let Some(counter) = &mut self.counter {
            return counter.print(label, contenders());
        }
        let timings = timing::race(contenders());
        timing::print(label, &timings);
        self.rows.push(Row {
            section: self.section.clone(),
            label: label.into(),
            timings,
        });
    }
}
