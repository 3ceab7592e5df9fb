//! The conditions of a blockstate file: the key of a variant, and the `when` of a part.

use super::json::Json;
use super::{Condition, Term};

/// Such as `facing=east,open=true`. Before 1.13, the key for every state was `normal`.
pub fn read_key(key: &str) -> Result<Condition, String> {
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

pub fn read_when(json: &Json) -> Result<Condition, String> {
    let test = |(key, value): &(String, Json)| {
        let operands = || value.list()?.iter().map(read_when).collect();
        let condition = match key.as_str() {
            "OR" => Result::map(operands(), Condition::Any),
            "AND" => Result::map(operands(), Condition::All),
            _ => value.spelling().and_then(|text| read_terms(key, &text)),
        };
        condition.map_err(|cause| format!("\"{key}\": {cause}"))
    };
    let tests: Result<Vec<Condition>, String> = json.members()?.iter().map(test).collect();
    tests.map(Condition::All)
}

/// Such as `a|!b`.
fn read_terms(property: &str, text: &str) -> Result<Condition, String> {
    let terms = text.split('|').map(str::trim).map(|term| Term {
        value: term.trim_start_matches('!').trim().into(),
        is_negated: term.starts_with('!'),
    });
    let terms: Vec<Term> = terms.collect();
    if let [first, others @ ..] = &terms[..]
        && first.is_negated
        && !others.is_empty()
        && others.iter().all(|term| !term.is_negated)
    {
        return Err(describe_negation(property, text, &terms));
    }
    Ok(Condition::Is {
        property: property.into(),
        terms,
    })
}

/// Shows how to write either reading of `!a|b` without ambiguity.
fn describe_negation(property: &str, text: &str, terms: &[Term]) -> String {
    let each: Vec<String> = terms
        .iter()
        .take(4)
        .map(|term| format!("{{\"{property}\": \"!{}\"}}", term.value))
        .collect();
    let each = each.join(", ") + if terms.len() > 4 { ", .." } else { "" };
    let (first, others) = text.split_once('|').unwrap_or_default();
    format!(
        "\"{text}\" means none of these values in older versions of Minecraft, but newer ones negate only the first; \
         write `\"AND\": [{each}]` for the older meaning, or `\"{property}\": \"{others}|{first}\"` for the newer"
    )
}
