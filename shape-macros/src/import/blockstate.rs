//! Blockstate files: which models a block is drawn with, in which states.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::json::Json;
use super::model::{NO_VOLUME, Reader};
use super::rotation::{AXES, null_angle, right_angle};
use super::{
    BlockstateFile, BlockstateRequest, Case, Cases, Condition, Drawing, Fault, Files, Imported,
    Term,
};
use crate::budget::Work;
use crate::diagnostics::number;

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
/// How many unknown keys a warning names.
const MOST_KEYS: usize = 8;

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
    let cases = cases.ok_or_else(|| {
        blame(
            "it has neither \"variants\" nor \"multipart\"; for a model, write `model(..)`".into(),
        )
    })?;
    for (_, warning) in &found.warnings {
        files.warn(format!("{label}: {warning}"));
    }
    if !found.unknown_keys.is_empty() {
        files.warn(format!(
            "{label}: {}",
            describe_unknown(&found.unknown_keys, ignored_keys)
        ));
    }

    let mut reader = Reader::new(request, &path, files, work);
    let models = found
        .models
        .iter()
        .map(|&(name, drawn_by)| match drawn_by {
            Some(kind) if !reader.can_find(name, &path) => Err(format!(
                "{label}: a mod's code draws the type \"{kind}\", and its model \"{name}\" is no file, so there are no boxes to be had; declare the shape with `box(..)`"
            )),
            _ => reader.named(name, &path, &label),
        });
    let models: Vec<_> = models.collect::<Result<_, _>>().map_err(Fault::in_file)?;
    reader.selection.check().map_err(|fault| vec![fault])?;
    if models.iter().all(Vec::is_empty) && !reader.has_met_empty_loader {
        return Err(blame(match found.type_without_model {
            Some(name) => format!(
                "a mod's code draws the type \"{name}\", so there are no boxes to be had; declare the shape with `box(..)`"
            ),
            None => format!("its models have {NO_VOLUME}"),
        }));
    }
    Ok(BlockstateFile { models, cases })
}

/// A file gets one warning of each kind.
#[derive(PartialEq)]
enum WarningKind {
    NullAngle,
    Negation,
    TypeWithModel,
    TypeWithoutModel,
}

/// What turns up while the cases are read. The depth of that is bounded by the JSON's.
#[derive(Default)]
struct Findings<'a> {
    ignores_types: bool,
    ignored_keys: FxHashSet<&'a str>,
    unknown_keys: BTreeSet<&'a str>,
    /// The distinct models, in the order that they come up, each with the first custom type that names it.
    models: Vec<(&'a str, Option<&'a str>)>,
    indices: FxHashMap<&'a str, usize>,
    type_without_model: Option<&'a str>,
    warnings: Vec<(WarningKind, String)>,
}

