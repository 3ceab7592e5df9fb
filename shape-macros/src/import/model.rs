//! Java block models: which file of a family holds the geometry, and what that is.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use blockshapes_runtime::__private::{MAX_INPUT_BOXES, TickBox};

use super::assets::{self, Source};
use super::element::{Element, Solid};
use super::json::Json;
use super::selection::{Place, Selection};
use super::{Fault, Files, Imported, ModelRequest, blockbench, java_elements, root_transform};
use crate::budget::Work;
use crate::limits::{MAX_NESTING, work};

const COMPOSITES: [&str; 3] = [
    "forge:composite",
    "neoforge:composite",
    "porting_lib:composite",
];
/// The loaders that read `elements` as Minecraft does.
const PLAIN_LOADERS: [&str; 3] = ["minecraft:elements", "forge:elements", "neoforge:elements"];
const EMPTY_LOADERS: [&str; 3] = ["forge:empty", "neoforge:empty", "porting_lib:empty"];

/// The boxes of a model or a project. There is at least one, unless the file says that the model is empty.
pub fn read(request: &ModelRequest, files: &mut Files, work: &mut Work) -> Imported<Vec<TickBox>> {
    let written = &request.path;
    let path = Files::locate(written);
    let mut reader = Reader::new(request, &path, files, work);
    let boxes = reader
        .file(&path, &format!("`{written}`"))
        .map_err(Fault::in_file)?;
    reader.selection.check().map_err(|fault| vec![fault])?;
    match boxes.is_empty() && !reader.has_met_empty_loader {
        true => Err(Fault::in_file(format!(
            "`{written}`: the model has {}",
            reader.describe_no_volume()
        ))),
        false => Ok(boxes),
    }
}

/// Reads the models of one call.
pub struct Reader<'a> {
    request: &'a ModelRequest,
    files: &'a mut Files,
    work: &'a mut Work,
    /// Searched after a file's own `assets` folder.
    folders: Vec<PathBuf>,
    /// The files that are being read, each with the name that led to it.
    chain: Vec<(Rc<Json>, String)>,
    depth: usize,
    /// Whether the call has `loader = ignore`. The flag is also set while the reader tries out that option, before advising it.
    ignores_loaders: bool,
    pub has_met_empty_loader: bool,
    /// Whether any model or its parents have had elements, even flat ones.
    has_met_geometry: bool,
    /// Whether the last error was about a sound file, whose shape depends on a mod or on the version of Minecraft.
    is_in_doubt: bool,
    pub selection: Selection<'a>,
}

/// Where a model's JSON is.
#[derive(Clone, Copy)]
struct Origin<'a> {
    path: &'a Path,
    /// How messages name this model.
    label: &'a str,
    place: Place,
    /// The model that inherits from this one, if any does.
    heir: Option<&'a Heir<'a>>,
}

impl<'a> Origin<'a> {
    fn new(path: &'a Path, label: &'a str) -> Origin<'a> {
        Origin {
            path,
            label,
            place: Place::default(),
            heir: None,
        }
    }
}

struct Heir<'a> {
    json: &'a Json,
    heir: Option<&'a Heir<'a>>,
}

type Boxes = Result<Vec<TickBox>, String>;
/// `None` where a model gives none, which is not the same as elements with no volume.
type Geometry = Result<Option<Vec<TickBox>>, String>;

