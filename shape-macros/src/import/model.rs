//! Java block models, as Blockbench exports them: which file of a family holds the elements.

use std::path::{Component, Path, PathBuf};
use std::rc::Rc;

use blockshapes_runtime::__private::TickBox;

use super::element::{self, Options};
use super::json::Json;
use super::{Fault, Files, Imported, Request};
use crate::limits::{MAX_NESTING, work};

/// A file in the chain of parents.
struct Member {
    path: PathBuf,
    json: Rc<Json>,
    /// How messages name it.
    label: String,
}

/// The boxes of a model. There is at least one.
pub fn read(request: &Request, files: &mut Files, spent: &mut u64) -> Imported<Vec<TickBox>> {
    let parameter = "file";
    inherited_boxes(
        request.argument(parameter),
        Options::of(request),
        files,
        spent,
    )
    .map_err(|message| vec![Fault { parameter, message }])
}

fn inherited_boxes(
    written: &str,
    options: Options,
    files: &mut Files,
    spent: &mut u64,
) -> Result<Vec<TickBox>, String> {
    let label = format!("`{written}`");
    let path = Files::locate(written);
    let json = files
        .json(&path, spent)
        .map_err(|cause| format!("{label}: {cause}"))?;
    let mut member = Member { path, json, label };
    let mut names: Vec<String> = vec![written.into()];
    let mut seen: Vec<Rc<Json>> = Vec::new();
    let mut boxes = None;
    // Once the elements are found, parents matter only for a root transform, and may be missing.
    loop {
        let blame = |cause: String| format!("{}: {cause}", member.label);
        *spent += work::LOOKUP * member.json.members().map_err(blame)?.len() as u64;
        check_no_hidden_geometry(&member.json).map_err(blame)?;
        if boxes.is_none() {
            boxes = own_boxes(&member.json, options, spent).map_err(blame)?;
        }
        let parent = member.json.optional("parent", Json::text).map_err(blame)?;
        let Some(name) = parent.filter(|name| !name.is_empty()) else {
            return boxes.ok_or_else(|| blame("the model has no volume: it has no elements and no parent; write `empty` if that is meant".into()));
        };
        let path = match locate_parent(&member.path, name) {
            Ok(path) => path,
            Err(cause) => {
                return boxes.ok_or_else(|| blame(format!("parent \"{name}\" not found: {cause}")));
            }
        };
        let label = format!("`{written}`, parent \"{name}\"");
        let json = files
            .json(&path, spent)
            .map_err(|cause| format!("{label}: {cause}"))?;
        names.push(name.into());
        seen.push(member.json.clone());
        if seen.iter().any(|earlier| Rc::ptr_eq(earlier, &json)) {
            return Err(blame(format!(
                "the parents are circular: {}",
                names.join(" -> ")
            )));
        }
        if seen.len() > MAX_NESTING {
            return Err(blame(format!(
                "the chain of parents is longer than the limit of {MAX_NESTING}"
            )));
        }
        member = Member { path, json, label };
    }
}

fn check_no_hidden_geometry(json: &Json) -> Result<(), String> {
    if json.get("minecraft:geometry")?.is_some()
        || (json.get("meta")?.is_some() && json.get("outliner")?.is_some())
    {
        return Err(
            "this is a Bedrock model or a Blockbench project; export it as a Java Block/Item model"
                .into(),
        );
    }
    match json.get("transform")? {
        Some(transform) if !is_identity(transform) => {
            Err("a root \"transform\" moves the elements, and is not read; apply it to them, or remove it and use the shape methods".into())
        }
        _ => Ok(()),
    }
}

fn is_identity(transform: &Json) -> bool {
    let is_neutral = |(key, value): &(String, Json)| match key.as_str() {
        "origin" => true,
        "translation" => value.numbers() == Ok([0.0; 3]),
        "rotation" => {
            value.numbers() == Ok([0.0; 3]) || value.numbers() == Ok([0.0, 0.0, 0.0, 1.0])
        }
        "scale" => value.numbers() == Ok([1.0; 3]) || value.number() == Ok(1.0),
        _ => false,
    };
    transform.text() == Ok("identity")
        || transform
            .members()
            .is_ok_and(|members| members.iter().all(is_neutral))
}

/// `None` if the file leaves its elements to its parent.
fn own_boxes(
    json: &Json,
    options: Options,
    spent: &mut u64,
) -> Result<Option<Vec<TickBox>>, String> {
    let elements = json.optional("elements", Json::list)?.unwrap_or_default();
    if !elements.is_empty() {
        return element::boxes(elements, options, spent).map(Some);
    }
    match json.get("loader")?.or(json.get("fabric:type")?) {
        Some(loader) => {
            let name = loader
                .text()
                .map_or(String::new(), |name| format!(" \"{name}\""));
            Err(format!(
                "the geometry comes from the custom loader{name}, which is not read; declare the shape with `box(..)`"
            ))
        }
        None => Ok(None),
    }
}

/// `namespace:block/name` is `assets/namespace/models/block/name.json`, in the child's `assets`.
fn locate_parent(child: &Path, name: &str) -> Result<PathBuf, String> {
    let (namespace, rest) = name.split_once(':').unwrap_or(("minecraft", name));
    let relative = PathBuf::from(format!("{namespace}/models/{rest}.json"));
    if !relative
        .components()
        .all(|part| matches!(part, Component::Normal(_)))
    {
        return Err("it is not a name such as \"namespace:block/name\"".into());
    }
    let is_named = |path: &Path, name: &str| path.file_name().is_some_and(|own| own == name);
    let assets_of = |child: &Path| {
        let folders = child
            .ancestors()
            .skip(1)
            .filter(|folder| is_named(folder, "models"));
        folders
            .filter_map(|models| models.parent()?.parent())
            .find(|assets| is_named(assets, "assets"))
            .map(Path::to_path_buf)
    };
    // The path as written comes first, since a model may be a link to a file kept elsewhere.
    let has_detour = child.components().any(|part| part == Component::ParentDir);
    let resolved = || assets_of(&child.canonicalize().ok()?);
    let assets = if has_detour {
        resolved().or_else(|| assets_of(child))
    } else {
        assets_of(child).or_else(resolved)
    };
    match assets.map(|assets| assets.join(&relative)) {
        Some(path) if path.exists() => Ok(path),
        Some(_) => Err(format!(
            "there is no `assets/{}`; copy it there, or declare the shape with `box(..)`",
            relative.display()
        )),
        None => Err(format!(
            "it would be `assets/{}`, but this file is not under `assets/<namespace>/models/`",
            relative.display()
        )),
    }
}
