//! Which imported block an override replaces, and how its properties are matched with the file's.

use blockshapes_runtime::__private::PropertyNames;
use blockshapes_runtime::__private::TickBox;
use rustc_hash::FxHashMap;

use super::numbering::{Mismatch, Numbering, field_name, loosen};
use super::{Evaluator, Row};
use crate::import::Request;
use crate::program::{Block, Domain};
use crate::wording::{count, list, nearest};

impl Evaluator<'_> {
    /// Of the imported shapes that are past the reach, only the furthest is reported.
    pub fn check_imported_reach(&mut self, rows: &[Row]) {
        let imported = rows.iter().filter(|row| row.declared.is_none());
        let past = imported.flat_map(|row| {
            row.layers[0]
                .1
                .iter()
                .filter_map(|&form| Some((&*row, self.overreach(form)?)))
                .collect::<Vec<_>>()
        });
        let extent = |bounds: &TickBox| {
            (0..3)
                .map(|axis| {
                    (self.reach.min[axis] - bounds.min[axis])
                        .max(bounds.max[axis] - self.reach.max[axis])
                })
                .max()
        };
        let call = self
            .program
            .import
            .as_ref()
            .and_then(|import| import.call.as_ref());
        if let (Some((row, bounds)), Some(call)) =
            (past.max_by_key(|(_, bounds)| extent(bounds)), call)
        {
            let message = format!(
                "`{}`: a shape of \"{}\" {}",
                call.request.path(),
                row.key,
                self.describe_overreach(bounds)
            );
            self.diagnostics.error(call.location, message);
        }
    }

    /// The imported row that an `override block` replaces. `None` for any other, and after an error.
    pub fn find_target(
        &mut self,
        block: &Block,
        names: &ImportedNames,
        rows: &[Row],
    ) -> Option<usize> {
        let name = &block.name.text;
        let location = block.name.location;
        let import = self.program.import.as_ref().map(|import| import.location);
        let (message, related) = match (
            block.is_override,
            names.find(&block.key, block.is_override),
            import,
        ) {
            (false, None, _) => return None,
            _ if !block.owns_name => return None,
            (false, Some(_), _) => (
                format!(
                    "\"{}\" is already imported; write `override block {name}` to replace its shapes",
                    block.key
                ),
                import.map(|import| (import, "it is imported here".into())),
            ),
            (true, _, None) => (
                "there is no `import` for this to override; remove `override`".into(),
                None,
            ),
            (true, None, _) => {
                let keys = rows.iter().map(|row| row.key.as_str());
                let near = if self.diagnostics.is_full() {
                    None
                } else {
                    nearest(&block.key, keys)
                };
                let advice = near.map_or("remove `override` to add it".into(), |near| {
                    format!("did you mean `{}`?", heck::AsUpperCamelCase(near))
                });
                (
                    format!(
                        "unknown block `{name}`: the import has no \"{}\"; {advice}",
                        block.key
                    ),
                    None,
                )
            }
            (true, Some(row), _) if rows[row].declared.is_some() => (
                format!("\"{}\" is overridden twice; remove one", rows[row].key),
                Some((rows[row].location, "the other override is here".into())),
            ),
            (true, Some(row), _) => return Some(row),
        };
        self.diagnostics.report(location, message, related);
        None
    }

    /// Binds the properties by name, or by position if the file lists none. `declared` are the block's own
    /// properties. The result is `None` after an error.
    pub fn bind(
        &mut self,
        block: &Block,
        declared: &[PropertyNames],
        row: &Row,
    ) -> Option<Numbering> {
        let layout = &block.layout;
        if declared.is_empty() {
            return Some(Numbering::default());
        }
        let mismatch = match Numbering::by_name(declared, &row.properties) {
            Ok(numbering) => return Some(numbering),
            Err(mismatch) => mismatch,
        };
        let ours = layout.state_count();
        let (location, message) = match &row.why_unbindable {
            _ if !layout.is_complete => return None,
            Some(message) => (block.name.location, message.to_string()),
            None if !row.properties.is_empty() => (
                layout.properties[mismatch.property].name.location,
                format!(
                    "{}; declare any of the file's, which are {}",
                    describe_mismatch(&mismatch, declared, row),
                    show_properties(&row.properties)
                ),
            ),
            None if ours != u64::from(row.state_count()) => (
                block.name.location,
                format!(
                    "the imported \"{}\" has {}, but these properties make {ours}; list all of its properties, or none",
                    row.key,
                    count(row.state_count() as usize, "state")
                ),
            ),
            None => {
                self.refuse_unordered_booleans(block);
                return Some(Numbering::positional(layout));
            }
        };
        self.diagnostics.error(location, message);
        None
    }

    fn refuse_unordered_booleans(&mut self, block: &Block) {
        for property in &block.layout.properties {
            if matches!(property.domain, Domain::Bool { first: None }) {
                let name = &property.name.text;
                let message = format!(
                    "the file does not list this block's properties, so the order of `{name}` is unknown; write `{name}: [false, true]`, as Java has it before 1.13, or `{name}: [true, false]`"
                );
                self.diagnostics.error(property.name.location, message);
            }
        }
    }
}

fn describe_mismatch(mismatch: &Mismatch, declared: &[PropertyNames], row: &Row) -> String {
    let name = &declared[mismatch.property].name;
    match mismatch.has_known_name {
        true => format!("the imported \"{}\" has other values for `{name}`", row.key),
        false => format!("the imported \"{}\" has no property `{name}`", row.key),
    }
}

/// Such as "`age: 0..=7` and `half: upper | lower`".
fn show_properties(properties: &[PropertyNames]) -> String {
    const MOST_SHOWN: usize = 32;
    let show = |PropertyNames { name, values }: &PropertyNames| {
        let name = field_name(name);
        let first: Option<u8> = values[0].parse().ok();
        let counts_from = |first: u8| {
            values
                .iter()
                .zip(usize::from(first)..)
                .all(|(value, number)| *value == number.to_string())
        };
        match first {
            _ if values == &["true", "false"] || values == &["false", "true"] => {
                format!("{name}: bool")
            }
            Some(first) if counts_from(first) => {
                format!("{name}: {first}..={}", values[values.len() - 1])
            }
            _ if values.len() > MOST_SHOWN => {
                format!("{name}: {} | ..", values[..MOST_SHOWN].join(" | "))
            }
            _ => format!("{name}: {}", values.join(" | ")),
        }
    };
    let shown: Vec<String> = properties.iter().map(show).collect();
    list(shown.iter().map(String::as_str))
}

/// Finds imported blocks by name.
pub struct ImportedNames {
    exact: FxHashMap<String, usize>,
    loose: FxHashMap<String, usize>,
}

impl ImportedNames {
    pub fn new(rows: &[Row]) -> ImportedNames {
        let named = || {
            rows.iter()
                .enumerate()
                .filter(|(_, row)| !row.key.is_empty())
                .rev()
        };
        ImportedNames {
            exact: named()
                .map(|(index, row)| (row.key.clone(), index))
                .collect(),
            loose: named()
                .map(|(index, row)| (loosen(&row.key), index))
                .collect(),
        }
    }

    fn find(&self, key: &str, or_loosely: bool) -> Option<usize> {
        let loosely = || self.loose.get(&loosen(key)).filter(|_| or_loosely);
        self.exact.get(key).or_else(loosely).copied()
    }
}
