//! Blockbench projects, of formats 3 to 5.

use blockshapes_runtime::__private::TickBox;
use rustc_hash::FxHashMap;

use super::element::{Element, Solid, label};
use super::json::Json;
use super::rotation::Rotation;
use super::selection::{Place, Selection};
use crate::limits::{OUT_OF_WORK, work};

/// Elements that mark a place, and have no volume.
const MARKERS: [&str; 5] = [
    "locator",
    "null_object",
    "camera",
    "armature",
    "armature_bone",
];

pub fn is_project(json: &Json) -> Result<bool, String> {
    Ok(json.get("meta")?.is_some() && json.get("outliner")?.is_some())
}

/// The groups that an element is in.
#[derive(Clone, Default)]
struct Ancestry {
    place: Place,
    /// The innermost last.
    turns: Vec<Rotation>,
    is_hidden: bool,
    /// A hitbox is often kept in a group that is not exported. If it is asked for, all of it counts.
    is_revealed: bool,
}

struct Project<'a, 'b> {
    selection: &'a mut Selection<'b>,
    spent: &'a mut u64,
    /// By uuid, from format 5 on.
    groups: FxHashMap<&'a str, &'a Json>,
    /// By uuid, the index of each element that is still to be read.
    unread: FxHashMap<&'a str, usize>,
    elements: &'a [Json],
    /// Before format 3.2, groups turned the other way about z.
    flips_z: bool,
    shift: [f64; 3],
    solid: Solid,
}

pub fn read(
    json: &Json,
    solid: Solid,
    selection: &mut Selection<'_>,
    spent: &mut u64,
) -> Result<Vec<TickBox>, String> {
    let (version, is_centred) = json.required("meta", read_meta)?;
    let list = |key: &str| {
        json.optional(key, Json::list)
            .map(Option::unwrap_or_default)
    };
    let elements = json
        .optional("elements", Json::list)?
        .map_or_else(|| list("cubes"), Ok)?;
    let mut project = Project {
        selection,
        spent,
        groups: list("groups")?
            .iter()
            .filter_map(|group| Some((uuid(group)?, group)))
            .collect(),
        unread: elements
            .iter()
            .zip(0..)
            .filter_map(|(element, index)| Some((uuid(element)?, index)))
            .collect(),
        elements,
        flips_z: version < [3, 2],
        shift: if is_centred {
            [8.0, 0.0, 8.0]
        } else {
            [0.0; 3]
        },
        solid,
    };
    let named: Vec<usize> = project.unread.values().copied().collect();
    let mut is_loose = vec![true; elements.len()];
    project.read_children(list("outliner")?, &Ancestry::default())?;
    // Blockbench puts an element that is in no group at the top.
    named.into_iter().for_each(|index| is_loose[index] = false);
    project
        .unread
        .values()
        .for_each(|&index| is_loose[index] = true);
    for index in (0..elements.len()).filter(|&index| is_loose[index]) {
        project.read_element(index, &Ancestry::default())?;
    }
    project.solid.finish()
}

fn uuid(json: &Json) -> Option<&str> {
    json.optional("uuid", Json::text).ok()?
}

/// The version of the format, and whether x and z run from -8 to 8.
fn read_meta(meta: &Json) -> Result<([u32; 2], bool), String> {
    let text = meta.required("format_version", Json::text)?;
    let mut numbers = text.split('.').map(|number| number.parse().unwrap_or(0));
    let version = [(); 2].map(|()| numbers.next().unwrap_or(0));
    if !(3..=5).contains(&version[0]) {
        return Err(format!(
            "the project's format is \"{text}\", and only 3 to 5 are read; save it in Blockbench 4 or 5"
        ));
    }
    let is_centred = match meta.optional("model_format", Json::text)? {
        Some(format) => format != "java_block",
        None => meta.optional("bone_rig", Json::boolean)? == Some(true),
    };
    Ok((version, is_centred))
}

fn is_exported(json: &Json) -> Result<bool, String> {
    Ok(json.optional("export", Json::boolean)?.unwrap_or(true))
}

