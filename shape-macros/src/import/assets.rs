//! Where the name of a model leads: `namespace:block/name` is `assets/namespace/models/block/name.json`.

use std::path::{Component, Path, PathBuf};

use super::element::Element;
use super::templates;

pub enum Source {
    File(PathBuf),
    Template(Vec<Element>),
}

/// The `assets` folder that a model or a blockstate file is in.
pub fn folder_of(file: &Path) -> Option<PathBuf> {
    let is_named = |path: &Path, name: &str| path.file_name().is_some_and(|own| own == name);
    let above = |file: &Path| {
        let kinds = file
            .ancestors()
            .skip(1)
            .filter(|folder| is_named(folder, "models") || is_named(folder, "blockstates"));
        let mut candidates = kinds.filter_map(|kind| kind.parent()?.parent());
        candidates
            .find(|assets| is_named(assets, "assets"))
            .map(Path::to_path_buf)
    };
    // The path as written comes first, since a model may be a link to a file kept elsewhere.
    let resolved = || above(&file.canonicalize().ok()?);
    match file.components().any(|part| part == Component::ParentDir) {
        true => resolved().or_else(|| above(file)),
        false => above(file).or_else(resolved),
    }
}

/// The first of `folders` that has the model wins, and Minecraft's templates come last. The complaint
/// follows the model's name.
pub fn find(name: &str, folders: &[PathBuf]) -> Result<Source, String> {
    let (namespace, rest) = name.split_once(':').unwrap_or(("minecraft", name));
    let relative = PathBuf::from(format!("{namespace}/models/{rest}.json"));
    if !relative
        .components()
        .all(|part| matches!(part, Component::Normal(_)))
    {
        return Err("not found: it is not a name such as \"namespace:block/name\"".into());
    }
    if let Some(path) = folders
        .iter()
        .map(|folder| folder.join(&relative))
        .find(|path| path.exists())
    {
        return Ok(Source::File(path));
    }
    if namespace == "minecraft" {
        if let Some(elements) = templates::elements(rest)? {
            return Ok(Source::Template(elements));
        } else if templates::is_drawn_in_code(rest) {
            return Err("has no boxes to be had: Minecraft draws it in code; declare the shape with `box(..)`".into());
        } else if templates::is_bed_or_sign(rest) {
            return Err("is no template: up to 26.1 Minecraft draws beds and signs in code, so declare the shape with `box(..)`; \
                from 26.2 they are models, so copy the file into your assets, or name its template, such as `block/template_wall_sign`".into());
        }
    }
    let relative = relative.display();
    let missing = match folders.is_empty() {
        true => format!(
            "not found: it would be `assets/{relative}`, but this file is not under `assets/<namespace>/models/`; name the folder with `#![assets = [..]]`"
        ),
        false => format!(
            "not found: there is no `assets/{relative}`; copy it there, add its `assets` folder with `#![assets = [..]]`, or declare the shape with `box(..)`"
        ),
    };
    Err(match namespace {
        "minecraft" => format!(
            "{missing}\nmany of Minecraft's models have no volume, such as those of flat plants; if this is one, copying it will not help, so write `empty` or a `box(..)`"
        ),
        _ => missing,
    })
}
