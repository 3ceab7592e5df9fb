//! Blockbench projects, of formats 3 to 5.

use std::array::from_fn;

use blockshapes_runtime::__private::TickBox;
use rustc_hash::FxHashMap;

use super::ModelRequest;
use super::bounding_boxes::BoundingBoxes;
use super::element::{Element, Solid, label};
use super::json::Json;
use super::rotation::Rotation;
use super::selection::{Place, Selection};
use crate::budget::Work;
use crate::limits::work;

/// Elements that mark a place, and have no volume.
const MARKERS: [&str; 5] = [
    "locator",
    "null_object",
    "camera",
    "armature",
    "armature_bone",
];

/// The formats whose grid is known to have 16 units to a block: first those that run from 0 to 16, and then those that
/// are centred on x and z.
const CORNERED_FORMATS: [&str; 3] = ["java_block", "java_block_sequence", "bamo_model"];
const CENTRED_FORMATS: [&str; 9] = [
    "free",
    "bedrock",
    "bedrock_block",
    "bedrock_old",
    "modded_entity",
    "optifine_entity",
    "skin",
    "geckolib_model",
    "animated_entity_model",
];

const FACES: [&str; 6] = ["north", "east", "south", "west", "up", "down"];

pub fn is_project(json: &Json) -> Result<bool, String> {
    Ok(json.get("meta")?.is_some() && json.get("outliner")?.is_some())
}

/// What a group does to all that is in it.
#[derive(Clone, Copy)]
struct Group<'a> {
    name: &'a str,
    place: Place,
    turn: Option<Rotation>,
    is_exported: bool,
    is_asked_for: bool,
}

/// The groups that an element is in.
#[derive(Clone, Default)]
struct Ancestry<'a> {
    place: Place,
    /// The innermost last.
    turns: Vec<Rotation>,
    /// The name of the innermost group that is not exported.
    unexported: Option<&'a str>,
    /// A hitbox is often kept in a group that is not exported. If the call asks for that group, all its elements count.
    is_revealed: bool,
}

impl<'a> Ancestry<'a> {
    fn with(&self, group: Group<'a>) -> Ancestry<'a> {
        let unexported = if group.is_exported {
            self.unexported
        } else {
            Some(group.name)
        };
        Ancestry {
            place: group.place.within(self.place),
            turns: self.turns.iter().copied().chain(group.turn).collect(),
            unexported,
            is_revealed: self.is_revealed || unexported.is_some() && group.is_asked_for,
        }
    }
}

struct Project<'a, 'b> {
    selection: &'a mut Selection<'b>,
    work: &'a mut Work,
    /// The groups by uuid, from format 5 on. Each is read once, however often the outliner names it.
    groups: FxHashMap<&'a str, (&'a Json, Option<Group<'a>>)>,
    /// By uuid, the index of each element that is still to be read.
    unread: FxHashMap<&'a str, usize>,
    elements: &'a [Json],
    /// Before format 3.2, groups turned the other way about z.
    flips_z: bool,
    shift: [f64; 3],
    drawn: Solid<'a>,
    /// The artist's own hitbox. If there is any, what is drawn does not count.
    bounding_boxes: BoundingBoxes<'a>,
    is_java_block: bool,
    /// The first group that is not exported, but holds an exported element that is no plain box.
    doubtful_group: Option<&'a str>,
}

pub fn read(
    json: &Json,
    request: &ModelRequest,
    selection: &mut Selection<'_>,
    work: &mut Work,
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
        work,
        groups: list("groups")?
            .iter()
            .filter_map(|group| Some((uuid(group)?, (group, None))))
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
        drawn: Solid::new(request),
        bounding_boxes: BoundingBoxes::default(),
        is_java_block: !is_centred,
        doubtful_group: None,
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
    if !project.bounding_boxes.is_empty() {
        let boxes = project.bounding_boxes.finish(request)?;
        project.selection.note_bounding_boxes(!boxes.is_empty());
        return Ok(boxes);
    }
    project.drawn.finish().map_err(|cause| match project.doubtful_group {
        Some(group) => format!(
            "{cause}\nsuch an element is exported though its group is not; to leave out the whole group, add `without = [{group:?}]`"
        ),
        None => cause,
    })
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
        Some(format) if CORNERED_FORMATS.contains(&format) => false,
        Some(format) if CENTRED_FORMATS.contains(&format) => true,
        Some(format) => {
            return Err(format!(
                "the model format \"{format}\" is unknown, and its grid may have another origin or scale; in Blockbench, convert the \
                 project to a Java block (`java_block`) or a generic model (`free`), and fit it to that grid"
            ));
        }
        None => meta.optional("bone_rig", Json::boolean)? == Some(true),
    };
    Ok((version, is_centred))
}

fn is_exported(json: &Json) -> Result<bool, String> {
    Ok(json.optional("export", Json::boolean)?.unwrap_or(true))
}

