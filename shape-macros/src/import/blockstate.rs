//! Blockstate files: which models a block is drawn with, in which states.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::conditions::{read_key, read_when};
use super::json::Json;
use super::model::Reader;
use super::rotation::{AXES, check_angles, right_angle};
use super::{
    BlockstateFile, BlockstateRequest, Case, Cases, Condition, Drawing, Fault, Files, Imported,
};
use crate::budget::Work;
use crate::limits::work;
use crate::wording::number;

const COMPOSITES: [&str; 2] = ["neoforge:composite", "fabric:composite"];
/// The keys of a variant that Minecraft or a loader's `type` gives a meaning.
const KNOWN_KEYS: [&str; 8] = [
    "model",
    "x",
    "y",
    "z",
    "uvlock",
    "weight",
    "type",
    "fabric:type",
];
/// How many unknown keys a message names.
const MOST_KEYS: usize = 8;
const AVOID: &str =
    "declare the shape with `box(..)`, as in `if .. { box(..) } else { blockstate(..) }`";

pub fn read(
    BlockstateRequest {
        models: request,
        ignored_keys,
        ..
    }: &BlockstateRequest,
    files: &mut Files,
    work: &mut Work,
) -> Imported<BlockstateFile> {
    let (path, label) = (Files::locate(&request.path), format!("`{}`", request.path));
    let blame = |cause: String| Fault::in_file(format!("{label}: {cause}"));
    let json = files.json(&path, work).map_err(blame)?;
    let mut found = Findings {
        ignores_types: request.ignores_loaders,
        ignored_keys: ignored_keys.iter().map(String::as_str).collect(),
        ..Findings::default()
    };
    if json.get("forge_marker").map_err(blame)?.is_some() {
        return Err(blame("this is Forge's old blockstate format, which is not read; use `model(..)` and the shape methods".into()));
    }
    let cases = found.cases(&json).map_err(blame)?;
    if let Some(name) = json
        .optional("neoforge:definition_type", Json::text)
        .map_err(blame)?
    {
        let advice = match cases {
            None => Some("there are no boxes to be had; declare the shape with `box(..)`"),
            Some(_) if request.ignores_loaders => None,
            Some(_) => Some(
                "that may ignore its models, or turn them differently; if they are right, add `loader = ignore`",
            ),
        };
        if let Some(advice) = advice {
            return Err(blame(format!(
                "the file is handed to the custom loader \"{name}\", and {advice}"
            )));
        }
    }
    let cases = cases.ok_or_else(|| {
        blame(
            "it has neither \"variants\" nor \"multipart\"; for a model, write `model(..)`".into(),
        )
    })?;

    work.charge(work::MESSAGE * found.models.len() as u64);
    work.check().map_err(blame)?;
    let mut reader = Reader::new(request, &path, files, work);
    let mut models = Vec::new();
    for &model in &found.models {
        let refusal = |cause: String| Err(format!("{label}: {cause}"));
        models.push(match model {
            Model::Plain(name) => reader.named(name, &path, &label).map_err(Fault::in_file)?,
            Model::WithUnknownKeys => refusal(describe_unknown(&found.unknown_keys, ignored_keys)),
            Model::Custom { kind, name: None } => refusal(format!(
                "a mod's code draws the type \"{kind}\", so there are no boxes to be had; {AVOID}"
            )),
            Model::Custom { kind, name: Some(name) } if !reader.can_find(name, &path) => refusal(format!(
                "a mod's code draws the type \"{kind}\", and its model \"{name}\" is no file, so there are no boxes to be had; {AVOID}"
            )),
            Model::Custom { name: Some(name), .. } if request.ignores_loaders => {
                reader.named(name, &path, &label).map_err(Fault::in_file)?
            }
            Model::Custom { kind, name: Some(name) } => refusal(format!(
                "the custom type \"{kind}\" may ignore or change its model \"{name}\", and the mod may turn it differently too; \
                 if Minecraft's reading is right, add `loader = ignore`, or else {AVOID}"
            )),
        });
    }
    // A name that the call gives may be in a model that was not read.
    if models.iter().all(Result::is_ok) {
        reader.selection.check().map_err(|fault| vec![fault])?;
        if models.iter().flatten().all(Vec::is_empty) && !reader.has_met_empty_loader {
            return Err(blame(match found.ignored_type {
                Some(name) => format!(
                    "a mod's code draws the type \"{name}\", so there are no boxes to be had; declare the shape with `box(..)`"
                ),
                None => format!("its models have {}", reader.describe_no_volume()),
            }));
        }
    }
    Ok(BlockstateFile { models, cases })
}

