//! Which elements the options `group`, `without` and `function` keep.

use std::collections::BTreeSet;

use super::{Argument, BoxFunction, Fault, ModelRequest};
use crate::wording::{list, nearest};

/// Where an element is among the groups.
#[derive(Clone, Copy, Default)]
pub struct Place {
    is_in_group: bool,
    is_left_out: bool,
}

impl Place {
    /// Is the element in the group that the call asks for by name?
    pub fn is_asked_for(self) -> bool {
        self.is_in_group
    }

    pub fn within(self, outer: Place) -> Place {
        Place {
            is_in_group: self.is_in_group || outer.is_in_group,
            is_left_out: self.is_left_out || outer.is_left_out,
        }
    }
}

pub struct Selection<'a> {
    group: Option<&'a str>,
    without: BTreeSet<&'a str>,
    function: Option<&'static str>,
    /// The names that have come up, so that a misspelt option is an error.
    groups: BTreeSet<String>,
    elements: BTreeSet<String>,
    /// `None` until there is a bounding box.
    has_met_function: Option<bool>,
}

impl<'a> Selection<'a> {
    pub fn new(request: &'a ModelRequest) -> Selection<'a> {
        let function = BoxFunction::ALL
            .into_iter()
            .find(|known| Some(known.1) == request.function);
        Selection {
            group: request.group.as_deref(),
            without: request.without.iter().map(String::as_str).collect(),
            function: function.map(|known| known.0),
            groups: BTreeSet::new(),
            elements: BTreeSet::new(),
            has_met_function: None,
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

    /// Notes whether a project's bounding boxes gave any for the function that was asked for.
    pub fn note_bounding_boxes(&mut self, has_function: bool) {
        self.has_met_function = self.has_met_function.max(Some(has_function));
    }

    /// Each name that was given must be in some file that was read.
    pub fn check(&self) -> Result<(), Fault> {
        let unknown = |argument: Argument, what: &str, name: &str, known: BTreeSet<&str>| {
            let advice = match nearest(name, known.iter().copied()) {
                Some(near) => format!("did you mean \"{near}\"?"),
                None if known.is_empty() => "none has a name".into(),
                None => format!("the names are {}", list(known)),
            };
            Fault {
                argument,
                message: format!("no {what} is named \"{name}\"; {advice}"),
            }
        };
        let groups = self.groups.iter().map(String::as_str);
        if let Some(name) = self.group.filter(|&name| !self.groups.contains(name)) {
            return Err(unknown(Argument::Group, "group", name, groups.collect()));
        }
        if let Some(function) = self
            .function
            .filter(|_| self.has_met_function != Some(true))
        {
            let advice = match self.has_met_function {
                None => "remove this option",
                Some(_) => "write `empty` if that is meant",
            };
            return Err(Fault {
                argument: Argument::Function,
                message: format!(
                    "no bounding box has the function \"{function}\"; {advice}, or give one that function in Blockbench"
                ),
            });
        }
        let all: BTreeSet<&str> = groups
            .chain(self.elements.iter().map(String::as_str))
            .collect();
        match self.without.difference(&all).next() {
            Some(name) => Err(unknown(
                Argument::Without,
                "element or group",
                name,
                all.clone(),
            )),
            None => Ok(()),
        }
    }
}
