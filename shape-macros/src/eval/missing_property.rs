//! What to write when a blockstate file reads a property that its block lacks.

use std::collections::{BTreeMap, BTreeSet};

use blockshapes_runtime::__private::PropertyNames;
use heck::ToUpperCamelCase;

use crate::import::{Cases, Condition, Drawing};
use crate::wording::nearest;

/// The values that a file names, by property.
#[derive(Default)]
struct Mentions<'a>(BTreeMap<&'a str, BTreeSet<&'a str>>);

impl<'a> Mentions<'a> {
    fn add_cases(&mut self, cases: &'a Cases) {
        for case in cases.variants.iter().chain(cases.parts.iter().flatten()) {
            self.add_condition(&case.when);
            self.add_drawing(&case.drawing);
        }
    }

    fn add_drawing(&mut self, drawing: &'a Drawing) {
        match drawing {
            Drawing::Model(..) => {}
            Drawing::OneOf(members) | Drawing::AllOf(members) => {
                members.iter().for_each(|member| self.add_drawing(member))
            }
            Drawing::Cases(cases) => self.add_cases(cases),
        }
    }

    fn add_condition(&mut self, condition: &'a Condition) {
        match condition {
            Condition::All(members) | Condition::Any(members) => {
                members.iter().for_each(|member| self.add_condition(member))
            }
            Condition::Is { property, terms } => {
                self.0
                    .entry(property)
                    .or_default()
                    .extend(terms.iter().map(|term| term.value.as_str()));
            }
        }
    }
}

/// The advice declares all that are missing, with the values that the file names.
pub fn describe_missing(property: &str, declared: &[PropertyNames], file: &Cases) -> String {
    let mut mentions = Mentions::default();
    mentions.add_cases(file);
    let declared = declared.iter().map(|own| own.name.as_str());
    let unread: Vec<&str> = declared
        .filter(|own| mentions.0.remove(own).is_none())
        .collect();

    let (mut fields, mut enums) = (Vec::new(), Vec::new());
    for (name, values) in &mentions.0 {
        let numbers: Option<BTreeSet<u8>> = values.iter().map(|value| value.parse().ok()).collect();
        let domain = match numbers
            .as_ref()
            .and_then(|numbers| numbers.first().zip(numbers.last()))
        {
            Some((first, last)) => format!("{first}..={last}"),
            None if values.iter().all(|value| ["true", "false"].contains(value)) => "bool".into(),
            None => {
                let variants: Vec<String> = values
                    .iter()
                    .map(|value| value.to_upper_camel_case())
                    .collect();
                enums.push(format!(
                    "enum {} {{ {} }}",
                    name.to_upper_camel_case(),
                    variants.join(", ")
                ));
                name.to_upper_camel_case()
            }
        };
        fields.push(format!("{name}: {domain}"));
    }
    let advice = match (nearest(property, unread), fields.join(", ")) {
        (Some(near), _) => format!("rename `{near}` to that"),
        (None, fields) if enums.is_empty() => format!("declare it, as in `{{ {fields} }}`"),
        (None, fields) => format!(
            "declare it, as in `{{ {fields} }}`, with `{}`",
            enums.join(" ")
        ),
    };
    format!("the file reads the property `{property}`, which the block lacks; {advice}")
}
