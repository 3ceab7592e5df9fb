//! Java block models: which file of a family holds the geometry, and what that is.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use blockshapes_runtime::__private::{MAX_INPUT_BOXES, TickBox};

use super::assets::{self, Source};
use super::element::{Element, Solid, label};
use super::json::Json;
use super::rotation::{Rotation, null_angle};
use super::selection::{Place, Selection};
use super::{Fault, Files, Imported, Request, blockbench, root_transform};
use crate::limits::{MAX_NESTING, OUT_OF_WORK, work};

const COMPOSITES: [&str; 3] = [
    "forge:composite",
    "neoforge:composite",
    "porting_lib:composite",
];
/// These read `elements` as the game does.
const PLAIN_LOADERS: [&str; 3] = ["minecraft:elements", "forge:elements", "neoforge:elements"];

pub const NO_VOLUME: &str = "no volume: there is no element that is not flat, skipped or left out; write `empty` if that is meant, or declare a `box(..)`";

/// The boxes of a model or a project. There is at least one.
pub fn read(request: &Request, files: &mut Files, spent: &mut u64) -> Imported<Vec<TickBox>> {
    let written = request.argument("file");
    let path = Files::locate(written);
    let mut reader = Reader::new(request, &path, files, spent);
    let boxes = reader
        .file(&path, &format!("`{written}`"))
        .map_err(Fault::in_file)?;
    reader.selection.check().map_err(|fault| vec![fault])?;
    match boxes.is_empty() {
        true => Err(Fault::in_file(format!(
            "`{written}`: the model has {NO_VOLUME}"
        ))),
        false => Ok(boxes),
    }
}

/// Reads the models of one call.
pub struct Reader<'a> {
    request: &'a Request,
    files: &'a mut Files,
    spent: &'a mut u64,
    /// Searched after a file's own `assets` folder.
    folders: Vec<PathBuf>,
    /// The files that are being read, each with the name that led to it.
    chain: Vec<(Rc<Json>, String)>,
    depth: usize,
    pub selection: Selection<'a>,
}

/// Where a model's JSON is.
#[derive(Clone, Copy)]
struct Origin<'a> {
    path: &'a Path,
    /// How messages name it.
    label: &'a str,
    place: Place,
}

type Boxes = Result<Vec<TickBox>, String>;
/// `None` where a model gives none, which is not the same as elements with no volume.
type Geometry = Result<Option<Vec<TickBox>>, String>;

