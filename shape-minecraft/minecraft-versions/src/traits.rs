//! The part of a version's file that gives each state its fluid and its quirks.

use std::ops::Range;

use crate::data::Block;
use crate::lists::Lists;
use crate::module::wrapped;

/// Blocks of one kind whose states have the same traits. The package works out the facts of the first alone.
struct Group<'a> {
    kind: &'a str,
    /// The traits of each state of one block, as source text.
    traits: Vec<String>,
    blocks: Vec<&'a Block>,
}

/// `kinds` has the kind of each block.
pub fn source(blocks: &[Block], kinds: &[&str], quirks: &Lists) -> String {
    let mut groups: Vec<Group<'_>> = Vec::new();
    for (block, &kind) in blocks.iter().zip(kinds) {
        let states = block.states.clone();
        let traits: Vec<String> = states.map(|state| traits(block, state, quirks)).collect();
        match groups
            .iter_mut()
            .find(|group| group.kind == kind && group.traits == traits)
        {
            Some(group) => group.blocks.push(block),
            None => groups.push(Group {
                kind,
                traits,
                blocks: vec![block],
            }),
        }
    }
    let groups: String = groups.iter().map(Group::source).collect();
    format!(
        r#"
/// Each has the number of states in a block, the runs of states that repeat through it, and the ids of the blocks.
#[allow(clippy::single_range_in_vec_init)]
const GROUPS: &[crate::facts::Group] = {{ use crate::facts::{{Holds::*, Quirk::*}}; &[
{groups}] }};
"#
    )
}

impl Group<'_> {
    fn source(&self) -> String {
        let size = self.traits.len();
        let repeats = |period: &usize| {
            self.traits
                .chunks(*period)
                .all(|part| *part == self.traits[..*period])
        };
        let period = (1..size).find(repeats).unwrap_or(size);
        // One run is quicker for the compiler than many that are alike.
        let period = if period == 1 { size } else { period };
        let runs: Vec<String> = self.traits[..period]
            .chunk_by(|a, b| a == b)
            .map(|run| format!("({}, {})", run.len(), run[0]))
            .collect();
        let ranges: Vec<Range<u32>> = self
            .blocks
            .chunk_by(|a, b| a.states.end == b.states.start)
            .map(|row| row[0].states.start..row[row.len() - 1].states.end)
            .collect();
        let others = match self.blocks.len() - 1 {
            0 => String::new(),
            count => format!(" and {count} more"),
        };
        let name = &self.blocks[0].name;
        wrapped(&format!(
            "/* {name}{others} */ ({size}, &[{}], &{ranges:?}),",
            runs.join(", ")
        ))
    }
}

fn traits(block: &Block, state: u32, quirks: &Lists) -> String {
    let mut quirks = quirks.all(block, state);
    let mut take = |heading: &str| quirks.extract_if(.., |own| *own == heading).count() > 0;
    let (is_waterlogged, is_falling) = (take("Waterlogged"), take("Falling"));
    let holds = match (block.name.as_str(), block.property(state, "level")) {
        ("water", Some(level)) => format!("Water({level})"),
        ("lava", Some(level)) => format!("Lava({level})"),
        _ if !is_waterlogged => "Dry".into(),
        _ if is_falling => "WetFalling".into(),
        _ => "Wet".into(),
    };
    format!("{holds}, &[{}]", quirks.join(", "))
}
