//! The phrases that messages are made of: lists, counts, numbers, and what a misspelt name was meant to be.

/// The candidate that `name` is most likely a misspelling of, if any is close.
pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST: usize = 64;
    const MOST_COMPARED: usize = 2000;
    let allowed = (name.len().max(2) + 1) / 3;
    let name = name.to_lowercase();
    let plausible = candidates.into_iter().filter(|candidate| {
        candidate.len() <= LONGEST && candidate.len().abs_diff(name.len()) <= allowed
    });
    plausible
        .take(MOST_COMPARED)
        .map(|candidate| {
            (
                strsim::osa_distance(&name, &candidate.to_lowercase()),
                candidate,
            )
        })
        .filter(|&(distance, _)| distance <= allowed && distance < name.len())
        .min()
        .map(|(_, candidate)| candidate)
}

/// "`a`, `b` and `c`", cut short if there are many.
pub fn list<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    join(names, "and")
}

/// "`a`, `b` or `c`".
pub fn choices<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    join(names, "or")
}

fn join<'a>(names: impl IntoIterator<Item = &'a str>, conjunction: &str) -> String {
    const MOST_LISTED: usize = 12;
    let mut names = names.into_iter();
    let mut quoted: Vec<String> = names
        .by_ref()
        .take(MOST_LISTED)
        .map(|name| format!("`{name}`"))
        .collect();
    if names.next().is_some() {
        quoted.push("more".into());
    }
    match quoted.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} {conjunction} {last}", rest.join(", ")),
        _ => quoted.concat(),
    }
}

/// "1 state", "2 states".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// A number as the user would write it, without the noise of arithmetic.
pub fn number(value: f64) -> String {
    let rounded: f64 = format!("{value:.11e}").parse().unwrap_or(value);
    match rounded == 0.0 || (1e-9..1e15).contains(&rounded.abs()) {
        true => format!("{}", rounded + 0.0),
        false => format!("{rounded:e}"),
    }
}
