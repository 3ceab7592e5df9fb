//! The part of a version's file that lists its blocks.

use heck::ToUpperCamelCase;

use crate::Outcome;
use crate::data::Block;
use crate::kinds::Declarations;
use crate::lists::Lists;
use crate::number::Number;
use crate::package::NOTICE;

const WIDTH: usize = 120;

/// `kinds` has the kind of each block, and `changes` the parts that differ between versions and are for this one.
pub fn source(
    number: Number,
    blocks: &[Block],
    kinds: &[&str],
    changes: &[String],
) -> Outcome<String> {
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
    let (pistons, piston_head) = (
        [
            states_of("piston")?.start,
            states_of("sticky_piston")?.start,
        ],
        states_of("piston_head")?.start,
    );
    let includes: String = changes
        .iter()
        .map(|part| format!("    include crate::kinds::changes::{part};\n"))
        .collect();
    let (items, number) = (items(blocks, kinds), number.0);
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
    pistons: {pistons:?},
    piston_head: {piston_head},

{includes}
{items}}}
"#
    ))
}

/// The kind of each block. If any has none, or has other properties than its kind, the error lists all of those.
pub fn kinds_of<'a>(
    blocks: &[Block],
    kinds: &'a Lists,
    declarations: &Declarations,
) -> Outcome<Vec<&'a str>> {
    let (mut found, mut unknown, mut misfits) = (Vec::new(), Vec::new(), Vec::new());
    for block in blocks {
        match kinds.closest(&block.name) {
            Some(kind) => {
                found.push(kind);
                misfits.extend(declarations.misfit(block, kind));
            }
            None => unknown.push(block.name.as_str()),
        }
    }
    let mut complaint = String::new();
    if !misfits.is_empty() {
        complaint += &format!(
            "\n\nThese blocks have other properties, values or defaults than their kinds. Give each another kind in \
             shape-minecraft/minecraft-versions/kinds.txt, or declare its kind anew in shape-minecraft/src/kinds/changes.rs.\n{}",
            misfits.join("\n")
        );
    }
    if !unknown.is_empty() {
        complaint += &format!(
            "\n\nThese blocks have no kind. Add them to shape-minecraft/minecraft-versions/kinds.txt.\n{}",
            unknown.join(" ")
        );
    }
    match complaint.is_empty() {
        true => Ok(found),
        false => Err(format!("some blocks do not fit, so nothing was written.{complaint}").into()),
    }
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
