//! The properties and the default state of a block in minecraft-data's `blocks.json`.

use blockshapes_runtime::__private::PropertyNames;

use super::json::Json;
use crate::wording::count;

/// A block's properties, which must make `state_count` states. The list is empty if the file has none, as for Bedrock.
pub fn read_properties(block: &Json, state_count: u64) -> Result<Vec<PropertyNames>, String> {
    let entries = block.optional("states", Json::list)?.unwrap_or_default();
    if entries.len() > PropertyNames::MOST {
        return Err(format!(
            "it has more than {} properties",
            PropertyNames::MOST
        ));
    }
    let read = |(index, entry)| {
        read_property(entry, state_count).map_err(|cause| format!("property {index}: {cause}"))
    };
    let properties: Vec<PropertyNames> = entries
        .iter()
        .enumerate()
        .map(read)
        .collect::<Result<_, _>>()?;
    let made = PropertyNames::state_count(&properties);
    if !properties.is_empty() && made != state_count {
        return Err(format!(
            "its properties make {}, but it has {state_count}",
            count(made as usize, "state")
        ));
    }
    match PropertyNames::first_unusable(&properties) {
        Some(word) => Err(format!(
            "{word:?} is empty or repeated, or holds a space or one of `[]=,#`"
        )),
        None => Ok(properties),
    }
}

fn read_property(entry: &Json, state_count: u64) -> Result<PropertyNames, String> {
    let name = entry.required("name", Json::text)?.into();
    let listed = entry.optional("values", |values| {
        values.list()?.iter().map(Json::spelling).collect()
    })?;
    let values = match (listed, entry.optional("type", Json::text)?) {
        (Some(values), _) => values,
        (None, Some("bool")) => vec!["true".into(), "false".into()],
        // Up to 1.18, the file does not list the values of an integer that counts from 0.
        (None, Some("int")) => match entry.required("num_values", Json::whole_number)? {
            len if len <= state_count.min(256) => (0..len).map(|value| value.to_string()).collect(),
            len => return Err(format!("it has {len} values, and lists none")),
        },
        (None, _) => return Err("\"values\" is missing".into()),
    };
    Ok(PropertyNames { name, values })
}

/// Counted from the block's first state, which is the default where the file names none.
pub fn read_default_offset(block: &Json, first: u64, state_count: u64) -> Result<u32, String> {
    let last = first + state_count - 1;
    match block.optional("defaultState", Json::whole_number) {
        Ok(None) if !block.is_null("defaultState") => Ok(0),
        Ok(Some(state)) if (first..=last).contains(&state) => Ok((state - first) as u32),
        _ => Err(format!(
            "its \"defaultState\" is not one of its states; write an id from {first} to {last}, or remove the key to take the first"
        )),
    }
}
