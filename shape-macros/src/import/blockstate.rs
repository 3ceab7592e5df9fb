//! Blockstate files: which models a block is drawn with, in which states.

use rustc_hash::FxHashMap;

use super::json::Json;
use super::model::{NO_VOLUME, Reader};
use super::rotation::{AXES, null_angle};
use super::{Case, Choice, Condition, Fault, Files, Imported, Request, StateRules};
use crate::diagnostics::number;

pub fn read(request: &Request, files: &mut Files, spent: &mut u64) -> Imported<StateRules> {
    let written = request.argument("file");
    let (path, label) = (Files::locate(written), format!("`{written}`"));
    let blame = |cause: String| Fault::in_file(format!("{label}: {cause}"));
    let json = files.json(&path, spent).map_err(blame)?;
    let mut found = Findings::default();
    let [variants, parts] = read_cases(&json, &mut found).map_err(blame)?;
    if let Some(warning) = &found.warning {
        files.warn(format!("{label}: {warning}"));
    }

    let mut reader = Reader::new(request, &path, files, spent);
    let models = found
        .models
        .iter()
        .map(|name| reader.named(name, &path, &label));
    let models: Vec<_> = models.collect::<Result<_, _>>().map_err(Fault::in_file)?;
    reader.selection.check().map_err(|fault| vec![fault])?;
    if models.iter().all(Vec::is_empty) {
        return Err(blame(format!("its models have {NO_VOLUME}")));
    }
    Ok(StateRules {
        models,
        variants: variants.unwrap_or_default(),
        parts,
    })
}

/// What turns up while the cases are read.
#[derive(Default)]
struct Findings<'a> {
    /// The distinct models, in the order that they come up.
    models: Vec<&'a str>,
    indices: FxHashMap<&'a str, usize>,
    warning: Option<String>,
}

/// The variants and the parts, where the file has each.
fn read_cases<'a>(
    json: &'a Json,
    found: &mut Findings<'a>,
) -> Result<[Option<Vec<Case>>; 2], String> {
    if json.get("forge_marker")?.is_some() {
        return Err("this is Forge's old blockstate format, which is not read; use `model(..)` and the shape methods".into());
    }
    let variants = json.optional("variants", Json::members)?.map(|variants| {
        let placed = variants.iter().filter(|(key, _)| key != "inventory");
        placed
            .map(|(key, models)| {
                read_case(
                    format!("variant \"{key}\""),
                    read_key(key),
                    Ok(models),
                    found,
                )
            })
            .collect()
    });
    let parts = json.optional("multipart", Json::list)?.map(|parts| {
        let read = |(index, part): (usize, &'a Json)| {
            let when = part
                .optional("when", read_condition)
                .map(|when| when.unwrap_or(Condition::All(Vec::new())));
            read_case(
                format!("part {index}"),
                when,
                part.required("apply", Ok),
                found,
            )
        };
        parts.iter().enumerate().map(read).collect()
    });
    if variants.is_none() && parts.is_none() {
        return Err(
            "it has neither \"variants\" nor \"multipart\"; for a model, write `model(..)`".into(),
        );
    }
    Ok([variants.transpose()?, parts.transpose()?])
}

fn read_case<'a>(
    label: String,
    when: Result<Condition, String>,
    models: Result<&'a Json, String>,
    found: &mut Findings<'a>,
) -> Result<Case, String> {
    let blame = |cause: String| format!("{label}: {cause}");
    let models = models.map_err(blame)?;
    let models = models.list().unwrap_or(std::slice::from_ref(models));
    if models.is_empty() {
        return Err(blame("the list of models is empty".into()));
    }
    if let Some(doubt) = models.iter().find_map(null_angle) {
        found.warning.get_or_insert_with(|| blame(doubt));
    }
    let choices = models
        .iter()
        .map(|model| read_choice(model, found))
        .collect::<Result<_, _>>()
        .map_err(blame)?;
    Ok(Case {
        when: when.map_err(blame)?,
        choices,
        label,
    })
}

fn read_choice<'a>(json: &'a Json, found: &mut Findings<'a>) -> Result<Choice, String> {
    let name = json.required("model", Json::text)?;
    let model = *found.indices.entry(name).or_insert_with(|| {
        found.models.push(name);
        found.models.len() - 1
    });
    let mut quarter_turns = [0; 3];
    for (quarters, axis) in quarter_turns.iter_mut().zip(AXES) {
        let degrees = json.optional(axis, Json::number)?.unwrap_or(0.0);
        if degrees % 90.0 != 0.0 {
            return Err(format!(
                "\"{axis}\" is {}, which is not a multiple of 90",
                number(degrees)
            ));
        }
        *quarters = (degrees.rem_euclid(360.0) / 90.0) as u8;
    }
    Ok(Choice {
        model,
        quarter_turns,
    })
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
            .ok_or(format!("expected property=value, found \"{pair}\""))?;
        Ok(Condition::Is {
            property: property.trim().into(),
            values: vec![value.trim().into()],
            is_negated: false,
        })
    };
    pairs
        .map(test)
        .collect::<Result<_, _>>()
        .map(Condition::All)
}

/// The depth is bounded by that of the JSON.
fn read_condition(json: &Json) -> Result<Condition, String> {
    let test = |(key, value): &(String, Json)| {
        let operands = || {
            value
                .list()?
                .iter()
                .map(read_condition)
                .collect::<Result<_, _>>()
        };
        let condition = match key.as_str() {
            "OR" => operands().map(Condition::Any),
            "AND" => operands().map(Condition::All),
            _ => value.spelling().map(|text| Condition::Is {
                property: key.clone(),
                is_negated: text.starts_with('!'),
                values: text
                    .trim_start_matches('!')
                    .split('|')
                    .map(|value| value.trim().into())
                    .collect(),
            }),
        };
        condition.map_err(|cause| format!("\"{key}\": {cause}"))
    };
    json.members()?
        .iter()
        .map(test)
        .collect::<Result<_, _>>()
        .map(Condition::All)
}
