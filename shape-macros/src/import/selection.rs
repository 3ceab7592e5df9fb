//! Which elements the options `group` and `without` keep.

use std::collections::BTreeSet;

use super::{Fault, Request};
use crate::diagnostics::{list, nearest};

/// Where an element is among the groups.
#[derive(Clone, Copy, Default)]
pub struct Place {
    is_in_group: bool,
    is_left_out: bool,
}

pub struct Selection<'a> {
    group: Option<&'a str>,
    without: BTreeSet<&'a str>,
    /// The names that have come up, so that a misspelt option is an error.
    groups: BTreeSet<String>,
    elements: BTreeSet<String>,
}

impl<'a> Selection<'a> {
    pub fn new(request: &'a Request) -> Selection<'a> {
        Selection {
            group: request.arguments("group").next(),
            without: request.arguments("without").collect(),
            groups: BTreeSet::new(),
            elements: BTreeSet::new(),
        }
    }

    pub fn keeps_all(&self) -> bool {
        self.group.is_none() && self.without.is_empty()
    }

    pub fn is_the_group(&self, name: Option<&str>) -> bool {
        name.is_some() && name == self.group
    }

    /// The place within a group that is at `outer`.
    pub fn enter(&mut self, outer: Place, name: Option<&str>) -> Place {
        self.groups.extend(name.map(String::from));
        Place {
            is_in_group: outer.is_in_group || self.is_the_group(name),
            is_left_out: outer.is_left_out || name.is_some_and(|name| self.without.contains(name)),
        }
    }

    pub fn keeps(&mut self, place: Place, name: Option<&str>) -> bool {
        self.elements.extend(name.map(String::from));
        let is_left_out = place.is_left_out || name.is_some_and(|name| self.without.contains(name));
        (place.is_in_group || self.group.is_none()) && !is_left_out
    }

    /// Each name that was given must be in some file that was read.
    pub fn check(&self) -> Result<(), Fault> {
        let unknown = |parameter: &'static str, what: &str, name: &str, known: BTreeSet<&str>| {
            let advice = match nearest(name, known.iter().copied()) {
                Some(near) => format!("did you mean \"{near}\"?"),
                None if known.is_empty() => "none has a name".into(),
                None => format!("the names are {}", list(known)),
            };
            Fault {
                parameter,
                message: format!("no {what} is named \"{name}\"; {advice}"),
            }
        };
        let groups = self.groups.iter().map(String::as_str);
        if let Some(name) = self.group.filter(|&name| !self.groups.contains(name)) {
            return Err(unknown("group", "group", name, groups.collect()));
        }
        let all: BTreeSet<&str> = groups
            .chain(self.elements.iter().map(String::as_str))
            .collect();
        match self.without.difference(&all).next() {
            Some(name) => Err(unknown("without", "element or group", name, all.clone())),
            None => Ok(()),
        }
    }
}