impl<'a> Reader<'a> {
    /// `entry` is the file that the call names.
    pub fn new(
        request: &'a ModelRequest,
        entry: &Path,
        files: &'a mut Files,
        work: &'a mut Work,
    ) -> Reader<'a> {
        let folders = assets::folder_of(entry)
            .into_iter()
            .chain(files.assets().iter().cloned())
            .collect();
        let selection = Selection::new(request);
        Reader {
            request,
            files,
            work,
            folders,
            chain: Vec::new(),
            depth: 0,
            ignores_loaders: request.ignores_loaders,
            has_met_empty_loader: false,
            has_met_geometry: false,
            is_in_doubt: false,
            selection,
        }
    }

    fn file(&mut self, path: &Path, label: &str) -> Boxes {
        let boxes = self.open(Origin::new(path, label), &self.request.path, true)?;
        self.has_met_geometry |= boxes.is_some();
        Ok(boxes.unwrap_or_default())
    }

    /// The model that a blockstate file names. It may have no boxes. The outer error is a fault in the files, and the
    /// inner one is for the states that use a model whose shape cannot be known.
    pub fn named(&mut self, name: &str, path: &Path, label: &str) -> Result<Boxes, String> {
        let name = self.in_todays_spelling(name, path);
        self.is_in_doubt = false;
        match self.follow(Origin::new(path, label), "model", &name, true) {
            Ok(boxes) => {
                self.has_met_geometry |= boxes.is_some();
                Ok(Ok(boxes.unwrap_or_default()))
            }
            Err(cause) if self.is_in_doubt => Ok(Err(cause)),
            Err(cause) => Err(cause),
        }
    }

    /// Is there a model of this name, for the blockstate file at `path`?
    pub fn can_find(&mut self, name: &str, path: &Path) -> bool {
        let name = self.in_todays_spelling(name, path);
        self.find(&name, path).is_ok()
    }

    /// What follows "the model has", when there are no boxes.
    pub fn describe_no_volume(&self) -> &'static str {
        match self.has_met_geometry {
            true => {
                "no volume: there is no element that is not flat, skipped or left out; write `empty` if that is meant, or declare a `box(..)`"
            }
            false => {
                "no volume: there are no elements at all, so the block is drawn in code, or is invisible; declare the shape with `box(..)`, or write `empty`"
            }
        }
    }

    /// Before 1.13, a blockstate file wrote `ns:x` for `ns:block/x`.
    fn in_todays_spelling(&mut self, name: &str, path: &Path) -> String {
        let (namespace, rest) = name.split_once(':').unwrap_or(("minecraft", name));
        let longer = format!("{namespace}:block/{rest}");
        match self.find(name, path).is_err() && self.find(&longer, path).is_ok() {
            true => longer,
            false => name.into(),
        }
    }

    fn find(&mut self, name: &str, child: &Path) -> Result<Source, String> {
        let folders: Vec<PathBuf> = assets::folder_of(child)
            .into_iter()
            .chain(self.folders.iter().cloned())
            .collect();
        self.work
            .charge(16 * work::LOOKUP * (1 + folders.len() as u64));
        assets::find(name, &folders)
    }

    /// Reads the parent of a model. Once a child has given boxes, the parent's are not `wanted`. Parents then matter only
    /// for a root transform, and may be missing.
    fn follow(&mut self, child: Origin<'_>, role: &str, name: &str, wanted: bool) -> Geometry {
        let label = format!("`{}`, {role} \"{name}\"", self.request.path);
        match self.find(name, child.path) {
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
                self.work.charge(work::TEMPLATE);
                self.template(&elements, child.place)
                    .map(Some)
                    .map_err(|cause| format!("{label}: {cause}"))
            }
            Err(cause) => Err(format!("{}: {role} \"{name}\" {cause}", child.label)),
        }
    }

    fn open(&mut self, origin: Origin<'_>, name: &str, wanted: bool) -> Geometry {
        let blame = |cause: String| format!("{}: {cause}", origin.label);
        let json = self.files.json(origin.path, self.work).map_err(blame)?;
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

    /// The boxes of a model, or `None` if neither the model nor its parents have any geometry.
    fn model(&mut self, json: &Json, origin: Origin<'_>, wanted: bool) -> Geometry {
        let blame = |cause: String| format!("{}: {cause}", origin.label);
        self.work
            .charge(work::LOOKUP * json.members().map_err(blame)?.len() as u64);
        if self.depth > MAX_NESTING {
            return Err(blame(format!(
                "the chain of parents is longer than the limit of {MAX_NESTING}"
            )));
        }
        self.work.check()?;
        if blockbench::is_project(json).map_err(blame)? {
            let read = blockbench::read(json, self.request, &mut self.selection, self.work);
            return read.map(Some).map_err(blame);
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
        let heir = Heir {
            json,
            heir: origin.heir,
        };
        let as_heir = Origin {
            heir: Some(&heir),
            ..origin
        };
        let inherited = self.follow(as_heir, "parent", parent, wanted && own.is_none())?;
        let has_empty_list = json
            .optional("elements", Json::list)
            .is_ok_and(|list| list.is_some_and(<[_]>::is_empty));
        if has_empty_list && inherited.as_ref().is_some_and(|boxes| !boxes.is_empty()) {
            self.is_in_doubt = true;
            return Err(format!(
                "{}: \"elements\" is empty, for which older versions of Minecraft draw its parent, and newer ones nothing; \
                 remove \"elements\" for the parent's shape, or write `empty`",
                origin.label
            ));
        }
        Ok(own.or(inherited))
    }

    /// The model's own geometry, or `None` if it inherits its parent's.
    fn geometry(&mut self, json: &Json, origin: Origin<'_>) -> Geometry {
        let blame = |cause: String| format!("{}: {cause}", origin.label);
        let has_elements = !json
            .optional("elements", Json::list)
            .map_err(blame)?
            .unwrap_or_default()
            .is_empty();
        let loader = read_loader(json).filter(|_| !self.ignores_loaders);
        if loader.is_some_and(|name| EMPTY_LOADERS.contains(&name)) {
            self.has_met_empty_loader = true;
            return Ok(Some(Vec::new()));
        }
        if loader.is_some_and(|name| COMPOSITES.contains(&name)) {
            return self.composite(json, origin).map(Some).map_err(|cause| match has_elements {
                true => format!("{cause}\nto take the composite's own \"elements\" in place of its children, add `loader = ignore`"),
                false => cause,
            });
        }
        if let Some(name) = loader.filter(|name| !PLAIN_LOADERS.contains(name)) {
            let cause = match has_elements {
                true => format!(
                    "the custom loader \"{name}\" may ignore or change its \"elements\"; if they are right, add `loader = ignore`, or else declare the shape with `box(..)`"
                ),
                false => format!(
                    "the geometry comes from the custom loader \"{name}\", which is not read{}",
                    self.advice_for_loader(json, origin)
                ),
            };
            self.is_in_doubt = true;
            return Err(blame(cause));
        }
        if !has_elements {
            return Ok(None);
        }
        let read = java_elements::read(
            json,
            origin.place,
            self.request,
            &mut self.selection,
            self.work,
        );
        read.map(Some).map_err(blame)
    }

    /// The advice to add `loader = ignore`, which is given only after that option has been tried.
    fn advice_for_loader(&mut self, json: &Json, origin: Origin<'_>) -> String {
        self.ignores_loaders = true;
        let inherited = self.own_or_inherited(json, origin, true);
        self.ignores_loaders = false;
        match inherited {
            Ok(Some(boxes)) if !boxes.is_empty() => {
                "; declare the shape with `box(..)`, or add `loader = ignore` to take the parent's".into()
            }
            Ok(_) => ", and no parent has elements, so there are no boxes to be had; declare the shape with `box(..)`".into(),
            Err(cause) => format!("; declare the shape with `box(..)`\nits parent cannot stand in as it is: {cause}"),
        }
    }

    /// Each child is a group, for `group` and `without`.
    fn composite(&mut self, json: &Json, origin: Origin<'_>) -> Boxes {
        let blame = |cause: String| format!("{}: {cause}", origin.label);
        let key = if json.get("parts").map_err(blame)?.is_some() {
            "parts"
        } else {
            "children"
        };
        let own = json.optional("visibility", Json::members).map_err(blame)?;
        let heirs = std::iter::successors(origin.heir, |heir| heir.heir);
        let overrides =
            heirs.filter_map(|heir| heir.json.optional("visibility", Json::members).ok()?);
        // The furthest heir comes last, and so has the last word.
        let choices = own.into_iter().chain(overrides).flatten();
        let choices: Vec<(&str, bool)> = choices
            .filter_map(|(name, choice)| Some((name.as_str(), choice.boolean().ok()?)))
            .collect();
        self.work.charge(work::LOOKUP * choices.len() as u64);
        let visibility: rustc_hash::FxHashMap<&str, bool> = choices.into_iter().collect();
        let mut boxes = Vec::new();
        for (name, child) in json.required(key, Json::members).map_err(blame)? {
            let label = format!("`{}`, child \"{name}\"", self.request.path);
            let place = self.selection.enter(origin.place, Some(name));
            self.work.charge(4 * work::LOOKUP + label.len() as u64);
            if visibility.get(name.as_str()) != Some(&false) {
                boxes.extend(
                    self.model(
                        child,
                        Origin {
                            label: &label,
                            place,
                            heir: None,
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

/// The loader's name. A loader that is marked optional counts too, since it is used whenever its mod is installed.
fn read_loader(json: &Json) -> Option<&str> {
    let loader = ["porting_lib:loader", "loader", "fabric:type"]
        .into_iter()
        .find_map(|key| json.get(key).ok()?)?;
    let name = loader.text().or_else(|_| loader.required("id", Json::text));
    Some(name.unwrap_or_default())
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