/// Does a cube have `null` for the texture of every face? A face that has not been given a texture yet has no such key.
fn is_transparent(cube: &Json) -> bool {
    let is_cleared = |side: &&str| {
        let face = cube.required("faces", |faces| faces.required(side, Ok));
        face.is_ok_and(|face| face.is_null("texture"))
    };
    FACES.iter().all(is_cleared)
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
    /// The depth of this recursion is bounded by the depth of the JSON.
    fn read_children(
        &mut self,
        children: &'a [Json],
        ancestry: &Ancestry<'a>,
    ) -> Result<(), String> {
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
                self.charge(child, ancestry)?;
                let inner = ancestry.with(self.group(child)?);
                let children = child
                    .optional("children", Json::list)
                    .map_err(|cause| format!("\"outliner\": {cause}"))?;
                self.read_children(children.unwrap_or_default(), &inner)?;
            }
        }
        Ok(())
    }

    /// The group that an entry of the outliner is, or names.
    fn group(&mut self, entry: &'a Json) -> Result<Group<'a>, String> {
        let listed = uuid(entry).and_then(|uuid| self.groups.get_mut(uuid));
        let (json, known) = listed.map_or((entry, None), |(json, known)| (*json, Some(known)));
        if let Some(&mut Some(group)) = known {
            return Ok(group);
        }
        let name = json
            .optional("name", Json::text)
            .map_err(|cause| format!("\"outliner\": {cause}"))?;
        let blame = |cause: String| format!("group \"{}\": {cause}", name.unwrap_or_default());
        let group = Group {
            name: name.unwrap_or_default(),
            place: self.selection.enter(Place::default(), name),
            turn: read_rotation(json, self.flips_z).map_err(blame)?,
            is_exported: is_exported(json).map_err(blame)?,
            is_asked_for: self.selection.is_the_group(name),
        };
        if let Some(known) = known {
            *known = Some(group);
        }
        Ok(group)
    }

    fn read_element(&mut self, index: usize, ancestry: &Ancestry<'a>) -> Result<(), String> {
        let json = &self.elements[index];
        self.charge(json, ancestry)?;
        let label = || label(index, json);
        let blame = |cause: String| format!("{}: {cause}", label());
        let is_kept = self.selection.keeps(
            ancestry.place,
            json.optional("name", Json::text).map_err(blame)?,
        );
        let kind = json
            .optional("type", Json::text)
            .map_err(blame)?
            .unwrap_or("cube");
        // As in an export, an element's own flag counts, and not its group's.
        if !is_kept
            || MARKERS.contains(&kind)
            || !(ancestry.is_revealed || is_exported(json).map_err(blame)?)
        {
            return Ok(());
        }
        let strays = self.drawn.stray_count();
        match kind {
            "bounding_box" => self
                .bounding_boxes
                .add(index, json, self.shift)
                .map_err(blame)?,
            // The Java exporter drops such a cube, but an artist may well keep a hitbox that way.
            "cube"
                if self.is_java_block && !ancestry.place.is_asked_for() && is_transparent(json) => {
            }
            "cube" => self
                .drawn
                .add(&self.cube(json, ancestry).map_err(blame)?, label)?,
            _ => self.drawn.add_mesh(kind, label),
        }
        if self.drawn.stray_count() > strays && !ancestry.is_revealed {
            self.doubtful_group = self.doubtful_group.or(ancestry.unexported);
        }
        Ok(())
    }

    fn cube(&self, json: &Json, ancestry: &Ancestry<'a>) -> Result<Element, String> {
        let (from, to): ([f64; 3], [f64; 3]) = (
            json.required("from", Json::numbers)?,
            json.required("to", Json::numbers)?,
        );
        let inflate = json.optional("inflate", Json::number)?.unwrap_or(0.0);
        let stretch = json.optional("stretch", Json::numbers)?.unwrap_or([1.0; 3]);
        // A cube is inflated, and then stretched about its centre.
        let growth: [f64; 3] = from_fn(|axis| {
            inflate + ((to[axis] - from[axis]) / 2.0 + inflate) * (stretch[axis].abs() - 1.0)
        });
        let outer = ancestry.turns.iter().rev().copied();
        Ok(Element {
            from: from_fn(|axis| from[axis] - growth[axis]),
            to: from_fn(|axis| to[axis] + growth[axis]),
            turns: read_rotation(json, false)?
                .into_iter()
                .chain(outer)
                .collect(),
            shift: self.shift,
        })
    }

    fn charge(&mut self, json: &Json, ancestry: &Ancestry<'a>) -> Result<(), String> {
        let members = json.members().map_or(0, <[_]>::len);
        self.work
            .charge(work::LOOKUP * (8 + members + 32 * ancestry.turns.len()) as u64);
        self.work.check()
    }
}
