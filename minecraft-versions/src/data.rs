//! The blocks of a version, from a `blocks.json`.

use std::ops::Range;

use serde_json::Value;

use crate::Outcome;

pub struct Block {
    pub name: String,
    pub states: Range<u32>,
    /// Each with its values. The last varies fastest.
    properties: Vec<(String, Vec<String>)>,
}

impl Block {
    pub fn property(&self, state: u32, name: &str) -> Option<&str> {
        let mut offset = (state - self.states.start) as usize;
        for (own, values) in self.properties.iter().rev() {
            if own == name {
                return Some(&values[offset % values.len()]);
            }
            offset /= values.len();
        }
        None
    }
}

/// In the order of their ids, which have no gaps.
pub fn blocks(text: &str) -> Outcome<Vec<Block>> {
    let entries: Vec<Value> = serde_json::from_str(text)?;
    let mut blocks: Vec<Block> = Vec::new();
    for entry in &entries {
        let first = blocks.last().map_or(0, |last| last.states.end);
        let complaint = || {
            format!(
                "the ids or properties of {} do not follow on from the blocks before it",
                entry["name"]
            )
        };
        blocks.push(block(entry, first).ok_or_else(complaint)?);
    }
    Ok(blocks)
}

fn block(entry: &Value, first: u32) -> Option<Block> {
    let properties: Vec<_> = entry["states"]
        .as_array()?
        .iter()
        .map(property)
        .collect::<Option<_>>()?;
    let mut sizes = properties.iter().map(|(_, values)| values.len() as u32);
    let end = first.checked_add(
        sizes
            .try_fold(1, u32::checked_mul)
            .filter(|&count| count > 0)?,
    )?;
    (entry["minStateId"] == first && entry["maxStateId"] == end - 1).then_some(Block {
        name: entry["name"].as_str()?.into(),
        states: first..end,
        properties,
    })
}

fn property(entry: &Value) -> Option<(String, Vec<String>)> {
    let values = match &entry["values"] {
        Value::Null => vec!["true".into(), "false".into()],
        values => serde_json::from_value(values.clone()).ok()?,
    };
    Some((entry["name"].as_str()?.into(), values))
}
