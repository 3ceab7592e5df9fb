//! The blocks of a version, from a `blocks.json`.

use std::fmt;
use std::ops::Range;

use serde_json::Value;

use crate::Outcome;

pub struct Block {
    pub name: String,
    pub states: Range<u32>,
    /// The last varies fastest.
    pub properties: Vec<Property>,
}

#[derive(PartialEq)]
pub struct Property {
    pub name: String,
    pub values: Vec<String>,
    pub default: String,
}

/// Such as `half = top | bottom (bottom)`, with the default in brackets.
impl fmt::Display for Property {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} = {} ({})",
            self.name,
            self.values.join(" | "),
            self.default
        )
    }
}

impl Block {
    pub fn property(&self, state: u32, name: &str) -> Option<&str> {
        let mut offset = (state - self.states.start) as usize;
        for Property {
            name: own, values, ..
        } in self.properties.iter().rev()
        {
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
    let mut sizes = properties
        .iter()
        .map(|property: &Property| property.values.len() as u32);
    let end = first.checked_add(
        sizes
            .try_fold(1, u32::checked_mul)
            .filter(|&count| count > 0)?,
    )?;
    let mut block = Block {
        name: entry["name"].as_str()?.into(),
        states: first..end,
        properties,
    };
    let default = u32::try_from(entry["defaultState"].as_u64()?)
        .ok()
        .filter(|state| block.states.contains(state))?;
    for index in 0..block.properties.len() {
        block.properties[index].default = block
            .property(default, &block.properties[index].name)?
            .into();
    }
    (entry["minStateId"] == first && entry["maxStateId"] == end - 1).then_some(block)
}

fn property(entry: &Value) -> Option<Property> {
    let values = match &entry["values"] {
        Value::Null => vec!["true".into(), "false".into()],
        values => serde_json::from_value(values.clone()).ok()?,
    };
    Some(Property {
        name: entry["name"].as_str()?.into(),
        values,
        default: String::new(),
    })
}
