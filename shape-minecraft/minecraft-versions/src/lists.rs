//! The format of `kinds.txt` and `quirks.txt`: words, of which each that ends in a colon heads a list.

use crate::Outcome;
use crate::data::Block;
use crate::number::Number;

pub struct Lists(Vec<(String, Vec<Pattern>)>);

/// Such as `*_wall`, `!resin_brick_wall` or `snow[layers=8]`.
struct Pattern {
    is_exception: bool,
    name: String,
    property: Option<(String, String)>,
}

impl Pattern {
    fn parse(word: &str) -> Option<Pattern> {
        let (name, property) = match word.split_once('[') {
            Some((name, rest)) => (name, Some(rest.strip_suffix(']')?.split_once('=')?)),
            None => (word, None),
        };
        (name.matches('*').count() <= 1).then(|| Pattern {
            is_exception: name.starts_with('!'),
            name: name.trim_start_matches('!').into(),
            property: property.map(|(name, value)| (name.into(), value.into())),
        })
    }

    fn matches_name(&self, name: &str) -> bool {
        match self.name.split_once('*') {
            Some((start, end)) => name
                .strip_prefix(start)
                .is_some_and(|rest| rest.ends_with(end)),
            None => self.name == name,
        }
    }

    fn matches(&self, block: &Block, state: u32) -> bool {
        let mut wanted = self.property.iter();
        self.matches_name(&block.name)
            && wanted.all(|(name, value)| block.property(state, name) == Some(value))
    }
}

impl Lists {
    /// A pattern that is followed by ranges, as in `bell@before_1_21_8`, counts only for a version that is in them all.
    pub fn parse(text: &str, number: Number) -> Outcome<Lists> {
        let mut lists: Vec<(String, Vec<Pattern>)> = Vec::new();
        for word in text
            .lines()
            .filter(|line| !line.starts_with('#'))
            .flat_map(str::split_whitespace)
        {
            let mut ranges = word.split('@');
            let word = ranges.next().unwrap_or(word);
            if !ranges.try_fold(true, |counts, range| {
                number.is_within(range).map(|is_within| counts && is_within)
            })? {
                continue;
            }
            match (
                word.strip_suffix(':'),
                lists.last_mut(),
                Pattern::parse(word),
            ) {
                (Some(heading), ..) => lists.push((heading.into(), Vec::new())),
                (None, Some((_, patterns)), Some(pattern)) => patterns.push(pattern),
                _ => return Err(format!("`{word}` is no pattern, or is in no list").into()),
            }
        }
        Ok(Lists(lists))
    }

    /// The heading of the list that has the name itself, or else the longest pattern for it.
    pub fn closest(&self, name: &str) -> Option<&str> {
        let all = self
            .0
            .iter()
            .flat_map(|(heading, patterns)| patterns.iter().map(move |pattern| (heading, pattern)));
        let matching = all.filter(|(_, pattern)| pattern.matches_name(name));
        let (heading, _) =
            matching.max_by_key(|(_, pattern)| (pattern.name == name, pattern.name.len()))?;
        Some(heading)
    }

    /// The headings of all the lists that have a state.
    pub fn all(&self, block: &Block, state: u32) -> Vec<&str> {
        let has_state = |patterns: &[Pattern]| {
            let mut matching = patterns
                .iter()
                .filter(|pattern| pattern.matches(block, state))
                .peekable();
            matching.peek().is_some() && matching.all(|pattern| !pattern.is_exception)
        };
        let lists = self.0.iter().filter(|(_, patterns)| has_state(patterns));
        lists.map(|(heading, _)| heading.as_str()).collect()
    }
}