/// What a variant or a part says to draw, apart from its turns.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Model<'a> {
    Plain(&'a str),
    /// A `type` that a mod's code draws, and the model that it names.
    Custom {
        kind: &'a str,
        name: Option<&'a str>,
    },
    /// Any model beside which there is a key that only a mod could read.
    WithUnknownKeys,
}

/// What turns up while the cases are read. The depth of that is bounded by the JSON's.
#[derive(Default)]
struct Findings<'a> {
    ignores_types: bool,
    ignored_keys: FxHashSet<&'a str>,
    unknown_keys: BTreeSet<&'a str>,
    /// The distinct models, in the order that they come up.
    models: Vec<Model<'a>>,
    indices: FxHashMap<Model<'a>, usize>,
    /// The first type with no model that `loader = ignore` has made empty.
    ignored_type: Option<&'a str>,
}

impl<'a> Findings<'a> {
    /// `None` if the object has neither variants nor parts.
    fn cases(&mut self, json: &'a Json) -> Result<Option<Cases>, String> {
        let variants = json.optional("variants", Json::members)?;
        let parts = json.optional("multipart", Json::list)?;
        if variants.is_none() && parts.is_none() {
            return Ok(None);
        }
        let placed = variants
            .unwrap_or_default()
            .iter()
            .filter(|(key, _)| key != "inventory");
        let variant = |(key, drawing): &'a (String, Json)| {
            self.case(format!("variant \"{key}\""), |found| {
                Ok((found.drawing(drawing)?, read_key(key)?))
            })
        };
        let variants = placed.map(variant).collect::<Result<_, _>>()?;
        let mut part = |(index, part): (usize, &'a Json)| {
            self.case(format!("part {index}"), |found| {
                let drawing = found.drawing(part.required("apply", Ok)?)?;
                let when = part.optional("when", read_when)?;
                Ok((drawing, when.unwrap_or(Condition::All(Vec::new()))))
            })
        };
        let parts = parts
            .map(|parts| parts.iter().enumerate().map(&mut part).collect())
            .transpose()?;
        Ok(Some(Cases { variants, parts }))
    }

    /// Runs `read`, and puts the case's label in front of any error that `read` gives.
    fn case(
        &mut self,
        label: String,
        read: impl FnOnce(&mut Self) -> Result<(Drawing, Condition), String>,
    ) -> Result<Case, String> {
        let (drawing, when) = read(self).map_err(|cause| format!("{label}: {cause}"))?;
        Ok(Case {
            label,
            when,
            drawing,
        })
    }

    fn drawing(&mut self, json: &'a Json) -> Result<Drawing, String> {
        match json.list() {
            Ok([]) => return Err("the list of models is empty".into()),
            Ok(choices) => {
                return choices
                    .iter()
                    .map(|choice| self.drawing(choice))
                    .collect::<Result<_, _>>()
                    .map(Drawing::OneOf);
            }
            Err(_) => {}
        }
        let has_model = json.get("model")?.is_some();
        let kind = ["type", "fabric:type"]
            .into_iter()
            .find_map(|key| json.optional(key, Json::text).ok()?);
        match kind.filter(|_| !(self.ignores_types && has_model)) {
            None => self.model(json, kind),
            Some(name) if COMPOSITES.contains(&name) && json.get("models")?.is_some() => json
                .required("models", |members| {
                    members
                        .list()?
                        .iter()
                        .map(|member| self.member(member))
                        .collect()
                })
                .map(Drawing::AllOf),
            Some(name) if self.ignores_types => {
                self.ignored_type.get_or_insert(name);
                Ok(Drawing::AllOf(Vec::new()))
            }
            // The turns of a custom type are the mod's to read, so they are not checked.
            Some(kind) => {
                let name = json.optional("model", Json::text).unwrap_or(None);
                Ok(Drawing::Model(
                    self.index_of(Model::Custom { kind, name }),
                    [0; 3],
                ))
            }
        }
    }

    fn index_of(&mut self, model: Model<'a>) -> usize {
        *self.indices.entry(model).or_insert_with(|| {
            self.models.push(model);
            self.models.len() - 1
        })
    }

    /// A member of a composite may have variants or parts of its own.
    fn member(&mut self, json: &'a Json) -> Result<Drawing, String> {
        let cases = if json.list().is_ok() {
            None
        } else {
            self.cases(json)?
        };
        cases.map_or_else(|| self.drawing(json), |cases| Ok(Drawing::Cases(cases)))
    }

    fn model(&mut self, json: &'a Json, kind: Option<&'a str>) -> Result<Drawing, String> {
        let name = json.required("model", Json::text)?;
        let keys = json.members()?.iter().map(|(key, _)| key.as_str());
        let is_known = |key: &&str| {
            KNOWN_KEYS.contains(key) || is_comment(key) || self.ignored_keys.contains(key)
        };
        let unknown: Vec<&str> = keys.filter(|key| !is_known(key)).collect();
        let model = match kind {
            // A custom type has keys of its own.
            Some(kind) => Model::Custom {
                kind,
                name: Some(name),
            },
            None if unknown.is_empty() => Model::Plain(name),
            None => {
                self.unknown_keys.extend(unknown);
                Model::WithUnknownKeys
            }
        };
        check_angles(json)?;
        let mut quarter_turns = [0; 3];
        for (quarters, axis) in quarter_turns.iter_mut().zip(AXES) {
            let degrees = json.optional(axis, Json::number)?.unwrap_or(0.0);
            let complaint = || {
                format!(
                    "\"{axis}\" is {}, which is not a multiple of 90",
                    number(degrees)
                )
            };
            *quarters = (right_angle(degrees)
                .ok_or_else(complaint)?
                .rem_euclid(360.0)
                / 90.0) as u8;
        }
        Ok(Drawing::Model(self.index_of(model), quarter_turns))
    }
}

/// JSON has no comments, so authors write keys such as `__comment`, `//` and `credit`.
fn is_comment(key: &str) -> bool {
    let word = key
        .trim_matches(|letter: char| !letter.is_alphabetic())
        .to_ascii_lowercase();
    let words = ["comment", "credit", "author", "note", "remark"];
    key.starts_with(['_', '/', '#']) || words.contains(&word.trim_end_matches('s'))
}

fn describe_unknown(unknown: &BTreeSet<&str>, ignored: &[String]) -> String {
    let named = Vec::from_iter(unknown.iter().take(MOST_KEYS).map(|key| format!("{key:?}")));
    let all = Vec::from_iter(
        ignored
            .iter()
            .map(|key| format!("{key:?}"))
            .chain(named.iter().cloned()),
    );
    format!(
        "Minecraft knows no key {}{} in a variant, but a mod may turn or move the model by it; \
         if so, use `model(..)` and the shape methods, and if not, add `ignore_keys = [{}]`",
        named.join(" or "),
        if unknown.len() > MOST_KEYS {
            ", among others,"
        } else {
            ""
        },
        all.join(", ")
    )
}
