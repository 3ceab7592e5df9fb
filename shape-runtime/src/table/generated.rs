//! What the code that the macro generates calls, and what the Minecraft package derives its tables with.

use super::{Names, Table};
use crate::{Aabb, Shape, StepRule};

/// A table from the data that a [`TablePacker`](super::TablePacker) gave the macro.
pub const fn table(
    entries: &'static [u8],
    shapes: &'static [Shape],
    jittered: &'static [u8],
    names: &'static Names,
    reach: Aabb,
    has_cross_reach: bool,
) -> Table {
    Table {
        entries: entries.as_chunks().0,
        shapes,
        jittered: jittered.as_chunks().0,
        names,
        reach,
        has_cross_reach,
        is_dynamic: None,
        step_rule: StepRule::Current,
        label: 0,
    }
}

/// The raw entries. Each is little-endian. It is the index of a state's shape, or a larger number if the state
/// has jitter.
pub const fn entries(table: &Table) -> &'static [[u8; 2]] {
    table.entries
}

/// A table with the blocks, the shapes and the reach of `table`, but with these entries, this rule for stepping and
/// this label. Each entry is that of a shape which is within the reach.
pub const fn derived_table(
    table: &Table,
    entries: &'static [[u8; 2]],
    step_rule: StepRule,
    label: u32,
) -> Table {
    assert!(entries.len() == table.len());
    Table {
        entries,
        step_rule,
        label,
        ..*table
    }
}

/// The position of an integer property's value in its range, for a generated `state`.
#[inline]
#[track_caller]
pub const fn digit(value: u8, min: u8, max: u8, complaint: &'static str) -> u32 {
    assert!(min <= value && value <= max, "{}", complaint);
    (value - min) as u32
}

/// Which of some ascending ranges holds a state, or their number if none does, for a generated
/// `from_state`. Each range is two little-endian `u32`s.
#[inline]
pub const fn range_of(ranges: &[u8], state: u32) -> usize {
    let ranges: &[[[u8; 4]; 2]] = ranges.as_chunks().0.as_chunks().0;
    let (mut low, mut high) = (0, ranges.len());
    while low < high {
        let middle = (low + high) / 2;
        if state < u32::from_le_bytes(ranges[middle][0]) {
            high = middle;
        } else if state < u32::from_le_bytes(ranges[middle][1]) {
            return middle;
        } else {
            low = middle + 1;
        }
    }
    ranges.len()
}
