//! The game's own models that others inherit, for a mod that does not ship them.

use super::element::Element;
use super::rotation::Rotation;

/// Entries of the form `names: box, box;`, as of Minecraft 26.1.
const TEMPLATES: &str = include_str!("templates.txt");

/// `name` is such as `block/slab`. Flat elements are left out, so some have none.
pub fn elements(name: &str) -> Option<Vec<Element>> {
    let name = name.strip_prefix("block/")?;
    let mut entries = TEMPLATES
        .split(';')
        .filter_map(|entry| entry.rsplit_once(':'));
    let (_, boxes) = entries.find(|(names, _)| names.split_whitespace().any(|own| own == name))?;
    Some(boxes.split(',').filter_map(element).collect())
}

/// Two corners; and if it is turned, the degrees about z and the origin.
fn element(text: &str) -> Option<Element> {
    let numbers: Vec<f64> = text
        .split_whitespace()
        .map_while(|number| number.parse().ok())
        .collect();
    let (&[x0, y0, z0, x1, y1, z1], turn) = numbers.split_first_chunk()?;
    let turn = turn
        .first_chunk()
        .and_then(|&[degrees, x, y, z]| Rotation::new([0.0, 0.0, degrees], [x, y, z], false));
    Some(Element {
        from: [x0, y0, z0],
        to: [x1, y1, z1],
        turns: turn.into_iter().collect(),
        ..Element::default()
    })
}