impl<'a> Reader<'a> {
    /// `entry` is the file that the call names.
    pub fn new(
        request: &'a Request,
        entry: &Path,
        files: &'a mut Files,
        spent: &'a mut u64,
    ) -> Reader<'a> {
        let folders = assets::folder_of(entry)
            .into_iter()
            .chain(files.assets().iter().cloned())
            .collect();
        let selection = Selection::new(request);
        Reader {
            request,
            files,
            spent,
            folders,
            chain: Vec::new(),
            depth: 0,
            selection,
        }
    }

    fn file(&mut self, path: &Path, label: &str) -> Boxes {
        let origin = Origin {
            path,
            label,
            place: Place::default(),
        };
        let boxes = self.open(origin, self.request.argument("file"), true)?;
        Ok(boxes.unwrap_or_default())
    }

    /// The model that a blockstate file names. It may have no boxes.
    pub fn named(&mut self, name: &str, path: &Path, label: &str) -> Boxes {
        let origin = Origin {
            path,
            label,
            place: Place::default(),
        };
        Ok(self
            .follow(origin, "model", name, true)?
            .unwrap_or_default())
    }

    /// Once the boxes are found they are no longer `wanted`. Parents then matter only for a root
    /// transform, and may be missing.
    fn follow(&mut self, child: Origin<'_>, role: &str, name: &str, wanted: bool) -> Geometry {
        let folders: Vec<PathBuf> = assets::folder_of(child.path)
            .into_iter()
            .chain(self.folders.iter().cloned())
            .collect();
        *self.spent += 16 * work::LOOKUP * (1 + folders.len() as u64);
        let label = format!("`{}`, {role} \"{name}\"", self.request.argument("file"));
        match assets::find(name, &folders) {
            Ok(Source::File(path)) => self.open(
                Origin {
                    path: &path,
                    label: &label,
                    ..child
                },
                name,
                wanted,
            ),
            _ if !wanted => Ok(None),
            Ok(Source::Template(elements)) => {
                *self.spent += work::TEMPLATE;
                self.template(&elements, child.place)
                    .map(Some)
                    .map_err(|cause| format!("{label}: {cause}"))
            }
            Err(cause) => Err(format!("{}: {role} \"{name}\" {cause}", child.label)),
        }
    }

    fn open(&mut self, origin: Origin<'_>, name: &str, wanted: bool) -> Geometry {
        let blame = |cause: String| format!("{}: {cause}", origin.label);
        let json = self.files.json(origin.path, self.spent).map_err(blame)?;
        if self
            .chain
            .iter()
            .any(|(earlier, _)| Rc::ptr_eq(earlier, &json))
        {
            let names: Vec<&str> = self
                .chain
                .iter()
                .map(|(_, name)| name.as_str())
                .chain([name])
                .collect();
            return Err(blame(format!(
                "the parents are circular: {}",
                names.join(" -> ")
            )));
        }
        self.chain.push((json.clone(), name.into()));
        let boxes = self.model(&json, origin, wanted);
        self.chain.pop();
        boxes
    }

    /// `None` if neither it nor its parents have any geometry.
    fn model(&mut self, json: &Json, origin: Origin<'_>, wanted: bool) -> Geometry {
        let blame = |cause: String| format!("{}: {cause}", origin.label);
        *self.spent += work::LOOKUP * json.members().map_err(blame)?.len() as u64;
        if self.depth > MAX_NESTING {
            return Err(blame(format!(
                "the chain of parents is longer than the limit of {MAX_NESTING}"
            )));
        } else if *self.spent > work::LIMIT {
            return Err(OUT_OF_WORK.into());
        } else if blockbench::is_project(json).map_err(blame)? {
            return blockbench::read(
                json,
                Solid::new(self.request),
                &mut self.selection,
                self.spent,
            )
            .map(Some)
            .map_err(blame);
        }
        check_format(json).map_err(blame)?;
        self.depth += 1;
        let boxes = self.own_or_inherited(json, origin, wanted);
        self.depth -= 1;
        boxes
    }

    fn own_or_inherited(&mut self, json: &Json, origin: Origin<'_>, wanted: bool) -> Geometry {
        let own = if wanted {
            self.geometry(json, origin)?
        } else {
            None
        };
        let parent = json
            .optional("parent", Json::text)
            .map_err(|cause| format!("{}: {cause}", origin.label))?;
        let Some(parent) = parent.filter(|name| !name.is_empty()) else {
            return Ok(own);
        };
        let inherited = self.follow(origin, "parent", parent, wanted && own.is_none())?;
        let has_empty_list = json
            .optional("elements", Json::list)
            .is_ok_and(|list| list.is_some_and(<[_]>::is_empty));
        if has_empty_list && inherited.as_ref().is_some_and(|boxes| !boxes.is_empty()) {
            self.files.warn(format!("{}: \"elements\" is empty, so this is its parent's shape, but newer versions of the game draw nothing; remove \"elements\", or write `empty`", origin.label));
        }
        Ok(own.or(inherited))
    }

    /// `None` if the model leaves that to its parent.
    fn geometry(&mut self, json: &Json, origin: Origin<'_>) -> Geometry {
        let blame = |cause: String| format!("{}: {cause}", origin.label);
        let has_elements = !json
            .optional("elements", Json::list)
            .map_err(blame)?
            .unwrap_or_default()
            .is_empty();
        let is_ignored = self.request.argument("loader") == "ignore";
        let (loader, is_optional) = read_loader(json).filter(|_| !is_ignored).unzip();
        if loader.is_some_and(|name| COMPOSITES.contains(&name)) {
            match self.composite(json, origin) {
                // The warning below covers it.
                Err(_) if has_elements => {}
                united => return united.map(Some),
            }
        }
        if let Some(name) =
            loader.filter(|name| is_optional != Some(true) && !PLAIN_LOADERS.contains(name))
        {
            if !has_elements {
                return Err(blame(format!(
                    "the geometry comes from the custom loader \"{name}\", which is not read; declare the shape with `box(..)`, or add `loader = ignore` to take the parent's"
                )));
            }
            self.files.warn(blame(format!("this is the shape of its \"elements\", which the custom loader \"{name}\" may ignore or change; if they are right, add `loader = ignore`")));
        }
        has_elements
            .then(|| self.elements(json, origin).map_err(blame))
            .transpose()
    }

    /// Each child is a group, for `group` and `without`.
    fn composite(&mut self, json: &Json, origin: Origin<'_>) -> Boxes {
        let blame = |cause: String| format!("{}: {cause}", origin.label);
        let key = if json.get("parts").map_err(blame)?.is_some() {
            "parts"
        } else {
            "children"
        };
        let visibility = json
            .optional("visibility", Json::members)
            .map_err(blame)?
            .unwrap_or_default();
        let hidden = visibility
            .iter()
            .filter(|(_, is_visible)| *is_visible == Json::Bool(false));
        let hidden: rustc_hash::FxHashSet<&String> = hidden.map(|(name, _)| name).collect();
        let mut boxes = Vec::new();
        for (name, child) in json.required(key, Json::members).map_err(blame)? {
            let label = format!("`{}`, child \"{name}\"", self.request.argument("file"));
            let place = self.selection.enter(origin.place, Some(name));
            *self.spent += 4 * work::LOOKUP + label.len() as u64;
            if !hidden.contains(name) {
                boxes.extend(
                    self.model(
                        child,
                        Origin {
                            label: &label,
                            place,
                            ..origin
                        },
                        true,
                    )?
                    .unwrap_or_default(),
                );
            }
            if boxes.len() > MAX_INPUT_BOXES {
                return Err(blame(format!(
                    "its children have more than the limit of {MAX_INPUT_BOXES} boxes"
                )));
            }
        }
        Ok(boxes)
    }

    fn elements(&mut self, json: &Json, origin: Origin<'_>) -> Boxes {
        let elements = json.required("elements", Json::list)?;
        let mut places = vec![origin.place; elements.len()];
        if !self.selection.keeps_all() {
            json.optional("groups", |groups| {
                self.place_members(groups, origin.place, &mut places)
            })?;
        }
        let mut solid = Solid::new(self.request);
        for (index, (json, place)) in elements.iter().zip(places).enumerate() {
            *self.spent += work::LOOKUP * (8 + json.members().map_or(0, <[_]>::len) as u64);
            if !self
                .selection
                .keeps(place, json.optional("name", Json::text).unwrap_or(None))
            {
                continue;
            }
            let element =
                read_element(json).map_err(|cause| format!("{}: {cause}", label(index, json)))?;
            let rotation = json
                .get("rotation")
                .unwrap_or(None)
                .filter(|_| !element.is_flat());
            if let Some(doubt) = rotation.and_then(null_angle) {
                self.files
                    .warn(format!("{}: {}: {doubt}", origin.label, label(index, json)));
            }
            solid.add(&element, || label(index, json))?;
        }
        solid.finish()
    }

    /// Blockbench writes `groups` as a tree, whose leaves are indices of elements.
    fn place_members(
        &mut self,
        members: &Json,
        place: Place,
        places: &mut [Place],
    ) -> Result<(), String> {
        for member in members.list()? {
            *self.spent += 4 * work::LOOKUP;
            if member.members().is_ok() {
                let inner = self
                    .selection
                    .enter(place, member.optional("name", Json::text)?);
                member.optional("children", |children| {
                    self.place_members(children, inner, places)
                })?;
            } else if let Some(slot) = places.get_mut(member.whole_number()? as usize) {
                *slot = place;
            }
        }
        Ok(())
    }

    fn template(&mut self, elements: &[Element], place: Place) -> Boxes {
        let mut solid = Solid::new(self.request);
        for (index, element) in elements
            .iter()
            .enumerate()
            .filter(|_| self.selection.keeps(place, None))
        {
            solid.add(element, || format!("element {index}"))?;
        }
        solid.finish()
    }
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

/// Its name, and whether the model is meant to do without it too.
fn read_loader(json: &Json) -> Option<(&str, bool)> {
    let loader = ["loader", "fabric:type"]
        .into_iter()
        .find_map(|key| json.get(key).ok()?)?;
    let name = loader.text().or_else(|_| loader.required("id", Json::text));
    Some((
        name.unwrap_or_default(),
        loader.optional("optional", Json::boolean) == Ok(Some(true)),
    ))
}

fn check_format(json: &Json) -> Result<(), String> {
    let has = |key: &str| json.get(key).is_ok_and(|value| value.is_some());
    if has("minecraft:geometry") {
        Err("this is a Bedrock model; open it in Blockbench, and save it as a project".into())
    } else if (has("variants") || has("multipart")) && !has("elements") && !has("parent") {
        Err("this is a blockstate file; write `blockstate(..)` in place of `model(..)`, in a block that has its properties".into())
    } else if json
        .get("transform")?
        .is_some_and(|transform| !root_transform::is_identity(transform))
    {
        Err("a root \"transform\" moves the elements, and is not read; apply it to them, or remove it and use the shape methods".into())
    } else {
        Ok(())
    }
}
