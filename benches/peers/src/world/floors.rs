//! Contenders that do only a part of a query's work, to show how fast any query could be.

use std::cell::RefCell;

use super::level::Level;
use crate::table::saved::COLLISION;
use crate::timing::{Contender, contender};

/// For each input, a list that was made beforehand. The lists lie one after another in memory.
pub fn recorded<I, T>(inputs: &[I], mut record: impl FnMut(&I) -> Vec<T>) -> Vec<&'static [T]> {
    let lists: Vec<Vec<T>> = inputs.iter().map(&mut record).collect();
    let lengths: Vec<usize> = lists.iter().map(Vec::len).collect();
    let mut rest: &'static [T] = lists.into_iter().flatten().collect::<Vec<_>>().leak();
    let split = |length: usize| rest.split_off(..length).expect("the lengths add up");
    lengths.into_iter().map(split).collect()
}

/// The cells that `query` asks a closure about.
pub fn cells_asked(level: &Level, query: impl FnOnce(&dyn Fn([i32; 3]) -> u32)) -> Vec<[i32; 3]> {
    let cells = RefCell::new(Vec::new());
    let state_at = level.states();
    query(&|cell| {
        cells.borrow_mut().push(cell);
        state_at(cell)
    });
    cells.into_inner()
}

/// Looks those cells up, and does nothing with them.
pub fn cells_alone<'a>(level: &'a Level, cells: &'a [&[[i32; 3]]]) -> Contender<'a> {
    let state_at = level.states();
    let mut floor = contender("cells alone", cells, move |cells| {
        let is_empty = |&cell: &[i32; 3]| u32::from(COLLISION.shape(state_at(cell)).is_empty());
        f64::from(cells.iter().map(is_empty).sum::<u32>())
    });
    // It has no answers to compare.
    floor.answers.fill(f64::NAN);
    floor
}
