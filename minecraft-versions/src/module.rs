//! The part of a version's file that lists its blocks.

use heck::ToUpperCamelCase;

use crate::Outcome;
use crate::data::Block;
use crate::lists::Lists;
use crate::number::Number;
use crate::package::NOTICE;

const WIDTH: usize = 120;

/// `kinds` has the kind of each block, and `changes` is the source of the kinds that differ between versions.
pub fn source(number: Number, blocks: &[Block], kinds: &[&str], changes: &str) -> Outcome<String> {
    let states_of = |name: &str| {
        let block = blocks.iter().find(|block| block.name == name);
        block
            .map(|block| block.states.clone())
            .ok_or(format!("the data has no `{name}`"))
    };
    let (scaffolding, powder_snow) = (states_of("scaffolding")?, states_of("powder_snow")?.start);
    let (name, count, states) = (
        number.name(),
        blocks.len(),
        blocks.last().map_or(0, |last| last.states.end),
    );
    let (includes, items, number) = (includes(number, changes)?, items(blocks, kinds), number.0);
    Ok(format!(
        r#"{NOTICE}

//! Minecraft Java Edition {name}: {count} blocks and {states} states.
//!
#![doc = include_str!("../module.md")]

crate::module::version! {{
    name: "{name}",
    number: {number:?},
    states: {states},
    scaffolding: {scaffolding:?},
    powder_snow: {powder_snow},

{includes}
{items}}}
"#
    ))
}

fn includes(number: Number, changes: &str) -> Outcome<String> {
    let mut includes = String::new();
    for line in changes.lines() {
        let Some(part) = line
            .trim()
            .strip_prefix("part ")
            .and_then(|rest| rest.strip_suffix(" {"))
        else {
            continue;
        };
        let applies = match part
            .split_once('_')
            .map(|(word, rest)| (word, Number::parse(rest, '_')))
        {
            Some(("since", Some(change))) => number >= change,
            Some(("before", Some(change))) => number < change,
            _ => {
                return Err(
                    format!("name the part `{part}` like `since_26_2` or `before_26_2`").into(),
                );
            }
        };
        if applies {
            includes += &format!("    include crate::kinds::changes::{part};\n");
        }
    }
    Ok(includes)
}

/// The kind of each block.
pub fn kinds_of<'a>(blocks: &[Block], kinds: &'a Lists) -> Outcome<Vec<&'a str>> {
    let names = blocks.iter().map(|block| block.name.as_str());
    let unknown: Vec<&str> = names
        .clone()
        .filter(|name| kinds.closest(name).is_none())
        .collect();
    if !unknown.is_empty() {
        let unknown = unknown.join(" ");
        return Err(format!(
            "these blocks have no kind; add them to minecraft-versions/kinds.txt: {unknown}"
        )
        .into());
    }
    Ok(names.filter_map(|name| kinds.closest(name)).collect())
}

/// An item for each run of blocks of one kind.
fn items(blocks: &[Block], kinds: &[&str]) -> String {
    let names = blocks.iter().map(|block| block.name.as_str());
    let sorted: Vec<(&str, &str)> = names.zip(kinds.iter().copied()).collect();
    let item = |run: &[(&str, &str)]| {
        let names: Vec<String> = run
            .iter()
            .map(|(name, _)| name.to_upper_camel_case())
            .collect();
        wrapped(&format!("block {} like {};", names.join(", "), run[0].1))
    };
    sorted.chunk_by(|a, b| a.1 == b.1).map(item).collect()
}

pub fn wrapped(item: &str) -> String {
    let mut lines = vec![" ".repeat(3)];
    for word in item.split(' ') {
        match lines
            .last_mut()
            .filter(|line| line.len() + word.len() < WIDTH)
        {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(format!("        {word}")),
        }
    }
    lines.join("\n") + "\n"
}