fn read_rotation(json: &Json, flips_z: bool) -> Result<Option<Rotation>, String> {
    let [x, y, z] = json
        .optional("rotation", Json::numbers)?
        .unwrap_or_default();
    let origin = json.optional("origin", Json::numbers)?.unwrap_or_default();
    let rescale = json.optional("rescale", Json::boolean)?.unwrap_or(false);
    Ok(Rotation::new(
        [x, y, if flips_z { -z } else { z }],
        origin,
        rescale,
    ))
}

impl<'a> Project<'a, '_> {
    /// The depth is bounded by that of the JSON.
    fn read_children(&mut self, children: &'a [Json], ancestry: &Ancestry) -> Result<(), String> {
        for child in children {
            // An element that has children of its own is written like a group.
            if let Some(index) = child
                .text()
                .ok()
                .or_else(|| uuid(child))
                .and_then(|uuid| self.unread.remove(uuid))
            {
                self.read_element(index, ancestry)?;
            }
            if child.text().is_err() {
                let group = uuid(child)
                    .and_then(|uuid| self.groups.get(uuid).copied())
                    .unwrap_or(child);
                self.charge(group, ancestry)?;
                let name = group
                    .optional("name", Json::text)
                    .map_err(|cause| format!("\"outliner\": {cause}"))?;
                let blame =
                    |cause: String| format!("group \"{}\": {cause}", name.unwrap_or_default());
                let inner = self.enter(group, name, ancestry).map_err(blame)?;
                self.read_children(
                    child
                        .optional("children", Json::list)
                        .map_err(blame)?
                        .unwrap_or_default(),
                    &inner,
                )?;
            }
        }
        Ok(())
    }

    fn enter(
        &mut self,
        group: &Json,
        name: Option<&str>,
        outer: &Ancestry,
    ) -> Result<Ancestry, String> {
        let mut inner = outer.clone();
        inner.place = self.selection.enter(outer.place, name);
        inner.turns.extend(read_rotation(group, self.flips_z)?);
        inner.is_hidden |= !is_exported(group)?;
        inner.is_revealed |= inner.is_hidden && self.selection.is_the_group(name);
        Ok(inner)
    }

    fn read_element(&mut self, index: usize, ancestry: &Ancestry) -> Result<(), String> {
        let json = &self.elements[index];
        self.charge(json, ancestry)?;
        let element = self
            .element(json, ancestry)
            .map_err(|cause| format!("{}: {cause}", label(index, json)))?;
        element.map_or(Ok(()), |element| {
            self.solid.add(&element, || label(index, json))
        })
    }

    /// `None` for one that is left out.
    fn element(&mut self, json: &Json, ancestry: &Ancestry) -> Result<Option<Element>, String> {
        let is_kept = self
            .selection
            .keeps(ancestry.place, json.optional("name", Json::text)?);
        let is_shown = ancestry.is_revealed || (!ancestry.is_hidden && is_exported(json)?);
        let kind = json.optional("type", Json::text)?.unwrap_or("cube");
        if !is_kept || !is_shown || MARKERS.contains(&kind) {
            return Ok(None);
        } else if kind != "cube" {
            return Err(format!(
                "it is a {kind}, and a hitbox is made of cubes; leave it out with `without = [..]`, or pick the cubes with `group = ..`"
            ));
        }
        let inflate = json.optional("inflate", Json::number)?.unwrap_or(0.0);
        let outer = ancestry.turns.iter().rev().copied();
        Ok(Some(Element {
            from: json.required("from", Json::numbers)?.map(|at| at - inflate),
            to: json.required("to", Json::numbers)?.map(|at| at + inflate),
            turns: read_rotation(json, false)?
                .into_iter()
                .chain(outer)
                .collect(),
            shift: self.shift,
        }))
    }

    fn charge(&mut self, json: &Json, ancestry: &Ancestry) -> Result<(), String> {
        *self.spent += work::LOOKUP
            * (8 + json.members().map_or(0, <[_]>::len) + 32 * ancestry.turns.len()) as u64;
        if *self.spent > work::LIMIT {
            Err(OUT_OF_WORK.into())
        } else {
            Ok(())
        }
    }
}
