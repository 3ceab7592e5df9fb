//! The `elements` of one Java model.

use blockshapes_runtime::__private::TickBox;

use super::ModelRequest;
use super::element::{Element, Solid, label};
use super::json::Json;
use super::rotation::Rotation;
use super::selection::{Place, Selection};
use crate::budget::Work;
use crate::limits::work;

/// `place` says where the model itself is in the file, for messages.
pub fn read(
    model: &Json,
    place: Place,
    request: &ModelRequest,
    selection: &mut Selection<'_>,
    work: &mut Work,
) -> Result<Vec<TickBox>, String> {
    let elements = model.required("elements", Json::list)?;
    let mut places = vec![place; elements.len()];
    if !selection.keeps_all() {
        model.optional("groups", |groups| {
            place_members(groups, place, &mut places, selection, work)
        })?;
    }
    let mut solid = Solid::new(request);
    for (index, (json, place)) in elements.iter().zip(places).enumerate() {
        work.charge(work::LOOKUP * (8 + json.members().map_or(0, <[_]>::len) as u64));
        if !selection.keeps(place, json.optional("name", Json::text).unwrap_or(None)) {
            continue;
        }
        let blame = |cause: String| format!("{}: {cause}", label(index, json));
        let element = read_element(json).map_err(blame)?;
        solid.add(&element, || label(index, json))?;
    }
    solid.finish()
}

/// Blockbench writes `groups` as a tree, whose leaves are indices of elements.
fn place_members(
    members: &Json,
    place: Place,
    places: &mut [Place],
    selection: &mut Selection<'_>,
    work: &mut Work,
) -> Result<(), String> {
    for member in members.list()? {
        work.charge(4 * work::LOOKUP);
        if member.members().is_ok() {
            let inner = selection.enter(place, member.optional("name", Json::text)?);
            member.optional("children", |children| {
                place_members(children, inner, places, selection, work)
            })?;
        } else if let Some(slot) = places.get_mut(member.whole_number()? as usize) {
            *slot = place;
        }
    }
    Ok(())
}

/// The rotation of a flat element is not looked at.
fn read_element(json: &Json) -> Result<Element, String> {
    let mut element = Element {
        from: json.required("from", Json::numbers)?,
        to: json.required("to", Json::numbers)?,
        ..Element::default()
    };
    if !element.is_flat() {
        element
            .turns
            .extend(json.optional("rotation", Rotation::read)?.flatten());
    }
    Ok(element)
}
