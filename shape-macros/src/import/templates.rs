//! Minecraft's own models that others inherit, for a mod that does not ship them.

use super::element::Element;
use super::rotation::Rotation;

/// Entries of the form `names: box, box;`, as of Minecraft 26.1, and then the beds and signs of 26.2.
const TEMPLATES: &str = include_str!("templates.txt");

/// The models that only name a texture for particles, by their whole names or their last words.
const DRAWN_IN_CODE: [&str; 12] = [
    "banner",
    "chest",
    "conduit",
    "copper_golem_statue",
    "decorated_pot",
    "end_gateway",
    "end_portal",
    "lava",
    "moving_piston",
    "shulker_box",
    "skull",
    "water",
];

pub fn is_drawn_in_code(name: &str) -> bool {
    name.starts_with("builtin/")
        || ["item/generated", "item/handheld"].contains(&name)
        || is_block_ending_with(name, &DRAWN_IN_CODE)
}

pub fn is_bed_or_sign(name: &str) -> bool {
    is_block_ending_with(name, &["bed", "sign"])
}

fn is_block_ending_with(name: &str, endings: &[&str]) -> bool {
    let ends_with_words = |block: &str, words: &str| {
        block
            .strip_suffix(words)
            .is_some_and(|rest| rest.is_empty() || rest.ends_with('_'))
    };
    name.strip_prefix("block/")
        .is_some_and(|block| endings.iter().any(|words| ends_with_words(block, words)))
}

/// `name` is such as `block/slab`. Flat elements are left out, so some have none.
pub fn elements(name: &str) -> Result<Option<Vec<Element>>, String> {
    let Some(name) = name.strip_prefix("block/") else {
        return Ok(None);
    };
    for entry in entries(TEMPLATES) {
        let (names, boxes) = entry?;
        if names.split_whitespace().any(|own| own == name) {
            return read_boxes(boxes).map(Some);
        }
    }
    Ok(None)
}

fn entries(text: &str) -> impl Iterator<Item = Result<(&str, &str), String>> {
    text.trim_end()
        .split_terminator(';')
        .map(|entry| entry.split_once(':').ok_or_else(|| damaged(entry)))
}

fn read_boxes(text: &str) -> Result<Vec<Element>, String> {
    text.split_terminator(',')
        .map(|part| read_box(part).ok_or_else(|| damaged(part)))
        .collect()
}

/// Reads a box: two corners and, if it is turned, the degrees about y and about z, and the origin.
fn read_box(text: &str) -> Option<Element> {
    let numbers: Vec<f64> = text
        .split_whitespace()
        .map(|number| number.parse().ok())
        .collect::<Option<_>>()?;
    let (&[x0, y0, z0, x1, y1, z1], turn) = numbers.split_first_chunk()?;
    let turn = match *turn {
        [] => None,
        [about_y, about_z, x, y, z] => Rotation::new([0.0, about_y, about_z], [x, y, z], false),
        _ => return None,
    };
    Some(Element {
        from: [x0, y0, z0],
        to: [x1, y1, z1],
        turns: turn.into_iter().collect(),
        ..Element::default()
    })
}

fn damaged(text: &str) -> String {
    format!(
        "cannot be read, since the library's templates are damaged at `{}`; copy Minecraft's file into your assets",
        text.trim()
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    fn box_count(text: &str) -> Result<usize, String> {
        entries(text)
            .map(|entry| Ok(read_boxes(entry?.1)?.len()))
            .sum()
    }

    #[test]
    fn every_entry_is_read_whole() {
        assert!(box_count(TEMPLATES).unwrap() > 200);
        assert_eq!(
            box_count("a:; b c: 0 0 0 1 1 1, 0 0 0 1 1 1 0 45 8 8 8;\n"),
            Ok(2)
        );
        for damaged in [
            "a 0 0 0 1 1 1;",
            "a: 0 0 0 1 1;",
            "a: 0 0 0 1 1 1 45;",
            "a: 0 0 0 1 1 l;",
            "a: 0 0 0 1 1 1 b: 0 0 0 1 1 1;",
        ] {
            assert!(box_count(damaged).is_err(), "{damaged}");
        }
    }
}