impl<'a> Findings<'a> {
    fn warn(&mut self, kind: WarningKind, message: impl FnOnce() -> String) {
        if self.warnings.iter().all(|(known, _)| *known != kind) {
            self.warnings.push((kind, message()));
        }
    }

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
                let when = part.optional("when", |when| found.condition(when))?;
                Ok((drawing, when.unwrap_or(Condition::All(Vec::new()))))
            })
        };
        let parts = parts
            .map(|parts| parts.iter().enumerate().map(&mut part).collect())
            .transpose()?;
        Ok(Some(Cases { variants, parts }))
    }

    /// Runs `read`, and puts the case's label in front of any error or warning that it gives.
    fn case(
        &mut self,
        label: String,
        read: impl FnOnce(&mut Self) -> Result<(Drawing, Condition), String>,
    ) -> Result<Case, String> {
        let earlier = self.warnings.len();
        let (drawing, when) = read(self).map_err(|cause| format!("{label}: {cause}"))?;
        for (_, warning) in &mut self.warnings[earlier..] {
            *warning = format!("{label}: {warning}");
        }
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
            Some(name) if has_model => {
                self.warn(WarningKind::TypeWithModel, || format!("this is the shape of its \"model\", which the custom type \"{name}\" may ignore or change; if it is right, add `loader = ignore`"));
                self.model(json, kind)
            }
            Some(name) => {
                self.type_without_model.get_or_insert(name);
                if !self.ignores_types {
                    self.warn(WarningKind::TypeWithoutModel, || format!("a mod's code draws the type \"{name}\", so this is taken for empty; add its boxes with `| box(..)`, and `loader = ignore`"));
                }
                Ok(Drawing::AllOf(Vec::new()))
            }
        }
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
        let model = *self.indices.entry(name).or_insert_with(|| {
            self.models.push((name, None));
            self.models.len() - 1
        });
        let (_, drawn_by) = &mut self.models[model];
        *drawn_by = drawn_by.or(kind);
        // A custom type has keys of its own, and a warning of its own.
        if kind.is_none() {
            let keys = json.members()?.iter().map(|(key, _)| key.as_str());
            self.unknown_keys.extend(keys.filter(|key| {
                !(KNOWN_KEYS.contains(key) || is_comment(key) || self.ignored_keys.contains(key))
            }));
        }
        if let Some(message) = null_angle(json) {
            self.warn(WarningKind::NullAngle, || message);
        }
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
        Ok(Drawing::Model(model, quarter_turns))
    }

    fn condition(&mut self, json: &Json) -> Result<Condition, String> {
        let test = |(key, value): &(String, Json)| {
            let mut operands = || {
                value
                    .list()?
                    .iter()
                    .map(|operand| self.condition(operand))
                    .collect::<Result<_, _>>()
            };
            let condition = match key.as_str() {
                "OR" => operands().map(Condition::Any),
                "AND" => operands().map(Condition::All),
                _ => value.spelling().map(|text| self.terms(key, &text)),
            };
            condition.map_err(|cause| format!("\"{key}\": {cause}"))
        };
        json.members()?
            .iter()
            .map(test)
            .collect::<Result<_, _>>()
            .map(Condition::All)
    }

    /// Such as `a|!b`. Older versions of Minecraft apply a leading `!` to all the terms, and know no other.
    fn terms(&mut self, property: &str, text: &str) -> Condition {
        let terms = text.split('|').map(str::trim).map(|term| Term {
            value: term.trim_start_matches('!').trim().into(),
            is_negated: term.starts_with('!'),
        });
        let mut terms: Vec<Term> = terms.collect();
        let negates_all = terms.len() > 1
            && terms[0].is_negated
            && terms[1..].iter().all(|term| !term.is_negated);
        if negates_all {
            self.warn(WarningKind::Negation, || {
                describe_negation(property, text, &terms)
            });
            terms[0].is_negated = false;
        }
        let test = Condition::Is {
            property: property.into(),
            terms,
        };
        if negates_all {
            Condition::Not(Box::new(test))
        } else {
            test
        }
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
        "Minecraft knows no key {}{} in a variant, so that is ignored, but a mod may turn or move the model by it; \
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

/// Shows how to write either reading of `!a|b` so that it has no other.
fn describe_negation(property: &str, text: &str, terms: &[Term]) -> String {
    let each: Vec<String> = terms
        .iter()
        .take(4)
        .map(|term| format!("{{\"{property}\": \"!{}\"}}", term.value))
        .collect();
    let each = each.join(", ") + if terms.len() > 4 { ", .." } else { "" };
    let (first, others) = text.split_once('|').unwrap_or_default();
    format!(
        "\"{text}\" is read as none of these values, as older versions of Minecraft do, but newer ones negate only the first; \
         write `\"AND\": [{each}]` for the one, or `\"{property}\": \"{others}|{first}\"` for the other"
    )
}

/// Such as `facing=east,open=true`. Before 1.13, the key for every state was `normal`.
fn read_key(key: &str) -> Result<Condition, String> {
    let pairs = key
        .split(',')
        .map(str::trim)
        .filter(|pair| !pair.is_empty() && key != "normal");
    let test = |pair: &str| {
        let (property, value) = pair
            .split_once('=')
            .ok_or_else(|| format!("expected property=value, found \"{pair}\""))?;
        Ok(Condition::Is {
            property: property.trim().into(),
            terms: vec![Term {
                value: value.trim().into(),
                is_negated: false,
            }],
        })
    };
    pairs
        .map(test)
        .collect::<Result<_, _>>()
        .map(Condition::All)
}
