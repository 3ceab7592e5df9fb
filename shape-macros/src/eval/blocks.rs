//! The rows of the table: each block's shape in each state.

use std::rc::Rc;

use blockshapes_runtime::__private::Jitter;
use rustc_hash::FxHashMap;

use super::{Evaluator, Row, RowJitter};
use crate::diagnostics::{Reported, count, nearest, number};
use crate::limits::{MAX_STATES, work};
use crate::program::{self, Block, Layer, Layout, Node};
use crate::signatures::{HITBOX, JITTER_LIMIT};
use crate::value::{FormId, ShapeValue, Value};

type Layers = Vec<(usize, Rc<[FormId]>)>;

impl Evaluator<'_> {
    /// `imported` are the rows that come before the declared blocks.
    pub fn rows(&mut self, imported: Result<Vec<Row>, Reported>) -> Vec<Row> {
        let program = self.program;
        let import_is_known = imported.is_ok();
        let mut rows = imported.unwrap_or_default();
        let names = ImportedNames::new(&rows);
        let mut states: u64 = rows.iter().map(|row| u64::from(row.state_count())).sum();
        let mut evaluated: FxHashMap<*const Layout, Layers> = FxHashMap::default();

        for (index, block) in program.blocks.iter().enumerate() {
            let target = if import_is_known {
                self.find_target(block, &names, &rows)
            } else {
                None
            };
            let size = block.layout.state_count();
            if target.is_none() && !self.has_room(block, size, &mut states) {
                continue;
            }
            self.budget.output +=
                2 * program.layers.len() as u64 * if target.is_none() { size } else { 0 };
            if !self.is_within_budget(block.name.location) {
                break;
            }
            self.block = Some(index);
            let from_file = target.map(|row| rows[row].layers[0].1.clone());
            let layers = match from_file {
                Some(from_file) => self.layers(block, Some(&from_file)),
                None => evaluated
                    .entry(Rc::as_ptr(&block.layout))
                    .or_insert_with(|| self.layers(block, None))
                    .clone(),
            };
            self.block = None;
            let jitter = block.jitter.as_ref().and_then(|jitter| self.jitter(jitter));
            if !self.is_within_budget(block.name.location) {
                break;
            }
            let location = block.name.location;
            let declared = Some(index);
            match target.map(|row| &mut rows[row]) {
                _ if layers.is_empty() => {}
                Some(row) => {
                    *row = Row {
                        key: row.key.clone(),
                        location,
                        declared,
                        layers,
                        jitter: jitter.or(row.jitter.take()),
                    }
                }
                None => rows.push(Row {
                    key: block.key.clone(),
                    location,
                    declared,
                    layers,
                    jitter,
                }),
            }
        }
        self.check_imported_reach(&rows);
        rows
    }

    /// Adds a block's states to the total, unless that passes the limit.
    fn has_room(&mut self, block: &Block, size: u64, states: &mut u64) -> bool {
        let name = &block.name.text;
        let message = if size > MAX_STATES {
            let size = if size == u64::MAX {
                "over 2^63".into()
            } else {
                size.to_string()
            };
            format!(
                "`{name}` has {size} states, and the limit for a module is {MAX_STATES}; remove some properties"
            )
        } else if *states > MAX_STATES {
            return false;
        } else {
            *states += size;
            if *states <= MAX_STATES {
                return true;
            }
            format!(
                "`{name}` brings the module to {states} states, past the limit of {MAX_STATES}; remove some properties, or split the module"
            )
        };
        self.diagnostics.error(block.name.location, message);
        false
    }

    /// The imported row that an `override block` replaces. `None` for any other, and after an error.
    fn find_target(&mut self, block: &Block, names: &ImportedNames, rows: &[Row]) -> Option<usize> {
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
            (true, Some(row), _) => {
                let ours = block.layout.state_count();
                let theirs = rows[row].state_count();
                if rows[row].declared.is_some() {
                    let message = format!("\"{}\" is overridden twice; remove one", rows[row].key);
                    (
                        message,
                        Some((rows[row].location, "the other override is here".into())),
                    )
                } else if block.layout.properties.is_empty() || ours == u64::from(theirs) {
                    return Some(row);
                } else if block.layout.is_complete {
                    let theirs = count(theirs as usize, "state");
                    (
                        format!(
                            "the imported \"{}\" has {theirs}, but these properties make {ours}; list all of its properties, or none",
                            rows[row].key
                        ),
                        None,
                    )
                } else {
                    return None;
                }
            }
        };
        self.diagnostics.report(location, message, related);
        None
    }

    fn layers(&mut self, block: &Block, from_file: Option<&[FormId]>) -> Layers {
        let given = block.layout.layers.iter();
        let mut layers: Layers = given
            .map(|layer| (layer.index, self.layer(block, layer, from_file).into()))
            .collect();
        layers.sort_by_key(|layer| layer.0);
        layers
    }

    /// Evaluates a layer once for each combination of the properties that it reads, not each state.
    fn layer(&mut self, block: &Block, layer: &Layer, from_file: Option<&[FormId]>) -> Vec<FormId> {
        let properties = &block.layout.properties;
        let variants = &self.program.variants;
        let size = from_file.map_or(block.layout.state_count() as usize, <[FormId]>::len);
        let from_file = from_file.filter(|_| block.layout.uses_imported);
        let mut digits = Digit::all(&block.layout, |position| {
            from_file.is_some() || layer.reads.binary_search(&position).is_ok()
        });
        self.stack = block.layout.state(0, variants);
        self.budget.work += work::STEP * (size + properties.len()) as u64;

        let mut shapes: Vec<FormId> = Vec::with_capacity(size);
        let mut carved = None;
        let mut is_ever_solid = false;
        while shapes.len() < size && self.budget.work <= work::LIMIT {
            self.imported = from_file.map_or(Value::Poison, |shapes_in_file| {
                Value::shape(shapes_in_file[shapes.len()])
            });
            let shape = self.finished_shape(&layer.body);
            is_ever_solid |= shape.is_none_or(|shape| shape.form != FormId::EMPTY);
            carved = carved.or(shape.filter(|shape| shape.blame.is_some()));
            shapes.push(shape.map_or(FormId::EMPTY, |shape| shape.form));

            // Count on to the next state, carrying from one digit to the next.
            for digit in &mut digits {
                let domain = properties[digit.position].domain;
                if !digit.is_read {
                    // Its other values repeat the run of states that has just been worked out.
                    let run = shapes.len() - digit.stride..shapes.len();
                    (1..domain.len()).for_each(|_| shapes.extend_from_within(run.clone()));
                    continue;
                }
                digit.value = (digit.value + 1) % domain.len();
                self.stack[digit.position] = domain.value(digit.value, variants);
                if digit.value != 0 {
                    break;
                }
            }
        }
        if let Some(shape) = carved.filter(|_| !is_ever_solid && shapes.len() == size) {
            self.check_not_carved_away(shape, &block.name.text);
        }
        shapes
    }

    fn finished_shape(&mut self, body: &Node) -> Option<ShapeValue> {
        self.budget.work += work::LOOKUP;
        let shape = self.typed(body, HITBOX)?;
        self.check_reach(shape, body.location).then_some(shape)
    }

    fn jitter(&mut self, jitter: &program::Jitter) -> Option<RowJitter> {
        self.stack.clear();
        let horizontal = self.jitter_limit(&jitter.horizontal);
        let vertical = jitter
            .vertical
            .as_ref()
            .map_or(Some(0.0), |limit| self.jitter_limit(limit));
        let limits = Jitter {
            horizontal: horizontal?.min(Jitter::WIDEST),
            vertical: vertical?,
        };
        self.budget.work += jitter.layers.as_ref().map_or(0, Vec::len) as u64;
        Some(RowJitter {
            limits,
            layers: jitter.layers.as_deref().map(Rc::from),
        })
    }

    fn jitter_limit(&mut self, node: &Node) -> Option<f32> {
        let limit = self.typed(node, JITTER_LIMIT)?;
        let unit = self.program.unit;
        if !(0.0..=unit).contains(&limit) {
            self.fail(node.location, |_| {
                format!(
                    "a jitter limit must be from 0 to one block, which is {}, but this is {}",
                    number(unit),
                    number(limit)
                )
            });
            return None;
        }
        Some((limit / unit) as f32)
    }
}

/// A property, as one digit of a state's number. That number has a mixed radix.
struct Digit {
    /// Among the block's properties.
    position: usize,
    /// The number of states from one of its values to the next.
    stride: usize,
    /// Whether the shape can depend on it.
    is_read: bool,
    value: u32,
}

impl Digit {
    /// The properties that have more than one value, the least significant first.
    fn all(layout: &Layout, is_read: impl Fn(usize) -> bool) -> Vec<Digit> {
        let mut digits = Vec::new();
        let mut stride = 1;
        for (position, property) in layout.properties.iter().enumerate().rev() {
            if property.domain.len() > 1 {
                digits.push(Digit {
                    position,
                    stride,
                    is_read: is_read(position),
                    value: 0,
                });
                stride *= property.domain.len() as usize;
            }
        }
        digits
    }
}

/// Finds imported blocks by name.
struct ImportedNames {
    exact: FxHashMap<String, usize>,
    /// For names such as `light_block_0` and `tripWire`, which no UpperCamelCase name turns into.
    loose: FxHashMap<String, usize>,
}

impl ImportedNames {
    fn new(rows: &[Row]) -> ImportedNames {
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

fn loosen(key: &str) -> String {
    key.replace('_', "").to_lowercase()
}
